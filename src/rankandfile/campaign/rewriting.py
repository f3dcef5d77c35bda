"""Fixing the past: one entry is changed, and those after it are redone with the dice already rolled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from rankandfile.campaign.steps import Step
from rankandfile.engine.blanks import blanks_of
from rankandfile.engine.catalogue import catalogue
from rankandfile.engine.driver import Entry, Outcome, run
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.live import Question
from rankandfile.engine.log import Line
from rankandfile.errors import Invalid, Refusal


@dataclass(frozen=True, slots=True)
class Difference:
    """An entry that would come out otherwise."""

    line: str
    was: tuple[Line, ...]
    now: tuple[Line, ...]
    dropped: str = ""
    """Why it can no longer be made, if so."""


@dataclass(frozen=True, slots=True)
class Revision:
    """What a fix would change. With a `question`, it got only so far: ask again with one more reply."""

    differences: tuple[Difference, ...]
    outcomes: tuple[Outcome, ...]
    question: Question | None = None


def most_like(meant: Entry, steps: Sequence[Step]) -> Step:
    """The step that an entry was probably meant for: of the same kind, differing least, and then the latest."""

    def differences(step: Step) -> int:
        made = step.entry
        return sum(made.keys.get(key) != meant.keys.get(key) for key in made.keys | meant.keys)

    alike = [step for step in reversed(steps) if step.entry.verb == meant.verb and not step.question]
    if others := [step for step in alike if differences(step) or meant.dice or meant.ask]:
        return min(others, key=differences)
    raise Invalid("that would change nothing." if alike else f"there is no earlier `{meant.verb}` to fix.")


def revise(
    before: AnyFight,
    steps: Sequence[tuple[Step, Sequence[str]]],
    line: str | None,
    replies: Sequence[str],
    random: Random,
) -> Revision:
    """Redo steps from the state `before` them, with `line` in place of the first, or without it.

    Each step comes with the keys of the units that joined in it, since those may now get other keys.
    """
    fight, waiting = before, iter(replies)
    keys_now = {key: key for key in before.units}
    differences, outcomes = list[Difference](), list[Outcome]()
    for step, joiners in steps:
        entry, fixed = step.entry, step is steps[0][0]
        if fixed and line is None:
            differences.append(Difference(entry.line, step.lines, (), "removed"))
            continue
        if fixed and line is not None:
            entry = Entry.typed(fight, line)
            entry = entry if entry.dice or entry.ask else replace(entry, answers=step.entry.answers)
        try:
            redone = _redo(fight, entry, keys_now, waiting, random)
        except _Impossible as reason:
            if fixed:
                raise reason.refusal from None
            differences.append(Difference(entry.line, step.lines, (), str(reason.refusal)))
            continue
        if question := redone[-1].question:
            return Revision(tuple(differences), (), replace(question, prompt=f"{entry.line}: {question.prompt}"))
        lines = tuple(told for outcome in redone for told in outcome.lines)
        if fixed or list(map(str, lines)) != list(map(str, step.lines)):
            differences.append(Difference(entry.line, step.lines, lines))
        outcomes += redone
        keys_now.update(zip(joiners, list(redone[-1].fight.units)[len(fight.units) :], strict=False))
        fight = redone[-1].fight
    return Revision(tuple(differences), tuple(outcomes))


class _Impossible(Exception):
    """The entry itself is refused, as opposed to a reply to one of its questions."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def _redo(
    fight: AnyFight, entry: Entry, keys_now: Mapping[str, str], replies: Iterator[str], random: Random
) -> list[Outcome]:
    try:
        entry = _rekeyed(fight, entry, keys_now)
        # What was played by tactics rolls its new dice itself; anything else asks.
        outcomes = list(run(fight, replace(entry, ask=entry.verb != "auto"), random))
    except Refusal as refusal:
        raise _Impossible(refusal) from None
    while outcomes[-1].question and (reply := next(replies, None)) is not None:
        outcomes = list(run(fight, outcomes[-1].entry, random, reply))
    return outcomes


def _rekeyed(fight: AnyFight, entry: Entry, keys_now: Mapping[str, str]) -> Entry:
    """An entry that means the same units as it did."""

    def now(key: str) -> str:
        if key not in keys_now:
            raise Invalid(f"unit {key} no longer joins the fight.")
        return keys_now[key]

    form, keys = catalogue(fight.game)[entry.verb], dict(entry.keys)
    for blank in blanks_of(form):
        if blank.kind == "unit" and keys.get(blank.name):
            keys[blank.name] = [*map(now, keys[blank.name])] if blank.many else now(keys[blank.name])
    answers = tuple(replace(answer, who=keys_now.get(answer.who, answer.who)) for answer in entry.answers)
    return replace(entry if keys == entry.keys else Entry.of(form.read(keys)), answers=answers)
