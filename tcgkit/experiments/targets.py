"""What a tuning aims at: a band for each of some metrics."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from attrs import frozen

from tcgkit.experiments.ledgers import METRIC, SCORES, SPREADS, is_rate, metric_names
from tcgkit.experiments.verdicts import UNDECIDED, tolerance
from tcgkit.ruleset import Ruleset, spelling
from tcgkit.ruleset.problems import mistake

MET, MISSED = "met", "missed"
MOST_UNFINISHED = 0.05
"""A setting can't meet a target by leaving more than this share of its games out of the figures."""

_HOPELESS = 1000.0


@frozen
class Target:
    """The band that a metric should lie in, and the unit in which a miss is counted."""

    metric: str
    low: float
    high: float
    unit: float

    def miss(self, value: float) -> float:
        """How far outside the band a value is, in tolerances."""
        return max(self.low - value, value - self.high, 0.0) / self.unit


def read_targets(ruleset: Ruleset, given: Mapping[str, Any]) -> list[Target]:
    """Targets from a number, which is widened by the metric's tolerance, or from `LO..HI` or a pair."""
    if not given:
        raise mistake("name a target, such as first_score=0.5")
    targets: list[Target] = []
    for key, value in given.items():
        metric = spelling.match("metric", key, metric_names(ruleset))
        if any(target.metric == metric for target in targets):
            raise mistake(f"{metric} is given twice")
        ends = _ends(metric, value)
        if is_rate(METRIC, metric) and not 0 <= ends[0] <= ends[-1] <= 1:
            raise mistake(f"{metric} lies between 0 and 1, so it can't be {value}")
        unit = tolerance(METRIC, metric, sum(ends) / len(ends), ruleset.tolerances)
        slack = unit if len(ends) == 1 else 0.0
        targets.append(Target(metric, ends[0] - slack, ends[-1] + slack, unit or 1.0))
    return targets


def _ends(metric: str, value: Any) -> list[float]:
    parts = value.split("..") if isinstance(value, str) else value if isinstance(value, Sequence) else [value]
    try:
        ends = [float(part) for part in parts]
    except (TypeError, ValueError):
        ends = []
    if len(ends) not in (1, 2) or not all(map(math.isfinite, ends)) or ends[0] > ends[-1]:
        raise mistake(f"the target for {metric} is a number or LO..HI, not '{spelling.shorten(str(value))}'")
    return ends


def total_miss(targets: Sequence[Target], figures: pd.DataFrame) -> float:
    """How far the estimates of `measure` are from meeting every target. Zero meets them."""
    estimates = figures["estimate"]
    unfinished = estimates["unfinished_rate"]
    if unfinished > MOST_UNFINISHED and all(target.metric != "unfinished_rate" for target in targets):
        return _HOPELESS * (1 + float(unfinished))
    for target in targets:
        if target.metric not in estimates.index and target.metric in (*SCORES, *SPREADS) and unfinished < 1:
            raise mistake(
                f"these games have no {target.metric}: a_score needs two decks or two bots, "
                "matchup_spread two decks or more, and deck_spread three or more"
            )
    return sum(
        target.miss(estimates[target.metric]) if target.metric in estimates.index else _HOPELESS
        for target in targets
    )


def check_targets(targets: Sequence[Target], figures: pd.DataFrame) -> pd.DataFrame:
    """Each target with its estimate: met if the interval is in the band, missed if the estimate is not."""
    rows = figures.reindex([target.metric for target in targets]).reset_index()
    rows["target_low"], rows["target_high"] = [t.low for t in targets], [t.high for t in targets]
    doubt = rows["metric"].isin(SCORES) * figures["estimate"]["unfinished_rate"]
    inside = (rows["low"] - doubt >= rows["target_low"]) & (rows["high"] + doubt <= rows["target_high"])
    near = rows["estimate"].between(rows["target_low"], rows["target_high"])
    return rows.assign(
        verdict=[
            MET if sure else UNDECIDED if likely else MISSED
            for sure, likely in zip(inside, near, strict=True)
        ]
    )
