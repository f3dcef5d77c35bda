"""What a blow is worth to whoever strikes it, and so which blow is best. All of it is cached."""

from collections.abc import Iterator
from dataclasses import dataclass

from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll
from rankandfile.games.l5r4 import blows, figures
from rankandfile.games.l5r4.blocks import Block, Fighter, Individual, Squad, Weapon
from rankandfile.games.l5r4.blows import Blow, Order
from rankandfile.games.l5r4.casting import Casting, does_damage, spell_blow
from rankandfile.games.l5r4.state import Footing

_TYPICAL_WOUNDS = 45
"""What it takes to fell someone whose sheet does not tell."""


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """A blow, the footing from which it is struck, and how many are struck in the turn."""

    blow: Blow
    footing: Footing
    times: int
    worth: float
    """The share of the target that the turn can be expected to remove."""


@plan
def next_blow(me: Fighter, target: Block, bearing: tuple[Footing, int], first: bool) -> Choice:
    """A blow of an ordinary turn. After the first, stance and weapon are settled."""
    them = Fighter(target, *bearing)
    return best(me, them, Order()) if first else in_stance_taken(me, them, Order(figures.weapon_in_hand(me).name))


@plan
def best(me: Fighter, them: Fighter, given: Order) -> Choice:
    """The best stance, weapon and raises for a turn, within the unit's tactics and what is `given`."""
    stance = me.block.style.stance
    steady = _in_stance(me, "attack")
    ordinary = in_stance_taken(steady, them, given)
    if stance == "attack" or me.footing.bars("full attack") or "ranged" in figures.weapon_in_hand(me).tags:
        return ordinary
    reckless = _in_stance(me, "full attack")
    all_out = in_stance_taken(reckless, them, given)
    # A fight is a race, so Full Attack must speed the unit up by more than it speeds up its foe.
    faster = all_out.worth * _chance_to_be_hit(steady, them) > ordinary.worth * _chance_to_be_hit(reckless, them)
    return all_out if faster or stance == "full attack" else ordinary


@plan
def in_stance_taken(me: Fighter, them: Fighter, given: Order) -> Choice:
    """The best weapon and raises, with the stance settled."""
    choices = (_choice(me, them, weapon, order) for weapon in _weapons(me, given) for order in _orders(me, them, given))
    return max(choices, key=lambda choice: choice.worth)


@plan
def courses(me: Fighter, them: Fighter, weapon: str, void: bool, demonic: bool) -> tuple[Choice, tuple[Casting, ...]]:
    """The best attack of an unusual turn, and the spells that would do better, the best first."""
    choice = best(me, them, Order(weapon, void=void, demonic=demonic))
    ways = filter(None, (_best_way(me, them, name, void) for name in me.block.spells))
    ranked = sorted(ways, key=lambda pair: pair[1], reverse=True)
    return choice, tuple(way for way, value in ranked if value > choice.worth)


def _best_way(me: Fighter, them: Fighter, name: str, void: bool) -> tuple[Casting, float] | None:
    """The best way to cast a spell within one turn, and its worth. None if there is no such way."""
    spell = me.block.rules.spells.get(name)
    if spell is None or not does_damage(spell):
        return None
    haste = spell.mastery - 1
    ways = [
        Casting(name, spell, Order(raises=raises, void=void), haste)
        for raises in _raises(me.block)
        if raises + me.footing.aid >= haste
    ]
    rated = [(way, worth(spell_blow(me, them.block, way), them)) for way in ways]
    return max(rated, key=lambda pair: pair[1], default=None)


def worth(blow: Blow, them: Fighter) -> float:
    """The share of a target that a blow can be expected to remove. A squad that breaks is wholly removed."""
    target, effect = them.block, blow.effect
    if blow.dice is None:
        return 0.0
    hits = [(outcome - 1, chance) for outcome, chance in blow.roll.odds().items() if outcome]
    if isinstance(target, Squad):
        to_break = max(1, them.size - (0 if them.footing.holds else max(0, target.breaks_at)))
        return sum(chance for _, chance in hits) * min(1.0, effect.kills / to_break)
    expected = sum(chance * _wounds(effect.roll, effect.flat + extra - effect.reduction) for extra, chance in hits)
    return expected / (target.down_at or _TYPICAL_WOUNDS)


@plan
def _wounds(roll: Roll[int] | None, more: int) -> float:
    odds = roll.odds() if roll else {0: 1.0}
    return sum(chance * (rolled + more) for rolled, chance in odds.items() if rolled + more > 0)


def _choice(me: Fighter, them: Fighter, weapon: Weapon, order: Order) -> Choice:
    if weapon is not figures.weapon_in_hand(me):
        me = me._replace(footing=me.footing._replace(weapon=weapon.name))
    blow = blows.blow(me, _as_target(them), order._replace(weapon=""))
    # Center is spent on this blow.
    return Choice(blow, me.footing.losing("centered"), weapon.per_turn, weapon.per_turn * worth(blow, them))


@plan
def _as_target(them: Fighter) -> Fighter:
    """Without all that makes no difference to a blow against it, so that many of its states share one plan."""
    return Fighter(them.block, them.footing._replace(fear=0, fatigue=0, aid=0, holds=False), min(them.lost, 1))


def _weapons(me: Fighter, given: Order) -> Iterator[Weapon]:
    """There is no map, so a unit that opens in melee stays there, and one that opens by shooting goes on."""
    held = figures.weapon_named(me.block, given.weapon or me.footing.weapon)
    yield held
    if not given.weapon and me.block.style.raises is None:
        reach = held.tags & {"melee", "ranged"}
        yield from (weapon for weapon in me.block.weapons if weapon is not held and reach <= weapon.tags)


def _raises(block: Block) -> range:
    allowed, fixed = figures.raises_allowed(block), block.style.raises
    return allowed if fixed is None else allowed[: fixed + 1][-1:]


def _orders(me: Fighter, them: Fighter, given: Order) -> Iterator[Order]:
    raises = _raises(me.block)
    yield from (given._replace(raises=called) for called in raises)
    feint = blows.MANEUVER_RAISES["feint"]
    if isinstance(them.block, Individual) and me.block.style.raises is None and feint in raises:
        yield given._replace(raises=feint, maneuver="feint")


def _in_stance(me: Fighter, stance: str) -> Fighter:
    return me if me.footing.stance == stance else me._replace(footing=me.footing._replace(stance=stance, parry=0))


def _chance_to_be_hit(me: Fighter, them: Fighter) -> float:
    return blows.blow(them, _as_target(me), Order()).roll.odds().get(1, 0.0)
