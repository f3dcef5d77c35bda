import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankandfile.files.reading import read_data
from rankandfile.games.gunso.game import GAME

RULES = GAME.rulebook()

PDF_COPY = """Gate Warden
ADVERSARY
CONFLICT RANK: [combat]\t5

[intrigue]\t2
+2, –2 DEMEANOR - GRUFF
HONOR
ENDURANCE
GLORY
COMPOSURE
FOCUS
VIGILANCE
MARTIAL 4
MARTIAL 4
TRADE 1 TRADE 1
FAVORED WEAPONS & GEAR
Hooked Blade: Range 1–2, Damage 6, Deadli-
ness 4/6,
Razor-Edged, Wargear
Long Bow: Range 2–5, Damage 5, Deadliness 3
Gear (other): Parade armor (Physical 5)
Gear (equipped): Studded coat (Physi-

cal 3, Mundane), lantern
"""


def read(text):
    (reading,) = GAME.read(text, RULES)
    return reading


def test_a_pdf_copy_gives_what_it_states_and_asks_for_what_it_lost():
    reading = read(PDF_COPY)
    blade = {"name": "Hooked Blade", "damage": 6, "deadliness": 4, "two_handed": 6, "range": "1-2"}
    assert reading.keys == {
        "name": "Gate Warden",
        "kind": "adversary",
        "rank": 5,
        "skills": {"martial": 4, "trade": 1},
        "weapons": [
            {**blade, "qualities": ["Razor-Edged", "Wargear"]},
            {"name": "Long Bow", "damage": 5, "deadliness": 3, "range": "2-5", "skill": "ranged"},
        ],
        "armor": "Studded coat",
        "resistance": 3,
    }
    assert reading.missing == ("air", "earth", "fire", "water", "void", "endurance", "composure", "focus", "vigilance")
    assert reading.unread == ()


@pytest.mark.parametrize(
    "rings",
    [
        "Rings: Air 1, Earth 2, Fire 3, Water 4, Void 5",
        "AIR EARTH FIRE WATER VOID\n1 2 3 4 5",
        "| Air | Earth | Fire | Water | Void |\n|---|---|---|---|---|\n| 1 | 2 | 3 | 4 | 5 |",
        "Air\n1\nEarth\n2\nFire\n3\nWater\n4\nVoid\n5",
        "Void: 5\nWater: 4\nFire: 3\nEarth: 2\nAir: 1\nVoid Points: 3",
    ],
)
def test_rings_are_read_in_any_layout(rings):
    keys = read(f"Scout (Minion)\n{rings}").keys
    assert [keys[key] for key in ("name", "air", "earth", "fire", "water", "void")] == ["Scout", 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    "text",
    [
        "Demeanor: Shrewd (Air +2, Fire -2)",
        "Searing Gaze: each target must make a TN 3 Fitness check (Air 4, Fire 1).",
        "AIR\nFIRE\n3\n2",
        "3\nAIR\n2\nFIRE",
        "Air 2\nAir 3",
    ],
)
def test_a_number_that_may_not_be_a_ring_is_not_taken_for_one(text):
    assert {"air", "fire"} <= set(read(f"Oni\nAdversary\n{text}").missing)


def test_several_profiles_are_read_apart():
    readings = GAME.read(PDF_COPY + "\nPorter\nMINION\nEarth 2", RULES)
    assert [(r.keys["name"], r.keys.get("earth")) for r in readings] == [("Gate Warden", None), ("Porter", 2)]


def test_weapons_on_one_line_are_read_apart():
    line = "Weapons: Club: Range 1, Damage 5, Deadliness 2; Knife (Damage 2, Deadliness 4)"
    assert [(w["name"], w["damage"]) for w in read(f"Thug\nMinion\n{line}").keys["weapons"]] == [
        ("Club", 5),
        ("Knife", 2),
    ]


def test_infinite_composure_is_read_as_no_limit():
    assert read("Bones\nMinion\nComposure ∞, Focus 3").keys["composure"] == 0


def test_other_text_is_no_profile():
    assert GAME.read("Rice, 3 koku\nFire wood", RULES) == []


@pytest.mark.parametrize("markdown", [False, True])
def test_what_is_written_reads_back_to_the_same_figures(markdown):
    sheets = [{"name": name, **keys} for name, keys in RULES.library.items()]
    sheets += [{"name": "Fire Warden"}, {**sheets[-1], "traits": "Hardened", "overrides": {"damage": 9}}]
    for keys in sheets:
        sheet = GAME.sheet(keys, RULES)
        (reading,) = read_data(GAME, GAME.write(sheet, RULES, markdown=markdown), RULES)
        assert reading.unread == ()
        assert GAME.stat_block(GAME.sheet(reading.keys, RULES), RULES).facts == GAME.stat_block(sheet, RULES).facts


def test_markdown_shows_a_name_as_it_is():
    sheet = GAME.sheet({"name": "<b>Oni</b> [2]", "abilities": "*Iai*"}, RULES)
    written = GAME.write(sheet, RULES, markdown=True)
    assert r"\<b\>Oni\</b\> \[2\]" in written
    assert r"\*Iai\*" in written


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PDF_COPY.splitlines(), "1 2", "(", "Air,"]) | st.text(max_size=12), max_size=20))
def test_no_text_crashes_the_reader(lines):
    assert all(reading.keys for reading in GAME.read("\n".join(lines), RULES))
