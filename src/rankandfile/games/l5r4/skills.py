"""Rolls that strike no one: skills and kiho."""

from typing import Literal

from rankandfile.engine.rolls import check, total
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Total
from rankandfile.errors import Invalid
from rankandfile.games.l5r4 import attacks, blows, figures, gaps, void
from rankandfile.games.l5r4.blocks import Combatant, Skirmish, Squad, now
from rankandfile.games.l5r4.blows import Order
from rankandfile.games.l5r4.rulebook import Rules, Scene
from rankandfile.games.l5r4.wording import against

TraitName = Literal[
    "reflexes", "awareness", "stamina", "willpower", "agility", "intelligence", "strength", "perception"
]


def scene_of(rules: Rules, skill: str) -> Scene:
    """The kind of scene that a skill belongs to."""
    return rules.skills[skill].scene if skill in rules.skills else "neither"


def use(fight: Skirmish, unit: Combatant, order: Order, trait: str, tn: int | None, table: Table) -> None:
    """Roll the skill of an order."""
    if not isinstance(unit.block, Squad):
        if not trait:
            raise Invalid("a character's skill roll needs its Trait, such as agility.", "trait")
        gaps.trait(fight, unit, trait, table)
        gaps.skill(fight, unit, order.skill, table)
    me = now(unit)
    dice = figures.skill_roll(me, order.skill, order.scene, trait).plus(blows.boosts(me, order))
    attacks.pay(fight, unit, order, "", table)
    working = [f"pool {dice}"]
    if tn is None:
        rolled = table.roll(total("skill", dice.pool), unit)
        table.note("{0} rolls a skill", unit, detail=f"{order.skill} {rolled}", working=working, rule="skills")
        return
    needed = Total.of(("", tn), ("raises", figures.RAISE * order.raises), *figures.burdens(me))
    text = "{0} succeeds" if table.roll(check("skill", dice.pool, needed.value), unit) else "{0} fails"
    detail = f"{order.skill}, {against(dice, needed.value, table)}"
    table.note(text, unit, detail=detail, working=[*working, f"TN {needed}"], rule="skills")


def kiho(fight: Skirmish, unit: Combatant, tn: int | None, table: Table) -> None:
    """Activate a kiho by a roll against `tn`, or else with a Void Point. What it does is for the GM to apply."""
    if isinstance(unit.block, Squad) and "monk" not in unit.block.flags:
        table.warn("{0} is no squad of monks", unit, rule="kiho")
    if tn is None:
        void.spend(unit, table, on_kiho=True)
        table.note("{0} activates a kiho", unit, detail="with a Void Point", rule="kiho")
        return
    dice = figures.trait_roll(now(unit), "void")
    text = "{0} activates a kiho" if table.roll(check("kiho", dice.pool, tn), unit) else "{0} fails to focus"
    table.note(text, unit, detail=against(dice, tn, table), working=[f"pool {dice}"], rule="kiho")
