"""What the analysis needs of this game: choices worth comparing, figures to turn, and what is assumed."""

from collections.abc import Callable, Iterator

from rankandfile.engine.encounter import PARTY
from rankandfile.engine.foresight import Course, Dial, Dilemma, Play
from rankandfile.engine.stepped import current_target
from rankandfile.engine.table import Table
from rankandfile.games.l5r4 import casting, figures
from rankandfile.games.l5r4.attack_actions import Attack, Cast
from rankandfile.games.l5r4.blocks import Combatant, Individual, Skirmish, Squad, now
from rankandfile.games.l5r4.blows import Order, blow
from rankandfile.games.l5r4.rulebook import Rules
from rankandfile.games.l5r4.sheets import LARGEST_SQUAD, CharacterSheet, SquadSheet
from rankandfile.games.l5r4.wording import counted

_CHARTED_SIZES = 20


def dilemmas(fight: Skirmish, unit: Combatant, target: Combatant | None) -> Iterator[Dilemma]:
    """How many raises to call, with a weapon and with each spell; and for a squad, what its losses cost it."""
    target = target or current_target(fight, unit)
    if target is None or target is unit or not (unit.active and figures.knows_atn(target.block)):
        return
    key, block = unit.key, unit.block
    raises = figures.raises_allowed(block)
    label = "members felled" if isinstance(target.block, Squad) else "Wounds"
    plain = blow(now(unit), now(target), Order())
    if plain.dice and plain.effect.known:
        courses = [Course(_raises(n), Attack(unit=key, target=target.key, raises=n)) for n in raises]
        if isinstance(target.block, Individual) and 2 in raises:
            courses.append(Course("Feint", Attack(unit=key, target=target.key, raises=2, maneuver="feint")))
        yield Dilemma(f"Raises against {target.name}", tuple(courses), label, _harm_to(target))
    for name in block.spells:
        spell = fight.rules.spells.get(name)
        if spell and casting.does_damage(spell) and figures.knows_casting(block, spell.ring):
            casts = (Course(_raises(n), Cast(unit=key, targets=(target.key,), spell=name, raises=n)) for n in raises)
            yield Dilemma(f"{name} against {target.name}", tuple(casts), label, _harm_to(target))
    if isinstance(block, Squad):
        sizes = range(min(block.sheet.size, _CHARTED_SIZES), 0, -1)
        at_each = tuple(Course(f"Size {size}", _attack_at(size, key, target.key)) for size in sizes)
        yield Dilemma(f"Hitting {target.name} at each Size", at_each, label, _harm_to(target), is_choice=False)


def dials(sheet: object) -> Iterator[Dial]:
    """A squad's Size and Threat Rating."""
    if isinstance(sheet, SquadSheet):
        yield Dial("size", "Size", sheet.size, sheet.lost + 1, min(max(sheet.size + 2, 12), LARGEST_SQUAD))
        yield Dial("threat", "Threat Rating", sheet.threat, 1, 5)


def stand_ins(sheet: CharacterSheet, rules: Rules) -> list[str]:
    """Typical heroes, the nearest in calling and rank first."""
    casts = bool(sheet.spells or sheet.casting or sheet.calling == "shugenja")
    typical = {name: keys for name, keys in rules.library.items() if name.startswith("Typical ")}
    return sorted(
        typical, key=lambda name: (("spells" in typical[name]) != casts, abs(typical[name].get("rank", 1) - sheet.rank))
    )


def assumptions(fight: Skirmish) -> Iterator[str]:
    """What a forecast takes for granted."""
    yield "There is no map: anyone can reach any foe in sight, and keeps to one until it is out."
    yield "A squad that breaks is gone for good, and a character is out of the fight at Down."
    yield "Tactics use raises, Feint, Full Attack and Void, but no Guard, grapple, Knockdown or Disarm."
    units = fight.units.values()
    if any(isinstance(unit.block, Individual) for unit in units):
        yield "School techniques and masteries count only as far as a sheet's figures include them."
    if any(unit.block.spells for unit in units):
        yield "A spell strikes one unit, and is cast only if raises can bring it down to one action."
    for name, block in {unit.sheet.name: unit.block for unit in units}.items():
        left_out = [spell for spell in block.spells if spell not in fight.rules.spells]
        left_out += ["kiho"] * ("monk" in block.flags) + [block.sheet.notes] * bool(block.sheet.notes)
        if left_out:
            yield f"Not played for {name}: {', '.join(left_out).rstrip('.')}."
    yield from (f"{fight.rules.rules[rule].title}: {reading}." for rule, reading in fight.rules.options.items())


def guidance(fight: Skirmish) -> Iterator[str]:
    """The source's rule of thumb: a squad for each hero and one more for each bushi, or two beside full NPCs."""
    heroes = [u.block for u in fight.units.values() if u.side == PARTY and isinstance(u.block, Individual)]
    foes = [unit.block for unit in fight.units.values() if unit.side != PARTY]
    squads = sum(isinstance(block, Squad) for block in foes)
    if not heroes:
        return
    if squads < len(foes):
        yield f"Beside foes with full sheets, the rules suggest about 2 squads. This fight has {squads}."
    else:
        bushi = sum(block.sheet.calling == "bushi" or not (block.sheet.calling or block.spells) for block in heroes)
        yield (
            f"The rules suggest {len(heroes) + bushi} squads: one for each hero ({len(heroes)}) "
            f"and one more for each bushi ({bushi}). This fight has {squads}."
        )


def _raises(count: int) -> str:
    return counted(count, "raise") if count else "no raises"


def _harm_to(target: Combatant) -> Callable[[Skirmish], float]:
    key, before = target.key, target.state.lost + target.state.wounds
    return lambda fight: fight.units[key].state.lost + fight.units[key].state.wounds - before


def _attack_at(size: int, key: str, target: str) -> Play:
    def play(fight: Skirmish, table: Table) -> None:
        unit = fight.units[key]
        unit.state.lost = unit.block.size - size
        Attack(unit=key, target=target).apply(fight, table)

    return play
