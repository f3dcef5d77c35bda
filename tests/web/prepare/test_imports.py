ROWS = "Name\tThreat\tSize\tMotto\nGate guard\t2\t8\t\nRiver watch\t1\t5\tNever dry"


def pasted(gm, text, **query):
    return gm.open("/import", **query).press("Read", {"text": text})


def test_pasted_rows_are_previewed_and_kept_only_when_added(gm):
    page = pasted(gm, ROWS, to="roster")
    assert page.texts("section > header h2") == ["Gate guard", "River watch"]
    assert "Never dry" in page.text("#remarks-1")
    assert not gm.campaign.roster
    assert page.press("Add to the roster").notice == "2 new in the roster."
    assert gm.campaign.roster["Gate guard"]["size"] == 8


def test_importing_twice_makes_no_twin(gm):
    for _ in range(2):
        pasted(gm, ROWS).press("Add to the library")
    assert list(gm.campaign.library.own) == ["Gate guard", "River watch"]


def test_a_namesake_is_replaced_only_when_asked(gm):
    gm.campaign.library.own.add({"name": "Gate guard", "threat": 5, "size": 2})
    page = pasted(gm, ROWS)
    page.press("Add to the library")
    assert gm.campaign.library["Gate guard"]["threat"] == 5
    page.press("Add to the library", {"do.0": "replace"})
    assert gm.campaign.library["Gate guard"]["threat"] == 2
    assert len(gm.campaign.library.own) == 2


def test_a_creature_is_imported_as_a_score_under_the_scores_name_and_only_once(visit):
    gm = visit("pf1")
    for standing in ("Add it", "Already there"):
        page = pasted(gm, "Name,hp,AC\nRaider,7,13")
        score = page.edit("#arrival-0 [data-live]", {"key.as": "score"})
        assert score.texts("option")[0] == standing
        assert "70 /70" in score.text(".track")  # ten times a member's
        page.press("Add to the library", {"keys.0": score.attribute("[name='keys.0']", "value")})
    assert {name: keys["as"] for name, keys in gm.campaign.library.own.items()} == {"Raider Score": "score"}


def test_a_row_that_was_taken_for_a_squad_becomes_a_lord_at_a_tap(visit):
    page = pasted(visit("konsei"), "Name,Weapon\nAkane,Yari")
    assert page.attribute("[name='key.kind'][checked]", "value") == "squad"
    assert "Lord, Yari" in page.edit("#arrival-0 [data-live]", {"key.kind": "lord"}).text()


def test_one_field_is_fixed(gm):
    page = pasted(gm, "Name,Threat,Size\nGate guard,22,8")
    assert "Threat" in page.text("#remarks-0")
    assert not page.texts("[name='do.0']")
    fixed = page.edit("#arrival-0 [data-live]", {"key.threat": 2, "other_key": "Weapons", "other_value": "yari"})
    page.press("Add to the library", {"do.0": "add", "keys.0": fixed.attribute("[name='keys.0']", "value")})
    kept = gm.campaign.library["Gate guard"]
    assert (kept["threat"], kept["weapons"]) == (2, ["yari"])


def test_a_bad_file_is_reported_and_the_rest_go_on(gm):
    files = [("files", ("notes.txt", b"Buy milk")), ("files", ("guards.tsv", ROWS.encode("utf-16")))]
    page = gm.open("/import").press("Read", files=files)
    assert page.text("[role=alert].callout").startswith("notes.txt: ")
    assert len(page.texts("[name^='do.']")) == 2


def test_a_long_import_fetches_a_units_fields_on_request(gm):
    page = pasted(gm, "Name,Threat,Size\n" + "\n".join(f"Squad {number},1,{number}" for number in range(1, 13)))
    assert not page.texts("[name='key.size']")
    assert page.press("Check its fields").attribute("[name='key.size']", "value") == "1"


def test_what_is_pasted_on_an_encounter_joins_its_foes(gm):
    page = gm.editor()
    answer = gm.client.post(page.attribute("#drop", "action"), data={"text": ROWS})
    type(page)(gm.client, answer).press("Add to the library and the encounter")
    assert [(line.use, line.side) for line in gm.campaign.encounter("Ford").units] == [
        ("Gate guard", "foes"),
        ("River watch", "foes"),
    ]


def test_a_roster_saved_as_csv_comes_back_with_its_owners(gm):
    gm.campaign.roster.add({"name": "足軽", "threat": 2, "size": 6, "lost": 1, "weapons": ["yari", "katana"]}, "Sam")
    file = gm.open("/roster").follow("Save as CSV").response.content
    before = gm.campaign.roster.delete("足軽")
    gm.open("/import", to="roster").press("Read", files={"files": ("roster.csv", file)}).press("Add to the roster")
    after = gm.campaign.roster.thing("足軽")
    assert (after.keys, after.owner) == (before.keys, "Sam")
