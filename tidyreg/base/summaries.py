"""Means, spreads and quantiles, with R's rule that a missing value spreads unless removed."""

import math
import sys
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.covariance import associate, centred, covariances
from tidyreg.base.frames import labels
from tidyreg.base.marks import CLASS
from tidyreg.base.options import settings
from tidyreg.base.threads import dot
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, DataError
from tidyreg.syntax.numbers import notation, significant

# Hyndman and Fan (1996): sample quantile k of n stands at (k - a) / (n + 1 - a - b).
_PLOTTING_POSITIONS = {
    4: (0, 1),
    5: (1 / 2, 1 / 2),
    6: (0, 0),
    7: (1, 1),
    8: (1 / 3, 1 / 3),
    9: (3 / 8, 3 / 8),
}
_FUZZ = 4 * sys.float_info.epsilon


def _numbers(x: Any, na_rm: bool) -> Floats:
    """The numbers of a vector, or all those of a matrix or table."""
    if isinstance(x, pd.DataFrame) and x.attrs.get(CLASS) in ("matrix", "table"):
        x = x.to_numpy()
    values = numeric(x.ravel(order="F") if isinstance(x, np.ndarray) else x)
    return values[~np.isnan(values)] if na_rm else values


@np.errstate(all="ignore")
def average(values: Floats) -> float:
    """The mean, summed in extended precision as R does, so that `x > mean(x)` agrees with R."""
    return float(values.sum(dtype=np.longdouble) / len(values))


def mean(x: Any, trim: float = 0, na_rm: bool = False) -> float:
    """R's `mean`: the average, or NaN if a value is missing.

    `trim` is the share to leave out at each end.

    >>> mean([1, 2, 6, None]), mean([1, 2, 6, None], na_rm=True)
    (nan, 3.0)
    """
    if isinstance(trim, bool) or np.size(trim) != 1:
        raise ArgumentError(f"trim must be one number, not {trim!r:.60}. Is x one vector?")
    values, share = _numbers(x, na_rm), numeric(trim, "trim")[0]
    if share >= 0.5:
        return median(values)
    if share > 0 and not np.isnan(values).any():
        dropped = math.floor(len(values) * share)
        values = np.sort(values)[dropped : len(values) - dropped]
    return average(values)


def weighted_mean(x: Any, w: Any = None, na_rm: bool = False) -> float:
    """R's `weighted.mean`, a float. `na_rm` drops missing values of `x`, not missing weights.

    >>> weighted_mean([1, 5], [3, 1])
    2.0
    """
    if w is None:
        return mean(x, na_rm=na_rm)
    values, weights = _numbers(x, False), numeric(w, "w")
    if len(values) != len(weights):
        raise DataError(f"'x' and 'w' must have one length, not {len(values)} and {len(weights)}.")
    used = (weights != 0) & ~(np.isnan(values) & bool(na_rm))
    with np.errstate(all="ignore"):
        return float((values[used] * weights[used]).sum() / weights[used].sum())


def median(x: Any, na_rm: bool = False) -> float:
    """R's `median`: the middle value, or NaN if a value is missing.

    >>> median([1, 2, 6, 7])
    4.0
    """
    values = _numbers(x, na_rm)
    if not len(values) or np.isnan(values).any():
        return math.nan
    half = len(values) // 2
    parted = np.partition(values, half)
    return (
        float(parted[half])
        if len(values) % 2
        else average(np.array([parted[:half].max(), parted[half]]))
    )


def var(x: Any, y: Any = None, na_rm: bool = False, use: str | None = None) -> Any:
    """R's `var`: the variance, which divides by n - 1 where numpy's divides by n.

    For two vectors or for a frame it is `cov`, whose `use` it takes.

    >>> var([1, 3, 5])
    4.0
    """
    use = use or ("na.or.complete" if na_rm else "everything")
    return associate(x, y, use, covariances, lone_vector=True)


def sd(x: Any, na_rm: bool = False) -> float:
    """R's `sd`: the standard deviation, which divides by n - 1 where numpy's divides by n.

    >>> sd([1, 3, 5])
    2.0
    """
    return math.sqrt(variance(_numbers(x, na_rm)))


@np.errstate(all="ignore")
def variance(values: Floats) -> float:
    if len(values) < 2:
        return math.nan
    deviations = centred(values)
    return dot(deviations, deviations) / (len(values) - 1)


def quantile(
    x: Any,
    probs: Any = (0, 0.25, 0.5, 0.75, 1),
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
    digits: int = 7,
) -> Any:
    """R's `quantile`, by any of its nine types.

    The result is a Series labelled with percentages of up to `digits` digits, or an array if
    `names` is off. A missing value in `x` is an error unless `na_rm` is on.

    >>> quantile([1, 2, 3, 4, 5], [0.025, 0.5])
    2.5%    1.1
    50%     3.0
    dtype: float64
    """
    values, shares = np.sort(_numbers(x, na_rm)), numeric(probs, "probs")
    if len(values) and np.isnan(values[-1]):
        raise DataError("'x' has missing values. Pass na_rm=True to leave them out.")
    if (np.abs(shares - 0.5) > 0.5 + 25 * _FUZZ).any():
        raise ArgumentError(f"probs must lie between 0 and 1; not {probs!r:.60}.")
    if type not in range(1, 10):
        raise ArgumentError(f"type must be a whole number from 1 to 9; not {type!r}.")
    shares, result = shares.clip(0, 1), np.full(len(shares), np.nan)
    if len(values):
        known = ~np.isnan(shares)
        result[known] = _quantiles(values, shares[known], int(type))
    return pd.Series(result, labels(_percentages(shares, int(digits)))) if names else result


@np.errstate(invalid="ignore")
def _quantiles(ordered: Floats, shares: Floats, type: int) -> Floats:
    n, fuzz = len(ordered), 0 if type == 7 else _FUZZ
    if type <= 3:
        place = n * shares - (0.5 if type == 3 else 0)
        below = np.floor(place * (1 + fuzz))
        past = place > below
        weight = {1: past, 2: (past + 1) / 2, 3: (place != below) | (below % 2 == 1)}[type]
    else:
        a, b = _PLOTTING_POSITIONS[type]
        place = a + shares * (n + 1 - a - b)
        below = np.floor(place * (1 + fuzz))
        weight = np.where(np.abs(place - below) < fuzz, 0, place - below)
    low, high = (ordered.take(below.astype(np.intp) + shift, mode="clip") for shift in (-1, 0))
    between = np.where(weight == 1, high, (1 - weight) * low + weight * high)
    return np.where((weight <= 0) | (low == high), low, between)


def _percentages(shares: Floats, digits: int) -> list[str]:
    """Each has the digits that it needs, but 100 or more share one format."""
    numbers = (100 * shares).tolist()
    common = notation(numbers, digits, settings.scipen) if len(numbers) >= 100 else None

    def text(number: float) -> str:
        if common:
            return common.write(number)
        power, needed = significant(number, digits)
        return f"{number:.{max(needed - power - 1, 0)}f}"

    return ["" if math.isnan(number) else f"{text(number)}%" for number in numbers]


def IQR(x: Any, na_rm: bool = False, type: int = 7) -> float:
    """R's `IQR`: the distance between the quartiles, a float.

    >>> IQR([1, 2, 3, 4, 5])
    2.0
    """
    lower, upper = quantile(x, (0.25, 0.75), na_rm, names=False, type=type).tolist()
    return upper - lower
