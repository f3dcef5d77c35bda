import pytest

from rankandfile import Campaign
from rankandfile.files.encounters import sample
from rankandfile.games.gunso.game import GAME
from tests.games.gunso.battles import SAMURAI, army, battle, finish_sequence, samurai, squad
from tests.kit import Bout

NAMES_ONLY = [{"name": name, "side": "party"} for name in ("Akodo", "Matsu", "Ikoma")]


def test_each_opening_left_costs_the_other_army_morale_and_new_ones_are_found():
    bout = battle(party={"morale": 9, "openings": 1}, foes={"morale": 9, "openings": 3, "pressure": 2})
    finish_sequence(bout)
    assert (army(bout).morale, army(bout, "foes").morale) == (9 - 3 * 2, 9 - 1)
    assert (len(army(bout).openings), len(army(bout, "foes").openings)) == (1, 3)


@pytest.mark.parametrize(("goal", "winner"), [(2, "party"), (3, None)])
def test_an_army_wins_at_turn_resolution_with_its_advantage_goal(goal, winner):
    bout = battle(party={"goal": goal})
    bout.enter("a charge 2 = 2", "a round", "a round")
    assert not bout.fight.over
    bout.enter("next")
    assert bout.fight.winner == winner


@pytest.mark.parametrize(("morale", "winner"), [(2, "foes"), (3, None)])
def test_an_army_is_beaten_at_morale_0(morale, winner):
    bout = battle(party={"morale": morale})
    finish_sequence(bout)
    assert bout.fight.winner == winner


@pytest.mark.parametrize(("advantage", "winner"), [(0, "foes"), (1, None), (2, "party")])
def test_when_both_armies_break_advantage_decides(advantage, winner):
    bout = battle(party={"morale": 1, "advantage": advantage}, foes={"morale": 1, "advantage": 1})
    finish_sequence(bout)
    assert (bout.fight.over, bout.fight.winner) == (True, winner)


def test_the_army_fights_on_when_its_squads_are_gone():
    bout = battle(*squad("Lion"), *squad("Crane", side="foes"))
    bout.enter("a,b,c out")
    assert not bout.fight.over


def test_with_the_layer_off_only_the_squads_and_the_gm_move_the_counters():
    bout = battle(party={"morale": 1}, house={"options": {"army-layer": "off"}})
    bout.enter("opening foes The ford", "advantage party 50")
    finish_sequence(bout)
    assert (army(bout, "foes").openings, army(bout).morale, bout.fight.over) == (("The ford",), 1, False)


def test_the_layers_figures_are_house_data():
    bout = battle(house={"army": {"morale": 3, "openings": 4}})
    assert (army(bout).morale, len(army(bout, "foes").openings)) == (3, 4)


def test_the_gm_can_end_a_battle_by_the_counters_and_take_it_back():
    bout = battle(foes={"morale": 4})
    bout.enter("morale foes -4")
    assert bout.fight.winner == "party"
    bout.enter("morale foes 1")
    assert not bout.fight.over


def test_an_enemy_charge_that_the_gm_enters_can_be_cut():
    bout = battle(foes={"openings": 0})
    bout.enter("advantage foes 2 charged", "a hold 2 = 1", "a round")
    assert army(bout, "foes").advantage == 1


def test_a_party_of_names_is_asked_for_its_successes_and_reports_its_skirmish():
    bout = Bout("gunso", *NAMES_ONLY)
    bout.enter("b stance protective", "1", "a charge")
    assert "successes" in bout.question.prompt
    bout.enter("2", "next", "c down", "a round break")
    assert (army(bout).advantage, bout.look("c").status, bout.look("c").tracks) == (0, "incapacitated", ())
    bout.enter("next", "no")
    assert (bout.fight.round, bout.look("c").status) == (2, "incapacitated")


def test_a_hidden_squad_leaves_no_gap_in_what_the_players_see():
    ambush = [samurai("Ninja", "foes", role="gunso", hidden=True), samurai("Shadow", "foes", hidden=True)]
    seen = [samurai("Captain", "foes", role="gunso"), samurai("Spear", "foes")]
    assert battle(*ambush, *seen).players_board == battle(*seen).players_board


def test_a_disguised_squads_name_is_kept_from_the_players():
    assert "Ninja" not in str(battle(*squad("Ninja", side="foes", disguise="Pilgrim")).players_board)


@pytest.mark.parametrize(("total", "openings"), [(14, 2), (15, 1)])
def test_in_the_older_editions_tactics_at_tn_2_is_battle_at_tn_15(total, openings):
    bout = battle(*squad("Lion", fire=3, skills={"battle": 4}), edition=4)
    bout.enter(f"a charge = {total} 1")
    assert f"7k3: {total} (typed) against TN 15" in bout.working
    assert len(army(bout).openings) == openings


@pytest.mark.parametrize(("total", "boon"), [(9, 0), (10, 1), (14, 1), (15, 2)])
def test_in_the_older_editions_tn_1_is_tn_10_and_each_5_more_is_a_bonus(total, boon):
    bout = battle(edition=3)
    bout.enter(f"b stance mobile {total}")
    assert bout["b"].state.boon == boon


def test_in_the_older_editions_skirmishes_are_reported_and_a_pool_can_be_set():
    bout = battle(edition=4, skirmishes="played")
    bout.enter("a set charge 6k4", "a charge = 20 1")
    assert "6k4" in bout.working
    bout.enter("next", "next")
    assert army(bout).advantage == 1


def test_a_set_up_takes_a_copy_of_the_troops_that_it_names_in_a_campaigns_own_library():
    own = {"Bog Lurker": {**SAMURAI, "name": "Bog Lurker", "kind": "minion"}}
    setup = {"edition": 5, "foes": {"name": "Bog", "troops": "bog lurkers", "officer": "Ronin"}}
    copied = GAME.with_own_sheets(setup, own, GAME.rulebook())
    assert copied == {"edition": 5, "foes": {"name": "Bog", "troops": own["Bog Lurker"], "officer": "Ronin"}}
    assert "Bog Lurker" in army(battle(foes=copied["foes"]), "foes").troops


def test_a_campaigns_encounter_finds_its_troops_in_the_campaigns_own_library(tmp_path):
    with Campaign(tmp_path / "war.campaign", "gunso") as campaign:
        campaign.library.own.add({**SAMURAI, "name": "Bog Lurker", "kind": "minion"})
        encounter = sample("gunso").changed({"setup": {"foes": {"troops": "bog lurker"}}})
        assert "Bog Lurker" in campaign.start(encounter).state.scene.armies["foes"].troops
