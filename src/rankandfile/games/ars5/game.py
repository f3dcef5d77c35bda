"""Ars Magica groups, as the engine sees them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Final

from rankandfile.engine.actions import Action, Offer
from rankandfile.engine.display import Look, StatBlock
from rankandfile.engine.downtime import Change
from rankandfile.engine.encounter import Encounter
from rankandfile.engine.foresight import Dial, Dilemma
from rankandfile.engine.game import NoScene
from rankandfile.engine.initiative import InitiativeGame
from rankandfile.engine.sheets import Keys, Reading
from rankandfile.engine.table import Table
from rankandfile.games.ars5 import amends, downtime, foresight, limits, order, reader, tactics, writer
from rankandfile.games.ars5.actions import ACTIONS
from rankandfile.games.ars5.blocks import ArsFight, ArsUnit, Block, block_from
from rankandfile.games.ars5.board import look
from rankandfile.games.ars5.errands import ERRANDS
from rankandfile.games.ars5.fighters import missing_from
from rankandfile.games.ars5.group_actions import GROUP_ACTIONS
from rankandfile.games.ars5.initiative import roll_initiative
from rankandfile.games.ars5.members import with_own_members
from rankandfile.games.ars5.offers import offers
from rankandfile.games.ars5.ranks import heads
from rankandfile.games.ars5.rulebook import ArsRulebook
from rankandfile.games.ars5.sheets import Group, Person
from rankandfile.games.ars5.stat_blocks import stat_block
from rankandfile.games.ars5.state import State


class ArsMagica(InitiativeGame[Block, State, NoScene, ArsRulebook]):
    """People, creatures and the groups that they form."""

    id = "ars5"
    title = "Ars Magica: group combat"
    credit = (
        "A rework posted at forum.atlas-games.com/t/homebrew-redoing-the-group-combat-a-little-bit/170172. "
        "Based on the material for Ars Magica, ©1993–2024, licensed by Trident, Inc. d/b/a Atlas Games, "
        "under CC BY-SA 4.0."
    )
    sheet_types: ClassVar = {"person": Person, "group": Group}
    rulebook_type = ArsRulebook
    state_type = State
    errands = ERRANDS

    def kind_of(self, keys: Keys) -> str:
        return "group" if "members" in keys else "person"

    def with_own_sheets(self, keys: Keys, own: Mapping[str, Keys], rules: ArsRulebook) -> Keys:
        return with_own_members(keys, own, rules)

    def block(self, sheet: Person | Group, rules: ArsRulebook) -> Block:
        return block_from(sheet, rules)

    def stat_block(self, sheet: Person | Group, rules: ArsRulebook) -> StatBlock:
        return stat_block(block_from(sheet, rules))

    def read(self, text: str, rules: ArsRulebook) -> list[Reading]:
        return reader.read(text, rules)

    def write(self, sheet: Person | Group, rules: ArsRulebook, *, markdown: bool = False) -> str:
        return writer.write(block_from(sheet, rules), markdown=markdown)

    def actions(self) -> Sequence[type[Action]]:
        return (*ACTIONS, *GROUP_ACTIONS)

    def fresh_state(self, block: Block) -> State:
        state = State(block.ranks, block.fallen, bonus_on_defense=block.tactics.bonus == "defense")
        if block.method != "alone" and heads(block.ranks) < 2:
            state.order = "split"
        order.take_stock(block, state)
        return state

    def joined(self, fight: ArsFight, unit: ArsUnit, table: Table) -> None:
        limits.no_one_in_two_groups(fight, unit)
        order.hold_together(fight, unit, table)

    def sheet_changed(self, fight: ArsFight, unit: ArsUnit, before: Block, table: Table) -> None:
        amends.follow_sheet(fight, unit, before, table)

    def offers(self, fight: ArsFight, unit: ArsUnit | None) -> Iterable[Offer]:
        return offers(fight, unit) if unit else ()

    def roll_initiative(self, fight: ArsFight, unit: ArsUnit, table: Table) -> int:
        return roll_initiative(fight, unit, table)

    def tie_break(self, unit: ArsUnit) -> tuple[int, ...]:
        return unit.state.rerolls

    def start_turn(self, fight: ArsFight, unit: ArsUnit, table: Table) -> None:
        state = unit.state
        state.braced, state.engaged = 0, ""
        if state.order == "forming" and fight.round > state.busy_in:
            order.finish_forming(unit, table)

    def take_turn(self, fight: ArsFight, unit: ArsUnit, table: Table) -> None:
        tactics.take_turn(fight, unit, table)

    def lose(self, fight: ArsFight, unit: ArsUnit, amount: int, table: Table) -> None:
        amends.lose(fight, unit, amount, table)

    def look(self, fight: ArsFight, unit: ArsUnit) -> Look:
        return look(fight, unit)

    def strength(self, unit: ArsUnit) -> int:
        return heads(unit.state.ranks)

    def strength_word(self, unit: ArsUnit) -> str:
        return "fighters" if unit.block.method == "alone" else "members"

    def is_individual(self, unit: ArsUnit) -> bool:
        return unit.block.method == "alone"

    def is_offshoot(self, unit: ArsUnit) -> bool:
        return bool(unit.state.origins)

    def missing(self, sheet: Person | Group) -> Sequence[str]:
        return missing_from(sheet) if isinstance(sheet, Person) else ()

    def stand_ins(self, sheet: Person | Group, rules: ArsRulebook) -> Sequence[str]:
        return [name for name, keys in rules.library.items() if "weapon" in keys] if self.missing(sheet) else ()

    def assumptions(self, fight: ArsFight) -> Iterable[str]:
        return foresight.assumptions(fight)

    def guidance(self, fight: ArsFight) -> Iterable[str]:
        return foresight.guidance(fight)

    def dilemmas(self, fight: ArsFight, unit: ArsUnit, target: ArsUnit | None) -> Iterable[Dilemma]:
        return foresight.dilemmas(fight, unit, target)

    def dials(self, sheet: Any) -> Iterable[Dial]:
        return foresight.dials(sheet)

    def other_ways(self, encounter: Encounter, rules: ArsRulebook) -> Mapping[str, Encounter]:
        return foresight.other_ways(self, encounter, rules)

    def consequences(self, fight: ArsFight, unit: ArsUnit) -> Iterable[Change]:
        return downtime.consequences(fight, unit)

    def season(self, sheet: Person | Group, rules: ArsRulebook) -> Iterable[Change]:
        return downtime.season(sheet)


GAME: Final = ArsMagica()
