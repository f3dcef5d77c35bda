"""What happens at the table, in each game's sample: typed on a laptop, tapped on a tablet, and counted in the manual.

A play is steps parted by " | ". `@e` taps a unit, `+e` ticks it, `[total]` taps a box, `(2)` taps a choice, "34" is
typed, <Control+z> is a shortcut, and other words are a button's.
"""

import re
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from rankandfile.engine.typed_line import aside
from rankandfile.games import GAME_IDS
from tests.browser import settled, start_fight


class Play(NamedTuple):
    before: str
    keys: str
    taps: str
    shows: str


def initiative(one, other):
    keys = f'"{one},{other} init 23 18⏎" | <Control+Enter>'
    return Play("", keys, f'[{one}] | "23⏎18" | Roll the rest and begin', "calls initiative: 18")


def own_roll(before, line, taps, *rolls, shows="misses"):
    dice = " | ".join(f'"{roll}⏎"' for roll in rolls)
    return Play(f"{before}; dice typed", f'"{line}⏎" | {dice}', f"{taps} | {dice}", shows)


def odds(before, unit, foe, shows):
    return Play(before, f'"odds {unit} {foe}⏎"', f"@{unit} | Odds | ({foe})", shows)


def wrong_target(blow, meant, name):
    keys, taps = f'"fix {meant}{blow[1:]}⏎" | "⏎"', f"Fix {blow} | {name} | Accept the change"
    return Play(f"next; {blow}; next", keys, taps, "fixed")


def bridge(one, other):
    return Play("next", f'"{one},{other} -2 bridge⏎"', f'+{one} | +{other} | (2) | "bridge⏎"', "Ruling: bridge")


RESULTS = "#board, #log li:nth-child(-n + 2), #notice, #pane-odds:not([aria-busy])"
SKIRMISH = "next; a hold 5; next"
PLAYS = {
    "Initiative is called out": {
        "l5r4": initiative("a", "b"),
        "gunso": Play(SKIRMISH, '"b initiative 7⏎"', '@b | Initiative | "7⏎"', "calls initiative: 7"),
        "pf1": initiative("b", "c"),
        "ars5": initiative("a", "b"),
    },
    "A player's blow": {
        "l5r4": Play("next", '"e 34 r2⏎"', '@e | [total] | "34" | 2', "3 fall, 7 left"),
        "gunso": Play(SKIRMISH, '"b strike fire 4⏎"', '@b | [rolled] | "4" | fire', "Matsu Kei hits"),
        "pf1": Play("next", '"a dmg 40⏎"', '@a | [amount] | "40" | Do it', "96/120"),
        "ars5": Play("next", '"d 60 d7⏎"', '@d | [total] | "60⏎" | "7⏎"', "advantage"),
        "konsei": Play("next", '"g 14⏎"', '@g | [total] | "14" | Do it', "4/5"),
    },
    "A squad attacks, out of turn": {
        "l5r4": Play("next", '"e attack a⏎"', "@e | Attack | Mirumoto", "Bandit spears A"),
        "gunso": Play(SKIRMISH, '"b struck⏎"', "@b | Is struck by the troops", "Matsu Kei"),
        "pf1": Play("next", '"g attack b⏎"', "@g | Attack: greatclub | Fighter", "greatclub"),
        "ars5": Play("next", '"d attack a⏎"', "@d | Attack | Albert's Turb", "Albert's Turb"),
        "konsei": Play("next", '"g attack a⏎"', "@g | Attack, 2 Energy | Ashigaru Spears", "Ashigaru Spears"),
    },
    "The same, on the GM's roll": {
        "l5r4": own_roll("next", "e attack a", "@e | Attack | Mirumoto", 3),
        "gunso": own_roll(SKIRMISH, "b struck", "@b | Is struck by the troops", 0),
        "pf1": own_roll("next", "g attack b", "@g | Attack: greatclub | Fighter", 2),
        "ars5": own_roll("next", "d attack a", "@d | Attack | Albert's Turb", 2, 20, shows="Attack 2"),
        "konsei": own_roll("next", "g attack a", "@g | Attack, 2 Energy | Ashigaru Spears", 3),
    },
    "The odds of each choice": {
        "l5r4": odds("next", "b", "e", "Raises against Bandit spears A"),
        "gunso": Play(SKIRMISH, '"odds b⏎"', "@b | Odds", "Chance"),
        "pf1": odds("next", "b", "g", "against Ogre"),
        "ars5": odds("next", "b", "d", "on Bandit gang B"),
        "konsei": odds("next", "a", "h", "on Bandit Band B"),
    },
    "Undo": dict.fromkeys(GAME_IDS, Play("a -1", "<Control+z>", "Undo", 'Undid "a -1"')),
    "An earlier blow fell on another": {
        "l5r4": wrong_target("e 34 r2", "f", "Bandit spears B"),
        "gunso": wrong_target("f hit 7", "g", "Veteran Bandit B"),
        "pf1": wrong_target("a dmg 40", "f", "Zombie Score B"),
        "ars5": wrong_target("c dmg 20", "d", "Bandit gang B"),
        "konsei": wrong_target("g 14", "h", "Bandit Band B"),
    },
    "Losses to two, with a note": {
        game: bridge(*keys) for game, keys in zip(GAME_IDS, ("ef", "fg", "af", "cd", "gh"), strict=True)
    },
    "A broken squad holds": {
        "l5r4": Play("e -9", '"!"', "It holds", "holds"),
        "ars5": Play("c -5", '"!"', "Re-form", "forming"),
        "konsei": Play("g cohesion -3", '"!"', "It holds after all", "holds after all"),
    },
    "An area effect on two": {
        "l5r4": Play("next", '"e,f area 3k3⏎"', "+e | +f | 3k3", "3 fall, 7 left"),
        "pf1": Play("next", '"a,f dmg 20 area fire saved f⏎"', '+a | +f | (Zombie Score B) | "20⏎"', "80/120"),
        "ars5": Play("next", '"c,d spell 15⏎"', '+c | +d | [damage] | "15⏎"', "A spell strikes Bandit gang B"),
        "konsei": Play("next", '"g,h area⏎"', "+g | +h | 1", "4/5"),
    },
}


def target(page, step):
    pane = page.locator("main")
    match step[0]:
        case "@":
            return page.locator(f"#unit-{step[1:]} a")
        case "+":
            return page.locator(f"[data-tick={step[1:]}]")
        case "[":
            return pane.locator(f"input[name={step[1:-1]}]:visible")
        case "(":
            return pane.locator(".chip:visible", has_text=re.compile(rf"\b{step[1:-1]}\s*$"))
    words = re.compile(rf"^[\s!]*{re.escape(step)}( limit)?\s*$")
    found = pane.locator(":is(button, summary, a, .tabs label):not(#board *):visible")
    return found.filter(has_text=words).or_(pane.locator(f'button[aria-label="{step}"]'))


def after(server, game, lines):
    fight = start_fight(server.desk, game)
    for line in filter(None, lines):
        fight.enter(line)
    return fight


def played(server, page, game, play, steps):
    """The board that some steps lead to."""
    fight = after(server, game, play.before.split("; "))
    page.goto(f"{server.address}/fights/{fight.id}")
    for step in steps.split(" | "):
        if step[0] == "<":
            page.keyboard.press(step[1:-1])
        elif step[0] == '"':
            expect(page.locator(":is(input, button):focus:not([aria-busy] *)")).to_be_visible()
            page.keyboard.type(step[1:-1].replace("⏎", "\n"))
        else:
            target(page, step).first.click()
        if step.startswith('"fix'):
            page.wait_for_url("**/steps/**")
        settled(page)
    expect(page.locator(RESULTS).filter(has_text=play.shows).first).to_be_visible()
    assert not fight.question
    return fight.board


def typed(server, page, game, play):
    """The same for a play's keys. The bar hands on an entry alike in every game, so the first alone needs a page."""
    lines = re.findall('"(.+?)⏎"', play.keys)
    if game == GAME_IDS[0] or "<" in play.keys or not lines or aside(lines[0]):
        return played(server, page, game, play, play.keys)
    return after(server, game, play.before.split("; ") + lines).board


def counts(play):
    keys = sum(len(step) - 2 if step[0] == '"' else 1 for step in play.keys.split(" | "))
    return keys, sum(step[0] != '"' for step in play.taps.split(" | "))


def test_keys_and_taps_do_the_same(server, page, tablet, pytestconfig):
    for number, (row, plays) in enumerate(PLAYS.items()):
        # A browser is slow, so the games take the rows in turn.
        for game in plays if pytestconfig.getoption("every_game") else [list(plays)[number % len(plays)]]:
            play = plays[game]
            assert played(server, tablet, game, play, play.taps) == typed(server, page, game, play), (row, game)


@pytest.mark.parametrize("row", PLAYS)
def test_three_taps_are_enough_and_the_manual_has_the_counts(row):
    found = {game: counts(play) for game, play in PLAYS[row].items()}
    assert max(taps for _, taps in found.values()) <= 3
    cells = ["{} / {}".format(*found[game]) if game in found else "" for game in GAME_IDS]
    manual = (Path(__file__).parents[2] / "docs/screen.md").read_text(encoding="utf-8")
    assert " ".join(f"| {row} | {' | '.join(cells)} |".split()) in manual
