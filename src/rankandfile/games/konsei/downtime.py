"""What a battle leaves on a sheet, and what a season mends."""

from collections.abc import Iterator

from rankandfile.engine.downtime import Change
from rankandfile.games.konsei.blocks import block_for, marked
from rankandfile.games.konsei.cohesion import deferred_losses
from rankandfile.games.konsei.name_only import answers
from rankandfile.games.konsei.rulebook import Rules
from rankandfile.games.konsei.sheets import Commander, SquadSheet, UnitSheet
from rankandfile.games.konsei.state import Battle, Troop, cohesion_left, wounds_left


def consequences(fight: Battle, unit: Troop) -> Iterator[Change]:
    """Nothing, for a unit that never took the field."""
    block, sheet = unit.block, unit.sheet
    if unit.tag.arrives or block.starts_lost >= block.wounds:
        return
    yield from answers(unit)
    lost = block.wounds - wounds_left(unit)
    if lost != block.starts_lost:
        yield Change("lost", lost, f"{wounds_left(unit)} of {block.wounds} left", "wounds")
    if isinstance(sheet, SquadSheet):
        yield from _destroyed(sheet, fight.rules) if unit.fate == "dead" else _survived(fight, unit, sheet)
        if unit.state.specialist_lost and sheet.specialist:
            yield Change("specialist", None, f"{sheet.specialist.name} died", "specialist-survival")
    elif isinstance(sheet, Commander):
        yield from _log_lost_squads(fight, unit, sheet)
    charges = [fight.units[key] for key in unit.state.commanded]
    if charges and block.rank == "veteran" and unit.active and all(map(_held, [unit, *charges])):
        yield Change("proven", True, "held a temporary command, and may yield an Elite", "promotion")


def season(sheet: UnitSheet, rules: Rules) -> Iterator[Change]:
    """Countdowns run, and whoever is not re-forming recovers."""
    if isinstance(sheet, SquadSheet) and sheet.reforming:
        left = sheet.reforming - 1
        why = f"seasons until it re-forms: {left}" if left else "re-formed, and can deploy"
        yield Change("reforming", left, why, "re-formation")
        if not left:
            yield Change("lost", 0, "at full strength", "re-formation")
            yield Change("cohesion", None, "at full Cohesion", "re-formation")
        return
    if isinstance(sheet, SquadSheet) and sheet.training:
        left = sheet.training - 1
        yield Change("training", left, f"seasons of training left: {left}", "advancement")
        if not left and sheet.grade == "minion":
            yield from as_veterans(sheet, rules)
            return
    yield from recover(sheet, rules, rules.recovery.season, rules.recovery.season_wounds)
    if isinstance(sheet, Commander) and sheet.empty_slots:
        log = [entry.changed({"seasons": max(0, entry.seasons - 1)}).given() for entry in sheet.lost_squads]
        yield Change("lost_squads", log, "a season passes for the squads that are re-forming", "re-formation")


def recover(sheet: UnitSheet, rules: Rules, cohesion: int, wounds: int) -> Iterator[Change]:
    """Give back up to so much Cohesion and so many Wounds. A destroyed squad must re-form instead."""
    block = block_for(sheet, rules)
    if isinstance(sheet, SquadSheet) and sheet.reforming:
        return
    recovery = marked("recovery", rules.recovery.standing)
    if block.starts_lost and wounds:
        lost = max(0, block.starts_lost - wounds)
        yield Change("lost", lost, f"{recovery}: {block.wounds - lost} of {block.wounds}", "recovery")
    if block.starts_shaken and cohesion:
        yield _cohesion(block.cohesion - block.starts_shaken + cohesion, block.cohesion, recovery, "recovery")


def as_veterans(sheet: SquadSheet, rules: Rules) -> Iterator[Change]:
    """Replace a Minion squad with a smaller one of Veterans, which keeps its name and its history."""
    headcount = -(-sheet.headcount * rules.advancement["minion"].kept // 100)
    yield Change("grade", "veteran", "Veterans now", "advancement")
    yield Change("headcount", headcount, f"{sheet.headcount} Minions become {headcount} Veterans", "advancement")
    for key, fresh in (("wounds", None), ("lost", 0), ("cohesion", None), ("battles", 0)):
        if getattr(sheet, key) != fresh:
            yield Change(key, fresh, f"{key}: as for new Veterans", "advancement")


def _cohesion(left: int, full: int, why: str, rule: str) -> Change:
    return Change("cohesion", left if left < full else None, f"{why}: Cohesion {min(left, full)} of {full}", rule)


def _final_cohesion(unit: Troop) -> int:
    """With any losses that were still waiting for a Lull."""
    return cohesion_left(unit) - sum(loss for _, loss in deferred_losses(unit))


def _held(unit: Troop) -> bool:
    return not unit.state.broke and (not unit.block.massed or _final_cohesion(unit) > 0)


def _survived(fight: Battle, unit: Troop, sheet: SquadSheet) -> Iterator[Change]:
    block, recovery = unit.block, fight.rules.recovery
    left = _final_cohesion(unit)
    if unit.fate == "fled" or left <= 0:
        change = _cohesion(1, block.cohesion, "back from its rout", "after-a-rout")
    else:
        why = marked("recovery", recovery.standing)
        change = _cohesion(left + recovery.after_battle, block.cohesion, why, "recovery")
    if change.value != sheet.cohesion:
        yield change
    yield Change("battles", sheet.battles + 1, f"battles come through: {sheet.battles + 1}", "advancement")


def _destroyed(sheet: SquadSheet, rules: Rules) -> Iterator[Change]:
    terms = rules.reformation[sheet.grade]
    time = "a season" if terms.seasons == 1 else f"{terms.seasons} seasons"
    why = f"destroyed; {marked('re-formation', terms.standing)} takes {time} and {terms.gold} gold"
    yield Change("reforming", terms.seasons, why, "re-formation")
    if sheet.lieutenant:
        yield Change("lieutenant", None, f"{sheet.lieutenant} is lost for good", "lieutenant")
    if sheet.manuals:
        yield Change("manuals", [], f"lost with the squad: {', '.join(sheet.manuals)}", "manuals")


def _log_lost_squads(fight: Battle, unit: Troop, sheet: Commander) -> Iterator[Change]:
    lost = [
        (squad.name, fight.rules.reformation[squad.sheet.grade])
        for squad in fight.units.values()
        if isinstance(squad.sheet, SquadSheet) and squad.state.commander == unit.key and squad.fate == "dead"
    ]
    if not lost:
        return
    entries = [{"name": name, "battle": fight.name, "seasons": terms.seasons} for name, terms in lost]
    log = [*(entry.given() for entry in sheet.lost_squads), *entries]
    yield Change("lost_squads", log, f"lost {', '.join(name for name, _ in lost)}", "re-formation")
    if sheet.gold is not None and (cost := sum(terms.gold for _, terms in lost)):
        yield Change(
            "gold", max(0, sheet.gold - cost), f"{cost} gold for re-formation, of {sheet.gold}", "re-formation"
        )
