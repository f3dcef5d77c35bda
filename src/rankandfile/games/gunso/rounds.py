"""The end of a skirmish round: whether it was clean, what it scores, and whether the skirmish goes on."""

from collections.abc import Collection

from rankandfile.engine.table import Table
from rankandfile.games.gunso import armies, harm, medicine, orders, stances
from rankandfile.games.gunso.melee import Melee
from rankandfile.games.gunso.squads import members_of
from rankandfile.games.gunso.state import NOWHERE, Battle, Skirmish, Soldier, Squad, incapacitated

LOSERS_STRIFE = 3
"""What each ally of a Clash's loser takes."""


def skirmish_of(fight: Battle, who: Soldier) -> Skirmish | None:
    """The first skirmish or Clash still to be fought that someone has a part in."""
    for skirmish in fight.scene.skirmishes:
        if who.state.squad in skirmish.squads or who.key == skirmish.rival:
            return skirmish
    return None


def is_clean(fight: Battle, squad: Squad) -> bool:
    """Whether this round would score: no member has fallen in it, and none is Incapacitated."""
    return _is_whole(squad, *_head_count(fight, squad))


def end_round(melee: Melee, table: Table, take: str | None = None) -> None:
    """Score the round, and end the skirmish for squads that cannot go on. `take` is for `armies.hold`."""
    fight, skirmish = melee.fight, melee.skirmish
    skirmish.under_way = False
    if fight.turn and fight.turn in melee.ours + melee.theirs:
        fight.turn = None
    if fight.scene.dying:
        medicine.end_round(fight, skirmish, table)
    if skirmish.aim == "challenge":
        for who in melee.ours + melee.theirs:
            if who.active and incapacitated(who):
                harm.remove_incapacitated(fight, who, table)
    if skirmish.clash:
        _end_clash_round(melee, table)
        return
    for member in melee.ours:
        member.state.covered = False
    over = skirmish.round >= skirmish.length or not melee.standing()
    skirmish.round += 1
    leaving = []
    for number in skirmish.squads:
        squad = fight.scene.squads[number]
        present, standing = _head_count(fight, squad)
        _score(fight, skirmish, squad, _is_whole(squad, present, standing), table, take)
        squad.present = present
        if over or not standing or not fight.units[squad.gunso].active:
            leaving.append(number)
    if leaving:
        withdraw(melee, leaving, table)


def break_off(melee: Melee, number: int, table: Table) -> None:
    """Take a squad out of its skirmish, keeping what it has scored. A Clash turns into a skirmish instead."""
    fight, skirmish = melee.fight, melee.skirmish
    gunso = fight.units[fight.scene.squads[number].gunso]
    if not skirmish.clash:
        table.note("{0}'s squad breaks off", gunso, rule="breaking-off")
        withdraw(melee, (number,), table, told=True)
        return
    table.note("The Clash is broken, and {0}'s squad joins in", gunso, rule="broken-clash")
    for duelist in melee.ours + melee.theirs:
        _stand_down(duelist)
    skirmish.clash, skirmish.under_way, skirmish.round = False, False, 1
    fight.turn = None
    orders.raise_troops(fight, skirmish, fight.scene.armies[armies.ENEMY[skirmish.side]].numbers - 1)
    melee.gather()
    for who in melee.ours + melee.theirs:
        who.state.removed_by_incapacity = True
    stances.share(melee.ours)
    orders.roll_length(fight, skirmish, table)


def withdraw(melee: Melee, numbers: Collection[int], table: Table, *, told: bool = False) -> None:
    """End the skirmish for some squads, and altogether with the last of them."""
    fight, skirmish = melee.fight, melee.skirmish
    for number in numbers:
        squad = fight.scene.squads[number]
        squad.progress, squad.spoiled = "done", False
        for key in squad.members:
            _stand_down(fight.units[key])
        if fight.turn and fight.turn.key in squad.members:
            fight.turn = None
        if table.listening and not told:
            table.note("The fighting ends for {0}'s squad", fight.units[squad.gunso], rule="skirmish-length")
        place = skirmish.squads.index(number)
        skirmish.squads = skirmish.squads[:place] + skirmish.squads[place + 1 :]
    if skirmish.squads:
        melee.gather()
        return
    if skirmish.rival:
        rival = fight.units[skirmish.rival]
        _stand_down(rival)
        if rival.state.squad != NOWHERE:
            stances.share(members_of(fight, fight.scene.squads[rival.state.squad]))
    fight.scene.skirmishes = [other for other in fight.scene.skirmishes if other is not skirmish]


def _head_count(fight: Battle, squad: Squad) -> tuple[int, int]:
    """How many members are in the battle, and how many of them are not Incapacitated."""
    present = standing = 0
    for key in squad.members:
        member = fight.units[key]
        if member.active:
            present += 1
            if member.state.fatigue <= member.block.endurance:
                standing += 1
    return present, standing


def _is_whole(squad: Squad, present: int, standing: int) -> bool:
    return not squad.spoiled and 0 < standing == present >= squad.present


def _score(fight: Battle, skirmish: Skirmish, squad: Squad, clean: bool, table: Table, take: str | None) -> None:
    squad.spoiled = not clean and fight.rules.option("clean-rounds") == "skirmish"
    if table.listening:
        text = f"Round {skirmish.round - 1} is {'clean' if clean else 'spoiled'} for {{0}}'s squad"
        table.note(text, fight.units[squad.gunso], rule="clean-rounds")
    if not clean:
        return
    squad.clean_rounds += 1
    if skirmish.aim == "charge":
        armies.gain_by_charge(fight, squad.side, table)
    elif skirmish.aim == "colors":
        armies.gain_morale(fight, squad.side, table)
    elif skirmish.aim == "hold":
        armies.hold(fight, squad.side, table, take)


def _end_clash_round(melee: Melee, table: Table) -> None:
    fight, champion, rival = melee.fight, melee.ours[0], melee.theirs[0]
    champion.state.bid = rival.state.bid = 0
    if champion.active and rival.active:
        melee.skirmish.round += 1
        table.note("Neither {0} nor {1} yields", champion, rival, rule="clash")
        return
    for loser, winner in ((rival, champion), (champion, rival)):
        if winner.active:
            table.note("{0} wins the Clash with {1}", winner, loser, rule="clash", turning_point=True)
        if not loser.active and loser.state.squad != NOWHERE:
            for ally in members_of(fight, fight.scene.squads[loser.state.squad]):
                table.note("{0} is shaken", ally, detail=f"{LOSERS_STRIFE} strife", rule="clash")
                harm.add_strife(ally, LOSERS_STRIFE, table)
    withdraw(melee, melee.skirmish.squads, table, told=True)


def _stand_down(who: Soldier) -> None:
    state = who.state
    state.stance = state.initiative = None
    state.waiting = state.held_off = state.exposed = state.removed_by_incapacity = False
    state.guard = state.bid = 0
    state.guarding = ""
