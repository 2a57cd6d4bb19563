"""R's operators on vectors and matrices, with its recycling and its rules for NA.

Arithmetic is always in doubles, so integers never overflow.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.collation import collation_key
from tidyreg.base.sequences import seq
from tidyreg.base.vectors import (
    NUMERIC,
    Floats,
    Vector,
    as_character,
    as_double,
    as_vector,
    is_na,
    kind,
    logical,
    recycle,
)
from tidyreg.errors import DataError, EvaluationError

_TIMES = ("date", "datetime")


def is_matrix(value: Any) -> bool:
    """Whether it has several columns. A matrix of one column counts as a vector."""
    return isinstance(value, np.ndarray | pd.DataFrame) and value.ndim == 2 and value.shape[1] != 1


def as_matrix(value: Any) -> Floats:
    """Numbers as a 2-D array, in which a vector is one column."""
    if not is_matrix(value):
        return numbers(value)[:, None]
    array = value.to_numpy() if isinstance(value, pd.DataFrame) else np.asarray(value)
    if array.dtype.kind in "fiub":
        return array.astype(np.float64, copy=False)
    return np.column_stack([numbers(column) for column in array.T])


def numbers(value: Any) -> Floats:
    vector = as_vector(value)
    if (found := kind(vector)) not in (*NUMERIC, "difftime"):
        raise EvaluationError(f"it needs numbers, and was given a {found}")
    return as_double(vector)


def elementwise(function: Callable[..., Any], *values: Any) -> Any:
    """Apply a function of equally long vectors, recycling the short ones. Matrices stay such."""
    if len(values) == 1 and type(values[0]) is np.ndarray and values[0].ndim == 1:
        return function(as_vector(values[0]))
    matrix = next(filter(is_matrix, values), None)
    if matrix is None:
        return function(*_recycled([as_vector(value) for value in values]))
    flat = (as_matrix(value).ravel("F") if is_matrix(value) else value for value in values)
    result = as_double(elementwise(function, *flat)).reshape(matrix.shape, order="F")
    return pd.DataFrame(result, columns=matrix.columns) if hasattr(matrix, "columns") else result


def _recycled(vectors: list[Vector]) -> list[Vector]:
    lengths = [len(vector) for vector in vectors]
    longest = max(lengths) if all(lengths) else 0
    if longest and any(longest % length for length in lengths):
        raise DataError(f"the lengths {' and '.join(map(str, lengths))} do not match")
    return [
        np.ndarray(longest, vector.dtype, vector.copy(), strides=(0,))
        if len(vector) == 1 < longest and isinstance(vector, np.ndarray)
        else recycle(vector, longest)
        for vector in vectors
    ]


def _power(base: Floats, exponent: Floats) -> Floats:
    constant = len(exponent) and not exponent.strides[0]  # numpy squares fast by a scalar 2.
    return base ** (float(exponent[0]) if constant else exponent)


def _arithmetic(function: Callable[..., Any], left: Vector, right: Vector) -> Vector:
    if kind(left) in _TIMES and function in (np.add, np.subtract):
        if kind(right) in NUMERIC:
            right = pd.to_timedelta(as_double(right), "D" if kind(left) == "date" else "s").array
        if kind(right) == "difftime" or (function is np.subtract and kind(right) in _TIMES):
            return left + right if function is np.add else left - right
    with np.errstate(all="ignore"):
        return function(numbers(left), numbers(right))


def _ranked(left: Vector, right: Vector) -> tuple[Floats, Floats]:
    """Text or ordered factors as numbers in the same order."""
    texts = as_character(left), as_character(right)
    factors = [side for side in (left, right) if kind(side) == "factor"]
    if any(not factor.ordered for factor in factors):
        raise EvaluationError("the levels of this factor have no order")
    if factors:
        order = factors[0].categories
    else:
        order = pd.Index(sorted({*texts[0].dropna(), *texts[1].dropna()}, key=collation_key))
    first, second = (order.get_indexer(text) for text in texts)
    return np.where(first < 0, np.nan, first), np.where(second < 0, np.nan, second)


def _compare(function: Callable[..., Any], left: Vector, right: Vector) -> Vector:
    kinds = {kind(left), kind(right)}
    if kinds & {*_TIMES} and kinds <= {*_TIMES, "character"}:
        zone = getattr(left, "tz", None) or getattr(right, "tz", None)
        left, right = (pd.DatetimeIndex(side, tz=zone).array for side in (left, right))
    elif not kinds & {"character", "factor"}:
        left, right = as_double(left), as_double(right)
    elif function in (operator.eq, operator.ne):
        left, right = as_character(left), as_character(right)
    else:
        left, right = _ranked(left, right)
    return logical(np.asarray(function(left, right), bool), is_na(left) | is_na(right))


def as_logical(value: Any) -> Vector:
    vector = as_vector(value)
    if kind(vector) == "logical":
        return vector
    return logical(numbers(vector) != 0, is_na(vector))


def _logic(function: Callable[..., Any], *sides: Vector) -> Vector:
    """pandas' nullable booleans follow the same three-valued logic as R."""
    return as_vector(function(*map(as_logical, sides)))


def is_in(x: Any, table: Any) -> Vector:
    x, table = as_vector(x), as_vector(table)
    convert = as_double if {kind(x), kind(table)} <= {*NUMERIC} else as_character
    return pd.Index(convert(x)).isin(convert(table))


def scalar(value: Any) -> float:
    found = numbers(value)
    if len(found) != 1 or np.isnan(found[0]):
        raise EvaluationError("it needs one value that is not missing")
    return float(found[0])


def _colon(start: Any, stop: Any) -> Vector:
    return seq(scalar(start), scalar(stop))


def _matrix_product(left: Any, right: Any) -> Floats:
    first = as_matrix(left)
    return (first if is_matrix(left) else first.T) @ as_matrix(right)


def _vectorised(rule: Callable[..., Any], functions: dict[str, Any]) -> dict[str, Any]:
    return {name: partial(elementwise, partial(rule, f)) for name, f in functions.items()}


_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": _power}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}

BINARY: dict[str, Callable[[Any, Any], Any]] = {
    **_vectorised(_arithmetic, _ARITHMETIC | {"%%": np.mod, "%/%": np.floor_divide}),
    **_vectorised(_compare, {sign: getattr(operator, f) for sign, f in _COMPARISONS.items()}),
    **_vectorised(_logic, {"&": operator.and_, "|": operator.or_, "xor": operator.xor}),
    "&&": lambda left, right: bool(scalar(left) and scalar(right)),
    "||": lambda left, right: bool(scalar(left) or scalar(right)),
    "%in%": is_in,
    "%*%": _matrix_product,
    ":": _colon,
}
UNARY: dict[str, Callable[[Any], Any]] = {
    "-": partial(elementwise, lambda x: -numbers(x)),
    "+": partial(elementwise, numbers),
    **_vectorised(_logic, {"!": operator.invert}),
}
