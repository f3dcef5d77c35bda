"""What the screen offers to do, by or to a unit, with the limit that each would pass."""

from collections.abc import Iterable, Iterator

from rankandfile.engine.actions import Offer
from rankandfile.engine.encounter import PARTY
from rankandfile.games.konsei import limits
from rankandfile.games.konsei.actions import Alone, Attack, Command, Fate, Hit, Lull, Move, Rescue, Use, payer_for
from rankandfile.games.konsei.blocks import ATTACK, Technique, marked, technique
from rankandfile.games.konsei.command import followers
from rankandfile.games.konsei.fate import INTERVENTION, interventions_left
from rankandfile.games.konsei.leaderless import is_due_to_roll
from rankandfile.games.konsei.lull import open_command, open_rescue
from rankandfile.games.konsei.movement import move_cost, way_into
from rankandfile.games.konsei.orders import price
from rankandfile.games.konsei.rulings import Area, Capture, Cohesion, Energy, Holds, Retreat, Under
from rankandfile.games.konsei.state import Battle, Troop, is_routed
from rankandfile.games.konsei.targets import target_for
from rankandfile.games.konsei.zones import ground_of

MOST_TARGETS = 12
"""Buttons in one offer. Any other target can be typed."""


def offers(fight: Battle, unit: Troop | None) -> Iterator[Offer]:
    """The likeliest first."""
    if unit is None:
        yield from _for_the_round(fight)
    elif is_routed(unit):
        yield from _rescue(fight, unit)
        yield Offer("It holds after all", Holds(unit=unit.key), at_break=True)
        yield from _pursuit(fight, unit)
    elif unit.active:
        yield from _command(fight, unit)
        if is_due_to_roll(fight, unit):
            yield Offer("Roll on its leaderless table", Alone(unit=unit.key))
        deeds = [] if unit.block.rank == "mob" else list(_deeds(fight, unit))
        reported = Offer("Is attacked", Hit(unit=unit.key, total=unit.block.defense), {"crit": ()}, asks="total")
        # A squad acts in its commander's Breath, so it is the side that counts.
        place = 1 if unit.side == (fight.turn.side if fight.turn else PARTY) else 0
        yield from (*deeds[:place], reported, *deeds[place:])
        yield from _rulings(fight, unit)


def techniques_of(fight: Battle, unit: Troop) -> list[Technique]:
    """All that a unit can be asked to do but move: its attack, what it has learnt, and the other orders."""
    common = [technique(fight.rules, name) for name in fight.rules.orders if name != ATTACK] if unit.block.squad else []
    return [unit.block.attack, *unit.block.techniques, *common]


def _for_the_round(fight: Battle) -> Iterator[Offer]:
    if not fight.scene.lull:
        yield Offer("Go to the Lull", Lull())
        return
    for unit in fight.units.values():
        if open_rescue(fight, unit):
            yield from _rescue(fight, unit)
        yield from _command(fight, unit)


def _rescue(fight: Battle, squad: Troop) -> Iterator[Offer]:
    commander = fight.units.get(squad.state.commander)
    if commander and commander.state.zone:
        why_not = _why_not(limits.on_rescuing(fight, commander, squad, ""), squad)
        yield Offer(f"Rescue {squad.name}", Rescue(unit=squad.key), why_not=why_not)


def _pursuit(fight: Battle, squad: Troop) -> Iterator[Offer]:
    if hunters := [foe.key for foe in fight.foes[squad.side] if foe.block.fights][:MOST_TARGETS]:
        yield Offer("Pursued and attacked by", Attack(unit=hunters[0], target=squad.key), {"unit": hunters})


def _command(fight: Battle, squad: Troop) -> Iterator[Offer]:
    if fight.scene.lull and (veteran := open_command(fight, squad)):
        yield Offer(f"{veteran.name} takes command of {squad.name}", Command(unit=veteran.key, squad=squad.key))


def _deeds(fight: Battle, unit: Troop) -> Iterator[Offer]:
    # A commander's turn is mostly spent on orders, so its squads' attacks are one tap away.
    for squad in followers(fight, unit):
        if squad is not unit and squad.block.fights:
            yield from _technique(fight, squad, squad.block.attack, f"Order {squad.name} to attack")
    for one in techniques_of(fight, unit):
        yield from _technique(fight, unit, one, marked(one.name, one.record.standing))
    payer = payer_for(fight, unit)
    for zone in ground_of(fight).neighbours[unit.state.zone]:
        way = way_into(fight, unit, zone)
        label = f"{way.what} at TN {way.tn}: {zone}" if way.tn else f"Move to {zone}"
        passed = [*limits.on_ordering(fight, payer, unit), *limits.on_moving(fight, unit, zone)]
        cost = move_cost(payer, unit, way) if payer else 0
        why_not = f"{way.wall.name} stops any Breakthrough" if way.wall else _why_not(passed, unit, payer, cost)
        yield Offer(_priced(label, cost), Move(unit=unit.key, zone=zone), why_not=why_not)


def _technique(fight: Battle, unit: Troop, used: Technique, label: str) -> Iterator[Offer]:
    aimed = used.record.on in ("foe", "ally")
    targets = _targets(fight, unit, used) if aimed else []
    if aimed and not targets:
        return
    target = targets[0] if targets else None
    payer = payer_for(fight, unit)
    cost = price(payer, unit, used).value
    passed = [*limits.on_ordering(fight, payer, unit), *limits.on_using(fight, unit, used, target)]
    action: Attack | Use
    if target and used.plain:
        action = Attack(unit=unit.key, target=target.key)
    else:
        action = Use(unit=unit.key, technique=used.name, on=target.key if target else None)
    choices = {"target" if isinstance(action, Attack) else "on": [one.key for one in targets]} if targets else {}
    yield Offer(_priced(label, cost), action, choices, why_not=_why_not(passed, unit, payer, cost))


def _targets(fight: Battle, unit: Troop, used: Technique) -> list[Troop]:
    """Those within its limits, with the computer's pick first; failing any, those beyond them."""
    others = fight.foes[unit.side] if used.record.on == "foe" else [unit, *fight.allies(unit)]
    anyway = set(limits.on_using(fight, unit, used, None))
    fair = [one for one in others if set(limits.on_using(fight, unit, used, one)) <= anyway]
    pick = target_for(fight, ground_of(fight), unit, unit.block.tactics.target)
    return sorted(fair or others, key=lambda one: one is not pick)[:MOST_TARGETS]


def _rulings(fight: Battle, unit: Troop) -> Iterator[Offer]:
    key, block = unit.key, unit.block
    yield Offer("Is caught in an area", Area(units=(key,)), {"wounds": [1, 2, 3, 0]})
    if block.massed:
        yield Offer("Cohesion", Cohesion(units=(key,), change=-1), {"change": [-1, -2, 1, 2]})
    conditions = list(fight.rules.conditions)
    yield Offer("Becomes", Under(units=(key,), condition=conditions[0]), {"condition": conditions})
    for name in unit.state.conditions:
        yield Offer(f"End {name}", Under(units=(key,), condition=name, off=True))
    if unit.state.energy:
        yield Offer("Other use of Energy", Energy(units=(key,), change=-1), {"change": [-1, -2, -3, -4, -5]})
    if interventions_left(unit):
        yield Offer(f"{INTERVENTION}, {interventions_left(unit)} left", Fate(unit=key))
    if block.type.banner and not unit.state.banner_lost:
        yield Offer("Its banner is captured", Capture(unit=key))
    if not block.massed:
        yield Offer("Retreat from the battlefield", Retreat(unit=key))


def _priced(label: str, cost: int) -> str:
    return f"{label}, {cost} Energy" if cost else label


def _why_not(passed: Iterable[limits.Limit], unit: Troop, payer: Troop | None = None, cost: int = 0) -> str:
    reasons = [limit.text.format(unit.name) for limit in passed]
    if payer and cost > payer.state.energy:
        reasons.append(f"{payer.name} has {payer.state.energy} Energy")
    return "; ".join(reasons)
