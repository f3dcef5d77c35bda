"""Undoing what copying does to a stat block: leftover markup, split words, and lines run together."""

import re
import unicodedata

from rankandfile.games.pf1.columns import labels_first, tables_as_lines
from rankandfile.games.pf1.sheets import SIZES

SIZE = "|".join(SIZES)
ALIGNMENT = r"(?:[LNC][GNE]|N)\b"

_HEADINGS = "DEFENSE|OFFENSE|TACTICS|(?<!BASE )STATISTICS|ECOLOGY|SPECIAL ABILITIES"
_CHARACTERS = str.maketrans({"⁄": "/", "|": "\t", **dict.fromkeys("`\u00ad\u200b\u200c\u200d\ufeff")})
_LINE_MARKS = re.compile(r"^(?:[#>•●▪=_]+ ?|- |-{3,} ?|\. \. |Size(?:/| and )Type:? )+|(?<![-=_])(?:[-=_]{3,}|==)$")
_STARS = re.compile(r"\*(?:(?!\d)|(?<!\d\*))")
_NOTICE = re.compile(r"(?:Hero Lab|Pathfinder)®? and .*trademarks", re.IGNORECASE)
_SPLIT_LIGATURE = re.compile(r"\bf ?l ?at(?=.{1,2}footed)")
_ARMOR_CLASSES = re.compile(
    r"AC:? ?(\d+)(?:[, (]+(\d+) touch, (\d+) (?:flat.?footed|FF)| ?/ ?(\d+) ?/ ?(\d+)\b"
    r"|[,;/ (]+T:? ?(\d+)[,;/ ]+FF?:? ?(\d+))\)?"
)
_SAVES = re.compile(r"F:? ?([-+–−]\d+)[,;/ ]+R:? ?([-+–−]\d+)[,;/ ]+W:? ?([-+–−]\d+)")
_HEADING_RUN_IN = re.compile(rf"^({_HEADINGS}) ?(?=AC|Sp[ed]|Str|Bef|Dur|Env)")
_HEAD_RUN_TOGETHER = re.compile(rf"[;,]? (?={ALIGNMENT} (?:{SIZE}) [A-Za-z]|Init:? [-+–—−]\d)")
_NAME_THEN_FIGURES = re.compile(
    r"^([^.;:()]{1,60}(?=:| [-–—])|(?:[A-Z][a-z']+ ?){1,4}(?=,))[ :,–—-]+(?=(?:AC|hp|HP):? \d+[,;] )"
)
_HIT_POINTS_THEN_AC = re.compile(r"(?<=\n)((?:hp|HP):? \d+)[,;] (?=AC:? \d)")
_ALL_RUN_TOGETHER = re.compile(
    rf" (?=XP \d|{ALIGNMENT} (?:{SIZE}) |Init [-+–—−]|AC \d+, touch|Str \S+ Dex \S+ Con \S+ Int|Base Atk"
    r"|(?:Feats|Skills|Languages|SQ|Environment|Before Combat|During Combat|Base Statistics) )"
    rf"| ({_HEADINGS}|Special Abilities"
    r"|(?:Defense|Offense|(?<!Base )Statistics|Ecology|Tactics)(?= (?:AC|Sp|Str|Env|Bef|Dur)))(?= )"
)


def tidy_lines(text: str) -> list[str]:
    """A text's lines, single-spaced, with each of a stat block's opening lines on a line of its own."""
    # A superscript marks a footnote, and must not become a digit of the figure before it.
    text = unicodedata.normalize("NFKC", re.sub("[¹²³⁴]", "", text)).translate(_CHARACTERS)
    text = _SPLIT_LIGATURE.sub("flat", _STARS.sub("", text))
    lines = (_LINE_MARKS.sub("", " ".join(line.split())) for line in tables_as_lines(text.splitlines()))
    text = "\n".join(_parted(line.replace(" • ", "; ")) for line in lines if not _NOTICE.match(line))
    text = _SAVES.sub(r"Fort \1, Ref \2, Will \3", _ARMOR_CLASSES.sub(_in_order, labels_first(text)))
    return [line.strip() for line in text.split("\n")]


def _parted(line: str) -> str:
    if line.startswith("Base Stat"):
        return line
    if " Init " in line and " AC " in line and " hp " in line and not _NAME_THEN_FIGURES.match(line):
        return _ALL_RUN_TOGETHER.sub(lambda found: f"\n{found[1]}\n" if found[1] else "\n", line)
    if line[1:2] == " " and re.fullmatch(r"(?:[A-Z] ){6,}[A-Z]", line):
        return line.replace(" ", "").replace("SPECIAL", "SPECIAL ")
    line = _NAME_THEN_FIGURES.sub("\\1\n", _HEADING_RUN_IN.sub("\\1\n", line))
    line = _HIT_POINTS_THEN_AC.sub("\\1\n", line)
    return _HEAD_RUN_TOGETHER.sub("\n", line) if len(line) < 250 and not line.endswith(".") else line


def _in_order(found: re.Match[str]) -> str:
    ac, touch, flat_footed = filter(None, found.groups())
    return f"AC {ac}, touch {touch}, flat-footed {flat_footed}"
