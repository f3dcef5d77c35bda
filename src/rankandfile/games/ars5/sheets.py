"""What a GM writes down about a person, a creature or a group."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from rankandfile.engine.forms import Form, Name, as_list, key_of
from rankandfile.engine.printed import as_figure
from rankandfile.engine.sheets import Sheet

MOST_HEADS = 100_000
MOST_ROWS = 200

CHARACTERISTICS = {
    "Int": "intelligence",
    "Cun": "cunning",
    "Per": "perception",
    "Pre": "presence",
    "Com": "communication",
    "Str": "strength",
    "Sta": "stamina",
    "Dex": "dexterity",
    "Qik": "quickness",
}
"""Each as the books abbreviate it, with its key."""


def _scored(value: Any) -> Any:
    """Abilities in one string: "Brawl 4, Single Weapon 5"."""
    if not isinstance(value, str):
        return value
    return {name: score for name, _, score in (part.strip().rpartition(" ") for part in as_list(value))}


Score = Annotated[Annotated[int, Field(ge=-999, le=999)] | None, BeforeValidator(as_figure)]
Size = Annotated[Annotated[int, Field(ge=-30, le=30)] | None, BeforeValidator(as_figure)]
Level = Annotated[int, Field(ge=0, le=100)]
Wounds = Annotated[int, Field(ge=0, le=10_000)]
Traits = Annotated[tuple[Name, ...], BeforeValidator(as_list), Field(max_length=30)]
Edge = Annotated[int, Field(ge=-20, le=20)]


class Tactics(Form):
    """How a unit fights when the tool plays it."""

    target: Literal["spread", "first", "weakest", "strongest"] = Field(
        default="spread",
        description="Pair off with the foes, or pile on the first, the worst hurt or the best attacker.",
    )
    exert: Literal["fresh", "never", "attack", "defense"] = Field(
        default="fresh",
        description="On one attack while Fresh, never, or on attack or defense each round until Tired.",
    )
    dissolved: Literal["rally", "reform", "rout", "split"] = Field(
        default="rally",
        description="What a dissolved group does. To rally is to re-form if the leader stands, or else rout.",
    )
    bonus: Literal["attack", "defense"] = Field(
        default="attack", description="Where a trained group puts its bonus under the official rules."
    )
    flee_at: Level = Field(default=0, description="The wound penalty at which it runs. 0 is never.")


class Attack(Form):
    """One line under Combat in a printed stat block. A total left out is n/a."""

    name: Name
    init: Score = None
    attack: Score = None
    defense: Score = None
    damage: Score = None
    ability: Level | None = Field(default=None, description="The combat Ability behind it, for exertion.")


class Character(Sheet):
    """One fighter's figures. A total that is given stands; the rest are worked out from the weapon."""

    size: Size = None
    init: Score = Field(default=None, description="The Initiative total, without the die.")
    attack: Score = None
    defense: Score = None
    damage: Score = None
    soak: Score = None
    presence: Score = None
    leadership: Level | None = None
    leadership_specialty: bool | None = Field(default=None, description="Whether it applies in battle.")
    attacks: tuple[Attack, ...] = Field(default=(), max_length=40, description="Printed Combat lines.")
    wield: Name | None = Field(
        default=None, description="The Combat line in use, or a weapon in place of the usual one."
    )

    weapon: Name | None = Field(default=None, json_schema_extra={"from": "weapons"})
    shield: Name | None = Field(default=None, json_schema_extra={"from": "shields"})
    armor: Name | None = Field(default=None, json_schema_extra={"from": "armor"})
    ability: Level | None = Field(default=None, description="The combat Ability for this weapon.")
    abilities: Annotated[dict[Name, Level], BeforeValidator(_scored)] = Field(
        default={}, max_length=100, description="Scores by name, such as Single Weapon 5."
    )
    specialty: bool | None = Field(default=None, description="Whether a combat specialty applies, for +1.")
    load: Level = Field(default=0, description="Load carried besides the weapon, shield and armor.")
    encumbrance: Level | None = Field(default=None, description="In place of the one that Load gives.")
    ride: Level = Field(default=0, description="The Ride score of one who fights mounted.")
    wound_band: int | None = Field(
        default=None, ge=1, le=100, description="The width of a wound band, if it is not 5 + Size."
    )
    botch_dice: int = Field(default=1, ge=0, le=30)
    traits: Traits = Field(
        default=(), description="Added to the totals, given or not.", json_schema_extra={"from": "traits"}
    )
    edge: Edge = Field(default=0, description="Added to Attack and Defense, to tune a fight.")

    intelligence: Score = None
    cunning: Score = None
    perception: Score = None
    communication: Score = None
    strength: Score = None
    stamina: Score = None
    dexterity: Score = None
    quickness: Score = None

    light_wounds: Wounds = 0
    medium_wounds: Wounds = 0
    heavy_wounds: Wounds = 0
    incapacitated: bool = False
    dead: bool = False
    fatigue: int = Field(default=0, ge=0, le=5, description="Levels lost: 1 is Winded, 5 Unconscious.")


class Person(Character):
    """A person or a creature who fights alone."""

    tactics: Tactics = Tactics()


class Member(Character):
    """One of a group, or several who are alike. It may be written as "4 standard soldier"."""

    count: int = Field(default=1, ge=1, le=MOST_HEADS)
    use: Name | None = Field(
        default=None, description="A person in the library.", json_schema_extra={"from": "library"}
    )

    @model_validator(mode="before")
    @classmethod
    def _from_the_library(cls, keys: Any) -> Any:
        return member_keys(keys)


def member_keys(keys: Any) -> Any:
    """A line of members as keys, however it was written."""
    if isinstance(keys, str):
        count, _, rest = keys.strip().partition(" ")
        keys = {"count": count, "use": rest} if count.isdecimal() else {"use": keys}
    if not isinstance(keys, dict):
        return keys
    keys = {key_of(str(key)): value for key, value in keys.items()}
    return {"name": keys["use"], **keys} if "use" in keys else keys


class Group(Sheet):
    """Fighters who act as one. A swarm is a group of very small ones."""

    leader: Name | None = Field(default=None, description="One of the members.")
    trained: bool = Field(default=False, description="Whether they have trained together for a season.")
    members: Annotated[tuple[Member, ...], BeforeValidator(as_list)] = Field(min_length=1, max_length=MOST_ROWS)
    vanguard: Name | None = Field(
        default=None, description="Who stands in front, where the rules in use have a vanguard."
    )
    heads: int | None = Field(
        default=None,
        ge=1,
        le=MOST_HEADS,
        description="How many in all. The most numerous kind of member makes up the number.",
    )
    traits: Traits = Field(default=(), description="Added to the group's totals.", json_schema_extra={"from": "traits"})
    edge: Edge = Field(default=0, description="Added to the group's Attack and Defense, to tune a fight.")
    tactics: Tactics = Tactics()
