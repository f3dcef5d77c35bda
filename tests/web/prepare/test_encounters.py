import pytest

from rankandfile.files.encounters import parse_encounter, sample
from rankandfile.games import GAME_IDS

ASHIGARU = {"use": "Ashigaru Squad"}
HIDA = {"side": "party", "kind": "character", "name": "Hida"}


def saved(gm):
    return gm.campaign.encounter("Ford").given().get("units", [])


def started(gm, page):
    page.press("Start the fight")
    return gm.campaign.fight().state


@pytest.mark.parametrize("game", GAME_IDS)
def test_an_edit_that_touches_nothing_changes_nothing(visit, game):
    gm = visit(game)
    page = gm.open("/encounters").press("Look at the sample")
    assert page.edit("#editor").response.is_success
    assert gm.campaign.encounter(1) == sample(game)


def test_three_ashi_gives_three_lettered_squads(gm):
    gm.editor().press("Add", {"typed": "3 ashi"})
    fight = started(gm, gm.open("/encounters/1"))
    assert [unit.name for unit in fight.units.values()] == [f"Ashigaru Squad {letter}" for letter in "ABC"]


def test_more_of_the_same_raises_the_number(gm):
    gm.editor(ASHIGARU).press("Add", {"typed": "2 ashi"})
    assert saved(gm) == [{**ASHIGARU, "count": 3}]


def test_an_ambiguous_name_asks_which(gm):
    page = gm.editor()
    asked = page.press("Add", {"typed": "2 ogres"})
    assert asked.texts("[name=use]") == ["2 × Lesser Ogres", "2 × True Ogres"]
    assert saved(gm) == []
    page.press("Add", {"typed": "2 ogres", "use": "True Ogres"})
    assert saved(gm) == [{"use": "True Ogres", "count": 2}]


@pytest.mark.parametrize("game", GAME_IDS)
def test_an_unknown_name_can_join_the_party_as_a_hero(visit, game):
    gm = visit(game)
    page = gm.editor()
    assert "as a name only" in page.press("Add", {"typed": "Zed"}).text()
    page.press("Add", {"typed": "Zed", "name_only": "yes"})
    (unit,) = started(gm, gm.open("/encounters/1")).units.values()
    assert (unit.name, unit.side, gm.campaign.game.is_individual(unit)) == ("Zed", "party", True)


@pytest.mark.parametrize("side", ["", "party"])
def test_a_heros_name_is_not_taken_for_a_library_unit_that_has_it_in_its_own(gm, side):
    asked = gm.editor().press("Add", {"typed": "Hida", "side": side})
    assert asked.texts("button") == ["Add “Hida” as a name only", "Hida Leandro's Large Lads"]
    assert saved(gm) == []


def test_part_of_a_name_is_enough_for_the_foes(gm):
    gm.editor().press("Add", {"typed": "ashi", "side": "foes"})
    assert saved(gm) == [ASHIGARU]


def test_two_tabs_keep_each_others_edits(visit):
    gm = visit("gunso")
    page = gm.editor({"use": "Bandit"})
    page.edit("#editor", {"units.0.hidden": "yes", "setup.foes.morale": 13, "name": "Bridge"})
    answer = page.edit("#editor", {"units.0.count": 4, "setup.foes.goal": 7})
    assert answer.attribute("[name='setup.foes.morale']", "value") == "13"
    encounter = gm.campaign.encounter("Bridge")
    assert encounter.units[0].given() == {"use": "Bandit", "hidden": True, "count": 4}
    assert encounter.setup == {"foes": {"morale": 13, "goal": 7}}


def test_an_emptied_box_or_a_lifted_tick_drops_its_key(gm):
    page = gm.editor({**ASHIGARU, "hidden": True, "disguise": "Pilgrims"}, tactics={"foes": "plain"})
    page.edit("#editor", {"units.0.hidden": None, "units.0.disguise": "", "tactics.foes": ""})
    assert (saved(gm), gm.campaign.encounter(1).tactics) == ([ASHIGARU], {})


def test_a_lines_sheet_is_built_under_the_encounters_own_house_rules(gm):
    page = gm.editor({**ASHIGARU, "traits": ["Stubborn"]}, house={"traits": {"Stubborn": {"text": "Never yields."}}})
    builder = page.follow("Open its sheet")
    assert "Never yields." in builder.text("#stat-block")
    assert "Never yields." in builder.edit("#builder", {"sheet.size": 4}).text("#stat-block")
    builder.press("Save to the encounter", {"sheet.size": 4})
    assert saved(gm)[0]["size"] == 4


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_new_encounter_can_be_made_whatever_the_roster_holds(visit, game):
    gm = visit(game)
    for keys in gm.campaign.library.values():
        gm.campaign.roster.add(keys)
    page = gm.open("/encounters").press("New encounter")
    assert len(page.texts(".p-placing")) == len(gm.campaign.library)


def test_a_new_encounter_has_the_roster_and_one_untick_leaves_a_player_out(gm):
    for name in ("Hida", "Kakita"):
        gm.open("/roster").press("Add", {"name": name})
    page = gm.open("/encounters").press("New encounter")
    page.press("Start the fight", {"units.0.present": None})
    assert [(unit.name, unit.side) for unit in gm.campaign.fight().state.units.values()] == [("Kakita", "party")]


def test_a_line_sent_before_the_scripts_have_run_leads_back_to_the_editor(gm):
    path = gm.editor().path
    answer = gm.client.post(f"{path}/units", data={"typed": "3 ashi"})
    assert (answer.url.path, "Ashigaru Squad" in answer.text) == (path, True)


def test_a_template_is_typed_after_a_name_or_picked_on_the_line(visit):
    gm = visit("pf1")
    gm.campaign.library.own.add({"name": "Wolf Squad", "hp": 1, "ac": 10})
    editor = gm.editor()
    for typed in ("2 orc scores", "1 orc", "1 wolf squad"):
        editor.press("Add", {"typed": typed})
    gm.open(editor.path).edit("#editor", {"units.1.dial.as": "squad"})
    gm.open(editor.path).press("Start the fight")
    fight = gm.campaign.fight()
    fight.enter("+1 goblin score")
    names = [row.tag.name for row in fight.board.rows]
    assert names == ["Orc Score A", "Orc Score B", "Orc Squad", "Wolf Squad", "Goblin Score"]
    assert fight.game.strength(fight.state.unit("d")) == 1


def test_a_line_is_hidden_disguised_due_later_and_given_tactics(gm):
    boxes = {"hidden": "yes", "disguise": "Pilgrims", "arrives": 3, "tactics": "plain", "dial.size": 7}
    gm.editor(HIDA, ASHIGARU).edit("#editor", {f"units.1.{box}": value for box, value in boxes.items()})
    unit = started(gm, gm.open("/encounters/1")).units["b"]
    assert (unit.tag.hidden, unit.tag.disguise, unit.tag.arrives) == (True, "Pilgrims", 3)
    assert (unit.sheet.tactics.raises, unit.sheet.size) == (0, 7)


def test_a_sides_tactics_reach_its_units(gm):
    gm.editor(ASHIGARU).edit("#editor", {"tactics.foes": "focus fire"})
    assert started(gm, gm.open("/encounters/1")).units["a"].sheet.tactics.target == "weakest"


def test_the_games_set_up_form_is_saved(visit):
    gm = visit("gunso")
    gm.editor().edit("#editor", {"setup.foes.morale": 13})
    assert gm.campaign.encounter("Ford").setup == {"foes": {"morale": 13}}


def test_a_bad_edit_names_its_line_and_saves_nothing(gm):
    assert "unit 1 (Ashigaru Squad): count" in gm.editor(ASHIGARU).edit("#editor", {"units.0.count": 0}).refusal
    assert saved(gm) == [ASHIGARU]


def test_a_removal_can_be_undone_and_a_second_tab_cannot_remove_the_wrong_line(gm):
    page = gm.editor(HIDA, ASHIGARU)
    answer = page.press("Remove Hida")
    assert "another tab" in page.press("Remove Hida").refusal
    assert saved(gm) == [ASHIGARU]
    answer.press("Undo")
    assert saved(gm) == [HIDA, ASHIGARU]


def test_a_lines_own_sheet_leaves_the_library_as_it_was(gm):
    gm.editor({**ASHIGARU, "count": 2}).follow("Open its sheet").press("Save to the encounter", {"sheet.threat": 4})
    assert [(line["threat"], line["count"]) for line in saved(gm)] == [(4, 2)]
    assert gm.campaign.library["Ashigaru Squad"]["threat"] == 2


def test_an_encounter_whose_units_were_deleted_still_opens_and_can_be_mended(gm):
    things = [gm.campaign.roster.add({"kind": "character", "name": name}) for name in ("Hida", "Kakita")]
    address = gm.editor({"roster": "Hida"}, {"roster": "Kakita"}, ASHIGARU).path
    for thing in things:
        gm.campaign.roster.delete(thing.id)
    page = gm.open(address)
    assert "Hida" in page.text("#broken")
    assert page.texts("button[disabled]") == ["Print cards", "Save as a file"]
    assert page.press("Leave out what no longer works").texts("#take-away a") == ["Print cards", "Save as a file"]
    assert [unit.name for unit in started(gm, gm.open(address)).units.values()] == ["Ashigaru Squad"]


def test_an_encounter_is_copied_deleted_and_brought_back(gm):
    gm.editor(ASHIGARU)
    gm.open("/encounters").press("Copy Ford")
    page = gm.open("/encounters").press("Delete Ford (2)")
    assert page.texts("a.p-name") == ["Ford"]
    assert page.press("Bring back").texts("a.p-name") == ["Ford (2)", "Ford"]


def test_a_saved_file_stands_alone(gm):
    for name in ("Retainers", "Porters"):
        gm.campaign.roster.add({"name": name, "threat": 2, "size": 5, "lost": 1})
    editor = gm.editor({"roster": "Retainers"}, {"roster": "Porters", "absent": True})
    file = editor.follow("Save as a file").response
    for name in ("Retainers", "Porters"):
        gm.campaign.roster.delete(name)
    assert [(line.roster, line.absent, line.sheet_keys["lost"]) for line in parse_encounter(file.content).units] == [
        (None, False, 1),
        (None, True, 1),
    ]
    assert gm.upload("/encounters/open", "ford.toml", file.content).texts(".p-placing .p-name") == [
        "Retainers",
        "Porters",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('game = "l5r4"\n[[units]]\nfile = "orc.txt"', "only on the command line"),
        ('game = "pf1"', "this is a campaign of l5r4"),
        ("game = ", "not valid TOML"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why(gm, content, cause):
    refusal = gm.upload("/encounters/open", "ford.toml", content.encode()).refusal
    assert refusal.startswith("ford.toml: ")
    assert cause in refusal
    assert not gm.campaign.encounters


def test_a_renamed_roster_unit_keeps_its_place_and_its_side(gm):
    gm.open("/roster").press("Add", {"name": "Hida"})
    address = gm.editor({"roster": "Hida"}).path
    gm.open(address).follow("Open its sheet").press("Save", {"sheet.name": "Crab Champion"})
    page = gm.open(address)
    assert page.texts(".p-placing .p-name") == ["Crab Champion"]
    assert not page.texts("#matches [name=roster]")
    listed = gm.open("/encounters")
    assert "Foes Crab Champion" in listed.text(".list")
    assert listed.press("New encounter").texts("[data-side=foes] .p-name") == ["Crab Champion"]


def test_two_groups_that_have_come_to_share_a_member_can_be_mended(visit):
    gm = visit("ars5")
    ann, bo = ({"name": name, "attack": 9, "defense": 9, "damage": 5, "soak": 4} for name in ("Ann", "Bo"))
    for name, member in (("Left", ann), ("Right", bo)):
        gm.campaign.roster.add({"kind": "group", "name": name, "members": [member, {"use": "Hunter", "count": 2}]})
    address = gm.editor({"side": "party", "roster": "Left"}, {"side": "party", "roster": "Right"}).path
    gm.campaign.roster.replace("Right", {**gm.campaign.roster["Left"], "name": "Right"})
    assert gm.open(address).press("Leave out what no longer works").texts(".p-absent .p-name") == ["Left"]
