"""A hero with only a name is asked for a figure once, and never has one made up."""

import pytest

from tests.games.l5r4.troops import GAME, bout, size, squad

DOJI = {"name": "Doji", "side": "party", "armor_tn": 25}


def asked(fight, line, *replies):
    questions = []
    for typed in (line, *replies):
        fight.enter(typed)
        questions += [fight.question.prompt.removeprefix("Doji")[2:]] if fight.question else []
    return questions


def test_the_defense_stance_asks_for_air_and_defense_once():
    fight = bout(squad(), DOJI)
    assert asked(fight, "b stance defense", "3", "0") == ["Air", "Defense skill"]
    assert fight.figure("b", "atn").value == "28"
    assert asked(fight, "b stance full defense = 9") == []
    assert "pool 3k3" in fight.working


def test_a_spell_whose_damage_is_a_ring_asks_for_the_ring():
    fight = bout(squad(size=10), DOJI)
    assert asked(fight, "b cast a fist total 20", "4") == ["Fire"]
    assert size(fight) == 10 - 4


def test_a_spell_that_the_tool_rolls_asks_for_ring_and_rank():
    fight = bout(squad(), DOJI)
    assert asked(fight, "b cast a envious", "3", "2") == ["Fire", "School Rank"]
    assert "pool 5k3" in fight.working


def test_a_contest_asks_for_strength():
    fight = bout(squad(), DOJI)
    assert asked(fight, "a attack b knockdown = 35", "4") == ["Strength"]
    assert "against 4k4" in fight.working


def test_the_player_rolls_to_shake_off_being_dazed():
    fight = bout(DOJI)
    assert "Doji must roll Earth at TN 20" in fight.enter("a init 10", "next", "a is dazed", "next")
    assert "dazed" in fight.look("a").tags


@pytest.mark.parametrize(("label", "tag"), [("Fails against poison", "fatigue 1"), ("Fails against Taint", "taint +1")])
def test_a_failed_roll_that_the_player_made_is_on_offer(label, tag):
    fight = bout(squad("Poison", "Tainted"), DOJI)
    fight.enter("a attack b = 25")
    (offer,) = [offer for offer in GAME.offers(fight.fight, fight["b"]) if offer.label == label]
    fight.enter(f"b {offer.action.verb}")
    assert tag in fight.look("b").tags
