"""What may be done by or to a unit now, the likeliest first."""

from collections.abc import Iterator

from rankandfile.engine.actions import Offer
from rankandfile.engine.stepped import current_target
from rankandfile.games.l5r4 import actions, areas, attacks, casting, figures, void
from rankandfile.games.l5r4.attack_actions import Area, Attack, Cast, Hit, Mud
from rankandfile.games.l5r4.blocks import Combatant, Individual, Skirmish, Squad, now

_RAISES_CALLED = range(6)
_RATINGS = ("2k2", "3k3", "4k4", "5k5")
_STANCES = ("attack", "full-attack", "defense", "full-defense", "center")
_CONDITIONS = ("prone", "dazed", "stunned", "blinded", "disarmed", "mounted")


def offers(fight: Skirmish, unit: Combatant) -> Iterator[Offer]:
    """A unit's offers."""
    key, block = unit.key, unit.block
    if unit.fate == "fled":
        yield Offer("It holds", actions.Holds(unit=key), at_break=True)
    if isinstance(block, Individual) and unit.state.wounds and not unit.active and void.left(unit):
        yield Offer("Void: 10 fewer Wounds", actions.Void(unit=key), why_not=void.why_not_spend(unit))
    if not unit.active:
        return
    called = {"raises": _RAISES_CALLED} if isinstance(block, Squad) else {"raises": _RAISES_CALLED, "damage": ()}
    reported = Offer("Is attacked", Hit(unit=key, total=figures.atn(now(unit)).value), called, asks="total")
    own = list(_attacks(fight, unit))
    yield from [*own, reported] if fight.turn is unit else [reported, *own]
    yield Offer("Is caught in an area", Area(units=(key,), rating="3k3"), {"rating": _RATINGS}, asks="rating")
    yield from _powers(fight, unit)
    yield from _footing(fight, unit)
    if not figures.knows_trait(block, "stamina"):
        yield Offer("Fails against poison", actions.Fatigue(unit=key))
    if unit.state.record.tainted_hits and not figures.knows_trait(block, "earth"):
        yield Offer("Fails against Taint", actions.Taint(unit=key))


def _attacks(fight: Skirmish, unit: Combatant) -> Iterator[Offer]:
    target = current_target(fight, unit)
    if target is None:
        return
    block = unit.block
    foes = [foe.key for foe in fight.foes[unit.side]]
    choices = {"target": foes, "raises": figures.raises_allowed(block)}
    if len(block.weapons) > 1:
        choices["weapon"] = [weapon.name for weapon in block.weapons]
    why_not = attacks.why_not_attack(fight, unit, figures.weapon_in_hand(now(unit)).name)
    yield Offer("Attack", Attack(unit=unit.key, target=target.key), choices, why_not=why_not)
    for name in block.spells:
        if spell := fight.rules.spells.get(name):
            yield Offer(
                f"Cast {name}",
                Cast(unit=unit.key, targets=(target.key,), spell=name),
                {"raises": choices["raises"]},
                why_not=casting.why_not_cast(fight, unit, name, spell),
            )
    if isinstance(block, Squad) and "caster" in block.flags and not block.spells:
        spells = [name for name, spell in fight.rules.spells.items() if spell.mastery <= block.sheet.threat]
        why_not = casting.why_not_cast(fight, unit, spells[0], fight.rules.spells[spells[0]])
        action = Cast(unit=unit.key, targets=(target.key,), spell=spells[0])
        yield Offer("Cast a spell", action, {"spell": spells, "raises": choices["raises"]}, why_not=why_not)
    if "magic mud" in block.flags:
        yield Offer("Set off Magic Mud", Mud(unit=unit.key, targets=(target.key,)), why_not=areas.why_not_burst(unit))


def _powers(fight: Skirmish, unit: Combatant) -> Iterator[Offer]:
    key, block = unit.key, unit.block
    if unit.state.record.grappling:
        yield Offer("Grapple", actions.Grapple(unit=key), {"move": ("control", "hit", "throw", "break")})
    if isinstance(block, Squad):
        if "caster" in block.flags and (leader := casting.leading_caster(fight, unit)):
            yield Offer("Grant Free Raises", actions.Aid(unit=key, ally=leader.key))
        if "monk" in block.flags:
            yield Offer("Activate a kiho", actions.Kiho(unit=key), {"tn": (15, 30)})
        if block.skills:
            first = next(iter(block.skills))
            yield Offer("Roll a skill", actions.Skill(unit=key, skill=first), {"skill": list(block.skills)})
    elif block.void_points:
        uses = ["wounds"] * bool(unit.state.wounds) + ["armor"] + ["initiative"] * (unit.initiative is not None)
        action = actions.Void.read({"unit": key, "on": uses[0]})
        yield Offer("Spend Void", action, {"on": [*uses, "other"]}, why_not=void.why_not_spend(unit))


def _footing(fight: Skirmish, unit: Combatant) -> Iterator[Offer]:
    key, conditions = unit.key, unit.state.footing.conditions
    yield Offer("Stance", actions.Stance(unit=key, stance="attack"), {"stance": _STANCES})
    if allies := [ally.key for ally in fight.allies(unit)]:
        yield Offer("Guard", actions.Guard(unit=key, ward=allies[0]), {"ward": allies})
    yield Offer("Test against Fear", actions.Fear(units=(key,), rank=2), {"rank": range(1, 6)})
    yield Offer("Becomes", actions.Is(units=(key,), condition="prone"), {"condition": _CONDITIONS})
    if conditions:
        yield Offer("Is no longer", actions.Not(units=(key,), condition=conditions[0]), {"condition": conditions})
