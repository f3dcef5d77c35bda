"""Templates, in a game whose sheets take one: its key `as` makes a squad or a score of one creature."""

from collections.abc import Collection
from typing import get_args

from rankandfile.engine import names
from rankandfile.engine.game import AnyGame
from rankandfile.engine.sheets import Keys

AS = "as"


def templates_of(game: AnyGame) -> tuple[str, ...]:
    """What `as` may be, with the one that changes nothing first."""
    fields = (field for sheet in game.sheet_types.values() for field in sheet.model_fields.values())
    return next((get_args(field.annotation) for field in fields if field.alias == AS), ())


def name_and_template(game: AnyGame, typed: str, library: Collection[str]) -> tuple[str, Keys]:
    """Part "orc scores" into a name in the library and the key for its template, unless a unit is called just that."""
    name, _, last = typed.rpartition(" ")
    template = last.lower().removesuffix("s")
    if template in templates_of(game) and names.matching(name, library) and not names.matching(typed, library):
        return name, {AS: template}
    return typed, {}
