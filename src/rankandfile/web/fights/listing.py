"""The list of a campaign's fights."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from rankandfile.campaign.campaign import FightListing
from rankandfile.files.encounters import sample
from rankandfile.web.desk import OpenCampaign
from rankandfile.web.fights.found import MOST_ID, Id, TheFight
from rankandfile.web.pages import go_to, render

router = APIRouter(prefix="/fights")

_RECENT = 30


@router.get("")
def fights(request: Request, campaign: OpenCampaign, every: bool = False) -> Response:
    listed = campaign.fights(None if every else _RECENT)
    return render(
        request,
        "fights.html",
        fights=listed,
        has_more=not every and len(listed) == _RECENT,
        deleted=campaign.fights(None if every else _RECENT, deleted=True),
        encounters=campaign.encounters.things(),
        day=_day,
    )


@router.post("")
def start(
    request: Request, campaign: OpenCampaign, encounter: Annotated[int | None, Form(ge=0, le=MOST_ID)] = None
) -> Response:
    """Begin a saved encounter, or else the game's sample."""
    fight = campaign.start(sample(campaign.game.id) if encounter is None else campaign.encounter(encounter))
    return go_to(request, f"/fights/{fight.id}")


@router.post("/{fight_id}/delete")
def delete(request: Request, campaign: OpenCampaign, fight: TheFight) -> Response:
    campaign.delete_fight(fight.id)
    return go_to(request, "/fights", f"{fight.name} is under Deleted, from where it can be brought back.")


@router.post("/{fight_id}/bring-back")
def bring_back(request: Request, campaign: OpenCampaign, fight_id: Id) -> Response:
    campaign.bring_back_fight(fight_id)
    return go_to(request, "/fights")


def _day(fight: FightListing) -> str:
    moment = datetime.fromtimestamp(fight.touched)
    return f"{moment.day} {moment:%b %Y, %H:%M}"
