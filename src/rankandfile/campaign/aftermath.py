"""What a fight leaves behind, as a list for the GM to edit and accept."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rankandfile.campaign.roster import Consequence, Roster, consequences_for
from rankandfile.engine import limits
from rankandfile.engine.downtime import Change
from rankandfile.engine.encounter import PARTY
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.sheets import Keys, Sheet
from rankandfile.engine.units import AnyUnit
from rankandfile.errors import Refusal


def aftermath(fight: AnyFight, roster: Roster) -> tuple[Consequence, ...]:
    """The consequences for roster units, and an offer to put the others on the roster.

    The offer is ticked for the party's own, unless they are dead or the roster has that name already.
    """
    units = [unit for unit in fight.units.values() if not fight.game.is_offshoot(unit)]
    return tuple(line for unit in units for line in _for_unit(fight, unit, roster))


def _for_unit(fight: AnyFight, unit: AnyUnit, roster: Roster) -> Iterator[Consequence]:
    changes = list(fight.game.consequences(fight, unit))
    status = fight.game.look(fight, unit).status
    if unit.tag.roster and (name := roster.now_called(unit.tag.roster)):
        yield Consequence(name, f"took part ({status})")
        then, now = unit.sheet, roster[name]
        yield from (_on_top(line, then, now, roster) for line in consequences_for(name, now, changes))
    elif unit.side == PARTY or unit.fate in ("fighting", "fled"):
        yield from _joining(fight, unit, changes, roster)


def _joining(fight: AnyFight, unit: AnyUnit, changes: list[Change], roster: Roster) -> Iterator[Consequence]:
    keys = fight.game.keys_of(unit.sheet)
    keys.pop("overrides", None)
    name, objection = unit.name[: limits.NAME], ""
    if name in roster:
        objection = f'; it has one of this name, which an encounter calls up with roster = "{name}"'
        name = f"{name[:50]} (from {fight.name[:50]})"
    try:
        roster.check(keys)
    except Refusal as refusal:
        objection = f"; the campaign's rules would refuse it: {refusal}"
    lost_for_good = unit.fate == "dead" and fight.game.is_individual(unit)
    chosen = unit.side == PARTY and not (objection or lost_for_good)
    yield Consequence(name, f"joins the roster{objection}", value=keys, chosen=chosen)
    yield from consequences_for(name, keys, changes)


def _on_top(line: Consequence, then: Sheet, now: Keys, roster: Roster) -> Consequence:
    """A consequence for a key that another fight or a season may have changed since this fight began."""
    began = then.given().get(line.key)
    if line.was == began or (line.was is None and line.value == began):  # or it was first given in this fight
        return line
    field = type(then).model_fields.get(line.key)
    if field and field.default == 0 and isinstance(line.value, int) and not isinstance(line.value, bool):
        both = max(0, (line.was or 0) + line.value - (began or 0))
        with suppress(Refusal):
            roster.check({**now, line.key: both})
            return replace(line, value=both, why=f"{line.why}; with what has changed since the fight began")
    return replace(line, chosen=False, why=f"{line.why}; but this has changed since the fight began")
