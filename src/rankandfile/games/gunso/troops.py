"""The nameless troops and officers of the armies, whose sheets a set-up gives or names."""

from collections.abc import Mapping

from rankandfile.engine import names
from rankandfile.engine.forms import key_of
from rankandfile.engine.sheets import Keys
from rankandfile.games.gunso.rulebook import GunsoRules
from rankandfile.games.gunso.words import SIDES


def keys_for(given: str | Keys, rules: GunsoRules) -> Keys:
    """The sheet that a library name stands for, or one that is given whole."""
    if not isinstance(given, str):
        return given
    name = names.find("library unit", given, rules.library)
    return {"name": name, **rules.library[name]}


def with_own_troops(setup: Keys, own: Mapping[str, Keys], rules: GunsoRules) -> Keys:
    """A set-up with a copy of any troops or officer that it names in a campaign's `own` library."""

    def copied(key: str, value: object) -> object:
        if key_of(key) in ("troops", "officer") and isinstance(value, str):
            return rules.own_sheet(value, own) or value
        return value

    return setup | {
        side: {key: copied(key, value) for key, value in army.items()}
        for side, army in setup.items()
        if key_of(side) in SIDES and isinstance(army, dict)
    }
