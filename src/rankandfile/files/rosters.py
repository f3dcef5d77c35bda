"""A table with a row for each unit and a sheet's key over each column."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rankandfile.engine.game import AnyGame
from rankandfile.engine.sheets import Keys, Reading
from rankandfile.errors import Refusal, UnknownKey
from rankandfile.files.spreadsheets import write_table

_OWNER = ("owner", "player")


def read_row(game: AnyGame, record: Keys) -> Reading:
    """One unit. A column that no sheet has is reported, and the rest is kept."""
    owner = next((str(record[key]) for key in _OWNER if key in record), "")
    keys = {key: value for key, value in record.items() if is_a_key(game, key)}
    unread = tuple(f"{key}: {value}" for key, value in record.items() if not is_read(game, key))
    return Reading(keys, unread, () if "name" in keys else ("name",), owner)


def write_roster(units: Iterable[tuple[Keys, str]]) -> str:
    """Sheets, each with its owner, as the CSV that reads back to them."""
    rows: Sequence[Keys] = [{"name": keys["name"], "owner": owner, **keys} for keys, owner in units]
    columns = list(dict.fromkeys(("name", "owner", *(key for row in rows for key in row))))
    return write_table([columns, *([row.get(column, "") for column in columns] for row in rows)])


def is_read(game: AnyGame, key: str) -> bool:
    """Whether a column means anything in a roster."""
    return key in _OWNER or is_a_key(game, key)


@lru_cache(maxsize=1_024)
def is_a_key(game: AnyGame, key: str) -> bool:
    """Whether any of a game's sheets has a key. They are asked, since they take other spellings too."""
    for form in game.sheet_types.values():
        try:
            form.read({"name": "x", key: "1"})
        except UnknownKey:
            continue
        except Refusal:
            pass
        return True
    return key == "kind"
