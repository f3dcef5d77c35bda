"""Frozen stat blocks, worked out from sheets."""

from collections.abc import Mapping
from dataclasses import dataclass

from rankandfile.dice.ring_and_skill import Check
from rankandfile.dice.roll_and_keep import Pool
from rankandfile.engine import limits, names
from rankandfile.engine.terms import Term, Total
from rankandfile.errors import Invalid, at, unknown
from rankandfile.games.gunso.rulebook import GunsoRules, Statistic, Trait
from rankandfile.games.gunso.sheets import SKILLS, Adversary, Minion, Person, Tactics, Weapon
from rankandfile.games.gunso.words import BATTLE_STANCES, ORDERS, RINGS, BattleStance, Ring, Role

NUMBERS = ("endurance", "composure", "focus", "vigilance", "resistance", "damage", "deadliness")
POOLS = (*ORDERS, *BATTLE_STANCES, "command", "strike")
"""With `NUMBERS`, the figures that a GM may override."""

UNSHAKABLE = limits.NUMBER
"""The Composure of the undead and the like, which a sheet gives as 0."""

LAST_RESORT = "Punch"


@dataclass(frozen=True, slots=True, eq=False)
class Arm:
    """A weapon in one person's hands."""

    weapon: Weapon
    damage: Total
    deadliness: Total
    razor_edged: bool
    damaged: bool


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """One person's figures. Any ring that the sheet lacks is a typical hero's, and `known` is false."""

    rules: GunsoRules
    sheet: Person
    known: bool
    minion: bool
    role: Role | None
    rings: Mapping[Ring, int]
    rings_by_rank: tuple[Ring, ...]
    """Best first, or the one that the tactics name."""
    opening_rings: Mapping[BattleStance | None, Ring]
    """The stance in which a skirmish is begun, by Battle Stance."""
    ranks: Mapping[str, int]
    traits: Mapping[str, Trait]
    totals: Mapping[str, Total]
    endurance: int
    composure: int
    focus: int
    resistance: int
    tn_to_be_hit: int
    air_tn: int
    honor: int
    standing: int
    """For ties of initiative: characters go before adversaries, and those before minions."""
    void_points: int
    arms: tuple[Arm, ...]
    """In the order in which they are drawn, ending with bare hands."""
    pools: Mapping[str, Check | Pool]
    """Those that the GM has set by hand."""
    tactics: Tactics


def work_out(sheet: Person, rules: GunsoRules) -> Block:
    """The stat block of a sheet. Raises `Invalid` for an unknown weapon, armor, trait or override."""
    for name in sheet.overrides:
        if name not in NUMBERS and name not in POOLS:
            raise Invalid(unknown("figure", name, (*NUMBERS, *POOLS)).cause, "overrides")
    known = len(sheet.rings) == len(RINGS)
    typical = sheet if known else _typical(rules)
    rings = {**typical.rings, **sheet.rings}
    with at("traits"):
        found = [names.find("trait", trait, rules.traits) for trait in sheet.traits]
    traits = {name: rules.traits[name] for name in found}
    armored = sheet if sheet.armor or sheet.resistance is not None else typical
    totals = _totals(sheet, rings, _resistance(armored, rules), traits)
    minion = isinstance(sheet, Minion)
    # Of equal rings the earlier wins, and Air and Earth are the stances that protect.
    by_rank = tuple(sorted(RINGS, key=lambda ring: -rings[ring]))
    if sheet.tactics.stance != "best":
        by_rank = (sheet.tactics.stance,)
    with at("weapons"):
        weapons = [_weapon(weapon, rules) for weapon in (*(sheet.weapons or typical.weapons), LAST_RESORT)]
    return Block(
        rules=rules,
        sheet=sheet,
        known=known,
        minion=minion,
        role=sheet.role,
        rings=rings,
        rings_by_rank=by_rank,
        opening_rings={None: by_rank[0], **{stance: check.ring for stance, check in rules.stances.items()}},
        ranks=_ranks(sheet if sheet.skills else typical, rules),
        traits=traits,
        totals=totals,
        endurance=totals["endurance"].value,
        composure=totals["composure"].value or UNSHAKABLE,
        focus=totals["focus"].value,
        resistance=totals["resistance"].value,
        tn_to_be_hit=Total.of(*_added(traits, "tn_to_be_hit")).value,
        air_tn=2 if sheet.rank >= 4 and not minion else 1,
        honor=sheet.honor or 0,
        standing=2 if minion else int(isinstance(sheet, Adversary)),
        void_points=0 if minion else (rings["void"] + 1) // 2,
        arms=tuple(_arm(weapon, traits, {} if place else sheet.overrides) for place, weapon in enumerate(weapons)),
        pools={name: _pool(name, text) for name, text in sheet.overrides.items() if name in POOLS},
        tactics=sheet.tactics,
    )


def _typical(rules: GunsoRules) -> Person:
    with at("stand_in"):
        keys = names.look_up("library unit", rules.stand_in, rules.library)
        typical = Person.read({"name": rules.stand_in, **{k: v for k, v in keys.items() if k != "kind"}})
        if len(typical.rings) < len(RINGS):
            raise Invalid(f"{rules.stand_in} needs all five rings.")
    return typical


def _added(traits: Mapping[str, Trait], statistic: Statistic) -> list[Term]:
    return [(name, trait.adds.get(statistic, 0)) for name, trait in traits.items()]


def _totals(
    sheet: Person, rings: Mapping[Ring, int], resistance: Total, traits: Mapping[str, Trait]
) -> dict[str, Total]:
    def stated_or(stated: int | None, *terms: Term) -> Total:
        return Total.of(*terms) if stated is None else Total.of(("", stated))

    air, earth, fire, water = (rings[ring] for ring in RINGS[:4])
    base: dict[Statistic, Total] = {
        "endurance": stated_or(sheet.endurance, ("twice Earth", 2 * earth), ("twice Fire", 2 * fire)),
        "composure": stated_or(sheet.composure, ("twice Earth", 2 * earth), ("twice Water", 2 * water)),
        "focus": stated_or(sheet.focus, ("Air", air), ("Fire", fire)),
        "vigilance": stated_or(sheet.vigilance, ("half of Air and Water", (air + water + 1) // 2)),
        "resistance": resistance,
    }
    return {name: total.plus(*_added(traits, name)).unless_set(name, sheet.overrides) for name, total in base.items()}


def _resistance(sheet: Person, rules: GunsoRules) -> Total:
    if sheet.resistance is not None or not sheet.armor:
        return Total.of((sheet.armor or "", sheet.resistance or 0))
    with at("armor"):
        name = names.find("armor", sheet.armor.replace("rmour", "rmor"), rules.armor)
    return Total.of((name, rules.armor[name]))


def _ranks(sheet: Person, rules: GunsoRules) -> dict[str, int]:
    groups = {str(skill): sheet.skills.get(group, 0) for skill, group in rules.skill_groups.items()}
    ranks = dict.fromkeys(SKILLS, 0) | groups | {str(skill): n for skill, n in sheet.skills.items()}
    return ranks | {"battle": sheet.skills.get("battle", ranks["tactics"])}


def _weapon(weapon: str | Weapon, rules: GunsoRules) -> Weapon:
    if isinstance(weapon, Weapon):
        return weapon
    name = names.find("weapon", weapon, rules.weapons)
    return rules.weapons[name].model_copy(update={"name": name})


def _arm(weapon: Weapon, traits: Mapping[str, Trait], overrides: Mapping[str, int | str]) -> Arm:
    grip = ("two hands", (weapon.two_handed or weapon.deadliness) - weapon.deadliness)
    damage = Total.of((weapon.name, weapon.damage), *_added(traits, "damage"))
    deadliness = Total.of((weapon.name, weapon.deadliness), grip, *_added(traits, "deadliness"))
    return Arm(
        weapon,
        damage.unless_set("damage", overrides),
        deadliness.unless_set("deadliness", overrides),
        razor_edged=any(names.same(quality, "Razor-Edged") for quality in weapon.qualities),
        damaged=any(names.same(quality, "Damaged") for quality in weapon.qualities),
    )


def _pool(name: str, text: int | str) -> Check | Pool:
    """Ring and skill dice, or roll-and-keep for the earlier editions."""
    with at(name):
        notation = str(text).lower()
        return Pool.parse(notation) if "k" in notation and "r" not in notation else Check.parse(notation)
