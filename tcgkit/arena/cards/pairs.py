"""Pairs of cards that are worth more together than apart: a search of all pairs, and a test of a few."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from attrs import frozen
from scipy import sparse

from tcgkit.arena.cards.pools import FEWEST_TIMES, TAKEN, CardPool, Holding
from tcgkit.stats.slopes import Slopes, Sparse, cross, weighted
from tcgkit.stats.sums import Floats

CardPair = tuple[Holding, Holding]
_LEAST_SIGN = 3.0  # standard errors


@frozen
class Lead:
    """A pair that looks good in one sample, by `sign` standard errors. Among so many, most are chance."""

    pair: CardPair
    sign: float


def leads(pools: Sequence[CardPool], among: Collection[Holding], least: float, most: int) -> list[CardPair]:
    """The likeliest pairs to add `least` to the score: so many by luck, and so many by all that was taken.

    What bots chose to take is no proof, but it is far more plentiful, and only a fresh test gives a verdict.
    """
    by_luck = [x for pool in pools for x in _search(pool, pool.luck, among, least, most)]
    by_takes = [
        x for pool in pools if pool.source == TAKEN for x in _search(pool, pool.held, among, least, most)
    ]
    best = (sorted(found, key=lambda each: -each.sign)[:most] for found in (by_luck, by_takes))
    return list(dict.fromkeys(each.pair for found in best for each in found))


def extras(pool: CardPool, pairs: Sequence[CardPair]) -> dict[CardPair, Floats]:
    """For each of the pool's pairs that chance gave often enough, a figure for each game of the sample.

    Their mean is the score that a copy of each adds beyond what the two add apart.
    """
    columns = {pool.holding(column): int(column) for column in pool.measured}
    own = [pair for pair in pairs if set(pair) <= set(columns)]
    members = list(dict.fromkeys(columns[each] for pair in own for each in pair))
    if not own:
        return {}
    width = len(pool.cards)
    given = dict(zip(members, (pool.luck[:, members] > 0).toarray().T, strict=True))
    own = [(a, b) for a, b in own if (given[columns[a]] & given[columns[b]]).sum() >= FEWEST_TIMES]
    # A second copy may add less than the first, and without the squares that would pass for a pair.
    terms = [pool.luck_in_both(columns[a], columns[b]) for a, b in own]
    terms += [pool.luck_in_both(each, each) for each in members]
    mix = np.eye(width + len(terms))
    if pool.mix is not None:
        mix[:width, :width] = pool.mix
    fit = Slopes.of(sparse.hstack([pool.luck, sparse.csr_array(np.array(terms).T)]), pool.surplus, mix)
    figures = fit.by_unit(np.eye(len(own), len(mix), width), pool.games, len(pool.replicates))
    return dict(zip(own, figures, strict=True))


def _search(
    pool: CardPool, counts: Sparse, among: Collection[Holding], least: float, most: int
) -> Iterator[Lead]:
    """What is left of the score once each card has its own slope, set against each product of two."""
    columns = [int(column) for column in pool.measured if pool.holding(column) in among]
    if len(columns) < 2:
        return
    is_fitted = counts is pool.luck and pool.mix is None
    left = (pool.fit if is_fitted else Slopes.of(counts, pool.surplus)).residuals
    is_luck, counts = counts is pool.luck, counts[:, columns].astype(float)
    means, rows = counts.mean(axis=0), counts.shape[0]
    # The square of a count's distance from its mean, less the mean's square, is as sparse as the count.
    squares = counts.copy()
    squares.data *= squares.data - 2 * means[squares.indices]
    beside = np.outer(squares.sum(axis=0) + rows * means**2 / 2, means**2)
    sizes = np.maximum(cross(squares, squares) + beside + beside.T, 1e-9)
    pulls = cross(weighted(counts, left), counts)
    if is_luck and pool.takes is not None:  # As in `luck_in_both`.
        takes = pool.takes[:, columns].astype(float)
        pulls -= cross(weighted(takes, left[pool.takers]), takes)
    signs = np.triu(pulls / np.sqrt(sizes * max(left.var(), 1e-9)) * (pulls > least * sizes), 1)
    for place in np.argsort(-signs, axis=None, kind="stable")[:most]:
        one, other = np.unravel_index(place, signs.shape)
        if signs[one, other] > _LEAST_SIGN:
            pair = pool.holding(columns[one]), pool.holding(columns[other])
            yield Lead(pair, float(signs[one, other]))
