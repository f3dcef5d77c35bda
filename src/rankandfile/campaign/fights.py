"""A fight in a campaign. Every entry is on disk before it is acknowledged."""

import json
import sqlite3
import time
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from rankandfile.campaign.aftermath import aftermath
from rankandfile.campaign.rewriting import Revision, most_like, revise
from rankandfile.campaign.roster import Consequence, Roster
from rankandfile.campaign.steps import Step, Steps
from rankandfile.campaign.store import Store
from rankandfile.engine.actions import Action
from rankandfile.engine.board import Board, PlayersBoard, players_board
from rankandfile.engine.driver import Entry, Outcome, run
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.game import AnyGame
from rankandfile.engine.live import Question
from rankandfile.engine.log import Line
from rankandfile.engine.rulings import Lose, Note, Restore
from rankandfile.engine.sheets import Keys
from rankandfile.errors import Invalid, Stale

_ENDED = "this fight has been ended. `undo` opens it again."


@dataclass(frozen=True, slots=True)
class Reply:
    """What came of a write. `head` is the step that the next one builds on."""

    head: int
    lines: tuple[Line, ...] = ()
    question: Question | None = None
    said: str = ""
    """What undo or redo did."""

    def __str__(self) -> str:
        parts = [self.said, *map(str, self.lines), self.question.prompt if self.question else ""]
        return "\n".join(filter(None, parts))


class SavedFight:
    """A handle that always shows what is in the file, whoever else is writing to it.

    A write may name the step that it `builds_on`, and is then refused as `Stale` if the fight has moved on.
    """

    def __init__(self, store: Store, game: AnyGame, fight_id: int, roster: Roster, library: Mapping[str, Keys]) -> None:
        self.id = fight_id
        self.game = game
        self._store = store
        self._steps = Steps(store)
        self._roster = roster
        self._library = library
        # Steps never change, so the last ones that were read or written can be kept by id.
        self._state: dict[int, AnyFight] = {}
        self._board: dict[int, Board] = {}

    # Reading

    @property
    def name(self) -> str:
        return str(self._row["name"])

    @property
    def head(self) -> int:
        """The id of the latest step."""
        return int(self._row["head"])

    @property
    def ended(self) -> bool:
        """Whether its consequences have been accepted."""
        return self._row["ending"] is not None

    @property
    def trial_of(self) -> int | None:
        """For a "what if", the real fight."""
        real: int | None = self._row["trial_of"]
        return real

    @property
    def can_redo(self) -> bool:
        return bool(json.loads(self._row["redo"]))

    @property
    def question(self) -> Question | None:
        """What the latest entry is waiting for."""
        return self._steps.step(self.head).question

    @property
    def board(self) -> Board:
        return self.board_at(self.head)

    @property
    def players_board(self) -> PlayersBoard:
        return players_board(self.board)

    @property
    def state(self) -> AnyFight:
        """The present state, for offers, advice and forecasts. Play on a `copy` of it."""
        return self.state_at(self.head)

    def board_at(self, step: int) -> Board:
        """The board as it was after a step."""
        board = self._board.get(step) or self._steps.board(step)
        self._board = {step: board}
        return board

    def state_at(self, step: int) -> AnyFight:
        """The state as it was after a step."""
        state = self._state.get(step)
        if state is None:
            state = self._steps.fight(step, self.game, json.loads(self._row["house"]))
            state.library = ChainMap(self._library, state.rules.library)  # type: ignore[arg-type]  # only read
            self._state = {step: state}
        return state

    def steps(self, last: int | None = None) -> list[Step]:
        """The story so far, oldest first: all of it, or the `last` few steps."""
        return self._steps.story(self.head, last)

    def rounds(self) -> dict[int, int]:
        """For each round, the step at which it began."""
        return {step.round: step.id for step in reversed(self.steps())}

    # Playing

    def enter(self, line: str, *, builds_on: int | None = None) -> Reply:
        """Take a typed line: an entry, `undo`, `redo`, or the reply to a question that is waiting."""
        word = line.strip().lower()
        if word in ("undo", "redo"):
            return self.undo(builds_on=builds_on) if word == "undo" else self.redo(builds_on=builds_on)
        with self._writing(builds_on):
            if not self.question:
                return self._take(Entry.typed(self.state, line))
            if word.split()[:1] != ["auto"]:
                return self.answer(line)
            while (answered := self.answer("")).question:
                pass
            played = Reply(answered.head) if self.state.over else self._take(Entry.typed(self.state, line))
            return Reply(played.head, answered.lines + played.lines)

    def act(self, action: Action, *, ask: bool = False, builds_on: int | None = None) -> Reply:
        """Take an action. With `ask`, each of its rolls is asked for."""
        with self._writing(builds_on):
            if question := self.question:
                raise Invalid(f"first answer, or undo: {question.prompt}")
            return self._take(Entry.of(action, ask=ask))

    def answer(self, reply: str, *, builds_on: int | None = None) -> Reply:
        """Answer the question that is waiting. An empty reply rolls the dice, or takes the suggestion."""
        with self._writing(builds_on):
            step = self._steps.step(self.head)
            if not step.question:
                raise Stale("no question is waiting.")
            return self._save(run(self.state, step.entry, self._random(), reply), step.parent, step.undo)

    def settle(self, strengths: Mapping[str, int], *, builds_on: int | None = None) -> Reply:
        """Enter a fight that was finished on cards: what each unit has left, by key. One undo reverses it."""
        with self._writing(builds_on):
            fight, outcomes = self.state, list[Outcome]()
            for key, left in strengths.items():
                if lost := self.game.strength(fight.unit(key)) - left:
                    ruling = (Lose if lost > 0 else Restore).read({"units": [key], "amount": abs(lost)})
                    outcomes.append(_without_asking(fight, Entry.of(ruling), self._random()))
                    fight = outcomes[-1].fight
            return self._save(outcomes, self._last_whole_step(), self.head)

    def undo(self, *, builds_on: int | None = None) -> Reply:
        """Take back the last entry and all that followed from it, or else the ending of the fight."""
        with self._writing(builds_on, reopening=True):
            row, step = self._row, self._steps.step(self.head)
            if row["ending"]:
                self._roster.undo(row["ending"])
                return Reply(step.id, said="Undid the ending: the fight is open and the roster is as it was.")
            if step.undo is None:
                raise Invalid("there is nothing to undo.")
            self._move(step.undo, [*json.loads(row["redo"]), step.id])
            return Reply(step.undo, question=self.question, said=f"Undid {_in_brief(step)}")

    def redo(self, *, builds_on: int | None = None) -> Reply:
        """Put back what was last undone."""
        with self._writing(builds_on):
            undone = json.loads(self._row["redo"])
            if not undone:
                raise Invalid("there is nothing to redo.")
            step = self._steps.step(undone.pop())
            self._move(step.id, undone)
            return Reply(step.id, question=step.question, said=f"Redid {_in_brief(step)}")

    # Fixing the past

    def step_like(self, line: str) -> int:
        """The step that a line is most likely to be the correction of."""
        if not line.strip():
            raise Invalid("say what the entry should have been, as in: fix b -3")
        return most_like(Entry.typed(self.state, line), self.steps()).id

    def revision(self, step: int, line: str | None, replies: Sequence[str] = ()) -> Revision:
        """What would change if a step's entry had been `line`, or had not been made. Nothing is saved."""
        if self.ended:
            raise Invalid(_ENDED)
        story = [each for each in self.steps() if each.id >= step and not each.question]
        if not story or story[0].id != step or story[0].parent is None:
            raise Invalid(f"step {step} is not an entry of this fight.")
        keys = [self._steps.unit_keys(each) for each in (story[0].parent, *(each.id for each in story))]
        joiners = [after[len(before) :] for before, after in pairwise(keys)]
        steps = list(zip(story, joiners, strict=True))
        return revise(self.state_at(story[0].parent), steps, line, replies, self._random())

    def fix(self, step: int, line: str | None, replies: Sequence[str] = (), *, builds_on: int | None = None) -> Reply:
        """Make the change that `revision` shows. One undo returns to the old line of play."""
        with self._writing(builds_on):
            revision = self.revision(step, line, replies)
            if revision.question:
                raise Invalid(f"this needs another answer: {revision.question.prompt}")
            parent = self._steps.step(step).parent
            assert parent is not None, "`revision` has checked"
            fight = revision.outcomes[-1].fight if revision.outcomes else self.state_at(parent)
            # A last step of its own, since removing the latest entry leaves none for undo to start from.
            mark = _without_asking(fight, Entry.of(Note(text="an earlier entry was fixed")), self._random())
            return Reply(self._save([*revision.outcomes, mark], parent, self.head).head, mark.lines)

    # Ending

    def consequences(self) -> tuple[Consequence, ...]:
        """What ending the fight now would do to the roster."""
        return aftermath(self.state, self._roster)

    def end(self, consequences: Sequence[Consequence] | None = None, *, builds_on: int | None = None) -> None:
        """End the fight and accept its consequences, as edited. Doing so again changes nothing."""
        with self._writing(builds_on, reopening=True):
            if self.trial_of:
                raise Invalid('a "what if" has no consequences. End the real fight instead.')
            if not self.ended:
                chosen = self.consequences() if consequences is None else consequences
                event = self._roster.apply("fight", self.name, chosen)
                self._store.write("UPDATE fights SET ending = ? WHERE id = ?", event.id, self.id)

    @property
    def _row(self) -> sqlite3.Row:
        return self._store.rows("SELECT * FROM fights WHERE id = ?", self.id)[0]

    @contextmanager
    def _writing(self, builds_on: int | None, *, reopening: bool = False) -> Iterator[None]:
        try:
            with self._store.transaction():
                if builds_on is not None and builds_on != self.head:
                    raise Stale("the fight has moved on since this was shown, so it was not applied.")
                if self.ended and not reopening:
                    raise Invalid(_ENDED)
                yield
        except BaseException:
            # The id of a step that was rolled back will be given to another.
            self._state, self._board = {}, {}
            raise

    def _random(self) -> Random:
        row = self._row
        return Random(f"{row['seed']}/{row['writes']}")

    def _last_whole_step(self) -> int | None:
        step = self._steps.step(self.head)
        return step.parent if step.question else step.id

    def _take(self, entry: Entry) -> Reply:
        head = self.head
        return self._save(run(self.state_at(head), entry, self._random()), head, head)

    def _save(self, outcomes: Iterable[Outcome], parent: int | None, undo: int | None) -> Reply:
        lines, last = list[Line](), None
        for outcome in outcomes:
            last, board = self._steps.add(outcome, last.id if last else parent, undo)
            self._state, self._board = {last.id: outcome.fight}, {last.id: board}
            lines += outcome.lines
        if last is None:
            return Reply(self.head, said="Nothing has changed.")
        self._move(last.id, [])
        return Reply(last.id, tuple(lines), last.question)

    def _move(self, head: int, redo: list[int]) -> None:
        sql = "UPDATE fights SET head = ?, redo = ?, outcome = ?, touched = ?, writes = writes + 1 WHERE id = ?"
        self._store.write(sql, head, json.dumps(redo), self.board_at(head).outcome, time.time(), self.id)


def _without_asking(fight: AnyFight, entry: Entry, random: Random) -> Outcome:
    outcome = next(run(fight, entry, random))
    while outcome.question:
        outcome = next(run(fight, outcome.entry, random, ""))
    return outcome


def _in_brief(step: Step) -> str:
    told = "; ".join(map(str, step.lines[:2])) + ("; …" if step.lines[2:] else "")
    return f"`{step.entry.line}`" + (f" ({told})" if told else "")
