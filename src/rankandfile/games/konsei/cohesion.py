"""Cohesion: losing and regaining it, the rout at 0, and being left without a leader."""

from collections.abc import Sequence

from rankandfile.engine.table import Table
from rankandfile.games.konsei.blocks import marked
from rankandfile.games.konsei.checks import check
from rankandfile.games.konsei.conditions import bearing, lift
from rankandfile.games.konsei.fate import passes
from rankandfile.games.konsei.name_only import ask_for
from rankandfile.games.konsei.state import Battle, Troop


def shake(fight: Battle, unit: Troop, loss: int, cause: str, rule: str, table: Table) -> None:
    """Take Cohesion from one squad or Mob at once, routing it at 0. A negative loss restores."""
    if sap(unit, loss, cause, rule, table):
        give_way(fight, [unit], table)


def sap(unit: Troop, loss: int, cause: str, rule: str, table: Table, *, secret: bool = False) -> bool:
    """Take Cohesion, and say whether that leaves none. All who break from one cause then `give_way` together."""
    full, state = unit.block.cohesion, unit.state
    shaken = state.shaken + loss
    shaken = full if shaken > full else shaken if shaken > 0 else 0
    if not unit.active or shaken == state.shaken:
        return False
    state.shaken = shaken
    if table.listening:
        table.note(
            "{0} is shaken" if loss > 0 else "{0} takes heart",
            unit,
            detail=f"Cohesion {-loss:+}, now {full - shaken} of {full}",
            working=[cause],
            rule=rule,
            secret=secret,
        )
    return shaken == full


def give_way(fight: Battle, broken: Sequence[Troop], table: Table) -> None:
    """Rout those at Cohesion 0, but for any squad that an ally's shield saves."""
    if not broken:
        return
    units = fight.units.values()
    guardians = [u for u in units if u.active and (u.state.conditions or u.block.aptitudes) and _shield_of(u)]
    for unit in broken:
        if not (guardians and unit.block.squad and _is_saved(unit, guardians, table)):
            rout(fight, unit, table)


def deferred_losses(unit: Troop) -> list[tuple[str, int]]:
    """The Cohesion that a squad will lose at the Lull, by cause. Each cause counts once."""
    block, state = unit.block, unit.state
    losses = block.rules.cohesion_losses
    causes = []
    if state.bled and (2 * state.lost >= block.wounds or block.rules.option("headcount-loss") == "any"):
        causes.append((marked("headcount loss", losses.standing), losses.headcount))
    if state.area_hit:
        causes.append((marked("area hit", losses.standing), losses.area_hit))
    return causes


def rout(fight: Battle, unit: Troop, table: Table) -> None:
    """Take a squad off the field. Its members live, and its friends are not shocked."""
    state = unit.state
    state.shaken = unit.block.cohesion
    state.broke = True
    withdraw(unit)
    fight.fall(unit, "fled")
    if table.listening:
        table.note("{0} routs", unit, rule="rout", turning_point=True)
    if unit.block.specialist:
        risk_specialist(fight, unit, table)
    if state.commanded:
        lose_leader(fight, unit, table)


def withdraw(unit: Troop) -> None:
    """End all that a unit has only while it is on the field."""
    state = unit.state
    state.conditions = ()
    state.energy = 0
    state.bled = state.area_hit = False


def rally(fight: Battle, *units: Troop) -> None:
    """Bring routed squads back on to the field, at Cohesion 1."""
    for unit in units:
        unit.state.shaken = min(unit.state.shaken, unit.block.cohesion - 1)
        unit.fate = "fighting"
        unit.active = not unit.tag.arrives
    # Once for them all, where `Fight.rise` would count every head for each.
    fight.count_heads()
    fight.game.judge(fight)


def lose_leader(fight: Battle, leader: Troop, table: Table, *, army_wide: bool = False) -> None:
    """Leave a leader's squads leaderless, and shake them. `army_wide` shakes its side's others as well."""
    key, loss, unseen = leader.key, fight.rules.numbers.leader_lost, not leader.tag.visible
    broken = []
    for unit in fight.units.values():
        if unit.state.leader == key and unit is not leader:
            unit.state.leader = ""
            unit.state.abandoned = fight.round
            if table.listening and unit.active:
                table.note("{0} is leaderless without {1}", unit, leader, rule="leaderless")
        elif not (army_wide and unit.active and unit.side == leader.side and unit.block.massed):
            continue
        if sap(unit, loss, "a commander is lost", "leaderless", table, secret=unseen):
            broken.append(unit)
    give_way(fight, broken, table)


def risk_specialist(fight: Battle, unit: Troop, table: Table) -> None:
    """Make the commander's Fate check for the specialist of a squad that has routed or been destroyed."""
    if unit.state.specialist_lost:
        return
    what, tn = "specialist's survival", fight.rules.numbers.standard_tn
    if commander := fight.units.get(unit.state.commander):
        ask_for(fight, commander, "fate", table)
        lives = passes(commander, what, commander.block.fate, tn, table)
    else:
        lives = table.roll(check(what, 0, tn))
    unit.state.specialist_lost = not lives
    text = "The specialist of {0} survives" if lives else "The specialist of {0} dies"
    table.note(text, unit, detail=unit.block.specialist, rule="specialist-survival", turning_point=not lives)


def _shield_of(unit: Troop) -> str:
    """The condition that a unit could spend now to prevent a rout. An aptitude serves once a battle."""
    state = unit.state
    shield = bearing(unit.block, state.conditions).shield
    ready = shield and (shield in state.conditions or shield not in state.this_battle)
    return shield if ready and unit.active and not unit.tag.hidden else ""


def _is_saved(squad: Troop, guardians: Sequence[Troop], table: Table) -> bool:
    for ally in guardians:
        if ally.side == squad.side and (shield := _shield_of(ally)):
            lift(ally, shield)
            ally.state.this_battle += (shield,)
            squad.state.shaken -= 1
            table.note("{1} keeps {0} from routing", squad, ally, detail="Cohesion 1", rule="rout-prevented")
            return True
    return False
