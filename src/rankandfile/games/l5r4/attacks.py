"""Landing a blow, paying for it and telling of it. Its figures come ready-made, from `blows`."""

from rankandfile.engine.steps import change, step
from rankandfile.engine.table import Table
from rankandfile.games.l5r4 import afflictions, void
from rankandfile.games.l5r4.blocks import UNNAMED, Combatant, Skirmish, Squad, now
from rankandfile.games.l5r4.blows import Blow, Effect, Order, standing
from rankandfile.games.l5r4.bonuses import flagged
from rankandfile.games.l5r4.harm import lose_members, wound
from rankandfile.games.l5r4.wording import against, counted


@step
def land(
    fight: Skirmish, unit: Combatant | None, target: Combatant, effect: Effect, extra: int, played: bool, table: Table
) -> None:
    """Apply a hit, with `extra` damage on top of its own. If it is `played` by tactics, so is the target's Void."""
    if isinstance(target.block, Squad):
        _take_hit(fight, target, effect.kills, played, table)
    else:
        damage = extra + (table.roll(effect.roll, unit) if effect.roll else effect.flat)
        _take_hit(fight, target, max(0, damage - effect.reduction), played, table)
    if effect.poison_tn:
        afflictions.poison(fight, target, effect.poison_tn, table)
    if effect.taints:
        afflictions.taint(fight, target, table)


@change
def _take_hit(fight: Skirmish, unit: Combatant, amount: int, played: bool, table: Table) -> None:
    block = unit.block
    if isinstance(block, Squad):
        lose_members(fight, unit, block, amount, table)
    else:
        wound(fight, unit, block, void.soften(unit, block, amount, table) if played else amount, table)


@change
def pay(fight: Skirmish, unit: Combatant, order: Order, weapon: str, table: Table) -> None:
    """Use up what a roll draws on: Void, Demonic, Center, a loaded weapon."""
    state = unit.state
    if order.void:
        void.spend(unit, table)
    if order.demonic:
        use_demonic(unit, table)
    if "centered" in state.footing.conditions:
        state.footing = state.footing.losing("centered")
    if weapon and must_reload(unit, weapon):
        state.record = state.record._replace(attacked_in=fight.round)


def use_demonic(unit: Combatant, table: Table) -> None:
    """Count a use of Demonic."""
    record = unit.state.record
    if not demonic_left(unit):
        table.warn("{0} has no use of Demonic left", unit, rule="demonic")
    unit.state.record = record._replace(demonic_uses=record.demonic_uses + 1)


def demonic_left(unit: Combatant) -> int:
    """How many more rolls Demonic may add to."""
    uses = standing(unit.block) if "demonic" in unit.block.flags else 0
    return max(0, uses - unit.state.record.demonic_uses)


def must_reload(unit: Combatant, weapon: str) -> bool:
    """Whether Reload covers a weapon. It covers them all unless it names one."""
    return "reload" in unit.block.flags and unit.block.choices("weapon") <= {"", weapon}


def reloading(fight: Skirmish, unit: Combatant, weapon: str) -> bool:
    """Whether a weapon was used too lately to be ready."""
    return must_reload(unit, weapon) and fight.round - unit.state.record.attacked_in < 2


def why_not_attack(fight: Skirmish, unit: Combatant, weapon: str) -> str:
    """The limit of the rules that an attack with this weapon would pass, if any."""
    if not unit.active:
        return "it is not in the fight"
    if flagged(now(unit), "cannot attack"):
        return "its stance or its condition allows no attack"
    return "it is reloading" if reloading(fight, unit, weapon) else ""


def tell(
    unit: Combatant | None, target: Combatant, blow: Blow, hit: bool, table: Table, reported: int | None = None
) -> None:
    """Note how a blow went, with its working."""
    order = blow.order
    raises = counted(order.raises, "raise") if order.raises else ""
    name = "" if blow.name == UNNAMED else blow.name
    declared = (name, order.maneuver, raises, against(blow.dice, blow.tn.value, table, reported))
    working = [f"pool {blow.dice}"] if reported is None else []
    working.append(f"TN {blow.tn}")
    if hit:
        working += [f"{label} {figure}" for label, figure in blow.effect.working]
    if unit:
        text, units = "{0} hits {1}" if hit else "{0} misses {1}", [unit, target]
    else:
        text, units = "{0} is hit" if hit else "{0} is missed", [target]
    table.note(text, *units, detail=", ".join(filter(None, declared)), working=working, rule=blow.rule)
