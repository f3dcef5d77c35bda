"""The lie of the land: which zones touch, how far a weapon reaches, and where a unit starts."""

from collections.abc import Mapping
from dataclasses import dataclass

from rankandfile.engine import names
from rankandfile.engine.encounter import FOES, PARTY
from rankandfile.engine.plans import plan
from rankandfile.games.konsei.rulebook import Rules, Zone
from rankandfile.games.konsei.state import Battle, Troop

FAR = 99
"""The distance between zones that no path joins."""


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    """A map, with its distances worked out."""

    zones: Mapping[str, Zone]
    neighbours: Mapping[str, tuple[str, ...]]
    distance: Mapping[str, Mapping[str, int]]


@plan
def ground(rules: Rules, map_name: str) -> Ground:
    """The map of this exact name."""
    zones = rules.maps[map_name].zones
    neighbours = {
        name: tuple(o for o in zones if o != name and (o in zone.touches or name in zones[o].touches))
        for name, zone in zones.items()
    }
    return Ground(zones, neighbours, {name: _distances(name, neighbours) for name in zones})


def ground_of(fight: Battle) -> Ground:
    """The map that a battle is fought on."""
    return ground(fight.rules, fight.scene.map)


@plan
def within_reach(field: Ground, origin: str, shoots: int) -> frozenset[str]:
    """The zones that can be attacked from one, by a weapon that `shoots` so many zones, or 0 for melee.

    Melee crosses a border only where lines meet in the open: never into or out of a Rear or the Core.
    """
    if shoots:
        return frozenset(zone for zone, steps in field.distance[origin].items() if steps <= shoots)
    in_the_open = {name for name, zone in field.zones.items() if zone.kind in ("front", "flank")}
    facing = in_the_open.intersection(field.neighbours[origin]) if origin in in_the_open else ()
    return frozenset((origin, *facing))


@plan
def step_toward(field: Ground, origin: str, goal: str) -> str:
    """The next zone on a shortest way, round the Core if that is no longer. `origin` if there is none."""
    closer = [z for z in field.neighbours[origin] if field.distance[z][goal] < field.distance[origin][goal]]
    return min(closer, key=lambda zone: field.zones[zone].kind == "core", default=origin)


def camp_of(fight: Battle, side: str) -> str:
    """Whose Front and Rear a side uses. In a battle with no party, the first side that is not the foes'."""
    if side in (PARTY, FOES):
        return side
    first = next(other for other in fight.left if other != FOES)
    return PARTY if PARTY not in fight.left and side == first else FOES


def home(fight: Battle, side: str, kind: str) -> str:
    """A side's own Front or Rear, or the nearest thing to it that the map has."""
    return _home(ground_of(fight), camp_of(fight, side), kind)


@plan
def _home(field: Ground, camp: str, kind: str) -> str:
    return max(field.zones, key=lambda name: (field.zones[name].camp == camp, field.zones[name].kind == kind))


def zone_named(fight: Battle, side: str, typed: str) -> str:
    """The zone that a GM means. "front" and "rear" are a side's own; "enemy front" is the other camp's."""
    zones = ground_of(fight).zones
    words = names.words(typed)
    if not any(names.same(typed, name) for name in zones):
        if words in (("front",), ("rear",)):
            return home(fight, side, words[0])
        if words in (("enemy", "front"), ("enemy", "rear")):
            return home(fight, FOES if camp_of(fight, side) == PARTY else PARTY, words[1])
    return names.find("zone", typed, zones)


def usual_zone(fight: Battle, unit: Troop) -> str:
    """Shooters, support squads and Lords start in their Rear; everyone else in their Front."""
    block = unit.block
    behind = block.range or block.type.support or block.rank == "lord"
    return home(fight, unit.side, "rear" if behind else "front")


def place(fight: Battle, unit: Troop, zone: str) -> None:
    """Put a unit in a zone, with no cost and no consequence."""
    unit.state.zone = zone
    unit.state.zone_kind = ground_of(fight).zones[zone].kind


def _distances(origin: str, neighbours: Mapping[str, tuple[str, ...]]) -> dict[str, int]:
    found = {origin: 0}
    queue = [origin]
    for zone in queue:
        for other in neighbours[zone]:
            if other not in found:
                found[other] = found[zone] + 1
                queue.append(other)
    return {zone: found.get(zone, FAR) for zone in neighbours}
