"""Logs of masses and of tails, where the plain formulas cancel or underflow.

Masses follow Loader (2000), Fast and Accurate Computation of Binomial Probabilities. Tails are the
continued fractions 8.9.1, 8.9.2 and 8.17.22 of the NIST Digital Library of Mathematical Functions,
which converge quickly from four standard deviations out.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from tidyreg.random.arithmetic import stirling_error

_TERMS = 100


def poisson_mass(k: Any, mean: Any) -> Any:
    """log(mean^k exp(-mean) / k!), for any real k >= 0."""
    excess = (mean - k) / k
    deviance = np.where(abs(excess) < 0.5, k * (excess - np.log1p(excess)), special.kl_div(k, mean))
    direct = special.xlogy(k, mean) - mean - special.gammaln(k + 1)
    saddle = -deviance - 0.5 * np.log(2 * np.pi * k) - stirling_error(k)
    return np.where((k == np.inf) | (mean == np.inf), -np.inf, np.where(k < 15, direct, saddle))


def binomial_mass(a: Any, b: Any, p: Any, q: Any) -> Any:
    """The log probability of a successes and b failures, where q = 1 - p."""
    n = a + b
    return poisson_mass(a, n * p) + poisson_mass(b, n * q) - poisson_mass(n, n)


def beta_tail(a: Any, b: Any, x: Any, y: Any, lower: bool) -> Any:
    """The log of a tiny tail of the beta distribution at x, where y = 1 - x."""
    if not lower:
        a, b, x, y = b, a, y, x

    def numerator(i: int) -> Any:
        m = i // 2
        return x * (-(a + m) * (a + b + m) if i % 2 else m * (b - m)) / ((a + i - 1) * (a + i))

    return binomial_mass(a, b, x, y) + np.log(b / (a + b) / _fraction(numerator))


def gamma_tail(a: Any, x: Any, lower: bool) -> Any:
    """The log of a tiny tail of the gamma distribution with shape a, at x."""

    def numerator(i: int) -> Any:
        m = i // 2
        if lower:
            return x * (-(a + m) if i % 2 else m) / ((a + i - 1) * (a + i))
        return (m + 1 - a if i % 2 else m) / x

    return poisson_mass(a, x) + np.log((1 if lower else a / x) / _fraction(numerator))


def _fraction(numerator: Callable[[int], Any]) -> Any:
    """1 + numerator(1) / (1 + numerator(2) / (1 + ...))."""
    value = 1.0
    for i in range(_TERMS, 0, -1):
        value = 1 + numerator(i) / value
    return value
