"""The units of many fights, side by side in flat arrays. A *lane* is one fight, and a *cell* is one unit of it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankandfile.analysis.endings import FATES, Ints, Verdict, verdict_of
from rankandfile.analysis.lockstep.likenesses import NOBODY, Likenesses
from rankandfile.analysis.lockstep.rehearsal import Likeness
from rankandfile.engine.fight import AnyFight

MOST_SIDES = 8

_FIGHTING = FATES.index("fighting")


class Grid:
    """What `Fight` is to one fight: each unit's likeness, who is in sight, and whether it is over."""

    def __init__(self, likenesses: Likenesses, start: AnyFight, lanes: int) -> None:
        self._likenesses = likenesses
        self.units, sides = list(start.units.values()), list(start.left)
        """As they start, each at its *place* in a lane."""
        self.width = len(self.units)
        self.side = np.array([sides.index(unit.side) for unit in self.units])
        self.nobody = lanes * self.width
        """A last cell, which holds no unit."""
        self.likeness = np.append(np.tile([likenesses.number(Likeness(unit)) for unit in self.units], lanes), NOBODY)
        self.initiative = np.append(np.tile([unit.initiative or 0 for unit in self.units], lanes), 0)
        self.in_sight = likenesses.in_sight[self.likeness]

        self._sides, self._left = len(sides), np.tile(list(start.left.values()), lanes)
        self.verdicts = [_verdict(start, standing) for standing in range(2 ** len(sides))]
        self.standing = np.full(lanes, sum(1 << side for side, left in enumerate(start.left.values()) if left))
        """The sides that have units left, one bit each, which is also an index into `verdicts`."""
        self._decided = np.array([over for over, _ in self.verdicts])
        self.going = np.full(lanes, True)

    def by_lane(self, of_cells: NDArray[Any], lanes: Ints) -> NDArray[Any]:
        """A row for each of these lanes, from an array with an entry for each cell."""
        return of_cells[:-1].reshape(-1, self.width).take(lanes, axis=0)

    def active(self, cells: Ints) -> NDArray[np.bool_]:
        """Whether each of these is on the field and fighting."""
        return self._likenesses.active[self.likeness.take(cells)]

    def change(self, cells: Ints, before: Ints, after: Ints) -> None:
        """Give these cells, no two of one lane, new likenesses."""
        changed = (before != after).nonzero()[0]
        if not changed.size:
            return
        fate, cells, after = self._likenesses.fate, cells.take(changed), after.take(changed)
        self.likeness[cells] = after
        self.in_sight[cells] = self._likenesses.in_sight[after]
        out = (fate[after] != _FIGHTING).nonzero()[0]
        if out.size:
            self._fall(cells.take(out).compress(fate[before.take(changed.take(out))] == _FIGHTING))

    def _fall(self, cells: Ints) -> None:
        lanes = cells // self.width
        sides = self.side.take(cells - lanes * self.width)
        counts = lanes * self._sides + sides
        self._left[counts] = left = self._left.take(counts) - 1
        beaten = (left == 0).nonzero()[0]
        lanes = lanes.take(beaten)
        self.standing[lanes] -= 1 << sides.take(beaten)
        self.going[lanes] &= ~self._decided.take(self.standing.take(lanes))


def heads(marked: NDArray[np.bool_]) -> Ints:
    """How many are marked in each row. `sum` takes several times as long over short rows."""
    small = marked.view(np.uint8).astype(np.min_scalar_type(marked.shape[1]), copy=False)
    counts: Ints = np.einsum("ij->i", small).astype(np.int64)
    return counts


def _verdict(start: AnyFight, standing: int) -> Verdict:
    fight = AnyFight(start.game, start.rules, start.house, start.name, start.scene)
    fight.left = {side: standing >> bit & 1 for bit, side in enumerate(start.left)}
    start.game.judge(fight)
    return verdict_of(fight)
