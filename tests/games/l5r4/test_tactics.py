import tomllib
from importlib.resources import files

import pytest

from rankandfile.analysis.advice import advise
from rankandfile.analysis.forecast import forecast
from rankandfile.engine.encounter import Encounter
from tests.games.l5r4.troops import GAME, bout, hero, pool, squad
from tests.kit import Bout

WALL = hero(name="Wall", armor_tn=200)


def first_turn(*units):
    """The log of the first unit's turn."""
    fight = bout(*units)
    keys = list(fight.fight.units)
    return fight.enter(f"{','.join(keys)} init {' '.join(str(50 - n) for n in range(len(keys)))}", "auto turn")


def test_a_hero_calls_the_raises_that_fell_the_most():
    # 10k5 against ATN 10 all but never misses, so the limit of Void is worth calling.
    assert "3 raises" in first_turn(hero(attack="10k5", void=3), squad("High Morale", threat=1))


def test_no_raises_are_wasted_past_the_break_point():
    assert ": 1 raise," in first_turn(hero(attack="10k5", void=3), squad("Cowardly", threat=1))


def test_plain_tactics_call_no_raises_take_no_stance_and_spend_no_void():
    log = bout(hero(attack="10k5", tactics={"raises": 0}), {"use": "Samurai Infantry", "tactics": "plain"}).enter(
        "auto"
    )
    assert "is wounded" in log
    assert not any(word in log for word in ("raise", "stance", "Void", "feint"))


def test_full_attack_is_taken_against_a_foe_who_would_hit_anyway_but_not_against_one_who_would_not():
    assert "Full Attack" in first_turn(hero(), {"use": "Samurai Infantry"})
    assert "Full Attack" not in first_turn(hero(), {"use": "Peasant Mob"})


def test_void_cuts_a_heavy_blow():
    assert "10 fewer Wounds" in first_turn({"use": "Samurai Infantry", "tactics": "plain"}, hero(armor_tn=5))


def test_no_one_wastes_blows_on_what_they_cannot_hurt():
    for attacker in (hero(), squad(side="party")):
        for foes in ([squad("Invulnerable"), squad(name="Rabble")], [squad(name="Rabble"), squad("Invulnerable")]):
            assert "Rabble" in first_turn(attacker, *foes)


def test_no_one_attacks_a_hidden_foe():
    assert "Squad" not in first_turn(hero(), squad(hidden=True))


@pytest.mark.parametrize(
    ("target", "name"), [("first", "Wall"), ("weakest", "Rabble"), ("strongest", "Wall"), ("squads", "Rabble")]
)
def test_named_targets(target, name):
    assert name in first_turn(squad(tactics={"target": target}), WALL, squad(name="Rabble", side="party"))


def test_a_second_attack_goes_on_to_the_next_foe():
    log = first_turn(hero(attack="10k10+99", attacks_per_turn=2), squad(size=1), squad(size=1))
    assert log.count("is defeated") == 2


def test_reload_halves_the_attacks_unless_there_is_another_weapon():
    for trait, attacks in (("Reload", 2), ("Reload (bow)", 4)):
        fight = bout(squad(trait, weapons="bow, yari", overrides={"atn": 200}), WALL)
        assert sum(fight.enter("auto round").count("Squad misses") for _ in range(4)) == attacks


def test_a_squad_of_casters_aids_a_shugenja_and_casts_when_alone():
    priests = {"use": "Shugenja", "side": "party", "spells": ["Envious Flames"]}
    assert "aids" in first_turn(priests, hero(spells=["Envious Flames"]), squad())
    assert "Envious Flames" in first_turn(priests, {"use": "House Guard"})


def test_horrors_are_loosed_at_the_first_chance():
    assert "Fear 3" in first_turn(hero(side="foes", fear=3), hero())
    assert "Magic Mud" in first_turn({"use": "Magic Mud Goblins"}, hero())
    assert pool(bout(squad("Demonic"), hero()), "a,b init 20 10", "auto turn") == "8k2+2"


def test_one_who_is_knocked_down_spends_the_turn_getting_up():
    log = bout(squad(), hero()).enter("a,b init 20 10", "a is prone", "auto turn")
    assert "no longer prone" in log
    assert "Hero" not in log


def test_advice_gives_each_number_of_raises_and_the_chance_at_each_size():
    raises, sizes = advise(bout({"use": "Ashigaru Squad"}, hero()).fight, "a")
    assert [prospect.label for prospect in raises.prospects] == ["no raises", "1 raise", "2 raises", "Feint"]
    chances = {prospect.label: round(prospect.chance, 2) for prospect in sizes.prospects}
    assert (chances["Size 10"], chances["Size 7"]) == (0.97, 0.43)


def test_the_rule_of_thumb_counts_heroes_and_bushi():
    party = [hero(), hero(), hero(spells=["Jade Strike"]), hero(calling="courtier")]
    assert "suggest 6 squads" in next(GAME.guidance(bout(*party, squad()).fight))
    assert "about 2 squads" in next(GAME.guidance(bout(*party, hero(side="foes")).fight))


def test_the_nearest_typical_hero_stands_in():
    rules = GAME.rulebook()
    for keys, name in (({"rank": 3}, "Typical Bushi 3"), ({"calling": "shugenja"}, "Typical Shugenja 1")):
        assert GAME.stand_ins(GAME.sheet({"name": "Doji", **keys}, rules), rules)[0] == name


def test_a_house_trait_counts_in_a_forecast():
    house = {"traits": {"Mist": {"adds": [{"to": "atn", "amount": 100}]}}}
    assert forecast(Bout("l5r4", squad("Mist"), hero(), house=house).fight, 50, seed=1).wins["foes"].value == 1


def test_either_side_can_win_the_sample():
    sample = tomllib.loads((files("rankandfile.games.l5r4") / "sample.toml").read_text(encoding="utf-8"))
    assert 0.5 < forecast(Encounter.read(sample), 300, seed=1, workers=1).wins["party"].value < 0.95


def test_a_spell_named_in_the_singular_is_still_cast():
    caster = hero(spells=["envious flame"], casting="9k5", attack="1k1", damage="1k1")
    assert "Envious Flames" in first_turn(caster, WALL | {"side": "foes"})
