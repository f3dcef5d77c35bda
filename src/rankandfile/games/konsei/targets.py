"""Whom a unit goes for when nobody tells it: by its tactics, or by the leaderless table."""

from rankandfile.games.konsei.state import Battle, Troop
from rankandfile.games.konsei.zones import FAR, Ground, ground_of, step_toward, within_reach


def target_for(fight: Battle, field: Ground, unit: Troop, preference: str) -> Troop | None:
    """The foe within reach to attack first: of those preferred, the lowest in Defense and Wounds together."""
    reach = within_reach(field, unit.state.zone, unit.block.range)
    best, lowest = None, 1_000_000
    for foe in fight.foes[unit.side]:
        state = foe.state
        if state.zone in reach:
            resistance = foe.block.resistance[preference] - state.lost
            if resistance < lowest and not foe.tag.hidden:
                best, lowest = foe, resistance
    return best


class Sights:
    """Targets already picked in a round. Those who stand together with like weapons need look only once."""

    __slots__ = ("_picked", "field", "fight")

    def __init__(self, fight: Battle) -> None:
        self.fight = fight
        self.field = ground_of(fight)
        self._picked: dict[tuple[str, str, int, str], Troop | None] = {}

    def target_for(self, unit: Troop, preference: str) -> Troop | None:
        """The same foe for as long as it stands."""
        view = unit.side, unit.state.zone, unit.block.range, preference
        if view in self._picked:
            target = self._picked[view]
            if target is None or target.active:
                return target
        target = self._picked[view] = target_for(self.fight, self.field, unit, preference)
        return target

    def moved(self, unit: Troop) -> None:
        """Have everyone look again, but for those of the mover's side who had no foe in reach."""
        self._picked = {view: None for view, foe in self._picked.items() if foe is None and view[0] == unit.side}


def step_to_foe(fight: Battle, field: Ground, unit: Troop) -> str | None:
    """The zone to move to next, in order to close with the nearest foe."""
    here = unit.state.zone
    distance = field.distance[here]
    goal, nearest = here, FAR
    for foe in fight.foes[unit.side]:
        if distance[foe.state.zone] < nearest and not foe.tag.hidden:
            goal, nearest = foe.state.zone, distance[foe.state.zone]
    step = step_toward(field, here, goal)
    return None if step == here else step
