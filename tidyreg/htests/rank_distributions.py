"""The distributions of Kendall's and Spearman's statistics under independence, with no ties."""

import functools
import math

import numpy as np

from tidyreg.base.vectors import Floats
from tidyreg.errors import LimitError
from tidyreg.random import pnorm

_MAX_FACTORIAL = 170
_MAX_ENUMERATED = 9


def kendall_cdf(concordant: int, n: int) -> float:
    """The chance of at most so many concordant pairs among n observations."""
    if n > _MAX_FACTORIAL:
        raise LimitError(
            f"Kendall's exact test takes up to {_MAX_FACTORIAL} pairs, not {n}. Use exact=False."
        )
    return 0.0 if concordant < 0 else float(_kendall_cdf(n)[concordant])


@functools.lru_cache(64)
def _kendall_cdf(n: int) -> Floats:
    """Kendall's recursion: the m-th observation adds from 0 to m - 1 concordant pairs."""
    counts, orders = np.ones(1), 1.0
    for m in range(2, n + 1):
        grown = np.zeros(len(counts) + m - 1)
        for added in range(m):
            grown[added : added + len(counts)] += counts
        counts, orders = grown, orders * m
    return counts.cumsum() / orders


def spearman_tails(s: int, n: int) -> tuple[float, float]:
    """The chances that the sum of squared differences of ranks is under `s`, and at least `s`.

    Algorithm AS 89 (Best and Roberts, 1975): exact for small n, and else an Edgeworth series.
    """
    if not 0 < s <= n * (n * n - 1) // 3:
        return float(s > 0), float(s <= 0)
    if n <= _MAX_ENUMERATED:
        counts = _spearman_counts(n)
        return counts[:s].sum() / counts.sum(), counts[s:].sum() / counts.sum()
    b = 1 / n
    x = (6 * (s - 1) * b / (n * n - 1) - 1) * math.sqrt(n - 1)
    y = x * x
    sixth = 0.0072 - 0.0831 * b + y * b * (0.0131 - 0.00046 * y)
    fourth = 0.0879 + 0.0151 * b - y * sixth
    second = -0.0758 + b * (0.1033 + 0.3932 * b) - y * b * fourth
    correction = x * b * (0.2274 + b * (0.2531 + 0.1745 * b) + y * second) * math.exp(-y / 2)
    return min(max(pnorm(x) - correction, 0), 1), min(max(pnorm(-x) + correction, 0), 1)


@functools.cache
def _spearman_counts(n: int) -> Floats:
    """How many permutations give each sum, built up over the sets of ranks handed out so far."""
    size = n * (n * n - 1) // 3 + 1
    counts = np.zeros((2**n, size))
    counts[0, 0] = 1
    for used in range(2**n - 1):
        for rank in range(n):
            if not used >> rank & 1:
                square = (rank - used.bit_count()) ** 2
                counts[used | 1 << rank, square:] += counts[used, : size - square]
    return counts[-1].copy()
