"""The elements of a vector as text."""

import re
from typing import Any

import numpy as np

from tidyreg.base.vectors import Vector, as_character, as_double, as_vector, is_na, kind, time_unit
from tidyreg.printing.numbers import format_numbers

MAX_PRINT = 99999
"""R's `max.print`: the most elements that one printout shows."""

_UNITS = {"D": "days", "h": "hours", "m": "mins", "s": "secs"}
_ESCAPES = dict(zip('\a\b\f\n\r\t\v\\"', 'abfnrtv\\"', strict=True))
_CONTROL = r"\x00-\x1f\x7f-\x9f\\"


def escape(text: str, quote: bool = False) -> str:
    """Text as R prints it, with control characters spelt out."""
    if quote:
        return '"' + re.sub(f'[{_CONTROL}"]', _escape_character, text) + '"'
    return re.sub(f"[{_CONTROL}]", _escape_character, text)


def _escape_character(match: re.Match[str]) -> str:
    code = ord(match[0])
    return "\\" + _ESCAPES.get(match[0], f"{code:03o}" if code < 128 else f"u{code:04x}")


def literal_vector(value: Any, name: str = "x") -> Vector:
    """Like `as_vector`, but Python's own ints are doubles, as the numbers typed in R are."""
    vector = as_vector(value, name)
    if kind(vector) != "integer" or not isinstance(value, int | list | tuple):
        return vector
    numbers = as_double(vector)
    typed = isinstance(value, int) or any(isinstance(item, int) for item in value)
    return numbers if typed and not (np.abs(numbers) > 2**53).any() else vector


def unit_name(differences: Vector) -> str:
    return _UNITS[time_unit(differences)]


def texts(vector: Vector, digits: int | None = None) -> list[str | None]:
    """Each element as R's `format` writes it, with None for missing text, levels and dates."""
    match kind(vector):
        case "double":
            return list(format_numbers(vector, digits))
        case "difftime":
            unit = unit_name(vector)
            return [f"{cell} {unit}" for cell in format_numbers(as_double(vector), digits)]
        case "integer" | "logical":
            return [str(item).upper().strip("<>") for item in vector.tolist()]
        case "datetime" if not vector.dropna().is_normalized:
            labels = vector.strftime("%Y-%m-%d %H:%M:%S")
        case _:
            labels = as_character(vector)
    return np.where(is_na(vector), None, np.asarray(labels, object)).tolist()  # type: ignore[call-overload]


def cells(vector: Vector, digits: int | None = None, quote: bool = False) -> list[str]:
    """Each element as R prints it. Only text and dates take the quotes."""
    if kind(vector) in ("double", "integer", "logical", "difftime"):
        return [str(text) for text in texts(vector, digits)]
    missing = "NA" if quote else "<NA>"
    return [missing if text is None else escape(text, quote) for text in texts(vector)]
