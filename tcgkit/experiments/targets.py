"""What a tuning aims at: a band for each of some figures."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from attrs import frozen

from tcgkit.arena.arenas import Arena
from tcgkit.arena.tolerances import negligible, tolerances
from tcgkit.experiments.levels import Levels, level_table
from tcgkit.experiments.wording import amount, level_text
from tcgkit.ruleset import spelling
from tcgkit.ruleset.problems import mistake
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import in_percent, metric_names
from tcgkit.stats.sums import Key
from tcgkit.stats.verdicts import FINE, PROBLEM, UNDECIDED, Band, judge

MET, MISSED = "met", "missed"
FRESH = "on fresh seeds"
MOST_UNFINISHED = 0.05
"""A setting can't meet a target by leaving more than this share of its games out of the figures."""
HOPELESS = 1000.0
"""The miss of a figure that can't be known."""


@frozen
class Target:
    """The band that a figure should lie in, and the unit in which a miss is counted.

    A figure that `is_lead` is taken less the average seat's score, in a game where a patch can move that.
    """

    key: Key
    band: Band
    unit: float
    is_lead: bool = False

    @property
    def name(self) -> str:
        """A metric's own, or such as `deck rush` and `matchup rush v wall`."""
        return f"{self.key[0]} {' v '.join(self.key[1:])}".strip() + " over the average" * self.is_lead

    @property
    def is_rate(self) -> bool:
        return in_percent(*self.key)

    @property
    def band_text(self) -> str:
        low, high = (amount(end, self.is_rate) for end in (self.band.low, self.band.high))
        if math.isinf(self.band.low):
            return f"at most {high}"
        return f"at least {low}" if math.isinf(self.band.high) else f"{low} to {high}"

    def of(self, found: Levels) -> Estimate:
        return found[self.key].shifted(-found.measured.par) if self.is_lead else found[self.key]

    def miss(self, value: float) -> float:
        """How far outside the band a value is, in tolerances."""
        return max(self.band.beyond(value), 0.0) / self.unit

    def is_off(self, figure: Estimate) -> bool:
        """Whether there is no estimate within the band, whatever the interval says."""
        return not figure.count or bool(self.band.side(figure.estimate))

    def verdict(self, figure: Estimate) -> str:
        """Once it has settled: met if the whole interval is in the band, and missed if none of it is."""
        return {FINE: MET, PROBLEM: MISSED}.get(judge([figure], self.band)[0].verdict, UNDECIDED)


def read_targets(arena: Arena, given: Mapping[str, Any]) -> list[Target]:
    """Targets from a number, which is widened by the metric's tolerance, or from `LO..HI` or a pair."""
    if not given:
        raise mistake("name a target, such as first_score=0.5")
    targets: list[Target] = []
    for key, value in given.items():
        metric = spelling.match("metric", key, metric_names(arena.ruleset))
        if metric not in arena.metrics:
            raise mistake(
                f"these games have no {metric}: a_score needs two decks or two bots, "
                "matchup_spread two decks or more, and deck_spread three or more"
            )
        if any(target.name == metric for target in targets):
            raise mistake(f"{metric} is given twice")
        ends = _ends(metric, value)
        if in_percent(metric) and not 0 <= ends[0] <= ends[-1] <= 1:
            raise mistake(f"{metric} lies between 0 and 1, so it can't be {value}")
        unit = negligible(tolerances(arena.ruleset), (metric,), sum(ends) / len(ends))
        slack = unit if len(ends) == 1 else 0.0
        targets.append(Target((metric,), Band(ends[0] - slack, ends[-1] + slack), unit or 1.0))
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


def total_miss(targets: Sequence[Target], found: Levels) -> float:
    """How far the estimates are from meeting every target. Zero meets them."""
    unfinished = found["unfinished_rate"].estimate
    if unfinished > MOST_UNFINISHED and all(target.name != "unfinished_rate" for target in targets):
        return HOPELESS * (1 + unfinished)
    return sum(x.miss(figure.estimate) if (figure := x.of(found)).count else HOPELESS for x in targets)


def check_targets(targets: Sequence[Target], found: Levels) -> pd.DataFrame:
    """Each target with its estimate and verdict."""
    return level_table((target.name, target.of(found)) for target in targets).assign(
        target_low=[target.band.low for target in targets],
        target_high=[target.band.high for target in targets],
        verdict=[target.verdict(target.of(found)) for target in targets],
    )


def targets_table(targets: Sequence[Target], sides: Mapping[str, Levels]) -> pd.DataFrame:
    """The same in words, with a column for each side. The verdict is on the last."""
    *_, found = sides.values()
    cells = [
        [
            target.name,
            *(level_text(target.of(side), target.is_rate) for side in sides.values()),
            target.verdict(target.of(found)),
            target.band_text,
        ]
        for target in targets
    ]
    return pd.DataFrame(cells, columns=["metric", *sides, "verdict", "target"])
