"""Things that are learnt one at a time in Python, and looked up by the thousand in NumPy."""

from array import array
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from rankandfile.analysis.endings import Ints

T = TypeVar("T")

_SLOT_BITS = 17
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


class Numbering(Generic[T]):
    """Things, numbered from 0 as they are first met."""

    def __init__(self, *things: T) -> None:
        self.things = list(things)
        self._numbers = {thing: number for number, thing in enumerate(things)}

    def number(self, thing: T) -> int:
        number = self._numbers.setdefault(thing, len(self.things))
        if number == len(self.things):
            self.things.append(thing)
        return number


class Column:
    """A list of figures that grows at its end, and is read many rows at a time."""

    def __init__(self, dtype: DTypeLike, *figures: int) -> None:
        self._dtype = np.dtype(dtype)
        self._figures = array("B" if dtype is bool else self._dtype.char, figures)
        self.append = self._figures.append

    def extend(self, figures: NDArray[Any]) -> None:
        self._figures.frombytes(figures.astype(self._dtype).tobytes())

    def __setitem__(self, row: int, figure: int) -> None:
        self._figures[row] = figure

    def __getitem__(self, rows: Ints) -> NDArray[Any]:
        return np.frombuffer(self._figures, self._dtype).take(rows)


class Memo:
    """A function of a positive number, worked out once for each. Arrays in front of a dict hold the latest answers."""

    def __init__(self, dtype: DTypeLike) -> None:
        self.known: dict[int, Any] = {}
        self._keys = np.zeros(2**_SLOT_BITS, np.int64)
        self._answers = np.zeros(2**_SLOT_BITS, dtype)

    def each(self, keys: Ints, work_out: Callable[[int], Any]) -> NDArray[Any]:
        """The answer for each of these."""
        slots = ((keys.view(np.uint64) * _SCATTER) >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        answers = self._answers.take(slots)
        missed = (self._keys.take(slots) != keys).nonzero()[0]
        if missed.size:
            known, keys, slots = self.known, keys[missed], slots[missed]
            answers[missed] = [known[k] if k in known else known.setdefault(k, work_out(k)) for k in keys.tolist()]
            self._keys[slots], self._answers[slots] = keys, answers[missed]
        return answers
