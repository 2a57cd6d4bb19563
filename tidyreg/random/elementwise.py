"""How R applies a distribution function: recycling, NaN for bad parameters, names kept."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.vectors import Floats, numeric, recycle
from tidyreg.errors import ArgumentError, UnsupportedError, warn

_NUMBERS = (float, int, np.integer, np.bool_)


def doubles(value: Any, name: str) -> Any:
    """A scalar as a numpy scalar, and anything else as a flat array."""
    if isinstance(value, _NUMBERS):
        return np.float64(value)
    if type(value) is np.ndarray and value.ndim == 1 and value.dtype == np.float64:
        return value
    if isinstance(value, np.ndarray | pd.DataFrame) and value.ndim > 1:
        value = np.asarray(value).ravel("F")
    vector = numeric(value, name)
    return vector[0] if len(vector) == 1 and np.ndim(value) == 0 else vector


def check_flag(name: str, value: object) -> None:
    if not (isinstance(value, _NUMBERS) and value in (0, 1)):
        raise ArgumentError(f"{name} must be True or False, not {value!r:.40}.")


def refuse_ncp(ncp: object) -> None:
    if ncp is not None:
        raise UnsupportedError(
            "Non-central distributions ('ncp') are not supported. "
            "scipy.stats has them as nct, ncf and ncx2."
        )


@np.errstate(all="ignore")
def elementwise(formula: Callable[..., Any], flags: dict[str, bool], **given: Any) -> Any:
    """`formula(*flags, *given)`, in the form of the first of the longest arguments."""
    for name, flag in flags.items():
        check_flag(name, flag)
    values = [doubles(value, name) for name, value in given.items()]
    lengths = {len(value) for value in values if value.ndim}
    if len(lengths) > 1:
        length = max(lengths) if all(lengths) else 0
        values = [recycle(value, length) if value.ndim else value for value in values]
    result = formula(*map(bool, flags.values()), *values)
    if np.count_nonzero(result != result) if lengths else math.isnan(result):
        missing = np.isnan(np.broadcast_arrays(*values)).any(axis=0)
        if (np.isnan(result) & ~missing).any():
            warn("NaNs produced")
    return _in_form(result, given) if lengths else float(result)


def _in_form(result: Floats, given: dict[str, Any]) -> Any:
    for model in given.values():
        if getattr(model, "size", None) != len(result):
            continue
        if isinstance(model, pd.Series):
            return pd.Series(result, model.index, name=model.name, copy=False)
        if isinstance(model, pd.DataFrame):
            matrix = result.reshape(model.shape, order="F")
            return pd.DataFrame(matrix, model.index, model.columns).__finalize__(model)
        if model.ndim:
            return result.reshape(model.shape, order="F")
    return result
