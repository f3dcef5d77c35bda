"""Sharing out fights between this process and workers, which are started only when the job pays for them."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from threading import Thread
from time import perf_counter
from typing import Self

from rankandfile import games
from rankandfile.analysis.jobs import Jobs
from rankandfile.analysis.tally import Tally, play_fights
from rankandfile.engine.fight import AnyFight
from rankandfile.engine.saving import Snapshot, restore, save
from rankandfile.errors import Invalid

MOST_WORKERS = 61  # The most that Windows allows.

WORTH_HIRING = 1.0
"""Seconds of work left that repay a worker's start-up."""

_QUEUED = 3  # Jobs handed to each worker, so that none waits while this process plays its own.

_Done = tuple[Tally, float]


def cores() -> int:
    """How many workers this machine can keep busy."""
    return min(os.cpu_count() or 1, MOST_WORKERS)


def worker_pool(workers: int) -> ProcessPoolExecutor:
    """Worker processes that behave alike on every system, and that never outlive this one."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _settle_in)


class Crew:
    """Those who play the fights: this process and `workers - 1` more, or else an executor, which does it all.

    With an executor, `workers` says how many it has. Left out, it is 1, or with an executor the cores.
    """

    def __init__(self, workers: int | None = None, executor: Executor | None = None) -> None:
        if workers is not None and not 1 <= workers <= MOST_WORKERS:
            raise Invalid(f"should be from 1 to {MOST_WORKERS}, not {workers}.", "workers")
        self._workers = workers or (cores() if executor else 1)
        self._executor = executor
        self._borrowed = executor is not None
        self._jobs = Jobs()
        self._warm_ups: list[Future[_Done]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor and not self._borrowed:
            self._executor.shutdown(cancel_futures=True)

    def hire(self, fight: AnyFight) -> None:
        """Start the workers, unless they are there already. None is given work until it has warmed up."""
        if not self._executor and self._workers > 1:
            self._executor = pool = worker_pool(self._workers - 1)
            job = (save(fight), 0, range(1))
            self._warm_ups = [pool.submit(_play_saved, *job) for _ in range(self._workers - 1)]

    def play(self, start: AnyFight, seed: int, numbers: range) -> Generator[Tally, None, None]:
        """Tallies that together cover these fights, in no set order. Closing it gives up the rest."""
        self._jobs.begin(start)
        jobs = 0
        saved: Snapshot | None = None
        out: dict[Future[_Done], int] = {}
        try:
            while numbers or out:
                while (
                    self._executor
                    and len(out) < _QUEUED * self._ready()
                    and self._can_spare(numbers, sum(out.values()))
                ):
                    saved = saved or save(start)
                    job, numbers = self._split(numbers)
                    out[self._executor.submit(_play_saved, saved, seed, job)] = len(job)

                if numbers and not self._borrowed and not any(future.done() for future in out):
                    job, numbers = self._split(numbers)
                    tally, seconds = _timed(start, seed, job)
                else:
                    future = wait(out, return_when=FIRST_COMPLETED).done.pop()
                    del out[future]
                    tally, seconds = future.result()

                pace, jobs = seconds / tally.fights, jobs + 1
                self._jobs.done(tally, seconds)
                # The first jobs work out the plans, and so overstate the pace.
                if jobs > 2 and pace * len(numbers) > WORTH_HIRING:
                    self.hire(start)
                yield tally
        finally:
            for future in out:
                future.cancel()

    def _ready(self) -> int:
        return self._workers if self._borrowed else sum(future.done() for future in self._warm_ups)

    def _can_spare(self, numbers: range, queued: int) -> bool:
        """Whether a worker may have another job, and this process still have as much to do as each of them."""
        if self._borrowed:
            return bool(numbers)
        job, rest = self._split(numbers)
        return bool(job) and len(rest) >= (queued + len(job)) // (self._workers - 1)

    def _split(self, numbers: range) -> tuple[range, range]:
        """The next job and the rest."""
        size = self._jobs.next_size(len(numbers), _QUEUED * self._workers if self._executor else 1)
        return numbers[:size], numbers[size:]


def _timed(start: AnyFight, seed: int, numbers: range) -> _Done:
    began = perf_counter()
    return play_fights(start, seed, numbers), perf_counter() - began


def _play_saved(saved: Snapshot, seed: int, numbers: range) -> _Done:
    return _timed(restore(games.game(saved.game), saved), seed, numbers)


def _settle_in() -> None:
    """In a new worker: leave Ctrl-C to the parent process, and end when it does, even if it is killed."""
    if sys.platform != "win32":
        os.nice(10)  # An entry at the table comes before any forecast.
    gc.set_threshold(100_000)  # Plans and scripts are kept, so frequent collections would find nothing.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()
