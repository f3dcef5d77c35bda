"""The heishi's Battle Stances, and what each gives the squad."""

from collections.abc import Callable, Container, Sequence

from rankandfile.engine.plans import plan
from rankandfile.engine.table import Table
from rankandfile.games.gunso import harm
from rankandfile.games.gunso.checks import Terms, describe, outcome, terms_of
from rankandfile.games.gunso.rulebook import GunsoRules
from rankandfile.games.gunso.state import Battle, Soldier
from rankandfile.games.gunso.words import BattleStance

SHARED: tuple[BattleStance, ...] = ("observant", "offensive")
"""The stances whose bonus goes to some members only."""


@plan
def stance_terms(rules: GunsoRules, stance: BattleStance) -> Terms:
    """The check that a Battle Stance calls for."""
    return terms_of(stance, rules.stances[stance])


def take_stance(
    fight: Battle, who: Soldier, stance: BattleStance, table: Table, void: bool = False, called: str | None = None
) -> None:
    """Roll a Battle Stance, whose bonus is then to `share`. Even after a failure, a skirmish is begun in its ring."""
    roll = harm.check_for(fight, who, stance_terms(fight.rules, stance), void=void)
    result = outcome(roll, who, table, called)
    who.state.battle_stance, who.state.boon = stance, result.worth
    if table.listening:
        gives = f"; {effect_of(stance, result.worth)}" if result.worth else ""
        text = f"{{0}} {'takes' if result.worth else 'gains nothing from'} the {stance.title()} stance"
        table.note(text, who, detail=describe(roll, result) + gives, rule=stance)
    if result.costs:
        harm.pay_for(fight, who, result, table)


def drop_stance(who: Soldier) -> None:
    """Let go of all that lasts for one sequence."""
    state = who.state
    state.battle_stance = state.stance = None
    state.boon = state.skilled_help = state.unskilled_help = 0
    state.covered = state.pressing = False
    state.favors = ()


def effect_of(stance: BattleStance, boon: int) -> str:
    """What a successful stance does, in words."""
    members = "1 member" if boon == 1 else f"{boon} members"
    return {
        "mobile": f"{boon} fewer {'foe' if boon == 1 else 'foes'} each round",
        "observant": f"+1 TN to be hit for {members} in round 1",
        "offensive": f"+1 Strike damage for {members}",
        "prayerful": f"everyone loses {boon} strife at Turn Resolution",
        "protective": f"everyone loses {boon} fatigue at Turn Resolution",
    }[stance]


def total_of(members: Sequence[Soldier], stance: BattleStance) -> int:
    """What all the heishi in one stance give between them."""
    total = 0
    for member in members:
        if member.state.battle_stance == stance:
            total += member.state.boon
    return total


def foes_faced(standing: int, starting_members: int, floor: int | None, mobile: int) -> int:
    """How many foes Mobile heishi leave in a round. The minimum never adds any."""
    fewest = starting_members if floor is None else floor
    return standing if standing <= fewest else max(fewest, standing - mobile)


def share(members: Sequence[Soldier], stances: Container[BattleStance | None] = SHARED) -> None:
    """Hand out the bonuses of some stances afresh: Observant's to the most tired first."""
    if "observant" in stances:
        covered = _recipients(members, "observant", _endurance_left)
        for member in members:
            member.state.covered = member.key in covered
    if "offensive" in stances:
        pressing = _recipients(members, "offensive")
        for member in members:
            member.state.pressing = member.key in pressing


def tend(members: Sequence[Soldier], table: Table) -> None:
    """Turn Resolution: Protective heishi remove fatigue, and Prayerful ones strife, from each member."""
    fatigue, strife = total_of(members, "protective"), total_of(members, "prayerful")
    if not (fatigue or strife):
        return
    for member in members:
        if table.listening:
            lost = [f"{n} {what}" for n, what in ((fatigue, "fatigue"), (strife, "strife")) if n]
            table.note("{0} is tended", member, detail=f"loses up to {' and '.join(lost)}", rule="turn-resolution")
        if strife:
            harm.add_strife(member, -strife, table)
        if fatigue and not member.state.reported_down:
            harm.recover(member, fatigue, table)
        elif fatigue and table.choose("Does that end being Incapacitated?", ("yes", "no"), "yes", member) == "yes":
            harm.rally(member, fatigue, table)


def _recipients(
    members: Sequence[Soldier], stance: BattleStance, need: Callable[[Soldier], int] | None = None
) -> set[str]:
    """The keys of those who get a stance's bonus, once each: first any whom a heishi names."""
    chosen: set[str] = set()
    room = 0
    for member in members:
        state = member.state
        if state.battle_stance == stance:
            room += state.boon
            if state.favors:
                unserved = {other.key for other in members} - chosen
                chosen.update([key for key in dict.fromkeys(state.favors) if key in unserved][: state.boon])
    for member in sorted(members, key=need) if need and room else members:
        if len(chosen) == room:
            break
        chosen.add(member.key)
    return chosen


def _endurance_left(who: Soldier) -> int:
    return who.block.endurance - who.state.fatigue
