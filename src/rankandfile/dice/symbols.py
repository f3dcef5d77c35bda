"""The faces of the L5R 5e dice, which of them to keep, and the exact odds of what is kept."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import accumulate, groupby, product, repeat, starmap
from math import comb
from operator import mul
from typing import Any, NamedTuple, TypeAlias

KEEP_POLICY = "most successes, then least strife, then most opportunity"
"""How dice are kept when the app rolls, and in all odds."""

RING, SKILL = 0, 1
FACES = (
    ("", "OT", "O", "ST", "S", "ET"),
    ("", "", "O", "O", "O", "ST", "ST", "S", "S", "SO", "ET", "E"),
)
"""The ring die and the skill die. A face is its symbols: Success, Explosive success, Opportunity, sTrife."""

_BEST_FIRST = ("E", "ET", "SO", "S", "ST", "O", "", "OT")
_NOISE = 1e-14  # Above what a Fourier transform leaves at a result that cannot be rolled.

Die = tuple[int, str]
"""A die's kind, and the face that it shows."""

_Undealt = tuple[int, int]
"""The ring and skill dice whose faces are still to be dealt."""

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


def is_wanted(face: str, compromised: bool) -> bool:
    """Whether a face is kept when there is room. Strife is taken only for a success."""
    return "T" not in face or not (compromised or face == "OT")


def rank(die: Die, compromised: bool) -> tuple[bool, int, int]:
    """The order of keeping, best first. A skill die's explosion is worth more than a ring die's."""
    kind, face = die
    return not is_wanted(face, compromised), _BEST_FIRST.index(face), -kind


def room(face: str, keep: int, compromised: bool) -> int:
    """A die is kept if fewer than this many rank above it. One die must be kept, unless compromised."""
    return keep if is_wanted(face, compromised) else int(not compromised)


@lru_cache(maxsize=256)
def kept_odds(
    ring: int, skill: int, keep: int, compromised: bool, successes_only: bool
) -> tuple[tuple[Symbols, float], ...]:
    """Each result of a check, with its chance.

    Faces are dealt, best first, to fill the hand. The odds of a hand's symbols are held as their Fourier
    transform, in which to keep a die is to multiply.
    """
    import numpy as np

    # A die and its explosions give one opportunity at most; the other two sizes leave out under 1e-12.
    span = 2 * keep + 24
    shape = (span,) if successes_only else (span, keep + 1, span)
    faces_left = [len(faces) for faces in FACES]
    hands: dict[_Undealt, _Transform] = {(ring, skill): 1.0}
    full: _Transform = 0.0
    for gain, limit, kinds in _best_first(shape, keep, compromised):
        shares = [kinds.count(kind) / max(faces_left[kind], 1) for kind in (RING, SKILL)]
        faces_left = [faces_left[kind] - kinds.count(kind) for kind in (RING, SKILL)]
        dealt: defaultdict[_Undealt, _Transform] = defaultdict(float)
        for (rings, skills), hand in hands.items():
            held = ring + skill - rings - skills
            space = max(limit - held, 0)
            gained = list(accumulate(repeat(gain, space), mul, initial=hand))
            fills = [0.0] * len(gained)
            for (r, p), (s, q) in product(_binomial(rings, shares[RING]), _binomial(skills, shares[SKILL])):
                if held + r + s >= min(keep, ring + skill):
                    fills[min(r + s, space)] += p * q
                else:
                    dealt[rings - r, skills - s] += gained[min(r + s, space)] * (p * q)
            full += sum(filled * chance for filled, chance in zip(gained, fills, strict=True) if chance)
        hands = dealt

    odds = np.fft.irfftn(full, shape, range(len(shape)))
    possible = odds > _NOISE
    return tuple(zip(starmap(Symbols, np.argwhere(possible).tolist()), odds[possible].tolist(), strict=True))


@lru_cache(maxsize=16)
def _best_first(shape: tuple[int, ...], keep: int, compromised: bool) -> list[tuple[_Transform, int, list[int]]]:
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
        kept = [face if is_wanted(face, compromised) else "" for face in FACES[kind]]
        ends = sum(transform(measure(face)) for face in kept if "E" not in face)
        return ends / (len(kept) - sum(transform(measure(face)) for face in kept if "E" in face))

    def worth(die: Die) -> tuple[tuple[int, ...], int | None, int]:
        kind, face = die
        return measure(face), kind if "E" in face else None, room(face, keep, compromised)

    dice = sorted(((k, face) for k in (RING, SKILL) for face in FACES[k]), key=lambda d: rank(d, compromised))
    return [
        (transform(symbols) * (1 if explodes is None else explosion(explodes)), limit, [kind for kind, _ in alike])
        for (symbols, explodes, limit), alike in groupby(dice, worth)
    ]


@lru_cache(maxsize=512)
def _binomial(dice: int, share: float) -> list[tuple[int, float]]:
    """Each possible number of `dice` that show a face with this chance."""
    odds = ((n, comb(dice, n) * share**n * (1 - share) ** (dice - n)) for n in range(dice + 1))
    return [(n, chance) for n, chance in odds if chance]
