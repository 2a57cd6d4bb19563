"""Many tests at once: adjusted p-values, and t tests of every pair of groups."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.calls import Call
from tidyreg.base.frames import labels, matrix_frame
from tidyreg.base.vectors import as_vector, numeric
from tidyreg.errors import ArgumentError, UnsupportedError
from tidyreg.htests.groups import moments
from tidyreg.htests.inputs import split, written
from tidyreg.htests.result import ALTERNATIVES, tail
from tidyreg.htests.samples import t_test
from tidyreg.printing.htest import pairwise_text
from tidyreg.random import pt

_METHODS = ("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none")


def p_adjust(p: Any, method: str = "holm", n: int | None = None) -> Any:
    """R's `p.adjust`: p-values adjusted for `n` comparisons, by default all that are not missing.

    `method` is "holm", "hochberg", "bonferroni", "BH" or "fdr", "BY" or "none".

    >>> rprint(p_adjust([0.01, 0.02, 0.04]))
    [1] 0.03 0.04 0.04
    """
    if (method := match_arg("method", method, _METHODS)) == "hommel":
        raise UnsupportedError('Hommel\'s adjustment is not supported. Use "hochberg" or "holm".')
    values = numeric(p, "p").copy()
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    if (n := len(order) if n is None else n) < len(order):
        raise ArgumentError(f"n must be at least the number of p-values, {len(order)}.")
    rising, before = values[order], np.arange(len(order))
    if method == "bonferroni":
        rising = n * rising
    elif method == "holm":
        rising = np.maximum.accumulate((n - before) * rising)
    elif method != "none":
        factors = n - before if method == "hochberg" else n / (before + 1)
        dependence = (1 / np.arange(1, n + 1)).sum() if method == "BY" else 1
        rising = np.minimum.accumulate((dependence * factors * rising)[::-1])[::-1]
    values[order] = rising.clip(max=1)
    return pd.Series(values, p.index) if isinstance(p, pd.Series) else values


@dataclass(eq=False, repr=False)
class PairwiseTests:
    """R's class "pairwise.htest". `p_value` is the lower triangle of a matrix of the groups."""

    method: str
    data_name: str
    p_value: pd.DataFrame
    p_adjust_method: str

    def __repr__(self) -> str:
        return pairwise_text(self)


def pairwise_t_test(
    x: Any,
    g: Any,
    p_adjust_method: str | None = None,
    pool_sd: bool = True,
    *,
    alternative: str = "two.sided",
    p_adj: str | None = None,
    p_adjust: str | None = None,
) -> PairwiseTests:
    """R's `pairwise.t.test`: compare the mean of `x` between every two of the groups `g`.

    The tests share one standard deviation if `pool_sd`, and else are Welch's. `p_adjust_method`
    is "holm" by default; `p_adj` and `p_adjust` are short for it, as in R.

    >>> plants = data("PlantGrowth")
    >>> rprint(pairwise_t_test(plants["weight"], plants["group"]).p_value.round(3))
          ctrl  trt1
    trt1 0.194    NA
    trt2 0.175 0.013
    """
    method = match_arg("p_adjust_method", p_adjust_method or p_adj or p_adjust or "holm", _METHODS)
    alternative = match_arg("alternative", alternative, ALTERNATIVES)
    name = written(Call.capture("pairwise_t_test", x=x, g=g))
    samples = split(numeric(x), as_vector(g, "g"))
    table = _compared(samples, bool(pool_sd), alternative, method)
    return PairwiseTests(f"t tests with {'non-' * (not pool_sd)}pooled SD", name, table, method)


def _compared(samples: dict[str, Any], pooled: bool, alternative: str, method: str) -> pd.DataFrame:
    levels, parts = list(samples), list(samples.values())
    n, means, squares = moments(samples)
    later, earlier = np.tril_indices(len(n), -1)
    if pooled:
        df = (n - 1).sum()
        errors = np.sqrt(squares.sum() / df * (1 / n[later] + 1 / n[earlier]))
        with np.errstate(all="ignore"):
            t = (means[later] - means[earlier]) / errors
        p = [tail(alternative, *tails) for tails in zip(pt(t, df), pt(-t, df), strict=True)]
    else:
        pairs = zip(later, earlier, strict=True)
        p = [t_test(parts[i], parts[j], alternative).p_value for i, j in pairs]
    table = np.full((len(n) - 1,) * 2, np.nan)
    table[later - 1, earlier] = p_adjust(p, method)
    return matrix_frame(table, labels(levels[1:]), labels(levels[:-1]))
