"""Changing the foes until the party wins as often as a GM asks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from time import perf_counter

from rankandfile.analysis.crew import WORTH_HIRING, Crew
from rankandfile.analysis.forecast import chosen_seed, prepared
from rankandfile.analysis.knobs import Knob, Limits, knobs, turned, within
from rankandfile.analysis.lockstep.batch import can_step
from rankandfile.analysis.results import Share
from rankandfile.analysis.search import Search, Setting
from rankandfile.analysis.tally import home_side
from rankandfile.dice.chances import percent
from rankandfile.engine.encounter import FOES, PARTY, Encounter
from rankandfile.engine.fight import AnyFight
from rankandfile.errors import Invalid, Refusal

TOLERANCE = 0.03
"""How near to the chance asked for a line-up must come, on dice that the search has not seen."""

LINE_UPS = 3

_CHECKS = (4_000, 8_000, 16_000)  # Fights on fresh dice: the next is played if a line-up is on the edge.
_FRESH = 10_000_000  # The number of the first fight of a check, far past any that the search plays.

# The search is cut short by the work done, in attacks and not seconds, so that a seed always gives one result.
_WORK_FOR_ONE, _WORK_FOR_MORE = 20_000_000, 2_500_000
_WORK_A_UNIT = 3  # What it costs a fight to set a unit up and count it, in attacks.


@dataclass(frozen=True, slots=True)
class Turn:
    """One figure that was changed. `knob.value` is what it was."""

    knob: Knob
    value: int

    def __str__(self) -> str:
        knob = self.knob
        return f"{replace(knob, words=()).title} from {knob.written(knob.value)} to {knob.written(self.value)}"


@dataclass(frozen=True, slots=True)
class LineUp:
    """An encounter, how it differs from the GM's, and the party's chance in it on fresh dice."""

    encounter: Encounter
    turns: tuple[Turn, ...]
    win: Share
    on_target: bool


@dataclass(frozen=True, slots=True)
class Balance:
    """Up to three line-ups that are on target, the least changed first; or else the one that came nearest."""

    target: float
    seed: int
    line_ups: tuple[LineUp, ...]
    tried: int
    exhausted: bool
    """Whether the limits leave nothing nearer: the foes are as strong, or as weak, as they may be."""
    assumptions: tuple[str, ...]

    @property
    def verdict(self) -> str:
        """The result in a sentence."""
        first, asked = self.line_ups[0], f"{self.target:.0%}"
        win = percent(first.win.value)
        if first.on_target:
            how = "With these changes" if first.turns else "As it stands"
            return f"{how} the party wins {win} of the time, within {100 * TOLERANCE:.0f} points of {asked}."
        if self.exhausted:
            limit = "strong" if first.win.value > self.target else "weak"
            return f"{asked} is out of reach. With the foes as {limit} as the limits allow, the party wins {win}."
        return f"No line-up was found within {100 * TOLERANCE:.0f} points of {asked}. The nearest wins {win}."


def balance(
    encounter: Encounter,
    win: float,
    *,
    limits: Limits | None = None,
    fixed: Iterable[str] = (),
    seed: int | None = None,
    stand_ins: Mapping[str, str] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], None] | None = None,
) -> Balance:
    """Find line-ups of the side `foes` against which the side `party` wins with this chance.

    `limits` and `fixed` name figures as `knobs.named` reads them. `progress` is called often, with the number
    of line-ups tried so far; an exception from it ends the search. The rest is as for `forecasting`.
    """
    if not 0 <= win <= 1:
        raise Invalid(f"should be a chance from 0 to 1, such as 0.8, not {win:g}.", "win")
    turnable = within(knobs(encounter), limits or {}, fixed)
    start, assumptions = prepared(encounter, stand_ins)
    if not turnable or home_side(start) != PARTY:
        raise Invalid(f'balancing needs the sides "{PARTY}" and "{FOES}", and a figure of the foes to change.')
    seed = chosen_seed(seed)
    with Crew(workers, executor) as crew:
        trials = _Trials(encounter, turnable, crew, seed, stand_ins, progress)
        search = _search(turnable, win, trials)
        checked = [trials.check(setting, win) for setting in search.hits()[:LINE_UPS] or search.nearest()]
    line_ups = [each for each in checked if each.on_target] or [min(checked, key=lambda c: abs(c.win.value - win))]
    return Balance(win, seed, tuple(line_ups), len(search.misses), search.limit is not None, assumptions)


def _search(turnable: Sequence[Knob], win: float, trials: "_Trials") -> Search:
    start = tuple(min(max(knob.value, knob.low), knob.high) for knob in turnable)
    fight = trials.fight(start)  # A limit that the game cannot meet is reported, not searched round.
    first_tries = 384 if can_step(fight) else 48  # In lockstep, hundreds of fights cost little more than one.
    search = Search(start, [(knob.low, knob.high) for knob in turnable], win, trials.wins, first_tries)
    families = {key: [i for i, k in enumerate(turnable) if k.key == key] for key in (k.key for k in turnable)}
    for _ in search.steps(list(families.values())):
        hits = len(search.hits())
        if hits >= LINE_UPS or trials.work > (_WORK_FOR_MORE if hits else _WORK_FOR_ONE):
            break
    return search


class _Trials:
    """Plays the encounter at any setting of its knobs."""

    def __init__(
        self,
        encounter: Encounter,
        turnable: Sequence[Knob],
        crew: Crew,
        seed: int,
        stand_ins: Mapping[str, str] | None,
        progress: Callable[[int], None] | None,
    ) -> None:
        self.work = 0
        self._encounter = encounter
        self._knobs = turnable
        self._crew = crew
        self._seed = seed
        self._stand_ins = stand_ins
        self._progress = progress
        self._tried: set[Setting] = set()
        self._began = perf_counter()

    def fight(self, setting: Setting) -> AnyFight:
        """The fight at a setting. Raises a `Refusal` if there can be none."""
        return prepared(turned(self._encounter, zip(self._knobs, setting, strict=True)), self._stand_ins)[0]

    def wins(self, setting: Setting, numbers: range) -> int | None:
        """How many of these fights the party wins."""
        try:
            fight = self.fight(setting)
        except Refusal:
            return None
        self._tried.add(setting)
        return self._play(fight, numbers)

    def check(self, setting: Setting, target: float) -> LineUp:
        """Try a setting on dice that played no part in choosing it."""
        fight, won, played = self.fight(setting), 0, 0
        for fights in _CHECKS:
            won += self._play(fight, range(_FRESH + played, _FRESH + fights))
            played, win = fights, Share.of(won, fights)
            if not any(win.low < edge < win.high for edge in (target - TOLERANCE, target + TOLERANCE)):
                break
        settings = list(zip(self._knobs, setting, strict=True))
        return LineUp(
            encounter=turned(self._encounter, settings),
            turns=tuple(Turn(knob, value) for knob, value in settings if value != knob.value),
            win=win,
            on_target=abs(win.value - target) <= TOLERANCE,
        )

    def _play(self, fight: AnyFight, numbers: range) -> int:
        if perf_counter() - self._began > WORTH_HIRING / 2:
            self._crew.hire(fight)
        won = 0
        with closing(self._crew.play(fight, self._seed, numbers)) as tallies:
            for tally in tallies:
                won += tally.winners[PARTY]
                self.work += tally.attacks + _WORK_A_UNIT * tally.fights * (len(fight.units) + 1)
                if self._progress:
                    self._progress(len(self._tried))
        return won
