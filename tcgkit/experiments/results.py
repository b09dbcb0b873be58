"""What all results share: one outline, shown as text, in a notebook, or as a page."""

import json
import textwrap
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypedDict

import pandas as pd
from attrs import frozen
from matplotlib.figure import Figure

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
    """Some sentences and a table of text, under a heading. `folded` holds long texts and tables."""

    heading: str = ""
    lines: Sequence[str] = ()
    table: pd.DataFrame | None = None
    folded: Sequence[tuple[str, str | pd.DataFrame]] = ()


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
        values = {"title": self.title, "method": self.method, "sections": self._sections(True)}
        return pages.render("experiment.html", plot=self.plot(), bare=False, **values)

    def save(self, path: str | Path) -> Path:
        """Write the page to an `.html` file, or as `index.html` in a folder."""
        return write_page(path, self.html())

    def _outputs(self) -> Iterator[str | Figure]:
        yield pages.render(
            "experiment_body.html", sections=self._sections(False), method=self.method, bare=True
        )
        yield self.plot()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.title}>"

    def __str__(self) -> str:
        parts = [self.title]
        for section in self._sections(full=False):
            lines = [section.heading] if section.heading else []
            lines += [textwrap.fill(line, _TEXT_WIDTH, subsequent_indent="  ") for line in section.lines]
            lines += text_table(section.table) if section.table is not None and len(section.table) else []
            parts.append("\n".join(lines))
        return "\n\n".join([*parts, textwrap.fill(self.method, _TEXT_WIDTH)])


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """A table's rows for JSON, in which a missing or infinite number is null."""
    rows: list[dict[str, Any]] = json.loads(frame.to_json(orient="records", double_precision=15))
    return rows
