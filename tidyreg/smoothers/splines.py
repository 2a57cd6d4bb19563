"""A penalised regression spline in one variable, with its smoothness chosen by REML.

This is the model that mgcv writes `y ~ s(x)`, after S. N. Wood, Generalized Additive Models: An
Introduction with R, second edition: cubic splines in section 5.3.1, thin plate splines in 5.5.1,
shrinkage in 5.4.3 and REML in 6.2.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh, lapack, null_space

from tidyreg.base.summaries import quantile
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, DataError, UnsupportedError

Basis = Callable[[Floats], Floats]

_BLOCK = 65536
_MOST_THIN_PLATE_KNOTS = 2000  # Past this mgcv takes a random sample of the values.


def _cubic(distinct: Floats, k: int) -> tuple[Basis, Floats]:
    """The natural cubic spline by its values at k knots, and the integral of its curvature²."""
    from scipy.interpolate import CubicSpline

    knots = np.asarray(quantile(distinct, np.linspace(0, 1, k)))
    spline = CubicSpline(knots, np.eye(k), bc_type="natural")
    gaps, inner = np.diff(knots), np.arange(k - 2)
    bends = np.zeros((k - 2, k))
    bends[inner, inner], bends[inner, inner + 2] = 1 / gaps[:-1], 1 / gaps[1:]
    bends[inner, inner + 1] = -bends[inner, inner] - bends[inner, inner + 2]
    curvatures = lapack.dptsv((gaps[:-1] + gaps[1:]) / 3, gaps[1:-1] / 6, bends)[2]
    penalty = (bends[:, :, None] * curvatures[:, None, :]).sum(axis=0)

    def basis(x: Floats) -> Floats:
        inside = np.clip(x, knots[0], knots[-1])
        if (inside == x).all():
            return spline(x)
        return spline(inside) + spline(inside, 1) * (x - inside)[:, None]

    return basis, (penalty + penalty.T) / 2


def _thin_plate(distinct: Floats, k: int) -> tuple[Basis, Floats]:
    """The best approximation of rank k to the spline with a knot at every value."""
    from scipy.sparse.linalg import eigsh

    if len(distinct) > _MOST_THIN_PLATE_KNOTS:
        raise UnsupportedError(
            f'The basis "tp" takes up to {_MOST_THIN_PLATE_KNOTS} distinct values. Use bs = "cs".'
        )
    low, width = distinct[0], np.ptp(distinct)
    distinct = (distinct - low) / width
    energy = np.abs(distinct[:, None] - distinct) ** 3
    if len(distinct) > 10 * k:
        values, vectors = eigsh(energy, k, v0=np.cos(np.arange(len(distinct))))
    else:
        values, vectors = np.linalg.eigh(energy)
    largest = np.argsort(-np.abs(values))[:k]
    values, vectors = values[largest], vectors[:, largest]
    free = null_space(np.vander(distinct, 2).T @ vectors)
    penalty = np.zeros((k, k))
    penalty[:-2, :-2] = free.T @ (values[:, None] * free)

    def basis(x: Floats) -> Floats:
        seen, places = np.unique((x - low) / width, return_inverse=True)
        wiggles = np.abs(seen[:, None] - distinct) ** 3 @ (vectors @ free)
        return np.column_stack([wiggles, np.vander(seen, 2)])[places]

    return basis, penalty


def _shrinking(penalty: Floats) -> Floats:
    """The penalty with a little added for straight lines, which it otherwise leaves alone.

    The two free directions get a tenth and a hundredth of the least other weight. Rounding error
    decides which directions those are, and on small data that shows in the curve. So the penalty
    must equal mgcv's to the last bit, which is why `_cubic` sums it term by term, and it must go
    through the LAPACK routine that R's `eigen` uses.
    """
    weights, directions = eigh(penalty, driver="evr")
    weights[:2] = weights[2] * np.array([0.01, 0.1])
    return directions * weights @ directions.T


_BASES = {"cs": _cubic, "cr": _cubic, "tp": _thin_plate}


@dataclass
class PenalisedSpline:
    """`spread` is a square root of the Bayesian covariance of the coefficients."""

    basis: Basis
    coefficients: Floats
    spread: Floats

    def predict(self, x: Floats) -> tuple[Floats, Floats]:
        """The curve and its standard error."""
        design = self.basis(x)
        return design @ self.coefficients, np.linalg.norm(design @ self.spread, axis=1)


def fit_spline(
    x: Floats, y: Floats, weights: Floats | None = None, bs: str = "tp", k: int = 10
) -> PenalisedSpline:
    """What mgcv fits for `gam(y ~ s(x, bs = bs, k = k), method = "REML")`.

    >>> cars = data("cars").to_numpy(float)
    >>> fit_spline(*cars.T, bs="cr").predict(np.array([10.0]))[0].round(2)
    array([21.95])
    """
    if bs not in _BASES:
        raise UnsupportedError(f"The basis bs = {bs!r} is not supported. Use: {', '.join(_BASES)}.")
    if k != int(k) or k < 4:
        raise ArgumentError(f"k must be a whole number from 4 up; not {k!r}.")
    if len(distinct := np.unique(x)) < (k := int(k)):
        raise DataError(f"x has insufficient unique values to support {k} knots: reduce k.")
    weights = np.ones(len(x)) if weights is None else weights
    if weights.min() < 0 or not weights.any():
        raise DataError("Weights cannot be negative, or all zero.")
    level = np.average(y, weights=weights)
    raw, penalty = _BASES[bs](distinct, k)
    products, sums = np.zeros((k + 2, k + 2)), np.zeros(k)
    for start in range(0, len(x), _BLOCK):
        rows = slice(start, start + _BLOCK)
        block = raw(x[rows])
        sums += block.sum(axis=0)
        block = np.column_stack([np.ones(len(block)), block, y[rows] - level])
        products += block.T @ (block * weights[rows, None])

    # The model is an intercept, which is never penalised, and a smooth that sums to zero.
    centred = np.zeros((k + 1, k))
    centred[0, 0], centred[1:, 1:] = 1, null_space(sums[None])
    gram, moments = centred.T @ products[:-1, :-1] @ centred, centred.T @ products[:-1, -1]
    penalty = centred[1:].T @ (_shrinking(penalty) if bs == "cs" else penalty) @ centred[1:]
    penalty *= np.trace(gram) / np.trace(penalty)
    # On these axes both matrices are diagonal, and they add up to the identity.
    stiffness, axes = eigh(penalty, gram + penalty)
    stiffness[: (free := 1 if bs == "cs" else 2)] = 0
    reduced = _Reduced(
        stiffness, axes.T @ moments, products[-1, -1], int(np.count_nonzero(weights)), free
    )
    precision = reduced.precision(smoothing := reduced.best_smoothing())
    coefficients = centred @ axes @ (reduced.moments / precision)
    coefficients[0] += level

    def basis(new: Floats) -> Floats:
        return np.column_stack([np.ones(len(new)), raw(new)])

    spread = centred @ axes * np.sqrt(reduced.variance(smoothing) / precision)
    return PenalisedSpline(basis, coefficients, spread)


@dataclass
class _Reduced:
    """The penalised least-squares problem on axes that make it diagonal."""

    stiffness: Floats
    moments: Floats
    total: float
    rows: int
    free: int

    def precision(self, smoothing: float) -> Floats:
        return np.maximum(1 - self.stiffness, 0) + smoothing * self.stiffness

    def penalised_rss(self, smoothing: float) -> float:
        explained = (self.moments**2 / self.precision(smoothing)).sum()
        return max(self.total - explained, 1e-15 * self.total, 1e-300)

    def criterion(self, log_smoothing: float) -> float:
        """Minus twice the restricted log likelihood, at the best variance, up to a constant."""
        smoothing, rank = np.exp(log_smoothing), len(self.stiffness) - self.free
        misfit = (self.rows - self.free) * np.log(self.penalised_rss(smoothing))
        return misfit + np.log(self.precision(smoothing)).sum() - rank * log_smoothing

    def best_smoothing(self) -> float:
        from scipy.optimize import minimize_scalar

        near = min(np.arange(-25, 30, 0.5), key=self.criterion)
        bounds = (near - 0.5, near + 0.5)
        return np.exp(minimize_scalar(self.criterion, bounds=bounds, options={"xatol": 1e-8}).x)

    def variance(self, smoothing: float) -> float:
        """The residual sum of squares over the residual degrees of freedom."""
        precision = self.precision(smoothing)
        shrunk = smoothing * self.stiffness / precision
        rss = self.penalised_rss(smoothing) - (shrunk * self.moments**2 / precision).sum()
        return max(rss, 0) / (self.rows - (1 - shrunk).sum())
