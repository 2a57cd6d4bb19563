"""Least squares, with R's rule for aliased columns.

Everything follows from the small triangular factor of `[X y]`, which is built a block of rows at a
time, so the model matrix is never in memory whole. With an intercept the other columns are first
shifted to about mean zero, which changes only the factor's first row and saves the digits that
columns far from zero would cost.
"""

import itertools
import math
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np
from scipy.linalg import blas, lapack

from tidyreg.base.threads import few_threads
from tidyreg.base.vectors import Floats, Positions
from tidyreg.errors import DataError
from tidyreg.formulas.design import row_blocks

_TALL = 2000
"""From this many rows the Cholesky factor of the Gram matrix is tried first."""

_WELL_CONDITIONED = 1e-3
"""That route loses twice the digits of the condition number, so it keeps ten or more."""

_NEARLY_SINGULAR = 1e-6
"""Below this margin rounding reaches the printed digits, so a small fit is made again with more."""


class Columns(Protocol):
    """A model matrix that writes its rows on demand. An intercept is its first column."""

    @property
    def rows(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def intercept(self) -> bool: ...
    def fill(self, out: Floats, rows: slice) -> None: ...


@dataclass(eq=False)
class Solution:
    """A least-squares fit, from the factor of the shifted `kept` columns and its products with Q'.

    Attributes
    ----------
    estimates, unscaled_errors
        For the kept columns: the coefficients, and the roots of the diagonal of (X'WX)^-1.
    inverse
        (X'WX)^-1 is `inverse @ inverse.T`.
    effects
        Q'y. Their squares are the sequential sums of squares.
    leftovers
        Q'x for each aliased column x.
    margin
        The least share of a kept column's norm that the columns before it leave.
    written
        For a small fit, its columns and their rows as they were written out.
    """

    kept: Positions
    shift: Floats
    triangle: Floats
    projection: Floats
    rss: float
    leftovers: Floats
    margin: float
    written: tuple[Columns, Floats] | None = None

    def __post_init__(self) -> None:
        kept, shift, triangle, projection = self.kept, self.shift, self.triangle, self.projection
        self.rank = len(kept)
        self.shifted_coefficients, self.shifted_inverse = projection, triangle
        if self.rank:
            self.shifted_coefficients = lapack.dtrtrs(triangle, projection)[0]
            self.shifted_inverse = lapack.dtrtri(triangle)[0]
        self.estimates, self.inverse = self.shifted_coefficients.copy(), self.shifted_inverse.copy()
        self.effects = projection.copy()
        if self.rank:
            centres = shift[kept]
            self.estimates[0] += shift[-1] - centres.dot(self.estimates)
            self.inverse[0] -= centres.dot(self.inverse)
            self.effects[0] += triangle[0, 0] * shift[-1]
        self.unscaled_errors = np.hypot.reduce(self.inverse, 1, initial=0)
        self.fitted_squares = float(self.effects.dot(self.effects))

    @property
    def coefficients(self) -> Floats:
        """One for each column, NaN for the aliased ones."""
        return self.spread(self.estimates)

    def spread(self, values: Floats, fill: float = np.nan) -> Floats:
        """Rows for the kept columns, placed among rows for all, in a new array."""
        if self.rank == len(self.shift) - 1:
            return values.astype(float)
        found = np.full((len(self.shift) - 1, *values.shape[1:]), fill, float)
        found[self.kept] = values
        return found

    def predict(self, columns: Columns) -> Floats:
        """X b, for the columns that were fitted or for new rows of them."""
        return self._times(columns, None, 1) + self.shift[-1]

    def residuals(self, columns: Columns, y: Floats) -> Floats:
        return self._times(columns, y, -1)

    def _times(self, columns: Columns, y: Floats | None, sign: int) -> Floats:
        factors, found = np.zeros(len(self.shift)), np.empty(columns.rows)
        factors[self.kept], factors[-1] = sign * self.shifted_coefficients, y is not None
        for rows, block in self._blocks(columns, y):
            found[rows] = blas.dgemv(1, block, factors)
        return found

    def _blocks(self, columns: Columns, y: Floats | None) -> Iterable[tuple[slice, Floats]]:
        if self.written is None or columns is not self.written[0]:
            return shifted_blocks(columns, y, self.shift)
        block = self.written[1] - self.shift
        block[:, -1] = 0 if y is None else y - self.shift[-1]
        return [(slice(None), block)]

    def is_estimable(self, columns: Columns) -> bool:
        """Whether here too each aliased column follows from the others as it did in the fit."""
        if self.rank == columns.width:
            return True
        aliased = np.delete(np.arange(columns.width), self.kept)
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
        for rows, block in self._blocks(columns, None):
            yield rows, blas.dgemm(1, block, factors) if self.rank else block[:, :0]

    def unscaled_variances(self, columns: Columns) -> Floats:
        """x'(X'WX)^-1 x for each row x. Times the row's weight, that is its leverage."""
        found = np.empty(columns.rows)
        for rows, block in self.projected(columns):
            np.einsum("ij,ij->i", block, block, out=found[rows])
        return found


@np.errstate(all="ignore")
def solve(
    columns: Columns, y: Floats, weights: Floats | None = None, tol: float = 1e-7
) -> Solution:
    """The weighted least-squares fit of `y` on the columns."""
    some = slice(None, None, 1 if columns.rows < _TALL else columns.rows // 500 | 1)
    sample = np.empty((len(y[some]), columns.width + 1), order="F")
    columns.fill(sample, some)
    sample[:, -1] = y[some]
    shift = _centres(sample, None if weights is None else weights[some], columns.intercept)
    size = len(shift)
    if columns.rows >= _TALL:
        blocks = partial(shifted_blocks, columns, y, shift, weights)
        found = _by_cholesky((block for _, block in blocks()), size)
        factor = _by_householder((block for _, block in blocks()), size) if found is None else found
        return _without_aliased(factor, shift, tol)
    factor = _by_householder([_shifted(sample.copy("F"), shift, weights)], size)
    solution = _without_aliased(factor, shift, tol)
    if solution.margin < _NEARLY_SINGULAR and size <= min(50, columns.rows):
        factor = _in_extended_precision(_shifted(sample.astype(np.longdouble), shift, weights))
        solution = _without_aliased(factor, shift, tol)
    solution.written = columns, sample
    return solution


def shifted_blocks(
    columns: Columns, y: Floats | None, shift: Floats, weights: Floats | None = None
) -> Iterator[tuple[slice, Floats]]:
    """Rows of `[X y] - shift`, times the roots of the weights, in one reused buffer."""
    block = np.empty((0, 0))
    with few_threads(columns.rows, columns.width):
        for rows in row_blocks(columns.rows, columns.width):
            if len(block) != rows.stop - rows.start:
                block = np.empty((rows.stop - rows.start, columns.width + 1), order="F")
            columns.fill(block, rows)
            block[:, -1] = 0 if y is None else y[rows]
            yield rows, _shifted(block, shift, None if weights is None else weights[rows])


def _shifted(block: Floats, shift: Floats, weights: Floats | None) -> Floats:
    block -= shift
    if weights is not None:
        block *= np.sqrt(weights)[:, None]
    return block


def _centres(sample: Floats, weights: Floats | None, intercept: bool) -> Floats:
    """The means of some evenly spread rows; any shift near the data would do."""
    if not intercept:
        return np.zeros(sample.shape[1])
    sums = blas.dgemv(1, sample, sample[:, 0] if weights is None else weights, trans=1)
    shift = sums / (sums[0] or 1)
    shift[0] = 0
    return shift


def _by_cholesky(blocks: Iterable[Floats], size: int) -> Floats | None:
    """None unless the columns, `y` among them, are far from collinear."""
    gram = np.zeros((size, size), order="F")
    for block in blocks:
        gram = blas.dsyrk(1, block, beta=1, c=gram, trans=1, overwrite_c=True)
    norms = np.sqrt(gram.diagonal())
    factor, failed = lapack.dpotrf(gram, overwrite_a=True)
    if failed or not (norms.min() > 1e-140 and norms.max() < 1e140):
        return None
    return factor if lapack.dtrcon(factor / norms)[0] > _WELL_CONDITIONED else None


def _by_householder(blocks: Iterable[Floats], size: int) -> Floats:
    factor = np.zeros((size, size), order="F")
    for block in blocks:
        factor = lapack.dtpqrt(0, min(size, 4 + size // 12), factor, block, True, True)[0]
    return factor


def _in_extended_precision(block: Floats) -> Floats:
    for column in range(block.shape[1]):
        _reflect(block[column:, column:])
    return block[: block.shape[1]].astype(np.float64, "F")


def _reflect(rest: Floats) -> None:
    """One Householder step, in place: only the top of the first column stays non-zero."""
    if length := np.hypot.reduce(rest[:, 0], initial=0):
        mirror = rest[:, 0] / length
        mirror[0] += np.copysign(1, mirror[0])
        rest -= np.outer(mirror, mirror @ rest / abs(mirror[0]))
        rest[1:, 0] = 0


def _without_aliased(factor: Floats, shift: Floats, tol: float) -> Solution:
    """Drop a column if the kept ones before it leave less than `tol` of its unshifted norm."""
    width = len(shift) - 1
    unshifted = factor.copy("F")
    unshifted[0] += factor[0, 0] * shift
    *norms, response_norm = np.hypot.reduce(unshifted).tolist()
    if not math.isfinite(sum(norms, response_norm)):
        raise DataError("The model matrix has numbers too large to compute with.")
    floors = [max(tol * abs(norm), sys.float_info.min) for norm in norms]
    left = factor.diagonal().tolist()
    kept = list(itertools.takewhile(lambda i: abs(left[i]) >= floors[i], range(width)))
    for column in range(len(kept), width):
        # The rows that dropped columns left behind are folded into the next kept one.
        rest = factor[len(kept) : column + 1, column:]
        left[column] = blas.dnrm2(rest[:, 0])
        if left[column] >= floors[column]:
            kept.append(column)
            _reflect(rest)
    rank = len(kept)
    rss = float(factor[rank:, -1].dot(factor[rank:, -1]))
    if rank == width:
        triangle, leftovers = factor[:rank, :rank], factor[:rank, :0]
    else:
        triangle, leftovers = factor[:rank, kept], np.delete(factor[:rank, :width], kept, axis=1)
    margin = min((abs(left[column] / norms[column]) for column in kept), default=1.0)
    projection = factor[:rank, -1]
    return Solution(np.array(kept, np.intp), shift, triangle, projection, rss, leftovers, margin)
