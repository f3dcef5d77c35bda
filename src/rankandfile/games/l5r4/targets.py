"""Whom a unit attacks when it plays itself."""

from rankandfile.engine.plans import plan
from rankandfile.engine.stepped import GOOD_ENOUGH, Aim
from rankandfile.games.l5r4.blocks import Block, Combatant, Individual, Squad, fresh, now
from rankandfile.games.l5r4.blows import Order
from rankandfile.games.l5r4.worth import in_stance_taken

WITHIN_REACH = 6
"""In a crowd, how many foes a unit weighs up."""

_HOPELESS = 0.001


def _danger_removed(block: Block, foe: Combatant) -> float:
    return _danger_removed_when_fresh(block, foe.block)


@plan
def _danger_removed_when_fresh(block: Block, target: Block) -> float:
    """How much danger to itself a unit removes with a turn spent on a target."""
    me, them = fresh(block), fresh(target)
    return in_stance_taken(me, them, Order()).worth * (in_stance_taken(them, me, Order()).worth + 0.01)


def _unless_hopeless(block: Block, foe: Combatant) -> float:
    appeal = _danger_removed_when_fresh(block, foe.block)
    return appeal if appeal < _HOPELESS else GOOD_ENOUGH


def _ease(attacker: Block, foe: Combatant) -> float:
    """The share of what a foe has left that a turn can be expected to remove."""
    share, block = in_stance_taken(fresh(attacker), now(foe), Order()).worth, foe.block
    if isinstance(block, Individual) and block.down_at:
        return share * block.down_at / max(1, block.down_at - foe.state.wounds)
    return share


AIMS = {
    "best": Aim(_danger_removed, WITHIN_REACH),
    "anyone": Aim(_unless_hopeless, spreads=True),
    "characters": Aim(_unless_hopeless, spreads=True, prefers=lambda block: isinstance(block, Individual)),
    "squads": Aim(_unless_hopeless, spreads=True, prefers=lambda block: isinstance(block, Squad)),
    "first": Aim(lambda block, foe: GOOD_ENOUGH),
    "weakest": Aim(_ease),
    "strongest": Aim(lambda block, foe: -_ease(block, foe)),
}
