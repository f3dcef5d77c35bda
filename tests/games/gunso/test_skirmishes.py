import pytest

from tests.games.gunso.battles import SAMURAI, army, battle, played, progress, samurai, squad, troop

# Adversaries who fight in Fire stance, so that their stance protects them from nothing.
SWORDSMEN = {"troops": {**SAMURAI, "name": "Swordsman", "kind": "adversary", "fire": 3, "weapons": ["Katana"]}}


@pytest.mark.parametrize(("successes", "fatigue"), [(1, 0), (2, 2), (4, 4)])
def test_a_strike_at_tn_2_deals_weapon_damage_plus_bonus_successes_less_resistance(successes, fatigue):
    bout = played()
    bout.enter(f"a strike {successes}")
    assert troop(bout).fatigue == fatigue


@pytest.mark.parametrize(("rank", "tn"), [(3, 3), (4, 4)])
def test_air_stance_raises_the_tn_to_be_hit(rank, tn):
    bout = played(*squad("Lion", rank=rank))
    assert f"TN {tn} missed" in bout.enter("a breathe air", "a struck 2")


def test_fire_stance_turns_strife_into_bonus_successes_but_not_into_a_hit():
    bout = played()
    bout.enter("a strike fire = 1s2t")
    assert (troop(bout).fatigue, bout["a"].state.strife) == (0, 2)
    bout.enter("b strike fire 2 t2")
    assert troop(bout).fatigue == 5 + 2 - 3


def test_void_stance_takes_no_strife_and_opportunity_cancels_it_in_any_other():
    bout = played()
    bout.enter("a strike void = 2t", "b strike air 0 o1 t2")
    assert (bout["a"].state.strife, bout["b"].state.strife) == (0, 1)


def test_water_spends_a_spare_opportunity_on_fatigue():
    bout = played(*squad("Lion", fatigue=3))
    bout.enter("a strike water = 1o")
    assert bout["a"].state.fatigue == 2


@pytest.mark.parametrize(
    ("stance", "kept", "critical"), [("fire", "2o", True), ("fire", "1o", False), ("earth", "2o", False)]
)
def test_two_opportunities_buy_a_critical_strike_except_against_earth_stance(stance, kept, critical):
    bout = played(foes=SWORDSMEN)
    assert ("severity 7;" in bout.enter(f"b breathe {stance}", f"b struck = 2s{kept} 0")) == critical


def test_spare_opportunity_sharpens_a_razor_edged_critical_strike():
    assert "severity 9;" in played(foes=SWORDSMEN).enter("b breathe fire", "b struck = 2s4o 0")


def test_a_minion_buys_no_critical_strike():
    assert "critical" not in played().enter("b breathe fire", "b struck = 2s4o")


@pytest.mark.parametrize(("successes", "fate"), [(0, "down"), (1, "down"), (2, "fighting")])
def test_fitness_lowers_severity_by_one_and_bonus_successes(successes, fate):
    bout = played()
    bout.enter(f"b crit 7 rolled {successes}")
    assert bout["b"].fate == fate


@pytest.mark.parametrize(
    ("severity", "tags"),
    [
        (2, {"armor Damaged"}),
        (3, {"Lightly Wounded (Fire)", "Bleeding"}),
        (4, {"Lightly Wounded (Fire)", "Bleeding"}),
        (5, {"Severely Wounded (Fire)", "Bleeding"}),
    ],
)
def test_the_lower_bands_of_the_critical_strike_table(severity, tags):
    bout = battle()
    bout.enter(f"b wound {severity} fire razor")
    assert set(bout.look("b").tags) == tags


@pytest.mark.parametrize(("severity", "status"), [(11, "removed"), (12, "dying"), (15, "dying"), (16, "dead")])
def test_the_higher_bands_of_the_critical_strike_table(severity, status):
    bout = battle()
    bout.enter(f"b wound {severity} fire")
    assert bout.look("b").status == status


def test_wounds_raise_the_tn_of_their_ring_and_worsen_until_they_remove():
    bout = played()
    assert "TN 3" in bout.enter("b wound 3 fire", "b strike fire 0")
    assert "TN 2" in bout.enter("b strike air 0")
    assert "TN 5" in bout.enter("b wound 3 fire", "b strike fire 0")
    assert "final severity 8" in bout.enter("b wound 3 fire")
    assert bout["b"].fate == "down"


def test_damage_to_the_incapacitated_is_a_critical_strike_that_leaves_them_unconscious():
    bout = played()
    bout.enter("b hit 9")
    assert "critical" not in str(bout.lines)
    bout.enter("b hit 1 deadliness 2 = 0")
    assert (bout["b"].state.fatigue, bout.look("b").status) == (9, "unconscious")
    assert "final severity 12" in bout.enter("b hit 1 deadliness 2 = 0")


def test_bleeding_turns_kept_strife_into_fatigue():
    bout = played(*squad("Lion", armor="Plated"))
    bout.enter("b wound 3 air razor", "b strike void = 2t")
    assert bout["b"].state.fatigue == 2


def test_damaged_armor_loses_two_resistance_and_then_all_of_it():
    bout = battle(*squad("Lion", armor="Plated"))
    bout.enter("b wound 0", "b hit 6")
    assert bout["b"].state.fatigue == 3
    bout.enter("b wound 0", "b hit 5")
    assert bout["b"].state.fatigue == 8


def test_a_razor_edge_that_deals_nothing_is_damaged_and_then_breaks():
    bout = played(*squad("Lion", weapons="Wakizashi, Yari"))
    assert "TN 3" in bout.enter("a strike 2", "a strike 3")
    assert bout.figure("a", "Damage").value == "5"


@pytest.mark.parametrize(("second", "told"), [(3, "hits"), (4, "is killed")])
def test_a_minion_falls_above_endurance_and_dies_of_a_blow_of_seven(second, told):
    assert told in played().enter("a strike 3", f"b strike {second}").splitlines()[-1]


def test_a_minion_felled_by_a_lighter_blow_is_only_defeated():
    assert "is defeated" in played().enter("a strike 6", "b strike 2")


def test_a_minion_takes_a_critical_strike_as_fatigue():
    bout = played(*squad("Lion", weapons="Kama"), foes={"troops": {**SWORDSMEN["troops"], "kind": "minion"}})
    bout.enter("a strike = 2s2o")
    assert troop(bout).fatigue == 3 + 3


@pytest.mark.parametrize(("strife", "compromised"), [(8, False), (9, True)])
def test_strife_above_composure_compromises_until_unmasked(strife, compromised):
    bout = played()
    bout.enter(f"a strife {strife}")
    assert ("Compromised" in bout.look("a").tags) == compromised
    bout.enter("a unmask")
    assert (bout["a"].state.strife, bool(bout.warnings)) == (0, not compromised)


def test_a_composure_of_0_is_no_limit():
    bout = played(*squad("Bones", composure=0))
    bout.enter("a strife 50")
    assert "Compromised" not in bout.look("a").tags


def test_the_compromised_keep_no_strife():
    bout = played(*squad("Lion", strife=9))
    for _ in range(20):
        bout.enter("a guard fire")
    assert bout["a"].state.strife == 9


@pytest.mark.parametrize(("successes", "tn"), [(0, 2), (1, 3), (2, 3), (3, 4)])
def test_guard_adds_one_and_one_for_two_bonus_successes_until_the_guards_next_turn(successes, tn):
    bout = played()
    assert f"TN {tn}" in bout.enter("b breathe fire", f"a guard b {successes}", "b struck 0")
    assert "TN 2" in bout.enter("a round", "a strike 0", "b struck 0")


@pytest.mark.parametrize(("before", "after"), [(4, 4), (5, 4)])
def test_calming_breath_helps_only_above_half(before, after):
    bout = played(*squad("Lion", fatigue=before, strife=before))
    bout.enter("a breathe")
    assert (bout["a"].state.fatigue, bout["a"].state.strife) == (after, after)


def test_initiative_is_focus_plus_successes_and_ties_go_to_the_lower_honor():
    bout = played(samurai("A", honor=50), samurai("B", honor=40), samurai("C", honor=30))
    bout.enter("next = 4 4 3")
    assert [bout.figure(key, "Initiative").value for key in "abc"] == ["8", "8", "7"]
    turns = [bout.fight.turn.key]
    for _ in range(2):
        bout.enter("next")
        turns.append(bout.fight.turn.key)
    assert turns == ["b", "a", "c"]


def test_next_plays_the_troops_turns_and_scores_the_round():
    bout = played(foes={"numbers": 2})
    bout.enter("a initiative 9", "b initiative 8", "c initiative 7", "next", "next", "next")
    assert bout.enter("next = 0 0").count("misses") == 2
    assert army(bout).advantage == 1


def test_the_way_of_running_a_skirmish_can_be_switched_in_the_middle_of_one():
    bout = played()
    bout.enter("a strike 3", "skirmishes reported", "next", "skirmishes played", "a strike 2")
    assert (army(bout).advantage, troop(bout).fatigue) == (1, 3 + 2)


def clash(**keys):
    bout = battle(*squad("Lion", **keys), *squad("Crane", side="foes", fire=3), skirmishes="played")
    bout.enter("a challenge d 1 champion b command 1")
    return bout


def test_each_round_of_a_clash_begins_with_strife_equal_to_its_number():
    bout = clash()
    bout.enter("b strike 0", "a round", "b strike 0")
    assert (bout["b"].state.strife, bout["d"].state.strife) == (1 + 2, 1 + 2)


def test_a_bid_buys_initiative_with_strife():
    bout = clash()
    bout.enter("b initiative 4", "d initiative 5", "b bid 2", "next")
    assert (bout.fight.turn.key, bout["b"].state.strife) == ("b", 1 + 2)


def test_the_first_time_a_duelist_is_compromised_draws_a_finishing_blow():
    bout = clash()
    told = bout.enter("b breathe fire", "b strife 8 = 4 6")
    assert f"severity {2 * 3 + 2};" in told
    assert bout["b"].state.fatigue == 0
    assert "finishing" not in bout.enter("b strife -5", "b strife 9")


def test_a_clash_that_is_played_out_ends_when_one_is_incapacitated():
    bout = clash()
    bout.enter("b strike 8", "next")
    assert (bout["d"].fate, progress(bout)) == ("down", "done")


def test_troops_who_stand_alike_share_a_line_and_the_players_get_no_figures():
    bout = played(foes={"numbers": 3})
    bout.enter("b strike void f2 = 4")
    assert bout.board.panels[-1].items == ("Ashigaru 1, 3: fatigue 0 of 6", "Ashigaru 2: fatigue 4 of 6")
    assert bout.players_board.panels[-1].items == ("Ashigaru 1, 3: ready", "Ashigaru 2: tiring")


def kept_after(line, *faces, **keys):
    """The working of a line whose ring dice the app rolls, and finds to show these faces."""
    bout = battle(*squad("Lion", skills={}, **keys), skirmishes="played")
    if "strike" in line:
        bout.enter("a charge 2 = 4", "next = " + "0 " * 3)
    faces = iter(faces)
    bout.random.choice = lambda _: next(faces)
    bout.enter(line)
    return bout.working


@pytest.mark.parametrize(
    ("line", "tactics", "kept"),
    [
        ("b stance mobile", {}, "keep S S+T"),
        ("b stance mobile", "Composed", "keep S (drop S+T)"),
        ("a challenge", {}, "keep S (drop S+T)"),
        ("a charge", "Composed", "keep S S+T"),
    ],
)
def test_strife_is_kept_for_a_bonus_success_only_where_that_serves_and_the_tactics_want_it(line, tactics, kept):
    assert f"({kept})" in kept_after(line, "ST", "S", "S", "S", tactics=tactics)


@pytest.mark.parametrize(("stance", "kept"), [("air", "keep S S (drop S+T)"), ("void", "keep S S S+T")])
def test_the_composed_keep_every_success_in_void_stance(stance, kept):
    assert f"({kept})" in kept_after(f"b strike {stance}", "S", "ST", "S", air=3, void=3, tactics="Composed")


def test_a_clash_may_be_broken_at_any_time():
    bout = battle(skirmishes="played")
    assert "The Clash is broken" in bout.enter("a challenge 1 command 1", "a break")
    assert not bout.warnings
