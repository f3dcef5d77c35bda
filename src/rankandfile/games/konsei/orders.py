"""Carrying out an order, a squad tactic or a maneuver: what it costs, and what it does to whom."""

from rankandfile.engine.plans import plan
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Total
from rankandfile.games.konsei.attacks import anyone, attack
from rankandfile.games.konsei.blocks import Block, Technique, marked
from rankandfile.games.konsei.cohesion import shake
from rankandfile.games.konsei.conditions import impose
from rankandfile.games.konsei.energy import spend
from rankandfile.games.konsei.harm import heal
from rankandfile.games.konsei.rulebook import ZoneKind
from rankandfile.games.konsei.state import Battle, Troop

ORDERED = "an order"
COMMANDED = "a command"


@plan
def cost_of(payer: Block, block: Block, technique: Technique, zone_kind: ZoneKind) -> Total:
    """The Energy for a technique. A squad's is the order, plus an extra that is never discounted."""
    extra = (technique.name, technique.record.cost)
    if block.squad:
        return payer.totals["order_cost"].plus(extra)
    if not technique.plain:
        return Total.of(extra)
    weapon = block.weapon
    shift = max(weapon.cost_in.get(zone_kind, 0), 1 - weapon.cost)
    return Total.of((marked(block.weapon_name, weapon.standing), weapon.cost), (f"in the {zone_kind}", shift))


def pay(fight: Battle, payer: Troop, unit: Troop, cost: int, table: Table) -> None:
    """Spend the Energy for something that `unit` does, and keep count where orders are limited."""
    spend(fight, payer, cost, table)
    if (unit.state.commanded or unit.block.most_orders) and unit.block.squad:
        unit.state.this_round += (ORDERED,)
    if payer.state.commanded:
        payer.state.this_round += (ORDERED if payer is unit else COMMANDED,)


def perform(
    fight: Battle,
    payer: Troop | None,
    unit: Troop,
    technique: Technique,
    cost: Total,
    target: Troop | None,
    table: Table,
) -> None:
    """Have `unit` use a technique, which its leader, itself or nobody pays for. A miss still counts as a use."""
    if table.listening:
        _announce(payer or unit, unit, technique, cost, table)
    if payer:
        pay(fight, payer, unit, cost.value, table)
    if technique.limited:
        unit.state.this_round += (technique.name,)
        unit.state.this_battle += (technique.name,)
    if technique.lingers:
        impose(unit, technique.name)
    if technique.attacks and target and not attack(fight, unit, technique, target, table):
        return
    if technique.afflicts:
        for affected in affected_by(fight, unit, technique, target):
            _afflict(fight, affected, technique, table)


def price(payer: Troop | None, unit: Troop, technique: Technique) -> Total:
    """What a technique costs where the unit stands. With nobody to pay, nothing."""
    return cost_of(payer.block, unit.block, technique, unit.state.zone_kind) if payer else Total.of()


def pay_for_called_attack(fight: Battle, payer: Troop, table: Table, *, volley: bool) -> None:
    """Charge a unit for an attack whose total was called out: its own, or one that it ordered."""
    attacker = anyone(fight.rules, True) if volley else payer.block
    cost = cost_of(payer.block, attacker, attacker.attack, payer.state.zone_kind)
    text = "{0} orders an attack" if volley else "{0} attacks"
    table.note(text, payer, detail=f"{cost.value} Energy", working=[f"cost {cost}"], rule="energy")
    spend(fight, payer, cost.value, table)


def is_used_up(unit: Troop, technique: Technique) -> bool:
    """Whether a technique has been used as often as it may be, this round or this battle."""
    name, record = technique.name, technique.record
    this_round, this_battle = unit.state.this_round.count(name), unit.state.this_battle.count(name)
    return this_battle > 0 and (0 < record.per_round <= this_round or 0 < record.per_battle <= this_battle)


def is_overworked(unit: Troop) -> bool:
    """Whether a squad has had as many orders this round as a house rule allows."""
    return 0 < unit.block.most_orders <= unit.state.this_round.count(ORDERED)


def affected_by(fight: Battle, unit: Troop, technique: Technique, target: Troop | None) -> list[Troop]:
    """Those whom a technique heals, shakes or puts under a condition."""
    on = technique.record.on
    if on in ("zone", "army"):
        allies = [unit, *fight.allies(unit)]
        found = [a for a in allies if (a.state.zone == unit.state.zone if on == "zone" else a.block.squad)]
    else:
        found = [target if on != "self" and target else unit]
    return [one for one in found if one.active and (one.block.yoma or not technique.record.only_yoma)]


def _afflict(fight: Battle, unit: Troop, technique: Technique, table: Table) -> None:
    record = technique.record
    if record.gives:
        impose(unit, record.gives)
        if table.listening:
            detail = marked(record.gives, fight.rules.conditions[record.gives].standing)
            table.note("{0} is affected", unit, detail=detail, rule="squad-tactics")
    if record.heals and unit.state.lost:
        heal(fight, unit, record.heals, table)
    if record.cohesion:
        shake(fight, unit, -record.cohesion, marked(technique.name, record.standing), "cohesion", table)


def _announce(payer: Troop, unit: Troop, technique: Technique, cost: Total, table: Table) -> None:
    record = technique.record
    own_weapon = technique.plain and not unit.block.squad
    detail = f"{unit.block.weapon_name if own_weapon else marked(technique.name, record.standing)}, {cost.value} Energy"
    working = [f"cost {cost}"] + ([] if technique.plain else [record.effect])
    if record.left_out:
        working.append(f"Apply by hand: {record.left_out}.")
    if payer is unit:
        text = "{0} attacks" if technique.attacks else "{0} acts"
        table.note(text, unit, detail=detail, working=working, rule="energy")
    else:
        table.note("{0} orders {1}", payer, unit, detail=detail, working=working, rule="order-cost")
