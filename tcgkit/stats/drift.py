"""What further training could still move, judged from what its last doubling did."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from attrs import evolve, frozen
from scipy import special

from tcgkit.stats.estimates import ALPHA, Estimate
from tcgkit.stats.metrics import DECK, MATCHUP, SEAT_SCORES
from tcgkit.stats.sums import Key, Moments

# tests/benchmarks/intervals.py checks these against bots that train far longer.
EITHER_WAY = 1.25
"""The allowance on both sides of a figure, in typical moves of its family."""
AHEAD = 0.5
"""The further allowance on the side that a figure moved to, in its own moves."""
UNSEEN = 0.25
"""Noise can hide a family's moves, so their mean square gets this many of its own standard errors added."""
LEAST_ALLOWANCE = {DECK: 0.03, MATCHUP: 0.042}
"""After a training of effort 4. No doubling shows the style that another seed would find."""
STILL_RATE, STILL_SHARE, STILL_NUMBER = 0.02, 0.05, 0.05
"""A rate is still within the first. A number is within the second times itself, or within the third."""


@frozen
class Move:
    """What the last doubling did to a figure, and the sampling variance. Any but a rate has a `level`."""

    size: float
    variance: float
    level: float | None = None
    least: float = 0.0  # its allowance, however still it stood

    @property
    def still(self) -> float:
        """The size that is not worth noting."""
        return STILL_RATE if self.level is None else max(STILL_SHARE * abs(self.level), STILL_NUMBER)

    @staticmethod
    def between(now: Moments, before: Moments) -> "Move":
        """From a rate at each checkpoint."""
        return Move(now.mean - before.mean, now.variance + before.variance)

    def less(self, other: "Move") -> "Move":
        """The move of the difference between two figures."""
        return Move(self.size - other.size, self.variance + other.variance, other.level, other.least)


UNMEASURED = Move(math.nan, math.inf)


@frozen
class Drift:
    """A figure's last move, and what its interval allows for more: `either_way`, and `ahead` on one side.

    A figure hasn't `settled` if it moved by more than is still, and by more than chance explains. It is
    `restless` if it probably did, which is reason enough to train on.
    """

    move: float
    either_way: float
    ahead: float
    settled: bool
    restless: bool

    def allow(self, figure: Estimate) -> Estimate:
        if not figure.count:
            return figure
        centre, reach = figure.estimate, self.either_way + abs(self.ahead)
        low = centre - math.hypot(centre - figure.low, self.either_way) + min(self.ahead, 0)
        high = centre + math.hypot(figure.high - centre, self.either_way) + max(self.ahead, 0)
        known = evolve(figure, drift=self.move, allowance=reach, constant=figure.constant and not reach)
        return evolve(known, low=low, high=high, settled=self.settled)


def least_allowance(key: Key, training: float, swing: float = 1.0) -> float:
    """It halves with each four doublings of the training. Under effort 2, the moves themselves are large.

    A deck's score follows the game's `swing`. A matchup is between two at any table.
    """
    least = LEAST_ALLOWANCE.get(key[0], 0.0) * (len(key) > 1) * (swing if key[0] == DECK else 1.0)
    return least * math.sqrt(math.sqrt(4 / max(training, 2)))


def family_drifts(moves: Sequence[Move]) -> list[Drift]:
    """The drifts of like figures. One that happens to stand still among others that move isn't believed."""
    known = [each for each in moves if math.isfinite(each.variance)]
    if not known:
        return [Drift(0.0, 0.0, 0.0, True, False)] * len(moves)
    # A figure with few games says little about how far its family moves.
    noise = fmean(each.variance for each in known)
    weights = [1 / (each.variance + noise) ** 2 if noise else 1.0 for each in known]
    typical = max(0.0, fmean([each.size**2 - each.variance for each in known], weights))
    typical += UNSEEN * fmean([each.variance for each in known], weights) * math.sqrt(2 / len(known))
    bar = float(special.ndtri(1 - ALPHA / 2 / len(known)))

    def drift(move: Move) -> Drift:
        size = move.size if math.isfinite(move.variance) else 0.0
        clear = abs(size) > bar * math.sqrt(move.variance)
        likely = size if clear or not size else size * typical / (typical + move.variance)
        restless = abs(likely) > move.still
        return Drift(
            size,
            max(EITHER_WAY * math.sqrt(typical), move.least),
            AHEAD * likely,
            not (clear and restless),
            restless,
        )

    return [drift(each) for each in moves]


def allowed(figures: Sequence[Estimate], moves: Sequence[Move]) -> list[Estimate]:
    """A family of figures, with intervals that hold what further training could move."""
    return [drift.allow(figure) for figure, drift in zip(figures, family_drifts(moves), strict=True)]


def drifts(moves: Mapping[Key, Move]) -> dict[Key, Drift]:
    """The drift of each measure. The rates of one kind, such as all matchups or all seats, are a family."""
    families = defaultdict[Key, list[Key]](list)
    for key, move in moves.items():
        # A matchup is there from both sides, which is no second piece of evidence.
        mirrored = len(key) > 2 and key[1] > key[2]
        kind = (key[0], str(mirrored)) if len(key) > 1 and move.level is None else key
        families[SEAT_SCORES if key[0] in SEAT_SCORES else kind].append(key)
    found = (zip(keys, family_drifts([moves[x] for x in keys]), strict=True) for keys in families.values())
    return {key: drift for family in found for key, drift in family}
