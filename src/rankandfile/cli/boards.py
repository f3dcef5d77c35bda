"""Boards, stat blocks, logs and help, laid out for the terminal."""

import sys
from collections.abc import Iterable, Sequence
from shutil import get_terminal_size
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rankandfile.cli.output import PIPED_WIDTH, printable
from rankandfile.engine.display import Figure, Panel, StatBlock, Track
from rankandfile.engine.encounter import PARTY

if TYPE_CHECKING:
    from rankandfile.campaign.rewriting import Revision
    from rankandfile.campaign.roster import Consequence
    from rankandfile.engine.board import Board, Row
    from rankandfile.engine.hints import Help
    from rankandfile.engine.live import Question
    from rankandfile.engine.log import Line

MOST_PIPS = 12


def board(shown: "Board") -> RenderableType:
    """One line a unit, in turn order. A narrow terminal gets fewer columns rather than more lines."""
    heading = ", ".join(filter(None, (f"round {shown.round}", shown.phase, shown.outcome)))
    width = get_terminal_size().columns if sys.stdout.isatty() else PIPED_WIDTH
    for detail in (2, 1, 0):
        rows = [_row(row, detail) for row in shown.rows]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        if sum(widths) + 2 * len(widths) <= width:
            break
    lines = []
    for row, cells in zip(shown.rows, rows, strict=True):
        text = "  ".join(set_cell_size(cell, size) for cell, size in zip(cells, widths, strict=True) if size)
        line = _text(text.rstrip(), "dim" if row.fate != "fighting" else "bold" if row.current else "")
        line.stylize("cyan" if row.tag.side == PARTY else "red", 0, len(cells[0]))
        lines.append(line)
    return Group(Text.assemble((shown.name, "bold"), f": {heading}"), *map(_panel, shown.panels), *lines)


def stat_block(block: StatBlock, *, working: bool) -> RenderableType:
    """A unit's figures, section by section."""
    parts: list[RenderableType] = [Text.assemble((block.name, "bold"), f": {printable(block.summary)}")]
    for section in block.sections:
        if section.figures:
            parts += [_text(section.title, "cyan"), Padding.indent(figures(section.figures, working=working), 2)]
    return Group(*parts)


def figures(shown: Iterable[Figure], *, working: bool) -> RenderableType:
    """A line for each figure, with its working and its rule if asked."""
    table = grid()
    for figure in shown:
        value = _text(figure.value + ("*" if figure.overridden else ""))
        if figure.remark:
            value.append(f"  ({printable(figure.remark)})", "yellow")
        if working and figure.working not in ("", figure.value):
            value.append(f"\n{printable(figure.working)}" + (f"  [{figure.rule}]" if figure.rule else ""), "dim")
        table.add_row(_text(figure.label, "bold"), value)
    return table


def log(lines: Iterable["Line"], *, working: bool = False) -> RenderableType:
    """What happened, with the dice and the arithmetic if asked."""
    parts = []
    for line in lines:
        style = "yellow" if line.warning else "bold" if line.turning_point else ""
        parts.append(_text(f"Warning: {line}" if line.warning else str(line), style))
        if working:
            parts += [_text(f"    {step}", "dim") for step in (*line.working, *([f"[{line.rule}]"] * bool(line.rule)))]
    return Group(*parts)


def question(asked: "Question") -> str:
    """A question, and how to answer it."""
    if asked.kind == "roll":
        return f"{asked.prompt}. Type {asked.hint}, press Enter to have it rolled, or `undo`."
    options = ", ".join(f"{number} {option}" for number, option in enumerate(asked.options, 1))
    return f"{asked.prompt} ({options or asked.hint}; Enter for {asked.suggested}; or `undo`)"


def differences(revision: "Revision") -> RenderableType:
    """Each entry that a fix would change, as it was and as it would be."""
    parts: list[RenderableType] = []
    for change in revision.differences:
        was, now = ("; ".join(map(str, lines)) for lines in (change.was, change.now))
        parts += [_text(change.line), listing([("  was", was), ("  now", change.dropped or now)], "")]
    return Group(*parts)


def help_on(entries: Sequence["Help"]) -> RenderableType:
    """A line for each thing that can be typed; for just one, its blanks too."""
    table = grid()
    if len(entries) > 1:
        for entry in entries:
            table.add_row(_text(entry.examples[0] if entry.examples else entry.usage, "bold"), _text(entry.summary))
        return Group(table, _text("`help WORD` says more. A unit is its key or the start of its name.", "dim"))
    (entry,) = entries
    for blank in entry.blanks:
        table.add_row(_text(blank.word, "bold"), _text(f"{blank.description} {', '.join(blank.choices)}".strip()))
    examples = [_text(f"  {example}", "cyan") for example in entry.examples]
    return Group(_text(entry.usage, "bold"), _text(entry.summary), Padding.indent(table, 2), *examples)


def consequences(lines: Sequence["Consequence"]) -> RenderableType:
    """A numbered list of changes to the roster."""
    from rankandfile.campaign.roster import declined

    table = grid()
    staying_out = declined(lines)
    for number, line in enumerate(lines, 1):
        applies = line.chosen and line.name not in staying_out
        change = f"{line.key}: {line.was or '-'} to {line.value}" if isinstance(line.value, int | str) else ""
        cells = (str(number), "x" if applies else "", line.name, line.why, change)
        table.add_row(*map(_text, cells), style="" if applies else "dim")
    return table if lines else Text("Nothing changes.")


def listing(rows: Iterable[Sequence[object]], empty: str) -> RenderableType:
    """Rows of plain cells."""
    table = grid()
    for row in rows:
        table.add_row(*(_text(str(cell)) for cell in row))
    return table if table.rows else Text(empty)


def grid() -> Table:
    return Table.grid(padding=(0, 2))


def _row(row: "Row", detail: int) -> list[str]:
    """A unit's cells: all of them at `detail` 2, without pips at 1, and only the main ones at 0."""
    tag, look = row.tag, row.look
    secrets = ["hidden"] * tag.hidden + [f"seen as {tag.seen_as or tag.disguise}"] * bool(tag.disguise)
    headlines = [f"{f.label} {f.value}{'*' * f.overridden}" for f in look.figures if f.headline or f.overridden]
    return [
        f"{'>' if row.current else ' '} {tag.key}",
        tag.name,
        tag.side if detail else "",
        "" if row.initiative is None else str(row.initiative),
        "  ".join(map(_track if detail == 2 else _labelled, look.tracks if detail else look.tracks[:1])),
        ", ".join(headlines if detail else headlines[:1]),
        ", ".join(filter(None, (look.status, look.place, *look.tags, *secrets))),
    ]


def _panel(panel: Panel) -> Text:
    parts = (*map(_labelled, panel.tracks), *(f"{f.label} {f.value}" for f in panel.figures), *panel.items)
    return Text.assemble((printable(panel.title), "cyan"), f": {printable(', '.join(parts))}")


def _track(track: Track) -> str:
    if track.full > MOST_PIPS:
        return _labelled(track)
    return f"{track.label} {'●' * track.left}{'○' * (track.full - max(track.left, 0))} {track.left}"


def _labelled(track: Track) -> str:
    return f"{track.label} {track.left}/{track.full}"


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
