"""Encounters and house rules as TOML files."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

from rankandfile import games
from rankandfile.engine import names
from rankandfile.engine.encounter import Encounter, Placing
from rankandfile.engine.sheets import Keys
from rankandfile.errors import Ambiguous, Invalid, Unreadable, at
from rankandfile.files.text import decode, read_bytes

_FENCE = re.compile(r"\A(\s*)```\w*$|^```\s*\Z", re.MULTILINE)


def read_encounter(path: Path | str) -> Encounter:
    """An encounter file, with the stat blocks that its `file` keys name. A game's id gives that game's sample."""
    if str(path) in games.GAME_IDS and not Path(path).is_file():
        return sample(str(path))
    with at(str(path)):
        return parse_encounter(read_bytes(Path(path)), Path(path).parent)


def parse_encounter(data: bytes, folder: Path | None = None) -> Encounter:
    """An encounter from a file's bytes. Without a `folder`, as for an upload, no other file is ever opened."""
    tables = parse_toml(data)
    if isinstance(tables.get("units"), dict):
        raise Invalid("each unit begins with [[units]], in double brackets.")
    encounter = Encounter.read(tables)
    with at("game"):
        game_id = games.game(encounter.game).id
    units = []
    for number, placing in enumerate(encounter.units, 1):
        with at(placing.place(number)):
            units.append(_with_its_file(placing, encounter, folder))
    return encounter.changed({"game": game_id, "units": units})


def sample(game_id: str) -> Encounter:
    """A game's first fight."""
    return parse_encounter((files(games) / games.game(game_id).id / "sample.toml").read_bytes())


def parse_toml(data: bytes) -> Keys:
    """A TOML file's tables."""
    # What copying from a page or a chat leaves behind. A fence's lines stay, empty, so that line numbers hold.
    text = _FENCE.sub(r"\1", re.sub(r"\r\n?", "\n", decode(data)).replace("\xa0", " "))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        hint = " Type its quotes straight, not curly." if re.search(r"= *[“”„‘«]", line) else ""
        raise Unreadable(f"this is not valid TOML: {error}.{hint}") from None
    except (RecursionError, ValueError):
        raise Unreadable("it is nested too deeply, or holds a number that is too long.") from None


def write_encounter(encounter: Encounter) -> str:
    """An encounter as the TOML that reads back to it."""
    import tomlkit

    keys = encounter.given()
    keys.pop("units", None)
    document = tomlkit.document()
    document.update(_without_nulls(keys))
    units = tomlkit.aot()
    for placing in encounter.units:
        table = tomlkit.table()
        for key, value in _without_nulls({"side": placing.side, **placing.given()}).items():
            table[key] = _inline(value)
        units.append(table)
    if units:
        document["units"] = units
    return tomlkit.dumps(document)


def write_toml(keys: Keys) -> str:
    """Any tables, such as house rules, as TOML."""
    import tomlkit

    return tomlkit.dumps(_without_nulls(keys))


def _with_its_file(placing: Placing, encounter: Encounter, folder: Path | None) -> Keys:
    keys = placing.given()
    name = keys.pop("file", None)
    if name is None or placing.absent:
        return keys
    if folder is None:
        raise Invalid("`file` is followed only on the command line. Import that stat block, and name it with `use`.")
    from rankandfile.files.reading import read_file

    game = games.game(encounter.game)
    readings = read_file(game, folder / str(name), game.rulebook(encounter.house))
    if len(readings) == 1:
        return {**readings[0].keys, **keys}
    if "name" not in keys:
        raise Ambiguous(f"it holds {len(readings)} stat blocks. Say which with `name`.", str(name))
    by_name = {str(reading.keys.get("name")): reading.keys for reading in readings}
    return {**names.look_up("stat block", str(keys.pop("name")), by_name), **keys}


def _without_nulls(value: Any) -> Any:
    """TOML has no null; a key that is left out means the same."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list | tuple) else value


def _inline(value: Any) -> Any:
    """A value on its key's own line, as a GM would write it. A list of tables gets a line for each."""
    import tomlkit

    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(any(isinstance(each, dict) for each in value))
    return value
