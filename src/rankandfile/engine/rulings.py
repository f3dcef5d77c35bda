"""The GM's word, in every game: losses, overrides, secrets and reinforcements."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from rankandfile.engine import limits, muster, names
from rankandfile.engine.actions import Action, Key, Remark, Several
from rankandfile.engine.encounter import FOES, Placing, SideName
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.forms import Name, key_of
from rankandfile.engine.table import Table
from rankandfile.engine.tags import Shown
from rankandfile.engine.templating import name_and_template
from rankandfile.engine.units import AnyUnit
from rankandfile.engine.values import plain_value, split
from rankandfile.errors import Invalid, at

Loss = Annotated[int, Field(ge=1, le=limits.NUMBER)]


class Ruling(Action):
    """An action that the log and the write-up mark as the GM's word."""


class Lose(Ruling):
    """Take away members, hit points or Wounds, with no roll."""

    verb = "lose"
    examples = ("a -3", "a,b -2 the bridge is cut")

    units: Several
    amount: Loss
    why: Remark = ""

    def apply(self, fight: AnyFight, table: Table) -> None:
        if self.why:
            table.note("Ruling", detail=self.why, secret=True)
        for key in self.units:
            fight.game.lose(fight, fight.unit(key), self.amount, table)


class Restore(Ruling):
    """Give back members, hit points or Wounds."""

    verb = "restore"
    examples = ("a +3",)

    units: Several
    amount: Loss

    def apply(self, fight: AnyFight, table: Table) -> None:
        for key in self.units:
            fight.game.lose(fight, fight.unit(key), -self.amount, table)


class Out(Ruling):
    """Rule that units are out of the fight."""

    verb = "out"
    examples = ("a out", "a,b out fled they surrender")

    units: Several
    fate: Literal["down", "dead", "fled"] = "down"
    why: Remark = ""

    def apply(self, fight: AnyFight, table: Table) -> None:
        for unit in map(fight.unit, self.units):
            table.note("{0} is out of the fight", unit, detail=self.fate, turning_point=True)
            fight.game.rule_fate(fight, unit, self.fate, table)
        if self.why:
            table.note("Ruling", detail=self.why, secret=True)


class Back(Ruling):
    """Rule that a unit is in the fight after all, or that one who is due later is here now."""

    verb = "back"
    examples = ("a back",)

    unit: Key

    def apply(self, fight: AnyFight, table: Table) -> None:
        unit = fight.unit(self.unit)
        if unit.tag.arrives:
            muster.arrive(fight, [unit], table)
        if unit.fate == "gone" or fight.game.strength(unit) <= 0:
            raise Invalid(f"{unit.name} has nothing left to fight with. Restore it first: {unit.key} +1")
        if unit.fate != "fighting":
            table.note("{0} is back in the fight", unit)
            fight.game.rule_fate(fight, unit, "fighting", table)


class Reinforce(Ruling):
    """Bring in units from the library."""

    verb = "add"
    examples = ("+2 NAME", "+1 NAME side party", "+3 NAME hidden arrives 4", "+1 NAME with size 6")

    count: int = Field(default=1, ge=1, le=limits.UNITS)
    name: Name = Field(description="A name in the library, or the start of one.")
    side: SideName = FOES
    hidden: bool = False
    arrives: int = Field(default=1, ge=1, le=limits.NUMBER, description="The round in which they join.")
    with_: Remark = Field(default="", description="Keys for their sheet, each with its value: size 6.")

    def apply(self, fight: AnyFight, table: Table) -> None:
        words = [word.text for word in split(self.with_)]
        if len(words) % 2:
            raise Invalid(f'give each key with its value, as in "size 6", not "{self.with_}".')
        keys = {key: plain_value(value) for key, value in zip(words[::2], words[1::2], strict=True)}
        name, template = name_and_template(fight.game, self.name, fight.library)
        placing = Placing.read({**template, **keys, "use": name, **self.model_dump(exclude={"name", "with_"})})
        if placing.roster:
            raise Invalid("reinforcements come from the library, not the roster.")
        sheet = muster.sheet_for(fight.game, fight.rules, placing, fight.library)
        for unit in muster.join(fight, [(placing, fight.game.profile(sheet, fight.rules))], table):
            table.note("{0} joins the fight", unit, working=[f"Its key is {unit.key}."])


class Override(Ruling):
    """Set a calculated figure by hand. It stays until it is lifted."""

    verb = "set"
    examples = ("a set FIGURE 30",)

    unit: Key
    figure: Name
    value: Remark

    def apply(self, fight: AnyFight, table: Table) -> None:
        unit = fight.unit(self.unit)
        figure = names.find("figure", self.figure, overridable(fight, unit))
        _change(fight, unit, {"overrides": {**unit.sheet.overrides, figure: plain_value(self.value)}}, table)
        table.note("{0} has a figure set by hand", unit, detail=f"{figure} {self.value}", secret=True)


class Lift(Ruling):
    """Go back to the calculated figure."""

    verb = "unset"
    examples = ("a unset FIGURE",)

    unit: Key
    figure: Name

    def apply(self, fight: AnyFight, table: Table) -> None:
        unit = fight.unit(self.unit)
        figure = names.find("override", self.figure, unit.sheet.overrides)
        _change(fight, unit, {"overrides": {k: v for k, v in unit.sheet.overrides.items() if k != figure}}, table)
        table.note("{0} has an override lifted", unit, detail=figure, secret=True)


class Edit(Ruling):
    """Change one key of a unit's sheet, for this fight."""

    verb = "edit"
    examples = ("a edit KEY VALUE", "a edit tactics NAME")

    unit: Key
    key: Name
    value: Remark

    def apply(self, fight: AnyFight, table: Table) -> None:
        unit, key = fight.unit(self.unit), key_of(self.key)
        if key in ("name", "kind"):
            raise Invalid(f"a unit keeps its {key} for the whole of a fight.")
        _change(fight, unit, {key: plain_value(self.value)}, table)
        table.note("{0} has its sheet changed", unit, detail=f"{key} {self.value}", secret=True)


class Like(Ruling):
    """Fill the gaps in a unit's sheet from a typical one in the library."""

    verb = "like"
    examples = ("a like NAME",)

    unit: Key
    name: Name

    def apply(self, fight: AnyFight, table: Table) -> None:
        unit, name = fight.unit(self.unit), names.find("library unit", self.name, fight.library)
        _change(fight, unit, {**fight.library[name], **fight.game.keys_of(unit.sheet)}, table)
        table.note("{0} takes typical figures", unit, detail=name, secret=True)


class Hide(Ruling):
    """Hide units from the players."""

    verb = "hide"
    examples = ("a hide",)

    units: Several

    def apply(self, fight: AnyFight, table: Table) -> None:
        for unit in map(fight.unit, self.units):
            unit.tag = replace(unit.tag, hidden=True)
            table.note("{0} is hidden", unit, secret=True)


class Reveal(Ruling):
    """Show hidden units to the players; for a unit in plain sight, drop its disguise."""

    verb = "reveal"
    examples = ("a reveal",)

    units: Several

    def apply(self, fight: AnyFight, table: Table) -> None:
        for unit in map(fight.unit, self.units):
            if unit.tag.hidden:
                muster.reveal(fight, unit, table)
            elif unit.tag.disguise:
                _disguise(fight, unit, "")
                table.note("{0} is unmasked", unit, turning_point=True)
            else:
                table.warn("{0} is neither hidden nor disguised", unit)


class Disguise(Ruling):
    """Give a unit another name in the players' eyes."""

    verb = "disguise"
    examples = ("a disguise Pilgrims",)

    unit: Key
    name: Name

    def apply(self, fight: AnyFight, table: Table) -> None:
        unit = fight.unit(self.unit)
        if unit.tag.shown == "figures":
            unit.tag = replace(unit.tag, shown="status")
        _disguise(fight, unit, self.name)
        table.note("{0} is disguised", unit, detail=self.name, secret=True)


class Show(Ruling):
    """Choose how much of units the players see."""

    verb = "show"
    examples = ("a show strength", "a,b show name")

    units: Several
    shown: Shown

    def apply(self, fight: AnyFight, table: Table) -> None:
        for unit in map(fight.unit, self.units):
            unit.tag = replace(unit.tag, shown=self.shown)
            table.note("Players' view of {0}", unit, detail=self.shown, secret=True)


class Note(Ruling):
    """Write something in the log, for the GM's eyes."""

    verb = "note"
    examples = ("note the bridge is on fire",)

    text: Remark

    def apply(self, fight: AnyFight, table: Table) -> None:
        table.note("Note", detail=self.text, secret=True)


RULINGS = (Lose, Restore, Out, Back, Reinforce, Override, Lift, Edit, Like, Hide, Reveal, Disguise, Show, Note)


def overridable(fight: AnyFight, unit: AnyUnit) -> list[str]:
    """The names of the figures that the GM may set on a unit."""
    sections = fight.game.stat_block(unit.sheet, fight.rules).sections
    figures = [*fight.game.look(fight, unit).figures, *(figure for section in sections for figure in section.figures)]
    return list(dict.fromkeys(figure.name for figure in figures if figure.name))


def _change(fight: AnyFight, unit: AnyUnit, keys: dict[str, Any], table: Table) -> None:
    with at(unit.name):
        muster.change_sheet(
            fight, unit, fight.game.sheet({**fight.game.keys_of(unit.sheet), **keys}, fight.rules), table
        )


def _disguise(fight: AnyFight, unit: AnyUnit, name: str) -> None:
    unit.tag = replace(unit.tag, disguise=name, seen_as="")
    muster.name_for_players(fight, [unit])
