"""Attack against Defense, spell damage, and getting out of a melee."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Final

from rankandfile.dice.stress import Stress, StressResult
from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Term
from rankandfile.games.ars5 import order
from rankandfile.games.ars5.blocks import ArsFight, ArsUnit
from rankandfile.games.ars5.scales import INCAPACITATING
from rankandfile.games.ars5.state import Soldier
from rankandfile.games.ars5.totals import Totals, alone, totals_of, wound_penalty
from rankandfile.games.ars5.wounds import draw, suffer, suffer_alone


@dataclass(frozen=True, slots=True)
class Call:
    """What the GM says of one attack. A total that is given is not rolled."""

    attack: int | None = None
    defense: int | None = None
    modifiers: tuple[Term, ...] = ()
    botch_dice: int | None = None
    missile: bool = False
    victim: Soldier | None = None
    divides: bool = False
    """Whether it is to cut a group in two instead of wounding."""
    overkill: int = 0
    """If not 0, an advantage that no greater one improves on. It spares exact odds most of their work."""


PLAIN: Final = Call()


@plan
def stress(what: str, modifier: int, botch_dice: int) -> Roll[int]:
    """A stress roll's total."""
    return Roll(what, Stress(modifier, botch_dice), attrgetter("total"))


def attack(
    fight: ArsFight,
    unit: ArsUnit,
    totals: Totals,
    penalty: int,
    exertion: int,
    target: ArsUnit,
    table: Table,
    call: Call = PLAIN,
) -> int:
    """One attack with these totals, and the target's Defense. Returns the Attack Advantage."""
    table.attacks += 1
    unit.state.engaged = target.key
    unit.state.retreats = 0
    rolled = call.attack
    if rolled is None:
        modifier = totals.attack - penalty + exertion
        if call is not PLAIN:
            modifier += sum(amount for _, amount in call.modifiers)
        botch_dice = totals.botch_dice if call.botch_dice is None else call.botch_dice
        rolled = table.roll(stress("attack", modifier, botch_dice), unit)
    if table.listening:
        terms = (("wounds and fatigue", -penalty), ("exertion", exertion), *call.modifiers)
        working = [f"Attack {totals.working['attack'].plus(*terms)}"] if call.attack is None else []
        table.note("{0} attacks {1}", unit, target, detail=f"Attack {rolled}", working=working, rule="attacks")
    missile = totals.missile or call.missile
    return defend(fight, unit, target, rolled, totals.damage, totals.blows, missile, table, call)


def attack_alone(
    fight: ArsFight, unit: ArsUnit, soldier: Soldier, target: ArsUnit, table: Table, call: Call = PLAIN
) -> int:
    """One member of a group that has split attacks by their own totals."""
    return attack(fight, unit, alone(unit.block, soldier), _penalty_alone(unit, soldier), 0, target, table, call)


def defend(
    fight: ArsFight,
    attacker: ArsUnit | None,
    target: ArsUnit,
    attack_total: int,
    damage: int,
    blows: int,
    missile: bool,
    table: Table,
    call: Call = PLAIN,
) -> int:
    """A unit or its guard meets an Attack total, and is wounded if it loses. Returns the Attack Advantage."""
    unit = (guard_of(fight, target) or target) if target.state.guard else target
    state, defense, botches = unit.state, call.defense, 0
    if unit.block.unknown_defense and defense is None:
        detail = f"roll Defense against {attack_total}; a hit does {damage:+} and the advantage"
        table.note("{0} must defend", *_parties(unit, attacker), detail=detail, rule="attacks")
        return 0
    if state.order == "formed":
        soldier = None
        totals = totals_of(unit.block, state.formed, state.bonus_on_defense, missile)
        penalty = state.penalty
    else:
        soldier = call.victim or draw(unit, state.ranks, table)
        totals = alone(unit.block, soldier, missile)
        penalty = _penalty_alone(unit, soldier)
    if defense is None:
        modifier = totals.defense - penalty + state.braced
        if unit is not target:
            defense, botches = table.roll(_watch(modifier, totals.botch_dice), unit)
        elif call.overkill:
            within = _defense_within(modifier, totals.botch_dice, attack_total - call.overkill, attack_total + 1)
            defense = table.roll(within, unit)
        else:
            defense = table.roll(stress("defense", modifier, totals.botch_dice), unit)
    advantage = attack_total - defense
    if table.listening:
        if unit is not target:
            text = "{0} botches the defense of {1}" if botches else "{0} defends {1}"
            table.note(text, *_parties(unit, target, attacker), rule="defenders")
        terms = (("wounds and fatigue", -penalty), ("exertion", state.braced))
        working = [f"Defense {totals.working['defense'].plus(*terms)}"] if call.defense is None else []
        parties = _parties(target if botches else unit, attacker)
        _tell_defense(parties, attack_total, defense, damage, working, call.divides, table)
    if advantage > 0 and not call.divides:
        if botches:
            take_damage(fight, target, damage + advantage, table, call.victim, blows)
        elif soldier:
            suffer_alone(fight, unit, soldier, damage + advantage, blows, table)
        else:
            suffer(fight, unit, totals, damage + advantage, blows, table, call.victim if unit is target else None)
    return advantage


def guard_of(fight: ArsFight, unit: ArsUnit) -> ArsUnit | None:
    """The unit that takes the attacks aimed at this one, for as long as it stands as one."""
    guard = fight.units.get(unit.state.guard)
    return guard if guard and guard.active and guard.state.order == "formed" else None


def overkill(unit: ArsUnit, damage: int) -> int:
    """An advantage that is sure to be Fatal to a unit, and to whichever member it finds."""
    whole = order.totals(unit)
    members = [alone(unit.block, soldier) for soldier, _ in unit.state.ranks]
    beyond = max(INCAPACITATING * own.band + max(own.soak, 0) for own in members)
    return max(1, max(whole.soak, 0) + max(beyond, INCAPACITATING * whole.band) + 1 - damage)


def take_damage(
    fight: ArsFight, unit: ArsUnit, damage: int, table: Table, victim: Soldier | None = None, blows: int = 1
) -> None:
    """A Damage total that was not defended against meets Soak."""
    if unit.state.order == "formed":
        suffer(fight, unit, order.totals(unit), damage, blows, table, victim)
    else:
        suffer_alone(fight, unit, victim or draw(unit, unit.state.ranks, table), damage, blows, table)


def spell_damage(fight: ArsFight, unit: ArsUnit, power: int, table: Table, victim: Soldier | None = None) -> None:
    """A spell's "+X" damage: a stress die and X, against Soak and a stress die."""
    damage = table.roll(stress("spell damage", power, 1))
    if unit.block.unknown_soak:
        detail = f"damage {damage}, against their Soak and a stress die"
        table.note("A spell strikes {0}", unit, detail=detail, rule="spell-damage")
        return
    soak_die = table.roll(stress("soak die", 0, 1), unit)
    detail = f"damage {damage}, less {soak_die} on the Soak die"
    table.note("A spell strikes {0}", unit, detail=detail, rule="spell-damage")
    take_damage(fight, unit, damage - soak_die, table, victim)


def disengage(fight: ArsFight, unit: ArsUnit, table: Table) -> bool:
    """Roll Defense against a fresh Attack from each of last round's attackers. True if it beats all."""
    state = unit.state
    pressing = [foe for foe in fight.foes[unit.side] if foe.state.engaged == unit.key]
    free, working = True, []
    if pressing:
        totals = order.totals(unit)
        bonus = state.retreats * fight.rules.numbers.disengage_bonus + state.braced - state.penalty
        if unit.block.unknown_defense:
            defense = table.called_roll("What is the Defense total?", 0, unit)
        else:
            defense = table.roll(stress("disengage", totals.defense + bonus, totals.botch_dice), unit)
        for foe in pressing:
            theirs = order.totals(foe)
            if theirs.armed:
                held = table.roll(stress("hold", theirs.attack - foe.state.penalty, theirs.botch_dice), foe)
            else:
                held = table.called_roll("What is the Attack total?", 0, foe)
            working.append(f"Defense {defense} against Attack {held}")
            free = free and defense > held
    state.retreats = 0 if free else state.retreats + 1
    if free:
        for foe in pressing:
            foe.state.engaged = ""
    table.note("{0} disengages" if free else "{0} fails to disengage", unit, working=working, rule="disengaging")
    return free


@plan
def _defense_within(modifier: int, botch_dice: int, low: int, high: int) -> Roll[int]:
    return Roll("defense", Stress(modifier, botch_dice), lambda rolled: min(max(rolled.total, low), high))


@plan
def _watch(modifier: int, botch_dice: int) -> Roll[StressResult]:
    return Roll("defense", Stress(modifier, botch_dice), lambda result: result)


def _penalty_alone(unit: ArsUnit, soldier: Soldier) -> int:
    """A member's own wounds are in their totals. The group's wounds, and their own fatigue, are not."""
    rules = unit.block.rules
    return wound_penalty(rules, unit.state.wounds) + rules.numbers.fatigue_penalties[soldier.fatigue]


def _parties(*units: ArsUnit | None) -> list[ArsUnit]:
    """Those whom a note is about. Listing the attacker keeps a hidden one's blows, and a foe's totals, from players."""
    return [unit for unit in units if unit]


def _tell_defense(
    parties: list[ArsUnit], attack: int, defense: int, damage: int, working: list[str], divides: bool, table: Table
) -> None:
    advantage = attack - defense
    text, detail = "No hit on {0}", f"{attack} against Defense {defense}"
    if divides and advantage >= 0:
        text = "{0} gives way"
    elif advantage > 0:
        text, detail = "A hit on {0}", f"{detail}: advantage {advantage}"
        working = [*working, f"damage {damage + advantage} = Damage {damage} + advantage {advantage}"]
    table.note(text, *parties, detail=detail, working=working, rule="attacks")
