"""What Foundry actors have in common, whatever their system."""

from typing import Any

from rankandfile.engine.game import AnyGame
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.sheets import Keys, Sheet
from rankandfile.errors import Invalid


def number(value: Any) -> int | None:
    """A stored number, which may be a string, empty or null."""
    return None if value in (None, "") else int(value)


def facts_for_an_actor(game: AnyGame, sheet: Sheet, rules: Rulebook) -> Keys:
    """A unit's figures. An actor has no blanks, so a sheet that lacks one is refused."""
    if missing := game.missing(sheet):
        raise Invalid(f"a Foundry actor needs its {', '.join(missing)}.", sheet.name)
    return game.stat_block(sheet, rules).facts


def items(actor: Keys, kind: str) -> list[Keys]:
    """An actor's items of one type, each as its data with its name and id."""
    found = (item for item in actor["items"] if item.get("type") == kind)
    return [{**item.get("system", item.get("data", {})), "name": item["name"], "id": item.get("_id")} for item in found]
