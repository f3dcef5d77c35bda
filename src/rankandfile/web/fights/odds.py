"""The advice panel: what each of a unit's choices is worth, or the odds of any line."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from rankandfile.analysis.advice import advise, odds_of
from rankandfile.engine import limits
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.typed_line import read_line, write_line
from rankandfile.engine.values import find_units, listed, units_called
from rankandfile.errors import Refusal
from rankandfile.web.desk import TheDesk
from rankandfile.web.fights.found import TheFight
from rankandfile.web.pages import render

router = APIRouter(prefix="/fights/{fight_id}")


def units_named(state: AnyFight, words: str) -> list[str]:
    """The keys of the units, if these words are units and nothing else."""
    return find_units(state, words) if words and all(units_called(state, p) for p in listed(state, words)) else []


@router.get("/odds")
def odds(
    request: Request,
    desk: TheDesk,
    fight: TheFight,
    unit: str = "",
    target: str = "",
    line: Annotated[str, Query(max_length=limits.LINE)] = "",
) -> Response:
    """`line` is what follows `odds` on the typed line: a unit, a unit and its target, or any entry."""
    state = fight.state
    found: dict[str, Any] = {"advice": (), "action_odds": None, "trouble": ""}
    try:
        if keys := units_named(state, line):
            (unit, target, *_), line = (*keys, ""), ""
        if line:
            found["action_odds"] = odds_of(state, read_line(state, line).action, executor=desk.pool)
        elif unit and state.unit(unit).active:
            target = target if target in (foe.key for foe in state.foes[state.unit(unit).side]) else ""
            found["advice"] = advise(state, unit, target or None, executor=desk.pool)
    except Refusal as refusal:
        # The panel follows every entry unasked, so its trouble is no cause for an alarm.
        found["trouble"] = str(refusal)
    who = state.units.get(unit)
    foes = state.foes[who.side] if who else []
    found |= {"who": who, "foes": foes, "target": target, "line": line, "write_line": write_line}
    return render(request, "fight/odds.html", fight=fight, **found)
