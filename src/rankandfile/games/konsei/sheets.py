"""What a GM writes down about a squad, a commander, a Mob or an individual unit."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rankandfile.engine import names
from rankandfile.engine.forms import Form, Name, Sentence, as_list
from rankandfile.engine.sheets import Keys, Sheet
from rankandfile.errors import Invalid, at

Names = Annotated[tuple[Name, ...], Field(max_length=20), BeforeValidator(as_list)]
Modifier = Annotated[int, Field(ge=-10, le=10)]
Count = Annotated[int, Field(ge=0, le=1_000)]
Positive = Annotated[int, Field(ge=1, le=1_000)]
Gauge = Annotated[int, Field(ge=0, le=99)]
Proven = Annotated[bool, Field(description="It held a temporary command well, and may yield an Elite.")]
Grade = Literal["minion", "veteran"]


def _from(table: str, description: str, default: Any = None) -> Any:
    return Field(default=default, description=description, json_schema_extra={"from": table})


class Tactics(Form):
    """How the computer plays a unit. A squad follows its commander's while it has one."""

    target: Literal["commanders", "squads", "softest"] = Field(
        default="commanders", description="Whom to attack first, of the foes within reach."
    )
    lead: Literal["best", "orders", "fight"] = Field(
        default="best",
        description="Whether a commander gives orders, fights, or does whichever wounds more for the Energy.",
    )
    maneuvers: bool = Field(default=True, description="Whether to use squad tactics and maneuvers.")
    advance: bool = Field(default=True, description="Whether to close in when no foe is within reach.")


# A form lists fields from the last base class to the first, so these three put what matters most at its top.


class _Troops(Sheet):
    grade: Grade = "minion"
    headcount: Positive = Field(default=5, description="At full strength. A Minion squad has a Wound a head.")
    commander: Name | None = Field(default=None, description="A Lord's or Elite's name or key, if not the least busy.")


class _Attributes(Sheet):
    courage: Modifier = Field(default=0, description="Added to melee attacks and Breakthroughs.")
    finesse: Modifier = Field(default=0, description="Added to shots and a Lord's Energy; breaks ties.")
    physique: Modifier = Field(default=0, description="Added to a Lord's Wounds; offsets heavy armor.")
    presence: Modifier = Field(default=0, description="Added to rescues, and to Domination if positive.")
    fate: Modifier = Field(default=0, description="A Lord's Fate Interventions; added to specialist checks.")


class _Arms(Sheet):
    weapon: Name | None = _from("weapons", "Its one weapon.")
    armor: Name | None = _from("armor", "Sets Defense, and may cost Energy.")
    defense: Gauge | None = Field(default=None, description="Its Defense, if not worked out from armor.")
    shield: bool = False
    wisdom: Modifier = Field(default=0, description="At +2 or more, its orders cost less.")
    wounds: Positive | None = Field(default=None, description="Its full Wounds, if not its rank's.")
    energy: Gauge | None = Field(default=None, description="Its own Energy each round, if not its rank's.")


class UnitSheet(Sheet):
    """The keys that every unit has."""

    kanji: Name | None = Field(default=None, description="Its name in Japanese, shown beside the other.")
    faction: Name | None = _from("factions", "Any name will do; a listed faction brings its trait.")
    yoma: bool = Field(default=False, description="A monster. Yoma with no commander act by themselves.")
    zone: Name | None = Field(
        default=None, description='Where it starts: a zone\'s name, or "front" or "rear" for its own.'
    )
    lost: Count = Field(default=0, description="Wounds or members lost in earlier battles.")
    abilities: Names = Field(default=(), description="Anything else that it can do, for the GM to apply.")
    house: bool = Field(default=False, description="Its figures are stand-ins, not the book's.")
    tactics: Tactics = Tactics()

    @model_validator(mode="before")
    @classmethod
    def _read_rank(cls, keys: Any) -> Any:
        """Players speak of a rank, which stands for the kind of sheet and for its grade."""
        if not isinstance(keys, dict) or "rank" not in keys:
            return keys
        kind, grade = kind_and_grade(str(keys["rank"]))
        if SHEETS[kind] is not cls and not (grade and "grade" in cls.model_fields):
            raise Invalid(f'"{keys["rank"]}" does not fit the kind of this sheet.', "rank")
        return {key: value for key, value in keys.items() if key != "rank"} | ({"grade": grade} if grade else {})


class Armed(UnitSheet, _Arms):
    """The keys of every unit that has a Defense."""


class Specialist(Form):
    """A soldier whose trade has come to light. It never counts in combat."""

    name: Name
    skill: Name
    level: Literal["novice", "trained"] = "novice"
    related: Name | None = Field(default=None, description="A second skill, at Novice.")

    @property
    def skills(self) -> str:
        """As a sheet lists them: "Carpentry (Trained), Masonry (Novice)"."""
        return f"{self.skill} ({self.level.title()})" + (f", {self.related} (Novice)" if self.related else "")


class SquadSheet(Armed, _Troops):
    """Soldiers of one grade with one weapon, who act on orders."""

    type: Name | None = _from("squad_types", "A generic or support squad's type, which brings its weakness.")
    weakened: bool = Field(default=False, description="Its type's weakness applies: unpaid, far from home.")
    nature: Name | None = _from("leaderless", "The table that it rolls on when it is leaderless.")
    squad_tactics: Names = _from("squad_tactics", "Its Kata, Stances and aptitudes.", ())
    elite_troops: bool = Field(default=False, description="Picked troops, with a slot for an aptitude.")
    equipment: Names = _from("equipment", "Masterworks and other issued gear.", ())
    manuals: Names = _from("manuals", "Tactics manuals and secret manuals that it holds.", ())
    lieutenant: Name | None = Field(default=None, description="A named Elite who shares the squad's fate.")
    background: Sentence = Field(default="", description="Its origin or trade, for work outside combat.")
    specialist: Specialist | None = None
    cohesion: Gauge | None = Field(default=None, description="Cohesion left, if it is not yet back to full.")
    reforming: Count = Field(default=0, description="Seasons until a destroyed squad can deploy again.")
    training: Count = Field(default=0, description="Seasons until its training as Veterans is over.")
    battles: Count = Field(default=0, description="Battles that it has come through at its present grade.")
    proven: Proven = False
    scene: Name | None = Field(default=None, description="The scene of its last check outside combat.")
    scene_check: Literal["specialist", "proficiency"] | None = Field(
        default=None, description="Which check it made in that scene."
    )

    @model_validator(mode="after")
    def _wounds_are_heads(self) -> Self:
        if self.grade == "minion" and self.wounds not in (None, self.headcount):
            cause = f"a Minion squad's Wounds are its headcount, which is {self.headcount}."
            raise Invalid(f"{cause} If it is something else, give its `kind` or `rank`.", "wounds")
        return self


class MobSheet(UnitSheet):
    """A rabble that never acts and has no Defense. It only crowds a zone."""

    headcount: Positive = 5


class Person(Armed, _Attributes):
    """The keys of a unit that rolls for itself."""

    skill: Modifier = Field(default=0, description="Proficiency with its weapon: Novice is 0.")
    initiative: Modifier = Field(default=0, description="Moves its first Breath of a round up the count.")
    core_class: bool = Field(default=False, description="Of a class that enters the Core without a roll.")
    maneuvers: Names = _from("maneuvers", "What it can do besides attacking and giving orders.", ())


class IndividualSheet(Person):
    """A shikigami, a puppet or a lone soldier: it takes no squad orders and has no squad tactics."""

    grade: Grade = "veteran"
    proven: Proven = False


class LostSquad(Form):
    """An entry in a commander's log of lost squads."""

    name: Name
    battle: Name | None = None
    seasons: Count = Field(default=0, description="Seasons for which its slot stays empty.")


class Commander(Person):
    """The keys of a unit that gives orders."""

    guards: Gauge = Field(default=0, description="Bodyguards, who make it a command squad.")
    fortune: Modifier = Field(default=0, description="The Fortune skill; 0 without it.")
    squad_slots: Count | None = Field(default=None, description="How many squads it may keep.")
    gold: Count | None = Field(default=None, description="Its purse, if the tool is to keep count.")
    lost_squads: tuple[LostSquad, ...] = Field(default=(), max_length=500)
    searched: Name | None = Field(default=None, description="The session of its last Specialist Check.")

    @property
    def empty_slots(self) -> int:
        """Those that are held for squads which are re-forming."""
        return sum(entry.seasons > 0 for entry in self.lost_squads)


class LordSheet(Commander):
    """A player's character, or a foe of the same stature."""


class EliteSheet(Commander):
    """A lieutenant or a great yoma, which acts by itself and may give orders."""

    proven: bool = Field(default=False, description="It rose from Veteran by holding a temporary command.")


SHEETS: dict[str, type[UnitSheet]] = {
    "squad": SquadSheet,
    "lord": LordSheet,
    "elite": EliteSheet,
    "mob": MobSheet,
    "individual": IndividualSheet,
}
"""By the value of the key `kind`."""

RANKS = {
    "lord": ("lord", ""),
    "elite": ("elite", ""),
    "mob": ("mob", ""),
    "minion": ("squad", "minion"),
    "veteran": ("squad", "veteran"),
    "minion squad": ("squad", "minion"),
    "veteran squad": ("squad", "veteran"),
    "minion individual": ("individual", "minion"),
    "veteran individual": ("individual", "veteran"),
}


def kind_and_grade(rank: str) -> tuple[str, str]:
    """What a rank stands for. Only Minions and Veterans have a grade."""
    with at("rank"):
        return names.look_up("rank", rank, RANKS)


def kind_from(keys: Keys) -> str:
    """The kind of a sheet that does not say: by its rank, or else a Lord or a squad by which keys it has."""
    if "rank" in keys:
        return kind_and_grade(str(keys["rank"]))[0]
    given, lords, squads = keys.keys(), LordSheet.model_fields.keys(), SquadSheet.model_fields.keys()
    bare = given <= {"name", "kanji", "tactics", "overrides"}
    # A squad may state these too, but would then say something else of itself.
    personal = given & {"energy", "wisdom"} and given <= lords and not keys.get("yoma")
    return "lord" if bare or personal or given & (lords - squads) else "squad"
