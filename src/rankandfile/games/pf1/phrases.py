"""The small phrases that stat blocks are made of: lists, dice, save DCs and rates of healing."""

import re
from collections.abc import Iterator

from rankandfile.engine.printed import with_hyphens

_CAPITAL_D = re.compile(r"D(?<=\dD)(?=\d)")

BRACKETS = r"\((?:[^()]++|\([^()]*+\))*+\)"
DICE = r"(?P<count>\d{1,3})d(?P<sides>\d{1,3})(?!\d)(?: ?(?P<bonus>[+-] ?\d{1,4})(?![\dd]))?"

ENERGIES = ("acid", "cold", "electricity", "fire", "sonic", "force", "negative", "positive")

_ITEM = re.compile(rf"(?:{BRACKETS}|[^,;\n])+")
_SKILLS = (
    "acrobatics|appraise|bluff|climb|craft|diplomacy|disable device|disguise|escape artist|fly|handle animal"
    "|heal|intimidate|knowledge|linguistics|perception|ride|sense motive|sleight of hand|spellcraft|stealth"
    "|survival|swim|use magic device|strength|str|dexterity|constitution|intelligence|wisdom|charisma"
    "|caster level|concentration"
)
_DC = re.compile(r"\bDC:? ?(?:(?:of|is|=|equals|equal to) )?(?P<dc>\d{1,3})\b")
_CHECK_BEFORE = re.compile(
    rf"\b(?:(?:{_SKILLS}|break|burst|escape) |checks? (?:\(|with a |against (?:a )?)?)$", re.IGNORECASE
)
_CHECK_AFTER = re.compile(rf" (?:(?:{_SKILLS})\b(?! (?:damage|drain))|(?:\w+ ){{0,2}}check)", re.IGNORECASE)
HEALING = re.compile(
    r"(?P<how>regeneration|fast healing) (?P<rate>\d{1,4})(?: ?\((?P<stopped_by>[^()]*))?", re.IGNORECASE
)


def plain(text: str) -> str:
    """Text with a hyphen for each dash, an x for each multiplication sign and a small d in its dice."""
    return _CAPITAL_D.sub("d", with_hyphens(text).replace("×", "x"))


def items(text: str) -> Iterator[str]:
    """The entries of a list. A comma inside brackets does not end one."""
    return filter(None, (found[0].strip() for found in _ITEM.finditer(text)))


def title_of(item: str) -> str:
    """An entry's name, without its brackets, figures or the B that marks a bonus feat."""
    return re.sub(r"(?<=[a-z])B$", "", re.split(r"[(+\d]", item, maxsplit=1)[0].strip()).lower()


def dice_text(count: int, sides: int, bonus: int) -> str:
    """Dice as printed, such as 2d6+8. With no dice, the bare number."""
    return f"{count}d{sides}{f'{bonus:+}' if bonus else ''}" if count else str(bonus)


def dice_in(found: re.Match[str]) -> tuple[int, int, int]:
    """The count, sides and bonus that a pattern with `DICE` in it has matched."""
    return int(found["count"]), int(found["sides"]), int((found["bonus"] or "0").replace(" ", ""))


def with_dcs_raised(text: str, by: int) -> str:
    """Text with every save DC raised. The DC of a skill or ability check stays."""

    def raised(found: re.Match[str]) -> str:
        before = text[max(0, found.start() - 30) : found.start()]
        if _CHECK_BEFORE.search(before) or _CHECK_AFTER.match(text, found.end()):
            return found[0]
        return found[0].removesuffix(found["dc"]) + str(int(found["dc"]) + by)

    return _DC.sub(raised, text) if by else text


def with_healing_multiplied(text: str, factor: int) -> str:
    """Text with every rate of regeneration or fast healing multiplied."""
    return HEALING.sub(lambda found: found[0].replace(found["rate"], str(int(found["rate"]) * factor), 1), text)
