"""`rulings`, and how its result is shown."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
from matplotlib.figure import Figure

from tcgkit.arena.plans import Plan
from tcgkit.experiments import charts
from tcgkit.experiments.comparison import Comparison
from tcgkit.experiments.ranking import Ranked, rank_rulings
from tcgkit.experiments.results import Playing, Result, Section, Source, records
from tcgkit.experiments.verdicts import CHANGED, NEGLIGIBLE, UNDECIDED
from tcgkit.experiments.wording import differences_table, shift_text
from tcgkit.ruleset import Ruleset, load

GAMES = 10_000
_ADVICE = {
    CHANGED: "Clarify these, since findings rest on how they are read",
    UNDECIDED: "These need more games or replicates",
    NEGLIGIBLE: "Either reading gives much the same figures with these decks",
}


class RulingRanks(Result):
    """`ranking` has a row for each ruling and `options` one for each other option, the weightiest first.

    `comparison` holds every metric of every option.
    """

    def __init__(self, base: Ruleset, found: Ranked) -> None:
        self.base, self._found = base, found
        self.ranking, self.options, self.skipped = found.rulings, found.options, found.skipped
        self.comparison = Comparison(base, found.compared)
        self.errors = self.comparison.errors

    @property
    def title(self) -> str:
        return f"Open points of {self.base.title or self.base.name}"

    @property
    def method(self) -> str:
        return self._found.compared.plan.method("option")

    def plot(self) -> Figure:
        """For each option, the metric that it moves the most."""
        rows = self.options
        return charts.forest(rows, list(rows["metric"]), list(rows["ruling"] + "=" + rows["option"]))

    def summary(self) -> dict[str, Any]:
        ranks = {"rulings": records(self.ranking), "options": records(self.options), "skipped": self.skipped}
        return ranks | self.comparison.summary()

    def _sections(self, full: bool) -> list[Section]:
        lines = [
            f"{advice}: {', '.join(names)}."
            for verdict, advice in _ADVICE.items()
            if (names := list(self.ranking.loc[self.ranking["verdict"] == verdict, "ruling"]))
        ]
        lines += [f"{name} was not played: {cause}." for name, cause in self.skipped.items()]
        naming = ["ruling", "in_force", "option", "verdict", "metric"]
        cells = [[*row[naming], shift_text(row)] for _, row in self.options.iterrows()]
        table = pd.DataFrame(cells, columns=[*naming[:-1], "moves most", "by"])
        sections = [Section(lines=[*lines, *self.comparison.notes], table=table)]
        if full:
            metrics = self.comparison.metrics
            for _, row in self.options.iterrows():
                name = f"{row['ruling']}={row['option']}"
                table = differences_table(metrics[metrics["name"] == name], "metric")
                sections.append(Section(name, [row["about"]] if row["about"] else [], table))
        return sections


def rulings(
    ruleset: Source,
    *,
    only: str | Sequence[str] = (),
    games: int = GAMES,
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> RulingRanks:
    """Try every other option of every ruling, or of `only` some, and rank them by how much they change."""
    rules, names = load(ruleset), [only] if isinstance(only, str) else only
    with Plan(games=games, **playing).connected() as plan:
        result = RulingRanks(rules, rank_rulings(rules, plan, names))
    if out is not None:
        result.save(out)
    return result
