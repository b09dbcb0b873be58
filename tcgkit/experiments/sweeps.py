"""`sweep`, and how its result is shown."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
from matplotlib.figure import Figure

from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import label, written
from tcgkit.experiments import charts
from tcgkit.experiments.ledgers import SCORES, SPREADS
from tcgkit.experiments.results import Playing, Result, Section, Source, records
from tcgkit.experiments.sweeping import Swept, sweep_ruleset
from tcgkit.experiments.wording import level_text, targets_table
from tcgkit.ruleset import Ruleset, load
from tcgkit.ruleset.problems import mistake, unknown

GAMES = 10_000


class Sweep(Result):
    """`table` has a row for each point and metric. With a target, `best` is the nearest point."""

    def __init__(self, base: Ruleset, found: Swept) -> None:
        self.base, self._found, self.errors = base, found, found.errors
        self.table, self.best, self.confirmation = found.table, found.best, found.confirmation

    @property
    def title(self) -> str:
        return (
            f"{self.base.title or self.base.name} by {' and '.join(span.key for span in self._found.spans)}"
        )

    @property
    def method(self) -> str:
        return self._found.plan.method("point")

    def plot(self, *metrics: str) -> Figure:
        """Curves with bands for one key, or heat maps for two, of these metrics or of the main ones."""
        for name in metrics:
            if name not in set(self.table["metric"]):
                raise mistake(unknown("metric", name, self.table["metric"]))
        found, shown = self._found, list(metrics) or self._main_metrics()
        if len(found.spans) == 1:
            return charts.curves(self.table, found.columns[0], found.spans[0], shown)
        return charts.heat_maps(self.table, found.columns, found.spans, shown)

    def summary(self) -> dict[str, Any]:
        keys = [span.key for span in self._found.spans]
        points = [
            {
                "settings": dict(zip(keys, records(rows[self._found.columns])[0].values(), strict=True)),
                "metrics": {
                    row.pop("metric"): row for row in records(rows.drop(columns=self._found.columns))
                },
            }
            for _, rows in self.table.groupby(self._found.columns, sort=False)
        ]
        confirmation = None if self.confirmation is None else records(self.confirmation)
        found = {"keys": keys, "points": points, "best": self.best, "confirmation": confirmation}
        return found | {"errors": self.errors}

    def _main_metrics(self) -> list[str]:
        wanted = [*SCORES, "mean_turns", SPREADS[0]]
        wanted += [] if self.confirmation is None else list(self.confirmation["metric"])
        seen = self.table.groupby("metric", sort=False)["estimate"].max()
        return [
            str(name) for name, most in seen.items() if name in wanted or (name == "unfinished_rate" and most)
        ]

    def _sections(self, full: bool) -> list[Section]:
        columns = self._found.columns
        metrics = list(self.table["metric"].unique()) if full else self._main_metrics()
        cells = []
        for point, rows in self.table.groupby(columns, sort=False):
            texts = {row["metric"]: level_text(row) for _, row in rows.iterrows()}
            cells.append([*map(written, point), *(texts.get(name, "") for name in metrics)])
        sections = [Section(table=pd.DataFrame(cells, columns=[*columns, *metrics]))]
        if self.best is not None and self.confirmation is not None:
            sections.append(
                Section(f"Nearest to the target: {label(self.best)}", (), targets_table(self.confirmation))
            )
        return sections


def sweep(
    ruleset: Source,
    keys: Mapping[str, Any],
    *,
    games: int = GAMES,
    target: Mapping[str, Any] | None = None,
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> Sweep:
    """Every value of one or two keys, as in `{"life": range(5, 10)}` or `{"life": "5..9"}`.

    `games` is for each point. With a `target`, as for `tune`, the nearest point is confirmed on fresh seeds.
    """
    rules = load(ruleset)
    with Plan(games=games, **playing).connected() as plan:
        result = Sweep(rules, sweep_ruleset(rules, keys, plan, target or {}))
    if out is not None:
        result.save(out)
    return result
