"""95% intervals over deals and replicates, verdicts against a tolerance, and false discovery control."""

import math
from typing import Literal

import numpy as np
from attrs import evolve, frozen
from numpy.typing import ArrayLike, NDArray
from scipy import special

ALPHA = 0.05
Z = float(special.ndtri(1 - ALPHA / 2))
IMAGINED_UNITS = 2

Verdict = Literal["a problem", "fine", "undecided"]


@frozen
class Estimate:
    """A figure, its 95% interval and the games behind it. Without games the figure is NaN.

    `freedom` is finite where a few replicates set the interval, which gives it Student's heavy tails.
    """

    estimate: float
    low: float
    high: float
    count: int
    freedom: float = math.inf

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def shifted(self, by: float) -> "Estimate":
        return evolve(self, estimate=self.estimate + by, low=self.low + by, high=self.high + by)

    def to_data(self) -> dict[str, float | None]:
        """For JSON, which has neither NaN nor infinity."""
        figures = {"estimate": self.estimate, "low": self.low, "high": self.high, "count": self.count}
        return {name: value if math.isfinite(value) else None for name, value in figures.items()}


UNKNOWN = Estimate(math.nan, -math.inf, math.inf, 0)


@frozen
class UnitSums:
    """What an interval needs from independent units (deals), each with a total over some games.

    Sums add, so a table can be read in batches as long as no unit is split between two.
    """

    units: float = 0
    games: float = 0
    total: float = 0
    games_squared: float = 0
    total_squared: float = 0
    product: float = 0

    @staticmethod
    def of(values: ArrayLike, units: ArrayLike | None = None) -> "UnitSums":
        """From one value a game and each game's unit. NaN marks a game that doesn't count."""
        totals = np.asarray(values, dtype=float)
        kept = ~np.isnan(totals)
        totals = totals[kept]
        games: NDArray[np.float64] = np.ones(len(totals))
        if units is not None:
            _, places = np.unique(np.asarray(units)[kept], return_inverse=True)
            totals, games = np.bincount(places, totals), np.bincount(places, games).astype(float)
        sums = games.sum(), totals.sum(), games @ games, totals @ totals, games @ totals
        return UnitSums(len(totals), *map(float, sums))

    def __add__(self, other: "UnitSums") -> "UnitSums":
        return UnitSums(
            self.units + other.units,
            self.games + other.games,
            self.total + other.total,
            self.games_squared + other.games_squared,
            self.total_squared + other.total_squared,
            self.product + other.product,
        )

    @property
    def variance(self) -> float:
        """Of the mean a game, allowing for any correlation within a unit."""
        if self.units < 2:
            return math.inf
        centre = self.total / self.games
        squares = self.total_squared - 2 * centre * self.product + centre**2 * self.games_squared
        return max(squares, 0.0) / self.games**2 * self.units / (self.units - 1)

    def mean(self) -> Estimate:
        if not self.games:
            return UNKNOWN
        return student(self.total / self.games, math.sqrt(self.variance), self.units - 1, int(self.games))

    def rate(self) -> Estimate:
        """For values from 0 to 1: Wilson's interval, for as many independent games as these are worth."""
        if not self.games:
            return Estimate(math.nan, 0.0, 1.0, 0)
        centre, variance = self.total / self.games, self.variance
        worth = self.units
        if 0 < centre < 1 and variance < math.inf:
            # Swapped seats can make nearly every deal come out even. Two imagined deals that don't keep a
            # few such games from passing for certainty.
            variance += IMAGINED_UNITS * centre * (1 - centre) / self.units**2
            # Korn and Graubard's correction, since the variance is itself estimated from the units.
            worth = centre * (1 - centre) / variance * (Z / critical(self.units - 1)) ** 2
        return Estimate(centre, *_wilson(centre, worth), int(self.games))


def mean(values: ArrayLike, units: ArrayLike | None = None) -> Estimate:
    """The mean a game, where games of one unit may be correlated. Give paired differences to compare."""
    return UnitSums.of(values, units).mean()


def rate(values: ArrayLike, units: ArrayLike | None = None) -> Estimate:
    """Like `mean`, for scores and shares: the interval stays within 0 to 1 and is never empty."""
    return UnitSums.of(values, units).rate()


def proportion(hits: float, count: float) -> Estimate:
    """A share of independent trials."""
    if not count:
        return Estimate(math.nan, 0.0, 1.0, 0)
    return Estimate(hits / count, *_wilson(hits / count, count), int(count))


def student(centre: float, error: float, freedom: float, count: int) -> Estimate:
    """Student's interval for a figure with this standard error."""
    margin = critical(freedom) * error if freedom > 0 else math.inf
    return Estimate(centre, centre - margin, centre + margin, count)


def over_replicates(figures: ArrayLike, count: int) -> Estimate:
    """From one figure for each independent training, so that the interval holds the noise of training too."""
    each = mean(figures)
    return Estimate(each.estimate, each.low, each.high, count)


def difference(one: Estimate, other: Estimate) -> Estimate:
    """`one` less `other`, for figures from separate games (Newcombe's method). Pair games where you can."""
    centre = one.estimate - other.estimate
    if math.isnan(centre):
        return UNKNOWN
    below = math.hypot(one.estimate - one.low, other.high - other.estimate)
    above = math.hypot(one.high - one.estimate, other.estimate - other.low)
    return Estimate(centre, centre - below, centre + above, one.count + other.count)


def verdict(figure: Estimate, low: float, high: float) -> Verdict:
    """Fine if the whole interval is from `low` to `high`, and a problem if none of it is."""
    if figure.low > high or figure.high < low:
        return "a problem"
    return "fine" if low <= figure.low and figure.high <= high else "undecided"


def worst_case(score: Estimate, unfinished: int) -> Estimate:
    """A score's interval, stretched to hold every way in which the unfinished games might have ended."""
    if not unfinished:
        return score
    lost = unfinished / (score.count + unfinished)
    return Estimate(score.estimate, score.low * (1 - lost), score.high * (1 - lost) + lost, score.count)


def games_needed(figure: Estimate, low: float, high: float) -> int | None:
    """About how many more games would settle a verdict if the estimate held. None if no number would."""
    gap = min(abs(figure.estimate - low), abs(figure.estimate - high))
    if not gap > 1e-9 or not math.isfinite(figure.margin):
        return None
    return max(0, math.ceil(figure.count * ((figure.margin / gap) ** 2 - 1)))


def p_value(centre: float, error: float, freedom: float) -> float:
    """The two-sided chance of a figure this far from 0 if the truth were 0."""
    if freedom <= 0 or math.isnan(centre) or not math.isfinite(error):
        return 1.0
    if error == 0:
        return float(centre == 0)
    return float(2 * special.stdtr(freedom, -abs(centre) / error))


def q_values(p_values: ArrayLike) -> NDArray[np.float64]:
    """Benjamini and Hochberg's adjustment: of the figures with q below 0.05, about 5% at most are false."""
    given = np.nan_to_num(np.asarray(p_values, dtype=float), nan=1.0)
    order = np.argsort(given)
    scaled = given[order] * len(given) / np.arange(1, len(given) + 1)
    adjusted = np.empty(len(given))
    adjusted[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return adjusted


def critical(freedom: float) -> float:
    """How many standard errors a 95% interval reaches."""
    return float(special.stdtrit(freedom, 1 - ALPHA / 2))


def _wilson(share: float, count: float) -> tuple[float, float]:
    if count <= 0:
        return 0.0, 1.0
    pull = Z**2 / count
    centre = (share + pull / 2) / (1 + pull)
    margin = Z * math.sqrt(max(share * (1 - share), 0.0) / count + pull / (4 * count)) / (1 + pull)
    return min(share, max(0.0, centre - margin)), max(share, min(1.0, centre + margin))
