"""The test of Durbin and Watson (1950, 1971)."""

import math
from functools import partial
from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.calls import Call
from tidyreg.base.vectors import Floats, Positions, as_double, as_vector, kind
from tidyreg.checks.regressions import (
    design_beside,
    fitted_model,
    least_squares,
    orthonormal_basis,
    prior_weights,
)
from tidyreg.errors import ArgumentError, DataError, LimitError, UnsupportedError, warn
from tidyreg.htests.result import HTest, tail
from tidyreg.models.linear import LinearModel
from tidyreg.random.distributions import pnorm

MAX_EXACT = 2000
"""The exact p-value takes the eigenvalues of a matrix with as many rows and columns as the data."""

_ALTERNATIVES = {"greater": "greater than", "two.sided": "not", "less": "less than"}


def dwtest(
    formula: Any,
    order_by: Any = None,
    alternative: str = "greater",
    *,
    exact: bool | None = None,
    data: Any = None,
) -> HTest:
    """lmtest's `dwtest`: the Durbin-Watson test of whether successive errors are correlated.

    `formula` is an unweighted fit, or a formula for `data`. `order_by` is a vector, or a formula
    such as "~ year" for `data`, by which to sort the rows first. `alternative` says what the
    autocorrelation may be: "greater" than 0, "less", or "two.sided". The p-value is `exact` by
    default under 100 rows, and else from a normal approximation.

    >>> fit = lm("dist ~ speed", data("cars"))
    >>> dwtest(fit)
    <BLANKLINE>
        Durbin-Watson test
    <BLANKLINE>
    data:  fit
    DW = 1.6762, p-value = 0.09522
    alternative hypothesis: true autocorrelation is greater than 0
    <BLANKLINE>
    """
    call = Call.capture("dwtest", formula=formula)
    alternative = match_arg("alternative", alternative, tuple(_ALTERNATIVES))
    fit = fitted_model(call, formula, data)
    if prior_weights(fit) is not None:
        raise UnsupportedError("dwtest() does not take weighted regressions, nor does it in R.")
    if exact and fit.n > MAX_EXACT:
        raise LimitError(f"An exact p-value takes at most {MAX_EXACT:,} rows. Give exact=False.")
    solution, residuals = least_squares("dwtest", fit)
    basis = orthonormal_basis(solution, fit.design)
    if order_by is not None:
        order = _order(fit, order_by, data)
        basis, residuals = basis.T.take(order, axis=1).T, residuals[order]
    changes = np.diff(residuals)
    statistic = float(changes @ changes / (residuals @ residuals))
    is_exact = fit.n < 100 if exact is None else exact
    below, above = (_exact_tails if is_exact else _normal_tails)(statistic, basis)
    return HTest(
        "Durbin-Watson test",
        partial(call.text, "formula"),
        statistic={"DW": statistic},
        p_value=tail(alternative, above, below),  # The statistic falls as the correlation rises.
        alternative=f"true autocorrelation is {_ALTERNATIVES[alternative]} 0",
    )


def _order(fit: LinearModel, order_by: Any, data: Any) -> Positions:
    if isinstance(order_by, str):
        keys = design_beside(fit, "order_by", order_by, data).matrix()[:, -1]
    elif kind(vector := as_vector(order_by, "order_by")) == "character":
        raise ArgumentError("order_by must hold numbers, dates or a factor, not text.")
    elif len(keys := as_double(vector)) != fit.n:
        raise DataError(f"order_by has {len(keys)} values, and the fit has {fit.n} rows.")
    return np.argsort(keys, kind="stable")


def _normal_tails(statistic: float, basis: Floats) -> tuple[float, float]:
    """From the statistic's mean and variance, which are traces of powers of the differencing."""
    rows, rank = basis.shape
    if rows < 5:
        warn("not enough observations for computing an approximate p value, set to 1")
        return 1, 1
    steps, df = np.diff(basis, axis=0), rows - rank
    products = steps.T @ steps
    squared = 2 * (products.trace() - np.einsum("ij,ij->", steps[1:], steps[:-1]))
    first = 2 * (rows - 1) - products.trace()
    second = 2 * (3 * rows - 4) - 2 * squared + np.sum(products**2)
    spread = math.sqrt(max(2 * (second - first**2 / df) / (df * (df + 2)), 0))
    z = (statistic - first / df) / spread if df > 1 else math.inf
    return pnorm(z), pnorm(-z) if df > 1 else 1


def _exact_tails(statistic: float, basis: Floats) -> tuple[float, float]:
    """The statistic is a ratio of quadratic forms in the normal errors that the fit leaves free."""
    free = np.linalg.qr(basis, "complete")[0][:, basis.shape[1] :]
    if free.shape[1] == 1:
        return 1, 1
    steps = np.diff(free, axis=0)
    weights = np.linalg.eigvalsh(steps.T @ steps) - statistic
    if weights.sum() > 0:
        return (below := _chance_below_zero(weights)), 1 - below
    return 1 - (above := _chance_below_zero(-weights)), above


def _chance_below_zero(weights: Floats) -> float:
    """That of a weighted sum of squares of standard normal values.

    The moment generating function is inverted as by Imhof (1961), but along a line through its
    saddle point (Rice, 1980), where nothing cancels, so that tiny chances keep their digits.
    """
    if weights.min() > -1e-14:
        return 0.0
    points = np.linspace(0, 1, 66)[1:-1] / (2 * weights.min())
    logs = -np.log1p(-2 * np.outer(points, weights)).sum(axis=1) / 2 - np.log(-points)
    saddle = points[logs.argmin()]
    tilted = 2 * weights / (1 - 2 * saddle * weights)
    width, step = (tilted @ tilted / 2 + saddle**-2) ** -0.5, 0.1
    u = np.arange(0, 4 + 70 / len(weights), step)
    t = width * np.sinh(u)
    parts, pole = np.outer(t, tilted), t / saddle
    sizes = np.exp(-np.log1p(parts**2).sum(axis=1) / 4) / np.hypot(1, pole)
    heights = sizes * np.cos(np.arctan(parts).sum(axis=1) / 2 - np.arctan(pole)) * np.cosh(u)
    return math.exp(logs.min()) * width * step * (heights.sum() - heights[0] / 2) / math.pi
