"""The lines of an encounter that is being prepared: what each comes to, and adding to them."""

from contextlib import suppress
from dataclasses import dataclass

from rankandfile.campaign.campaign import Campaign
from rankandfile.engine.encounter import FOES, PARTY, Encounter, Placing
from rankandfile.engine.foresight import Dial
from rankandfile.engine.muster import sheet_for
from rankandfile.engine.rulebook import Rulebook, laid_over
from rankandfile.engine.sheets import Keys, Sheet
from rankandfile.errors import Refusal
from rankandfile.web.prepare.listings import Listing, listing

OWN_TACTICS = "*"
"""What the menu of tactics sends for some that are spelt out key by key, and so are left as they are."""

_SOURCES = ("use", "roster")


@dataclass(frozen=True, slots=True)
class Line:
    """A placing, with what it comes to."""

    index: int
    placing: Placing
    listing: Listing
    sheet: Sheet | None = None
    dials: tuple[Dial, ...] = ()

    @property
    def title(self) -> str:
        """Its unit's present name, which may have changed since the line was written."""
        return self.listing.block.name if self.listing.block else self.placing.title

    @property
    def tactics(self) -> str:
        return chosen_tactics(self.placing.sheet_keys.get("tactics"))


def chosen_tactics(tactics: str | Keys | None) -> str:
    """The entry in the menu of tactics that stands for these."""
    return OWN_TACTICS if isinstance(tactics, dict) else tactics or ""


def rules_of(campaign: Campaign, encounter: Encounter) -> Rulebook:
    """The campaign's rules with the encounter's own laid over them."""
    rules: Rulebook = campaign.game.rulebook(laid_over(campaign.house, encounter.house))
    return rules


def present_name(campaign: Campaign, placing: Placing) -> str:
    """What a line's unit is called, which may have changed since the line was written."""
    if "name" in placing.sheet_keys or placing.use in campaign.rules.library:
        return placing.title
    shelf = campaign.roster if placing.roster else campaign.library.own
    return shelf.now_called(placing.title) or placing.title


def sheet_of(campaign: Campaign, encounter: Encounter, placing: Placing) -> Sheet:
    """The sheet that a line stands for, even an absent one, without its side's tactics."""
    alone = campaign.resolved(encounter.model_copy(update={"units": (placing.changed({"absent": False}),)}))
    rules = rules_of(campaign, encounter)
    return sheet_for(campaign.game, rules, alone.units[0], rules.library)


def lines_of(campaign: Campaign, encounter: Encounter) -> list[Line]:
    """Every line. One that no longer works, as when its unit has been deleted, says why."""
    game, rules, lines = campaign.game, rules_of(campaign, encounter), []
    for index, placing in enumerate(encounter.units):
        try:
            sheet = sheet_of(campaign, encounter, placing)
            dials = () if placing.roster else tuple(game.dials(sheet))
            lines.append(Line(index, placing, listing(game, game.keys_of(sheet), rules), sheet, dials))
        except Refusal as refusal:
            lines.append(Line(index, placing, Listing(None, refusal.cause)))
    return lines


def sides_of(encounter: Encounter) -> list[str]:
    """The two usual sides, and any others that it has."""
    return list(dict.fromkeys([PARTY, FOES, *(placing.side for placing in encounter.units)]))


def with_more(encounter: Encounter, more: list[Keys]) -> Encounter:
    """The encounter with lines added. More of a library unit that is there already only raises its number."""
    units = list(encounter.units)
    for placing in map(Placing.read, more):
        alike = (i for i, old in enumerate(units) if old.use and old.changed({"count": placing.count}) == placing)
        if (index := next(alike, None)) is None:
            units.append(placing)
        else:
            units[index] = placing.changed({"count": units[index].count + placing.count})
    return encounter.changed({"units": [placing.given() for placing in units]})


def workable(campaign: Campaign, encounter: Encounter) -> Encounter:
    """The encounter with a line absent if it no longer works, or if the game does not allow it beside a later one."""

    def only(present: list[int]) -> Encounter:
        units = (placing.model_copy(update={"absent": i not in present}) for i, placing in enumerate(encounter.units))
        return encounter.model_copy(update={"units": tuple(units)})

    def joined(present: list[int], joiners: list[int]) -> list[int]:
        try:
            campaign.encounters.check(only(present + joiners).given())
        except Refusal:  # Such lines are few, so they are found by halving.
            half = len(joiners) // 2
            return joined(joined(present, joiners[half:]), joiners[:half]) if half else present
        return present + joiners

    sound = [line.index for line in lines_of(campaign, encounter) if line.listing.block and not line.placing.absent]
    return only(joined([], sound))


def rebuilt(placing: Placing, sheet: Keys) -> Placing:
    """A line with a sheet of its own in place of the one that it had, or took from the library."""
    kept = {key: value for key, value in placing.given().items() if key in Placing.model_fields and key not in _SOURCES}
    return Placing.read(kept | sheet)


def standing_alone(campaign: Campaign, encounter: Encounter) -> Encounter:
    """The encounter with nothing left that only this campaign knows: no roster, library or house rules."""
    present = campaign.resolved(encounter)
    units = []
    for placing in present.units:
        if placing.absent:
            with suppress(Refusal):
                placing = rebuilt(placing, campaign.game.keys_of(sheet_of(campaign, encounter, placing)))
        units.append(placing.changed({"roster": None}).given())
    return present.changed({"units": units})
