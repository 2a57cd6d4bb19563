"""What R knows about a value and pandas does not, kept in its `attrs`.

Marks hold plain lists, dicts and scalars only, because pandas copies and compares `attrs`.
"""

from typing import TypeVar

import pandas as pd

CLASS = "r_class"
"""How the value prints: "tibble", "matrix" or "table". Without it a frame is a data.frame."""

CONTRASTS = "r_contrasts"
"""Contrasts by column: `{"levels": [...], "coding": name or rows, "columns": names or None}`.

They hold only while the column still has those levels.
"""

AS_IS = "r_as_is"
"""The columns wrapped in `I()`, whose numbers R formats one at a time."""

Pandas = TypeVar("Pandas", pd.DataFrame, pd.Series)


def mark(value: Pandas, r_class: str) -> Pandas:
    """Mark a frame or Series that we made, in place, and return it."""
    value.attrs[CLASS] = r_class
    return value


def row_names(index: pd.Index) -> list[str]:
    """The labels as R shows them. Integers count from 1 there."""
    if pd.api.types.is_integer_dtype(index.dtype):
        return [str(label + 1) for label in index.tolist()]
    return [str(label) for label in index.tolist()]
