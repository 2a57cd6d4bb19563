"""Round numbers for axes and histograms."""

import math
from typing import Any

import numpy as np

from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, LimitError

MOST_INTERVALS = 1_000_000


def pretty(x: Any, n: int = 5, min_n: int | None = None) -> Floats:
    """R's `pretty`: about `n` + 1 evenly spaced round numbers that cover the range of `x`.

    >>> pretty([1, 15])
    array([ 0.,  2.,  4.,  6.,  8., 10., 12., 14., 16.])
    """
    values = numeric(x)
    values, n = values[np.isfinite(values)], int(one_number(n, "n"))
    if n < 0:
        raise ArgumentError(f"n cannot be negative, and is {n}.")
    if n > MOST_INTERVALS:
        raise LimitError(f"{n:,} intervals are over the limit of {MOST_INTERVALS:,}.")
    if not len(values):
        return values
    low, high, least = values.min(), values.max(), n // 3 if min_n is None else min_n
    size = max(abs(low), abs(high))
    if high - low > 4.2 * max(n, 1) * np.finfo(float).eps * size:
        step = _round_step((high - low) / max(n, 1), 1.5, 2.75)
    else:
        size = 9 + size / 10 if size > 10 else size or 1
        step = _round_step(0.75 * size / max(least, 1), 1.5, 2.75)
    first, last = math.floor(low / step + 1e-10), math.ceil(high / step - 1e-10)
    if (lacking := least - (last - first)) > 0:  # The odd one is added on the side of zero.
        first -= (lacking + (first >= 0)) // 2
        last = first + least
    return _multiples(first, last, step)


def _round_step(wanted: float, bias: float, bias_to_five: float) -> float:
    """1, 2, 5 or 10 times a power of ten. The biases favour the larger of two candidates."""
    step = power = 10.0 ** math.floor(math.log10(wanted))
    for multiple, leaning in ((2, bias), (5, bias_to_five), (10, bias)):
        if multiple * power - wanted < leaning * (wanted - step):
            step = multiple * power
    return step


def _multiples(first: int, last: int, step: float) -> Floats:
    counts = first + np.arange(last - first + 1.0)
    return counts * step if step >= 1 else counts / np.rint(1 / step)


def linear_ticks(low: float, high: float) -> Floats:
    """Where R puts the ticks of an axis that runs from `low` to `high`."""
    step = _round_step((high - low) / 5, 0.8, 1.7)
    return _multiples(math.ceil(low / step - 1e-10), math.floor(high / step + 1e-10), step)


def log_ticks(low: float, high: float) -> Floats:
    """The same on a logarithmic axis: the more decades, the fewer ticks in each."""
    first, last = math.ceil(math.log10(low)), math.floor(math.log10(high))
    if last <= first and high / low <= 10:
        return linear_ticks(low, high)
    decades = last - first
    if decades > 3:
        return np.logspace(first, last, decades + 1)[:: decades // 5 + 1]
    ticks = np.outer(10.0 ** np.arange(first - 1, last + 1), (1, 5) if decades == 3 else (1, 2, 5))
    return ticks[(low <= ticks) & (ticks <= high)]
