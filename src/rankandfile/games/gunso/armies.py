"""The armies: Advantage, Morale and openings, and the house layer that lets a battle be won."""

from rankandfile.engine.plans import plan
from rankandfile.engine.table import Table
from rankandfile.games.gunso.rulebook import GunsoRules
from rankandfile.games.gunso.state import Army, Battle
from rankandfile.games.gunso.words import SIDES, Side

ENEMY: dict[Side, Side] = {"party": "foes", "foes": "party"}
CALLED: dict[Side, str] = {"party": "The party's army", "foes": "The enemy army"}


@plan
def has_layer(rules: GunsoRules) -> bool:
    """Whether the house army layer runs, or the GM moves the counters alone."""
    return rules.option("army-layer") == "on"


def add_opening(army: Army, rules: GunsoRules, name: str = "") -> str:
    """Give an army an opening. Without a name it takes the next on the house list."""
    army.openings += (name,) if name else _next_openings(army, rules, 1)
    return army.openings[-1]


def find_openings(army: Army, rules: GunsoRules) -> None:
    """What the Commander identifies as a sequence begins."""
    if has_layer(rules):
        army.openings += _next_openings(army, rules, army.openings_found)


def _next_openings(army: Army, rules: GunsoRules, how_many: int) -> tuple[str, ...]:
    first = army.openings_so_far
    army.openings_so_far += how_many
    return _listed(rules.opening_names, first, how_many)


@plan
def _listed(names: tuple[str, ...], first: int, how_many: int) -> tuple[str, ...]:
    return tuple(names[place % len(names)] for place in range(first, first + how_many))


def close_opening(army: Army, place: int = 0) -> str:
    """End an opening, and give its name."""
    name = army.openings[place]
    army.openings = army.openings[:place] + army.openings[place + 1 :]
    return name


def gain_by_charge(fight: Battle, side: Side, table: Table) -> None:
    """Score a point of Advantage for a Charge, unless the enemy has already held against it."""
    army = fight.scene.armies[side]
    if army.cuts_due:
        army.cuts_due -= 1
        table.note("The line holds, and the Charge gains nothing", rule="hold-the-line")
        return
    army.advantage += 1
    army.charged += 1
    if table.listening:
        table.note(f"{CALLED[side]} gains 1 Advantage, and has {army.advantage}", rule="charge")


def gain_morale(fight: Battle, side: Side, table: Table) -> None:
    """Score a point of Morale."""
    army = fight.scene.armies[side]
    army.morale += 1
    if table.listening:
        table.note(f"{CALLED[side]} gains 1 Morale, and has {army.morale}", rule="raise-the-colors")


def hold(fight: Battle, side: Side, table: Table, take: str | None = None) -> None:
    """Spend a clean round of Hold the Line: on an "opening", or to "cut" a Charge. The gunso picks."""
    scene, other = fight.scene, ENEMY[side]
    ours, theirs = scene.armies[side], scene.armies[other]
    to_come = sum(
        (skirmish.length - skirmish.round + 1) * len(skirmish.squads)
        for skirmish in scene.skirmishes
        if skirmish.aim == "charge" and skirmish.side == other
    )
    can_cut = theirs.charged > 0 or to_come > theirs.cuts_due
    if theirs.openings and can_cut:
        nearer = "opening" if ours.morale <= theirs.goal - theirs.advantage else "cut"
        question = "Remove an enemy opening, or cut the Advantage from an enemy Charge?"
        can_cut = (take or table.choose(question, ("opening", "cut"), nearer)) == "cut"
    if can_cut and theirs.charged:
        theirs.charged -= 1
        theirs.advantage = max(0, theirs.advantage - 1)
        if table.listening:
            table.note(f"{CALLED[other]} loses 1 Advantage, and has {theirs.advantage}", rule="hold-the-line")
    elif can_cut:
        theirs.cuts_due += 1
        table.note("The line braces against the Charge to come", rule="hold-the-line")
    elif theirs.openings:
        name = close_opening(theirs)
        if table.listening:
            table.note(f"{CALLED[other]} loses an opening", detail=name, rule="hold-the-line")
    else:
        table.note("There is no opening to remove and no Charge to cut", rule="hold-the-line")


def press_openings(fight: Battle, table: Table) -> None:
    """At Turn Resolution, each opening that is left costs the other army Morale, and ends."""
    armies = fight.scene.armies
    layered = has_layer(fight.rules)
    for side, army in armies.items():
        army.charged = army.cuts_due = 0
        if layered:
            enemy, loss = armies[ENEMY[side]], len(army.openings) * army.pressure
            enemy.morale = max(0, enemy.morale - loss)
            if loss and table.listening:
                text = f"{CALLED[ENEMY[side]]} loses {loss} Morale to openings left, and has {enemy.morale}"
                table.note(text, detail=", ".join(army.openings), rule="army-layer")
            army.openings = ()


def decide(fight: Battle, table: Table) -> None:
    """End the battle if an army has reached its goal or lost its Morale. If both have, Advantage decides."""
    scene, armies = fight.scene, fight.scene.armies
    won = [side for side in SIDES if armies[side].advantage >= armies[side].goal or not armies[ENEMY[side]].morale]
    if not won or not has_layer(fight.rules):
        scene.verdict = None
    elif len(won) == 1:
        scene.verdict = won[0]
    else:
        lead = armies["party"].advantage - armies["foes"].advantage
        scene.verdict = "party" if lead > 0 else "foes" if lead < 0 else "draw"
    fight.game.judge(fight)
    if scene.verdict and table.listening:
        text = "Both armies are spent" if scene.verdict == "draw" else f"{CALLED[scene.verdict]} carries the day"
        table.note(text, rule="army-layer", turning_point=True)
