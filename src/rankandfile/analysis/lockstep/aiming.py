"""Whom the acting units of many fights turn to. `engine.stepped` says the same for one fight."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankandfile.analysis.endings import Ints
from rankandfile.analysis.lockstep.ranks import Ranks, heads
from rankandfile.analysis.lockstep.script import Script
from rankandfile.engine.stepped import GOOD_ENOUGH, Aim


class Aiming:
    """Each method takes some lanes and a cell of each, and returns a cell of each or `Ranks.nobody`."""

    def __init__(self, script: Script, ranks: Ranks) -> None:
        self._script, self._ranks = script, ranks
        units = ranks.units
        self._foes = ranks.side[:, None] != ranks.side
        aims = [script.game.aim(unit.block) for unit in units]
        self._aims = list(dict.fromkeys(aims))
        self._aim = np.array([self._aims.index(aim) for aim in aims])
        self._block = np.array([script.blocks.number(unit.block) for unit in units])
        self._target = np.full(ranks.nobody + 1, ranks.nobody)
        places = {unit.key: place for place, unit in enumerate(units)}
        for place, unit in enumerate(units):
            if (kept := places.get(unit.state.target)) is not None:
                self._target[place : -1 : ranks.width] = np.arange(kept, ranks.nobody, ranks.width)

    def take_aim(self, lanes: Ints, cells: Ints) -> Ints:
        """The target that each keeps to, or else a new one."""
        nobody, targets = self._ranks.nobody, self._target.take(cells)
        lacking = (~self._ranks.in_sight.take(targets)).nonzero()[0]
        if lacking.size:
            cells = cells.take(lacking)
            targets[lacking] = picked = self._pick(lanes.take(lacking), cells)
            self._target[np.where(picked == nobody, nobody, cells)] = picked
        return targets

    def next_foe(self, lanes: Ints, cells: Ints, after: Ints) -> Ints:
        """The first foe in sight that comes `after` some place."""
        width = self._ranks.width
        return self._first(lanes, self._foes[cells % width] & (np.arange(width) > after[:, None]))

    def first_ally(self, lanes: Ints, cells: Ints, wanted: Callable[[Any], bool]) -> Ints:
        """The first ally in sight whose stat block is `wanted`."""
        width = self._ranks.width
        allies = ~self._foes & ~np.eye(width, dtype=bool) & self._which(wanted)
        return self._first(lanes, allies[cells % width])

    def _which(self, wanted: Callable[[Any], bool]) -> NDArray[np.bool_]:
        return np.array([wanted(unit.block) for unit in self._ranks.units])

    def _first(self, lanes: Ints, among: NDArray[np.bool_]) -> Ints:
        ranks = self._ranks
        seen = ranks.by_lane(ranks.in_sight, lanes) & among
        return np.where(heads(seen), lanes * ranks.width + seen.argmax(axis=1), ranks.nobody)

    def _pick(self, lanes: Ints, cells: Ints) -> Ints:
        ranks = self._ranks
        places = cells - lanes * ranks.width
        picked, aims = np.full(lanes.size, ranks.nobody), self._aim.take(places)
        for number, aim in enumerate(self._aims):
            rows = (aims == number).nonzero()[0]
            if rows.size:
                seen = ranks.by_lane(ranks.in_sight, lanes.take(rows)) & self._foes.take(places.take(rows), axis=0)
                if aim.prefers:
                    preferred = self._which(aim.prefers)
                    seen &= preferred | (heads(seen & preferred) == 0)[:, None]
                picked[rows] = self._weigh(aim, cells.take(rows), places.take(rows), seen)
        return picked

    def _weigh(self, aim: Aim, cells: Ints, places: Ints, seen: NDArray[np.bool_]) -> Ints:
        """Each unit's pick of the foes in its row of `seen`."""
        ranks, best = self._ranks, np.full(cells.size, self._ranks.nobody)
        # The foes of all the rows lie end to end, and each row's stretch has its `begin` and its `count`.
        foes, count = seen.ravel().nonzero()[0], heads(seen)
        rows = count.nonzero()[0]
        begin = (count.cumsum() - count).take(rows)
        cells, places, count = cells.take(rows), places.take(rows), count.take(rows)
        to_cell = cells - places - rows * ranks.width
        first = ranks.initiative.take(cells) if aim.spreads else np.zeros_like(rows)
        block = self._block.take(places)
        pick, most = cells, np.full(rows.size, -np.inf)
        for nth in range(min(aim.reach, count.max(initial=0))):
            # One with fewer foes comes round to them again, which changes nothing.
            foe = foes.take(begin + (first + nth) % count) + to_cell
            appeal = self._script.appeal(block, ranks.condition.take(foe))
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
