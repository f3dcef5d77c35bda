"""For the analysis: the choices worth comparing, the figures to turn, and what is taken for granted."""

from collections import Counter
from collections.abc import Iterator

from rankandfile.engine.foresight import Course, Dial, Dilemma
from rankandfile.games.konsei.actions import Attack, Use, payer_for
from rankandfile.games.konsei.blocks import listed, marked
from rankandfile.games.konsei.command import followers, is_leaderless, named_commander
from rankandfile.games.konsei.name_only import is_name_only
from rankandfile.games.konsei.offers import MOST_TARGETS, techniques_of
from rankandfile.games.konsei.orders import is_used_up, price
from rankandfile.games.konsei.sheets import Armed, Commander, LordSheet, SquadSheet, UnitSheet
from rankandfile.games.konsei.stand_ins import relied_on
from rankandfile.games.konsei.state import Battle, Troop, wounds_left
from rankandfile.games.konsei.targets import target_for
from rankandfile.games.konsei.warnings import USUAL_HEADCOUNT
from rankandfile.games.konsei.zones import ground_of, within_reach


def dilemmas(fight: Battle, unit: Troop, target: Troop | None) -> Iterator[Dilemma]:
    """Which attack to make on a target, with any of a commander's squads; and which foe to attack."""
    field = ground_of(fight)
    attackers = [u for u in dict.fromkeys([unit, *followers(fight, unit)]) if u.active and u.block.fights]
    aims = (target_for(fight, field, one, unit.block.tactics.target) for one in attackers)
    target = target or next(filter(None, aims), None)
    if not attackers or target is None or not target.active or target.side == unit.side:
        return
    able = [one for one in attackers if target in _foes_in_reach(fight, one)] or attackers[:1]
    key, had = target.key, wounds_left(target)
    courses = tuple(course for one in able[:MOST_TARGETS] for course in _attacks(fight, one, target))
    yield Dilemma(f"Attacks on {target.name}", courses, "Wounds", lambda f: had - wounds_left(f.units[key]))
    attacker = able[0]
    foes = {foe.key: wounds_left(foe) for foe in _foes_in_reach(fight, attacker)[:MOST_TARGETS]}
    if len(foes) > 1:
        yield Dilemma(
            f"Targets for {attacker.name}",
            tuple(Course(fight.units[k].name, Attack(unit=attacker.key, target=k)) for k in foes),
            "Wounds",
            lambda f: sum(left - wounds_left(f.units[k]) for k, left in foes.items()),
        )


def dials(sheet: UnitSheet) -> Iterator[Dial]:
    """A Minion squad's headcount, and whichever of Wounds, Defense and Energy a sheet states outright."""
    by_the_head = isinstance(sheet, SquadSheet) and sheet.grade == "minion"
    if isinstance(sheet, SquadSheet) and by_the_head and not sheet.wounds:
        yield _dial("headcount", sheet.headcount, USUAL_HEADCOUNT[0], USUAL_HEADCOUNT[-1])
    if isinstance(sheet, Armed):
        if sheet.wounds and not by_the_head:
            yield _dial("wounds", sheet.wounds, 2, 3 if isinstance(sheet, SquadSheet) else 6)
        if sheet.defense is not None:
            yield _dial("defense", sheet.defense, sheet.defense - 2, sheet.defense + 2)
        if sheet.energy is not None and isinstance(sheet, Commander):
            yield _dial("energy", sheet.energy, 8, 15 if isinstance(sheet, LordSheet) else 12)


def missing(sheet: UnitSheet) -> tuple[str, ...]:
    """What a hero needs in order to fight by tactics. The attributes may then all be 0."""
    return ("weapon", "armor") if is_name_only(sheet) else ()


def assumptions(fight: Battle) -> Iterator[str]:
    """What a forecast leaves out, and the stand-ins that it rests on."""
    yield from _stand_ins(fight)
    yield "No d100 is rolled: a Heavenly Mandate is a Critical Hit, and a Karmic Retribution a Fumble."
    yield "Nobody Overloads, retreats, pursues a routed squad or captures a banner."
    if any(unit.block.interventions for unit in fight.units.values()):
        yield "A Lord uses Fate Intervention on the first rolls that it would better."
    if any(unit.tag.hidden for unit in fight.units.values()):
        yield "Hidden units show themselves at once."
    for unit in fight.units.values():
        by_hand = [t.record.left_out and f"{t.name}: {t.record.left_out}" for t in unit.block.techniques]
        if left_out := list(filter(None, [*getattr(unit.sheet, "abilities", ()), *by_hand])):
            yield f"Not modelled for {unit.name}: {'; '.join(left_out)}."


def guidance(fight: Battle) -> Iterator[str]:
    """The stand-ins in use, and what the rules would say of the line-up."""
    yield from _stand_ins(fight)
    units = [unit for unit in fight.units.values() if unit.block.squad]
    for unit in units:
        yield from _about_squad(fight, unit)
    most = fight.rules.numbers.most_support
    support = Counter((u.side, getattr(u.sheet, "faction", None)) for u in units if u.block.type.support)
    for (side, faction), count in support.items():
        if count > most:
            yield f"The side {faction or side} has {count} support squads, where {most} is the usual most."
    for unit in fight.units.values():
        if isinstance(sheet := unit.sheet, Commander) and sheet.squad_slots is not None:
            led, empty = len(followers(fight, unit)), sheet.empty_slots
            if led + empty > sheet.squad_slots:
                yield f"{unit.name} leads {led} squads in {sheet.squad_slots} slots ({empty} held empty)."
    yield from _shared_secrets(fight)


def _stand_ins(fight: Battle) -> Iterator[str]:
    if tables := relied_on(fight):
        yield f"House stand-ins in use, which house rules can replace: {'; '.join(tables)}."
    if made_up := dict.fromkeys(u.sheet.name for u in fight.units.values() if getattr(u.sheet, "house", False)):
        yield f"Units whose figures are house stand-ins: {', '.join(made_up)}."


def _about_squad(fight: Battle, unit: Troop) -> Iterator[str]:
    block = unit.block
    if block.starts_lost >= block.wounds:
        yield f"{unit.name} is destroyed, and cannot deploy until it has re-formed."
    elif is_leaderless(unit):
        yield f"{unit.name} has no Lord or Elite on the field, so it will roll on its leaderless table."
    elif block.commander and not named_commander(fight, unit):
        yield f'{unit.name} names "{block.commander}" as its commander, who is not in this battle.'
    if block.type.army_loss and unit.active and unit.state.zone_kind != "rear":
        yield f"{unit.name} is exposed outside the Rear, and its loss can rout every squad of its side."


def _shared_secrets(fight: Battle) -> Iterator[str]:
    held: Counter[str] = Counter()
    for unit in fight.units.values():
        manuals = listed("manuals", "manual", getattr(unit.sheet, "manuals", ()), fight.rules.manuals)
        held.update(name for name, manual in manuals.items() if manual.secret)
    yield from (f"{name} is unique, but {count} squads hold it." for name, count in held.items() if count > 1)


def _dial(key: str, value: int, low: int, high: int) -> Dial:
    return Dial(key, key.title(), value, max(0, min(low, value)), min(max(high, value), max(99, value)))


def _foes_in_reach(fight: Battle, unit: Troop) -> list[Troop]:
    reach = within_reach(ground_of(fight), unit.state.zone, unit.block.range)
    return [foe for foe in fight.foes[unit.side] if foe.state.zone in reach]


def _attacks(fight: Battle, unit: Troop, target: Troop) -> Iterator[Course]:
    payer = payer_for(fight, unit)
    for used in techniques_of(fight, unit):
        if used.attacks and not is_used_up(unit, used):
            label = f"{unit.name}: {marked(used.name, used.record.standing)}"
            if payer:
                label += f", {price(payer, unit, used).value} Energy"
            plain = Attack(unit=unit.key, target=target.key)
            yield Course(label, plain if used.plain else Use(unit=unit.key, technique=used.name, on=target.key))
