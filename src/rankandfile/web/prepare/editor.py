"""One encounter being prepared. Every edit is saved at once, and one that removes something can be taken back."""

from typing import Any, get_args

from fastapi import APIRouter, Request, Response

from rankandfile.campaign.campaign import Campaign
from rankandfile.engine.encounter import Encounter
from rankandfile.engine.muster import muster
from rankandfile.engine.tags import Shown
from rankandfile.engine.templating import templates_of
from rankandfile.errors import Refusal, Stale
from rankandfile.web.desk import OpenCampaign
from rankandfile.web.fights.found import Id
from rankandfile.web.filled import Posted, text
from rankandfile.web.pages import go_to, is_swap, render
from rankandfile.web.prepare import edits, lines
from rankandfile.web.prepare.controls import Control
from rankandfile.web.prepare.heroes import figures_given, is_asked, name_only
from rankandfile.web.prepare.posted import carried
from rankandfile.web.prepare.recruits import Wanted, left_out, usual_side, wanted
from rankandfile.web.prepare.shapes import shape_of

router = APIRouter(prefix="/encounters/{encounter_id}")


@router.get("")
def open_encounter(request: Request, campaign: OpenCampaign, encounter_id: Id) -> Response:
    return render(request, "prepare/encounter.html", **_view(campaign, encounter_id))


@router.post("")
def edit(request: Request, campaign: OpenCampaign, encounter_id: Id, posted: Posted) -> Response:
    encounter = edits.edited(campaign.game, campaign.encounter(encounter_id), posted)
    return _saved(request, campaign, encounter_id, encounter)


@router.post("/matches")
def match_typing(request: Request, campaign: OpenCampaign, encounter_id: Id, posted: Posted) -> Response:
    return _matches(
        request, wanted(campaign, campaign.encounter(encounter_id), text(posted, "typed"), text(posted, "side"))
    )


@router.post("/units")
def add_units(request: Request, campaign: OpenCampaign, encounter_id: Id, posted: Posted) -> Response:
    """Add what was typed, or the match that was picked. A name that fits several units, or none, asks which."""
    encounter = campaign.encounter(encounter_id)
    want = wanted(campaign, encounter, text(posted, "typed"), text(posted, "side"))
    picked = {source: name for source in ("use", "roster") if (name := text(posted, source))}
    keys = name_only(campaign.game, want.name) if "name_only" in posted else picked or want.meant
    if not keys:
        return _matches(request, want, asking=True)
    count = 1 if "roster" in keys or want.count is None else want.count
    line = {**keys, **want.template, "count": count, "side": want.side or usual_side(campaign, keys)}
    return _saved(request, campaign, encounter_id, lines.with_more(encounter, [line]))


@router.post("/units/{index}/remove")
def remove_line(request: Request, campaign: OpenCampaign, encounter_id: Id, index: int, posted: Posted) -> Response:
    encounter = campaign.encounter(encounter_id)
    removed = edits.placing_at(encounter, index, text(posted, "roll_call"))
    fewer = encounter.model_copy(update={"units": encounter.units[:index] + encounter.units[index + 1 :]})
    return _saved(request, campaign, encounter_id, fewer, f"Removed {lines.present_name(campaign, removed)}.")


@router.post("/mend")
def drop_broken_lines(request: Request, campaign: OpenCampaign, encounter_id: Id) -> Response:
    return _saved(request, campaign, encounter_id, lines.workable(campaign, campaign.encounter(encounter_id)))


@router.post("/replace")
def replace_whole(request: Request, campaign: OpenCampaign, encounter_id: Id, posted: Posted) -> Response:
    """Adopt a line-up, or take a change back. `on` is the encounter that the offer was made for."""
    if carried(posted, "on") != campaign.encounter(encounter_id).given():
        raise Stale("the encounter has changed since that was offered.")
    encounter = Encounter.read(carried(posted, "encounter"))
    return _saved(request, campaign, encounter_id, encounter, text(posted, "done"))


@router.post("/figures")
def give_figures(request: Request, campaign: OpenCampaign, encounter_id: Id, posted: Posted) -> Response:
    """Keep what the forecast panel asked of a hero: on the roster if they are on it, and otherwise on their line."""
    encounter, (name, figures) = campaign.encounter(encounter_id), figures_given(posted)
    units = list(encounter.units)
    with campaign.store.transaction():
        for line in lines.lines_of(campaign, encounter):
            if line.placing.absent or not (line.sheet and is_asked(campaign.game, line.sheet, name)):
                continue
            if line.placing.roster and (kept := campaign.roster.now_called(line.placing.roster)):
                campaign.roster.replace(kept, campaign.roster[kept] | figures)
            else:
                units[line.index] = line.placing.changed(figures)
        return _saved(request, campaign, encounter_id, encounter.model_copy(update={"units": tuple(units)}))


def _matches(request: Request, want: Wanted, *, asking: bool = False) -> Response:
    # A question is not an acceptance, so what was typed stays in the box.
    return render(request, "prepare/matches.html", status=422 if asking else 200, want=want, asking=asking)


def _saved(request: Request, campaign: Campaign, encounter_id: int, encounter: Encounter, done: str = "") -> Response:
    """Save, and redraw the editor. Saying what was `done` offers to take it back."""
    before = campaign.encounter(encounter_id)
    campaign.encounters.replace(encounter_id, encounter.given())
    if not is_swap(request):  # Not every browser holds a page back until its scripts have run.
        return go_to(request, f"/encounters/{encounter_id}")
    view = _view(campaign, encounter_id)
    return render(request, "prepare/encounter_edit.html", **view, done=done, before=before)


def _view(campaign: Campaign, encounter_id: int) -> dict[str, Any]:
    encounter = campaign.encounter(encounter_id)
    setup, rules = campaign.game.setup_type, lines.rules_of(campaign, encounter)
    view = {
        "address": f"/encounters/{encounter_id}",
        "encounter_id": encounter_id,
        "encounter": encounter,
        "lines": lines.lines_of(campaign, encounter),
        "sides": {side: lines.chosen_tactics(encounter.tactics.get(side)) for side in lines.sides_of(encounter)},
        "roll_call": edits.roll_call(encounter),
        "left_out": left_out(campaign, encounter),
        "setup": Control(shape_of(setup), "setup", "", setup.read(encounter.setup).given(), rules),
        "tactics": list(rules.tactics),
        "own_tactics": lines.OWN_TACTICS,
        "levels": get_args(Shown),
        "example": " ".join(["3", next(iter(rules.library), "name").lower(), *templates_of(campaign.game)[-1:]]),
    }
    try:
        fight = muster(campaign.game, campaign.resolved(encounter))
    except Refusal as refusal:
        return view | {"problem": str(refusal), "guidance": ()}
    return view | {"problem": "", "guidance": list(campaign.game.guidance(fight)) if fight.units else []}
