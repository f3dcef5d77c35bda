"""Void Points: one a round, and none for a squad but a Monk's."""

from rankandfile.engine.initiative import InitiativeGame
from rankandfile.engine.table import Table
from rankandfile.errors import Invalid
from rankandfile.games.l5r4 import harm
from rankandfile.games.l5r4.blocks import Combatant, Individual, Skirmish

WOUNDS_CUT = 10
INITIATIVE = 10


def left(unit: Combatant) -> int:
    """The Void Points that it has not spent."""
    return max(0, unit.block.void_points - unit.state.void_spent)


def why_not_spend(unit: Combatant, *, on_kiho: bool = False) -> str:
    """The limit of the rules that spending a Void Point would pass, if any."""
    if not left(unit):
        return "it has no Void Point"
    if not on_kiho and not isinstance(unit.block, Individual):
        return "a squad's Void Point is for kiho only"
    return "it has spent one this round" if unit.state.void_used else ""


def spend(unit: Combatant, table: Table, *, on_kiho: bool = False) -> None:
    """Spend a Void Point."""
    if why_not := why_not_spend(unit, on_kiho=on_kiho):
        table.warn(f"{{0}} spends Void, though {why_not}", unit, rule="void-points")
    unit.state.void_spent += 1
    unit.state.void_used = True


def cut_wounds(fight: Skirmish, unit: Combatant, table: Table) -> None:
    """Take up to 10 Wounds off the latest hit."""
    cut = min(WOUNDS_CUT, unit.state.last_hit)
    unit.state.last_hit -= cut
    if isinstance(unit.block, Individual):
        harm.heal(fight, unit, unit.block, cut, table)


def quicken(fight: Skirmish, unit: Combatant, amount: int) -> None:
    """Add to a unit's initiative."""
    game = fight.game
    assert isinstance(game, InitiativeGame)
    game.seat(fight, unit, _initiative(unit) + amount)


def swap(fight: Skirmish, unit: Combatant, ally: Combatant) -> None:
    """Exchange initiative."""
    gap = _initiative(ally) - _initiative(unit)
    quicken(fight, unit, gap)
    quicken(fight, ally, -gap)


def _initiative(unit: Combatant) -> int:
    if unit.initiative is None:
        raise Invalid(f"{unit.name} has no initiative yet.")
    return unit.initiative


def soften(unit: Combatant, block: Individual, wounds: int, table: Table) -> int:
    """The Wounds that a blow does to one who spends a Void Point on it, if one is to hand and that is worth it."""
    state = unit.state
    room = block.down_at - state.wounds
    worth_it = wounds - WOUNDS_CUT < room <= wounds or WOUNDS_CUT <= wounds < room
    if block.style.void != "wounds" or not worth_it or why_not_spend(unit):
        return wounds
    spend(unit, table)
    if table.listening:
        table.note("{0} spends a Void Point", unit, detail=f"{WOUNDS_CUT} fewer Wounds", rule="void-points")
    return max(0, wounds - WOUNDS_CUT)
