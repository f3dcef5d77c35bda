"""Rows of cells, from CSV, xlsx, ods or a paste, and back to CSV."""

import csv
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, time, timedelta
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple

from rankandfile.engine import names
from rankandfile.engine.forms import key_of
from rankandfile.engine.sheets import Keys
from rankandfile.errors import Ambiguous, TooLarge, Unreadable

MOST_CELLS = 2_000_000
_MOST_TITLE_ROWS = 30
_NAME_HEADINGS = ("name", "character", "charactername", "unit", "unitname", "creature", "monster", "pc", "hero")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_ERROR = re.compile(r"#(?:N/A|NV|Н/Д|#{2,}|[¡¿]?[A-ZА-Я][A-ZА-Я/0]{1,15}[!?])|Err:5\d\d")
"""What spreadsheets show for a broken formula, such as #REF! or #WERT!, or in a column that is too narrow."""

Rows = Sequence[Sequence[Any]]


class Record(NamedTuple):
    """One unit's row."""

    cells: Keys
    """Those that are filled, by their column's key."""
    remarks: list[str]
    """What stands beside or near it in the table, and belongs to no column."""


def text_rows(text: str) -> Rows:
    """The rows of a table with a column of names, whatever separates them; none if the text is no such table."""
    top = text[:20_000]
    widths = {separator: len(headings(_split(top, separator, _MOST_TITLE_ROWS))) for separator in ",;\t|"}
    separator = max(widths, key=lambda each: widths[each])
    return _split(text, separator, None) if widths[separator] else []


def workbook_rows(data: bytes, files: Mapping[str, bytes]) -> list[Rows]:
    """The rows of each sheet of a workbook that has a column of names. `files` is the same data, unpacked."""
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    # A sheet is read as one rectangle, so a lone far-off cell would fill the memory.
    for contents in (contents for name, contents in files.items() if name.startswith("xl/worksheets/")):
        cells = set(re.findall(rb"""\br=["']([A-Z]+)(\d+)["'][^<>/]*><[^/]""", contents))
        width = max((sum((c - 64) * 26**n for n, c in enumerate(column[::-1])) for column, _ in cells), default=0)
        if width * max((int(row[:9]) for _, row in cells), default=0) > MOST_CELLS:
            raise TooLarge(f"a sheet spans at most {MOST_CELLS:,} cells.")
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        opened = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names)
        sheets = [sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in opened]
    except CalamineError as error:
        raise Unreadable(f"this spreadsheet cannot be opened: {error}.") from None
    ours = (rows for rows in sheets if headings(rows))
    return [[[cell.value if isinstance(cell, CellError) else cell for cell in row] for row in rows] for rows in ours]


def headings(rows: Rows) -> list[str]:
    """The keys over the columns."""
    return [key for key in _heading(rows)[1] if key]


def records(rows: Rows, is_read: Callable[[str], bool]) -> list[Record]:
    """Each row under the heading that stands for a unit. A spoilt cell is refused only if its column `is_read`."""
    start, keys = _heading(rows)
    if twice := next((key for key in keys if key and keys.count(key) > 1), None):
        raise Ambiguous(f'two columns are headed "{twice}".', f"row {start + 1}")
    found: list[Record] = []
    remarks: list[str] = []
    for number, row in enumerate(rows[start + 1 :] if keys else (), start + 2):
        filled = {place: cell for place, cell in enumerate(row) if str(cell).strip().lower() not in ("", "n/a")}
        if _keys(row)[: len(keys)] == keys or _is_no_unit([str(cell).strip() for cell in filled.values()]):
            continue
        if stray := [cell for place, cell in filled.items() if place >= len(keys)]:
            raise Ambiguous(f'"{stray[0]}" is under no heading. Put quotes round cells with commas.', f"row {number}")
        if len(filled) == 1:
            only = str(*filled.values())
            if "\n" in only and keys.index("name") in filled:
                raise Unreadable(f'the quotes before "{only.splitlines()[0][:40]}" are never closed.', f"row {number}")
            if len(keys) > 1 and _is_a_sentence(only):
                remarks.append(f"row {number}, taken for a remark: {only.strip()}")
                continue
        remarks += [f"row {number}, under no heading: {cell}" for at, cell in filled.items() if not keys[at]]
        cells = {keys[at]: cell for at, cell in filled.items() if keys[at]}
        for key, cell in cells.items():
            if (fault := _fault(cell)) and is_read(key):
                raise Ambiguous(fault, f"row {number}, {key}")
        if cells:
            found.append(Record({key: _value(cell, f"row {number}, {key}") for key, cell in cells.items()}, remarks))
            remarks = []
    if found:
        found[-1].remarks.extend(remarks)
    return found


def write_table(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no cell would run as a formula."""
    text = StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def _split(text: str, separator: str, most: int | None) -> Rows:
    try:
        return list(islice(csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), most))
    except csv.Error as error:
        raise Unreadable(f"these rows cannot be read: {error}.") from None


def _keys(row: Sequence[Any]) -> list[str]:
    keys = [key_of(str(cell).replace("*", "").rstrip(":")) for cell in row]
    column = next((keys.index(k) for wanted in _NAME_HEADINGS for k in keys if names.same(k, wanted)), None)
    return ["name" if place == column else key for place, key in enumerate(keys)]


def _heading(rows: Rows) -> tuple[int, list[str]]:
    """The widest of the top rows that has a heading for names. A title above it may be the one word "Characters"."""
    top = [(place, _keys(row)) for place, row in enumerate(rows[:_MOST_TITLE_ROWS])]
    return max((each for each in top if "name" in each[1]), key=lambda each: sum(map(bool, each[1])), default=(0, []))


def _is_no_unit(cells: Sequence[str]) -> bool:
    """Whether a row is empty, a Markdown rule or fence, or a spreadsheet's sum."""
    return all(re.fullmatch(r"[-:`]+", cell) for cell in cells) or cells[0].lower().rstrip(":") in ("total", "totals")


def _is_a_sentence(text: str) -> bool:
    """Whether a lone cell is a remark under the table. A long name may have a full stop and a "the" too."""
    return sum(word.islower() for word in text.split()) >= 3 and (": " in text or text.rstrip().endswith((".", "!")))


def _fault(cell: Any) -> str:
    """How a spreadsheet has spoilt a cell, if it has."""
    if isinstance(cell, date | time | timedelta):
        return "the spreadsheet has turned this into a date or a time. Format the column as text and retype it."
    if isinstance(cell, str) and _ERROR.fullmatch(cell.strip()):
        return f"the spreadsheet shows the error {cell.strip()} here. Mend its formula, or empty the cell."
    return ""


def _value(cell: Any, place: str) -> Any:
    if not isinstance(cell, str):
        return cell if isinstance(cell, bool) else f"{cell:.10g}" if isinstance(cell, int | float) else str(cell)
    text = re.sub(r"^[−–](?=\d)", "-", cell.strip())
    text = re.sub(r"^(?:\*\*|\[\[)([^*\[\]]+)(?:\*\*|\]\])$", r"\1", text)  # bold or a link, in a note's table
    if text.lstrip("＋－+-").isdecimal():
        return unicodedata.normalize("NFKC", text)  # a Japanese keyboard types digits full-width
    if text.startswith(("[{", '["', '{"')):
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise Unreadable("this is not valid JSON.", place) from None
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text


def _inert(cell: object) -> object:
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False)
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
