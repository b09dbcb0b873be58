"""`rulings`: the rulebook's open points, ranked by how much their other options change the game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
from matplotlib.figure import Figure

from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import label, written
from tcgkit.experiments import charts
from tcgkit.experiments.changes import Changes
from tcgkit.experiments.comparison import Comparison
from tcgkit.experiments.results import Experiment, Playing, Section, Source, records, running
from tcgkit.experiments.wording import differences_table, shift_text
from tcgkit.outputs import page_path
from tcgkit.ruleset import InputError, Ruleset, load, spelling
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.schedule import named_loadouts, with_players
from tcgkit.stats.verdicts import CHANGED, NEGLIGIBLE, UNDECIDED, UNSETTLED

GAMES = 10_000
_FIGURES = ["metric", "difference", "low", "high", "tolerance", "settled"]
_COLUMNS = ["ruling", "in_force", "option", "verdict", "impact", *_FIGURES, "about"]
_SMALLEST_UNIT = 1e-9
_ADVICE = {
    CHANGED: "Clarify these, since findings rest on how they are read",
    UNDECIDED: "These need more games, replicates or training",
    NEGLIGIBLE: "Either reading gives much the same figures with these decks",
}


class RulingRanks(Experiment):
    """`ranking` has a row for each ruling and `options` one for each other option, the weightiest first.

    `comparison` holds every metric of every option.
    """

    def __init__(self, base: Ruleset, plan: Plan, only: Sequence[str]) -> None:
        settings, self.skipped = _other_options(base, plan, only)
        variants = {key: base.tweak({name: option}) for key, (name, option) in settings.items()}
        self.base, self.comparison = (
            base,
            Comparison(Changes(base, variants, plan, cards=False), one_family=True),
        )
        self.errors, metrics, rows = self.comparison.errors, self.comparison.metrics, list[dict[str, Any]]()
        for key, (name, option) in settings.items():
            ruling = base.rulings[name]
            described = {"ruling": name, "in_force": written(ruling.default), "option": written(option)}
            rows.append(_most_telling(metrics[metrics["name"] == key]) | described | {"about": ruling.about})
        rows.sort(key=lambda row: (list(_ADVICE).index(row["verdict"]), -row["impact"]))
        self.options = pd.DataFrame(rows)[_COLUMNS]
        self.ranking = self.options.drop_duplicates("ruling", ignore_index=True)

    @property
    def title(self) -> str:
        return f"Open points of {self.base.title or self.base.name}"

    @property
    def method(self) -> str:
        return self.comparison.plan.method("option")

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
        naming = ["ruling", "in_force", "option"]
        cells = [
            [*row[naming], row["verdict"] if row["settled"] else UNSETTLED, row["metric"], shift_text(row)]
            for _, row in self.options.iterrows()
        ]
        table = pd.DataFrame(cells, columns=[*naming, "verdict", "moves most", "by"])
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
    players: int | None = None,
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> RulingRanks:
    """Try every other option of every ruling, or of `only` some, and rank them by how much they change."""
    rules, names = with_players(load(ruleset), players), [only] if isinstance(only, str) else only
    page = None if out is None else page_path(out)
    with running(f"Open points of {rules.name}", Plan(games=games, **playing)) as plan:
        result = RulingRanks(rules, plan, names)
    if page:
        result.save(page)
    return result


def _other_options(
    base: Ruleset, plan: Plan, only: Sequence[str]
) -> tuple[dict[str, tuple[str, Any]], dict[str, str]]:
    """By their labels, the options that these decks can play, and why they can't play the rest."""
    if not base.rulings:
        raise mistake(f"{base.name} has no rulings; declare its open points under `rulings:`")
    named_loadouts(base, plan.decks)
    settings, skipped = {}, {}
    for name in [spelling.match("ruling", each, base.rulings) for each in only] or base.rulings:
        for option in base.rulings[name].options:
            if option != base.rulings[name].default:
                try:
                    named_loadouts(base.tweak({name: option}), plan.decks)
                    settings[label({name: option})] = (name, option)
                except InputError as error:
                    skipped[label({name: option})] = error.problems[0].cause
    if not settings:
        causes = "".join(f"; {name}: {cause}" for name, cause in skipped.items())
        raise mistake(f"no ruling has another option that these decks can play{causes}")
    return settings, skipped


def _most_telling(metrics: pd.DataFrame) -> dict[str, Any]:
    """Of the metrics with the gravest verdict, the one that moved by the most tolerances."""
    verdict = next(each for each in _ADVICE if each in set(metrics["verdict"]))
    rows = metrics[metrics["verdict"] == verdict]
    rows = rows.assign(impact=rows["difference"].abs() / rows["tolerance"].clip(lower=_SMALLEST_UNIT))
    return {str(key): value for key, value in rows.iloc[int(rows["impact"].argmax())].items()}
