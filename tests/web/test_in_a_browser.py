"""The screen in Chromium: what only a real browser can show."""

from playwright.sync_api import expect

from rankandfile.campaign.campaign import Campaign
from rankandfile.games import GAME_IDS
from tests.browser import enter, serious_findings, settled, start_fight
from tests.web.table import ASHIGARU, HIDA, encounter


def tab_to(page, selector):
    """Reach something with the Tab key alone."""
    target = page.locator(selector).first
    target.wait_for()
    for _ in range(40):
        if target.evaluate("target => target === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def press(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")


def test_a_gm_prepares_fights_undoes_and_resumes_by_keyboard_alone(server, page):
    page.goto(server.address)
    tab_to(page, "input[name=name]")
    page.keyboard.type("Winter Court\n")
    press(page, "main a[href='/encounters']")
    press(page, "button:text('New encounter')")
    expect(page.locator("[name=typed]")).to_be_focused()
    page.keyboard.type("2 ashigaru squad\n")
    expect(page.locator("[name=typed]")).to_have_value("")
    page.keyboard.type("typical bushi 2")
    page.keyboard.press("Tab")
    page.keyboard.press("P")
    press(page, "#add button:text('Add')")
    expect(page.locator("[name=typed]")).to_have_value("")
    for _ in range(4):
        page.keyboard.press("Shift+Tab")
    press(page, "button:text('Start the fight')")

    expect(page.locator("#line")).to_be_focused()
    squad = page.locator(".unit", has_text="Ashigaru Squad A")
    key = squad.locator(".key").inner_text()
    page.keyboard.press("Control+Enter")
    page.keyboard.type(f"{key} 34 r2\n{key} -1\n")
    expect(squad).to_contain_text("6/10")
    page.keyboard.press("Control+z")
    expect(page.locator("#notice")).to_contain_text(f'Undid "{key} -1"')
    page.keyboard.type(f"{key} att")
    expect(page.locator("#completions")).to_contain_text("attack")
    page.keyboard.press("Tab")
    page.keyboard.type("typical =\n")
    expect(page.locator("#prompt")).to_contain_text("attack 10k2")

    server.restart()
    page.goto(server.address)
    expect(squad).to_contain_text("7/10")
    expect(page.locator("#line")).to_be_focused()
    page.keyboard.type("3\n")
    expect(page.locator("#log .newest")).to_contain_text("misses")
    page.keyboard.type("?")
    expect(page.get_by_role("dialog")).to_contain_text("Ctrl+Z")


def test_a_gm_prepares_fights_undoes_and_resumes_by_touch(server, phone):
    server.open("l5r4")
    phone.goto(server.address)
    phone.get_by_role("link", name="Prepare an encounter").tap()
    phone.get_by_role("button", name="New encounter").tap()
    for typed, side in (("ashigaru squad", "foes"), ("typical bushi 2", "party")):
        phone.fill("[name=typed]", typed)
        phone.select_option("#add select", side)
        phone.get_by_role("button", name="Add", exact=True).tap()
        expect(phone.locator("[name=typed]")).to_have_value("")
    phone.get_by_role("button", name="Start the fight").tap()

    squad = phone.locator(".unit", has_text="Ashigaru")
    squad.tap()
    phone.get_by_role("spinbutton", name="Total").fill("34")
    phone.get_by_role("button", name="2", exact=True).tap()
    expect(squad).to_contain_text("7/10")
    squad.tap()
    phone.get_by_text("Lose", exact=True).tap()
    phone.get_by_role("button", name="3", exact=True).tap()
    expect(squad).to_contain_text("4/10")
    phone.get_by_role("button", name="Undo").tap()
    expect(squad).to_contain_text("7/10")

    server.restart()
    phone.goto(server.address)
    phone.get_by_role("button", name="Redo").tap()
    expect(squad).to_contain_text("4/10")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_losses_to_several_units_are_three_taps(server, phone):
    server.start(phone, encounter())
    phone.tap("#unit-h a")
    phone.get_by_role("button", name="Close").tap()
    for name in ("Tick Ashigaru A", "Tick Ashigaru B"):
        phone.get_by_role("button", name=name).tap()
    expect(phone.locator("#inspector-head")).to_contain_text("2 units")
    phone.get_by_role("button", name="Lose 2").tap()
    expect(phone.locator(".unit", has_text="8/10")).to_have_count(2)


def test_enter_in_an_offer_does_what_its_marked_button_does(server, page):
    fight = server.start(page, "gunso")
    for line in ("next", "a hold 5", "next"):
        enter(page, line)
    offer = page.locator("#pane-act .offer").first
    marked = offer.locator("button.primary").inner_text()
    assert marked != offer.locator("button").first.inner_text()
    offer.locator("[data-cursor]").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#log .newest code")).to_contain_text(marked)
    assert fight.steps()[-1].entry.keys["rolled"] == 3


def test_twelve_units_fit_a_laptop_and_no_page_has_a_serious_fault(server, page):
    units = [{**HIDA, "key": None, "count": 4}, {**ASHIGARU, "count": 7}, {"use": "Ninja", "name": "<script>"}]
    server.start(page, encounter(*units))
    for line in ("next", "e 34 r2", "f hide", "g -10"):
        enter(page, line)
    expect(page.locator(".unit")).to_have_count(12)
    expect(page.locator("#unit-l a")).to_have_text("<script>")
    assert page.locator("#board").evaluate("board => board.scrollHeight <= board.clientHeight")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    page.click("#theme")
    assert serious_findings(page) == []
    fight = page.url
    for path in ("/end", "/players"):
        page.goto(fight + path)
        assert serious_findings(page) == [], path


def test_twelve_units_fit_a_laptop_in_every_game(server, page):
    for game in GAME_IDS:
        fight = start_fight(server.desk, game)
        for name in list(fight.state.library)[: 12 - len(fight.board.rows)]:
            fight.enter(f"+1 {name}")
        fight.enter("auto turn")
        page.goto(f"{server.address}/fights/{fight.id}")
        assert page.locator(".unit").count() >= 12
        assert page.locator("#board").evaluate("board => board.scrollHeight <= board.clientHeight"), game


def test_two_tabs_and_a_terminal_stay_in_step_and_nothing_half_typed_is_lost(server, page):
    fight = server.start(page, encounter())
    other = page.context.new_page()
    other.goto(page.url)
    page.type("#line", "b -")
    page.click("#unit-a a")
    expect(page.get_by_role("spinbutton", name="Total")).to_be_focused()
    page.keyboard.type("3")
    enter(other, "a -2")
    expect(page.locator("#unit-a")).to_contain_text("8/10")
    with Campaign(server.desk.campaign.path) as terminal:
        terminal.fight().enter("+1 ninja")
    expect(page.locator("#unit-c")).to_contain_text("Ninja")
    page.keyboard.type("4")
    expect(page.get_by_role("spinbutton", name="Total")).to_have_value("34")
    page.get_by_role("button", name="2", exact=True).dblclick(delay=60)
    expect(other.locator("#unit-a")).to_contain_text("5/10")
    page.reload()
    expect(page.locator("#line")).to_have_value("b -")
    assert len(fight.steps()) == 4


def test_players_follow_on_their_phones(server, page, phone):
    server.start(page, encounter())
    page.get_by_role("link", name="Players").click()
    page.get_by_role("button", name="Share this fight").click()
    phone.goto(page.locator("#link").inner_text())
    page.get_by_role("link", name="Back to the fight").click()
    enter(page, "a -10")
    expect(phone.locator(".unit").first).to_contain_text("defeated")


def test_an_entry_that_cannot_be_saved_is_announced_and_kept(server, page):
    server.start(page, encounter())
    server.stop()
    expect(page.locator("#alarm")).to_contain_text("not answering")
    page.keyboard.type("a -3\n")
    settled(page)
    expect(page.locator("#alarm")).to_contain_text("Not saved")
    expect(page.locator("#line")).to_have_value("a -3")
