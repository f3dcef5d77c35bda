"""Carrying many fights through their rounds, in the order that `InitiativeGame` keeps for one."""

from collections.abc import Sequence
from threading import local

import numpy as np
from numpy.typing import NDArray

from rankandfile.analysis.endings import Endings, Ints
from rankandfile.analysis.lockstep.ranks import MOST_SIDES, Ranks
from rankandfile.analysis.lockstep.script import END, Script
from rankandfile.analysis.lockstep.turns import Turns
from rankandfile.engine import limits
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.muster import come_on, is_due
from rankandfile.engine.plans import plan
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.stepped import AnySteppedGame, SteppedGame
from rankandfile.engine.steps import Step
from rankandfile.engine.table import Table
from rankandfile.engine.units import AnyUnit

_ROOM = 2 ** limits.UNITS.bit_length()  # For a unit's place, in a key that sorts by rank first.


def can_step(start: AnyFight) -> bool:
    """Whether fights from this start can be played in lockstep."""
    return isinstance(start.game, SteppedGame) and len(start.left) <= MOST_SIDES and not start.over


def is_too_varied(start: AnyFight) -> bool:
    """Whether this line-up by itself has met more situations than a script may learn."""
    company: _Company | None = getattr(_shelf(), "company", None)
    blocks = {unit.block for unit in start.units.values()}
    return company is not None and company.script.full and blocks.issuperset(company.script.blocks.things)


def in_lockstep(start: AnyFight, seed: int, numbers: Sequence[int]) -> tuple[Endings, list[int]]:
    """Play these fights of a seed. Returns how they ended, and the numbers of any that must be played one by one."""
    assert isinstance(start.game, SteppedGame)
    fights = _Fights(_company(start.game, start), start, seed, numbers)
    fights.play()
    return fights.endings()


class _Company:
    """A game's script, and the beats at which its hooks open."""

    def __init__(self, game: AnySteppedGame, rules: Rulebook) -> None:
        def take_turn(fight: AnyFight, unit: AnyUnit, table: Table) -> None:
            game.start_turn(fight, unit, table)
            game.act(fight, unit, table)

        def arrive(fight: AnyFight, unit: AnyUnit, table: Table) -> None:
            come_on(unit)
            game.joined(fight, unit, table)

        self.script = Script(game, rules)
        self.initiative, self.turn, self.rest_of_turn, self.reaction, self.arrival = (
            self.script.opening(Step(hook, "change"))
            for hook in (game.roll_initiative, take_turn, game.act, game.react, arrive)
        )


@plan
def _shelf() -> local:
    """Where each thread keeps its latest company, so that one forecast's jobs, and the next forecast, share it."""
    return local()


def _company(game: AnySteppedGame, start: AnyFight) -> _Company:
    company: _Company | None = getattr(_shelf(), "company", None)
    if company is None or company.script.rules is not start.rules or company.script.full:
        _shelf().company = company = _Company(game, start.rules)
    return company


class _Fights:
    """They are all in the same round, and the same units have come on and been seated in each."""

    def __init__(self, company: _Company, start: AnyFight, seed: int, numbers: Sequence[int]) -> None:
        self._company, self._start, self._numbers = company, start, np.array(numbers)
        self._units = list(start.units.values())
        self._ranks = Ranks(company.script.conditions, start, len(numbers))
        self._turns = Turns(company.script, self._ranks, seed, numbers)
        self._rounds = np.full(len(numbers), start.round)
        self._lanes = np.arange(len(numbers))
        self._order = np.tile(np.array([self._units.index(unit) for unit in start.order], np.int64), (len(numbers), 1))

    def play(self) -> None:
        company, start, turns = self._company, self._start, self._turns
        turns.round = start.round
        self._seat([place for place, unit in enumerate(self._units) if unit.active])
        if start.turn:
            turns.one(self._lanes, self._units.index(start.turn), company.rest_of_turn)
        waiting = np.array([unit in start.to_act or unit not in start.order for unit in self._units])
        order = self._order.compress(waiting.take(self._order).ravel()).reshape(self._lanes.size, -1)
        due = dict(enumerate(self._units))
        for _ in range(limits.ROUNDS):
            turns.in_order(self._lanes, order, company.turn)
            going = self._ranks.going.take(self._lanes)
            self._lanes, self._order = self._lanes.compress(going), self._order.compress(going, axis=0)
            if not self._lanes.size:
                return
            self._react()
            turns.round += 1
            self._rounds[self._lanes] = turns.round
            arriving = [place for place, unit in due.items() if is_due(unit, turns.round)]
            for place in arriving:
                turns.one(self._lanes, place, company.arrival)
                del due[place]
            self._seat(arriving)
            order = self._order

    def endings(self) -> tuple[Endings, list[int]]:
        ranks, conditions, strayed = self._ranks, self._company.script.conditions, self._turns.strayed
        kept = (~strayed).nonzero()[0]
        last = ranks.by_lane(ranks.condition, kept)
        endings = Endings(
            numbers=self._numbers[kept],
            attacks=int(self._turns.attacks[kept].sum()),
            verdicts=ranks.verdicts,
            verdict=ranks.standing[kept],
            rounds=self._rounds[kept],
            fates=conditions.fate[last],
            strengths=conditions.strength[last],
        )
        return endings, self._numbers[strayed].tolist()

    def _react(self) -> None:
        """Few units do anything as a round ends, so all are asked at once which would."""
        company, ranks, lanes = self._company, self._ranks, self._lanes
        before = ranks.by_lane(ranks.condition, lanes)
        met = np.bincount(before.ravel()).nonzero()[0]
        following, after = company.script.changed(np.full(met.size, company.reaction), met, self._turns.round)
        if (restless := met[(following != END) | (after != met)]).size:
            reacting = np.isin(before, restless)
            for place in np.flatnonzero(reacting.any(axis=0)).tolist():
                self._turns.one(lanes[reacting[:, place]], place, company.reaction)

    def _seat(self, places: list[int]) -> None:
        ranks, lanes = self._ranks, self._lanes
        first_cells = lanes * ranks.width
        unseated = [place for place in places if self._units[place].initiative is None]
        places = [place for place in unseated if ranks.active(first_cells + place).any()]
        if not places:
            return
        for place in places:
            ranks.initiative[first_cells + place] = self._turns.one(lanes, place, self._company.initiative)
        rank = self._company.script.conditions.rank(ranks.condition, ranks.initiative)
        if not self._order.size:
            newcomers = np.array(places)
            keys = newcomers - rank.take(first_cells[:, None] + newcomers) * _ROOM
            self._order = np.sort(keys, axis=1) & (_ROOM - 1)
            return
        for place in places:
            slower = rank.take(first_cells[:, None] + self._order) < rank.take(first_cells + place)[:, None]
            self._order = _inserted(self._order, place, slower)


def _inserted(order: Ints, place: int, slower: NDArray[np.bool_]) -> Ints:
    """Each row of `order`, with a unit put just ahead of the first that is slower, or last."""
    lanes, seated = order.shape
    ahead_of = np.append(slower, np.full((lanes, 1), True), axis=1).argmax(axis=1)
    others = np.arange(seated + 1) != ahead_of[:, None]
    longer = np.full(others.shape, place)
    longer[others] = order.ravel()
    return longer
