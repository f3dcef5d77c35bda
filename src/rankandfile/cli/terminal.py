"""A fight in the terminal: lines from the keyboard or a pipe, and what each brings."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rich.console import Group, RenderableType

from rankandfile.campaign.fights import SavedFight
from rankandfile.cli import boards
from rankandfile.cli.output import complain, display, display_json, printable
from rankandfile.engine import hints, limits
from rankandfile.engine.board import Board
from rankandfile.engine.typed_line import aside, read_line
from rankandfile.engine.values import find_units, units_called
from rankandfile.errors import Invalid, Refusal


@dataclass(frozen=True, slots=True)
class _Fix:
    """A fix that has been shown, and that waits for a roll or to be accepted."""

    head: int
    step: int
    line: str
    replies: tuple[str, ...] = ()
    asking: bool = False


class Terminal:
    """At a keyboard the board follows every entry. From a pipe it is shown once, at the end."""

    def __init__(self, fight: SavedFight, *, as_json: bool) -> None:
        self._fight = fight
        self._as_json = as_json
        self._fix: _Fix | None = None
        self._at_keyboard = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()

    def run(self) -> bool:
        """Play until the input ends. Returns whether every line from a pipe was taken."""
        if self._at_keyboard:
            self._show(boards.board(self._fight.board), "Type `help` for what you can enter. Tab completes.")
        if question := self._fight.question:
            self._show(boards.question(question))
        all_taken = True
        for number, line in enumerate(self._typed() if self._at_keyboard else self._piped(), 1):
            if line.startswith("#"):
                continue
            if (aside(line) or ("",))[0] == "quit":
                break
            try:
                self._take(line)
            except Refusal as refusal:
                complain(refusal if self._at_keyboard else f"line {number}: {refusal}")
                all_taken = self._at_keyboard
            except KeyboardInterrupt:
                if not self._at_keyboard:
                    raise
                complain("Stopped.")
        if not self._at_keyboard and (question := self._fight.question):
            complain(f"Still waiting for: {question.prompt}")
        if self._as_json:
            display_json(self._fight.board.facts())
        elif not self._at_keyboard:
            display(boards.board(self._fight.board))
        return all_taken

    def _piped(self) -> Iterator[str]:
        while sys.stdin and (line := sys.stdin.readline(limits.LINE * 100)):
            yield line.lstrip("\ufeff").strip()

    def _typed(self) -> Iterator[str]:
        from rankandfile.cli.keyboard import typed_lines

        return typed_lines(self._fight)

    def _take(self, line: str) -> None:
        if self._fix and self._answers_fix(self._fix, line):
            return
        if asked := aside(line):
            self._show(self._aside(*asked))
        elif line or self._fight.question:
            turn = self._whose_turn()
            reply = self._fight.enter(line)
            if reply.question:
                self._show(*filter(None, [reply.said]), boards.question(reply.question))
                return
            if self._at_keyboard:
                # The board comes first, so that on a small screen it is not the reply that scrolls away.
                self._show("", boards.board(self._fight.board), "")
            told = [each for each in reply.lines if self._at_keyboard or not each.warning]
            new_turn = now if (now := self._whose_turn()) != turn and not self._fight.board.over else ""
            self._show(*filter(None, [reply.said]), boards.log(told), *filter(None, [new_turn]))
            for warning in (each for each in reply.lines if each.warning and not self._at_keyboard):
                complain(f"Warning: {warning}")

    def _answers_fix(self, fix: _Fix, line: str) -> bool:
        """Go on with a fix. A line that is no answer to it drops it, and is left to be taken as usual."""
        word = line.strip().lower()
        if fix.asking and word != "undo":
            self._show(self._proposal(replace(fix, replies=(*fix.replies, line))))
            return True
        self._fix = None
        if word in ("y", "yes"):
            self._fight.fix(fix.step, fix.line, fix.replies, builds_on=fix.head)
            if self._at_keyboard:
                self._show(boards.board(self._fight.board))
            self._show("The entry is fixed.")
        else:
            self._show("The entry stays as it was.")
        return word in ("y", "yes", "n", "no", "undo")

    def _proposal(self, fix: _Fix) -> RenderableType:
        revision = self._fight.revision(fix.step, fix.line, fix.replies)
        self._fix = replace(fix, asking=bool(revision.question))
        prompt = boards.question(revision.question) if revision.question else "Type `yes` to accept the change."
        return Group(boards.differences(revision), printable(prompt))

    def _whose_turn(self) -> str:
        return next((f"Turn: {row.tag.name} ({row.tag.key})" for row in self._fight.board.rows if row.current), "")

    def _show(self, *parts: RenderableType) -> None:
        if not self._as_json:
            display(*parts)

    def _aside(self, word: str, rest: str) -> RenderableType:
        fight = self._fight
        match word:
            case "help":
                return boards.help_on(hints.helps(fight.game, rest))
            case "why" if rest:
                look = fight.board.row(find_units(fight.state, rest)[0]).look
                return boards.figures((*look.figures, *look.members), working=True)
            case "why":
                return boards.log(fight.steps(1)[0].lines, working=True)
            case "log":
                steps = [step for step in fight.steps() if step.parent]
                return boards.listing(
                    ((s.id, s.entry.line, "\n".join(map(str, s.lines))) for s in steps), "No entries."
                )
            case "fix":
                return self._proposal(_Fix(fight.head, fight.step_like(rest), rest))
            case "odds":
                return self._odds(rest)
            case "forecast":
                from rankandfile.analysis.forecast import forecast
                from rankandfile.cli import charts

                return charts.forecast(forecast(fight.state))
            case _:
                return boards.board(self._board_in(rest) if rest else fight.board)

    def _board_in(self, number: str) -> Board:
        rounds = {str(each): step for each, step in self._fight.rounds().items()}
        if number not in rounds:
            raise Invalid(f"choose a round from 1 to {self._fight.board.round}.")
        return self._fight.board_at(rounds[number])

    def _odds(self, typed: str) -> RenderableType:
        from rankandfile.analysis.advice import advise, odds_of
        from rankandfile.cli import charts

        state, words = self._fight.state, typed.split()
        if not words:
            if not state.turn:
                raise Invalid("say whose: odds a")
            return charts.advice(advise(state, state.turn.key))
        if 1 <= len(words) <= 2 and all(units_called(state, word) for word in words):
            return charts.advice(advise(state, *(find_units(state, word)[0] for word in words)))
        return charts.action_odds(odds_of(state, read_line(state, typed).action))
