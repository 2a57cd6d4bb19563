"""What R knows about a value and pandas does not, kept in its `attrs`.

Marks hold plain lists, dicts and scalars only, because pandas copies and compares `attrs`.
"""

from typing import TypeVar

import pandas as pd

from tidyreg.base.vectors import as_character, as_vector

CLASS = "r_class"
"""How the value prints: "tibble", "matrix" or "table". Without it a frame is a data.frame.

A matrix has no names along an axis that is a `RangeIndex`.
"""

CONTRASTS = "r_contrasts"
"""Contrasts by column: `{"levels": [...], "coding": name or rows, "columns": names or None}`.

They hold only while the column still has those levels.
"""

ATTRIBUTES = "r_attributes"
"""By column, the `label`, value `labels` and `units` that it had in an R data file."""

AS_IS = "r_as_is"
"""The columns wrapped in `I()`, whose numbers R formats one at a time."""

GROUPS = "r_groups"
"""The columns by which a tibble is grouped, which its printout names."""

Pandas = TypeVar("Pandas", pd.DataFrame, pd.Series)


def mark(value: Pandas, r_class: str) -> Pandas:
    """Mark a frame or Series that we made, in place, and return it."""
    value.attrs[CLASS] = r_class
    return value


def row_names(index: pd.Index) -> list[str]:
    """The labels as R shows them.

    Integers are positions, which count from 1 there, unless the index has a name: then they are
    values, such as the keys of a `groupby`.
    """
    if pd.api.types.is_integer_dtype(index.dtype) and index.name is None and not index.hasnans:
        return [str(label + 1) for label in index.tolist()]
    return labels(index)


def labels(index: pd.Index) -> list[str]:
    """The labels as text. The levels of a MultiIndex are joined with dots."""
    if isinstance(index, pd.MultiIndex):
        levels = [labels(index.get_level_values(level)) for level in range(index.nlevels)]
        return [".".join(filter(None, parts)) for parts in zip(*levels, strict=True)]
    items = index if index.dtype in ("str", object) else as_character(as_vector(index))
    return ["<NA>" if pd.isna(item) is True else str(item) for item in items.tolist()]
