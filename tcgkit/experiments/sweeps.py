"""`sweep`: every value of one or two keys, on the same deals."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import label, written
from tcgkit.display.pages import MISSING, Noted, percent
from tcgkit.experiments import charts
from tcgkit.experiments.levels import COLUMNS, Levels, unclashing
from tcgkit.experiments.results import UNSETTLED_NOTE, Experiment, Playing, Section, Source, records, running
from tcgkit.experiments.scaling import scaling_text
from tcgkit.experiments.spans import spans
from tcgkit.experiments.targets import FRESH, Target, check_targets, read_targets, targets_table, total_miss
from tcgkit.experiments.wording import level_text
from tcgkit.outputs import page_path
from tcgkit.ruleset import Ruleset, load
from tcgkit.ruleset.model import PLAYERS
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.runner.schedule import with_players
from tcgkit.stats.metrics import SCORES, SEAT_SCORES, in_percent
from tcgkit.stats.seats import fair_share
from tcgkit.stats.verdicts import EVEN

GAMES = 10_000
MOST_POINTS = 1000


class Sweep(Experiment):
    """`table` has a row for each point and metric, and `notes` says why any is missing.

    With a target, `best` is the nearest point, and `confirmation` has its figures on fresh seeds.
    """

    def __init__(self, base: Ruleset, keys: Mapping[str, Any], plan: Plan, wanted: Mapping[str, Any]) -> None:
        if len(keys) not in (1, 2):
            raise mistake(f"a sweep takes one or two keys, such as KEY=1..5, not {len(keys)}")
        self.base, self._plan, self._spans = base, plan, spans(base, keys)
        grid = list(product(*(span.values for span in self._spans)))
        if len(grid) > MOST_POINTS:
            raise mistake(f"this sweep has {len(grid):,} points, over the limit of {MOST_POINTS:,}")
        self._keys = [span.key for span in self._spans]
        self._columns = unclashing(self._keys, COLUMNS)
        self._points = [dict(zip(self._keys, values, strict=True)) for values in grid]
        # All the settings are checked before any is played.
        rulesets = [base.tweak(point) for point in self._points]
        home = Arena.of(plan, base)
        widest = max(map(home.under, rulesets), key=lambda each: len(each.metrics))
        self._targets, self._levels = read_targets(widest, wanted) if wanted else [], list[Levels]()
        self._fair = [np.nan if each.cooperative else fair_share(each) for each in rulesets]
        played = plan.side_by_side(
            lambda at: Levels.of(home.under(rulesets[at])),
            range(len(grid)),
            lambda at: label(self._points[at]),
            len(grid) / (len(grid) + 2 * bool(wanted)),
        )
        for point, found in zip(self._points, played, strict=True):
            self._levels.append(found)
            shown = ", ".join(f"{name} {found[name].estimate:.3f}" for name in found.known[:2])
            plan.say(f"{len(self._levels)} of {len(grid)}, {label(point)}: {shown}")
        rows = [
            (*values, *row)
            for values, found in zip(grid, self._levels, strict=True)
            for row in found.table(found.known).itertuples(index=False)
        ]
        self.table = pd.DataFrame(rows, columns=[*self._columns, *COLUMNS])
        self.errors, self.notes = sum(each.errors for each in self._levels), self._absences()
        self.best: dict[str, Any] | None = None
        self.confirmation: pd.DataFrame | None = None
        if not self.table["settled"].all():
            self.notes.append(UNSETTLED_NOTE)
        if self._targets:
            self._confirm(rulesets)

    def _confirm(self, rulesets: Sequence[Ruleset]) -> None:
        targets = self._targets
        known = [n for n, found in enumerate(self._levels) if all(x.of(found).count for x in targets)]
        if not known:
            names = " and ".join(target.name for target in targets)
            self.notes.append(f"No point is nearest to the target, since none has a figure for {names}.")
            return
        best = min(known, key=lambda index: _distance(targets, self._levels[index]))
        self.best = self._points[best]
        with progress.stage(f"Confirming {label(self.best)} on fresh seeds"):
            fresh = Arena.of(self._plan.fresh("confirmation"), self.base)
            self._confirmed = Levels.of(fresh.under(rulesets[best]))
        self.confirmation = check_targets(targets, self._confirmed)
        self.errors += self._confirmed.errors

    def _absences(self) -> list[str]:
        places = defaultdict[tuple[str, str], list[str]](list)
        for point, found in zip(self._points, self._levels, strict=True):
            for why in dict.fromkeys(filter(None, map(found.why, found.metrics))):
                metrics = ", ".join(name for name in found.metrics if found.why(name) == why)
                places[metrics, why].append(label(point))
        return [
            f"At {'; '.join(at)}, {metrics} can't be known: {why}." for (metrics, why), at in places.items()
        ]

    @property
    def title(self) -> str:
        return f"{self.base.title or self.base.name} by {' and '.join(self._keys)}"

    @property
    def method(self) -> str:
        return self._plan.method("point")

    def plot(self, *metrics: str) -> Figure:
        """Curves with bands for one key, or heat maps for two, of these metrics or of the main ones."""
        for name in metrics:
            if name not in set(self.table["metric"]):
                raise mistake(unknown("metric", name, self.table["metric"]))
        shown, fair = list(metrics) or self._main_metrics(), self._fair_by_row()
        if len(self._spans) == 1:
            return charts.curves(self.table, fair, self._columns[0], self._spans[0], shown)
        if not metrics and "seat_spread" in shown:  # A map for each seat would be too many.
            shown = [name for name in shown if name not in SEAT_SCORES[1:]]
        return charts.heat_maps(self.table, fair, self._columns, self._spans, shown)

    def summary(self) -> dict[str, Any]:
        points = [
            {"settings": point, "metrics": {row.pop("metric"): row for row in records(x.table(x.known))}}
            for point, x in zip(self._points, self._levels, strict=True)
        ]
        confirmation = None if self.confirmation is None else records(self.confirmation)
        found = {"keys": self._keys, "points": points, "best": self.best, "confirmation": confirmation}
        return found | {"errors": self.errors, "notes": self.notes}

    def _fair_by_row(self) -> pd.Series:
        """The fair share for each row of the table that is a side's score, and NaN for the others."""
        shares = np.repeat(self._fair, [len(each.known) for each in self._levels])
        return pd.Series(shares).where(self.table["metric"].isin(SCORES))

    def _in_order(self) -> list[str]:
        """Every metric that some point has. Those that come with more players stand beside their like."""
        ranked = sorted(self._levels, key=lambda each: -len(each.known))
        return list(dict.fromkeys(name for each in ranked for name in each.known))

    def _main_metrics(self) -> list[str]:
        wanted = [
            *SCORES,
            "seat_spread",
            "mean_turns",
            "matchup_spread",
            *(target.name for target in self._targets),
        ]
        seen = self.table.groupby("metric", sort=False)["estimate"].max()
        return [x for x in self._in_order() if x in wanted or (x == "unfinished_rate" and seen[x])]

    def _sections(self, full: bool) -> list[Section]:
        metrics = self._in_order() if full else self._main_metrics()
        cells = [
            [
                *map(written, point.values()),
                *(
                    level_text(found[x], in_percent(x)) if x in found.metrics else Noted(MISSING)
                    for x in metrics
                ),
            ]
            for point, found in zip(self._points, self._levels, strict=True)
        ]
        table = pd.DataFrame(cells, columns=[*self._keys, *metrics])
        if set(self._fair) - {EVEN} and np.isfinite(self._fair).all():
            shares = pd.Series([Noted(percent(each)) for each in self._fair])
            table.insert(len(self._keys), "fair share", shares, allow_duplicates=True)
        sections = [Section(lines=self._scaling(), leads=True), Section(lines=self.notes, table=table)]
        if self.best is not None:
            table = targets_table(self._targets, {FRESH: self._confirmed})
            sections.append(Section(f"Nearest to the target: {label(self.best)}", (), table))
        return sections

    def _scaling(self) -> list[str]:
        """For a sweep over the number of players: whether the seats, or the difficulty, are right at each."""
        if self._keys != [PLAYERS] or PLAYERS in self.base.params:
            return []
        return [
            scaling_text(self.base.tweak(point), found)
            for point, found in zip(self._points, self._levels, strict=True)
            if found.measured.has("mean_turns")
        ]


def sweep(
    ruleset: Source,
    keys: Mapping[str, Any],
    *,
    games: int = GAMES,
    target: Mapping[str, Any] | None = None,
    players: int | None = None,
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> Sweep:
    """Every value of one or two keys, as in `{"life": range(5, 10)}` or `{"life": "5..9"}`.

    `games` is for each point. With a `target`, as for `tune`, the nearest point is confirmed on fresh seeds.
    """
    rules = with_players(load(ruleset), players)
    page = None if out is None else page_path(out)
    with running(f"Sweeping {rules.name}", Plan(games=games, **playing)) as plan:
        result = Sweep(rules, keys, plan, target or {})
    if page:
        result.save(page)
    return result


def _distance(targets: Sequence[Target], found: Levels) -> tuple[float, float]:
    """Of the points that meet the targets, the one nearest to their middles comes first."""
    off_centre = sum(abs(x.of(found).estimate - (x.band.low + x.band.high) / 2) / x.unit for x in targets)
    return total_miss(targets, found), off_centre
