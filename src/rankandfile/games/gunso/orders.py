"""The gunso's five actions, up to the start of the skirmish that each leads to."""

from typing import get_args

from rankandfile.dice.plain import Plain
from rankandfile.engine.muster import reveal
from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll, total
from rankandfile.engine.table import Table
from rankandfile.games.gunso import armies, harm
from rankandfile.games.gunso.blocks import Block
from rankandfile.games.gunso.checks import Terms, describe, outcome, terms_of
from rankandfile.games.gunso.rulebook import GunsoRules
from rankandfile.games.gunso.squads import gunso_of, members_of
from rankandfile.games.gunso.state import (
    NOWHERE,
    Aim,
    Battle,
    Fighter,
    Skirmish,
    Soldier,
    Squad,
    compromised,
    fresh_fighter,
)
from rankandfile.games.gunso.words import Order, Ring, Side

PRECEDENCE: dict[Aim, int] = {aim: place for place, aim in enumerate(get_args(Aim))}
RULES: dict[Order, str] = {
    "charge": "charge",
    "challenge": "challenge",
    "hold": "hold-the-line",
    "need": "a-brothers-need",
    "colors": "raise-the-colors",
}
_DEEDS: dict[Order, tuple[str, str]] = {
    "charge": ("charges", "charge"),
    "challenge": ("closes on a rival", "close on a rival"),
    "hold": ("holds the line", "hold the line"),
    "need": ("stands in reserve", "stand in reserve"),
    "colors": ("raises the colors", "raise the colors"),
}


@plan
def order_terms(rules: GunsoRules, order: Order) -> Terms:
    """The check that an action calls for."""
    return terms_of(order, rules.actions[order], pass_or_fail=True)


def give_order(
    fight: Battle, squad: Squad, order: Order, table: Table, void: bool = False, called: str | None = None
) -> bool:
    """Make the gunso's roll, which takes no assistance. A failure uses the action and does nothing."""
    gunso = fight.units[squad.gunso]
    roll = harm.check_for(fight, gunso, order_terms(fight.rules, order), void=void, helped=False)
    result = outcome(roll, gunso, table, called)
    squad.order, squad.progress, squad.clean_rounds = order, "done" if result.worth else "failed", 0
    for key in squad.members if result.worth else ():
        if (member := fight.units[key]).tag.hidden and member.active:
            reveal(fight, member, table)
    if fight.scene.phase == "stances" and not gunso.tag.hidden:
        fight.scene.phase = "orders"
    if table.listening:
        does, do = _DEEDS[order]
        detail = describe(roll, result) + (", with a Void point" if void else "")
        text = "{0}'s squad " + (does if result.worth else f"fails to {do}")
        table.note(text, gunso, detail=detail, rule=RULES[order])
    if result.costs:
        harm.pay_for(fight, gunso, result, table)
    return result.worth > 0


def charge(fight: Battle, squad: Squad, opening: int | None, table: Table) -> None:
    """Follow a successful Charge, which ends its opening. One on a shugenja has none."""
    if opening is not None:
        name = armies.close_opening(fight.scene.armies[squad.side], opening)
        if table.listening:
            table.note("The opening is taken, and ends", detail=name, rule="charge")
    engage(fight, squad, "charge", table)


def engage(fight: Battle, squad: Squad, aim: Aim, table: Table) -> None:
    """Start a squad's skirmish with the other army's troops."""
    skirmish = _open(fight, squad, aim)
    raise_troops(fight, skirmish, fight.scene.armies[armies.ENEMY[squad.side]].numbers)
    roll_length(fight, skirmish, table)


def challenge(
    fight: Battle,
    squad: Squad,
    champion: Soldier,
    rival: Soldier | None,
    table: Table,
    called: str | None = None,
) -> None:
    """Follow a successful Challenge with the champion's Command roll, and on a success start a Clash."""
    rules, state = fight.rules, champion.state
    ring = rules.stances[state.battle_stance].ring if state.battle_stance else rules.command.ring
    roll = harm.check_for(fight, champion, _command_terms(rules, ring))
    result = outcome(roll, champion, table, called)
    if result.worth and rival and rival.tag.hidden:
        reveal(fight, rival, table)
    if table.listening:
        text = "{0} draws a rival into a Clash" if result.worth else "{0} fails to draw a rival out"
        table.note(text, champion, detail=describe(roll, result), rule="challenge")
    harm.pay_for(fight, champion, result, table)
    if not result.worth:
        squad.progress = "failed"
        return
    clash = _open(fight, squad, "challenge")
    clash.clash, clash.champion = True, champion.key
    if rival:
        clash.rival = rival.key
    else:
        officer = fight.scene.armies[armies.ENEMY[squad.side]].officer
        clash.troops.append(_recruit(fight.game.profile_from(officer, rules).block).copy())
        clash.troops[0].exposed = True
    for duelist in (champion, rival) if rival else (champion,):
        duelist.state.removed_by_incapacity = True
        duelist.state.covered = False  # Observant is for skirmishes alone
        duelist.state.exposed = not compromised(duelist)


def stand_in_reserve(fight: Battle, squad: Squad, to_help: int, table: Table) -> None:
    """Follow a successful A Brother's Need. The squad joins as soon as there is a skirmish for it."""
    squad.progress, squad.to_help = "reserve", to_help
    if to_help != NOWHERE or fight.scene.phase == "skirmishes":
        commit_reserve(fight, squad, table)


def commit_reserve(fight: Battle, squad: Squad, table: Table, *, any_will_do: bool = False) -> None:
    """Join the Charge or Hold the Line that a reserve waits for, if it has begun."""
    joinable = [s for s in fight.scene.skirmishes if s.side == squad.side and s.aim in ("charge", "hold")]
    wanted = [skirmish for skirmish in joinable if squad.to_help in skirmish.squads]
    if not wanted and (any_will_do or squad.to_help == NOWHERE):
        wanted = joinable
    if not wanted:
        return
    skirmish, gunso = wanted[0], fight.units[squad.gunso]
    table.note("{0}'s squad joins {1}'s", gunso, gunso_of(fight, skirmish), rule="a-brothers-need")
    _enter(fight, squad, skirmish)
    if fight.rules.option("joined-foes") == "more":
        raise_troops(fight, skirmish, fight.scene.armies[armies.ENEMY[squad.side]].numbers)


def raise_troops(fight: Battle, skirmish: Skirmish, how_many: int) -> None:
    """Add fresh troops of the other army to a skirmish."""
    text = fight.scene.armies[armies.ENEMY[skirmish.side]].troops
    recruit = _recruit(fight.game.profile_from(text, fight.rules).block)
    skirmish.troops += recruit.copies(how_many)


def roll_length(fight: Battle, skirmish: Skirmish, table: Table) -> None:
    """Roll once for the most rounds that a skirmish lasts."""
    gunso = gunso_of(fight, skirmish)
    skirmish.length = table.roll(length_roll(fight.rules), gunso)
    if table.listening:
        rounds = "1 round" if skirmish.length == 1 else f"up to {skirmish.length} rounds"
        table.note(f"{{0}}'s squad skirmishes for {rounds}", gunso, rule="skirmish-length")


@plan
def length_roll(rules: GunsoRules) -> Roll[int]:
    """The die for a skirmish's rounds."""
    return total("Rounds of skirmish", Plain.of(1, rules.skirmish_die))


def _open(fight: Battle, squad: Squad, aim: Aim) -> Skirmish:
    scene = fight.scene
    enemy: Side = armies.ENEMY[squad.side]
    skirmish = Skirmish(aim, squad.side, (), 0, 0, scene.armies[enemy].floor, [])
    _enter(fight, squad, skirmish)
    scene.skirmishes.append(skirmish)
    if scene.phase != "skirmishes":
        scene.skirmishes.sort(key=lambda other: PRECEDENCE[other.aim])
    return skirmish


def _enter(fight: Battle, squad: Squad, skirmish: Skirmish) -> None:
    squad.progress, squad.spoiled = "engaged", False
    squad.present = len(members_of(fight, squad))
    skirmish.squads += (fight.units[squad.gunso].state.squad,)
    skirmish.starting_members += squad.present


@plan
def _command_terms(rules: GunsoRules, ring: Ring) -> Terms:
    return Terms(f"Command ({ring.title()})", "command", ring, rules.command.skill, rules.command.tn, pass_or_fail=True)


@plan
def _recruit(block: Block) -> Fighter:
    """The pattern from which nameless troops are copied."""
    recruit = fresh_fighter(block)
    recruit.removed_by_incapacity = True
    return recruit
