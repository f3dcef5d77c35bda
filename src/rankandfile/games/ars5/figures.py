"""Totals and members as figures with their working, for the board and for stat blocks alike."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from rankandfile.engine.display import Figure, Track
from rankandfile.games.ars5.blocks import Block
from rankandfile.games.ars5.fighters import FIGURES, Fighter
from rankandfile.games.ars5.ranks import condition, heads, merged
from rankandfile.games.ars5.scales import (
    FATAL,
    FATIGUE_WORDS,
    HEAVY,
    INCAPACITATING,
    LIGHT,
    WOUND_WORDS,
    band_span,
    mixed,
)
from rankandfile.games.ars5.state import UNHURT, Ranks, Soldier
from rankandfile.games.ars5.totals import ROLLS, Totals, roll_call

_RULE_OF = {
    "alone": "combat-totals",
    "reworked": "group-totals",
    "vanguard": "vanguard-variant",
    "official": "official-groups",
}


def combat_figures(block: Block, totals: Totals, penalty: int = 0) -> Iterator[Figure]:
    """Init to Soak, with `penalty` taken from the rolls. One that a person's sheet lacks is left out."""
    for name in FIGURES:
        if _is_stated(block, name):
            total = totals.working[name]
            net = total.plus(("wounds and fatigue", -penalty)) if penalty and name in ROLLS else total
            headline = name in ("attack", "defense", "soak")
            figure = Figure.of(
                name.title(), net, name=name, rule=_RULE_OF[block.method], signed=True, headline=headline
            )
            misprint = block.rules.misprints.get(block.sheet.name, {}).get(name) if block.method == "reworked" else None
            remark = f"printed as {misprint.printed:+}" if misprint and misprint.right == net.value else ""
            if name == "soak" and block.method != "alone":
                remark = remark or _commonest(block, lambda fighter: fighter.sheet.armor or "")
            yield replace(figure, overridden=total.overridden, remark=remark)


def size_figure(block: Block, totals: Totals, formed: Ranks) -> Figure:
    """Size, and for a group the bodies that give it."""
    size = totals.working["size"]
    figure = Figure.of("Size", size, name="size", rule="wounds", signed=bool(size.value))
    if block.method == "alone":
        return figure
    bodies = mixed(roll_call(block, formed).bodies)
    working = f"{size}, from {bodies} bodies; it dissolves below {mixed(totals.needs)}"
    return replace(
        figure, working=working, rule="bodies-and-size", remark=f"{bodies} bodies, needs {mixed(totals.needs)}"
    )


def lead_figure(totals: Totals) -> Iterator[Figure]:
    """The Lead Total of a group that has one."""
    if teamwork := totals.teamwork:
        figure = Figure.of("Lead Total", teamwork.lead, name="lead", rule="leaders")
        yield replace(figure, remark=f"{'Accelerated' if teamwork.accelerated else 'Standard'} track")


def wound_bands(block: Block, band: int) -> Iterator[Figure]:
    """Each wound, the damage past Soak that gives it, and what it does."""
    effects = {INCAPACITATING: "down", FATAL: "dead"}
    if block.method != "alone":
        warrior = "the vanguard" if block.method == "vanguard" else "a warrior"
        effects = {INCAPACITATING: f"targets {warrior}", FATAL: "targets the leader"}
    for level in range(LIGHT, FATAL + 1):
        effect = f"-{block.rules.numbers.wound_penalties[level - 1]}" if level <= HEAVY else effects[level]
        rule = "wounds" if block.method == "alone" else "group-wounds"
        yield Figure(WOUND_WORDS[level], band_span(level, band), rule=rule, remark=effect)


def fatigue_track(block: Block, lost: int) -> Track:
    """The Fatigue levels left, each with its penalty."""
    penalties = block.rules.numbers.fatigue_penalties
    captions = tuple(f"{FATIGUE_WORDS[level]} {-penalty}" for level, penalty in enumerate(penalties))
    return Track("Fatigue", len(penalties) - lost, len(penalties), captions=captions)


def main_weapon(block: Block) -> str:
    """What most of a group fight with, if their sheets say."""
    return _commonest(block, lambda fighter: fighter.line.name if fighter.sheet.weapon or fighter.sheet.attacks else "")


def _commonest(block: Block, gear: Callable[[Fighter], str]) -> str:
    carried: Counter[str] = Counter()
    for soldier, count in block.ranks:
        if name := gear(block.fighters[soldier.name]):
            carried[name] += count
    if not carried:
        return ""
    ((name, count),) = carried.most_common(1)
    return name if count == heads(block.ranks) else f"{name}, mostly"


def member_label(soldier: Soldier, count: int) -> str:
    """A name with its count and its roles: "Albert (leader)"."""
    roles = ", ".join(role for role, has in (("leader", soldier.leads), ("vanguard", soldier.vanguard)) if has)
    return soldier.name + (f" ×{count}" if count > 1 else "") + (f" ({roles})" if roles else "")


def member_figures(block: Block, ranks: Ranks) -> tuple[Figure, ...]:
    """Members, each with any harm of their own."""
    alike = merged((soldier._replace(fatigue=0, shared=UNHURT), count) for soldier, count in ranks)
    return tuple(
        Figure(member_label(soldier, count), condition(soldier, "up")) for soldier, count in block.in_order(alike)
    )


def _is_stated(block: Block, name: str) -> bool:
    if block.method != "alone":
        return True
    (fighter,) = block.fighters.values()
    if name == "soak" or (name == "defense" and fighter.sheet.attacks):
        return name not in fighter.missing
    return name in fighter.line.totals
