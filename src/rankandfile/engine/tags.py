"""Who a unit is, apart from its game."""

from dataclasses import dataclass
from typing import Literal

Shown = Literal["name", "status", "strength", "figures"]
"""How much of a unit the players see. Each level includes those before it."""


@dataclass(frozen=True, slots=True)
class Tag:
    """Who a unit is, to the GM and to the players."""

    key: str
    name: str
    side: str
    shown: Shown = "status"
    hidden: bool = False
    disguise: str = ""
    seen_as: str = ""
    """The players' name for it. It is given at first sight, so their lettering has no gaps."""
    arrives: int = 0
    """The round in which it is due, or 0 once it is here."""
    roster: str = ""
    """The name on the campaign's roster that it answers to."""

    @property
    def visible(self) -> bool:
        """Whether the players know of it."""
        return not (self.hidden or self.arrives)
