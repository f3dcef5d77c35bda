"""What units do: attack, use a tactic, move, rescue, take command."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rankandfile.dice.doubles import DoublesResult
from rankandfile.engine import names
from rankandfile.engine.actions import Action, Key
from rankandfile.engine.forms import Name
from rankandfile.engine.sheets import Number
from rankandfile.engine.table import Table
from rankandfile.errors import Invalid, at
from rankandfile.games.konsei import attacks, command, fate, leaderless, limits, lull, movement, orders
from rankandfile.games.konsei.blocks import Technique, technique
from rankandfile.games.konsei.cohesion import rally
from rankandfile.games.konsei.name_only import ask_for
from rankandfile.games.konsei.state import Battle, Troop, is_routed
from rankandfile.games.konsei.zones import zone_named

_ANY_DOUBLE = 5  # neither of the two that call for a d100

Payer = Annotated[Key | None, Field(description="Who gives the order, if not the squad's own leader.")]


def payer_for(fight: Battle, unit: Troop, by: str | None = None) -> Troop | None:
    """Who spends the Energy for what a unit does. Nobody does, for a Mob or a leaderless squad."""
    for acting in (unit, fight.unit(by or unit.key)):
        if acting.tag.arrives:
            raise Invalid(f"{acting.name} has not arrived. Bring it in first: {acting.key} back")
    if by and by != unit.key:
        if not unit.block.squad:
            raise Invalid(f"{unit.name} is no squad, and takes no squad orders.", "by")
        if fight.unit(by).block.rank == "mob":
            raise Invalid("a Mob gives no orders.", "by")
        return fight.unit(by)
    return fight.units.get(unit.state.leader) if unit.block.massed else unit


def _warn(passed: Iterable[limits.Limit], unit: Troop, table: Table) -> None:
    for limit in passed:
        table.warn(limit.text, unit, rule=limit.rule)


def _target(fight: Battle, key: str) -> Troop:
    target = fight.unit(key)
    if not target.active and not is_routed(target):
        raise Invalid(f"{target.name} is not on the field.")
    return target


def _use(fight: Battle, unit: Troop, used: Technique, key: str | None, by: str | None, table: Table) -> None:
    if unit.block.rank == "mob":
        raise Invalid(f"{unit.name} is a Mob, which never acts.")
    aimed = used.record.on in ("foe", "ally")
    if aimed and not key:
        raise Invalid(f'{used.name} needs a target, as in "{unit.key} use {used.name} on b".')
    target = _target(fight, key) if aimed and key else None
    if target is unit and used.attacks:
        raise Invalid(f"{unit.name} cannot attack itself.", "target")
    payer = payer_for(fight, unit, by)
    _warn([*limits.on_ordering(fight, payer, unit), *limits.on_using(fight, unit, used, target)], unit, table)
    if payer and payer is not unit:
        ask_for(fight, payer, "wisdom", table)
    orders.perform(fight, payer, unit, used, orders.price(payer, unit, used), target, table)


class Hit(Action):
    """An attack on a unit came to this total. The foe whose Breath it is pays for it."""

    verb = "hit"
    examples = ("a 14", "a 16 crit", "a 18 volley", "a 14 free")
    implied = True

    unit: Key
    total: Number = Field(description="With all its modifiers.")
    crit: bool = Field(default=False, description="The dice were a double.")
    volley: bool = Field(default=False, description="A squad's attack, read on the volley table.")
    free: bool = Field(default=False, description="Someone else made it, and nobody is charged Energy.")

    def apply(self, fight: Battle, table: Table) -> None:
        result = DoublesResult(self.total, double=_ANY_DOUBLE if self.crit else 0)
        target = _target(fight, self.unit)
        if is_routed(target):
            table.warn("{0} has routed, and must first be caught by a pursuit check", target, rule="pursuit")
        payer = fight.turn
        if self.free or not (payer and payer.active and payer.side != target.side):
            attacks.take_called_attack(fight, None, target, result, table, volley=self.volley)
            return
        volley = self.volley or payer.block.massed
        if volley:
            ask_for(fight, payer, "wisdom", table)
        orders.pay_for_called_attack(fight, payer, table, volley=volley)
        attacks.take_called_attack(fight, None if volley else payer, target, result, table, volley=volley)


class Attack(Action):
    """A unit attacks. A squad does so on an order, which its leader pays for."""

    verb = "attack"
    examples = ("a attack b", "a attack b = 14", "a attack b = 7,7")

    unit: Key
    target: Key
    by: Payer = None

    def apply(self, fight: Battle, table: Table) -> None:
        unit = fight.unit(self.unit)
        _use(fight, unit, unit.block.attack, self.target, self.by, table)


class Use(Action):
    """A squad takes an order or uses a tactic; an individual uses a maneuver."""

    verb = "use"
    examples = ("a use regroup", "a use shield wall", "a use ambush on b")

    unit: Key
    technique: Name = Field(description="The order, tactic or maneuver. The first letters will do.")
    on: Key | None = Field(default=None, description="Its target.")
    by: Payer = None

    def apply(self, fight: Battle, table: Table) -> None:
        unit, rules = fight.unit(self.unit), fight.rules
        known = [one.name for one in unit.block.techniques] + (list(rules.orders) if unit.block.squad else [])
        every = [*rules.orders, *rules.squad_tactics] if unit.block.squad else list(rules.maneuvers)
        what = "order or squad tactic" if unit.block.squad else "maneuver"
        with at("technique"):
            name = names.find(what, self.technique, known if names.matching(self.technique, known) else every)
        used = technique(rules, name)
        if used.record.type == "aptitude":
            raise Invalid(f"{name} is an aptitude: it is always in force, and is never used.", "technique")
        _use(fight, unit, used, self.on, self.by, table)


class Move(Action):
    """A unit moves one zone, with a Breakthrough or the check to enter the Core if one is needed."""

    verb = "move"
    examples = ("a move core", "a move enemy front = 15", "a move rear")

    unit: Key
    zone: Name = Field(description='A zone\'s name; or "front", "rear", "enemy front" or "enemy rear".')
    cohesion: Annotated[int, Field(ge=-99, le=99)] | None = Field(
        default=None, description="The change in a squad's Cohesion for entering or leaving the Core."
    )
    by: Payer = None

    def apply(self, fight: Battle, table: Table) -> None:
        unit = fight.unit(self.unit)
        zone = zone_named(fight, unit.side, self.zone)
        if zone == unit.state.zone:
            raise Invalid(f"{unit.name} is in {zone} already.", "zone")
        payer = payer_for(fight, unit, self.by)
        _warn([*limits.on_ordering(fight, payer, unit), *limits.on_moving(fight, unit, zone)], unit, table)
        way = movement.way_into(fight, unit, zone)
        if payer and payer is not unit:
            ask_for(fight, payer, "wisdom", table)
        elif way.tn:
            ask_for(fight, unit, "courage", table)
        movement.move(fight, payer, unit, way, table, self.cohesion)


class Fate(Action):
    """A Lord has used Fate Intervention on dice that were called out as a total."""

    verb = "fate"
    examples = ("a fate",)

    unit: Key

    def apply(self, fight: Battle, table: Table) -> None:
        unit = fight.unit(self.unit)
        ask_for(fight, unit, "fate", table)
        if unit.block.rank != "lord":
            table.warn("{0} is no Lord, and only Lords have Fate Intervention", unit, rule="fate-intervention")
        elif not fate.interventions_left(unit):
            table.warn("{0} has no Fate Intervention left in this battle", unit, rule="fate-intervention")
        fate.intervene(unit, table)


class Rescue(Action):
    """At the Lull, a routed squad's commander tries to rally it: 2d10 + Presence."""

    verb = "rescue"
    examples = ("a rescue", "a rescue = 14", "a rescue left flank")

    unit: Key
    zone: Name | None = Field(default=None, description="Where it returns, if not the safest zone.")
    by: Key | None = Field(default=None, description="Who tries, if not its own commander.")

    def apply(self, fight: Battle, table: Table) -> None:
        squad = fight.unit(self.unit)
        if not is_routed(squad):
            raise Invalid(f"{squad.name} is not a routed squad.")
        if not (self.by or squad.state.commander):
            raise Invalid(f"{squad.name} has no commander, so say who tries.", "by")
        rescuer = fight.unit(self.by or squad.state.commander)
        zone = zone_named(fight, squad.side, self.zone) if self.zone else ""
        if not rescuer.state.zone:
            raise Invalid(f"{rescuer.name} has not arrived.", "by")
        _warn(limits.on_rescuing(fight, rescuer, squad, zone), squad, table)
        if lull.try_rescue(fight, rescuer, squad, table, zone):
            rally(fight, squad)


class Command(Action):
    """A Veteran takes temporary command of a squad, or a Lord or Elite takes it as their own."""

    verb = "command"
    examples = ("a command b",)

    unit: Key
    squad: Key

    def apply(self, fight: Battle, table: Table) -> None:
        leader, squad = fight.unit(self.unit), fight.unit(self.squad)
        if not squad.block.squad:
            raise Invalid(f"{squad.name} is no squad, and takes no squad orders.", "squad")
        if leader is squad or leader.side != squad.side or leader.block.rank == "mob" or not leader.active:
            raise Invalid(f"{leader.name} cannot command {squad.name}.")
        if leader.block.commands:
            command.assign(leader, squad)
            table.note("{0} takes command of {1}", leader, squad, rule="who-commands")
        else:
            _warn(limits.on_deputizing(fight, leader, squad), leader, table)
            command.take_command(leader, squad, table)


class Forgo(Action):
    """Leave a squad without its rescue, or without a Veteran's command, in this Lull."""

    verb = "forgo"
    examples = ("a forgo",)

    unit: Key

    def apply(self, fight: Battle, table: Table) -> None:
        unit = fight.unit(self.unit)
        unit.state.this_round += (lull.RESCUE, lull.DECLINED)
        table.note("{0} is left as it is", unit, rule="lull")


class Alone(Action):
    """A leaderless squad rolls on its table now, instead of at count 1."""

    verb = "alone"
    examples = ("a alone", "a alone = 7")

    unit: Key

    def apply(self, fight: Battle, table: Table) -> None:
        unit = fight.unit(self.unit)
        if not (unit.block.squad and unit.active):
            raise Invalid(f"{unit.name} is no squad on the field.")
        if not leaderless.is_due_to_roll(fight, unit):
            table.warn("{0} is not due to act by itself", unit, rule="leaderless")
        leaderless.act_alone(fight, unit, table)


class Lull(Action):
    """End the count now, and go to the Lull."""

    verb = "lull"
    examples = ("lull",)

    def apply(self, fight: Battle, table: Table) -> None:
        if fight.scene.lull:
            raise Invalid('this is the Lull. Type "next" to begin the next round.')
        lull.begin_lull(fight, table)


ACTIONS = (Hit, Attack, Use, Move, Fate, Rescue, Command, Forgo, Alone, Lull)
