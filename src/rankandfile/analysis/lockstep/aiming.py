"""Whom the acting units of many fights turn to. `engine.stepped` says the same for one fight."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankandfile.analysis.endings import Ints
from rankandfile.analysis.lockstep.grid import Grid, heads
from rankandfile.analysis.lockstep.script import Script
from rankandfile.engine.stepped import GOOD_ENOUGH, Aim


class Aiming:
    """Each method takes some lanes and a cell of each, and returns a cell of each or `Grid.nobody`."""

    def __init__(self, script: Script, grid: Grid) -> None:
        self._script, self._grid = script, grid
        units = grid.units
        self._foes = grid.side[:, None] != grid.side
        aims = [script.game.aim(unit.block) for unit in units]
        self._aims = list(dict.fromkeys(aims))
        self._aim = np.array([self._aims.index(aim) for aim in aims])
        self._block = np.array([script.blocks.number(unit.block) for unit in units])
        self._target = np.full(grid.nobody + 1, grid.nobody)
        places = {unit.key: place for place, unit in enumerate(units)}
        for place, unit in enumerate(units):
            if (kept := places.get(unit.state.target)) is not None:
                self._target[place : -1 : grid.width] = np.arange(kept, grid.nobody, grid.width)

    def take_aim(self, lanes: Ints, cells: Ints) -> Ints:
        """The target that each keeps to, or else a new one."""
        nobody, targets = self._grid.nobody, self._target.take(cells)
        lacking = (~self._grid.in_sight.take(targets)).nonzero()[0]
        if lacking.size:
            cells = cells.take(lacking)
            targets[lacking] = picked = self._pick(lanes.take(lacking), cells)
            self._target[np.where(picked == nobody, nobody, cells)] = picked
        return targets

    def next_foe(self, lanes: Ints, cells: Ints, after: Ints) -> Ints:
        """The first foe in sight that comes `after` some place."""
        width = self._grid.width
        return self._first(lanes, self._foes[cells % width] & (np.arange(width) > after[:, None]))

    def first_ally(self, lanes: Ints, cells: Ints, wanted: Callable[[Any], bool]) -> Ints:
        """The first ally in sight whose stat block is `wanted`."""
        width = self._grid.width
        allies = ~self._foes & ~np.eye(width, dtype=bool) & self._which(wanted)
        return self._first(lanes, allies[cells % width])

    def _which(self, wanted: Callable[[Any], bool]) -> NDArray[np.bool_]:
        return np.array([wanted(unit.block) for unit in self._grid.units])

    def _first(self, lanes: Ints, among: NDArray[np.bool_]) -> Ints:
        grid = self._grid
        seen = grid.by_lane(grid.in_sight, lanes) & among
        return np.where(heads(seen), lanes * grid.width + seen.argmax(axis=1), grid.nobody)

    def _pick(self, lanes: Ints, cells: Ints) -> Ints:
        grid = self._grid
        places = cells - lanes * grid.width
        picked, aims = np.full(lanes.size, grid.nobody), self._aim.take(places)
        for number, aim in enumerate(self._aims):
            rows = (aims == number).nonzero()[0]
            if rows.size:
                seen = grid.by_lane(grid.in_sight, lanes.take(rows)) & self._foes.take(places.take(rows), axis=0)
                if aim.prefers:
                    preferred = self._which(aim.prefers)
                    seen &= preferred | (heads(seen & preferred) == 0)[:, None]
                picked[rows] = self._weigh(aim, cells.take(rows), places.take(rows), seen)
        return picked

    def _weigh(self, aim: Aim, cells: Ints, places: Ints, seen: NDArray[np.bool_]) -> Ints:
        """Each unit's pick of the foes in its row of `seen`."""
        grid, best = self._grid, np.full(cells.size, self._grid.nobody)
        # The foes of all the rows lie end to end, and each row's stretch has its `begin` and its `count`.
        foes, count = seen.ravel().nonzero()[0], heads(seen)
        rows = count.nonzero()[0]
        begin = (count.cumsum() - count).take(rows)
        cells, places, count = cells.take(rows), places.take(rows), count.take(rows)
        to_cell = cells - places - rows * grid.width
        first = grid.initiative.take(cells) if aim.spreads else np.zeros_like(rows)
        block = self._block.take(places)
        pick, most = cells, np.full(rows.size, -np.inf)
        for nth in range(min(aim.reach, count.max(initial=0))):
            # One with fewer foes comes round to them again, which changes nothing.
            foe = foes.take(begin + (first + nth) % count) + to_cell
            appeal = self._script.appeal(block, grid.likeness.take(foe))
            pick, most = np.where(appeal > most, foe, pick), np.maximum(appeal, most)
            if (most == GOOD_ENOUGH).any():
                best[rows] = pick
                left = (most != GOOD_ENOUGH).nonzero()[0]
                if not left.size:
                    return best
                rows, begin, first, count, to_cell, block, pick, most = (
                    each.take(left) for each in (rows, begin, first, count, to_cell, block, pick, most)
                )
        best[rows] = pick
        return best
