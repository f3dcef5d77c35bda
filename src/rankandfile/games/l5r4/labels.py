"""Cutting plain text into stat blocks, and each block into labelled passages, whatever its layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rankandfile.engine import limits
from rankandfile.engine.printed import with_hyphens
from rankandfile.games.l5r4.blocks import RING_OF

RINGS_AND_TRAITS = ("air", "earth", "fire", "water", "void", *RING_OF)

_WHICH = "(?:(?:weapon|primary|secondary|melee|ranged) )?"
_SPELLINGS = {
    **{name: name for name in RINGS_AND_TRAITS},
    "void": r"void(?: ring)?",
    "name": "name",
    "threat": r"threat(?: rating| level)?|tr",
    "size": r"(?:squad )?size",
    "initiative": r"init(?:iative|\.)?(?: roll)?",
    "attack": rf"{_WHICH}attacks?(?: rolls?)?|atk|att|to hit|rolls? (?:when attacking|to attack)",
    "damage": rf"{_WHICH}damage(?! reduction)(?: rolls?)?|dmg|dam|weapons?|rolls? for damage",
    "armor bonus": r"armou?r (?:tn )?bonus",
    "atn": r"armou?r tn|atn|tn to (?:be )?hit|tntbh",
    "tn": "tn",
    "reduction": r"(?:(?:damage|armou?r) )?reduction|red|carapace",
    "wounds taken": "wounds taken",
    "wounds": r"wounds?(?: (?:levels?|ranks?|thresholds|dead))?",
    "taint": r"(?:shadowlands? )?taint(?: rank)?",
    "honor": r"honou?r(?: rank)?",
    "fear": "fear",
    "rank": "insight rank",
    "casting": "casting",
    "rings": r"rings(?: and traits)?",
    "school": r"school(?: ?/ ?rank)?",
    "skills": "skills",
    "traits": r"(?:special )?traits",
    "abilities": r"(?:special )?abilities|techniques|advantages|disadvantages",
    "spells": "spells",
    "kiho": "kiho",
    "role": "role",
    "focus": "focus",
    "mounted": "mounted",
    "overrides": "set by the gm",
    "commander": "commander",
    "notes": "notes",
    "other": "clan|family|status|glory|infamy|insight|equipment|outfit",
}
_LABELS = list(_SPELLINGS)
_LABEL = re.compile(
    r"(?<![\w/-])(?:" + "|".join(f"({spelt})" for spelt in _SPELLINGS.values()) + r")(?![\w/-])(?: ?~+)? ?(:?)",
    re.IGNORECASE,
)
_LISTS = frozenset({"skills", "traits", "abilities", "spells", "kiho", "school"})
_TO_THE_END = frozenset({"notes", "overrides", "commander"})
_FIGURES = frozenset({"threat", "size", "initiative", "attack", "damage", "atn", "reduction", "wounds"})
_OPEN_AN_INDIVIDUAL = ("rings", "rank", "initiative", *RINGS_AND_TRAITS)
_NUMBER = re.compile(r"(?:[ =|]{0,4}|- |of )\d{1,4}(?![\dk])", re.IGNORECASE)
_DICE = re.compile(r"\dk\d", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()]*\)")
_TYPESET = str.maketrans("\t\u00a0_•·│’", "|  |||'", '*"“”\u00ad\ufeff')
_EDIT_LINK = re.compile(r"\[edit\]| Edit$")
_SLASH = re.compile(r" / (?!Rank)(?=[A-Z][A-Za-z ]{1,20}:)")
_WEAPON_HEADS = re.compile(r"(?:weapons?|name)\W+(?:attack|to hit)(?: roll)?\W+(?:damage|dmg)\b[^\d:]*", re.IGNORECASE)
_WEAPON_ROW = re.compile(r"([^\d|:]{1,40}?)[ |]+(\d{1,2}k[\d+-]{1,6})[ |]+(\d{1,2}k[\d+-]{1,6})", re.IGNORECASE)
_WOUND_HEADS = re.compile(r"wound (?:level|rank)s?[ |]+(?:total|penalty)\D*", re.IGNORECASE)
_WOUND_RANK = re.compile(r"(?:healthy|nicked|grazed|hurt|injured|crippled|down|out|dead)\W{1,4}\d", re.IGNORECASE)
_LONGEST_LEAD = 40
_LONGEST_PASSAGE = 2_000


@dataclass(slots=True)
class Passages:
    """One stat block: its heading, and the text that follows each label."""

    heading: str = ""
    under: dict[str, str] = field(default_factory=dict)
    stray: list[str] = field(default_factory=list)


class _Heading(NamedTuple):
    text: str = ""
    rank: int = 0
    """How much it looks like a name, from 0 for not at all to 3 for one that is marked as a heading."""


def blocks(text: str) -> list[Passages]:
    """The stretches of a text that could be stat blocks. A label that opens one begins another when it recurs."""
    found = [Passages()]
    heading, open_label = _Heading(), ""
    loose: list[str] = []
    for raw, line in _lines(text):
        lead, labelled = _cut(line)
        block = found[-1]
        if not line:
            open_label = "" if block.under.get(open_label) else open_label
        elif labelled and "atn" not in dict(labelled) and (line_of_attack := _weapon_before(block, lead, *labelled[0])):
            labelled[:1] = line_of_attack
        elif lead and open_label and _runs_on(open_label, block.under[open_label], lead):
            _extend(block, open_label, lead, _joint(open_label, block.under[open_label], lead))
        elif lead:
            open_label = ""
            heading = max(_heading(raw, lead, beside_figures=bool(labelled)), heading, key=lambda found: found.rank)
            loose.append(lead)
        if not labelled:
            continue
        if not block.under or _opens_another(block, *labelled[0], titled=heading.rank > 1):
            found.append(block := Passages(heading.text if heading.rank else ""))
        elif heading.rank > 1 and not (block.heading or block.under.keys() - RINGS_AND_TRAITS):
            block.heading = heading.text
        else:
            block.stray += loose
        heading, loose = _Heading(), []
        for label, value in labelled:
            open_label = _file(block, label, value)
    return found[1:]


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """Each line as it was, and tidied. The rows of a table become labelled lines."""
    raws = text.splitlines()
    typeset = (with_hyphens(_SLASH.sub(" | ", _EDIT_LINK.sub("", raw))).translate(_TYPESET) for raw in raws)
    lines = [" ".join(line.split()).lstrip("#>-| ").rstrip("| ") for line in typeset]
    skip = of_weapons = False
    for raw, line, following in zip(raws, lines, [*lines[1:], ""], strict=False):
        if skip:
            skip = False
        elif _WEAPON_HEADS.fullmatch(line):
            of_weapons = True
        elif of_weapons and (row := _WEAPON_ROW.match(line)):
            yield raw, f"Attack: {row[1]} {row[2]} (damage {row[3]})"
        elif _WOUND_HEADS.fullmatch(line):
            yield raw, "Wounds:"
        elif line.lower().startswith("healthy") and _WOUND_RANK.match(line):
            yield raw, f"Wounds: {line}"
        else:
            paired = _paired(line, following)
            skip, of_weapons = bool(paired), of_weapons and not line
            yield raw, paired or line


def _paired(labels: str, values: str) -> str:
    if not values or ":" in labels or len(labels) > 200:
        return ""
    separator = "|" if "|" in labels else " "
    heads, cells = [head.strip() for head in labels.split(separator)], values.split(separator)
    if len(heads) < 2 or len(heads) != len(cells) or not all(map(_LABEL.fullmatch, heads)):
        return ""
    return " | ".join(f"{head}: {cell.strip()}" for head, cell in zip(heads, cells, strict=True))


def _cut(line: str) -> tuple[str, list[tuple[str, str]]]:
    """What comes before a line's first label, and each label with its passage."""
    masked = line
    for _depth in range(2):
        masked = _BRACKETS.sub(lambda brackets: "~" * len(brackets[0]), masked)
    marks: list[tuple[str, int, int]] = []
    for match in _LABEL.finditer(masked):
        label = next(label for label, spelt in zip(_LABELS, match.groups(), strict=False) if spelt)
        previous = marks[-1][0] if marks else ""
        if previous in _TO_THE_END:
            break
        if _is_label(label, match, masked, previous):
            marks.append((label, match.start(), match.end()))
    ends = [start for _, start, _ in marks] + [len(line)]
    passages = [
        (label, line[start:end].strip(" |=").removeprefix("- ").removeprefix("of ").removesuffix(" -"))
        for (label, _, start), end in zip(marks, ends[1:], strict=True)
    ]
    return line[: ends[0]].strip(" |"), passages


def _is_label(label: str, match: re.Match[str], line: str, previous: str) -> bool:
    """Without a colon a word is a label only if it stands, and is followed, as one would be."""
    before = line[max(0, match.start() - 3) : match.start()].strip()
    after = line[match.end() : match.end() + 60]
    after_a_name = label in _FIGURES and before.endswith("-" if previous else ("-", ":"))
    apart = not before or before[-1] in "|;,.~" or before[-1].isdigit() or after_a_name
    if label == "tn":
        return (previous in _FIGURES or not before) and apart and bool(re.match(r" ?\d{1,3} ?(?:[,;|.]|$)", after))
    if match[0].endswith(":"):
        return (apart or bool(previous)) and not (label == "name" and _NUMBER.match(after))
    in_prose = not previous and match.start() > _LONGEST_LEAD
    if in_prose or (previous in _LISTS and not before.endswith("|")):
        return False
    if not before and (not after or after.startswith("|")):
        return label in _FIGURES or label in _LISTS or label in RINGS_AND_TRAITS
    if not (apart or (previous and match[0][0].isupper())):
        return False
    if label in ("initiative", "attack", "damage"):
        return bool(_DICE.search(after, 0, 8 if label == "initiative" else 30)) and (apart or previous != "attack")
    return bool(_NUMBER.match(after)) or (label in ("skills", "school") and not before and match[0].lower() != "school")


def _runs_on(label: str, passage: str, line: str) -> bool:
    """Whether a line with no label of its own carries on the passage above it."""
    if not passage:
        return True
    unfinished = passage.endswith((",", ";", ":", "+", " or", " and")) or passage.count("(") > passage.count(")")
    if unfinished or line[0] in "(+" or line[0].islower():
        return True
    if label in ("attack", "damage"):
        return bool(_DICE.search(line, 0, 30)) and len(line) < 100 and ":" not in line
    if label == "wounds":
        return line[0].isdigit() or line.lower().startswith("dead") or bool(_WOUND_RANK.match(line))
    return label == "skills" and not passage.endswith(".") and bool(re.match(r"[^,]{0,40}\d(?:[,.]|$)", line))


def _joint(label: str, passage: str, line: str) -> str:
    """A line break parts two items of a list, unless it falls in the middle of one."""
    between_items = re.fullmatch(r"[\d)][A-Z\d]", passage[-1:] + line[0]) and passage.count("(") == passage.count(")")
    return ", " if between_items and label in ("attack", "damage", "skills") else " "


def _weapon_before(block: Passages, lead: str, label: str, value: str) -> list[tuple[str, str]]:
    """A line that opens with a weapon: "Yumi: 6k3, damage 5k2" or "Yumi: attack 6k3". Empty for any other."""
    if not (lead and block.under) or len(lead) > _LONGEST_LEAD or "abilities" in block.under:
        return []
    if label == "attack" and lead.endswith((":", "-")) and value[:1].isdigit():
        return [(label, f"{lead.rstrip(':- ')} {value}")]
    return [("attack", lead), (label, value)] if label == "damage" and re.search(r": ?\d+[kK]\d", lead) else []


def _heading(raw: str, line: str, *, beside_figures: bool) -> _Heading:
    """A line as the name of the block below it."""
    text = line.rstrip(" :.-") if beside_figures else line
    if raw.lstrip().startswith("#"):
        return _Heading(text[: limits.NAME], 3)
    quoted = raw.strip().startswith(('"', "“")) and raw.strip().endswith(('"', "”"))
    generic = text.lower().rstrip(":") in ("", "statistics", "stats", "stat block", "rpg information")
    if (
        quoted
        or generic
        or _DICE.search(text)
        or len(text) > limits.NAME
        or text.endswith((".", "!", "?"))
        or text[0].islower()
    ):
        return _Heading()
    prose = sum(len(word) > 3 and word.islower() for word in text.split()) > 2
    doubtful = prose or text.endswith(":") or ("," in text and any(map(str.isdigit, text)))
    return _Heading(text.rstrip(":"), 1 if doubtful else 2)


def _opens_another(block: Passages, label: str, value: str, *, titled: bool) -> bool:
    """Whether the first label of a line begins a new block: a name does, and so does a figure that comes again."""
    rings = [known for known in block.under if known in RINGS_AND_TRAITS]
    whole = not block.under.keys().isdisjoint(("threat", "initiative", "attack", "wounds"))
    if titled and whole and label in (_OPEN_AN_INDIVIDUAL if "threat" in block.under else ("threat",)):
        return True  # a squad and an individual share too few labels for one to come again
    if label == "rings":
        return bool(rings) and whole
    if label in RINGS_AND_TRAITS:
        return rings[:1] == [label] or (titled and not whole and "name" not in block.under)
    opens = label in ("threat", "initiative") and (not value or value[0].isdigit())
    again = label in block.under and (opens or (titled and label in ("initiative", "atn", "wounds")))
    as_it_began = titled and label == next(iter(block.under)) and not block.under.keys().isdisjoint(("atn", "threat"))
    return again or as_it_began or label == "name"


def _file(block: Passages, label: str, value: str) -> str:
    """Keep a passage, and return the label that the next line may carry on. Of two figures, the first stands."""
    if not block.under.get(label):
        block.under[label] = value[:_LONGEST_PASSAGE]
    elif label in ("attack", "damage", "abilities", "other") and "abilities" not in block.under.keys() - {label}:
        _extend(block, label, value, ", ")
    else:
        block.stray.append(f"{label}: {value}")
        return ""
    return label


def _extend(block: Passages, label: str, more: str, joint: str) -> None:
    block.under[label] = joint.join(filter(None, (block.under[label], more)))[:_LONGEST_PASSAGE]
