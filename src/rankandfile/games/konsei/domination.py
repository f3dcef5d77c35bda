"""Domination: how firmly each side holds a zone."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import floor

from rankandfile.engine.plans import plan
from rankandfile.games.konsei.blocks import Block
from rankandfile.games.konsei.conditions import bearing
from rankandfile.games.konsei.rulebook import Zone
from rankandfile.games.konsei.state import Battle, Troop

Part = tuple[str, float]
Parts = dict[str, dict[str, float]]
"""For each side, its amounts by unit key or by the name of a bonus."""


@dataclass(frozen=True, slots=True, eq=False)
class Share:
    """What one unit brings to a zone."""

    own: float
    """Its rank's value, in proportion to what is left of a squad, with its Presence."""
    working: str
    bonuses: tuple[Part, ...] = ()
    """Each counts once for its side, however many units there have it."""


@plan
def share(block: Block, lost: int, conditions: tuple[str, ...], zone_kind: str) -> Share:
    """A unit's Domination in a kind of zone. In the Core no bonus applies."""
    own, working = block.domination, f"{block.domination:g}"
    if block.massed and lost:
        own *= (block.wounds - lost) / block.wounds
        working += f" x {block.wounds - lost}/{block.wounds} left"
    if zone_kind == "core":
        return Share(own, f"{working}, with no bonus in the Core")
    front = zone_kind == "front"
    bonuses: list[Part] = [("spears", block.weapon.front_domination * (front and block.squad))]
    for name, condition in bearing(block, conditions).each:
        bonuses.append((name, condition.domination + condition.front_domination * front))
        if condition.domination_times != 1:
            own *= condition.domination_times
            working += f" x {name} {condition.domination_times:g}"
    if block.commands and block.presence > 0:
        own += block.presence
        working += f" + Presence {block.presence}"
    return Share(own, working, tuple(part for part in bonuses if part[1]))


def share_of(unit: Troop) -> Share:
    """A unit's Domination where it stands. One that has left the field has none."""
    state = unit.state
    return (
        share(unit.block, state.lost, state.conditions, state.zone_kind)
        if unit.active
        else Share(0, "none, off the field")
    )


def parts_in(fight: Battle, zone: str) -> Parts:
    """What makes up the Domination of each side that has any claim on a zone. A hidden unit gives none."""
    parts: Parts = defaultdict(dict)
    for unit in fight.units.values():
        if unit.active and (state := unit.state).zone == zone and not unit.tag.hidden:
            brought = share(unit.block, state.lost, state.conditions, state.zone_kind)
            side = parts[unit.side]
            side[unit.key] = brought.own
            if brought.bonuses:
                side.update(brought.bonuses)
    for where, holder, amount in fight.scene.shifts:
        if where == zone:
            parts[holder]["the GM's ruling"] = amount
    return dict(parts)


def domination(parts: Parts, place: Zone) -> dict[str, int]:
    """Each side's Domination: its parts summed and then rounded, to a narrow path's cap at most."""
    values = {}
    for side, each in parts.items():
        # Halves go up, even when fifths and thirds have summed to a hair under one.
        value = max(0, floor(sum(each.values()) + 0.5 + 1e-9))
        values[side] = min(value, place.cap) if place.cap else value
    if place.kind == "core":
        return {side: max(0, value - strongest_foe(values, side)) for side, value in values.items()}
    return values


def strongest_foe(values: Mapping[str, int], side: str) -> int:
    """The highest Domination of any other side."""
    highest = 0
    for other, value in values.items():
        if value > highest and other != side:
            highest = value
    return highest
