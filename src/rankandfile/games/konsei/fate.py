"""Fate Intervention: after a roll of their own, a Lord may move one die by 1."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar, get_args

from rankandfile.dice.doubles import Doubles, DoublesResult
from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Table
from rankandfile.games.konsei.checks import DEGREE_NAMES, Degree, check, degree_of
from rankandfile.games.konsei.state import Troop

T = TypeVar("T")

INTERVENTION = "Fate Intervention"
_WORST_FIRST = get_args(Degree)


def interventions_left(unit: Troop) -> int:
    """How many more times it may intervene in this battle."""
    return max(0, unit.block.interventions - unit.state.this_battle.count(INTERVENTION))


def intervene(unit: Troop, table: Table, making: str = "") -> None:
    """Spend one use. `making` is what the roll becomes, where that is known."""
    unit.state.this_battle += (INTERVENTION,)
    if table.listening:
        detail = ", ".join(filter(None, [making, f"{interventions_left(unit)} left"]))
        table.note("{0} calls on Fate", unit, detail=detail, rule="fate-intervention")


def passes(unit: Troop, what: str, modifier: int, tn: int, table: Table) -> bool:
    """Make a check that only succeeds or fails."""
    return roll_with_fate(unit, check(what, modifier, tn), tn, table)


def roll_with_fate(unit: Troop, roll: Roll[T], tn: int, table: Table) -> T:
    """Make a 2d10 roll, and offer an intervention where one is left and would better the outcome."""
    if not (unit.block.interventions and interventions_left(unit)):
        return table.roll(roll, unit)
    outcome, better = table.roll(_with_its_better(roll, tn), unit)
    if better is None:
        return outcome
    degree, bettered = better
    making = "plain miss" if degree == "miss" else DEGREE_NAMES[degree]
    if table.choose(f"{INTERVENTION}: move a die by 1, for a {making}?", ("yes", "no"), "yes", unit) == "no":
        return outcome
    intervene(unit, table, making)
    return bettered


@plan
def _with_its_better(roll: Roll[T], tn: int) -> Roll[tuple[T, tuple[Degree, T] | None]]:
    """A roll's outcome, with the best that moving a die would make of it, if that is any better."""
    assert isinstance(roll.dice, Doubles)
    dice = replace(roll.dice, by_face=True)

    def merit(result: DoublesResult) -> int:
        return _WORST_FIRST.index(degree_of(result, tn))

    def reading(result: DoublesResult) -> tuple[T, tuple[Degree, T] | None]:
        best = max(result, *_moved(dice, *result.faces), key=merit) if result.faces else result
        outcome, bettered = roll.reading(result), roll.reading(best)
        return outcome, None if bettered == outcome else (degree_of(best, tn), bettered)

    return Roll(roll.what, dice, reading, roll.against)


def _moved(dice: Doubles, first: int, second: int) -> Iterator[DoublesResult]:
    for moved, kept in ((first + 1, second), (second + 1, first), (first - 1, second), (second - 1, first)):
        if 1 <= moved <= 10:
            yield dice.showing(moved, kept)
