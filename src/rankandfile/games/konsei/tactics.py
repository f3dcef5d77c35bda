"""How the computer plays a round: each Breath in its turn, and then the Lull."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heapify, heappop, heapreplace

from rankandfile.engine.muster import reveal
from rankandfile.engine.plans import plan
from rankandfile.engine.table import Table
from rankandfile.engine.terms import Total
from rankandfile.games.konsei.attacks import strike
from rankandfile.games.konsei.blocks import Block, Technique
from rankandfile.games.konsei.energy import begin_breath, on_the_count, place_on_count
from rankandfile.games.konsei.lull import begin_lull, end_lull
from rankandfile.games.konsei.movement import move, move_cost, way_into
from rankandfile.games.konsei.openings import opening_for
from rankandfile.games.konsei.orders import COMMANDED, ORDERED, cost_of, is_overworked, perform, price
from rankandfile.games.konsei.rounds import advance
from rankandfile.games.konsei.rulebook import ZoneKind
from rankandfile.games.konsei.state import Battle, Troop
from rankandfile.games.konsei.targets import Sights, step_to_foe


def play_round(fight: Battle, table: Table) -> None:
    """Play on until the next round has begun or the battle is over."""
    if not fight.scene.lull:
        _reveal(fight, fight.units.values(), table)
        _play_count(fight, table)
        if fight.over:
            return
        begin_lull(fight, table)
    if not fight.over:
        end_lull(fight, table)


def play_breath(fight: Battle, table: Table) -> None:
    """Play the present Breath, or the first if none has begun, and go on to the next."""
    if not (fight.turn or fight.scene.lull):
        advance(fight, table)
    if fight.turn and fight.turn.active:
        band = _bands(fight, [fight.turn], table)[fight.turn.key]
        _reveal(fight, dict.fromkeys([band.leader, *band.squads]), table)
        band.take_breath(band.leader.block.breath - fight.scene.spent)
    if not fight.over:
        advance(fight, table)


@dataclass(frozen=True, slots=True, eq=False)
class Staple:
    """The attack that a unit can repeat all round, against one target."""

    technique: Technique
    cost: Total
    worth: float
    """Wounds to expect for each point of Energy."""


@plan
def staple(payer: Block, block: Block, zone_kind: ZoneKind, target: Block) -> Staple:
    """Of a unit's unlimited attacks, the one that wounds a target most for the Energy."""
    learnt = [t for t in block.techniques if t.attacks and not t.limited and payer.tactics.maneuvers]
    staples = []
    for technique in (block.attack, *learnt):
        planned = strike(block, technique, zone_kind, target, ())
        odds = {planned.certain: 1.0} if planned.certain else planned.roll.odds()
        cost = cost_of(payer, block, technique, zone_kind)
        if cost.value and (target.yoma or not technique.record.only_yoma):
            staples.append(Staple(technique, cost, sum(b.wounds * p for b, p in odds.items()) / cost.value))
    return max(staples, key=lambda one: (one.cost.value <= block.breath, one.worth))


@dataclass(slots=True)
class Aim:
    """Who attacks whom, and how."""

    unit: Troop
    attack: Staple
    target: Troop
    zone: str
    """Where the target was within reach."""


class Band:
    """A unit with Energy to spend in this round, and the squads that it may spend it on."""

    __slots__ = ("agenda", "aim", "fight", "leader", "preference", "sights", "squads", "table")

    def __init__(self, sights: Sights, leader: Troop, table: Table) -> None:
        self.fight = sights.fight
        self.sights = sights
        self.leader = leader
        self.preference = leader.block.tactics.target
        self.table = table
        self.squads: list[Troop] = []
        self.agenda: list[tuple[Troop, Technique]] = []
        """Tactics and maneuvers still to be weighed, the next one last."""
        self.aim: Aim | None = None
        """Kept from Breath to Breath for as long as it holds."""

    def take_breath(self, room: int) -> None:
        """Spend as much of `room` as is of any use."""
        fight, leader = self.fight, self.leader
        state = leader.state
        floor = state.energy - room if state.energy > room else 0
        if self.agenda and not self._work_through_agenda(floor):
            return
        while state.energy > floor and not fight.over:
            aim = self.aim
            if not (aim and aim.target.active and aim.target.state.zone == aim.zone and self._is_free(aim.unit)):
                aim = self.aim = self._take_aim()
            if aim is None:
                if not self._close_in(state.energy - floor):
                    return
            elif state.energy - (best := aim.attack).cost.value >= floor:
                perform(fight, leader, aim.unit, best.technique, best.cost, aim.target, self.table)
            else:
                if state.energy < best.cost.value:
                    state.energy = 0
                return

    def _work_through_agenda(self, floor: int) -> bool:
        """Use each tactic that has an opening. False if the Breath should end, to leave room for one."""
        fight, leader, agenda = self.fight, self.leader, self.agenda
        while agenda and not fight.over:
            unit, technique = agenda.pop()
            if self._is_free(unit) and (target := opening_for(self.sights, leader, unit, technique)):
                cost = price(leader, unit, technique)
                if cost.value <= leader.state.energy - floor:
                    perform(fight, leader, unit, technique, cost, target, self.table)
                elif fight.scene.spent:
                    agenda.append((unit, technique))
                    return False
        return True

    def _take_aim(self) -> Aim | None:
        """A squad that has a foe within reach, a different one each round if it can be; or the leader."""
        leader, squads = self.leader, self.squads
        lead = leader.block.tactics.lead
        ordered = None
        if squads:
            first = self.fight.round % len(squads)
            for place in range(first - len(squads), first):
                if ordered := self._aim_of(squads[place]):
                    break
        if leader.block.massed or (ordered and lead == "orders"):
            return ordered
        own = self._aim_of(leader)
        if lead == "fight":
            return own or (None if leader.block.tactics.advance else ordered)
        return own if own and (not ordered or own.attack.worth > ordered.attack.worth) else ordered

    def _aim_of(self, unit: Troop) -> Aim | None:
        if unit.active and unit.block.fights:
            target = self.sights.target_for(unit, self.preference)
            if target and self._is_free(unit):
                best = staple(self.leader.block, unit.block, unit.state.zone_kind, target.block)
                return Aim(unit, best, target, target.state.zone)
        return None

    def _close_in(self, room: int) -> bool:
        """Move a fighting squad, or else the leader itself, a zone toward the foe. False if nobody tried."""
        fight, leader = self.fight, self.leader
        tactics = leader.block.tactics
        if not tactics.advance or (room < leader.block.order_cost and room < fight.rules.numbers.move_cost):
            return False
        movers = [s for s in self.squads if s.active and s.block.fights and not s.block.type.support]
        if not leader.block.massed and (not movers or tactics.lead == "fight"):
            movers = [leader]
        barred = set()
        for unit in movers or [squad for squad in self.squads if squad.block.fights]:
            if unit.state.zone in barred or not self._is_free(unit):
                continue
            zone = step_to_foe(fight, self.sights.field, unit)
            if zone and not (way := way_into(fight, unit, zone)).wall:
                affordable = 0 < move_cost(leader, unit, way) <= room
                if affordable:
                    move(fight, leader, unit, way, self.table)
                    self.sights.moved(unit)
                return affordable
            barred.add(unit.state.zone)
        return False

    def _is_free(self, unit: Troop) -> bool:
        """Whether a unit can still do as it is bid. A Veteran in temporary command keeps to commanding."""
        state, leader = unit.state, self.leader
        if state.this_round and (COMMANDED in state.this_round or is_overworked(unit)):
            return False
        if unit is not leader and (
            state.leader != leader.key
            or (state.commanded and state.energy)
            or (leader.state.commanded and ORDERED in leader.state.this_round)
        ):
            return False
        return unit.active


def _play_count(fight: Battle, table: Table) -> None:
    scene, breath = fight.scene, fight.rules.numbers.breath
    waiting = on_the_count(fight.units.values())
    bands = _bands(fight, waiting, table)
    if fight.turn and fight.turn.key in bands:
        bands[fight.turn.key].take_breath(breath - scene.spent)
    # No one's place on the count changes but in its own Breath, so a heap keeps the order of `next_up`.
    count = [(-place_on_count(unit), tie, bands[unit.key]) for tie, unit in enumerate(waiting)]
    heapify(count)
    while count and not fight.over:
        _, tie, band = count[0]
        unit = band.leader
        if unit.state.energy:
            begin_breath(fight, unit)
            band.take_breath(breath)
            if not scene.spent:
                unit.state.energy = 0
        if unit.state.energy:
            heapreplace(count, (-place_on_count(unit), tie, band))
        else:
            heappop(count)


def _bands(fight: Battle, waiting: list[Troop], table: Table) -> dict[str, Band]:
    sights = Sights(fight)
    bands = {unit.key: Band(sights, unit, table) for unit in waiting}
    for unit in fight.units.values():
        if unit.active:
            block = unit.block
            if band := bands.get(unit.state.leader if block.squad else unit.key):
                if block.squad:
                    band.squads.append(unit)
                if block.techniques and band.leader.block.tactics.maneuvers:
                    for technique in block.techniques:
                        band.agenda.insert(0, (unit, technique))
    return bands


def _reveal(fight: Battle, units: Iterable[Troop], table: Table) -> None:
    for unit in units:
        if unit.tag.hidden and unit.active:
            reveal(fight, unit, table)
