"""How the app plays a unit's turn. With no map, a unit's tactics also say whom it can reach."""

from collections.abc import Sequence

from rankandfile.engine.table import Table
from rankandfile.games.pf1.area_lines import Area
from rankandfile.games.pf1.attacks import attack, attack_all, cleave
from rankandfile.games.pf1.blocks import Routine
from rankandfile.games.pf1.figures import how_it_acts
from rankandfile.games.pf1.health import exert
from rankandfile.games.pf1.saves import blast, is_ready
from rankandfile.games.pf1.state import Pf1Fight, Pf1Unit

ONE_SWING = slice(1)
EVERY_SWING = slice(None)


def take_turn(fight: Pf1Fight, unit: Pf1Unit, table: Table) -> None:
    """Use an area attack if that is the better choice, and otherwise the favorite routine."""
    foes = fight.foes[unit.side]
    acts = how_it_acts(unit)
    if not foes or acts == "never":
        return
    block = unit.block
    routine = block.favorite
    if block.areas and (chosen := _worthwhile_area(fight, unit, foes)):
        blast(fight, unit, *chosen, table)
    elif routine:
        full = acts == "fully" and (block.engaged or fight.round > 1 or routine.ranged)
        if block.surrounds:
            _sweep(fight, unit, foes, routine, full, table)
        else:
            _fight_one_by_one(fight, unit, foes, routine, full, table)
    else:
        return
    if acts == "once":
        exert(fight, unit, table)


def pick_target(fight: Pf1Fight, unit: Pf1Unit, foes: Sequence[Pf1Unit]) -> Pf1Unit:
    """The foe that a unit goes for. Among equals, the first to have joined."""
    preference = unit.block.preference
    if len(foes) == 1 or preference == "first":
        return foes[0]
    if preference == "spread":
        return foes[fight.scene.spread % len(foes)]
    if preference == "deadliest":
        return max(foes, key=_danger)
    weakest = foes[0]
    least = weakest.block.falls_at - weakest.state.damage
    for foe in foes:
        left = foe.block.falls_at - foe.state.damage
        if left < least:
            weakest, least = foe, left
    return weakest


def in_reach(fight: Pf1Fight, score: Pf1Unit) -> tuple[list[Pf1Unit], list[Pf1Unit]]:
    """Whom a score's melee reaches, and which of them it engulfs: as ticked, or else by its tactics."""
    foes, state, tactics = fight.foes[score.side], score.state, score.block.tactics
    if state.adjacent or state.engulfed:
        ticked = [foe for foe in foes if foe.key in state.adjacent or foe.key in state.engulfed]
        if ticked:
            return ticked, [foe for foe in ticked if foe.key in state.engulfed]
    adjacent = foes[: tactics.adjacent]
    return adjacent, adjacent[: tactics.engulfs]


def caught_by(unit: Pf1Unit, foes: Sequence[Pf1Unit]) -> list[Pf1Unit]:
    """The foes that a unit would place an area over, groups first."""
    return sorted(foes, key=_area_factor, reverse=True)[: unit.block.tactics.catches]


def _fight_one_by_one(
    fight: Pf1Fight, unit: Pf1Unit, foes: list[Pf1Unit], routine: Routine, full: bool, table: Table
) -> None:
    target = pick_target(fight, unit, foes)
    fight.scene.spread += 1
    if len(fight.foes[target.side]) > target.block.crowd and not routine.ranged:
        if found := _find_room(fight, unit, target, foes):
            target = found
        elif unit.block.ranged:
            routine = unit.block.ranged
        else:
            return
    swings = len(routine.swings) if full else 1
    if swings == 1 and "cleave" in unit.block.flags and not routine.ranged:
        others = [foe for foe in foes if foe is not target][: unit.block.tactics.adjacent - 1]
        if others or target.block.template:
            cleave(fight, unit, [target, *others], routine, table)
            return
    made = attack(fight, unit, target, routine, EVERY_SWING if full else ONE_SWING, table)
    while made < swings and foes:
        made += attack(fight, unit, pick_target(fight, unit, foes), routine, slice(made, swings), table)


def _find_room(fight: Pf1Fight, unit: Pf1Unit, target: Pf1Unit, foes: list[Pf1Unit]) -> Pf1Unit | None:
    """The target, or else the next choice that is not yet ringed by attackers this round. It takes a place there."""
    scene = fight.scene
    while scene.pressing.count(target.key) >= target.block.crowd:
        foes = [foe for foe in foes if foe is not target]
        if not foes:
            return None
        target = pick_target(fight, unit, foes)
    scene.pressing += (target.key,)
    return target


def _sweep(fight: Pf1Fight, score: Pf1Unit, foes: list[Pf1Unit], routine: Routine, full: bool, table: Table) -> None:
    targets, engulfed = (caught_by(score, foes), []) if routine.ranged else in_reach(fight, score)
    attack_all(fight, score, targets, engulfed, routine, EVERY_SWING if full else ONE_SWING, table)


def _worthwhile_area(fight: Pf1Fight, unit: Pf1Unit, foes: list[Pf1Unit]) -> tuple[Area, list[Pf1Unit]] | None:
    """The strongest area attack that is ready and would outdo the unit's weapons, with its targets."""
    block = unit.block
    if not block.tactics.areas:
        return None
    for area in block.areas:
        if is_ready(fight, unit, area):
            targets = caught_by(unit, [f for f in foes if area.damage.kind not in f.block.defenses.immunities])
            reached = min(len(foes), block.tactics.adjacent) if block.surrounds else 1
            weapons = block.favorite.mean_damage * reached if block.favorite else 0
            if area.damage.mean * sum(map(_area_factor, targets)) > weapons:
                return area, targets
    return None


def _area_factor(unit: Pf1Unit) -> int:
    return unit.block.area_factor


def _danger(unit: Pf1Unit) -> float:
    block = unit.block
    return max(block.favorite.mean_damage if block.favorite else 0, block.areas[0].damage.mean if block.areas else 0)
