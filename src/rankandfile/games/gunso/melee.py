"""A skirmish with its fighters at hand: who is in it, and in what order they take their turns."""

from rankandfile.engine.plans import plan
from rankandfile.engine.table import Table
from rankandfile.engine.tags import Tag
from rankandfile.engine.units import Profile, Unit
from rankandfile.games.gunso import harm, stances, strikes
from rankandfile.games.gunso.armies import ENEMY
from rankandfile.games.gunso.blocks import Block
from rankandfile.games.gunso.checks import Terms, describe
from rankandfile.games.gunso.squads import gunso_of, members_of
from rankandfile.games.gunso.state import Battle, Skirmish, Soldier, compromised, stance_of
from rankandfile.games.gunso.words import Ring


class Melee:
    """`ours` are the squads' members and `theirs` the other army's, the rival first. In a Clash each is one.

    Nameless troops are wrapped as units for as long as this lasts, so that one rule serves everyone.
    Their keys are their numbers, from 1.
    """

    __slots__ = ("fight", "order", "ours", "skirmish", "theirs")

    def __init__(self, fight: Battle, skirmish: Skirmish) -> None:
        self.fight = fight
        self.skirmish = skirmish
        self.ours: list[Soldier] = []
        self.theirs: list[Soldier] = []
        self.order: list[Soldier] = []
        """Filled by `seat`."""
        self.gather()

    def gather(self) -> None:
        """Find everyone afresh, after the skirmish has gained or lost a squad or troops."""
        fight, skirmish = self.fight, self.skirmish
        if skirmish.clash:
            self.ours = [fight.units[skirmish.champion]]
        else:
            self.ours = []
            for number in skirmish.squads:
                self.ours += members_of(fight, fight.scene.squads[number])
        side = ENEMY[skirmish.side]
        army = fight.scene.armies[side]
        profile = fight.game.profile_from(army.troops, fight.rules)
        self.theirs = [
            Unit(tag, profile, troop, "down" if troop.out else "fighting")
            for tag, troop in zip(_tags(profile, side, len(skirmish.troops)), skirmish.troops, strict=True)
        ]
        if skirmish.rival:
            self.theirs.insert(0, fight.units[skirmish.rival])
        elif skirmish.aim == "challenge":
            officer, first = fight.game.profile_from(army.officer, fight.rules), self.theirs[0]
            self.theirs[0] = Unit(_tags(officer, side, 1)[0], officer, first.state, first.fate)
        self.order = []

    @property
    def played(self) -> bool:
        """Whether it is played out here. That takes the 5th edition, and figures for everyone in it."""
        scene = self.fight.scene
        return scene.played and scene.edition == 5 and all(who.block.known for who in self.ours + self.theirs)

    def opponents(self, who: Soldier) -> list[Soldier]:
        """Those on the other side, the fallen included."""
        return self.theirs if who.side == self.skirmish.side else self.ours

    def standing(self) -> int:
        """How many of the other side are still in the fight."""
        standing = 0
        for foe in self.theirs:
            if foe.active:
                standing += 1
        return standing

    def faced(self) -> int:
        """How many foes the squads face in a round."""
        skirmish = self.skirmish
        standing = self.standing()
        mobile = 0 if skirmish.clash else stances.total_of(self.ours, "mobile")
        return stances.foes_faced(standing, skirmish.starting_members, skirmish.floor, mobile) if mobile else standing

    def begin_round(self, table: Table) -> None:
        """Take opening stances, hold off the foes that Mobile spares the squads, and in a Clash stare down."""
        skirmish = self.skirmish
        skirmish.under_way = True
        room = self.faced()
        if table.listening:
            text = f"{'Clash' if skirmish.clash else 'Skirmish'} round {skirmish.round} for {{0}}'s squad"
            gunso = gunso_of(self.fight, skirmish)
            table.note(text, gunso, detail="" if skirmish.clash else f"foes faced: {room}", rule="skirmishes")
        for who in self.ours:
            state = who.state
            state.waiting = True
            if state.stance is None:
                state.stance = stance_of(who)
        for who in self.theirs:
            if who.active:
                state = who.state
                state.waiting = room > 0
                state.held_off = room <= 0
                room -= 1
                if state.stance is None:
                    state.stance = stance_of(who)
        if skirmish.clash:
            self._stare_down(table)

    def seat(self, table: Table) -> list[Soldier]:
        """The order of turns, with initiative rolled for those who have none."""
        if not self.order:
            everyone = self.ours + self.theirs
            for who in everyone:
                if who.state.initiative is None and who.active:
                    self._roll_initiative(who, table)
            self.order = sorted(everyone, key=_precedence)
        return self.order

    def next_up(self, table: Table) -> Soldier | None:
        """Begin the next turn of this round, if there is one and both sides still stand."""
        if any(who.active for who in self.ours) and self.standing():
            for who in self.seat(table):
                if who.state.waiting and who.active:
                    who.state.waiting = False
                    strikes.lower_guard(self.fight, who)
                    return who
        return None

    def finishing_blows(self, table: Table) -> None:
        """In a Clash, the first time that a duelist is Compromised the other attacks at once."""
        for who in self.ours + self.theirs if self.skirmish.clash else ():
            if who.state.exposed and compromised(who):
                self.open_to_finishing_blow(who, table)

    def open_to_finishing_blow(self, who: Soldier, table: Table) -> None:
        """Give the other duelist the one finishing blow that a duelist can draw."""
        who.state.exposed = False
        other = self.opponents(who)[0]
        if who.active and other.active:
            strikes.strike(self.fight, other, who, table, finishing=True)
            self.finishing_blows(table)

    def _roll_initiative(self, who: Soldier, table: Table) -> None:
        state, block = who.state, who.block
        state.initiative = block.focus
        if block.minion or state.fatigue > block.endurance:
            return
        ring = state.stance = state.stance or stance_of(who)
        roll = harm.check_for(self.fight, who, _initiative(ring, self.skirmish.clash), helped=False)
        result = table.roll(roll, who)
        state.initiative += result.worth
        if table.listening:
            detail = f"{state.initiative}, in {ring.title()} stance"
            working = [f"Focus {block.focus}; {describe(roll, result)}"]
            table.note("{0} rolls initiative", who, detail=detail, working=working, rule="initiative")
        if result.costs:
            harm.pay_for(self.fight, who, result, table)

    def _stare_down(self, table: Table) -> None:
        self.order = []
        for who in self.ours + self.theirs:
            strife = self.skirmish.round + who.state.bid
            if table.listening:
                table.note("{0} stares down", who, detail=f"{strife} strife", rule="clash")
            harm.add_strife(who, strife, table)
        self.finishing_blows(table)


def _precedence(who: Soldier) -> tuple[int, int, int]:
    """Higher initiative, then lower honor, then characters, adversaries, minions."""
    block = who.block
    return -(who.state.initiative or 0) - who.state.bid, block.honor, block.standing


@plan
def _initiative(ring: Ring, clash: bool) -> Terms:
    skill = "meditation" if clash else "tactics"
    return Terms(f"Initiative ({ring.title()} + {skill.title()})", "", ring, skill, 1)


@plan
def _tags(profile: Profile[Block], side: str, how_many: int) -> tuple[Tag, ...]:
    labels = ((str(number), f"{profile.sheet.name} {number}") for number in range(1, how_many + 1))
    return tuple(Tag(key, label, side, seen_as=label) for key, label in labels)
