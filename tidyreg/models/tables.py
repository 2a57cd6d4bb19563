"""A table of tests that prints as R's `anova` does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.frames import labels, matrix_frame
from tidyreg.base.marks import row_names
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, suggestion
from tidyreg.printing.coefficients import anova_lines


def number_frame(columns: Mapping[str, Floats], rows: Sequence[str]) -> pd.DataFrame:
    """A frame of doubles with named rows."""
    values = np.array(list(columns.values()), float).T
    return matrix_frame(values, labels(rows), labels(columns))


@dataclass(eq=False, repr=False)
class AnovaTable:
    """Index it by column, as `table["Sum Sq"]`, or with `loc` and `iloc`. `frame` is the whole."""

    heading: list[str]
    frame: pd.DataFrame
    models: list[str] | None = None  # The formulas, where each row is a model.

    def __repr__(self) -> str:
        return "\n".join([*self.heading, *anova_lines(self.frame.set_axis(row_names(self.index)))])

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str) and key not in self.frame.columns:
            raise ArgumentError(f"The table has no column '{key}'.{suggestion(key, self)}")
        return self.frame[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.frame)

    def __len__(self) -> int:
        return len(self.frame)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return self.frame.to_numpy(dtype, copy=bool(copy))

    @property
    def columns(self) -> pd.Index:
        return self.frame.columns

    @property
    def index(self) -> pd.Index:
        return self.frame.index

    @property
    def loc(self) -> Any:
        return self.frame.loc

    @property
    def iloc(self) -> Any:
        return self.frame.iloc
