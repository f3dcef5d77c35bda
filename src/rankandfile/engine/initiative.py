"""Turn order for games that roll initiative once: nobody is skipped or goes twice, whoever joins or falls."""

from abc import abstractmethod
from typing import Any

from rankandfile.engine.fight import F, Fight, K
from rankandfile.engine.game import Game
from rankandfile.engine.muster import begin_round, reveal
from rankandfile.engine.table import Table
from rankandfile.engine.units import B, S, Unit


class InitiativeGame(Game[B, S, F, K]):
    """A game in which units take turns, from the highest initiative down."""

    @abstractmethod
    def roll_initiative(self, fight: Fight[B, S, F, K], unit: Unit[B, S], table: Table) -> int:
        """A unit's initiative, when no one has called it out."""

    @abstractmethod
    def tie_break(self, unit: Unit[B, S]) -> tuple[int, ...]:
        """Of units with equal initiative the higher goes first, and then the first to have joined."""

    @abstractmethod
    def take_turn(self, fight: Fight[B, S, F, K], unit: Unit[B, S], table: Table) -> None:
        """Play an active unit's turn by its tactics. It may find no foe on the field."""

    def start_turn(self, fight: Fight[B, S, F, K], unit: Unit[B, S], table: Table) -> None:
        """What happens by itself as a unit's turn comes, whoever plays it."""
        return

    def end_round(self, fight: Fight[B, S, F, K], table: Table) -> None:
        """What happens by itself after the last turn of a round."""
        return

    def advance(self, fight: Fight[B, S, F, K], table: Table) -> None:
        if len(fight.order) < len(fight.units):
            self._seat_newcomers(fight, table)
        if not self._next_turn(fight, table):
            self._next_round(fight, table)
            self._next_turn(fight, table)

    def play_turn(self, fight: Fight[B, S, F, K], table: Table) -> None:
        if not fight.turn:
            self.advance(fight, table)
        if fight.turn:
            self.act(fight, fight.turn, table)
        if not fight.over:
            self.advance(fight, table)

    def play_round(self, fight: Fight[B, S, F, K], table: Table) -> None:
        if len(fight.order) < len(fight.units):
            self._seat_newcomers(fight, table)
        unit = fight.turn or self._next_turn(fight, table)
        while unit:
            self.act(fight, unit, table)
            if fight.over:
                return
            unit = self._next_turn(fight, table)
        self._next_round(fight, table)

    def act(self, fight: Fight[B, S, F, K], unit: Unit[B, S], table: Table) -> None:
        """Play by tactics a turn that has begun. A hidden unit shows itself."""
        if unit.active:
            if unit.tag.hidden:
                reveal(fight, unit, table)
            self.take_turn(fight, unit, table)

    def seat(self, fight: Fight[B, S, F, K], unit: Unit[B, S], initiative: int) -> None:
        """Give a unit its initiative and its place. The others keep theirs, so an order set by hand stays."""
        unit.initiative = initiative
        rank = self._rank(unit)
        for other in fight.order:
            # Most units are passed on their initiative alone, with no need of a tie-break.
            if (other.initiative or 0) <= initiative and other is not unit and self._rank(other) < rank:
                self.move(fight, unit, other)
                return
        self.move(fight, unit, None)

    def move(self, fight: Fight[B, S, F, K], unit: Unit[B, S], ahead_of: Unit[B, S] | None) -> None:
        """Put a unit just ahead of another, or last. One that has had its turn this round gets no second."""
        waiting = set(fight.to_act)
        if unit in fight.order:
            fight.order.remove(unit)
        else:
            waiting.add(unit)
        fight.order.insert(fight.order.index(ahead_of) if ahead_of else len(fight.order), unit)
        fight.to_act = [other for other in reversed(fight.order) if other in waiting]

    def _rank(self, unit: Unit[B, S]) -> tuple[Any, ...]:
        return unit.initiative or 0, self.tie_break(unit)

    def _seat_newcomers(self, fight: Fight[B, S, F, K], table: Table) -> None:
        newcomers = []
        for unit in fight.units.values():
            if unit.initiative is None and unit.active:
                unit.initiative = self.roll_initiative(fight, unit, table)
                if table.listening:
                    table.note("{0} rolls initiative", unit, detail=str(unit.initiative))
                newcomers.append(unit)
        if fight.order:
            for unit in newcomers:
                self.seat(fight, unit, unit.initiative or 0)
        else:
            fight.order = sorted(newcomers, key=self._rank, reverse=True)
            fight.to_act = fight.order[::-1]

    def _next_turn(self, fight: Fight[B, S, F, K], table: Table) -> Unit[B, S] | None:
        to_act = fight.to_act
        while to_act:
            unit = to_act.pop()
            if unit.active:
                fight.turn = unit
                self.start_turn(fight, unit, table)
                return unit
        return None

    def _next_round(self, fight: Fight[B, S, F, K], table: Table) -> None:
        self.end_round(fight, table)
        fight.turn = None
        fight.to_act = fight.order[::-1]
        joined = len(fight.order) < len(fight.units)
        begin_round(fight, table)
        if joined:
            self._seat_newcomers(fight, table)
