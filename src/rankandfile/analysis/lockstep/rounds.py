"""Carrying many fights through their rounds, in the order that `InitiativeGame` keeps for one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankandfile.analysis.endings import Endings, Ints
from rankandfile.analysis.lockstep.grid import Grid
from rankandfile.analysis.lockstep.script import END, Script
from rankandfile.analysis.lockstep.turns import Turns
from rankandfile.engine import limits
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.muster import come_on, is_due
from rankandfile.engine.plans import plan
from rankandfile.engine.stepped import AnySteppedGame
from rankandfile.engine.steps import Step
from rankandfile.engine.table import Table
from rankandfile.engine.units import AnyUnit

_ROOM = 2 ** limits.UNITS.bit_length()  # For a unit's place, in a key that sorts by rank first.


class _Hooks(NamedTuple):
    """What a game does to one unit at each point of a round."""

    initiative: Step
    turn: Step
    rest_of_turn: Step
    reaction: Step
    arrival: Step


@plan
def _hooks(game: AnySteppedGame) -> _Hooks:
    def take_turn(fight: AnyFight, unit: AnyUnit, table: Table) -> None:
        game.start_turn(fight, unit, table)
        game.act(fight, unit, table)

    def arrive(fight: AnyFight, unit: AnyUnit, table: Table) -> None:
        come_on(unit)
        game.joined(fight, unit, table)

    return _Hooks(*(Step(rule, "change") for rule in (game.roll_initiative, take_turn, game.act, game.react, arrive)))


class Rounds:
    """All the fights are in the same round, and the same units have come on and been seated in each."""

    def __init__(self, script: Script, start: AnyFight, seed: int, numbers: Sequence[int]) -> None:
        self._script, self._hooks, self._start = script, _hooks(script.game), start
        self._numbers = np.array(numbers)
        self._grid = Grid(script.likenesses, start, len(numbers))
        self._units = self._grid.units
        self._turns = Turns(script, self._grid, seed, numbers)
        self._rounds = np.full(len(numbers), start.round)
        self._lanes = np.arange(len(numbers))
        """Those that were going as this round began."""
        self._order = np.tile(np.array([self._units.index(unit) for unit in start.order], np.int64), (len(numbers), 1))
        """For each of them, the places of its units from first to act to last."""

    def play(self) -> None:
        """Play every fight out, as `endings.play_out` does one."""
        hooks, start, turns = self._hooks, self._start, self._turns
        turns.round = start.round
        self._seat([place for place, unit in enumerate(self._units) if unit.active])
        if start.turn:
            turns.one(self._lanes, self._units.index(start.turn), hooks.rest_of_turn)
        waiting = np.array([unit in start.to_act or unit not in start.order for unit in self._units])
        order = self._order.compress(waiting.take(self._order).ravel()).reshape(self._lanes.size, -1)
        due = dict(enumerate(self._units))
        for _ in range(limits.ROUNDS):
            turns.in_order(self._lanes, order, hooks.turn)
            going = self._grid.going.take(self._lanes)
            self._lanes, self._order = self._lanes.compress(going), self._order.compress(going, axis=0)
            if not self._lanes.size:
                return
            self._react()
            turns.round += 1
            self._rounds[self._lanes] = turns.round
            arriving = [place for place, unit in due.items() if is_due(unit, turns.round)]
            for place in arriving:
                turns.one(self._lanes, place, hooks.arrival)
                del due[place]
            self._seat(arriving)
            order = self._order

    def endings(self) -> tuple[Endings, list[int]]:
        """How they ended, and the numbers of those that were given up."""
        grid, likenesses, strayed = self._grid, self._script.likenesses, self._turns.strayed
        kept = (~strayed).nonzero()[0]
        last = grid.by_lane(grid.likeness, kept)
        endings = Endings(
            numbers=self._numbers[kept],
            attacks=int(self._turns.attacks[kept].sum()),
            verdicts=grid.verdicts,
            verdict=grid.standing[kept],
            rounds=self._rounds[kept],
            fates=likenesses.fate[last],
            strengths=likenesses.strength[last],
        )
        return endings, self._numbers[strayed].tolist()

    def _react(self) -> None:
        """Few units do anything as a round ends, so all are asked at once which would."""
        hooks, grid, lanes = self._hooks, self._grid, self._lanes
        before = grid.by_lane(grid.likeness, lanes)
        present = np.bincount(before.ravel())
        met, opening = present.nonzero()[0], self._script.opening(hooks.reaction)
        following, after = self._script.changed(np.full(met.size, opening), met, self._turns.round)
        restless = np.full(present.size, False)
        restless[met] = (following != END) | (after != met)
        if restless.any():
            for place, reacting in enumerate(restless.take(before.T)):
                if reacting.any():
                    self._turns.one(lanes.compress(reacting), place, hooks.reaction)

    def _seat(self, places: list[int]) -> None:
        grid, lanes = self._grid, self._lanes
        first_cells = lanes * grid.width
        unseated = [place for place in places if self._units[place].initiative is None]
        places = [place for place in unseated if grid.active(first_cells + place).any()]
        if not places:
            return
        for place in places:
            grid.initiative[first_cells + place] = self._turns.one(lanes, place, self._hooks.initiative)
        rank = self._script.likenesses.rank(grid.likeness, grid.initiative)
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
