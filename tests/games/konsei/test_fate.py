import pytest

from rankandfile.analysis.advice import odds_of
from rankandfile.games.konsei.actions import Attack
from tests.games.konsei.field import battle, chief, fact, foe, lord, squad

FIELD = {"setup": {"map": "one zone"}}


def duel(**keys):
    """A Lord with no bonus to attack, and five Minions of Defense 12."""
    return battle(lord(**{"fate": 1, **keys}), foe(), **FIELD)


@pytest.mark.parametrize(
    ("faces", "makes", "left"),
    [("8,3", "success", 4), ("5,6", "Critical Hit", 3), ("7,8", "Critical Hit", 3), ("9,10", "Heavenly Mandate", 3)],
)
def test_a_lord_may_move_one_die_by_one(faces, makes, left):
    bout = duel()
    bout.enter(f"a attack b = {faces}")
    assert makes in bout.question.prompt
    assert f"calls on Fate: {makes}, 0 left" in bout.enter("yes")
    assert fact(bout, "b", "wounds") == left


def test_it_can_break_a_fumbles_double():
    bout = duel()
    bout.enter("a attack b = 3,3", "yes")
    assert (bout["a"].state.conditions, fact(bout, "b", "wounds")) == ((), 5)


@pytest.mark.parametrize("typed", ["7,3", "9,5", "8,8", "4,5", "11"])
def test_it_is_not_offered_where_it_would_not_help_or_the_faces_are_not_known(typed):
    bout = duel()
    bout.enter(f"a attack b = {typed}")
    assert bout.question is None


def test_there_is_one_use_for_each_point_of_fate_and_to_decline_spends_none():
    bout = duel(fate=2)
    bout.enter("a attack b = 8,3", "no", "a attack b = 8,3", "yes", "a attack b = 8,3", "yes", "a attack b = 8,3")
    assert (bout.question, fact(bout, "b", "wounds")) == (None, 3)


def test_it_is_not_for_elites_or_for_a_lords_squads():
    bout = battle(lord(fate=3), squad(), chief(fate=3), foe(), **FIELD)
    for line in ("b attack d = 8,3", "c attack b = 8,3"):
        assert "misses" in bout.enter(line)


def test_it_serves_a_check_as_well():
    bout = battle(lord(fate=1), squad(), chief(), **FIELD)
    bout.enter("b cohesion -3", "lull", "b rescue = 9,3", "yes")
    assert bout["b"].active


def test_a_use_that_the_player_made_alone_is_counted():
    bout = duel()
    assert "0 left" in bout.enter("a fate")
    assert "misses" in bout.enter("a attack b = 8,3")
    bout.enter("a fate")
    assert "no Fate Intervention left" in bout.warnings[0]


def test_the_odds_count_it_in():
    (harm,) = odds_of(duel().fight, Attack(unit="a", target="b")).harms
    assert harm.chance == pytest.approx(0.55)  # 2d10 reaches 11


def test_the_screen_offers_it_while_any_is_left():
    bout = duel(fate=1)
    assert "Fate Intervention, 1 left" in [offer.label for offer in bout.fight.game.offers(bout.fight, bout["a"])]
    bout.enter("a fate")
    assert not any("Fate" in offer.label for offer in bout.fight.game.offers(bout.fight, bout["a"]))
