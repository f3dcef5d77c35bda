"""Reading stat blocks from plain text, in any layout that uses the usual labels."""

import re
from collections.abc import Callable

from rankandfile.engine.sheets import Keys, Reading
from rankandfile.games.pf1 import challenge
from rankandfile.games.pf1.attack_lines import read_attacks
from rankandfile.games.pf1.labels import fields
from rankandfile.games.pf1.phrases import BRACKETS, plain
from rankandfile.games.pf1.sheets import LINE_LENGTH, PASSAGE_LENGTH, SIZES
from rankandfile.games.pf1.splitting import ARMOR_CLASS, SIZE_LINE, Heading, stat_blocks_in
from rankandfile.games.pf1.tidying import tidy_lines

EXPECTED = ("cr", "size", "hp", "ac", "touch", "flat_footed", "fort", "ref", "will", "init", "cmb", "cmd")

# Each number, and the key that takes any words after it.
_NUMBERS = {
    **dict.fromkeys(("ac", "touch", "flat_footed"), "ac_notes"),
    **dict.fromkeys(("fort", "ref", "will"), "save_notes"),
    **dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma", "bab"), ""),
    "init": "senses",
    "hp": "hp_notes",
    "cmb": "cmb_notes",
    "cmd": "cmd_notes",
}
_NEVER_NEGATIVE = frozenset({"hp", "ac", "flat_footed"})
_JOINTS = {"melee": " or ", "ranged": " or ", "ac_notes": " "}

# What shows a figure to be only the start of something: "4O", "4 2", "4.5", or a sum such as "10+3" or "5(BAB)+3".
_GOES_ON = r"[\dOl]\b|\d| \d+\b(?!d)|\.\d|(?: ?\([^()\d]*\))?(?:\+| \+ )\d"
_NUMBER = re.compile(rf"(?P<number>[+-]? ?\d{{1,3}}(?:,\d{{3}}\b|\d{{0,3}}))M?(?!{_GOES_ON})|-+(?! ?\d)|n/a", re.I)
_MODIFIER = re.compile(r"[( ]*[-+]\d\d?[) ,;.]*")
_ANOTHER_BLOCK = re.compile(
    r"\n(?:[A-Za-z ]{1,40}[ \n])?(?:AC:? \d+[,; ]+(?:hp|HP)|(?:hp|HP):? \d+[,; ]+AC):? \d(?![^()\n]*\))"
)
_TERM = r"\d+(?: ?\([^()]{1,30}\)| ?[A-Za-z]{3,10})?"
_SUM = re.compile(rf"[+-]?{_TERM}(?: ?[+-] ?{_TERM}){{1,9}} ?= ?")
_DICE_FIRST = re.compile(r"(?P<dice>\d+d\d[^()]{0,30}?) ?\((?P<hp>\d{1,5})(?: ?hp)?\)")
_FROM_AFAR = re.compile(r"ranged|bow\b|sling|javelin|dart|shuriken|pistol|musket|\brock\b", re.IGNORECASE)
# A weapon on a line of its own, with no comma or "and" before it, is another choice and not another attack.
_NEXT_WEAPON = re.compile(
    r"(?<=\))\n(?!(?:and|or|plus)\b|.*\b(?:bite|claw|gore|hoo[fv]|pincer|slam|sting|tail|talon|tentacle|wing))"
    r"(?=[+\w].{1,60} [-+–−]\d)",
    re.IGNORECASE,
)
_ABILITY_TITLE = re.compile(r"[A-Z][^.:]{0,60} \((?:Ex|Su|Sp)\b")
_SPELL_ROW = re.compile(
    r"(?:\d\w{0,2}|\d+/\w+|at.will|constant)(?: ?\([^()]*\))? ?[-–—:]|.{0,50}(?:abilities|known|prepared)\b"
    r"|(?-i:D |Domains?|Bloodline|Mystery|Patron|Opposition|Prohibited)",
    re.IGNORECASE,
)


def read_creatures(text: str) -> list[Reading]:
    """The stat blocks in a text. A figure that is unclear is reported as missing, never guessed."""
    readings = (_Reader(heading).read(body) for heading, body in stat_blocks_in(text))
    return [r for r in readings if len(r.keys.keys() & {"ac", "hp", "init", "fort", "melee", "ranged"}) > 1]


def read_creature(name: str, text: str) -> Reading:
    """One creature, from text that is known to be its stat block without the title, however little it says."""
    return _Reader(Heading(0, name)).read("\n".join(tidy_lines(text)))


class _Reader:
    """Gathers one stat block's keys."""

    def __init__(self, heading: Heading) -> None:
        self.keys: Keys = {"name": heading.name} if heading.name else {}
        self.parts: dict[str, list[str]] = {}
        self.unread: list[str] = []
        self.stated: set[str] = set()
        self._take_from_head("cr", heading.cr)

    def read(self, body: str) -> Reading:
        for key, value in fields(self._without_size_line(body)):
            self._take(key, value.lstrip(" \n:=.").rstrip())
        for key, parts in self.parts.items():
            passage = key in _PASSAGES
            text = ("\n" if passage else _JOINTS.get(key, "; ")).join(parts)
            if not text.strip("() "):  # all that is left of "AC 13 (touch 10, flat-footed 13)"
                continue
            longest = PASSAGE_LENGTH if passage else LINE_LENGTH
            self.keys[key] = text[:longest]
            self.unread.append(text[longest:])
        for key in ("melee", "ranged"):
            self.unread += read_attacks(self.keys.get(key, "")).unread
        missing = tuple(key for key in ("name", *EXPECTED) if key not in self.keys and key not in self.stated)
        return Reading(self.keys, tuple(filter(None, self.unread)), missing)

    def _without_size_line(self, body: str) -> str:
        """The one line that has no label: "CE Medium humanoid (orc)"."""
        defense = ARMOR_CLASS.search(body)
        candidates = SIZE_LINE.finditer(body, 0, defense.start() if defense else 1_000)
        # A line of flavor text can look like one, but it comes earlier and has no alignment in capitals.
        found = max(candidates, key=lambda line: ((line["alignment"] or "").isupper(), line.start()), default=None)
        if not found:
            return body
        self.keys["size"] = found["size"].title()
        if found["already"]:
            self.keys["already"] = found["already"].lower()
        self._add("alignment", found["alignment"] or "")
        self._add("type", found["type"].removeprefix("creature"))
        return body[: found.start()] + body[found.end() + 1 :]

    def _take(self, key: str, value: str) -> None:
        if key in _PASSAGES:
            self._add_passage(key, value)
        elif key in ("", "cr", "xp", "source", "size"):
            first, _, rest = value.partition("\n") if key else ("", "", value)
            self._take_from_head(key, first)
            self._take_loose(rest)
        else:
            if again := _ANOTHER_BLOCK.search(value):
                self.unread.append(" ".join(value[again.start() :].split()))
                value = value[: again.start()]
            is_weapons = key in ("melee", "ranged", "attacks")
            value, rest = _first_paragraph(_NEXT_WEAPON.sub(" or ", value) if is_weapons else value)
            if key in ("hp", "hd") and (found := _DICE_FIRST.match(value)):
                key, value = "hp", f"{found['hp']} ({found['dice']}){value[found.end() :]}"
            if key in _NUMBERS:
                self._take_number(key, value)
            elif key == "attacks":
                self._take_attacks(value)
            elif key == "aside":
                self.unread.append(value.strip(" ,;"))
            else:
                self._add(key, value)
            self._take_loose(rest)

    def _take_from_head(self, key: str, value: str) -> None:
        if key == "source":
            self._add(key, value)
        elif key == "size" and value.title() in SIZES:
            self.keys[key] = value.title()
        elif key == "cr" and key not in self.keys and (found := re.match(r"\d+(?: ?/ ?\d+|\.\d+)?", value)):
            try:
                self.keys[key] = challenge.rating(found[0])
            except ValueError:
                self.unread.append(f"CR {value}")
        elif key == "xp" and (found := re.match(r"\d{1,3}(?:[,. ]?\d{3}){0,3}\b", value)):
            xp = int(re.sub(r"\D", "", found[0]))
            # Some books round the largest awards.
            if "cr" not in self.keys and abs(challenge.xp_of(cr := challenge.worth(xp)) - xp) < xp / 100:
                self.keys["cr"] = cr

    def _take_number(self, key: str, value: str) -> None:
        # "hp - 30" and "Fort - +3": a dash that cannot be a minus sign only parts a label from its figure.
        value = re.sub(r"^[-–—] ?(?=\d)" if key in _NEVER_NEGATIVE else r"^[-–—] (?=[-+–])", "", value)
        if worked_out := _SUM.match(plain(value)):
            value = value[worked_out.end() :]
        found = _NUMBER.match(plain(value))
        if not found:
            self.unread.append(f"{key} {value}")
            return
        self.stated.add(key)
        rest = value[found.end() :].lstrip(" ,;")
        if found["number"]:
            self.keys[key] = int(re.sub("[ ,]", "", found["number"]))
        if key == "hp":
            rest = self._take_hit_dice(rest)
        if _NUMBERS[key]:
            self._add(_NUMBERS[key], rest)
        elif not _MODIFIER.fullmatch(plain(rest)):
            self.unread.append(rest.strip(" ,;."))

    def _take_hit_dice(self, text: str) -> str:
        """Take what follows the hit points, "(2d8+2)", and return the rest."""
        if full := re.match(r"(?:/|of) ?(\d{1,5})\b", text):
            self.keys["hp"], text = int(full[1]), text[full.end() :].lstrip()
        if dice := re.match(rf"(?:each )?({BRACKETS})", text):
            self._add("hd", dice[1][1:-1])
            return text[dice.end() :]
        return text

    def _take_attacks(self, text: str) -> None:
        """Sort a line that is headed only "Attack" into melee and ranged."""
        for routine in re.split(r",? or (?![^()]*\))|[,;] (?=ranged )", text):
            key = "ranged" if _FROM_AFAR.search(routine) else "melee"
            if (routine := routine.removeprefix(f"{key} ")) not in self.parts.get(key, ()):
                self._add(key, routine)

    def _take_loose(self, text: str) -> None:
        """Text with no label: race and class in the head, and otherwise description if it reads like it."""
        for line in filter(None, text.splitlines()):
            if not self.stated and len(line) <= 160 and not line.endswith("."):
                self._add("levels", line)
            elif line.endswith(".") or self.stated & {"strength", "bab", "cmd"}:
                self._add_passage("description", line)
            else:
                self.unread.append(line)

    def _add(self, key: str, value: str) -> None:
        if value := " ".join(value.split()).strip(" ,;|"):
            self.parts.setdefault(key, []).append(value)

    def _add_passage(self, key: str, text: str) -> None:
        """Add lines, putting together again those that were wrapped."""
        starts_afresh = _PASSAGES[key]
        rows: list[list[str]] = []
        for line in filter(None, text.splitlines()):
            if rows and not starts_afresh(rows[-1][-1], line):
                rows[-1].append(line)
            else:
                rows.append([line])
        if rows:
            self.parts.setdefault(key, []).extend(" ".join(row) for row in rows)


def _first_paragraph(text: str) -> tuple[str, str]:
    """A value as one line, and whatever follows a blank line. A value broken in mid-list goes on."""
    paragraphs = text.split("\n\n")
    taken = 1
    while taken < len(paragraphs) and _is_broken_off(paragraphs[taken - 1]):
        taken += 1
    return " ".join(" ".join(paragraphs[:taken]).split()), "\n".join(paragraphs[taken:])


def _is_broken_off(text: str) -> bool:
    return text.endswith((",", " or", " and", " plus")) or text.count("(") > text.count(")")


def _starts_a_paragraph(previous: str, line: str) -> bool:
    return bool(_ABILITY_TITLE.match(line)) or (previous.endswith(".") and len(previous) > 90)


_PASSAGES: dict[str, Callable[[str, str], bool]] = {
    "spells": lambda _, line: bool(_SPELL_ROW.match(line)),
    "combat_notes": lambda _, line: line.startswith(("Before Combat", "During Combat", "Morale", "Base Stat")),
    "special_abilities": lambda previous, line: (
        _starts_a_paragraph(previous, line) or (previous.endswith(".") and line[0].isupper())
    ),
    "description": _starts_a_paragraph,
}
