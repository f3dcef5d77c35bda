"""The limits that the rules put on a deed. Each is a reason for the GM to hear, and never a bar."""

from collections.abc import Iterator
from typing import NamedTuple

from rankandfile.games.konsei.blocks import Technique
from rankandfile.games.konsei.command import is_deputy
from rankandfile.games.konsei.leaderless import ROLLED
from rankandfile.games.konsei.lull import RESCUE, rallying_zones
from rankandfile.games.konsei.name_only import is_name_only
from rankandfile.games.konsei.openings import CALLING_DISTANCE
from rankandfile.games.konsei.orders import COMMANDED, ORDERED, is_overworked, is_used_up
from rankandfile.games.konsei.state import Battle, Troop
from rankandfile.games.konsei.zones import ground_of, within_reach


class Limit(NamedTuple):
    """A limit that would be passed. In `text`, `{0}` is the unit that acts."""

    text: str
    rule: str


def on_ordering(fight: Battle, payer: Troop | None, unit: Troop) -> Iterator[Limit]:
    """Against `payer` having `unit` do anything. They are the same for a unit that acts by itself."""
    state = unit.state
    if not unit.active:
        yield Limit("{0} is not on the field", "rout")
    if unit.block.rank == "mob":
        yield Limit("{0} is a Mob, and never acts", "ranks")
    elif payer is None:
        yield Limit("{0} is leaderless, and can take no orders", "leaderless")
    elif unit.block.squad and payer.key != state.leader:
        yield Limit("{0} takes its orders from another", "who-commands")
    if COMMANDED in state.this_round and payer is not None and (unit.block.squad or payer is unit):
        yield Limit("{0} has commanded this round, and so cannot act", "temporary-command")
    if payer and payer is not unit and {ORDERED, ROLLED} & {*payer.state.this_round} and is_deputy(fight, payer):
        yield Limit("The Veteran over {0} has acted this round, and so cannot command", "temporary-command")
    if is_overworked(unit):
        yield Limit("{0} has had all its orders for this round", "order-cost")
    if fight.scene.lull:
        yield Limit("{0} cannot act in the Lull", "lull")


def on_using(fight: Battle, unit: Troop, technique: Technique, target: Troop | None) -> Iterator[Limit]:
    """Against one technique, on one target."""
    block, record = unit.block, technique.record
    if technique.name not in (*fight.rules.orders, *(known.name for known in block.techniques)):
        yield Limit("{0} has not learnt that", "squad-tactics")
    if is_used_up(unit, technique):
        yield Limit("{0} has used that as often as it may", "squad-tactics")
    if technique.attacks and not block.fights:
        yield Limit("{0} has no combat power", "support-squads")
    if target is None or not target.active:
        return
    if record.only_yoma and not target.block.yoma:
        yield Limit("What {0} does has a hold on yoma alone", "squad-tactics")
    if (target.side == unit.side) != (record.on == "ally"):
        yield Limit("{0} aims at the wrong side", "squad-tactics")
    shoots = block.range if technique.attacks else CALLING_DISTANCE
    reach = within_reach(ground_of(fight), unit.state.zone, shoots)
    if target.state.zone not in reach and not is_name_only(unit.sheet):
        yield Limit("{0} cannot reach that far", "reach")


def on_moving(fight: Battle, unit: Troop, zone: str) -> Iterator[Limit]:
    """Against a move into a zone."""
    if zone not in ground_of(fight).neighbours[unit.state.zone]:
        yield Limit("{0} is not next to that zone", "movement")
    own = [fight.rules.maneuvers[name] for name in unit.state.conditions if name in fight.rules.maneuvers]
    if any(record.rooted and record.type == "kata" for record in own):
        yield Limit("{0} has undertaken not to move this round", "domination")


def on_rescuing(fight: Battle, rescuer: Troop, squad: Troop, zone: str) -> Iterator[Limit]:
    """Against an attempt to rescue a squad, into a zone if one is named."""
    if not fight.scene.lull:
        yield Limit("{0} can be rescued only at the Lull", "rescue")
    if RESCUE in squad.state.this_round:
        yield Limit("{0} has had its chance in this Lull", "rescue")
    if not (rescuer.active and rescuer.block.commands and rescuer.key == squad.state.commander):
        yield Limit("{0} can be rescued only by its own Lord or Elite, on the field", "rescue")
    if zone and zone not in rallying_zones(fight, rescuer):
        yield Limit("{0} should return to a zone next to its rescuer", "rescue")


def on_deputizing(fight: Battle, veteran: Troop, squad: Troop) -> Iterator[Limit]:
    """Against a Veteran's taking temporary command of a squad."""
    if not fight.scene.lull:
        yield Limit("{0} can take command only at the Lull", "temporary-command")
    if veteran.block.rank != "veteran" or not veteran.active:
        yield Limit("{0} is no Veteran on the field", "temporary-command")
    if veteran.state.zone != squad.state.zone:
        yield Limit("{0} is not in that squad's zone", "temporary-command")
    if squad.state.leader and fight.units[squad.state.leader].block.commands:
        yield Limit("{0} would take a squad that has a commander", "temporary-command")
