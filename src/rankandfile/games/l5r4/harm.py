"""Losing members and taking Wounds, and all that follows: flight, defeat, death and recovery."""

from bisect import bisect

from rankandfile.engine.table import Table
from rankandfile.engine.units import Fate
from rankandfile.games.l5r4 import figures
from rankandfile.games.l5r4.blocks import Combatant, Individual, Skirmish, Squad, now
from rankandfile.games.l5r4.wording import counted


def lose_members(fight: Skirmish, unit: Combatant, squad: Squad, lost: int, table: Table) -> None:
    """Take members off a squad. Kills past the last are wasted, and defeat comes before flight."""
    state = unit.state
    size = squad.size - state.lost - lost
    if size < 0:
        lost, size = max(0, lost + size), 0
    state.lost += lost
    if table.listening:
        _tell_losses(unit, lost, table)
    if not size and unit.fate != "down":
        fall(fight, unit, "down")
        if table.listening:
            table.note("{0} is defeated", unit, rule="defeat", turning_point=True)
    elif size <= squad.breaks_at and lost and not state.footing.holds and unit.fate == "fighting":
        flee(fight, unit, table)


def flee(fight: Skirmish, unit: Combatant, table: Table) -> None:
    """A unit runs."""
    fall(fight, unit, "fled")
    if table.listening:
        way_back = f'To rule that it stands its ground: "{unit.key} holds"'
        table.note("{0} breaks and flees", unit, working=[way_back], rule="morale", turning_point=True)


def hold(fight: Skirmish, unit: Combatant, table: Table) -> None:
    """Rule that a unit stands its ground, now and from now on."""
    unit.state.footing = unit.state.footing._replace(holds=True)
    if unit.fate == "fled":
        fight.rise(unit)
    table.note("{0} holds its ground", unit, rule="morale", turning_point=True)


def by_fiat(fight: Skirmish, unit: Combatant, amount: int, table: Table) -> None:
    """Take the GM's word for so many members or Wounds. A negative amount restores."""
    block = unit.block
    if isinstance(block, Squad):
        change_size = lose_members if amount >= 0 else regain_members
        change_size(fight, unit, block, abs(amount), table)
    else:
        change_wounds = wound if amount >= 0 else heal
        change_wounds(fight, unit, block, abs(amount), table)


def regain_members(fight: Skirmish, unit: Combatant, squad: Squad, regained: int, table: Table) -> None:
    """Give a squad members back, up to its full strength. If that lifts it past its break point it returns."""
    unit.state.lost = max(unit.state.lost - regained, -squad.sheet.lost)
    size = now(unit).size
    table.note("{0} regains members", unit, detail=f"Size {size} of {squad.sheet.size}")
    if unit.fate == "down" or (unit.fate == "fled" and size > squad.breaks_at):
        fight.rise(unit)


def wound(fight: Skirmish, unit: Combatant, block: Individual, wounds: int, table: Table) -> None:
    """Add Wounds, after Reduction."""
    state = unit.state
    state.wounds = total = state.wounds + wounds
    if table.listening:
        state.last_hit = wounds  # Only the GM spends Void after the fact.
        _tell_wounds(unit, block, wounds, table)
    if 0 < block.down_at <= total:
        fate: Fate = "dead" if total >= block.dead_at else "down"
        if unit.fate not in (fate, "dead"):
            fall(fight, unit, fate)
            if table.listening:
                text = "{0} is killed" if fate == "dead" else "{0} goes down"
                table.note(text, unit, rule="wounds", turning_point=True)


def heal(fight: Skirmish, unit: Combatant, block: Individual, wounds: int, table: Table) -> None:
    """Take Wounds away. One who was down or dead of them gets up."""
    state = unit.state
    state.wounds = max(0, state.wounds - wounds)
    table.note("{0} recovers", unit, detail=f"now {counted(state.wounds, 'Wound')}, {wound_rank(block, state.wounds)}")
    if unit.fate in ("down", "dead") and block.dead_at:
        if state.wounds < block.down_at:
            fight.rise(unit)
        elif state.wounds < block.dead_at:
            fight.fall(unit, "down")


def wound_rank(block: Individual, wounds: int) -> str:
    """The name of the rank that so many Wounds reach."""
    return block.rank_names[bisect(block.rank_starts, wounds)]


def fall(fight: Skirmish, unit: Combatant, fate: Fate) -> None:
    """Take a unit out of the fight. It guards and grapples no one any more."""
    fight.fall(unit, fate)
    record = unit.state.record
    if record.ward:
        drop_guard(fight, unit)
    if record.grappling:
        let_go(fight, unit)


def drop_guard(fight: Skirmish, unit: Combatant) -> None:
    """End a unit's Guard."""
    state, ward = unit.state, fight.units[unit.state.record.ward]
    state.footing = state.footing.losing("guarding")
    state.record = state.record._replace(ward="")
    if not any(other.state.record.ward == ward.key for other in fight.units.values()):
        ward.state.footing = ward.state.footing._replace(warded=0)


def let_go(fight: Skirmish, unit: Combatant) -> None:
    """End a unit's grapple, for both."""
    for state in (unit.state, fight.units[unit.state.record.grappling].state):
        state.footing = state.footing.losing("grappled")
        state.record = state.record._replace(grappling="", in_control=False)


def _tell_losses(unit: Combatant, lost: int, table: Table) -> None:
    me = now(unit)
    detail = f"{lost} {'falls' if lost == 1 else 'fall'}, {me.size} left"
    if me.size and lost and (dice := figures.attack(me, figures.weapon_in_hand(me))):
        detail += f", now attacking with {dice.notation}"
    table.note("{0} takes losses" if lost else "{0} is unharmed", unit, detail=detail, rule="casualties")


def _tell_wounds(unit: Combatant, block: Individual, wounds: int, table: Table) -> None:
    state = unit.state
    detail = f"{counted(wounds, 'Wound')}, {state.wounds} in all"
    if block.dead_at:
        penalty = block.penalty(state.wounds)
        detail += f": {wound_rank(block, state.wounds)}" + (f", TNs +{penalty}" if penalty else "")
    elif not block.sheet.reduction:
        detail += ", before any Reduction"
    table.note("{0} is wounded" if wounds else "{0} is unharmed", unit, detail=detail, rule="wounds")
