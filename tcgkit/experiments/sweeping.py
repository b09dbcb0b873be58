"""Every value of one or two keys, on the same deals."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import pandas as pd
from attrs import frozen

from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import Span, label, spans
from tcgkit.experiments.estimates import measure
from tcgkit.experiments.targets import Target, check_targets, read_targets, total_miss
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.problems import mistake

MOST_POINTS = 1000
_COLUMNS = ("metric", "estimate", "low", "high", "deals")


@frozen(eq=False)
class Swept:
    """A row for each point and metric. With targets, the nearest point and its figures on fresh seeds."""

    plan: Plan
    spans: list[Span]
    columns: list[str]
    table: pd.DataFrame
    best: dict[str, Any] | None
    confirmation: pd.DataFrame | None
    errors: int


def sweep_ruleset(base: Ruleset, keys: Mapping[str, Any], plan: Plan, wanted: Mapping[str, Any]) -> Swept:
    """Measure each point. All the settings are checked before any is played."""
    if len(keys) not in (1, 2):
        raise mistake(f"a sweep takes one or two keys, such as KEY=1..5, not {len(keys)}")
    plan, axes = plan.checked(), spans(base, keys)
    targets = read_targets(base, wanted) if wanted else []
    grid = list(product(*(axis.values for axis in axes)))
    if len(grid) > MOST_POINTS:
        raise mistake(f"this sweep has {len(grid):,} points, over the limit of {MOST_POINTS:,}")
    points = [{axis.key: value for axis, value in zip(axes, values, strict=True)} for values in grid]
    rulesets = [base.tweak(point) for point in points]
    # A parameter may have the name of one of the table's own columns.
    columns = [f"{axis.key}_" if axis.key in _COLUMNS else axis.key for axis in axes]
    figures, rows, errors = [], [], 0
    for point, ruleset in zip(points, rulesets, strict=True):
        found, failed = measure(ruleset, plan)
        figures.append(found)
        errors += failed
        rows.append(found.reset_index().assign(**dict(zip(columns, point.values(), strict=True))))
        shown = ", ".join(f"{name} {value:.3f}" for name, value in found["estimate"].head(2).items())
        plan.say(f"{len(figures)} of {len(points)}, {label(point)}: {shown}")
    table = pd.concat(rows, ignore_index=True)[[*columns, *_COLUMNS]]
    if not targets:
        return Swept(plan, axes, columns, table, None, None, errors)
    best = min(range(len(points)), key=lambda index: _distance(targets, figures[index]))
    plan.say(f"Confirming {label(points[best])} on fresh seeds")
    found, failed = measure(rulesets[best], plan.fresh("confirmation"))
    return Swept(plan, axes, columns, table, points[best], check_targets(targets, found), errors + failed)


def _distance(targets: Sequence[Target], figures: pd.DataFrame) -> tuple[float, float]:
    """Of the points that meet the targets, the one nearest to their middles comes first."""
    estimates = figures["estimate"]
    off_centre = sum(abs(estimates.get(t.metric, 0.0) - (t.low + t.high) / 2) / t.unit for t in targets)
    return total_miss(targets, figures), off_centre
