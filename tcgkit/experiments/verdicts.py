"""Whether a difference is a change, negligible, or undecided, against a stated tolerance."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from tcgkit.experiments.estimates import UNSEEN
from tcgkit.experiments.ledgers import DECK, MATCHUP, METRIC, SCORES, is_rate
from tcgkit.stats.intervals import ALPHA, q_values

CHANGED, NEGLIGIBLE, UNDECIDED = "changed", "negligible", "undecided"
RATE_TOLERANCE = 0.02
SIDE_EFFECT_TOLERANCE = 0.05
RELATIVE_TOLERANCE = 0.05
SMALLEST_TOLERANCE = 0.05
FEWEST_DEALS = 30
"""Below this, a mean over deals is too far from normal for a verdict."""

# To pass the correction for many measures, a change must be about this many half-intervals from zero.
_MARGIN = 1.5
_LEAST_GROWTH = 0.2


def tolerance(kind: str, name: str, size: float, stated: Mapping[str, float]) -> float:
    """The largest difference that doesn't matter, in a measure whose value is about `size`."""
    if kind != METRIC:
        return SIDE_EFFECT_TOLERANCE
    if name in stated:
        return stated[name]
    return RATE_TOLERANCE if is_rate(kind, name) else max(RELATIVE_TOLERANCE * abs(size), SMALLEST_TOLERANCE)


def judge(rows: pd.DataFrame, stated: Mapping[str, float], games: int) -> pd.DataFrame:
    """Add a tolerance, a verdict, and the games still needed to pooled differences.

    The rows also hold `kind`, `name`, `unfinished` (the two sides' shares, added), `same` (whether the two
    sides have the same rules) and `family`, within which the false discovery rate is controlled.
    """
    measures = list(zip(rows["kind"], rows["name"], rows["base"], strict=True))
    allowed = pd.Series([tolerance(*each, stated) for each in measures], rows.index)
    rate = pd.Series([is_rate(kind, name) for kind, name, _ in measures], rows.index)
    size, half = rows["value"].abs(), rows["half"]
    fewest = (UNSEEN / allowed).where(rate & (allowed > 0), 0).clip(lower=FEWEST_DEALS)
    adjusted = (rows["p"] / _weights(rows)).groupby(rows["family"]).transform(q_values)
    # A heavy row can pass its family's test while its own interval still holds zero.
    changed = (adjusted < ALPHA) & (size > half) & (rows["deals"] >= FEWEST_DEALS)
    negligible = (size + half <= allowed) & (rows["deals"] >= fewest)

    # Each unfinished game could have gone either way, which bounds what it can do to a score.
    is_score = rows["kind"].isin([DECK, MATCHUP]) | ((rows["kind"] == METRIC) & rows["name"].isin(SCORES))
    doubt = rows["unfinished"].where(is_score, 0.0)
    withheld = (size + half + doubt > allowed).where(negligible, changed & (size - half - doubt <= 0))
    withheld &= ~rows["same"]
    verdict = np.select(
        [rows["same"], withheld, negligible, changed], [NEGLIGIBLE, UNDECIDED, NEGLIGIBLE, CHANGED], UNDECIDED
    )

    reach = (size / _MARGIN).clip(lower=allowed - size)
    growth = ((half / reach) ** 2).clip(lower=fewest / rows["deals"]) - 1
    more = (games * growth.clip(lower=_LEAST_GROWTH)).round()
    more = more.where(np.isfinite(more) & ~withheld).where((verdict == UNDECIDED), 0)
    return rows.assign(tolerance=allowed, verdict=verdict, more_games=more.astype("Int64"), withheld=withheld)


def _weights(rows: pd.DataFrame) -> pd.Series:
    """Each row's part in its family's allowance for false discoveries, with a mean of 1.

    The first player's score has half, so that a ruleset with many metrics of its own doesn't blunt it. Each
    kind of side effect has an equal part, so that many cards don't blunt a few matchups.
    """
    main = (rows["kind"] == METRIC) & (rows["name"] == SCORES[0])
    alike = main.groupby([rows["family"], rows["kind"], main]).transform("size")
    return 1 / alike / (1 / alike).groupby(rows["family"]).transform("mean")
