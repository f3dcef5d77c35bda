"""What a game tells the analysis: which choices are worth comparing, and which figures may be turned."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rankandfile.engine.actions import Action
from rankandfile.engine.table import Table

Play = Callable[[Any, Table], None]
"""Something done to a copy of the fight, through the rules' own code."""


@dataclass(frozen=True, slots=True)
class Course:
    """One way to go: an action that the GM can then enter, or any other play ("at Size 7")."""

    label: str
    play: Action | Play


@dataclass(frozen=True, slots=True)
class Dilemma:
    """Courses to compare. Each is played on a copy of the fight, and measured on how that copy ends up."""

    title: str
    courses: tuple[Course, ...]
    effect_label: str
    effect: Callable[[Any], float]
    """What has been gained in a fight, more being better: members felled, Advantage won."""
    success: Callable[[Any], bool] | None = None
    """Whether it worked. Left out, any gain counts."""
    trials: int = 0
    """If `effect` is itself an estimate, the tries behind it."""
    is_choice: bool = True
    """False for a chart of what-ifs, in which no course is marked as the best."""


@dataclass(frozen=True, slots=True)
class Dial:
    """A whole-number key of a sheet, or of the encounter's set-up, that makes the foes stronger as it rises."""

    key: str
    label: str
    value: int
    low: int
    high: int
    words: tuple[str, ...] = ()
    """For a key that holds a word, the one that each value stands for, from 0."""
