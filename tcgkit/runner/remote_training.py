"""Trains on a Dask cluster. A worker is sent a whole lesson, and sends back the bot's bytes."""

import functools
import weakref
from collections.abc import Iterator, Mapping
from typing import Any

from tcgkit.bots.learn import lessons
from tcgkit.bots.learn.lessons import Lesson, Trainer
from tcgkit.runner.cluster import Connection

_under_way = weakref.WeakValueDictionary[tuple[Connection, str], Any]()
"""Tickets by connection and lesson. Work that overlaps often waits for the same bot."""


def trainer(connection: Connection | None) -> Trainer | None:
    return functools.partial(_train_all, connection) if connection else None


def _train_all(connection: Connection, wanted: Mapping[str, Lesson]) -> Iterator[tuple[str, bytes]]:
    threads, tickets = max(connection.spare_threads() // len(wanted), 1), {}
    for key, lesson in wanted.items():
        ticket = _under_way.get((connection, key)) or connection.call(
            _urgency(lesson), _train, lesson, threads
        )
        tickets[key] = _under_way[connection, key] = ticket
    for key in wanted:
        yield key, connection.result(tickets.pop(key))


def _urgency(lesson: Lesson) -> float:
    """Doublings come in turn, since another may follow each. Short branches are left to fill the gaps."""
    return round(lesson.effort / (lesson.effort + (lesson.start.effort if lesson.start else 0)), 1)


def _train(lesson: Lesson, threads: int) -> bytes:
    """Runs on a worker."""
    from distributed import get_worker

    return lessons.trained(lesson, min(threads, get_worker().state.nthreads))
