"""How a unit plays its own turn, for `auto` and for forecasts."""

from typing import NamedTuple

from rankandfile.engine.stepped import each_foe, find_ally, take_aim
from rankandfile.engine.steps import change, step
from rankandfile.engine.table import Table
from rankandfile.games.l5r4 import afflictions, areas, attacks, casting, maneuvers, void, worth
from rankandfile.games.l5r4.blocks import Combatant, Fighter, Individual, Skirmish, Squad, now
from rankandfile.games.l5r4.state import Footing
from rankandfile.games.l5r4.worth import Choice


class _Means(NamedTuple):
    """What a unit has to hand in an unusual turn."""

    actions_lost: int
    loaded: str
    void: bool
    demonic: bool
    spells: tuple[str, ...]


def take_turn(fight: Skirmish, unit: Combatant, table: Table) -> None:
    """Play a unit's turn: for most, nothing but attacks."""
    if unit.block.has_tricks or unit.state.footing.conditions:
        _unusual_turn(fight, unit, table)
    else:
        _attack(fight, unit, now(unit), 0, table)


@step
def _attack(fight: Skirmish, unit: Combatant, me: Fighter, left: int, table: Table) -> None:
    """Make the attacks that are `left` of a turn, or with 0 all of them."""
    if aimed := take_aim(fight, unit, table):
        target, bearing = aimed
        choice = worth.next_blow(me, target.block, bearing, not left)
        _strike(fight, unit, target, me, choice, left or choice.times, table)


def _strike(
    fight: Skirmish, unit: Combatant, target: Combatant, me: Fighter, choice: Choice, left: int, table: Table
) -> None:
    if choice.footing != me.footing:
        _take_footing(fight, unit, choice.footing, table)
    blow = choice.blow
    table.attacks += 1
    outcome = table.roll(blow.roll, unit)
    if table.listening:
        attacks.tell(unit, target, blow, bool(outcome), table)
    if outcome:
        attacks.land(fight, unit, target, blow.effect, outcome - 1, True, table)
    if left > 1:
        _attack(fight, unit, me._replace(footing=choice.footing), left - 1, table)


@change
def _take_footing(fight: Skirmish, unit: Combatant, footing: Footing, table: Table) -> None:
    if footing.stance != unit.state.footing.stance:
        table.note("{0} changes stance", unit, detail=footing.stance.title(), rule="stances")
    unit.state.footing = footing


@step
def _unusual_turn(fight: Skirmish, unit: Combatant, table: Table) -> None:
    """The turn of a unit that has more than a weapon, or that something hinders."""
    if take_aim(fight, unit, table):
        _rouse(fight, unit, table)


@change
def _rouse(fight: Skirmish, unit: Combatant, table: Table) -> None:
    """Recover, loose Fear and Magic Mud at the first chance, and go on to act."""
    block, state = unit.block, unit.state
    actions_lost = _recover(fight, unit, table)
    if actions_lost > 1:
        return
    bursts = block.style.raises != 0 and not areas.why_not_burst(unit)
    if isinstance(block, Individual) and block.sheet.fear and not state.record.has_frightened:
        state.record = state.record._replace(has_frightened=True)
        each_foe(fight, unit, afflictions.frighten, block.sheet.fear, table)
    if bursts:
        _burst(fight, unit, table)
    casts = "caster" in block.flags and block.style.raises != 0 and not actions_lost
    if casts and isinstance(block, Squad):
        _aid_or_cast(fight, unit, block, table)
    else:
        _take_stock(fight, unit, actions_lost, casts, table)


def _recover(fight: Skirmish, unit: Combatant, table: Table) -> int:
    """Get free, get up and take up its weapon. Returns the Simple Actions that this cost it, of two."""
    if any("cannot attack" in fight.rules.conditions[name].flags for name in unit.state.footing.conditions):
        return 2
    hindrances = [name for name in ("grappled", "prone", "disarmed") if name in unit.state.footing.conditions]
    for condition in hindrances[:2]:
        record = unit.state.record
        if condition == "grappled" and record.grappling:
            maneuvers.wrestle(unit, fight.units[record.grappling], table)
            if not unit.state.record.in_control:
                return 2
        maneuvers.shake_off(fight, unit, condition, table)
    return len(hindrances)


@step
def _burst(fight: Skirmish, unit: Combatant, table: Table) -> None:
    if aimed := take_aim(fight, unit, table):
        areas.burst_mud(fight, unit, aimed[:1], table)


@step
def _aid_or_cast(fight: Skirmish, unit: Combatant, squad: Squad, table: Table) -> None:
    """A squad of casters aids a shugenja if that is of any use, and casts only where there is none."""
    if not (found := find_ally(fight, unit, casting.leads_casting, table)):
        _take_stock(fight, unit, 0, True, table)
        return
    leader, (footing, _) = found
    if not footing.aid and any(name in fight.rules.spells for name in leader.block.spells):
        casting.aid(fight, leader, unit, squad, table)
    else:
        _take_stock(fight, unit, 0, False, table)


@change
def _take_stock(fight: Skirmish, unit: Combatant, actions_lost: int, casts: bool, table: Table) -> None:
    """Reload, or else act with whatever is to hand."""
    block, loaded = unit.block, ""
    if "reload" in block.flags:
        loaded = next((w.name for w in block.weapons if not attacks.reloading(fight, unit, w.name)), "")
        if not loaded:
            table.note("{0} reloads", unit, rule="reload")
            return
    known = [name for name in block.spells if casts and name in fight.rules.spells]
    spells = tuple(name for name in known if not casting.why_not_able(unit, name, fight.rules.spells[name]))
    spends_void = block.style.void == "attack" and not void.why_not_spend(unit)
    demonic = block.style.raises != 0 and attacks.demonic_left(unit) > 0
    _act(fight, unit, now(unit), _Means(actions_lost, loaded, spends_void, demonic, spells), table)


@step
def _act(fight: Skirmish, unit: Combatant, me: Fighter, means: _Means, table: Table) -> None:
    """Cast a spell if it would do better than the best attack."""
    if not (aimed := take_aim(fight, unit, table)):
        return
    target, bearing = aimed
    them = Fighter(target.block, *bearing)
    choice, spells = worth.courses(me, them, means.loaded, means.void, means.demonic)
    if way := next((way for way in spells if way.name in means.spells), None):
        if me.footing.stance == "full attack":
            me = me._replace(footing=me.footing._replace(stance="attack"))
            _take_footing(fight, unit, me.footing, table)
        casting.cast(fight, unit, me, [target], way, table, played=True)
    elif (times := choice.times - means.actions_lost) > 0:
        attacks.pay(fight, unit, choice.blow.order, choice.blow.name, table)
        _strike(fight, unit, target, me, choice, times, table)
