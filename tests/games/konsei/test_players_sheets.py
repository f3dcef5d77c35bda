"""Heroes whose players keep their own sheets and call out their own totals."""

import pytest

from tests.games.konsei.field import GAME, battle, chief, fact, foe, lord, squad

HANA = {"name": "Hana", "side": "party"}


@pytest.mark.parametrize(
    ("line", "energy"), [("c 12", 10 - 3), ("c 12 volley", 10 - 1), ("c 12 free", 10), ("b 12", 10)]
)
def test_a_called_attack_is_paid_for_by_the_foe_whose_breath_it_is(line, energy):
    bout = battle(lord(weapon="Club", wisdom=2), squad(), foe())
    bout.enter("next", line)
    assert fact(bout, "a", "energy") == energy


def test_a_hero_who_has_called_an_attack_is_not_done_for_the_round():
    bout = battle(lord(), chief(energy=5))
    bout.enter("next", "b 3", "next")
    assert (bout.fight.turn.key, fact(bout, "a", "energy")) == ("a", 8)


def test_a_called_double_has_the_weapons_critical_or_is_a_fumble():
    bout = battle(lord(weapon="Club"), foe())
    bout.enter("next", "b 14 crit")
    assert fact(bout, "b", "wounds") == 5 - 3
    assert "Lord is left Defenseless: Fumble" in bout.enter("next", "b 4 crit")


def test_defense_and_wounds_are_asked_for_once_and_kept_for_the_roster():
    bout = battle(HANA, chief(zone="Party Rear"))
    assert bout.figure("a", "Defense").value == "?"
    bout.enter("b attack a = 13")
    assert bout.question.prompt == "Hana: Defense"
    assert "misses" in bout.enter("14")
    bout.enter("b attack a = 14")
    assert bout.question.prompt == "Hana: Wounds when unhurt"
    bout.enter("5", "a -3")
    assert (bout.question, fact(bout, "a", "wounds")) == (None, 1)
    kept = {change.key: change.value for change in GAME.consequences(bout.fight, bout["a"])}
    assert kept == {"defense": 14, "wounds": 5, "lost": 4}


def test_energy_is_asked_for_before_the_first_breath():
    bout = battle(HANA, chief(energy=11))
    assert "Hana takes a Breath: 12 Energy" in bout.enter("next", "12")


@pytest.mark.parametrize(("wisdom", "cost"), [("0", 2), ("2", 1)])
def test_wisdom_is_asked_for_with_the_first_order_only(wisdom, cost):
    bout = battle(HANA, squad(), chief())
    bout.enter("b use hold", wisdom, "b move rear")
    assert (bout.question, fact(bout, "a", "energy")) == (None, 10 - 2 * cost)


def test_presence_is_asked_for_with_a_rescue():
    bout = battle(HANA, squad(), chief())
    assert "rallies" in bout.enter("b cohesion -3", "lull", "b rescue = 5,6", "2")


def test_a_few_answers_do_not_make_a_hero_fit_for_a_forecast():
    bout = battle(HANA | {"defense": 14, "wisdom": 2}, chief())
    assert GAME.missing(bout["a"].sheet) == ("weapon", "armor")


def test_a_card_prints_no_defense_that_nobody_has_given():
    rules = GAME.rulebook()
    for keys, defense in (({"name": "Hana", "kind": "lord", "defense": 13}, "13"), ({"name": "Hana"}, "?")):
        block = GAME.stat_block(GAME.sheet(keys, rules), rules)
        printed = {figure.label: figure.value for figure in block.sections[0].figures}
        assert (block.facts["rank"], printed["Defense"]) == ("lord", defense)
