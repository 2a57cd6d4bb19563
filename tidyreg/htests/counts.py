"""Pearson's chi-squared tests of counts."""

import math
import sys
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.calls import Call
from tidyreg.base.factors import factor
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.matrices import numeric_columns
from tidyreg.base.tables import complete_cases, table
from tidyreg.base.vectors import Floats, as_vector, numeric
from tidyreg.errors import ArgumentError, DataError, UnsupportedError, warn
from tidyreg.htests.inputs import written
from tidyreg.htests.result import HTest
from tidyreg.random import pchisq


def chisq_test(
    x: Any,
    y: Any = None,
    correct: bool = True,
    p: Any = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
) -> HTest:
    """R's `chisq.test`: an `HTest` with the fields `observed`, `expected`, `residuals`, `stdres`.

    A two-way table, or two vectors to tabulate, is tested for independence, with Yates'
    correction for 2 x 2 if `correct`. One vector of counts is tested against the probabilities
    `p`, which are equal by default and are scaled to add up to 1 if `rescale_p`.

    >>> round(chisq_test([10, 20], p=[0.3, 0.7]).p_value, 4)
    0.6903
    """
    if simulate_p_value:
        raise UnsupportedError("chisq_test() cannot simulate p-values.")
    call = Call.capture("chisq_test", x=x, y=y)
    observed = _counts(x) if y is None else _tabulated(x, y, call)
    counts = np.array(observed, np.float64)
    if not (np.isfinite(counts) & (counts >= 0)).all():
        raise DataError("all entries of 'x' must be nonnegative and finite")
    if counts.size < 2 or not counts.any():
        raise DataError("'x' needs at least two counts, and at least one of them positive.")
    total, correction = counts.sum(), 0.0
    if counts.ndim == 1:
        method, df = "Chi-squared test for given probabilities", len(counts) - 1.0
        shares = _probabilities(p, len(counts), rescale_p)
        expected = total * shares
        variance = expected * (1 - shares)
    elif p is not None:
        raise ArgumentError("p applies to one vector of counts, not to a two-way table.")
    else:
        rows, columns = counts.sum(axis=1), counts.sum(axis=0)
        method, df = "Pearson's Chi-squared test", (len(rows) - 1) * (len(columns) - 1)
        expected = np.outer(rows, columns) / total
        variance = expected * np.outer(1 - rows / total, 1 - columns / total)
        if correct and df == 1 and (correction := min(0.5, np.abs(counts - expected).min())):
            method += " with Yates' continuity correction"
    if (expected < 5).any():
        warn("Chi-squared approximation may be incorrect")
    with np.errstate(all="ignore"):
        excess = counts - expected
        statistic = ((np.abs(excess) - correction) ** 2 / expected).sum()
        residuals, stdres = excess / np.sqrt(expected), excess / np.sqrt(variance)
    return HTest(
        method,
        lambda: written(call),
        statistic={"X-squared": statistic},
        parameter={"df": df},
        p_value=pchisq(statistic, df, lower_tail=False),
        observed=observed,
        expected=_labelled(expected, observed, keep_table=False),
        residuals=_labelled(residuals, observed, keep_table=True),
        stdres=_labelled(stdres, observed, keep_table=True),
    )


def _counts(x: Any) -> Any:
    """A copy of the counts, with their labels. A single row or column is a vector."""
    if isinstance(x, pd.Series) and x.index.nlevels > 1:
        raise DataError(f"'x' must be a table of one or two ways, not {x.index.nlevels}.")
    if isinstance(x, list) and all(isinstance(row, list) for row in x):
        x = pd.DataFrame(x).to_numpy()
    values, _, is_matrix = numeric_columns(x)
    if isinstance(x, pd.Series):
        return x.copy()
    if not is_matrix or 1 in values.shape:
        return values.flatten()
    if is_frame(x):
        frame = as_frame(x).copy()
        return frame if frame.attrs.get(marks.CLASS) == "table" else marks.mark(frame, "matrix")
    return values.T.copy()


def _tabulated(x: Any, y: Any, call: Call) -> pd.DataFrame:
    x, y = as_vector(x), as_vector(y, "y")
    if len(x) != len(y):
        raise DataError(f"'x' and 'y' must have the same length, not {len(x)} and {len(y)}.")
    complete = complete_cases(x, y)
    names = [text if len(text) <= 30 else "" for text in map(call.text, ("x", "y"))]
    counts = table(factor(x[complete]), factor(y[complete]), dnn=names)
    if min(counts.shape) < 2:
        raise DataError("'x' and 'y' must have at least 2 levels")
    return counts


def _probabilities(p: Any, length: int, rescale: bool) -> Floats:
    shares = np.full(length, 1 / length) if p is None else numeric(p, "p")
    if len(shares) != length or not (shares >= 0).all() or not 0 < shares.sum() < math.inf:
        raise ArgumentError(f"p must be {length} probabilities, one for each count; not {p!r:.60}.")
    if not rescale and abs(shares.sum() - 1) > math.sqrt(sys.float_info.epsilon):
        raise ArgumentError("probabilities must sum to 1. Pass rescale_p=True to scale them.")
    return shares / shares.sum() if rescale else shares


def _labelled(values: Floats, observed: Any, keep_table: bool) -> Any:
    if isinstance(observed, np.ndarray):
        return values
    result = type(observed)(values, *observed.axes)
    if keep_table and observed.attrs.get(marks.CLASS) == "table":
        return marks.mark(result, "table")
    return marks.mark(result, "matrix") if result.ndim == 2 else result
