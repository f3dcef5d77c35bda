import re
from fractions import Fraction

import pytest

from rankandfile.errors import Refusal
from rankandfile.games.ars5.scales import bodies_of, pyramid, size_of
from tests.games.ars5.people import TURB, VANGUARD, band, bout, led, man, stat_block, totals


def figures(block):
    return {figure.label: figure for section in block.sections for figure in section.figures}


def test_alberts_turb_has_the_totals_that_its_rules_give():
    assert totals(TURB) == (6, 17, 16, 15, 12, 2)


def test_the_misprinted_figures_are_shown_beside_the_right_ones():
    found = figures(stat_block(TURB))
    assert (found["Attack"].remark, found["Damage"].remark) == ("printed as +16", "printed as +14")


def test_the_misprint_is_not_shown_under_rules_that_the_source_does_not_work_out():
    damage = figures(stat_block(TURB, VANGUARD))["Damage"]
    assert (damage.value, damage.remark) == ("+15", "")  # Albert's 7, and 8 for the sum of 40


def test_a_groups_sheet_says_what_most_of_it_carry_and_wear():
    block = stat_block(TURB)
    assert block.sections[0].title == "Axe & Heater shield, mostly"
    assert figures(block)["Soak"].remark == "Full metal scale, mostly"


def test_the_working_names_who_holds_each_total_down():
    found = figures(stat_block(TURB))
    assert found["Defense"].working == "16 = lowest (Bernard) 7 + Teamwork 9"
    assert found["Soak"].working == "12 = lowest (First twin, Second twin) 5 + Lead Total 7"
    assert found["Lead Total"].working == "7 = Presence 2 + Leadership 4 + specialty 1"


def test_a_groups_wound_bands_are_five_and_its_size_wide():
    found = figures(stat_block(TURB))
    bands = [found[level].value for level in ("Light", "Medium", "Heavy", "Incapacitating", "Fatal")]
    assert bands == ["1–7", "8–14", "15–21", "22–28", "29+"]


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Standard soldier", (0, 12, 11, 7, 8, 0)),
        ("Grizzled veteran", (-1, 15, 14, 6, 8, 0)),
        ("Specialist", (1, 17, 15, 8, 9, 0)),
        ("Tough guy", (-1, 10, 10, 7, 13, 1)),
        ("Berserker", (2, 13, 7, 14, 9, 1)),
        ("Hunter", (-1, 9, 6, 6, 3, 0)),
    ],
)
def test_the_grog_templates_work_out_to_their_printed_totals(name, printed):
    assert totals({"use": name}) == printed


def test_a_rider_adds_ride_up_to_three():
    assert [totals(man(ride=ride))[1:3] for ride in (2, 3, 4)] == [(12, 12), (13, 13), (13, 13)]


def test_a_weapon_finds_its_own_ability():
    keys = {"name": "Ida", "dexterity": 1, "abilities": "Brawl 2, Great Weapon 4", "weapon": "flail"}
    assert totals(keys)[1] == 1 + 4 + 3


def test_a_weapon_too_heavy_for_its_bearer_warns():
    assert (
        "Warhammer needs Strength +2" in stat_block({"name": "Ida", "strength": 1, "weapon": "warhammer"}).warnings[0]
    )
    assert not stat_block({"name": "Ida", "strength": 2, "weapon": "warhammer"}).warnings


@pytest.mark.parametrize(("step", "targets"), [(1, [1, 3, 6, 10, 15, 21]), (5, [5, 15, 30, 50, 75, 105])])
def test_each_teamwork_bonus_begins_exactly_at_its_target(step, targets):
    for bonus, target in enumerate(targets, 1):
        assert (pyramid(target - 1, step), pyramid(target, step)) == (bonus - 1, bonus)


def test_the_tracks_go_on_without_limit_and_give_nothing_for_a_negative_sum():
    assert (pyramid(5050), pyramid(1050, 5), pyramid(-9)) == (100, 20, 0)


def test_one_member_past_the_lead_total_drops_a_group_to_the_standard_track():
    assert totals(led(5, lead=5))[1] == 10 + 9
    assert totals(led(6, lead=5))[1] == 10 + 4


def test_the_track_counts_heads_and_not_bodies():
    giants = led(2, lead=2)
    giants["members"][1]["size"] = 3
    assert totals(giants)[1] == 10 + 5


def test_a_lead_total_below_one_earns_the_standard_track_and_leaves_soak_alone():
    assert totals(led(3, lead=-2)) == (0, 13, 13, 7, 5, 1)


@pytest.mark.parametrize("keys", [{"trained": False}, {"leader": None}])
def test_an_untrained_or_leaderless_group_has_only_its_lowest_totals(keys):
    assert totals(led(4, lead=6, **keys)) == (0, 10, 10, 5, 5, 2)


def test_a_leader_of_an_untrained_group_is_warned_of():
    assert "trained" in stat_block(led(4, lead=6, trained=False)).warnings[0]


def test_bodies_go_tenfold_for_every_three_sizes():
    expected = "1/100 1/40 1/20 1/10 1/4 1/2 1 2 4 10 20 40 100"
    assert [bodies_of(size) for size in range(-6, 7)] == [Fraction(word) for word in expected.split()]


@pytest.mark.parametrize(("bodies", "size"), [(2, 1), (3, 1), (4, 2), (9, 2), (10, 3), (19, 3), (20, 4), (0.9, -1)])
def test_a_group_has_the_largest_size_whose_count_it_meets(bodies, size):
    assert size_of(Fraction(bodies)) == size


def test_a_swarms_fractions_are_exact():
    assert [totals(band(count, each={"size": -3}))[5] for count in (9, 10, 1000)] == [-1, 0, 6]


def test_wound_bands_are_never_narrower_than_one():
    assert figures(stat_block(man(size=-9)))["Fatal"].value == "5+"


def test_a_members_own_wounds_lower_the_minimum_and_the_sum():
    company = led(2, lead=2)
    company["members"][1]["heavy_wounds"] = 1
    assert totals(company)[1:4] == (5 + 5, 5 + 5, 5 + 4)


def test_the_variant_takes_its_base_totals_from_the_vanguard_and_still_sums_everyone():
    assert totals({**TURB, "vanguard": "cecil"}, VANGUARD) == (2 + 4, 12 + 9, 13 + 9, 9 + 8, 9 + 7, 2)


def test_the_variants_vanguard_is_the_leader_unless_one_is_named():
    assert totals(TURB, VANGUARD)[1] == 10 + 9


def test_members_may_be_one_line_of_library_names():
    keys = {"name": "Watch", "members": "Grizzled veteran, 3 standard", "leader": "grizzled", "trained": True}
    assert totals(keys)[1] == 12 + 4


def test_a_groups_sheet_names_the_weapon_that_most_of_it_carries():
    assert stat_block({"use": "Covenant turb"}).sections[0].title == "Axe & Heater shield, mostly"


def test_heads_changes_the_number_of_the_rank_and_file():
    assert stat_block(led(3, lead=1, heads=10)).facts["members"] == 10


def test_a_house_trait_shows_in_the_working_and_counts():
    block = stat_block(led(2, lead=2, traits="Shield wall"), {"traits": {"Shield wall": {"defense": 2}}})
    assert figures(block)["Defense"].working == "17 = lowest (Captain, Man) 10 + Teamwork 5 + Shield wall 2"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({**TURB, "leader": "Zacharias"}, 'leader: unknown member "Zacharias"'),
        ({"name": "Twins", "members": [man("Al"), man("Al")]}, "members 2 (Al): this name is listed twice"),
        ({"name": "None", "members": []}, "members"),
        (band(0), "members 1: count"),
        (man(traits="Tuogh"), 'traits: unknown trait "Tuogh"'),
        ({"name": "Ida", "weapon": "arquebus"}, 'weapon: unknown weapon "arquebus"'),
        (led(3, lead=1, heads=1), "heads: should be at least 2"),
    ],
)
def test_nonsense_is_refused_by_name(keys, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        stat_block(keys)


def test_one_person_cannot_start_in_two_groups():
    with pytest.raises(Refusal, match="Cecil is in both Albert's Turb and Rearguard"):
        bout(TURB, {"name": "Rearguard", "side": "party", "members": [man("Cecil"), man("Dan")]})
