"""Gathering what the fight screen shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from fastapi import Request, Response

from rankandfile.campaign.fights import SavedFight
from rankandfile.campaign.steps import Step
from rankandfile.engine.actions import Offer
from rankandfile.engine.board import Board, Row
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.initiative import InitiativeGame
from rankandfile.engine.pacing import Auto, WhoRolls
from rankandfile.engine.rulings import Note, Reinforce
from rankandfile.engine.typed_line import write_line
from rankandfile.web.fights.inspector import Inspected, Together, inspected, together
from rankandfile.web.fights.lanes import Layout, layout_of
from rankandfile.web.fights.offer_forms import OfferForm, forms_for
from rankandfile.web.pages import render

_STEPS = 20
_LINES = 80
_LISTED = 150
"""From a larger library than this, a name is typed and not picked."""

_Broken = tuple[Row, dict[str, str]]
"""A unit that has just broken, with the line for each thing that the GM may rule about it."""


@dataclass(frozen=True, slots=True)
class View:
    """The fight screen at one step."""

    version: str
    head: Step
    board: Board
    layout: Layout[Row]
    log: list[Step]
    """The latest whole entries, newest first."""
    names: dict[str, str]
    picked: list[str]
    """The keys of the units that the GM has picked. With none, the inspector follows the turn."""
    ticked: bool
    """Whether they were picked by their boxes, so that a further tick adds to them."""
    unit: Inspected | None
    several: Together | None
    offers: list[OfferForm]
    """What the game offers that concerns no one unit."""
    table: list[OfferForm]
    without_initiative: list[Row]
    broken: list[_Broken]


def version_of(fight: SavedFight) -> str:
    """Differs whenever the screen should."""
    return f"{fight.head}-{fight.ended:d}{fight.can_redo:d}"


def view_of(fight: SavedFight, picked: str = "") -> View:
    """The screen as it now stands. `picked` is one key, or the keys that are ticked with a comma after each."""
    version, steps = version_of(fight), fight.steps(_STEPS)
    head = steps[-1]
    board, state = fight.board_at(head.id), fight.state_at(head.id)
    names = {key: unit.name for key, unit in state.units.items() if unit.fate != "gone"}
    keys = [key for key in dict.fromkeys(picked.split(",")) if key in names]
    row = next((row for row in board.rows if ([row.tag.key] == keys if keys else row.current)), None)
    waiting = [row for row in board.rows if row.initiative is None and state.units[row.tag.key].active]
    return View(
        version=version,
        head=head,
        board=board,
        layout=layout_of(board),
        log=list(_latest(steps)),
        names=names,
        picked=keys,
        ticked=bool(keys) and "," in picked,
        unit=inspected(state, row, names) if row else None,
        several=together(state, keys, names) if keys[1:] else None,
        offers=forms_for(state.game.offers(state, None), names),
        table=forms_for(_table_offers(state), names),
        without_initiative=waiting if isinstance(state.game, InitiativeGame) else [],
        broken=[] if fight.ended else list(_broken(fight, state, board, steps)),
    )


def fragments(request: Request, fight: SavedFight, picked: str, show: str = "") -> Response:
    """The parts of the screen that follow an entry. `show` names a tab, or the help, to bring up."""
    return render(request, "fight/fragments.html", fight=fight, view=view_of(fight, picked), show=show)


def _latest(steps: list[Step]) -> Iterator[Step]:
    room = _LINES
    for step in reversed(steps):
        if step.parent is not None and not step.question and room > 0:
            yield replace(step, lines=step.lines[-_LINES:])
            room -= len(step.lines)


def _broken(fight: SavedFight, state: AnyFight, board: Board, steps: list[Step]) -> Iterator[_Broken]:
    # While the GM rules on one after another, the entry that broke them is the last with another verb.
    head = steps[-1]
    earlier = next((step for step in reversed(steps) if step.entry.verb != head.entry.verb), head)
    for step in {head.id: head, earlier.id: earlier}.values():
        if step.parent is None or not any(line.turning_point for line in step.lines):
            continue
        before = {row.tag.key: row.look.status for row in fight.board_at(step.parent).rows}
        for row in (row for row in board.rows if row.look.status != before.get(row.tag.key)):
            offers = [offer for offer in state.game.offers(state, state.unit(row.tag.key)) if offer.at_break]
            if any(step is head or offer.action.verb == head.entry.verb for offer in offers):
                yield row, {offer.label: write_line(offer.action) for offer in offers}


def _table_offers(state: AnyFight) -> Iterator[Offer]:
    library = list(islice(state.library, _LISTED + 1))
    choices = {"count": (1, 2, 3, 4), "name": sorted(library) if len(library) <= _LISTED else ()}
    yield Offer("Reinforcements", Reinforce(name=library[0]), choices, asks="name")
    yield Offer("Note", Note(text=""), asks="text")
    yield Offer("Dice", WhoRolls(mode="typed" if state.typed_dice else "rolled"), {"mode": ("rolled", "typed")})
    if not state.over:
        yield Offer("Play on by tactics", Auto(until="turn"), {"until": ("turn", "round", "end")})
