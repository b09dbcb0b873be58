"""Progress: a bar in a terminal or a notebook, and elsewhere a line now and then on standard error."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

LINE_SECONDS, CELL_SECONDS = 5.0, 0.5
Advance = Callable[[float], None]


@contextlib.contextmanager
def progress_bar(title: str, shown: bool, games: int | None = None) -> Iterator[Advance]:
    """Gives a function to call with how many of the `games` are done or, without those, with what share."""
    in_notebook = "ipykernel" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")
    if not shown or not (in_notebook or sys.stderr.isatty()):
        if shown and not games:
            print(f"{title}...", file=sys.stderr)
        line = _every(LINE_SECONDS, lambda done: print(f"{title}: {done:,}/{games:,} games", file=sys.stderr))
        yield line if shown and games else lambda _done: None
        return
    from rich import console, progress  # Only a bar pays for these.

    name, screen = progress.TextColumn("{task.description}", markup=False), console.Console(stderr=True)
    count = "{task.completed:,}/{task.total:,} games" if games else "{task.percentage:.0f}%"
    columns = name, progress.BarColumn(), count, progress.TimeRemainingColumn()
    bar = progress.Progress(*columns, console=screen, transient=True, redirect_stdout=False)
    task = bar.add_task(title, total=games or 1)
    if not in_notebook:
        with bar:
            yield lambda done: bar.update(task, completed=done)
        return

    def redraw(done: float) -> None:
        bar.update(task, completed=done)
        cell.update(bar.make_tasks_table(bar.tasks))

    # Rich's own display would need ipywidgets, and leave an empty widget in the saved notebook.
    cell = sys.modules["IPython"].display.display({"text/plain": ""}, raw=True, display_id=True)
    try:
        yield _every(CELL_SECONDS, redraw)
    finally:
        cell.update({"text/plain": ""}, raw=True)


def _every(seconds: float, show: Advance) -> Advance:
    due = time.monotonic() + seconds

    def advance(done: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + seconds
            show(done)

    return advance
