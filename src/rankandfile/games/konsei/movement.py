"""Moving between zones: the plain move, the Breakthrough and entering the Core."""

from dataclasses import dataclass
from typing import Literal

from rankandfile.engine.table import Table
from rankandfile.games.konsei.blocks import marked
from rankandfile.games.konsei.cohesion import shake
from rankandfile.games.konsei.conditions import bearing, expose
from rankandfile.games.konsei.domination import domination, parts_in, strongest_foe
from rankandfile.games.konsei.fate import passes
from rankandfile.games.konsei.orders import pay
from rankandfile.games.konsei.sheets import Person
from rankandfile.games.konsei.state import Battle, Troop
from rankandfile.games.konsei.zones import ground_of, place


@dataclass(slots=True)
class Way:
    """What stands between a unit and a zone."""

    zone: str
    what: Literal["move", "Breakthrough", "Core entry"] = "move"
    tn: int = 0
    """For the Courage check, if one is needed."""
    lead: int = 0
    """By how much the foes dominate it."""
    wall: Troop | None = None
    """A foe whose tactic stops the Breakthrough outright."""


_RULES = {"move": "movement", "Breakthrough": "breakthrough", "Core entry": "core"}


def way_into(fight: Battle, unit: Troop, zone: str) -> Way:
    """Whether entering a zone is a plain move, a Breakthrough or an entry into the Core."""
    numbers, there = fight.rules.numbers, ground_of(fight).zones[zone]
    if there.kind == "core":
        free = isinstance(unit.sheet, Person) and unit.sheet.core_class
        return Way(zone) if free else Way(zone, "Core entry", numbers.core_tn)
    foes = [foe for foe in fight.foes[unit.side] if foe.state.zone == zone and not foe.tag.hidden]
    if not (foes or fight.scene.shifts):
        return Way(zone)
    held = domination(parts_in(fight, zone), there)
    theirs = strongest_foe(held, unit.side)
    lead = theirs - held.get(unit.side, 0)
    if lead <= 0:
        return Way(zone)
    if 0 < there.cap <= theirs:
        tn = numbers.blockade_tn
    else:
        tn = numbers.wide_lead_tn if lead >= numbers.wide_lead else numbers.breakthrough_tn
    for foe in foes:
        if bearing(foe.block, foe.state.conditions).stops_breakthrough:
            return Way(zone, "Breakthrough", tn, lead, foe)
    return Way(zone, "Breakthrough", tn, lead)


def move_cost(payer: Troop, unit: Troop, way: Way) -> int:
    """The Energy for a move: an order for a squad, and more wherever a check is needed."""
    numbers = unit.block.rules.numbers
    base = payer.block.order_cost if unit.block.squad else numbers.move_cost
    return base + (numbers.forced_move_cost if way.tn else 0)


def move(fight: Battle, payer: Troop | None, unit: Troop, way: Way, table: Table, cohesion: int | None = None) -> None:
    """Try to enter a zone. Nobody pays for a leaderless squad. `cohesion` is the GM's figure for the Core."""
    cost = move_cost(payer, unit, way) if payer else 0
    if payer:
        if table.listening and payer is not unit:
            table.note("{0} orders {1}", payer, unit, detail=f"{way.what}, {cost} Energy", rule="order-cost")
        pay(fight, payer, unit, cost, table)
    if way.wall:
        table.note("{1} stops the Breakthrough of {0}", unit, way.wall, rule="breakthrough")
        return
    through = not way.tn or passes(unit, way.what, unit.block.courage, way.tn, table)
    if table.listening:
        text = "{0} is thrown back" if not through else "{0} breaks through" if way.lead else "{0} moves"
        detail = f"{'to' if through else 'from'} {way.zone}" + (f", {cost} Energy" if payer is unit else "")
        working = [f"the foes lead in Domination by {way.lead}"] if way.lead else []
        table.note(text, unit, detail=detail, working=working, rule=_RULES[way.what])
    if through:
        _enter(fight, unit, way.zone, table, cohesion)
    else:
        expose(unit, f"a failed {way.what}", _RULES[way.what], table)


def _enter(fight: Battle, unit: Troop, zone: str, table: Table, cohesion: int | None) -> None:
    state, losses = unit.state, fight.rules.cohesion_losses
    from_core = state.zone_kind == "core"
    place(fight, unit, zone)
    if state.conditions:
        state.conditions = bearing(unit.block, state.conditions).after_moving
    if from_core != (state.zone_kind == "core"):
        cause, loss = ("leaving", losses.core_exit) if from_core else ("entering", losses.core_entry)
        cause = marked(f"{cause} the Core", losses.standing if cohesion is None else "written")
        shake(fight, unit, loss if cohesion is None else -cohesion, cause, "core", table)
