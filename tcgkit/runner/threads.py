"""Plays batches of games on this machine's threads."""

import os
import queue
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

from attrs import frozen

from tcgkit.runner.driver import Driver, Recording
from tcgkit.runner.match import Match
from tcgkit.runner.shards import Span
from tcgkit.runner.tally import Tally, tally

POLL_SECONDS = 0.25
"""How long to wait at a stretch. On some systems Ctrl-C is noticed only between waits."""


@frozen(eq=False)
class Batch:
    """Some games that one worker played, and how long that took. `played` is None if it isn't wanted."""

    span: Span
    tally: Tally
    seconds: float
    played: Recording | None

    @property
    def pace(self) -> float:
        """Games a second."""
        return self.tally.games / max(self.seconds, 1e-6)


class Pool(Protocol):
    """Workers that play batches."""

    patience: int
    """How many times the usual length a batch should have, to be worth handing over."""
    pace: float
    """That of like games that it has played, or 0."""

    def width(self) -> int:
        """How many batches can be played at once."""

    def submit(self, span: Span) -> Any:
        """Start a batch, and give a ticket for it."""

    def collect(self, ticket: Any) -> Batch:
        """Wait for a batch."""

    def close(self) -> None:
        """Abandon whatever hasn't been collected."""


def play_batch(match: Match, driver: Driver, span: Span, keep: bool) -> Batch:
    began = time.perf_counter()
    seating = match.schedule.seating(*span)
    played = driver.play(span[0], seating)
    sums = tally(match.game, span[0], seating, played)
    return Batch(span, sums, time.perf_counter() - began, played if keep else None)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    """Even one worker has a thread of its own, which leaves the main one free to hear Ctrl-C."""

    patience, pace = 1, 0.0

    def __init__(self, match: Match, workers: int, keep: bool) -> None:
        self._match, self._keep = match, keep
        self._drivers = [match.driver() for _ in range(workers)]
        self._idle = queue.SimpleQueue[Driver]()
        for driver in self._drivers:
            self._idle.put(driver)
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="tcgkit")

    def width(self) -> int:
        return len(self._drivers)

    def submit(self, span: Span) -> Any:
        return self._threads.submit(self._play, span)

    def collect(self, ticket: Any) -> Batch:
        while True:
            try:
                ticket.exception(POLL_SECONDS)
            except TimeoutError:
                continue
            batch: Batch = ticket.result()
            return batch

    def close(self) -> None:
        for driver in self._drivers:
            driver.stop()
        self._threads.shutdown(cancel_futures=True)

    def _play(self, span: Span) -> Batch:
        driver = self._idle.get()
        try:
            return play_batch(self._match, driver, span, self._keep)
        finally:
            self._idle.put(driver)
