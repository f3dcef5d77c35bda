import pytest

from rankandfile.games.l5r4.blocks import now
from rankandfile.games.l5r4.blows import Order, blow
from tests.games.l5r4.troops import bout, hero, pool, squad, wounds


def atn(fight, key):
    return int(fight.figure(key, "atn").value)


@pytest.mark.parametrize(
    ("line", "armor_tn", "dice"),
    [
        ("b stance full attack", 15, "8k4"),
        ("b stance defense", 30, "6k3"),
        ("b stance full defense = 21", 36, "6k3"),
        ("b void armor", 35, "6k3"),
        ("b is prone", 15, "4k3"),
        ("b is dazed", 25, "3k3"),
        ("b is stunned", 10, "6k3"),
        ("b is grappled", 10, "6k3"),
        ("b is blinded", 13, "5k2"),
        ("b is mounted", 25, "7k3"),
    ],
)
def test_stances_and_conditions_change_armor_tn_and_dice(line, armor_tn, dice):
    fight = bout(squad(), hero(air=3, armor_bonus=5, skills="Defense 2"))
    fight.enter(line)
    assert (atn(fight, "b"), fight.figure("b", "attack").value) == (armor_tn, dice)


def test_lying_prone_is_no_help_to_an_archer():
    assert "against 25" in bout(squad(weapons="bow"), hero()).enter("b is prone", "a attack b = 1")


@pytest.mark.parametrize(
    "lines",
    [("b stance defense", "b attack a"), ("b fatigue", "b stance full attack"), ("b is prone", "b stance center")],
)
def test_what_a_stance_or_a_condition_bars_warns(lines):
    fight = bout(squad(), hero(air=3, skills="Defense 2"))
    fight.enter(*lines)
    assert fight.warnings


def test_full_defense_lasts_until_the_next_turn():
    fight = bout(squad(), hero(air=3, skills="Defense 2"))
    fight.enter("a,b init 10 20", "next", "b stance full defense = 20", "next")
    assert atn(fight, "b") == 35
    fight.enter("next")
    assert atn(fight, "b") == 25


def test_center_pays_off_in_the_next_round_only():
    fight = bout(squad(), hero())
    fight.enter("a,b init 25 20", "next", "next", "b stance center", "next")
    assert fight.fight.turn.key == "b"
    assert pool(fight, "b attack a = 1") == "7k4+2"
    assert pool(fight, "b attack a = 1") == "6k3"
    fight.enter("next", "next")
    assert (fight.fight.turn.key, fight["b"].initiative) == ("a", 20)


@pytest.mark.parametrize(("traits", "guard", "ward"), [((), 10, 35), (("phoenix",), 18, 40)])
def test_guard_lasts_until_the_guards_next_turn(traits, guard, ward):
    fight = bout(squad(*traits), hero())
    fight.enter("a,b init 20 10", "next", "a guard b", "next")
    assert (atn(fight, "a"), atn(fight, "b")) == (guard, ward)
    fight.enter("next")
    assert atn(fight, "b") == 25


def test_a_fallen_guard_shields_no_one():
    fight = bout(squad(), hero())
    fight.enter("a guard b", "a -6")
    assert atn(fight, "b") == 25


@pytest.mark.parametrize(("rolled", "tags"), [(13, ("prone",)), (12, ())])
def test_knockdown_needs_a_contest_of_strength_to_be_won(rolled, tags):
    fight = bout(squad(), hero())
    fight.enter(f"a attack b knockdown = 35 12 {rolled}")
    assert (fight.look("b").tags, wounds(fight)) == (tags, 13)


@pytest.mark.parametrize(("rolled", "tags"), [(10, ("prone",)), (9, ())])
def test_wounds_come_off_a_contested_total(rolled, tags):
    fight = bout(squad(), hero())
    fight.enter("b -3", f"a attack b knockdown = 35 12 {rolled}")
    assert fight.look("b").tags == (*tags, "wounds +3 TN")


def test_a_sword_is_no_help_in_starting_a_grapple():
    fight = bout({"use": "House Guard"}, hero())
    fight.enter("a attack b grapple = 1")
    assert "pool 7k5 =" in fight.working
    assert atn(fight, "a") == 51


def test_a_disarmed_squad_fights_with_its_fists():
    fight = bout(squad(), hero(void=3))
    fight.enter("b attack a disarm = 30 5 20")
    assert fight.figure("a", "Damage").value == "6"


def test_a_grapple_ignores_armor_and_lets_whoever_controls_it_hit_and_throw():
    fight = bout({"use": "Town Guard"}, hero(armor_bonus=5, skills="Jiujutsu 1"))
    fight.enter("a attack b grapple = 20")
    assert (wounds(fight), atn(fight, "b"), atn(fight, "a")) == (0, 10, 10)
    fight.enter("a grapple hit")
    assert wounds(fight) == 10 - 3
    fight.enter("b grapple control = 10 11", "b grapple throw")
    assert (fight.look("a").tags, fight.look("b").tags) == (("prone",), ())


def test_dazed_is_easier_to_shake_off_each_round():
    fight = bout(hero())
    fight.enter("a init 10", "next", "a is dazed", "next = 19")
    assert "dazed" in fight.look("a").tags
    fight.enter("next = 15")
    assert not fight.look("a").tags


def test_stunned_wears_off_after_one_more_round():
    fight = bout(hero())
    fight.enter("a init 10", "next", "a is stunned", "next = 19")
    assert "stunned" in fight.look("a").tags
    fight.enter("next")
    assert not fight.look("a").tags


def test_a_void_point_adds_a_die_and_a_second_in_the_round_warns():
    fight = bout(squad(), hero())
    assert pool(fight, "b attack a void = 1") == "7k4"
    assert not fight.warnings
    fight.enter("b void armor")
    assert fight.warnings


def test_a_void_point_cuts_the_last_hit_and_can_undo_a_fall():
    fight = bout(squad(), hero())
    fight.enter("b -40", "b -7", "b void")
    assert (wounds(fight), fight["b"].fate) == (40, "fighting")


def test_a_void_point_quickens_or_swaps_initiative():
    fight = bout(squad(), hero(), hero())
    fight.enter("a,b,c init 25 20 5", "b void initiative", "c void swap b")
    assert [(unit.key, unit.initiative) for unit in fight.fight.order] == [("c", 30), ("a", 25), ("b", 5)]


def test_a_squad_has_no_void_but_a_monks_for_kiho():
    fight = bout(squad(), {"use": "Monk"})
    for line, warned in [("a void armor", True), ("b kiho void", False), ("b kiho void", True)]:
        fight.enter(line)
        assert bool(fight.warnings) == warned
    assert "activates a kiho: 15 against 15" in fight.enter("b kiho = 15")
    assert "pool 3k3" in fight.working


def test_ogre_strength_helps_only_the_skill_rolls_that_use_strength():
    fight = bout({"use": "Lesser Ogres"})
    assert "succeeds: Athletics, 30 against 30" in fight.enter("a skill athletics 25 r1 strength = 30")
    assert "pool 10k3+5" in fight.working
    assert "fails: Athletics, 24 against 25" in fight.enter("a skill athletics 25 = 24")
    assert "pool 10k3 " in fight.working


@pytest.mark.parametrize(("reading", "explodes"), [("as any roll", 10), ("no explosions", 11)])
def test_an_unskilled_squads_tens_explode_unless_the_gm_says_not(reading, explodes):
    fight = bout(squad(), hero(), unskilled_squads=reading)
    assert blow(now(fight["a"]), now(fight["b"]), Order()).roll.dice.explodes == explodes


def test_totals_that_no_sheet_has_dice_for_can_be_typed_on_the_line():
    fight = bout({"name": "Stranger", "side": "party"}, hero(side="foes"))
    fight.enter("a attack b = 30 13")
    assert (fight.question, fight["b"].state.wounds) == (None, 13 - 3)


def test_center_on_one_who_has_no_initiative_yet_does_not_hold_up_the_round():
    fight = bout(hero(), squad(), squad(arrives=3))
    fight.enter("c stance center", "next", "next", "next")
    assert fight.fight.round == 2
