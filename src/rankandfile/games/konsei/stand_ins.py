"""Which of our stand-ins a battle rests on. One that the GM has replaced or marked as written drops out."""

from collections.abc import Iterator, Mapping, Sequence

from rankandfile.engine import names
from rankandfile.games.konsei.blocks import Technique, listed
from rankandfile.games.konsei.conditions import DEFENSELESS
from rankandfile.games.konsei.rulebook import Rules
from rankandfile.games.konsei.sheets import SquadSheet
from rankandfile.games.konsei.state import Battle, Troop
from rankandfile.games.konsei.tables import Entry
from rankandfile.games.konsei.zones import ground_of

Place = tuple[str, str]
"""A table of the rulebook, and the name of one entry in it, or "" for all of it."""


def relied_on(fight: Battle) -> list[str]:
    """The stand-ins, by the names of their tables in the house rules: "anti-squad", "leaderless (Timid)"."""
    shipped = fight.game.rulebook()
    tables: dict[str, list[str]] = {}
    for table, name in dict.fromkeys(_places(fight)):
        entries = _entries(fight.rules, table, name)
        if entries == _entries(shipped, table, name) and any(entry.standing == "house" for entry in entries):
            tables.setdefault(_in_words(table), []).extend(filter(None, [name]))
    return [f"{table} ({', '.join(used)})" if used else table for table, used in tables.items()]


def _in_words(table: str) -> str:
    return "anti-squad" if table == "anti_squad" else table.replace("_", " ")


def _entries(rules: Rules, table: str, name: str) -> Sequence[Entry]:
    found = getattr(rules, table)
    if isinstance(found, Mapping):
        found = found.get(name, ())
    found = getattr(found, "rows", found)
    return found if isinstance(found, tuple) else (found,)


def _places(fight: Battle) -> Iterator[Place]:
    rules, scene = fight.rules, fight.scene
    yield from (("maps", scene.map), ("conditions", DEFENSELESS))
    if rules.scales[scene.scale].people > 1:
        yield "scales", scene.scale
    if any(unit.block.squad for unit in fight.units.values()):
        yield from (("cohesion_losses", ""), ("pursuit", ""), ("recovery", ""))
        yield from (("orders", name) for name in rules.orders)
        if rules.option("volley") == "tiers":
            yield "volley", ""
    if any(zone.kind == "core" for zone in ground_of(fight).zones.values()):
        yield "misidentified_fire", ""
    for unit in fight.units.values():
        yield from _places_of(rules, unit)


def _places_of(rules: Rules, unit: Troop) -> Iterator[Place]:
    block, sheet = unit.block, unit.sheet
    table = "squad_tactics" if block.squad else "maneuvers"
    if block.rank != "mob":
        yield "weapons", block.weapon_name
    yield from ((table, name) for name in block.aptitudes)
    for technique in block.techniques:
        yield table, technique.name
        yield from _needs(technique)
    if isinstance(sheet, SquadSheet):
        yield from (("leaderless", block.nature), ("reformation", sheet.grade))
        yield from (("manuals", name) for name in listed("manuals", "", sheet.manuals, rules.manuals))
        yield from (("equipment", name) for name in listed("equipment", "", sheet.equipment, rules.equipment))
        if sheet.type:
            yield "squad_types", names.find("squad type", sheet.type, rules.squad_types)


def _needs(technique: Technique) -> Iterator[Place]:
    if technique.record.anti_squad:
        yield "anti_squad", ""
    if technique.record.gives:
        yield "conditions", technique.record.gives
