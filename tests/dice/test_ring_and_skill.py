from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import icepool
import pytest

from rankandfile.dice.ring_and_skill import Check
from rankandfile.errors import Invalid, TooLarge, Unreadable

# Each face as (successes, opportunity, strife, the die that it lets one roll).
BLANK, OPPORTUNITY, SUCCESS, STRIFE = (0, 0, 0, ""), (0, 1, 0, ""), (1, 0, 0, ""), (1, 0, 1, "")
SKILL_EXPLOSIONS = [(1, 0, 1, "skill"), (1, 0, 0, "skill")]
DICE = {
    "ring": [BLANK, (0, 1, 1, ""), OPPORTUNITY, STRIFE, SUCCESS, (1, 0, 1, "ring")],
    "skill": [*[BLANK, STRIFE, SUCCESS] * 2, *[OPPORTUNITY] * 3, (1, 1, 0, ""), *SKILL_EXPLOSIONS],
}
EXPLOSION_WORTH = {"": 0, "ring": 6, "skill": 7}  # In tenths of a success.


@cache
def brute_force(kinds, least, most, compromised, depth=14):
    """Try every roll and every legal keep."""

    def merit(kept):
        successes = sum(10 * face[0] + EXPLOSION_WORTH[face[3]] for face in kept)
        return successes, -sum(face[2] for face in kept), sum(face[1] for face in kept)

    odds, rolls = Counter(), list(product(*(DICE[kind] for kind in kinds)))
    keeps = Counter()
    for faces in rolls:
        legal = [face for face in faces if not (compromised and face[2])]
        keeps[tuple(sorted(max((k for n in range(least, most + 1) for k in combinations(legal, n)), key=merit)))] += 1
    for kept, ways in keeps.items():
        results = {tuple(sum(face[i] for face in kept) for i in range(3)): ways / len(rolls)}
        for kind in (face[3] for face in kept if face[3] and depth):
            before, results = results, Counter()
            for (a, p), (b, q) in product(before.items(), brute_force((kind,), 0, 1, compromised, depth - 1).items()):
                results[a[0] + b[0], a[1] + b[1], a[2] + b[2]] += p * q
        odds.update(results)
    return odds


@pytest.mark.parametrize(
    "check",
    [Check(1), Check(2), Check(1, 2), Check(2, 1), Check(2, 2, -1), Check(2, 2, compromised=True)],
    ids=repr,
)
def test_joint_odds_agree_with_brute_force(check):
    kinds = ("ring",) * check.ring + ("skill",) * check.skill
    expected, odds = (
        brute_force(kinds, int(not check.compromised), check.keep, check.compromised),
        check.odds(),
    )
    assert max(abs(odds.get(result, 0) - expected[result]) for result in {*odds, *expected}) < 1e-9


def test_successes_agree_with_icepool():
    ring, skill = icepool.Die({0: 3, 1: 2, 2: 1}), icepool.Die({0: 5, 1: 5, 3: 2})
    worth = {0: 0, 1: 1}
    for face, die in ((2, ring), (3, skill)):
        worth[face] = 1 + die.map({face: 1 + icepool.Again}, again_depth=12, again_end=0)
    kept = icepool.Pool([ring] * 3 + [skill] * 3).highest(3).expand()
    oracle = kept.map(lambda faces: sum(worth[face] for face in faces), star=False)
    odds = Check(3, 3).successes.odds()
    assert max(abs(odds.get(n, 0) - oracle.probability(n)) for n in oracle) < 1e-9


@pytest.mark.parametrize("check", [Check(6, 5), Check(4, 2).assisted(2, 1), Check(3, 3, compromised=True)], ids=str)
def test_the_quick_odds_are_the_joint_odds_summed(check):
    summed = Counter()
    for result, chance in check.odds().items():
        summed[result.successes] += chance
    assert summed.total() == pytest.approx(1, abs=1e-9)
    assert all(abs(summed[n] - chance) < 1e-9 for n, chance in check.successes.odds().items())


@pytest.mark.parametrize(
    "check", [Check(1), Check(3, 2), Check(2, 2, compromised=True), Check(3, 2, enough=2)], ids=repr
)
def test_thrown_dice_follow_the_odds(check):
    random = Random(1)
    seen = Counter(check.throw(random)[0] for _ in range(6000))
    assert {r: seen[r] / 6000 for r in {*seen, *check.odds()}} == pytest.approx(check.odds(), abs=0.02)


def test_each_helper_adds_a_die_rolled_and_a_die_kept():
    check = Check(3, 1).assisted(skilled=2, unskilled=1)
    assert (check.ring, check.skill, check.keep) == (4, 3, 6)
    assert Check.parse(str(check)) == check


@pytest.mark.parametrize(
    ("typed", "result"),
    [("3", (3, 0, 0)), ("3s1o2t", (3, 1, 2)), ("E+T, S o", (2, 1, 1)), ("2s 1o", (2, 1, 0))],
)
def test_kept_symbols_or_a_count_may_be_typed(typed, result):
    assert Check(3, 2).read(typed) == result


def test_every_result_can_be_typed():
    check = Check(2, 1)
    assert all(check.read(check.write(result)) == result for result in check.odds())


@pytest.mark.parametrize("typed", ["", "-1", "3x", "1 2", "3s2", "1 2s"])
def test_an_unclear_answer_is_refused(typed):
    with pytest.raises(Unreadable, match="successes kept"):
        Check(3, 2).read(typed)


@pytest.mark.parametrize(("text", "refusal"), [("0r2s", Invalid), ("1000000000r", TooLarge), ("3r2", Unreadable)])
def test_nonsense_is_refused(text, refusal):
    with pytest.raises(refusal):
        Check.parse(text)


@pytest.mark.parametrize("enough", [1, 2, 3, 4])
@pytest.mark.parametrize("compromised", [False, True])
def test_keeping_only_enough_passes_as_often(enough, compromised):
    def passes(check):
        return sum(chance for successes, chance in check.successes.odds().items() if successes >= enough)

    assert passes(Check(3, 2, 0, compromised, enough)) == pytest.approx(passes(Check(3, 2, 0, compromised)))


def test_keeping_only_enough_takes_no_strife_for_a_bonus_success():
    """Two ring dice, of which one shows S. The other is kept only as a blank, an O or an S."""
    odds = Check(2, enough=1).odds()
    # S with a blank, O+T, S+T or E+T, in either order.
    assert odds[1, 0, 0] == pytest.approx(2 * 4 / 36)
    assert odds[2, 0, 0] == pytest.approx(1 / 36)
    # Two successes and one strife can now only be E+T that explodes into S, beside a blank, O+T, S+T or E+T.
    assert odds[2, 0, 1] == pytest.approx((2 * 3 + 1) / 36 / 6)
