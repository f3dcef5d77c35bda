"""How squads and fighters play when no one chooses for them."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from rankandfile.dice.plain import Plain
from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Table
from rankandfile.games.gunso import harm, orders, rounds, stances, strikes
from rankandfile.games.gunso.armies import ENEMY
from rankandfile.games.gunso.blocks import Block
from rankandfile.games.gunso.checks import Terms, check_plan, older_check_plan, wound_penalty
from rankandfile.games.gunso.melee import Melee
from rankandfile.games.gunso.rulebook import GunsoRules
from rankandfile.games.gunso.squads import members_of, replace_fallen_gunso, why_idle
from rankandfile.games.gunso.state import NOWHERE, Battle, Soldier, Squad, incapacitated
from rankandfile.games.gunso.words import BATTLE_STANCES, ORDERS, BattleStance, Order, Ring

CLASH_PATIENCE = 5
"""The rounds after which a Clash is broken, since the duelists may be unable to hurt each other."""
WORTH_A_VOID_POINT = 0.8
"""A gunso spends one on a roll whose chance is below this."""

_block_of = attrgetter("block")


def plan_squads(fight: Battle, squads: Iterable[Squad], table: Table) -> None:
    """Take stances and an action for each of these squads that has yet to act."""
    for squad in squads:
        if squad.progress != "waiting" or not squad.members:
            continue
        replace_fallen_gunso(fight, squad, table)
        members = members_of(fight, squad)
        if members:
            take_stances(fight, squad, members, table)
            _act(fight, squad, members, table)


def take_stances(fight: Battle, squad: Squad, members: Sequence[Soldier], table: Table) -> None:
    """Give each of the squad's needs to the heishi who is best at it. The rest do what they do best."""
    free = []
    for member in members:
        state, block = member.state, member.block
        if member.key == squad.gunso or state.battle_stance or state.fatigue > block.endurance:
            continue
        wanted = block.tactics.battle_stance
        if wanted == "best":
            free.append(member)
        elif wanted != "none":
            stances.take_stance(fight, member, wanted, table)
    if free:
        for place, stance in _share_out(_needs(fight, squad, members), *map(_block_of, free)):
            stances.take_stance(fight, free[place], stance, table)
    stances.share(members)


def fight_out(melee: Melee, table: Table) -> None:
    """Play a skirmish or a Clash to its end."""
    while melee.skirmish.squads:
        fight_round(melee, table)
        break_off_if_wise(melee, table)


def break_off_if_wise(melee: Melee, table: Table) -> None:
    """Let each gunso decide, at the end of a round."""
    for number in melee.skirmish.squads:
        if _breaks_off(melee, melee.fight.scene.squads[number]):
            rounds.break_off(melee, number, table)


def fight_round(melee: Melee, table: Table) -> None:
    """Play what is left of a round. In editions 1 to 4 a house table stands in for the skirmish rules."""
    fight = melee.fight
    if fight.scene.edition < 5:
        _guess_round(melee, table)
    else:
        if not melee.skirmish.under_way:
            melee.begin_round(table)
        elif fight.turn and fight.turn.active and fight.turn in melee.seat(table):
            take_turn(melee, fight.turn, table)
        for who in melee.seat(table):
            state = who.state
            if state.waiting and who.active:
                state.waiting = False
                if state.guarding:
                    strikes.lower_guard(fight, who)
                take_turn(melee, who, table)
    rounds.end_round(melee, table)


def take_turn(melee: Melee, who: Soldier, table: Table) -> None:
    """Strike in the best ring, or catch a breath if Incapacitated. Water stance allows both."""
    state, block = who.state, who.block
    if state.fatigue > block.endurance:
        if not state.unconscious:
            strikes.calming_breath(who, table)
        return
    target = target_for(melee, who)
    if target is None:
        return
    if state.strife > block.composure and block.tactics.unmask and not state.unmasked:
        strikes.unmask(who, table)
    ring = block.rings_by_rank[0]
    if state.light_wounds or state.severe_wounds:
        ring = _best_ring(block, state.light_wounds, state.severe_wounds)
    state.stance = ring
    strikes.strike(melee.fight, who, target, table)
    if ring == "water" and who.active and (2 * state.fatigue > block.endurance or 2 * state.strife > block.composure):
        strikes.calming_breath(who, table)
    if melee.skirmish.clash:
        melee.finishing_blows(table)


def target_for(melee: Melee, who: Soldier) -> Soldier | None:
    """A squad fells its foes one at a time. Troops spread over the members, and leave the Unconscious."""
    if who.side == melee.skirmish.side:
        for foe in melee.theirs:
            if foe.active and not foe.state.held_off:
                return foe
        return None
    members = melee.ours
    if not members:
        return None
    first = (melee.theirs.index(who) + melee.skirmish.round) % len(members)
    for place in range(first - len(members), first):
        member = members[place]
        if member.active and not member.state.unconscious:
            return member
    return None


def pick_order(fight: Battle, squad: Squad, members: Sequence[Soldier]) -> Order | None:
    """The action likeliest to serve, weighed by how near either army is to the end. None is to rest."""
    gunso, scene = fight.units[squad.gunso], fight.scene
    wanted = gunso.block.tactics.action
    ours, theirs = scene.armies[squad.side], scene.armies[ENEMY[squad.side]]
    if wanted == "rest" or any(map(incapacitated, members)):
        return None
    if wanted != "best" and (wanted != "charge" or ours.openings):
        return wanted
    we_charge = they_charge = False
    for skirmish in scene.skirmishes:
        if skirmish.aim == "charge":
            we_charge |= skirmish.side == squad.side
            they_charge |= skirmish.side != squad.side
    threat = len(theirs.openings) * theirs.pressure
    defense = 3.0 if ours.morale <= threat else 1.2 if ours.morale <= 2 * threat else 0.5
    can_hold = they_charge or bool(theirs.openings)
    return _best_order(gunso.block, scene.edition < 5, bool(ours.openings), we_charge, can_hold, defense)


def pick_champion(members: Sequence[Soldier]) -> Soldier:
    """The member with the most dice to Strike with, and then the most Endurance left."""

    def prowess(who: Soldier) -> tuple[int, int]:
        block = who.block
        dice = max(block.rings.values()) + block.ranks[block.arms[who.state.arm].weapon.skill]
        return dice * (not incapacitated(who)), block.endurance - who.state.fatigue

    return max(members, key=prowess)


def rivals_for(fight: Battle, squad: Squad) -> list[Soldier]:
    """The other army's gunso and strategists who are in sight and not in a Challenge already."""
    leaders = {other.gunso for other in fight.scene.squads}
    return [
        unit
        for unit in fight.units.values()
        if unit.active and unit.side != squad.side and not unit.tag.hidden
        if (unit.key in leaders or unit.block.role == "strategist") and not unit.state.removed_by_incapacity
    ]


def _act(fight: Battle, squad: Squad, members: Sequence[Soldier], table: Table) -> None:
    order = None if why_idle(fight, squad, members) else pick_order(fight, squad, members)
    gunso = fight.units[squad.gunso]
    if order is None:
        squad.progress = "resting"
        if table.listening:
            table.note("{0}'s squad takes no action", gunso)
        return
    void = (
        gunso.state.void_points > 0
        and gunso.block.tactics.spend_void
        and chances(gunso.block, fight.scene.edition < 5)[order] < WORTH_A_VOID_POINT
    )
    if not orders.give_order(fight, squad, order, table, void):
        return
    if order == "charge":
        orders.charge(fight, squad, 0, table)
    elif order == "challenge":
        orders.challenge(fight, squad, pick_champion(members), next(iter(rivals_for(fight, squad)), None), table)
    elif order == "need":
        orders.stand_in_reserve(fight, squad, NOWHERE, table)
    else:
        orders.engage(fight, squad, order, table)


def _needs(fight: Battle, squad: Squad, members: Sequence[Soldier]) -> tuple[BattleStance, ...]:
    """The stances that a squad most wants, the most pressing first."""
    tired = strained = 0
    for member in members:
        state, block = member.state, member.block
        if 3 * state.fatigue > block.endurance:
            tired += 4 if state.fatigue > block.endurance else 1
        if 3 * state.strife > 2 * block.composure:
            strained += 1
    needs: tuple[BattleStance, ...] = ("protective", "protective") if tired > 2 else ("protective",) if tired else ()
    enemy = fight.scene.armies[ENEMY[squad.side]]
    if stances.foes_faced(enemy.numbers, len(members), enemy.floor, 1) < enemy.numbers:
        needs += ("mobile",)
    return (*needs, "prayerful") if strained else needs


def _breaks_off(melee: Melee, squad: Squad) -> bool:
    fight, skirmish = melee.fight, melee.skirmish
    when = fight.units[squad.gunso].block.tactics.break_off
    if skirmish.clash and skirmish.round > CLASH_PATIENCE:
        return True
    if when == "never" or (skirmish.aim == "challenge" and not skirmish.clash):
        return False
    if when == "when hurt":
        at_risk = melee.ours if skirmish.clash else members_of(fight, squad)
        for who in at_risk:
            if 2 * who.state.fatigue > who.block.endurance:
                return True
    return not skirmish.clash and not rounds.is_clean(fight, squad)


def _guess_round(melee: Melee, table: Table) -> None:
    fight, skirmish = melee.fight, melee.skirmish
    fortune = _fortune(fight.rules)
    if skirmish.clash:
        for who in melee.ours + melee.theirs:
            if who.active and table.roll(fortune, who) != "clean":
                table.note("{0} is beaten", who, rule="older-skirmishes")
                harm.remove(fight, who, "down")
        return
    for number in skirmish.squads:
        squad = fight.scene.squads[number]
        members = members_of(fight, squad)
        luck = table.roll(fortune, fight.units[squad.gunso])
        squad.spoiled |= luck != "clean"
        if luck == "out" and members:
            table.note("{0} is removed from the battle", members[-1], rule="older-skirmishes")
            harm.remove(fight, members[-1], "down")


@plan
def _fortune(rules: GunsoRules) -> Roll[str]:
    out, down = rules.older.out, rules.older.down
    return Roll(
        "Fortunes of the round",
        Plain.of(1, 20),
        lambda face: "out" if face <= out else "down" if face <= out + down else "clean",
    )


@plan
def chances(block: Block, older: bool) -> dict[Order, float]:
    """The chance of each action for a gunso who is unhurt, in the 5th edition or an `older` one."""

    def chance(terms: Terms) -> float:
        roll = older_check_plan(block, terms, 0) if older else check_plan(block, terms, False, False, 0, 0)
        return sum(chance for result, chance in roll.odds().items() if result.worth)

    return {order: chance(orders.order_terms(block.rules, order)) for order in ORDERS}


@plan
def _best_order(block: Block, older: bool, can_charge: bool, can_join: bool, can_hold: bool, defense: float) -> Order:
    """`defense` is what a point of Morale is worth, against one of Advantage."""
    chance = chances(block, older)
    worth: dict[Order, float] = {
        "charge": chance["charge"] * can_charge,
        "need": chance["need"] * can_join,
        "colors": chance["colors"] * defense,
        "hold": chance["hold"] * defense * 0.9 * can_hold,
    }
    return max(worth, key=worth.__getitem__)


@plan
def _best_ring(block: Block, light_wounds: tuple[Ring, ...], severe_wounds: tuple[Ring, ...]) -> Ring:
    return max(block.rings_by_rank, key=lambda r: block.rings[r] - 2 * wound_penalty(light_wounds, severe_wounds, r))


def _promise(block: Block) -> dict[BattleStance, int]:
    """How good someone is at each stance: a ring die is kept, so it counts for two skill dice."""
    checks = block.rules.stances
    return {s: 2 * block.rings[checks[s].ring] + block.ranks[checks[s].skill] for s in BATTLE_STANCES}


@plan
def _share_out(needs: tuple[BattleStance, ...], *heishi: Block) -> list[tuple[int, BattleStance]]:
    """Each heishi's place and stance: a need that they are best at, or their best of those that always serve."""
    always_useful: tuple[BattleStance, ...] = ("offensive", "protective", "observant")
    free = dict(enumerate(map(_promise, heishi)))
    shares = []
    for need in needs[: len(free)]:
        best = max(free, key=lambda place: free[place][need])
        shares.append((best, need))
        del free[best]
    return shares + [(place, max(always_useful, key=promise.__getitem__)) for place, promise in free.items()]
