"""Energy is both the budget and the turn order: the count, Breaths and Overload."""

from collections.abc import Iterable

from rankandfile.engine.encounter import PARTY
from rankandfile.engine.table import Table
from rankandfile.games.konsei.command import is_deputy
from rankandfile.games.konsei.conditions import bearing, expose, is_stance
from rankandfile.games.konsei.state import Battle, Troop


def has_own_energy(fight: Battle, unit: Troop) -> bool:
    """Whether it takes Breaths: an individual, a lone yoma squad, or a Veteran in temporary command."""
    state = unit.state
    return not unit.block.massed or state.leader == unit.key or (bool(state.commanded) and is_deputy(fight, unit))


def refill(fight: Battle, unit: Troop) -> None:
    """Give a unit its Energy for a round."""
    if has_own_energy(fight, unit):
        unit.state.energy = unit.block.energy
        unit.state.head_start = unit.block.initiative
    else:
        unit.state.energy = 0


def pay_upkeep(fight: Battle, unit: Troop, table: Table) -> None:
    """Charge a new round's Energy for the Stance that a unit holds, and add any supplies that it brings.

    A squad's leader pays. With nobody to pay, a Stance that has an upkeep ends.
    """
    state = unit.state
    held = bearing(unit.block, state.conditions)
    if not (held.upkeep or held.supplies) or (unit.tag.hidden and unit.block.squad):
        return
    payer = fight.units.get(state.leader) if unit.block.squad else unit
    upkeep = held.upkeep - 1 if held.upkeep and state.zone_kind == "rear" else held.upkeep
    if payer is None:
        if held.upkeep:
            state.conditions = tuple(name for name in state.conditions if not is_stance(fight.rules, name))
            table.note("{0} lets its Stance drop", unit, rule="stances")
    elif change := held.supplies - upkeep:
        payer.state.energy = max(0, payer.state.energy + change)
        if table.listening:
            text = "{0} is supplied by {1}" if change > 0 else "{0} keeps up the Stance of {1}"
            table.note(text, payer, unit, detail=f"Energy {change:+}", rule="stances", secret=bool(unit.tag.disguise))


def on_the_count(units: Iterable[Troop]) -> list[Troop]:
    """Those with Energy left, in the order that settles ties: higher Finesse, then the party."""
    waiting = [unit for unit in units if unit.state.energy and unit.active]
    waiting.sort(key=_tie_break)
    return waiting


def next_up(waiting: Iterable[Troop]) -> Troop | None:
    """Whose Breath comes next, of those `on_the_count`."""
    return max(waiting, key=place_on_count, default=None)


def place_on_count(unit: Troop) -> int:
    """The count at which a unit's next Breath comes."""
    return unit.state.energy + unit.state.head_start


def seen_on_the_count(fight: Battle) -> list[Troop]:
    """The count as the players know it."""
    return on_the_count(unit for unit in fight.units.values() if unit.tag.visible)


def begin_breath(fight: Battle, unit: Troop) -> None:
    """Give a unit the turn."""
    fight.turn = unit
    fight.scene.spent = 0
    unit.state.head_start = 0


def spend(fight: Battle, unit: Troop, cost: int, table: Table) -> None:
    """Pay for something. What is paid out of turn counts as a Breath of its own."""
    state = unit.state
    if cost > state.energy:
        table.warn(f"{{0}} has {state.energy} Energy, and this costs {cost}", unit, rule="energy")
        state.energy = 0
    else:
        state.energy -= cost
    breath = cost
    if fight.turn is unit:
        breath = fight.scene.spent = fight.scene.spent + cost
    if breath > unit.block.breath:
        expose(unit, f"Overload: {breath} Energy in one Breath", "overload", table)


def _tie_break(unit: Troop) -> tuple[int, bool]:
    return -unit.block.finesse, unit.side != PARTY
