"""The table that a GM sits at: dice are thrown or typed, questions are asked, and everything is written down."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, TypeVar

from rankandfile.engine import limits, log, names
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.log import Line
from rankandfile.engine.rolls import Roll
from rankandfile.engine.table import Table
from rankandfile.engine.units import AnyUnit
from rankandfile.errors import Refusal, Unreadable, at

T = TypeVar("T")
Topic = tuple[str, str]

LEAVE_IT = ("", "roll")
"""Replies that leave a roll to the app, or take the suggestion."""


@dataclass(frozen=True, slots=True)
class Answer:
    """How a roll fell or a question was answered, as a GM would type it."""

    who: str
    what: str
    text: str
    faces: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """What an entry is waiting for. An empty reply rolls the dice, or takes the suggestion."""

    kind: Literal["roll", "choice", "number"]
    prompt: str
    hint: str = ""
    options: tuple[str, ...] = ()
    suggested: str = ""


class Pause(Exception):
    """Stops a rule at the first question without an answer. It is run again from its start when one comes."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.prompt)
        self.question = question


class Live(Table):
    """Looks for each answer in turn among those `known`, the `reply` and the `typed` dice, before it asks or rolls."""

    def __init__(
        self,
        fight: AnyFight | None,
        random: Random,
        *,
        known: Iterable[Answer] = (),
        typed: Iterable[str] = (),
        reply: str | None = None,
        ask_dice: bool = False,
        ask_choices: bool = False,
    ) -> None:
        super().__init__(listening=True)
        self.answers: list[Answer] = []
        self.typed = deque(typed)
        self._fight = fight
        self._random = random
        self._reply = reply
        self._ask_dice = ask_dice
        self._ask_choices = ask_choices
        self._lines: list[Line] = []
        self._dice: list[str] = []
        self._rolled = ""
        self._known: defaultdict[Topic, deque[Answer]] = defaultdict(deque)
        for answer in known:
            self._known[answer.who, answer.what].append(answer)

    def lines(self) -> tuple[Line, ...]:
        """All that has been noted, with any dice rolled since the last note."""
        if not self._dice:
            return tuple(self._lines)
        last = self._lines[-1] if self._lines else Line(self._round, "Dice")
        return (*self._lines[:-1], replace(last, working=(*last.working, *self._dice)))

    def unused(self) -> list[Answer]:
        """The known answers that no question has called for."""
        return [answer for answers in self._known.values() for answer in answers]

    def roll(self, roll: Roll[T], who: AnyUnit | None = None) -> T:
        dice, topic = roll.dice, _topic(roll.what, who)
        prompt = _addressed(f"{roll.what} {dice}", who, ",")
        against = f" against {roll.against}" if roll.against else ""
        answer = self._recall(topic, dice.read)
        if answer is None:
            text = self._typed_dice(Question("roll", prompt + against, dice.hint))
            if text.lower() in LEAVE_IT:
                result, faces = dice.throw(self._random)
            else:
                with at(prompt):
                    result, faces = dice.read(text), "typed"
            answer = Answer(*topic, dice.write(result), faces)
        self.answers.append(answer)
        self._rolled = answer.text
        self._dice.append(f"{prompt}: {answer.text} ({answer.faces}){against}")
        return roll.reading(dice.read(answer.text))

    def rolled(self) -> str:
        return self._rolled

    def choose(self, question: str, options: Sequence[str], suggested: str, who: AnyUnit | None = None) -> str:
        if len(options) < 2:
            return suggested

        def read(text: str) -> str:
            numbered = {str(number): option for number, option in enumerate(options, 1)}
            return text if text in options else numbered.get(text) or names.find("choice", text, options)

        asked = Question("choice", _addressed(question, who), options=tuple(options), suggested=suggested)
        return self._answer(_topic(question, who), asked, read)

    def number(self, question: str, suggested: int, who: AnyUnit | None = None) -> int:
        asked = Question("number", _addressed(question, who), "a whole number", suggested=str(suggested))
        return self._answer(_topic(question, who), asked, _whole_number)

    def called_roll(self, question: str, suggested: int, who: AnyUnit | None = None) -> int:
        if self.typed and self._reply is None and not self._known[_topic(question, who)]:
            self._reply = self.typed.popleft()
        return self.number(question, suggested, who)

    def note(
        self,
        text: str,
        *units: AnyUnit,
        detail: str = "",
        working: Sequence[str] = (),
        rule: str = "",
        secret: bool = False,
        turning_point: bool = False,
    ) -> None:
        self._lines.append(
            Line(
                self._round,
                text.format(*(unit.name for unit in units)),
                detail,
                (*self._dice, *working),
                rule,
                turning_point=turning_point,
                for_players="" if secret else log.for_players(text, units, detail),
            )
        )
        self._dice = []

    def warn(self, text: str, *units: AnyUnit, rule: str = "") -> None:
        self._lines.append(Line(self._round, text.format(*(unit.name for unit in units)), rule=rule, warning=True))

    @property
    def _round(self) -> int:
        return self._fight.round if self._fight else 0

    def _recall(self, topic: Topic, read: Callable[[str], object]) -> Answer | None:
        if not self._known[topic]:
            return None
        answer = self._known[topic].popleft()
        try:
            read(answer.text)
        except Refusal:
            return None  # the past was changed, and these dice cannot fall that way
        return answer

    def _typed_dice(self, question: Question) -> str:
        if self._reply is not None:
            return self._take_reply()
        if self.typed:
            return self.typed.popleft()
        if self._ask_dice:
            raise Pause(question)
        return ""

    def _answer(self, topic: Topic, question: Question, read: Callable[[str], T]) -> T:
        if answer := self._recall(topic, read):
            text = answer.text
        elif self._reply is not None:
            text = self._take_reply()
        elif self._ask_choices:
            raise Pause(question)
        else:
            text = ""
        value = read(question.suggested if text.lower() in LEAVE_IT and text not in question.options else text)
        self.answers.append(Answer(*topic, str(value)))
        return value

    def _take_reply(self) -> str:
        reply, self._reply = self._reply or "", None
        return reply.strip()


def _topic(what: str, who: AnyUnit | None) -> Topic:
    return who.key if who else "", what


def _addressed(text: str, who: AnyUnit | None, mark: str = ":") -> str:
    return f"{who.name}{mark} {text}" if who else text


def _whole_number(text: str) -> int:
    if not text.lstrip("+-").isdecimal() or len(text) > 8 or text[1:2] in ("+", "-") or abs(int(text)) > limits.NUMBER:
        raise Unreadable(f'type a whole number up to {limits.NUMBER:,}, not "{text[:40]}".')
    return int(text)
