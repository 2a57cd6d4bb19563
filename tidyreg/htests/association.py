"""Tests of the correlation between paired samples."""

import math
from typing import Any

import numpy as np

from tidyreg.base.arguments import check_level, match_arg
from tidyreg.base.calls import Call
from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError, warn
from tidyreg.htests.correlation import METHODS, correlations, tie_sizes
from tidyreg.htests.inputs import complete_pairs, read_samples
from tidyreg.htests.rank_distributions import kendall_cdf, spearman_tails
from tidyreg.htests.result import ALTERNATIVES, HTest, interval, tail
from tidyreg.random import pnorm, pt, qnorm

_TITLES = {
    "pearson": ("Pearson's product-moment correlation", "cor", "correlation"),
    "kendall": ("Kendall's rank correlation tau", "tau", "tau"),
    "spearman": ("Spearman's rank correlation rho", "rho", "rho"),
}
_KENDALL_EXACT_BELOW = 50
_SPEARMAN_EXACT_UP_TO = 1290
_TIES = "Cannot compute exact p-value with ties"


def cor_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HTest:
    """R's `cor.test`: an `HTest` of zero correlation between two vectors, or in `"~ x + y"`.

    Pairs with a missing value are dropped.

    Parameters
    ----------
    method
        "pearson", "kendall" or "spearman". Only Pearson's has a confidence interval.
    exact
        Whether a rank test's p-value is exact, which needs data with no ties. By default it is
        for under 50 pairs (Kendall) or up to 1290 (Spearman).
    continuity
        Whether to correct for continuity where a rank test is not exact.

    Examples
    --------
    >>> round(cor_test([1, 2, 3, 4, 5, 6], [2, 1, 4, 3, 6, 5], method="spearman").p_value, 5)
    0.05833
    """
    alternative = match_arg("alternative", alternative, ALTERNATIVES)
    method = match_arg("method", method, METHODS)
    check_level("conf_level", conf_level)
    call = Call.capture("cor_test", x=x, y=y)
    samples = read_samples(call, x, y, formula, data, subset, grouped=False)
    x, y = complete_pairs(samples)
    if len(x) < (3 if method == "pearson" else 2):
        raise DataError(f"not enough finite observations: only {len(x)} pairs are complete.")
    r = correlations(x[np.newaxis], y[np.newaxis], method)[0, 0]
    with np.errstate(all="ignore"):
        if method == "pearson":
            results = _pearson(r, len(x), alternative, conf_level)
        elif math.isnan(r):
            results = {"statistic": {"T" if method == "kendall" else "S": r}, "p_value": r}
        else:
            test = _kendall if method == "kendall" else _spearman
            results = test(r, tie_sizes(x), tie_sizes(y), alternative, exact, continuity)
    title, estimate, null = _TITLES[method]
    return HTest(
        title,
        samples.name,
        estimate={estimate: r},
        null_value={null: 0.0},
        alternative=alternative,
        **results,
    )


def _t_test(r: Any, n: int, alternative: str) -> tuple[float, float]:
    t = math.sqrt(n - 2) * r / np.sqrt(1 - r * r)
    return t, tail(alternative, pt(t, n - 2), pt(-t, n - 2))


def _pearson(r: Any, n: int, alternative: str, level: float) -> dict[str, Any]:
    t, p_value = _t_test(r, n, alternative)
    results: dict[str, Any] = {
        "statistic": {"t": t},
        "parameter": {"df": n - 2},
        "p_value": p_value,
    }
    if n > 3:

        def bound(p: float) -> float:
            """By Fisher's transformation."""
            return np.tanh(np.arctanh(r) + qnorm(p) / math.sqrt(n - 3))

        results |= {"conf_int": interval(alternative, level, bound, (-1, 1)), "conf_level": level}
    return results


def _is_exact(wanted: bool, x_ties: Floats, y_ties: Floats) -> bool:
    tied = max(x_ties.max(), y_ties.max()) > 1
    if wanted and tied:
        warn(_TIES)
    return wanted and not tied


def _kendall(
    tau: Any, x_ties: Floats, y_ties: Floats, alternative: str, exact: bool | None, continuity: bool
) -> dict[str, Any]:
    n = int(x_ties.sum())
    pairs = n * (n - 1)
    if _is_exact(n < _KENDALL_EXACT_BELOW if exact is None else exact, x_ties, y_ties):
        concordant = round((tau + 1) * pairs / 4)
        # As in R, the upper tail is what the lower leaves, so it is coarse below about 1e-13.
        lower, upper = kendall_cdf(concordant, n), 1 - kendall_cdf(concordant - 1, n)
        return {"statistic": {"T": float(concordant)}, "p_value": tail(alternative, lower, upper)}
    x_pairs, y_pairs = x_ties * (x_ties - 1), y_ties * (y_ties - 1)
    score = np.rint(tau * math.sqrt((pairs - x_pairs.sum()) * (pairs - y_pairs.sum())) / 2)
    variance = (
        (pairs * (2 * n + 5) - x_pairs @ (2 * x_ties + 5) - y_pairs @ (2 * y_ties + 5)) / 18
        + x_pairs.sum() * y_pairs.sum() / (2 * pairs)
        + (x_pairs @ (x_ties - 2)) * (y_pairs @ (y_ties - 2)) / (9 * pairs * (n - 2))
    )
    z = (score - np.sign(score) * bool(continuity)) / np.sqrt(variance)
    return {"statistic": {"z": z}, "p_value": tail(alternative, pnorm(z), pnorm(-z))}


def _spearman(
    rho: Any, x_ties: Floats, y_ties: Floats, alternative: str, exact: bool | None, continuity: bool
) -> dict[str, Any]:
    n = int(x_ties.sum())
    expected = (n**3 - n) / 6
    s = expected * (1 - rho)
    if _is_exact(exact is None or exact, x_ties, y_ties) and n <= _SPEARMAN_EXACT_UP_TO:
        # The sum is even, and is small where the correlation is large.
        lower, upper = spearman_tails(round(s), n)[1], spearman_tails(round(s) + 2, n)[0]
        p_value = tail(alternative, lower, upper)
    else:
        p_value = _t_test(1 - s / (expected + bool(continuity)), n, alternative)[1]
    return {"statistic": {"S": s}, "p_value": p_value}
