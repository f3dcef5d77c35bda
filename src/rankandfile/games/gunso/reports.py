"""What a table reports of a skirmish: who was hurt, that a round is over, that the gunso breaks off."""

from typing import Annotated, Literal

from pydantic import Field

from rankandfile.engine.actions import Action, Key, Several
from rankandfile.engine.table import Table
from rankandfile.errors import Invalid
from rankandfile.games.gunso import harm, orders, rounds, sequence, tactics
from rankandfile.games.gunso.entries import present
from rankandfile.games.gunso.melee import Melee
from rankandfile.games.gunso.state import Battle, Soldier, incapacitated, stance_of
from rankandfile.games.gunso.words import RINGS, Ring

Points = Annotated[int, Field(ge=0, le=200)]


def melee_of(fight: Battle, who: Soldier, table: Table) -> Melee:
    """The skirmish that someone is in, with the orders closed. Raises `Invalid` if there is none."""
    sequence.join_battle(fight, table)
    skirmish = rounds.skirmish_of(fight, who)
    if skirmish is None:
        raise Invalid(f"{who.name} is in no skirmish. A gunso's action starts one.")
    return Melee(fight, skirmish)


def after_strife(fight: Battle, who: Soldier, table: Table) -> None:
    """Let a duelist who has just become Compromised draw a finishing blow, in a Clash that is played out."""
    skirmish = rounds.skirmish_of(fight, who)
    if skirmish and (melee := Melee(fight, skirmish)).played:
        melee.finishing_blows(table)


class Round(Action):
    """End a round of a squad's skirmish or Clash, scoring it if it was clean."""

    verb = "round"
    examples = ("a round", "a round break", "a round cut")

    unit: Key
    then: Literal["stay", "break"] = Field(default="stay", description="Whether the gunso breaks off.")
    take: Literal["opening", "cut"] | None = Field(default=None, description="What Hold the Line takes.")

    def apply(self, fight: Battle, table: Table) -> None:
        who = fight.unit(self.unit)
        melee = melee_of(fight, who, table)
        rounds.end_round(melee, table, self.take)
        if self.then == "break" and rounds.skirmish_of(fight, who) is melee.skirmish:
            _break_off(melee, who, table)


class Break(Action):
    """Break off a squad's skirmish between rounds, or break its Clash."""

    verb = "break"
    examples = ("a break",)

    unit: Key

    def apply(self, fight: Battle, table: Table) -> None:
        who = fight.unit(self.unit)
        melee = melee_of(fight, who, table)
        if not melee.skirmish.clash and (melee.skirmish.under_way or melee.skirmish.round == 1):
            table.warn("A gunso breaks off at the end of a round; this one scores nothing", rule="breaking-off")
        _break_off(melee, who, table)


class FightOn(Action):
    """Play a round of a squad's skirmish by everyone's tactics, or all that is left of it."""

    verb = "fight"
    examples = ("a fight", "a fight all")

    unit: Key
    span: Literal["round", "all"] = "round"

    def apply(self, fight: Battle, table: Table) -> None:
        melee = melee_of(fight, fight.unit(self.unit), table)
        for who in melee.ours + melee.theirs:
            if not who.block.known:
                table.warn("{0} has no figures, and fights as a typical hero", who, rule="skirmishes")
        (tactics.fight_out if self.span == "all" else tactics.fight_round)(melee, table)


class Down(Action):
    """Report people as Incapacitated."""

    verb = "down"
    examples = ("b down",)

    units: Several

    def apply(self, fight: Battle, table: Table) -> None:
        for who in (present(fight, key) for key in dict.fromkeys(self.units)):
            who.state.reported_down |= not incapacitated(who)
            harm.add_fatigue(fight, who, max(0, who.block.endurance + 1 - who.state.fatigue), table)


class Up(Action):
    """Report people as no longer Incapacitated."""

    verb = "up"
    examples = ("b up",)

    units: Several

    def apply(self, fight: Battle, table: Table) -> None:
        for who in (present(fight, key) for key in self.units):
            harm.rally(who, 0, table)


class Wound(Action):
    """Report a critical strike's final severity. At 6 or more it removes the person."""

    verb = "wound"
    examples = ("b wound", "b wound 4 fire")

    unit: Key
    severity: Points = Field(default=6, description="After the check to resist it.")
    ring: Ring | None = Field(default=None, description="Left out, that of their stance, or it is asked for.")
    razor: bool = Field(default=False, description="From a Razor-Edged weapon.")

    def apply(self, fight: Battle, table: Table) -> None:
        who, ring = present(fight, self.unit), self.ring
        if fight.scene.edition < 5:
            removes = self.severity >= fight.rules.removal_severity
            table.note("{0} is removed from the battle" if removes else "{0} stays in the fight", who, rule="removal")
            if removes:
                harm.remove(fight, who, "down")
            return
        # The wound will raise the TN of checks with its ring, so that is not guessed.
        if not (ring or who.state.stance) and harm.band_of(fight.rules, self.severity).wound:
            chosen = table.choose("Wounded in which stance's ring?", RINGS, stance_of(who), who)
            ring = next(each for each in RINGS if each == chosen)
        harm.wound(fight, who, self.severity, table, razor_edged=self.razor, ring=ring)


class Strife(Action):
    """Give people strife, or with a negative number remove it."""

    verb = "strife"
    examples = ("b strife 2",)

    units: Several
    amount: int = Field(default=1, ge=-200, le=200)

    def apply(self, fight: Battle, table: Table) -> None:
        for who in [present(fight, key) for key in self.units]:
            detail = f"strife {max(0, who.state.strife + self.amount)}"
            table.note("{0} takes strife" if self.amount > 0 else "{0} is calmer", who, detail=detail, rule="strife")
            harm.add_strife(who, self.amount, table)
            after_strife(fight, who, table)


class Won(Action):
    """Report that every foe in a squad's skirmish, or the rival in its Clash, has fallen."""

    verb = "won"
    examples = ("a won",)

    unit: Key

    def apply(self, fight: Battle, table: Table) -> None:
        who = fight.unit(self.unit)
        melee = melee_of(fight, who, table)
        for foe in melee.opponents(who):
            if foe.active:
                harm.remove(fight, foe, "down")
        rounds.end_round(melee, table)


class Foes(Action):
    """Set how many troops still stand against a squad, or the fewest that Mobile can leave."""

    verb = "foes"
    examples = ("a foes 7", "a foes floor 1")

    unit: Key
    standing: int | None = Field(default=None, ge=0, le=50)
    floor: int | None = Field(default=None, ge=0, le=50, description="In place of one for each member.")

    def apply(self, fight: Battle, table: Table) -> None:
        who = fight.unit(self.unit)
        skirmish = rounds.skirmish_of(fight, who)
        if skirmish is None or skirmish.clash:
            raise Invalid(f"{who.name} is in no skirmish with troops.")
        if self.floor is not None:
            skirmish.floor = self.floor
        if self.standing is not None:
            troops = [troop for troop in skirmish.troops if not troop.out]
            for troop in troops[self.standing :]:
                troop.out = True
            orders.raise_troops(fight, skirmish, self.standing - len(troops))
        detail = f"foes faced: {Melee(fight, skirmish).faced()}"
        table.note("The odds change for {0}'s squad", who, detail=detail, rule="mobile")


def _break_off(melee: Melee, who: Soldier, table: Table) -> None:
    skirmish = melee.skirmish
    if skirmish.aim == "challenge" and not skirmish.clash:
        table.warn("The skirmish after a broken Clash cannot be broken off", rule="broken-clash")
    rounds.break_off(melee, who.state.squad if who.state.squad in skirmish.squads else skirmish.squads[0], table)
