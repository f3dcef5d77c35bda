"""A person's figures with their working, to read or to print."""

from rankandfile.dice.roll_and_keep import Pool
from rankandfile.engine.display import Figure, Section, StatBlock, Track
from rankandfile.engine.sheets import Keys
from rankandfile.engine.terms import spell_out
from rankandfile.games.gunso.blocks import UNSHAKABLE, Arm, Block
from rankandfile.games.gunso.checks import Terms, older_pool_of, pool_of, skill_dice, strike_terms
from rankandfile.games.gunso.orders import RULES, order_terms
from rankandfile.games.gunso.sheets import Adversary, Person
from rankandfile.games.gunso.stances import stance_terms
from rankandfile.games.gunso.words import BATTLE_STANCES, ORDERS, RINGS, Kind, Ring

DERIVED = ("endurance", "composure", "focus", "vigilance")


def kind_of(block: Block) -> Kind:
    """What sort of person it is."""
    return "minion" if block.minion else "adversary" if isinstance(block.sheet, Adversary) else "character"


def missing(sheet: Person) -> list[str]:
    """The rings that a sheet lacks, without which nothing can be rolled for it."""
    return [ring for ring in RINGS if ring not in sheet.rings]


def stat_block(block: Block) -> StatBlock:
    """A stat block. One without its rings shows only what the sheet states."""
    sheet, rules = block.sheet, block.rules
    older = "battle" in sheet.skills or any(isinstance(pool, Pool) for pool in block.pools.values())
    skills = [Figure(skill.title(), str(ranks)) for skill, ranks in sheet.skills.items()]
    sections = [
        Section("Rings", tuple(Figure(ring.title(), str(rank)) for ring, rank in sheet.rings.items())),
        Section("Figures", tuple(figures(block)), on_card=False),
        Section("Skills", tuple(skills)),
        Section("Weapons", tuple(_weapon(arm) for arm in block.arms[: len(sheet.weapons)])),
    ]
    if block.known and block.role in (None, "gunso"):
        actions = [check_figure(block, order_terms(rules, o), RULES[o], older=older) for o in ORDERS]
        sections.append(Section("As gunso", tuple(actions), on_card=False))
    if block.known and block.role in (None, "heishi"):
        stances = [check_figure(block, stance_terms(rules, s), s, older=older) for s in BATTLE_STANCES]
        sections.append(Section("As heishi", tuple(stances), on_card=False))
    notes = [Figure(name, trait.text) for name, trait in block.traits.items()]
    notes += [Figure(ability, "applied by the table") for ability in sheet.abilities]
    sections += [Section("Traits", tuple(notes)), Section("Harm", tuple(_harm(sheet)))]
    role = f", {sheet.role}" if sheet.role else ""
    return StatBlock(
        name=sheet.name,
        summary=f"{kind_of(block).title()}, rank {sheet.rank}{role}",
        sections=tuple(section for section in sections if section.figures),
        tracks=tracks(block, sheet.fatigue, sheet.strife),
        warnings=tuple(_warnings(block)),
        facts=_facts(block),
    )


def tracks(block: Block, fatigue: int, strife: int) -> tuple[Track, ...]:
    """What is left of Endurance and Composure. One point past either is too many."""
    if not block.known:
        return ()
    endurance = Track("Endurance", max(0, block.endurance - fatigue), block.endurance)
    composure = Track("Composure", max(0, block.composure - strife), block.composure)
    return (endurance,) if block.composure == UNSHAKABLE else (endurance, composure)


def figures(block: Block, ring: Ring | None = None, arm: int = 0) -> list[Figure]:
    """The derived attributes, and the Strike with one arm in one ring."""
    shown = [
        Figure.of(name.title(), total, name=name, rule="derived-attributes")
        for name, total in block.totals.items()
        if _is_stated(block, name)
    ]
    if not block.known:
        return shown
    held = block.arms[arm]
    strike = strike_terms(block, arm, ring or block.rings_by_rank[0])
    return [
        check_figure(block, strike, "strike", older=False),
        Figure.of("Damage", held.damage, name="" if arm else "damage", rule="strike"),
        Figure.of("Deadliness", held.deadliness, name="" if arm else "deadliness", rule="critical-strikes"),
        *shown,
    ]


def check_figure(block: Block, terms: Terms, rule: str, *, older: bool) -> Figure:
    """The dice for a check and its TN, in the 5th edition or an `older` one."""
    ring = f"{terms.ring.title()} {block.rings[terms.ring]}"
    skill = block.rules.older.skill(terms.skill) if older else terms.skill
    working = " + ".join(filter(None, (ring, spell_out(skill_dice(block, terms.name, skill).terms))))
    dice = (older_pool_of if older else pool_of)(block, terms.name, terms.ring, terms.skill)
    overridden = dice is block.pools.get(terms.name)
    return Figure(
        terms.title,
        str(dice),
        f"{dice}, set by the GM in place of {working}" if overridden else f"{dice} = {working}",
        rule,
        terms.name,
        overridden,
        remark=f"TN {block.rules.older.tn(terms.tn) if older else terms.tn}",
    )


def _is_stated(block: Block, name: str) -> bool:
    """Whether a figure is the person's own, and owes nothing to the typical hero who stands in."""
    sheet = block.sheet
    given = getattr(sheet, name) is not None or (name == "resistance" and bool(sheet.armor))
    return block.known or given or name in sheet.overrides


def _weapon(arm: Arm) -> Figure:
    weapon = arm.weapon
    value = f"damage {arm.damage.value}, deadliness {arm.deadliness.value}"
    working = f"damage {arm.damage}; deadliness {arm.deadliness}"
    return Figure(weapon.name, value, working, "strike", remark=", ".join(weapon.qualities))


def _harm(sheet: Person) -> list[Figure]:
    wounds = ", ".join(f"{wound} ({ring.title()})" for ring, wound in sheet.wounds.items())
    rows = {
        "Fatigue": str(sheet.fatigue or ""),
        "Strife": str(sheet.strife or ""),
        "Wounds": wounds,
        "Scars": ", ".join(sheet.scars),
        "Dead": "yes" if sheet.dead else "",
    }
    return [Figure(label, value) for label, value in rows.items() if value]


def _warnings(block: Block) -> list[str]:
    sheet = block.sheet
    warnings = [f"{ring.title()} {rank} is above the usual 5." for ring, rank in sheet.rings.items() if rank > 5]
    if lacking := missing(sheet):
        rings = ", ".join(ring.title() for ring in lacking)
        warnings.append(f"No {rings} given: the table rolls this person's dice and reports the skirmishes.")
    elif not sheet.weapons:
        warnings.append("No weapon given: fights bare-handed.")
    return warnings


def _facts(block: Block) -> Keys:
    sheet = block.sheet
    return {
        "kind": kind_of(block),
        "rank": sheet.rank,
        **{ring: sheet.rings.get(ring) for ring in RINGS},
        **{name: total.value if _is_stated(block, name) else None for name, total in block.totals.items()},
        "skills": dict(sheet.skills),
        "weapons": [
            {"name": arm.weapon.name, "damage": arm.damage.value, "deadliness": arm.deadliness.value}
            for arm in block.arms[: len(sheet.weapons)]
        ],
    }
