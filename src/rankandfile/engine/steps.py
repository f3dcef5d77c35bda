"""Marks that cut a turn into steps, so that a forecast can learn each step once and play thousands of fights at a time.

A step is an ordinary rule, and at the table the mark changes nothing. Its first argument is the fight, its last
is the table, all are given by position, and all are hashable. What it does must follow from them and from its rolls.
A fight in which a step reaches for more than its mark allows is played by itself, which is only slower.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Literal, TypeVar, cast

C = TypeVar("C", bound=Callable[..., object])
Rule = TypeVar("Rule", bound=Callable[..., None])

Kind = Literal["step", "change", "aim", "ally", "each foe"]


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A rule and its mark."""

    rule: Callable[..., Any]
    kind: Kind


def step(rule: Rule) -> Rule:
    """Mark a rule that reads nothing of any unit but its `block`. It may roll, take aim and take other steps."""
    return marked(rule, "step")


def change(rule: Rule) -> Rule:
    """Mark a rule that reads and changes one unit, its second argument. It may roll, and ends with any other steps."""
    return marked(rule, "change")


def marked(rule: C, kind: Kind) -> C:
    """The rule, which is left to the table's `director` if it has one."""
    mark = Step(rule, kind)

    @wraps(rule)
    def perform(*arguments: Any) -> Any:
        director = arguments[-1].director
        return director(mark, arguments) if director else rule(*arguments)

    return cast(C, perform)
