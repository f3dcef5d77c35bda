"""The protocol that each game fills. Only the abstract methods are needed for a first fight."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import Any, ClassVar, Generic, cast

from rankandfile.engine import names
from rankandfile.engine.actions import Action, Offer
from rankandfile.engine.display import Look, Panel, StatBlock
from rankandfile.engine.downtime import Change, Errand
from rankandfile.engine.encounter import Encounter
from rankandfile.engine.fight import F, Fight, K
from rankandfile.engine.foresight import Dial, Dilemma
from rankandfile.engine.forms import Form, key_of
from rankandfile.engine.rulebook import Rulebook, laid_over, shipped
from rankandfile.engine.sheets import Keys, Reading, Sheet
from rankandfile.engine.table import Table
from rankandfile.engine.units import B, Fate, Profile, S, Unit
from rankandfile.errors import at


@dataclass(frozen=True, slots=True)
class NoScene:
    """The scene of a game that keeps nothing outside its units."""

    def copy(self) -> "NoScene":
        return self


class NoSetup(Form):
    """The set-up of a game whose encounters are units alone."""


class Game(ABC, Generic[B, S, F, K]):
    """A rule set, generic over its stat block `B`, unit state `S`, scene `F` and rulebook `K`. It holds no state."""

    id: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    sheet_types: ClassVar[Mapping[str, type[Sheet]]]
    """The sheet for each value of the key `kind`."""
    rulebook_type: ClassVar[type[Rulebook]]
    state_type: ClassVar[Any]
    scene_type: ClassVar[Any] = NoScene
    setup_type: ClassVar[type[Form]] = NoSetup
    errands: ClassVar[tuple[type[Errand], ...]] = ()

    # Sheets

    def kind_of(self, keys: Keys) -> str:
        """The kind of a sheet that does not say."""
        return next(iter(self.sheet_types))

    def with_own_sheets(self, keys: Keys, own: Mapping[str, Keys], rules: K) -> Keys:
        """A sheet's keys, with a copy of each sheet that they name in a campaign's `own` library."""
        return keys

    @abstractmethod
    def block(self, sheet: Any, rules: K) -> B:
        """Work out a sheet's frozen stat block, overrides and tactics included. Raises `Invalid` for nonsense."""

    @abstractmethod
    def stat_block(self, sheet: Any, rules: K) -> StatBlock:
        """A sheet with its working, to read or to print."""

    def read(self, text: str, rules: K) -> list[Reading]:
        """The stat blocks in some plain text."""
        return []

    @abstractmethod
    def write(self, sheet: Any, rules: K, *, markdown: bool = False) -> str:
        """A sheet in the game's familiar layout, which `read` reads back to the same figures."""

    # The fight

    @abstractmethod
    def actions(self) -> Sequence[type[Action]]:
        """The game's own actions. Those in `engine.rulings` come with every game."""

    @abstractmethod
    def fresh_state(self, block: B) -> S:
        """A unit's state as it joins a fight."""

    def fresh_scene(self, setup: Any, rules: K) -> F:
        """The scene as a fight begins."""
        return cast(F, NoScene())

    def joined(self, fight: Fight[B, S, F, K], unit: Unit[B, S], table: Table) -> None:
        """A unit has just come on to the field, at the start or later."""
        return

    def sheet_changed(self, fight: Fight[B, S, F, K], unit: Unit[B, S], before: B, table: Table) -> None:
        """Make a unit's state and fate fit the stat block that the GM has just changed."""
        return

    @abstractmethod
    def offers(self, fight: Fight[B, S, F, K], unit: Unit[B, S] | None) -> Iterable[Offer]:
        """What may be done now by or to a unit, the likeliest first. With None, what concerns no one unit."""

    @abstractmethod
    def advance(self, fight: Fight[B, S, F, K], table: Table) -> None:
        """Go on to the next turn or phase: what `next` does. A round begins with `muster.begin_round`."""

    @abstractmethod
    def play_round(self, fight: Fight[B, S, F, K], table: Table) -> None:
        """Play on by everyone's tactics, until the next round has begun or the fight is over."""

    def play_turn(self, fight: Fight[B, S, F, K], table: Table) -> None:
        """Play the present turn or phase by tactics, and go on to the next."""
        self.play_round(fight, table)

    @abstractmethod
    def lose(self, fight: Fight[B, S, F, K], unit: Unit[B, S], amount: int, table: Table) -> None:
        """Take the GM's word for a loss (`a -3`), and all that follows from it. A negative amount restores."""

    def rule_fate(self, fight: Fight[B, S, F, K], unit: Unit[B, S], fate: Fate, table: Table) -> None:
        """Take the GM's word that a unit is out of the fight, or back in it, and all that follows."""
        if fate == "fighting":
            fight.rise(unit)
        else:
            fight.fall(unit, fate)

    def judge(self, fight: Fight[B, S, F, K]) -> None:
        """Settle `over` and `winner`, when a side has lost its last unit or a unit has joined."""
        standing = [side for side, left in fight.left.items() if left]
        fight.over = len(standing) < min(2, len(fight.left))
        fight.winner = standing[0] if fight.over and standing else None

    # The board

    @abstractmethod
    def look(self, fight: Fight[B, S, F, K], unit: Unit[B, S]) -> Look:
        """A unit's row."""

    def phase(self, fight: Fight[B, S, F, K]) -> str:
        """Where in the round the fight is, in words that the players may see."""
        return ""

    def seeming_turn(self, fight: Fight[B, S, F, K]) -> Unit[B, S] | None:
        """Whose turn the players take it to be during a hidden unit's: its neighbour's in the turn order."""
        place = fight.order.index(fight.turn) if fight.turn in fight.order else 0
        neighbours = (*fight.order[place:], *reversed(fight.order[:place]))
        return next((unit for unit in neighbours if unit.active and unit.tag.visible), None)

    def panels(self, fight: Fight[B, S, F, K], *, for_players: bool) -> Iterable[Panel]:
        """The rest of the board. The players' panels owe nothing to a unit that they cannot see."""
        return ()

    # Looking ahead

    @abstractmethod
    def strength(self, unit: Unit[B, S]) -> int:
        """What a unit has left to lose: members, hit points."""

    @abstractmethod
    def strength_word(self, unit: Unit[B, S]) -> str:
        """What its strength counts, in the plural."""

    @abstractmethod
    def is_individual(self, unit: Unit[B, S]) -> bool:
        """Whether it is one person or creature. The party's individuals are its heroes."""

    def missing(self, sheet: Any) -> Sequence[str]:
        """The keys that a sheet must be given before it can fight by tactics."""
        return ()

    def stand_ins(self, sheet: Any, rules: K) -> Sequence[str]:
        """Typical library sheets that could supply the missing keys, the likeliest first."""
        return ()

    def assumptions(self, fight: Fight[B, S, F, K]) -> Iterable[str]:
        """What a forecast of this fight takes for granted: abilities left out, house tables relied on."""
        return ()

    def guidance(self, fight: Fight[B, S, F, K]) -> Iterable[str]:
        """What the rules themselves say of this line-up, for a GM who is preparing it."""
        return ()

    def dilemmas(self, fight: Fight[B, S, F, K], unit: Unit[B, S], target: Unit[B, S] | None) -> Iterable[Dilemma]:
        """The choices facing a unit, against `target` or the one that its tactics would pick."""
        return ()

    def scene_dials(self, fight: Fight[B, S, F, K]) -> Iterable[Dial]:
        """What balancing may turn in the encounter's set-up, at the values that the fight began with."""
        return ()

    def dials(self, sheet: Any) -> Iterable[Dial]:
        """What balancing may turn on a foe's sheet."""
        return ()

    def other_ways(self, encounter: Encounter, rules: K) -> Mapping[str, Encounter]:
        """The same encounter run in other ways that are worth a forecast beside it, by title."""
        return {}

    # Between fights

    def consequences(self, fight: Fight[B, S, F, K], unit: Unit[B, S]) -> Iterable[Change]:
        """What a unit carries out of the fight, as changes to the sheet that it came in with."""
        return ()

    def is_offshoot(self, unit: Unit[B, S]) -> bool:
        """Whether it was made in mid-fight out of other units, whose consequences answer for it."""
        return False

    def season(self, sheet: Any, rules: K) -> Iterable[Change]:
        """What the passing of a season does to a sheet."""
        return ()

    # The same for every game

    def rulebook(self, house: Keys | None = None) -> K:
        """The shipped data with house rules laid over it. Equal house rules give the same object."""
        return cast(K, _rulebook(self, json.dumps(house or {}, default=str)))

    def sheet(self, keys: Keys, rules: K) -> Sheet:
        """Validate a sheet. Its `tactics` may be the name of some in the rulebook."""
        keys = {key_of(key): value for key, value in keys.items()}
        if isinstance(keys.get("tactics"), str):
            keys["tactics"] = names.look_up("tactics", keys["tactics"], rules.tactics)
        kind = names.find("kind", str(keys.pop("kind", None) or self.kind_of(keys)), self.sheet_types)
        return self.sheet_types[kind].read(keys)

    def keys_of(self, sheet: Sheet) -> Keys:
        """The keys from which `sheet` makes this sheet again."""
        kind = next(kind for kind, form in self.sheet_types.items() if type(sheet) is form)
        return {"kind": kind, **sheet.given()}

    def profile(self, sheet: Sheet, rules: K) -> Profile[B]:
        """A sheet with its stat block. Equal sheets share one block, and so share their plans."""
        return self.profile_from(json.dumps(self.keys_of(sheet)), rules)

    def profile_from(self, text: str, rules: K) -> Profile[B]:
        """The profile that was saved as `text`."""
        return _profile(self, rules, text)


AnyGame = Game[Any, Any, Any, Any]


@lru_cache(maxsize=32)
def _rulebook(game: AnyGame, house: str) -> Rulebook:
    data = shipped(type(game).__module__.rpartition(".")[0])
    with at("house rules"):
        return game.rulebook_type.read(laid_over(data, json.loads(house)))


@lru_cache(maxsize=2_048)
def _profile(game: AnyGame, rules: Rulebook, text: str) -> Profile[Any]:
    sheet = game.sheet(json.loads(text), rules)
    return Profile(sheet, game.block(sheet, rules), text, blake2b(text.encode(), digest_size=8).hexdigest())
