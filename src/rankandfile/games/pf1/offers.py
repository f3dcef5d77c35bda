"""What may be done now by or to a unit, ready for one tap."""

from collections.abc import Iterator, Sequence

from rankandfile.engine.actions import Offer
from rankandfile.engine.encounter import PARTY
from rankandfile.games.pf1 import tactics
from rankandfile.games.pf1.actions import Afflict, Heal, Hurt, Save
from rankandfile.games.pf1.attack_actions import Attack, Blast, Cleave, Maneuver, Provoke, Tumble
from rankandfile.games.pf1.blocks import Routine
from rankandfile.games.pf1.figures import how_it_acts
from rankandfile.games.pf1.saves import is_ready
from rankandfile.games.pf1.state import Pf1Fight, Pf1Unit

_AREA_KINDS = [(kind,) for kind in ("fire", "cold", "electricity", "acid", "sonic", "untyped")]


def offers(fight: Pf1Fight, unit: Pf1Unit | None) -> Iterator[Offer]:
    """A unit's attacks come first on its own turn, and damage to it comes first otherwise."""
    if unit is None:
        foes = [foe for foe in fight.units.values() if foe.active and foe.side != PARTY]
        if foes:
            yield _area_damage("Area damage on several", [foe for foe in foes if foe.block.template] or foes[:1])
        return
    deeds = list(_deeds(fight, unit)) if unit.active and fight.foes[unit.side] else []
    done_to = list(_done_to(unit)) if unit.fate in ("fighting", "down") else []
    yield from deeds + done_to if fight.turn is unit else done_to + deeds


def _area_damage(label: str, caught: Sequence[Pf1Unit]) -> Offer:
    keys = _keys(caught)
    hurt = Hurt(units=keys, amount=0, area=True, kinds=_AREA_KINDS[0])
    return Offer(label, hurt, {"kinds": _AREA_KINDS, "units": [keys], "saved": [(), keys]}, asks="amount")


def _done_to(unit: Pf1Unit) -> Iterator[Offer]:
    units = (unit.key,)
    yield Offer("Damage", Hurt(units=units, amount=0), asks="amount")
    if unit.block.defenses.reductions:
        yield Offer("Damage past DR", Hurt(units=units, amount=0, kinds=("untyped",)), asks="amount")
    if unit.block.template:
        yield Offer("Critical hit", Hurt(units=units, amount=0, crit=True), asks="amount")
    yield _area_damage("Area damage", [unit])
    yield Offer("Heal", Heal(units=units, amount=0), asks="amount")
    yield Offer("Save", Save(units=units, save="will", dc=15), {"save": ("fort", "ref", "will")}, asks="dc")
    for name in unit.state.conditions:
        yield Offer(f"End {name}", Afflict(units=units, condition=name, off=True))
    conditions = tuple(unit.block.rules.conditions)
    yield Offer("Condition", Afflict(units=units, condition=conditions[0]), {"condition": conditions})


def _deeds(fight: Pf1Fight, unit: Pf1Unit) -> Iterator[Offer]:
    block, key = unit.block, unit.key
    foes = fight.foes[unit.side]
    target = tactics.pick_target(fight, unit, foes)
    why_not = "It is in no state to act." if how_it_acts(unit) == "never" else ""
    for routine in sorted(block.routines, key=lambda routine: routine is not block.favorite):
        yield _sweep(fight, unit, routine, why_not) if block.surrounds else _attack(fight, unit, routine, why_not)
    for area in {area.name: area for area in block.areas}.values():
        blast = Blast(unit=key, targets=_keys(tactics.caught_by(unit, foes)), using=area.name)
        spent = "" if is_ready(fight, unit, area) else "It is used up, or still recharging."
        yield Offer(area.name.capitalize(), blast, asks="targets", why_not=why_not or spent)
    if "cleave" in block.flags and block.melee:
        yield Offer("Cleave", Cleave(unit=key, targets=(target.key,)), asks="targets", why_not=why_not)
    threatening = tactics.in_reach(fight, unit)[0] if block.surrounds else [target]
    yield Offer("Provoke", Provoke(unit=key, foes=_keys(threatening)), asks="foes")
    yield Offer("Maneuver", Maneuver(unit=key, target=target.key), {"target": _keys(foes)}, why_not=why_not)
    if not block.template:
        yield Offer("Tumble through", Tumble(unit=key, foe=target.key), {"foe": _keys(foes)}, asks="total")


def _attack(fight: Pf1Fight, unit: Pf1Unit, routine: Routine, why_not: str) -> Offer:
    foes = fight.foes[unit.side]
    attack = Attack.with_routine(unit, routine, targets=(tactics.pick_target(fight, unit, foes).key,))
    return Offer(f"Attack: {routine.name}", attack, {"targets": [(foe.key,) for foe in foes]}, why_not=why_not)


def _sweep(fight: Pf1Fight, score: Pf1Unit, routine: Routine, why_not: str) -> Offer:
    """A score's attack, with a tick box for each unit that may be in reach."""
    if routine.ranged:
        label, ticks = "Volley", {"targets": _keys(tactics.caught_by(score, fight.foes[score.side]))}
    else:
        reached, engulfed = tactics.in_reach(fight, score)
        adjacent = [foe for foe in reached if foe not in engulfed]
        label, ticks = "Attack all", {"targets": _keys(adjacent), "engulfed": _keys(engulfed)}
    choices = {"action": ("full", "single"), **{field: [keys] for field, keys in ticks.items()}}
    return Offer(f"{label}: {routine.name}", Attack.with_routine(score, routine, **ticks), choices, why_not=why_not)


def _keys(units: Sequence[Pf1Unit]) -> tuple[str, ...]:
    return tuple(unit.key for unit in units)
