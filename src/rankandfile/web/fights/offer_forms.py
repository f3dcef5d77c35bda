"""An offer as a form: which of its blanks are buttons, which are in sight, and which are folded away."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rankandfile.engine.actions import Offer
from rankandfile.engine.blanks import Blank, blanks_of


@dataclass(frozen=True, slots=True)
class Button:
    """One value of an offer's first choice. Pressing it does the action."""

    sends: str
    label: str
    suggested: bool


@dataclass(frozen=True, slots=True)
class OfferForm:
    """Everything that a template needs to draw an offer."""

    label: str
    verb: str
    why_not: str
    subject: Mapping[str, str]
    """Whom it concerns, which is sent unseen."""
    values: Mapping[str, Any]
    asks: str
    pressed: Blank | None
    """The blank that the buttons fill. If it is the one that is asked for, it has a box as well."""
    buttons: tuple[Button, ...]
    in_sight: tuple[Blank, ...]
    folded: tuple[Blank, ...]

    @property
    def is_one_tap(self) -> bool:
        """Whether there is nothing to choose or to type first."""
        return not (self.in_sight or self.buttons)


def forms_for(offers: Iterable[Offer], units: Mapping[str, str]) -> list[OfferForm]:
    """The forms for some offers. `units` gives each unit's name by its key."""
    return [_form(offer, units) for offer in offers]


def _form(offer: Offer, units: Mapping[str, str]) -> OfferForm:
    blanks = {blank.name: blank for blank in blanks_of(type(offer.action))}
    values = {name: getattr(offer.action, name) for name in blanks}
    asked = blanks.get(offer.asks)
    if asked and asked.kind not in ("unit", "choice"):
        values[asked.name] = None
    # A remark is typed last, so no choice that comes before it may send the form.
    first = "" if asked and asked.kind == "remark" else next((name for name, some in offer.choices.items() if some), "")
    pressed = blanks.get(first) if first == offer.asks else blanks.pop(first, None)
    buttons = tuple(_button(pressed, value, values[first], units) for value in offer.choices[first]) if pressed else ()
    subjects = [name for name, blank in blanks.items() if blank.is_subject and name not in (offer.asks, *offer.choices)]
    subject = {name: _sent(blanks.pop(name), values[name]) for name in subjects if values[name]}
    remarks = [name for name, blank in blanks.items() if blank.kind == "remark" and pressed]
    in_sight = [name for name in dict.fromkeys((offer.asks, *offer.choices, *remarks)) if name in blanks]
    in_sight.sort(key=lambda name: blanks[name].kind == "remark")
    shown = tuple(blanks.pop(n) if n == first else _narrowed(blanks.pop(n), offer, units) for n in in_sight)
    folded = tuple(blanks.values())
    verb = offer.action.verb
    return OfferForm(offer.label, verb, offer.why_not, subject, values, offer.asks, pressed, buttons, shown, folded)


def _sent(blank: Blank, value: Any) -> str:
    return ",".join(map(str, value)) if blank.many else str(value)


def _button(blank: Blank, value: Any, suggested: Any, units: Mapping[str, str]) -> Button:
    items = map(str, value if blank.many else (value,))
    label = ", ".join(units.get(item, item) if blank.kind == "unit" else item for item in items)
    return Button(_sent(blank, value), label, value == suggested)


def _narrowed(blank: Blank, offer: Offer, units: Mapping[str, str]) -> Blank:
    """A blank whose values are on offer becomes a list to pick from. A unit is its own target only if that is."""
    on_offer, actor = offer.choices.get(blank.name, ()), getattr(offer.action, "unit", "")
    if on_offer and blank.many and blank.kind == "unit" and not any(actor in keys for keys in on_offer):
        return replace(blank, choices=tuple(key for key in units if key != actor))
    if not on_offer or blank.many or blank.kind in ("unit", "flag"):
        return blank
    return replace(blank, kind="choice", choices=tuple(map(str, on_offer)))
