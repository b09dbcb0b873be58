"""The one estimator: a mean over games, or its paired difference from a baseline. Its unit is the deal."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from attrs import Factory, evolve, frozen
from numpy.typing import ArrayLike, NDArray

from tcgkit.stats.estimates import UNKNOWN, Estimate, Z, critical, proportion, student

Key = tuple[str, ...]
"""A measure: a metric's name alone, or a kind and what it is taken for, as in `("matchup", one, other)`."""
Floats = NDArray[np.float64]
Observed = tuple[ArrayLike, ArrayLike]
"""A value for each game, which is NaN if the game didn't finish, and each game's deal."""

IMAGINED_DEALS = 2
"""Deals that came out otherwise, so that a few which all agree don't pass for certainty."""

# What a deal contributes: 1 if it has a finished game, how many it has, and their total. Then the baseline's.
_DEALS, _GAMES, _TOTAL, _SIDE = range(4)
_WIDTH = 2 * _SIDE
_ROUNDING = 1e-12


class Moments(NamedTuple):
    """Of a difference, the deals and games are those of the side with fewer."""

    deals: int
    games: int
    mean: float
    variance: float  # of the mean, whatever the games of a deal have in common


@frozen(eq=False)
class Sums:
    """All that an interval needs. Sums add, so games can come in batches as long as no deal is split."""

    products: Floats = Factory(lambda: np.zeros((_WIDTH, _WIDTH)))
    unfinished: tuple[int, int] = (0, 0)  # of the games, and of the baseline's

    @staticmethod
    def of(games: Observed, baseline: Observed | None = None) -> "Sums":
        sides = [games] if baseline is None else [games, baseline]
        deals = [np.asarray(numbers) for _, numbers in sides]
        distinct, places = np.unique(np.concatenate(deals), return_inverse=True)
        rows, unfinished = np.zeros((_SIDE * len(sides), len(distinct))), [0, 0]
        for side, (given, _) in enumerate(sides):
            values = np.asarray(given, dtype=float)
            done = ~np.isnan(values)
            own = places[side * len(deals[0]) :][: len(values)][done]
            counts, totals = (np.bincount(own, x, len(distinct)) for x in (None, values[done]))
            rows[side * _SIDE : (side + 1) * _SIDE] = counts > 0, counts, totals
            unfinished[side] = len(values) - len(own)
        products = np.zeros((_WIDTH, _WIDTH))
        products[: len(rows), : len(rows)] = np.einsum("id,jd->ij", rows, rows)
        return Sums(products, (unfinished[0], unfinished[1]))

    @staticmethod
    def of_totals(totals: ArrayLike, games: ArrayLike, repeats: ArrayLike = 1) -> "Sums":
        """From each unit's total and its number of games, and how many units are like it."""
        rows = np.zeros((_WIDTH, np.size(totals)))
        rows[_DEALS], rows[_GAMES], rows[_TOTAL] = np.asarray(games) > 0, games, totals
        return Sums((rows * np.asarray(repeats)) @ rows.T)

    @staticmethod
    def of_products(
        deals: int, games: int, games_squared: int, total: float, cross: float, squares: float
    ) -> "Sums":
        """From sums over the deals. `cross` is that of each one's total times its games."""
        own = np.array([[deals, games, total], [games, games_squared, cross], [total, cross, squares]], float)
        return Sums(np.pad(own, (0, _SIDE)))

    def __add__(self, other: "Sums") -> "Sums":
        (a, b), (c, d) = self.unfinished, other.unfinished
        return Sums(self.products + other.products, (a + c, b + d))

    def side(self, *, baseline: bool = False) -> "Sums":
        """One side of a difference alone."""
        own = slice(_SIDE, _WIDTH) if baseline else slice(_SIDE)
        return Sums(np.pad(self.products[own, own], (0, _SIDE)), (self.unfinished[baseline], 0))

    def repeated(self, times: float) -> "Sums":
        """The same units, with each value taken for the mean of so many games."""
        scale = np.where(np.arange(_WIDTH) % _SIDE == _DEALS, 1.0, times)
        return Sums(self.products * np.outer(scale, scale), self.unfinished)

    def as_one_unit(self) -> "Sums":
        """The same games, taken to stand or fall together, as those of one replicate do."""
        row = np.concatenate([self.products[at, at : at + _SIDE] for at in (0, _SIDE)])
        row[::_SIDE] = row[::_SIDE] > 0
        return Sums(np.outer(row, row), self.unfinished)

    def estimate(self, *, rate: bool = False) -> Estimate:
        """`rate` says that each game's value is from 0 to 1."""
        deals, games, centre, variance = self.moments()
        if not games:
            return evolve(UNKNOWN, unfinished=sum(self.unfinished))
        if rate and not self.paired:
            worth = float(deals)
            if 0 < centre < 1 and variance < math.inf:
                # As many independent games as these are worth, with Korn and Graubard's correction.
                noise = variance + IMAGINED_DEALS * centre * (1 - centre) / deals**2
                worth = centre * (1 - centre) / noise * (Z / critical(deals - 1)) ** 2
            figure = proportion(centre, worth)
        else:
            least = IMAGINED_DEALS / max(deals, games / 2) ** 2
            figure = student(centre, math.sqrt(max(variance, least)), deals - 1, games)
        counted: dict[str, Any] = {"count": games, "deals": deals, "unfinished": sum(self.unfinished)}
        doubt = self._doubt(figure) if rate else figure.doubt
        return evolve(figure, **counted, doubt=doubt, constant=not rate and not variance)

    def moments(self) -> Moments:
        starts = (0, _SIDE) if self.paired else (0,)
        deals, games = (int(min(self.products[at, at + x] for at in starts)) for x in (_DEALS, _GAMES))
        if not games:
            return Moments(0, 0, math.nan, math.inf)
        centre, slopes = 0.0, np.zeros(_WIDTH)
        for at, sign in zip(starts, (1, -1), strict=False):
            count, total = self.products[at, at + _GAMES : at + _SIDE]
            centre += sign * float(total / count)
            slopes[at + _GAMES : at + _SIDE] = -sign * total / count**2, sign / count
        squares = float(slopes @ self.products @ slopes)
        if squares <= _ROUNDING * (abs(slopes) @ abs(self.products) @ abs(slopes)):
            squares = 0.0
        return Moments(deals, games, centre, squares * deals / (deals - 1) if deals > 1 else math.inf)

    @property
    def paired(self) -> bool:
        return bool(self.products[_SIDE, _SIDE] or self.unfinished[1])

    def _doubt(self, figure: Estimate) -> tuple[float, float]:
        counts = self.products[_DEALS, _GAMES], self.products[_SIDE, _SIDE + _GAMES]
        lost = sum(float(x / (x + count)) for x, count in zip(self.unfinished, counts, strict=True) if x)
        return (lost, lost) if self.paired else (lost * figure.low, lost * (1 - figure.high))


def pooled(replicates: Sequence[Sums], *, rate: bool = False) -> Estimate:
    """The wider of the interval over deals and that over replicates, which holds the noise of training too.

    A handful of replicates can agree by luck, so the interval over deals stays as a floor.
    """
    whole = sum(replicates, Sums())
    figure = whole.estimate(rate=rate)
    count, _, _, variance = sum((each.as_one_unit() for each in replicates), Sums()).moments()
    if count > 1:
        figure = figure.widened(critical(count - 1) * math.sqrt(variance), count - 1)
    return figure.within(-whole.paired, 1) if rate and figure.count else figure


def mean(values: ArrayLike, deals: ArrayLike | None = None, *, rate: bool = False) -> Estimate:
    """The mean of some games' values. Without `deals`, the games are independent."""
    return Sums.of((values, np.arange(np.size(values)) if deals is None else deals)).estimate(rate=rate)
