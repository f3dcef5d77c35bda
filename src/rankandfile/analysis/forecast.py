"""Who wins a fight, and at what cost: found by playing it thousands of times by everyone's tactics."""

import secrets
from collections import deque
from collections.abc import Generator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from time import perf_counter

from rankandfile import games
from rankandfile.analysis.crew import Crew
from rankandfile.analysis.results import Forecast, Spread, examples, unit_forecast, win_shares
from rankandfile.analysis.stand_ins import with_stand_ins
from rankandfile.analysis.tally import Tally, home_side
from rankandfile.engine import limits
from rankandfile.engine.encounter import FOES, PARTY, Encounter
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.muster import muster
from rankandfile.errors import Invalid, TooLarge

FIGHTS = 10_000
"""Enough to know any chance to within one point."""

MOST_FIGHTS = 10_000_000

_REFRESH = 0.15  # Seconds between results while a forecast runs.

_ALWAYS_ASSUMED = (
    "Everyone fights by their tactics, with none of the players' cunning and no rulings.",
    f"A fight that is still going after {limits.ROUNDS} more rounds is undecided.",
)


def forecast(
    fight: AnyFight | Encounter,
    fights: int = FIGHTS,
    *,
    seed: int | None = None,
    stand_ins: Mapping[str, str] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Forecast:
    """The last result of `forecasting`."""
    results = forecasting(fight, fights, seed=seed, stand_ins=stand_ins, workers=workers, executor=executor)
    return deque(results, maxlen=1).pop()


def forecasting(
    fight: AnyFight | Encounter,
    fights: int = FIGHTS,
    *,
    seed: int | None = None,
    stand_ins: Mapping[str, str] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Generator[Forecast, None, None]:
    """Ever finer forecasts of an encounter, or of a fight as it now stands. Closing it stops the work.

    One seed gives one last result, however the work is shared. The fights are played in this process, helped
    by `workers - 1` more if the job is long enough; or, given an `executor`, all by that. `stand_ins` is as
    `with_stand_ins` takes it.
    """
    start, assumptions = prepared(fight, stand_ins)
    with Crew(workers, executor) as crew:
        yield from refining(crew, start, assumptions, fights, chosen_seed(seed))


def other_ways(encounter: Encounter) -> Mapping[str, Encounter]:
    """The same encounter as its game would also have it forecast, by title: with every member on its own."""
    game = games.game(encounter.game)
    return game.other_ways(encounter, game.rulebook(encounter.house))


def prepared(
    fight: AnyFight | Encounter, stand_ins: Mapping[str, str] | None = None
) -> tuple[AnyFight, tuple[str, ...]]:
    """A private copy of the fight that can be played by tactics, and what playing it takes for granted."""
    if isinstance(fight, Encounter):
        fight = muster(games.game(fight.game), fight)
    start, lent = with_stand_ins(fight, stand_ins or {})
    if not is_contested(start):
        raise Invalid(f'a forecast needs units on two sides, such as "{PARTY}" and "{FOES}".')
    return start, tuple(dict.fromkeys((*lent, *start.game.assumptions(start), *_ALWAYS_ASSUMED)))


def is_contested(fight: AnyFight) -> bool:
    """Whether anyone has a foe, which may be an army of the set-up's that has no units of its own."""
    return len(fight.left) > 1 or (bool(fight.left) and any(fight.game.scene_dials(fight)))


def chosen_seed(seed: int | None) -> int:
    """The seed given, or a new one that is short enough to type again."""
    return secrets.randbelow(1_000_000) if seed is None else seed


def refining(
    crew: Crew, start: AnyFight, assumptions: tuple[str, ...], fights: int, seed: int
) -> Generator[Forecast, None, None]:
    """`forecasting`, for a `prepared` fight and a crew that has other work too."""
    if fights < 1:
        raise Invalid(f"should be at least 1, not {fights}.", "fights")
    if fights > MOST_FIGHTS:
        raise TooLarge(f"{fights:,} is past the limit of {MOST_FIGHTS:,}.", "fights")
    guidance = tuple(line for line in start.game.guidance(start) if line not in assumptions)
    began = due = perf_counter()
    tally = Tally()
    with closing(crew.play(start, seed, range(fights))) as parts:
        for part in parts:
            tally.add(part)
            if tally.fights < fights and perf_counter() < due:
                continue
            yield Forecast(
                name=start.name,
                seed=seed,
                fights=tally.fights,
                planned=fights,
                attacks=tally.attacks,
                seconds=perf_counter() - began,
                side=home_side(start),
                wins=win_shares(start, tally),
                drawn=tally.winners[None] / tally.fights,
                undecided=tally.undecided / tally.fights,
                rounds=Spread.of(tally.rounds),
                units=tuple(
                    unit_forecast(start, unit, tally.endings[key])
                    for key, unit in start.units.items()
                    if unit.fate == "fighting"
                ),
                examples=examples(tally),
                assumptions=assumptions,
                guidance=guidance,
            )
            due = perf_counter() + _REFRESH
