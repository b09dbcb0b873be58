"""Like figures from the same games, with intervals that hold the luck of training and its drift."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import TypeVar

import numpy as np
from scipy import special

from tcgkit.stats.drift import UNMEASURED, Move, allowed
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.slopes import Ints
from tcgkit.stats.sums import Floats, Sums, pooled

Replicated = list[Sums]
"""One figure's sums, by replicate."""
Name = TypeVar("Name")

_CHANCE_OF_DISCORD = 0.01


def by_replicate(figures: Floats, replicates: Ints, baseline: Floats | None = None) -> Replicated:
    """From a figure for each unit, or its differences from a baseline on the same deals."""
    found = []
    for replicate in np.unique(replicates):
        [units] = np.nonzero(replicates == replicate)
        found.append(Sums.of((figures[units], units), None if baseline is None else (baseline[units], units)))
    return found


def estimates(
    now: Mapping[Name, Replicated], before: Mapping[Name, Replicated] | None = None
) -> dict[Name, Estimate]:
    """`before` has the same figures from before the training's last doubling.

    A handful of replicates say little of one figure's noise, and much of a family's. So each interval is
    widened as the family's replicates disagree, or as its own do if that is more than chance explains.
    """
    discords = {name: _discord(each) for name, each in now.items()}
    usual, found = math.sqrt(max(1.0, fmean(discords.values()))) if now else 1.0, {}
    for name, each in now.items():
        figure, freedom = sum(each, Sums()).estimate(), len(each) - 1
        if freedom and special.chdtrc(freedom, freedom * discords[name]) < _CHANCE_OF_DISCORD:
            found[name] = pooled(each)
        else:
            found[name] = figure.widened(usual * figure.margin, figure.freedom) if usual > 1 else figure
    if before is None:
        return found
    moves = [_move(each, before[name]) if name in before else UNMEASURED for name, each in now.items()]
    return dict(zip(found, allowed(list(found.values()), moves), strict=True))


def _discord(replicates: Sequence[Sums]) -> float:
    """The variance of a figure by its replicates, over that by its deals."""
    whole = sum(replicates, Sums()).moments().variance
    apart = sum((each.as_one_unit() for each in replicates), Sums()).moments().variance
    return apart / whole if 0 < whole < math.inf and apart < math.inf else 1.0


def _move(now: Replicated, before: Replicated) -> Move:
    return Move.between(sum(now, Sums()).moments(), sum(before, Sums()).moments())
