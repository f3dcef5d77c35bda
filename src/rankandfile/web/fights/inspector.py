"""What the inspector holds: one unit, or several that are acted on together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rankandfile.engine.actions import Offer
from rankandfile.engine.board import Row
from rankandfile.engine.catalogue import rulings_on
from rankandfile.engine.display import Section
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.game import AnyGame
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.rulings import Lift, Lose, Override
from rankandfile.engine.typed_line import write_line
from rankandfile.web.fights.offer_forms import OfferForm, forms_for


@dataclass(frozen=True, slots=True)
class Inspected:
    """One unit."""

    row: Row
    offers: list[OfferForm]
    rulings: list[OfferForm]
    overrides: list[OfferForm]
    sections: tuple[Section, ...]
    example: str
    """How its likeliest offer is typed."""


@dataclass(frozen=True, slots=True)
class Together:
    """Several units, and what may be done to all of them in one entry."""

    names: dict[str, str]
    offers: list[OfferForm]
    rulings: list[OfferForm]


def inspected(state: AnyFight, row: Row, names: Mapping[str, str]) -> Inspected:
    """The inspector for a row. `names` gives each unit's name by its key."""
    unit = state.unit(row.tag.key)
    offers, rulings = list(state.game.offers(state, unit)), list(rulings_on(state, unit))
    return Inspected(
        row=row,
        offers=forms_for(offers, names),
        rulings=forms_for((r for r in rulings if not isinstance(r.action, Override | Lift)), names),
        overrides=forms_for((r for r in rulings if isinstance(r.action, Override | Lift)), names),
        sections=_sections(state.game, state.rules, unit.profile.text),
        example=_example(offers[0]) if offers else "",
    )


def together(state: AnyFight, keys: Sequence[str], names: Mapping[str, str]) -> Together:
    """The inspector for several units."""
    units = list(map(state.unit, keys))
    offers = _in_common([state.game.offers(state, unit) for unit in units], keys)
    # What befalls several units at once has a cause, which the GM is likely to want in the log.
    rulings = (
        replace(ruling, asks="why") if isinstance(ruling.action, Lose) else ruling
        for ruling in _in_common([rulings_on(state, unit) for unit in units], keys)
    )
    return Together({key: names[key] for key in keys}, forms_for(offers, names), forms_for(rulings, names))


@lru_cache(maxsize=256)
def _sections(game: AnyGame, rules: Rulebook, sheet: str) -> tuple[Section, ...]:
    # Worked out at every entry, each new block would stay in the caches of plans and slow the garbage collector.
    return game.stat_block(game.profile_from(sheet, rules).sheet, rules).sections


def _example(offer: Offer) -> str:
    line = write_line(offer.action)
    if not (offer.asks and offer.action.examples):
        return line
    # What the offer asks for has no value yet, so its subject is put to the action's own example.
    return " ".join([line.split()[0], *offer.action.examples[0].split()[1:]])


def _in_common(each_units: Sequence[Iterable[Offer]], keys: Sequence[str]) -> Iterator[Offer]:
    """The offers that every unit has and that can take them all. Any that its game meant for several is first."""
    first, *others = ({offer.label: offer for offer in offers} for offers in each_units)
    for offer in sorted(first.values(), key=lambda offer: "units" not in offer.choices):
        if "units" in type(offer.action).model_fields and all(offer.label in other for other in others):
            choices = {name: values for name, values in offer.choices.items() if name != "units"}
            yield replace(offer, action=offer.action.model_copy(update={"units": tuple(keys)}), choices=choices)
