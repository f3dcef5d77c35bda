"""Stat blocks as the books print them, found by their labels wherever the lines happen to break."""

import re
from dataclasses import dataclass, field
from typing import Final

from rankandfile.engine import limits
from rankandfile.engine.sheets import Keys, Reading
from rankandfile.games.ars5 import passages
from rankandfile.games.ars5.rulebook import ArsRulebook

_LABELS: Final = {
    "characteristics": r"Char(?:acteristics?|s\.?)?",
    "size": r"Size",
    "combat": r"Combat(?: (?:Totals?|Scores?|Stat(?:istic)?s))?|Weapons?(?: ?/ ?| and )Attacks?|Attacks",
    "soak": r"Soak(?: Total| Score)?",
    "fatigue": r"Fatigue(?:\s+Levels?)?",
    "bands": r"Wound\s+(?:Penalt(?:ies|y)|Levels|Ranges)",
    "abilities": r"Abilities|Pretenses",
    "wounds": r"Current Wounds",
    "wield": r"Wielding",
    "ability": r"Combat Ability",
    "members": r"Members",
    "leader": r"Leader",
    "vanguard": r"Vanguard",
    "trained": r"Trained",
    "overrides": r"Set by the GM",
    "powers": r"Powers|Spells\s+Known",
    "other": (
        r"(?:(?:Magic(?:al)?|Faerie|Infernal|Divine)\s+)?Might(?: Score)?|(?:Apparent )?Age|Decrepitude"
        r"|Season|(?:Warping|Confidence|Faith)(?:\s+(?:Score|Points))?|Virtues(?:\s+(?:and|&)\s+Flaws)?|Flaws"
        r"|(?:Magic(?:al)?\s+)?Qualities(?:\s+(?:and|&)\s+Inferiorities)?|Personality(?:\s+Traits?)?"
        r"|Reputations?|Hierarchy|Equipment|Encumbrance|Arts|Twilight\s+Scars|Vis|Appearance|Weakness(?:es)?"
        r"|Natural\s+Weapons|Order|Customization\s+Notes|Notes?"
    ),
}
_LABEL: Final = re.compile(
    # A word in lower case that follows another is prose: "not optimized for combat: they..."
    r"(?<![^\W\d])(?-i:(?![a-z])|(?<![a-z]{2} ))"
    rf"(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _LABELS.items())})"
    r"(?: ?\([^()\n]{1,40}\))? ?:"
    # Some layouts lose the colon. The label is then known by its place, and by what follows it.
    r"|^ ?(?:- )?(?:(?P<bare_size>Size)|(?P<bare_soak>Soak))(?= [+-]? ?\d{1,3} ?(?:[(,;]|$))"
    r"|^ ?(?:- )?(?P<bare_characteristics>Characteristics)(?=\s(?:Int|Cun))|^ ?(?P<bare_combat>Combat) ?$",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_COMBAT: Final = ("members", "overrides", "powers", "abilities")
_NONE: Final = re.compile(r"\s*(?:$|n/?a\b|none|tireless|not? |does not)", re.IGNORECASE)
_MOST_UNREAD: Final = 20


@dataclass(slots=True)
class _Block:
    """One stat block: the text before it, and what follows each of its labels."""

    before: str
    parts: list[tuple[str, str]] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)

    def first(self, label: str) -> str:
        return next((text for name, text in self.parts if name == label), "")

    def is_ended_by(self, label: str, body: str) -> bool:
        """Whether a label begins the next block. Size twice running is one creature's two forms."""
        if self.labels >= {"combat", "soak", "bands"} and (
            label == "characteristics" or (label == "combat" and passages.attacks(body, []))
        ):
            return True
        if label not in self.labels or label == self.parts[-1][0] == "size":
            return False
        if label == "soak":
            return self.parts[1][0] == "soak" and "combat" in self.labels
        return label in ("characteristics", "size") or (
            label in ("combat", "members") and not self.labels & {"characteristics", "size"}
        )


def read(text: str, rules: ArsRulebook) -> list[Reading]:
    """Every stat block in some plain text. A figure that is not plainly stated is left out and reported."""
    readings = (_reading(block, rules) for block in _blocks(passages.tidy(text)))
    return [reading for reading in readings if reading]


def _blocks(text: str) -> list[_Block]:
    labels = list(_LABEL.finditer(text))
    opening = text[: labels[0].start()] if labels else text
    blocks = [_Block(opening, [("opening", opening)])]
    since_figures: list[str] = []
    for found, end in zip(labels, [*(found.start() for found in labels[1:]), len(text)], strict=False):
        label, body = str(found.lastgroup).removeprefix("bare_"), text[found.end() : end]
        block = blocks[-1]
        if block.is_ended_by(label, body):
            # The heading is somewhere after the last block's figures, and never on a label's own line.
            block = _Block("\n\n".join(part.partition("\n")[2] for part in since_figures))
            blocks.append(block)
        if label in ("characteristics", "size", "combat", "soak", "bands", "abilities", "members"):
            since_figures.clear()
        since_figures.append(body)
        block.parts.append((label, body))
        block.labels.add(label)
    return blocks


def _reading(block: _Block, rules: ArsRulebook) -> Reading | None:
    unread: list[str] = []
    keys = _group(block, unread) if "members" in block.labels else {}
    keys = keys or _person(block, rules, unread)
    if not keys.keys() & {"members", "attacks", "soak", "stamina", "presence"}:
        return None
    name = passages.heading(block.before)
    missing = [key for key in ("size", "soak", "attacks") if key not in keys and "members" not in keys]
    if "soak" in missing:
        # Stamina alone would pass for a Soak that the book does not state.
        keys.pop("stamina", None)
    return Reading(
        {"name": (name or "Unnamed")[: limits.NAME], **keys},
        tuple(" ".join(passage.split())[:200] for passage in unread[:_MOST_UNREAD]),
        tuple(missing if name else ["name", *missing]),
    )


def _person(block: _Block, rules: ArsRulebook, unread: list[str]) -> Keys:
    keys = passages.characteristics(block.first("characteristics"), unread)
    keys |= passages.size(block.first("size"), block.first("bands"), rules.numbers.wound_band, unread)
    soaks = [text for label, text in block.parts if label == "soak"]
    if soaks and (soak := passages.number(soaks[0], "Soak", unread)) is not None:
        keys["soak"] = soak
    unread += [f"a second Soak:{text}" for text in soaks[1:]]
    lines = [line for label, text in block.parts if label not in _NOT_COMBAT for line in passages.attacks(text, unread)]
    if lines:
        keys["attacks"] = lines[:40]
    elif not _NONE.match(combat := block.first("combat")):
        unread.append(f"Combat: {combat}")
    if wield := passages.first_line(block.first("wield")):
        keys |= {"wield": wield} if any(line["name"] == wield for line in lines) else {}
    if (ability := passages.first_line(block.first("ability"))).isdecimal():
        keys["ability"] = min(int(ability[:3]), 100)
    if block.first("fatigue").strip() and _NONE.match(block.first("fatigue")):
        keys["traits"] = ["Tireless"]
    return (
        keys
        | passages.abilities(block.first("abilities"))
        | passages.wounds(passages.first_line(block.first("wounds")))
    )


def _group(block: _Block, unread: list[str]) -> Keys:
    members = passages.members(block.first("members"))
    if not members:
        return {}
    keys: Keys = {"members": members, "trained": passages.first_line(block.first("trained")).lower() == "yes"}
    for role in ("leader", "vanguard"):
        name = passages.first_line(block.first(role))
        if any(member["name"] == name for member in members):
            keys[role] = name
        elif name:
            unread.append(f"{role.title()}: {name}")
    return keys | {"overrides": passages.totals(passages.first_line(block.first("overrides")))}
