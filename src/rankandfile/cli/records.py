"""Commands on the fights in a campaign: listing, fixing, ending and writing them up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from rankandfile.cli.options import Accept, CampaignFile, FightNumber, open_campaign
from rankandfile.cli.output import complain, display
from rankandfile.errors import Invalid

if TYPE_CHECKING:
    from rankandfile.campaign.roster import Consequence

Edits = Annotated[
    list[str] | None,
    typer.Option("--line", metavar="N=VALUE", help="Change a line of the list: 3=yes, 3=no, or 3=6 for a new value."),
]
Number = Annotated[int | None, typer.Option(min=1, max=2**31, metavar="FIGHT")]


def fights(campaign: CampaignFile = None, delete: Number = None, bring_back: Number = None) -> None:
    """List a campaign's fights, or delete one, or bring one back."""
    from rankandfile.cli import boards

    with open_campaign(campaign) as kept:
        if delete:
            kept.delete_fight(kept.fight(delete).id)
        if bring_back:
            kept.bring_back_fight(bring_back)
        rows = [
            (each.id, each.name, f"round {each.round}", each.outcome, "deleted" if gone else "ended" * each.ended)
            for gone in (False, True)
            for each in kept.fights(deleted=gone)
        ]
    display(boards.listing(rows, "No fights yet."))


def fix(
    step: Annotated[int, typer.Argument(min=1, max=2**31, help="The entry's number, as `log` shows it in `play`.")],
    line: Annotated[str | None, typer.Argument(help="What it should have been. [default: remove it]")] = None,
    reply: Annotated[list[str] | None, typer.Option(help="An answer for each new roll; `roll` has it rolled.")] = None,
    campaign: CampaignFile = None,
    fight: FightNumber = None,
    accept: Accept = False,
) -> None:
    """Change or remove an earlier entry. Later entries are redone with the dice already rolled."""
    from rankandfile.cli import boards

    with open_campaign(campaign) as kept:
        saved = kept.fight(fight)
        revision = saved.revision(step, line, reply or ())
        display(boards.differences(revision))
        if revision.question:
            raise Invalid(f"add a --reply for {revision.question.prompt}")
        if accept:
            saved.fix(step, line, reply or ())
    said_if_accepted(accept)


def end(campaign: CampaignFile = None, fight: FightNumber = None, edits: Edits = None, accept: Accept = False) -> None:
    """End a fight, and carry its consequences to the roster."""
    from rankandfile.cli import boards

    with open_campaign(campaign) as kept:
        saved = kept.fight(fight)
        if saved.ended:
            complain("This fight has been ended already. `undo` in `play` opens it again.")
            return
        lines = edited(saved.consequences(), edits or ())
        display(f"The end of {saved.name}", boards.consequences(lines))
        if accept:
            saved.end(lines)
    said_if_accepted(accept)


def write_up(
    campaign: CampaignFile = None,
    fight: FightNumber = None,
    players: Annotated[bool, typer.Option("--players", help="Leave out every secret.")] = False,
    blows: Annotated[bool, typer.Option("--blows", help="Include each blow.")] = False,
) -> None:
    """Write a fight up as Markdown."""
    from rankandfile.campaign.write_up import write_up as markdown

    with open_campaign(campaign) as kept:
        display(markdown(kept.fight(fight), for_players=players, blows=blows).rstrip())


def edited(lines: Sequence["Consequence"], edits: Sequence[str]) -> list["Consequence"]:
    """A list of consequences with the `--line` options applied."""
    from rankandfile.engine.values import plain_value

    numbered = {str(number): line for number, line in enumerate(lines, 1)}
    for number, _, value in (edit.partition("=") for edit in edits):
        if number not in numbered or not value:
            raise Invalid(f"give a line from 1 to {len(lines)} and a value, as in 1=no.", "--line")
        line = numbered[number]
        choice = {"yes": True, "no": False}.get(value.lower())
        if choice is None and not line.key:
            raise Invalid(f"line {number} takes yes or no.", "--line")
        numbered[number] = replace(line, value=plain_value(value)) if choice is None else replace(line, chosen=choice)
    return list(numbered.values())


def said_if_accepted(accepted: bool) -> None:
    complain("Done." if accepted else "Nothing has changed yet. Add --accept to go ahead.")
