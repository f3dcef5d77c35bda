"""Squad Operations, as the engine sees it."""

from collections.abc import Iterable, Sequence

from rankandfile.engine.actions import Action, Offer
from rankandfile.engine.display import Look, Panel, StatBlock
from rankandfile.engine.downtime import Change
from rankandfile.engine.foresight import Dial, Dilemma
from rankandfile.engine.game import Game
from rankandfile.engine.sheets import Keys, Reading
from rankandfile.engine.table import Table
from rankandfile.engine.units import Fate
from rankandfile.games.konsei import (
    actions,
    board,
    downtime,
    foresight,
    offers,
    reader,
    rounds,
    rulings,
    stat_blocks,
    tactics,
    writer,
)
from rankandfile.games.konsei.blocks import Block, block_for
from rankandfile.games.konsei.energy import next_up, seen_on_the_count
from rankandfile.games.konsei.errands import Advance, Copy, Equip, Rest, Train
from rankandfile.games.konsei.rulebook import Rules
from rankandfile.games.konsei.setup import Setup
from rankandfile.games.konsei.sheets import SHEETS, UnitSheet, kind_from
from rankandfile.games.konsei.specialists import FindSpecialist, Proficiency
from rankandfile.games.konsei.state import Battle, Scene, State, Troop, wounds_left


class Konsei(Game[Block, State, Scene, Rules]):
    """Lords and Elites spend their Energy to order squads, which hold zones until they break."""

    id = "konsei"
    title = "Konsei Reiyotan: Squad Operations"
    credit = "Konsei Reiyotan v1.3.3 by Shellman, CC BY-NC-SA 4.0, konsei-reyotan-rpg.pages.dev"
    sheet_types = SHEETS
    rulebook_type = Rules
    state_type = State
    scene_type = Scene
    setup_type = Setup
    errands = (Rest, Train, Advance, Equip, Copy, FindSpecialist, Proficiency)

    def kind_of(self, keys: Keys) -> str:
        return kind_from(keys)

    def block(self, sheet: UnitSheet, rules: Rules) -> Block:
        return block_for(sheet, rules)

    def stat_block(self, sheet: UnitSheet, rules: Rules) -> StatBlock:
        return stat_blocks.stat_block(sheet, rules)

    def read(self, text: str, rules: Rules) -> list[Reading]:
        return reader.read(text, rules)

    def write(self, sheet: UnitSheet, rules: Rules, *, markdown: bool = False) -> str:
        return writer.write(sheet, rules, markdown=markdown)

    def actions(self) -> Sequence[type[Action]]:
        return (*actions.ACTIONS, *rulings.RULINGS)

    def fresh_state(self, block: Block) -> State:
        return State(lost=block.starts_lost, shaken=min(block.starts_shaken, max(0, block.cohesion - 1)))

    def fresh_scene(self, setup: Setup, rules: Rules) -> Scene:
        return setup.scene(rules)

    def joined(self, fight: Battle, unit: Troop, table: Table) -> None:
        rounds.deploy(fight, unit, table)

    def offers(self, fight: Battle, unit: Troop | None) -> Iterable[Offer]:
        return offers.offers(fight, unit)

    def advance(self, fight: Battle, table: Table) -> None:
        rounds.advance(fight, table)

    def play_round(self, fight: Battle, table: Table) -> None:
        tactics.play_round(fight, table)

    def play_turn(self, fight: Battle, table: Table) -> None:
        tactics.play_breath(fight, table)

    def sheet_changed(self, fight: Battle, unit: Troop, before: Block, table: Table) -> None:
        rounds.refit(fight, unit, before)

    def lose(self, fight: Battle, unit: Troop, amount: int, table: Table) -> None:
        rulings.lose(fight, unit, amount, table)

    def rule_fate(self, fight: Battle, unit: Troop, fate: Fate, table: Table) -> None:
        rulings.rule_fate(fight, unit, fate, table)

    def look(self, fight: Battle, unit: Troop) -> Look:
        return board.look(fight, unit)

    def phase(self, fight: Battle) -> str:
        return board.phase(fight)

    def seeming_turn(self, fight: Battle) -> Troop | None:
        return next_up(seen_on_the_count(fight))

    def panels(self, fight: Battle, *, for_players: bool) -> Iterable[Panel]:
        return board.panels(fight, for_players=for_players)

    def strength(self, unit: Troop) -> int:
        return wounds_left(unit)

    def strength_word(self, unit: Troop) -> str:
        return stat_blocks.wounds_word(unit.block)

    def is_individual(self, unit: Troop) -> bool:
        return not unit.block.massed

    def missing(self, sheet: UnitSheet) -> Sequence[str]:
        return foresight.missing(sheet)

    def stand_ins(self, sheet: UnitSheet, rules: Rules) -> Sequence[str]:
        return [name for name, keys in rules.library.items() if keys.get("kind") == "lord"]

    def assumptions(self, fight: Battle) -> Iterable[str]:
        return foresight.assumptions(fight)

    def guidance(self, fight: Battle) -> Iterable[str]:
        return foresight.guidance(fight)

    def dilemmas(self, fight: Battle, unit: Troop, target: Troop | None) -> Iterable[Dilemma]:
        return foresight.dilemmas(fight, unit, target)

    def dials(self, sheet: UnitSheet) -> Iterable[Dial]:
        return foresight.dials(sheet)

    def consequences(self, fight: Battle, unit: Troop) -> Iterable[Change]:
        return downtime.consequences(fight, unit)

    def season(self, sheet: UnitSheet, rules: Rules) -> Iterable[Change]:
        return downtime.season(sheet, rules)


GAME = Konsei()
