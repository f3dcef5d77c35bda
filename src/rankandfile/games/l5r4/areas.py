"""Damage that fills an area, and the burst of Magic Mud."""

from collections.abc import Collection, Sequence

from rankandfile.engine.plans import plan
from rankandfile.engine.steps import change
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Total
from rankandfile.games.l5r4 import blows, figures
from rankandfile.games.l5r4.attacks import land
from rankandfile.games.l5r4.blocks import Block, Combatant, Individual, Skirmish, Squad
from rankandfile.games.l5r4.blows import Effect
from rankandfile.games.l5r4.pools import Handful

MUD_DAMAGE = 6


def effect(target: Block, kept: int, damage: Total | Handful, substances: Collection[str]) -> Effect:
    """What an area does to one target. A squad loses a member for each kept die, or one to flat damage."""
    if blows.invulnerable(target, substances):
        return blows.harmless("Invulnerable")
    if isinstance(target, Individual):
        return blows.wounding(target, damage, substances)
    count = Total.of(("kept dice", kept) if kept else ("flat damage", 1))
    frail = "fragile" in target.flags or blows.vulnerable(target, substances)
    if frail and target.rules.option("fragile") == "areas too":
        count = count.plus(("Fragile", count.value))
    return Effect(kills=count.value, working=(("kills", count),))


def engulf(
    fight: Skirmish,
    unit: Combatant | None,
    caught: Sequence[tuple[Combatant, Effect]],
    table: Table,
    rule: str = "area-effects",
) -> None:
    """Land an area's effect on each unit in it. Its damage is rolled once for them all."""
    rolled = None
    for target, suffered in caught:
        if suffered.roll and rolled is None:
            rolled = table.roll(suffered.roll, unit)
        if table.listening:
            working = [f"{label} {figure}" for label, figure in suffered.working]
            table.note("{0} is caught in it", target, working=working, rule=rule)
        if suffered.roll:
            land(fight, unit, target, _less(suffered.reduction), rolled or 0, False, table)
        else:
            land(fight, unit, target, suffered, 0, False, table)


def burst_mud(fight: Skirmish, unit: Combatant, targets: Sequence[Combatant], table: Table) -> None:
    """Set off Magic Mud. It spares the squad for now, and ignores the Reduction of armor."""
    _ignite(fight, unit, table)
    engulf(fight, unit, [(t, _mud(t.block)) for t in targets if t is not unit], table, "magic-mud")


def why_not_burst(unit: Combatant) -> str:
    """The limit of the rules that setting off Magic Mud would pass, if any."""
    if "magic mud" not in unit.block.flags:
        return "it has none"
    return "it has done so already" if unit.state.record.mud_burst else ""


@plan
def _less(reduction: int) -> Effect:
    return Effect(reduction=reduction)


@change
def _ignite(fight: Skirmish, unit: Combatant, table: Table) -> None:
    if why_not := why_not_burst(unit):
        table.warn(f"{{0}} sets off Magic Mud, though {why_not}", unit, rule="magic-mud")
    unit.state.record = unit.state.record._replace(mud_burst=True)
    table.note("{0} bursts into flame", unit, detail="Magic Mud", rule="magic-mud", turning_point=True)


@plan
def _mud(target: Block) -> Effect:
    damage = Total.of(("Magic Mud", MUD_DAMAGE))
    if isinstance(target, Squad) or "invulnerable" in target.flags:
        return effect(target, 0, damage, ())
    natural = min(target.sheet.natural_reduction, figures.reduction(target).value)
    return Effect(flat=MUD_DAMAGE, reduction=natural, working=(("damage", damage), ("Reduction", str(natural))))
