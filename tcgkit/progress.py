"""One display of progress for a whole command: the stage that it is in, and the time left.

Work is a tree of stages, each with a share of the one around it. The outermost opens the display: a bar in a
terminal or a notebook, and elsewhere a line now and then on standard error.
"""

import bisect
import contextlib
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

LINE_SECONDS, BAR_SECONDS = 10.0, 0.25
_LINE_GROWTH = 0.2
"""The next line of a log waits for at least this much of the time so far."""
_UNSTATED = 0.8
"""A stage that states no share takes this much of what is left, in case others follow it."""
_STARTED, _TELLING, _SOONEST, _LATEST = 0.005, 0.03, 2.0, 90.0
"""The pace counts from the first share. It is believed after the second and a few seconds, or after many."""

Item = TypeVar("Item")


class Stage:
    """Some work. It is as far as `advance` says, or as the stages within it have come."""

    def __init__(self, name: str, share: float | None, outer: "Stage | None", shown: bool) -> None:
        self.name, self.outer, self.is_open = name, outer, True
        self.shown: bool = outer.shown if outer else shown
        self._done = self._promised = 0.0
        self._within: list[Stage] = []
        self._share = 1.0
        if outer:
            left = max(1 - outer._promised, 0.0)
            self._share = _UNSTATED * left if share is None else min(share, left)
            outer._promised += self._share
            outer._within.append(self)

    def advance(self, done: float) -> None:
        """Say what share of it is done."""
        self._done = done

    @property
    def done(self) -> float:
        return min(self._done + sum(each._share * each.done for each in self._within), 1.0)

    def names(self) -> list[str]:
        """Its own, and those of the oldest stage that is open at each depth below."""
        below = [name for each in self._within[:1] for name in each.names()]
        return [self.name, *below] if self.name else below

    def close(self) -> None:
        for each in list(self._within):
            each.close()
        self.is_open = False
        if self.outer:
            self.outer._within.remove(self)
            self.outer._done += self._share


_current = ContextVar[Stage | None]("stage", default=None)
_lock = threading.Lock()


@contextlib.contextmanager
def stage(name: str = "", share: float | None = None, *, shown: bool = True) -> Iterator[Stage]:
    """`share` is about its part of the enclosing stage's time. Only the outermost's `shown` counts."""
    with _lock:
        own = Stage(name, share, _innermost(), shown and bool(name))
    _current.set(own)
    try:
        with _display(own) if own.shown and not own.outer else contextlib.nullcontext():
            yield own
    finally:
        with _lock:
            if own.is_open:  # That of a loop which was left early may be closed from outside.
                own.close()


def each(
    items: Collection[Item], share: float | None = None, name: Callable[[Item], str] | None = None
) -> Iterator[Item]:
    """The items, each in a stage with an equal part of the share."""
    with stage("", share):
        for item in items:
            with stage(name(item) if name else "", 1 / len(items)):
                yield item


def note(line: str) -> None:
    """A line that stays above the display, if there is one."""
    if (own := _innermost()) and own.shown:
        print(line, file=sys.stderr, flush=True)


def _innermost() -> Stage | None:
    found = _current.get()
    while found and not found.is_open:
        found = found.outer
    return found


class Clock:
    """Guesses the time left from the recent pace, since compiling and caches skew the start."""

    def __init__(self) -> None:
        self._readings: list[tuple[float, float]] = []

    def words(self, seconds: float, done: float) -> str:
        if done < _STARTED:
            return f"{done:.0%}"
        self._readings.append((seconds, done))
        then, before = self._readings[bisect.bisect(self._readings, (seconds / 4, 0.0))]
        if done <= before or seconds - then < (_SOONEST if done - before >= _TELLING else _LATEST):
            return f"{done:.0%}"
        left = (1 - done) * (seconds - then) / (done - before)
        if left < 55:
            return f"{done:.0%}, about {5 * max(round(left / 5), 1)} s left"
        if left < 90 * 60:
            return f"{done:.0%}, about {round(left / 60)} min left"
        return f"{done:.0%}, about {left / 3600:.1f} h left"


_Show = Callable[[str, float, str], None]
"""Takes the stage's name, the share that is done, and that in words."""


@contextlib.contextmanager
def _display(whole: Stage) -> Iterator[None]:
    """It has a thread of its own, so that the time left moves while the work is silent."""
    in_notebook = "ipykernel" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")
    is_bar = in_notebook or sys.stderr.isatty()
    began, clock, over = time.monotonic(), Clock(), threading.Event()

    def tick() -> None:
        due = 0.0 if is_bar else LINE_SECONDS
        while not over.wait(BAR_SECONDS):
            with _lock:
                names, done = whole.names(), min(whole.done, 0.99)
            words = clock.words(seconds := time.monotonic() - began, done)
            if seconds >= due:
                show(": ".join(dict.fromkeys(names)), done, words)
                due = 0.0 if is_bar else seconds + max(LINE_SECONDS, _LINE_GROWTH * seconds)

    with _cell() if in_notebook else _terminal() if is_bar else contextlib.nullcontext(_line) as show:
        ticker = threading.Thread(target=tick, name="tcgkit-progress", daemon=True)
        ticker.start()
        try:
            yield
        finally:
            over.set()
            ticker.join()


def _line(name: str, _done: float, words: str) -> None:
    print(f"{name}: {words}", file=sys.stderr, flush=True)


def _bar(name: str, done: float, words: str) -> Any:
    from rich import progress_bar, table, text  # Only a bar pays for these.

    row = table.Table.grid(padding=(0, 1))
    bar = progress_bar.ProgressBar(1.0, done, width=20)
    row.add_row(bar, text.Text(f"{words}  {name}", no_wrap=True, overflow="ellipsis"))
    return row


@contextlib.contextmanager
def _terminal() -> Iterator[_Show]:
    from rich import console, live

    screen = console.Console(stderr=True)
    with live.Live(console=screen, auto_refresh=False, transient=True, redirect_stdout=False) as shown:
        yield lambda *state: shown.update(_bar(*state), refresh=True)


@contextlib.contextmanager
def _cell() -> Iterator[_Show]:
    # Rich's own display would need ipywidgets, and leave an empty widget in the saved notebook.
    cell = sys.modules["IPython"].display.display({"text/plain": ""}, raw=True, display_id=True)
    try:
        yield lambda *state: cell.update(_bar(*state))
    finally:
        cell.update({"text/plain": ""}, raw=True)
