"""When the computer finds a tactic or maneuver worth its Energy. It goes by the record, never by the name."""

from rankandfile.games.konsei.blocks import Technique
from rankandfile.games.konsei.conditions import is_stance
from rankandfile.games.konsei.orders import affected_by, is_used_up
from rankandfile.games.konsei.state import Battle, Troop, cohesion_left, wounds_left
from rankandfile.games.konsei.targets import Sights
from rankandfile.games.konsei.zones import Ground, within_reach

CALLING_DISTANCE = 1
"""The zones across which anything but an attack can be aimed at one unit."""


def opening_for(sights: Sights, leader: Troop, unit: Troop, technique: Technique) -> Troop | None:
    """Whom to use a technique on now, which may be the user itself; or None to leave it for this round."""
    fight, field, record = sights.fight, sights.field, technique.record
    if technique.limited and is_used_up(unit, technique):
        return None
    if technique.attacks:
        # An attack with no limit is weighed against the plain one instead.
        target = sights.target_for(unit, leader.block.tactics.target) if technique.limited else None
        if target and (target.block.massed or not record.anti_squad) and (target.block.yoma or not record.only_yoma):
            return target
        return None
    if record.on in ("foe", "ally"):
        near = within_reach(field, unit.state.zone, CALLING_DISTANCE)
        others = fight.foes[unit.side] if record.on == "foe" else [unit, *fight.allies(unit)]
        found = _would_tell_on(fight, technique, [one for one in others if one.state.zone in near])
        return min(found, key=cohesion_left if record.cohesion else wounds_left) if found else None
    if technique.afflicts and _would_tell_on(fight, technique, affected_by(fight, unit, technique, None)):
        return unit
    return unit if technique.lingers and _is_worth_holding(fight, field, unit, technique) else None


def _would_tell_on(fight: Battle, technique: Technique, targets: list[Troop]) -> list[Troop]:
    """Those of one side to whom a technique would make a difference."""
    record = technique.record
    gives, heals, cohesion = record.gives, record.heals, record.cohesion
    if record.only_yoma:
        targets = [target for target in targets if target.block.yoma]
    only_cover = gives and fight.rules.conditions[gives].against_shots > 0
    needless = only_cover and targets and not any(foe.block.range for foe in fight.foes[targets[0].side])

    def tells(target: Troop) -> bool:
        state = target.state
        if gives and gives not in state.conditions:
            return not needless
        return target.block.squad if cohesion < 0 else bool((heals and state.lost) or (cohesion and state.shaken))

    return list(filter(tells, targets))


def _is_worth_holding(fight: Battle, field: Ground, unit: Troop, technique: Technique) -> bool:
    record, conditions = technique.record, unit.state.conditions
    if technique.name in conditions:
        return False
    if record.type == "stance" and any(is_stance(fight.rules, name) for name in conditions):
        return False
    if record.heartens or record.steadies or record.prevents_rout:
        return any(ally.state.shaken and ally.active and ally.side == unit.side for ally in fight.units.values())
    if record.supplies or record.dismays:
        return True
    # Ground is worth holding only with a foe close by, and Domination only if it lasts.
    near = within_reach(field, unit.state.zone, CALLING_DISTANCE)
    lasts = record.type == "stance" or record.whole_battle or record.defense > 1
    return lasts and any(foe.state.zone in near for foe in fight.foes[unit.side])
