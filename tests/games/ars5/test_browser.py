from playwright.sync_api import expect

from rankandfile.engine.encounter import Encounter
from rankandfile.games.ars5.game import GAME
from tests.browser import enter, settled
from tests.games.ars5.people import man


def test_a_group_forms_dissolves_and_re_forms(server, page):
    turb = [{**member, "side": "party"} for member in GAME.rulebook().library["Albert's Turb"]["members"]]
    server.start(page, Encounter.read({"game": "ars5", "units": [*turb, man("Ogre")]}))
    group = page.locator("#unit-g")

    enter(page, "a,b,c,d,e form leader albert trained")
    expect(group).to_contain_text("forming")
    expect(page.locator("#unit-a")).to_have_count(0)
    for line in ("next = 1 9", "next", "next"):
        enter(page, line)
    expect(group.locator(".status")).to_have_text("formed")
    expect(group).to_contain_text("+17")

    enter(page, "g dmg 34 victim cecil")
    expect(group).to_contain_text("dissolved")

    page.locator("#broken").get_by_role("button", name="Re-form").click()
    settled(page)
    expect(group).to_contain_text("forming")
    expect(group).to_contain_text("+15")
