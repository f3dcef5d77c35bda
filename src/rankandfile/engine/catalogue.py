"""Everything that can be done in a game: its own actions and offers, and those that every game has."""

import re
from collections.abc import Iterator
from functools import cache
from typing import get_args

from rankandfile.engine import names, pacing, rulings
from rankandfile.engine.actions import Action, Offer
from rankandfile.engine.downtime import Errand
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.game import AnyGame
from rankandfile.engine.initiative import InitiativeGame
from rankandfile.engine.tags import Shown
from rankandfile.engine.units import AnyUnit

_NUMBER_OR_DICE = re.compile(r"[+-]?\d[\w+-]*")


@cache
def catalogue(game: AnyGame) -> dict[str, type[Action]]:
    """Each action by its verb, the game's own first."""
    turn_order = (pacing.CallInitiative, pacing.GoBefore) if isinstance(game, InitiativeGame) else ()
    actions: list[type[Action]] = [
        *game.actions(),
        pacing.Next,
        pacing.Auto,
        *turn_order,
        pacing.WhoRolls,
        *rulings.RULINGS,
    ]
    return {action.verb: action for action in actions}


def errand_called(game: AnyGame, verb: str) -> type[Errand]:
    """One of a game's errands."""
    return names.look_up("errand", verb, {errand.verb: errand for errand in game.errands})


def rulings_on(fight: AnyFight, unit: AnyUnit) -> Iterator[Offer]:
    """What the GM may rule about a unit, beside what its game offers."""
    key, keys, game = unit.key, (unit.key,), fight.game
    amounts = {"amount": (1, 2, 3, 5, 10)}
    yield Offer("Lose", rulings.Lose(units=keys, amount=1), amounts, asks="amount")
    yield Offer("Restore", rulings.Restore(units=keys, amount=1), amounts, asks="amount")
    if isinstance(game, InitiativeGame):
        yield Offer("Initiative", pacing.CallInitiative(units=keys, scores=(unit.initiative or 0,)), asks="scores")
        if others := [other.key for other in fight.order if other is not unit and other.active]:
            yield Offer("Go before", pacing.GoBefore(unit=key, other=others[0]), {"other": others})
    if unit.active:
        yield Offer("Out of the fight", rulings.Out(units=keys), {"fate": ("down", "dead", "fled")})
    elif game.strength(unit) > 0:
        yield Offer("Bring in now" if unit.tag.arrives else "Back in the fight", rulings.Back(unit=key))
    yield from _secrets(unit)
    for figure in game.look(fight, unit).figures:
        if figure.name and (present := _NUMBER_OR_DICE.search(figure.value)):
            override = rulings.Override(unit=key, figure=figure.name, value=present[0])
            yield Offer(f"Set {figure.label}", override, asks="value")
    if overridden := list(unit.sheet.overrides):
        yield Offer("Lift override", rulings.Lift(unit=key, figure=overridden[0]), {"figure": overridden})
    if game.missing(unit.sheet) and (typical := game.stand_ins(unit.sheet, fight.rules)):
        yield Offer("Typical figures", rulings.Like(unit=key, name=typical[0]), {"name": typical})


def _secrets(unit: AnyUnit) -> Iterator[Offer]:
    keys = (unit.key,)
    if unit.tag.hidden or unit.tag.disguise:
        yield Offer("Reveal" if unit.tag.hidden else "Unmask", rulings.Reveal(units=keys))
    if not unit.tag.hidden:
        yield Offer("Hide", rulings.Hide(units=keys))
    yield Offer("Disguise", rulings.Disguise(unit=unit.key, name=unit.tag.disguise or "Strangers"), asks="name")
    yield Offer("Players see", rulings.Show(units=keys, shown=unit.tag.shown), {"shown": get_args(Shown)})
