"""The L5R 5e check: roll ring and skill dice, keep some, and count their symbols."""

import re
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from rankandfile.dice.base import Dice
from rankandfile.dice.symbols import FACES, RING, SKILL, Keeping, Symbols, count, kept_odds
from rankandfile.dice.typed import bounded, not_a_result, tidy
from rankandfile.errors import Invalid, TooLarge, Unreadable

MOST_DICE = 16
"""Dice of each kind in one check, and dice kept, assistance included."""


@dataclass(frozen=True, slots=True)
class Check(Dice[Symbols]):
    """`ring` and `skill` dice, keeping up to `ring + extra_kept`. The `compromised` keep no strife.

    If `enough` successes are named, none past them is kept that shows strife, but for an explosion's own die.
    """

    ring: int
    skill: int = 0
    extra_kept: int = 0
    compromised: bool = False
    enough: int = 0

    def __post_init__(self) -> None:
        if self.ring < 1 or self.skill < 0 or self.keep < 1:
            raise Invalid(f"{self} is no check: it rolls at least one ring die and keeps at least one die.")
        if max(self.ring, self.skill, self.keep) > MOST_DICE:
            raise TooLarge(f"{self} is past the limit of {MOST_DICE} dice of each kind, and {MOST_DICE} kept.")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `3r2s` (ring 3, skill 2), `3r`, or `3r3s k4` to keep four."""
        match = re.fullmatch("([0-9]+)r(?:([0-9]+)s)?(?:k([0-9]+))?", tidy(text))
        if not match:
            raise Unreadable(f'cannot read "{text.strip()}" as a check. Write it like 3r2s, for ring 3 and skill 2.')
        ring = int(match[1])
        return cls(ring, int(match[2] or 0), int(match[3] or ring) - ring)

    def __str__(self) -> str:
        return f"{self.ring}r{self.skill}s" + (f" k{self.keep}" if self.extra_kept else "")

    @property
    def keep(self) -> int:
        return self.ring + self.extra_kept

    @property
    def keeping(self) -> Keeping:
        # Where only explosions can make enough, every success is needed.
        return Keeping(self.keep, self.compromised, self.enough if self.enough <= self.keep else 0)

    def assisted(self, skilled: int = 0, unskilled: int = 0) -> "Check":
        """Each helper adds a kept die and a skill die, or if unskilled a ring die, as a Void point does."""
        return replace(
            self, ring=self.ring + unskilled, skill=self.skill + skilled, extra_kept=self.extra_kept + skilled
        )

    @property
    def successes(self) -> "Successes":
        """The same check, for a rule that counts successes only. Its odds are much quicker."""
        return Successes(self)

    def throw(self, random: Random) -> tuple[Symbols, str]:
        rolled = [(kind, random.choice(FACES[kind])) for kind in [RING] * self.ring + [SKILL] * self.skill]
        keeping, held = self.keeping, 0
        kept, dropped = list[str](), list[str]()
        for kind, face in sorted(rolled, key=keeping.rank):
            keeps = held < keeping.room(face)
            held += keeps
            (kept if keeps else dropped).append(face)
            while keeps and "E" in face:
                face = random.choice(FACES[kind])
                keeps = keeping.wants(face)
                (kept if keeps else dropped).append(face)
        words = f"keep {_name(kept) or 'nothing'}" + (f" (drop {_name(dropped)})" if dropped else "")
        return count("".join(kept)), words

    def odds(self) -> dict[Symbols, float]:
        return dict(kept_odds(self.ring, self.skill, self.keeping, successes_only=False))

    def read(self, text: str) -> Symbols:
        """A count of successes (`3`), counted symbols (`3s1o2t`) or the kept faces (`ST S EO`)."""
        word = tidy(text)
        if word.isdecimal():
            word += "s"
        if not re.fullmatch("(?:[0-9]*[seot][,+]?)+", word):
            raise not_a_result(text, self.hint)
        counts = dict.fromkeys("seot", 0)
        for number, symbol in re.findall("([0-9]*)([seot])", word):
            counts[symbol] += bounded(int(number or 1))
        return Symbols(counts["s"] + counts["e"], counts["o"], counts["t"])

    def write(self, result: Symbols) -> str:
        return "".join(f"{n}{symbol}" for n, symbol in zip(result, "sot", strict=True) if n or symbol == "s")

    @property
    def hint(self) -> str:
        return "the successes kept (3), or with opportunity and strife (3s1o2t)"


@dataclass(frozen=True, slots=True)
class Successes(Dice[int]):
    """A check of which only the successes are counted."""

    check: Check

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the notation of a `Check`."""
        return cls(Check.parse(text))

    def __str__(self) -> str:
        return str(self.check)

    def throw(self, random: Random) -> tuple[int, str]:
        symbols, faces = self.check.throw(random)
        return symbols.successes, faces

    def odds(self) -> dict[int, float]:
        check = self.check
        odds = kept_odds(check.ring, check.skill, check.keeping, successes_only=True)
        return {symbols.successes: chance for symbols, chance in odds}

    def read(self, text: str) -> int:
        return self.check.read(text).successes

    @property
    def hint(self) -> str:
        return "the successes kept, explosive ones included"


def _name(faces: list[str]) -> str:
    return " ".join("+".join(face) or "blank" for face in faces)
