"""Who gives a squad its orders: its commander, or a Veteran in temporary command."""

from rankandfile.engine import names
from rankandfile.engine.table import Table
from rankandfile.games.konsei.state import Battle, Troop, cohesion_left

Veterans = dict[tuple[str, str], list[Troop]]
"""By side and zone, the steadiest first."""


def enlist(fight: Battle, unit: Troop) -> None:
    """Find a squad that has just joined its commander, or give a new commander the squads that lack one."""
    if unit.block.squad:
        commander = named_commander(fight, unit) or _least_busy(fight, unit)
        if commander:
            unit.state.commander = commander.key
            unit.state.leader = commander.key if _can_lead(commander) else ""
        elif unit.block.yoma:
            unit.state.leader = unit.key
    elif unit.block.commands:
        for squad in fight.units.values():
            state = squad.state
            waiting = state.zone and not state.leader and state.commander in ("", unit.key)
            if waiting and squad.block.squad and squad.side == unit.side and squad.fate != "dead":
                assign(unit, squad)


def named_commander(fight: Battle, squad: Troop) -> Troop | None:
    """The Lord or Elite that a squad's sheet names, if that one is in the battle."""
    typed = squad.block.commander
    if not typed:
        return None
    commanders = {u.name: u for u in fight.units.values() if u.block.commands and u.side == squad.side}
    by_key = [unit for unit in commanders.values() if unit.key == typed.lower()]
    return next(iter(by_key or [commanders[name] for name in names.matching(typed, commanders)]), None)


def assign(commander: Troop, squad: Troop) -> None:
    """Make a Lord or Elite a squad's own commander."""
    squad.state.commander = squad.state.leader = commander.key


def resume_command(fight: Battle, commander: Troop, table: Table) -> None:
    """A commander who returns takes its squads back, from any Veteran too."""
    for squad in fight.units.values():
        if squad.state.commander == commander.key and squad.state.leader != commander.key:
            squad.state.leader = commander.key
            if squad.active:
                table.note("{0} resumes command of {1}", commander, squad, rule="temporary-command")


def is_leaderless(unit: Troop) -> bool:
    """Whether it is a squad on the field with nobody to give it orders."""
    return unit.block.squad and unit.active and not unit.state.leader


def followers(fight: Battle, leader: Troop) -> list[Troop]:
    """The squads on the field that take their orders from a unit."""
    return [unit for unit in fight.units.values() if unit.state.leader == leader.key and unit.active]


def is_deputy(fight: Battle, unit: Troop) -> bool:
    """Whether it is a Veteran that holds a temporary command now."""
    return any(fight.units[key].state.leader == unit.key for key in unit.state.commanded)


def veterans_of(fight: Battle) -> Veterans:
    """Those who could take a temporary command."""
    found: Veterans = {}
    able = [u for u in fight.units.values() if u.block.rank == "veteran" and u.active and not u.tag.hidden]
    for unit in sorted(able, key=cohesion_left, reverse=True):
        found.setdefault((unit.side, unit.state.zone), []).append(unit)
    return found


def deputy_for(squad: Troop, veterans: Veterans) -> Troop | None:
    """The Veteran that would take command of a leaderless squad: the steadiest in its zone.

    That may be the squad itself, which then gets no deputy that is leaderless too: it is the one to lead those.
    """
    is_steadier = False
    for unit in veterans.get((squad.side, squad.state.zone), ()):
        if unit is squad:
            is_steadier = True
        elif unit.state.leader != squad.key and not (is_steadier and is_leaderless(unit)):
            return unit
    return None


def take_command(veteran: Troop, squad: Troop, table: Table) -> None:
    """Put a squad under a Veteran, which will pay for its orders from the next round."""
    squad.state.leader = veteran.key
    if squad.key not in veteran.state.commanded:
        veteran.state.commanded += (squad.key,)
    if table.listening:
        table.note("{0} takes command of {1}", veteran, squad, rule="temporary-command", turning_point=True)


def _can_lead(commander: Troop) -> bool:
    """One who joins with no Wounds counts as active until its own turn to deploy."""
    return commander.active and commander.state.lost < commander.block.wounds


def _least_busy(fight: Battle, squad: Troop) -> Troop | None:
    """Yoma go to yoma and people to people, and then to Lords before Elites."""
    load: dict[str, int] = {}
    commanders = []
    for unit in fight.units.values():
        if unit.side == squad.side:
            if unit.block.commands and _can_lead(unit):
                commanders.append(unit)
            elif (key := unit.state.commander) and not unit.tag.hidden:
                load[key] = load.get(key, 0) + 1

    def unfitness(unit: Troop) -> tuple[bool, bool, bool, int]:
        return unit.tag.hidden, unit.block.yoma != squad.block.yoma, unit.block.rank != "lord", load.get(unit.key, 0)

    return min(commanders, key=unfitness, default=None)
