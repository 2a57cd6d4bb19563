"""The elements of a vector as text."""

from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.vectors import (
    NUMERIC,
    Vector,
    as_character,
    as_double,
    as_vector,
    kind,
    time_unit,
)
from tidyreg.errors import DataError
from tidyreg.printing.numbers import format_numbers
from tidyreg.syntax.deparser import quote_string

MAX_PRINT = 99999
"""R's `max.print`: the most elements that one printout shows."""

_SEQUENCES = (list, tuple, range, np.ndarray, pd.Series, pd.Index, pd.api.extensions.ExtensionArray)


def escape(text: str, quote: bool = False) -> str:
    """Text as R prints it, with control characters spelt out."""
    return quote_string(text, '"' * quote)


def vector_or_list(value: Any) -> Vector | list[Any] | None:
    """The R vector that a value stands for, or a list if its items are of no one plain type.

    It is None for what is neither, such as a frame or a model. Python's own ints are doubles, as
    the numbers typed in R are, unless R's integers can show a digit that its doubles would hide.
    """
    foreign = type(value).__module__.startswith(("polars", "pyarrow")) and hasattr(value, "is_null")
    if not (isinstance(value, _SEQUENCES) or pd.api.types.is_scalar(value) or foreign):
        return None
    if isinstance(value, list | tuple) and not (value and all(map(pd.api.types.is_scalar, value))):
        return list(value)
    try:
        vector = as_vector(value)
    except (DataError, OverflowError):
        return None if pd.api.types.is_scalar(value) else list(value)
    typed = value if isinstance(value, list | tuple) else [value]
    if kind(vector) == "integer" and any(isinstance(item, int) for item in typed):
        numbers = as_double(vector)
        counts = numbers[:MAX_PRINT][np.abs(numbers[:MAX_PRINT]) < 2**31]
        if (np.array(format_numbers(counts), float) == counts).all():
            return numbers
    return vector


def texts(vector: Vector) -> list[Any]:
    """Each element as R's `format` writes it, with None for missing text, levels and dates."""
    match kind(vector):
        case "double":
            return format_numbers(vector)
        case "difftime":
            unit = time_unit(vector)
            return [f"{cell} {unit}" for cell in format_numbers(as_double(vector))]
        case "integer" | "logical":
            return ["NA" if item is pd.NA else str(item).upper() for item in vector.tolist()]
        case "datetime" if not vector.dropna().is_normalized:
            return clock_texts(vector)
    return _or_none(as_character(vector))


def clock_texts(times: Vector, layout: str = "%Y-%m-%d %H:%M:%S") -> list[Any]:
    return _or_none(times.strftime(layout))


def _or_none(written: Vector) -> list[str | None]:
    return [text if isinstance(text, str) else None for text in written.tolist()]


def cells(vector: Vector, quote: bool = False) -> list[str]:
    """Each element as R prints it. Only text, levels and dates take the quotes."""
    if kind(vector) in (*NUMERIC, "difftime"):
        return texts(vector)
    missing = "NA" if quote else "<NA>"
    return [missing if text is None else escape(text, quote) for text in texts(vector)]


def lone_texts(vector: Vector) -> list[str]:
    """Each element on its own, with no digits or padding that only the others need."""
    if kind(vector) == "double":
        return [format_numbers(number)[0] for number in vector]
    return ["NA" if text is None else text for text in texts(vector)]
