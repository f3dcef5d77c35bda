"""Advice on actions and stances, what balancing may turn, and what forecasts take for granted."""

from collections.abc import Iterator
from functools import cache
from random import Random
from statistics import fmean

from rankandfile.engine.foresight import Course, Dial, Dilemma
from rankandfile.engine.table import Sampler
from rankandfile.games.gunso import (
    actions,
    armies,
    offers,
    orders,
    rounds,
    sequence,
    squads,
    stances,
    tactics,
    turns,
)
from rankandfile.games.gunso.melee import Melee
from rankandfile.games.gunso.state import NOWHERE, Battle, Soldier, Squad, incapacitated
from rankandfile.games.gunso.words import BATTLE_STANCES, ORDERS, RINGS, BattleStance

TRIALS = 96
"""Skirmishes played to estimate clean rounds, which have too many branches to be worked out exactly."""


def dilemmas(fight: Battle, who: Soldier) -> Iterator[Dilemma]:
    """A gunso's choice of action, a heishi's of stance, or a fighter's of ring."""
    if not who.active or not who.block.known or incapacitated(who):
        return
    skirmish = rounds.skirmish_of(fight, who)
    squad = fight.scene.squads[who.state.squad] if who.state.squad != NOWHERE else None
    if skirmish and skirmish.under_way and (melee := Melee(fight, skirmish)).played:
        if target := tactics.target_for(melee, who) if who in melee.ours + melee.theirs else None:
            yield _rings(who, target)
    elif squad and squad.progress == "waiting" and fight.units[squad.gunso].active:
        if squad.gunso == who.key:
            yield _orders(fight, squad, who)
        elif not who.state.battle_stance:
            yield _stances(fight, squad, who)


def _orders(fight: Battle, squad: Squad, gunso: Soldier) -> Dilemma:
    number, die = gunso.state.squad, fight.rules.skirmish_die
    enemy = armies.ENEMY[squad.side]
    enemy_may_charge = any(
        s.side == enemy and (s.order == "charge" or s.progress == "waiting") for s in fight.scene.squads
    )
    most_held = die if enemy_may_charge else len(fight.scene.armies[enemy].openings)
    trials: dict[int, list[list[int]]] = {}

    @cache
    def points(joined: int, rounds_left: int, most: int) -> float:
        return fmean(min(most, so_far[:rounds_left][-1]) for so_far in trials[joined])

    def effect(after: Battle) -> float:
        if after.scene.squads[number].progress == "reserve":
            after = after.copy()
            sequence.join_battle(after, Sampler(Random(0)))
        skirmish = next((s for s in after.scene.skirmishes if number in s.squads), None)
        if skirmish is None or skirmish.aim in ("challenge", "guard"):
            return 0.0
        rounds_left, joined = skirmish.length - skirmish.round + 1, len(skirmish.squads)
        if joined not in trials:
            trials[joined] = _trials(after, number)
        return points(joined, rounds_left, most_held if skirmish.aim == "hold" else die)

    on_offer = [order for order in ORDERS if order != "charge" or fight.scene.armies[squad.side].openings]
    return Dilemma(
        "Which action?",
        tuple(Course(fight.rules.actions[order].title, offers.order_for(fight, squad, order)) for order in on_offer),
        "Advantage, Morale or points held",
        effect,
        lambda after: after.scene.squads[number].progress in ("engaged", "reserve"),
        trials=TRIALS,
    )


def _trials(fight: Battle, number: int) -> list[list[int]]:
    """A squad's skirmish played many times over, for as many rounds as the die allows."""
    fight = fight.copy()
    skirmish = next(skirmish for skirmish in fight.scene.skirmishes if number in skirmish.squads)
    skirmish.length = skirmish.round + fight.rules.skirmish_die - 1
    fight.scene.skirmishes = [skirmish]
    return [_clean_rounds(fight.copy(), number, Sampler(Random(seed))) for seed in range(TRIALS)]


def _clean_rounds(fight: Battle, number: int, table: Sampler) -> list[int]:
    """How many rounds of the first skirmish a squad has had clean, after each round that it fights."""
    melee, squad = Melee(fight, fight.scene.skirmishes[0]), fight.scene.squads[number]
    so_far = []
    while number in melee.skirmish.squads:
        tactics.fight_round(melee, table)
        tactics.break_off_if_wise(melee, table)
        so_far.append(squad.clean_rounds)
    return so_far


def _stances(fight: Battle, squad: Squad, who: Soldier) -> Dilemma:
    gunso = fight.units[squad.gunso]
    order = tactics.pick_order(fight, squad, [gunso]) or "charge"
    chance = tactics.chances(gunso.block, fight.scene.edition < 5)[order]

    @cache
    def worth(stance: BattleStance) -> float:
        return chance * fmean(_two_sequences(fight.copy(), who.key, stance, seed) for seed in range(TRIALS))

    def effect(after: Battle) -> float:
        stance = after.units[who.key].state.battle_stance
        return worth(stance) if stance else 0.0

    return Dilemma(
        "Which Battle Stance?",
        tuple(Course(fight.rules.stances[s].title, actions.Stance(unit=who.key, stance=s)) for s in BATTLE_STANCES),
        "Advantage or Morale in two sequences",
        effect,
        lambda after: after.units[who.key].state.boon > 0,
        trials=TRIALS,
    )


def _two_sequences(fight: Battle, key: str, stance: BattleStance, seed: int) -> int:
    """Clean rounds in a skirmish with this stance and in one after it, where recovery tells."""
    table, who, die = Sampler(Random(seed)), fight.units[key], fight.rules.skirmish_die
    squad = squads.squad_of(fight, who)
    stances.take_stance(fight, who, stance, table)
    stances.share(squads.members_of(fight, squad))
    # The lengths go through every pair in turn, so that their luck does not drown the stance's effect.
    for length in (seed % die + 1, seed // die % die + 1):
        if not squads.why_idle(fight, squad, squads.members_of(fight, squad)):
            fight.scene.skirmishes = []
            orders.engage(fight, squad, "guard", table)
            fight.scene.skirmishes[0].length = length
            tactics.fight_out(Melee(fight, fight.scene.skirmishes[0]), table)
        members = squads.members_of(fight, squad)
        stances.tend(members, table)
        for member in members:
            stances.drop_stance(member)
    return squad.clean_rounds


def _rings(who: Soldier, target: Soldier) -> Dilemma:
    def effect(after: Battle) -> float:
        skirmish = rounds.skirmish_of(after, after.units[who.key])
        foes = Melee(after, skirmish).opponents(who) if skirmish else []
        struck = next((foe for foe in foes if foe.key == target.key), None)
        limit = target.block.endurance + 1
        return (min(limit, struck.state.fatigue) if struck and struck.active else limit) - min(
            limit, target.state.fatigue
        )

    courses = (Course(ring.title(), turns.Strike(unit=who.key, stance=ring)) for ring in RINGS)
    return Dilemma(f"Strike {target.name} in which stance?", tuple(courses), "fatigue dealt", effect)


def scene_dials(fight: Battle) -> Iterator[Dial]:
    """The figures of the army layer that make the battle harder for the party."""
    party, foes = fight.scene.armies["party"], fight.scene.armies["foes"]
    yield Dial("foes.numbers", "Foes in a skirmish", foes.numbers, 1, 20)
    yield Dial("foes.morale", "Enemy Morale", foes.morale, 1, 30)
    yield Dial("foes.openings", "Enemy openings", foes.openings_found, 0, 6)
    yield Dial("foes.advantage", "Enemy Advantage at the start", foes.advantage, 0, foes.goal - 1)
    yield Dial("party.goal", "Advantage that the party needs", party.goal, 1, 30)


def assumptions(fight: Battle) -> Iterator[str]:
    """What a forecast of this battle takes for granted."""
    if armies.has_layer(fight.rules):
        yield "The army layer is house data: goals, Morale, openings and the troops in each skirmish."
    else:
        yield "The army layer is off, so no battle is ever decided."
    if fight.scene.edition < 5:
        yield "Skirmishes in editions 1 to 4 are settled by a house table, not played out."
    else:
        yield "Everyone is in reach and only Strikes; dice are kept by each person's tactics."
    for unit in fight.units.values():
        if unit.block.sheet.abilities:
            yield f"Not modelled for {unit.name}: {', '.join(unit.block.sheet.abilities)}."
        if unit.state.squad == NOWHERE:
            yield f"{unit.name} is in no squad, and fights only if challenged."


def guidance(fight: Battle) -> Iterator[str]:
    """What the rules say of this line-up."""
    for squad in fight.scene.squads:
        if len(squad.members) == 1:
            yield f"{squad.name} has no heishi, so it cannot act."
