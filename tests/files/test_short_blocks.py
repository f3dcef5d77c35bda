"""Stat blocks as GMs jot them down: a line or three each, one after another."""

import pytest

ORC = ["Orc", "hp 6", "AC 13", "Melee falchion +5 (2d4+4)"]
RAT = ["Giant Rat", "hp 5", "AC 14", "Melee bite +1 (1d4)"]


@pytest.mark.parametrize("joint", [", ", " / ", " | ", "\t", "\n"])
def test_each_of_a_list_of_creatures_keeps_its_own_figures(read, joint):
    assert [(each.keys, each.unread) for each in read("pf1", f"{joint.join(ORC)}\n{joint.join(RAT)}")] == [
        ({"name": "Orc", "hp": 6, "ac": 13, "melee": "falchion +5 (2d4+4)"}, ()),
        ({"name": "Giant Rat", "hp": 5, "ac": 14, "melee": "bite +1 (1d4)"}, ()),
    ]


def test_a_creature_that_cannot_be_parted_from_the_one_before_is_reported(read):
    (orc,) = read("pf1", "Orc\nAC 13, hp 6\nWill +0\nrat\nAC 14, hp 5")
    assert orc.unread == ("rat AC 14, hp 5",)


def test_a_slash_parts_cells_but_not_one_entry(read):
    (orc,) = read("pf1", "Orc / AC / 13 / hp 6 / DR 5 / silver / Melee axe +6 / +1 (1d8 / x3) / CMB / CMD +4 / 14")
    assert orc.keys == {
        "name": "Orc",
        "ac": 13,
        "hp": 6,
        "cmb": 4,
        "cmd": 14,
        "dr": "5 / silver",
        "melee": "axe +6 / +1 (1d8 / x3)",
    }


def test_the_modifier_beside_a_score_is_no_news(read):
    (orc,) = read("pf1", "Orc\nAC: 13 (Touch: 10, Flat-footed: 13)\nHP: 6\nSTR\n17\n( +3 )\nDEX 8 –1")
    assert (orc.keys["strength"], orc.keys["dexterity"], orc.unread) == (17, 8, ())
    assert "ac_notes" not in orc.keys


@pytest.mark.parametrize(
    ("game_id", "layout", "key"),
    [
        ("l5r4", "{name}: Attack 5k4, Damage 8k3, ATN {figure}\n", "armor_tn"),
        ("l5r4", "{name} / Attack: 5k4 / Damage: 8k3 / ATN: {figure}\n", "armor_tn"),
        ("l5r4", "{name}\nAttack: 5k4\nDamage: 8k3\nATN: {figure}\n\n", "armor_tn"),
        ("l5r4", "{name}\nSize: {figure}\nThreat Rating: 1\n\n", "size"),
        ("ars5", "{name}\nSoak: +{figure}\nCombat: Claws: Init +2, Attack +11, Defense +9, Damage +1\n\n", "soak"),
    ],
)
def test_the_next_block_begins_as_the_last_did(read, game_id, layout, key):
    text = layout.format(name="Wolf", figure=10) + layout.format(name="Bear", figure=15)
    assert [(each.keys["name"], each.keys[key]) for each in read(game_id, text)] == [("Wolf", 10), ("Bear", 15)]
