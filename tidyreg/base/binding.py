"""Binding vectors, matrices and data frames together, by position as R does."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.vectors import NUMERIC, as_character, as_double, as_vector, kind, recycle
from tidyreg.errors import DataError

_Part = tuple[str | None, Any]


def as_matrix(x: Any) -> pd.DataFrame:
    """R's `as.matrix`: a frame of one type that prints as a matrix.

    >>> rprint(as_matrix(pd.DataFrame({"a": [1, 2], "b": [0.5, 4]})))
         a   b
    [1,] 1 0.5
    [2,] 2 4.0
    """
    frame = pd.DataFrame(x.to_numpy(), x.index) if isinstance(x, pd.Series) else pd.DataFrame(x)
    columns = [as_vector(column, str(name)) for name, column in frame.items()]
    kinds = {kind(column) for column in columns}
    if not kinds <= set(NUMERIC):
        columns = [as_character(column) for column in columns]
    elif len(kinds) > 1:
        columns = [as_double(column) for column in columns]
    matrix = pd.DataFrame(dict(enumerate(columns)), frame.index).set_axis(frame.columns, axis=1)
    return marks.mark(matrix, "matrix")


def cbind(*parts: Any, **named: Any) -> pd.DataFrame:
    """R's `cbind`: columns side by side, paired by position and with short ones recycled.

    A name is a keyword, or a dict's key where an unnamed part follows. The result is a data frame
    if any part is one, and otherwise a matrix. It has the row names of the first part with any.

    >>> rprint(cbind(1, x=[10, 20]))
            x
    [1,] 1 10
    [2,] 1 20
    """
    given = list(_parts(parts, named))
    if given and all(_is_numbers(value) and len(value) == len(given[0][1]) for _, value in given):
        names = [name or "" for name, _ in given]
        values = np.array([value for _, value in given]).T
        return marks.mark(
            pd.DataFrame(values, columns=names if any(names) else None, copy=False), "matrix"
        )
    is_frame = any(_is_data_frame(value) for _, value in given)
    blocks = [_block(name, value, is_frame) for name, value in given]
    rows = max(map(len, blocks), default=0)
    blocks = [block for block in blocks if len(block) or not rows]
    if any(rows % len(block) for block in blocks if rows):
        raise DataError(f"Cannot bind parts of lengths {', '.join(str(len(b)) for b in blocks)}.")
    labelled = [
        value.index
        for _, value in given
        if isinstance(value, pd.Series | pd.DataFrame) and len(value) == rows
        if not (_is_automatic(value.index) and (is_frame or _is_matrix(value)))
    ]
    blocks = [block.iloc[recycle(np.arange(len(block)), rows)] for block in blocks]
    bound = pd.concat([block.reset_index(drop=True) for block in blocks], axis=1)
    bound.attrs = {}
    if labelled:
        bound.index = labelled[0] if is_frame else pd.Index(marks.row_names(labelled[0]))
    if is_frame:
        return bound
    if not any(bound.columns):
        bound.columns = pd.RangeIndex(bound.shape[1])
    return as_matrix(bound)


def rbind(*parts: Any, **named: Any) -> pd.DataFrame:
    """R's `rbind`: rows one under another. Data frames are matched by column name, others not.

    >>> rprint(rbind(low=[1, 2], high=[8, 9]))
         [,1] [,2]
    low     1    2
    high    8    9
    """
    given = list(_parts(parts, named))
    frames = [value for _, value in given if _is_data_frame(value) and value.shape[1]]
    if not frames:
        turned = [{name: v} if name else _turned(v) for name, v in given if np.size(v)]
        return as_matrix(cbind(*turned).T)
    blocks = [_rows(name, value, frames[0].columns) for name, value in given if len(value)]
    bound = pd.concat(
        blocks or frames[:1], ignore_index=all(_is_automatic(b.index) for b in blocks)
    )
    if bound.shape[1] != frames[0].shape[1]:
        raise DataError("Cannot bind data frames whose columns have different names.")
    for name, column in frames[0].items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            factors = (b[name] for b in blocks if isinstance(b[name].dtype, pd.CategoricalDtype))
            known = [level for each in factors for level in each.cat.categories]
            levels = list(dict.fromkeys([*known, *bound[name].dropna()]))
            bound[name] = pd.Categorical(bound[name], levels, ordered=column.cat.ordered)
    if bound.index.dtype == object or not bound.index.is_unique:
        labels = pd.Series([label for block in blocks for label in marks.row_names(block.index)])
        repeats = labels.groupby(labels).cumcount()
        bound.index = pd.Index(labels.where(repeats == 0, labels + repeats.astype("str")))
    bound.attrs = dict(frames[0].attrs)
    return bound


def _parts(parts: tuple[Any, ...], named: Mapping[str, Any]) -> Iterator[_Part]:
    for part in (*parts, named):
        pairs = part.items() if isinstance(part, Mapping) else [(None, part)]
        yield from ((name, value) for name, value in pairs if value is not None)


def _is_numbers(value: Any) -> bool:
    return type(value) is np.ndarray and value.ndim == 1 and value.dtype.kind in "fi"


def _is_matrix(value: Any) -> bool:
    return isinstance(value, pd.DataFrame) and value.attrs.get(marks.CLASS) in ("matrix", "table")


def _is_data_frame(value: Any) -> bool:
    return isinstance(value, pd.DataFrame) and not _is_matrix(value)


def _is_automatic(index: pd.Index) -> bool:
    return index.equals(pd.RangeIndex(len(index)))


def _turned(value: Any) -> Any:
    return value.T if np.ndim(value) == 2 else value


def _block(name: str | None, value: Any, in_frame: bool) -> pd.DataFrame:
    if np.ndim(value) < 2:
        vector = as_vector(value, name or "x")
        coded = kind(vector) == "factor" and not in_frame
        return pd.DataFrame({name or "": as_double(vector) if coded else vector})
    block = pd.DataFrame(value)
    if isinstance(block.columns, pd.RangeIndex):
        numbers = [str(number + 1) for number in block.columns]
        block.columns = pd.Index(numbers if in_frame else [""] * len(numbers))
    if name and in_frame:
        alone = block.shape[1] == 1
        block.columns = pd.Index([name] if alone else [f"{name}.{c}" for c in block.columns])
    return block


def _rows(name: str | None, value: Any, columns: pd.Index) -> pd.DataFrame:
    if np.ndim(value) == 2:
        block = pd.DataFrame(value)
        block = block.set_axis(columns, axis=1) if isinstance(value, np.ndarray) else block
    else:
        block = pd.DataFrame([list(value)], columns=columns)
    if not name:
        return block
    labels = [f"{name}.{label}" for label in marks.row_names(block.index)]
    return block.set_axis([name] if len(block) == 1 else labels)
