"""What all results share: one outline, shown as text, in a notebook, or as a page."""

import contextlib
import json
import textwrap
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, TypedDict

import pandas as pd
from attrs import frozen
from matplotlib.figure import Figure

from tcgkit import progress
from tcgkit.arena.plans import Plan
from tcgkit.display import pages
from tcgkit.display.notebooks import Displayed
from tcgkit.display.text_tables import text_table
from tcgkit.outputs import write_page
from tcgkit.ruleset import Ruleset
from tcgkit.runner.schedule import Deck

Source = str | Path | Ruleset

UNSETTLED_NOTE = (
    "Some figures were still moving when the bots' training stopped, so they have no verdict. "
    "A higher --effort gives them longer to settle."
)
_TEXT_WIDTH = 110


class Playing(TypedDict, total=False):
    """The keyword arguments that every experiment takes. Their defaults are those of `Plan`."""

    seed: int
    bots: Any
    decks: Deck | Sequence[Deck] | None
    replicates: int
    effort: float
    workers: int | None
    scheduler: Any
    cache: bool
    progress: bool


@frozen(eq=False)
class Section:
    """Some sentences and a table of text, under a heading. `folded` holds long texts and tables.

    Those at the start that are marked as `leads` come before the chart.
    """

    heading: str = ""
    lines: Sequence[str] = ()
    table: pd.DataFrame | None = None
    folded: Sequence[tuple[str, str | pd.DataFrame]] = ()
    leads: bool = False


class Experiment(Displayed):
    """The result of an experiment. `errors` counts its games that ended in error."""

    errors: int

    @property
    @abstractmethod
    def title(self) -> str:
        """What was tried."""

    @property
    @abstractmethod
    def method(self) -> str:
        """The games, bots and training behind the figures."""

    @abstractmethod
    def plot(self) -> Figure:
        """The main chart."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""

    @abstractmethod
    def _sections(self, full: bool) -> list[Section]:
        """The outline. A page has the full one."""

    def html(self) -> str:
        """A page that needs no other file."""
        first, rest = _around_the_chart(self._sections(True))
        values = {"title": self.title, "method": self.method, "plot": self.plot()}
        return pages.render("experiment.html", first=first, rest=rest, **values)

    def save(self, path: str | Path) -> Path:
        """Write the page to an `.html` file, or as `index.html` in a folder."""
        return write_page(path, self.html())

    def _outputs(self) -> Iterator[str | Figure]:
        first, rest = _around_the_chart(self._sections(False))
        if first:
            yield pages.render("experiment_body.html", sections=first, method="", bare=True)
        yield self.plot()
        yield pages.render("experiment_body.html", sections=rest, method=self.method, bare=True)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.title}>"

    def __str__(self) -> str:
        parts = [self.title]
        for section in self._sections(full=False):
            lines = [section.heading] if section.heading else []
            lines += [textwrap.fill(line, _TEXT_WIDTH, subsequent_indent="  ") for line in section.lines]
            lines += text_table(section.table) if section.table is not None and len(section.table) else []
            parts += ["\n".join(lines)] if lines else []
        return "\n\n".join([*parts, textwrap.fill(self.method, _TEXT_WIDTH)])


@contextlib.contextmanager
def running(title: str, plan: Plan) -> Iterator[Plan]:
    """The plan, checked and connected, under one display of progress."""
    with plan.checked().connected() as connected, progress.stage(title, shown=plan.progress):
        yield connected


def _around_the_chart(sections: list[Section]) -> tuple[list[Section], list[Section]]:
    first = list(takewhile(lambda each: each.leads, sections))
    return first, sections[len(first) :]


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """A table's rows for JSON, in which a missing or infinite number is null."""
    rows: list[dict[str, Any]] = json.loads(frame.to_json(orient="records", double_precision=15))
    return rows
