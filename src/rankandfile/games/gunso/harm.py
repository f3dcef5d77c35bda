"""Fatigue, strife and critical strikes, and the checks that bring them on."""

from dataclasses import replace

from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Table
from rankandfile.engine.units import Fate
from rankandfile.games.gunso.checks import (
    Result,
    Terms,
    check_plan,
    describe,
    older_check_plan,
    outcome,
    wound_penalty,
)
from rankandfile.games.gunso.rulebook import Critical, GunsoRules
from rankandfile.games.gunso.state import NOWHERE, Battle, Soldier, incapacitated, stance_of
from rankandfile.games.gunso.words import Ring

KILLS_A_MINION = 7
UNCONSCIOUS_SEVERITY = 10
WORSENED_SEVERITY = 8
"""What a further wound to a Severely Wounded ring becomes."""
DAMAGED_ARMOR = 2


def check_for(fight: Battle, who: Soldier, terms: Terms, *, void: bool = False, helped: bool = True) -> Roll[Result]:
    """The roll for a check as a person now stands. It uses up the Void point and any assistance."""
    state = who.state
    skilled = unskilled = 0
    if void:
        unskilled, state.void_points = 1, max(0, state.void_points - 1)
    if helped and (state.skilled_help or state.unskilled_help):
        skilled, unskilled = state.skilled_help, unskilled + state.unskilled_help
        state.skilled_help = state.unskilled_help = 0
    if state.light_wounds or state.severe_wounds:
        terms = _harder(terms, wound_penalty(state.light_wounds, state.severe_wounds, terms.ring))
    if fight.scene.edition < 5:
        return older_check_plan(who.block, terms, skilled + unskilled)
    compromised = state.strife > who.block.composure
    return check_plan(who.block, terms, compromised, state.bleeding, skilled, unskilled)


def pay_for(fight: Battle, who: Soldier, result: Result, table: Table) -> None:
    """Take what a check's kept symbols cost or give: strife, bleeding, Water's relief."""
    if table.listening:
        _tell_if_compromised(who, result.strife, table)
    who.state.strife += result.strife
    if result.refreshed:
        recover(who, 1, table)
    if result.bleeds and who.active:
        table.note("{0} bleeds", who, detail=f"{result.bleeds} damage, for strife kept", rule="conditions")
        suffer(fight, who, result.bleeds, who.state.fatigue, table)


def add_strife(who: Soldier, amount: int, table: Table) -> None:
    """Add strife, or with a negative amount remove it."""
    if table.listening:
        _tell_if_compromised(who, amount, table)
    strife = who.state.strife + amount
    who.state.strife = strife if strife > 0 else 0


def recover(who: Soldier, amount: int, table: Table) -> None:
    """Remove fatigue, which may end being Incapacitated."""
    state = who.state
    before = state.fatigue
    state.fatigue = before - amount if before > amount else 0
    if state.fatigue <= who.block.endurance < before:
        state.unconscious = state.reported_down = False
        table.note("{0} is no longer Incapacitated", who, rule="fatigue")


def rally(who: Soldier, at_least: int, table: Table) -> None:
    """Take the table's word that someone is no longer Incapacitated. Without figures, that is all that is known."""
    recover(who, max(at_least, who.state.fatigue - (who.block.endurance if who.block.known else 0)), table)


def resistance_of(who: Soldier) -> int:
    """Physical resistance, less for armor that is Damaged, and none once it is destroyed."""
    damage = who.state.armor_damage
    if not damage:
        return who.block.resistance
    return max(0, who.block.resistance - DAMAGED_ARMOR) if damage == 1 else 0


def suffer(
    fight: Battle,
    who: Soldier,
    amount: int,
    deadliness: int,
    table: Table,
    razor_edged: bool = False,
    source: int = 0,
) -> None:
    """Take damage that has passed resistance: as fatigue, or if Incapacitated as a critical strike."""
    if who.state.fatigue > who.block.endurance:
        critical_strike(fight, who, deadliness, table, razor_edged=razor_edged)
    else:
        add_fatigue(fight, who, amount, table, source)


def add_fatigue(fight: Battle, who: Soldier, amount: int, table: Table, source: int = 0) -> None:
    """Add fatigue. `source` is the damage before resistance, which decides whether a minion dies."""
    state, block = who.state, who.block
    state.fatigue += amount
    if state.fatigue <= block.endurance:
        return
    if block.minion:
        killed = max(source, amount) >= KILLS_A_MINION
        if table.listening:
            table.note("{0} is killed" if killed else "{0} is defeated", who, rule="minions")
        remove(fight, who, "dead" if killed else "down")
    elif state.removed_by_incapacity:
        remove_incapacitated(fight, who, table)
    elif state.fatigue - amount <= block.endurance:
        table.note("{0} is Incapacitated", who, rule="fatigue")
        _spoil(fight, who)


def take_word(fight: Battle, who: Soldier, amount: int, table: Table) -> None:
    """Add the fatigue that the GM names, or remove it. Someone removed by fatigue alone may return."""
    fatigue = max(0, who.state.fatigue + amount)
    table.note(
        "{0} takes fatigue" if amount > 0 else "{0} recovers",
        who,
        detail=f"fatigue {fatigue}",
        rule="fatigue",
    )
    if amount > 0 and who.active:
        if not who.block.known and who.block.sheet.endurance is None and fatigue > who.block.endurance:
            table.warn("{0} has no Endurance on the sheet, so a typical hero's is used", who, rule="fatigue")
        add_fatigue(fight, who, amount, table)
    elif amount > 0:
        who.state.fatigue = fatigue
    else:
        overcome = who.fate == "down" and who.state.fatigue > who.block.endurance >= fatigue
        recover(who, -amount, table)
        if overcome and not (who.state.scars or who.state.severe_wounds):
            fight.rise(who)


def critical_strike(
    fight: Battle,
    who: Soldier,
    severity: int,
    table: Table,
    *,
    razor_edged: bool = False,
    called: str | None = None,
) -> None:
    """Suffer a critical strike, resisting it with Fitness in the ring of the present stance."""
    state, block = who.state, who.block
    if block.minion:
        if table.listening:
            table.note("{0} takes a critical strike", who, detail=f"{severity} fatigue", rule="minions")
        add_fatigue(fight, who, severity, table)
        return
    if state.unconscious:
        severity += UNCONSCIOUS_SEVERITY
    in_danger = 0 <= severity - fight.rules.removal_severity < 4
    void = called is None and in_danger and block.tactics.spend_void and state.void_points > 0
    roll = check_for(fight, who, _resisting(stance_of(who)), void=void, helped=False)
    result = outcome(roll, who, table, called)
    if table.listening:
        detail = f"severity {severity}; {describe(roll, result)}{', with a Void point' if void else ''}"
        table.note("{0} resists a critical strike", who, detail=detail, rule="critical-strikes")
    state.unconscious = incapacitated(who)
    wound(fight, who, max(0, severity - result.worth), table, razor_edged=razor_edged)
    pay_for(fight, who, result, table)


def wound(
    fight: Battle,
    who: Soldier,
    severity: int,
    table: Table,
    *,
    razor_edged: bool = False,
    ring: Ring | None = None,
) -> None:
    """Apply a critical strike's final severity. At 6 or more the person leaves the battle."""
    state, rules = who.state, fight.rules
    ring = ring or stance_of(who)
    band = band_of(rules, severity)
    if band.wound and ring in state.severe_wounds and severity < WORSENED_SEVERITY:
        severity = WORSENED_SEVERITY
        band = band_of(rules, severity)
    if band.wound and ring not in state.severe_wounds:
        if band.wound == "severe" or ring in state.light_wounds:
            state.light_wounds = tuple(other for other in state.light_wounds if other != ring)
            state.severe_wounds += (ring,)
        else:
            state.light_wounds += (ring,)
    if band.damages_armor:
        state.armor_damage = min(2, state.armor_damage + 1)
    bleeds = band.bleeding == "always" or (band.bleeding == "razor" and razor_edged)
    state.bleeding |= bleeds
    if band.dying and who.key in fight.units:
        state.dying, state.just_fell = band.dying, True
        fight.scene.dying += (who.key,)
    if band.scar:
        state.scars += (f"{band.scar} ({ring.title()})",)
    removed = band.dead or severity >= rules.removal_severity
    if table.listening:
        what = "is killed" if band.dead else "is removed from the battle" if removed else "stays in the fight"
        detail = f"final severity {severity}: {band.text}" + (", Bleeding" if bleeds else "")
        rule = "removal" if removed else "critical-strikes"
        table.note("{0} " + what, who, detail=detail, rule=rule, turning_point=removed)
    if removed:
        remove(fight, who, "dead" if band.dead else "down")


def remove(fight: Battle, who: Soldier, fate: Fate) -> None:
    """Take someone out of the battle for good."""
    if who.key in fight.units:
        if who.active:
            _spoil(fight, who)
        fight.fall(who, fate)
    else:
        who.active = False
        who.state.out = True


def remove_incapacitated(fight: Battle, who: Soldier, table: Table) -> None:
    """Take out someone who is Incapacitated where that is enough, as in a Challenge."""
    if table.listening:
        table.note("{0} is Incapacitated, and out of the battle", who, rule="removal")
    remove(fight, who, "down")


def _tell_if_compromised(who: Soldier, more_strife: int, table: Table) -> None:
    strife, composure = who.state.strife + more_strife, who.block.composure
    if who.block.known and who.state.strife <= composure < strife:
        table.note("{0} is Compromised", who, detail=f"strife {strife}, Composure {composure}", rule="strife")


def _spoil(fight: Battle, who: Soldier) -> None:
    if who.state.squad != NOWHERE:
        squad = fight.scene.squads[who.state.squad]
        squad.spoiled = squad.progress == "engaged"


@plan
def _harder(terms: Terms, by: int) -> Terms:
    return replace(terms, tn=terms.tn + by)


@plan
def _resisting(ring: Ring) -> Terms:
    return Terms("Fitness, to resist a critical strike", "", ring, "fitness", 1, in_stance=True)


@plan
def band_of(rules: GunsoRules, severity: int) -> Critical:
    """What a critical strike of a final severity does."""
    reached = [band for band in rules.criticals if band.severity <= severity]
    return max(reached, key=lambda band: band.severity, default=rules.criticals[0])
