"""Running one step by itself, to see what it does. All that it may not depend on is out of its reach."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, NoReturn, TypeVar

from rankandfile.engine.rolls import Roll
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.steps import Step
from rankandfile.engine.table import Table
from rankandfile.engine.units import AnyUnit, Fate, Unit

T = TypeVar("T")


class OutOfReach(Exception):
    """A step did more than its mark allows."""


class Double(NamedTuple):
    """What a step is handed in place of a unit that it may not read."""

    acting: bool
    """Whether it is the unit whose turn it is, or else the one that this unit has turned to."""
    block: Any = None

    def __getattr__(self, name: str) -> NoReturn:
        raise OutOfReach(name)


class Likeness(Unit[Any, Any]):
    """All that a unit is at one moment, less who it is: it has no key, side or initiative. A `change` works on one."""

    __slots__ = ()

    def __init__(self, like: AnyUnit) -> None:
        self.tag, self.block, self.state = like.tag, like.block, like.state.copy()
        self.fate, self.active = like.fate, like.active

    def __getattr__(self, name: str) -> NoReturn:
        raise OutOfReach(name)


class Stage:
    """What a step is handed in place of the fight. Only a `change` is told the round."""

    def __init__(self, rules: Rulebook, round_number: int | None = None) -> None:
        self.rules = rules
        self.dated = False
        """Whether the step has asked what round it is."""
        self._round = round_number

    @property
    def round(self) -> int:
        if self._round is None:
            raise OutOfReach("round")
        self.dated = True
        return self._round

    def fall(self, unit: AnyUnit, fate: Fate) -> None:
        unit.fate, unit.active = fate, False

    def __getattr__(self, name: str) -> NoReturn:
        raise OutOfReach(name)


class Cue(NamedTuple):
    """A step to take, less its fight and its table, and the answers that it has had so far."""

    step: Step
    arguments: tuple[Any, ...]
    answers: tuple[Hashable, ...] = ()


class Question(NamedTuple):
    """What a step stopped for: a roll, a `wanted` ally, or else a target. Each answer runs it again from its start."""

    cue: Cue
    attacks: int
    """Those that it counted since its last answer."""
    roll: Roll[Any] | None = None
    wanted: Callable[[Any], bool] | None = None


class _Pause(Exception):
    """The step has come to a question that has no answer yet."""


class Rehearsal(Table):
    """One run of a step, as far as its answers go. A `change` works on a copy of `unit`."""

    def __init__(self, cue: Cue, unit: AnyUnit | None) -> None:
        super().__init__()
        self.sequel: list[Cue | Question] = []
        """The steps that it took after its last answer, and then any question."""
        self.after: Likeness | None = None
        """The unit as a change left it, unless that stopped for a roll."""
        self.director = self._direct
        self._cue = cue
        self._answers = list(reversed(cue.answers))
        self._subject = Likeness(unit) if unit else None

    def run(self, stage: Stage) -> int | None:
        """Returns what the step does, if it gets that far. Raises `OutOfReach`."""
        (step, arguments, _), state = self._cue, self._subject and self._subject.state
        try:
            result: int | None = step.rule(stage, self._subject or arguments[0], *arguments[1:], self)
        except _Pause:
            return None
        finally:
            self.director = None  # A cycle of references would keep every rehearsal until the next collection.
        if self.attacks:
            raise OutOfReach("an attack with no roll")
        if self.after and self.after.state != state:
            raise OutOfReach("a change after another step")
        self.after = self.after or self._subject
        return result

    def roll(self, roll: Roll[T], who: AnyUnit | None = None) -> T:
        outcome: T = self._ask(Question(self._cue, self.attacks, roll))
        return outcome

    def _direct(self, step: Step, arguments: tuple[Any, ...]) -> Any:
        """Stand in for a marked step that this one takes: mostly by putting it off, to be learnt by itself."""
        subject, given = self._subject, list(arguments[1:-1])
        if step.kind == "aim":
            return self._ask(Question(self._cue, self.attacks))
        if step.kind == "ally":
            return self._ask(Question(self._cue, self.attacks, wanted=given[1]))
        if step.kind == "change" and given[0] is subject and not self.sequel:
            return step.rule(*arguments)  # More of the same change.
        if subject:
            double = Double(self._cue.arguments[0].acting, subject.block)
            given = [double if argument is subject else argument for argument in given]
            self._dismiss(subject)
        if step.kind == "change":
            given[0] = Double(given[0].acting)  # It will see the unit whole, so one cue serves for every block.
        self.sequel.append(Cue(step, tuple(given)))
        return None

    def _dismiss(self, subject: Likeness) -> None:
        """The steps that follow may change the unit, so this one has seen the last of it."""
        if not self.after:
            self.after = Likeness(subject)
            del subject.state, subject.tag, subject.fate, subject.active

    def _ask(self, question: Question) -> Any:
        """The next of the answers, or else a pause."""
        if self._subject and (self.sequel or not question.roll):
            raise OutOfReach("a change may only roll, and only before its other steps")
        if self.attacks and not question.roll:
            raise OutOfReach("an attack with no roll")
        self.attacks = 0
        if self._answers:
            self.sequel.clear()  # Those were taken before the question was put.
            return self._answers.pop()
        self.sequel.append(question)
        raise _Pause
