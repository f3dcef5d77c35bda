"""The board: each unit's row, a lane for each zone, the count, and the Lull's checklist."""

from collections.abc import Iterator

from rankandfile.engine.display import Figure, Look, Panel, Track
from rankandfile.games.konsei.attacks import attack_bonus
from rankandfile.games.konsei.blocks import marked
from rankandfile.games.konsei.cohesion import deferred_losses
from rankandfile.games.konsei.command import is_deputy, is_leaderless
from rankandfile.games.konsei.conditions import bearing
from rankandfile.games.konsei.domination import domination, parts_in, share_of
from rankandfile.games.konsei.energy import has_own_energy, on_the_count, seen_on_the_count
from rankandfile.games.konsei.harm import is_command_squad
from rankandfile.games.konsei.lull import DECLINED, RESCUE, open_command, open_rescue, rescue_check
from rankandfile.games.konsei.name_only import is_unknown
from rankandfile.games.konsei.rulebook import Zone
from rankandfile.games.konsei.stat_blocks import decimal, kind_of, wounds_word
from rankandfile.games.konsei.state import Battle, Troop, cohesion_left, is_routed, wounds_left
from rankandfile.games.konsei.zones import ground_of


def look(fight: Battle, unit: Troop) -> Look:
    """A unit's row."""
    block, state = unit.block, unit.state
    tracks = [Track(wounds_word(block).title(), wounds_left(unit), block.wounds)]
    facts = {"wounds": wounds_left(unit), "zone": state.zone if unit.active else None}
    if block.massed:
        tracks.append(Track("Cohesion", cohesion_left(unit), block.cohesion))
        facts["cohesion"] = cohesion_left(unit)
    if has_own_energy(fight, unit) or state.energy:
        tracks.append(Track("Energy", state.energy, max(block.energy, state.energy)))
        facts["energy"] = state.energy
    return Look(
        kind_of(block) + (", command squad" if is_command_squad(fight, unit) else ""),
        status_of(fight, unit),
        tuple(tracks),
        tuple(_figures(fight, unit)),
        tuple(_tags(fight, unit)),
        place=state.zone if unit.active else "",
        facts=facts,
    )


def status_of(fight: Battle, unit: Troop) -> str:
    """Active, Routed or Destroyed; or an individual's state."""
    if unit.fate == "fighting":
        return "Active"
    if unit.fate == "fled":
        return "Routed" if unit.block.massed else "Retreated"
    return "Destroyed" if unit.block.massed or is_command_squad(fight, unit) else "Incapacitated"


def phase(fight: Battle) -> str:
    """The count, as far as the players can tell it; or the Lull."""
    if fight.scene.lull:
        return "Lull"
    return f"Count {max((unit.state.energy for unit in seen_on_the_count(fight)), default=0)}"


def panels(fight: Battle, *, for_players: bool) -> Iterator[Panel]:
    """The battlefield, the Lull or the count, and a lane for each zone that has anyone in it."""
    if not for_players:
        yield Panel("Battlefield", items=tuple(_battlefield(fight)))
        if not fight.over:
            yield _lull(fight) if fight.scene.lull else _count(fight)
    for name, zone in ground_of(fight).zones.items():
        here = [u for u in fight.units.values() if u.active and u.state.zone == name]
        items = [u.tag.seen_as if for_players else u.name for u in here if u.tag.visible or not for_players]
        if items:
            figures = _domination(fight, name, zone, for_players=for_players)
            yield Panel(name, figures=tuple(figures), items=tuple(items))


def _domination(fight: Battle, name: str, zone: Zone, *, for_players: bool) -> Iterator[Figure]:
    parts = parts_in(fight, name)
    # A sum would tell the players the rank of a disguised unit, and in the Core so would the other side's.
    veiled = {side for side in parts if any(k in fight.units and fight.units[k].tag.disguise for k in parts[side])}
    for side, value in domination(parts, zone).items():
        label = f"{side.title()} Domination"
        if for_players and (side in veiled or (veiled and zone.kind == "core")):
            yield Figure(label, "?")
            continue
        terms = (f"{fight.units[k].name if k in fight.units else k} {decimal(n)}" for k, n in parts[side].items())
        working = f"{decimal(sum(parts[side].values()))} = {' + '.join(terms)}; rounded once"
        working += f", capped at {zone.cap}" if zone.cap else ""
        working += ", less the other side's" if zone.kind == "core" else ""
        remark = "blockade" if 0 < zone.cap <= value else ""
        yield Figure(label, str(value), working, "domination", remark=remark)


def _figures(fight: Battle, unit: Troop) -> Iterator[Figure]:
    block, state = unit.block, unit.state
    if is_unknown(unit, "defense"):
        yield Figure("Defense", "?", "asked for when it is first attacked", "wounds", "defense", headline=True)
    elif block.rank == "mob":
        yield Figure("Defense", "none", rule="wounds", headline=True)
    else:
        defense = bearing(block, state.conditions).defense
        yield Figure.of("Defense", defense, name="defense", rule="wounds", headline=True)
    if not block.massed:
        bonus = attack_bonus(block, block.attack, state.zone_kind)
        yield Figure.of("Attack", bonus, name="attack", rule="individual-attacks", signed=True)
    if block.commands or is_deputy(fight, unit):
        yield Figure.of("Order cost", block.totals["order_cost"], name="order_cost", rule="order-cost")
    held, overridden = share_of(unit), "domination" in unit.sheet.overrides
    yield Figure("Domination", decimal(held.own), held.working, "domination", overridden=overridden, headline=True)


def _tags(fight: Battle, unit: Troop) -> Iterator[str]:
    state, rules = unit.state, fight.rules
    yield from (marked(name, rules.condition(name).standing) for name in state.conditions)
    if loss := sum(amount for _, amount in deferred_losses(unit)):
        yield f"Cohesion {-loss:+} at the Lull"
    if is_leaderless(unit):
        yield "Leaderless"
    elif unit.active and state.leader not in ("", unit.key):
        yield f"Under {fight.units[state.leader].name}"
    if is_deputy(fight, unit):
        yield "In temporary command"
    if state.banner_lost:
        yield "Banner captured"


def _battlefield(fight: Battle) -> Iterator[str]:
    scene, scale = fight.scene, fight.rules.scales[fight.scene.scale]
    taken = {unit.state.zone for unit in fight.units.values() if unit.active}
    empty = ", ".join(zone for zone in ground_of(fight).zones if zone not in taken)
    yield marked(scene.map, fight.rules.maps[scene.map].standing) + (f". Empty: {empty}" if empty else "")
    if scale.people > 1:
        yield f"{marked(scene.scale, scale.standing)}: each member stands for {scale.people} people."
    for label, text in (("Introduction", scene.introduction), ("Mission", scene.mission), ("Stakes", scene.stakes)):
        if text:
            yield f"{label}: {text}"


def _count(fight: Battle) -> Panel:
    waiting = sorted(on_the_count(fight.units.values()), key=lambda u: -u.state.energy - u.state.head_start)
    breath = f"{fight.scene.spent} of {fight.rules.numbers.breath}"
    figures = (Figure("Spent this Breath", breath, rule="energy"),) if fight.turn else ()
    return Panel("The count", figures=figures, items=tuple(f"{u.state.energy}: {u.name}" for u in waiting))


def _lull(fight: Battle) -> Panel:
    squads = [unit for unit in fight.units.values() if unit.block.squad]
    rescues = [item for squad in squads for item in _rescue(fight, squad)]
    commands = [item for squad in squads for item in _command(fight, squad)]
    items = ["Done: Cohesion is settled", *rescues, *commands]
    rest = "what is still to do; then " if any(item.startswith("To do") for item in items) else ""
    return Panel("The Lull", items=(*items, f"Next: {rest}conditions end and Energy refills"))


def _rescue(fight: Battle, squad: Troop) -> Iterator[str]:
    tried = RESCUE in squad.state.this_round
    if rescuer := open_rescue(fight, squad):
        roll = rescue_check(rescuer.block)
        yield f"To do: {rescuer.name} tries to rescue {squad.name} ({roll.dice} against {roll.against})"
    elif is_routed(squad):
        yield f"Done: {squad.name} is still routed" if tried else f"Nobody can rescue {squad.name}"
    elif tried and squad.active and DECLINED not in squad.state.this_round:
        yield f"Done: {squad.name} is on the field"


def _command(fight: Battle, squad: Troop) -> Iterator[str]:
    if veteran := open_command(fight, squad):
        yield f"To do: {veteran.name} takes command of {squad.name}"
    elif is_leaderless(squad):
        yield f"{squad.name} stays leaderless"
