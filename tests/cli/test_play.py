import subprocess
import sys
from pathlib import Path

import pytest

import rankandfile as rf

FORD = """
game = "l5r4"
name = "The ford"

[[units]]
side = "party"
use = "Typical Bushi 3"
name = "Hida"

[[units]]
key = "a"
use = "Ashigaru Squad"
"""


@pytest.fixture
def ford(tmp_path):
    (tmp_path / "ford.toml").write_text(FORD)
    return tmp_path / "ford.toml"


def sizes(ran):
    (board,) = ran.json
    return {unit["key"]: unit["size"] for unit in board["units"] if "size" in unit}


def test_the_fixed_lines_work_from_a_pipe(command, ford):
    ran = command("play", ford, "--json", typed=["a 34 r2", "", "a area 3k3", "a -3", "undo", "+2 town guard", "next"])
    assert (ran.status, sizes(ran)) == (0, {"a": 4, "c": 5, "d": 5})


def test_with_no_encounter_the_latest_fight_resumes(command, ford):
    command("play", ford, typed=["a -3"])
    assert sizes(command("play", "--json", typed=["a -1"])) == {"a": 6}


@pytest.mark.parametrize(
    ("then", "left"), [("yes", {"a": 9, "c": 2}), ("no", {"a": 6, "c": 5}), ("c -1", {"a": 6, "c": 4})]
)
def test_fix_finds_the_entry_most_like_its_line_and_waits_for_a_yes(command, ford, then, left):
    ran = command("play", ford, "--json", typed=["+1 town guard", "a -3", "a -1", "fix c -3", then])
    assert (ran.status, sizes(ran)) == (0, left)


def test_fix_asks_for_a_roll_that_the_old_entry_did_not_make(command, ford):
    command("play", ford, typed=["a attack hida = 3"])
    ran = command("play", typed=["fix a attack hida =", "4", "yes", "log", "fix a hide", "fix"])
    assert "4 against" in ran.out.partition("The entry is fixed.")[2]
    assert "no earlier `hide`" in ran.err
    assert "say what the entry should have been" in ran.err


def test_a_word_that_asks_is_told_to_come_first(command, ford):
    assert "`odds` is no entry. It begins a line" in command("play", ford, typed=["a odds"]).err


def test_a_bad_line_is_named_and_the_rest_go_on(command, ford):
    ran = command("play", ford, "--json", typed=["a -1", "a atack", "a -1"])
    assert (ran.status, sizes(ran)) == (1, {"a": 8})
    assert ran.err.startswith('line 2: unknown word "atack". Did you mean "attack"?')


def test_the_working_the_odds_and_an_earlier_round_are_one_request_away(command, ford):
    ran = command("play", ford, typed=["a 34 r2", "why", "why a", "odds hida a", "help area", "auto", "board 1", "log"])
    assert ran.status == 0
    for wanted in (
        "32 = ATN 22 + raises 10",
        "22 = 5 + threat 10 + Defense 2",
        "best",
        "a area 3k3",
        "ford: round 1\n",
    ):
        assert wanted in ran.out


@pytest.mark.parametrize("game_id", rf.GAME_IDS)
def test_each_sample_plays_to_its_end(command, game_id):
    assert command("play", game_id, "--seed", 1, "--json", typed=["auto"]).json[0]["over"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (('key = "a"', "size = -2"), "unit 2 (Ashigaru Squad): size: should be greater than"),
        (('key = "a"', "thret = 2"), 'unknown key "thret". Did you mean "threat"?'),
        (('key = "a"', "hiden = true"), 'unknown key "hiden". Did you mean "hidden"?'),
        (('key = "a"', 'traits = ["Durabel"]'), 'Did you mean "Durable"?'),
        (('key = "a"', "count = 1000000000"), "count: should be less than or equal to 500"),
        (('key = "a"', "key = "), "line 11"),
        (('"l5r4"', '"l5r3"'), 'game: unknown game "l5r3". Did you mean "l5r4"?'),
    ],
)
def test_a_bad_encounter_gets_one_message_with_the_place(command, ford, change, message):
    ford.write_text(FORD.replace(*change))
    ran = command("play", ford, "--campaign", "new.campaign")
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert ran.err.startswith(str(ford))
    assert message in ran.err
    assert not Path("new.campaign").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_encounter_reads_the_same_however_it_was_saved(command, ford, encoding):
    text = FORD.replace("Hida", "Kakita Amélie’s yojimbo").replace("side =", "Side =").replace("party", "Party")
    ford.write_text(text, encoding=encoding, newline="\r\n")
    hero = command("play", ford, "--json").json[0]["units"][0]
    assert (hero["name"], hero["side"]) == ("Kakita Amélie’s yojimbo", "party")


def test_a_name_cannot_drive_the_terminal(command, ford):
    ford.write_text(FORD.replace("Hida", r"[red]Hida\u001b[2J"))
    shown = command("play", ford).out
    assert "[red]Hida" in shown
    assert "\x1b" not in shown


def test_every_acknowledged_entry_survives_a_kill(ford, tmp_path):
    campaign = tmp_path / "kept.campaign"
    arguments = [sys.executable, "-m", "rankandfile", "play", ford, "--campaign", campaign]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as playing:
        playing.stdin.write("".join(f"note {number}\n" for number in range(200)))
        playing.stdin.flush()
        acknowledged = [playing.stdout.readline().strip() for _ in range(20)]
        playing.kill()
    with rf.Campaign(campaign) as reopened:
        assert [str(step.lines[0]) for step in reopened.fight().steps()[1:21]] == acknowledged


def test_a_comment_is_no_answer_and_what_is_amiss_goes_to_standard_error(command, ford):
    ran = command("play", ford, "--json", typed=["b attack a r9 =", "# a low roll", "5", "b attack a ="])
    assert sizes(ran) == {"a": 10}
    assert [line.split(":")[0] for line in ran.err.splitlines()] == ["Warning", "Still waiting for"]
