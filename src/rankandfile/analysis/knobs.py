"""The figures of an encounter that balancing and sweeps may turn, and the limits that a GM sets on them."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from rankandfile import games
from rankandfile.engine import limits, names
from rankandfile.engine.encounter import FOES, Encounter
from rankandfile.engine.muster import muster, sheet_for
from rankandfile.errors import Invalid, TooLarge, unknown

COUNT = "count"

Limits = Mapping[str, tuple[int, int]]
"""The lowest and highest value for each knob named. `size` names every Size; `5.size` that of unit 5."""


@dataclass(frozen=True, slots=True)
class Knob:
    """A whole number in an encounter that makes its side stronger as it rises."""

    line: int | None
    """Its unit's place in the encounter, from 0; None for the set-up."""
    key: str
    """The key that it sets. Dots lead into the set-up's tables."""
    owner: str
    label: str
    value: int
    low: int
    high: int
    words: tuple[str, ...] = ()

    def written(self, value: int) -> int | str:
        """A value as the encounter holds it."""
        return self.words[value] if self.words else value

    @property
    def name(self) -> str:
        """What it is called in limits and sweeps: `5.size` for the fifth unit's Size, or `setup.KEY`."""
        return f"{'setup' if self.line is None else self.line + 1}.{self.key}"

    @property
    def title(self) -> str:
        """For people: "Ashigaru Squad: Size"."""
        legend = ", ".join(f"{value} {word}" for value, word in enumerate(self.words))
        label = f"{self.label} ({legend})" if legend else self.label
        return f"{self.owner}: {label}" if self.owner else label


def knobs(encounter: Encounter, side: str | None = FOES) -> tuple[Knob, ...]:
    """What may be turned on one side (on all, with None) and in the set-up, within the usual limits."""
    fight = muster(games.game(encounter.game), encounter)  # Reports any fault in it, with its place.
    game, rules = fight.game, fight.rules
    found = []
    for line, placing in enumerate(encounter.units):
        if not placing.absent and side in (None, placing.side):
            sheet = sheet_for(game, rules, placing, rules.library, encounter.tactics.get(placing.side))
            # There is only one of a unit on the roster.
            most = placing.count if placing.roster else min(max(4 * placing.count, 12), limits.UNITS)
            found.append(Knob(line, COUNT, sheet.name, "number", placing.count, 1, most))
            found += [
                Knob(line, d.key, sheet.name, d.label, d.value, d.low, d.high, d.words) for d in game.dials(sheet)
            ]
    found += [Knob(None, d.key, "", d.label, d.value, d.low, d.high) for d in game.scene_dials(fight)]
    unique = _one_of_a_kind(encounter, [knob for knob in found if knob.key == COUNT])
    return tuple(
        replace(k, low=min(k.low, k.value), high=k.value if k in unique else max(k.high, k.value)) for k in found
    )


def _one_of_a_kind(encounter: Encounter, counts: Sequence[Knob]) -> set[Knob]:
    """The units of which the game allows no more, such as a squad's leader. Found by halving, as they are few."""
    try:
        muster(games.game(encounter.game), turned(encounter, [(knob, knob.value + 1) for knob in counts]))
    except TooLarge:
        pass
    except Invalid:
        half = len(counts) // 2
        if not half:
            return set(counts)
        return _one_of_a_kind(encounter, counts[:half]) | _one_of_a_kind(encounter, counts[half:])
    return set()


def named(name: str, among: Sequence[Knob]) -> list[Knob]:
    """The knobs that a name stands for: `size`, `5.size`, or `ashigaru.size` by the start of a unit's name."""

    def answers(knob: Knob) -> bool:
        owner, _, figure = name.rpartition(".")
        if names.same(name, knob.name) or names.same(name, knob.key):
            return True
        is_figure = names.same(figure, knob.key) or names.same(figure, knob.label)
        return is_figure and (not owner or (not owner.isdigit() and names.abbreviates(owner, knob.owner)))

    if found := [knob for knob in among if answers(knob)]:
        return found
    known = [knob.name for knob in among] if "." in name else dict.fromkeys(knob.key for knob in among)
    raise unknown("figure", name, known)


def within(among: Sequence[Knob], chosen: Limits, fixed: Iterable[str] = ()) -> tuple[Knob, ...]:
    """The knobs with a GM's limits in place of the usual ones. Those `fixed` stay as they are."""
    ranges = {}
    # Limits on many knobs come first, so that a limit on one of them prevails.
    for name in sorted(chosen, key=lambda name: -len(named(name, among))):
        low, high = chosen[name]
        if low > high:
            raise Invalid(f"the lower limit, {low}, is above the upper, {high}.", name)
        for knob in named(name, among):
            least, most = (0, limits.UNITS) if knob.key == COUNT else (-limits.NUMBER, limits.NUMBER)
            if knob.words:
                least, most = 0, len(knob.words) - 1
            if low < least or high > most:
                raise Invalid(f"limits should be from {least:,} to {most:,}, not {low} to {high}.", name)
            ranges[knob] = low, high
    ranges |= {knob: (knob.value, knob.value) for name in fixed for knob in named(name, among)}
    return tuple(replace(k, low=ranges[k][0], high=ranges[k][1]) if k in ranges else k for k in among)


def turned(encounter: Encounter, settings: Iterable[tuple[Knob, int]]) -> Encounter:
    """The encounter with these knobs at these values. A unit whose number is 0 is marked absent."""
    units, setup = list(encounter.units), deepcopy(encounter.setup)
    for knob, value in settings:
        if value == knob.value:
            continue
        if knob.line is None:
            *path, key = knob.key.split(".")
            table = setup
            for step in path:
                table = table.setdefault(step, {})
            table[key] = value
        else:
            change = {"absent": True} if knob.key == COUNT and not value else {knob.key: knob.written(value)}
            units[knob.line] = units[knob.line].changed(change)
    return encounter.model_copy(update={"units": tuple(units), "setup": setup})
