"""Spells: a shugenja's, a squad's own, and the Free Raises that a squad grants in place of casting."""

from collections.abc import Sequence
from typing import NamedTuple

from rankandfile.engine.plans import plan
from rankandfile.engine.stepped import first_ally
from rankandfile.engine.steps import change
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Total
from rankandfile.games.l5r4 import areas, attacks, blows, figures
from rankandfile.games.l5r4.blocks import Block, Combatant, Fighter, Individual, Skirmish, Squad
from rankandfile.games.l5r4.blows import Blow, Effect, Order
from rankandfile.games.l5r4.figures import RAISE
from rankandfile.games.l5r4.pools import Handful, Part, stated
from rankandfile.games.l5r4.rulebook import SpellEntry, dice_of
from rankandfile.games.l5r4.wording import against, counted


class Casting(NamedTuple):
    """A spell, and how it is cast."""

    name: str
    spell: SpellEntry
    order: Order
    haste: int = 0
    """How many of the raises go to casting faster."""


@plan
def spell_blow(me: Fighter, target: Block | None, casting: Casting) -> Blow:
    """A spell as it would fall on one target."""
    name, spell, order, haste = casting
    free = order.free + me.footing.aid
    called = max(order.raises, haste - free)
    tn = Total.of(
        blows.spell_tn(spell.mastery),
        ("raises", RAISE * called),
        *figures.burdens(me),
        ("modifier", order.harder),
    )
    dice = figures.casting(me, spell.ring).plus(blows.boosts(me, order))
    effect = _effect(me.block, target, casting, called + free - haste) if target else Effect()
    roll = blows.to_hit("spell", dice.pool, tn.value)
    return Blow(order._replace(raises=called), name, dice, tn, roll, effect, "spells")


def does_damage(spell: SpellEntry) -> bool:
    """Whether it has a damage rating."""
    return spell.by_ring or spell.rating != "0k0"


def cast(
    fight: Skirmish,
    unit: Combatant,
    me: Fighter,
    targets: Sequence[Combatant],
    casting: Casting,
    table: Table,
    *,
    reported: int | None = None,
    played: bool = False,
) -> None:
    """Roll a spell once, and land it on each target. A failed roll uses up the slot too."""
    spell = casting.spell
    blow = spell_blow(me, targets[0].block if targets else None, casting)
    attacks.pay(fight, unit, blow.order, "", table)
    _use_slot(fight, unit, spell.ring, table)
    table.attacks += does_damage(spell)
    worked = table.roll(blow.roll, unit) if reported is None else blow.roll.reading(reported)
    if table.listening:
        _tell(unit, me, casting, blow, bool(worked), reported, table)
    if not (worked and does_damage(spell)):
        return
    caught = [(target, spell_blow(me, target.block, casting).effect) for target in targets]
    if spell.area:
        areas.engulf(fight, unit, caught, table)
    else:
        for target, effect in caught:
            attacks.land(fight, unit, target, effect, 0, played, table)


@change
def _use_slot(fight: Skirmish, unit: Combatant, ring: str, table: Table) -> None:
    state = unit.state
    state.footing = state.footing._replace(aid=0)
    state.record = state.record._replace(spells_cast=tuple(sorted((*state.record.spells_cast, ring))))


def leads_casting(block: Block) -> bool:
    """Whether it is a character who can cast, beside whom an allied squad may only help."""
    return "caster" in block.flags and isinstance(block, Individual)


def leading_caster(fight: Skirmish, unit: Combatant) -> Combatant | None:
    """The ally whom a squad of casters may only help."""
    return first_ally(fight, unit, leads_casting)


def why_not_cast(fight: Skirmish, unit: Combatant, name: str, spell: SpellEntry) -> str:
    """The limit of the rules that casting a spell would pass, if any."""
    if isinstance(unit.block, Squad) and "caster" in unit.block.flags and leading_caster(fight, unit):
        return "beside an allied shugenja it can only grant Free Raises"
    return why_not_able(unit, name, spell)


def why_not_able(unit: Combatant, name: str, spell: SpellEntry) -> str:
    """Why a unit could not cast a spell even if it stood alone, if it could not."""
    block = unit.block
    if isinstance(block, Individual):
        return "" if has_slot(unit, block, spell.ring) else "its spell slots are used up"
    if "caster" not in block.flags:
        return "it is no Spell Caster"
    if spell.mastery > block.sheet.threat:
        return "the Mastery Level is above its Threat Rating"
    return "it does not know that spell" if block.spells and name not in block.spells else ""


def has_slot(unit: Combatant, block: Individual, ring: str) -> bool:
    """Whether a character can cast one more: a Ring's worth of each element, and Void's worth of any."""
    return _within_slots(block, tuple(sorted((*unit.state.record.spells_cast, ring))))


@plan
def _within_slots(block: Individual, rings: tuple[str, ...]) -> bool:
    if not block.sheet.casting and any(block.trait(ring) is None for ring in rings):
        return True  # The sheet does not tell.
    return sum(max(0, rings.count(each) - _ring(block, each)) for each in set(rings)) <= block.void


@change
def aid(fight: Skirmish, ally: Combatant, unit: Combatant, squad: Squad, table: Table) -> None:
    """Grant a Free Raise for each point of Threat Rating to an ally's next spell. Squads do not stack."""
    granted = max(squad.sheet.threat, ally.state.footing.aid)
    ally.state.footing = ally.state.footing._replace(aid=granted)
    if table.listening:
        detail = f"{counted(granted, 'Free Raise')} on the next spell"
        table.note("{0} aids {1}", unit, ally, detail=detail, rule="aiding-a-shugenja")


def _ring(block: Block, ring: str) -> int:
    if isinstance(block, Squad):
        return figures.threat(block)
    if not figures.knows_trait(block, ring) and block.sheet.casting:
        return stated(block.sheet.casting).kept
    return figures.trait_dice(block, ring).kept


def _effect(block: Block, target: Block, casting: Casting, raises: int) -> Effect:
    name, spell, order, _ = casting
    substances = frozenset({"magic", spell.substance or "", order.substance})
    if spell.tainted_only and "shadowlands" not in target.flags:
        return blows.harmless("not Tainted")
    ring = _ring(block, spell.ring) if spell.by_ring else 0
    rating = Part(name, *(dice + ring for dice in dice_of(spell.rating)))
    more = Part("raises", *(dice * (raises // spell.raises_each) for dice in dice_of(spell.per_raise)))
    damage: Total | Handful = figures.damage_dice(block, rating, more)
    if isinstance(block, Squad):
        terms = ((part.label, figures.flattened(part)) for part in (rating, more))
        damage = Total.of(*terms, ("threat", block.sheet.threat))
    if spell.area:
        return areas.effect(target, rating.kept, damage, substances)
    if isinstance(target, Squad):
        return blows.kills(target, raises, substances)
    if blows.invulnerable(target, substances) and raises < blows.RAISES_TO_HARM_INVULNERABLE:
        return blows.harmless("Invulnerable")
    return blows.wounding(target, damage, substances)


def _tell(
    unit: Combatant, me: Fighter, casting: Casting, blow: Blow, worked: bool, reported: int | None, table: Table
) -> None:
    spell, raises = casting.spell, blow.order.raises
    actions = spell.mastery - casting.haste
    details = [
        casting.name,
        counted(raises, "raise") if raises else "",
        counted(me.footing.aid, "Free Raise") if me.footing.aid else "",
        against(blow.dice, blow.tn.value, table, reported),
        f"takes {actions} Complex Actions" if actions > 1 else "",
        spell.rider if worked else "",
    ]
    working = [f"pool {blow.dice}"] * (reported is None) + [f"TN {blow.tn}"]
    if worked and not spell.area and does_damage(spell):
        working += [f"{label} {figure}" for label, figure in blow.effect.working]
    text = "{0} casts a spell" if worked else "{0} fails to cast a spell"
    table.note(text, unit, detail=", ".join(filter(None, details)), working=working, rule="spells")
