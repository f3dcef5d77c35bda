"""Frozen stat blocks, worked out once from a sheet and the rulebook."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from rankandfile.engine import names
from rankandfile.engine.plans import plan
from rankandfile.engine.terms import Term, Total
from rankandfile.errors import Invalid, at, unknown
from rankandfile.games.konsei.maneuvers import Maneuver
from rankandfile.games.konsei.rulebook import Equipment, Faction, Rules, SquadType, Weapon
from rankandfile.games.konsei.sheets import (
    Armed,
    Commander,
    IndividualSheet,
    LordSheet,
    MobSheet,
    Person,
    SquadSheet,
    Tactics,
    UnitSheet,
)
from rankandfile.games.konsei.tables import Entry

T = TypeVar("T")
RankName = Literal["mob", "minion", "veteran", "elite", "lord"]

ATTACK = "Attack"
UNARMED = "Unarmed"
HOPELESS_DEFENSE = 18
"""An unmodified 2d10 reaches this 6 times in 100, so anyone else is a better target."""


@dataclass(frozen=True, slots=True, eq=False)
class Technique:
    """An order, squad tactic or maneuver under its name, with what the rules ask of it again and again."""

    name: str
    record: Maneuver
    plain: bool
    """Whether it is the ordinary attack."""
    attacks: bool
    limited: bool
    lingers: bool
    """Whether it leaves its user under a condition of the same name."""
    afflicts: bool
    """Whether it does anything to a target besides wounding it."""


@plan
def technique(rules: Rules, name: str) -> Technique:
    """The technique of this exact name."""
    record = rules.maneuver(name)
    return Technique(
        name,
        record,
        plain=name == ATTACK,
        attacks=record.check == "attack",
        limited=bool(record.per_round or record.per_battle),
        lingers=record.lingers,
        afflicts=bool(record.cohesion or record.heals or record.gives),
    )


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """Any unit's figures. Those that its rank lacks are 0."""

    rules: Rules
    rank: RankName
    squad: bool
    massed: bool
    """A squad or a Mob: it has Cohesion, and its Domination dwindles with its Wounds."""
    commands: bool
    fights: bool
    """Whether it can attack."""
    yoma: bool
    totals: Mapping[str, Total]
    """The working of each figure, by the name under which the GM overrides it."""
    wounds: int
    defense: int
    energy: int
    cohesion: int
    order_cost: int
    breath: int
    most_orders: int
    """These two, like `range`, repeat the rulebook, which is slower to read."""
    domination: float
    courage: int
    finesse: int
    presence: int
    fate: int
    interventions: int
    """Uses of Fate Intervention in a battle."""
    initiative: int
    weapon_name: str
    weapon: Weapon
    range: int
    critical: int
    type: SquadType
    faction: Faction
    nature: str
    zone: str
    commander: str
    specialist: str
    """These three are as the sheet spells them, and may be empty."""
    attack: Technique
    techniques: tuple[Technique, ...]
    """What it has learnt and can use. Orders that any squad can take are not among them."""
    aptitudes: tuple[str, ...]
    tactics: Tactics
    resistance: Mapping[str, int]
    """For each preference in targets, how late it is picked while unhurt."""
    starts_lost: int
    starts_shaken: int


def block_for(sheet: UnitSheet, rules: Rules) -> Block:
    """Work out a sheet. Raises `Invalid`, naming the key, for a name that the rulebook lacks."""
    rank = rank_of(sheet)
    squad = sheet if isinstance(sheet, SquadSheet) else None
    person = sheet if isinstance(sheet, Person) else Person(name=sheet.name)
    with at("weapon"):
        weapon = names.find("weapon", getattr(sheet, "weapon", None) or UNARMED, rules.weapons)
    with at("nature"):
        nature = names.find("nature", (squad and squad.nature) or next(iter(rules.leaderless)), rules.leaderless)
    totals = _overridden(_totals(sheet, rules, rules.weapons[weapon]), sheet)
    value = {name: total.value for name, total in totals.items()}
    faction, squad_type = faction_of(sheet, rules), type_of(sheet, rules)
    known = [technique(rules, name) for name in known_by(sheet, rules)]
    aptitudes = [t.name for t in known if t.record.type == "aptitude"]
    cohesion = value.get("full_cohesion", 0)
    return Block(
        rules,
        rank,
        squad=squad is not None,
        massed=isinstance(sheet, SquadSheet | MobSheet),
        commands=isinstance(sheet, Commander),
        fights=rank != "mob" and squad_type.attacks,
        yoma=sheet.yoma,
        totals=totals,
        wounds=value["full_wounds"],
        defense=value.get("defense", 0),
        energy=value.get("full_energy", 0),
        cohesion=cohesion,
        order_cost=value.get("order_cost", 0),
        breath=rules.numbers.breath,
        most_orders=rules.numbers.orders_per_round,
        domination=sheet_domination(sheet, rules),
        courage=person.courage,
        finesse=person.finesse,
        presence=person.presence,
        fate=person.fate,
        interventions=max(0, person.fate) if rank == "lord" else 0,
        initiative=person.initiative,
        weapon_name=weapon,
        weapon=rules.weapons[weapon],
        range=rules.weapons[weapon].range,
        critical=value.get("critical", 0),
        type=squad_type,
        faction=faction,
        nature=nature,
        zone=sheet.zone or "",
        commander=(squad and squad.commander) or "",
        specialist=squad.specialist.name if squad and squad.specialist else "",
        attack=technique(rules, ATTACK),
        techniques=tuple(t for t in known if t.record.type != "aptitude"),
        aptitudes=tuple(dict.fromkeys([*aptitudes, *([faction.trait] if squad and faction.trait else [])])),
        tactics=sheet.tactics,
        resistance=_resistance(sheet, squad_type.support, value.get("defense", 0), value["full_wounds"]),
        starts_lost=value["full_wounds"] if squad and squad.reforming else min(sheet.lost, value["full_wounds"]),
        starts_shaken=max(0, cohesion - squad.cohesion) if squad and squad.cohesion is not None else 0,
    )


def rank_of(sheet: UnitSheet) -> RankName:
    """The row of the table of ranks that a sheet starts from."""
    if isinstance(sheet, SquadSheet | IndividualSheet):
        return sheet.grade
    return "mob" if isinstance(sheet, MobSheet) else "lord" if isinstance(sheet, LordSheet) else "elite"


def type_of(sheet: UnitSheet, rules: Rules) -> SquadType:
    """A generic or support squad's type. Any other unit has a type with no weakness."""
    if isinstance(sheet, SquadSheet) and sheet.type:
        with at("type"):
            return names.look_up("squad type", sheet.type, rules.squad_types)
    return SquadType()


def faction_of(sheet: UnitSheet, rules: Rules) -> Faction:
    """The rules of its faction, however much more is in the name: "Kagura Domain" is Kagura."""
    words = set(names.words(sheet.faction or ""))
    return next((f for name, f in rules.factions.items() if set(names.words(name)) <= words), Faction())


def known_by(sheet: UnitSheet, rules: Rules) -> list[str]:
    """The squad tactics, those from manuals included, or the maneuvers that a sheet names."""
    if isinstance(sheet, Person):
        return list(listed("maneuvers", "maneuver", sheet.maneuvers, rules.maneuvers))
    if not isinstance(sheet, SquadSheet):
        return []
    learnt = listed("squad_tactics", "squad tactic", sheet.squad_tactics, rules.squad_tactics)
    manuals = listed("manuals", "manual", sheet.manuals, rules.manuals)
    return list(dict.fromkeys([*learnt, *(manual.teaches for manual in manuals.values())]))


def listed(key: str, what: str, typed: Iterable[str], table: Mapping[str, T]) -> dict[str, T]:
    """The entries that a sheet's list names, each once and under its proper name."""
    with at(key):
        return {name: table[name] for name in (names.find(what, one, table) for one in typed)}


def sheet_domination(sheet: UnitSheet, rules: Rules) -> float:
    """Domination at full strength, before any bonus."""
    if isinstance(set_by_gm := sheet.overrides.get("domination"), int):
        return set_by_gm
    rank = rules.ranks[rank_of(sheet)]
    if isinstance(sheet, MobSheet):
        return rank.domination * sheet.headcount
    return rank.alone if isinstance(sheet, IndividualSheet) else rank.domination


def _resistance(sheet: UnitSheet, support: bool, defense: int, wounds: int) -> dict[str, int]:
    """Support squads, those preferred, the rest, Mobs, the hopeless; and among these by Defense and Wounds."""

    def place(preferred: bool) -> int:
        if defense >= HOPELESS_DEFENSE:
            return 4
        return 0 if support else 1 if preferred else 3 if isinstance(sheet, MobSheet) else 2

    prefers = {"commanders": isinstance(sheet, Commander), "squads": isinstance(sheet, SquadSheet), "softest": False}
    return {preference: 10_000 * place(preferred) + defense + wounds for preference, preferred in prefers.items()}


def _overridden(totals: dict[str, Total], sheet: UnitSheet) -> dict[str, Total]:
    with at("overrides"):
        for name, value in sheet.overrides.items():
            if name not in totals and name != "domination":
                raise unknown("figure", name, [*totals, "domination"])
            least = {"attack": -99, "full_wounds": 1, "full_cohesion": 1, "order_cost": 1}.get(name, 0)
            most = 1_000 if name == "full_wounds" else 99
            if not isinstance(value, int) or not least <= value <= most:
                raise Invalid(f"should be a whole number from {least} to {most}, not {value}.", name)
    return {name: total.unless_set(name, sheet.overrides) for name, total in totals.items()}


def _totals(sheet: UnitSheet, rules: Rules, weapon: Weapon) -> dict[str, Total]:
    rank = rules.ranks[rank_of(sheet)]
    if isinstance(sheet, MobSheet):
        return {"full_wounds": Total.of(("", sheet.headcount)), "full_cohesion": Total.of(("", rank.cohesion))}
    assert isinstance(sheet, Armed)
    gear = listed("equipment", "equipment", getattr(sheet, "equipment", ()), rules.equipment)
    numbers = rules.numbers
    wise = sheet.wisdom >= numbers.wise_from
    totals = {
        "full_wounds": _wounds(sheet, rules),
        "defense": _defense(sheet, rules).plus(*_from_gear(gear, "defense")),
        "full_energy": _energy(sheet, rules),
        "order_cost": _at_least_one(
            ("order", numbers.order_cost), ("Wisdom", wise * (numbers.wise_order_cost - numbers.order_cost))
        ),
    }
    if isinstance(sheet, SquadSheet):
        weakness = ("weakened (house)", -type_of(sheet, rules).weakened * sheet.weakened)
        totals["full_cohesion"] = _at_least_one(("", rank.cohesion), weakness, *_from_gear(gear, "cohesion"))
        totals["critical"] = Total.of(("", 1), *_from_gear(gear, "critical"))
    elif isinstance(sheet, Person):
        attribute = ("Finesse", sheet.finesse) if weapon.range else ("Courage", sheet.courage)
        totals["attack"] = Total.of(attribute, ("skill", sheet.skill))
        totals["critical"] = Total.of(("", weapon.critical))
    return totals


def _from_gear(gear: Mapping[str, Equipment], figure: str) -> list[Term]:
    return [(marked(name, item.standing), getattr(item, figure)) for name, item in gear.items()]


def marked(name: str, standing: str) -> str:
    """A name as it shows, so that nothing of ours or the GM's passes as the author's."""
    return f"{name} (house)" if standing == "house" else name


def marked_table(name: str, rows: Iterable[Entry]) -> str:
    """The name of a table, which is the author's only if every row is."""
    return marked(name, "house" if any(row.standing == "house" for row in rows) else "written")


def _at_least_one(*terms: Term) -> Total:
    total = Total.of(*terms)
    return total.plus(("floor", max(0, 1 - total.value)))


def _usual(sheet: Armed, rules: Rules, figure: str) -> Term:
    rank = rules.ranks[rank_of(sheet)]
    return "usual (house)" if figure in rank.house else "", getattr(rank, figure)


def _wounds(sheet: Armed, rules: Rules) -> Total:
    if isinstance(sheet, SquadSheet) and sheet.grade == "minion":
        return Total.of(("", sheet.headcount))
    if sheet.wounds:
        return Total.of(("", sheet.wounds))
    physique = sheet.physique if isinstance(sheet, LordSheet) else 0
    return _at_least_one(("", rules.ranks[rank_of(sheet)].wounds), ("Physique", physique))


def _defense(sheet: Armed, rules: Rules) -> Total:
    base = _usual(sheet, rules, "defense")
    if sheet.armor:
        with at("armor"):
            armor = names.find("armor", sheet.armor, rules.armor)
        base = (f"{armor.lower()} armor", rules.armor[armor].defense)
    if sheet.defense is not None:
        return Total.of(("", sheet.defense))
    return Total.of(base, ("shield", rules.numbers.shield * sheet.shield))


def _energy(sheet: Armed, rules: Rules) -> Total:
    if sheet.energy is not None:
        return Total.of(("", sheet.energy))
    if sheet.yoma and not isinstance(sheet, Commander):
        return Total.of(("", rules.numbers.lone_yoma_energy))
    base = _usual(sheet, rules, "energy")
    if not isinstance(sheet, LordSheet):
        return Total.of(base)
    burden = 0
    if sheet.armor:
        with at("armor"):
            armor = names.look_up("armor", sheet.armor, rules.armor)
        burden = max(0, armor.energy - armor.offset * max(0, sheet.physique))
    return _at_least_one(base, ("Finesse", sheet.finesse), ("armor", -burden))
