"""What a person can do with a turn in a skirmish or a Clash: Strike, Guard, Assist, Calming Breath."""

from dataclasses import dataclass

from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Total
from rankandfile.games.gunso import harm
from rankandfile.games.gunso.blocks import Arm, Block
from rankandfile.games.gunso.checks import (
    STRIKE_TN,
    Result,
    Terms,
    describe,
    outcome,
    strike_plan,
    wound_penalty,
)
from rankandfile.games.gunso.state import Battle, Soldier, stance_of
from rankandfile.games.gunso.words import Ring


@dataclass(frozen=True, slots=True)
class Attack:
    """A Strike, worked out."""

    tn: Total
    roll: Roll[Result]
    arm: Arm
    damage: Total
    """Before bonus successes and resistance."""


@plan
def _attack(
    block: Block,
    arm: int,
    arm_damaged: bool,
    ring: Ring,
    pressing: bool,
    wounds: int,
    compromised: bool,
    bleeding: bool,
    skilled: int,
    unskilled: int,
    finishing: bool,
    target: Block,
    their_stance: Ring | None,
    covered: bool,
    guarded: int,
) -> Attack:
    tn = Total.of(
        ("", STRIKE_TN),
        ("Air stance", target.air_tn if their_stance == "air" else 0),
        ("Observant", int(covered)),
        ("Guard", guarded),
        ("traits", target.tn_to_be_hit),
        ("wounds", wounds),
        ("Damaged weapon", int(arm_damaged)),
    )
    may_be_critical = their_stance != "earth" and not finishing
    roll = strike_plan(block, arm, ring, tn.value, may_be_critical, compromised, bleeding, skilled, unskilled)
    held = block.arms[arm]
    return Attack(tn, roll, held, Total.of((held.weapon.name, held.damage.value), ("Offensive", int(pressing))))


def strike(
    fight: Battle,
    attacker: Soldier,
    target: Soldier,
    table: Table,
    void: bool = False,
    called: str | None = None,
    finishing: bool = False,
) -> None:
    """Strike in the present stance. A `finishing` blow is a critical strike in place of damage."""
    state, block, theirs = attacker.state, attacker.block, target.state
    ring, wounded = state.stance or stance_of(attacker), state.light_wounds or state.severe_wounds
    attack = _attack(
        block,
        state.arm,
        state.arm_damaged,
        ring,
        state.pressing,
        wound_penalty(state.light_wounds, state.severe_wounds, ring) if wounded else 0,
        state.strife > block.composure,
        state.bleeding,
        state.skilled_help,
        state.unskilled_help + void,
        finishing,
        target.block,
        theirs.stance,
        theirs.covered,
        theirs.guard,
    )
    result = table.roll(attack.roll, attacker) if called is None else outcome(attack.roll, attacker, table, called)
    table.attacks += 1
    state.skilled_help = state.unskilled_help = 0
    if void:
        state.void_points = max(0, state.void_points - 1)
    if table.listening:
        _tell(attacker, target, attack, result, finishing, table)
    if result.worth and finishing:
        severity = 2 * attack.arm.deadliness.value + result.worth - 1
        harm.critical_strike(fight, target, severity, table, razor_edged=attack.arm.razor_edged)
    elif result.worth:
        _land(fight, attacker, target, attack, result, table)
    if result.costs:
        harm.pay_for(fight, attacker, result, table)


def guard(
    fight: Battle, who: Soldier, ward: Soldier, table: Table, void: bool = False, called: str | None = None
) -> None:
    """Make someone harder to hit until the guard's next turn."""
    lower_guard(fight, who)
    roll = harm.check_for(fight, who, Terms("Guard", "", stance_of(who), "tactics", 1, True), void=void)
    result = outcome(roll, who, table, called)
    if result.worth:
        ward.state.guard = max(ward.state.guard, 1 + (result.worth - 1) // 2)
        who.state.guarding = ward.key
    detail = describe(roll, result) + (f"; TN +{ward.state.guard} to be hit" if result.worth else "")
    text = "{0} guards {1}" if result.worth else "{0} fails to guard {1}"
    table.note(text, who, ward, detail=detail, rule="skirmish-actions")
    harm.pay_for(fight, who, result, table)


def lower_guard(fight: Battle, who: Soldier) -> None:
    """End the Guard that someone is giving."""
    if who.state.guarding:
        fight.units[who.state.guarding].state.guard = 0
        who.state.guarding = ""


def assist(helper: Soldier, ally: Soldier, skill: str, table: Table) -> None:
    """Add a die, rolled and kept, to an ally's next check: a skill die if the helper has ranks."""
    skilled = helper.block.ranks[skill] > 0
    ally.state.skilled_help += skilled
    ally.state.unskilled_help += not skilled
    detail = f"+1 {'skill' if skilled else 'ring'} die, +1 kept"
    table.note("{0} assists {1}", helper, ally, detail=detail, rule="assistance")


def calming_breath(who: Soldier, table: Table) -> None:
    """Lose a point of strife and of fatigue, each only if it is above half its limit."""
    state, block = who.state, who.block
    tired, strained = 2 * state.fatigue > block.endurance, 2 * state.strife > block.composure
    if table.listening:
        detail = f"fatigue {state.fatigue - tired}, strife {state.strife - strained}"
        table.note("{0} takes a Calming Breath", who, detail=detail, rule="skirmish-actions")
    state.strife -= strained
    if tired:
        harm.recover(who, 1, table)


def unmask(who: Soldier, table: Table) -> None:
    """Let all strife go, at whatever cost to the story."""
    who.state.strife = 0
    who.state.unmasked = True
    table.note("{0} unmasks", who, rule="strife")


def _land(fight: Battle, attacker: Soldier, target: Soldier, attack: Attack, result: Result, table: Table) -> None:
    arm, damage = attack.arm, attack.damage.value + result.worth - 1
    through = damage - harm.resistance_of(target)
    if through > 0:
        harm.suffer(fight, target, through, arm.deadliness.value, table, arm.razor_edged, damage)
    elif arm.razor_edged:
        _damage_weapon(attacker, table)
    if result.critical and target.active:
        severity = arm.deadliness.value + result.critical - 1
        harm.critical_strike(fight, target, severity, table, razor_edged=arm.razor_edged)


def _damage_weapon(who: Soldier, table: Table) -> None:
    state, arms = who.state, who.block.arms
    if state.arm_damaged:
        state.arm = min(state.arm + 1, len(arms) - 1)
        state.arm_damaged = arms[state.arm].damaged
        table.note("{0}'s blade breaks", who, detail=f"now {arms[state.arm].weapon.name}", rule="conditions")
    else:
        state.arm_damaged = True
        table.note("{0}'s blade is Damaged", who, detail="TN +1 to Strike with it", rule="conditions")


def _tell(attacker: Soldier, target: Soldier, attack: Attack, result: Result, finishing: bool, table: Table) -> None:
    detail = f"{stance_of(attacker).title()}, {describe(attack.roll, result)}"
    working = [f"TN {attack.tn}"]
    if result.worth and not finishing:
        damage = attack.damage.plus(("bonus successes", result.worth - 1), ("resistance", -harm.resistance_of(target)))
        detail += f"; {max(0, damage.value)} damage"
        working.append(f"damage {damage}")
    text = "{0} hits {1}" if result.worth else "{0} misses {1}"
    text += " with a finishing blow" if finishing else ""
    table.note(text, attacker, target, detail=detail, working=working, rule="strike")
