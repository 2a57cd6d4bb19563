"""The formulas of the continuous distributions."""

from typing import Any

import numpy as np
from numpy import inf
from scipy import special

from tidyreg.random.laws import logs
from tidyreg.random.laws.law import Law

_LOG_ROOT_TAU = 0.5 * np.log(2 * np.pi)
_CHI_SQUARED_ABOVE = 4e5  # Above this, R's qf treats degrees of freedom as infinite.


def _patched(values: Any, where: Any, other: Any) -> Any:
    """The values, but `other()` in the rare places where they do not hold."""
    if where is np.False_ or not np.count_nonzero(where):
        return values
    return np.where(where, other(), values)


def _signed(x: Any, lower: bool) -> Any:
    return x if lower else -x


def _z(x: Any, lower: bool, mean: Any, sd: Any) -> Any:
    gap = x - mean
    return _signed(_patched(gap / sd, (sd == 0) | (sd == inf), lambda: _limit_z(gap, sd)), lower)


def _limit_z(gap: Any, sd: Any) -> Any:
    return np.where(abs(gap) == inf, gap, np.where((gap == 0) & (sd == 0), inf, gap / sd))


def _normal_log_density(x: Any, mean: Any, sd: Any) -> Any:
    values = -(_LOG_ROOT_TAU + 0.5 * np.square((x - mean) / sd) + np.log(sd))
    values = _patched(values, (sd == 0) & (x - mean == x - mean), lambda: _spike(x == mean))
    return _patched(values, (sd == inf) & (mean == mean), lambda: -inf)


def _spike(here: Any) -> Any:
    return np.where(here, inf, -inf)


def _scaled(z: Any, centre: Any, scale: Any) -> Any:
    return _patched(centre + scale * z, abs(z) == inf, lambda: z)


NORMAL = Law(
    valid=lambda mean, sd: (sd >= 0) & (mean == mean),
    log_density=_normal_log_density,
    tail=lambda *given: special.ndtr(_z(*given)),
    log_tiny_tail=lambda *given: special.log_ndtr(_z(*given)),
    quantile=lambda p, lower, mean, sd: _scaled(_signed(special.ndtri(p), lower), mean, sd),
)


def _t_log_density(x: Any, df: Any) -> Any:
    constant = np.log(special.poch(df / 2, 0.5) / np.sqrt(np.pi * df))
    values = constant - (df + 1) / 2 * _log_spread(x, df)
    return _patched(values, df == inf, lambda: _normal_log_density(x, 0.0, np.float64(1)))


def _log_spread(x: Any, df: Any) -> Any:
    """log(1 + x^2 / df), without overflow."""
    return np.where(abs(x) > 1e100, 2 * np.log(abs(x)) - np.log(df), np.log1p(x * x / df))


def _t_tail(x: Any, lower: bool, df: Any) -> Any:
    x = _signed(x, lower)
    p = special.stdtr(df, x)
    return _patched(p, abs(x) > 1e100, lambda: abs((x > 0) - np.exp(_t_log_tiny_tail(x, True, df))))


def _t_log_tiny_tail(x: Any, lower: bool, df: Any) -> Any:
    values = logs.beta_tail(df / 2, 0.5, 1 / (1 + x * x / df), 1 / (1 + df / (x * x)), True)
    power_law = _t_log_density(x, df) + np.log(abs(x)) - np.log(df)
    values = np.where(abs(x) > 1e100, power_law, values - np.log(2))
    return np.where((df == inf) | (abs(x) == inf), special.log_ndtr(-abs(x)), values)


def _t_quantile(p: Any, lower: bool, df: Any) -> Any:
    x = special.stdtrit(df, p)
    return _signed(_patched(x, p == 0, lambda: -inf), lower) + 0.0  # Adding 0 turns -0 into 0.


STUDENT = Law(lambda df: df > 0, _t_log_density, _t_tail, _t_log_tiny_tail, _t_quantile)


def _chisq_log_density(x: Any, df: Any) -> Any:
    values = logs.poisson_mass(df / 2, x / 2) + np.log(df / 2) - np.log(x)
    at_zero = np.where(df == 2, np.log(0.5), _spike(df < 2))
    return np.where(x == 0, at_zero, np.where((x < 0) | (df == inf), -inf, values))


def _cut_short(x: Any, df: Any) -> Any:
    """Where scipy's series for the lower tail stops before it has converged."""
    return (df > 1e5) & (x < df - 6 * np.sqrt(df))


def _chisq_tail(x: Any, lower: bool, df: Any) -> Any:
    p = (special.chdtr if lower else special.chdtrc)(df, x)
    p = _patched(
        p,
        _cut_short(x, df),
        lambda: abs((not lower) - np.exp(logs.gamma_tail(df / 2, x / 2, True))),
    )
    return _patched(p, (x <= 0) | (x == inf), lambda: (x > 0) == lower)


def _chisq_quantile(p: Any, lower: bool, df: Any) -> Any:
    x = 2 * (special.gammaincinv if lower else special.gammainccinv)(df / 2, p)
    x = _patched(x, _cut_short(x, df) & (x > 0), lambda: np.nan)
    degenerate = ((df == 0) | (df == inf)) & (p >= 0) & (p <= 1)
    return _patched(
        x, degenerate, lambda: np.where(p == lower, inf, np.where(p == 1 - lower, 0, df))
    )


CHI_SQUARED = Law(
    valid=lambda df: df >= 0,
    log_density=_chisq_log_density,
    tail=_chisq_tail,
    log_tiny_tail=lambda x, lower, df: logs.gamma_tail(df / 2, x / 2, lower),
    quantile=_chisq_quantile,
)


def _as_beta(x: Any, df1: Any, df2: Any) -> tuple[Any, Any, Any, Any]:
    """The shapes of the beta distribution behind F, the point on it, and one minus that."""
    odds = df1 * x / df2
    return df1 / 2, df2 / 2, 1 / (1 + 1 / odds), 1 / (1 + odds)


def _f_limits(values: Any, chisq: Any, x: Any, lower: bool, df1: Any, df2: Any) -> Any:
    """Tails of F, from those of chi-squared where a `df` is infinite."""
    values = _patched(values, df2 == inf, lambda: chisq(x * df1, lower, df1))
    return _patched(values, df1 == inf, lambda: chisq(df2 / x, not lower, df2))


def _f_log_density(x: Any, df1: Any, df2: Any) -> Any:
    values = logs.binomial_mass(*_as_beta(x, df1, df2)) - np.log(x) - np.log(2 / df1 + 2 / df2)
    values = _patched(values, df2 == inf, lambda: _chisq_log_density(x * df1, df1) + np.log(df1))
    values = _patched(
        values, df1 == inf, lambda: _chisq_log_density(df2 / x, df2) + np.log(df2) - 2 * np.log(x)
    )
    values = np.where((df1 == inf) & (df2 == inf), _spike(x == 1), values)
    at_zero = np.where(df1 == 2, 0, _spike(df1 < 2))
    return np.where(x == 0, at_zero, np.where((x < 0) | (x == inf), -inf, values))


def _f_tail(x: Any, lower: bool, df1: Any, df2: Any) -> Any:
    p = (special.fdtr if lower else special.fdtrc)(df1, df2, x)
    if np.count_nonzero(df1 + df2 == inf):
        step = (1 + _signed(np.sign(x - 1), lower)) / 2
        p = np.where(
            np.minimum(df1, df2) == inf, step, _f_limits(p, _chisq_tail, x, lower, df1, df2)
        )
    return _patched(p, (x <= 0) | (x == inf), lambda: (x > 0) == lower)


def _f_log_tiny_tail(x: Any, lower: bool, df1: Any, df2: Any) -> Any:
    values = logs.beta_tail(*_as_beta(x, df1, df2), lower)
    return _f_limits(values, CHI_SQUARED.log_tiny_tail, x, lower, df1, df2)


def _f_quantile(p: Any, lower: bool, df1: Any, df2: Any) -> Any:
    own, other = (special.betaincinv, special.betainccinv)[:: 1 if lower else -1]
    x = df2 / df1 * own(df1 / 2, df2 / 2, p) / other(df2 / 2, df1 / 2, p)
    x = _patched(x, df1 > _CHI_SQUARED_ABOVE, lambda: df2 / _chisq_quantile(p, not lower, df2))
    large = (df2 > _CHI_SQUARED_ABOVE) & (df2 >= df1)
    x = _patched(x, large, lambda: _chisq_quantile(p, lower, df1) / df1)
    x = _patched(x, (df1 == inf) & (df2 == inf) & (p >= 0) & (p <= 1), lambda: 1)
    return _patched(x, (p == 0) | (p == 1), lambda: np.where(p == lower, inf, 0))


FISHER = Law(
    lambda df1, df2: (df1 > 0) & (df2 > 0), _f_log_density, _f_tail, _f_log_tiny_tail, _f_quantile
)


def _uniform_tail(x: Any, lower: bool, low: Any, high: Any) -> Any:
    p = np.clip((x - low if lower else high - x) / (high - low), 0, 1)
    return np.where(x >= high, lower, p)


UNIFORM = Law(
    valid=lambda low, high: (-inf < low) & (low <= high) & (high < inf),
    log_density=lambda x, low, high: np.where(
        low == high, np.nan, np.where((low <= x) & (x <= high), -np.log(high - low), -inf)
    ),
    tail=_uniform_tail,
    log_tiny_tail=lambda *given: np.log(_uniform_tail(*given)),
    quantile=lambda p, lower, low, high: np.where(
        (p >= 0) & (p <= 1), low + (p if lower else 1 - p) * (high - low), np.nan
    ),
)


def _exposure(x: Any, rate: Any) -> Any:
    return np.where(x <= 0, 0, x * rate)


EXPONENTIAL = Law(
    valid=lambda rate: rate >= 0,
    log_density=lambda x, rate: np.where(x < 0, -inf, np.log(rate) - x * rate),
    tail=lambda x, lower, rate: (
        -np.expm1(-_exposure(x, rate)) if lower else np.exp(-_exposure(x, rate))
    ),
    log_tiny_tail=lambda x, lower, rate: np.log(x * rate) if lower else -x * rate,
    quantile=lambda p, lower, rate: _scaled(
        _chisq_quantile(p, lower, np.float64(2)), 0, 0.5 / rate
    ),
)


def _logistic_log_density(x: Any, location: Any, scale: Any) -> Any:
    z = (x - location) / scale
    return special.log_expit(z) + special.log_expit(-z) - np.log(scale)


LOGISTIC = Law(
    valid=lambda location, scale: (scale > 0) & (location == location),
    log_density=_logistic_log_density,
    tail=lambda *given: special.expit(_z(*given)),
    log_tiny_tail=lambda *given: special.log_expit(_z(*given)),
    quantile=lambda p, lower, location, scale: _scaled(
        _signed(special.logit(p), lower), location, scale
    ),
)
