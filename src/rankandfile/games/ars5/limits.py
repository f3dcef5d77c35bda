"""The limits of the rules. Passing one warns, and the GM may overrule it."""

from collections.abc import Iterator

from rankandfile.engine import names
from rankandfile.errors import Invalid
from rankandfile.games.ars5 import order
from rankandfile.games.ars5.blocks import ArsFight, ArsUnit, Block
from rankandfile.games.ars5.fighters import FIGURES
from rankandfile.games.ars5.sheets import Group
from rankandfile.games.ars5.totals import alone, roll_call


def against_attacking(unit: ArsUnit) -> str:
    """Why a unit may not attack now, if it may not."""
    if unit.state.order == "forming":
        return "It is still forming up, which takes a round."
    if unit.state.order == "dissolved":
        return "It has dissolved: to attack, it splits into individuals."
    return ""


def against_exerting(unit: ArsUnit) -> str:
    """Why a unit may not exert itself, if it may not."""
    return "It has no Fatigue levels to spend." if order.totals(unit).tireless else ""


def against_dividing(fight: ArsFight, unit: ArsUnit, target: ArsUnit) -> str:
    """Why an attack may not split an enemy group, if it may not."""
    if target.block.method != "official":
        return "Only the official group rules let an attack split an enemy."
    groups = {unit.key} if unit.block.method != "alone" else set()
    groups |= {a.key for a in fight.allies(unit) if a.block.method != "alone" and a.state.engaged == target.key}
    return "Splitting an enemy takes two groups in melee with it." if len(groups) < 2 else ""


def sheet_warnings(block: Block) -> Iterator[str]:
    """The limits that a sheet passes."""
    for fighter in block.fighters.values():
        yield from fighter.warnings
        if fighter.missing and block.method != "alone":
            yield f"{fighter.sheet.name} has no {', '.join(fighter.missing)}: each counts as 0."
    sheet = block.sheet
    if not isinstance(sheet, Group):
        return
    call = roll_call(block, block.ranks)
    if call.heads < 2:
        yield "A group needs two members on their feet."
    if sheet.leader and not sheet.trained:
        yield "Only a group that has trained together gains from its leader, and this one is not marked trained."
    elif sheet.leader and not call.leader:
        yield "Its leader is not fit to fight, so it has no one's leadership."
    if block.method == "official" and block.ranks:
        yield from _official_warnings(block)


def no_one_in_two_groups(fight: ArsFight, unit: ArsUnit) -> None:
    """Raises `Invalid` if a named member of this group stands in another of its side."""
    if mine := _named(unit):
        for other in fight.units.values():
            if other.side == unit.side and other.sheet.name != unit.sheet.name:
                for spelling in _named(other).keys() & mine.keys():
                    raise Invalid(
                        f"{mine[spelling]} is in both {unit.name} and {other.name}. "
                        "If they are two people, give them different names."
                    )


def _named(unit: ArsUnit) -> dict[tuple[str, ...], str]:
    """The members who are somebody: one of a name, and not from the library."""
    sheet = unit.block.sheet
    if not isinstance(sheet, Group):
        return {}
    standing = [soldier.name for soldier, _ in unit.state.ranks]
    listed = [member.name for member in sheet.members]
    return {
        names.words(member.name): member.name
        for member in sheet.members
        if member.count == 1 and not member.use and member.name in standing and listed.count(member.name) == 1
    }


def _official_warnings(block: Block) -> Iterator[str]:
    numbers, call = block.rules.numbers, roll_call(block, block.ranks)
    if call.heads > numbers.most_members:
        yield f"An official group has at most {numbers.most_members} members, and this has {call.heads}."
    for figure in FIGURES:
        values = [alone(block, soldier).working[figure].value for soldier, _ in block.ranks]
        if max(values) - min(values) > numbers.widest_gap:
            yield (
                f"{figure.title()} runs from {min(values):+} to {max(values):+}; "
                f"in an official group it may differ by {numbers.widest_gap}."
            )
    if call.leader and (leadership := block.fighters[call.leader.name].leadership) < call.heads:
        yield f"Leadership {leadership} cannot lead {call.heads}, so the group counts as untrained."
