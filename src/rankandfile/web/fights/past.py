"""A fight's past: stepping through it, fixing an entry, and branching off a "what if"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from rankandfile.campaign.fights import SavedFight
from rankandfile.campaign.steps import Step
from rankandfile.engine import limits
from rankandfile.engine.blanks import blanks_of
from rankandfile.engine.catalogue import catalogue
from rankandfile.engine.typed_line import write_line
from rankandfile.errors import Invalid, Refusal
from rankandfile.web.desk import OpenCampaign
from rankandfile.web.fights.found import TheFight
from rankandfile.web.fights.lanes import layout_of
from rankandfile.web.filled import Posted, text
from rankandfile.web.pages import go_to, render

router = APIRouter(prefix="/fights/{fight_id}")

_SWAPPED = 3
"""How many of an entry's units can be changed by a tap. Any other is typed."""


@router.get("/history")
def history(request: Request, fight: TheFight, step: int | None = None) -> Response:
    """The board as it was after a step, beside the entries of that round."""
    steps = _whole_steps(fight)
    place = len(steps) - 1 if step is None else _place_of(step, steps)
    shown = steps[place]
    board = fight.board_at(shown.id)
    return render(
        request,
        "fight/history.html",
        fight=fight,
        shown=shown,
        board=board,
        layout=layout_of(board),
        rounds=sorted(fight.rounds().items()),
        earlier=steps[place - 1] if place else None,
        later=steps[place + 1] if steps[place + 1 :] else None,
        steps=list(_in_round(steps, shown.round)),
    )


@router.post("/what-if")
def what_if(
    request: Request, campaign: OpenCampaign, fight: TheFight, step: Annotated[int | None, Form()] = None
) -> Response:
    return go_to(request, f"/fights/{campaign.what_if(fight, step).id}")


@router.get("/steps/{step_id}")
def fix_page(
    request: Request,
    fight: TheFight,
    step_id: int,
    line: Annotated[str | None, Query(max_length=limits.LINE)] = None,
    remove: bool = False,
    reply: Annotated[tuple[str, ...], Query(max_length=limits.LINE)] = (),
) -> Response:
    """An entry to edit or remove; and once the GM has, all that would change."""
    steps = _whole_steps(fight)
    step = steps[_place_of(step_id, steps)]
    revision, replies, trouble = None, list(reply), ""
    while revision is None and (remove or line is not None):
        try:
            revision = fight.revision(step_id, None if remove else line, replies)
        except Refusal as refusal:
            # A reply that cannot be read is asked for again, and those before it are kept.
            trouble = str(refusal)
            if not replies:
                break
            replies.pop()
    context = {"line": line, "remove": remove, "replies": replies, "revision": revision, "trouble": trouble}
    swaps = [] if revision else list(_swaps(fight, step))
    return render(
        request, "fight/fix.html", status=422 if trouble else 200, fight=fight, step=step, swaps=swaps, **context
    )


@router.post("/steps/{step_id}")
def fix(request: Request, fight: TheFight, step_id: int, head: Annotated[int, Form()], posted: Posted) -> Response:
    line = None if text(posted, "remove") else text(posted, "line")
    # An empty reply is kept: it leaves that roll to the app.
    fight.fix(step_id, line, list(map(str, posted.getlist("reply"))), builds_on=head)
    return go_to(request, f"/fights/{fight.id}", "The entry is fixed. Undo brings back the old line of play.")


def _swaps(fight: SavedFight, step: Step) -> Iterator[tuple[str, dict[str, str]]]:
    """Each unit that an entry names, and the entry's line with each of that unit's allies in its place."""
    if step.parent is None:
        return
    action = catalogue(fight.game)[step.entry.verb].read(step.entry.keys)
    tags = {row.tag.key: row.tag for row in fight.board_at(step.parent).rows if row.fate != "gone"}
    values = {blank: getattr(action, blank.name) for blank in blanks_of(type(action)) if blank.kind == "unit"}
    lists = {blank: value if blank.many else (value,) for blank, value in values.items() if value}
    named = {key: tags[key] for keys in lists.values() for key in keys if key in tags}

    def swapped(old: str, new: str) -> str:
        keys = {blank: [new if key == old else key for key in keys] for blank, keys in lists.items()}
        return write_line(action.changed({blank.name: now if blank.many else now[0] for blank, now in keys.items()}))

    for old in islice(named.values(), _SWAPPED):
        allies = [tag for tag in tags.values() if tag.side == old.side and tag.key not in named]
        if allies:
            yield old.name, {new.name: swapped(old.key, new.key) for new in allies}


def _whole_steps(fight: SavedFight) -> list[Step]:
    return [step for step in fight.steps() if not step.question]


def _in_round(steps: list[Step], number: int) -> Iterator[Step]:
    """An entry may run from one round into the next, and each round shows its own part."""
    for step in steps:
        lines = tuple(line for line in step.lines if line.round == number)
        if lines or step.round == number:
            yield replace(step, lines=lines)


def _place_of(step_id: int, steps: list[Step]) -> int:
    places = {step.id: place for place, step in enumerate(steps)}
    if step_id not in places:
        raise Invalid("that entry is no longer part of this fight. It may have been undone or fixed.")
    return places[step_id]
