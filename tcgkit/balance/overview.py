"""Several reports side by side, with an index page above their folders."""

import functools
import itertools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from attrs import frozen
from matplotlib.figure import Figure

from tcgkit.balance import folders, load
from tcgkit.balance.reports import Report
from tcgkit.display import charts, pages, style
from tcgkit.display.notebooks import Displayed
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.stats.estimates import UNKNOWN, Estimate
from tcgkit.stats.metrics import main_metric
from tcgkit.stats.seats import fair_share

_SHARES = {
    "first_score": "first player's score",
    "win_rate": "games won, where all play together",
    "draws": "games drawn",
    "unfinished": "games capped or failed",
    "skill": "trained bot's score against random",
    "luck": "part of a result that the deal decides",
    "comebacks": "wins that are comebacks",
    "clear_share": "part of a game until the winner is clear",
}
_COUNTS = {"turns": "turns a game", "decisions": "decisions a game", "lead_changes": "lead changes a game"}
MEASURES = _SHARES | _COUNTS | load.MEASURES
_CHARTED = ("first_score", "turns", "decisions", "comebacks", *load.MEASURES)
_CAUSES_NAMED = 3


@frozen(eq=False, repr=False, slots=False)
class Overview(Displayed):
    """Reports by the name of their folder."""

    reports: dict[str, Report]

    @property
    def errors(self) -> int:
        """How many games ended in error."""
        return sum(each.errors for each in self.reports.values())

    def table(self) -> pd.DataFrame:
        """One row for each measure of each game."""
        return pd.DataFrame(
            {"measure": key, "game": name}
            | figure.columns("value")
            | {"games": figure.count, "settled": figure.settled}
            for name, each in self.reports.items()
            for key, figure in _figures(each).items()
        )

    @property
    def charts(self) -> list[str]:
        """The names that `chart` takes."""
        measured = set(self.table().dropna(subset="value")["measure"])
        return [key for key in _CHARTED if key in measured]

    def chart(self, name: str) -> Figure:
        if name not in self.charts:
            raise mistake(unknown("chart", name, self.charts))
        table = self.table()
        table = table[table["measure"] == name].dropna(subset="value")
        shares = {fair_share(self.reports[game].study.ruleset) for game in table["game"]}
        if name == "first_score" and len(shares) == 1:
            return charts.intervals(table, list(table["game"]), "value", "", centre=shares.pop())
        return charts.bars(list(table["game"]), list(table["value"]), "", shares=name in _SHARES)

    def summary(self) -> dict[str, Any]:
        return {"reports": {name: each.summary() for name, each in self.reports.items()}}

    def html(self, *, linked: bool = False) -> str:
        written: dict[str, Callable[[float], str]] = {
            x: pages.percent if x in _SHARES else pages.number for x in MEASURES
        }
        return pages.render(
            "overview.html",
            title="Balance reports",
            overview=self,
            figures={name: _figures(each) for name, each in self.reports.items()},
            measures=MEASURES,
            written=written,
            heaviest=list(self._heaviest()) if len(self.reports) > 1 else [],
            load_measures=list(load.MEASURES),
            svgs=self._svgs,
            linked=linked,
        )

    def save(self, folder: str | Path) -> Path:
        """Write each report into a folder of its own, and give the path of the index."""
        parts = {f"charts/{name}.svg": svg for name, svg in self._svgs.items()}
        parts["tables/side_by_side.csv"] = pages.csv_text(self.table())
        below = {
            f"{name}/{x}": text for name, each in self.reports.items() for x, text in each.files().items()
        }
        return folders.save(folder, below | folders.contents(self.html(linked=True), self.summary(), parts))

    @functools.cached_property
    def _svgs(self) -> dict[str, str]:
        return {name: style.svg(self.chart(name)) for name in self.charts}

    def _heaviest(self) -> Iterator[dict[str, Any]]:
        """For each kind of load: the game that asks most, the next, and the rules that ask it."""
        for key in load.MEASURES:
            known = [x for x in self.reports.values() if x.study.load[key].estimate >= 0]
            ranked = sorted(known, key=lambda each: -each.study.load[key].estimate)
            if len(ranked) < 2 or not ranked[0].study.load[key].estimate:
                continue
            found = ranked[0].study
            causes = list(found.tracked["value"][:_CAUSES_NAMED]) if key == "values" else []
            if key in found.load_causes:
                rows = found.load_causes.nlargest(_CAUSES_NAMED, key)
                causes = list(rows["rule"][rows[key] > 0])
            top, second = (each.study.load[key] for each in ranked[:2])
            yield {
                "measure": load.MEASURES[key],
                "most": (ranked[0].title, top.estimate),
                "next": (ranked[1].title, second.estimate),
                "established": top.low > second.high,
                "causes": causes,
            }

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.reports.values()))

    def _outputs(self) -> Iterator[str | Figure]:
        for each in self.reports.values():
            yield from itertools.islice(each._outputs(), 1)


def _figures(made: Report) -> dict[str, Estimate]:
    found, measured = made.study, made.study.main.measured
    figures = {
        main_metric(found.ruleset): measured.estimate("first_score"),
        "luck": found.luck.share,
        "draws": measured.estimate("draw_rate"),
        "unfinished": measured.estimate("unfinished_rate"),
        "skill": found.rungs[0].score if found.rungs and not found.ruleset.cooperative else UNKNOWN,
        "turns": measured.estimate("mean_turns"),
        "decisions": measured.estimate("mean_decisions"),
    }
    figures |= found.drama_figures | found.load
    return {key: figures.get(key, UNKNOWN) for key in MEASURES if key in figures or key != "win_rate"}
