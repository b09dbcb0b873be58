"""Loadouts against each other: the matrix, scores against the field, and equilibrium shares."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import optimize

from tcgkit.arena.measurements import Measurements
from tcgkit.balance.seats import scores
from tcgkit.stats.estimates import ALPHA, Z
from tcgkit.stats.metrics import (
    DECK,
    MATCHUP,
)
from tcgkit.stats.sums import Floats
from tcgkit.stats.verdicts import EVEN, Judgement

_REDRAWS = 120


def field_scores(measured: Measurements, loadouts: Sequence[str], tolerance: float) -> dict[str, Judgement]:
    """Each loadout's score against the others, over both seats."""
    names = [name for name in loadouts if measured.has(DECK, name)]
    return dict(zip(names, scores(measured, [(DECK, name) for name in names], tolerance), strict=True))


def pair_scores(
    measured: Measurements, loadouts: Sequence[str], tolerance: float
) -> dict[tuple[str, str], Judgement]:
    """Each pairing once, as the score of the loadout that is ahead."""
    met = [pair for pair in combinations(loadouts, 2) if measured.has(MATCHUP, *pair)]
    pairs = [(a, b) if measured.estimate(MATCHUP, a, b).estimate >= EVEN else (b, a) for a, b in met]
    return dict(zip(pairs, scores(measured, [(MATCHUP, *pair) for pair in pairs], tolerance), strict=True))


def matchup_table(measured: Measurements, loadouts: Sequence[str], tolerance: float) -> pd.DataFrame:
    """One row a pairing, the most lopsided first."""
    judged = sorted(pair_scores(measured, loadouts, tolerance).items(), key=lambda x: -x[1].figure.estimate)
    return pd.DataFrame({"loadout": a, "opponent": b} | each.columns("score") for (a, b), each in judged)


def field_table(measured: Measurements, loadouts: Sequence[str], tolerance: float) -> pd.DataFrame:
    """Scores against the field, the best first, with equilibrium shares if every pairing was played."""
    judged = field_scores(measured, loadouts, tolerance)
    table = pd.DataFrame({"loadout": name} | each.columns("score") for name, each in judged.items())
    if table.empty:
        return table
    if len(judged) > 1 and all(measured.has(MATCHUP, *pair) for pair in combinations(judged, 2)):
        figures = [[measured.estimate(MATCHUP, a, b) for b in judged] for a in judged]
        edges = np.triu([[each.estimate - EVEN for each in row] for row in figures], 1)
        errors = np.triu([[min(each.margin, 1) / Z for each in row] for row in figures], 1)
        chance = np.random.default_rng(0)
        redrawn = [equilibrium(chance.normal(edges, errors)) for _ in range(_REDRAWS)]
        low, high = np.quantile(redrawn, [ALPHA / 2, 1 - ALPHA / 2], axis=0)
        shares = equilibrium(edges)
        table = table.assign(
            equilibrium=shares,
            equilibrium_low=np.minimum(low, shares),
            equilibrium_high=np.maximum(high, shares),
        )
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def equilibrium(edges: Floats) -> Floats:
    """The mix of loadouts that none beats, from the scores above the diagonal, each less a half."""
    # The game is symmetric, so its value is even: any mix that concedes no edge is an equilibrium.
    upper, size = np.triu(edges, 1), len(edges)
    if not upper.any():
        return np.full(size, 1 / size)
    solved = optimize.linprog(np.zeros(size), upper - upper.T, np.zeros(size), np.ones((1, size)), [1.0])
    shares: Floats = np.maximum(solved.x, 0.0)
    return shares
