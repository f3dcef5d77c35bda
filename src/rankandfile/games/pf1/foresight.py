"""Looking ahead: what a forecast needs and assumes, and the XP budget's verdict."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from rankandfile.engine import limits
from rankandfile.engine.encounter import PARTY, Encounter, Placing
from rankandfile.engine.foresight import Dial
from rankandfile.engine.templating import AS
from rankandfile.games.pf1 import challenge
from rankandfile.games.pf1.blocks import Block
from rankandfile.games.pf1.figures import STAND_INS
from rankandfile.games.pf1.headcounts import headcount, in_words
from rankandfile.games.pf1.phrases import items, title_of
from rankandfile.games.pf1.rulebook import Pf1Rulebook
from rankandfile.games.pf1.sheets import Creature
from rankandfile.games.pf1.state import Pf1Fight

DIFFICULTIES = {-1: "easy", 0: "average", 1: "challenging", 2: "hard", 3: "epic"}
"""By how far an encounter's CR is above the average party level."""

TEMPLATES: tuple[str, ...] = get_args(Creature.model_fields["template"].annotation)


def dials(sheet: Creature) -> Iterator[Dial]:
    """A foe may have from half to twice its hit points, an AC up to 4 either way, and any template."""
    if sheet.hp and "hp" not in sheet.overrides:
        yield Dial("hp", "hit points", sheet.hp, max(1, sheet.hp // 2), sheet.hp * 2)
    if sheet.ac is not None and "ac" not in sheet.overrides:
        yield Dial("ac", "AC", sheet.ac, sheet.ac - 4, sheet.ac + 4)
    if not (sheet.already or sheet.overrides or sheet.damage_taken):
        yield Dial(AS, "template", TEMPLATES.index(sheet.template), 0, len(TEMPLATES) - 1, TEMPLATES)


def missing(sheet: Creature) -> list[str]:
    """What a sheet needs before the app can play it."""
    given = {key for key in ("hp", "ac") if getattr(sheet, key) is not None} | set(sheet.overrides)
    needed = [key for key in ("hp", "ac") if key not in given]
    armed = sheet.melee or sheet.ranged or sheet.area_attacks or not given.isdisjoint(("melee", "ranged"))
    # A full stat block with no attack line is of a creature that has none.
    return needed if armed or sheet.cmd is not None or sheet.speed else [*needed, "melee"]


def stand_ins(sheet: Creature, rules: Pf1Rulebook) -> list[str]:
    """The typical heroes, the nearest in level or else in hit points first."""
    heroes = {name: keys for name, keys in rules.library.items() if name.startswith("Typical hero")}
    level = level_of(sheet)
    if level is None and sheet.hp:
        return sorted(heroes, key=lambda name: abs(heroes[name]["hp"] - sheet.hp))
    return sorted(heroes, key=lambda name: (abs(heroes[name]["level"] - (level or 5)), -heroes[name]["hp"]))


def level_of(sheet: Creature) -> int | None:
    """A hero's level: as given, or the sum of its class levels, or else its CR."""
    classes = re.findall(r"[a-z)] (\d{1,2})\b", re.sub(r"\([^()]*\d[^()]*\)", "", sheet.levels.lower()))
    by_rating = None if not sheet.cr else 1 if sheet.cr in challenge.FRACTIONS else int(sheet.cr)
    return sheet.level or sum(map(int, classes)) or by_rating


def assumptions(fight: Pf1Fight) -> Iterator[str]:
    """What tactics stand in for, and each ability that a forecast leaves out."""
    yield "Nobody moves, flanks, provokes, heals another, flees or attacks the fallen."
    yield "Only as many attack one foe in melee as could stand round it: 8 for a Medium one."
    for block in dict.fromkeys(unit.block for unit in fight.units.values() if unit.fate == "fighting"):
        yield from (f"{block.printed.name}: {remark}." for remark in _about(block, fight))


def _about(block: Block, fight: Pf1Fight) -> Iterator[str]:
    printed, plan = block.printed, block.tactics
    volleys = block.surrounds and block.favorite and block.favorite.ranged
    if block.surrounds and not volleys:
        yield f"next to up to {plan.adjacent} foes and engulfing {plan.engulfs}, unless some are ticked"
    if volleys or (block.areas and plan.areas):
        yield f"an area catches up to {plan.catches} foes and no ally"
    if printed.ref is None and any(unit.block.areas for unit in fight.units.values() if unit.block is not block):
        yield f"saves are not given, and count as {STAND_INS['ref']:+}"
    if block.template and "ferocity" in block.flags and block.falls_at == block.hp:
        yield "defeated at 0 hp, for all its ferocity"
    if left_out := list(dict.fromkeys(_left_out(block))):
        yield f"not modelled: {', '.join(left_out)}"


def _left_out(block: Block) -> Iterator[str]:
    printed = block.printed
    played = {"sneak attack", "regeneration", "fast healing", *block.rules.traits, *(a.name for a in block.areas)}
    listed = items(", ".join((printed.aura, printed.defensive_abilities, printed.special_attacks)))
    yield from (title for title in map(title_of, listed) if title and title not in played)
    yield from (swing.attack.rider for routine in block.routines for swing in routine.swings if swing.attack.rider)
    if printed.spells:
        yield "spells other than area damage"
    if printed.sr:
        yield "spell resistance"
    yield from (f'"{text}"' for text in block.unread)


def guidance(fight: Pf1Fight) -> Iterator[str]:
    """What the core rules' XP budget makes of the foes."""
    foes = [unit for unit in fight.units.values() if unit.side != PARTY and unit.fate != "gone"]
    rated = [cr for unit in foes if (cr := unit.block.printed.cr)]
    if rated:
        xp = sum(map(challenge.xp_of, rated))
        party = [unit.block for unit in fight.units.values() if unit.side == PARTY]
        levels = [level for block in party if not block.template and (level := level_of(block.printed))]
        yield f"The foes are worth {xp:,} XP, about CR {challenge.worth(xp)}. {_verdict(xp, levels)}"
        if len(rated) < len(foes):
            yield f"The budget leaves out {len(foes) - len(rated)} of the foes, for want of a CR."
        if any(block.template for block in party):
            yield "The budget takes no account of the party's own squads and scores."
    for name, count in Counter(unit.sheet.name for unit in foes if not unit.block.template).items():
        if count >= 2 * fight.rules.templates["squad"].members:
            yield f"{count} × {name} could be run as {in_words(headcount(count, fight.rules))}."


def _verdict(xp: int, levels: Sequence[int]) -> str:
    if not levels:
        return "Give the heroes a level for its verdict."
    average = int(sum(levels) / len(levels) + 0.5) + (len(levels) >= 6) - (len(levels) <= 3)
    rung = challenge.stepped("1", average - 1)
    fitting = (word for step, word in DIFFICULTIES.items() if xp <= challenge.xp_of(challenge.stepped(rung, step)))
    return f"For an average party level of {average} that is {next(fitting, 'beyond epic')}."


def one_by_one(encounter: Encounter, sheets: Sequence[Creature], rules: Pf1Rulebook) -> dict[str, Encounter]:
    """The encounter with the foes' squads and scores run as their members, and again with everyone's."""
    lines = list(zip(encounter.units, sheets, strict=True))
    of_foes = tuple(line if line.side == PARTY else _as_members(line, sheet, rules) for line, sheet in lines)
    of_all = tuple(_as_members(line, sheet, rules) for line, sheet in lines)
    ways = {}
    if of_foes != encounter.units:
        ways["The foes one by one"] = of_foes
    if of_all != of_foes:
        ways["Everyone one by one"] = of_all
    return {
        title: encounter.model_copy(update={"units": units})
        for title, units in ways.items()
        if sum(line.count for line in units) <= limits.UNITS
    }


def _as_members(placing: Placing, sheet: Creature, rules: Pf1Rulebook) -> Placing:
    if not sheet.group or sheet.already or placing.absent:
        return placing
    template = rules.templates[sheet.group]
    left = 1 - sheet.damage_taken / (sheet.hp * template.hp) if sheet.hp else 1
    members = placing.count * max(1, round(template.members * left))
    one = {"as": "single", "overrides": {}, "damage_taken": 0}
    return placing.model_copy(update={"count": members, **one})
