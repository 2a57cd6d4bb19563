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
    iterations: int = 15,
    exact: bool | None = None,
    *,
    data: Any = None,
) -> HTest:
    """lmtest's `dwtest`: the Durbin-Watson test of whether successive errors are correlated.

    `formula` is an unweighted fit, or a formula for `data`. `order_by` is a vector, or a formula
    such as "~ year" for `data`, by which to sort the rows first. `alternative` says what the
    autocorrelation may be: "greater" than 0, "less", or "two.sided". The p-value is `exact` by
    default under 100 rows, and else from a normal approximation. As in R, the exact one is a sum
    over `iterations` points, and from about 50 rows it may need more than 15.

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
    if not 1 <= iterations <= 10_000:
        raise ArgumentError(f"iterations must lie between 1 and 10,000; not {iterations!r}.")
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
    below, above = (
        _exact_tails(statistic, basis, int(iterations))
        if is_exact
        else _normal_tails(statistic, basis)
    )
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


def _exact_tails(statistic: float, basis: Floats, points: int) -> tuple[float, float]:
    """The statistic is a ratio of quadratic forms in the normal errors that the fit leaves free."""
    free = np.linalg.qr(basis, "complete")[0][:, basis.shape[1] :]
    if free.shape[1] == 1:
        return 1, 1
    steps = np.diff(free, axis=0)
    weights = np.linalg.eigvalsh(steps.T @ steps) - statistic
    if np.count_nonzero(weights < 0) < len(weights) / 2:
        below = _chance_below_zero(weights, points)
    else:
        below = 1 - _chance_below_zero(-weights[::-1], points)
    if 0 <= below <= 1:
        return below, 1 - below
    warn("exact p value cannot be computed (not in [0,1]), approximate p value will be used")
    return _normal_tails(statistic, basis)


def _chance_below_zero(weights: Floats, points: int) -> float:
    """That of a sum of squared standard normal values, with these rising weights.

    Pan (1964) writes it as an alternating sum of integrals between successive pairs of the
    negative weights, the last of which may pair with 0. Each is taken at Chebyshev's points.
    It is NaN where the terms are so large that their sum is all rounding.
    """
    negative = int(np.count_nonzero(weights < 0))
    cosines = np.cos((np.arange(points) + 0.5) * math.pi / points)
    terms = [0.0]
    for first in range(0, negative, 2):
        pair = range(first, min(first + 2, negative))
        low, high = weights[first], weights[first + 1] if len(pair) == 2 else 0
        y = ((low + high) / 2 - (low - high) / 2 * cosines)[:, None]
        with np.errstate(all="ignore"):
            heights = np.sqrt(np.abs(np.prod(y / (y - np.delete(weights, pair)), axis=1)))
        terms.append((-1) ** (first // 2) * float(heights.mean()))
    return sum(terms) if max(terms) < 1e14 else math.nan
