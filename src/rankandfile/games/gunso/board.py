"""The board: a row for each person, and panels for the armies and the squads."""

from collections.abc import Iterator
from dataclasses import replace

from rankandfile.engine.display import Figure, Look, Panel, Track
from rankandfile.games.gunso import armies, rounds, stances, stat_blocks
from rankandfile.games.gunso.blocks import UNSHAKABLE, Block
from rankandfile.games.gunso.melee import Melee
from rankandfile.games.gunso.orders import RULES, order_terms
from rankandfile.games.gunso.squads import members_of
from rankandfile.games.gunso.state import (
    NOWHERE,
    Army,
    Battle,
    Progress,
    Soldier,
    Squad,
    compromised,
    incapacitated,
)
from rankandfile.games.gunso.words import BATTLE_STANCES, ORDERS, Phase

PHASES: dict[Phase, str] = {
    "stances": "Battle Stances",
    "orders": "Gunso actions",
    "skirmishes": "Skirmishes",
}
PROGRESS: dict[Progress, str] = {
    "waiting": "yet to act",
    "resting": "no action",
    "failed": "failed",
    "reserve": "in reserve",
    "engaged": "fighting",
    "done": "done",
    "lapsed": "no one to join",
}


def phase(fight: Battle) -> str:
    """Where in the battle sequence things stand."""
    scene = fight.scene
    if fight.over:
        return ""
    return "Turn Resolution is next" if scene.phase == "skirmishes" and not scene.skirmishes else PHASES[scene.phase]


def look(fight: Battle, who: Soldier) -> Look:
    """A person's row."""
    state, block = who.state, who.block
    squad = fight.scene.squads[state.squad] if state.squad != NOWHERE else None
    role = str(block.role) if squad is None else "gunso" if squad.gunso == who.key else "heishi"
    return Look(
        kind=role,
        status=status(who),
        tracks=stat_blocks.tracks(block, state.fatigue, state.strife) if fight.scene.edition == 5 else (),
        figures=tuple(_figures(fight, who, role)),
        tags=(*([] if role == "heishi" else [role]), *_tags(fight, who)),
        place=_title(fight, squad) if squad else "",
        facts={"role": role, "fatigue": state.fatigue, "strife": state.strife},
    )


def status(who: Soldier) -> str:
    """How someone stands, in a word."""
    state = who.state
    if who.fate != "fighting":
        return "dying" if state.dying and who.fate == "down" else "removed" if who.fate == "down" else who.fate
    if incapacitated(who):
        return "unconscious" if state.unconscious else "incapacitated"
    if state.light_wounds or state.severe_wounds:
        return "wounded"
    return "tiring" if 2 * state.fatigue > who.block.endurance else "ready"


def panels(fight: Battle, *, for_players: bool) -> Iterator[Panel]:
    """The two armies, then each squad that has anyone left."""
    for army in fight.scene.armies.values():
        yield _army(fight, army, for_players)
    for squad in fight.scene.squads:
        shown = [m for m in members_of(fight, squad) if m.tag.visible or not for_players]
        if shown:
            yield _squad(fight, squad, shown, for_players)


def _title(fight: Battle, squad: Squad) -> str:
    """A squad's name, unless that could give a disguise away; told apart from one of the party's of that name."""
    for key in squad.members:
        if (tag := fight.units[key].tag).disguise and tag.visible:
            return f"With {tag.seen_as}"
    twin = squad.side == "foes" and any(s.side == "party" and s.name == squad.name for s in fight.scene.squads)
    return f"{squad.name} (enemy)" if twin else squad.name


def _figures(fight: Battle, who: Soldier, role: str) -> Iterator[Figure]:
    state, block, rules = who.state, who.block, fight.rules
    older = fight.scene.edition < 5
    if not older:
        for label, taken, limit in (
            ("Fatigue", state.fatigue, block.endurance),
            ("Strife", state.strife, block.composure),
        ):
            # The tracks show these, but stop at the limit. Without rings there is no track, and no known limit.
            if block.known and limit != UNSHAKABLE:
                yield Figure(label, f"{taken} of {limit}", rule=label.lower(), headline=taken > limit)
            elif not block.known and 0 < taken <= limit:
                yield Figure(label, str(taken), rule=label.lower(), headline=True)
        if state.initiative is not None:
            yield Figure("Initiative", str(state.initiative + state.bid), rule="initiative")
        for figure in stat_blocks.figures(block, state.stance, state.arm):
            yield replace(figure, headline=figure.label in ("Strike", "Damage"))
    if not block.known:
        return
    if block.void_points:
        yield Figure("Void points", str(state.void_points), rule="checks")
    for order in ORDERS if role == "gunso" else ():
        yield stat_blocks.check_figure(block, order_terms(rules, order), RULES[order], older=older)
    for stance in BATTLE_STANCES if role == "heishi" else ():
        yield stat_blocks.check_figure(block, stances.stance_terms(rules, stance), stance, older=older)


def _tags(fight: Battle, who: Soldier) -> list[str]:
    state = who.state
    chosen = fight.rules.stances[state.battle_stance].title if state.battle_stance else ""
    tags = {
        f"{chosen} {state.boon or 'failed'}": chosen,
        f"{(state.stance or '').title()} stance": state.stance,
        "TN +1 in round 1": state.covered,
        "+1 damage": state.pressing,
        f"guarded +{state.guard}": state.guard,
        "assisted": state.skilled_help or state.unskilled_help,
        "Compromised": who.block.known and compromised(who),
        **{f"Lightly Wounded ({ring.title()})": True for ring in state.light_wounds},
        **{f"Severely Wounded ({ring.title()})": True for ring in state.severe_wounds},
        "Bleeding": state.bleeding,
        f"armor {'Damaged' if state.armor_damage == 1 else 'destroyed'}": state.armor_damage,
        "weapon Damaged": state.arm_damaged,
    }
    if who.fate == "down" and state.dying:
        return [f"rounds left: {state.dying}"]
    return [tag for tag, holds in tags.items() if holds] if who.fate == "fighting" else []


def _army(fight: Battle, army: Army, for_players: bool) -> Panel:
    figures = [] if army.openings else [Figure("Openings", "none", rule="armies")]
    if not for_players:
        troops = fight.game.profile_from(army.troops, fight.rules).block
        working = _army_working(fight, army, troops)
        figures.append(Figure("Troops", f"{army.numbers} {troops.sheet.name} a skirmish", working, "army-layer"))
        if fight.scene.edition < 5 and army is fight.scene.armies["party"]:
            figures.append(Figure("Edition", str(fight.scene.edition), rule="older-editions"))
    return Panel(
        army.name,
        tracks=(
            Track("Advantage", army.advantage, max(army.goal, army.advantage)),
            Track("Morale", army.morale, max(army.starting_morale, army.morale), breaks_at=0),
        ),
        figures=tuple(figures),
        items=tuple(f"Opening {number}: {name}" for number, name in enumerate(army.openings, 1)),
    )


def _army_working(fight: Battle, army: Army, troops: Block) -> str:
    sentences = []
    if fight.scene.edition == 5:
        sentences.append(", ".join(f"{figure.label} {figure.value}" for figure in stat_blocks.figures(troops)) + ".")
    if armies.has_layer(fight.rules):
        sentences.append(f"Openings a sequence: {army.openings_found}; each left costs {army.pressure} enemy Morale.")
    return " ".join(sentences)


def _squad(fight: Battle, squad: Squad, shown: list[Soldier], for_players: bool) -> Panel:
    rules, gunso = fight.rules, fight.units[squad.gunso]
    known = gunso.tag.visible or not for_players
    action = PROGRESS[squad.progress if known else "waiting"]
    if squad.order and known:
        action = f"{rules.actions[squad.order].title}: {action}"
    figures = [Figure("Action", action, rule=RULES[squad.order] if squad.order and known else "", headline=True)]
    items = [
        f"{rules.stances[stance].title}: {stances.effect_of(stance, boon)}"
        for stance in BATTLE_STANCES
        if (boon := stances.total_of(shown, stance))
    ]
    skirmish = next((s for s in fight.scene.skirmishes if gunso.state.squad in s.squads), None)
    if skirmish:
        melee = Melee(fight, skirmish)
        figures += _skirmish(melee, squad)
        items += _foes(melee, for_players)
    if squad.clean_rounds:
        figures.append(Figure("Clean rounds", str(squad.clean_rounds), rule="clean-rounds"))
    return Panel(_title(fight, squad), figures=tuple(figures), items=tuple(items))


def _skirmish(melee: Melee, squad: Squad) -> list[Figure]:
    fight, skirmish = melee.fight, melee.skirmish
    if skirmish.clash:
        return [Figure("Clash", f"round {skirmish.round}", rule="clash", headline=True)]
    so_far = "clean so far" if rounds.is_clean(fight, squad) else "spoiled"
    return [
        Figure(
            "Round",
            f"{skirmish.round} of {skirmish.length}",
            rule="clean-rounds",
            remark=so_far,
            headline=True,
        ),
        Figure("Foes faced", f"{melee.faced()} of {sum(foe.active for foe in melee.theirs)}", rule="mobile"),
    ]


def _foes(melee: Melee, for_players: bool) -> list[str]:
    """The nameless troops, who have no rows of their own. Those who stand alike share a line."""
    alike: dict[tuple[str, str], list[str]] = {}
    for foe in melee.theirs if melee.played else ():
        if foe.active and foe.key not in melee.fight.units:
            state = status(foe) if for_players else f"fatigue {foe.state.fatigue} of {foe.block.endurance}"
            held_off = ", held off" if foe.state.held_off else ""
            alike.setdefault((foe.sheet.name, state + held_off), []).append(foe.key)
    return [f"{name} {', '.join(numbers)}: {state}" for (name, state), numbers in alike.items()]
