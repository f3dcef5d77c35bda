"""From a sheet to its stat block: looking names up, and refusing what means nothing."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from rankandfile.engine import names
from rankandfile.engine.plans import plan
from rankandfile.errors import Invalid, at
from rankandfile.games.l5r4 import morale
from rankandfile.games.l5r4.blocks import UNNAMED, Feature, Individual, Squad, Style, Weapon
from rankandfile.games.l5r4.pools import Part, stated
from rankandfile.games.l5r4.rulebook import Ring, Rules, dice_of
from rankandfile.games.l5r4.sheets import AnySheet, CharacterSheet, CreatureSheet, SquadSheet, Tactics
from rankandfile.games.l5r4.state import Footing

_TRICKS = frozenset({"caster", "demonic", "magic mud", "reload"})
_DOWN_PENALTY = 40


def squad(sheet: SquadSheet, rules: Rules) -> Squad:
    """A squad's block. One with no weapons fights unarmed."""
    features = _features(sheet, rules)
    flags = _flags(features, shadowlands=sheet.shadowlands or "shadowlands" in map(str.lower, sheet.traits))
    with at("weapons"):
        weapons = {weapon.name: weapon for weapon in (squad_weapon(w, rules) for w in sheet.weapons)}
    size = sheet.size - sheet.lost
    return Squad(
        rules=rules,
        features=features,
        flags=flags,
        weapons=tuple(weapons.values()) or (squad_weapon("unarmed", rules),),
        skills={} if "mindless" in flags else _skills(sheet, rules),
        spells=_spells(sheet, rules),
        overrides=sheet.overrides,
        footing=Footing(conditions=("mounted",) if sheet.mounted else ()),
        style=_style(sheet.tactics, target="anyone", stance="attack", void="never"),
        void_points=int("monk" in flags),
        rank_starts=(),
        penalties=(0,),
        has_tricks=bool(flags & _TRICKS),
        sheet=sheet,
        size=size,
        focus=sheet.focus or ("social" if sheet.role == "social" else "combat"),
        breaks_at=morale.break_point(sheet, size, features).value,
    )


def individual(sheet: CharacterSheet, rules: Rules) -> Individual:
    """A character's or a creature's block."""
    features = _features(sheet, rules)
    flags = _flags(features, shadowlands=sheet.taint_rank + sheet.taint // 10 > 0)
    if sheet.spells or sheet.casting:
        flags |= {"caster"}
    void = sheet.void if sheet.void is not None else 0 if isinstance(sheet, CreatureSheet) else 2
    ranks = _wound_ranks(sheet, rules)
    style = _style(sheet.tactics, target="best", stance="best", void="wounds")
    return Individual(
        rules=rules,
        size=1,
        features=features,
        flags=flags,
        weapons=_attack_lines(sheet, rules),
        skills=_skills(sheet, rules),
        spells=_spells(sheet, rules),
        overrides=sheet.overrides,
        footing=Footing(conditions=("mounted",) if sheet.mounted else ()),
        style=style,
        void_points=void if sheet.void_points is None else sheet.void_points,
        has_tricks=bool(flags & _TRICKS or sheet.fear) or style.void == "attack",
        sheet=sheet,
        is_creature=isinstance(sheet, CreatureSheet),
        void=void,
        rank_starts=tuple(start for start, _, _ in ranks),
        rank_names=("healthy" if ranks else "fighting", *(name for _, name, _ in ranks)),
        penalties=(0, *(penalty for _, _, penalty in ranks)),
        down_at=next((start for start, name, _ in ranks if name in ("down", "dead")), 0),
        dead_at=ranks[-1][0] if ranks else 0,
    )


@plan
def stranger(rules: Rules) -> Individual:
    """Whoever made an attack that is reported with no attacker."""
    return individual(CharacterSheet(name="someone"), rules)


@plan
def squad_weapon(typed: str, rules: Rules) -> Weapon:
    """A weapon from the table, or one followed by its own rating ("club 2k1") or flat damage ("horns 9")."""
    match = re.fullmatch(r"(.*?)[\s:(]+(?:(\d{1,2}k\d{1,2})|(\d{1,4}))\)?", typed, re.IGNORECASE)
    if not match:
        return _from_table(rules.weapon_called(typed) or names.find("weapon", typed, rules.weapons), rules)
    name, rating, flat = match.groups()
    damage = Part(name, *dice_of(rating.lower())) if rating else Part(name, flat=int(flat))
    return replace(_like(name, rules), damage=damage)


def feature(typed: str, rules: Rules) -> Feature:
    """The trait that a name means, with its choice: "Vulnerability (jade)"."""
    typed = re.sub(r"\s*\[[^][]*\]", "", typed)
    if name := rules.trait_called(typed):
        return _chosen(name, "", rules)
    for name, trait in rules.traits.items():
        if trait.choice and (words := names.words(typed))[: len(names.words(name))] == names.words(name):
            choice = words[len(names.words(name)) :]
            return _chosen(name, " ".join(word for word in choice if word != "to"), rules)
    return _chosen(names.find("trait", typed, rules.traits), "", rules)


def _chosen(name: str, choice: str, rules: Rules) -> Feature:
    trait = rules.traits[name]
    if not choice and trait.choice in ("ring", "substance"):
        example = "fire" if trait.choice == "ring" else "jade"
        raise Invalid(f'{name} names a {trait.choice}, like "{name} ({example})".')
    if trait.choice == "ring":
        choice = names.find("ring", choice, get_args(Ring))
    if choice and trait.choice == "weapon":
        choice = rules.weapon_called(choice) or choice
    return Feature(name, trait, choice)


def _features(sheet: AnySheet, rules: Rules) -> tuple[Feature, ...]:
    with at("traits"):
        features = tuple(feature(typed, rules) for typed in sheet.traits if typed.lower() != "shadowlands")
        for name, times in Counter(map(str, features)).items():
            if times > 1:
                raise Invalid(f"{name} is listed twice.")
    return features


def _flags(features: Iterable[Feature], *, shadowlands: bool) -> frozenset[str]:
    flags: set[str] = {flag for feature in features for flag in feature.trait.flags}
    return frozenset(flags | {"shadowlands"} if shadowlands else flags)


def _skills(sheet: AnySheet, rules: Rules) -> dict[str, int]:
    skills: dict[str, int] = {}
    for typed, rank in sheet.skills.items():
        # An Emphasis in brackets is no part of a listed skill's name.
        bare = rules.skill_called(typed.partition("(")[0].strip())
        name = bare if bare in rules.skills else rules.skill_called(typed)
        skills[name] = max(rank, skills.get(name, 0))
    return {name: rank for name, rank in skills.items() if rank}


def _spells(sheet: AnySheet, rules: Rules) -> tuple[str, ...]:
    """Most spells do no damage and are not in the table, so an unlisted name is kept."""
    return tuple(next((s for s in rules.spells if _alike(s, typed)), typed) for typed in sheet.spells)


def _alike(name: str, typed: str) -> bool:
    return names.same(name.removesuffix("s"), typed.lower().removesuffix("s"))


def _style(tactics: Tactics, *, target: str, stance: str, void: str) -> Style:
    if tactics.raises is not None:
        stance, void = "attack", "never"
    return Style(tactics.target or target, tactics.raises, tactics.stance or stance, tactics.void or void)


def _from_table(name: str, rules: Rules) -> Weapon:
    entry = rules.weapons[name]
    return Weapon(
        name,
        _with_reach(entry.tags),
        Part(name, *dice_of(entry.rating)),
        skills=tuple(map(rules.skill_called, entry.skills)),
        armor_counts=entry.armor_counts,
    )


def _like(name: str, rules: Rules) -> Weapon:
    """A weapon of the user's naming. It borrows from the table's: a "jade katana" is a sword, and of jade."""
    words = names.words(name)
    listed = rules.weapon_called(name) or rules.weapon_called("".join(words[-1:]))
    model = _from_table(listed, rules) if listed else Weapon(name, frozenset())
    return replace(model, name=name, tags=_with_reach([*model.tags, *words[:-1]]))


def _with_reach(tags: Iterable[str]) -> frozenset[str]:
    given = frozenset(tags)
    return given - {"melee"} if "ranged" in given else given | {"melee"}


def _attack_lines(sheet: CharacterSheet, rules: Rules) -> tuple[Weapon, ...]:
    def line(name: str, attack: str | None, damage: str | None, times: int, tags: Iterable[str]) -> Weapon:
        model = _like(name, rules)
        return Weapon(
            name,
            _with_reach([*model.tags, *tags]),
            stated(damage) if damage else None,
            stated(attack) if attack else None,
            # Whoever is trained in staves is past their doubling of armor.
            armor_counts=model.armor_counts if "ranged" in model.tags else 1,
            per_turn=times,
        )

    lines = [line(a.name, a.attack, a.damage, a.per_turn or 1 + a.simple, a.tags) for a in sheet.attacks]
    if sheet.attack or sheet.damage or not lines:
        lines.insert(0, line(sheet.weapon or UNNAMED, sheet.attack, sheet.damage, sheet.attacks_per_turn, ()))
    return tuple(lines)


def _wound_ranks(sheet: CharacterSheet, rules: Rules) -> list[tuple[int, str, int]]:
    """Each rank after Healthy: its first Wound, its name and its penalty."""
    if sheet.wounds_dead:
        ranks = sorted((r.wounds, "wounded", r.penalty) for r in sheet.wound_ranks)
        return [*(rank for rank in ranks if rank[0] < sheet.wounds_dead), (sheet.wounds_dead, "dead", 0)]
    if not sheet.earth:
        return []
    table = rules.wounds
    named = [*table.penalties.items(), ("down", _DOWN_PENALTY), ("out", 0), ("dead", 0)]
    ends = zip(table.last_wounds(sheet.earth), named, strict=True)
    return [(last + 1, name.lower(), penalty) for last, (name, penalty) in ends]
