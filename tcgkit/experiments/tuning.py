"""`tune`, how its result is shown, and the variant file that it writes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
from matplotlib.figure import Figure

from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import label, origin
from tcgkit.display.pages import Noted
from tcgkit.experiments import charts
from tcgkit.experiments.ledgers import METRIC, is_rate
from tcgkit.experiments.results import Playing, Result, Section, Source, records
from tcgkit.experiments.targets import MET, MISSED, MOST_UNFINISHED
from tcgkit.experiments.trials import Tuned, tune_ruleset
from tcgkit.experiments.wording import amount, level_text, targets_table
from tcgkit.outputs.rulesets import write_variant
from tcgkit.ruleset import Ruleset, load
from tcgkit.ruleset.problems import mistake

GAMES = 10_000
TRIALS = 30


class Tuning(Result):
    """`settings` is the change found, or None if nothing met the targets; `nearest` is there either way.

    `verdict` is met, undecided (the estimates are on target, but an interval is not) or missed.
    `confirmation` has the figures on fresh seeds, and `trials` the rough ones of the search.
    """

    def __init__(self, source: Source, base: Ruleset, found: Tuned) -> None:
        self._source, self.base, self._found = source, base, found
        self.verdict, self.nearest, self.errors = found.verdict, found.settings, found.errors
        self.settings = None if found.verdict == MISSED else found.settings
        self.confirmation, self.trials = found.confirmation, found.trials

    @property
    def title(self) -> str:
        return f"Tuning {self.base.title or self.base.name}"

    @property
    def method(self) -> str:
        scope = "every setting that can be played" if self._found.exhaustive else "chosen by Optuna"
        return f"Settings tried: {len(self.trials)}, {scope}. {self._found.plan.method('confirmation')}"

    def plot(self) -> Figure:
        """The trials by the size of their change, against each target."""
        return charts.trials(self.trials, self._found.targets, self.confirmation)

    def write(self, path: str | Path) -> Path:
        """Write the change as a variant file. It never replaces a file."""
        if self.settings is None:
            raise mistake("nothing met the targets, so there is no variant to write")
        given = [] if isinstance(self._source, Ruleset) else [self._source]
        if not (found := origin(self.base, *given, self.base.place.file, self.base.name)):
            cause = (
                f"no file holds the rules that were tuned; put {label(self.nearest)} in a variant's `set:`"
            )
            raise mistake(cause)
        source, earlier = found
        figures = "; ".join(f"{row['metric']} {level_text(row)}" for _, row in self.confirmation.iterrows())
        about = f"Found by tuning. On fresh seeds: {figures}. {self._found.plan.method('confirmation')}"
        return write_variant(source, earlier | self.settings, path, about)

    def summary(self) -> dict[str, Any]:
        tables = {"confirmation": records(self.confirmation), "trials": records(self.trials)}
        found = {"verdict": self.verdict, "settings": self.settings, "nearest": self.nearest}
        return {**found, **tables, "errors": self.errors}

    def _sections(self, full: bool) -> list[Section]:
        change = label(self.nearest)
        if self.verdict == MISSED:
            lines = [f"Nothing that was tried meets the targets. The nearest is {change or 'no change'}."]
            if (self.confirmation["verdict"] != MISSED).all():
                lines.append(f"It leaves more than {MOST_UNFINISHED:.0%} of its games unfinished.")
        else:
            lines = [f"The smallest change found is {change}." if change else "No change is needed."]
            if self.verdict != MET:
                lines.append("Its estimates are on target, but it takes more games or replicates to be sure.")
        others = [
            name for name in self._found.confirmations["setting"].unique() if name != (change or "no change")
        ]
        lines += [f"Also missed on fresh seeds: {'; '.join(others)}."] if others else []
        sections = [Section(lines=lines, table=targets_table(self.confirmation))]
        if full:
            metrics = [target.metric for target in self._found.targets]
            cells = [
                [
                    row["setting"],
                    Noted(f"{row['change']:.2f}"),
                    *(Noted(amount(row[m], is_rate(METRIC, m))) for m in metrics),
                ]
                for _, row in self.trials.sort_values(["miss", "change"]).iterrows()
            ]
            table = pd.DataFrame(cells, columns=["setting", "size of change", *metrics])
            sections.append(Section("Trials", ["Rough figures, from one replicate each."], table))
        return sections


def tune(
    ruleset: Source,
    vary: Mapping[str, Any],
    target: Mapping[str, Any],
    *,
    games: int = GAMES,
    trials: int = TRIALS,
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> Tuning:
    """The smallest change to the keys of `vary` that puts each metric of `target` where it is wanted.

    `vary` is as for `sweep`. A target is a number, give or take the metric's tolerance, or (low, high).
    `games` is for each confirmation. `out` gets the page; `.write(path)` writes the variant.
    """
    rules = load(ruleset)
    with Plan(games=games, **playing).connected() as plan:
        result = Tuning(ruleset, rules, tune_ruleset(rules, vary, target, plan, trials))
    if out is not None:
        result.save(out)
    return result
