"""Squads for Legend of the Five Rings, 4th edition, as the engine sees them."""

import json
from collections.abc import Iterable, Sequence
from types import MappingProxyType

from rankandfile.engine.actions import Action, Offer
from rankandfile.engine.display import Look, StatBlock
from rankandfile.engine.downtime import Change
from rankandfile.engine.foresight import Dial, Dilemma
from rankandfile.engine.game import NoScene
from rankandfile.engine.plans import plan
from rankandfile.engine.sheets import Keys, Reading
from rankandfile.engine.stepped import Aim, SteppedGame
from rankandfile.engine.table import Table
from rankandfile.engine.units import Fate
from rankandfile.games.l5r4 import (
    board,
    building,
    downtime,
    foresight,
    harm,
    offers,
    reader,
    rounds,
    stat_blocks,
    tactics,
    targets,
    writer,
)
from rankandfile.games.l5r4.actions import ACTIONS
from rankandfile.games.l5r4.blocks import Block, Combatant, Individual, Skirmish, Squad
from rankandfile.games.l5r4.rulebook import Rules
from rankandfile.games.l5r4.sheets import AnySheet, CharacterSheet, CreatureSheet, SquadSheet
from rankandfile.games.l5r4.state import Footing, State

_SQUAD_KEYS = ("threat", "threat_rating", "tr", "size")


class L5R4(SteppedGame[Block, State, NoScene, Rules]):
    """Squads, and the characters and creatures who fight beside and against them."""

    id = "l5r4"
    title = "Legend of the Five Rings 4e: squads"
    credit = "A fan's blog post, refined from rules by a member of the old AEG forums; neither name is known"
    sheet_types = MappingProxyType({"squad": SquadSheet, "character": CharacterSheet, "creature": CreatureSheet})
    rulebook_type = Rules
    state_type = State
    errands = (downtime.Upgrade,)

    def kind_of(self, keys: Keys) -> str:
        if any(key in keys for key in _SQUAD_KEYS):
            return "squad"
        return "creature" if "wounds_dead" in keys else "character"

    def block(self, sheet: AnySheet, rules: Rules) -> Block:
        return _shared_block(type(sheet), json.dumps({**sheet.given(), "name": "anyone"}), rules)

    def stat_block(self, sheet: AnySheet, rules: Rules) -> StatBlock:
        return stat_blocks.stat_block(_block(sheet, rules))

    def read(self, text: str, rules: Rules) -> list[Reading]:
        return reader.read(text, rules)

    def write(self, sheet: AnySheet, rules: Rules, *, markdown: bool = False) -> str:
        return writer.write(_block(sheet, rules), markdown=markdown)

    def actions(self) -> Sequence[type[Action]]:
        return ACTIONS

    def fresh_state(self, block: Block) -> State:
        return State(block.footing, wounds=block.sheet.wounds if isinstance(block, Individual) else 0)

    def joined(self, fight: Skirmish, unit: Combatant, table: Table) -> None:
        rounds.join(fight, unit, table)

    def offers(self, fight: Skirmish, unit: Combatant | None) -> Iterable[Offer]:
        return offers.offers(fight, unit) if unit else ()

    def roll_initiative(self, fight: Skirmish, unit: Combatant, table: Table) -> int:
        return rounds.initiative(fight, unit, table)

    def take_turn(self, fight: Skirmish, unit: Combatant, table: Table) -> None:
        tactics.take_turn(fight, unit, table)

    def tie_break(self, unit: Combatant) -> tuple[int, ...]:
        block = unit.block
        return (0, block.sheet.threat, block.size - unit.state.lost) if isinstance(block, Squad) else (1,)

    def bearing(self, unit: Combatant) -> tuple[Footing, int]:
        return unit.state.footing, unit.state.lost

    def aim(self, block: Block) -> Aim:
        return targets.AIMS[block.style.target]

    def start_turn(self, fight: Skirmish, unit: Combatant, table: Table) -> None:
        rounds.start_turn(fight, unit)

    def react(self, fight: Skirmish, unit: Combatant, table: Table) -> None:
        rounds.end_round(fight, unit, table)

    def lose(self, fight: Skirmish, unit: Combatant, amount: int, table: Table) -> None:
        harm.by_fiat(fight, unit, amount, table)

    def rule_fate(self, fight: Skirmish, unit: Combatant, fate: Fate, table: Table) -> None:
        if fate != "fighting":
            harm.fall(fight, unit, fate)
        elif unit.fate == "fled":
            harm.hold(fight, unit, table)
        else:
            fight.rise(unit)

    def sheet_changed(self, fight: Skirmish, unit: Combatant, before: Block, table: Table) -> None:
        rounds.refit(fight, unit, before)

    def look(self, fight: Skirmish, unit: Combatant) -> Look:
        return board.look(fight, unit)

    def strength(self, unit: Combatant) -> int:
        block, state = unit.block, unit.state
        if isinstance(block, Individual) and block.down_at:
            left = block.down_at - state.wounds
        else:
            left = block.size - state.lost
        return left if left > 0 else 0

    def strength_word(self, unit: Combatant) -> str:
        return "members" if isinstance(unit.block, Squad) else "Wounds"

    def is_individual(self, unit: Combatant) -> bool:
        return isinstance(unit.block, Individual)

    def missing(self, sheet: AnySheet) -> Sequence[str]:
        return sheet.missing if isinstance(sheet, CharacterSheet) else ()

    def stand_ins(self, sheet: AnySheet, rules: Rules) -> Sequence[str]:
        return foresight.stand_ins(sheet, rules) if isinstance(sheet, CharacterSheet) else ()

    def assumptions(self, fight: Skirmish) -> Iterable[str]:
        return foresight.assumptions(fight)

    def guidance(self, fight: Skirmish) -> Iterable[str]:
        return foresight.guidance(fight)

    def dilemmas(self, fight: Skirmish, unit: Combatant, target: Combatant | None) -> Iterable[Dilemma]:
        return foresight.dilemmas(fight, unit, target)

    def dials(self, sheet: AnySheet) -> Iterable[Dial]:
        return foresight.dials(sheet)

    def consequences(self, fight: Skirmish, unit: Combatant) -> Iterable[Change]:
        return downtime.consequences(unit)

    def season(self, sheet: AnySheet, rules: Rules) -> Iterable[Change]:
        return downtime.season(self.block(sheet, rules))


def _block(sheet: AnySheet, rules: Rules) -> Block:
    block = building.squad(sheet, rules) if isinstance(sheet, SquadSheet) else building.individual(sheet, rules)
    stat_blocks.check(block)
    return block


@plan
def _shared_block(form: type[AnySheet], keys: str, rules: Rules) -> Block:
    """Units that differ only in name share one block, and so share their plans."""
    return _block(form.read(json.loads(keys)), rules)


GAME = L5R4()
