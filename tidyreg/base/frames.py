"""Whatever users pass as a data frame, as a pandas one."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.internals import create_dataframe_from_blocks

from tidyreg.base.vectors import Floats, Vector, as_vector, recycle
from tidyreg.errors import ArgumentError, DataError


@lru_cache(maxsize=512)
def _index(names: tuple[str, ...]) -> pd.Index:
    return pd.Index(names, dtype="str")


def labels(names: Iterable[str]) -> pd.Index:
    """An index of text. Building one costs as much as a small fit, so they are remembered."""
    return _index(tuple(names)).view()


def matrix_frame(values: Floats, index: pd.Index, columns: pd.Index) -> pd.DataFrame:
    """A frame that takes the array over, at a third of the constructor's cost."""
    blocks = [(values.T, np.arange(len(columns)))] if len(columns) else []
    return create_dataframe_from_blocks(blocks, index.view(), columns)


def column_frame(columns: Mapping[str, Vector], index: pd.Index | None = None) -> pd.DataFrame:
    """A frame that takes over equally long R vectors, likewise."""
    blocks = [
        (column[None] if isinstance(column, np.ndarray) else column, np.array([place]))
        for place, column in enumerate(columns.values())
    ]
    if index is None:
        index = pd.RangeIndex(len(next(iter(columns.values()), ())))
    return create_dataframe_from_blocks(blocks, index.view(), labels(columns))


def is_frame(value: Any) -> bool:
    """Whether it is a pandas, polars or Arrow frame."""
    if isinstance(value, pd.DataFrame):
        return True
    foreign = type(value).__module__.startswith(("polars", "pyarrow"))
    return foreign and type(value).__name__ in ("DataFrame", "Table")


def as_frame(value: Any, name: str = "data") -> pd.DataFrame:
    """A pandas frame as it is; a polars or Arrow frame or a dict of columns converted."""
    if isinstance(value, pd.DataFrame):
        return value
    if isinstance(value, Mapping):
        columns = {key: as_vector(column, str(key)) for key, column in value.items()}
        rows = max(map(len, columns.values()), default=0)
        for key, column in columns.items():
            if len(column) != rows and (len(column) == 0 or rows % len(column)):
                raise DataError(f"The column '{key}' has length {len(column)}, others {rows}.")
        return pd.DataFrame({key: recycle(column, rows) for key, column in columns.items()})
    if is_frame(value):
        import narwhals

        foreign = narwhals.from_native(value, eager_only=True)
        return as_frame({column.name: column.to_native() for column in foreign.iter_columns()})
    advice = {"LazyFrame": " Use its collect().", "str": " Is the order of the arguments right?"}
    given = type(value).__name__
    raise ArgumentError(f"{name} must be a data frame, not a {given}.{advice.get(given, '')}")
