"""A stat block as text or Markdown, in the books' layout."""

from itertools import groupby

from rankandfile.engine.printed import escaped
from rankandfile.games.pf1 import layout
from rankandfile.games.pf1.blocks import Block


def write_block(block: Block, *, markdown: bool) -> str:
    """A group's size line names its template, so that reading the text back does not apply it twice."""
    printed = block.printed

    def labelled(label: str, value: str) -> str:
        if markdown:
            label = f"**{escaped(label)}**" if label[:1].isupper() or label == "hp" else label
            value = escaped(value)
        return f"{label} {value}".strip()

    heading = labelled("", f"{block.printed.title} CR {printed.cr}" if printed.cr else block.printed.title)
    head = {"Source": printed.source, "XP": layout.xp(printed)}
    lines = [labelled(label, value) for label, value in head.items() if value]
    lines += [labelled("", line) for line in (printed.levels, layout.size_line(block)) if line]
    sections = {"": lines}
    for section, rows in groupby(layout.rows(block), key=lambda row: row.section):
        printed_rows = (row.joint.join(labelled(e.label, e.value) for e in row.entries) for row in rows)
        sections.setdefault(section, []).extend(printed_rows)
    if markdown:
        parts = [(f"### {name}" if name else f"## {heading}", "  \n".join(rows)) for name, rows in sections.items()]
        return "\n\n".join(part for pair in parts for part in pair if part) + "\n"
    return "".join(f"{line}\n" for name, rows in sections.items() for line in (name.upper() or heading, *rows))
