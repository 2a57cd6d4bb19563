"""What `var`, `cov` and `cor` share: their inputs, their rules for NA and their results."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.marks import mark
from tidyreg.base.matrices import numeric_columns
from tidyreg.base.threads import few_threads
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, DataError

Measure = Callable[[Floats, Floats], Floats]
"""A number for each pair of a row of one array and a row of the other, which may be the same."""

USES = ("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs")


def centred(variables: Floats) -> Floats:
    """Each row less its mean. Subtracting its first value before makes a constant exactly 0."""
    shifted = variables - variables[..., :1]
    shifted -= np.add.reduce(shifted, -1, keepdims=True) / shifted.shape[-1]
    return shifted


def covariances(x: Floats, y: Floats) -> Floats:
    left = centred(x)
    return left @ (left if y is x else centred(y)).T / (x.shape[1] - 1)


def associate(x: Any, y: Any, use: str, measure: Measure, *, lone_vector: bool = False) -> Any:
    """The measure between the columns of `x` and those of `y`, or its own if `y` is None.

    It is a float for vectors, a frame where there are column names, and otherwise a 2-D array.
    """
    use = match_arg("use", use, USES)
    first = numeric_columns(x, "x")
    second = first if y is None else numeric_columns(y, "y")
    if y is None and not (first.is_matrix or lone_vector):
        raise ArgumentError("supply both 'x' and 'y' or a matrix-like 'x'")
    if (rows := first.values.shape[1]) != (others := second.values.shape[1]):
        raise DataError(f"incompatible dimensions: 'x' has {rows} observations and 'y' {others}.")
    with np.errstate(all="ignore"), few_threads(rows, len(first.values)):
        if use == "pairwise.complete.obs":
            result = _pairwise(first.values, second.values, measure)
        else:
            result = _measured(*_usable(first.values, second.values, use), measure)
    if not (first.is_matrix or second.is_matrix):
        return float(result[0, 0])
    if first.names is None and second.names is None:
        return result
    index = [f"[{row + 1},]" for row in range(len(result))] if first.names is None else first.names
    columns = second.names
    if columns is None:
        columns = pd.Index([f"[,{column + 1}]" for column in range(result.shape[1])])
    return mark(pd.DataFrame(result, index, columns, copy=False), "matrix")


def _usable(x: Floats, y: Floats, use: str) -> tuple[Floats, Floats]:
    if use == "everything":
        return x, y
    complete = ~np.isnan(x).any(axis=0)
    if y is not x:
        complete &= ~np.isnan(y).any(axis=0)
    if use == "complete.obs" and not complete.any():
        raise DataError("no complete element pairs: every observation has a missing value.")
    if complete.all():
        return x, y
    if use == "all.obs":
        raise DataError("missing observations in cov/cor. Try use='complete.obs'.")
    kept = x.compress(complete, axis=1)
    return kept, kept if y is x else y.compress(complete, axis=1)


def _measured(x: Floats, y: Floats, measure: Measure) -> Floats:
    return measure(x, y) if x.shape[1] > 1 else np.full((len(x), len(y)), np.nan)


def _pairwise(x: Floats, y: Floats, measure: Measure) -> Floats:
    """Columns with no NA are measured together, and each pair with an NA on its own."""
    result = np.empty((len(x), len(y)))
    whole_x, whole_y = (np.count_nonzero(np.isnan(each), axis=1) == 0 for each in (x, y))
    if whole_x.any() and whole_y.any():
        result[np.ix_(whole_x, whole_y)] = _measured(x[whole_x], y[whole_y], measure)
    for i, j in itertools.product(range(len(x)), range(len(y))):
        if whole_x[i] and whole_y[j]:
            continue
        if y is x and j < i:
            result[i, j] = result[j, i]
        else:
            pair = _usable(x[i : i + 1], y[j : j + 1], "na.or.complete")
            result[i, j] = _measured(*pair, measure)[0, 0]
    return result
