"""Tests of proportions by the chi-squared approximation."""

import math
from typing import Any

import numpy as np

from tidyreg.base.arguments import check_level, match_arg
from tidyreg.base.calls import Call
from tidyreg.base.matrices import numeric_columns
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, DataError, warn
from tidyreg.htests.result import ALTERNATIVES, Ends, HTest, interval
from tidyreg.random import pchisq, pnorm, qnorm
from tidyreg.syntax.numbers import number_text


def prop_test(
    x: Any,
    n: Any = None,
    p: Any = None,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    correct: bool = True,
) -> HTest:
    """R's `prop.test`: an `HTest` that `x` successes in `n` trials have equal chances, or `p`.

    Without `n`, `x` is a table of successes and failures in two columns. One proportion is tested
    against 0.5 by default, and gets Wilson's interval. `correct` is Yates' correction.

    >>> round(prop_test(15, 50).p_value, 5)
    0.00721
    """
    call = Call.capture("prop_test", x=x, n=n, p=p)
    alternative = match_arg("alternative", alternative, ALTERNATIVES)
    check_level("conf_level", conf_level)
    hits, trials = _counts(x, n)
    k, shares = len(hits), hits / trials
    null = numeric(0.5 if p is None else p, "p") if p is not None or k == 1 else None
    if null is not None and not (len(null) == k and ((null > 0) & (null < 1)).all()):
        raise ArgumentError(f"p must be {k} probabilities between 0 and 1; not {p!r:.60}.")
    chances = hits.sum() / trials.sum() if null is None else null
    df, gaps = k - (null is None), hits - trials * chances
    yates = 0.5 if correct and k <= 2 else 0
    yates = min(yates, abs(gaps[0])) if df == 1 else yates
    if (trials * np.minimum(chances, 1 - chances) < 5).any():
        warn("Chi-squared approximation may be incorrect")
    with np.errstate(all="ignore"):
        statistic = ((np.abs(gaps) - yates) ** 2 / (trials * chances * (1 - chances))).sum()
    alternative = alternative if df == 1 else "two.sided"
    z = np.sign(gaps[0]) * math.sqrt(statistic)
    tails = {"less": pnorm(z), "greater": pnorm(-z)}
    names = ["p"] if k == 1 else [f"prop {number + 1}" for number in range(k)]
    subject = "test for equality of proportions" if null is None else "test for given proportions"
    subject = "proportions test" if k == 1 else subject
    name = call.text("x") + ("" if n is None else f" out of {call.text('n')}")
    if null is not None:
        name += f", null probabilit{'y' if k == 1 else 'ies'} "
        name += number_text(0.5) if p is None else call.text("p")
    return HTest(
        f"{k}-sample {subject} {'with' if yates else 'without'} continuity correction",
        name,
        statistic={"X-squared": statistic},
        parameter={"df": df if k == 1 else float(df)},
        p_value=tails.get(alternative, pchisq(statistic, df, lower_tail=False)),
        estimate=dict(zip(names, shares, strict=True)),
        null_value=None if null is None else dict(zip(names, null, strict=True)),
        conf_int=_ends(shares, trials, yates, alternative, conf_level) if df == 1 else None,
        conf_level=conf_level,
        alternative=alternative,
    )


def _counts(x: Any, n: Any) -> tuple[Floats, Floats]:
    if n is None:
        table = numeric_columns(x)[0]
        table = table.T if len(table) == 1 else table
        if len(table) != 2:
            raise ArgumentError("Without n, x must be a table of successes and failures.")
        hits, trials = table[0], table.sum(axis=0)
    else:
        hits, trials = numeric(x), numeric(n, "n")
    if (
        not 0 < len(hits) == len(trials)
        or not ((hits >= 0) & (hits <= trials) & (trials > 0)).all()
    ):
        raise DataError("Each count of successes must lie between 0 and its own positive n.")
    return hits, trials


def _ends(shares: Floats, trials: Floats, yates: float, alternative: str, level: float) -> Ends:
    """Wilson's interval for one proportion, and Wald's for the difference of two."""

    def bound(chance: float) -> float:
        z = qnorm(chance)
        shift = np.sign(z) * yates * (1 / trials).sum()
        if len(shares) == 2:
            error = math.sqrt((shares * (1 - shares) / trials).sum())
            return min(max(shares[0] - shares[1] + z * error + shift, -1), 1)
        share, n = shares[0] + shift, trials[0]
        if share >= 1 if z > 0 else share <= 0:
            return float(z > 0)
        error = math.sqrt(share * (1 - share) / n + (z / n) ** 2 / 4)
        return (share + z**2 / (2 * n) + z * error) / (1 + z**2 / n)

    return interval(alternative, level, bound, (1 - len(shares), 1))
