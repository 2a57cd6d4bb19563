"""Tests of the means and variances of normal samples."""

import math
import sys
from typing import Any

import numpy as np

from tidyreg.base.arguments import check_level, match_arg
from tidyreg.base.calls import Call
from tidyreg.base.sequences import one_number
from tidyreg.base.summaries import average, variance
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, DataError
from tidyreg.htests.inputs import Samples, both, complete_pairs, read_samples
from tidyreg.htests.result import ALTERNATIVES, HTest, interval, tail
from tidyreg.random import pf, pt, qf, qt


def t_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HTest:
    """R's `t.test`: an `HTest` that a mean, or the difference of two, is `mu`.

    Give one or two vectors, or one of the formulas `"y ~ group"`, `"y ~ 1"` and
    `"Pair(after, before) ~ 1"`. Missing values are dropped. Two samples get Welch's test unless
    `var_equal` or `paired` is on.

    >>> round(t_test([1, 2, 3, 4], [2, 5, 7, 1], paired=True).p_value, 4)
    0.4784
    """
    alternative = match_arg("alternative", alternative, ALTERNATIVES)
    check_level("conf_level", conf_level)
    mu = float(one_number(mu, "mu"))
    call = Call.capture("t_test", x=x, y=y)
    samples = read_samples(call, x, y, formula, data, subset, grouped=True)
    if paired and samples.groups:
        raise ArgumentError("cannot use 'paired' in formula method. Write 'Pair(x, y) ~ 1'.")
    if paired or samples.paired:
        method, null = "Paired t-test", "mean difference"
        x, y = complete_pairs(samples)
        means, df, stderr = _one_sample(_observed(x, "x", 2) - _observed(y, "y", 2))
        names = [null]
    elif samples.y is None:
        method, null, names = "One Sample t-test", "mean", ["mean of x"]
        means, df, stderr = _one_sample(samples.x)
    else:
        method = f"{'' if var_equal else 'Welch'} Two Sample t-test"
        null, names = "difference in means", ["mean of x", "mean of y"]
        if samples.groups:
            null += " between group {} and group {}".format(*samples.groups)
            names = [f"mean in group {group}" for group in samples.groups]
        means, df, stderr = _two_samples(samples, var_equal)
    if stderr < 10 * sys.float_info.epsilon * max(map(abs, means)):
        raise DataError("data are essentially constant, so t is not defined.")
    effect = means[0] - sum(means[1:])
    t = (effect - mu) / stderr if stderr else (effect - mu) * math.inf
    return HTest(
        method,
        samples.name,
        statistic={"t": t},
        parameter={"df": df},
        p_value=tail(alternative, pt(t, df), pt(-t, df)),
        conf_int=interval(
            alternative, conf_level, lambda p: effect + qt(p, df) * stderr, (-math.inf, math.inf)
        ),
        conf_level=conf_level,
        estimate=dict(zip(names, means, strict=True)),
        null_value={null: mu},
        stderr=stderr,
        alternative=alternative,
    )


def _observed(values: Floats, name: str, fewest: int) -> Floats:
    if not np.isfinite(values).all():
        values = values[~np.isnan(values)]
        if np.isinf(values).any():
            raise DataError(f"'{name}' has infinite values.")
    if len(values) < fewest:
        raise DataError(f"not enough '{name}' observations: {len(values)}, of {fewest} needed.")
    return values


def _one_sample(x: Floats) -> tuple[list[float], float, float]:
    """The mean, the degrees of freedom and the standard error."""
    x = _observed(x, "x", 2)
    return [average(x)], len(x) - 1.0, math.sqrt(variance(x) / len(x))


def _two_samples(samples: Samples, var_equal: bool) -> tuple[list[float], float, float]:
    x, y = both(samples)
    x = _observed(x, "x", 1 if var_equal else 2)
    y = _observed(y, "y", 1 if var_equal and len(x) > 1 else 2)
    means, m, n = [average(x), average(y)], len(x), len(y)
    if var_equal:
        pooled = sum((len(each) - 1) * variance(each) for each in (x, y) if len(each) > 1) / (
            m + n - 2
        )
        return means, m + n - 2.0, math.sqrt(pooled * (1 / m + 1 / n))
    first, second = variance(x) / m, variance(y) / n
    share = first / (first + second) if first + second else math.nan
    return means, 1 / (share**2 / (m - 1) + (1 - share) ** 2 / (n - 1)), math.sqrt(first + second)


def var_test(
    x: Any = None,
    y: Any = None,
    ratio: float = 1,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HTest:
    """R's `var.test`: an `HTest` that the variances of two vectors, or in `"y ~ group"`, have
    the `ratio`. Missing and infinite values are dropped.

    >>> var_test([1, 3, 5], [1, 2, 3]).statistic
    F    4.0
    dtype: float64
    """
    alternative = match_arg("alternative", alternative, ALTERNATIVES)
    check_level("conf_level", conf_level)
    if (ratio := float(one_number(ratio, "ratio"))) <= 0:
        raise ArgumentError(f"ratio must be positive; not {ratio:g}.")
    call = Call.capture("var_test", x=x, y=y)
    samples = read_samples(call, x, y, formula, data, subset, grouped=True)
    if samples.paired:
        raise ArgumentError("var_test() compares independent samples, not a Pair().")
    x, y = both(samples)
    x, y = _observed(x[np.isfinite(x)], "x", 2), _observed(y[np.isfinite(y)], "y", 2)
    m, n = len(x) - 1, len(y) - 1
    with np.errstate(all="ignore"):
        estimate = np.divide(variance(x), variance(y))
        ends = interval(
            alternative, conf_level, lambda p: estimate / qf(1 - p, m, n), (0, math.inf)
        )
    lower = pf(estimate / ratio, m, n)
    return HTest(
        "F test to compare two variances",
        samples.name,
        statistic={"F": estimate / ratio},
        parameter={"num df": m, "denom df": n},
        p_value=tail(alternative, lower, 1 - lower),  # R's upper tail is this coarse too.
        conf_int=ends,
        conf_level=conf_level,
        estimate={"ratio of variances": estimate},
        null_value={"ratio of variances": ratio},
        alternative=alternative,
    )
