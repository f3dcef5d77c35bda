"""The forecast panel, for an encounter and for a fight as it stands."""

from collections.abc import Generator
from contextlib import closing
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import QueryParams

from rankandfile.analysis.forecast import FIGHTS, forecasting, is_contested, other_ways
from rankandfile.analysis.knobs import knobs
from rankandfile.analysis.replay import replay
from rankandfile.analysis.results import Forecast
from rankandfile.campaign.campaign import Campaign
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.muster import muster
from rankandfile.engine.rulings import Edit
from rankandfile.errors import at
from rankandfile.web.desk import Desk, OpenCampaign, TheDesk
from rankandfile.web.fights.found import Id
from rankandfile.web.filled import Posted
from rankandfile.web.pages import render, with_notice
from rankandfile.web.prepare.downloads import csv_link
from rankandfile.web.prepare.heroes import figures_given, is_asked, lacking, picks, stand_ins
from rankandfile.web.prepare.posted import as_text
from rankandfile.web.prepare.streams import Screen, streamed

router = APIRouter()

SEED = 1
"""The same dice every time, so that the figures move only when the fight does."""

FIGHTS_EACH_OTHER_WAY = 2_000

Number = Annotated[int, Query(ge=0)]


@router.get("/encounters/{encounter_id}/forecast/stream")
def forecast_encounter(request: Request, campaign: OpenCampaign, desk: TheDesk, encounter_id: Id) -> Response:
    def job(screen: Screen) -> None:
        encounter = campaign.resolved(campaign.encounter(encounter_id))
        address = f"/encounters/{encounter_id}"
        screen.show("figures_to_turn", knobs(encounter), knobs(encounter, None))
        if not (result := _forecast(screen, desk, muster(campaign.game, encounter), request.query_params, address)):
            return
        ways = {"As prepared": result}
        for title, other in other_ways(encounter).items():
            fight = muster(campaign.game, other)
            with closing(_forecasting(desk, fight, request.query_params, FIGHTS_EACH_OTHER_WAY)) as results:
                for result in results:
                    ways[title] = result
                    screen.show("other_ways", ways)

    return streamed(desk, job, "forecast-result")


@router.get("/fights/{fight_id}/forecast/stream")
def forecast_fight(request: Request, campaign: OpenCampaign, desk: TheDesk, fight_id: Id) -> Response:
    def job(screen: Screen) -> None:
        _forecast(screen, desk, campaign.fight(fight_id).state, request.query_params, f"/fights/{fight_id}")

    return streamed(desk, job, "forecast-result")


@router.post("/fights/{fight_id}/figures")
def give_figures(campaign: OpenCampaign, fight_id: Id, posted: Posted) -> Response:
    """Enter what the panel asked of a hero, as the rulings that a GM could have typed."""
    fight, (name, figures) = campaign.fight(fight_id), figures_given(posted)
    game, rules = campaign.game, fight.state.rules
    for unit in [unit for unit in fight.state.units.values() if is_asked(game, unit.sheet, name)]:
        with at(unit.name):  # So that one bad figure keeps them all out.
            game.profile(game.sheet(game.keys_of(unit.sheet) | figures, rules), rules)
        for key, value in figures.items():
            fight.act(Edit.read({"unit": unit.key, "key": key, "value": as_text(value)}))
    return with_notice(Response(status_code=204), f"{name} has those figures for this fight.")


@router.get("/fights/{fight_id}/forecast")
def forecast_page(request: Request, campaign: OpenCampaign, fight_id: Id) -> Response:
    return render(request, "prepare/fight_forecast_page.html", fight=campaign.fight(fight_id))


@router.get("/encounters/{encounter_id}/forecast/log")
def encounter_log(request: Request, campaign: OpenCampaign, encounter_id: Id, title: str, number: Number) -> Response:
    return _log(request, _mustered(campaign, encounter_id), title, number)


@router.get("/fights/{fight_id}/forecast/log")
def fight_log(request: Request, campaign: OpenCampaign, fight_id: Id, title: str, number: Number) -> Response:
    return _log(request, campaign.fight(fight_id).state, title, number)


def _forecast(screen: Screen, desk: Desk, fight: AnyFight, query: QueryParams, address: str) -> Forecast | None:
    """Show ever finer forecasts, and return the last. There is none without two sides, or once it is over."""
    chosen = picks(fight, query)
    screen.show("beginning", lacking(fight, stand_ins(fight, query)), address)
    if fight.over or not is_contested(fight):
        screen.show("nothing", "The fight is over." if fight.over else "Add units to both sides to see how it will go.")
        return None
    result = None
    with closing(_forecasting(desk, fight, query, FIGHTS)) as results:
        for result in results:
            screen.show("forecast", result, address, chosen, csv_link(result.rows()))
    return result


def _forecasting(desk: Desk, fight: AnyFight, query: QueryParams, fights: int) -> Generator[Forecast, None, None]:
    chosen = stand_ins(fight, query)
    return forecasting(fight, fights, seed=SEED, stand_ins=chosen, workers=desk.workers, executor=desk.pool)


def _log(request: Request, fight: AnyFight, title: str, number: int) -> Response:
    lines = replay(fight, SEED, number, stand_ins=stand_ins(fight, request.query_params))
    return render(request, "prepare/forecast_log.html", title=title, lines=lines)


def _mustered(campaign: Campaign, encounter_id: int) -> AnyFight:
    return muster(campaign.game, campaign.resolved(campaign.encounter(encounter_id)))
