"""The roster: the party, and the units that last from fight to fight."""

from fastapi import APIRouter, Request, Response

from rankandfile.campaign.campaign import Campaign
from rankandfile.engine import names
from rankandfile.engine.hints import help_for
from rankandfile.errors import Invalid
from rankandfile.files.rosters import write_roster
from rankandfile.web.desk import OpenCampaign
from rankandfile.web.fights.found import Id
from rankandfile.web.filled import Posted, text
from rankandfile.web.pages import go_to, render
from rankandfile.web.prepare.builder import builder, revised, to_keep
from rankandfile.web.prepare.downloads import download, for_excel
from rankandfile.web.prepare.heroes import name_only
from rankandfile.web.prepare.listings import listing

router = APIRouter(prefix="/roster")


@router.get("")
def show_roster(request: Request, campaign: OpenCampaign) -> Response:
    return _roster(request, campaign, "prepare/roster.html")


@router.post("")
def enlist(request: Request, campaign: OpenCampaign, posted: Posted) -> Response:
    """Add a name, a library unit, or a library unit under another name."""
    name, like = text(posted, "name"), text(posted, "like")
    if like:
        keys = names.look_up("library unit", like, campaign.library) | ({"name": name} if name else {})
    elif name:
        keys = name_only(campaign.game, name)
    else:
        raise Invalid("give a name, or a unit from the library.")
    if keys["name"] in campaign.roster:
        raise Invalid(f"{keys['name']} is on the roster already. Give this one a name of its own.")
    campaign.roster.add(keys, text(posted, "owner"))
    return _roster(request, campaign, "prepare/roster_units.html")


@router.get("/file")
def save_file(campaign: OpenCampaign) -> Response:
    table = write_roster((thing.keys, thing.owner) for thing in campaign.roster.things())
    return download(for_excel(table), f"{campaign.name} roster", ".csv")


@router.post("/built")
def enlist_from_the_builder(request: Request, campaign: OpenCampaign, posted: Posted) -> Response:
    thing = campaign.roster.add(to_keep(campaign, posted))
    return go_to(request, "/roster", f"{thing.name} is on the roster.")


@router.get("/{thing_id:int}")
def open_unit(request: Request, campaign: OpenCampaign, thing_id: Id) -> Response:
    thing = campaign.roster.thing(thing_id)
    return builder(request, campaign, "prepare/roster_unit.html", thing.keys, thing=thing, title=thing.name)


@router.post("/{thing_id:int}")
def save_unit(request: Request, campaign: OpenCampaign, thing_id: Id, posted: Posted) -> Response:
    keys = revised(campaign, posted, campaign.roster.thing(thing_id).keys)
    owner = text(posted, "owner")
    thing = campaign.roster.replace(thing_id, keys, None if owner == text(posted, "opened_owner") else owner)
    return go_to(request, "/roster", f"{thing.name} is saved.")


@router.post("/{thing_id:int}/delete")
def delete_unit(request: Request, campaign: OpenCampaign, thing_id: Id) -> Response:
    thing = campaign.roster.delete(thing_id)
    return go_to(request, "/roster", f"{thing.name} is deleted. The Campaign page can bring it back.")


@router.post("/events/{event_id}/undo")
def undo_event(request: Request, campaign: OpenCampaign, event_id: Id) -> Response:
    event = campaign.roster.undo(event_id)
    return go_to(request, "/roster", f"Undone: {event.title}.")


def _roster(request: Request, campaign: Campaign, template: str) -> Response:
    roster, rules = campaign.roster, campaign.rules
    units = [(thing, listing(campaign.game, thing.keys, rules), roster.record(thing.id)) for thing in roster.things()]
    errands = [help_for(errand) for errand in campaign.game.errands]
    return render(request, template, units=units, events=roster.events(), errands=errands)
