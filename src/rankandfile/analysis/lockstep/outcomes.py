"""The outcomes of thousands of different rolls at once, each as a `Sampler` would draw it."""

from bisect import bisect
from typing import Any

import numpy as np

from rankandfile.analysis.endings import Ints
from rankandfile.analysis.lockstep.memory import Column, Numbering
from rankandfile.analysis.luck import BITS
from rankandfile.engine.rolls import Roll

_SLICE_BITS = 10
_EDGES = np.linspace(0, 1, 2**_SLICE_BITS + 1)
_SEVERAL = -1


class Outcomes:
    """The random numbers are cut into equal slices. Nearly all of a roll's slices hold one outcome, which is noted."""

    def __init__(self) -> None:
        self._rolls = Numbering[Roll[Any]]()
        self._slices = Column(np.int32)

    def __len__(self) -> int:
        return len(self._rolls.things)

    def number(self, roll: Roll[Any]) -> int:
        """The number by which `drawn` knows a roll."""
        known = len(self)
        if (number := self._rolls.number(roll)) == known:
            if not roll.outcomes:
                roll.tabulate()
            edges = np.searchsorted(roll.bounds, _EDGES, "right")
            self._slices.extend(np.where(edges[:-1] == edges[1:], edges[1:], _SEVERAL))
        return number

    def drawn(self, rolls: Ints, draws: Ints) -> Ints:
        """Which of its outcomes each roll has."""
        outcomes = self._slices[(rolls << _SLICE_BITS) | (draws >> (BITS - _SLICE_BITS))]
        if (unclear := (outcomes == _SEVERAL).nonzero()[0]).size:
            pairs = zip(rolls[unclear].tolist(), (draws[unclear] * 2.0**-BITS).tolist(), strict=True)
            outcomes[unclear] = [bisect(self._rolls.things[roll].bounds, draw) for roll, draw in pairs]
        return outcomes
