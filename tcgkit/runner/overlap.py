"""Lets several pieces of work wait for a cluster at once, so that its workers have enough to do.

Each has a thread, but only the one that holds the baton runs. It hands that on only while it waits, so no
other code needs to be safe for threads.
"""

import contextlib
import contextvars
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from typing import TypeVar

from attrs import Factory, define

from tcgkit.runner.threads import POLL_SECONDS

Made = TypeVar("Made")


@define
class _Relay:
    baton: threading.Lock = Factory(threading.Lock)
    is_over: bool = False


class _Abandoned(BaseException):
    """Nobody wants the work any more. Like Ctrl-C, it passes all that catch errors."""


_relay = contextvars.ContextVar[_Relay | None]("relay", default=None)


@contextlib.contextmanager
def waiting() -> Iterator[None]:
    """Other work may run meanwhile."""
    if not (relay := _relay.get()):
        yield
        return
    relay.baton.release()
    try:
        yield
    finally:
        relay.baton.acquire()
        if relay.is_over:
            raise _Abandoned


def overlapped(tasks: Sequence[Callable[[], Made]], width: int) -> Iterator[Made]:
    """Each task's result, in order, with up to `width` under way. Within a task, they come one by one."""
    if width < 2 or _relay.get():
        yield from (task() for task in tasks)
        return
    relay, results = _Relay(), deque(Future[Made]() for _ in tasks)
    left = deque(zip(tasks, results, strict=True))

    def serve() -> None:
        _relay.set(relay)
        with relay.baton:
            while left and not relay.is_over:
                task, result = left.popleft()
                try:
                    result.set_result(task())
                except BaseException as error:
                    result.set_exception(error)

    for _ in range(min(width, len(tasks))):
        context = contextvars.copy_context()
        threading.Thread(target=context.run, args=(serve,), name="tcgkit-overlap", daemon=True).start()
    try:
        while results:
            if wait([results[0]], POLL_SECONDS).done:
                with relay.baton:
                    yield results.popleft().result()
    finally:
        relay.is_over = True
