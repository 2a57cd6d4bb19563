"""Numeric matrices from whatever users pass as one, and their centring and scaling."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.marks import mark
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError

REPLAY = "r_replay"
"""The key in `attrs` of the arguments that make `scale` treat new data as it did the old."""


class Columns(NamedTuple):
    """A vector or matrix, transposed: `values[j]` is column j. Never write into `values`."""

    values: Floats
    names: pd.Index | None
    is_matrix: bool


def numeric_columns(value: Any, name: str = "x") -> Columns:
    """The columns of a frame or a 2-D array, or a vector as one column."""
    if is_frame(value) or isinstance(value, dict):
        frame = as_frame(value, name)
        if all(
            isinstance(dtype, np.dtype) and dtype.kind in "fiub" for dtype in frame.dtypes.values
        ):
            return Columns(frame.to_numpy(np.float64).T, frame.columns, True)
        values = np.array([numeric(column, str(label)) for label, column in frame.items()])
        return Columns(values, frame.columns, True)
    if isinstance(value, np.ndarray) and value.ndim == 2:
        flat = numeric(value.ravel(order="F"), name)
        return Columns(flat.reshape(value.shape[::-1]), None, True)
    return Columns(numeric(value, name)[np.newaxis], None, False)


class Attributed(np.ndarray):
    """An array with `attrs`, as a frame has. Arithmetic on it gives plain arrays."""

    attrs: dict[str, Any]

    def __array_finalize__(self, source: Any) -> None:
        self.attrs = {}

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        """A lone column acts as a vector, or `scale(x) * y` would broadcast to n x n."""
        columns = [
            isinstance(each, Attributed) and bool(each.attrs) and each.shape[1:] == (1,)
            for each in inputs
        ]
        plain = [_plain(each) for each in inputs]
        if "out" in options:
            options["out"] = tuple(map(_plain, options["out"]))
        elif method == "__call__" and ufunc.signature is None:
            pairs = list(zip(plain, columns, strict=True))
            if all(column or np.ndim(each) < 2 for each, column in pairs):
                plain = [each[:, 0] if column else each for each, column in pairs]
        return getattr(ufunc, method)(*plain, **options)

    def __repr__(self) -> str:
        return repr(_plain(self))


def _plain(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, Attributed) else value


def scale(x: Any, center: Any = True, scale: Any = True) -> pd.DataFrame | Attributed:
    """R's `scale`: each column less its mean, over its standard deviation, skipping NA.

    Parameters
    ----------
    center, scale
        True, False, or a number for each column to subtract or to divide by. Without centring,
        True divides by the root mean square.

    Returns
    -------
    A frame for a frame. Otherwise a 2-D array, so `df["z"] = scale(df["x"])` pairs by position.
    Either way `attrs["r_replay"]` holds the `center` and `scale` that were used.

    Examples
    --------
    >>> z = scale([1, 3, 5])
    >>> z.ravel()
    array([-1.,  0.,  1.])
    >>> z.attrs["r_replay"]
    {'center': [3.0], 'scale': [2.0]}
    """
    values, names, _ = numeric_columns(x)
    missing = np.isnan(values)
    present: Any = ~missing if missing.any() else True
    counts = values.shape[1] - np.count_nonzero(missing, axis=1)
    center, scale = (
        _per_column(center, "center", len(values)),
        _per_column(scale, "scale", len(values)),
    )
    with np.errstate(all="ignore"):
        if center is True:
            center = (values.sum(1, np.longdouble, where=present) / counts).astype(float).tolist()
        values = values - np.reshape(center or 0.0, (-1, 1))
        if scale is True:
            squares = np.square(values).sum(1, where=present)
            scale = np.sqrt(squares / np.maximum(counts - 1, 1)).tolist()
        values /= np.reshape(scale or 1.0, (-1, 1))
    if names is None:
        result = values.T.view(Attributed)
    else:
        result = mark(
            pd.DataFrame(values.T, getattr(x, "index", None), names, copy=False), "matrix"
        )
    result.attrs[REPLAY] = {"center": center, "scale": scale}
    return result


def _per_column(value: Any, name: str, columns: int) -> bool | list[float]:
    if np.size(value) == 1 and np.asarray(value).dtype == bool:
        return bool(np.all(value))
    numbers = numeric(() if value is None else value, name)
    if len(numbers) != columns:
        raise ArgumentError(
            f"{name} needs a number for each of {columns} columns, not {len(numbers)}."
        )
    return numbers.tolist()
