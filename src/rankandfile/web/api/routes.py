"""The API's calls. Each docstring is the call's description in the schema."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query
from fastapi.responses import PlainTextResponse

from rankandfile.analysis.advice import ActionOdds, advise, odds_of
from rankandfile.analysis.forecast import FIGHTS, forecast
from rankandfile.analysis.results import Forecast
from rankandfile.campaign.campaign import FightListing
from rankandfile.campaign.rewriting import Difference
from rankandfile.campaign.roster import Consequence
from rankandfile.campaign.steps import Step
from rankandfile.campaign.write_up import write_up
from rankandfile.engine import limits, names
from rankandfile.engine.catalogue import catalogue, rulings_on
from rankandfile.engine.display import StatBlock
from rankandfile.engine.live import Question
from rankandfile.engine.sheets import Keys
from rankandfile.engine.typed_line import read_line
from rankandfile.web.api.shapes import (
    About,
    Choice,
    Course,
    Ending,
    Fix,
    Offered,
    Problem,
    Ready,
    Result,
    Standing,
    Start,
    Typed,
)
from rankandfile.web.desk import OpenCampaign, TheDesk
from rankandfile.web.fights.found import MOST_ID, TheFight
from rankandfile.web.players import PlayersView, players_view

router = APIRouter(
    prefix="/api",
    responses={"4XX": {"model": Problem, "description": "Refused"}},
    generate_unique_id_function=lambda route: route.name,
)

BuildsOn = Annotated[int | None, Query(description="The `head` last seen. If the fight has moved on, 409.")]
Anything = Annotated[dict[str, Any], Body(default_factory=dict)]


@dataclass(frozen=True, slots=True)
class Preview:
    """What a fix would change. With a `question`, ask again with one more reply."""

    differences: tuple[Difference, ...]
    question: Question | None


@router.get("/campaign")
def read_campaign(campaign: OpenCampaign) -> About:
    """The campaign that is open on the GM screen."""
    return About(campaign.name, campaign.game.id, campaign.season)


@router.get("/library")
def read_library(campaign: OpenCampaign) -> dict[str, Keys]:
    """Ready-made sheets, by name."""
    return dict(campaign.library)


@router.get("/roster")
def read_roster(campaign: OpenCampaign) -> dict[str, Keys]:
    """The sheets of the units that last from fight to fight, by name."""
    return dict(campaign.roster)


@router.get("/encounters")
def read_encounters(campaign: OpenCampaign) -> dict[str, Keys]:
    """Saved encounters, by name."""
    return dict(campaign.encounters)


@router.post("/stat-block")
def work_out_sheet(campaign: OpenCampaign, sheet: Anything) -> StatBlock:
    """A sheet's stat block with its working. Nothing is saved."""
    game, rules = campaign.game, campaign.rules
    return game.stat_block(game.sheet(sheet, rules), rules)


@router.get("/fights")
def list_fights(campaign: OpenCampaign) -> list[FightListing]:
    """The fights, the last played first."""
    return campaign.fights()


@router.post("/fights", status_code=201)
def start_fight(campaign: OpenCampaign, start: Start) -> Standing:
    """Begin a fight. Any other stays as it is."""
    encounter = campaign.encounter(start.encounter) if isinstance(start.encounter, str) else start.encounter
    return Standing.of(campaign.start(encounter, start.seed))


@router.get("/fights/{fight_id}")
def read_fight(fight: TheFight) -> Standing:
    """The GM's board, secrets included."""
    return Standing.of(fight)


@router.get("/fights/{fight_id}/players")
def read_players_view(fight: TheFight) -> PlayersView:
    """All that the players may know."""
    return players_view(fight)


@router.get("/fights/{fight_id}/steps")
def read_steps(fight: TheFight, last: Annotated[int | None, Query(ge=1, le=MOST_ID)] = None) -> list[Step]:
    """The entries with their log lines, oldest first."""
    return fight.steps(last)


@router.get("/fights/{fight_id}/offers")
def read_offers(fight: TheFight, unit: str = "") -> list[Offered]:
    """What may be done by or to a unit, the likeliest first. With no unit, what concerns no one unit."""
    state = fight.state
    who = state.unit(unit) if unit else None
    return list(map(Offered.of, (*fight.game.offers(state, who), *(rulings_on(state, who) if who else ()))))


@router.post("/fights/{fight_id}/lines")
def enter_line(fight: TheFight, typed: Typed, builds_on: BuildsOn = None) -> Result:
    """Take a typed line."""
    return Result.of(fight.enter(typed.line, builds_on=builds_on), fight)


@router.post("/fights/{fight_id}/actions/{verb}")
def take_action(fight: TheFight, verb: str, keys: Anything, builds_on: BuildsOn = None, ask: bool = False) -> Result:
    """Take an action. With `ask`, each of its rolls is asked for."""
    action = names.look_up("action", verb, catalogue(fight.game)).read(keys)
    return Result.of(fight.act(action, ask=ask, builds_on=builds_on), fight)


@router.get("/fights/{fight_id}/advice")
def read_advice(desk: TheDesk, fight: TheFight, unit: str, target: str | None = None) -> list[Choice]:
    """A unit's choices compared, against a target or the one that its tactics would pick."""
    choices = []
    for advice in advise(fight.state, unit, target, executor=desk.pool):
        courses = [
            Course(p.label, p.chance, p.effect, p.best, Ready.of(p.action) if p.action else None)
            for p in advice.prospects
        ]
        choices.append(Choice(advice.title, advice.effect_label, advice.method, courses))
    return choices


@router.get("/fights/{fight_id}/odds")
def read_odds(desk: TheDesk, fight: TheFight, line: Annotated[str, Query(max_length=limits.LINE)]) -> ActionOdds:
    """What a typed line would do if the app rolled for it now."""
    return odds_of(fight.state, read_line(fight.state, line).action, executor=desk.pool)


@router.get("/fights/{fight_id}/forecast")
def read_forecast(desk: TheDesk, fight: TheFight, fights: int = FIGHTS, seed: int | None = None) -> Forecast:
    """How the fight is likely to go from here."""
    return forecast(fight.state, fights, seed=seed, workers=desk.workers, executor=desk.pool)


@router.post("/fights/{fight_id}/steps/{step}/preview")
def preview_fix(fight: TheFight, step: int, fix: Fix) -> Preview:
    """What fixing an earlier entry would change. Nothing is saved."""
    revision = fight.revision(step, fix.line, fix.replies)
    return Preview(revision.differences, revision.question)


@router.post("/fights/{fight_id}/steps/{step}/fix")
def fix_entry(fight: TheFight, step: int, fix: Fix, builds_on: BuildsOn = None) -> Result:
    """Fix an earlier entry. Later ones are redone with the dice already rolled."""
    return Result.of(fight.fix(step, fix.line, fix.replies, builds_on=builds_on), fight)


@router.post("/fights/{fight_id}/what-if", status_code=201)
def start_what_if(campaign: OpenCampaign, fight: TheFight, step: int | None = None) -> Standing:
    """Branch off a fight that never touches the real one."""
    return Standing.of(campaign.what_if(fight, step))


@router.get("/fights/{fight_id}/consequences")
def read_consequences(fight: TheFight) -> list[Consequence]:
    """What ending the fight now would do to the roster."""
    return list(fight.consequences())


@router.post("/fights/{fight_id}/end")
def end_fight(fight: TheFight, ending: Ending | None = None, builds_on: BuildsOn = None) -> Standing:
    """End the fight. Doing so again changes nothing; the line `undo` reverses it."""
    fight.end(ending.consequences if ending else None, builds_on=builds_on)
    return Standing.of(fight)


@router.get("/fights/{fight_id}/write-up", response_class=PlainTextResponse)
def read_write_up(fight: TheFight, players: bool = False, blows: bool = False) -> str:
    """The fight as Markdown."""
    return write_up(fight, for_players=players, blows=blows)
