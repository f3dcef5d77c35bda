"""A hero whose sheet is kept by the player: each figure is asked for when a rule first needs it."""

from collections.abc import Iterator
from typing import Literal

from rankandfile.engine.downtime import Change
from rankandfile.engine.muster import change_sheet
from rankandfile.engine.sheets import Sheet
from rankandfile.engine.table import Table
from rankandfile.games.konsei.sheets import LordSheet
from rankandfile.games.konsei.state import Battle, Troop

Needed = Literal["energy", "defense", "wounds", "courage", "wisdom", "presence", "fate"]

_LABELS: dict[Needed, str] = {
    "energy": "Energy each round",
    "defense": "Defense",
    "wounds": "Wounds when unhurt",
    "courage": "Courage",
    "wisdom": "Wisdom",
    "presence": "Presence",
    "fate": "Fate",
}
_OVERRIDES = {"energy": "full_energy", "defense": "defense", "wounds": "full_wounds", "wisdom": "order_cost"}


def is_name_only(sheet: Sheet) -> bool:
    """Whether it is a Lord with neither weapon nor armor, whose blanks are therefore unknown rather than 0."""
    return isinstance(sheet, LordSheet) and not (sheet.weapon or sheet.armor)


def lacks(sheet: Sheet, key: Needed) -> bool:
    """Whether a figure is left to the player's own sheet."""
    return is_name_only(sheet) and not (key in sheet.given() or _OVERRIDES.get(key) in sheet.overrides)


def is_unknown(unit: Troop, key: Needed) -> bool:
    """Whether nobody has given this figure yet."""
    return lacks(unit.sheet, key) and key not in unit.state.asked


def ask_for(fight: Battle, unit: Troop, key: Needed, table: Table) -> None:
    """Ask the GM for a figure if it is unknown, and write it on the sheet."""
    if table.listening and is_unknown(unit, key):
        answer = table.number(_LABELS[key], getattr(unit.block, key, 0), unit)
        unit.state.asked += (key,)
        change_sheet(fight, unit, unit.sheet.changed({key: answer}), table)


def answers(unit: Troop) -> Iterator[Change]:
    """The figures given in this battle, for the roster to keep."""
    given = unit.sheet.given()
    for key, label in _LABELS.items():
        if key in unit.state.asked and key in given:
            yield Change(key, given[key], f"{label}: {given[key]}, as given in the battle", "usual-figures")
