"""Making tibbles and data frames, which differ here only in how `rprint` shows them."""

from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.frames import as_frame
from tidyreg.base.vectors import as_vector
from tidyreg.errors import DataError
from tidyreg.printing.arrays import Array, as_array


def tibble(**columns: Any) -> pd.DataFrame:
    """R's `tibble`: a pandas frame that `rprint` shows as a tibble.

    Columns pair by position, and only single values are recycled. A column may be a function of
    the frame so far, as in `DataFrame.assign`. One that is None is left out.

    >>> rprint(tibble(x=[1.5, 2.25], y=lambda d: d["x"] * 100, g="a"))
    # A tibble: 2 × 3
          x     y g
      <dbl> <dbl> <chr>
    1  1.5    150 a
    2  2.25   225 a
    """
    vectors: dict[str, Any] = {}
    rows = 1
    for name, column in columns.items():
        if column is None:
            continue
        vector = as_vector(column(as_frame(vectors)) if callable(column) else column, name)
        if len(vector) != 1 and rows not in (1, len(vector)):
            raise DataError(
                f"The column '{name}' has length {len(vector)}, others {rows}. "
                "A tibble recycles only single values."
            )
        rows = rows if len(vector) == 1 else len(vector)
        vectors[name] = vector
    frame = as_frame({name: vector[:rows] for name, vector in vectors.items()})
    return marks.mark(frame, "tibble")


def as_tibble(x: Any, rownames: str | None = None) -> pd.DataFrame:
    """R's `as_tibble`: a frame, dict of columns, matrix or table as a tibble.

    Rows are numbered afresh. `rownames` names a first column that keeps the old row names.

    >>> rprint(as_tibble(pd.DataFrame({"x": [1.5]}, index=["a"]), rownames="id"))
    # A tibble: 1 × 2
      id        x
      <chr> <dbl>
    1 a       1.5
    """
    array = as_array(x)
    is_table = array is not None and array.is_table
    frame = (
        as_data_frame(x, responseName="n", stringsAsFactors=False) if is_table else as_data_frame(x)
    )
    if rownames is not None:
        if rownames in frame.columns:
            raise DataError(f"rownames must name a new column, but x already has '{rownames}'.")
        frame.insert(0, rownames, pd.array(marks.row_names(frame.index), dtype="str"))
    return marks.mark(frame.reset_index(drop=True), "tibble")


def as_data_frame(
    x: Any, responseName: str = "Freq", stringsAsFactors: bool = True
) -> pd.DataFrame:
    """R's `as.data.frame`: a tibble, dict of columns, matrix or table as a plain data frame.

    A tibble has no row names in R, so its rows are numbered afresh. A table becomes a column for
    each dimension, which is a factor if `stringsAsFactors`, and the column `responseName`.

    >>> rprint(as_data_frame(table(g=["a", "b", "a"])))
      g Freq
    1 a    2
    2 b    1
    """
    array = as_array(x)
    if array is not None and array.is_table:
        return _long_form(array, responseName, stringsAsFactors)
    is_matrix = isinstance(x, np.ndarray) and x.ndim == 2
    frame = as_frame(pd.DataFrame(x) if is_matrix else x, "x").copy(deep=False)
    if array is not None and array.labels[1] is None:
        frame.columns = [f"V{place + 1}" for place in range(frame.shape[1])]
    was_tibble = frame.attrs.pop(marks.CLASS, None) == "tibble"
    return frame.reset_index(drop=True) if was_tibble else frame


def _long_form(table: Array, response: str, as_factors: bool) -> pd.DataFrame:
    places = np.unravel_index(np.arange(table.values.size), table.values.shape, order="F")
    columns = {}
    for axis, (title, labels) in enumerate(zip(table.titles, table.labels, strict=True)):
        known = [label for label in labels or () if label != "<NA>"]
        codes = pd.Index(known).get_indexer(labels)[places[axis]]
        factor = pd.Categorical.from_codes(codes, pd.Index(known, dtype="str"))
        columns[title or f"Var{axis + 1}"] = factor if as_factors else factor.astype("str")
    return pd.DataFrame(columns | {response: table.vector})
