"""Reading one of a forecast's fights, by playing it again on the same dice with someone listening."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

from rankandfile.analysis.endings import play_out
from rankandfile.analysis.forecast import prepared
from rankandfile.analysis.luck import each_stream
from rankandfile.engine.encounter import Encounter
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.live import Live
from rankandfile.engine.log import Line
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Luck, Sampler
from rankandfile.engine.units import AnyUnit

T = TypeVar("T")


class _Witness(Live):
    """Takes notes as at the table, but draws outcomes as a forecast does, so there are no faces to show."""

    def __init__(self, fight: AnyFight, luck: Luck) -> None:
        super().__init__(fight, Random(0))
        self._sampler = Sampler(luck)

    def roll(self, roll: Roll[T], who: AnyUnit | None = None) -> T:
        return self._sampler.roll(roll)


def replay(
    fight: AnyFight | Encounter, seed: int, number: int, *, stand_ins: Mapping[str, str] | None = None
) -> tuple[Line, ...]:
    """The log of one fight of the forecast with this seed. `Forecast.examples` has the numbers worth reading."""
    start, _ = prepared(fight, stand_ins)
    witness = _Witness(start, next(each_stream(seed, [number])))
    play_out(start, witness)
    ending = "Undecided" if not start.over else f"Winner: {start.winner}" if start.winner else "A draw"
    return (*witness.lines(), Line(start.round, ending, turning_point=True))
