"""What may be done now, by or to a unit."""

from collections.abc import Iterator

from rankandfile.engine.actions import Offer
from rankandfile.games.ars5 import limits, order
from rankandfile.games.ars5.actions import (
    Attack,
    Brace,
    Damage,
    Disengage,
    Heal,
    Hit,
    Rest,
    Spell,
    Tire,
    Wield,
    Wound,
)
from rankandfile.games.ars5.blocks import ArsFight, ArsUnit
from rankandfile.games.ars5.group_actions import Bonus, FormGroup, Guard, Reform, Rout, Split
from rankandfile.games.ars5.ranks import heads
from rankandfile.games.ars5.tactics import pick_target

LEVELS = ("light", "medium", "heavy", "incapacitating", "fatal")


def offers(fight: ArsFight, unit: ArsUnit) -> Iterator[Offer]:
    """The likeliest first: a dissolved group's choice, then blows, then the rest."""
    state = unit.state
    if unit.active and state.ranks:
        if state.order == "dissolved":
            yield from _regrouping(unit)
        yield from _blows(fight, unit)
        if state.order != "dissolved" and unit.block.method != "alone":
            yield from _regrouping(unit)
        yield from _with_allies(fight, unit)
        yield from _upkeep(unit)
    if state.fatigue or any(soldier.out == "unconscious" for soldier, _ in state.fallen):
        yield Offer("Rest", Rest(unit=unit.key))


def _blows(fight: ArsFight, unit: ArsUnit) -> Iterator[Offer]:
    key, attacks = unit.key, list(_attacks(fight, unit))
    reported = Offer("Is attacked", Hit(unit=key, total=10), {"damage": ()}, asks="total")
    yield from [*attacks, reported] if fight.turn is unit else [reported, *attacks]
    yield Offer("Take damage", Damage(unit=key, total=10), asks="total")
    yield Offer("Wound", Wound(unit=key, level="light"), {"level": LEVELS})


def _attacks(fight: ArsFight, unit: ArsUnit) -> Iterator[Offer]:
    key, why_not = unit.key, limits.against_attacking(unit)
    foes = [foe for foe in fight.foes[unit.side] if foe.state.ranks]
    if foes:
        first = pick_target(fight, unit) or foes[0]
        targets = {"target": [first.key, *(foe.key for foe in foes if foe is not first)]}
        armed = order.totals(unit).armed
        blow = Attack(unit=key, target=first.key)
        yield Offer("Attack", blow, targets, asks="" if armed else "total", why_not=why_not)
        if armed:
            why_not = why_not or limits.against_exerting(unit)
            yield Offer("Attack, exerting", blow.changed({"exert": True}), targets, why_not=why_not)


def _regrouping(unit: ArsUnit) -> Iterator[Offer]:
    state, dissolved = unit.state, unit.state.order == "dissolved"
    if heads(state.ranks) > 1:
        yield Offer("Re-form", Reform(unit=unit.key), at_break=dissolved)
    yield Offer("Split into individuals", Split(unit=unit.key), at_break=dissolved)
    yield Offer("Rout", Rout(unit=unit.key), at_break=dissolved)
    if heads(state.ranks) > 1 and unit.block.trained:
        members = list({soldier.name: None for soldier, _ in unit.block.in_order(state.ranks) if not soldier.leads})
        yield Offer("Re-form under", Reform(unit=unit.key, leader=members[0]), {"leader": members[:12]})
    if unit.block.method == "official" and unit.block.trained:
        other = Bonus(unit=unit.key, on="attack" if state.bonus_on_defense else "defense")
        yield Offer(f"Bonus on {other.on.title()}", other)


def _with_allies(fight: ArsFight, unit: ArsUnit) -> Iterator[Offer]:
    allies = [ally for ally in fight.allies(unit) if ally.state.ranks]
    people = [one.key for one in (unit, *allies) if one.block.method == "alone" and not fight.game.missing(one.sheet)]
    if len(people) > 1 and unit.key in people:
        yield Offer("Lead everyone as a group", FormGroup(units=tuple(people), leader=unit.key))
    if allies:
        yield Offer("Guard", Guard(unit=unit.key, ward=allies[0].key), {"ward": [ally.key for ally in allies]})


def _upkeep(unit: ArsUnit) -> Iterator[Offer]:
    key = unit.key
    yield Offer("Spell damage", Spell(units=(key,), damage=10), asks="damage")
    yield Offer("Exert on Defense", Brace(unit=key), why_not=limits.against_exerting(unit))
    yield Offer("Tire", Tire(unit=key))
    yield Offer("Disengage", Disengage(unit=key))
    if hurt := [level for level, count in zip(LEVELS, order.shown_wounds(unit), strict=False) if count]:
        yield Offer("Heal", Heal.read({"unit": key, "level": hurt[0]}), {"level": hurt})
    if unit.block.method == "alone":
        (fighter,) = unit.block.fighters.values()
        if spare := [line.name for line in fighter.lines if line.name != fighter.line.name]:
            yield Offer("Wield", Wield(unit=key, weapon=spare[0]), {"weapon": spare})
