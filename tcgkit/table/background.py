"""Slow work on a thread of its own, so that the one loop which serves every table stays free."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Answer = TypeVar("Answer")


def in_background(work: Callable[[], Answer]) -> "asyncio.Future[Answer]":
    """A pool would make a quick bot queue behind slow ones, and Ctrl-C wait for a training."""
    future: Future[Answer] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, name="tcgkit-table", daemon=True).start()
    return asyncio.wrap_future(future)
