"""Attacks: one 2d10 decides whether it hits and how hard."""

from dataclasses import dataclass

from rankandfile.dice.doubles import Doubles, DoublesResult
from rankandfile.dice.plain import Plain
from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Term, Total
from rankandfile.games.konsei.blocks import Block, Technique, block_for, marked, marked_table
from rankandfile.games.konsei.checks import DEGREE_NAMES, Degree, degree_of
from rankandfile.games.konsei.conditions import bearing, expose
from rankandfile.games.konsei.fate import passes, roll_with_fate
from rankandfile.games.konsei.harm import wound
from rankandfile.games.konsei.name_only import ask_for
from rankandfile.games.konsei.rulebook import Rules, ZoneKind
from rankandfile.games.konsei.sheets import LordSheet, SquadSheet
from rankandfile.games.konsei.state import Battle, Troop
from rankandfile.games.konsei.tables import row_for


@dataclass(frozen=True, slots=True)
class Blow:
    """What one roll comes to."""

    degree: Degree
    hit: bool = False
    wounds: int = 0
    area: bool = False
    terms: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Strike:
    """An attack on one target, ready to roll."""

    roll: Roll[Blow]
    bonus: Total
    defense: Total
    certain: Blow | None
    """What it does with no roll at all, to a Mob."""


@plan
def strike(
    block: Block, technique: Technique, zone_kind: ZoneKind, target: Block, conditions: tuple[str, ...]
) -> Strike:
    """Plan an attack from a kind of zone, on a target that is under some conditions."""
    guard = bearing(target, conditions)
    defense = guard.against_shots if block.range else guard.defense
    bonus = attack_bonus(block, technique, zone_kind)
    rank = target.rank if target.massed and technique.record.anti_squad else ""
    roll = _roll(block.rules, technique, block.squad, block.critical, bonus.value, defense.value, rank)
    certain = None
    if target.rank == "mob" and not rank:
        certain = _blow(technique, "hit", [("a Mob has no Defense", 1)], area=False)
    return Strike(roll, bonus, defense, certain)


def attack_bonus(block: Block, technique: Technique, zone_kind: ZoneKind) -> Total:
    """What is added to the dice. A squad has nothing but what a tactic itself states."""
    terms = [(technique.name, technique.record.attack)]
    if not block.squad:
        terms.append((f"{block.weapon_name} in the {zone_kind}", block.weapon.attack_in.get(zone_kind, 0)))
    bonus = block.totals.get("attack", Total.of())
    if any(amount for _, amount in terms):
        bonus = bonus.plus(*terms)
    excess = bonus.value - block.rules.numbers.modifier_cap
    return bonus.plus(("cap", -excess)) if excess > 0 else bonus


def attack(fight: Battle, unit: Troop, technique: Technique, target: Troop, table: Table) -> bool:
    """Resolve an attack that has been paid for, and say whether it hit."""
    if not target.active and not _pursue(fight, unit, target, table):
        return False
    if table.listening:
        ask_for(fight, unit, "courage", table)
        ask_for(fight, target, "defense", table)
    planned = strike(unit.block, technique, unit.state.zone_kind, target.block, target.state.conditions)
    blow = planned.certain
    if blow is None:
        table.attacks += 1
        blow = roll_with_fate(unit, planned.roll, planned.defense.value, table)
    if table.listening:
        _tell(unit, target, planned, blow, None, table)
    if blow.hit:
        wound(fight, target, blow.wounds, table, blow.area)
    elif blow.degree != "miss" or target.state.zone_kind == "core":
        _go_astray(fight, unit, unit.block, target, blow, table)
    return blow.hit


def take_called_attack(
    fight: Battle, unit: Troop | None, target: Troop, result: DoublesResult, table: Table, *, volley: bool
) -> None:
    """Resolve an attack of which only the result is known. `unit` is the individual who made it, if known."""
    ask_for(fight, target, "defense", table)
    block = unit.block if unit else anyone(fight.rules, volley)
    planned = strike(block, block.attack, "flank", target.block, target.state.conditions)
    blow = planned.certain or planned.roll.reading(result)
    _tell(unit, target, planned, blow, result, table)
    if blow.hit:
        wound(fight, target, blow.wounds, table, blow.area)
    else:
        _go_astray(fight, unit, block, target, blow, table)


@plan
def anyone(rules: Rules, squad: bool) -> Block:
    """The figures of an attacker of whom nothing is known but whether it is a squad."""
    return block_for(SquadSheet(name="Anyone") if squad else LordSheet(name="Anyone"), rules)


def _go_astray(fight: Battle, unit: Troop | None, block: Block, target: Troop, blow: Blow, table: Table) -> None:
    """What follows a miss: a Fumble's exposure, and the risk to allies in the Core."""
    if unit and blow.degree != "miss":
        expose(unit, DEGREE_NAMES[blow.degree], "doubles", table)
    if target.state.zone_kind == "core" and target.active and (block.squad or block.range):
        _misidentify(fight, unit, target, table)


def _tell(
    unit: Troop | None, target: Troop, planned: Strike, blow: Blow, called: DoublesResult | None, table: Table
) -> None:
    """Log a roll's outcome, with the prompt for any d100 that it calls for."""
    # The dice already show what they were rolled against, so a bare Defense would only repeat it.
    explained = called is not None or str(planned.defense) != str(planned.defense.value)
    working = [f"Defense {planned.defense}"] if explained and not planned.certain else []
    if called is not None:
        working.insert(0, f"attack: {called.total}, as called")
    elif planned.bonus.terms:
        working.append(f"attack bonus {planned.bonus}")
    if blow.hit:
        working.append(f"Wounds {Total.of(*blow.terms)}")
    details = [] if blow.degree in ("hit", "miss") else [DEGREE_NAMES[blow.degree]]
    if blow.area and target.block.massed:
        details.append("area hit")
    verb = "hits" if blow.hit else "misses"
    table.note(
        f"{{1}} {verb} {{0}}" if unit else f"An attack {verb} {{0}}",
        *((target, unit) if unit else (target,)),
        detail=", ".join(details),
        working=working,
        rule="volley" if unit and unit.block.squad else "wounds",
    )
    if blow.degree in ("mandate", "retribution"):
        prompt = f"Roll d100 on the {DEGREE_NAMES[blow.degree]} table, and enter what it gives as a ruling"
        table.note(prompt, target, rule="d100-tables", secret=True)


def _misidentify(fight: Battle, unit: Troop | None, target: Troop, table: Table) -> None:
    """After a miss into the Core, see whether it strikes one of the attacker's allies there."""
    allies = fight.allies(unit) if unit else fight.foes[target.side]
    exposed = {ally.name: ally for ally in allies if ally.state.zone == target.state.zone and not ally.tag.hidden}
    if not exposed:
        return
    wounds = table.roll(_stray(fight.rules), unit)
    detail = marked_table("misidentified fire", fight.rules.misidentified_fire)
    if not wounds:
        table.note("The attack on {0} goes wide", target, detail=detail, rule="misidentified-fire")
        return
    victim = exposed[table.choose("Which ally is hit?", list(exposed), next(iter(exposed)), unit)]
    table.note("{0} is hit by its own side", victim, detail=detail, rule="misidentified-fire")
    wound(fight, victim, wounds, table)


def _pursue(fight: Battle, unit: Troop, target: Troop, table: Table) -> bool:
    pursuit = fight.rules.pursuit
    caught = passes(unit, "pursuit", unit.block.finesse, pursuit.tn, table)
    text = "{0} catches {1}" if caught else "{0} fails to catch {1}"
    table.note(text, unit, target, detail=marked("pursuit", pursuit.standing), rule="pursuit")
    return caught


@plan
def _stray(rules: Rules) -> Roll[int]:
    rows = rules.misidentified_fire
    return Roll("misidentified fire", Plain.of(1, 10), lambda face: row_for(rows, face).wounds)


@plan
def _roll(
    rules: Rules, technique: Technique, volley: bool, critical: int, bonus: int, defense: int, massed: str
) -> Roll[Blow]:
    """`massed` is the rank of a target that an anti-squad tactic is used on."""

    def reading(result: DoublesResult) -> Blow:
        if volley and result.total - bonus in (2, 20):  # typed as a bare total, these can only be doubles
            result = DoublesResult(result.total, double=(result.total - bonus) // 2)
        degree = degree_of(result, defense)
        if result.total < defense:
            return Blow(degree)
        terms, area = [("hit", 1)], False
        if volley and rules.option("volley") == "tiers":
            row = row_for(rules.volley, result.total)
            terms, area = [(marked(row.name, row.standing), row.wounds)], row.area
        if result.double:
            terms.append(("Critical Hit", critical))
        if massed:
            scaling = row_for(rules.anti_squad, result.total)
            more = {"minion": scaling.minions, "veteran": scaling.veterans, "mob": scaling.mobs}[massed]
            terms.append((marked("anti-squad", scaling.standing), more))
        return _blow(technique, degree, terms, area=area)

    return Roll("attack", Doubles(bonus), reading, f"Defense {defense}")


def _blow(technique: Technique, degree: Degree, terms: list[Term], *, area: bool) -> Blow:
    record = technique.record
    if record.harmless:
        return Blow(degree, hit=True, area=record.area)
    total = Total.of(*terms, (marked(technique.name, record.standing), record.wounds))
    return Blow(degree, True, total.value, area or record.area, total.terms)
