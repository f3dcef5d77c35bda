"""Fixtures for the GM screen: `client` for most tests, and `server` with `page` or `phone` for those in a browser.

def test_a_blow_lands(server, page):
    server.start(page, "l5r4")  # the sample fight; or pass an Encounter
    enter(page, "e 34 r2")
    expect(page.locator("#unit-e")).to_contain_text("7/10")
"""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_WAIT_MS = 15_000


def new_desk():
    """A desk that shares on loopback only."""
    from rankandfile.web.desk import Desk
    from rankandfile.web.listener import LOOPBACK

    return Desk(players_host=LOOPBACK)


def open_campaign(desk, game):
    """Open the default campaign of a game."""
    from rankandfile.campaign.home import campaign_path

    return desk.open(campaign_path(game), game)


def start_fight(desk, game_or_encounter, seed=1):
    """Begin an encounter, or a game's sample, in that game's default campaign."""
    from rankandfile.files.encounters import sample

    encounter = sample(game_or_encounter) if isinstance(game_or_encounter, str) else game_or_encounter
    is_open = desk.campaign and desk.campaign.game.id == encounter.game
    return (desk.campaign if is_open else open_campaign(desk, encounter.game)).start(encounter, seed)


class Server:
    """The GM screen on a loopback port. `desk.campaign` is the campaign that it shows."""

    def __init__(self):
        self._listen(new_desk(), 0)

    def open(self, game):
        return open_campaign(self.desk, game)

    def start(self, page, game_or_encounter, seed=1):
        """Begin a fight, and bring it up on a page."""
        fight = start_fight(self.desk, game_or_encounter, seed)
        page.goto(f"{self.address}/fights/{fight.id}")
        return fight

    def restart(self):
        """Stop, and start afresh on the same port and file."""
        self.stop()
        desk = new_desk()
        desk.open(self.desk.campaign.path)
        self._listen(desk, self._listener.port)

    def stop(self):
        self.desk.closing.set()
        self._listener.stop()

    def _listen(self, desk, port):
        from rankandfile.web.app import create_app
        from rankandfile.web.listener import Listener

        self.desk = desk
        self._listener = Listener(create_app(desk), port=port)
        self.address = self._listener.address


def enter(page, line):
    """Type a line into the command bar, and wait for its answer."""
    page.fill("#line", line)
    page.press("#line", "Enter")
    settled(page)


def settled(page):
    """Wait until the fight screen has no entry in hand."""
    page.wait_for_selector("main:not([aria-busy])")


def serious_findings(page):
    """What axe finds to be serious or critical on a page."""
    from axe_playwright_python.sync_playwright import Axe

    violations = Axe().run(page).response["violations"]
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    return [f"{found['id']}: {node['html'][:200]}" for found in serious for node in found["nodes"]]


@pytest.fixture
def short_forecasts(monkeypatch):
    """Fewer fights, played in threads, so that no test waits for a process to start."""
    from rankandfile.web.prepare import forecasts

    monkeypatch.setattr("rankandfile.analysis.crew.worker_pool", ThreadPoolExecutor)
    monkeypatch.setattr(forecasts, "FIGHTS", 40)
    monkeypatch.setattr(forecasts, "FIGHTS_EACH_OTHER_WAY", 10)


@pytest.fixture
def desk(data_folder):
    """Its workers are threads, so that no test waits for a process to start."""
    desk = new_desk()
    desk.pool = ThreadPoolExecutor(2)
    return desk


@pytest.fixture
def client(desk):
    """A test client over `desk`, with no campaign open yet."""
    from fastapi.testclient import TestClient

    from rankandfile.web.app import create_app

    with TestClient(create_app(desk), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def server(data_folder, short_forecasts):
    server = Server()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, or else Playwright's own, which is fetched if it is missing."""
    from playwright.sync_api import sync_playwright

    found = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        if not (found or Path(playwright.chromium.executable_path).exists()):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
        browser = playwright.chromium.launch(executable_path=found, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A laptop's browser. A script error fails the test."""
    yield from _page(browser, viewport={"width": 1366, "height": 650})


@pytest.fixture
def tablet(browser):
    """A tablet's browser, held upright."""
    yield from _page(browser, viewport={"width": 820, "height": 1100}, has_touch=True, is_mobile=True)


@pytest.fixture
def phone(browser):
    """A phone's browser, which can `tap`."""
    yield from _page(browser, viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)


def _page(browser, **device):
    from playwright.sync_api import expect

    expect.set_options(timeout=_WAIT_MS)
    context, errors = browser.new_context(**device), []
    context.set_default_timeout(_WAIT_MS)
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert not errors
