"""Cutting numbers into intervals."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.factors import factor, from_codes
from tidyreg.base.sequences import one_number, seq
from tidyreg.base.vectors import Floats, as_vector, numeric
from tidyreg.errors import ArgumentError, DataError, LimitError

MAX_INTERVALS = 1_000_000


def cut(
    x: Any,
    breaks: Any,
    labels: Any = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
    ordered_result: bool = False,
) -> Any:
    """R's `cut`: a factor that tells which interval each number falls in.

    Parameters
    ----------
    breaks
        The cut points, or how many intervals of equal width to make.
    labels
        A name for each interval. With False the result is the intervals' numbers, from 1.
    include_lowest
        Whether to close the one end of the whole range that would be open.
    right
        Whether intervals are closed on the right, or else on the left.
    dig_lab
        The significant digits of the labels. More are used if that tells the breaks apart.

    Examples
    --------
    >>> list(cut([1, 5, 9], [0, 3, 6, 10]))
    ['(0,3]', '(3,6]', '(6,10]']
    """
    values, points = numeric(x), numeric(breaks, "breaks")
    if len(points) == 1:
        points = _even_breaks(values, points[0])
    else:
        points = np.sort(points[~np.isnan(points)])
    if len(points) < 2 or (points[1:] == points[:-1]).any():
        raise ArgumentError(f"'breaks' are not unique, or fewer than two: {points}.")
    count = len(points) - 1
    codes = np.searchsorted(points, values, side="left" if right else "right") - 1
    codes[codes == count] = -1
    if include_lowest:
        codes[values == points[0 if right else -1]] = 0 if right else count - 1
    if labels is False:
        return as_vector(pd.arrays.IntegerArray(codes + 1, codes < 0))
    if labels is None:
        names = _interval_names(
            points, max(int(one_number(dig_lab, "dig_lab")), 1), right, include_lowest
        )
        return from_codes(codes, names, ordered_result)
    if (given := len(as_vector(labels, "labels"))) != count:
        raise ArgumentError(f"There are {count} intervals, but {given} labels.")
    return factor(codes, np.arange(count), labels, ordered=ordered_result)


def _even_breaks(values: Floats, count: float) -> Floats:
    """Breaks over the range, whose ends are moved out by a thousandth of it."""
    if not 2 <= count < np.inf:
        raise ArgumentError(f"breaks must be cut points, or 2 or more intervals; not {count:g}.")
    if count > MAX_INTERVALS:
        raise LimitError(f"cut() makes at most {MAX_INTERVALS:,} intervals; not {count:,.0f}.")
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    if not np.isfinite([low, high]).all():
        raise DataError("'x' has no finite range to divide. Give the cut points as breaks.")
    length = int(count) + 1
    margin = (high - low or abs(low) or 1) / 1000
    if low == high:
        return seq(low - margin, high + margin, length_out=length)
    points = seq(low, high, length_out=length)
    points[[0, -1]] = low - margin, high + margin
    return points


def _interval_names(points: Floats, digits: int, right: bool, include_lowest: bool) -> list[str]:
    infinity = {-np.inf: "-Inf", np.inf: " Inf" if points[0] == -np.inf else "Inf"}
    for shown in range(digits, max(12, digits) + 1):
        texts = [infinity.get(point) or f"{point + 0.0:.{shown}g}" for point in points.tolist()]
        if len(set(texts)) == len(texts):
            break
    else:
        return [f"Range_{number}" for number in range(1, len(points))]
    names = [f"({low},{high}]" if right else f"[{low},{high})" for low, high in pairwise(texts)]
    if include_lowest:
        end = 0 if right else -1
        names[end] = f"[{names[end][1:-1]}]"
    return names
