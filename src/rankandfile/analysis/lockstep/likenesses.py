"""Numbers for the likenesses of units, so that an array can hold the whole state of a fight."""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter
from typing import Any

import numpy as np

from rankandfile.analysis.endings import FATES, Ints
from rankandfile.analysis.lockstep.memory import Column, Numbering
from rankandfile.analysis.lockstep.rehearsal import Likeness
from rankandfile.engine.stepped import AnySteppedGame

NOBODY = 0
"""The likeness and the bearing of no unit at all."""


class Likenesses:
    """Every likeness met so far, with a column for each figure that is wanted of them in bulk."""

    def __init__(self, game: AnySteppedGame) -> None:
        self._game = game
        self._state = attrgetter(*(field.name for field in fields(game.state_type) if field.name != "target"))
        self._keys = Numbering[Hashable](None)
        self._ties = Numbering[tuple[int, ...]](())
        self.bearings = Numbering[Any](None)
        """Each as a stat block and a bearing."""
        self.units: list[Any] = [None]
        """The likenesses themselves."""
        self.active, self.in_sight = Column(bool, False), Column(bool, False)
        self.fate, self.strength, self.bearing, self._tie = (Column(np.int64, 0) for _ in range(4))

    def number(self, unit: Likeness) -> int:
        """The number of a likeness, which is kept and must not change afterwards."""
        number = self._keys.number((unit.block, unit.fate, unit.active, unit.tag.hidden, self._state(unit.state)))
        if number == len(self.units):
            self.units.append(unit)
            self.active.append(unit.active)
            self.in_sight.append(unit.active and not unit.tag.hidden)
            self.fate.append(FATES.index(unit.fate))
            self.strength.append(self._game.strength(unit))
            self.bearing.append(self.bearings.number((unit.block, self._game.bearing(unit))))
            self._tie.append(self._ties.number(self._game.tie_break(unit)))
        return number

    def rank(self, likenesses: Ints, initiative: Ints) -> Ints:
        """Numbers that sort as initiative and then the game's tie-break do."""
        ties = self._ties.things
        places = np.argsort(sorted(range(len(ties)), key=ties.__getitem__))
        ranks: Ints = initiative * len(ties) + places.take(self._tie[likenesses])
        return ranks
