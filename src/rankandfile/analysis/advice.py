"""Advice in the present state of a fight: what each choice is worth, and the odds of any one action."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from rankandfile import games
from rankandfile.analysis.exact import branches
from rankandfile.engine.actions import Action
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.foresight import Course, Dilemma, Play
from rankandfile.engine.rolls import Roll
from rankandfile.engine.saving import Snapshot, restore, save
from rankandfile.engine.table import Sampler
from rankandfile.engine.units import AnyUnit
from rankandfile.errors import TooLarge

T = TypeVar("T")
M = TypeVar("M", bound=Hashable)

# The work allowed for one course, counted in units copied rather than in seconds, so that it always gets
# the same answer. It comes to a few hundredths of a second.
_WORK = 60_000
_FEWEST_PLAYS = 200
_SCOUTS = 8


@dataclass(frozen=True, slots=True)
class Prospect:
    """What one course is worth."""

    label: str
    chance: float
    """That it works."""
    effect: float
    """The gain to expect, failures included."""
    samples: int
    """How many times it was tried, where the dice can fall in too many ways; 0 if the figures are exact."""
    action: Action | None
    """The action to enter, if it is one."""
    best: bool = False


@dataclass(frozen=True, slots=True)
class Advice:
    """The courses of one choice, side by side."""

    title: str
    effect_label: str
    prospects: tuple[Prospect, ...]
    trials: int = 0

    @property
    def method(self) -> str:
        """How the figures were reached, to be shown with them."""
        samples = min((p.samples for p in self.prospects if p.samples), default=0)
        return f"chances exact, effects {_method(self.trials)}" if self.trials and not samples else _method(samples)


@dataclass(frozen=True, slots=True)
class Harm:
    """What an action may do to one unit. A negative loss is a gain."""

    key: str
    name: str
    strength_word: str
    chance: float
    """That its strength changes at all."""
    falls: float
    """The chance that it is put out of the fight."""
    mean_loss: float
    losses: tuple[tuple[int, float], ...]
    """Each possible loss with its chance, smallest first."""


@dataclass(frozen=True, slots=True)
class ActionOdds:
    """The odds of an action, for each unit that it may touch."""

    harms: tuple[Harm, ...]
    samples: int
    """0 if the figures are exact."""

    @property
    def method(self) -> str:
        """How the figures were reached, to be shown with them."""
        return _method(self.samples)


def advise(
    fight: AnyFight, key: str, target_key: str | None = None, *, executor: Executor | None = None
) -> tuple[Advice, ...]:
    """Weigh the choices that face a unit, against a target or the one that its tactics would pick.

    Given an `executor`, the work is done there.
    """
    if executor:
        return executor.submit(_on_saved, advise, save(fight), key, target_key).result()
    unit = fight.unit(key)
    target = fight.unit(target_key) if target_key else None
    return tuple(_weigh(fight, d) for d in fight.game.dilemmas(fight, unit, target) if d.courses)


def odds_of(fight: AnyFight, action: Action, *, executor: Executor | None = None) -> ActionOdds:
    """What an action would do if the app rolled for it now. The fight is left as it is."""
    if executor:
        return executor.submit(_on_saved, odds_of, save(fight), action).result()
    strength = fight.game.strength
    before = {key: (strength(unit), unit.fate) for key, unit in fight.units.items()}

    def changes(ending: AnyFight) -> tuple[tuple[str, int, bool], ...]:
        return tuple(
            (key, had - strength(unit), fate == "fighting" and unit.fate != fate)
            for key, (had, fate) in before.items()
            if (unit := ending.units[key]).fate != "gone" and (strength(unit), unit.fate) != (had, fate)
        )

    odds, samples = _odds(fight, action.apply, changes)
    losses: defaultdict[str, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    falls: defaultdict[str, float] = defaultdict(float)
    for changed, chance in odds.items():
        for key, loss, fell in changed:
            losses[key][loss] += chance
            falls[key] += chance * fell
    harms = (_harm(fight, unit, losses[key], falls[key]) for key, unit in fight.units.items() if key in falls)
    return ActionOdds(tuple(harms), samples)


def warm_up(*game_ids: str) -> None:
    """A job for a new worker, so that the first advice does not wait for its game to load."""
    for game_id in game_ids:
        games.game(game_id).rulebook()


def _on_saved(work: Callable[..., T], saved: Snapshot, *details: object) -> T:
    return work(restore(games.game(saved.game), saved), *details)


def _harm(fight: AnyFight, unit: AnyUnit, losses: dict[int, float], falls: float) -> Harm:
    chance = sum(share for loss, share in losses.items() if loss)
    spared = {0: 1 - chance} if chance < 1 - 1e-9 else {}
    return Harm(
        key=unit.key,
        name=unit.name,
        strength_word=fight.game.strength_word(unit),
        chance=chance,
        falls=falls,
        mean_loss=sum(loss * share for loss, share in losses.items()),
        losses=tuple(sorted((losses | spared).items())),
    )


def _weigh(fight: AnyFight, dilemma: Dilemma) -> Advice:
    prospects = [_prospect(fight, dilemma, course) for course in dilemma.courses]
    # Rounded, so that of courses that are equally good the first and plainest is marked.
    best = max(prospects, key=lambda p: (round(p.effect, 6), round(p.chance, 6)))
    marked = tuple(replace(p, best=dilemma.is_choice and p is best) for p in prospects)
    return Advice(dilemma.title, dilemma.effect_label, marked, dilemma.trials)


def _prospect(fight: AnyFight, dilemma: Dilemma, course: Course) -> Prospect:
    before = dilemma.effect(fight)

    def measure(ending: AnyFight) -> tuple[float, bool]:
        gain = dilemma.effect(ending) - before
        return gain, dilemma.success(ending) if dilemma.success else gain > 0

    odds, samples = _odds(fight, course.play.apply if isinstance(course.play, Action) else course.play, measure)
    return Prospect(
        label=course.label,
        chance=sum(chance * worked for (_, worked), chance in odds.items()),
        effect=sum(chance * gain for (gain, _), chance in odds.items()),
        samples=samples,
        action=course.play if isinstance(course.play, Action) else None,
    )


class _Scout(Sampler):
    """Samples a play, and multiplies up the ways in which its rolls could have fallen."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.ways = 1
        self.rolls = 0

    def roll(self, roll: Roll[T], who: AnyUnit | None = None) -> T:
        outcome = super().roll(roll)
        self.ways *= len(roll.outcomes)
        self.rolls += 1
        return outcome


def _odds(fight: AnyFight, play: Play, measure: Callable[[AnyFight], M]) -> tuple[dict[M, float], int]:
    """The chance of each measure of how a play ends, and the number of samples, which is 0 if it is exact."""
    random = Random(0)
    scouts = [_Scout(random) for _ in range(_SCOUTS)]
    for scout in scouts:
        play(fight.copy(), scout)
    cost = 10 + len(fight.units) + 3 * sum(scout.rolls for scout in scouts) // _SCOUTS
    plays = max(_WORK // cost, _FEWEST_PLAYS)

    # The mean product along random paths is an unbiased estimate of the number of branches (Knuth, 1975).
    if sum(scout.ways for scout in scouts) <= 2 * plays * _SCOUTS:
        with suppress(TooLarge):
            exact: defaultdict[M, float] = defaultdict(float)
            for chance, ending in branches(fight, play, most=4 * plays):
                exact[measure(ending)] += chance
            return exact, 0

    table = Sampler(Random(0))  # Every course gets the same dice, which sharpens the comparison.
    counts: Counter[M] = Counter()
    for _ in range(plays):
        ending = fight.copy()
        play(ending, table)
        counts[measure(ending)] += 1
    return {measured: count / plays for measured, count in counts.items()}, plays


def _method(samples: int) -> str:
    return f"estimated from {samples:,} tries" if samples else "exact"
