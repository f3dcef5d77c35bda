import pytest

from rankandfile.games import GAME_IDS

RETAINERS = {"name": "Retainers", "threat": 2, "size": 6, "lost": 4, "commander": {"name": "Hida"}}


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_hero_needs_only_a_name_and_every_errand_has_a_form(visit, game):
    gm = visit(game)
    answer = gm.open("/roster").press("Add", {"name": "Aiko", "owner": "Sam"})
    assert answer.text("li").startswith("Aiko Sam")
    for errand in gm.campaign.game.errands:
        page = gm.open("/roster").follow(errand.verb.capitalize())
        assert page.attribute("[type=checkbox][name=chosen]", "value") == "Aiko"


def test_a_library_unit_joins_under_a_name_of_its_own_but_not_twice(gm):
    boxes = {"name": "Third Spears", "like": "ashi"}
    assert "10 /10" in gm.open("/roster").press("Add", boxes).text(".track")
    assert "on the roster already" in gm.open("/roster").press("Add", boxes).refusal


def test_saving_a_sheet_keeps_the_owner_that_another_tab_gave_it(gm):
    gm.campaign.roster.add(RETAINERS, "Sam")
    first, second = gm.open("/roster/1"), gm.open("/roster/1")
    first.press("Save", {"owner": "Kim"})
    second.press("Save", {"sheet.threat": 3})
    assert (gm.campaign.roster.thing(1).owner, gm.campaign.roster["Retainers"]["threat"]) == ("Kim", 3)
    second.press("Save", {"owner": ""})
    assert gm.campaign.roster.thing(1).owner == ""


def test_a_season_is_previewed_edited_passed_once_recorded_and_undone(gm):
    gm.campaign.roster.add(RETAINERS)
    preview = gm.open("/roster/season")
    assert gm.campaign.roster["Retainers"]["lost"] == 4
    roster = preview.press("Begin season 2", {"value.0": 1})
    assert "5 /6" in roster.text(".track")
    assert "End of season 1" in roster.text(".p-record")
    assert "already passed" in preview.press("Begin season 2").refusal
    assert "2 /6" in roster.press("Undo").text(".track")
    assert gm.campaign.season == 1


def test_an_unticked_line_is_left_out(gm):
    gm.campaign.roster.add(RETAINERS)
    gm.open("/roster/season").press("Begin season 2", {"chosen.0": None})
    assert (gm.campaign.season, gm.campaign.roster["Retainers"]["lost"]) == (2, 4)


def test_an_errand_changes_nothing_until_it_is_accepted(visit):
    gm = visit("gunso")
    gm.campaign.roster.add({"name": "Ren", "water": 2, "fatigue": 9})
    proposal = gm.open("/roster/errands/sleep").press("Work it out", {"chosen": "Ren", "errand.nights": 2})
    assert gm.campaign.roster["Ren"]["fatigue"] == 9
    proposal.press("Accept")
    assert gm.campaign.roster["Ren"]["fatigue"] == 1  # twice Water, each night


def test_seventy_zombies_become_the_foes_of_an_encounter(visit):
    gm = visit("pf1")
    proposal = gm.open("/roster/errands/split").press("Work it out", {"chosen": "zombie", "errand.creatures": 70})
    proposal.press("Make them the foes")
    lines = gm.campaign.encounter(1).units
    assert [(line.count, line.sheet_keys.get("as")) for line in lines] == [(3, "score"), (2, "squad"), (2, None)]


def test_an_errand_with_nobody_chosen_says_so(visit):
    assert "choose at least one" in visit("gunso").open("/roster/errands/sleep").press("Work it out").refusal


def test_an_errand_follows_each_tick_but_rolls_only_when_asked(visit):
    gm = visit("ars5")
    gm.campaign.roster.add({**gm.campaign.library["Hunter"], "light_wounds": 1})
    group = gm.open("/roster/errands/group").edit("form[data-live]", {"chosen": ["Hunter", "Berserker"]})
    assert "Members 2 /2" in group.text(".p-block")
    recover = gm.open("/roster/errands/recover")
    assert "calls for a roll" in recover.edit("form[data-live]", {"chosen": "Hunter"}).text()
    assert recover.press("Work it out", {"chosen": "Hunter"}).texts(".p-log li")


def test_the_ticked_names_are_offered_as_leader(visit):
    page = visit("ars5").open("/roster/errands/group")
    offered = "#" + page.attribute("[name='errand.leader']", "list") + " option"
    answer = page.edit("form[data-live]", {"chosen": ["Hunter", "Berserker"]})
    assert [option.attributes["value"] for option in answer.tree.css(offered)] == ["Hunter", "Berserker"]


def test_a_sheet_that_was_left_open_does_not_bring_back_the_fallen(gm):
    thing = gm.campaign.roster.add(RETAINERS)
    builder = gm.open(f"/roster/{thing.id}")
    gm.campaign.roster.replace(thing.id, {**RETAINERS, "lost": 5})
    builder.press("Save", {"sheet.threat": 3})
    assert (gm.campaign.roster["Retainers"]["threat"], gm.campaign.roster["Retainers"]["lost"]) == (3, 5)


def test_a_new_encounter_leaves_out_a_group_whose_members_are_in_a_newer_one(visit):
    gm = visit("ars5")
    for name in ("Ann", "Bo"):
        gm.open("/roster").press("Add", {"name": name, "like": "Hunter"})
    for leader in ("Ann", "Bo"):
        boxes = {"chosen": ["Ann", "Bo"], "errand.leader": leader}
        gm.open("/roster/errands/group").press("Work it out", boxes).press("Accept")
    page = gm.open("/encounters").press("New encounter")
    assert "Ann's group" in page.texts(".p-absent .p-name")
    assert "Bo's group" not in page.texts(".p-absent .p-name")
    assert "unticked" in page.notice
