"""Verdicts on a whole table of figures, which allow for unfinished games and for the number of tests."""

import math
from collections.abc import Sequence
from typing import Any

from attrs import frozen

from tcgkit.stats import intervals
from tcgkit.stats.intervals import Estimate, Verdict

EVEN = 0.5


@frozen
class Band:
    """The values that are fine. One end may be infinite."""

    low: float = -math.inf
    high: float = math.inf

    @staticmethod
    def around(centre: float, tolerance: float) -> "Band":
        return Band(centre - tolerance, centre + tolerance)

    def side(self, value: float) -> int:
        """-1 below the band, 0 within it and 1 above."""
        return int(value > self.high) - int(value < self.low)

    def size(self, value: float) -> float:
        """How far off a value is, in tolerances: above 1 it is outside the band."""
        if math.isinf(self.low):
            return value / max(self.high, 1e-9)
        if math.isinf(self.high):
            return max(0.0, 2 - value / max(self.low, 1e-9))
        return abs(2 * value - self.low - self.high) / max(self.high - self.low, 1e-9)


@frozen
class Judgement:
    """A figure and its verdict. `withheld` means that capped or failed games could overturn a clear one."""

    figure: Estimate
    band: Band
    verdict: Verdict
    unfinished: int = 0
    withheld: bool = False

    @property
    def games_needed(self) -> int | None:
        if self.verdict != "undecided" or self.withheld:
            return None
        # A figure that only lost its verdict to the number of tests needs about as many games again.
        needed = intervals.games_needed(self.figure, self.band.low, self.band.high)
        return self.figure.count if needed == 0 else needed

    def columns(self, name: str) -> dict[str, Any]:
        needed = self.games_needed
        return columns(name, self.figure) | {
            "games": self.figure.count,
            "unfinished": self.unfinished,
            "verdict": self.verdict,
            "games_needed": math.nan if needed is None else needed,
        }


def columns(name: str, figure: Estimate) -> dict[str, float]:
    """A figure as three columns of a table, in the form that pages fold into one."""
    return {name: figure.estimate, f"{name}_low": figure.low, f"{name}_high": figure.high}


def judge(
    figures: Sequence[Estimate],
    band: Band,
    unfinished: Sequence[int] | None = None,
    worst: Sequence[Estimate] | None = None,
) -> list[Judgement]:
    """Verdicts on figures that are looked at together, with the false discovery rate of problems held to 5%.

    `worst` holds each figure's interval over all ways that its unfinished games might have ended. By default
    the figures are taken to be scores.
    """
    counts = unfinished or [0] * len(figures)
    worst = worst or [intervals.worst_case(*pair) for pair in zip(figures, counts, strict=True)]
    chances = intervals.q_values([_chance_if_fine(figure, band) for figure in figures])
    judgements = []
    for figure, count, stretched, chance in zip(figures, counts, worst, chances, strict=True):
        verdict = intervals.verdict(figure, band.low, band.high)
        if verdict == "a problem" and chance > intervals.ALPHA:
            verdict = "undecided"
        withheld = verdict not in ("undecided", intervals.verdict(stretched, band.low, band.high))
        judgements.append(Judgement(figure, band, "undecided" if withheld else verdict, count, withheld))
    return judgements


def _chance_if_fine(figure: Estimate, band: Band) -> float:
    side = band.side(figure.estimate)
    if not side:
        return 1.0
    edge, reach = (band.high, figure.low) if side > 0 else (band.low, figure.high)
    error = abs(figure.estimate - reach) / intervals.critical(figure.freedom)
    return intervals.p_value(figure.estimate - edge, error, figure.freedom)
