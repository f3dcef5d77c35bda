"""How many fights to play at a time: few enough that a forecast refines smoothly and stops promptly."""

from rankandfile.analysis.lockstep.batch import can_step
from rankandfile.analysis.tally import Tally
from rankandfile.engine.fight import AnyFight

_SECONDS = 0.08
_FEWEST = 16
_GROWTH = 16

# In lockstep each turn of a round has its cost however few the fights, and only a longer job repays that.
_MORE_SECONDS_A_UNIT = 0.006
_FEWEST_IN_LOCKSTEP = 200
# Fights times units. The least keeps the slow pace of learning from shrinking jobs, and the most bounds memory.
_LEAST_CELLS, _MOST_CELLS = 40_000, 600_000
_CELLS_A_FIGHT = 20  # What a fight itself takes up, beside its units.


class Jobs:
    """`size` follows the pace of the jobs that are done."""

    def __init__(self) -> None:
        self.size = _FEWEST
        self._units = 0
        self._stepping = False

    def begin(self, start: AnyFight) -> None:
        """Turn to another fight, which is taken to be much like the last."""
        self._units, self._stepping = len(start.units), can_step(start)

    def next_size(self, left: int, shares: int) -> int:
        """Jobs shrink towards the end, to one of so many shares of what is left, so that everyone finishes together."""
        least = self.size // 2 if self._stepping else _FEWEST
        return min(self.size, max(least, left // shares))

    def done(self, tally: Tally, seconds: float) -> None:
        """Take note of a job."""
        pace, most = seconds / tally.fights, _GROWTH * max(self.size, tally.fights)
        self._stepping &= 2 * tally.strays <= tally.fights
        if self._stepping:
            units = self._units
            timely = int((_SECONDS + _MORE_SECONDS_A_UNIT * units) / pace)
            wanted = max(timely, _LEAST_CELLS // units, _FEWEST_IN_LOCKSTEP)
            self.size = min(wanted, most, _MOST_CELLS // (units + _CELLS_A_FIGHT))
        else:
            self.size = max(_FEWEST, min(int(_SECONDS / pace), most))
