"""How R prints matrices, arrays and tables."""

import math
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tidyreg.base import marks
from tidyreg.base.vectors import NUMERIC, Vector, as_vector, is_na, kind
from tidyreg.printing.cells import MAX_PRINT, cells, escape
from tidyreg.printing.layout import matrix_lines, named_lines, pad_all
from tidyreg.printing.vectors import omitted_line


class Array(NamedTuple):
    """Values with R's `dimnames`: for each dimension its labels, if any, and its title."""

    values: NDArray[Any]
    labels: list[list[str] | None]
    titles: list[str]
    is_table: bool = False

    @property
    def vector(self) -> Vector:
        return as_vector(self.values.ravel(order="F"))


def as_array(x: Any) -> Array | None:
    """The matrix, array or table that a value stands for, if it does."""
    if isinstance(x, np.ndarray) and x.ndim > 1:
        return Array(np.asarray(x), [None] * x.ndim, [""] * x.ndim)
    r_class = x.attrs.get(marks.CLASS) if isinstance(x, pd.DataFrame | pd.Series) else None
    if r_class != "table" and not (r_class == "matrix" and x.ndim == 2):
        return None
    values, axes = x.to_numpy(), x.axes
    if x.ndim == 1 and x.index.nlevels > 1:
        found = [
            pd.factorize(x.index.get_level_values(level), use_na_sentinel=False)
            for level in range(x.index.nlevels)
        ]
        axes = [axis.rename(name) for (_, axis), name in zip(found, x.index.names, strict=True)]
        values = np.full([len(axis) for axis in axes], None)
        values[tuple(codes for codes, _ in found)] = x.to_numpy()
    is_table = r_class == "table"
    labels = [
        None if isinstance(axis, pd.RangeIndex) and not is_table
        else (marks.labels if is_table or place else marks.row_names)(axis)
        for place, axis in enumerate(axes)
    ]  # fmt: skip
    titles = ["" if axis.name is None else str(axis.name) for axis in axes]
    return Array(values, labels, titles, is_table)


def array_lines(array: Array, quote: bool = True) -> list[str]:
    shape = array.values.shape
    extent = " x ".join(map(str, shape))
    if array.is_table and 0 in shape:
        return [f"< table of extent {extent} >"]
    if shape == (0, 0):
        return ["<0 x 0 matrix>"]
    if len(shape) == 1:
        names = [escape(label) for label in array.labels[0] or ()]
        return [array.titles[0], *named_lines(names, _table_cells(array.vector))]
    if array.is_table:
        written = np.array(_table_cells(array.vector), object)
        array = array._replace(values=written.reshape(shape, order="F"))
    if len(shape) == 2:
        return _slice_lines(array, array.values, quote)
    lines: list[str] = []
    most = max(1, MAX_PRINT // max(1, shape[0] * shape[1]))
    for count, backwards in enumerate(product(*map(range, shape[:1:-1]))):
        if count == most:
            return [*lines, omitted_line(f"{math.prod(shape[2:]) - most} slices")]
        heading = [_slice_name(array, axis, at) for axis, at in enumerate(backwards[::-1], start=2)]
        body = _slice_lines(array, array.values.T[backwards].T, quote)
        lines += [", , " + ", ".join(heading), "", *body, ""]
    return lines


def _table_cells(vector: Vector) -> list[str]:
    """A table's cells share one format, and missing ones are blank."""
    written = pad_all(cells(vector), right=kind(vector) in NUMERIC)
    return ["" if missing else cell for cell, missing in zip(written, is_na(vector), strict=True)]


def _slice_name(array: Array, axis: int, position: int) -> str:
    labels = array.labels[axis]
    if labels is None:
        return str(position + 1)
    titled = array.is_table or any(array.titles)
    label = "NA" if labels[position] == "<NA>" else labels[position]
    return f"{array.titles[axis]} = {label}" if titled else label


def _slice_lines(array: Array, values: NDArray[Any], quote: bool) -> list[str]:
    rows, count = values.shape
    kept_columns = min(count, MAX_PRINT)
    kept_rows = min(rows, MAX_PRINT // max(1, kept_columns))
    vector = as_vector(values[:kept_rows, :kept_columns].ravel(order="F"))
    columns = [vector[at * kept_rows : (at + 1) * kept_rows] for at in range(kept_columns)]
    row_labels, column_labels = (
        labels and [escape(label) for label in labels[:kept]]
        for labels, kept in zip(array.labels, (kept_rows, kept_columns), strict=False)
    )
    numbered = [f"[{row + 1},]" for row in range(kept_rows)]
    titled = array.is_table or any(array.titles)
    lines = matrix_lines(
        row_labels or pad_all(numbered, right=True, width=len(f"[{rows + 1},]")),
        column_labels or [f"[,{column + 1}]" for column in range(kept_columns)],
        [column.tolist() if array.is_table else cells(column, quote) for column in columns],
        right=array.is_table or kind(vector) in NUMERIC,
        row_title=array.titles[0] if titled else None,
        column_title=array.titles[1] if titled else None,
    )
    omitted = {"row": rows - kept_rows, "column": count - kept_columns}
    if words := [f"{n} {what}{'s' * (n > 1)}" for what, n in omitted.items() if n]:
        lines.append(omitted_line(" and ".join(words)))
    return lines
