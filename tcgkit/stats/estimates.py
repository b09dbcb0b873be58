"""A figure with its 95% interval, and the arithmetic of such figures."""

import math

from attrs import evolve, frozen
from scipy import special

ALPHA = 0.05
Z = float(special.ndtri(1 - ALPHA / 2))


@frozen
class Estimate:
    """A figure, its 95% interval and the games behind it. Without games the figure is NaN."""

    estimate: float
    low: float
    high: float
    count: int
    deals: int = 0
    freedom: float = math.inf
    """Finite where a few units set the interval, which gives it Student's heavy tails."""
    unfinished: int = 0
    doubt: tuple[float, float] = (0.0, 0.0)
    """How much further down and up the unfinished games could stretch the interval."""
    constant: bool = False
    """Whether every deal gave the same value."""
    drift: float = math.nan
    """How far it moved when the bots' training last doubled, if that was measured."""
    allowance: float = 0.0
    """The most that the interval allows on one side for further training. More games don't lessen it."""
    settled: bool = True
    """False if it was still moving when the bots' training stopped."""

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    @property
    def why(self) -> str:
        """Why the figure or its interval is absent, if either is."""
        if math.isnan(self.estimate):
            return "no game finished" if self.unfinished else "no game measured it"
        return "" if math.isfinite(self.margin) else "too few games for an interval"

    def shifted(self, by: float) -> "Estimate":
        return evolve(self, estimate=self.estimate + by, low=self.low + by, high=self.high + by)

    def scaled(self, by: float) -> "Estimate":
        """The figure times a positive number."""
        doubt = self.doubt[0] * by, self.doubt[1] * by
        sizes = {name: getattr(self, name) * by for name in ("estimate", "low", "high", "drift", "allowance")}
        return evolve(self, **sizes, doubt=doubt)

    def within(self, least: float, most: float) -> "Estimate":
        """The interval without the values that the figure can't have."""
        return evolve(self, low=max(self.low, least), high=min(self.high, most))

    def widened(self, margin: float, freedom: float) -> "Estimate":
        """The interval, made to reach at least so far each way."""
        low, high = min(self.low, self.estimate - margin), max(self.high, self.estimate + margin)
        return evolve(self, low=low, high=high, freedom=freedom if margin > self.margin else self.freedom)

    def less(self, other: "Estimate") -> "Estimate":
        """The difference of figures from separate games, by Newcombe's method. Pair games where you can."""
        centre = self.estimate - other.estimate
        if math.isnan(centre):
            return UNKNOWN
        below = math.hypot(self.estimate - self.low, other.high - other.estimate)
        above = math.hypot(self.high - self.estimate, other.estimate - other.low)
        count, settled = self.count + other.count, self.settled and other.settled
        return Estimate(centre, centre - below, centre + above, count, settled=settled)

    def columns(self, name: str) -> dict[str, float]:
        """Three columns of a table, in the form that pages fold into one."""
        return {name: self.estimate, f"{name}_low": self.low, f"{name}_high": self.high}

    def to_data(self) -> dict[str, float | str | None]:
        """For JSON, which has neither NaN nor infinity."""
        figures = {"estimate": self.estimate, "low": self.low, "high": self.high, "count": self.count}
        figures |= {} if math.isnan(self.drift) else {"drift": self.drift, "allowance": self.allowance}
        data = {name: value if math.isfinite(value) else None for name, value in figures.items()}
        return {**data, "settled": self.settled, **({"why": self.why} if self.why else {})}


UNKNOWN = Estimate(math.nan, -math.inf, math.inf, 0)


def proportion(share: float, trials: float) -> Estimate:
    """Wilson's interval for a share of independent trials."""
    pull = Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = Z * math.sqrt(max(share * (1 - share), 0.0) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(share, min(share, centre - margin), max(share, centre + margin), int(trials)).within(0, 1)


def student(centre: float, error: float, freedom: float, count: int) -> Estimate:
    """Student's interval for a figure with this standard error."""
    margin = critical(freedom) * error if freedom > 0 else math.inf
    return Estimate(centre, centre - margin, centre + margin, count, freedom=freedom)


def critical(freedom: float) -> float:
    """How many standard errors a 95% interval reaches."""
    return float(special.stdtrit(freedom, 1 - ALPHA / 2))
