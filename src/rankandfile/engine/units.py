"""A unit in a fight: a tag that the engine keeps, around a stat block and a state that are its game's own."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, Self, TypeVar

from rankandfile.engine.sheets import Sheet
from rankandfile.engine.tags import Tag


class Copyable(Protocol):
    """Mutable state: a slotted dataclass of plain values, which names other units by key."""

    def copy(self) -> Self:
        """A copy that shares nothing mutable with this."""


B = TypeVar("B")
S = TypeVar("S", bound=Copyable)

Fate = Literal["fighting", "down", "dead", "fled", "gone"]
"""How a unit stands, in terms that hold in every game. One that is "gone" has merged or split, and has no row."""


@dataclass(frozen=True, slots=True, eq=False)
class Profile(Generic[B]):
    """A sheet, the stat block worked out from it, and the text that it is saved as."""

    sheet: Sheet
    block: B
    text: str
    digest: str


class Unit(Generic[B, S]):
    """Rules read `block`, change `state`, and call `Fight.fall` when the unit is out."""

    __slots__ = ("active", "block", "fate", "initiative", "key", "profile", "side", "state", "tag")

    def __init__(
        self, tag: Tag, profile: Profile[B], state: S, fate: Fate = "fighting", initiative: int | None = None
    ) -> None:
        self.tag = tag
        self.profile = profile
        self.state = state
        self.fate = fate
        self.initiative = initiative
        # These repeat what is above, because a forecast reads them millions of times.
        self.key = tag.key
        self.side = tag.side
        self.block = profile.block
        self.active = fate == "fighting" and not tag.arrives

    @property
    def name(self) -> str:
        """The GM's name for it."""
        return self.tag.name

    @property
    def sheet(self) -> Sheet:
        """What its stat block was worked out from."""
        return self.profile.sheet

    def __repr__(self) -> str:
        return f"<{self.key}: {self.name}, {self.fate}>"


AnyUnit = Unit[Any, Any]
