"""What a unit rolls to resist: poison, Taint, Fear, and being dazed or stunned."""

from rankandfile.dice.roll_and_keep import Pool
from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll, check
from rankandfile.engine.steps import change
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Total
from rankandfile.games.l5r4 import figures, harm
from rankandfile.games.l5r4.blocks import Combatant, Fighter, Skirmish, now
from rankandfile.games.l5r4.state import Footing
from rankandfile.games.l5r4.wording import against

PANIC_MARGIN = 15
RECOVERY_TN = 20

_RESISTED = {"poison": "poison", "tainted": "Taint", "conditions": "to recover"}


@change
def poison(fight: Skirmish, unit: Combatant, tn: int, table: Table) -> None:
    """Roll Stamina, or gain a level of Fatigue."""
    if _succumbs(unit, "stamina", tn, "poison", "fatigue", table):
        tire(unit, 1, table)


def tire(unit: Combatant, levels: int, table: Table) -> None:
    """Add levels of Fatigue, or take them away."""
    state = unit.state
    state.footing = _tired(state.footing, levels)
    if table.listening:
        level = state.footing.fatigue
        text = "{0} is fatigued" if levels > 0 else "{0} is less fatigued"
        table.note(text, unit, detail=f"Fatigue {level}, TNs +{figures.RAISE * level}", rule="poison")


@change
def taint(fight: Skirmish, unit: Combatant, table: Table) -> None:
    """Roll Earth, harder with each tainted hit of the fight, or gain a point of Taint."""
    hits = unit.state.record.tainted_hits + 1
    unit.state.record = unit.state.record._replace(tainted_hits=hits)
    if _succumbs(unit, "earth", 5 + hits, "tainted", "taint", table):
        gain_taint(unit, 1, table)


def gain_taint(unit: Combatant, points: int, table: Table) -> None:
    """Add points of Taint, or take back some of this fight's. Only the GM is told."""
    total = max(0, unit.state.record.taint + points)
    unit.state.record = unit.state.record._replace(taint=total)
    if table.listening:
        text = "{0} is touched by Taint" if points > 0 else "{0} is less tainted"
        table.note(text, unit, detail=f"{total} this fight", rule="tainted", secret=True)


@change
def frighten(fight: Skirmish, unit: Combatant, rank: int, table: Table) -> None:
    """Roll against Fear."""
    face_fear(fight, unit, rank, table, None)


def face_fear(fight: Skirmish, unit: Combatant, rank: int, table: Table, reported: int | None) -> None:
    """Test against Fear. Failure costs its rank in dice on every roll, and a bad failure is flight."""
    block, needed = unit.block, figures.resisting(now(unit), "willpower", 5 + 5 * rank)
    tn = needed.value
    if "undead" in block.flags:
        table.note("{0} stands firm", unit, detail="Undead know no fear", rule="fear")
        return
    if reported is None and not figures.knows_trait(block, "willpower"):
        _call_for(unit, "willpower", tn, "fear", f'Then enter the total: "{{}} fear {rank} TOTAL"', table)
        return
    dice = figures.fear_roll(now(unit))
    roll = _against_fear(dice.pool, tn)
    outcome = table.roll(roll, unit) if reported is None else roll.reading(reported)
    if outcome != "steady":
        unit.state.footing = unit.state.footing._replace(fear=max(rank, unit.state.footing.fear))
    if table.listening:
        cost = "" if outcome == "steady" else f": -{rank}k0 on every roll"
        table.note(
            "{0} stands firm" if outcome == "steady" else "{0} is afraid",
            unit,
            detail=f"Fear {rank}, {against(dice, tn, table, reported)}{cost}",
            working=[f"pool {dice}"] * (reported is None) + [f"TN {needed}"],
            rule="fear",
        )
    if outcome == "panics" and "never flees" not in block.flags and unit.active:
        harm.flee(fight, unit, table)


def calm(unit: Combatant, table: Table) -> None:
    """End a unit's fear, as when its source is gone."""
    unit.state.footing = unit.state.footing._replace(fear=0)
    table.note("{0} is no longer afraid", unit, rule="fear")


def recover(unit: Combatant, table: Table) -> None:
    """As a round ends, roll Earth to shake off being dazed or stunned."""
    state = unit.state
    ailments = [name for name in ("dazed", "stunned") if name in state.footing.conditions]
    failures = state.record.failed_recoveries
    for ailment in ailments:
        tn = RECOVERY_TN - (figures.RAISE * failures if ailment == "dazed" else 0)
        wears_off = ailment == "stunned" and failures > 0
        if wears_off or _resists(unit, "earth", tn, "conditions", f'If that passes: "{{}} not {ailment}"', table):
            state.footing = state.footing.losing(ailment)
        text = f"{{0}} is {'still' if ailment in state.footing.conditions else 'no longer'} {ailment}"
        table.note(text, unit, rule="conditions")
    if ailments:
        lingers = any(ailment in state.footing.conditions for ailment in ailments)
        state.record = state.record._replace(failed_recoveries=failures + 1 if lingers else 0)


def _succumbs(unit: Combatant, trait: str, tn: int, rule: str, verb: str, table: Table) -> bool:
    return unit.active and _resists(unit, trait, tn, rule, f'If that fails: "{{}} {verb}"', table) is False


def _resists(unit: Combatant, trait: str, tn: int, rule: str, then: str, table: Table) -> bool | None:
    """Roll a Trait. If the sheet does not give it, the player is to roll, `then` tells the GM, and this is None."""
    me = now(unit)
    needed, roll = _resistance(me, trait, tn)
    if roll is None:
        _call_for(unit, trait, needed.value, rule, then, table)
        return None
    resisted = table.roll(roll, unit)
    if table.listening:
        dice = figures.trait_roll(me, trait)
        table.note(
            f"{{0}} {'passes' if resisted else 'fails'} a roll of {trait.title()}",
            unit,
            detail=f"{_RESISTED[rule]}, {against(dice, needed.value, table)}",
            working=[f"pool {dice}", f"TN {needed}"],
            rule=rule,
            secret=rule == "tainted",
        )
    return resisted


def _call_for(unit: Combatant, trait: str, tn: int, rule: str, then: str, table: Table) -> None:
    """`then` is what the GM is to enter, with `{}` for the unit's key."""
    if table.listening:
        text = f"{{0}} must roll {trait.title()} at TN {tn}"
        table.note(text, unit, working=[then.format(unit.key)], rule=rule, secret=rule == "tainted")


@plan
def _resistance(me: Fighter, trait: str, tn: int) -> tuple[Total, Roll[bool] | None]:
    needed = figures.resisting(me, trait, tn)
    known = figures.knows_trait(me.block, trait)
    return needed, check(trait.title(), figures.trait_roll(me, trait).pool, needed.value) if known else None


@plan
def _against_fear(dice: Pool, tn: int) -> Roll[str]:
    def reading(rolled: int) -> str:
        return "steady" if rolled >= tn else "afraid" if tn - rolled < PANIC_MARGIN else "panics"

    return Roll("Fear", dice, reading, f"TN {tn}")


@plan
def _tired(footing: Footing, levels: int) -> Footing:
    return footing._replace(fatigue=max(0, footing.fatigue + levels))
