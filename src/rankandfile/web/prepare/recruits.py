"""Who joins an encounter: the roster at first, and then whoever `3 ashi` means."""

import re
from dataclasses import dataclass, field

from rankandfile.campaign.campaign import Campaign
from rankandfile.engine import limits, names
from rankandfile.engine.encounter import FOES, PARTY, Encounter
from rankandfile.engine.sheets import Keys
from rankandfile.engine.templating import name_and_template
from rankandfile.web.prepare.lines import workable

MOST_MATCHES = 8


@dataclass(frozen=True, slots=True)
class Wanted:
    """Some number of a unit, and whom that could be."""

    count: int | None
    """None if no number was typed."""
    name: str
    side: str
    """The side that was picked, if any."""
    roster: tuple[str, ...]
    library: tuple[str, ...]
    template: Keys = field(default_factory=dict)
    """The key for a template that was typed after the name, as in `2 orc scores`."""

    @property
    def may_be_a_hero(self) -> bool:
        """Whether "Hida" could be someone new, however many library units have that word in their names."""
        return self.count is None and self.side != FOES

    @property
    def new_hero(self) -> bool:
        """Whether it most likely is: it was typed for the party, or with a capital."""
        return self.may_be_a_hero and not self.meant and (self.side == PARTY or self.name[:1].isupper())

    @property
    def meant(self) -> Keys | None:
        """The keys that name the one unit that it must be, if there is just one."""
        keys = {name: {"use": name} for name in self.library} | {name: {"roster": name} for name in self.roster}
        found = names.matching(self.name, keys) or list(keys)
        if len(found) != 1:
            return None
        in_part = found[0] not in self.roster and not names.same(self.name, found[0])
        return None if in_part and self.may_be_a_hero else dict(keys[found[0]])


def wanted(campaign: Campaign, encounter: Encounter, typed: str, side: str) -> Wanted:
    """Read `3 ashi`, `3x ashi` or `ashi`. A name that really begins with a number is taken whole."""
    counted = re.fullmatch(r"\+?(\d{1,9})\s*[x×]?\s+(.+)", typed)
    if counted and not any(names.same(typed, name) for name in (*campaign.roster, *campaign.library)):
        count, name = int(counted[1]), counted[2]
    else:
        count, name = None, typed
    if not names.words(name):
        return Wanted(count, "", side, (), ())
    roster = names.matching(name, left_out(campaign, encounter)) if count in (None, 1) else []
    name, template = (name, {}) if roster else name_and_template(campaign.game, name, campaign.library)
    library = campaign.library.search(name, MOST_MATCHES)
    return Wanted(count, name, side, tuple(roster[:MOST_MATCHES]), tuple(library), template)


def left_out(campaign: Campaign, encounter: Encounter) -> list[str]:
    """The roster's units that are not in an encounter."""
    placed = {campaign.roster.now_called(placing.roster) for placing in encounter.units if placing.roster}
    return [thing.name for thing in campaign.roster.things() if thing.name not in placed]


def usual_side(campaign: Campaign, keys: Keys) -> str:
    """The side for a new line: a roster unit's last one, the foes for a library unit, and otherwise the party."""
    if "roster" not in keys:
        return FOES if "use" in keys else PARTY
    return _last_sides(campaign).get(keys["roster"], PARTY)


def with_the_roster(campaign: Campaign, others: list[Keys]) -> Encounter:
    """A new encounter. Of roster units that cannot fight together, the older are absent."""
    sides, things = _last_sides(campaign), campaign.roster.things()[: limits.UNITS - len(others)]
    roster = [{"roster": thing.name, "side": sides.get(thing.name, PARTY)} for thing in things]
    return workable(campaign, Encounter.read({"game": campaign.game.id, "units": [*roster, *others]}))


def _last_sides(campaign: Campaign) -> dict[str | None, str]:
    """The side that each roster unit was last put on, by its present name."""
    lines = (line for thing in reversed(campaign.encounters.things()) for line in thing.keys.get("units", ()))
    sides: dict[str, str] = {}
    for line in lines:
        if "roster" in line:
            sides.setdefault(line["roster"], line.get("side", FOES))
    return {campaign.roster.now_called(name): side for name, side in reversed(sides.items())}
