"""The formulas of the binomial and Poisson distributions."""

from typing import Any

import numpy as np
from numpy import inf
from scipy import special

from tidyreg.errors import warn
from tidyreg.random.laws import logs
from tidyreg.random.laws.continuous import CHI_SQUARED
from tidyreg.random.laws.law import Law


def _is_whole(x: Any) -> Any:
    """Within R's allowance for rounding."""
    return ~(abs(x - np.rint(x)) > 1e-9 * np.maximum(1, abs(x)))


def _masses(x: Any, values: Any, most: Any = inf) -> Any:
    """The log masses where x is a possible count."""
    whole = _is_whole(x)
    if not whole.all():
        warn(f"non-integer x = {np.extract(~whole, x)[0]:f}")
    return np.where(whole & (x >= 0) & (np.rint(x) <= most) & (x < inf), values, -inf)


def _count(x: Any) -> Any:
    return np.where(x < 0, -1, np.floor(x + 1e-7))


def _binomial_log_mass(x: Any, size: Any, prob: Any) -> Any:
    k, n = np.rint(x), np.rint(size)
    ends = special.xlogy(k, prob) + special.xlog1py(n - k, -prob)
    inner = logs.binomial_mass(k, n - k, prob, 1 - prob)
    return _masses(x, np.where((k == 0) | (k == n), ends, inner), n)


def _few_trials(mass: Any, x: Any, size: Any, prob: Any) -> Any:
    """The textbook product, which is exact for coin tosses, so that 0.24609375 rounds up."""
    k, n = np.rint(x), np.rint(size)
    product = np.rint(special.binom(n, k)) * prob**k * (1 - prob) ** (n - k)
    return np.where((n <= 30) & (mass > 1e-100), product, mass)


def _binomial_tail(x: Any, lower: bool, size: Any, prob: Any) -> Any:
    k, n = _count(x), np.rint(size)
    p = (special.betaincc if lower else special.betainc)(k + 1, n - k, prob)
    return np.where((k < 0) | (k >= n), (k >= n) == lower, p)


BINOMIAL = Law(
    valid=lambda size, prob: (
        (size >= 0) & (size < inf) & _is_whole(size) & (prob >= 0) & (prob <= 1)
    ),
    log_density=_binomial_log_mass,
    tail=_binomial_tail,
    log_tiny_tail=lambda x, lower, size, prob: logs.beta_tail(
        _count(x) + 1, np.rint(size) - _count(x), prob, 1 - prob, not lower
    ),
    quantile=lambda log_above, size, prob: np.rint(size),
    counts=True,
    refined_density=_few_trials,
)


def _poisson_tail(x: Any, lower: bool, mean: Any) -> Any:
    k = _count(x)
    p = CHI_SQUARED.tail(2 * mean, not lower, 2 * (k + 1))
    return np.select([(k < 0) | (k == inf), k >= 0], [(k == inf) == lower, p], np.nan)


POISSON = Law(
    valid=lambda mean: mean >= 0,
    log_density=lambda x, mean: _masses(x, logs.poisson_mass(np.rint(x), mean)),
    tail=_poisson_tail,
    log_tiny_tail=lambda x, lower, mean: logs.gamma_tail(_count(x) + 1, mean, not lower),
    # From Bernstein's inequality.
    quantile=lambda log_above, mean: np.where(
        mean == 0, 0, np.ceil(mean + np.sqrt(-2 * mean * log_above) - log_above)
    ),
    counts=True,
)
