"""Two ten-sided dice and a modifier, where a double matters: Konsei Reiyotan's roll."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import NamedTuple

from rankandfile.dice.base import Dice
from rankandfile.dice.typed import bounded, read_total, signed, tidy, total_hint
from rankandfile.errors import Invalid


class DoublesResult(NamedTuple):
    """The total with its modifier, and the face that both dice show, or 0 if they differ."""

    total: int
    double: int = 0
    faces: tuple[int, ...] = ()
    """Both of them, if the dice are read `by_face` and more than a total was typed."""


@dataclass(frozen=True, slots=True)
class Doubles(Dice[DoublesResult]):
    """2d10 plus a modifier."""

    modifier: int = 0
    by_face: bool = False

    def __post_init__(self) -> None:
        bounded(self.modifier)

    def __str__(self) -> str:
        return f"2d10{signed(self.modifier)}"

    def showing(self, first: int, second: int) -> DoublesResult:
        """The result of two faces."""
        faces = (first, second) if self.by_face else ()
        return DoublesResult(first + second + self.modifier, first if first == second else 0, faces)

    def throw(self, random: Random) -> tuple[DoublesResult, str]:
        first, second = random.randint(1, 10), random.randint(1, 10)
        return self.showing(first, second), f"{first} {second}"

    def odds(self) -> dict[DoublesResult, float]:
        ways = Counter(self.showing(*faces) for faces in product(range(1, 11), repeat=2))
        return {result: count / 100 for result, count in sorted(ways.items())}

    def read(self, text: str) -> DoublesResult:
        """Both faces (`7,7`, `7 7`, `7/7`, `7+7`, with 0 for ten), a total (`17`), or a double's (`17d`)."""
        word = tidy(text)
        if match := re.fullmatch("([0-9]+)[-,/+]([0-9]+)", word):
            first, second = (int(face) or 10 for face in match.groups())
            if max(first, second) > 10:
                raise Invalid(f"a d10 cannot show {max(first, second)}. Type {self.hint}.")
            return self.showing(first, second)
        if match := re.fullmatch(r"([+-]?[0-9]+)(?:d|double|!|\*)", word):
            face, odd = divmod(int(match[1]) - self.modifier, 2)
            if odd or not 1 <= face <= 10:
                raise Invalid(f"no double on {self} totals {match[1]}. Type both faces, like 7,7.")
            return self.showing(face, face)
        return DoublesResult(read_total(text, self.hint))

    def write(self, result: DoublesResult) -> str:
        if result.faces:
            return ",".join(map(str, result.faces))
        return f"{result.total}d" if result.double else str(result.total)

    @property
    def hint(self) -> str:
        return f"both faces (7,4); or {total_hint(self.modifier)}, and d after a double ({14 + self.modifier}d)"
