"""Who is in which squad, and who leads it."""

from collections.abc import Sequence
from itertools import count

from rankandfile.engine import names
from rankandfile.engine.table import Table
from rankandfile.errors import Invalid
from rankandfile.games.gunso.state import NOWHERE, Battle, Skirmish, Soldier, Squad, incapacitated
from rankandfile.games.gunso.words import SIDES, Side

SQUAD_ROLES = (None, "gunso", "heishi")


def side_of(who: Soldier) -> Side:
    """The army that someone is in."""
    for side in SIDES:
        if side == who.side:
            return side
    raise Invalid(f'a battle has two sides, "party" and "foes", not "{who.side}".', who.name, "side")


def members_of(fight: Battle, squad: Squad) -> list[Soldier]:
    """Those of a squad who are in the battle, the gunso among them."""
    members = []
    for key in squad.members:  # Half the time of a comprehension, before Python 3.12.
        member = fight.units[key]
        if member.active:
            members.append(member)
    return members


def squad_of(fight: Battle, who: Soldier) -> Squad:
    """The squad that someone is in. Raises `Invalid` for a strategist or the like."""
    if who.state.squad == NOWHERE:
        raise Invalid(f'{who.name} is in no squad. Put them in one with "{who.key} join" and a member\'s key.')
    return fight.scene.squads[who.state.squad]


def gunso_of(fight: Battle, skirmish: Skirmish) -> Soldier:
    """The gunso whose action began a skirmish, or else of the first squad that is still in it."""
    return fight.units[fight.scene.squads[skirmish.squads[0]].gunso]


def why_idle(fight: Battle, squad: Squad, members: Sequence[Soldier]) -> str:
    """What keeps a squad from taking an action, if anything does."""
    gunso = fight.units[squad.gunso]
    if not gunso.active:
        return "its gunso is not on the field; a heishi may take the lead"
    if len(members) < 2:
        return "it has no heishi"
    if incapacitated(gunso):
        return "its gunso is Incapacitated"
    return ""


def enroll(fight: Battle) -> None:
    """Put every newcomer in a squad: the one that the sheet names, or else the last of that side.

    A sheet with the role of gunso and no squad starts one. Raises `Invalid` for a squad that a battle
    begins with, which was asked for by name or by role, and which has no heishi or two gunso.
    """
    squads, opening = fight.scene.squads, not fight.scene.squads
    for unit in [unit for unit in fight.units.values() if unit.state.squad == NOWHERE]:
        side = side_of(unit)
        if unit.block.role in SQUAD_ROLES:
            place(fight, unit, _squad_for(fight, unit, side))
    name_squads(fight)
    for squad in squads if opening else ():
        members = [fight.units[key] for key in squad.members]
        leaders = [member.name for member in members if member.block.role == "gunso"]
        if len(leaders) > 1:
            raise Invalid(f"a squad has one gunso, not {' and '.join(leaders)}.", f'squad "{squad.name}"')
        if len(members) == 1 and (leaders or members[0].block.sheet.squad):
            cause = f"{members[0].name} has no heishi. A squad is a gunso and at least one heishi."
            raise Invalid(cause, f'squad "{squad.name}"')


def found(fight: Battle, side: Side, name: str = "") -> int:
    """Start a squad with no one in it, and give its number."""
    fight.scene.squads.append(Squad(name, side))
    return len(fight.scene.squads) - 1


def name_squads(fight: Battle) -> None:
    """Number the squads that have no name, those in sight first, so that the players see no gap."""
    squads = fight.scene.squads
    for squad in sorted(squads, key=lambda squad: not any(fight.units[key].tag.visible for key in squad.members)):
        if not squad.name:
            taken = {other.name for other in squads if other.side == squad.side}
            stem = "Squad" if squad.side == "party" else "Enemy squad"
            squad.name = next(name for n in count(1) if (name := f"{stem} {n}") not in taken)


def place(fight: Battle, who: Soldier, number: int) -> None:
    """Move someone into a squad. The first in leads it, until one comes whose sheet has a better claim."""
    squads = fight.scene.squads
    if who.state.squad != NOWHERE:
        old = squads[who.state.squad]
        old.members = tuple(key for key in old.members if key != who.key)
        if old.gunso == who.key and old.members:
            old.gunso = _successor([fight.units[key] for key in old.members]).key
    squad = squads[number]
    if not squad.members or _claim(who) > _claim(fight.units[squad.gunso]):
        squad.gunso = who.key
    squad.members += (who.key,)
    who.state.squad = number


def promote(squad: Squad, who: Soldier, table: Table) -> None:
    """Make a member the gunso, who has no Battle Stance."""
    squad.gunso = who.key
    who.state.battle_stance = None
    who.state.boon = 0
    table.note("{0} takes the lead as gunso", who, rule="losing-the-gunso")


def replace_fallen_gunso(fight: Battle, squad: Squad, table: Table) -> None:
    """Promote the best tactician, if the gunso is gone for good."""
    if fight.units[squad.gunso].fate != "fighting" and (members := members_of(fight, squad)):
        promote(squad, _successor(members), table)


def _successor(members: Sequence[Soldier]) -> Soldier:
    return max(members, key=lambda member: (member.active, member.block.ranks["tactics"]))


def _claim(who: Soldier) -> tuple[int, bool]:
    return {"gunso": 2, None: 1}.get(who.block.role, 0), who.tag.visible


def _squad_for(fight: Battle, who: Soldier, side: Side) -> int:
    ours = [(number, squad) for number, squad in enumerate(fight.scene.squads) if squad.side == side]
    if name := who.block.sheet.squad:
        named = [number for number, squad in ours if names.same(squad.name, name)]
        return named[0] if named else found(fight, side, name)
    if not ours or (who.block.role == "gunso" and fight.units[ours[-1][1].gunso].block.role != "heishi"):
        return found(fight, side)
    return ours[-1][0]
