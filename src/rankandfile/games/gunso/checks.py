"""Checks: which dice a person rolls, against what TN, and what the kept symbols come to."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TypeVar

from rankandfile.dice.ring_and_skill import MOST_DICE, Check
from rankandfile.dice.roll_and_keep import Pool
from rankandfile.dice.symbols import Symbols
from rankandfile.engine.plans import plan
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Term, Total
from rankandfile.games.gunso.blocks import Block
from rankandfile.games.gunso.rulebook import NamedCheck
from rankandfile.games.gunso.state import Soldier
from rankandfile.games.gunso.words import Ring

T = TypeVar("T")

STRIKE_TN = 2
CRITICAL_COST = 2
"""The opportunity that turns a Strike into a critical strike."""


@dataclass(frozen=True, slots=True, eq=False)
class Result:
    """What a check comes to. Equal results are one object, from `_result`, so that they hash by identity."""

    worth: int
    """1 + bonus successes, or 0 for a failure."""
    strife: int
    """What is taken, after opportunity has cancelled what it can."""
    bleeds: int = 0
    """Strife symbols kept by someone who is Bleeding."""
    critical: int = 0
    """1 for a critical strike, and 1 more for each point added to its severity."""
    refreshed: bool = False
    """Whether Water's opportunity removes a point of fatigue."""
    costs: bool = False
    """Whether there is any strife, bleeding or relief for the roller to take."""
    shortfall: int = 0
    """The successes that were lacking, where the terms ask for it."""


_result = cache(Result)


@dataclass(frozen=True, slots=True, eq=False)
class Terms:
    """The circumstances of a check. `name` is the figure's, by which the GM may have set its pool.

    Terms hash by identity, so those of a frequent check come from a plan.
    """

    title: str
    name: str
    ring: Ring
    skill: str
    tn: int
    in_stance: bool = False
    """Whether the ring's conflict stance applies, as it does only in a skirmish or a Clash."""
    pass_or_fail: bool = False
    """Whether bonus successes do nothing."""
    counts_shortfall: bool = False


def terms_of(name: str, check: NamedCheck, *, pass_or_fail: bool = False) -> Terms:
    """The terms of a check in the rulebook."""
    return Terms(check.title, name, check.ring, check.skill, check.tn, pass_or_fail=pass_or_fail)


def strike_terms(block: Block, arm: int, ring: Ring, tn: int = STRIKE_TN) -> Terms:
    """The terms of a Strike. A pool that the GM has set is for the first arm alone."""
    return Terms("Strike", "" if arm else "strike", ring, block.arms[arm].weapon.skill, tn, in_stance=True)


def skill_dice(block: Block, name: str, skill: str) -> Total:
    """The ranks in a skill, with any dice from traits."""
    added: list[Term] = [
        (title, sum(dice for key, dice in trait.dice.items() if key in (name, skill)))
        for title, trait in block.traits.items()
    ]
    return Total.of((skill.title(), block.ranks[skill]), *added)


def pool_of(block: Block, name: str, ring: Ring, skill: str) -> Check:
    """The ring and skill dice for a check, before any help."""
    pool = block.pools.get(name)
    if isinstance(pool, Check):
        return pool
    return Check(block.rings[ring], min(max(0, skill_dice(block, name, skill).value), MOST_DICE))


def older_pool_of(block: Block, name: str, ring: Ring, skill: str) -> Pool:
    """The same check in editions 1 to 4, where Battle takes the place of Tactics."""
    pool = block.pools.get(name)
    if isinstance(pool, Pool):
        return pool
    ranks = max(0, skill_dice(block, name, block.rules.older.skill(skill)).value)
    return Pool(block.rings[ring] + ranks, block.rings[ring])


def wound_penalty(light: tuple[Ring, ...], severe: tuple[Ring, ...], ring: Ring) -> int:
    """What wounds add to the TN of a check with a ring."""
    return 3 if ring in severe else 1 if ring in light else 0


@plan
def check_plan(
    block: Block,
    terms: Terms,
    compromised: bool = False,
    bleeding: bool = False,
    skilled: int = 0,
    unskilled: int = 0,
) -> Roll[Result]:
    """Any check but a Strike. A Void point counts as an unskilled helper."""
    dice = _dice(block, terms, compromised, skilled, unskilled)
    stance = terms.ring if terms.in_stance else None
    reading = _reading(terms.tn, stance, bleeding, 0, terms.pass_or_fail, terms.counts_shortfall)
    return _roll(terms.title, dice, terms.tn, reading)


@plan
def older_check_plan(block: Block, terms: Terms, helpers: int = 0) -> Roll[Result]:
    """A check in editions 1 to 4. Each helper or Void point adds a die, rolled and kept."""
    tn, step = block.rules.older.tn(terms.tn), block.rules.older.tn_step
    pool = older_pool_of(block, terms.name, terms.ring, terms.skill).plus(helpers, helpers)

    def read(total: int) -> Result:
        worth = max(0, 1 + (total - tn) // step)
        return _result(min(worth, 1) if terms.pass_or_fail else worth, 0)

    return Roll(terms.title, pool, read, f"TN {tn}")


def strike_plan(
    block: Block,
    arm: int,
    ring: Ring,
    tn: int,
    may_be_critical: bool,
    compromised: bool,
    bleeding: bool,
    skilled: int,
    unskilled: int,
) -> Roll[Result]:
    """A Strike with one of a person's arms."""
    held, tn = block.arms[arm], max(1, tn)
    dice = _dice(block, strike_terms(block, arm, ring, tn), compromised, skilled, unskilled)
    edge = 0 if block.minion or not may_be_critical else 2 if held.razor_edged else 1
    return _roll("Strike", dice, tn, _reading(tn, ring, bleeding, edge))


def outcome(roll: Roll[T], who: Soldier, table: Table, called: str | None) -> T:
    """The outcome of a roll, or of the result that a player has called out."""
    return table.roll(roll, who) if called is None else roll.reading(roll.dice.read(called))


def describe(roll: Roll[Result], result: Result) -> str:
    """A result in words, for the log."""
    bonus = f"{result.worth - 1} bonus" if result.worth > 1 else ""
    strife = f"{result.strife} strife" if result.strife else ""
    verdict = f"{roll.against} {'met' if result.worth else 'missed'}"
    return ", ".join(part for part in (verdict, bonus, strife) if part)


def _dice(block: Block, terms: Terms, compromised: bool, skilled: int, unskilled: int) -> Check:
    # Strife bought for bonus successes that do nothing would be a waste, whoever rolls.
    wary = block.tactics.keep == "least strife" and not (terms.in_stance and terms.ring == "void")
    enough = terms.tn if terms.pass_or_fail or wary else 0
    dice = replace(pool_of(block, terms.name, terms.ring, terms.skill), compromised=compromised, enough=enough)
    skilled = min(skilled, MOST_DICE - max(dice.keep, dice.skill))
    return dice.assisted(skilled, min(unskilled, MOST_DICE - max(dice.keep + skilled, dice.ring)))


@plan
def _roll(title: str, dice: Check, tn: int, reading: Callable[[Symbols], Result]) -> Roll[Result]:
    """Shared by all with the same dice."""
    return Roll(title, dice, reading, f"TN {tn}")


@plan
def _reading(
    tn: int, stance: Ring | None, bleeding: bool, edge: int, pass_or_fail: bool = False, counts_shortfall: bool = False
) -> Callable[[Symbols], Result]:
    """`edge` is 1 if a critical strike may be bought, 2 if Razor-Edged."""

    @lru_cache(maxsize=2_048)  # Different dice show much the same symbols.
    def read(symbols: Symbols) -> Result:
        successes, opportunity, strife = symbols
        worth = successes - tn + 1 + (strife if stance == "fire" else 0) if successes >= tn else 0
        critical = 0
        if worth and edge and opportunity >= CRITICAL_COST:
            critical = 1 + (opportunity - CRITICAL_COST if edge == 2 else 0)
            opportunity -= CRITICAL_COST + critical - 1
        taken = 0 if stance == "void" else strife
        refreshed = stance == "water" and opportunity > taken
        taken, bleeds = max(0, taken - opportunity), strife if bleeding else 0
        shortfall = max(0, tn - successes) if counts_shortfall else 0
        worth = min(worth, 1) if pass_or_fail else worth
        return _result(worth, taken, bleeds, critical, refreshed, bool(taken or bleeds or refreshed), shortfall)

    return read
