"""Least squares, with R's rule for aliased columns.

Everything follows from the small triangular factor of `[X y]`, which is built a block of rows at a
time, so the model matrix is never in memory whole. With an intercept the other columns are first
shifted to about mean zero, which changes only the factor's first row and saves the digits that
columns far from zero would cost.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy.linalg import blas, lapack

from tidyreg.base.vectors import Floats, Positions
from tidyreg.errors import DataError
from tidyreg.formulas.design import row_blocks

_TALL = 2000
"""From this many rows the Cholesky factor of the Gram matrix is tried first."""

_WELL_CONDITIONED = 1e-3
"""That route loses twice the digits of the condition number, so it keeps ten or more."""


class Columns(Protocol):
    """A model matrix that writes its rows on demand. An intercept is its first column."""

    @property
    def rows(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def intercept(self) -> bool: ...
    def fill(self, out: Floats, rows: slice) -> None: ...


@dataclass(frozen=True, eq=False)
class Solution:
    """`triangle` is the factor of the shifted `kept` columns, and `projection` is Q'y for it."""

    kept: Positions
    shift: Floats
    triangle: Floats
    projection: Floats
    rss: float
    leftovers: Floats  # Q'x for each aliased column x.

    @property
    def rank(self) -> int:
        return len(self.kept)

    @cached_property
    def shifted_coefficients(self) -> Floats:
        return lapack.dtrtrs(self.triangle, self.projection)[0] if self.rank else np.empty(0)

    @cached_property
    def estimates(self) -> Floats:
        """The coefficients of the kept columns."""
        found = self.shifted_coefficients.copy()
        found[:1] += self.shift[-1] - self.shift[self.kept] @ found
        return found

    @cached_property
    def coefficients(self) -> Floats:
        """One for each column, NaN for the aliased ones."""
        return self.spread(self.estimates)

    def spread(self, values: Floats, fill: float = np.nan) -> Floats:
        """Rows for the kept columns, placed among rows for all."""
        found = np.full((len(self.shift) - 1, *values.shape[1:]), fill, float)
        found[self.kept] = values
        return found

    @cached_property
    def effects(self) -> Floats:
        """Q'y for the kept columns. Their squares are the sequential sums of squares."""
        found = self.projection.copy()
        found[:1] += self.triangle[:1, :1].ravel() * self.shift[-1]
        return found

    @cached_property
    def shifted_inverse(self) -> Floats:
        return lapack.dtrtri(self.triangle)[0] if self.rank else self.triangle

    @cached_property
    def inverse(self) -> Floats:
        """The inverse factor of the kept columns: (X'WX)^-1 is `inverse @ inverse.T`."""
        found = self.shifted_inverse.copy()
        found[:1] -= self.shift[self.kept] @ found
        return found

    @cached_property
    def unscaled_errors(self) -> Floats:
        """The roots of the diagonal of (X'WX)^-1."""
        return np.hypot.reduce(self.inverse, axis=1, initial=0)

    def predict(self, columns: Columns) -> Floats:
        """X b, for the columns that were fitted or for new rows of them."""
        return self._times(columns, None, 1) + self.shift[-1]

    def residuals(self, columns: Columns, y: Floats) -> Floats:
        return self._times(columns, y, -1)

    def _times(self, columns: Columns, y: Floats | None, sign: int) -> Floats:
        factors = np.append(sign * self.spread(self.shifted_coefficients, 0), y is not None)
        found = np.empty(columns.rows)
        for rows, block in shifted_blocks(columns, y, self.shift):
            found[rows] = blas.dgemv(1, block, factors)
        return found

    def is_estimable(self, columns: Columns) -> bool:
        """Whether here too each aliased column follows from the others as it did in the fit."""
        aliased = np.delete(np.arange(columns.width), self.kept)
        if not len(aliased):
            return True
        implied = self.shifted_inverse @ self.leftovers
        for _, block in shifted_blocks(columns, None, self.shift):
            gap = np.abs(block[:, aliased] - block[:, self.kept] @ implied).max(axis=1)
            if (gap > 1e-6 * np.linalg.norm((block + self.shift)[:, :-1], axis=1)).any():
                return False
        return True

    def projected(
        self, columns: Columns, after: Floats | None = None
    ) -> Iterator[tuple[slice, Floats]]:
        """X R^-1 by blocks of rows, which is Q before weighting; times `after` if that is given."""
        factors = np.zeros((len(self.shift), self.rank), order="F")
        factors[self.kept] = self.shifted_inverse if after is None else self.shifted_inverse @ after
        for rows, block in shifted_blocks(columns, None, self.shift):
            yield rows, blas.dgemm(1, block, factors) if self.rank else block[:, :0]

    def unscaled_variances(self, columns: Columns) -> Floats:
        """x'(X'WX)^-1 x for each row x. Times the row's weight, that is its leverage."""
        found = np.empty(columns.rows)
        for rows, block in self.projected(columns):
            np.einsum("ij,ij->i", block, block, out=found[rows])
        return found


def solve(
    columns: Columns, y: Floats, weights: Floats | None = None, tol: float = 1e-7
) -> Solution:
    """The weighted least-squares fit of `y` on the columns."""
    with np.errstate(all="ignore"):
        shift = _centres(columns, y, weights)
        factor = _by_cholesky(columns, y, weights, shift) if columns.rows >= _TALL else None
        if factor is None:
            factor = _by_householder(columns, y, weights, shift)
    if not np.isfinite(factor).all():
        raise DataError("The model matrix has numbers too large to compute with.")
    return _without_aliased(factor, shift, tol)


def shifted_blocks(
    columns: Columns, y: Floats | None, shift: Floats, weights: Floats | None = None
) -> Iterator[tuple[slice, Floats]]:
    """Rows of `[X y] - shift`, times the roots of the weights, in one reused buffer."""
    block = np.empty((0, 0))
    for rows in row_blocks(columns.rows, columns.width):
        if len(block) != rows.stop - rows.start:
            block = np.empty((rows.stop - rows.start, columns.width + 1), order="F")
        columns.fill(block, rows)
        block[:, -1] = 0 if y is None else y[rows]
        if columns.intercept:
            block -= shift
        if weights is not None:
            block *= np.sqrt(weights[rows])[:, None]
        yield rows, block


def _centres(columns: Columns, y: Floats, weights: Floats | None) -> Floats:
    """The means of some evenly spread rows; any shift near the data would do."""
    if not columns.intercept:
        return np.zeros(columns.width + 1)
    rows = slice(None, None, columns.rows // 500 | 1)
    share = np.ones(len(y[rows])) if weights is None else weights[rows]
    sample = np.empty((len(share), columns.width + 1), order="F")
    columns.fill(sample, rows)
    sample[:, -1] = y[rows]
    shift = blas.dgemv(1 / (share.sum() or 1), sample, share, trans=1)
    shift[0] = 0
    return shift


def _by_cholesky(
    columns: Columns, y: Floats, weights: Floats | None, shift: Floats
) -> Floats | None:
    """None unless the columns, `y` among them, are far from collinear."""
    gram = np.zeros((len(shift), len(shift)), order="F")
    for _, block in shifted_blocks(columns, y, shift, weights):
        gram = blas.dsyrk(1, block, beta=1, c=gram, trans=1, overwrite_c=True)
    norms = np.sqrt(gram.diagonal())
    factor, failed = lapack.dpotrf(gram, overwrite_a=True)
    if failed or not (norms.min() > 1e-140 and norms.max() < 1e140):
        return None
    return factor if lapack.dtrcon(factor / norms)[0] > _WELL_CONDITIONED else None


def _by_householder(columns: Columns, y: Floats, weights: Floats | None, shift: Floats) -> Floats:
    size = len(shift)
    factor = np.zeros((size, size), order="F")
    for _, block in shifted_blocks(columns, y, shift, weights):
        factor = lapack.dtpqrt(0, min(size, 8 + size // 16), factor, block, True, True)[0]
    return factor


def _without_aliased(factor: Floats, shift: Floats, tol: float) -> Solution:
    """Drop a column if the kept ones before it leave less than `tol` of its unshifted norm."""
    width = len(shift) - 1
    unshifted = factor.copy()
    unshifted[0] += factor[0, 0] * shift
    norms = np.hypot.reduce(unshifted[:, :width], axis=0, initial=0)
    floors = np.maximum(tol * norms, np.finfo(float).tiny)
    too_small = np.abs(factor.diagonal()[:width]) < floors
    kept = list(range(too_small.argmax() if too_small.any() else width))
    for column in range(len(kept), width):
        # The rows that dropped columns left behind are folded into the next kept one.
        rest = factor[len(kept) : column + 1, column:]
        length = blas.dnrm2(rest[:, 0])
        if length >= floors[column]:
            kept.append(column)
            mirror = rest[:, 0] / length
            mirror[0] += np.copysign(1, mirror[0])
            rest -= np.outer(mirror, mirror @ rest / abs(mirror[0]))
            rest[1:, 0] = 0
    rank = len(kept)
    rss = blas.dnrm2(factor[rank:, -1]) ** 2
    if rank == width:
        triangle, leftovers = factor[:rank, :rank], factor[:rank, :0]
    else:
        triangle, leftovers = factor[:rank, kept], np.delete(factor[:rank, :width], kept, axis=1)
    return Solution(np.array(kept, np.intp), shift, triangle, factor[:rank, -1], rss, leftovers)
