"""The familiar order of a stat block, which the screen, the cards and the text all follow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rankandfile.games.pf1 import challenge
from rankandfile.games.pf1.blocks import Block
from rankandfile.games.pf1.sheets import Creature
from rankandfile.games.pf1.template_abilities import TITLES, template_abilities

_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SIGNED = frozenset({"init", "fort", "ref", "will", "bab", "cmb"})
_NOTES = {"flat_footed": "ac_notes", "will": "save_notes", "cmb": "cmb_notes", "cmd": "cmd_notes"}

# Each section's lines: what stands between the entries of a line, and each entry's key and label.
_SECTIONS: dict[str, list[tuple[str, dict[str, str]]]] = {
    "": [("; ", {"init": "Init", "senses": "Senses"}), ("", {"aura": "Aura"})],
    "Defense": [
        (", ", {"ac": "AC", "touch": "touch", "flat_footed": "flat-footed"}),
        ("; ", {"hp": "hp", "hp_notes": ""}),
        (", ", {"fort": "Fort", "ref": "Ref", "will": "Will"}),
        (
            "; ",
            {
                "defensive_abilities": "Defensive Abilities",
                "dr": "DR",
                "immune": "Immune",
                "resist": "Resist",
                "sr": "SR",
            },
        ),
        ("", {"weaknesses": "Weaknesses"}),
    ],
    "Offense": [
        ("", {"speed": "Speed"}),
        ("", {"melee": "Melee"}),
        ("", {"ranged": "Ranged"}),
        ("; ", {"space": "Space", "reach": "Reach"}),
        ("", {"special_attacks": "Special Attacks"}),
        ("", {"area_attacks": "Area Attacks"}),
        ("\n", {"spells": ""}),
    ],
    "Tactics": [("\n", {"combat_notes": ""})],
    "Statistics": [
        (", ", {score: score[:3].title() for score in _SCORES}),
        ("; ", {"bab": "Base Atk", "cmb": "CMB", "cmd": "CMD"}),
        ("", {"feats": "Feats"}),
        ("", {"skills": "Skills"}),
        ("", {"languages": "Languages"}),
        ("", {"sq": "SQ"}),
        ("", {"gear": "Gear"}),
    ],
    "Ecology": [("", {key: key.title()}) for key in ("environment", "organization", "treasure")],
    "Special Abilities": [("\n", {"special_abilities": ""})],
    "Description": [("\n", {"description": ""})],
}

_TITLED = re.compile(
    r"(?P<title>[^.:]{1,60}? \((?:Ex|Su|Sp)\)|Before Combat|During Combat|Morale|Base Statistics"
    r"|[\w' -]{0,40}(?:Spell-Like Abilities|Spells Known|(?:Spells|Extracts) Prepared)):? ?(?P<text>.*)"
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A label and what follows it. `key` tells it from the others, in a creature and in its group alike."""

    key: str
    label: str
    value: str
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    """One printed line."""

    section: str
    joint: str
    entries: tuple[Entry, ...]


def size_line(block: Block) -> str:
    """Alignment, size and type. A group's has both sizes: "CE Colossal score of Medium humanoid"."""
    printed = block.printed
    size = f"{block.applied.size} {block.group} of {printed.size or 'Medium'}" if block.group else printed.size
    return " ".join(filter(None, (printed.alignment, size, printed.type or (size and "creature"))))


def xp(printed: Creature) -> str:
    """The award for its CR, as printed."""
    return f"{challenge.xp_of(printed.cr):,}" if printed.cr else ""


def rows(block: Block) -> Iterator[Row]:
    """Every line below the heading that has anything to say."""
    for section, lines in _SECTIONS.items():
        for joint, labels in lines:
            if joint == "\n":
                yield from (Row(section, "", (entry,)) for key in labels for entry in _passage(block, key))
            elif entries := [Entry(k, label, v) for k, label in labels.items() if (v := _value(block, k))]:
                yield Row(section, joint, tuple(entries))


def _value(block: Block, key: str) -> str:
    printed = block.printed
    value = getattr(printed, key)
    if key == "sq":
        return ", ".join(filter(None, (value, *block.applied.traits)))
    if value is None:
        has_scores = sum(getattr(printed, score) is not None for score in _SCORES) >= 3
        return "—" if key in _SCORES and has_scores else ""
    text = f"{value:+}" if key in _SIGNED else str(value)
    if key == "hp" and printed.hd:
        return f"{text} ({printed.hd})"
    notes = getattr(printed, _NOTES[key]) if key in _NOTES else ""
    return f"{text}{' ' if notes.startswith('(') else '; '}{notes}" if notes else text


def _passage(block: Block, key: str) -> Iterator[Entry]:
    for number, line in enumerate(getattr(block.printed, key).splitlines()):
        titled = _TITLED.fullmatch(line)
        # A group that was read back from its own text has these already, and they are about to be made anew.
        if not (block.group and titled and titled["title"] in TITLES):
            yield Entry(f"{key} {number}", *(titled.group("title", "text") if titled else ("", line)))
    if key == "special_abilities":
        yield from (Entry(label, label, text, rule) for label, text, rule in template_abilities(block))
