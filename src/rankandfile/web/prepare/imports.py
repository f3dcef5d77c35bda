"""Importing: a preview of what was and was not understood, and then adding it, without twins."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from rankandfile.campaign.campaign import Campaign
from rankandfile.campaign.shelves import Shelf
from rankandfile.engine.encounter import FOES
from rankandfile.engine.sheets import Reading
from rankandfile.errors import Invalid, Refusal, TooLarge, at
from rankandfile.files.reading import read_data
from rankandfile.web.desk import OpenCampaign
from rankandfile.web.filled import Posted, text, texts
from rankandfile.web.pages import go_to, render
from rankandfile.web.prepare.arrivals import arrival, fixed
from rankandfile.web.prepare.builder import stored_form
from rankandfile.web.prepare.downloads import uploads
from rankandfile.web.prepare.lines import with_more
from rankandfile.web.prepare.posted import carried
from rankandfile.web.prepare.shapes import shape_of

router = APIRouter(prefix="/import")

MOST_UNITS = 5_000
MOST_OPENED = 10
"""In a longer import, a unit's fields and stat block are fetched when they are asked for."""

Destination = Literal["library", "roster"]


@router.get("")
def import_page(request: Request, campaign: OpenCampaign, to: Destination = "library") -> Response:
    return render(request, "prepare/import.html", to=to, encounter=None, pasted="", problems=(), arrivals=())


@router.post("")
def preview(
    request: Request, campaign: OpenCampaign, posted: Posted, to: Destination = "library", encounter: int | None = None
) -> Response:
    """Read a paste and any files. One that cannot be read is reported, and the rest go on."""
    pasted = text(posted, "text")
    sources: list[tuple[str, bytes | str]] = [("The pasted text", pasted)] if pasted else []
    sources += uploads(posted, "files")
    readings, problems = list[Reading](), [] if sources else ["Paste some text or choose a file first."]
    for filename, data in sources:
        try:
            with at(filename):
                found = read_data(campaign.game, data, campaign.rules)
                if len(readings) + len(found) > MOST_UNITS:
                    raise TooLarge(f"one import holds at most {MOST_UNITS:,} units.")
            readings += found
        except Refusal as refusal:
            problems.append(str(refusal))
    shelf = _shelf(campaign, to)
    return render(
        request,
        "prepare/import.html",
        to=to,
        encounter=encounter,
        pasted=pasted,
        problems=problems,
        arrivals=[arrival(campaign, shelf, number, each, each.keys) for number, each in enumerate(readings)],
        opened=len(readings) <= MOST_OPENED,
        keys=sorted({key for sheet in campaign.game.sheet_types.values() for key in shape_of(sheet).fields}),
    )


@router.post("/fix/{number}")
def fix(request: Request, campaign: OpenCampaign, number: int, posted: Posted, to: Destination = "library") -> Response:
    reading = Reading(
        carried(posted, "read"), tuple(texts(posted, "unread")), tuple(texts(posted, "missing")), text(posted, "owner")
    )
    unit = arrival(campaign, _shelf(campaign, to), number, reading, fixed(reading, posted))
    return render(request, "prepare/arrival.html", unit=unit, to=to, opened=True)


@router.post("/accept")
def accept(
    request: Request, campaign: OpenCampaign, posted: Posted, to: Destination = "library", encounter: int | None = None
) -> Response:
    """Add or replace each unit as the GM chose, all or none. With an `encounter`, they join its foes as well."""
    shelf, added = _shelf(campaign, to), []
    with campaign.store.transaction():
        before = len(shelf)
        for box in (name for name in posted if name.startswith("do.") and text(posted, name) != "skip"):
            keys = stored_form(campaign, carried(posted, box.replace("do.", "keys.")))
            replacing = text(posted, box) == "replace" and keys["name"] in shelf
            owner = text(posted, box.replace("do.", "owner."))
            added.append(shelf.replace(keys["name"], keys, owner or None) if replacing else shelf.add(keys, owner))
        if not added:
            raise Invalid("every unit is set to be skipped.")
        if encounter is not None:
            more = with_more(campaign.encounter(encounter), [{"side": FOES, "use": thing.name} for thing in added])
            campaign.encounters.replace(encounter, more.given())
        new = len(shelf) - before
    kept = f", and {len(added) - new} there already" if new < len(added) else ""
    address = f"/{to}" if encounter is None else f"/encounters/{encounter}"
    return go_to(request, address, f"{new} new in the {to}{kept}.")


def _shelf(campaign: Campaign, to: Destination) -> Shelf:
    return campaign.roster if to == "roster" else campaign.library.own
