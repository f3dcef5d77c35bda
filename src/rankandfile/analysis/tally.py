"""Playing fights by the thousand and counting how they end. This is all that a worker does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rankandfile.analysis.endings import FATES, Endings, Ints, one_by_one
from rankandfile.analysis.lockstep.batch import can_step, in_lockstep, is_too_varied
from rankandfile.engine.encounter import PARTY
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.units import Fate

_WORTH_STEPPING = 100  # Fewer fights are quicker one by one.
_GRADES = 100  # Steps from no loss to total loss, in ranking fights.

Grade = tuple[int, int]
"""How well a fight went for the party: lost, neither or won as -1, 0 or 1, and then the balance of losses."""


@dataclass(slots=True)
class Tally:
    """Whole-number counts, whose size does not grow with the fights and which add up in any order."""

    fights: int = 0
    attacks: int = 0
    undecided: int = 0
    winners: Counter[str | None] = field(default_factory=Counter)
    """Of the fights that ended. None is a draw."""
    rounds: Counter[int] = field(default_factory=Counter)
    endings: dict[str, Counter[tuple[Fate, int]]] = field(default_factory=dict)
    """For each unit's key, its fate and the strength that it had left."""
    grades: Counter[Grade] = field(default_factory=Counter)
    first_of_grade: dict[Grade, int] = field(default_factory=dict)
    """The number of the earliest fight with each grade."""
    strays: int = field(default=0, compare=False)
    """Those that lockstep gave up on."""

    def add(self, other: "Tally") -> None:
        """Count in other fights from the same start."""
        self.fights += other.fights
        self.attacks += other.attacks
        self.undecided += other.undecided
        self.strays += other.strays
        self.winners.update(other.winners)
        self.rounds.update(other.rounds)
        self.grades.update(other.grades)
        for key, endings in other.endings.items():
            self.endings.setdefault(key, Counter()).update(endings)
        for grade, number in other.first_of_grade.items():
            self.first_of_grade[grade] = min(number, self.first_of_grade.get(grade, number))


def home_side(fight: AnyFight) -> str:
    """The side from whose view a fight goes well or badly: the party, or else the first."""
    return PARTY if PARTY in fight.left or len(fight.left) < 2 else next(iter(fight.left))


def play_fights(start: AnyFight, seed: int, numbers: range) -> Tally:
    """Play these fights of a seed."""
    if len(numbers) < _WORTH_STEPPING or not can_step(start):
        return counted(start, one_by_one(start, seed, numbers))
    tally = Tally()
    strays: Sequence[int] = numbers
    if not is_too_varied(start):
        endings, strays = in_lockstep(start, seed, numbers)
        tally = counted(start, endings)
    if strays:
        tally.add(counted(start, one_by_one(start, seed, strays)))
    tally.strays = len(strays)
    return tally


def counted(start: AnyFight, endings: Endings) -> Tally:
    """The tally of some fights."""
    tally = Tally(len(endings.numbers), endings.attacks, endings={key: Counter() for key in start.units})
    for which, count in _counts(endings.verdict):
        over, winner = endings.verdicts[which]
        if over:
            tally.winners[winner] += count
        else:
            tally.undecided += count
    decided = np.array([over for over, _ in endings.verdicts]).take(endings.verdict)
    tally.rounds.update(dict(_counts(endings.rounds[decided])))

    by_unit, units = list(tally.endings.values()), len(start.units)
    for packed, count in _counts((endings.strengths * len(FATES) + endings.fates) * units + np.arange(units)):
        strength, fate = divmod(packed // units, len(FATES))
        by_unit[packed % units][FATES[fate], strength] = count

    home = home_side(start)
    results = np.array([0 if side is None else 1 if side == home else -1 for _, side in endings.verdicts])
    balances = (endings.strengths * _weights(start)).sum(axis=1).astype(np.int64)
    grades = balances * 3 + results.take(endings.verdict) + 1
    found = np.unique(grades, return_index=True, return_counts=True)
    for packed, first, count in zip(*(each.tolist() for each in found), strict=True):
        grade = (packed % 3 - 1, packed // 3)
        tally.grades[grade], tally.first_of_grade[grade] = count, int(endings.numbers[first])
    return tally


def _counts(values: Ints) -> "zip[tuple[Any, Any]]":
    found, counts = np.unique(values, return_counts=True)
    return zip(found.tolist(), counts.tolist(), strict=True)


def _weights(fight: AnyFight) -> list[float]:
    """What a point of each unit's strength counts for: every unit alike within its side, the foes against."""
    home = home_side(fight)
    sizes = Counter(unit.side == home for unit in fight.units.values())
    return [
        (_GRADES if unit.side == home else -_GRADES) / sizes[unit.side == home] / max(fight.game.strength(unit), 1)
        for unit in fight.units.values()
    ]
