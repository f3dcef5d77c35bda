"""The Lull, in its order: losses, routs, recovery, rescues, temporary command, and then a new round."""

from itertools import product

from rankandfile.engine.muster import begin_round
from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Table
from rankandfile.games.konsei.blocks import Block
from rankandfile.games.konsei.checks import check
from rankandfile.games.konsei.cohesion import deferred_losses, give_way, rally, sap, shake
from rankandfile.games.konsei.command import Veterans, deputy_for, is_leaderless, take_command, veterans_of
from rankandfile.games.konsei.conditions import bearing
from rankandfile.games.konsei.energy import pay_upkeep, refill
from rankandfile.games.konsei.fate import roll_with_fate
from rankandfile.games.konsei.leaderless import act_alone, is_due_to_roll
from rankandfile.games.konsei.maneuvers import Condition
from rankandfile.games.konsei.name_only import ask_for
from rankandfile.games.konsei.state import Battle, Troop, cohesion_left, is_routed
from rankandfile.games.konsei.zones import Ground, camp_of, ground_of, place, within_reach

RESCUE = "a rescue"
DECLINED = "no temporary command"

Stir = tuple[Troop, str, Condition]
"""A condition that changes Cohesion at the Lull, with its name and the unit that it comes from."""

Dismays = dict[tuple[str, str], dict[str, int]]
"""For a side's squads in a zone, the Cohesion that foes nearby cost them, by the name of each effect."""


def begin_lull(fight: Battle, table: Table) -> None:
    """End the count: leaderless squads act, and then all that needs no decision is settled."""
    fight.turn = None
    units = fight.units.values()
    for unit in units:
        if (
            unit.active
            and not unit.state.leader
            and unit.block.squad
            and not fight.over
            and is_due_to_roll(fight, unit)
        ):
            act_alone(fight, unit, table)
    fight.scene.lull = True
    if table.listening:
        table.note("The Lull", rule="lull")
    stirs = _stirs(fight)
    sources = {(u.side, u.state.zone, name, c.dismays): None for u, name, c in stirs if c.dismays}
    dismays = _dismays(ground_of(fight), tuple(fight.foes), *sources) if sources else {}
    broken = []
    for unit in units:
        state = unit.state
        at_risk = state.bled or state.area_hit or (dismays and unit.active and unit.block.massed)
        if at_risk and _settle(unit, dismays, table):
            broken.append(unit)
    give_way(fight, broken, table)
    if stirs:
        _recover(fight, stirs, table)


def end_lull(fight: Battle, table: Table) -> None:
    """Do the rescues and commands that are still open, clear what has run out, and begin a round."""
    units = fight.units.values()
    rescued = []
    for unit in units:
        if unit.fate == "fled" and (rescuer := open_rescue(fight, unit)) and try_rescue(fight, rescuer, unit, table):
            rescued.append(unit)
    if rescued:
        rally(fight, *rescued)
    if leaderless := [unit for unit in units if not unit.state.leader and unit.active and unit.block.squad]:
        veterans = veterans_of(fight)
        for unit in leaderless:
            if veteran := open_command(fight, unit, veterans):
                take_command(veteran, unit, table)
    fight.scene.lull = False
    begin_round(fight, table)
    held = []
    for unit in units:
        state = unit.state
        state.this_round = ()
        if unit.active:
            refill(fight, unit)
            if state.conditions or unit.block.aptitudes:
                state.conditions = bearing(unit.block, state.conditions).after_lull
                held.append(unit)
    for unit in held:
        pay_upkeep(fight, unit, table)


def open_rescue(fight: Battle, squad: Troop) -> Troop | None:
    """The commander who may still try to rescue a squad in this Lull. A hidden one does not."""
    commander = fight.units.get(squad.state.commander)
    untried = is_routed(squad) and RESCUE not in squad.state.this_round
    return commander if untried and commander and commander.active and not commander.tag.hidden else None


def open_command(fight: Battle, squad: Troop, veterans: Veterans | None = None) -> Troop | None:
    """The Veteran that may still take command of a squad in this Lull."""
    wanted = is_leaderless(squad) and DECLINED not in squad.state.this_round
    return deputy_for(squad, veterans_of(fight) if veterans is None else veterans) if wanted else None


def rescue_check(rescuer: Block) -> Roll[bool]:
    """The roll to rally a routed squad."""
    return check("rescue", rescuer.presence, rescuer.rules.numbers.rescue_tn)


def try_rescue(fight: Battle, rescuer: Troop, squad: Troop, table: Table, zone: str = "") -> bool:
    """Roll for a routed squad, at no cost. On a success it is placed, by default next to the rescuer, to `rally`."""
    squad.state.this_round += (RESCUE,)
    ask_for(fight, rescuer, "presence", table)
    if not roll_with_fate(rescuer, rescue_check(rescuer.block), fight.rules.numbers.rescue_tn, table):
        if table.listening:
            table.note("{0} fails to rally {1}", rescuer, squad, rule="rescue")
        return False
    place(fight, squad, zone or _safest(fight, rescuer))
    if not squad.state.leader and rescuer.active and rescuer.block.commands:
        squad.state.leader = rescuer.key
    if table.listening:
        detail = f"Cohesion 1, in {squad.state.zone}"
        table.note("{0} rallies {1}", rescuer, squad, detail=detail, rule="rescue", turning_point=True)
    return True


def rallying_zones(fight: Battle, rescuer: Troop) -> tuple[str, ...]:
    """Where a rescued squad may stand."""
    return ground_of(fight).neighbours[rescuer.state.zone] or (rescuer.state.zone,)


def _safest(fight: Battle, rescuer: Troop) -> str:
    taken = frozenset([foe.state.zone for foe in fight.foes[rescuer.side] if not foe.tag.hidden])
    return _safest_of(ground_of(fight), rallying_zones(fight, rescuer), camp_of(fight, rescuer.side), taken)


@plan
def _safest_of(field: Ground, options: tuple[str, ...], camp: str, taken: frozenset[str]) -> str:
    zones = field.zones
    return min(options, key=lambda name: (zones[name].camp != camp, name in taken, zones[name].kind == "core"))


def _stirs(fight: Battle) -> list[Stir]:
    found = []
    for unit in fight.units.values():
        state = unit.state
        if (state.conditions or unit.block.aptitudes) and unit.active and not unit.tag.hidden:
            held = bearing(unit.block, state.conditions)
            if held.stirs and not state.banner_lost:
                for name, condition in held.each:
                    found.append((unit, name, condition))
    return found


@plan
def _dismays(field: Ground, sides: tuple[str, ...], *sources: tuple[str, str, str, int]) -> Dismays:
    """Each source is its side and zone, and the effect's name and amount."""
    found: Dismays = {}
    for own_side, origin, name, amount in sources:
        for side, zone in product(sides, within_reach(field, origin, 1)):
            if side != own_side:
                found.setdefault((side, zone), {})[name] = amount
    return found


def _settle(unit: Troop, dismays: Dismays, table: Table) -> bool:
    """Take a squad's losses for the round, and say whether they break it."""
    state = unit.state
    causes = dismays.get((unit.side, state.zone), {})
    if state.bled or state.area_hit:
        causes = dict(deferred_losses(unit)) | causes
        state.bled = state.area_hit = False
    if not causes:
        return False
    cause = " + ".join(f"{name} {loss}" for name, loss in causes.items()) if table.listening else ""
    return sap(unit, sum(causes.values()), cause, "deferred-losses", table)


def _recover(fight: Battle, stirs: list[Stir], table: Table) -> None:
    # Keyed by side and name, since effects of one name do not stack.
    helps = {(u.side, name): c for u, name, c in stirs if u.active and (c.heartens or c.steadies)}
    for (side, name), condition in helps.items():
        shaken = [u for u in fight.units.values() if u.state.shaken and u.active and u.side == side]
        if condition.heartens:
            for unit in shaken:
                shake(fight, unit, -condition.heartens, name, "recovery", table)
        if condition.steadies and shaken:
            shake(fight, min(shaken, key=cohesion_left), -condition.steadies, name, "recovery", table)
