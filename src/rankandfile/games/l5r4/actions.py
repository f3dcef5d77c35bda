"""The entries that do no harm by themselves: stances, Void, morale, conditions and other rolls."""

from typing import Literal

from pydantic import Field

from rankandfile.engine import names
from rankandfile.engine.actions import Action, Key, Several
from rankandfile.engine.forms import Name
from rankandfile.engine.sheets import Amount, Number
from rankandfile.engine.table import Table
from rankandfile.errors import Invalid
from rankandfile.games.l5r4 import afflictions, casting, declaring, gaps, harm, maneuvers, skills, void
from rankandfile.games.l5r4.attack_actions import Area, Attack, Cast, Hit, Mud, Raises
from rankandfile.games.l5r4.blocks import Skirmish, Squad
from rankandfile.games.l5r4.blows import Order
from rankandfile.games.l5r4.rulebook import Scene

_VOID_USES = {
    "wounds": f"up to {void.WOUNDS_CUT} fewer Wounds",
    "armor": "armor for the round",
    "initiative": f"+{void.INITIATIVE} initiative",
    "swap": "a swap of initiative",
    "other": "",
}


class Holds(Action):
    """Rule that a unit stands its ground. Losses will not make it flee again."""

    verb = "holds"
    examples = ("a holds",)

    unit: Key

    def apply(self, fight: Skirmish, table: Table) -> None:
        harm.hold(fight, fight.unit(self.unit), table)


class Fear(Action):
    """Test units against Fear of some rank, or report one's total. Rank 0 ends their fear."""

    verb = "fear"
    examples = ("a b fear 3", "b fear 3 18", "a fear 0")

    units: Several
    rank: int = Field(ge=0, le=10)
    total: Number | None = Field(default=None, description="Left out, it is rolled.")

    def apply(self, fight: Skirmish, table: Table) -> None:
        for unit in map(fight.unit, dict.fromkeys(self.units)):
            if self.rank:
                afflictions.face_fear(fight, unit, self.rank, table, self.total)
            else:
                afflictions.calm(unit, table)


class Stance(Action):
    """Take a stance: attack, full attack, defense, full defense or center."""

    verb = "stance"
    examples = ("b stance full-attack", "b stance defense")

    unit: Key
    stance: Literal["attack", "full-attack", "defense", "full-defense", "center"]

    def apply(self, fight: Skirmish, table: Table) -> None:
        maneuvers.take_stance(fight, fight.unit(self.unit), self.stance.replace("-", " "), table)


class Guard(Action):
    """Guard a neighbour until the guard's next turn: +10 ATN to them, -5 to the guard."""

    verb = "guard"
    examples = ("a guard b",)

    unit: Key
    ward: Key

    def apply(self, fight: Skirmish, table: Table) -> None:
        if self.unit == self.ward:
            raise Invalid("a unit cannot guard itself.", "ward")
        maneuvers.guard(fight, fight.unit(self.unit), fight.unit(self.ward), table)


class Grapple(Action):
    """In a grapple: contest control, or use it to hit, throw or break. "attack ... grapple" starts one."""

    verb = "grapple"
    examples = ("a grapple control", "a grapple throw")

    unit: Key
    move: Literal["control", "hit", "throw", "break"] = "control"

    def apply(self, fight: Skirmish, table: Table) -> None:
        unit = fight.unit(self.unit)
        if not unit.state.record.grappling:
            raise Invalid(f'it is in no grapple. Start one with "{unit.key} attack TARGET grapple".', "unit")
        other = fight.unit(unit.state.record.grappling)
        if self.move == "control":
            for one in (unit, other):
                gaps.trait(fight, one, "strength", table)
                gaps.skill(fight, one, "Jiujutsu", table)
            maneuvers.wrestle(unit, other, table)
            return
        if not unit.state.record.in_control:
            table.warn("{0} does not control the grapple", unit, rule="grapples")
        if self.move == "hit":
            declaring.grapple_hit(fight, unit, other, table)
            return
        maneuvers.shake_off(fight, unit, "grappled", table)
        if self.move == "throw":
            maneuvers.suffer(fight, other, "prone", table)


class Void(Action):
    """Spend a Void Point: 10 Wounds off the last hit, +10 ATN, +10 initiative, or on anything else."""

    verb = "void"
    examples = ("b void wounds", "b void armor", "b void swap c")

    unit: Key
    on: Literal["wounds", "armor", "initiative", "swap", "other"] = "wounds"
    ally: Key | None = Field(default=None, description="With whom to swap initiative.")

    def apply(self, fight: Skirmish, table: Table) -> None:
        unit = fight.unit(self.unit)
        void.spend(unit, table)
        table.note("{0} spends a Void Point", unit, detail=_VOID_USES[self.on], rule="void-points")
        if self.on == "wounds":
            void.cut_wounds(fight, unit, table)
        elif self.on == "armor":
            unit.state.footing = unit.state.footing.gaining("void armor")
        elif self.on == "initiative":
            void.quicken(fight, unit, void.INITIATIVE)
        elif self.on == "swap":
            if self.ally is None:
                raise Invalid("say with whom to swap.", "ally")
            void.swap(fight, unit, fight.unit(self.ally))


class Aid(Action):
    """Have a squad of casters grant Free Raises to a shugenja's next spell."""

    verb = "aid"
    examples = ("a aid b",)

    unit: Key
    ally: Key

    def apply(self, fight: Skirmish, table: Table) -> None:
        unit = fight.unit(self.unit)
        if not isinstance(unit.block, Squad):
            raise Invalid("only a squad grants Free Raises.", "unit")
        if "caster" not in unit.block.flags:
            table.warn("{0} is no Spell Caster", unit, rule="aiding-a-shugenja")
        casting.aid(fight, fight.unit(self.ally), unit, unit.block, table)


class Skill(Action):
    """Roll a skill, against a TN if there is one."""

    verb = "skill"
    examples = ("a skill stealth 20", "a skill athletics 25 strength", "a skill courtier social")

    unit: Key
    skill: Name
    tn: Amount | None = None
    raises: Raises = 0
    scene: Scene | None = Field(default=None, description="Left out, the kind that the skill belongs to.")
    trait: skills.TraitName | None = Field(default=None, description="A character's roll needs this.")
    void: bool = Field(default=False, description="Spend a Void Point for +1k1.")
    demonic: bool = Field(default=False, description="Add Threat Rating to the total.")

    def apply(self, fight: Skirmish, table: Table) -> None:
        unit = fight.unit(self.unit)
        own = names.matching(self.skill, unit.block.skills)
        skill = own[0] if len(own) == 1 else declaring.skill_named(fight.rules, self.skill)
        scene = self.scene or skills.scene_of(fight.rules, skill)
        order = Order(raises=self.raises, skill=skill, scene=scene, void=self.void, demonic=self.demonic)
        declaring.check_raises(unit, order, table)
        skills.use(fight, unit, order, self.trait or "", self.tn, table)


class Kiho(Action):
    """Have a squad of monks activate a kiho, by a roll of Threat Rating or with its Void Point."""

    verb = "kiho"
    examples = ("a kiho 15", "a kiho void")

    unit: Key
    tn: Amount = Field(default=15, description="15 for a Complex Action, 30 for a Simple one.")
    void: bool = Field(default=False, description="Spend the Void Point in place of a roll.")

    def apply(self, fight: Skirmish, table: Table) -> None:
        skills.kiho(fight, fight.unit(self.unit), None if self.void else self.tn, table)


class Is(Action):
    """Give units a condition: prone, dazed, stunned, blinded, grappled, disarmed or mounted."""

    verb = "is"
    examples = ("a is prone", "a b is mounted")

    units: Several
    condition: Name

    def apply(self, fight: Skirmish, table: Table) -> None:
        condition = names.find("condition", self.condition, fight.rules.conditions)
        for unit in map(fight.unit, self.units):
            maneuvers.suffer(fight, unit, condition, table)


class Not(Action):
    """End a condition."""

    verb = "not"
    examples = ("a not prone",)

    units: Several
    condition: Name

    def apply(self, fight: Skirmish, table: Table) -> None:
        condition = names.find("condition", self.condition, fight.rules.conditions)
        for unit in map(fight.unit, self.units):
            maneuvers.shake_off(fight, unit, condition, table)


class Fatigue(Action):
    """Add a level of Fatigue, as from poison. A negative number takes levels away."""

    verb = "fatigue"
    examples = ("b fatigue", "b fatigue -1")

    unit: Key
    levels: int = Field(default=1, ge=-20, le=20)

    def apply(self, fight: Skirmish, table: Table) -> None:
        afflictions.tire(fight.unit(self.unit), self.levels, table)


class Taint(Action):
    """Add a point of Taint. A negative number takes this fight's points back."""

    verb = "taint"
    examples = ("b taint",)

    unit: Key
    points: int = Field(default=1, ge=-50, le=50)

    def apply(self, fight: Skirmish, table: Table) -> None:
        afflictions.gain_taint(fight.unit(self.unit), self.points, table)


ACTIONS: tuple[type[Action], ...] = (
    *(Hit, Attack, Area, Cast, Mud),
    *(Holds, Fear, Stance, Guard, Grapple, Void, Aid, Skill, Kiho, Is, Not, Fatigue, Taint),
)
