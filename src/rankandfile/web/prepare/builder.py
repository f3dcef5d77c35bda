"""The unit builder, which the library, the roster and encounters share."""

from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData

from rankandfile.campaign.campaign import Campaign
from rankandfile.engine import names
from rankandfile.engine.game import AnyGame
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.sheets import Keys
from rankandfile.errors import Refusal
from rankandfile.files.writing import formats
from rankandfile.web.desk import OpenCampaign
from rankandfile.web.filled import Posted, text
from rankandfile.web.pages import render
from rankandfile.web.prepare.controls import Control
from rankandfile.web.prepare.lines import rules_of
from rankandfile.web.prepare.listings import Listing, listing
from rankandfile.web.prepare.posted import carried, from_text, read_keys
from rankandfile.web.prepare.shapes import Shape, shape_of

router = APIRouter()


def builder(
    request: Request, campaign: Campaign, template: str, keys: Keys, encounter_id: int | None = None, **context: Any
) -> Response:
    """A page that extends `prepare/builder.html`, filled with a sheet's keys in their stored form.

    A sheet that belongs to an encounter is built under that encounter's rules.
    """
    game, rules = campaign.game, _rules(campaign, encounter_id)
    halves = _form(game, keys.get("kind") or game.kind_of(keys), keys, rules) | _preview(game, keys, rules)
    return render(request, template, opened=keys, encounter_id=encounter_id, **halves, **context)


def to_keep(campaign: Campaign, posted: FormData) -> Keys:
    """The builder's sheet, for a new unit. One made by a template takes the result's name: "Orc Score"."""
    game, rules = campaign.game, _posted_rules(campaign, posted)
    sheet = game.sheet(_built(campaign, posted), rules)
    block = game.stat_block(sheet, rules)
    return game.keys_of(sheet) | ({"name": block.name} if block.before else {})


def revised(campaign: Campaign, posted: FormData, now: Keys) -> Keys:
    """A kept sheet as it is `now`, with the builder's edits. Losses that it has taken since it was opened stay."""
    game, opened = campaign.game, carried(posted, "opened")
    typed = game.keys_of(game.sheet(_built(campaign, posted), _posted_rules(campaign, posted)))
    if typed["kind"] != now["kind"]:
        return typed
    keys = now | {key: typed.get(key) for key in opened | typed if typed.get(key) != opened.get(key)}
    return {key: value for key, value in keys.items() if value is not None}


def stored_form(campaign: Campaign, keys: Keys) -> Keys:
    """A sheet's keys as the builder needs them, with every shorthand spelt out."""
    return campaign.game.keys_of(campaign.game.sheet(keys, campaign.rules))


@router.post("/builder")
def follow_edit(request: Request, campaign: OpenCampaign, posted: Posted) -> Response:
    """The stat block after an edit, and new fields if the kind of unit has changed."""
    game, rules, template = campaign.game, _posted_rules(campaign, posted), "prepare/builder_edit.html"
    try:
        keys = _built(campaign, posted)
    except Refusal as refusal:
        return render(request, template, form=None, listing=Listing(None, str(refusal)))
    kind = names.find("kind", text(posted, "kind") or keys["kind"], game.sheet_types)
    if kind == keys["kind"]:
        return render(request, template, form=None, **_preview(game, keys, rules))
    old, new = _shape(game, keys["kind"]).fields, _shape(game, kind).fields
    keys = {key: keys[key] for key in keys.keys() & new.keys() if old[key].kind == new[key].kind} | {"kind": kind}
    return render(request, template, **_form(game, kind, keys, rules), **_preview(game, keys, rules))


@router.post("/builder/export/{name}")
def export(request: Request, campaign: OpenCampaign, name: str, posted: Posted) -> Response:
    """The sheet as it stands in the builder, written out to copy or to save."""
    game, rules = campaign.game, _posted_rules(campaign, posted)
    wanted, sheet = names.look_up("format", name, formats(game)), game.sheet(to_keep(campaign, posted), rules)
    written = wanted.write(game, sheet, rules)
    return render(request, "prepare/export.html", format=wanted, name=sheet.name, written=written)


def _built(campaign: Campaign, posted: FormData) -> Keys:
    """The keys that the builder sent, not yet validated."""
    game = campaign.game
    kind = names.find("kind", text(posted, "drawn"), game.sheet_types)
    return campaign.with_own_sheets({"kind": kind, **read_keys(_shape(game, kind), posted, "sheet")})


def _rules(campaign: Campaign, encounter_id: int | None) -> Rulebook:
    return campaign.rules if encounter_id is None else rules_of(campaign, campaign.encounter(encounter_id))


def _posted_rules(campaign: Campaign, posted: FormData) -> Rulebook:
    encounter_id = from_text(text(posted, "encounter"))
    return _rules(campaign, encounter_id if isinstance(encounter_id, int) else None)


def _shape(game: AnyGame, kind: str) -> Shape:
    return shape_of(game.sheet_types[kind])


def _form(game: AnyGame, kind: str, keys: Keys, rules: Rulebook) -> dict[str, Any]:
    return {"kind": kind, "form": Control(_shape(game, kind), "sheet", "", keys, rules)}


def _preview(game: AnyGame, keys: Keys, rules: Rulebook) -> dict[str, Any]:
    return {"listing": listing(game, {"name": "Unnamed", **keys}, rules), "formats": formats(game)}
