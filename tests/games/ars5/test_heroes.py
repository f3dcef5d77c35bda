"""Heroes who have only a name, and what the players are told."""

import pytest

from rankandfile.errors import Refusal
from tests.games.ars5.people import band, bout, man, wounds

MAGUS = {"name": "Magus", "side": "party"}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("b attack a = 19", "roll Defense against 19; a hit does +5"),
        ("a 19 d5", "roll Defense against 19; a hit does +5"),
        ("b attack a 19 defense 10", "damage 14 against their Soak"),
        ("a dmg 30", "damage 30 against their Soak"),
        ("a spell 15 = 22", "damage 22, against their Soak and a stress die"),
    ],
)
def test_a_figure_that_a_hero_lacks_is_left_to_the_player_and_never_taken_as_0(line, told):
    fight = bout(MAGUS, man())
    assert told in fight.enter(line)
    assert fight.look("a").status == "unhurt"


def test_grogs_guard_a_hero_who_has_only_a_name():
    fight = bout(MAGUS, man(), band(2, side="party"))
    fight.enter("c guard a", "b attack a = 16 15")
    assert wounds(fight, "c") == (1, 0, 0)
    assert "damage 21 against their Soak" in fight.enter("b attack a = 16 botch")
    assert "guarded" in fight.look("a").tags
    fight.enter("c rout")
    assert "guarded" not in fight.look("a").tags


def test_a_hero_who_guards_is_asked_for_the_defense():
    fight = bout(MAGUS, man(), man("Page", side="party"))
    assert "Magus must defend" in fight.enter("a guard c", "b attack c = 16")


@pytest.mark.parametrize(("total", "outcome"), [(15, "fails to disengage"), (16, "Magus disengages")])
def test_a_hero_who_disengages_gives_the_total(total, outcome):
    fight = bout(MAGUS, man())
    assert outcome in fight.enter("b attack a = 19", f"a disengage = {total} 15")


def test_a_hero_with_no_figures_cannot_drag_a_group_down_to_0():
    with pytest.raises(Refusal, match="attack, defense, damage, soak of Magus"):
        bout(MAGUS, band(3, side="party"), man()).enter("a,b form")


@pytest.mark.parametrize("target", [MAGUS, man("Grog", side="party")])
def test_a_hidden_attackers_miss_leaves_no_trace(target):
    fight = bout(target, man(hidden=True))
    fight.enter("b attack a 1")
    assert not any(line.for_players for line in fight.lines)


def test_players_are_not_told_the_totals_of_a_foe_whose_figures_they_cannot_see():
    fight = bout(man("Grog", side="party"), man("Wolf", disguise="Pilgrim"))
    fight.enter("b attack a = 13 14")
    assert [line.for_players for line in fight.lines] == ["Pilgrim attacks Grog", "No hit on Grog"]
