"""Wilcoxon's and Kruskal and Wallis's tests by ranks."""

import math
from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.calls import Call
from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, DataError, LimitError, UnsupportedError, warn
from tidyreg.htests.inputs import complete_pairs, read_groups, read_samples
from tidyreg.htests.result import ALTERNATIVES, HTest, tail
from tidyreg.random import pchisq, pnorm

MAX_EXACT = 200


def _ranks(values: Floats) -> tuple[Floats, float]:
    """The mid-ranks, and the sum of t^3 - t over the runs of t tied values."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[places], float((counts**3.0 - counts).sum())


def _signed_rank_chances(n: int) -> Floats:
    chances = np.ones(1)
    for rank in range(1, n + 1):
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    return chances


def _rank_sum_chances(m: int, n: int) -> Floats:
    """The coefficients of the Gaussian binomial, in whole numbers so that nothing cancels."""
    counts = np.zeros(m * n + 1, object)
    counts[0] = 1
    for i in range(1, m + 1):
        counts[n + i :] = counts[n + i :] - counts[: -(n + i)]
        for start in range(i):
            counts[start::i] = counts[start::i].cumsum()
    return (counts / math.comb(m + n, m)).astype(float)


def wilcox_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    exact: bool | None = None,
    correct: bool = True,
    conf_int: bool = False,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HTest:
    """R's `wilcox.test`: an `HTest` by signed ranks for one sample or pairs, else by rank sums.

    It takes samples as `t_test` does. The p-value is exact for samples under 50 with no ties or
    zeroes, and otherwise normal, with a continuity correction if `correct`.

    >>> round(wilcox_test([1, 2, 3], [4, 5, 6]).p_value, 4)
    0.1
    """
    if conf_int:
        raise UnsupportedError("wilcox_test() gives no confidence interval. Leave out conf_int.")
    alternative = match_arg("alternative", alternative, ALTERNATIVES)
    mu = float(one_number(mu, "mu"))
    call = Call.capture("wilcox_test", x=x, y=y)
    samples = read_samples(call, x, y, formula, data, subset, grouped=True)
    if paired and samples.groups:
        raise ArgumentError("cannot use 'paired' in formula method. Write 'Pair(x, y) ~ 1'.")
    parts = [samples.x] if samples.y is None else [samples.x, samples.y]
    if paired or samples.paired:
        parts = [np.subtract(*complete_pairs(samples))]
    parts = [part[~np.isnan(part)] for part in parts]
    if not all(map(len, parts)):
        raise DataError("not enough (non-missing) observations")
    shifted, zeroes = parts[0] - mu, False
    if len(parts) == 1:
        zeroes, shifted = not shifted.all(), shifted[shifted != 0]
        ranks, ties = _ranks(np.abs(shifted))
        m = n = len(ranks)
        kind, letter, statistic = "signed rank", "V", ranks[shifted > 0].sum()
        centre, variance = n * (n + 1) / 4, n * (n + 1) * (2 * n + 1) / 24 - ties / 48
    else:
        ranks, ties = _ranks(np.concatenate([shifted, parts[1]]))
        m, n = map(len, parts)
        kind, letter, statistic = "rank sum", "W", ranks[:m].sum() - m * (m + 1) / 2
        centre, variance = m * n / 2, m * n / 12 * (m + n + 1 - ties / ((m + n) * (m + n - 1)))
    exact = max(m, n) < 50 if exact is None else exact
    if exact and not (ties or zeroes):
        if max(m, n) > MAX_EXACT:
            raise LimitError(f"exact=True takes samples of up to {MAX_EXACT}. Leave it out.")
        chances = _signed_rank_chances(n) if len(parts) == 1 else _rank_sum_chances(m, n)
        lower, upper = chances[: int(statistic) + 1].sum(), chances[int(statistic) :].sum()
        ending = "exact test"
    else:
        for cause, is_found in {"ties": ties, "zeroes": zeroes}.items():
            if exact and is_found:
                warn(f"cannot compute exact p-value with {cause}")
        side = {"less": -1, "greater": 1}.get(alternative, np.sign(statistic - centre))
        with np.errstate(all="ignore"):
            z = (statistic - centre - bool(correct) * side / 2) / np.sqrt(variance)
        lower, upper = pnorm(z), pnorm(-z)
        ending = "test" + " with continuity correction" * bool(correct)
    return HTest(
        f"Wilcoxon {kind} {ending}",
        samples.name,
        statistic={letter: statistic},
        p_value=tail(alternative, lower, upper),
        null_value={"location" if samples.y is None else "location shift": mu},
        alternative=alternative,
    )


def kruskal_test(
    x: Any = None,
    g: Any = None,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HTest:
    """R's `kruskal.test`: an `HTest` by ranks that several groups have the same location.

    Give `"y ~ group"`, a vector and its groups, or a list of samples.

    >>> round(kruskal_test("weight ~ group", data("PlantGrowth")).p_value, 5)
    0.01842
    """
    call = Call.capture("kruskal_test", x=x, g=g)
    samples, name = read_groups(call, x, g, data, subset, formula)
    sizes = np.array([len(sample) for sample in samples.values()])
    ranks, ties = _ranks(np.concatenate(list(samples.values())))
    n, sums = len(ranks), np.add.reduceat(ranks, sizes.cumsum() - sizes)
    between = sizes @ (sums / sizes - (n + 1) / 2) ** 2
    with np.errstate(all="ignore"):
        statistic = 12 * between / (n * (n + 1)) / (1 - ties / (n**3 - n))
    return HTest(
        "Kruskal-Wallis rank sum test",
        name,
        statistic={"Kruskal-Wallis chi-squared": statistic},
        parameter={"df": len(sizes) - 1},
        p_value=pchisq(statistic, len(sizes) - 1, lower_tail=False),
    )
