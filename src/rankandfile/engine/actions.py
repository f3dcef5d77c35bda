"""An action is declared once, as a typed model. Its form, its typed line, its help and its schema come from that."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rankandfile.engine import limits
from rankandfile.engine.forms import Form, Sentence
from rankandfile.engine.table import Table

TABLE_WORDS = ("undo", "redo", "fix", "help", "why", "odds", "forecast", "board", "log", "quit")
"""Lines that the interfaces answer themselves, and that are no entry in the fight."""


@dataclass(frozen=True, slots=True)
class Short:
    """Marks a number that is typed with a letter in front: `Annotated[int, Short("r")]` reads `r2`."""

    letter: str


@dataclass(frozen=True, slots=True)
class Marker:
    """Tells the typed line and the forms what a string stands for."""

    meaning: str


NAMED = Marker("named")
"""Marks a number that is taken only after its name, since a bare one is likelier to be a slip for another."""

Key = Annotated[str, Marker("unit")]
"""A unit's key. On the typed line its name, or the start of it, will do."""

Several = Annotated[tuple[Key, ...], Field(min_length=1, max_length=limits.UNITS)]
"""One or more units, typed with commas between them."""

Remark = Annotated[Sentence, Marker("remark")]
"""Free text, which takes the rest of the typed line."""


class Action(Form):
    """Something done in a fight. The docstring's first line is its help.

    It is typed as `[SUBJECT] VERB [VALUES]`. The subject is a field named `unit` (a `Key`) or `units` (a tuple
    of them). A flag or a fixed choice is typed as its bare word, and any field as `name value`. Other values
    fill the first free field that can take them, in the order of declaration.
    """

    verb: ClassVar[str]
    examples: ClassVar[tuple[str, ...]] = ()
    """Typed lines for the help, using the keys `a`, `b` and `c`."""
    implied: ClassVar[bool] = False
    """Whether the verb may be left out before a number, as in `a 34 r2`. One action a game at most."""

    @abstractmethod
    def apply(self, fight: Any, table: Table) -> None:
        """Do it. Raises `Invalid` if it means nothing here; passing a limit of the rules only warns."""


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that may be done now: an action that is ready to apply, and the ways in which to vary it."""

    label: str
    action: Action
    choices: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The fields to keep in sight, with any values on offer. Each of the first's is a button that does the action."""
    asks: str = ""
    """A field whose value only the GM knows, such as a player's total. The cursor starts there."""
    why_not: str = ""
    """The limit of the rules that doing it would pass."""
    at_break: bool = False
    """Whether it is put before the GM at the moment when the unit breaks."""
