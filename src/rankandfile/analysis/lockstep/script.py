"""All that has been learnt of a game's steps.

A *beat* is what remains of a turn: one task, and the beat after it. For each beat the script knows which comes next,
given a unit's likeness, the outcome of a roll or the unit turned to. What it does not know, it rehearses.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankandfile.analysis.endings import Ints
from rankandfile.analysis.lockstep.likenesses import NOBODY, Likenesses
from rankandfile.analysis.lockstep.memory import Column, Memo, Numbering
from rankandfile.analysis.lockstep.outcomes import Outcomes
from rankandfile.analysis.lockstep.rehearsal import Cue, Double, Likeness, OutOfReach, Question, Rehearsal, Stage
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.stepped import AnySteppedGame
from rankandfile.engine.steps import Step

MOST_BYTES = 55_000_000
"""Roughly, what a script may take up. Fights that need it to learn more are played one by one."""

_LESSON_BYTES, _THING_BYTES, _ROLL_BYTES = 120, 450, 8_000  # A thing is a beat or a likeness.
_MOST_APPEALS = 50_000

_SHIFT = 21  # Up to three numbers are packed into one key.
_MASK = 2**_SHIFT - 1

Task = Cue | Question | int
"""A number is what the opening step returned."""


class Kind(IntEnum):
    """What a beat waits for."""

    END = auto()
    STRAY = auto()
    OWN_CHANGE = auto()
    THEIR_CHANGE = auto()
    AIM = auto()
    ALLY = auto()
    EACH_FOE = auto()
    ROLL = auto()


END, STRAY = 0, 1
"""The first two beats, which end a turn, and give a fight up to be played by itself."""


class Script:
    """It serves any fight under one rulebook, in one thread at a time."""

    def __init__(self, game: AnySteppedGame, rules: Rulebook) -> None:
        self.game, self.rules = game, rules
        self.likenesses = Likenesses(game)
        self.blocks = Numbering[Any]()
        """The stat blocks that it has played."""
        self.kind = Column(np.int8, Kind.END, Kind.STRAY)
        self.attacks, self.result, self._roll, self._dated = (Column(np.int64, 0, 0) for _ in range(4))
        self._beats: list[tuple[Any, int]] = [(None, END), (None, END)]
        self._numbers: dict[tuple[Task, int], int] = {}
        self._outcomes = Outcomes()
        self._changes, self._answers = Memo(np.int64), Memo(np.int64)
        self._appeals = Memo(float)

    @property
    def fullness(self) -> float:
        """The share of `MOST_BYTES` that it takes up. Past 1 it learns no more."""
        lessons = len(self._changes.known) + len(self._answers.known)
        things = len(self._numbers) + len(self.likenesses.units)
        return (_LESSON_BYTES * lessons + _THING_BYTES * things + _ROLL_BYTES * len(self._outcomes)) / MOST_BYTES

    def opening(self, change: Step) -> int:
        """The beat at which the acting unit undergoes a change. The beat at its end has the step's `result`."""
        return self._beat(Cue(change, (Double(acting=True),)), END)

    def changed(self, beats: Ints, likenesses: Ints, round_number: int) -> tuple[Ints, Ints]:
        """The next beats, and the likenesses that these changes leave."""
        # Once a beat is known to depend on the round, it is learnt afresh for each.
        dates = self._dated[beats] * (round_number << 2 * _SHIFT)
        packed = self._changes.each(dates | (beats << _SHIFT) | likenesses, partial(self._change, round_number))
        return packed >> _SHIFT, packed & _MASK

    def faced(self, beats: Ints, likenesses: Ints) -> Ints:
        """The next beats, given the likeness of the unit that each has turned to."""
        return self._answers.each((beats << _SHIFT) | self.likenesses.bearing[likenesses], self._answer)

    def rolled(self, beats: Ints, draws: Ints) -> Ints:
        """The next beats, given a random number for each."""
        return self._answers.each((beats << _SHIFT) | self._outcomes.drawn(self._roll[beats], draws), self._answer)

    def wanted(self, beat: int) -> Callable[[Any], bool]:
        """The test of a stat block by which a beat looks for an ally."""
        wanted: Callable[[Any], bool] = self._beats[beat][0].wanted
        return wanted

    def appeal(self, blocks: Ints, likenesses: Ints) -> NDArray[np.float64]:
        """The appeal, to units with some of `blocks`, of foes with some likenesses."""
        if len(self._appeals.known) > _MOST_APPEALS:
            self._appeals.known.clear()
        return self._appeals.each((blocks << _SHIFT) | likenesses, self._appeal)

    def _appeal(self, key: int) -> float:
        block = self.blocks.things[key >> _SHIFT]
        return self.game.aim(block).appeal(block, self.likenesses.units[key & _MASK])

    def _change(self, round_number: int, key: int) -> int:
        beat, likeness = key >> _SHIFT & _MASK, key & _MASK
        (cue, then), stage = self._beats[beat], Stage(self.rules, round_number)
        following, after = self._rehearse(cue, then, stage, self.likenesses.units[likeness])
        if stage.dated:
            self._dated[beat] = 1
        return following << _SHIFT | (self.likenesses.number(after) if after else likeness)

    def _answer(self, key: int) -> int:
        beat, number = key >> _SHIFT, key & _MASK
        task, then = self._beats[beat]
        if isinstance(task, Question):
            answer = task.roll.outcomes[number] if task.roll else self._found(number)
            return self._beat(Cue(task.cue.step, task.cue.arguments, (*task.cue.answers, answer)), then)
        if found := self._found(number):  # Each foe in turn leads back to this same beat.
            _, rule, figure = task.arguments
            return self._beat(Cue(Step(rule, "step"), (found[0], figure)), beat)
        return then

    def _found(self, number: int) -> tuple[Double, Any] | None:
        if number == NOBODY:
            return None
        block, bearing = self.likenesses.bearings.things[number]
        return Double(False, block), bearing

    def _rehearse(self, cue: Cue, then: int, stage: Stage, unit: Likeness | None = None) -> tuple[int, Likeness | None]:
        if self.fullness > 1:
            return STRAY, None
        rehearsal = Rehearsal(cue, unit)
        try:
            result = rehearsal.run(stage)
        except OutOfReach:
            return STRAY, None
        tasks: Sequence[Task] = rehearsal.sequel if result is None else [*rehearsal.sequel, result]
        for task in reversed(tasks):
            then = self._beat(task, then)
        return then, rehearsal.after

    def _beat(self, task: Task, then: int) -> int:
        beat = self._numbers.get((task, then))
        if beat is None:
            if isinstance(task, Cue) and task.step.kind == "step":  # It reads no unit, so it can be settled now.
                beat, _ = self._rehearse(task, then, Stage(self.rules))
            else:
                beat = self._add(task, then)
            self._numbers[task, then] = beat
        return beat

    def _add(self, task: Task, then: int) -> int:
        roll = task.roll if isinstance(task, Question) else None
        self._beats.append((task, then))
        self.kind.append(_kind(task))
        self.attacks.append(task.attacks if isinstance(task, Question) else 0)
        self.result.append(task if isinstance(task, int) else 0)
        self._roll.append(self._outcomes.number(roll) if roll else 0)
        self._dated.append(0)
        return len(self._beats) - 1


def _kind(task: Task) -> Kind:
    if isinstance(task, int):
        return Kind.END
    if isinstance(task, Question):
        return Kind.ROLL if task.roll else Kind.ALLY if task.wanted else Kind.AIM
    if task.step.kind == "each foe":
        return Kind.EACH_FOE
    return Kind.OWN_CHANGE if task.arguments[0].acting else Kind.THEIR_CHANGE
