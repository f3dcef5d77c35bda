"""What is written down about one person in the battle, and about the two armies."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, field_validator, model_validator

from rankandfile.engine import names
from rankandfile.engine.forms import Form, Name, as_list, key_of
from rankandfile.engine.sheets import Keys, Sheet
from rankandfile.games.gunso.words import RINGS, BattleStance, Order, Ring, Role

Skill = Literal[
    "tactics",
    "fitness",
    "survival",
    "melee",
    "ranged",
    "unarmed",
    "meditation",
    "medicine",
    "command",
    "battle",
    "artisan",
    "martial",
    "scholar",
    "social",
    "trade",
]
SKILLS: tuple[str, ...] = get_args(Skill)

RingRank = Annotated[int, Field(ge=1, le=10)]
Ranks = Annotated[int, Field(ge=0, le=10)]
Small = Annotated[int, Field(ge=0, le=200)]


def _paired(value: Any) -> Any:
    """A table may be one string: "Tactics 2, Fitness 1" or "fire light"."""
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        value = ";".join(value)
    if isinstance(value, str):
        return dict(part.replace(":", " ").rpartition(" ")[::2] for part in as_list(value))
    return value


Names = Annotated[tuple[Name, ...], BeforeValidator(as_list), Field(max_length=50)]


def skill_key(label: str) -> str:
    """The key for a skill as people write it: "Martial Arts [Melee]" gives melee."""
    return "_".join(names.words(label)).removeprefix("martial_arts_")


class Weapon(Form):
    """A weapon's profile."""

    name: Name = "Weapon"
    damage: Small
    deadliness: Small
    two_handed: Small | None = Field(default=None, description="Its deadliness in two hands, if higher.")
    range: Name | None = None
    skill: Literal["melee", "ranged", "unarmed"] = "melee"
    qualities: Names = Field(default=(), description="Razor-Edged and Damaged count in a skirmish.")


class Tactics(Form):
    """How a person plays under `auto` and in a forecast. The squad follows its gunso's."""

    action: Order | Literal["best", "rest"] = Field(default="best", description="A gunso's action.")
    break_off: Literal["when spoiled", "when hurt", "never"] = Field(
        default="when spoiled",
        description="When a gunso breaks off: once no round can score, or anyone is past half Endurance.",
    )
    battle_stance: BattleStance | Literal["best", "none"] = Field(
        default="best", description="A heishi's Battle Stance."
    )
    stance: Ring | Literal["best"] = Field(default="best", description="The ring to fight in.")
    keep: Literal["most successes", "least strife"] = Field(
        default="most successes",
        description="Which dice to keep. For least strife, no bonus success is kept that shows any.",
    )
    spend_void: bool = Field(default=True, description="On a gunso's roll, and to resist being removed.")
    unmask: bool = Field(default=False, description="Whether to unmask when Compromised.")


class Person(Sheet):
    """One person. A name is enough for a table that rolls its own dice and reports its skirmishes."""

    role: Role | None = Field(
        default=None, description="Left out, the first of a squad is its gunso and the rest are heishi."
    )
    squad: Name | None = Field(default=None, description="Left out, the squad listed last on this side.")
    air: RingRank | None = None
    earth: RingRank | None = None
    fire: RingRank | None = None
    water: RingRank | None = None
    void: RingRank | None = None
    skills: Annotated[dict[Skill, Ranks], BeforeValidator(_paired)] = Field(
        default={}, description="Ranks by skill, or by skill group: Tactics 2, Melee 3, Social 1."
    )
    weapons: tuple[Name | Weapon, ...] = Field(
        default=(),
        max_length=20,
        description="The first is the one in hand.",
        json_schema_extra={"from": "weapons"},
    )
    armor: Name | None = Field(default=None, json_schema_extra={"from": "armor"})
    resistance: Small | None = Field(default=None, description="Physical; left out, the armor's.")
    endurance: Small | None = Field(default=None, description="Left out, (Earth + Fire) x 2.")
    composure: Small | None = Field(default=None, description="Left out, (Earth + Water) x 2; 0 for no limit.")
    focus: Small | None = Field(default=None, description="Left out, Air + Fire.")
    vigilance: Small | None = Field(default=None, description="Left out, half of Air + Water, rounded up.")
    rank: Small = Field(default=1, description="School rank, or an NPC's combat conflict rank.")
    honor: Small | None = Field(default=None, description="The lower goes first on tied initiative.")
    glory: Small | None = None
    status: Small | None = None
    traits: Names = Field(default=(), json_schema_extra={"from": "traits"})
    abilities: Names = Field(default=(), description="Techniques and the like, which the table applies.")
    fatigue: Small = Field(default=0, description="Carried from an earlier fight.")
    strife: Small = Field(default=0, description="Carried from an earlier fight.")
    void_spent: Ranks = Field(default=0, description="Void points spent in an earlier fight.")
    wounds: Annotated[dict[Ring, Literal["light", "severe"]], BeforeValidator(_paired)] = Field(
        default={}, description="By ring: fire light, earth severe."
    )
    scars: Names = ()
    dead: bool = False
    tactics: Tactics = Tactics()

    @property
    def rings(self) -> dict[Ring, int]:
        """The rings that are given."""
        ranks = (self.air, self.earth, self.fire, self.water, self.void)
        return {ring: rank for ring, rank in zip(RINGS, ranks, strict=True) if rank is not None}

    @field_validator("skills", mode="before")
    @classmethod
    def _skills_as_written(cls, skills: Any) -> Any:
        skills = _paired(skills)
        if not isinstance(skills, dict):
            return skills
        return {names.find("skill", skill_key(str(skill)), SKILLS): ranks for skill, ranks in skills.items()}

    @field_validator("wounds", mode="before")
    @classmethod
    def _wounds_as_written(cls, wounds: Any) -> Any:
        wounds = _paired(wounds)
        if not isinstance(wounds, dict):
            return wounds
        return {names.find("ring", str(ring), RINGS): str(wound).lower() for ring, wound in wounds.items()}

    @field_validator("weapons", mode="before")
    @classmethod
    def _weapons_as_written(cls, weapons: Any) -> Any:
        return as_list(weapons)

    @model_validator(mode="before")
    @classmethod
    def _skills_in_columns(cls, keys: Any) -> Any:
        return gather_skills(keys) if isinstance(keys, dict) else keys


def gather_skills(keys: Mapping[str, Any]) -> Keys:
    """Move skills that stand as keys of their own, as in a spreadsheet's columns, into `skills`.

    `tactics` is the skill if it is a number, and otherwise how the person plays.
    """
    rest: Keys = {}
    columns = {}
    for key, value in keys.items():
        skill = skill_key(str(key))
        if skill in SKILLS and (skill != "tactics" or re.fullmatch(r"-?[\d.]+", str(value))):
            columns[skill] = value
        else:
            rest[key_of(str(key))] = value
    if columns and isinstance(skills := _paired(rest.get("skills", {})), dict):
        rest["skills"] = {**skills, **columns}
    elif columns:
        rest["skills"] = skills
    return rest


class Character(Person):
    """A player character."""


class Adversary(Person):
    """An NPC who follows the same rules as a player character."""


class Minion(Person):
    """An NPC who is defeated once fatigue passes Endurance, and has no Void points or critical strikes."""


Count = Annotated[int, Field(ge=0, le=20)]


class ArmySetup(Form):
    """One army. Whatever is left out comes from the house table `army`."""

    name: Name | None = None
    advantage: Small | None = Field(default=None, description="What it starts with.")
    goal: Annotated[Small, Field(ge=1)] | None = Field(default=None, description="The Advantage that wins.")
    morale: Annotated[Small, Field(ge=1)] | None = Field(default=None, description="It is beaten at 0.")
    openings: Count | None = Field(default=None, description="How many its Commander finds each sequence.")
    pressure: Count | None = Field(
        default=None, description="The Morale that the enemy loses for each opening left at Turn Resolution."
    )
    numbers: Annotated[Count, Field(ge=1)] | None = Field(
        default=None, description="How many of its troops meet an enemy squad in a skirmish."
    )
    floor: Count | None = Field(
        default=None, description="The fewest that Mobile can cut them to; left out, one per squad member."
    )
    troops: Name | Keys | None = Field(
        default=None, description="Its rank and file.", json_schema_extra={"from": "library"}
    )
    officer: Name | Keys | None = Field(
        default=None,
        description="Who answers a Challenge that names no rival.",
        json_schema_extra={"from": "library"},
    )


class Setup(Form):
    """The battle around the squads."""

    edition: int = Field(default=5, ge=1, le=5, description="1 to 4 use Battle and roll-and-keep.")
    skirmishes: Literal["played", "reported"] = Field(
        default="played", description="Played out here, or played by the table and reported."
    )
    party: ArmySetup = ArmySetup()
    foes: ArmySetup = ArmySetup()
