"""The faces of the L5R 5e dice, which of them to keep, and the exact odds of what is kept."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import accumulate, groupby, product, repeat, starmap
from math import comb
from operator import mul
from typing import Any, NamedTuple, TypeAlias

KEEP_POLICY = "most successes, then least strife, then most opportunity"
"""How dice are kept, unless a check says how many successes are `enough`."""

RING, SKILL = 0, 1
FACES = (
    ("", "OT", "O", "ST", "S", "ET"),
    ("", "", "O", "O", "O", "ST", "ST", "S", "S", "SO", "ET", "E"),
)
"""The ring die and the skill die. A face is its symbols: Success, Explosive success, Opportunity, sTrife."""

_BEST_FIRST = ("E", "ET", "SO", "S", "ST", "O", "", "OT")
_CALMEST_FIRST = ("E", "SO", "S", "ET", "ST", "O", "", "OT")
_NOISE = 1e-14  # Above what a Fourier transform leaves at a result that cannot be rolled.

Die = tuple[int, str]
"""A die's kind, and the face that it shows."""

_Deal = tuple[int, int, int]
"""The ring and skill dice whose faces are still to be dealt, and the dice kept so far."""

_Transform: TypeAlias = Any
"""A numpy array, or a plain number where it is the same throughout."""


class Symbols(NamedTuple):
    """What the kept dice show. An explosive success counts among the successes."""

    successes: int
    opportunity: int = 0
    strife: int = 0


def count(faces: str) -> Symbols:
    """The symbols on some faces."""
    return Symbols(faces.count("S") + faces.count("E"), faces.count("O"), faces.count("T"))


class Keeping(NamedTuple):
    """How the dice of a check are kept."""

    most: int
    compromised: bool = False
    enough: int = 0
    """If not 0, strife is taken for a success only until this many are in hand."""

    def wants(self, face: str) -> bool:
        """Whether a face is of any use. Strife is taken only for a success."""
        return "T" not in face or not (self.compromised or face == "OT")

    def rank(self, die: Die) -> tuple[bool, int, int]:
        """The order of keeping, best first. A skill die's explosion is worth more than a ring die's."""
        kind, face = die
        return not self.wants(face), (_CALMEST_FIRST if self.enough else _BEST_FIRST).index(face), -kind

    def room(self, face: str) -> int:
        """A die is kept if fewer than this many are kept already. One must be, unless compromised."""
        if not self.wants(face):
            return int(not self.compromised)
        return self.enough if self.enough and "T" in face else self.most


@lru_cache(maxsize=256)
def kept_odds(ring: int, skill: int, keeping: Keeping, successes_only: bool) -> tuple[tuple[Symbols, float], ...]:
    """Each result of a check, with its chance.

    Faces are dealt, best first, to fill the hand. The odds of a hand's symbols are held as their Fourier
    transform, in which to keep a die is to multiply.
    """
    import numpy as np

    # A die and its explosions give one opportunity at most; the other two sizes leave out under 1e-12.
    span = 2 * keeping.most + 24
    shape = (span,) if successes_only else (span, keeping.most + 1, span)
    faces_left = [len(faces) for faces in FACES]
    hands: dict[_Deal, _Transform] = {(ring, skill, 0): 1.0}
    full: _Transform = 0.0
    for gain, limit, kinds in _best_first(shape, keeping):
        shares = [kinds.count(kind) / max(faces_left[kind], 1) for kind in (RING, SKILL)]
        faces_left = [faces_left[kind] - kinds.count(kind) for kind in (RING, SKILL)]
        dealt: defaultdict[_Deal, _Transform] = defaultdict(float)
        for (rings, skills, held), hand in hands.items():
            space = max(limit - held, 0)
            gained = list(accumulate(repeat(gain, space), mul, initial=hand))
            fills = [0.0] * len(gained)
            for (r, p), (s, q) in product(_binomial(rings, shares[RING]), _binomial(skills, shares[SKILL])):
                kept = min(r + s, space)
                if held + kept == keeping.most or r + s == rings + skills:
                    fills[kept] += p * q
                else:
                    dealt[rings - r, skills - s, held + kept] += gained[kept] * (p * q)
            full += sum(filled * chance for filled, chance in zip(gained, fills, strict=True) if chance)
        hands = dealt

    odds = np.fft.irfftn(full, shape, range(len(shape)))
    possible = odds > _NOISE
    return tuple(zip(starmap(Symbols, np.argwhere(possible).tolist()), odds[possible].tolist(), strict=True))


@lru_cache(maxsize=16)
def _best_first(shape: tuple[int, ...], keeping: Keeping) -> list[tuple[_Transform, int, list[int]]]:
    """For each run of faces that count alike: what keeping one gives, its `room`, and the kind of each die."""
    import numpy as np

    @cache
    def transform(symbols: tuple[int, ...]) -> _Transform:
        shown = np.zeros(shape)
        shown[symbols] = 1
        return np.fft.rfftn(shown)

    def measure(face: str) -> tuple[int, ...]:
        return count(face)[: len(shape)]

    def explosion(kind: int) -> _Transform:
        """A chain of them has no end, but is a geometric series."""
        kept = [face if keeping.wants(face) else "" for face in FACES[kind]]
        ends = sum(transform(measure(face)) for face in kept if "E" not in face)
        return ends / (len(kept) - sum(transform(measure(face)) for face in kept if "E" in face))

    def worth(die: Die) -> tuple[tuple[int, ...], int | None, int]:
        kind, face = die
        return measure(face), kind if "E" in face else None, keeping.room(face)

    dice = sorted(((k, face) for k in (RING, SKILL) for face in FACES[k]), key=keeping.rank)
    return [
        (transform(symbols) * (1 if explodes is None else explosion(explodes)), limit, [kind for kind, _ in alike])
        for (symbols, explodes, limit), alike in groupby(dice, worth)
    ]


@lru_cache(maxsize=512)
def _binomial(dice: int, share: float) -> list[tuple[int, float]]:
    """Each possible number of `dice` that show a face with this chance."""
    odds = ((n, comb(dice, n) * share**n * (1 - share) ** (dice - n)) for n in range(dice + 1))
    return [(n, chance) for n, chance in odds if chance]
