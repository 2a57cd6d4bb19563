"""The Shapiro-Wilk test, with the approximations of Royston (1995), algorithm AS R94."""

import functools
import math
from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyval

from tidyreg.base.calls import Call
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import DataError
from tidyreg.htests.inputs import written
from tidyreg.htests.result import HTest
from tidyreg.random import pnorm, qnorm

# Corrections to the two largest weights, as polynomials in 1 / sqrt(n).
_CORRECTIONS = (
    (0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)


def shapiro_test(x: Any) -> HTest:
    """R's `shapiro.test`: an `HTest` of normality, for 3 to 5000 values that are not missing.

    >>> round(shapiro_test([1, 2, 3, 4, 5]).p_value, 4)
    0.9672
    """
    call = Call.capture("shapiro_test", x=x)
    values = numeric(x)
    values = np.sort(values[~np.isnan(values)])
    if not 3 <= len(values) <= 5000:
        raise DataError(
            f"sample size must be between 3 and 5000, but 'x' has {len(values)} values."
        )
    if np.isinf(values).any():
        raise DataError("'x' has infinite values.")
    if values[0] == values[-1]:
        raise DataError("all 'x' values are identical")
    values = (values - values[0]) / (values[-1] - values[0])
    values -= values.mean()
    w = min(float((_weights(len(values)) @ values) ** 2 / (values @ values)), 1)
    return HTest(
        "Shapiro-Wilk normality test",
        lambda: written(call),
        statistic={"W": w},
        p_value=_p_value(w, len(values)),
    )


@functools.lru_cache(32)
def _weights(n: int) -> Floats:
    """Normal scores scaled to unit length, with the outer one or two at each end corrected."""
    scores = qnorm((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    weights = scores / np.linalg.norm(scores)
    if n > 3:
        outer = 2 if n > 5 else 1
        for place in range(outer):
            weights[place] -= polyval(1 / math.sqrt(n), _CORRECTIONS[place])
            weights[-1 - place] = -weights[place]
        inner = weights[outer:-outer]
        inner *= math.sqrt((1 - 2 * weights[:outer] @ weights[:outer]) / (inner @ inner))
    return weights


def _p_value(w: float, n: int) -> float:
    if w == 1:
        return 1
    if n == 3:
        return max(6 / math.pi * (math.asin(math.sqrt(w)) - round(math.pi / 3, 14)), 0)
    y = math.log1p(-w)
    if n <= 11:
        y = -math.log(0.459 * n - 2.273 - y)
        mean = polyval(n, (0.544, -0.39978, 0.025054, -0.0006714))
        log_sd = polyval(n, (1.3822, -0.77857, 0.062767, -0.0020322))
    else:
        mean = polyval(math.log(n), (-1.5861, -0.31082, -0.083751, 0.0038915))
        log_sd = polyval(math.log(n), (-0.4803, -0.082676, 0.0030302))
    return pnorm(y, mean, math.exp(log_sd), lower_tail=False)
