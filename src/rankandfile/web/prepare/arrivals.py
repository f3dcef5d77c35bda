"""A unit that has been read from a paste or a file, while the GM checks it and puts it right."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from starlette.datastructures import FormData

from rankandfile.campaign.campaign import Campaign
from rankandfile.campaign.shelves import Shelf
from rankandfile.engine import names
from rankandfile.engine.forms import key_of
from rankandfile.engine.game import AnyGame
from rankandfile.engine.sheets import Keys, Reading
from rankandfile.engine.templating import AS, templates_of
from rankandfile.errors import Refusal, at
from rankandfile.web.filled import text
from rankandfile.web.prepare.controls import label_of
from rankandfile.web.prepare.listings import Listing
from rankandfile.web.prepare.posted import as_text, retyped

Standing = Literal["new", "same", "namesake", "broken"]

_SHORT = 16


@dataclass(frozen=True, slots=True)
class Arrival:
    """`reading` is as it was read, and `keys` as the GM has since fixed it."""

    number: int
    reading: Reading
    keys: Keys
    listing: Listing
    standing: Standing
    """How it compares with what the shelf holds under its name."""
    choices: dict[str, dict[str, bool]]
    """Its kind and its template, where its game has several: each word, and whether it is the present one."""

    @property
    def to_keep(self) -> Keys:
        """Its keys for the shelf. One made by a template here takes the result's name: "Orc Score"."""
        block = self.listing.block
        remade = self.keys.get(AS) != self.reading.keys.get(AS)
        return self.keys | {"name": block.name} if block and block.before and remade else self.keys

    @property
    def name(self) -> str:
        return str(self.to_keep.get("name") or "No name")

    @property
    def missing(self) -> list[str]:
        return [label_of(key) for key in self.reading.missing if key not in self.keys]

    @property
    def boxes(self) -> list[tuple[str, str, str, bool]]:
        """Each key that can be fixed, with its label, its text and whether that is long. Unstated keys come first."""
        named = dict.fromkeys(["name", *self.reading.missing, *self.reading.keys])
        keys = [key for key in named if key not in self.choices]
        read = {key: as_text(self.reading.keys.get(key)) for key in keys}
        return [
            (key, label_of(key), as_text(self.keys.get(key)), len(read[key]) > _SHORT or "\n" in read[key])
            for key in keys
        ]


def arrival(campaign: Campaign, shelf: Shelf, number: int, reading: Reading, keys: Keys) -> Arrival:
    """Work out what some keys come to, and whether they are on the shelf already."""
    game, rules = campaign.game, campaign.rules
    choices = _choices(game, keys)
    try:
        sheet = game.sheet(keys, rules)
        new = Arrival(number, reading, keys, Listing(game.stat_block(sheet, rules)), "new", choices)
        if new.to_keep != keys:
            sheet = game.sheet(new.to_keep, rules)
    except Refusal as refusal:
        return Arrival(number, reading, keys, Listing(None, str(refusal)), "broken", choices)
    held = shelf.get(sheet.name)
    return new if held is None else replace(new, standing="same" if held == game.keys_of(sheet) else "namesake")


def _choices(game: AnyGame, keys: Keys) -> dict[str, dict[str, bool]]:
    offered = {"kind": tuple(game.sheet_types), AS: templates_of(game)}
    present = {AS: next(iter(offered[AS]), ""), **keys}
    with suppress(Refusal):
        present.setdefault("kind", game.kind_of(keys))
    return {
        key: {word: names.abbreviates(str(present.get(key)), word) for word in words}
        for key, words in offered.items()
        if len(words) > 1
    }


def fixed(reading: Reading, posted: FormData) -> Keys:
    """A reading's keys with what the GM has typed over them. An emptied box drops its key."""
    typed = {name.removeprefix("key."): text(posted, name) for name in posted if name.startswith("key.")}
    if other := key_of(text(posted, "other_key")):
        typed[other] = text(posted, "other_value")
    keys = dict(reading.keys)
    for key, box in typed.items():
        with at(key):
            keys[key] = retyped(box, reading.keys.get(key))
    return {key: value for key, value in keys.items() if value is not None}
