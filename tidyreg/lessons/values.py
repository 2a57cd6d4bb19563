"""A Python value as R would print it, along with what the print rounds or leaves out."""

import re
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.lessons.outcomes import Cell, Shown
from tidyreg.printing.render import render

_MOST_CELLS = 99_999  # R's max.print
_LEVELS = re.compile(r"^(?:\d+ )?Levels:.*", re.M | re.S)


def describe(value: Any) -> Shown:
    """The value's printout and, for a vector or a table, its labels and unrounded cells."""
    text = render(value) + "\n"
    if isinstance(value, np.ndarray) and value.ndim == 2 and 0 < value.size <= _MOST_CELLS:
        return Shown(text, [_cells(pd.Series(row)) for row in value])
    if isinstance(value, pd.DataFrame):
        return _table(value, text)
    if pd.api.types.is_scalar(value):
        value = [value]
    if isinstance(value, list | tuple | range) and all(map(pd.api.types.is_scalar, value)):
        value = pd.Series(value, dtype=object)
    is_array = isinstance(
        value, pd.Series | pd.Index | np.ndarray | pd.api.extensions.ExtensionArray
    )
    if not (is_array and value.ndim == 1 and 0 < len(value) <= _MOST_CELLS):
        return Shown(text)
    if isinstance(value, pd.MultiIndex):
        return Shown(text)
    series = pd.Series(value)
    names = None if text.lstrip().startswith("[1]") else marks.row_names(series.index)
    levels = _LEVELS.search(text) if isinstance(series.dtype, pd.CategoricalDtype) else None
    name = series.name if isinstance(series.name, str) else None
    return Shown(text, [_cells(series)], True, None, names, levels[0] if levels else "", name=name)


def _table(frame: pd.DataFrame, text: str) -> Shown:
    r_class = frame.attrs.get(marks.CLASS)
    as_tibble = "" if r_class else render(marks.mark(frame.copy(deep=False), "tibble"))
    if not 0 < frame.size <= _MOST_CELLS:
        return Shown(text, as_tibble=as_tibble)
    by_column = [_cells(column) for _, column in frame.items()]
    index = pd.RangeIndex(len(frame)) if r_class == "tibble" else frame.index
    return Shown(
        text,
        [list(row) for row in zip(*by_column, strict=True)],
        rows=None if re.search(r"(?m)^ *\[1,\]", text) else marks.row_names(index),
        columns=None if text.lstrip().startswith("[,1]") else [str(name) for name in frame],
        as_tibble=as_tibble,
    )


def _cells(values: pd.Series) -> list[Cell]:
    if isinstance(values.dtype, pd.CategoricalDtype) or values.dtype.kind == "M":
        values = values.astype("str")
    items = [item.item() if isinstance(item, np.generic) else item for item in values.tolist()]
    return [
        None if is_missing else item if isinstance(item, int | float) else str(item)
        for item, is_missing in zip(items, values.isna(), strict=True)
    ]
