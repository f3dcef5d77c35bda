import pytest

from rankandfile.errors import Invalid
from tests.games.konsei.field import battle, chief, fact, foe, lord, squad, survivor, veterans


def is_leaderless(bout, key):
    return "Leaderless" in bout.look(key).tags


@pytest.mark.parametrize("line", ["a -3", "a retreat", "a out", "a out fled"])
def test_losing_a_commander_costs_one_cohesion_at_once(line):
    bout = battle(lord(), squad(), chief())
    bout.enter(line)
    assert (fact(bout, "b", "cohesion"), is_leaderless(bout, "b")) == (2, True)


@pytest.mark.parametrize(("fallen", "cohesion"), [("a", [2, 2]), ("b", [3, 2])])
def test_a_lords_fall_shakes_the_whole_army_and_an_elites_its_own(fallen, cohesion):
    bout = battle(lord(), chief(side="party"), squad(commander="a"), squad(commander="b"), foe())
    bout.enter(f"{fallen} -3")
    assert [fact(bout, key, "cohesion") for key in "cd"] == cohesion


@pytest.mark.parametrize(("guards", "setup"), [(6, {}), (0, {"scale": "battle"})])
def test_a_destroyed_command_squad_brings_both_losses(guards, setup):
    bout = battle(lord(guards=guards), squad(), chief(), setup=setup)
    bout.enter("a -3")
    assert (bout.look("a").status, fact(bout, "b", "cohesion")) == ("Destroyed", 1)


def test_a_leaderless_squad_acts_at_count_one_from_the_next_round():
    bout = battle(lord(), squad(nature="Timid"), squad(), chief())
    assert "leaderless" not in bout.enter("a -3", "lull = 1")
    assert "scatters" in bout.enter("next", "next = 1 5")
    assert bout.look("b").status == "Routed"


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("3", ("Routed", 0, None, 5)),
        ("4", ("Active", 2, "Party Front", 5)),
        ("6", ("Active", 3, "Party Rear", 5)),
        ("9", ("Active", 3, "Party Front", 5)),
        ("10 12", ("Active", 3, "Party Front", 4)),
    ],
)
def test_the_leaderless_table_is_carried_out(dice, expected):
    bout = battle(squad(nature="Timid"), foe(), chief(zone="rear"))
    bout.enter(f"a alone = {dice}")
    found = bout.look("a").status, fact(bout, "a", "cohesion"), fact(bout, "a", "zone"), fact(bout, "b", "wounds")
    assert found == expected


def test_a_fierce_squad_charges_when_no_foe_is_within_reach():
    bout = battle(squad(nature="Fierce", zone="rear"), chief())
    bout.enter("a alone = 7")
    assert fact(bout, "a", "zone") == "Party Front"


def test_a_squad_rolls_once_a_round():
    bout = battle(squad(nature="Timid"), chief())
    bout.enter("a alone = 9", "lull = 1")
    assert bout.look("a").status == "Active"


def under_veterans(*more):
    bout = battle(lord(), squad(), veterans(), chief(), *more)
    bout.enter("a -3", "lull", "next")
    return bout


def test_a_veteran_takes_command_at_the_lull_and_pays_with_its_own_energy():
    bout = under_veterans()
    bout.enter("b attack d = 5")
    assert (fact(bout, "c", "energy"), bout.warnings) == (4, [])


def test_a_veteran_in_another_zone_cannot():
    bout = battle(lord(), squad(), veterans(zone="rear"), chief())
    bout.enter("a -3", "lull", "next")
    assert is_leaderless(bout, "b")


def test_a_veteran_cannot_command_itself():
    bout = under_veterans()
    assert is_leaderless(bout, "c")
    with pytest.raises(Invalid):
        bout.enter("c command c")


def test_the_veteran_with_most_cohesion_commands_unless_the_gm_chooses():
    bout = battle(lord(), squad(), veterans(name="Worn", cohesion=3), veterans(name="Fresh"), chief())
    bout.enter("a -3", "lull", "next")
    assert [bout[key].state.leader for key in "bcd"] == ["d", "d", ""]
    bout.enter("lull = 5", "c command b")
    assert "Under Worn" in bout.look("b").tags


def test_a_veteran_either_commands_or_acts_in_a_round():
    bout = battle(lord(), lord(name="Other"), squad(commander="a"), veterans(commander="b"), chief())
    bout.enter("a retreat", "lull", "next", "c attack e = 5", "d attack e = 5")
    assert "has commanded this round" in bout.warnings[0]
    bout.enter("lull", "next", "d attack e = 5")
    assert not bout.warnings
    bout.enter("c attack e = 5")
    assert "has acted this round" in bout.warnings[0]


def test_when_the_veteran_routs_the_squad_is_leaderless_again():
    bout = under_veterans()
    bout.enter("c cohesion -3")
    assert (fact(bout, "b", "cohesion"), is_leaderless(bout, "b")) == (1, True)


def test_a_commander_who_returns_takes_over():
    bout = under_veterans()
    bout.enter("a +1")
    assert all("Under Lord" in bout.look(key).tags for key in "bc")


def test_a_late_commander_takes_the_squads_that_waited():
    bout = battle(lord(arrives=2), squad(), chief())
    bout.enter("lull = 5", "next")
    assert "Under Lord" in bout.look("b").tags


def test_a_veteran_is_proven_only_if_no_cohesion_reached_zero():
    bout = under_veterans()
    assert survivor(bout, "c").proven
    bout.enter("b cohesion -2")
    assert not survivor(bout, "c").proven


def test_yoma_follow_yoma_and_people_follow_people():
    bout = battle(lord(), chief(name="Oni", yoma=True), chief(), foe(), foe(name="Two"), foe(name="Gaki", yoma=True))
    assert [bout.look(key).tags for key in "def"] == [("Under Chief",), ("Under Chief",), ("Under Oni",)]


@pytest.mark.parametrize("named", [{}, {"commander": "Lord"}])
def test_a_lord_with_no_wounds_left_leads_nobody(named):
    assert battle(squad(**named), lord(lost=3), chief()).look("a").tags == ("Leaderless",)


def test_the_lulls_checklist_says_what_cannot_be_done():
    bout = battle(lord(), squad(), squad(name="Shaky", cohesion=1), chief())
    bout.enter("a out", "lull")
    (checklist,) = (panel.items for panel in bout.board.panels if panel.title == "The Lull")
    assert checklist[1:3] == ("Nobody can rescue Shaky", "Squad stays leaderless")


def test_what_a_leaderless_squad_is_told_to_do_is_logged():
    assert "Shield Wall" in battle(squad(), chief()).enter("a use shield wall")


def test_a_veteran_that_has_acted_by_itself_cannot_also_command():
    bout = battle(lord(), veterans(), squad(), chief(), setup={"map": "one zone"})
    bout.enter("a retreat", "lull", "next", "b alone = 5", "c attack d = 3,4")
    assert any("has acted this round" in warning for warning in bout.warnings)
