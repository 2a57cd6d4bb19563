"""Every combination of the values of several vectors."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.factors import as_factor, factor, from_codes, level_places
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.vectors import as_vector, kind, recycle
from tidyreg.errors import ArgumentError, DataError, LimitError, UnsupportedError

MAX_COMBINATIONS = 100_000_000


def expand_grid(*vectors: Any, stringsAsFactors: bool = True, **named: Any) -> pd.DataFrame:
    """Base R's `expand.grid`: a frame with a row for each combination, the first varying fastest.

    Text becomes a factor with its levels in order of appearance, unless `stringsAsFactors` is off.

    >>> expand_grid(x=[1, 2], g=["b", "a"])
       x  g
    0  1  b
    1  2  b
    2  1  a
    3  2  a
    """
    if named.pop("KEEP_OUT_ATTRS", False):
        raise UnsupportedError("expand_grid() keeps no 'out.attrs'. Leave out KEEP_OUT_ATTRS.")
    columns = {
        name or f"Var{place + 1}": as_vector(value, name or "x")
        for place, (name, value) in enumerate(columns_of(vectors, named))
    }
    rows, run = np.arange(check_combinations([len(column) for column in columns.values()])), 1
    for name, column in columns.items():
        if stringsAsFactors and kind(column) == "character":
            column = factor(column, levels=column.unique())
        columns[name] = column[rows // run % len(column)]
        run *= len(column)
    return pd.DataFrame(columns, copy=False)


def interaction(
    *factors: Any, drop: bool = False, sep: str = ".", lex_order: bool = False
) -> pd.Categorical:
    """R's `interaction`: a factor with a level for each combination, the first varying fastest.

    With `lex_order` the last varies fastest; `drop` leaves out combinations that do not occur.

    >>> levels(interaction(["a", "b"], [1, 2]))
    ['a.1', 'b.1', 'a.2', 'b.2']
    """
    parts = [as_factor(column) for _, column in columns_of(factors, {})]
    if not parts:
        raise ArgumentError("interaction() needs at least one factor.")
    length = max(map(len, parts)) if all(map(len, parts)) else 0
    if any(len(part) and length % len(part) for part in parts):
        raise DataError(f"The factors differ in length: {[len(part) for part in parts]}.")
    codes, names = recycle(parts[-1].codes, length).astype(np.int64), parts[-1].categories.tolist()
    for part in reversed(parts[:-1]):
        own, labels = recycle(part.codes, length).astype(np.int64), part.categories.tolist()
        shape = (len(labels), len(names))
        layout: Any = "C" if lex_order else "F"
        present = (own >= 0) & (codes >= 0)
        cells = np.ravel_multi_index((own[present], codes[present]), shape, order=layout)
        if drop:
            used, cells = np.unique(cells, return_inverse=True)
        else:
            used = np.arange(check_combinations(shape))
        left, right = np.unravel_index(used, shape, order=layout)
        names = [f"{labels[i]}{sep}{names[j]}" for i, j in zip(left, right, strict=True)]
        codes = np.full(length, -1)
        codes[present] = cells
    places = level_places(names)
    result = from_codes(codes, list(places), False, [*(places[name] for name in names), -1])
    return factor(result) if drop else result


def columns_of(unnamed: Sequence[Any], named: dict[str, Any]) -> list[tuple[str | None, Any]]:
    """The names and values of R's `...`, where a lone frame or dict stands for its columns."""
    if len(unnamed) == 1 and not named:
        if isinstance(unnamed[0], dict):
            return list(unnamed[0].items())
        if is_frame(unnamed[0]):
            return list(as_frame(unnamed[0]).items())
    return [*((None, value) for value in unnamed), *named.items()]


def check_combinations(counts: Sequence[int]) -> int:
    """How many combinations there are, unless they are too many to list."""
    total = math.prod(counts)
    if total > MAX_COMBINATIONS:
        shape = " x ".join(map(str, counts))
        raise LimitError(f"{shape} combinations are over the limit of {MAX_COMBINATIONS:,}.")
    return total
