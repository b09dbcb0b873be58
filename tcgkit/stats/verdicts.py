"""Verdicts on figures against a tolerance, which allow for unfinished games and for the number of tests."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from attrs import frozen
from scipy import special

from tcgkit.stats.estimates import ALPHA, Estimate, critical

EVEN = 0.5
PROBLEM, FINE, UNDECIDED = "a problem", "fine", "undecided"
CHANGED, NEGLIGIBLE = "changed", "negligible"
UNSETTLED = "not settled"
FEWEST_DEALS = 30
"""Below this, a mean over deals is too far from normal for a verdict on a change."""

# To pass the correction for many tests, a figure must be about this many half-intervals from the line.
_CLEARANCE = 1.5
_LEAST_GROWTH = 0.2


@frozen
class Band:
    """A range of values. One end may be infinite."""

    low: float = -math.inf
    high: float = math.inf

    @staticmethod
    def around(centre: float, tolerance: float) -> "Band":
        return Band(centre - tolerance, centre + tolerance)

    def side(self, value: float) -> int:
        """-1 below the band, 0 within it and 1 above."""
        return int(value > self.high) - int(value < self.low)

    def beyond(self, value: float) -> float:
        """How far outside the band a value is. Within it, that is negative."""
        return max(self.low - value, value - self.high)

    def size(self, value: float) -> float:
        """How far off a value is, in tolerances: above 1 it is outside the band."""
        if math.isinf(self.low):
            return value / max(self.high, 1e-9)
        if math.isinf(self.high):
            return max(0.0, 2 - value / max(self.low, 1e-9))
        return abs(2 * value - self.low - self.high) / max(self.high - self.low, 1e-9)

    def chance(self, figure: Estimate) -> float:
        """The p-value of a figure, if the truth were at the band's nearest edge."""
        side = self.side(figure.estimate)
        reach = figure.estimate - figure.low if side > 0 else figure.high - figure.estimate
        if not side or not math.isfinite(reach):
            return 1.0
        errors = self.beyond(figure.estimate) / max(reach, 1e-12) * critical(figure.freedom)
        return float(2 * special.stdtr(figure.freedom, -errors))


ZERO = Band(0, 0)


@frozen
class Judgement:
    """A figure and its verdict. `withheld` means that capped or failed games could overturn a clear one."""

    figure: Estimate
    band: Band
    verdict: str
    withheld: bool = False
    growth: float | None = None
    """If more games could decide it: how many times those that it has, should the estimate hold."""

    @property
    def label(self) -> str:
        """The verdict for people, or why there is none."""
        return self.verdict if self.figure.settled else UNSETTLED

    @property
    def games_needed(self) -> int | None:
        return None if self.growth is None else math.ceil(self.growth * self.figure.count)

    def columns(self, name: str) -> dict[str, Any]:
        counts = {"games": self.figure.count, "unfinished": self.figure.unfinished}
        verdict = {"verdict": self.verdict, "settled": self.figure.settled}
        return {
            **self.figure.columns(name),
            **counts,
            **verdict,
            "games_needed": self.games_needed or math.nan,
        }


def judge(
    figures: Sequence[Estimate],
    bands: Band | Sequence[Band],
    *,
    changes: bool = False,
    weights: Sequence[float] | None = None,
) -> list[Judgement]:
    """Verdicts on figures that are looked at together, with the false discovery rate held to 5%.

    A level is fine if its whole interval is in its band, and a problem if none of it is. With `changes`, a
    difference is negligible if its whole interval is in its band, and else changed if none of it is zero.
    A figure that hasn't settled is undecided, wherever it lies.
    """
    own = [bands] * len(figures) if isinstance(bands, Band) else bands
    chances = [(ZERO if changes else band).chance(x) for x, band in zip(figures, own, strict=True)]
    found = q_values(chances, weights) < ALPHA
    clearance = _CLEARANCE if len(figures) > 1 else 1.0
    return [_judged(*each, changes, clearance) for each in zip(figures, own, found, strict=True)]


def q_values(chances: Sequence[float], weights: Sequence[float] | None = None) -> Any:
    """Benjamini and Hochberg's adjustment: of the figures with q below 0.05, about 5% at most are false.

    `weights` are the figures' parts in that allowance.
    """
    from scipy.stats import false_discovery_control  # slow to import, and `simulate` has no use for it

    parts = np.divide(weights, np.mean(weights)) if weights else 1
    return false_discovery_control(np.minimum(np.divide(chances, parts), 1))


def _judged(figure: Estimate, band: Band, discovered: bool, changes: bool, clearance: float) -> Judgement:
    (inside, outside), null = ((NEGLIGIBLE, CHANGED), ZERO) if changes else ((FINE, PROBLEM), band)

    if not figure.settled:
        return Judgement(figure, band, UNDECIDED)

    def verdict(low: float, high: float) -> str:
        if not figure.count or (changes and figure.deals < FEWEST_DEALS):
            return UNDECIDED
        if band.low <= low and high <= band.high:
            return inside
        return outside if discovered and (low > null.high or high < null.low) else UNDECIDED

    # A length that the rules fix may lie on the very edge of its band, where no number of games would do.
    fixed = figure.constant and not changes and figure.deals >= FEWEST_DEALS
    low, high = (figure.estimate, figure.estimate) if fixed else (figure.low, figure.high)
    if (found := verdict(low, high)) != UNDECIDED:
        withheld = verdict(low - figure.doubt[0], high + figure.doubt[1]) != found
        return Judgement(figure, band, UNDECIDED if withheld else found, withheld)
    gap = max(-band.beyond(figure.estimate), null.beyond(figure.estimate) / clearance)
    if not gap > figure.allowance + 1e-9 or not math.isfinite(figure.margin):
        return Judgement(figure, band, UNDECIDED)
    noise = (figure.margin**2 - figure.allowance**2) / (gap**2 - figure.allowance**2)
    times = max(noise, FEWEST_DEALS / max(figure.deals, 1) * changes)
    return Judgement(figure, band, UNDECIDED, growth=max(times - 1, _LEAST_GROWTH))
