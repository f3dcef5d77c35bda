"""What squads do before their skirmishes: Battle Stances, the gunso's actions, and changes of membership."""

from typing import Literal

from pydantic import Field

from rankandfile.engine.actions import Action, Key, Several
from rankandfile.engine.table import Table
from rankandfile.errors import Invalid
from rankandfile.games.gunso import orders, rounds, squads, stances, tactics
from rankandfile.games.gunso.entries import Checked, Rolled, called_by, present
from rankandfile.games.gunso.state import NOWHERE, Battle, Soldier, Squad
from rankandfile.games.gunso.words import BattleStance, Order


class Stance(Checked):
    """Take a Battle Stance for this sequence, and make its roll."""

    verb = "stance"
    examples = (
        "b stance mobile",
        "b stance prayerful 3",
        "b stance offensive 2 a,c",
    )

    stance: BattleStance
    favors: tuple[Key, ...] = Field(
        default=(), max_length=50, description="Who gets an Observant or Offensive bonus first."
    )

    def apply(self, fight: Battle, table: Table) -> None:
        who = present(fight, self.unit)
        squad = squads.squad_of(fight, who)
        for key in self.favors:
            _member(fight, squad, key)
        if squad.gunso == who.key:
            table.warn("{0} is the gunso, who takes no Battle Stance", who, rule="stance-rolls")
        if who.state.battle_stance:
            table.warn("{0} has a Battle Stance already; this replaces it", who, rule="battle-stances")
        elif fight.scene.phase == "skirmishes":
            table.warn("Battle Stances are taken at the start of a sequence", rule="battle-stances")
        who.state.favors = self.favors
        called = self.called(fight, who, fight.rules.stances[self.stance].title, table)
        before = who.state.battle_stance
        stances.take_stance(fight, who, self.stance, table, self.spend, called)
        stances.share(squads.members_of(fight, squad), (before, self.stance))


class Charge(Checked):
    """Charge an opening, or a shugenja: each clean round gains Advantage."""

    verb = "charge"
    examples = ("a charge", "a charge 3 opening 2", "a charge shugenja")

    opening: int = Field(default=1, ge=1, le=1_000, description="Its number on the army's list.")
    shugenja: bool = Field(default=False, description="Charge a shugenja who is casting, in place of an opening.")

    def apply(self, fight: Battle, table: Table) -> None:
        squad = squads.squad_of(fight, fight.unit(self.unit))
        openings = fight.scene.armies[squad.side].openings
        if self.opening > max(1, len(openings)):
            raise Invalid(f"there is no opening {self.opening}: this army has {len(openings)}.", "opening")
        if not openings and not self.shugenja:
            table.warn("There is no opening to charge", rule="charge")
        if _order(fight, squad, "charge", self, table):
            orders.charge(fight, squad, self.opening - 1 if openings and not self.shugenja else None, table)


class Challenge(Checked):
    """Close on a rival gunso or strategist, and have a champion call them to a Clash."""

    verb = "challenge"
    examples = ("a challenge", "a challenge 2 champion b command 1")

    rival: Key | None = Field(default=None, description="Left out, an officer of the other army.")
    champion: Key | None = Field(default=None, description="Left out, the squad's best fighter.")
    command: Rolled = None

    def apply(self, fight: Battle, table: Table) -> None:
        squad = squads.squad_of(fight, fight.unit(self.unit))
        rival = present(fight, self.rival) if self.rival else None
        champion = _member(fight, squad, self.champion) if self.champion else None
        if rival and rival.side == squad.side:
            raise Invalid(f"{rival.name} is on the same side.", "rival")
        if rival and rival not in tactics.rivals_for(fight, squad) and not rival.tag.hidden:
            table.warn("{0} is no gunso or strategist who is free to be challenged", rival, rule="challenge")
        if _order(fight, squad, "challenge", self, table):
            champion = champion or tactics.pick_champion([fight.units[squad.gunso], *squads.members_of(fight, squad)])
            called = called_by(fight, champion, self.command, "Command", table)
            orders.challenge(fight, squad, champion, rival, table, called)


class Hold(Checked):
    """Hold the Line: each clean round removes an enemy opening or cuts an enemy Charge."""

    verb = "hold"
    examples = ("a hold", "a hold 2 t1")

    def apply(self, fight: Battle, table: Table) -> None:
        squad = squads.squad_of(fight, fight.unit(self.unit))
        if _order(fight, squad, "hold", self, table):
            orders.engage(fight, squad, "hold", table)


class Need(Checked):
    """A Brother's Need: join a squad that charges or holds, or guard a Ritual or Command squad."""

    verb = "need"
    examples = ("a need", "a need ritual 2")

    joins: Key | None = Field(default=None, description="Anyone in the squad to join. Left out, the first.")
    guards: Literal["ritual", "command"] | None = Field(default=None, description="A squad under attack.")

    def apply(self, fight: Battle, table: Table) -> None:
        squad = squads.squad_of(fight, fight.unit(self.unit))
        ally = present(fight, self.joins) if self.joins else None
        if ally and (ally.side != squad.side or ally.key in squad.members):
            raise Invalid(f"{ally.name} is not in another squad of this army.", "joins")
        if not _order(fight, squad, "need", self, table):
            return
        if self.guards or (ally and ally.state.squad == NOWHERE):
            orders.engage(fight, squad, "guard", table)
        else:
            orders.stand_in_reserve(fight, squad, ally.state.squad if ally else NOWHERE, table)


class Colors(Checked):
    """Raise the Colors: each clean round gains Morale."""

    verb = "colors"
    examples = ("a colors", "a colors spend")

    def apply(self, fight: Battle, table: Table) -> None:
        squad = squads.squad_of(fight, fight.unit(self.unit))
        if _order(fight, squad, "colors", self, table):
            orders.engage(fight, squad, "colors", table)


class Plan(Action):
    """Let a squad take its stances and its action by its tactics."""

    verb = "plan"
    examples = ("a plan",)

    units: Several

    def apply(self, fight: Battle, table: Table) -> None:
        chosen = [squads.squad_of(fight, fight.unit(key)) for key in self.units]
        if all(squad.progress != "waiting" for squad in chosen):
            raise Invalid(f"{chosen[0].name} has acted in this sequence already.")
        for member in (member for squad in chosen for member in squads.members_of(fight, squad)):
            if not member.block.known:
                raise Invalid(f"{member.name} has no rings to roll. Try: {member.key} like {fight.rules.stand_in}")
        tactics.plan_squads(fight, chosen, table)


class Lead(Action):
    """Promote someone to gunso, or with heishi named, form a new squad."""

    verb = "lead"
    examples = ("b lead",)

    unit: Key
    heishi: tuple[Key, ...] = Field(default=(), max_length=50, description="For a new squad.")

    def apply(self, fight: Battle, table: Table) -> None:
        who = present(fight, self.unit)
        heishi = [present(fight, key) for key in dict.fromkeys(self.heishi) if key != who.key]
        if heishi:
            number = squads.found(fight, squads.side_of(who))
            for member in (who, *heishi):
                _transfer(fight, member, number)
            squads.name_squads(fight)
        squad = squads.squad_of(fight, who)
        if len(squads.members_of(fight, squad)) < 2 or (self.heishi and not heishi):
            raise Invalid(f"{who.name} would have no heishi. A squad is a gunso and at least one heishi.")
        squads.promote(squad, who, table)
        stances.share(squads.members_of(fight, squad))


class Join(Action):
    """Move people into another's squad."""

    verb = "join"
    examples = ("c join a",)

    units: Several
    member: Key = Field(description="Anyone in the squad to join.")

    def apply(self, fight: Battle, table: Table) -> None:
        member = fight.unit(self.member)
        squad = squads.squad_of(fight, member)
        if set(self.units) <= set(squad.members):
            raise Invalid(f"{fight.unit(self.units[0]).name} is in {squad.name} already.")
        for who in (present(fight, key) for key in self.units if key not in squad.members):
            gunso = squad.gunso
            _transfer(fight, who, member.state.squad)
            squad.gunso = gunso
            table.note("{0} joins {1}'s squad", who, fight.units[gunso], rule="squads")


def _member(fight: Battle, squad: Squad, key: str) -> Soldier:
    who = present(fight, key)
    if key not in squad.members:
        raise Invalid(f"{who.name} is not in {squad.name}.")
    return who


def _transfer(fight: Battle, who: Soldier, number: int) -> None:
    squad = fight.scene.squads[number]
    if who.side != squad.side:
        raise Invalid(f"{who.name} is in the other army.")
    if rounds.skirmish_of(fight, who):
        raise Invalid(f"{who.name} is in a skirmish. Break it off, or wait for it to end.")
    squads.place(fight, who, number)


def _order(fight: Battle, squad: Squad, order: Order, entry: Checked, table: Table) -> bool:
    """Make the gunso's roll, with a warning for each limit that it passes."""
    if squad.progress == "engaged":
        raise Invalid(f"{squad.name} is in a skirmish. Finish it, break it off, or undo the action.")
    gunso = fight.units[squad.gunso]
    if not gunso.active:
        raise Invalid(f'{gunso.name}, the gunso, is not in the battle. Promote a heishi with their key and "lead".')
    if len(squads.members_of(fight, squad)) < 2:
        table.warn("{0} has no heishi, so the squad cannot act", gunso, rule="losing-the-gunso")
    if squad.order:
        table.warn("{0} has taken an action in this sequence already", gunso, rule="gunso-roll")
    if gunso.state.skilled_help or gunso.state.unskilled_help:
        table.warn("{0} cannot be assisted on this roll", gunso, rule="gunso-roll")
    called = entry.called(fight, gunso, fight.rules.actions[order].title, table)
    return orders.give_order(fight, squad, order, table, entry.spend, called)
