"""A game's numbers and lists, read from its TOML files, with a GM's house rules laid over them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from rankandfile.engine import names
from rankandfile.engine.forms import Form
from rankandfile.engine.sheets import Keys
from rankandfile.errors import Invalid, unknown

Standing = Literal["written", "interpreted", "house"]


class Rule(Form):
    """One entry of the rules reference."""

    title: str
    text: str
    standing: Standing
    topic: str = Field(default="", description="The heading that it is listed under.")
    options: dict[str, str] = Field(default={}, description="Each reading on offer; the first is the default.")


class Rulebook(Form):
    """What every game's data holds. A game adds its own tables: traits, weapons."""

    rules: dict[str, Rule] = {}
    options: dict[str, str] = Field(default={}, description="The reading chosen for a rule, by its name.")
    tactics: dict[str, Keys] = Field(default={}, description="Named tactics.")
    library: dict[str, Keys] = Field(default={}, description="Ready-made sheets, by name.")

    def __hash__(self) -> int:
        # By identity, so that a rulebook is a cheap key for a plan.
        return id(self)

    def own_sheet(self, typed: str, own: Mapping[str, Keys]) -> Keys | None:
        """The sheet of a campaign's `own` library that a name means, unless it could mean any other here or there."""
        found = names.matching(typed, dict.fromkeys([*own, *self.library]))
        return own.get(found[0]) if len(found) == 1 else None

    def option(self, rule: str) -> str:
        """The reading of a rule that is in force."""
        return self.options.get(rule) or next(iter(self.rules[rule].options))

    @model_validator(mode="after")
    def _options_exist(self) -> Self:
        switchable = {name: rule for name, rule in self.rules.items() if rule.options}
        for name, reading in self.options.items():
            if name not in switchable:
                raise Invalid(unknown("rule", name, switchable).cause, "options")
            if reading not in switchable[name].options:
                raise Invalid(unknown("reading", reading, switchable[name].options).cause, "options", name)
        return self


@cache
def shipped(package: str) -> Keys:
    """Every TOML file in a game's `data` folder, as one table."""
    data: Keys = {}
    for file in sorted((files(package) / "data").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            data = laid_over(data, tomllib.loads(file.read_text(encoding="utf-8")))
    return data


def laid_over(under: Mapping[str, Any], over: Mapping[str, Any]) -> Keys:
    """Merge tables key by key. Anything else, a list included, replaces what is under it."""
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = laid_over(merged[key], value) if both_tables else value
    return merged
