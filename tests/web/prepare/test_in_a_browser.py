import re

from playwright.sync_api import expect

from tests.browser import enter, serious_findings

ORC = """Orc Raider CR 1/3
XP 135
CE Medium humanoid (orc)
Init +0
AC 13, touch 10, flat-footed 13
hp 6 (1d10+1)
Fort +3, Ref +0, Will -1
Melee falchion +5 (2d4+4/18-20)
"""

PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def drop(page, file):
    """Drag a file in from outside the browser."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 900, "y": 400, "data": data})


def test_a_hero_is_named_and_given_figures_and_the_forecast_follows(server, page):
    campaign = server.open("l5r4")
    campaign.encounters.add({"name": "Ford"})
    page.goto(f"{server.address}/encounters/1")
    page.keyboard.type("Hida\n")
    expect(page.get_by_role("button", name="as a name only")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Add units")).to_have_value("")
    page.keyboard.type("3 ashi\n")
    expect(page.locator("#forecast-units")).to_contain_text("Ashigaru Squad C")

    page.get_by_label("Number of Ashigaru Squad").press("ArrowDown")
    expect(page.locator("#forecast-units")).not_to_contain_text("Ashigaru Squad C")
    expect(page.get_by_label("Number of Ashigaru Squad")).to_be_focused()

    page.get_by_text("Give Hida’s own figures").click()
    assert serious_findings(page) == []
    page.fill("[name='figure.earth']", "4")
    page.keyboard.press("Enter")
    expect(page.locator("[name='figure.earth']")).to_have_count(0)
    assert campaign.encounter(1).units[0].sheet_keys["earth"] == 4


def test_an_edit_keeps_and_shows_what_another_tab_has_saved(server, page):
    campaign = server.open("l5r4")
    campaign.encounters.add({"name": "Ford", "units": [{"use": "Goblins"}]})
    page.goto(f"{server.address}/encounters/1")
    page.get_by_label("Number of Goblins").fill("2")
    expect(page.locator("#limits")).to_contain_text("Goblins: number 2")
    expect(page.locator("#figures")).to_have_value("1.count")
    campaign.encounters.replace(1, {"name": "Ford", "units": [{"use": "Goblins", "count": 5}]})
    page.get_by_label("Goblins is present").uncheck()
    expect(page.get_by_label("Number of Goblins")).to_have_value("5")
    assert campaign.encounter(1).units[0].given() == {"use": "Goblins", "count": 5, "absent": True}


def test_a_paste_and_a_dropped_file_go_to_the_preview(server, page, tmp_path):
    server.open("pf1")
    page.goto(f"{server.address}/library")
    page.evaluate(PASTE, ORC)
    page.get_by_label("HP", exact=True).fill("7")
    expect(page.locator("#arrival-0 .track")).to_contain_text("7/7")

    (tmp_path / "orc.txt").write_text(ORC)
    page.goto(f"{server.address}/roster")
    drop(page, tmp_path / "orc.txt")
    expect(page.locator("#arrival-0 .track")).to_contain_text("6/6")
    assert page.url.endswith("to=roster")


def held_back(page, script, address):
    """Open a page without one of its scripts, whose request is returned."""
    held = []
    page.route(f"**/{script}", lambda route: held.append(route))
    with page.expect_request(f"**/{script}"):
        page.goto(address, wait_until="commit")
    while not held:
        page.wait_for_timeout(20)
    return held[0]


def test_an_edit_made_before_the_scripts_have_loaded_is_not_lost(server, page):
    server.open("pf1")
    script = held_back(page, "prepare/rows.js", f"{server.address}/library/unit?name=Kobold")
    page.fill("[name='sheet.hp']", "9")
    script.continue_()
    expect(page.locator("#after .track")).to_contain_text("9/9")


def test_the_box_takes_no_line_until_the_page_can_send_it(server, page):
    server.open("l5r4").encounters.add({"name": "Ford"})
    script = held_back(page, "swap.js", f"{server.address}/encounters/1")
    page.wait_for_timeout(300)
    assert page.evaluate("document.activeElement?.name") != "typed"
    script.continue_()
    expect(page.get_by_label("Add units")).to_be_focused()


def test_a_creature_becomes_a_score_and_is_copied_out(server, page):
    campaign = server.open("pf1")
    campaign.library.own.add({"name": "Raider", "hp": 7, "ac": 13})
    page.goto(f"{server.address}/library/unit?name=Raider")
    page.select_option("[name='sheet.as']", "score")
    expect(page.locator("#after .track")).to_contain_text("70/70")  # ten times a member's
    expect(page.locator("#before .track")).to_contain_text("7/7")
    page.check("[data-tick=evasion]")
    page.locator("#after summary", has_text="AC").first.click()
    page.get_by_text("Set AC by hand").click()
    page.keyboard.type("30")
    expect(page.locator("#after")).to_contain_text("set by the GM")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#formats button:text-is('Text')")
    page.click("[data-copy]")
    expect(page.locator("#notice")).to_have_text("Copied.")
    assert "AC 30" in page.evaluate("navigator.clipboard.readText()")

    page.get_by_label("Remove this from Overrides").click()
    expect(page.locator("#after")).not_to_contain_text("set by the GM")
    page.click("button:text('Save as new')")
    page.wait_for_url("**/library")
    assert campaign.library["Raider Score"]["traits"] == ["evasion"]


def test_a_squad_carries_its_losses_through_two_fights_with_a_season_between(server, page):
    campaign = server.open("l5r4")
    campaign.roster.add({"name": "Retainers", "threat": 2, "size": 10, "commander": {"name": "Hida"}})
    campaign.encounters.add({"name": "Ford", "units": [{"side": "party", "roster": "Retainers"}, {"use": "Goblins"}]})

    def fight(size, losses):
        page.goto(f"{server.address}/encounters")
        page.get_by_role("button", name="Start Ford").click()
        expect(page.locator("#unit-a")).to_contain_text(f"{size}/10")
        enter(page, f"a -{losses}")
        page.goto(f"{page.url.partition('?')[0]}/end")
        page.get_by_role("button", name=re.compile("Accept|End the fight")).click()
        expect(page.get_by_text("Its consequences are on the roster")).to_be_visible()
        page.get_by_role("link", name="Roster", exact=True).click()

    fight(size=10, losses=4)
    expect(page.locator("#units .track")).to_contain_text("6/10")
    page.get_by_role("link", name="End the season").click()
    page.get_by_label("Lost of Retainers").fill("1")
    page.get_by_role("button", name="Begin season 2").click()
    expect(page.locator("#units .track")).to_contain_text("9/10")

    fight(size=9, losses=2)
    expect(page.locator("#units .track")).to_contain_text("7/10")
    page.get_by_text("Service record").click()
    expect(page.locator(".p-record li")).to_contain_text(["Ford", "End of season 1", "Ford"])


def test_one_click_prints_the_cards_on_the_paper_last_chosen(server, page):
    server.start(page, "l5r4")
    page.add_init_script("window.print = () => (document.title = 'printing')")
    page.goto(f"{server.address}/fights/1/cards?paper=letter")
    page.get_by_role("link", name="Back").click()
    page.get_by_role("radio", name="Table").check()
    page.get_by_role("link", name="Print cards").click()
    expect(page).to_have_title("printing")
    expect(page.locator("[aria-current]")).to_have_text("Letter")
    page.reload()
    expect(page).to_have_title("Cards: The toll gate")


def test_a_foes_losses_are_listed_once_it_is_to_join_the_roster(server, page):
    server.start(page, "l5r4").enter("e -3")
    page.goto(f"{server.address}/fights/1/end")
    losses = page.get_by_label("Lost of Bandit spears A")
    expect(losses).to_be_hidden()
    page.get_by_label("Bandit spears A: joins the roster").check()
    expect(losses).to_be_visible()
    page.get_by_role("button", name="Accept and end").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The fight has ended")
    assert server.desk.campaign.roster["Bandit spears A"]["lost"] == 3
