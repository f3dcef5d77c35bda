"""What may be done now, the likeliest first."""

from collections.abc import Iterator

from rankandfile.engine.actions import Action, Offer
from rankandfile.games.gunso import actions, army_actions, medicine, reports, rounds, squads, tactics, turns
from rankandfile.games.gunso.melee import Melee
from rankandfile.games.gunso.sheets import Adversary, Minion
from rankandfile.games.gunso.state import NOWHERE, Battle, Soldier, Squad, compromised, incapacitated, stance_of
from rankandfile.games.gunso.words import BATTLE_STANCES, ORDERS, RINGS, SIDES, Order


def for_battle(fight: Battle) -> Iterator[Offer]:
    """What concerns no one person: the present skirmish, squads left to their tactics, and the armies."""
    scene = fight.scene
    if scene.phase == "skirmishes" and scene.skirmishes:
        melee = Melee(fight, scene.skirmishes[0])
        yield from _rounds(melee, fight.units[scene.squads[melee.skirmish.squads[0]].gunso])
    for side, label in zip(SIDES, ("Party's squads by tactics", "Enemy squads by tactics"), strict=True):
        if keys := tuple(squad.gunso for squad in scene.squads if squad.side == side and _can_plan(fight, squad)):
            yield Offer(label, actions.Plan(units=keys))
    yield Offer("Advantage", army_actions.Advantage(side="party"), {"amount": (1, -1), "side": SIDES})
    yield Offer("Morale", army_actions.Morale(side="party"), {"amount": (1, -1), "side": SIDES})
    yield Offer("New opening", army_actions.Opening(side="party"), {"side": SIDES})
    if sides := [side for side in SIDES if scene.armies[side].openings]:
        yield Offer("End an opening", army_actions.Close(side=sides[0]), {"side": sides})
    if scene.played:
        yield Offer("Report skirmishes", army_actions.Skirmishes(how="reported"))
    elif scene.edition == 5:
        yield Offer("Play skirmishes out", army_actions.Skirmishes(how="played"))


def for_person(fight: Battle, who: Soldier) -> Iterator[Offer]:
    """What someone may do, or may have done to them."""
    if not who.active:
        return
    squad = fight.scene.squads[who.state.squad] if who.state.squad != NOWHERE else None
    skirmish = rounds.skirmish_of(fight, who)
    if squad and squad.gunso != who.key and fight.scene.phase != "skirmishes":
        yield _stance(who)
    if squad and squad.gunso == who.key and squad.progress != "engaged":
        yield from _orders(fight, squad, who)
    if skirmish:
        yield from _fighting(Melee(fight, skirmish), who)
    if patients := [key for key in (squad.members if squad else ()) if medicine.ailment_of(fight.units[key])]:
        yield Offer("Treat", turns.Treat(unit=who.key, patient=patients[0]), {"patient": patients}, _asks(who))
    if incapacitated(who):
        yield Offer("Recovers", reports.Up(units=(who.key,)))
    else:
        yield Offer("Incapacitated", reports.Down(units=(who.key,)))
    if fight.scene.edition < 5:
        yield Offer("Removed by a wound", reports.Wound(unit=who.key, severity=fight.rules.removal_severity))
    else:
        wound = reports.Wound(unit=who.key, ring=stance_of(who))
        yield Offer("Takes damage", turns.Hit(unit=who.key, damage=1), asks="damage")
        yield Offer("Wound of severity", wound, {"severity": (3, 5, 6, 7, 9), "ring": RINGS}, asks="severity")
        yield Offer("Strife", reports.Strife(units=(who.key,)), {"amount": (1, 2, 3, -1)})
    if who.block.known and compromised(who):
        yield Offer("Unmask", turns.Unmask(unit=who.key), why_not="once a scene" if who.state.unmasked else "")
    if squad and not fight.units[squad.gunso].active and len(squads.members_of(fight, squad)) > 1:
        yield Offer("Take the lead", actions.Lead(unit=who.key))


def order_for(fight: Battle, squad: Squad, order: Order) -> Action:
    """A squad's action, against the target that its tactics would pick."""
    key = squad.gunso
    if order == "challenge":
        return actions.Challenge(unit=key, rival=next((r.key for r in tactics.rivals_for(fight, squad)), None))
    plain: dict[Order, type[Action]] = {
        "charge": actions.Charge,
        "hold": actions.Hold,
        "need": actions.Need,
        "colors": actions.Colors,
    }
    return plain[order].read({"unit": key})


def _asks(who: Soldier) -> str:
    """Players roll their own dice, and someone with no figures has none to be rolled here."""
    return "" if who.block.known and isinstance(who.sheet, Adversary | Minion) else "rolled"


def _can_plan(fight: Battle, squad: Squad) -> bool:
    members = squads.members_of(fight, squad)
    return squad.progress == "waiting" and bool(members) and all(member.block.known for member in members)


def _fighting(melee: Melee, who: Soldier) -> Iterator[Offer]:
    if melee.played and who in melee.ours + melee.theirs:
        yield from _turn(melee, who)
    scene = melee.fight.scene
    # The rounds of the present skirmish are on offer for the whole battle.
    if scene.phase != "skirmishes" or melee.skirmish is not scene.skirmishes[0]:
        yield from _rounds(melee, who)


def _stance(who: Soldier) -> Offer:
    taken = "has a Battle Stance already" if who.state.battle_stance else ""
    why_not = "Incapacitated" if incapacitated(who) else taken
    action = actions.Stance(unit=who.key, stance=BATTLE_STANCES[0])
    return Offer("Battle Stance", action, {"stance": BATTLE_STANCES}, _asks(who), why_not)


def _orders(fight: Battle, squad: Squad, gunso: Soldier) -> Iterator[Offer]:
    members = squads.members_of(fight, squad)
    idle = "the squad has acted in this sequence" if squad.order else squads.why_idle(fight, squad, members)
    openings = fight.scene.armies[squad.side].openings
    for order in ORDERS:
        choices: dict[str, list[int] | list[str]] = {}
        if order == "charge" and len(openings) > 1:
            choices["opening"] = list(range(1, len(openings) + 1))
        if order == "challenge":
            choices["champion"] = [member.key for member in members]
            if rivals := tactics.rivals_for(fight, squad):
                choices["rival"] = [rival.key for rival in rivals]
        why_not = idle or ("there is no opening" if order == "charge" and not openings else "")
        yield Offer(fight.rules.actions[order].title, order_for(fight, squad, order), choices, _asks(gunso), why_not)
    yield Offer("Charge a shugenja", actions.Charge(unit=gunso.key, shugenja=True), {}, _asks(gunso), idle)
    if _can_plan(fight, squad):
        yield Offer("Squad by tactics", actions.Plan(units=(gunso.key,)))


def _turn(melee: Melee, who: Soldier) -> Iterator[Offer]:
    why_not = "Incapacitated" if incapacitated(who) else ""
    if tactics.target_for(melee, who) and (melee.skirmish.under_way or melee.faced()):
        strike = turns.Strike(unit=who.key, stance=who.state.stance or stance_of(who))
        kept = {"opportunity": (), "strife": ()} if _asks(who) else {}
        yield Offer("Strike", strike, {"stance": RINGS, **kept}, _asks(who), why_not)
    if who in melee.ours and any(foe.active and foe.key not in melee.fight.units for foe in melee.theirs):
        yield Offer("Is struck by the troops", turns.Struck(unit=who.key))
    if _asks(who):
        yield Offer("Initiative", turns.Initiative(unit=who.key, value=who.state.initiative or 0), asks="value")
    allies = [ally.key for ally in melee.ours if ally.active and ally is not who and ally.side == who.side]
    yield Offer("Guard", turns.Guard(unit=who.key), {"ward": [who.key, *allies]}, why_not=why_not)
    if allies:
        yield Offer("Assist", turns.Assist(unit=who.key, ally=allies[0]), {"ally": allies})
    yield Offer("Calming Breath", turns.Breathe(unit=who.key))
    if melee.skirmish.clash and not melee.skirmish.under_way:
        bids = range(min(who.block.focus, 10) + 1)
        yield Offer("Bid strife", turns.Bid(unit=who.key, strife=0), {"strife": bids})


def _rounds(melee: Melee, who: Soldier) -> Iterator[Offer]:
    fight, skirmish, key = melee.fight, melee.skirmish, who.key
    may_break = skirmish.clash or skirmish.aim != "challenge"
    breaking = "break the Clash" if skirmish.clash else "break off"
    if melee.played:
        yield Offer("Fight by tactics", reports.FightOn(unit=key), {"span": ("round", "all")})
        if may_break and not skirmish.under_way and skirmish.round > 1:
            yield Offer(breaking[0].upper() + breaking[1:], reports.Break(unit=key))
        return
    clean = all(rounds.is_clean(fight, fight.scene.squads[number]) for number in skirmish.squads)
    label = f"Round {skirmish.round}: {'nobody down' if clean else 'someone down'}"
    yield Offer(label, reports.Round(unit=key))
    if may_break and (skirmish.clash or skirmish.round < skirmish.length):
        yield Offer(f"{label}, {breaking}", reports.Round(unit=key, then="break"))
    yield Offer("The rival falls" if skirmish.clash else "All foes fall", reports.Won(unit=key))
