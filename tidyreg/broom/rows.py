"""Put a model's columns beside the rows that they belong to."""

import math
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.frames import as_frame
from tidyreg.base.scope import Scope
from tidyreg.base.vectors import NUMERIC, Floats, as_double
from tidyreg.broom.generics import as_table
from tidyreg.errors import DataError
from tidyreg.formulas.frame import ModelFrame
from tidyreg.formulas.newdata import new_variable
from tidyreg.models.inference import deviance
from tidyreg.models.linear import LinearModel


def beside_data(fit: LinearModel, data: Any, added: dict[str, Floats]) -> pd.DataFrame:
    """Beside the model frame, or beside the data with NA for the rows that were left out."""
    frame, excluded = fit.frame, {}
    if frame.pads:  # Without such a row, nothing in the fit changes.
        excluded = {".hat": 0, ".sigma": math.sqrt(deviance(fit) / (fit.df_residual or math.nan))}
    if data is None:
        own = {name: column.copy() for name, column in frame.columns(padded=True).items()}
        index = frame.padded_index if frame.pads else frame.index
        padded = {name: frame.pad(v, excluded.get(name, np.nan))[0] for name, v in added.items()}
        return frame.mark_as_is(
            as_table(_row_names(frame.r_index(padded=True)) | own | padded, index)
        )
    data = as_frame(data)
    whole = len(data) == len(frame.source_index)
    if not (whole or len(data) == len(frame)):
        raise DataError(
            f"data has {len(data)} rows, but the model was fitted to {len(frame)} of "
            f"{len(frame.source_index)}. For other rows use newdata=."
        )
    fitted_index = frame.source_index if whole else frame.index
    if not data.index.equals(fitted_index) and data.index.symmetric_difference(fitted_index).empty:
        raise DataError("data has the rows of the fit in another order. Sort after augment().")
    if whole and not (frame.picked is None and frame.complete is None):
        rows = frame.source_rows
        for name, column in added.items():
            added[name] = np.full(len(data), excluded.get(name, np.nan), float)
            added[name][rows] = column
    return beside_new(data, added)


def beside_new(data: pd.DataFrame, added: dict[str, Floats]) -> pd.DataFrame:
    found = data.assign(**{name: pd.Series(v, data.index, copy=False) for name, v in added.items()})
    if ".rownames" not in found.columns and data.attrs.get(marks.CLASS) != "tibble":
        for name, column in _row_names(data.index).items():
            found.insert(0, name, column)
    return marks.mark(found, "tibble")


def _row_names(index: pd.Index) -> dict[str, Any]:
    """broom keeps row names in a column, unless they are 1, 2, 3, ..."""
    if index.equals(pd.RangeIndex(len(index))):
        return {}
    return {".rownames": pd.array(index if index.dtype == "str" else marks.row_names(index), "str")}


def new_response(frame: ModelFrame, newdata: pd.DataFrame) -> Floats | None:
    """The response of the new rows, if they hold it."""
    scope, terms = Scope(newdata, frame.scope.used), frame.terms
    try:
        found = new_variable(frame, scope, terms.variables[0], terms.names[0], {})
    except DataError:
        return None
    return as_double(found.value) if found.kind in NUMERIC else None
