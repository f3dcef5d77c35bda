"""A creature as its stat block prints it, and the template to apply. Only the name is needed."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from rankandfile.engine.forms import Form, Name, as_list, key_of, one_line
from rankandfile.engine.printed import as_figure
from rankandfile.engine.sheets import Amount, Sheet
from rankandfile.games.pf1.challenge import rating

SizeName = Literal["Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal"]
SIZES: tuple[SizeName, ...] = get_args(SizeName)

LINE_LENGTH = 4_000
PASSAGE_LENGTH = 40_000

_OTHER_SPELLINGS = {
    "template": "as",
    "challenge_rating": "cr",
    "initiative": "init",
    "armor_class": "ac",
    "armour_class": "ac",
    "touch_ac": "touch",
    "flat_footed_ac": "flat_footed",
    "flatfooted": "flat_footed",
    "hit_points": "hp",
    "max_hp": "hp",
    "hit_dice": "hd",
    "fortitude": "fort",
    "reflex": "ref",
    "base_atk": "bab",
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


def _some_lines(text: str) -> str:
    return "\n".join(filter(None, map(one_line, text.splitlines())))


def _as_text(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value) if isinstance(value, int) else value


Line = Annotated[str, StringConstraints(max_length=LINE_LENGTH), BeforeValidator(_as_text), AfterValidator(one_line)]
Passage = Annotated[str, StringConstraints(max_length=PASSAGE_LENGTH), AfterValidator(_some_lines)]
Bonus = Annotated[Annotated[int, Field(ge=-200, le=200)] | None, BeforeValidator(as_figure)]
Score = Annotated[Annotated[int, Field(ge=0, le=200)] | None, BeforeValidator(as_figure)]
HitPoints = Annotated[Annotated[int, Field(ge=0, le=100_000)] | None, BeforeValidator(as_figure)]


class Tactics(Form):
    """How a unit fights when the app plays it. With no map, these also say whom it can reach."""

    target: Literal["weakest", "deadliest", "first", "spread"] = Field(
        default="weakest", description="Fewest hit points left, most damage, first to join, or each in turn."
    )
    weapon: Literal["best", "melee", "ranged"] = Field(
        default="best", description="Best is melee, unless its ranged attack is clearly the stronger."
    )
    opening: Literal["engaged", "advance"] = Field(
        default="engaged", description="One that must advance makes a single melee attack in round 1."
    )
    areas: bool = Field(default=True, description="Whether it spends its area spells and breath weapons.")
    catches: int = Field(default=4, ge=1, le=50, description="Foes caught by one area attack or volley.")
    adjacent: int = Field(default=4, ge=1, le=50, description="Foes that a score is next to.")
    engulfs: int = Field(default=0, ge=0, le=50, description="How many of those a score surrounds.")


class Creature(Sheet):
    """The figures of one creature. With `as`, the template is applied to them."""

    template: Literal["single", "squad", "score"] = Field(
        default="single", alias="as", description="One creature, a squad of 4, or a score of 20."
    )
    cr: Annotated[Name | None, BeforeValidator(rating)] = Field(default=None, description="Such as 1/3 or 7.")
    size: SizeName | None = None
    hp: HitPoints = Field(default=None, description="Full hit points, of one creature.")
    ac: Bonus = None
    touch: Bonus = None
    flat_footed: Bonus = None
    init: Bonus = None
    fort: Bonus = None
    ref: Bonus = None
    will: Bonus = None
    melee: Line = Field(default="", description="As printed: greatsword +15/+10 (2d6+12/19-20)")
    ranged: Line = Field(default="", description="As printed: longbow +11/+6 (1d8/x3)")
    area_attacks: Line = Field(
        default="", description="Any not among its spells: fireball (8d6 fire, Reflex DC 17 half, 2/day)"
    )
    bab: Bonus = Field(default=None, description="Base attack bonus.")
    cmb: Bonus = None
    cmd: Bonus = None
    dr: Line = Field(default="", description="As printed: 5/slashing")
    resist: Line = Field(default="", description="As printed: cold 10, fire 5")
    immune: Line = ""
    weaknesses: Line = Field(default="", description="As printed: vulnerability to fire")
    hp_notes: Line = Field(default="", description="As printed: regeneration 5 (acid or fire)")
    defensive_abilities: Line = Field(default="", description="As printed: evasion, ferocity")
    traits: Annotated[tuple[Name, ...], BeforeValidator(as_list)] = Field(
        default=(),
        max_length=50,
        description="Abilities and bonuses that are not in its figures yet.",
        json_schema_extra={"from": "traits"},
    )
    level: int | None = Field(default=None, ge=1, le=40, description="A hero's, for the XP budget.")
    damage_taken: Amount = Field(default=0, description="Hit points lost in an earlier fight.")
    tactics: Tactics = Tactics()

    strength: Score = None
    dexterity: Score = None
    constitution: Score = None
    intelligence: Score = None
    wisdom: Score = None
    charisma: Score = None

    levels: Line = Field(default="", description="Race and class: Orc warrior 1")
    alignment: Line = ""
    type: Line = Field(default="", description="With its subtypes: humanoid (orc)")
    senses: Line = Field(default="", description="With Perception.")
    aura: Line = ""
    ac_notes: Line = Field(default="", description="What follows the figures: (+3 armor)")
    hd: Line = Field(default="", description="Hit Dice: 1d10+1")
    save_notes: Line = Field(default="", description="Such as +2 vs. fear")
    sr: Line = Field(default="", description="Spell resistance.")
    speed: Line = ""
    space: Line = ""
    reach: Line = ""
    special_attacks: Line = ""
    spells: Passage = Field(default="", description="Spells and spell-like abilities, with their headings.")
    combat_notes: Passage = Field(default="", description="The stat block's Tactics section.")
    cmb_notes: Line = Field(default="", description="Such as (+14 grapple)")
    cmd_notes: Line = Field(default="", description="Such as (18 vs. trip)")
    feats: Line = ""
    skills: Line = ""
    languages: Line = ""
    sq: Line = Field(default="", description="Special qualities.")
    gear: Line = ""
    environment: Line = ""
    organization: Line = ""
    treasure: Line = ""
    special_abilities: Passage = Field(default="", description="One to a line.")
    description: Passage = ""
    source: Line = Field(default="", description="Book and page.")
    already: Literal["squad", "score"] | None = Field(
        default=None, description="The template that the figures above already include, if any."
    )

    @model_validator(mode="before")
    @classmethod
    def _other_spellings(cls, keys: Any) -> Any:
        if not isinstance(keys, dict):
            return keys
        return {_OTHER_SPELLINGS.get(key_of(str(key)), key): value for key, value in keys.items()}

    @model_validator(mode="after")
    def _one_template(self) -> "Creature":
        if self.already and self.template not in ("single", self.already):
            raise ValueError(f"it is a {self.already} already, and templates do not stack.")
        return self

    @property
    def title(self) -> str:
        """Its name with its template's, "Orc Score", unless the name tells of many already, as "Ford archers" does."""
        if self.already or self.group in self.name.lower() or re.search(r" [a-z]+(?:[^\Wisu]s|men)$", self.name):
            return self.name
        return f"{self.name[:100]} {self.group.title()}"

    @property
    def group(self) -> str:
        """The template that it fights under, or "" for one creature."""
        return self.already or ("" if self.template == "single" else self.template)
