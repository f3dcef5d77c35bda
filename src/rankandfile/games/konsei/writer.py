"""A sheet as text or Markdown, in a layout of our own: the source's stat blocks are lost."""

from collections.abc import Iterator

from rankandfile.engine.printed import escaped
from rankandfile.games.konsei import layout
from rankandfile.games.konsei.blocks import Block, block_for, known_by, marked
from rankandfile.games.konsei.name_only import lacks
from rankandfile.games.konsei.rulebook import Rules
from rankandfile.games.konsei.sheets import MobSheet, Person, SquadSheet, UnitSheet
from rankandfile.games.konsei.stat_blocks import ATTRIBUTES, decimal, describe, kind_of


def write(sheet: UnitSheet, rules: Rules, *, markdown: bool) -> str:
    """The name, the rank, the figures, and then a labelled line for each other thing that the sheet gives."""
    lines = list(_lines(sheet, block_for(sheet, rules)))
    if not markdown:
        return "\n".join([sheet.name, *(f"{label}: {value}" for label, value in lines)]) + "\n"
    items = (f"- **{escaped(label)}:** {escaped(value)}" for label, value in lines)
    return "\n".join([f"## {escaped(sheet.name)}", "", *items]) + "\n"


def _lines(sheet: UnitSheet, block: Block) -> Iterator[tuple[str, str]]:
    yield "Rank", kind_of(block)
    yield "Figures", ", ".join(_figures(sheet, block))
    shown = ATTRIBUTES if isinstance(sheet, Person) else ()
    modifiers = [(label, getattr(sheet, key, 0), key) for label, key in layout.MODIFIERS.items()]
    counts = [(label, getattr(sheet, key), key) for label, key in layout.COUNTS.items() if key in sheet.given()]
    others = {
        "Attributes": ", ".join(f"{label} {n:+}" for label, n, key in modifiers if n or key in shown),
        **{label: getattr(sheet, key, "") for label, key in layout.TEXTS.items()},
        "Traits": ", ".join(word for word, key in layout.FLAGS.items() if getattr(sheet, key, False)),
        **{label: "; ".join(getattr(sheet, key, ())) for label, key in layout.LISTS.items()},
        "Record": ", ".join(f"{label} {n}" for label, n, _ in counts),
    }
    yield from ((label, value) for label, value in others.items() if value)
    if isinstance(sheet, SquadSheet) and (one := sheet.specialist):
        yield "Specialist", f"{one.name}, {one.skills}"
    for name in known_by(sheet, block.rules):
        record = block.rules.maneuver(name)
        yield f"[Tactic] {marked(name, record.standing)}", describe(record, ordered=block.squad)


def _figures(sheet: UnitSheet, block: Block) -> Iterator[str]:
    losses = {"full_wounds": block.starts_lost, "full_cohesion": block.starts_shaken}
    if isinstance(sheet, SquadSheet | MobSheet):
        yield f"Headcount {sheet.headcount}"
    for label, name in layout.TOTALS.items():
        total = block.totals.get(name)
        if total and _is_worth_printing(sheet, block, name):
            lost = losses.get(name)
            value = f"{total.value:+}" if name == "attack" else str(total.value)
            yield f"{label} {total.value - lost}/{value}" if lost else f"{label} {value}"
    yield f"Domination {decimal(block.domination)}"


def _is_worth_printing(sheet: UnitSheet, block: Block, name: str) -> bool:
    usual = {
        "full_energy": not block.massed or "energy" in sheet.given(),
        "defense": not lacks(sheet, "defense"),
        "order_cost": block.commands,
        "critical": block.critical != 1,
    }
    return usual.get(name, True) or name in sheet.overrides
