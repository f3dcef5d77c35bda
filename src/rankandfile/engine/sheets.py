"""A sheet is what a user writes down about a unit. Each game adds its own keys."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from rankandfile.engine import limits
from rankandfile.engine.forms import Form, Name

Keys = dict[str, Any]
"""A sheet, or some other form, as plain values that have not been validated."""

Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[int, Field(ge=0, le=limits.NUMBER)]


class Sheet(Form):
    """Inputs only, with any harm carried from an earlier fight. `Game.block` works out the rest.

    A game's sheets also declare `tactics`, as a form of that game's own.
    """

    name: Name
    overrides: dict[str, Number | Name] = Field(
        default={}, description="Figures that the GM has set by hand, in place of the calculated ones."
    )

    @property
    def title(self) -> str:
        """What a unit with this sheet is called on the board and in the log."""
        return self.name


@dataclass(frozen=True, slots=True)
class Reading:
    """What a reader made of one stat block."""

    keys: Keys
    unread: tuple[str, ...] = ()
    """Passages that were not understood."""
    missing: tuple[str, ...] = ()
    """Keys that the text does not state, and that the GM must be asked for."""
    owner: str = ""
    """Whose it is, where a roster says."""
