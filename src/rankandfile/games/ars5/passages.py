"""Reading the passage that follows one label of a stat block. Every pattern is bounded, so time is linear."""

import re
import unicodedata
from itertools import pairwise
from typing import Final

from rankandfile.engine import limits
from rankandfile.engine.printed import as_title, with_hyphens
from rankandfile.engine.sheets import Keys
from rankandfile.games.ars5.sheets import CHARACTERISTICS, MOST_ROWS

_NUMBER: Final = r"(?:\+\s?|- ?)?\d{1,3}(?![^\W_]|[.,]\d)"
_TOTALS: Final = {
    "init": r"Init(?:iative)?",
    "attack": r"Attack|Att?k|Att",
    "defense": r"Defen[sc]e|Def|Dfn",
    "damage": r"Damage|Dam|Dmg",
}
_TOTAL: Final = re.compile(
    rf"(?<![^\W\d])(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _TOTALS.items())})(?![^\W\d])"
    r"(?: Total| Score)?[.:,]?\s{0,3}",
    re.IGNORECASE,
)
_VALUE: Final = re.compile(rf"({_NUMBER})|\+? ?(?:n ?/ ?a|na\b|none\b|-+(?!\s?\w))", re.IGNORECASE)
_BETWEEN: Final = re.compile(r"(?:\([^()]{0,80}\)|[^,;:()\n]{0,30})[\s,;.|]{0,6}(?:\([^()]{0,80}\)[\s,;.]{0,6})?")
_ALTERNATIVE: Final = re.compile(r" ?(?:/|\bto\b|\bor\b|[+-]) ?[+-]?\d")
_FULL_NAMES: Final = {name.lower(): key for short, key in CHARACTERISTICS.items() for name in (short, key)} | {
    "prs": "presence",
    "stm": "stamina",
    "qui": "quickness",
    "qck": "quickness",
}
_CHARACTERISTIC: Final = re.compile(rf"\b({'|'.join(_FULL_NAMES)})[.:,]?\s?({_NUMBER})", re.IGNORECASE)
_ABILITY: Final = re.compile(
    r"\b(Brawl|Single\s+Weapon|Great\s+Weapon|Thrown\s+Weapon|Bow|Leadership)s?\s(\d\d?)(?: ?\+ ?(\d))?(?!\d)"
    r"(?:\s?\(([^()]{0,60})\))?",
    re.IGNORECASE,
)
_IN_BATTLE: Final = re.compile(r"battle|combat|\bwar|grog|soldier|troop|fight|\barm(?:y|ies)", re.IGNORECASE)


def tidy(text: str) -> str:
    """One kind of dash and of space, and no footnote marks or blank lines."""
    text = re.sub(r"<br ?/?>", "\n", with_hyphens(unicodedata.normalize("NFC", text)))
    text = re.sub(r"[*†‡\\\u00ad\u200b\ufeff]", "", text)
    return "\n".join(filter(None, (" ".join(line.lstrip("> \t").split()) for line in text.splitlines())))


def first_line(text: str) -> str:
    """The rest of a label's own line."""
    return text.partition("\n")[0].strip()


def heading(text: str) -> str:
    """The last line that reads like a title and not like prose, or else the start of the first."""
    lines = [
        (line.strip(" #/|"), after)
        for line, after in pairwise([*text.splitlines(), ""])
        if re.search(r"\w", line) and not _TOTAL.search(line)
    ]
    titles = [
        (_is_plain_title(line, after), place, line)
        for place, (line, after) in enumerate(lines)
        if len(line) <= 70 and not line[0].islower() and line[0] != "-" and line[-1] not in ".,;:"
    ]
    title = max(titles)[-1] if titles else next((line for line, _ in lines if len(line) <= limits.NAME), "")
    title = re.sub(r"^(?:Character Guide|Stat(?:istic)?s for|Name):? ", "", title, flags=re.IGNORECASE)
    return as_title(title) if len(title) > 4 else title


def number(text: str, label: str, unread: list[str], most: int = 999) -> int | None:
    """The number that a passage starts with. Of "+3/+5" it takes the first, and says so."""
    text = text.lstrip()
    found = re.match(_NUMBER, text)
    if not found or abs(_value(found[0])) > most:
        unread.append(f"{label}: {first_line(text)}")
        return None
    if _ALTERNATIVE.match(text, found.end()):
        unread.append(f"{label}: {first_line(text)} (the first figure is used)")
    return _value(found[0])


def size(text: str, bands: str, band_at_zero: int, unread: list[str]) -> Keys:
    """The stated Size, or else the one that the Light wound band implies. Bands that differ are kept."""
    light = re.match(r"\s*(?:OK,\s)?(?:0,\s)?-\s?1[^()\n]{0,30}\( ?1 ?- ?([2-9]|[1-3]\d) ?\)", bands)
    implied = int(light[1]) - band_at_zero if light else None
    stated = number(text, "Size", unread, most=30) if text.strip() else None
    if stated is None:
        return {"size": implied} if implied is not None and abs(implied) <= 30 else {}
    if light and implied != stated:
        unread.append(f"Wound Penalties: these are not the bands of Size {stated:+}, and are used as printed")
        return {"size": stated, "wound_band": int(light[1])}
    return {"size": stated}


def characteristics(text: str, unread: list[str]) -> Keys:
    """Each characteristic that has a score. Of a creature's two forms it takes the first, and says so."""
    found = [(_FULL_NAMES.get(name.casefold()), _value(score)) for name, score in _CHARACTERISTIC.findall(text[:400])]
    keys: Keys = {key: score for key, score in reversed(found) if key}
    if any(keys[key] != score for key, score in found if key):
        unread.append("Characteristics: there is a second set (the first is used)")
    return keys


def attacks(text: str, unread: list[str]) -> list[Keys]:
    """Each "Weapon: Init +1, Attack +9, Defense +7, Damage +5", however many share a line."""
    lines: list[Keys] = []
    position = 0
    for start in _TOTAL.finditer(text):
        if start.start() >= position and start.lastgroup in ("init", "attack"):
            doubts: list[str] = []
            line, end = _run_of_totals(text, start, doubts)
            if len(line) >= (2 if "init" in line else 3) and any(value is not None for value in line.values()):
                name = _weapon_name(text[max(position, start.start() - 200) : start.start()])
                lines.append({"name": name} | {key: value for key, value in line.items() if value is not None})
                unread += [f"{name}: {doubt}" for doubt in doubts]
                position = end
    return lines or _table_of_attacks(text)


def abilities(text: str) -> Keys:
    """The combat Abilities, and Leadership with whether its specialty is for battle."""
    keys: Keys = {}
    for name, score, puissant, specialty in _ABILITY.findall(text[:3_000]):
        name, total = " ".join(name.title().split()), min(int(score) + int(puissant or 0), 100)
        if name == "Leadership":
            keys.setdefault("leadership", total)
            keys.setdefault("leadership_specialty", bool(_IN_BATTLE.search(specialty)))
        else:
            keys.setdefault("abilities", {}).setdefault("Bows" if name == "Bow" else name, total)
    return keys


def wounds(text: str) -> Keys:
    """From "incapacitated, 2 Light, 1 Heavy"."""
    counts = re.findall(r"\b(\d{1,3}) (Light|Medium|Heavy)\b", text)
    states = re.findall(r"\b(?:incapacitated|dead)\b", text)
    return {f"{level.lower()}_wounds": int(count) for count, level in counts} | dict.fromkeys(states, True)


def totals(text: str) -> Keys:
    """From "Size 0, Init +2, Soak +7"."""
    found = re.findall(
        r"\b(Size|Init|Attack|Defense|Damage|Soak|Presence|Leadership|Ability|Lead) ([+-]?\d{1,3})\b", text
    )
    return {label.lower(): int(value) for label, value in found}


def members(text: str) -> list[Keys]:
    """Each line such as "Bandit: Size 0, Init +1, Attack +11, Defense +9, Damage +7, Soak +4"."""
    found = []
    for line in text.splitlines():
        label, colon, rest = line.strip().removeprefix("- ").rpartition(": ")
        if colon and label and {"size", "soak"} <= (figures := totals(rest)).keys():
            name, _, count = label.rpartition(" ×")
            who = {"name": name, "count": count} if name and count.isdecimal() else {"name": label}
            found.append(who | figures | wounds(rest) | ({"traits": ["Tireless"]} if "tireless" in rest else {}))
    return found[: MOST_ROWS + 1]


def _is_plain_title(line: str, after: str) -> bool:
    """Whether it cannot be a piece of a paragraph that a PDF has wrapped."""
    runs_on = after[:1].islower() or line[0] == "(" or line.count("(") != line.count(")")
    return not runs_on and len(re.findall(r" [a-z]{3}", line)) < 4


def _table_of_attacks(text: str) -> list[Keys]:
    """Rows under a heading such as "Weapon Init Atk Dfn Dam". A row must fill every column."""
    columns: list[str | None] = []
    lines = []
    for row in text.splitlines():
        cells = row.replace("|", " ").split()
        labels = [found.lastgroup if (found := _TOTAL.fullmatch(cell)) else None for cell in cells]
        if _TOTALS.keys() <= set(labels) and not re.search(r"\d", row):
            columns = labels[labels.index("init") :]
        elif 0 < len(columns) < len(cells):
            name, values = cells[: -len(columns)], [_VALUE.fullmatch(cell) for cell in cells[-len(columns) :]]
            if all(values) and not _VALUE.fullmatch(name[-1]):
                pairs = zip(columns, values, strict=True)
                totals = {key: _value(value[1]) for key, value in pairs if key and value and value[1]}
                lines.append({"name": _weapon_name(" ".join(name)), **totals})
    return lines


def _run_of_totals(text: str, start: re.Match[str], doubts: list[str]) -> tuple[dict[str, int | None], int]:
    """The totals that follow one another from `start`, and where they end."""
    line: dict[str, int | None] = {}
    label: re.Match[str] | None = start
    end = start.end()
    while label and label.lastgroup not in line and (not line or label.lastgroup != "init"):
        name, value = str(label.lastgroup), _VALUE.match(text, label.end())
        line[name] = _value(value[1]) if value and value[1] else None
        end = value.end() if value else label.end()
        if not value or (value[1] and _ALTERNATIVE.match(text, end)):
            doubts.append(first_line(text[label.start() : end + 30]).partition(",")[0])
        label = _TOTAL.search(text, end, end + 130)
        if label and not _BETWEEN.fullmatch(text, end, label.start()):
            break
    return line, end


def _weapon_name(text: str) -> str:
    name = text.rstrip(" \n:,|-").rpartition("\n")[2]
    name = re.sub(r"^\s*\([^()]*\)(?= \w)", "", name).strip(" -•·|,;.")
    return name[-limits.NAME :].strip() if re.search(r"\w", name) else "Attack"


def _value(text: str) -> int:
    return int("".join(text.split()))
