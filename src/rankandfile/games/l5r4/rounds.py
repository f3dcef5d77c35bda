"""What happens by itself: as a unit joins, as its turn comes, and as a round ends."""

from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll, total
from rankandfile.engine.table import Table
from rankandfile.engine.units import Fate
from rankandfile.games.l5r4 import afflictions, figures, harm, void
from rankandfile.games.l5r4.blocks import Block, Combatant, Fighter, Individual, Skirmish, Squad
from rankandfile.games.l5r4.state import Footing, State

_TYPICAL_INITIATIVE = 20
_CENTER_INITIATIVE = 10


def join(fight: Skirmish, unit: Combatant, table: Table) -> None:
    """One who was out of the last fight, and has not recovered, is out of this one."""
    block = unit.block
    if fate := _spent(block, unit.state):
        fight.fall(unit, fate)
    elif isinstance(block, Squad) and block.size <= block.breaks_at and block.rules.option("morale") == "at once":
        harm.flee(fight, unit, table)


def refit(fight: Skirmish, unit: Combatant, before: Block) -> None:
    """Fit a unit's state and fate to a sheet that the GM has changed in mid-fight."""
    block, state = unit.block, unit.state
    was_spent = _spent(before, state)
    if isinstance(block, Individual) and isinstance(before, Individual) and block.sheet.wounds != before.sheet.wounds:
        state.wounds = block.sheet.wounds
    if block.sheet.mounted != before.sheet.mounted:
        state.footing = state.footing.gaining("mounted") if block.sheet.mounted else state.footing.losing("mounted")
    if [weapon.name for weapon in block.weapons] != [weapon.name for weapon in before.weapons]:
        state.footing = state.footing._replace(weapon="")
    if fate := _spent(block, state):
        harm.fall(fight, unit, fate)
    elif was_spent and unit.fate in ("down", "dead"):
        fight.rise(unit)


def _spent(block: Block, state: State) -> Fate | None:
    """The fate of one that has nothing left."""
    if isinstance(block, Squad):
        return "down" if state.lost >= block.size else None
    if 0 < block.down_at <= state.wounds:
        return "dead" if state.wounds >= block.dead_at else "down"
    return None


def initiative(fight: Skirmish, unit: Combatant, table: Table) -> int:
    """Roll initiative, or ask for it if the sheet has no dice."""
    roll = _initiative_roll(unit.block, unit.state.footing)
    return table.roll(roll, unit) if roll else table.called_roll("Initiative", _TYPICAL_INITIATIVE, unit)


def start_turn(fight: Skirmish, unit: Combatant) -> None:
    """Guard and Full Defense last until now."""
    state = unit.state
    if state.record.ward:
        harm.drop_guard(fight, unit)
    if state.footing.parry:
        state.footing = state.footing._replace(stance="attack", parry=0)


def end_round(fight: Skirmish, unit: Combatant, table: Table) -> None:
    """The reactions stage: ailments may pass, Void armor ends, and Center bears fruit for one round."""
    state = unit.state
    state.void_used = False
    centering = state.footing.stance == "center"
    if not (state.footing.conditions or centering or state.record.quickened):
        return
    if unit.active:
        afflictions.recover(unit, table)
    state.footing = state.footing.losing("void armor", "centered")
    if state.record.quickened != centering and unit.initiative is not None:
        state.record = state.record._replace(quickened=centering)
        void.quicken(fight, unit, _CENTER_INITIATIVE if centering else -_CENTER_INITIATIVE)
    if centering:
        state.footing = state.footing._replace(stance="attack").gaining("centered")


@plan
def _initiative_roll(block: Block, footing: Footing) -> Roll[int] | None:
    dice = figures.initiative(Fighter(block, footing))
    return total("initiative", dice.pool) if dice else None
