"""A card's peers: those of its pool that cost about as much. Every pool has a best card, so that is no fault.

A card stands out if it lies further from its peers than cards usually lie from theirs. All of it goes by
medians and leaves the card itself out, so that neither it nor a few others like it move the mark.
"""

import math
from collections.abc import Sequence

import numpy as np
from attrs import frozen
from scipy import stats

from tcgkit.stats.estimates import UNKNOWN, Estimate, critical, student
from tcgkit.stats.slopes import Ints
from tcgkit.stats.sums import Floats

_LEAST_SPREADS, _STRAYS = 2.5, 0.25
_FEWEST_PEERS, _ENOUGH_PEERS = 2, 8
_OWN_SPREAD_FROM = 30  # peers. A smaller pool takes the spread of all those of its source.
_MEDIAN_COST = math.pi / 2  # a median's variance over a mean's
_SPREAD_ERROR = 2.33  # of a variance by the median deviation, over that variance and the root of the count


@frozen
class Standing:
    """`usual` is what a card's peers are worth at its cost, and `bar` how far from that it may lie."""

    usual: Estimate = UNKNOWN
    bar: float = math.nan


def standings(values: Sequence[Estimate], costs: Floats, pools: Ints, tolerance: float) -> list[Standing]:
    """For the measured cards of one source. Cards without a cost have NaN, and are one another's peers."""
    worth = np.array([each.estimate for each in values])
    noise = np.array([(each.margin / critical(each.freedom)) ** 2 for each in values])
    usual, leverage, peer_noise = np.full((3, len(values)), np.nan)
    kin = (pools[:, None] == pools) & (np.isnan(costs)[:, None] == np.isnan(costs))
    np.fill_diagonal(kin, False)
    for card, others in enumerate(kin):
        apart = np.nan_to_num(costs - costs[card])
        if len(peers := _peers(np.flatnonzero(others), apart)):
            usual[card], leverage[card] = _at_own_cost(worth[peers], apart[peers])
            peer_noise[card] = _MEDIAN_COST * leverage[card] * noise[peers].mean()
    edges, found = worth - usual, []
    # The best of many lies further out. Were the edges normal, only `_STRAYS` cards would pass the bar.
    spreads = max(_LEAST_SPREADS, float(stats.norm.isf(_STRAYS / 2 / max(len(values), 1))))
    for card, others in enumerate(kin):
        if math.isnan(usual[card]):
            found.append(Standing())
            continue
        known = others if others.sum() >= _OWN_SPREAD_FROM else np.arange(len(values)) != card
        known = known & ~np.isnan(edges)
        spread = _spread(edges[known], (noise + peer_noise)[known])
        figure = student(float(usual[card]), math.sqrt(peer_noise[card]), math.inf, values[card].count)
        # Peers far from its cost say less of a card, even if their own values are known exactly.
        found.append(Standing(figure, max(tolerance, spreads * spread * math.sqrt(max(1, leverage[card])))))
    return found


def _peers(others: Ints, apart: Floats) -> Ints:
    """The nearest in cost: enough of them, and either all of its own cost or of several, to give a trend."""
    distances = np.abs(apart[others])
    for reach in np.unique(distances):
        peers: Ints = others[distances <= reach]
        is_enough = len(peers) >= min(_ENOUGH_PEERS, max(len(others), _FEWEST_PEERS))
        if is_enough and (not reach or np.ptp(apart[peers])):
            return peers
    return others[:0]


def _at_own_cost(worth: Floats, apart: Floats) -> tuple[float, float]:
    """What peers so far apart in cost say a card is worth, and the variance of that over a single peer's."""
    if not apart.any():
        return float(np.median(worth)), 1 / len(worth)
    runs, rises = apart[:, None] - apart, worth[:, None] - worth
    slope = np.median(rises[runs > 0] / runs[runs > 0])  # Theil and Sen's
    return float(np.median(worth - slope * apart)), float((1 + apart.mean() ** 2 / apart.var()) / len(worth))


def _spread(edges: Floats, noise: Floats) -> float:
    """The standard deviation that the edges would have without the noise of measuring them.

    Among few cards, that noise may happen to explain all, so it is taken off less its own standard error.
    """
    if not len(edges):
        return 0.0
    surely = np.median(noise) * max(1 - _SPREAD_ERROR / math.sqrt(len(edges)), 0.0)
    # The median deviation shrugs off other cards that stand out. Without any, the plain one is the steadier.
    deviation = min(stats.median_abs_deviation(edges, scale="normal"), math.sqrt(np.mean(edges**2)))
    return math.sqrt(max(deviation**2 - surely, 0.0))
