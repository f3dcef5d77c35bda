"""Reading stat blocks from plain text, by their labels. Each begins with a name, and then its rank."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from rankandfile.engine import names
from rankandfile.engine.plans import plan
from rankandfile.engine.sheets import Keys, Reading
from rankandfile.errors import Refusal
from rankandfile.games.konsei import layout
from rankandfile.games.konsei.blocks import Block, block_for, known_by
from rankandfile.games.konsei.rulebook import Rules
from rankandfile.games.konsei.sheets import RANKS, SHEETS, UnitSheet

_RANK = re.compile(rf"(?:rank|grade)\W{{1,3}}({'|'.join(reversed(RANKS))})s?\.?", re.I | re.ASCII)
_NUMBERS = {label.lower(): key for label, key in (layout.MODIFIERS | layout.COUNTS | layout.TOTALS).items()} | {
    "headcount": "headcount",
    "members": "headcount",
    "defence": "defense",
    "domination": "domination",
}
_NUMBER = re.compile(
    rf"\b({'|'.join(_NUMBERS)}) ?[:=]? ?"
    rf"([+-]?\d{{1,4}}(?:\.\d{{1,4}})?)(?: ?(?:/|of) ?(\d{{1,4}}))?(?![\w-])",
    re.I,
)
_TEXTS = {label.lower(): key for label, key in layout.TEXTS.items()} | {"armour": "armor"}
_LISTS = {label.lower(): key for label, key in layout.LISTS.items()}
_SPECIALIST = re.compile(r"([^,]+), ([^()]+) \((novice|trained)\)(?:, ([^()]+) \(novice\))?", re.I)
_STATED = {"full_wounds": "wounds", "defense": "defense", "full_energy": "energy"}
"""Totals that a sheet may state outright, and the keys by which it does."""


@dataclass(slots=True)
class _Draft:
    """A sheet as far as it has been read. Anything that would spoil it is set aside as unread."""

    sheet: UnitSheet
    block: Block
    rules: Rules
    keys: Keys = field(default_factory=dict)
    passages: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)

    def offer(self, key: str, value: object, passage: str) -> None:
        """Note a value for later. A second, different one is never chosen over the first."""
        if self.keys.setdefault(key, value) == value:
            self.passages[key] = passage
        else:
            self.unread.append(passage)

    def accept(self, keys: Keys) -> bool:
        """Put keys on the sheet, if it makes sense with them."""
        with suppress(Refusal):
            sheet = self.sheet.changed(keys)
            self.sheet, self.block = sheet, block_for(sheet, self.rules)
            return True
        return False


def read(text: str, rules: Rules) -> list[Reading]:
    """Every stat block in some text."""
    lines = [line for line in map(_tidy, text.splitlines()) if line]
    ranks = [n for n, line in enumerate(lines) if n and _RANK.fullmatch(line)]
    # Of two rank lines together, the first is a name.
    starts = [n - 1 for n, following in pairwise([*ranks, 0]) if following != n + 1]
    return [_read_one(lines[start:end], rules) for start, end in pairwise([*starts, len(lines)])]


def _tidy(line: str) -> str:
    return re.sub("^[-*•] ", "", " ".join(line.split()))


def _read_one(lines: Sequence[str], rules: Rules) -> Reading:
    rank = _RANK.sub(r"\1", lines[1]).lower()
    kind = RANKS[rank][0]
    name = re.sub(r"^name ?: ", "", lines[0], flags=re.I)
    draft = _Draft(*_blank(rank, rules), rules)
    named = draft.accept({"name": name})
    for line in lines[2:]:
        _read_line(draft, line)
    totals = {name: draft.keys.pop(name) for name in (*layout.TOTALS.values(), "domination") if name in draft.keys}
    _take_inputs(draft, totals)
    for name, stated in totals.items():
        if not _take_total(draft, name, *stated):
            draft.unread.append(draft.passages[name])
    known = known_by(draft.sheet, rules)
    unread = [p for p in draft.unread if not any(p.startswith(f"[Tactic] {name}") for name in known)]
    lacks = {"name": not named, "defense": kind != "mob" and "defense" not in totals and "armor" not in draft.keys}
    keys = {"kind": kind, **draft.sheet.given()}
    return Reading(keys, tuple(unread), tuple(key for key, lacking in lacks.items() if lacking))


@plan
def _blank(rank: str, rules: Rules) -> tuple[UnitSheet, Block]:
    sheet = SHEETS[RANKS[rank][0]].read({"name": "Unnamed", "rank": rank})
    return sheet, block_for(sheet, rules)


def _read_line(draft: _Draft, line: str) -> None:
    label, _, value = (part.strip() for part in line.partition(":"))
    label = label.lower()
    if label in _TEXTS and value:
        draft.offer(_TEXTS[label], value, line)
    elif label in _LISTS:
        _read_list(draft, _LISTS[label], value, line)
    elif label == "traits":
        for word in _items(value.lower()):
            draft.offer(layout.FLAGS.get(word, f"trait {word}"), True, word)
    elif label == "specialist" and (found := _SPECIALIST.fullmatch(value)):
        draft.offer("specialist", dict(zip(("name", "skill", "level", "related"), found.groups(), strict=True)), line)
    else:
        _read_numbers(draft, value if label in ("figures", "attributes", "record") else line)


def _items(text: str) -> Iterator[str]:
    return filter(None, map(str.strip, text.split(";" if ";" in text else ",")))


def _read_list(draft: _Draft, key: str, value: str, line: str) -> None:
    table = getattr(draft.rules, key, None)
    known = {item: table is None or len(names.matching(item, table)) == 1 for item in _items(value)}
    draft.unread += [item for item in known if not known[item]]
    draft.offer(key, [item for item in known if known[item]], line)


def _read_numbers(draft: _Draft, line: str) -> None:
    """Only a line of nothing but labelled numbers is believed, so that "deals Wounds 2" in prose is not."""
    line = re.sub("[−–]", "-", line)
    if re.search(r"\w", _NUMBER.sub("", line)):
        parts = re.split(r"[,;|]", line)
        if len(parts) > 1 and _NUMBER.match(line):
            for part in parts:
                _read_numbers(draft, part.strip())
        else:
            draft.unread.append(line)
        return
    for found in _NUMBER.finditer(line):
        key, left = _NUMBERS[found[1].lower()], float(found[2])
        full = float(found[3] or left)
        if key in layout.TOTALS.values() or key in ("domination", "headcount"):
            draft.offer(key, (left, full), found[0])
        else:
            draft.offer(key, left, found[0])


def _take_inputs(draft: _Draft, totals: dict[str, tuple[float, float]]) -> None:
    by_the_head = getattr(draft.sheet, "grade", "minion") == "minion" and hasattr(draft.sheet, "headcount")
    if "headcount" in draft.keys:
        if by_the_head and "full_wounds" not in totals:
            totals["full_wounds"] = draft.keys["headcount"]
            draft.passages["full_wounds"] = draft.passages["headcount"]
        draft.keys["headcount"] = draft.keys["headcount"][1]
    elif by_the_head and "full_wounds" in totals:
        draft.offer("headcount", totals["full_wounds"][1], draft.passages["full_wounds"])
    if not draft.accept(draft.keys):
        for key, value in list(draft.keys.items()):
            if not draft.accept({key: value}):
                draft.unread.append(draft.passages[key])
                del draft.keys[key]


def _take_total(draft: _Draft, name: str, left: float, full: float) -> bool:
    """Make the sheet come to a stated total: by its inputs if they do, else by a key, else by an override."""

    def agrees() -> bool:
        block = draft.block
        if name == "domination":
            return abs(block.domination - full) < 0.01
        return name in block.totals and block.totals[name].value == full

    if not (
        agrees()
        or (name in _STATED and draft.accept({_STATED[name]: full}) and agrees())
        or draft.accept({"overrides": {**draft.sheet.overrides, name: full}})
    ):
        return False
    harm = {"full_wounds": {"lost": full - left}, "full_cohesion": {"cohesion": left}}
    return left == full or name not in harm or draft.accept(harm[name])
