"""Help and completion for the typed line, from the same models that read it."""

from dataclasses import dataclass

from rankandfile.engine import names
from rankandfile.engine.actions import TABLE_WORDS, Action
from rankandfile.engine.blanks import Blank, blanks_of
from rankandfile.engine.catalogue import catalogue
from rankandfile.engine.downtime import Errand
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.game import AnyGame
from rankandfile.engine.values import NUMBER, split, units_called

MOST_COMPLETIONS = 12


@dataclass(frozen=True, slots=True)
class Help:
    """How to type one thing."""

    verb: str
    usage: str
    summary: str
    examples: tuple[str, ...] = ()
    blanks: tuple[Blank, ...] = ()


@dataclass(frozen=True, slots=True)
class Completion:
    """A way to go on: the whole line with its last word finished, and what that word means."""

    line: str
    word: str
    meaning: str


_TABLE_HELP = (
    Help("=", "LINE = [DICE]", "Give real dice for a line's rolls, or be asked for each.", ("next = 23 18", "next =")),
    Help("undo", "undo", "Take back the last entry and all that followed from it."),
    Help("redo", "redo", "Put back what was undone."),
    Help("fix", "fix LINE", "Put a line in place of the earlier entry that is most like it.", ("fix b -3",)),
    Help("why", "why [UNIT]", "Show the working of the last entry, or of a unit's figures.", ("why", "why a")),
    Help("odds", "odds UNIT [TARGET]", "Compare a unit's choices, or give the odds of any line.", ("odds a b",)),
    Help("forecast", "forecast", "Say how the fight is likely to go from here."),
    Help("board", "board [ROUND]", "Show the board, now or as a round began."),
    Help("log", "log", "Show the log."),
    Help("help", "help [WORD]", "List everything, or explain one word."),
    Help("quit", "quit", "Leave the terminal. Everything is already saved."),
)


def help_for(form: type[Action] | type[Errand]) -> Help:
    """The help for an action or an errand."""
    blanks = blanks_of(form)
    subject = ["UNITS" if blank.many else "UNIT" for blank in blanks if blank.is_subject]
    values = tuple(blank for blank in blanks if not blank.is_subject)
    summary = (form.__doc__ or "").strip().splitlines()[0]
    return Help(form.verb, " ".join([*subject, form.verb, *map(_usage, values)]), summary, form.examples, values)


def helps(game: AnyGame, word: str = "") -> list[Help]:
    """The help for everything that can be typed in a game, or for the one word."""
    every = {entry.verb: entry for entry in (*map(help_for, catalogue(game).values()), *_TABLE_HELP)}
    return [names.look_up("word", word, every)] if word else list(every.values())


def complete(fight: AnyFight, line: str) -> list[Completion]:
    """Ways to finish the word that a line ends in."""
    words = split(line)
    if len(words) > 1 and NUMBER.fullmatch(words[0].text) and words[0].text.startswith("+"):
        typed = words[1].rest
        start = line.removesuffix(typed)
        return [Completion(start + name, name, "") for name in names.matching(typed, fight.library)[:MOST_COMPLETIONS]]
    begun = "" if not words or line[-1].isspace() else words.pop().text.rpartition(",")[2]
    options = _options(fight, [word.text.lower() for word in words])
    fitting = [w for w, meaning in options.items() if w.startswith(begun.lower()) or _is_name(fight, w, begun, meaning)]
    start = line.removesuffix(begun)
    return [Completion(f"{start}{word} ", word, options[word]) for word in fitting[:MOST_COMPLETIONS]]


def _is_name(fight: AnyFight, word: str, begun: str, meaning: str) -> bool:
    return len(begun) > 1 and word in fight.units and names.abbreviates(begun, meaning)


def _options(fight: AnyFight, before: list[str]) -> dict[str, str]:
    actions = catalogue(fight.game)
    units = {unit.key: unit.name for unit in fight.units.values() if unit.fate != "gone"}
    if form := next((actions[word] for word in before if word in actions), None):
        blanks = [blank for blank in blanks_of(form) if not blank.is_subject]
        words = {w: b.description for b in blanks for w in b.choices or (b.word,) if not b.required or b.choices}
        targets = units if any(blank.kind == "unit" for blank in blanks) else {}
        return {word: meaning for word, meaning in (targets | words).items() if word not in before}
    if before and before[0] in TABLE_WORDS:
        return {entry.verb: entry.summary for entry in helps(fight.game)} if before[0] == "help" else units
    after_subject = bool(before) and bool(units_called(fight, " ".join(before).split(",")[0]))
    fitting = [entry for entry in helps(fight.game) if entry.usage.startswith("UNIT") == after_subject]
    verbs = {entry.verb: entry.summary for entry in fitting if entry.verb != "="}
    return verbs if before else units | verbs


def _usage(blank: Blank) -> str:
    if blank.kind == "flag":
        text = blank.word
    elif blank.letter:
        text = f"{blank.letter}N"
    elif 0 < len(blank.choices) <= 5:
        text = "|".join(blank.choices)
    else:
        text = blank.word.upper()
    return text if blank.required else f"[{text}]"
