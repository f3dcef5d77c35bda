"""A campaign: one game, one file."""

import json
import os
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from rankandfile import games
from rankandfile.campaign.fights import SavedFight
from rankandfile.campaign.library import Library
from rankandfile.campaign.roster import Consequence, Roster, consequences_for
from rankandfile.campaign.shelves import Shelf
from rankandfile.campaign.steps import Steps
from rankandfile.campaign.store import Store
from rankandfile.engine import limits, names
from rankandfile.engine.driver import Entry, Outcome
from rankandfile.engine.encounter import Encounter, Placing
from rankandfile.engine.muster import muster
from rankandfile.engine.rulebook import Rulebook, laid_over
from rankandfile.engine.sheets import Keys
from rankandfile.errors import Invalid, Stale, StorageFailure, at, unknown


@dataclass(frozen=True, slots=True)
class FightListing:
    """A fight, as a line in a list."""

    id: int
    name: str
    round: int
    outcome: str
    ended: bool
    trial_of: int | None
    touched: float


class Campaign:
    """Opens a campaign file, or creates it if a `game` is given. With no path, nothing is kept.

    It is a context manager, and may be shared between threads.
    """

    def __init__(self, path: Path | str | None = None, game: str | None = None, name: str = "") -> None:
        self.path = Path(path) if path is not None else None
        if game is None and self.path is None:
            raise Invalid("give a campaign's file, or a game for a new one.")
        if game is None and not (self.path and os.path.exists(self.path)):
            raise StorageFailure("there is no such campaign.", str(path))
        wanted = games.game(game) if game else None
        self.store = Store(self.path)
        try:
            self._prepare(wanted.id if wanted else None, name)
            self.game = games.game(self._column("game"))
            if wanted and wanted is not self.game:
                raise Invalid(f"this is a campaign of {self.game.id}, not of {wanted.id}.", str(path))
        except BaseException:
            self.close()
            raise
        self.roster = Roster(self.store, "roster", self._checked_sheet)
        self.encounters = Shelf(self.store, "encounters", self._checked_encounter)
        self.library = Library(Shelf(self.store, "library", self._checked_sheet), lambda: self.rules)
        self._handle = lru_cache(maxsize=16)(self._new_handle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    @property
    def name(self) -> str:
        return self._column("name")

    def rename(self, name: str) -> None:
        self.store.write("UPDATE campaign SET name = ?", name[: limits.NAME])

    # House rules

    @property
    def house(self) -> Keys:
        """The house rules: the same tables as the game's own data, laid over it."""
        house: Keys = json.loads(self._column("house"))
        return house

    @property
    def rules(self) -> Rulebook:
        """The rules that a fight begun now would have."""
        rules: Rulebook = self.game.rulebook(self.house)
        return rules

    def set_house(self, house: Keys) -> None:
        """Replace the house rules. Refused if they are unsound, or if a unit that is kept here needs what they drop."""
        rules = self.game.rulebook(house)
        sheets = [{"name": name, **rules.library[name]} for name in house.get("library", ())]
        for keys in (*sheets, *self.roster.values(), *(thing.keys for thing in self.library.own.things())):
            with at(keys["name"]):
                self.game.block(self.game.sheet(keys, rules), rules)
        dropped = self.rules.library.keys() - rules.library.keys() - self.library.own.keys()
        for name, encounter in self.encounters.items() if dropped else ():
            if needed := [unit["use"] for unit in encounter.get("units", ()) if unit.get("use") in dropped]:
                raise Invalid(f'it needs the house rules\' "{needed[0]}".', name)
        self.store.write("UPDATE campaign SET house = ?", json.dumps(house, default=str))

    def add_house(self, more: Keys) -> None:
        """Lay more house rules over those there are: `{"options": {"ten-dice-rule": ...}}`."""
        with self.store.transaction():
            self.set_house(laid_over(self.house, more))

    # Fights

    def encounter(self, which: int | str) -> Encounter:
        """A saved encounter, by id or name."""
        return Encounter.read(self.encounters.thing(which).keys)

    def with_own_sheets(self, keys: Keys) -> Keys:
        """A sheet's keys, with a copy of whatever they name in this campaign's own library."""
        return self.game.with_own_sheets(keys, self.library.own, self.rules)

    def resolved(self, encounter: Encounter) -> Encounter:
        """An encounter that stands alone: with the house rules, and with kept sheets as they now are."""
        if names.find("game", encounter.game, games.GAME_IDS) != self.game.id:
            raise Invalid(f"the encounter is for {encounter.game}, but this is a campaign of {self.game.id}.")
        units = []
        for number, placing in enumerate(encounter.units, 1):
            with at(placing.place(number)):
                units.append(placing.given() if placing.absent else self._resolved(placing, encounter))
        on_roster = Counter(keys["roster"] for keys in units if keys.get("roster") and not keys.get("absent"))
        if twice := [name for name, times in on_roster.items() if times > 1]:
            raise Invalid("a roster unit can be in a fight only once.", twice[0])
        setup, house = self.with_own_sheets(encounter.setup), laid_over(self.house, encounter.house)
        return encounter.changed({"units": units, "setup": setup, "house": house})

    def start(self, encounter: Encounter, seed: int | None = None) -> SavedFight:
        """Begin a fight. Any other stays as it is. The same seed and the same entries give the same dice."""
        fight = muster(self.game, self.resolved(encounter))
        if not fight.units:
            raise Invalid("the encounter has no units.")
        with self.store.transaction():
            first, _ = Steps(self.store).add(Outcome(Entry("", "", {}), fight, ()), None, None)
            return self._add_fight(encounter.name, fight.house, first.id, seed, None)

    def what_if(self, fight: SavedFight, step: int | None = None) -> SavedFight:
        """A fight to try things out in, which branches from a step of a real one and never touches it."""
        if step is not None and step not in (each.id for each in fight.steps()):
            raise Invalid(f"step {step} is not part of this fight.")
        name = fight.name if fight.trial_of else f"What if: {fight.name}"
        return self._add_fight(name, fight.state.house, step or fight.head, None, fight.trial_of or fight.id)

    def fight(self, fight_id: int | None = None) -> SavedFight:
        """A fight by its id, or else the real fight that was last played."""
        if fight_id is None:
            sql = "SELECT id FROM fights WHERE NOT deleted AND trial_of ISNULL ORDER BY touched DESC LIMIT 1"
            rows = self.store.rows(sql)
        else:
            rows = self.store.rows("SELECT id FROM fights WHERE NOT deleted AND id = ?", fight_id)
        if not rows:
            raise Invalid(f"this campaign has no fight {'yet' if fight_id is None else fight_id}.")
        return self._handle(rows[0][0])

    def fights(self, most: int | None = None, *, deleted: bool = False) -> list[FightListing]:
        """The fights, or those that were deleted, the last played first."""
        rows = self.store.rows(
            """
            SELECT fights.id, name, round, outcome, ending NOTNULL, trial_of, touched
            FROM fights JOIN steps ON steps.id = head WHERE deleted = ? ORDER BY touched DESC LIMIT ?
            """,
            deleted,
            most or -1,
        )
        return [FightListing(r[0], r[1], r[2], r[3], bool(r[4]), r[5], r[6]) for r in rows]

    def delete_fight(self, fight_id: int) -> None:
        """Take a fight off the list. `bring_back_fight` undoes it."""
        self.store.write("UPDATE fights SET deleted = 1 WHERE id = ?", fight_id)

    def bring_back_fight(self, fight_id: int) -> None:
        if not self.store.rows("SELECT id FROM fights WHERE id = ?", fight_id):
            raise Invalid(f"this campaign has no fight {fight_id}.")
        self.store.write("UPDATE fights SET deleted = 0 WHERE id = ?", fight_id)

    # Seasons

    @property
    def season(self) -> int:
        return int(self._column("season"))

    def season_preview(self) -> tuple[Consequence, ...]:
        """What the passing of this season would do to the roster."""
        rules, lines = self.rules, []
        for thing in self.roster.things():
            lines += consequences_for(
                thing.name, thing.keys, self.game.season(self.game.sheet(thing.keys, rules), rules)
            )
        return tuple(lines)

    def pass_season(self, consequences: Sequence[Consequence] | None = None, *, season: int | None = None) -> None:
        """End the season and accept its consequences, as edited. Naming the `season` makes a second call `Stale`."""
        with self.store.transaction():
            if season not in (None, self.season):
                raise Stale(f"season {season} has already passed.")
            chosen = self.season_preview() if consequences is None else consequences
            self.roster.apply("season", f"End of season {self.season}", chosen)
            self.store.write("UPDATE campaign SET season = season + 1")

    def _prepare(self, game: str | None, name: str) -> None:
        if self.store.version:
            self.store.migrate()
        elif game is None:
            raise StorageFailure("this is not a campaign file.", str(self.path))
        else:
            name = name or (self.path.stem if self.path else game)
            with self.store.transaction():
                self.store.migrate()
                sql = "INSERT INTO campaign (game, name) SELECT ?, ? WHERE NOT EXISTS (SELECT * FROM campaign)"
                self.store.write(sql, game, name[: limits.NAME])

    def _column(self, column: str) -> str:
        rows = self.store.rows(f"SELECT {column} FROM campaign")
        if not rows:
            raise StorageFailure("the file is damaged. Restore it from a backup.", str(self.path))
        return str(rows[0][0])

    def _checked_sheet(self, keys: Keys) -> Keys:
        rules = self.rules
        sheet = self.game.sheet(self.with_own_sheets(keys), rules)
        self.game.block(sheet, rules)
        return self.game.keys_of(sheet)

    def _checked_encounter(self, keys: Keys) -> Keys:
        encounter = Encounter.read({"game": self.game.id, **keys})
        muster(self.game, self.resolved(encounter))
        return {**encounter.given(), "name": encounter.name}

    def _resolved(self, placing: Placing, encounter: Encounter) -> Keys:
        keys = placing.given()
        if placing.roster:
            if placing.count > 1:
                raise Invalid("a roster unit can be in a fight only once.", "count")
            if not (name := self.roster.now_called(placing.roster)):
                raise unknown("roster unit", placing.roster, self.roster)
            return {**self.roster[name], **keys, "roster": name}
        if placing.use:
            shipped = self.game.rulebook(laid_over(self.house, encounter.house)).library
            own, typed = self.library.own, keys.pop("use")
            name = typed if typed in shipped else own.now_called(typed)
            if not name and any(thing.name == typed for thing in own.things(deleted=True)):
                raise Invalid(f'"{typed}" has been deleted from the library. Bring it back, or use another.')
            name = name or names.find("library unit", typed, dict.fromkeys([*own, *shipped]))
            keys = {**own.get(name, {"use": name}), **keys}
        return self.with_own_sheets(keys)

    def _add_fight(self, name: str, house: Keys, head: int, seed: int | None, trial_of: int | None) -> SavedFight:
        sql = "INSERT INTO fights (name, house, seed, head, touched, trial_of) VALUES (?, ?, ?, ?, ?, ?)"
        dice = secrets.token_hex(8) if seed is None else str(seed)
        house_text = json.dumps(house, default=str)
        return self._handle(self.store.write(sql, name, house_text, dice, head, time.time(), trial_of))

    def _new_handle(self, fight_id: int) -> SavedFight:
        return SavedFight(self.store, self.game, fight_id, self.roster, self.library.own)
