"""What changes in a battle: each fighter, each squad, each skirmish, and the two armies."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal

from rankandfile.engine.fight import Fight
from rankandfile.engine.units import Unit
from rankandfile.games.gunso.blocks import Block
from rankandfile.games.gunso.rulebook import GunsoRules
from rankandfile.games.gunso.words import BattleStance, Order, Phase, Ring, Side

NOWHERE = -1
"""In place of the number of a squad."""


@dataclass(slots=True)
class Fighter:
    """One person, named or not. Every field is immutable, so a copy is shallow."""

    fatigue: int = 0
    strife: int = 0
    void_points: int = 0
    light_wounds: tuple[Ring, ...] = ()
    severe_wounds: tuple[Ring, ...] = ()
    squad: int = NOWHERE
    removed_by_incapacity: bool = False
    """True of everyone in a Challenge, and of nameless troops."""
    out: bool = False
    """For nameless troops, who have no fate of their own."""

    scars: tuple[str, ...] = ()
    bleeding: bool = False
    unconscious: bool = False
    reported_down: bool = False
    """Incapacitated on the table's word, so that only the table knows by how much."""
    dying: int = 0
    """The rounds in which they can still be treated, or 0 if not Dying."""
    just_fell: bool = False
    """Whether they began Dying in this round, which is not counted against them."""
    unmasked: bool = False
    armor_damage: int = 0
    arm: int = 0
    """Which of the block's arms is in hand."""
    arm_damaged: bool = False

    battle_stance: BattleStance | None = None
    boon: int = 0
    """What the Battle Stance is worth in this sequence: 1 + bonus successes, or 0 after a failure."""
    favors: tuple[str, ...] = ()
    """Who gets an Observant or Offensive bonus first."""
    covered: bool = False
    pressing: bool = False

    stance: Ring | None = None
    initiative: int | None = None
    waiting: bool = False
    """Whether a turn in this skirmish round is still to come."""
    held_off: bool = False
    """Kept out of this round by Mobile heishi."""
    guard: int = 0
    guarding: str = ""
    skilled_help: int = 0
    unskilled_help: int = 0
    bid: int = 0
    exposed: bool = False
    """In a Clash: whether the chance of a finishing blow on this duelist is still to come."""

    def copy(self) -> "Fighter":
        return Fighter(*_fighter_values(self))

    def copies(self, how_many: int) -> list["Fighter"]:
        values = _fighter_values(self)
        return [Fighter(*values) for _ in range(how_many)]


Progress = Literal["waiting", "resting", "failed", "reserve", "engaged", "done", "lapsed"]


@dataclass(slots=True)
class Squad:
    """A gunso and heishi, and how their action in this sequence stands."""

    name: str
    side: Side
    members: tuple[str, ...] = ()
    gunso: str = ""
    order: Order | None = None
    progress: Progress = "waiting"
    to_help: int = NOWHERE
    """The squad that a reserve means to join."""
    present: int = 0
    """How many members began this round of its skirmish."""
    spoiled: bool = False
    clean_rounds: int = 0

    def copy(self) -> "Squad":
        return Squad(*_squad_values(self))


Aim = Literal["challenge", "charge", "hold", "colors", "guard"]
"""What a skirmish is fought for, in the order in which they are resolved."""


@dataclass(slots=True)
class Skirmish:
    """One squad, or several joined, against the other army's troops. A Challenge's begins as a Clash."""

    aim: Aim
    side: Side
    squads: tuple[int, ...]
    """Those still in it."""
    length: int
    starting_members: int
    floor: int | None
    troops: list[Fighter]
    round: int = 1
    under_way: bool = False
    """Whether this round's turns have begun."""
    clash: bool = False
    champion: str = ""
    rival: str = ""
    """A unit's key. In a Challenge without one, the rival is the first of the troops."""

    def copy(self) -> "Skirmish":
        twin = Skirmish(*_skirmish_values(self))
        twin.troops = [troop.copy() for troop in self.troops]
        return twin


@dataclass(slots=True)
class Army:
    """The counters that the squads' actions move, and the house figures that drive them."""

    name: str
    advantage: int
    goal: int
    morale: int
    starting_morale: int
    openings_found: int
    """In each sequence."""
    pressure: int
    numbers: int
    floor: int | None
    troops: str
    """The text of a profile, as is `officer`."""
    officer: str
    openings: tuple[str, ...] = ()
    openings_so_far: int = 0
    charged: int = 0
    """Advantage from this sequence's Charges, which Hold the Line can cut."""
    cuts_due: int = 0
    """Cuts that wait for a Charge of this sequence to score."""

    def copy(self) -> "Army":
        return Army(*_army_values(self))


@dataclass(slots=True)
class Field:
    """The scene: everything that belongs to no one person."""

    edition: int
    played: bool
    """Whether skirmishes are played out here, where the figures allow it."""
    armies: dict[Side, Army]
    squads: list[Squad] = field(default_factory=list)
    skirmishes: list[Skirmish] = field(default_factory=list)
    """Those still to be fought in this sequence, the current one first."""
    dying: tuple[str, ...] = ()
    """Those who have begun Dying in this sequence."""
    phase: Phase = "stances"
    verdict: Side | Literal["draw"] | None = None
    halted: bool = False
    """Whether a sequence is over and the next has not begun, as after a verdict."""

    def copy(self) -> "Field":
        return Field(
            self.edition,
            self.played,
            {side: army.copy() for side, army in self.armies.items()},
            [squad.copy() for squad in self.squads],
            [skirmish.copy() for skirmish in self.skirmishes],
            self.dying,
            self.phase,
            self.verdict,
            self.halted,
        )


_fighter_values = attrgetter(*(each.name for each in fields(Fighter)))
_squad_values = attrgetter(*(each.name for each in fields(Squad)))
_skirmish_values = attrgetter(*(each.name for each in fields(Skirmish)))
_army_values = attrgetter(*(each.name for each in fields(Army)))

Soldier = Unit[Block, Fighter]
Battle = Fight[Block, Fighter, Field, GunsoRules]


def fresh_fighter(block: Block) -> Fighter:
    """A person with whatever harm the sheet carries."""
    sheet = block.sheet
    return Fighter(
        sheet.fatigue,
        sheet.strife,
        max(0, block.void_points - sheet.void_spent),
        tuple(ring for ring, wound in sheet.wounds.items() if wound == "light"),
        tuple(ring for ring, wound in sheet.wounds.items() if wound == "severe"),
        arm_damaged=block.arms[0].damaged,
    )


def refit(who: Soldier, before: Block) -> None:
    """Follow a change of sheet in mid-battle, keeping the harm taken since it began."""
    state, was, now = who.state, fresh_fighter(before), fresh_fighter(who.block)
    state.fatigue = max(0, state.fatigue + now.fatigue - was.fatigue)
    state.strife = max(0, state.strife + now.strife - was.strife)
    state.void_points = max(0, state.void_points + now.void_points - was.void_points)
    if who.block.sheet.wounds != before.sheet.wounds:
        state.light_wounds, state.severe_wounds = now.light_wounds, now.severe_wounds
    if [arm.weapon for arm in who.block.arms] != [arm.weapon for arm in before.arms]:
        state.arm, state.arm_damaged = 0, now.arm_damaged


def stance_of(who: Soldier) -> Ring:
    """The ring of someone's checks in a skirmish. A heishi begins in that of their Battle Stance."""
    state, block = who.state, who.block
    if state.stance:
        return state.stance
    return block.opening_rings[state.battle_stance]


def incapacitated(soldier: Soldier) -> bool:
    """Whether fatigue has passed Endurance. Equal is not enough."""
    return soldier.state.fatigue > soldier.block.endurance


def compromised(soldier: Soldier) -> bool:
    """Whether strife has passed Composure."""
    return soldier.state.strife > soldier.block.composure
