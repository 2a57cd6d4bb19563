"""Python values as R vectors.

`as_vector` gives each R type one or two Python forms, and the rest of the package relies on them:

=========  =====================================================================
double     float64 array, NaN for NA
integer    numpy integer array; pandas `IntegerArray` when it holds an NA
logical    numpy bool array; pandas `BooleanArray` when it holds an NA
character  pandas array of dtype "str"
factor     pandas `Categorical` whose categories are text
date       pandas `DatetimeArray` with no zone and only midnights
datetime   any other `DatetimeArray`
difftime   pandas `TimedeltaArray`
=========  =====================================================================
"""

from collections.abc import Iterable, Mapping, Set
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tidyreg.base.options import settings
from tidyreg.errors import DataError, warn
from tidyreg.syntax.numbers import number_text

Vector: TypeAlias = Any
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Positions: TypeAlias = NDArray[np.intp]
Kind = Literal[
    "double", "integer", "logical", "character", "factor", "date", "datetime", "difftime"
]

NUMERIC = ("double", "integer", "logical")
SECONDS = {"weeks": 604800, "days": 86400, "hours": 3600, "mins": 60, "secs": 1}

_EPOCH = np.datetime64(0, "s")
_KINDS: dict[str, Kind] = {
    "f": "double",
    "i": "integer",
    "u": "integer",
    "b": "logical",
    "m": "difftime",
}
# What pandas infers from Python objects, and the dtype that holds them.
_INFERRED = {
    "string": "str",
    "boolean": "boolean",
    "integer": "Int64",
    "empty": "boolean",
    "floating": "Float64",
    "decimal": "Float64",
    "integer-na": "Int64",
    "mixed-integer-float": "Float64",
}


def as_vector(value: Any, name: str = "x") -> Vector:
    """A scalar, sequence, array, Series or one-column matrix as an R vector.

    It may share memory with `value`, so never write into it. `name` is for the error message.
    """
    if type(value) is np.ndarray and value.ndim == 1 and value.dtype.char in "dl?":
        return value
    if isinstance(value, pd.Series | pd.Index):
        value = value.values if isinstance(value.dtype, np.dtype) else value.array
    elif not isinstance(value, np.ndarray | pd.api.extensions.ExtensionArray):
        value = _array(value, name)
    if isinstance(value, np.ndarray):
        return _from_numpy(value, name)
    if isinstance(value, pd.Categorical):
        if _is_text(value.categories):
            return value
        labels = pd.Index(as_character(as_vector(value.categories, name)), dtype="str")
        return pd.Categorical.from_codes(value.codes, labels, ordered=value.ordered)
    if isinstance(value, pd.arrays.DatetimeArray | pd.arrays.TimedeltaArray) or _is_text(value):
        return value
    if value.dtype.kind == "f":
        return value.to_numpy(np.float64, na_value=np.nan)
    if value.dtype.kind in "iub":
        nullable, plain = ("boolean", bool) if value.dtype.kind == "b" else ("Int64", np.int64)
        return value.astype(nullable, copy=False) if value.isna().any() else value.to_numpy(plain)
    if hasattr(getattr(value.dtype, "pyarrow_dtype", None), "ordered"):  # An Arrow dictionary.
        return as_vector(value.__arrow_array__().to_pandas(), name)
    if value.dtype.type is str:
        return value.astype("str", copy=False)
    return _from_objects(value.to_numpy(object), name)


def _is_text(values: Any) -> bool:
    """Whether the dtype is "str", asked in a tenth of the time of comparing with that."""
    return isinstance(values.dtype, pd.StringDtype) and values.dtype.na_value is not pd.NA


def _array(value: Any, name: str) -> Any:
    if isinstance(value, pd.DataFrame):
        return as_vector(value.iloc[:, 0]) if value.shape[1] == 1 else np.empty(value.shape)
    if isinstance(value, str | int | float | np.generic):
        return np.array([value])
    if pd.api.types.is_scalar(value):
        return np.array([value], object)
    if type(value).__module__.startswith(("polars", "pyarrow")):
        return as_vector(_foreign(value), name)
    if isinstance(value, Iterable) and not isinstance(value, Mapping | Set):
        return np.array(list(value), object)
    raise DataError(f"'{name}' must be a vector, not a {type(value).__name__}.")


def _foreign(native: Any) -> Any:
    """A polars or Arrow column. narwhals' `to_pandas` would need pyarrow for polars too."""
    import narwhals

    column = narwhals.from_native(native, series_only=True)
    if column.implementation.is_pyarrow():
        return native.to_pandas()
    if isinstance(column.dtype, narwhals.Enum):
        return pd.Categorical(column.to_numpy(), column.dtype.categories, True)
    return column.to_numpy()  # A polars Categorical is text: its levels have no order of their own.


def _from_numpy(array: NDArray[Any], name: str) -> Vector:
    if array.ndim != 1:
        if array.ndim and array.size != len(array):
            raise DataError(f"'{name}' must be a vector, but has the shape {array.shape}.")
        array = array.reshape(-1)
    if type(array) is not np.ndarray and np.ma.isMaskedArray(array):
        return _from_objects(np.array(array.tolist(), object), name)
    match array.dtype.kind:
        case "f":
            return np.asarray(array, np.float64)
        case "i" | "u" | "b":
            return array
        case "M" | "m":
            return pd.Series(array).array
        case "U" | "T":
            return pd.array(array, dtype="str")
    return _from_objects(array.astype(object, copy=False), name)


def _from_objects(array: NDArray[Any], name: str) -> Vector:
    present = array[~pd.isna(array)]
    inferred = pd.api.types.infer_dtype(present)
    if inferred == "empty" and any(item is pd.NaT for item in array):
        inferred = "date"
    if inferred in _INFERRED:
        dtype = _INFERRED[inferred]
        if inferred == "empty" and any(isinstance(item, float) for item in array):
            dtype = "Float64"
        if dtype == "Float64" or (dtype == "Int64" and np.abs(present).max() >= 2**63):
            return np.where(pd.isna(array), np.nan, array).astype(np.float64)
        return as_vector(pd.array(array, dtype=dtype))
    if inferred in ("date", "datetime", "datetime64"):
        return pd.to_datetime(array).array
    if inferred in ("timedelta", "timedelta64"):
        return pd.to_timedelta(array).array
    if inferred in ("interval", "period"):
        return pd.array([None if pd.isna(item) else str(item) for item in array], dtype="str")
    if all(isinstance(item, int | float | np.number | np.bool_) for item in present):
        return np.where(pd.isna(array), np.nan, array).astype(np.float64)
    examples = {type(item).__name__: item for item in present[::-1]}
    held = " and ".join(f"{kind} ({repr(item).strip():.30})" for kind, item in examples.items())
    raise DataError(f"'{name}' must hold values of one plain type, but holds {held}.")


def kind(vector: Vector) -> Kind:
    """The R type of something that `as_vector` returned."""
    if type(vector) is np.ndarray:
        return _KINDS[vector.dtype.kind]
    if isinstance(vector, pd.Categorical):
        return "factor"
    if isinstance(vector, pd.arrays.DatetimeArray):
        return "date" if vector.tz is None and vector.dropna().is_normalized else "datetime"
    return _KINDS.get(vector.dtype.kind, "character")


def is_na(vector: Vector) -> Flags:
    if isinstance(vector, np.ndarray):
        return np.isnan(vector) if vector.dtype.kind == "f" else np.zeros(vector.shape, bool)
    return np.asarray(vector.isna())


def as_double(vector: Vector) -> Floats:
    """R's `as.numeric`: codes for a factor, days for dates, seconds for date-times."""
    if isinstance(vector, np.ndarray):
        return vector.astype(np.float64, copy=False)
    match kind(vector):
        case "factor":
            return np.where(vector.codes < 0, np.nan, vector.codes + 1.0)
        case "character":
            numbers = np.asarray(pd.to_numeric(vector, errors="coerce"), np.float64)
            if (np.isnan(numbers) & ~is_na(vector)).any():
                warn("NAs introduced by coercion")
            return numbers
        case "date" | "datetime" | "difftime":
            return in_unit(vector, time_unit(vector))
    return vector.to_numpy(np.float64, na_value=np.nan)


def time_unit(times: Vector) -> str:
    """What R counts them in: for differences, the largest unit that the smallest one fills."""
    if (found := kind(times)) != "difftime":
        return "days" if found == "date" else "secs"
    sizes = np.abs(times.dropna().total_seconds())
    if not (sizes % SECONDS["days"]).any():
        return "days"
    return next(
        (unit for unit in ("days", "hours", "mins") if sizes.min() >= SECONDS[unit]), "secs"
    )


def in_unit(times: Vector, unit: str) -> Floats:
    """Time differences, or the time since 1970, as numbers."""
    if isinstance(times, pd.arrays.DatetimeArray):
        times = np.asarray(times if times.tz is None else times.tz_convert(None)) - _EPOCH
    return np.asarray(times) / np.timedelta64(SECONDS[unit], "s")


def numeric(value: Any, name: str = "x") -> Floats:
    """Numbers or logicals as doubles. Anything else is an error that names the argument."""
    vector = as_vector(value, name)
    if (found := kind(vector)) not in NUMERIC:
        raise DataError(f"'{name}' must be numeric, not {found}.")
    return as_double(vector)


def as_character(vector: Vector) -> Vector:
    """R's `as.character`."""
    found = kind(vector)
    if found in ("character", "factor"):
        return pd.array(vector, dtype="str", copy=False)
    codes, distinct = pd.factorize(as_double(vector) if found == "difftime" else vector)
    if found in ("date", "datetime"):
        labels = [str(time.tz_localize(None)).removesuffix(" 00:00:00") for time in distinct]
    elif found in ("integer", "logical"):
        labels = [str(item).upper() for item in distinct.tolist()]
    else:
        labels = [number_text(item, scipen=settings.scipen) for item in distinct.tolist()]
    return pd.array(labels, dtype="str").take(codes, allow_fill=True)


def logical(values: Flags, missing: Flags) -> Vector:
    """A logical vector that is NA where `missing`."""
    return pd.arrays.BooleanArray(values, missing) if missing.any() else values


def recycle(vector: Vector, length: int) -> Vector:
    """The vector repeated or cut to the length, as R does with the shorter of two."""
    return vector if len(vector) == length else vector[np.arange(length) % len(vector)]
