"""Carrying many fights through their turns, each at its own beat."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rankandfile.analysis.endings import Ints
from rankandfile.analysis.lockstep.aiming import Aiming
from rankandfile.analysis.lockstep.grid import Grid, heads
from rankandfile.analysis.lockstep.script import END, Kind, Script
from rankandfile.analysis.luck import Streams
from rankandfile.engine.steps import Step


class Turns:
    """Each method for a kind of beat takes the lanes that are at such beats, and returns their next beats."""

    def __init__(self, script: Script, grid: Grid, seed: int, numbers: Sequence[int]) -> None:
        lanes = len(numbers)
        self.round = 0
        self.attacks = np.zeros(lanes, np.int64)
        self.strayed = np.full(lanes, False)
        self._script, self._grid, self._luck = script, grid, Streams(seed, numbers)
        self._aiming = Aiming(script, grid)
        self._acting, self._facing = np.zeros(lanes, np.int64), np.zeros(lanes, np.int64)
        self._last_foe = np.full(lanes, -1)

    def one(self, lanes: Ints, place: int, step: Step) -> Ints:
        """Have the unit at one place of each lane take a step, and all that follows. Returns the step's results."""
        self._acting[lanes] = lanes * self._grid.width + place
        beats = np.full(lanes.size, self._script.opening(step))
        while (self._advance(lanes, beats) != Kind.END).any():
            pass
        return self._script.result[beats]

    def in_order(self, lanes: Ints, order: Ints, step: Step) -> None:
        """The same for each active unit in a row of `order`, one after another, for as long as its fight goes on."""
        grid, opening = self._grid, self._script.opening(step)
        cells = order + (lanes * grid.width)[:, None]
        waiting = grid.active(cells)
        queue, counts = cells.compress(waiting.ravel()), heads(waiting)
        stop = counts.cumsum()  # Each lane has a stretch of the queue.
        at = stop - counts
        beats, busy = np.full(lanes.size, END), np.full(lanes.size, False)
        while True:
            stays = busy | ((at < stop) & grid.going.take(lanes))
            if not stays.all():
                rows = stays.nonzero()[0]
                lanes, beats, busy, at, stop = (each.take(rows) for each in (lanes, beats, busy, at, stop))
            if not lanes.size:
                return
            free = (~busy).nonzero()[0]
            self._acting[lanes.take(free)] = next_up = queue.take(at.take(free))
            at[free] += 1
            beats[free] = np.where(grid.active(next_up), opening, END)  # It may have fallen since the round began.
            busy = self._advance(lanes, beats) != Kind.END.value

    def _advance(self, lanes: Ints, beats: Ints) -> NDArray[np.int8]:
        """Move `beats` on by one pass, and return their kinds."""
        kinds = self._script.kind[beats]
        for kind, play in self._PASS:
            rows = (kinds == kind).nonzero()[0]
            if rows.size:
                beats[rows] = following = play(self, lanes.take(rows), beats.take(rows))
                kinds[rows] = self._script.kind[following]
        return kinds

    def _own_change(self, lanes: Ints, beats: Ints) -> Ints:
        return self._change(self._acting.take(lanes), beats)

    def _their_change(self, lanes: Ints, beats: Ints) -> Ints:
        return self._change(self._facing.take(lanes), beats)

    def _change(self, cells: Ints, beats: Ints) -> Ints:
        before = self._grid.likeness.take(cells)
        following, after = self._script.changed(beats, before, self.round)
        self._grid.change(cells, before, after)
        return following

    def _aim(self, lanes: Ints, beats: Ints) -> Ints:
        return self._face(lanes, beats, self._aiming.take_aim(lanes, self._acting.take(lanes)))

    def _ally(self, lanes: Ints, beats: Ints) -> Ints:
        allies = np.empty_like(lanes)
        for beat in np.unique(beats).tolist():
            asking = lanes[beats == beat]
            allies[beats == beat] = self._aiming.first_ally(asking, self._acting[asking], self._script.wanted(beat))
        return self._face(lanes, beats, allies)

    def _each_foe(self, lanes: Ints, beats: Ints) -> Ints:
        foes = self._aiming.next_foe(lanes, self._acting.take(lanes), self._last_foe.take(lanes))
        self._last_foe[lanes] = np.where(foes == self._grid.nobody, -1, foes % self._grid.width)
        return self._face(lanes, beats, foes)

    def _face(self, lanes: Ints, beats: Ints, cells: Ints) -> Ints:
        self._facing[lanes] = cells
        return self._script.faced(beats, self._grid.likeness.take(cells))

    def _roll(self, lanes: Ints, beats: Ints) -> Ints:
        self.attacks[lanes] += self._script.attacks[beats]
        return self._script.rolled(beats, self._luck.draw(lanes))

    def _stray(self, lanes: Ints, beats: Ints) -> Ints:
        self.strayed[lanes], self._grid.going[lanes] = True, False
        return np.full(lanes.size, END)

    # In this order a plain attack is over in one pass.
    _PASS = (
        (Kind.OWN_CHANGE.value, _own_change),
        (Kind.EACH_FOE.value, _each_foe),
        (Kind.ALLY.value, _ally),
        (Kind.AIM.value, _aim),
        (Kind.OWN_CHANGE.value, _own_change),
        (Kind.ROLL.value, _roll),
        (Kind.ROLL.value, _roll),
        (Kind.THEIR_CHANGE.value, _their_change),
        (Kind.STRAY.value, _stray),
    )
