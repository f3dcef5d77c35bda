import pytest

from rankandfile.errors import Invalid
from rankandfile.games.konsei.game import GAME
from tests.games.konsei.field import (
    a_season_later,
    battle,
    chief,
    errand,
    fact,
    lord,
    sheet,
    squad,
    survivor,
    veterans,
)

JIRO = {"name": "Jiro", "skill": "Carpentry"}


def said(proposal):
    return " ".join(proposal.remarks)


def test_a_routed_squad_keeps_everything_and_deploys_again_at_cohesion_one():
    bout = battle(lord(), squad(manuals=["Archery Manual"]), chief())
    bout.enter("b -2", "b cohesion -3")
    kept = survivor(bout, "b")
    again = battle(lord(), {"side": "party", **GAME.keys_of(kept)}, chief())
    assert (fact(again, "b", "wounds"), fact(again, "b", "cohesion"), kept.manuals) == (3, 1, ("Archery Manual",))


def test_deferred_losses_are_settled_when_the_battle_ends():
    bout = battle(lord(), veterans(), chief())
    bout.enter("b area 2", "c -3")
    assert survivor(bout, "b").cohesion == 4 - 2 + 1


def test_a_destroyed_squad_loses_its_lieutenant_and_manuals_and_re_forms_in_a_season():
    bout = battle(lord(), squad(lieutenant="Gonzo", manuals=["Fuma Secret Scroll"], cohesion=2), chief())
    bout.enter("b -5")
    lost = survivor(bout, "b")
    assert (lost.lost, lost.reforming, lost.lieutenant, lost.manuals) == (5, 1, None, ())
    assert battle(lord(), {"side": "party", **GAME.keys_of(lost)}, chief()).look("b").status == "Destroyed"
    back = a_season_later(lost)
    assert (back.name, back.lost, back.reforming, back.cohesion) == ("Squad", 0, 0, None)


def test_the_commander_logs_the_loss_and_a_slot_stays_empty_meanwhile():
    bout = battle(lord(squad_slots=1, gold=10), squad(), chief(), name="Seta")
    bout.enter("b -5")
    bereft = survivor(bout, "a")
    assert ([(e.name, e.battle, e.seasons) for e in bereft.lost_squads], bereft.gold) == ([("Squad", "Seta", 1)], 7)
    for commander, warned in ((bereft, True), (a_season_later(bereft), False)):
        fight = battle({"side": "party", **GAME.keys_of(commander)}, squad(), chief()).fight
        assert any("held empty" in line for line in GAME.guidance(fight)) is warned
        assert len(commander.lost_squads) == 1


def test_a_rest_restores_cohesion_and_a_season_the_ranks():
    worn = sheet(squad(lost=3, cohesion=1))
    (rested,), _ = errand("rest", worn)
    assert (rested.lost, rested.cohesion) == (2, None)
    assert a_season_later(worn).lost == 0


@pytest.mark.parametrize(("minions", "left"), [(3, 2), (4, 3), (5, 3), (6, 4)])
def test_minions_advance_to_fewer_veterans(minions, left):
    (risen,), proposal = errand("advance They held the bridge", sheet(squad(headcount=minions, battles=3)))
    assert (risen.name, risen.grade, risen.headcount, said(proposal)) == (
        "Squad",
        "veteran",
        left,
        "They held the bridge",
    )


def test_advancement_asks_for_battles_and_a_story():
    _, proposal = errand("advance", sheet(squad(battles=2)))
    assert "needs 3" in said(proposal)
    assert "believable" in said(proposal)


def test_training_takes_five_gold_and_a_season():
    (payer, pupils), _ = errand("train", sheet(lord(gold=8)), sheet(squad()))
    assert (payer.gold, pupils.grade, a_season_later(pupils).grade) == (3, "minion", "veteran")


def test_a_proven_veteran_yields_an_elite_and_its_specialist_is_first_in_line():
    _, proposal = errand("advance The castle held", sheet(veterans(proven=True, specialist=JIRO)))
    ((count, elite),) = proposal.made
    assert (count, elite.name, GAME.keys_of(elite)["kind"], "needs" in said(proposal)) == (1, "Jiro", "elite", False)


@pytest.mark.parametrize(("faces", "manuals"), [("6,4", ()), ("6,5", ("Archery Manual",))])
def test_copying_needs_thirteen_with_wisdom_and_costs_five_gold_either_way(faces, manuals):
    (scribe, readers), _ = errand("copy archery", sheet(lord(wisdom=2, gold=5)), sheet(squad()), dice=[faces])
    assert (scribe.gold, readers.manuals) == (0, manuals)


def test_a_secret_manual_is_handed_on_but_never_copied():
    holder, other = sheet(squad(name="Holder", manuals="fuma secret")), sheet(squad())
    with pytest.raises(Invalid, match="cannot be copied"):
        errand("copy fuma", sheet(lord()), other)
    (holder, other), _ = errand("equip fuma", holder, other)
    assert (holder.manuals, other.manuals) == ((), ("Fuma Secret Scroll",))


@pytest.mark.parametrize(("held", "warned"), [("archery", False), ("archery, fuma secret", True)])
def test_two_manuals_of_either_kind_are_the_limit(held, warned):
    _, proposal = errand("equip sutra primer", sheet(veterans(manuals=held)))
    assert ("limit is 2" in said(proposal)) is warned


@pytest.mark.parametrize(
    ("faces", "found"),
    [("5,3", None), ("5,4", ("novice", None)), ("5,5", ("trained", None)), ("10,10", ("trained", "Masonry"))],
)
def test_the_specialist_check_adds_fate_and_fortune_against_eleven(faces, found):
    line = "specialist Carpentry Jiro related Masonry"
    (_, searched), _ = errand(line, sheet(lord(fate=1, fortune=1)), sheet(squad()), dice=[faces])
    assert (searched.specialist and (searched.specialist.level, searched.specialist.related)) == found


def test_a_failed_check_bars_proficiency_in_the_scene():
    (_, searched), _ = errand("specialist Sailing Gonta scene ford", sheet(lord()), sheet(squad()), dice=["3"])
    assert "one scene" in said(errand("proficiency scene ford", searched)[1])
    assert "one scene" not in said(errand("proficiency scene gate", searched)[1])


def test_a_second_specialist_and_a_skilled_bystander_are_noticed():
    _, proposal = errand("specialist Sailing Gonta present", sheet(lord()), sheet(squad(specialist=JIRO)))
    assert "can have only one" in said(proposal)
    assert "no PC or major NPC" in said(proposal)


@pytest.mark.parametrize("line", ["b cohesion -3", "b destroy"])
@pytest.mark.parametrize(("faces", "lives"), [("5,4", False), ("6,4", True)])
def test_a_specialist_survives_on_fate_without_fortune(line, faces, lives):
    bout = battle(lord(fate=1, fortune=3), squad(specialist=JIRO), chief())
    bout.enter("a fate", f"{line} = {faces}")
    assert bool(survivor(bout, "b").specialist) is lives


@pytest.mark.parametrize(("faces", "word"), [("6,4", "fails"), ("6,5", "succeeds")])
def test_background_proficiency_is_a_plain_roll(faces, word):
    assert said(errand("proficiency", sheet(squad(background="engineers")), dice=[faces])[1]) == f"Squad {word}."


def test_a_specific_rule_takes_the_place_of_proficiency():
    assert "comes first" in said(errand("proficiency specific", sheet(squad()))[1])


def test_a_specialist_who_is_promoted_leaves_the_squad():
    before = sheet(veterans(specialist={"name": "Jiro", "skill": "Carpentry"}))
    (left,), proposal = errand("advance They held the bridge", before)
    assert (left.specialist, proposal.made[0][1].name) == (None, "Jiro")
