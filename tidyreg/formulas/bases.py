"""Polynomial and spline bases.

Each returns a matrix whose `attrs` hold the arguments that give the same basis on new data.
"""

import itertools
import math
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.frames import labels, matrix_frame
from tidyreg.base.matrices import REPLAY
from tidyreg.base.operators import as_matrix, is_matrix
from tidyreg.base.summaries import quantile
from tidyreg.base.vectors import Floats, as_double, as_vector, kind, numeric
from tidyreg.errors import ArgumentError, DataError, LimitError, warn
from tidyreg.formulas.limits import check_size


def _basis(x: Any, values: Floats, names: list[str] | None = None, **replay: Any) -> pd.DataFrame:
    names = names or [str(number + 1) for number in range(values.shape[1])]
    index = x.index if isinstance(x, pd.Series | pd.DataFrame) else pd.RangeIndex(len(values))
    frame = matrix_frame(values, index, labels(names))
    frame.attrs[REPLAY] = replay
    return marks.mark(frame, "matrix")


def _numbers(x: Any) -> Floats:
    vector = as_vector(x)
    values = as_double(vector) if kind(vector) in ("date", "datetime") else numeric(vector)
    if np.isinf(values).any():
        raise DataError("x has infinite values.")
    return values


def _whole(name: str, value: Any) -> int:
    found = numeric(value, name)
    if len(found) != 1 or not found[0].is_integer() or found[0] < 1:
        raise ArgumentError(f"{name} must be a whole number from 1 up.")
    return int(found[0])


def poly(x: Any, *more: Any, degree: int = 1, coefs: Any = None, raw: bool = False) -> pd.DataFrame:
    """R's `poly`: orthogonal polynomials of `x`, or its plain powers if `raw`.

    A second argument of length one is the degree. Further vectors give R's basis in several
    variables. `coefs` repeats an earlier basis, which is how `predict` treats new data.

    >>> rprint(poly([1, 2, 4], 2))
                  1          2
    [1,] -0.6172134  0.5345225
    [2,] -0.1543033 -0.8017837
    [3,]  0.7715167  0.2672612
    """
    from formulaic.transforms import poly as polynomials

    if len(more) == 1 and np.size(more[0]) == 1 and not (coefs and len(coefs) > 1):
        degree, more = more[0], ()
    degree = _whole("degree", degree)
    columns = list(as_matrix(x).T) if is_matrix(x) else [_numbers(v) for v in (x, *more)]
    if len({len(column) for column in columns}) > 1:
        raise DataError("the variables of poly differ in length.")
    check_size("poly", len(columns[0]), math.comb(degree + len(columns), degree) - 1)
    states = coefs or [{} for _ in columns]
    blocks = []
    for column, state in zip(columns, states, strict=True):
        if not (raw or state):
            _check_fittable(column, degree)
        with np.errstate(all="ignore"):
            blocks.append(np.asarray(polynomials(column, degree, raw, _state=state)))
        if not (raw or np.isfinite(list(state["norms2"].values())).all()):
            raise LimitError(f"degree {degree} is too high for numbers of this size.")
    if len(blocks) == 1:
        return _basis(x, blocks[0], coefs=states)
    powers = _powers(len(blocks), degree)[1:]
    products = [
        math.prod(block[:, k - 1] for block, k in zip(blocks, power, strict=True) if k)
        for power in powers
    ]
    names = [".".join(map(str, power)) for power in powers]
    return _basis(x, np.column_stack(products), names, coefs=states)


def _powers(variables: int, degree: int) -> list[tuple[int, ...]]:
    """All powers up to a total degree, with that of the first variable changing fastest."""
    choices = itertools.combinations_with_replacement(range(variables + 1), degree)
    powers = (tuple(map(choice.count, range(variables))) for choice in choices)
    return sorted(powers, key=lambda power: power[::-1])


def _check_fittable(x: Floats, degree: int) -> None:
    if np.isnan(x).any():
        raise DataError("missing values are not allowed in poly. Drop them, or use raw = TRUE.")
    if len(set(x[:1000].tolist())) <= degree and len(np.unique(x)) <= degree:
        raise DataError("'degree' must be less than the number of distinct values.")


def _knots(x: Floats, inner: int | None, knots: Any, boundary: Any) -> tuple[Floats, Floats]:
    """The inner knots, by default at quantiles, and the two boundary knots."""
    x = x[~np.isnan(x)]
    if boundary is None and not len(x):
        raise DataError("x has no values that are not missing.")
    ends = np.array([x.min(), x.max()]) if boundary is None else np.sort(_numbers(boundary))
    if len(ends) != 2 or not ends[0] < ends[1]:
        raise DataError("a spline needs two different boundary knots.")
    if knots is not None or inner is None:
        given = np.sort(_numbers([] if knots is None else knots))
        if ((given < ends[0]) | (given > ends[1])).any():
            raise DataError("the knots must lie between the boundary knots.")
        return given, ends
    if inner < 0:
        warn("'df' was too small; have used the smallest that the spline allows")
    check_size("the spline", len(x), inner)
    inside = x if boundary is None else x[(x >= ends[0]) & (x <= ends[1])]
    found = quantile(inside, np.arange(1, inner + 1) / max(inner + 1, 1), names=False)
    for end in ends:
        if (found == end).any():
            if (found == end).all():
                raise DataError("all inner knots match a boundary knot. Lower df, or give knots.")
            warn("shoving 'interior' knots matching boundary knots to inside")
            others = found[found != end]
            found[found == end] += (others[np.argmin(abs(others - end))] - end) / 8
    return found, ends


def _b_splines(inner: Floats, ends: Floats, degree: int, coefficients: Floats | None = None) -> Any:
    """By scipy, as `ns` needs derivatives. They continue as polynomials beyond the boundary."""
    from scipy.interpolate import BSpline

    knots = np.concatenate([ends[:1]] * (degree + 1) + [inner] + [ends[1:]] * (degree + 1))
    every = np.eye(len(inner) + degree + 1) if coefficients is None else coefficients
    return BSpline.construct_fast(knots, np.ascontiguousarray(every), degree)


def bs(
    x: Any,
    df: int | None = None,
    knots: Any = None,
    degree: int = 3,
    intercept: bool = False,
    Boundary_knots: Any = None,
) -> pd.DataFrame:
    """R's `splines::bs`: a B-spline basis, with NA rows where `x` is missing.

    >>> rprint(bs([0, 1, 4], knots=2, degree=1))
           1 2
    [1,] 0.0 0
    [2,] 0.5 0
    [3,] 0.0 1
    """
    values, degree = _numbers(x), _whole("degree", degree)
    check_size("the spline", len(values), degree)
    count = None if df is None else _whole("df", df) - degree - intercept
    inner, ends = _knots(values, count, knots, Boundary_knots)
    if ((values < ends[0]) | (values > ends[1])).any():
        warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    basis = _b_splines(inner, ends, degree)(values)[:, (not intercept) :]
    return _basis(x, basis, knots=inner.tolist(), Boundary_knots=ends.tolist())


def ns(
    x: Any,
    df: int | None = None,
    knots: Any = None,
    intercept: bool = False,
    Boundary_knots: Any = None,
) -> pd.DataFrame:
    """R's `splines::ns`: a cubic spline basis that is straight beyond the boundary knots.

    The B-splines are rotated by a QR decomposition onto those combinations whose second
    derivative is zero at both ends.

    >>> rprint(ns([1, 2, 4, 8], df=2))
                 1          2
    [1,] 0.0000000  0.0000000
    [2,] 0.2558622 -0.1433006
    [3,] 0.5570177 -0.1725460
    [4,] 0.2909646  0.8302707
    """
    values = _numbers(x)
    count = None if df is None else _whole("df", df) - 1 - intercept
    inner, ends = _knots(values, count, knots, Boundary_knots)
    kept = np.eye(len(inner) + 4)[:, (not intercept) :]
    curvature = _b_splines(inner, ends, 3, kept)(ends, 2)
    spline = _b_splines(inner, ends, 3, kept @ np.linalg.qr(curvature.T, "complete").Q[:, 2:])
    nearest = np.clip(values, *ends)
    basis = spline(nearest)
    if (beyond := np.abs(values - nearest) > 0).any():
        basis[beyond] += (values - nearest)[beyond, None] * spline(nearest[beyond], 1)
    return _basis(x, basis, knots=inner.tolist(), Boundary_knots=ends.tolist())
