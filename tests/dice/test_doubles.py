from random import Random

import pytest

from rankandfile.dice.doubles import Doubles, DoublesResult
from rankandfile.errors import Invalid


def test_each_double_comes_once_in_a_hundred_and_is_told_from_the_same_total():
    odds = Doubles(3).odds()
    assert [odds[DoublesResult(2 * face + 3, face)] for face in range(1, 11)] == [0.01] * 10
    assert (odds[DoublesResult(13)], odds[DoublesResult(14)]) == (0.08, 0.10)
    assert sum(odds.values()) == pytest.approx(1)


def test_throws_give_every_result_and_no_other():
    random = Random(1)
    assert {Doubles(-1).throw(random)[0] for _ in range(2000)} == set(Doubles(-1).odds())


@pytest.mark.parametrize(
    ("typed", "result"),
    [("7,7", (17, 7)), ("7 4", (14, 0)), ("0/0", (23, 10)), ("17", (17, 0)), ("17D", (17, 7))],
)
def test_faces_or_a_total_may_be_typed(typed, result):
    assert Doubles(3).read(typed) == DoublesResult(*result)


@pytest.mark.parametrize("dice", [Doubles(-5), Doubles(2, by_face=True)], ids=repr)
def test_every_result_can_be_typed(dice):
    assert all(dice.read(dice.write(result)) == result for result in dice.odds())


@pytest.mark.parametrize("typed", ["16d", "25d", "11,3"])
def test_what_the_dice_cannot_show_is_refused(typed):
    with pytest.raises(Invalid):
        Doubles(3).read(typed)
