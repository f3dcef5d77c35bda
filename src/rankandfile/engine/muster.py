"""Bringing units into a fight: their sheets, keys and labels, and when the players first see them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import count, product
from random import Random
from string import ascii_lowercase

from rankandfile.engine import limits, names
from rankandfile.engine.actions import TABLE_WORDS
from rankandfile.engine.encounter import FOES, PARTY, Encounter, Placing
from rankandfile.engine.fight import AnyFight, F, Fight, K
from rankandfile.engine.forms import read_as
from rankandfile.engine.game import AnyGame, Game
from rankandfile.engine.plans import plan
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.sheets import Keys, Sheet
from rankandfile.engine.table import Sampler, Table
from rankandfile.engine.tags import Tag
from rankandfile.engine.units import AnyUnit, B, Profile, S, Unit
from rankandfile.errors import Invalid, TooLarge, at, unknown


def muster(game: Game[B, S, F, K], encounter: Encounter) -> Fight[B, S, F, K]:
    """The fight that an encounter describes, before anyone has rolled."""
    rules = game.rulebook(encounter.house)
    setup = read_as(game.setup_type, encounter.setup, "setup")
    with at("setup"):
        fight = Fight(game, rules, encounter.house, encounter.name, game.fresh_scene(setup, rules))
    for side, tactics in encounter.tactics.items():
        with at("tactics"):
            if side not in (sides := dict.fromkeys([PARTY, FOES, *(placing.side for placing in encounter.units)])):
                raise unknown("side", side, sides)
            if isinstance(tactics, str):
                names.find("tactics", tactics, rules.tactics)
    placed = []
    for number, placing in enumerate(encounter.units, 1):
        if not placing.absent:
            with at(placing.place(number)):
                sheet = sheet_for(game, rules, placing, rules.library, encounter.tactics.get(placing.side))
                placed.append((placing, game.profile(sheet, rules)))
    join(fight, placed, Sampler(Random(0)))
    return fight


def sheet_for(
    game: AnyGame,
    rules: Rulebook,
    placing: Placing,
    library: Mapping[str, Keys],
    tactics: str | Keys | None = None,
) -> Sheet:
    """The sheet that a line of an encounter stands for. `tactics` are its side's."""
    keys: Keys = {}
    if "file" in placing.sheet_keys:
        raise Invalid("`file` is followed only in an encounter that is read from a file.")
    if placing.roster and not (placing.use or "name" in placing.sheet_keys):
        raise Invalid("a roster unit needs its campaign: give --campaign, or use `Campaign.resolved`.")
    if placing.use:
        name = names.find("library unit", placing.use, library)
        keys = {"name": name, **library[name]}
    if tactics is not None:
        keys.setdefault("tactics", tactics)
    try:
        return game.sheet({**keys, **placing.sheet_keys}, rules)
    except Invalid:
        # A misspelt key of the placing's own has been taken for one of the sheet's.
        for key in placing.sheet_keys:
            if get_close_matches(key, Placing.model_fields, cutoff=0.8):
                raise unknown("key", key, Placing.model_fields) from None
        raise


def join(fight: Fight[B, S, F, K], placed: Sequence[tuple[Placing, Profile[B]]], table: Table) -> list[Unit[B, S]]:
    """Add units to a fight. Keys and labels that have been used are never given again."""
    if len(fight.units) + sum(placing.count for placing, _ in placed) > limits.UNITS:
        raise TooLarge(f"a fight holds at most {limits.UNITS} units.")
    each = [(placing, profile, nth) for placing, profile in placed for nth in range(placing.count)]
    labels = _labels([profile.sheet.title for _, profile, _ in each], [u.name for u in fight.units.values()])
    free_keys = _free_keys([placing.key for placing, _ in placed if placing.key], fight.units)
    joiners = []
    for (placing, profile, nth), label in zip(each, labels, strict=True):
        tag = Tag(
            key=placing.key if placing.key and not nth else next(free_keys),
            name=label,
            side=placing.side,
            shown=placing.shown or ("figures" if placing.side == PARTY and not placing.disguise else "status"),
            hidden=placing.hidden,
            disguise=placing.disguise or "",
            arrives=placing.arrives if placing.arrives > fight.round else 0,
            roster=placing.roster or "",
        )
        fight.units[tag.key] = Unit(tag, profile, fight.game.fresh_state(profile.block))
        joiners.append(fight.units[tag.key])
    name_for_players(fight, joiners)
    _take_the_field(fight, [unit for unit in joiners if unit.active], table)
    return joiners


def begin_round(fight: AnyFight, table: Table) -> None:
    """Count the next round, and bring in whoever is due."""
    fight.round += 1
    if table.listening:
        table.note(f"Round {fight.round}")
    if due := [unit for unit in fight.units.values() if not unit.active and is_due(unit, fight.round)]:
        arrive(fight, due, table)


def is_due(unit: AnyUnit, round_number: int) -> bool:
    """Whether a unit has yet to come on, and should have by this round."""
    return 0 < unit.tag.arrives <= round_number


def arrive(fight: AnyFight, units: Sequence[AnyUnit], table: Table) -> None:
    """Bring in units that were due later."""
    for unit in units:
        come_on(unit)
    if table.listening:
        name_for_players(fight, units)
        for unit in units:
            table.note("{0} arrives", unit)
    _take_the_field(fight, units, table)


def come_on(unit: AnyUnit) -> None:
    """Mark a unit as due no longer."""
    unit.tag = _arrived(unit.tag)
    unit.active = unit.fate == "fighting"


def reveal(fight: AnyFight, unit: AnyUnit, table: Table) -> None:
    """Show a hidden unit to the players, as when it strikes by its own tactics."""
    unit.tag = _revealed(unit.tag)
    if table.listening:
        name_for_players(fight, [unit])
        table.note("{0} appears", unit, turning_point=True)


def name_for_players(fight: AnyFight, units: Iterable[AnyUnit]) -> None:
    """Label those that the players now see for the first time, counting only what they have seen."""
    new = [unit for unit in units if unit.tag.visible and not unit.tag.seen_as]
    seen = [unit.tag.seen_as for unit in fight.units.values()]
    labels = _labels([unit.tag.disguise or unit.sheet.title for unit in new], seen)
    for unit, label in zip(new, labels, strict=True):
        unit.tag = replace(unit.tag, seen_as=label)


def change_sheet(fight: AnyFight, unit: AnyUnit, sheet: Sheet, table: Table) -> None:
    """Give a unit another sheet in mid-fight."""
    before = unit.block
    unit.profile = fight.game.profile(sheet, fight.rules)
    unit.block = unit.profile.block
    if unit.state == fight.game.fresh_state(before):
        unit.state = fight.game.fresh_state(unit.block)
    fight.game.sheet_changed(fight, unit, before, table)


@plan
def _arrived(tag: Tag) -> Tag:
    return replace(tag, arrives=0)


@plan
def _revealed(tag: Tag) -> Tag:
    return replace(tag, hidden=False)


def _take_the_field(fight: AnyFight, units: Sequence[AnyUnit], table: Table) -> None:
    fight.count_heads()
    for unit in units:
        fight.game.joined(fight, unit, table)
    fight.game.judge(fight)


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))


def _free_keys(chosen: Sequence[str], in_use: Collection[str]) -> Iterator[str]:
    taken = Counter([*chosen, *in_use])
    for key in chosen:
        if key in TABLE_WORDS:
            raise Invalid(f'"{key}" is a word of the typed line, and cannot be a key.')
        if taken[key] > 1:
            raise Invalid(f'two units have the key "{key}".')
    return (key for key in _letters() if key not in taken)


def _labels(wanted: Sequence[str], in_use: Iterable[str]) -> list[str]:
    """A name as it is if it is the only one; otherwise with the next letter, a bare name counting as A."""
    taken = set(in_use)
    lettered = {re.sub(r" [A-Z]{1,2}$", "", label) for label in taken}
    copies = Counter(wanted)
    letters = {name: _letters() for name in copies}
    labels = []
    for name in wanted:
        label = name
        if copies[name] > 1 or name in taken or name in lettered:
            options = (f"{name} {letter.upper()}" for letter in letters[name] if letter != "a" or name not in taken)
            label = next(option for option in options if option not in taken and option not in copies)
        taken.add(label)
        labels.append(label)
    return labels
