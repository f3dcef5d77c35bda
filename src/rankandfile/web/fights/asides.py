"""Typed lines that ask for something and enter nothing. Each is answered by bringing up a part of the screen."""

from urllib.parse import urlencode

from fastapi import Request, Response

from rankandfile.campaign.fights import SavedFight
from rankandfile.engine import hints
from rankandfile.engine.values import find_units
from rankandfile.errors import Invalid
from rankandfile.web.fights.odds import units_named
from rankandfile.web.fights.view import fragments
from rankandfile.web.pages import go_to, with_notice


def answer_aside(request: Request, fight: SavedFight, picked: str, word: str, rest: str) -> Response:
    """`word` and `rest` are what `typed_line.aside` found."""
    match word:
        case "help" if rest:
            (entry,) = hints.helps(fight.game, rest)
            examples = f" For example: {'; '.join(entry.examples)}" if entry.examples else ""
            return with_notice(Response(), f"{entry.usage}. {entry.summary}{examples}")
        case "why" if rest:
            return fragments(request, fight, find_units(fight.state, rest)[0], show="figures")
        case "odds":
            return fragments(request, fight, (*units_named(fight.state, rest), picked)[0], show=f"odds {rest}")
        case "board" if rest:
            return go_to(request, f"/fights/{fight.id}/history?step={_start_of(fight, rest)}")
        case "board":
            return fragments(request, fight, "")
        case "fix":
            return go_to(request, f"/fights/{fight.id}/steps/{fight.step_like(rest)}?{urlencode({'line': rest})}")
        case "log":
            return go_to(request, f"/fights/{fight.id}/history")
        case "quit":
            return go_to(request, "/fights", "Everything is saved.")
        case _:
            return fragments(request, fight, picked, show=word)


def _start_of(fight: SavedFight, typed: str) -> int:
    starts = {str(number): step for number, step in fight.rounds().items()}
    if typed not in starts:
        raise Invalid(f'there is no round "{typed[:40]}". This is round {fight.board.round}.')
    return starts[typed]
