"""Cards to print, for an encounter and for a fight as it stands."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse

from rankandfile.engine.muster import muster
from rankandfile.web.desk import OpenCampaign
from rankandfile.web.fights.found import Id
from rankandfile.web.prepare.deck import Paper, deck

router = APIRouter()


def _paper(request: Request, paper: Paper | None = None) -> Paper:
    """The paper that is asked for, or else the one that `print.js` noted last time."""
    return paper or ("letter" if request.cookies.get("paper") == "letter" else "a4")


ThePaper = Annotated[Paper, Depends(_paper)]


@router.get("/encounters/{encounter_id}/cards")
def encounter_cards(campaign: OpenCampaign, encounter_id: Id, paper: ThePaper) -> Response:
    fight = muster(campaign.game, campaign.resolved(campaign.encounter(encounter_id)))
    return HTMLResponse(deck(fight, paper, back=f"/encounters/{encounter_id}"))


@router.get("/fights/{fight_id}/cards")
def fight_cards(campaign: OpenCampaign, fight_id: Id, paper: ThePaper) -> Response:
    return HTMLResponse(deck(campaign.fight(fight_id).state, paper, back=f"/fights/{fight_id}"))
