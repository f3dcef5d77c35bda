"""Cutting one stat block's text at its labels. Every layout has the same labels, in much the same order."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby


class Part(IntEnum):
    """The parts of a stat block, in their usual order."""

    HEAD = 0
    DEFENSE = 1
    OFFENSE = 2
    TACTICS = 3
    STATISTICS = 4
    ECOLOGY = 5
    PROSE = 6


@dataclass(frozen=True, slots=True)
class Label:
    """What a label introduces. `shape` is what must follow it, or the word is taken for ordinary text."""

    key: str
    part: Part
    shape: re.Pattern[str]
    kept: bool
    """Whether the label is itself part of the value."""


_DASH = "[-–—−‑]"
_NUMBER = re.compile(rf"[ .:=\n]*(?:(?:\+|{_DASH}) ?)?\d+(?!\d*d\d)|[ :]*(?:{_DASH}+|n/a)(?![^\s,;(])", re.I)
_HIT_POINTS = re.compile(rf"{_NUMBER.pattern}|[ :]*\d+d\d[^()\n]{{0,30}}\(\d+(?: ?hp)?\)", re.I)
_UNSIGNED = re.compile(rf"[ .:=\n]*{_DASH}?\d")
_FEET = re.compile(r"[ .:\n]*(?:\d|fly|swim|burrow|climb|none)", re.I)
_WORDS = re.compile(r":|\s|$")
_WEAPONS = re.compile(r":|\s(?!(?:touch|attacks?|weapons?|tactics)\b(?! ?[^a-z (]|.* \+\d))", re.I)
_ATTACK = re.compile(rf"[: ](?!options)[^\n]{{0,60}}(?:\+|{_DASH})\d+\b[^\n]{{0,30}}\dd\d", re.I)
_ENERGY = re.compile(r"[:\s]+(?!energy\b)", re.I)
_ALONE = re.compile(r":? *(?:\n|$)")
_ANYTHING = re.compile("")

_TABLE: list[tuple[Part, re.Pattern[str], dict[str, str]]] = [
    (Part.HEAD, _NUMBER, {"cr": "cr|challenge rating", "xp": "xp", "init": "init|initiative"}),
    (Part.HEAD, _WORDS, {"source": "source", "senses": "senses", "aura": "aura|auras"}),
    (Part.HEAD, re.compile(r":* (?=[A-Za-z]+(?:\n|$))"), {"size": "size", "alignment": "alignment"}),
    (Part.HEAD, re.compile(":"), {"type": "type"}),
    (Part.DEFENSE, _ALONE, {"": "defense|defenses|defence"}),
    (Part.DEFENSE, _NUMBER, {"ac": "ac|armor class|armour class"}),
    (Part.DEFENSE, _HIT_POINTS, {"hp": "hp|hit points|max hp|hp max|total hp|max hit points"}),
    (Part.DEFENSE, _NUMBER, {"+aside": "current hp|temp hp|temporary hp|flat footed cmd|ff cmd|touch cmd"}),
    (Part.DEFENSE, _UNSIGNED, {"touch": "touch|touch ac", "hd": "hd|hit dice", "dr": "dr|damage reduction"}),
    (Part.DEFENSE, _UNSIGNED, {"flat_footed": "flat footed|flatfooted|flat footed ac|flat foot|flat|ff"}),
    (Part.DEFENSE, _UNSIGNED, {"sr": "sr|spell resistance", "+hp_notes": "regeneration|fast healing"}),
    (Part.DEFENSE, _NUMBER, {"fort": "fort|fortitude|fort save|fortitude save", "will": "will|will save"}),
    (Part.DEFENSE, _NUMBER, {"ref": "ref|refl|reflex|ref save|reflex save"}),
    (Part.DEFENSE, re.compile(r":? (?=fort)", re.I), {"": "saves|saving throws"}),
    (Part.DEFENSE, _WORDS, {"defensive_abilities": "defensive abilities|defensive ability"}),
    (Part.DEFENSE, _WORDS, {"immune": "immune|immunities", "weaknesses": "weaknesses|weakness"}),
    (Part.DEFENSE, _WORDS, {"+weaknesses": "vulnerable|vulnerabilities"}),
    (Part.DEFENSE, _ENERGY, {"resist": "resist|resistances|resistance"}),
    (Part.OFFENSE, _ALONE, {"": "offense|offence"}),
    (Part.OFFENSE, _FEET, {"speed": "speed|spd", "space": "space", "reach": "reach"}),
    (Part.OFFENSE, _WEAPONS, {"melee": "melee|single melee|full melee", "ranged": "ranged"}),
    (Part.OFFENSE, _ATTACK, {"attacks": "attack|attacks|atk|full attack|full atk|single attack"}),
    (Part.OFFENSE, _WORDS, {"special_attacks": "special attacks|special attack|offensive abilities"}),
    (Part.OFFENSE, _WORDS, {"area_attacks": "area attacks"}),
    (Part.OFFENSE, _ANYTHING, {"+spells": "spell like abilities|spell like ability|psychic magic"}),
    (Part.OFFENSE, _ANYTHING, {"+spells": "spells known|spells prepared|extracts prepared|extracts known"}),
    (Part.TACTICS, _ALONE, {"combat_notes": "tactics"}),
    (Part.TACTICS, _WORDS, {"+combat_notes": "before combat|during combat|morale|base statistics"}),
    (Part.STATISTICS, _ALONE, {"": "statistics"}),
    (Part.STATISTICS, _NUMBER, {"strength": "str", "dexterity": "dex", "constitution": "con"}),
    (Part.STATISTICS, _NUMBER, {"intelligence": "int", "wisdom": "wis", "charisma": "cha"}),
    (Part.STATISTICS, _NUMBER, {"bab": "base atk|base attack|base attack bonus|bab"}),
    (Part.STATISTICS, _NUMBER, {"cmb": "cmb|combat maneuver bonus", "cmd": "cmd|combat maneuver defense"}),
    (Part.STATISTICS, _WORDS, {"feats": "feats", "skills": "skills", "languages": "languages|language"}),
    (Part.STATISTICS, _WORDS, {"sq": "sq|special qualities|traits", "gear": "gear|combat gear|other gear"}),
    (Part.ECOLOGY, _ALONE, {"": "ecology"}),
    (Part.ECOLOGY, _WORDS, {"environment": "environment", "organization": "organization"}),
    (Part.ECOLOGY, _WORDS, {"treasure": "treasure"}),
    (Part.PROSE, _ALONE, {"special_abilities": "special abilities"}),
    (Part.PROSE, _ALONE, {"description": "description|tracked resources|background"}),
]
_LABELS = {
    spelling.replace(" ", ""): Label(key.lstrip("+"), part, shape, kept=key.startswith("+"))
    for part, shape, keys in _TABLE
    for key, spellings in keys.items()
    for spelling in spellings.split("|")
}
_FIGURE_SHAPES = (_NUMBER, _HIT_POINTS, _UNSIGNED, _FEET)


def _any_label(shapes: Container[re.Pattern[str]], space: str) -> str:
    """A pattern for the longest label of these shapes. Grouping by first letter makes it several times faster."""
    spellings = [s for _, shape, keys in _TABLE if shape in shapes for each in keys.values() for s in each.split("|")]
    by_letter = groupby(sorted(spellings, reverse=True), key=lambda spelling: spelling[0])
    choices = "|".join(f"{letter}(?:{'|'.join(s[1:] for s in group)})" for letter, group in by_letter)
    return f"(?>(?:{choices.replace(' ', space)})(?![a-z]))"


FIGURE_LABEL = _any_label(_FIGURE_SHAPES, f"(?:{_DASH}| )")
"""A pattern for any label that a figure follows."""

ANY_LABEL = _any_label({shape for _, shape, _ in _TABLE}, rf"(?:{_DASH}\s?|\s)")
_CANDIDATE = re.compile(rf"(?:(?<![^\s\d;,.)(])|(?<=\d/)){ANY_LABEL}|(?P<ability>\((?:ex|su|sp)\))", re.IGNORECASE)
_ABILITY = Label("special_abilities", Part.PROSE, _ANYTHING, kept=True)
_NOT_LETTERS = re.compile("[^a-z]")
_ALL_SIX_SCORES = re.compile(r"(?:\w{3}:? ?\S{1,5}\s+){3}int\b", re.IGNORECASE)

_PRINTED_SMALL = frozenset({"hp", "touch", "flat_footed"})
_MAY_REPEAT = frozenset(
    {"", "aside", "attacks", "melee", "ranged", "spells", "combat_notes", "sq", "gear", "weaknesses", "description"}
)


def fields(text: str) -> Iterator[tuple[str, str]]:
    """Each label's key, with the text up to the next label. Text under a bare heading has the key ""."""
    cutter = _Cutter(text)
    key, start = "", 0
    for found in _CANDIDATE.finditer(text):
        label = _ABILITY if found["ability"] else _LABELS.get(_NOT_LETTERS.sub("", found[0].lower()))
        if label and cutter.takes(label, found):
            begins = found.start()
            if label.key in ("spells", "special_abilities") and label.kept:
                begins = _start_of_title(text, start, begins)
            yield key, text[start:begins]
            key, start = label.key, begins if label.kept else found.end()
    yield key, text[start:]


def _start_of_title(text: str, earliest: int, at: int) -> int:
    """Where a title such as "Bard Spells Known" begins, given where its last words are."""
    line = text.rfind("\n", max(earliest, at - 60), at)
    return at if line < 0 else line + 1


class _Cutter:
    """Tells a label from the same word in running text: "Base Statistics ... AC 17", "(AC 21, 20 hp)"."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.one_case = text.islower() or text.isupper()
        self.part = Part.HEAD
        self.seen: set[str] = set()
        self.repeating = False
        self.open_brackets = 0
        self.counted_to = 0

    def takes(self, label: Label, found: re.Match[str]) -> bool:
        """Whether this is a label here. If it is, the cutter moves on to it."""
        if label.key in self.seen and label.key not in _MAY_REPEAT:
            return False
        if not label.shape.match(self.text, found.end()) or not self._belongs(label, found):
            return False
        self.seen.add(label.key)
        self.repeating |= found[0].lower().endswith("statistics") and label.kept
        self.part = label.part
        self.open_brackets, self.counted_to = 0, found.end()
        return True

    def _belongs(self, label: Label, found: re.Match[str]) -> bool:
        text, at = self.text, found.start()
        starts_line = at == 0 or text[at - 1] == "\n"
        if label is _ABILITY:
            return self.part in (Part.STATISTICS, Part.ECOLOGY) and "\n" in text[max(0, at - 60) : at]
        marked = self.one_case or found[0][0].isupper() or text.startswith(":", found.end())
        is_number = label.shape in (_NUMBER, _HIT_POINTS)
        if self.part in (Part.TACTICS, Part.PROSE):
            return starts_line and marked and self._ends_prose(label, at)
        if label.key == "attacks":
            return marked and "melee" not in self.seen and (starts_line or self._follows_a_stop(at))
        if starts_line:
            line = text[at : at + 200].partition("\n")[0]
            closes_brackets = line.count(")") > line.count("(") and label.key not in ("touch", "flat_footed")
            return not closes_brackets and (marked or is_number or label.key in _PRINTED_SMALL)
        self.open_brackets += text.count("(", self.counted_to, at) - text.count(")", self.counted_to, at)
        self.counted_to = at
        if label.key in ("touch", "flat_footed"):
            return self.part == Part.DEFENSE and not self.seen.isdisjoint(("ac", "touch"))
        if label.part < self.part or self.open_brackets > 0 or label.shape is _ALONE:
            set_apart = self._follows_a_stop(at) or (marked and self._follows_a_figure(at))
            return is_number and set_apart and self.open_brackets <= 0
        if is_number or label.key == "spells":
            return marked or label.key == "hp" or self._follows_a_stop(at)
        # Feats and qualities have capitals too, so among them a word such as Traits is no label by its capital alone.
        plain_to_see = label.key == "gear" or found[0] in ("Skills", "SQ") or self._follows_a_figure(at)
        listed = self.one_case or (self.part == Part.STATISTICS and not plain_to_see)
        return marked and (not listed or text[max(0, at - 2) : at] == "; " or label.shape is _FEET)

    def _follows_a_stop(self, at: int) -> bool:
        return self.text[max(0, at - 2) : at].strip() in (";", ",")

    def _follows_a_figure(self, at: int) -> bool:
        return self.text[max(0, at - 2) : at].rstrip().isdigit()

    def _ends_prose(self, label: Label, at: int) -> bool:
        if label.shape is _ALONE or label.part == Part.ECOLOGY:
            return True
        if label.key == "strength":
            return bool(_ALL_SIX_SCORES.match(self.text, at))
        # Prose may also stand above a block's figures. Only an NPC's Base Statistics repeat them.
        overdue = "ac" not in self.seen or (label.part == Part.OFFENSE and self.seen.isdisjoint(("speed", "melee")))
        return label.key == "bab" or (overdue and not self.repeating)
