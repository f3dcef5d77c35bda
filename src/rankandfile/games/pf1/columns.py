"""Putting each figure behind its own label, where a layout has set the labels in one row and the figures in another."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import groupby, pairwise

from rankandfile.games.pf1.labels import ANY_LABEL, FIGURE_LABEL
from rankandfile.games.pf1.sheets import SIZES

_FIGURE = r"(?:[-+–—−]?\d[\d,]*+(?<!,)(?: ?ft\.?)?|[-–—]++(?!\d))(?: ?\([^()\n]{0,80}\))?(?!(?-i: [a-z]))"
_LABEL = re.compile(FIGURE_LABEL, re.IGNORECASE)
_LABELS_THEN_FIGURES = re.compile(
    rf"(?:^|(?<=; ))(?P<labels>{FIGURE_LABEL}(?:[\s/]{{1,4}}{FIGURE_LABEL}){{1,11}}+):?\s{{1,4}}"
    rf"(?P<figures>{_FIGURE}(?:[\s/]{{1,4}}{_FIGURE}){{1,11}}+)",
    re.IGNORECASE | re.MULTILINE,
)
_FIGURES_FIRST = re.compile(
    rf"^(?:saves:? )?(?P<pairs>(?:[-+–−]?\d{{1,4}} {FIGURE_LABEL}[,; \n]{{0,2}}){{1,12}})(?=$|\(\d+d)",
    re.IGNORECASE | re.MULTILINE,
)
_LABEL_LAST = re.compile(rf"\b{FIGURE_LABEL}:?\s*$", re.IGNORECASE)
_RULE = re.compile(r"(?=.*--)[\t :-]*")
_SLASH = re.compile(r" / (?![^()]{0,80}\))")
_BARE_LABEL = re.compile(rf"{ANY_LABEL}:?", re.IGNORECASE)
_OPENS_A_LINE = re.compile(rf"(?i:{ANY_LABEL})(?:[ :]|$)|(?:[LNC]?[GNE] )?(?:{'|'.join(SIZES)})\b")


def tables_as_lines(lines: list[str]) -> Iterator[str]:
    """The lines of a text, with a table that has labels for headings turned into a line for each column."""
    for in_table, group in groupby(lines, key=lambda line: "\t" in line.strip("\t ")):
        if not in_table:
            yield from (each for line in group for each in _cells_as_lines(_SLASH.split(line), " / "))
            continue
        rows = deque([cell.strip() for cell in line.split("\t")] for line in group if not _RULE.fullmatch(line))
        while rows:
            row = rows.popleft()
            if rows and _are_headings(row) and len(rows[0]) == len(row) and not _is_one_of_many(row, rows):
                columns = zip(row, rows.popleft(), strict=True)
                yield from (f"{label} {cell}" for label, cell in columns if label and cell)
            elif _are_headings(row):
                yield f"({' '.join(row).strip()})"
            else:
                yield from _cells_as_lines(list(filter(None, row)), " ")


def labels_first(text: str) -> str:
    """Text with "CMB/CMD +9/18" as "CMB +9; CMD 18", and a line such as "+6 Fort +0 Ref" turned about."""
    return _FIGURES_FIRST.sub(_turned_about, _LABELS_THEN_FIGURES.sub(_paired, text))


def _cells_as_lines(cells: list[str], joint: str) -> list[str]:
    """A row's cells, with a new line for each that begins with a label. "CMB / CMD +4 / 14" stays whole."""
    if len(cells) < 2 or cells[0].startswith("Base Stat"):
        return [joint.join(cells)]
    pieces = [cells[0]]
    for before, cell in pairwise(map(str.strip, cells)):
        if _BARE_LABEL.fullmatch(before) and not _LABEL.match(cell):
            pieces += [" ", cell]
        else:
            pieces += ["\n" if _OPENS_A_LINE.match(cell) and not _LABEL.fullmatch(before) else joint, cell]
    return "".join(pieces).split("\n")


def _are_headings(row: list[str]) -> bool:
    return sum(bool(_LABEL.fullmatch(cell)) for cell in row) > 1 and not re.search(r"\d", "".join(row))


def _is_one_of_many(headings: list[str], rows: deque[list[str]]) -> bool:
    """With rows such as Base and Total, nothing says which one counts. Modifiers under scores do no harm."""
    further = len(rows) > 1 and len(rows[1]) == len(headings) and not _are_headings(rows[1])
    return further and "wis" not in map(str.lower, headings) and not _LABEL.match("".join(rows[1]))


def _paired(found: re.Match[str]) -> str:
    labels, figures = _LABEL.findall(found["labels"]), re.findall(_FIGURE, found["figures"])
    if len(labels) != len(figures):
        # The brackets keep the last label from taking the first figure.
        return f"\n\n({' '.join(labels)}) {' '.join(figures)}"
    return "\n".join(f"{label} {figure}" for label, figure in zip(labels, figures, strict=True))


def _turned_about(found: re.Match[str]) -> str:
    if _LABEL_LAST.search(found.string, max(0, found.start() - 30), found.start()):
        return found[0]  # The first figure belongs to the line above.
    return re.sub(rf"(\S+) ({FIGURE_LABEL})[,;\s]*", r"\2 \1\n", found["pairs"], flags=re.IGNORECASE)
