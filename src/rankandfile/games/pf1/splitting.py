"""Finding the stat blocks in a text, and the name of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rankandfile.engine import limits
from rankandfile.engine.printed import as_title
from rankandfile.games.pf1.labels import ANY_LABEL
from rankandfile.games.pf1.tidying import ALIGNMENT, SIZE, tidy_lines

HEAD_LINES = 16
"""How far above its AC a stat block may begin, not counting blank lines."""

_SHORT_BLOCK = 10
_ENTRY = re.compile(rf"{ANY_LABEL}(?:[:,]| [-+\d]|$)", re.IGNORECASE)
_TYPES = (
    "aberration|animal|construct|dragon|fey|humanoid|magical beast|monstrous humanoid|ooze|outsider|plant"
    "|undead|vermin|elemental|giant|creature"
)
SIZE_LINE = re.compile(
    rf"^(?P<alignment>(?:{ALIGNMENT}|any|always|usually|often|lawful|neutral|chaotic|unaligned)"
    r"[^\n.]{0,40}? )?"
    rf"(?:(?:{SIZE}) (?P<already>squad|score) of )?(?P<size>{SIZE})\b(?!.*\bCR\b)"
    rf"(?(alignment)|(?= (?:{_TYPES})\b|$))[ ,]*(?P<type>[^\n(]*(?:\([^()]{{0,200}}\))?[^\n]*)",
    re.IGNORECASE | re.MULTILINE,
)
ARMOR_CLASS = re.compile(r"^(?:AC|Armou?r Class)(?:[ :=]*\d|:?$)", re.IGNORECASE | re.MULTILINE)

_RATING = re.compile(
    r"(?<![A-Z])(?:CR|\b[Cc]r|Challenge Rating):? ?(?P<cr>\d{1,2}+(?:(?: ?/ ?|\.)\d{1,3}+)?+|[-–—])"
    r"(?!\d|.{0,3} [a-z]{2}(?! \d))"
)
_OPENING = re.compile(r"XP:? ?\d|Init(?:iative)?:? ?[-+–—−\d]", re.IGNORECASE)
_LABELLED = re.compile(
    r"sources?\b|senses\b|aura:? [a-z]|defen[sc]es?$|contents$|(?:hp|hit points|hit dice|speed|xp)\W+\d|\w+:"
    r"|treasure\b|organization\b|(?:general|overview|attributes|stats?|stat block|statistics|total)(?: value)?$",
    re.IGNORECASE,
)
_CLASSES = (
    "adept|aristocrat|barbarian|bard|cleric|commoner|druid|expert|fighter|monk|paladin|ranger|rogue|sorcerer|wizard"
)
_RACE_AND_CLASS = re.compile(rf"(?:fe)?male .|(?:.* [a-z()]+|{_CLASSES}) \d\d?(?:/.*| \(.*)?$", re.IGNORECASE)
_NAME_LABEL = re.compile(r"(?:name|monster|creature|npc): ", re.IGNORECASE)
_AROUND_A_NAME = re.compile(rf"^{_NAME_LABEL.pattern}| \((?:x?\d+|[\d,]+ XP|CR [\d/]+)\)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Heading:
    """The top of a stat block: the line that its text starts on, and what its title says."""

    line: int
    name: str = ""
    cr: str = ""


def stat_blocks_in(text: str) -> Iterator[tuple[Heading, str]]:
    """The heading of each stat block, and the text under it. Whatever stands above the first is left out."""
    lines = tidy_lines(text)
    headings: list[Heading] = []
    floor = 0
    for number, line in enumerate(lines):
        is_anchor = ARMOR_CLASS.match(line) and line.count(")") <= line.count("(")
        if is_anchor and (heading := _heading(lines, floor, number, first=not headings)):
            headings.append(heading)
            floor = number + 1
    if not headings:
        headings = [_heading(lines, 0, min(len(lines), HEAD_LINES), first=True) or Heading(0)]
    ends = [heading.line for heading in headings[1:]]
    for heading, end in zip(headings, [*ends, len(lines)], strict=True):
        yield heading, "\n".join(lines[heading.line + bool(heading.name) : end])


def _heading(lines: list[str], floor: int, armor_class: int, *, first: bool) -> Heading | None:
    """The heading of the block with this AC. None if the AC is only a mention within the block before."""
    above = [n for n in range(max(floor, armor_class - 3 * HEAD_LINES), armor_class) if lines[n]][-HEAD_LINES:]
    # An NPC's Base Statistics repeat its initiative and AC, but never its XP or its size.
    repeated = not first and any(lines[n].lower().startswith("base statistics") for n in above)
    sized = [n for n in above if SIZE_LINE.match(lines[n])]
    openings = [n for n in above if _OPENING.match(lines[n]) and not (repeated and lines[n][0] in "Ii")]
    # A summary above the block may give its initiative too, so the last of each sort of line counts.
    opening = min([*{lines[n][0].upper(): n for n in openings}.values(), *sized[-1:], armor_class])
    nearby = [n for n in above if n < opening][-5:] + [n for n in above if n >= opening]
    rated = next(((n, found) for n in reversed(nearby) if (found := _rating_in(lines[n], n > opening))), None)
    cr = rated[1]["cr"] if rated else ""
    if rated and rated[0] < opening:
        opening = rated[0]
        if name := _name_beside(rated[1]):
            return Heading(opening, name, cr)
    titles = [n for n in above if n < opening and _is_title(lines[n])]
    set_apart = titles and titles[-1] >= above[-3:][0] and not lines[titles[-1] - 1] and not repeated
    if not (
        first or rated or openings or sized or set_apart or (titles and _is_next_in_a_list(lines, titles[-1], above))
    ):
        return None
    if len(titles) > 1 and _RACE_AND_CLASS.match(lines[titles[-1]]):
        titles.pop()
    return (
        Heading(titles[-1], _as_name(lines[titles[-1]]), cr) if titles else Heading(floor if first else opening, cr=cr)
    )


def _is_next_in_a_list(lines: list[str], title: int, above: list[int]) -> bool:
    """Whether a name, close under the AC before, has only hit points or nothing between it and its own AC."""
    between = [lines[n] for n in above if n > title]
    is_name = re.fullmatch(r"[A-Z][^\d():]*(?: #?\d\d?)?", lines[title]) and not _ENTRY.match(lines[title])
    return (
        bool(is_name)
        and len(above) <= _SHORT_BLOCK
        and all(line.lower().startswith(("hp", "hit p")) for line in between)
    )


def _rating_in(line: str, labelled: bool) -> re.Match[str] | None:
    """The CR of a title, as against one in a sentence or, below the title, in some other entry."""
    if len(line) > 200 or (labelled and not line.startswith(("CR", "XP"))):
        return None
    if _LABELLED.match(line) and not (line.lower().startswith(("cr", "xp")) or _NAME_LABEL.match(line)):
        return None
    # A name may hold a CR of its own, as in "Typical foe CR 1 Score CR 7". One in brackets may be an aside.
    ratings = list(_RATING.finditer(line))
    in_the_open = [found for found in ratings if line.count("(", 0, found.start()) <= line.count(")", 0, found.start())]
    return (in_the_open or ratings)[-1] if ratings else None


def _name_beside(rating: re.Match[str]) -> str:
    before, after = rating.string[: rating.start()], rating.string[rating.end() :]
    if before:
        return "" if _OPENING.match(before) else _as_name(before)
    return _as_name(after) if re.match(r"[ :–—-]+(?!XP|MR)[A-Z][^\d]*$", after) else ""


def _as_name(text: str) -> str:
    return as_title(_AROUND_A_NAME.sub("", text.strip(" ,([:-–—"))[: limits.NAME])


def _is_title(line: str) -> bool:
    return len(line) <= 80 and line[-1] not in ".>;," and bool(_NAME_LABEL.match(line) or not _LABELLED.match(line))
