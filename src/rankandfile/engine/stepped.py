"""Games whose tactics are written in `steps`, and how their units pick targets."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

from rankandfile.engine import limits
from rankandfile.engine.fight import AnyFight, F, Fight, K
from rankandfile.engine.initiative import InitiativeGame
from rankandfile.engine.steps import marked
from rankandfile.engine.table import Table
from rankandfile.engine.units import AnyUnit, B, S, Unit

GOOD_ENOUGH = inf
"""The appeal of a foe that ends the search for a better."""


@dataclass(frozen=True, slots=True, eq=False)
class Aim:
    """How a unit picks among the foes in sight: the most appealing that it weighs up, and of equals the first."""

    appeal: Callable[[Any, AnyUnit], float]
    """To a unit with some stat block, of a foe with some block and state."""
    reach: int = limits.UNITS
    """How many it weighs up."""
    spreads: bool = False
    """Whether it begins at a foe of its own. Initiative decides which, being a random number already to hand."""
    prefers: Callable[[Any], bool] | None = None
    """The stat blocks that it keeps to, while any such foe is in sight."""


class SteppedGame(InitiativeGame[B, S, F, K]):
    """Its forecasts are played in lockstep. The hooks of a turn, of joining and of initiative are each a `change`.

    A unit's state is a flat dataclass of hashable values, with the key of the foe that it keeps to as `target`.
    """

    @abstractmethod
    def bearing(self, unit: Unit[B, S]) -> Hashable:
        """As little of a unit's state as one who turns to it needs to know."""

    @abstractmethod
    def aim(self, block: B) -> Aim:
        """How a unit picks its targets."""

    def react(self, fight: Fight[B, S, F, K], unit: Unit[B, S], table: Table) -> None:
        """What happens by itself to each unit after the last turn of a round."""
        return

    def end_round(self, fight: Fight[B, S, F, K], table: Table) -> None:
        for unit in fight.units.values():
            self.react(fight, unit, table)


AnySteppedGame = SteppedGame[Any, Any, Any, Any]


def current_target(fight: AnyFight, unit: AnyUnit) -> AnyUnit | None:
    """The foe that a unit would attack now. It keeps to one for as long as that is in the fight and in sight."""
    if (kept := fight.units.get(unit.state.target)) and kept.active and not kept.tag.hidden:
        return kept
    foes = _in_sight(fight, unit)
    if len(foes) < 2:
        return foes[0] if foes else None
    game: Any = fight.game
    aim: Aim = game.aim(unit.block)
    if aim.prefers:
        foes = [foe for foe in foes if aim.prefers(foe.block)] or foes
    first = (unit.initiative or 0) % len(foes) if aim.spreads else 0
    best, most = None, -inf
    for foe in (foes[first:] + foes[:first])[: aim.reach]:
        appeal = aim.appeal(unit.block, foe)
        if appeal == GOOD_ENOUGH:
            return foe
        if appeal > most:
            best, most = foe, appeal
    return best


def first_ally(fight: AnyFight, unit: AnyUnit, wanted: Callable[[Any], bool]) -> AnyUnit | None:
    """The first ally in sight whose stat block is `wanted`."""
    return next((ally for ally in fight.allies(unit) if wanted(ally.block) and not ally.tag.hidden), None)


@partial(marked, kind="aim")
def take_aim(fight: AnyFight, unit: AnyUnit, table: Table) -> tuple[AnyUnit, Any] | None:
    """Settle on a target, and get it with its bearing. Steps may be handed it until the unit next looks around."""
    target = current_target(fight, unit)
    if target is None:
        return None
    unit.state.target = target.key
    game: Any = fight.game
    return target, game.bearing(target)


@partial(marked, kind="ally")
def find_ally(
    fight: AnyFight, unit: AnyUnit, wanted: Callable[[Any], bool], table: Table
) -> tuple[AnyUnit, Any] | None:
    """As `take_aim`, the first ally in sight whose stat block is `wanted`."""
    game: Any = fight.game
    ally = first_ally(fight, unit, wanted)
    return (ally, game.bearing(ally)) if ally else None


@partial(marked, kind="each foe")
def each_foe(fight: AnyFight, unit: AnyUnit, rule: Callable[..., None], figure: Hashable, table: Table) -> None:
    """Take the step `rule(fight, foe, figure, table)` for every foe that a unit has in sight."""
    for foe in _in_sight(fight, unit):
        rule(fight, foe, figure, table)


def _in_sight(fight: AnyFight, unit: AnyUnit) -> list[AnyUnit]:
    return [foe for foe in fight.foes[unit.side] if not foe.tag.hidden]
