"""Searching whole-number settings for those at which a sampled chance meets a target.

It knows nothing of fights: only that raising any value tends to lower the chance.
"""

from collections.abc import Callable, Iterator, Sequence
from math import inf, sqrt

AIM = 0.015
"""How near a setting must come to count as a hit."""

_MOST_TRIES = 3_072
_CHEAP_TRIES = 500  # While more tries cost little, a setting gets more benefit of the doubt.
_FINE_TUNINGS = 8

Setting = tuple[int, ...]

Trial = Callable[[Setting, range], int | None]
"""Makes these numbered tries at a setting and counts the successes; None if there can be no such setting."""


class Search:
    """Each value keeps within its range. `misses` holds every setting tried, with its chance less the target."""

    def __init__(
        self, start: Setting, ranges: Sequence[tuple[int, int]], target: float, trial: Trial, first_tries: int
    ) -> None:
        self.misses: dict[Setting, float] = {}
        self.limit: Setting | None = None
        """The furthest setting allowed, if even that falls short."""
        self._trail: list[Setting] = []  # Those tried since the lead last changed.
        self._start = start
        self._ranges = ranges
        self._target = target
        self._trial = trial
        self._first_tries = first_tries

    def steps(self, families: Sequence[Sequence[int]]) -> Iterator[None]:
        """Search for as long as the caller goes on asking. A family is the indices of values of one kind.

        Each family takes the lead in turn, and then each single value, so that the hits differ in kind.
        """
        singles = [[index] for index in range(len(self._start))]
        for lead in (*families, *singles):
            self._trail.clear()
            hits = len(self.hits())
            foot: Setting | None = self._start
            for family in (lead, *families):
                foot = foot and self._climb(foot, family)
            if foot:
                self.limit = foot
                return
            yield from self._fine_tune(singles, hits)
            yield

    def hits(self) -> list[Setting]:
        """The settings that hit, least changed first. No two move the same values the same way."""
        hits = [setting for setting, miss in self.misses.items() if abs(miss) <= AIM]
        kinds: dict[Setting, Setting] = {}
        for hit in sorted(hits, key=lambda s: (self.changes(s), abs(self.misses[s]))):
            kinds.setdefault(tuple((a > b) - (a < b) for a, b in zip(hit, self._start, strict=True)), hit)
        return list(kinds.values())

    def nearest(self) -> list[Setting]:
        """The best setting so far on each side of the target. A clear miss is measured too roughly to tell which."""
        ranked = sorted(self.misses, key=lambda s: (abs(self.misses[s]), self.changes(s)), reverse=True)
        sides = {self.misses[setting] > 0: setting for setting in ranked if self.misses[setting] < inf}
        return [self.limit] if self.limit else list(sides.values())

    def changes(self, setting: Setting) -> int:
        """How many values differ from the start."""
        return sum(a != b for a, b in zip(setting, self._start, strict=True))

    def _fine_tune(self, singles: Sequence[Sequence[int]], hits: int) -> Iterator[None]:
        """Whole steps overshoot, so go on from the nearest misses on either side, a value at a time, to a new hit."""
        explored: set[Setting] = set()
        for _ in range(_FINE_TUNINGS):
            near = [s for s in self._trail if s not in explored and AIM < abs(self.misses[s]) < inf]
            if not near:
                return
            foot = min(near, key=lambda setting: abs(self.misses[setting]))
            explored.add(foot)
            for single in singles:
                if len(self.hits()) > hits:
                    return
                yield
                self._climb(foot, single)

    def _climb(self, foot: Setting, indices: Sequence[int]) -> Setting | None:
        """Move these values in turn towards the target, by doubling and then halving the stride.

        Returns the top of the ladder if it ends short of the target.
        """
        if abs(self._miss(foot)) <= AIM:
            return None
        way = 1 if self._miss(foot) > 0 else -1
        room = {i: abs(self._ranges[i][way > 0] - foot[i]) for i in indices}

        def rung(height: int) -> Setting:
            setting = list(foot)
            for turn, i in enumerate(indices):
                setting[i] += way * min((height + len(indices) - 1 - turn) // len(indices), room[i])
            return tuple(setting)

        top = len(indices) * max(room.values())
        short, past = 0, top + 1
        while past - short > 1:
            height = min(2 * short + 1, top) if past > top else (short + past) // 2
            miss = self._miss(rung(height))
            if abs(miss) <= AIM:
                return None
            if miss == inf or miss * way < 0:
                past = height
            else:
                short = height
        return rung(top) if past > top else None

    def _miss(self, setting: Setting) -> float:
        if setting not in self.misses:
            self.misses[setting] = self._measure(setting)
        self._trail.append(setting)
        return self.misses[setting]

    def _measure(self, setting: Setting) -> float:
        """Double the tries until the setting is clearly a miss, or has had all that it may."""
        deviation = sqrt(max(self._target * (1 - self._target), 0.02))
        successes, tries = 0, 0
        while True:
            more = range(tries, 2 * tries or self._first_tries)
            counted = self._trial(setting, more)
            if counted is None:
                return inf
            successes, tries = successes + counted, more.stop
            miss = successes / tries - self._target
            doubt = (3.5 if tries < _CHEAP_TRIES else 2) * deviation / sqrt(tries)
            if tries >= _MOST_TRIES or abs(miss) > AIM + doubt:
                return miss
