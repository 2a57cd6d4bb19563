"""Tests of the means and variances of several normal samples."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tidyreg.base.calls import Call
from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError
from tidyreg.htests.inputs import read_groups
from tidyreg.htests.result import HTest
from tidyreg.random import pchisq, pf


def moments(samples: Mapping[str, Floats], fewest: int = 2) -> tuple[Floats, Floats, Floats]:
    """The size, mean and sum of squared deviations of each sample."""
    if small := [level for level, x in samples.items() if len(x) < fewest]:
        raise DataError(f"not enough observations: group {small[0]} needs at least {fewest}.")
    n, means, squares = np.array([(len(x), x.mean(), x.var() * len(x)) for x in samples.values()]).T
    return n, means, squares


def equal_means(samples: Mapping[str, Floats], fewest: int = 2) -> tuple[float, float, float]:
    """The F of a one-way analysis of variance, and its two degrees of freedom."""
    n, means, squares = moments(samples, fewest)
    df1, df2 = len(n) - 1.0, n.sum() - len(n)
    with np.errstate(all="ignore"):
        return n @ (means - n @ means / n.sum()) ** 2 / df1 / (squares.sum() / df2), df1, df2


def oneway_test(
    formula: str, data: Any = None, subset: Any = None, *, var_equal: bool = False
) -> HTest:
    """R's `oneway.test`: an `HTest` of equal means in `"y ~ group"`; Welch's unless `var_equal`.

    >>> round(oneway_test("weight ~ group", data("PlantGrowth")).p_value, 5)
    0.01739
    """
    samples, name = read_groups(Call.capture("oneway_test"), formula, None, data, subset)
    statistic, df1, df2 = equal_means(samples)
    if not var_equal:
        n, means, squares = moments(samples)
        with np.errstate(all="ignore"):
            weights = n * (n - 1) / squares
            shares = weights / weights.sum()
            spread = ((1 - shares) ** 2 / (n - 1)).sum() / (len(n) ** 2 - 1)
            statistic = weights @ (means - shares @ means) ** 2 / df1
            statistic, df2 = statistic / (1 + 2 * (df1 - 1) * spread), 1 / (3 * spread)
    return HTest(
        "One-way analysis of means" + " (not assuming equal variances)" * (not var_equal),
        name,
        statistic={"F": statistic},
        parameter={"num df": df1, "denom df": df2},
        p_value=pf(statistic, df1, df2, lower_tail=False),
    )


def bartlett_test(
    x: Any = None,
    g: Any = None,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HTest:
    """R's `bartlett.test`: an `HTest` of equal variances.

    Give `"y ~ group"`, a vector and its groups, or a list of samples.

    >>> round(bartlett_test("weight ~ group", data("PlantGrowth")).p_value, 4)
    0.2371
    """
    call = Call.capture("bartlett_test", x=x, g=g)
    samples, name = read_groups(call, x, g, data, subset, formula)
    n, _, squares = moments(samples)
    each, total, df = n - 1, (n - 1).sum(), len(n) - 1.0
    with np.errstate(all="ignore"):
        ratio = total * np.log(squares.sum() / total) - each @ np.log(squares / each)
    statistic = ratio / (1 + ((1 / each).sum() - 1 / total) / (3 * df))
    return HTest(
        "Bartlett test of homogeneity of variances",
        name,
        statistic={"Bartlett's K-squared": statistic},
        parameter={"df": df},
        p_value=pchisq(statistic, df, lower_tail=False),
    )
