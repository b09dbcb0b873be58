"""A straight-line model of the trials so far, to propose a change that trades one key against another."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from tcgkit.experiments.spans import Span
from tcgkit.experiments.targets import Target

Point = tuple[Any, ...]

_MOST_CANDIDATES = 50_000
_NEARBY = 0.25  # a trial so far from the best point, in whole spans, counts half as much


def guess(
    axes: Sequence[Span], targets: Sequence[Target], tried: Mapping[Point, Sequence[float]], best: Point
) -> Point | None:
    """The smallest change that should meet the targets, by a fit around `best` to each trial's metrics."""
    known = {point: values for point, values in tried.items() if all(map(math.isfinite, values))}
    if best not in known:
        return None
    places = np.array([[axis.values.index(v) for axis, v in zip(axes, p, strict=True)] for p in known])
    features = _features(axes, places)
    away = np.abs(features - features[list(known).index(best)]).sum(axis=1, keepdims=True)
    weights = np.sqrt(1 / (1 + (away / _NEARBY) ** 2))
    slopes = np.linalg.lstsq(features * weights, np.array(list(known.values())) * weights)[0]

    sizes = [np.array([axis.distance(value) for value in axis.values]) for axis in axes]
    candidates = _candidates(sizes)
    predicted = _features(axes, candidates) @ slopes
    inside = (predicted >= [t.band.low for t in targets]) & (predicted <= [t.band.high for t in targets])
    candidates = candidates[inside.all(axis=1)]
    change = np.sum([size[column] for size, column in zip(sizes, candidates.T, strict=True)], axis=0)
    for row in candidates[np.argsort(change, kind="stable")]:
        point = tuple(axis.values[place] for axis, place in zip(axes, row, strict=True))
        if point == best or point not in tried:
            return point
    return None


def _candidates(sizes: Sequence[np.ndarray]) -> np.ndarray:
    """Every point as the places of its values, or a sample in which half the keys are left alone."""
    shape = [len(size) for size in sizes]
    if math.prod(shape) <= _MOST_CANDIDATES:
        return np.indices(shape).reshape(len(shape), -1).T
    random = np.random.default_rng(0)
    drawn = random.integers(shape, size=(_MOST_CANDIDATES, len(shape)))
    return np.where(random.integers(2, size=drawn.shape), drawn, [size.argmin() for size in sizes])


def _features(axes: Sequence[Span], places: np.ndarray) -> np.ndarray:
    columns = [np.ones(len(places))]
    for axis, column in zip(axes, places.T, strict=True):
        if axis.numeric:
            values = np.array(axis.values, dtype=float)
            columns.append((values[column] - values[0]) / (np.ptp(values) or 1))
        else:
            columns += [(column == place).astype(float) for place in range(1, len(axis.values))]
    return np.column_stack(columns)
