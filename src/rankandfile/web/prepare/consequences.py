"""A list of consequences that the GM edits before accepting it, as `prepare/consequences.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from rankandfile.campaign.roster import Consequence
from rankandfile.errors import Unreadable, at
from rankandfile.web.filled import text, texts
from rankandfile.web.prepare.controls import label_of
from rankandfile.web.prepare.posted import as_text, retyped

_CONSEQUENCE = TypeAdapter(Consequence)


@dataclass(frozen=True, slots=True)
class Editable:
    """A consequence as a line of the form."""

    number: int
    consequence: Consequence

    @property
    def json(self) -> str:
        return _CONSEQUENCE.dump_json(self.consequence).decode()

    @property
    def joins(self) -> bool:
        return not self.consequence.key and self.consequence.value is not None

    @property
    def label(self) -> str:
        return label_of(self.consequence.key)

    @property
    def value(self) -> str:
        return as_text(self.consequence.value)

    @property
    def was(self) -> str:
        return as_text(self.consequence.was)


def editable(consequences: Sequence[Consequence]) -> list[list[Editable]]:
    """The lines for the form, with those that follow each other about one unit together."""
    lines = (Editable(number, consequence) for number, consequence in enumerate(consequences))
    return [list(run) for _, run in groupby(lines, lambda line: line.consequence.name)]


def accepted(posted: FormData) -> list[Consequence]:
    """The consequences that the form sent back, with the GM's ticks and values."""
    try:
        offered = [_CONSEQUENCE.validate_json(line) for line in texts(posted, "consequence")]
    except ValidationError:
        raise Unreadable("the page sent something unexpected. Reload it and try again.") from None
    edited = []
    for number, line in enumerate(offered):
        with at(line.name):
            value = retyped(text(posted, f"value.{number}"), line.value) if line.key else line.value
        edited.append(replace(line, value=value, chosen=f"chosen.{number}" in posted))
    return edited
