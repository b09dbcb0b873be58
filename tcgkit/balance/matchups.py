"""Loadouts against each other: the matrix, scores against the field, and equilibrium shares."""

from itertools import combinations

import numpy as np
import pandas as pd
from attrs import evolve
from scipy import optimize

from tcgkit.balance.fields import Field
from tcgkit.stats.estimates import ALPHA, Z
from tcgkit.stats.metrics import (
    MATCHUP,
)
from tcgkit.stats.sums import Floats
from tcgkit.stats.verdicts import EVEN

_REDRAWS = 120


def matchup_table(field: Field) -> pd.DataFrame:
    """One row a pairing, as the score of the loadout that is ahead, the most lopsided first."""
    readings = evolve(field, rows=()).readings("matchup") if field.rows else field.readings("matchup")
    return pd.DataFrame(
        {"loadout": each.key[1], "opponent": each.key[2]} | each.judgement.columns("score")
        for each in sorted(readings, key=lambda each: -each.judgement.figure.estimate)
    )


def field_table(field: Field) -> pd.DataFrame:
    """Scores against the field, the best first, with equilibrium shares if every pairing was played."""
    measured, judged = field.measured, {each.key[1]: each.judgement for each in field.readings("loadout")}
    table = pd.DataFrame({"loadout": name} | each.columns("score") for name, each in judged.items())
    if table.empty:
        return table
    if set(field.undealt) & set(judged):
        table["dealt"] = ~table["loadout"].isin(field.undealt)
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
