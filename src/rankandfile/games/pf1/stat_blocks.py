"""A stat block to show: the group beside the creature that it was made from, with what changed marked."""

from collections.abc import Iterator
from dataclasses import replace

from rankandfile.engine.display import Figure, Section, StatBlock, Track
from rankandfile.engine.sheets import Keys
from rankandfile.games.pf1 import challenge, layout
from rankandfile.games.pf1.attack_lines import read_attacks
from rankandfile.games.pf1.blocks import UNLIMITED, Block, build_block, type_words
from rankandfile.games.pf1.layout import Entry
from rankandfile.games.pf1.rulebook import Pf1Rulebook
from rankandfile.games.pf1.sheets import SIZES, Creature
from rankandfile.games.pf1.templates import NUMBERS, OVERRIDABLE, footprint

_RULES = {
    "cr": "fractional-cr",
    "size": "group-size",
    "space": "group-space",
    "hp": "group-hit-points",
    "hp_notes": "group-healing",
    "melee": "group-attacks",
    "ranged": "group-attacks",
    "cmb": "group-attacks",
    "special_attacks": "save-dcs",
    "aura": "save-dcs",
}
_OFF_THE_CARD = frozenset({"Tactics", "Ecology", "Description"})
_HEADLINES = frozenset({"ac", "hp", "melee"})
_AUTHORS_SPACE = "the author prints 25 ft."


def stat_block(sheet: Creature, rules: Pf1Rulebook) -> StatBlock:
    """A sheet's stat block. One that has just been given a template carries the base creature as `before`."""
    block = build_block(sheet, rules)
    if not sheet.group or sheet.already:
        return _shown(block, None)
    base = build_block(sheet.model_copy(update={"template": "single", "overrides": {}, "damage_taken": 0}), rules)
    return replace(_shown(block, base), before=_shown(base, None))


def working(block: Block, key: str) -> str:
    """How one of its figures was arrived at, or "" if it is as the sheet gives it."""
    total, template = block.applied.totals.get(key), block.template
    if total:
        return "" if str(total) == str(total.value) else str(total)
    if key not in ("melee", "ranged") or key in block.printed.overrides:
        return ""
    traits = block.applied.traits.items()
    steps = [f"{name} {trait.attack:+} attack" for name, trait in traits if trait.attack]
    steps += [f"{name} {trait.damage:+} damage" for name, trait in traits if trait.damage]
    if template and not block.printed.already:
        steps.append(f"{block.group} {template.attack:+} attack and ×{template.damage} damage")
    return ", ".join(steps)


def _shown(block: Block, base: Block | None) -> StatBlock:
    printed = block.printed
    earlier = {entry.key: entry.value for _, entry in _entries(base)} if base else None
    sections: dict[str, list[Figure]] = {}
    for section, entry in _entries(block):
        sections.setdefault(section, []).append(_figure(block, entry, earlier))
    hit_points = Track("hp", max(0, block.hp - printed.damage_taken), block.hp)
    return StatBlock(
        name=block.printed.title,
        summary=", ".join(filter(None, (printed.cr and f"CR {printed.cr}", layout.size_line(block)))),
        sections=tuple(Section(name, tuple(figures), name not in _OFF_THE_CARD) for name, figures in sections.items()),
        tracks=() if block.hp == UNLIMITED else (hit_points,),
        warnings=tuple(_warnings(block)),
        facts=_facts(block),
    )


def _entries(block: Block) -> Iterator[tuple[str, Entry]]:
    printed = block.printed
    head = [
        Entry("cr", "CR", printed.cr or ""),
        Entry("xp", "XP", layout.xp(printed)),
        Entry("levels", "", printed.levels),
        Entry("size", "Size", block.applied.size or ""),
    ]
    yield from (("", entry) for entry in head if entry.value)
    for row in layout.rows(block):
        yield from ((row.section, entry) for entry in row.entries)
        if block.template and row.entries[0].key == "hp":
            if block.cap != UNLIMITED:
                yield row.section, Entry("cap", "Cap on a blow", str(block.cap), "damage-cap")
            yield row.section, Entry("area", "Area damage", f"×{block.area_factor}", "area-damage")


def _figure(block: Block, entry: Entry, earlier: dict[str, str] | None) -> Figure:
    return Figure(
        label=entry.label,
        value=entry.value,
        working=working(block, entry.key),
        rule=entry.rule or (_RULES.get(entry.key, "") if block.template else ""),
        name=entry.key if entry.key in OVERRIDABLE else "",
        overridden=entry.key in block.printed.overrides,
        remark=_remark(block, entry, earlier) if earlier is not None else "",
        headline=entry.key in _HEADLINES,
    )


def _remark(block: Block, entry: Entry, earlier: dict[str, str]) -> str:
    was = earlier.get(entry.key)
    if was == entry.value:
        return ""
    remark = "new" if was is None else f"was {was}" if len(was) <= 60 else "changed"
    if (entry.key, block.group, block.printed.size, entry.value) == ("space", "score", "Medium", "30 ft."):
        return _AUTHORS_SPACE if was is None else f"{remark}; {_AUTHORS_SPACE}"
    return remark


def _warnings(block: Block) -> Iterator[str]:
    printed, template = block.printed, block.template
    for text in block.unread:
        yield f'Not understood, so left as it is and not used in fights: "{text}"'
    if not template:
        return
    if {"swarm", "troop"} & type_words(printed):
        yield "A swarm or a troop is a group already. The templates were not meant to be laid over one."
    if not printed.size:
        yield "It has no size, so its members are taken to be Medium."
    elif (past := SIZES.index(printed.size) + template.sizes - SIZES.index("Colossal")) > 0:
        squares = footprint(printed.size, template, block.rules)
        yield f"It would be {past} past Colossal, the largest size. Its members fill {squares:g} squares."


def _facts(block: Block) -> Keys:
    printed = block.printed
    facts = {
        "as": block.group or "single",
        "cr": printed.cr,
        "xp": printed.cr and challenge.xp_of(printed.cr),
        "size": block.applied.size,
        **{key: getattr(printed, key) for key in NUMBERS},
        "melee": _attack_facts(printed.melee),
        "ranged": _attack_facts(printed.ranged),
        "unread": list(block.unread),
    }
    if block.template:
        facts |= {
            "members": block.template.members,
            "member_size": printed.size,
            "space": printed.space,
            "cap": None if block.cap == UNLIMITED else block.cap,
        }
    return facts


def _attack_facts(line: str) -> list[Keys]:
    """An attack that was not understood keeps its place, with no figures."""
    return [
        {"name": entry, "count": None, "bonuses": None, "damage": None}
        if isinstance(entry, str)
        else {"name": entry.name, "count": entry.count, "bonuses": list(entry.bonuses), "damage": entry.dice or None}
        for entry in read_attacks(line).entries
    ]
