"""A *condition* is all that a unit is at one moment, less who it is. Each gets a number when it is first met."""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter
from typing import Any

import numpy as np

from rankandfile.analysis.endings import FATES, Ints
from rankandfile.analysis.lockstep.memory import Column, Numbering
from rankandfile.analysis.lockstep.rehearsal import Player
from rankandfile.engine.stepped import AnySteppedGame

NOBODY = 0
"""The condition and the bearing of no unit at all."""


class Conditions:
    """Every condition met so far, with a column for each figure that is wanted of them in bulk."""

    def __init__(self, game: AnySteppedGame) -> None:
        self._game = game
        self._state = attrgetter(*(field.name for field in fields(game.state_type) if field.name != "target"))
        self._keys = Numbering[Hashable](None)
        self._ties = Numbering[tuple[int, ...]](())
        self.bearings = Numbering[Any](None)
        """Each as a stat block and a bearing."""
        self.units: list[Any] = [None]
        """A unit in each condition."""
        self.active, self.in_sight = Column(bool, False), Column(bool, False)
        self.fate, self.strength, self.bearing, self._tie = (Column(np.int64, 0) for _ in range(4))

    def number(self, unit: Player) -> int:
        """The condition that a unit is in. The unit is kept, and must not change afterwards."""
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

    def rank(self, conditions: Ints, initiative: Ints) -> Ints:
        """Numbers that sort as initiative and then the game's tie-break do."""
        ties = self._ties.things
        places = np.argsort(sorted(range(len(ties)), key=ties.__getitem__))
        ranks: Ints = initiative * len(ties) + places.take(self._tie[conditions])
        return ranks
