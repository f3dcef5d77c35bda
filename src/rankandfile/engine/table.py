"""The table: a rule's only way to roll, to ask and to tell. Each kind of table gives the rule another use."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from rankandfile.engine.rolls import Roll
from rankandfile.engine.steps import Step

if TYPE_CHECKING:
    from rankandfile.engine.units import AnyUnit

T = TypeVar("T")


class Table(ABC):
    """This base keeps no notes and takes every suggestion, as forecasts and exact odds do."""

    def __init__(self, *, listening: bool = False) -> None:
        self.listening = listening
        """Whether anyone reads the notes or answers questions. A rule words them only if so."""
        self.attacks = 0
        """Attack rolls resolved. The rule that makes one counts it."""
        self.director: Callable[[Step, tuple[Any, ...]], Any] | None = None
        """What is called in place of each marked step, while a forecast is learning them."""

    @abstractmethod
    def roll(self, roll: Roll[T], who: "AnyUnit | None" = None) -> T:
        """Make a roll, and get its outcome. The dice show in the working of the next note."""

    def rolled(self) -> str:
        """How the last roll fell, as it would be typed, for a note to quote. Empty where no dice are thrown."""
        return ""

    def choose(self, question: str, options: Sequence[str], suggested: str, who: "AnyUnit | None" = None) -> str:
        """Put a choice to the GM in mid-action. `suggested` is what the unit's tactics would pick."""
        return suggested

    def number(self, question: str, suggested: int, who: "AnyUnit | None" = None) -> int:
        """Ask the GM for a figure that no sheet holds."""
        return suggested

    def called_roll(self, question: str, suggested: int, who: "AnyUnit | None" = None) -> int:
        """Ask for the result of dice that no sheet describes. Unlike a `number`, it may be typed after `=`."""
        return suggested

    def note(
        self,
        text: str,
        *units: "AnyUnit",
        detail: str = "",
        working: Sequence[str] = (),
        rule: str = "",
        secret: bool = False,
        turning_point: bool = False,
    ) -> None:
        """Tell what happened.

        `text` is what anyone watching would see, with `{0}`, `{1}` for `units`: "{0} hits {1}". Players get
        it unless it is `secret` or one of the units is hidden, so a unit's name never goes in any other way.
        `detail` holds the figures ("3 fall, 7 left"); players get it where they may see those units' figures.
        `working` is the arithmetic, for the GM alone, and `rule` the name of the rule in the rulebook.
        """
        return

    def warn(self, text: str, *units: "AnyUnit", rule: str = "") -> None:
        """Tell the GM that a limit of the rules was passed. The action goes ahead; undo takes it back."""
        return


class Luck(Protocol):
    """A source of random numbers, such as a `Random`."""

    def random(self) -> float:
        """The next, from 0 up to 1."""


class Sampler(Table):
    """Draws each outcome straight from its exact odds, without rolling the dice one by one."""

    def __init__(self, luck: Luck) -> None:
        super().__init__()
        self._random = luck.random

    def roll(self, roll: Roll[T], who: "AnyUnit | None" = None) -> T:
        if not roll.outcomes:
            roll.tabulate()
        return roll.outcomes[bisect(roll.bounds, self._random())]
