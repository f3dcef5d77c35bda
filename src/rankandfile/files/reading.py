"""Units from whatever a GM has: a paste, a page, a note, a spreadsheet or another tool's export.

A file is known by what is in it, not by its name.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rankandfile.engine.forms import key_of
from rankandfile.engine.game import AnyGame
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.sheets import Keys, Reading
from rankandfile.errors import Ambiguous, TooLarge, Unreadable, at
from rankandfile.files import archives, rosters, spreadsheets, tools
from rankandfile.files.markup import plain_text
from rankandfile.files.text import decode, read_bytes, within_limit
from rankandfile.files.tools import fantasy_statblocks, hero_lab, pf1_records

MOST_UNITS = 20_000
"""Units in one file."""

LONGEST_LINE = 200_000


def read_file(game: AnyGame, path: Path, rules: Rulebook) -> list[Reading]:
    """The one or more units in a file."""
    with at(str(path)):
        readings = read_data(game, read_bytes(path), rules)
    if len(readings) > 1 or "name" in readings[0].keys:
        return readings
    # A note's title is the name of its file.
    missing = tuple(key for key in readings[0].missing if key != "name")
    return [replace(readings[0], keys={"name": path.stem, **readings[0].keys}, missing=missing)]


def read_data(game: AnyGame, data: bytes | str, rules: Rulebook) -> list[Reading]:
    """The one or more units in an upload's bytes or a paste's text."""
    readings = []
    for reading in _readings(game, data, rules):
        readings.append(reading)
        if len(readings) > MOST_UNITS:
            raise TooLarge(f"a file holds at most {MOST_UNITS:,} units.")
    if not readings:
        raise Unreadable(f'no {game.id} stat block was found, and no rows under a column headed "Name".')
    return readings


def _readings(game: AnyGame, data: bytes | str, rules: Rulebook) -> Iterator[Reading]:
    raw = within_limit(data.encode(errors="replace") if isinstance(data, str) else data)
    if raw.startswith(b"PK\x03\x04"):
        yield from _from_archive(game, raw, rules)
    elif raw.startswith(b"%PDF"):
        raise Unreadable("a PDF is not read. Copy the stat block out of it, and paste that.")
    else:
        yield from _from_text(game, data if isinstance(data, str) else decode(raw), rules)


def _from_archive(game: AnyGame, data: bytes, rules: Rulebook) -> Iterator[Reading]:
    files = archives.unpack(data)
    if printed := hero_lab.in_portfolio(files):
        for text in printed:
            yield from game.read(text, rules)
    else:
        sheets = spreadsheets.workbook_rows(data, files)
        # Another sheet of the workbook may list names too, such as the loot's.
        for rows in [rows for rows in sheets if _has_our_keys(game, rows)] or sheets:
            yield from _from_table(game, rows, rules)


def _from_text(game: AnyGame, text: str, rules: Rulebook) -> Iterator[Reading]:
    start = text.lstrip()[:400]
    if re.match(r'\[?\s*\{\s*"', start):
        for record in _json_records(text):
            yield tools.read_export(game, record, rules) or _from_record(game, record, rules)
    elif re.match(r"<\?xml(?![^>]*>\s*(<!DOCTYPE html|<html))|<(document|ArrayOfMonster)\b", start):
        yield from _from_xml(game, text, rules)
    elif game.id == "pf1" and (notes := fantasy_statblocks.in_note(text)):
        yield from (pf1_records.read(record) for record in notes)
    else:
        rows = spreadsheets.text_rows(text)
        # A stat block may have a line such as "Name:" too, but not with our keys beside it.
        blocks = [] if _has_our_keys(game, rows) else game.read(_in_lines(plain_text(text)), rules)
        yield from blocks or _from_table(game, rows, rules)


def _has_our_keys(game: AnyGame, rows: spreadsheets.Rows) -> bool:
    return sum(rosters.is_a_key(game, key) for key in spreadsheets.headings(rows)) > 1


def _from_table(game: AnyGame, rows: spreadsheets.Rows, rules: Rulebook) -> list[Reading]:
    records = spreadsheets.records(rows, partial(rosters.is_read, game))
    names_are_keys = [rosters.is_a_key(game, key_of(str(record.cells.get("name")))) for record in records[:9]]
    if not _has_our_keys(game, rows) and 2 * sum(names_are_keys) > len(names_are_keys):
        raise Ambiguous("this table lies on its side. Give each unit a row, and each figure a column.")
    readings = ((_from_record(game, cells, rules), remarks) for cells, remarks in records)
    return [replace(reading, unread=(*reading.unread, *remarks)) for reading, remarks in readings]


def _in_lines(text: str) -> str:
    if max(map(len, text.splitlines()), default=0) > LONGEST_LINE:
        raise TooLarge(f"a line of a stat block holds at most {LONGEST_LINE:,} characters.")
    return text


def _from_xml(game: AnyGame, text: str, rules: Rulebook) -> Iterator[Reading]:
    if game.id != "pf1":
        return
    root = archives.parse_xml(text.lstrip())
    for printed in hero_lab.in_old_portfolio(root):
        yield from game.read(printed, rules)
    monsters = ({field.tag: field.text or "" for field in monster} for monster in root.iter("Monster"))
    yield from (pf1_records.read(record) for record in (*hero_lab.in_export(root), *monsters))


def _from_record(game: AnyGame, record: Keys, rules: Rulebook) -> Reading:
    if game.id == "pf1" and pf1_records.is_from_a_bestiary(record):
        return pf1_records.read(record)
    return rosters.read_row(game, record)


def _json_records(text: str) -> list[Keys]:
    """The objects in one JSON value, or in several one after another."""
    decoder, values, text = json.JSONDecoder(), list[Any](), text.strip()
    place, gap = 0, re.compile(r"\s*")
    try:
        while place < len(text):
            value, end = decoder.raw_decode(text, place)
            values += value if isinstance(value, list) else [value]
            place = found.end() if (found := gap.match(text, end)) else end
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"this is not valid JSON: {error}.") from None
    return [value for value in values if isinstance(value, dict)]
