"""Combat squads in mass battle. A unit is one person; squads, skirmishes and armies are the scene."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from rankandfile.engine.actions import Action, Offer
from rankandfile.engine.display import Look, Panel, StatBlock
from rankandfile.engine.downtime import Change
from rankandfile.engine.foresight import Dial, Dilemma
from rankandfile.engine.game import Game
from rankandfile.engine.sheets import Keys, Reading, Sheet
from rankandfile.engine.table import Table
from rankandfile.engine.units import Fate
from rankandfile.errors import at
from rankandfile.games.gunso import (
    actions,
    armies,
    army_actions,
    board,
    downtime,
    foresight,
    harm,
    offers,
    reader,
    reports,
    sequence,
    squads,
    stat_blocks,
    troops,
    turns,
    writer,
)
from rankandfile.games.gunso.blocks import Block, work_out
from rankandfile.games.gunso.rulebook import GunsoRules
from rankandfile.games.gunso.sheets import (
    Adversary,
    ArmySetup,
    Character,
    Minion,
    Person,
    Setup,
    gather_skills,
)
from rankandfile.games.gunso.state import NOWHERE, Army, Battle, Field, Fighter, Soldier, fresh_fighter, refit

ACTIONS: tuple[type[Action], ...] = (
    *(actions.Stance, actions.Charge, actions.Challenge, actions.Hold, actions.Need, actions.Colors),
    *(actions.Plan, actions.Lead, actions.Join),
    *(reports.Round, reports.Break, reports.Down, reports.Up, reports.Wound, reports.Won),
    *(reports.Strife, reports.Foes, reports.FightOn),
    *(turns.Strike, turns.Struck, turns.Guard, turns.Assist, turns.Breathe, turns.Treat, turns.Unmask),
    *(turns.Bid, turns.Initiative, turns.Hit, turns.Crit),
    *(army_actions.Advantage, army_actions.Morale, army_actions.Opening, army_actions.Close),
    army_actions.Skirmishes,
)


class Gunso(Game[Block, Fighter, Field, GunsoRules]):
    id = "gunso"
    title = "L5R 5e combat squads"
    credit = "Making a Difference: fan rules for Legend of the Five Rings 5e, by an author who is not known"
    sheet_types: ClassVar[Mapping[str, type[Sheet]]] = {
        "character": Character,
        "adversary": Adversary,
        "minion": Minion,
    }
    rulebook_type = GunsoRules
    state_type = Fighter
    scene_type = Field
    setup_type = Setup
    errands = (downtime.Sleep,)

    def sheet(self, keys: Keys, rules: GunsoRules) -> Sheet:
        # Tactics is a skill in this game, so a number there must not be taken for the name of some tactics.
        return super().sheet(gather_skills(keys), rules)

    def with_own_sheets(self, keys: Keys, own: Mapping[str, Keys], rules: GunsoRules) -> Keys:
        return troops.with_own_troops(keys, own, rules)

    def block(self, sheet: Person, rules: GunsoRules) -> Block:
        return work_out(sheet, rules)

    def stat_block(self, sheet: Person, rules: GunsoRules) -> StatBlock:
        return stat_blocks.stat_block(work_out(sheet, rules))

    def read(self, text: str, rules: GunsoRules) -> list[Reading]:
        return reader.read(text)

    def write(self, sheet: Person, rules: GunsoRules, *, markdown: bool = False) -> str:
        return writer.write(work_out(sheet, rules), markdown=markdown)

    def actions(self) -> Sequence[type[Action]]:
        return ACTIONS

    def fresh_state(self, block: Block) -> Fighter:
        return fresh_fighter(block)

    def fresh_scene(self, setup: Setup, rules: GunsoRules) -> Field:
        with at("party"):
            party = self._army(setup.party, armies.CALLED["party"], rules)
        with at("foes"):
            foes = self._army(setup.foes, armies.CALLED["foes"], rules)
        played = setup.skirmishes == "played" and setup.edition == 5
        return Field(setup.edition, played, {"party": party, "foes": foes})

    def joined(self, fight: Battle, unit: Soldier, table: Table) -> None:
        if unit.state.squad == NOWHERE:
            squads.enroll(fight)
        if unit.block.sheet.dead:
            fight.fall(unit, "dead")

    def sheet_changed(self, fight: Battle, unit: Soldier, before: Block, table: Table) -> None:
        refit(unit, before)

    def offers(self, fight: Battle, unit: Soldier | None) -> Iterable[Offer]:
        return offers.for_person(fight, unit) if unit else offers.for_battle(fight)

    def advance(self, fight: Battle, table: Table) -> None:
        sequence.advance(fight, table)

    def play_round(self, fight: Battle, table: Table) -> None:
        sequence.play_sequence(fight, table)

    def play_turn(self, fight: Battle, table: Table) -> None:
        sequence.play_step(fight, table)

    def lose(self, fight: Battle, unit: Soldier, amount: int, table: Table) -> None:
        harm.take_word(fight, unit, amount, table)

    def rule_fate(self, fight: Battle, unit: Soldier, fate: Fate, table: Table) -> None:
        if fate == "fighting":
            unit.state.dying = 0
            fight.rise(unit)
        else:
            harm.remove(fight, unit, fate)

    def judge(self, fight: Battle) -> None:
        verdict = fight.scene.verdict
        fight.over = verdict is not None
        fight.winner = None if verdict == "draw" else verdict

    def look(self, fight: Battle, unit: Soldier) -> Look:
        return board.look(fight, unit)

    def phase(self, fight: Battle) -> str:
        return board.phase(fight)

    def panels(self, fight: Battle, *, for_players: bool) -> Iterable[Panel]:
        return board.panels(fight, for_players=for_players)

    def strength(self, unit: Soldier) -> int:
        return max(0, unit.block.endurance - unit.state.fatigue)

    def strength_word(self, unit: Soldier) -> str:
        return "points of Endurance"

    def is_individual(self, unit: Soldier) -> bool:
        return True

    def missing(self, sheet: Person) -> Sequence[str]:
        return stat_blocks.missing(sheet)

    def stand_ins(self, sheet: Person, rules: GunsoRules) -> Sequence[str]:
        kind = self.keys_of(sheet)["kind"]
        alike = {name: keys for name, keys in rules.library.items() if keys.get("kind") == kind and "role" not in keys}
        return sorted(alike, key=lambda name: abs(alike[name].get("rank", 1) - sheet.rank))

    def assumptions(self, fight: Battle) -> Iterable[str]:
        return foresight.assumptions(fight)

    def guidance(self, fight: Battle) -> Iterable[str]:
        return foresight.guidance(fight)

    def dilemmas(self, fight: Battle, unit: Soldier, target: Soldier | None) -> Iterable[Dilemma]:
        return foresight.dilemmas(fight, unit)

    def scene_dials(self, fight: Battle) -> Iterable[Dial]:
        return foresight.scene_dials(fight)

    def consequences(self, fight: Battle, unit: Soldier) -> Iterable[Change]:
        return downtime.consequences(fight, unit)

    def season(self, sheet: Person, rules: GunsoRules) -> Iterable[Change]:
        return downtime.season(sheet)

    def _army(self, setup: ArmySetup, default_name: str, rules: GunsoRules) -> Army:
        table = rules.army.changed(setup.model_dump(exclude={"name", "floor"}, exclude_none=True))
        with at("troops"):
            rank_and_file = self._nameless(table.troops, rules)
        with at("officer"):
            officer = self._nameless(table.officer, rules)
        army = Army(
            name=setup.name or default_name,
            advantage=table.advantage,
            goal=table.goal,
            morale=table.morale,
            starting_morale=table.morale,
            openings_found=table.openings,
            pressure=table.pressure,
            numbers=table.numbers,
            floor=setup.floor,
            troops=rank_and_file,
            officer=officer,
        )
        armies.find_openings(army, rules)
        return army

    def _nameless(self, given: str | Keys, rules: GunsoRules) -> str:
        """The text of the profile for a library sheet's name, or for a sheet's own keys."""
        return self.profile(self.sheet(troops.keys_for(given, rules), rules), rules).text


GAME = Gunso()
