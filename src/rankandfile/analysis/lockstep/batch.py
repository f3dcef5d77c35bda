"""The way in to lockstep: whether a fight suits it, and playing a batch from the script that the last one left."""

from collections.abc import Sequence
from threading import local

import numpy as np

from rankandfile.analysis.endings import Endings
from rankandfile.analysis.lockstep.grid import MOST_SIDES
from rankandfile.analysis.lockstep.rounds import Rounds
from rankandfile.analysis.lockstep.script import Script
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.plans import plan
from rankandfile.engine.stepped import SteppedGame


class _Kept(local):
    """Each thread keeps one script, so that a forecast's jobs, and the next forecast, share what was learnt."""

    script: Script | None = None


@plan
def _kept() -> _Kept:
    return _Kept()


def can_step(start: AnyFight) -> bool:
    """Whether fights from this start can be played in lockstep."""
    return isinstance(start.game, SteppedGame) and len(start.left) <= MOST_SIDES and not start.over


def is_too_varied(start: AnyFight) -> bool:
    """Whether this line-up by itself has met more situations than a script may learn."""
    script = _kept().script
    return script is not None and script.fullness > 1 and _blocks(start).issuperset(script.blocks.things)


def in_lockstep(start: AnyFight, seed: int, numbers: Sequence[int]) -> tuple[Endings, list[int]]:
    """Play these fights of a seed. Returns how they ended, and the numbers of any that must be played one by one."""
    assert isinstance(start.game, SteppedGame)
    kept = _kept()
    script, kept.script = kept.script, None  # One that is interrupted in mid-lesson must not be used again.
    if script is None or not _has_room(script, start):
        script = Script(start.game, start.rules)
        np.empty(2**24, np.uint8)  # Once it has freed a block this large, glibc stops returning smaller ones to Linux.
    rounds = Rounds(script, start, seed, numbers)
    rounds.play()
    kept.script = script
    return rounds.endings()


def _has_room(script: Script, start: AnyFight) -> bool:
    """A line-up with anyone new in it gets half a script at least."""
    is_known = _blocks(start).issubset(script.blocks.things)
    return script.rules is start.rules and script.fullness <= (1 if is_known else 0.5)


def _blocks(fight: AnyFight) -> set[object]:
    return {unit.block for unit in fight.units.values()}
