"""An attack or a spell as the GM declares or reports it: checking its limits, and asking for what no sheet holds."""

from collections.abc import Sequence
from dataclasses import replace

from rankandfile.engine import names
from rankandfile.engine.stepped import current_target
from rankandfile.engine.table import Table
from rankandfile.errors import Invalid
from rankandfile.games.l5r4 import attacks, blows, casting, figures, gaps, maneuvers
from rankandfile.games.l5r4.blocks import Combatant, Fighter, Individual, Skirmish, Squad, fresh, now
from rankandfile.games.l5r4.blows import Blow, Order
from rankandfile.games.l5r4.building import stranger
from rankandfile.games.l5r4.rulebook import Rules
from rankandfile.games.l5r4.state import Footing

_TYPICAL_ROLL = 20


def attack(fight: Skirmish, unit: Combatant, target: Combatant, order: Order, table: Table) -> None:
    """Roll a declared attack. A hit with Extra Attack is followed at once by a plain one."""
    if order.maneuver == "grapple" and not _holds_with_weapon(unit, order):
        gaps.trait(fight, unit, "agility", table)
        gaps.skill(fight, unit, "Jiujutsu", table)
    blow = _declare(fight, unit, target, order, table)
    hit = _settle(fight, unit, target, blow, None, None, table)
    if hit and order.maneuver == "extra" and target.active:
        again = blows.blow(now(unit), now(target), Order(substance=order.substance, harder=order.harder))
        _settle(fight, unit, target, again, None, None, table)


def report(
    fight: Skirmish,
    unit: Combatant | None,
    target: Combatant,
    order: Order,
    total: int,
    damage: int | None,
    table: Table,
) -> None:
    """Take an attack that was rolled at the table, by `unit` if the GM says so."""
    hit = _settle(fight, unit, target, _declare(fight, unit, target, order, table), total, damage, table)
    if hit and order.maneuver == "extra":
        table.note("One more attack follows at once", rule="maneuvers", secret=True)


def cast(
    fight: Skirmish,
    unit: Combatant,
    targets: Sequence[Combatant],
    way: casting.Casting,
    total: int | None,
    table: Table,
) -> None:
    """Cast a declared spell, whose `total` may have been rolled at the table."""
    spell, block = way.spell, unit.block
    if why_not := casting.why_not_cast(fight, unit, way.name, spell):
        table.warn(f"{{0}} casts, though {why_not}", unit, rule="casting-squads")
    check_raises(unit, way.order, table)
    if total is None:
        gaps.casting(fight, unit, spell.ring, table)
    if spell.by_ring and isinstance(block, Individual) and not block.sheet.casting:
        gaps.trait(fight, unit, spell.ring, table)
    casting.cast(fight, unit, now(unit), targets, way, table, reported=total)


def grapple_hit(fight: Skirmish, unit: Combatant, target: Combatant, table: Table) -> None:
    """Hurt the one who is held, with no attack roll."""
    weapon = "" if _holds_with_weapon(unit, Order()) else "unarmed"
    if weapon and isinstance(target.block, Individual):
        gaps.trait(fight, unit, "strength", table)
    effect = blows.blow(now(unit), now(target), Order(weapon=weapon)).effect
    table.note("{0} hurts {1} in the grapple", unit, target, rule="grapples")
    attacks.land(fight, unit, target, effect, 0, False, table)


def target_of(fight: Skirmish, unit: Combatant, key: str | None) -> Combatant:
    """The unit with this key, or else the one that `unit` would pick."""
    target = fight.unit(key) if key else current_target(fight, unit)
    if target is None:
        raise Invalid("there is no foe in sight, so name one.", "target")
    return target


def skill_named(rules: Rules, typed: str) -> str:
    """The listed skill that some first letters mean, or else the skill as it was typed."""
    name = rules.skill_called(typed)
    found = names.matching(name, rules.skills)
    return found[0] if len(found) == 1 else name


def check_raises(unit: Combatant, order: Order, table: Table) -> None:
    """Warn of more raises than a unit may call, as far as its sheet tells."""
    block = unit.block
    cap = figures.raise_cap(block, order.scene)
    unknown = not isinstance(block, Squad) and block.sheet.void is None and bool(block.sheet.missing)
    if order.raises > cap.value and (cap.overridden or not unknown):
        table.warn(f"{{0}} calls {order.raises} raises, past its limit of {cap.value}", unit, rule="raises")


def _declare(fight: Skirmish, unit: Combatant | None, target: Combatant, order: Order, table: Table) -> Blow:
    if unit is target:
        raise Invalid("a unit cannot attack itself.", "target")
    if not target.active:
        table.warn("{0} is not in the fight", target)
    if not order.mastery:
        gaps.armor_tn(fight, target, table)
    if unit is None:
        return blows.blow(fresh(stranger(fight.rules)), now(target), order)
    if order.mastery:
        return _reported_spell(unit, target, order, table)
    state = unit.state
    if order.weapon:
        state.footing = state.footing._replace(weapon=figures.weapon_named(unit.block, order.weapon).name)
    if order.maneuver == "grapple" and not _holds_with_weapon(unit, order):
        order = order._replace(weapon="unarmed")
    blow = blows.blow(now(unit), now(target), order)
    if why_not := attacks.why_not_attack(fight, unit, blow.name):
        table.warn(f"{{0}} attacks, though {why_not}", unit, rule="attacks")
    check_raises(unit, blow.order, table)
    attacks.pay(fight, unit, blow.order, blow.name, table)
    if target.side != unit.side:
        state.target = target.key
    return blow


def _holds_with_weapon(unit: Combatant, order: Order) -> bool:
    weapon = figures.weapon_named(unit.block, order.weapon) if order.weapon else figures.weapon_in_hand(now(unit))
    return "grappling" in weapon.tags and "unarmed" not in weapon.tags


def _reported_spell(unit: Combatant, target: Combatant, order: Order, table: Table) -> Blow:
    """The caster's penalties and Free Raises count, but nothing that goes with its weapon."""
    me, state = now(unit), unit.state
    check_raises(unit, order, table)
    caster = Fighter(stranger(me.block.rules), Footing(fatigue=me.footing.fatigue), penalty=me.penalty)
    state.footing = state.footing._replace(aid=0)
    return blows.blow(caster, now(target), order._replace(free=order.free + me.footing.aid))


def _settle(
    fight: Skirmish,
    unit: Combatant | None,
    target: Combatant,
    blow: Blow,
    total: int | None,
    damage: int | None,
    table: Table,
) -> bool:
    table.attacks += 1
    if total is None and blow.dice is None:
        total = table.called_roll("Attack total", _TYPICAL_ROLL, unit)
    outcome = table.roll(blow.roll, unit) if total is None else blow.roll.reading(total)
    if outcome and damage is None and not blow.effect.known:
        damage = table.called_roll("Damage, before Reduction", _TYPICAL_ROLL, unit)
    if damage is not None and blow.effect.wounds:
        blow = replace(blow, effect=blows.as_reported(blow.effect, damage))
    if table.listening:
        attacks.tell(unit, target, blow, bool(outcome), table, total)
    if outcome:
        if blow.order.maneuver != "grapple":
            attacks.land(fight, unit, target, blow.effect, outcome - 1, False, table)
        maneuvers.follow_through(fight, unit, target, blow.order.maneuver, table)
    return bool(outcome)
