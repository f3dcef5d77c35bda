"""A sheet in the books' layout, as text or Markdown. The reader takes it back to the same figures."""

from collections.abc import Iterator

from rankandfile.engine.printed import escaped
from rankandfile.games.ars5.blocks import Block
from rankandfile.games.ars5.fighters import COMBAT, FIGURES, Fighter
from rankandfile.games.ars5.figures import main_weapon
from rankandfile.games.ars5.ranks import condition, unranked
from rankandfile.games.ars5.scales import band_span, mixed
from rankandfile.games.ars5.sheets import CHARACTERISTICS, Group
from rankandfile.games.ars5.stat_blocks import line_in_words
from rankandfile.games.ars5.state import Soldier
from rankandfile.games.ars5.totals import Totals, roll_call, totals_of

Field = tuple[str, str | list[str]]
"""A label, and its text or its list."""


def write(block: Block, *, markdown: bool) -> str:
    """A person's or a group's stat block."""
    totals = totals_of(block, None, False)
    sheet = block.sheet
    fields = _group(block, sheet, totals) if isinstance(sheet, Group) else _person(block, totals)
    plain = escaped if markdown else str
    paragraphs = [f"### {plain(sheet.name)}" if markdown else sheet.name]
    for label, body in fields:
        if body:
            head = f"**{label}:**" if markdown else f"{label}:"
            if isinstance(body, str):
                paragraphs.append(f"{head} {plain(body)}")
            else:
                paragraphs += [head, "\n".join(f"- {plain(item)}" for item in body)]
    return ("\n\n" if markdown else "\n").join(paragraphs) + "\n"


def _person(block: Block, totals: Totals) -> Iterator[Field]:
    (fighter,) = block.fighters.values()
    ((soldier, _),) = block.ranks or block.fallen
    sheet = fighter.sheet
    scores = ((label, getattr(sheet, key)) for label, key in CHARACTERISTICS.items())
    yield "Characteristics", ", ".join(f"{label} {score:+}" for label, score in scores if score is not None)
    yield "Size", f"{fighter.size.value:+}"
    yield "Combat", [f"{line.name}: {line_in_words(line)}" for line in fighter.lines if line.totals]
    yield "Wielding", fighter.line.name if sheet.wield else ""
    yield (
        "Combat Ability",
        "" if sheet.abilities or fighter.line.ability is None else str(fighter.line.ability),
    )
    yield "Soak", "" if "soak" in fighter.missing else f"{totals.soak:+}"
    levels = ", ".join(str(-penalty) for penalty in block.rules.numbers.fatigue_penalties[1:])
    yield "Fatigue Levels", "n/a" if fighter.tireless else f"OK, {levels}, Unconscious"
    yield "Wound Penalties", _bands(block, totals, "Dead")
    yield "Current Wounds", condition(soldier, "")
    abilities = [f"{name} {score}" for name, score in sheet.abilities.items()]
    if sheet.leadership:
        abilities.append(f"Leadership {sheet.leadership}" + " (battle)" * bool(sheet.leadership_specialty))
    yield "Abilities", ", ".join(abilities)


def _group(block: Block, sheet: Group, totals: Totals) -> Iterator[Field]:
    call = roll_call(block, block.ranks or block.fallen)
    yield "Size", f"{totals.working['size'].value:+} ({mixed(call.bodies)} individuals)"
    line = ", ".join(f"{name.title()} {_with_parts(totals, name)}" for name in COMBAT)
    yield "Combat", [f"{weapon}: {line}"] if (weapon := main_weapon(block)) else line
    yield "Soak", _with_parts(totals, "soak")
    yield "Wound Penalties", _bands(block, totals, "Fatal")
    yield "Trained", "yes" if sheet.trained else "no"
    yield "Leader", call.leader.name if call.leader else ""
    yield "Vanguard", call.vanguard.name if call.vanguard else ""
    # The members' lines alone would not give these figures back.
    adjusted = (*FIGURES, "size") if sheet.traits or sheet.edge or sheet.overrides else ()
    yield "Set by the GM", ", ".join(f"{name.title()} {totals.working[name].value:+}" for name in adjusted)
    ranks = block.in_order(unranked((*block.ranks, *block.fallen)))
    yield "Members", [_member(block.fighters[soldier.name], soldier, count) for soldier, count in ranks]


def _member(fighter: Fighter, soldier: Soldier, count: int) -> str:
    parts = [
        f"Size {fighter.size.value:+}",
        *(f"{name.title()} {fighter.totals[name].value:+}" for name in FIGURES),
    ]
    if fighter.line.ability is not None:
        parts.append(f"Ability {fighter.line.ability}")
    if fighter.leadership or fighter.lead.value:
        parts.append(f"Presence {fighter.lead.value - fighter.leadership:+}, Leadership {fighter.leadership}")
    parts += filter(None, ("tireless" * fighter.tireless, condition(soldier, "")))
    return f"{soldier.name}{f' ×{count}' if count > 1 else ''}: {', '.join(parts)}"


def _with_parts(totals: Totals, name: str) -> str:
    total = totals.working[name]
    parts = "".join(f"{amount:+}" for _, amount in total.terms).removeprefix("+")
    return f"{total.value:+}" + (f" ({parts})" if len(total.terms) > 1 and not total.overridden else "")


def _bands(block: Block, totals: Totals, worst: str) -> str:
    words = [*(str(-penalty) for penalty in block.rules.numbers.wound_penalties), "Incapacitated", worst]
    return ", ".join(f"{word} ({band_span(level, totals.band)})" for level, word in enumerate(words, 1))
