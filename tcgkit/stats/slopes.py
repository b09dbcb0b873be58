"""Least squares on many sparse columns at once, with errors that allow for what a unit's rows share."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray
from scipy import sparse
from threadpoolctl import threadpool_limits

from tcgkit.stats.sums import IMAGINED_DEALS, Floats

Ints = NDArray[np.int64]
Sparse = Any
"""A `scipy.sparse.csr_array`, which has no types."""

_RIDGE = 1e-4  # settles what the rows leave open, such as the level of columns that always add up to a deck
_DENSE_FROM, _BLOCK = 0.15, 4096


@contextlib.contextmanager
def on_one_thread() -> Iterator[None]:
    """For work that fits slopes. Its matrices are small, and idle threads of BLAS spin after each product."""
    with threadpool_limits(1, "blas"):
        yield


def cross(left: Sparse, right: Sparse) -> Floats:
    """The transpose of one matrix times another, by whichever way is the faster."""
    rows, width = left.shape
    if left.nnz < _DENSE_FROM * rows * width:
        return np.asarray((left.T @ right).toarray())
    total = np.zeros((width, right.shape[1]))
    for start in range(0, rows, _BLOCK):
        block = left[start : start + _BLOCK].toarray()
        total += block.T @ (block if right is left else right[start : start + _BLOCK].toarray())
    return total


def weighted(matrix: Sparse, weights: Floats) -> Sparse:
    """Each row times its weight."""
    scaled = matrix.data * np.repeat(weights, np.diff(matrix.indptr))
    return sparse.csr_array((scaled, matrix.indices, matrix.indptr), matrix.shape)


def summed(matrix: Sparse, groups: Ints, count: int) -> Sparse:
    """For each of `count` groups, the sum of its rows."""
    return (
        sparse.csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))), (count, len(groups)))
        @ matrix
    )


@frozen(eq=False, slots=False)
class Slopes:
    """A fit of an outcome. A *contrast* is a row of weights on the slopes, such as one less their mean."""

    columns: Sparse  # with a last one of ones
    solver: Floats  # from the columns' sums of products with an outcome, to its slopes
    inverse: Floats  # the slopes' covariance, were the residuals independent and of variance 1
    slopes: Floats
    residuals: Floats

    @staticmethod
    def of(columns: Sparse, outcome: Floats, mix: Floats | None = None) -> "Slopes":
        """With `mix`, the slopes are those of `columns @ mix`, which may be dense and is never made."""
        rows, width = columns.shape
        whole = sparse.hstack([columns, sparse.csr_array(np.ones((rows, 1)))], format="csr", dtype=float)
        basis = np.eye(width + 1)
        if mix is not None:
            basis[:width, :width] = mix
        squares = basis.T @ cross(whole, whole) @ basis + _RIDGE * np.eye(width + 1)
        inverse = np.asarray(np.linalg.inv(squares), np.float64)
        solver = inverse @ basis.T
        slopes = solver @ (whole.T @ outcome)
        left = outcome - whole @ (basis @ slopes)
        return Slopes(whole, solver[:width], inverse[:width, :width], slopes[:width], left)

    def errors(self, contrasts: Floats, units: Ints, times: Ints) -> Floats:
        """The standard errors of contrasts, given each row's unit, and how many rows bear on each contrast.

        Rows that all came out alike are no certainty, so a few are imagined to have come out otherwise.
        """
        moments, reach = self._moments(units, int(units.max()) + 1), contrasts @ self.solver
        least = ((contrasts @ self.inverse) * contrasts).sum(axis=1) * IMAGINED_DEALS / times
        return np.asarray(np.sqrt(np.maximum(((reach @ cross(moments, moments)) * reach).sum(axis=1), least)))

    def by_unit(self, contrasts: Floats, units: Ints, count: int) -> Floats:
        """For each contrast, a value for each of `count` units. Their mean and its error are the contrast's.

        So a slope can be pooled, or paired with another on the same deals, as any mean can.
        """
        pulls = (self._moments(units, count) @ (contrasts @ self.solver).T).T
        return np.asarray((contrasts @ self.slopes)[:, None] + count * (pulls - pulls.mean(axis=1)[:, None]))

    @functools.cached_property
    def _unshrunk(self) -> Floats:
        """The residuals, with what the fit took from them given back."""
        rows, width = self.columns.shape
        return np.asarray(self.residuals * np.sqrt(rows / max(rows - width, 1)))

    def _moments(self, units: Ints, count: int) -> Sparse:
        return summed(weighted(self.columns, self._unshrunk), units, count)
