"""Reading a typed line as an action, and writing an action as the line that reads back to it.

    [SUBJECT] VERB [VALUES] [= DICE]

After `=` come the results of real dice, in the order of rolling. A bare `=` asks for each roll in turn.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rankandfile.engine import limits, names
from rankandfile.engine.actions import TABLE_WORDS, Action
from rankandfile.engine.blanks import Blank, blanks_of
from rankandfile.engine.catalogue import catalogue, errand_called
from rankandfile.engine.downtime import Errand
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.game import AnyGame
from rankandfile.engine.values import (
    LONGEST_NAME,
    NUMBER,
    Values,
    Word,
    find_units,
    leading_keys,
    listed,
    split,
    units_called,
)
from rankandfile.errors import Ambiguous, Invalid, TooLarge, Unreadable, at, unknown


@dataclass(frozen=True, slots=True)
class Typed:
    """A line, understood."""

    action: Action
    dice: tuple[str, ...] = ()
    ask: bool = False
    """Whether the GM wants to be asked for this entry's rolls."""


def read_line(fight: AnyFight, line: str) -> Typed:
    """What a line means in this fight. Raises `Unreadable`, `Ambiguous` or `Invalid`."""
    if len(line) > limits.LINE:
        raise TooLarge(f"a line holds at most {limits.LINE:,} characters.")
    actions = catalogue(fight.game)
    subject, words = _part_subject(fight, split(line), actions)
    form, words = _part_verb(subject, words, actions)
    values = Values(blanks_of(form), fight, terse=form.implied)
    _fill_subject(values, form, subject, fight)
    dice = values.fill(words)
    with at(form.verb):
        action = form.read(values.found)
    return Typed(action, tuple(dice or ()), ask=dice == [])


def aside(line: str) -> tuple[str, str] | None:
    """The word and the rest of a line that asks the interface for something, and changes nothing."""
    word, _, rest = " ".join(line.split()).partition(" ")
    return (word.lower(), rest) if word.lower() in TABLE_WORDS and word.lower() not in ("undo", "redo") else None


def read_errand(game: AnyGame, line: str) -> tuple[Errand, tuple[str, ...]]:
    """An errand that is typed as a line, and any dice given for it."""
    verb, _, rest = line.strip()[: limits.LINE].partition(" ")
    form = errand_called(game, verb)
    values = Values(blanks_of(form), None)
    dice = values.fill(split(rest))
    with at(form.verb):
        return form.read(values.found), tuple(dice or ())


def write_line(action: Action) -> str:
    """The line for an action."""
    subject, values, remark, in_place = "", [], "", True
    for blank in blanks_of(type(action)):
        value = getattr(action, blank.name)
        if blank.is_subject:
            subject = _spelt(blank, value)
        elif not blank.required and value == blank.default:
            # Once a blank has been left out, a later value could be taken for it unless it is named.
            in_place &= blank.kind in ("flag", "choice") or bool(blank.letter)
        elif blank.kind == "remark":
            remark = value if in_place and not _could_mislead(value, type(action)) else f"{blank.word} {value}"
        else:
            values.append(_written(blank, value, in_place=in_place and (blank.required or blank.kind == "unit")))
            in_place &= not blank.many
    return " ".join(filter(None, (subject, action.verb, *values, remark)))


def _part_subject(
    fight: AnyFight, words: list[Word], actions: Mapping[str, type[Action]]
) -> tuple[list[str], list[Word]]:
    """The keys of the units that a line begins with, and the rest of it."""
    if not words:
        raise Unreadable("type something, such as `next` or `help`.")
    if words[0].lower in ("undo", "redo"):
        raise Unreadable(f"`{words[0].lower}` stands alone, and goes one entry at a time.")
    # A name may hold a verb ("Town Guard"), so the longest subject that fits is tried first.
    starts_with_verb = words[0].lower in actions
    for length in range(min(len(words) - 1, leading_keys(fight, words) + LONGEST_NAME), 0, -1):
        if words[length].lower in actions or NUMBER.fullmatch(words[length].text):
            typed = " ".join(word.text for word in words[:length])
            if all(units_called(fight, part, exactly=starts_with_verb) for part in listed(fight, typed)):
                return find_units(fight, typed), words[length:]
    if starts_with_verb or NUMBER.fullmatch(words[0].text):
        return [], words
    raise _not_understood(fight, words, actions)


def _not_understood(fight: AnyFight, words: list[Word], actions: Mapping[str, type[Action]]) -> Unreadable:
    known = 0
    while known < len(words) and all(units_called(fight, part) for part in listed(fight, _joined(words[: known + 1]))):
        known += 1
    if known == len(words):
        return Unreadable(f'say what happens, as in "{_joined(words)} -3". `help` lists everything.')
    if (word := words[known].lower) in TABLE_WORDS:
        return Unreadable(f"`{word}` is no entry. It begins a line, on the GM screen or in `rankandfile play`.")
    if not known and len(words) > 1 and (words[1].lower in actions or NUMBER.fullmatch(words[1].text)):
        stranger = next(part for part in words[0].text.split(",") if not units_called(fight, part))
        return Unreadable(unknown("unit", stranger, [unit.name for unit in fight.units.values()]).cause)
    return Unreadable(unknown("word", words[known].text, [*actions, *TABLE_WORDS]).cause + " `help` lists everything.")


def _joined(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def _part_verb(
    subject: list[str], words: list[Word], actions: Mapping[str, type[Action]]
) -> tuple[type[Action], list[Word]]:
    first = words[0]
    if first.lower in actions:
        return actions[first.lower], words[1:]
    if first.text[0] in "+-":
        verb = "lose" if first.text[0] == "-" else "restore" if subject else "add"
        return actions[verb], [Word(first.text[1:], first.rest[1:]), *words[1:]]
    implied = next((action for action in actions.values() if action.implied), None)
    if not (implied and subject):
        raise Unreadable(f"say what the {first.text} is. `help` lists everything.")
    return implied, words


def _fill_subject(values: Values, form: type[Action], subject: list[str], fight: AnyFight) -> None:
    blank = next((blank for blank in blanks_of(form) if blank.is_subject), None)
    if blank is None:
        if subject:
            raise Invalid(f"`{form.verb}` takes no unit in front of it.")
    elif len(subject) > 1 and not blank.many:
        raise Ambiguous(f"`{form.verb}` takes one unit at a time.")
    elif subject:
        values.found[blank.name] = subject if blank.many else subject[0]
    elif blank.required:
        # A ruling names its unit, so that a slip of the finger cannot fall on whoever's turn it is.
        if not fight.turn or form not in fight.game.actions() or form.implied:
            raise Unreadable(f'say which unit first, as in "{form.examples[0] if form.examples else form.verb}".')
        values.found[blank.name] = [fight.turn.key] if blank.many else fight.turn.key


def _written(blank: Blank, value: Any, *, in_place: bool) -> str:
    if blank.kind == "flag":
        return blank.word if value else f"no-{blank.word}"
    if blank.letter and value is not None:
        return f"{blank.letter}{value}"
    return _spelt(blank, value) if in_place else f"{blank.word} {_spelt(blank, value)}"


def _spelt(blank: Blank, value: Any) -> str:
    if value is None or value == ():
        return "none"
    if blank.many:
        joined = ",".join(map(str, value))
        return joined if blank.kind != "word" else f'"{joined}"'
    return f'"{value}"' if blank.kind == "word" else str(value)


def _could_mislead(remark: str, form: type[Action]) -> bool:
    first = (*names.words(remark), "")[0]
    blanks = blanks_of(form)
    return remark.startswith("=") or any(first == b.word or first in b.choices for b in blanks)
