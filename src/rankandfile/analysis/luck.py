"""A forecast's random numbers. Each depends on the seed, the fight's number and how many that fight has drawn.

So a fight goes the same way whoever plays it, alone or beside others. NumPy's generators give one stream at a
time, and lockstep needs the next number of thousands at once; hence SplitMix64, whose state is a plain counter.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

BITS = 53
"""In a draw. As a share of `2**BITS` it is a random number from 0 up to 1."""

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_PAGE = 256  # Numbers made at a time for a fight that is played alone.
_AHEAD = 32  # Such fights whose first pages are made together.


class Streams:
    """The random numbers of several fights."""

    def __init__(self, seed: int, numbers: Sequence[int]) -> None:
        self._counters = _first_counters(seed, numbers)

    def draw(self, fights: NDArray[np.intp]) -> NDArray[np.int64]:
        """The next draw of each of these fights, which are given by their places in `numbers`."""
        self._counters[fights] = counters = self._counters[fights] + _STRIDE
        return _draws(counters)


class Stream:
    """The random numbers of one fight."""

    def __init__(self, counter: NDArray[np.uint64], first_page: NDArray[np.float64]) -> None:
        later = (_pages(counter, page)[0].data for page in count(1))
        self.random: Callable[[], float] = chain.from_iterable(chain([first_page.data], later)).__next__


def each_stream(seed: int, numbers: Sequence[int]) -> Iterator[Stream]:
    """The same numbers as `Streams` draws, a fight at a time."""
    for begin in range(0, len(numbers), _AHEAD):
        counters = _first_counters(seed, numbers[begin : begin + _AHEAD])
        yield from map(Stream, counters[:, None], _pages(counters, 0))


def _first_counters(seed: int, numbers: Sequence[int]) -> NDArray[np.uint64]:
    return _mixed(_mixed(np.array([seed % 2**64], np.uint64)) + np.array(numbers, np.uint64) * _STRIDE)


def _pages(counters: NDArray[np.uint64], page: int) -> NDArray[np.float64]:
    ahead = np.arange(page * _PAGE + 1, (page + 1) * _PAGE + 1, dtype=np.uint64) * _STRIDE
    return _draws(counters[:, None] + ahead) * np.float64(2.0**-BITS)


def _draws(counters: NDArray[np.uint64]) -> NDArray[np.int64]:
    return (_mixed(counters) >> np.uint64(64 - BITS)).view(np.int64)


def _mixed(counters: NDArray[np.uint64]) -> NDArray[np.uint64]:
    mixed = (counters ^ (counters >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))
