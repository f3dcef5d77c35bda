"""How some fights ended, and the plain way to find out: by playing them one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from rankandfile.analysis.luck import each_stream
from rankandfile.engine import limits
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.table import Sampler, Table
from rankandfile.engine.units import Fate

Ints = NDArray[np.int64]

FATES: tuple[Fate, ...] = get_args(Fate)

Verdict = tuple[bool, str | None]
"""Whether a fight is over, and who won it."""

UNDECIDED: Verdict = (False, None)


@dataclass(frozen=True, slots=True)
class Endings:
    """Each array has a row for each fight. The last two have a column for each unit that was there at the start."""

    numbers: Ints
    attacks: int
    verdicts: Sequence[Verdict]
    verdict: Ints
    """Which of `verdicts`."""
    rounds: Ints
    fates: Ints
    """Which of `FATES`."""
    strengths: Ints


def verdict_of(fight: AnyFight) -> Verdict:
    """How a fight stands."""
    return (True, fight.winner) if fight.over else UNDECIDED


def play_out(fight: AnyFight, table: Table) -> None:
    """Play by everyone's tactics until the fight is over, or has gone on too long to be decided."""
    for _ in range(limits.ROUNDS):
        if fight.over:
            return
        fight.game.play_round(fight, table)


def one_by_one(start: AnyFight, seed: int, numbers: Sequence[int]) -> Endings:
    """Play these fights of a seed."""
    strength, fate_numbers = start.game.strength, {fate: number for number, fate in enumerate(FATES)}
    verdicts: dict[Verdict, int] = {}
    attacks, verdict, rounds, fates, strengths = 0, [], [], [], []
    for luck in each_stream(seed, numbers):
        fight, table = start.copy(), Sampler(luck)
        units = list(fight.units.values())
        play_out(fight, table)
        attacks += table.attacks
        verdict.append(verdicts.setdefault(verdict_of(fight), len(verdicts)))
        rounds.append(fight.round)
        fates.append([fate_numbers[unit.fate] for unit in units])
        strengths.append([strength(unit) for unit in units])
    columns = (np.array(each, np.int64) for each in (verdict, rounds, fates, strengths))
    return Endings(np.array(numbers), attacks, list(verdicts), *columns)
