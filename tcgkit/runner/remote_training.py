"""Trains on a Dask cluster. A worker is sent a whole lesson, and sends back the bot's bytes."""

import ast
import functools
import json
import weakref
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from tcgkit.bots import storage
from tcgkit.bots.learn import lessons
from tcgkit.bots.learn.lessons import Lesson, Trainer
from tcgkit.runner import cluster
from tcgkit.runner.match import game_record

_under_way = weakref.WeakValueDictionary[tuple[str, str], Any]()
"""Tickets by client and lesson. Work that overlaps often waits for the same bot."""


def trainer(scheduler: Any) -> Trainer | None:
    return None if scheduler is None else functools.partial(_train_all, scheduler)


def _train_all(scheduler: Any, wanted: Mapping[str, Lesson]) -> Iterator[tuple[str, bytes]]:
    with cluster.connect(scheduler) as client:
        errand, tickets = cluster.Errand(client, _train), {}
        threads = max(errand.width() // (len(_under_way) + len(wanted)), 1)
        for key, lesson in wanted.items():
            ticket = _under_way.get((client.id, key)) or errand.call("training", threads, *_packed(lesson))
            tickets[key] = _under_way[client.id, key] = ticket
        for key, ticket in tickets.items():
            yield key, errand.result(ticket)


def _packed(lesson: Lesson) -> tuple[bytes, bytes]:
    plain = attrs.asdict(lesson, recurse=False, filter=lambda field, _: field.name not in ("game", "start"))
    record = {**game_record(lesson.game), "lesson": repr(plain)}
    return json.dumps(record).encode(), storage.pack(storage.Saved(lesson.start))


def _train(threads: int, parcel: bytes, start: bytes) -> bytes:
    """Runs on a worker."""
    from distributed import get_worker

    record = json.loads(parcel)
    game, plain = cluster.sent_game(record), ast.literal_eval(record["lesson"])
    lesson = Lesson(game, start=storage.unpack(start).policy, **plain)
    return lessons.trained(lesson, min(threads, get_worker().state.nthreads))
