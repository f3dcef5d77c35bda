"""Lockstep must give the very fights that the rules give one at a time."""

import weakref
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import pytest

from rankandfile.analysis.endings import one_by_one
from rankandfile.analysis.forecast import prepared
from rankandfile.analysis.jobs import Jobs
from rankandfile.analysis.lockstep import memory, script
from rankandfile.analysis.lockstep.batch import in_lockstep
from rankandfile.analysis.lockstep.rounds import Rounds
from rankandfile.analysis.luck import BITS, Streams, each_stream
from rankandfile.analysis.tally import Tally, counted, play_fights
from rankandfile.engine.encounter import Encounter
from rankandfile.engine.muster import muster
from rankandfile.engine.plans import forget_plans
from rankandfile.engine.rolls import check
from rankandfile.engine.stepped import GOOD_ENOUGH, Aim, SteppedGame, take_aim
from rankandfile.engine.steps import change, step
from rankandfile.engine.table import Sampler
from rankandfile.files.encounters import sample
from rankandfile.games import game
from tests.analysis.brawl.game import D10, Brawl, duel
from tests.analysis.chain import hero_wins
from tests.test_conformance import play_at_random

TARGETS = ("best", "anyone", "first", "weakest", "strongest", "characters", "squads")


def strays_in(start, fights=40):
    """How many fights lockstep gave up, once it is known that the rest went as they do alone."""
    endings, strays = in_lockstep(start, 5, range(fights))
    if len(strays) < fights:
        assert counted(start, endings) == counted(start, one_by_one(start, 5, endings.numbers.tolist()))
    return len(strays)


def any_l5r4_encounter(random):
    def unit(side):
        name = random.choice(list(game("l5r4").rulebook().library))
        tactics = {"target": random.choice(TARGETS), "void": random.choice(["wounds", "attack"])}
        tactics |= {"raises": 0} if random.random() < 0.3 else {}
        keys = {"use": name, "side": side, "count": random.choice([1, 1, 4]), "tactics": tactics}
        keys |= {"fear": 2} if "Typical" in name and random.random() < 0.3 else {}
        return keys | random.choice([{}, {}, {}, {"hidden": True}, {"arrives": 2}, {"arrives": 3, "hidden": True}])

    sides = ["party", "foes", *random.choices(["party", "foes", "foes", "bandits"], k=random.randint(0, 4))]
    return Encounter.read({"game": "l5r4", "units": [unit(side) for side in sides]})


@pytest.mark.parametrize("seed", range(25))
def test_any_line_up_of_the_library_goes_as_it_does_alone_and_none_is_given_up(seed):
    assert strays_in(prepared(any_l5r4_encounter(Random(seed)))[0]) == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_in_any_state_goes_as_it_does_alone(seed):
    fights = [outcome.fight for *_, outcome in play_at_random(sample("l5r4"), seed, 24)]
    strays = [strays_in(prepared(fight)[0], 12) for fight in fights[::2] if not fight.over]
    assert strays.count(0) >= len(strays) / 4  # Random play is fond of Guard, Center and grapples.


def test_fights_that_need_more_than_a_script_may_learn_are_played_alone(monkeypatch):
    start, _ = prepared(sample("l5r4"))
    monkeypatch.setattr(script, "MOST_BYTES", 600_000)
    forget_plans()
    assert strays_in(start, 120) > 0
    assert play_fights(start, 5, range(120)) == counted(start, one_by_one(start, 5, range(120)))


def test_an_interrupted_forecast_leaves_nothing_half_learnt(monkeypatch):
    def interrupt(self, figures):
        raise KeyboardInterrupt

    start, _ = prepared(sample("l5r4"))
    forget_plans()
    in_lockstep(start, 1, range(2))
    monkeypatch.setattr(memory.Column, "extend", interrupt)
    with pytest.raises(KeyboardInterrupt):
        in_lockstep(start, 5, range(40))
    monkeypatch.undo()
    assert strays_in(start) == 0


def test_a_batch_and_its_script_are_freed_without_the_garbage_collector():
    # Workers seldom run it, so a cycle of references would make memory grow with the fights.
    start, _ = prepared(sample("l5r4"))
    learnt = script.Script(start.game, start.rules)
    rounds = Rounds(learnt, start, 1, range(20))
    rounds.play()
    parts = [weakref.ref(part) for part in (learnt, rounds, rounds._turns)]
    del learnt, rounds
    assert [part() for part in parts] == [None] * 3


def test_jobs_grow_in_lockstep_and_shrink_again_if_the_fights_stray():
    jobs = Jobs()
    jobs.begin(prepared(sample("l5r4"))[0])
    for _ in range(3):
        jobs.done(Tally(fights=jobs.size), seconds=jobs.size * 1e-5)
    assert jobs.size > 5_000
    jobs.done(Tally(fights=1_000, strays=1_000), seconds=1)
    assert jobs.size < 100


def test_a_fight_draws_the_same_numbers_alone_as_beside_others():
    numbers = [0, 7, 10**7]
    together = Streams(-3, numbers)
    drawn = np.array([together.draw(np.arange(3)) for _ in range(300)]).T * 2.0**-BITS
    assert drawn.tolist() == [[stream.random() for _ in range(300)] for stream in each_stream(-3, numbers)]


def test_draws_are_uniform_and_unrelated_along_a_fight_across_fights_and_across_seeds():
    def draws(seed):
        streams = Streams(seed, range(400))
        return np.array([streams.draw(np.arange(400)) for _ in range(250)]) * 2.0**-BITS

    one, other = draws(0), draws(1)
    for first, second in ((one[1:], one[:-1]), (one[:, 1:], one[:, :-1]), (one, other)):
        counts = np.histogram2d(first.ravel(), second.ravel(), 10, [(0, 1), (0, 1)])[0]
        chi_squared = ((counts - counts.mean()) ** 2 / counts.mean()).sum()
        assert 61 < chi_squared < 149  # With 99 degrees of freedom, each is passed once in a thousand times.


@dataclass(slots=True)
class Bruises:
    damage: int = 0
    target: str = ""

    def copy(self):
        return replace(self)


FIRST = Aim(lambda block, foe: GOOD_ENOUGH)


class SteppedBrawl(SteppedGame, Brawl):
    __module__ = Brawl.__module__  # Where its rulebook is looked for.
    state_type = Bruises

    def __init__(self, after_a_hit=lambda fight, unit, target, table: None):
        self.after_a_hit = after_a_hit

    def fresh_state(self, block):
        return Bruises()

    def block(self, sheet, rules):
        return Figures(sheet.hp, sheet.skill, sheet.timid)

    def bearing(self, unit):
        return ()

    def aim(self, block):
        return FIRST

    def take_turn(self, fight, unit, table):
        strike(fight, unit, self, table)


@dataclass(frozen=True, eq=False)
class Figures:
    hp: int
    skill: int
    timid: bool


@step
def strike(fight, unit, rules, table):
    if aimed := take_aim(fight, unit, table):
        table.attacks += 1
        if table.roll(check("attack", D10, 11 - unit.block.skill), unit):
            bruise(fight, aimed[0], rules, table)
            rules.after_a_hit(fight, unit, aimed[0], table)


@change
def bruise(fight, unit, rules, table):
    rules.lose(fight, unit, 1, table)


def stepped_duel(rules):
    return muster(rules, duel({"hp": 5, "skill": 7}, {"hp": 2, "skill": 3, "count": 3}))


def test_lockstep_agrees_with_the_markov_chain():
    start = stepped_duel(SteppedBrawl())
    endings, strays = in_lockstep(start, 1, range(20_000))
    assert not strays
    assert counted(start, endings).winners["party"] / 20_000 == pytest.approx(hero_wins(5, 7, 2, 3, 3), abs=0.01)


@change
def bruise_and_then_look(fight, unit, table):
    bruise_the_first_foe(fight, unit, table)
    return unit.state.damage


@step
def bruise_the_first_foe(fight, unit, table):
    bruise(fight, take_aim(fight, unit, table)[0], SteppedBrawl(), table)


@change
def heal_afterwards(fight, unit, table):
    state = unit.state
    bruise_the_first_foe(fight, unit, table)
    state.damage -= 1


@change
def change_another(fight, unit, other, table):
    other.state.damage += 1


@change
def note_the_key(fight, unit, table):
    unit.state.damage += unit.key == "a"


@pytest.mark.parametrize(
    "overreach",
    [
        lambda fight, unit, target, table: target.state.damage,
        lambda fight, unit, target, table: fight.units,
        lambda fight, unit, target, table: fight.round,
        lambda fight, unit, target, table: change_another(fight, unit, target, table),
        lambda fight, unit, target, table: heal_afterwards(fight, unit, table),
        lambda fight, unit, target, table: note_the_key(fight, unit, table),
        lambda fight, unit, target, table: bruise_and_then_look(fight, unit, table) if unit.block.hp < 5 else None,
    ],
)
def test_a_fight_whose_step_reaches_too_far_is_played_alone(overreach):
    start = stepped_duel(SteppedBrawl(overreach))
    assert strays_in(start, 20) > 10


def test_a_forecast_in_mid_round_lets_no_one_go_twice():
    start = stepped_duel(SteppedBrawl())
    for _ in range(2):
        start.game.advance(start, Sampler(Random(0)))
    assert strays_in(start) == 0
