"""A tibble's columns as text: three significant digits, aligned at the decimal point."""

import math
import re
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from tidyreg.base import marks
from tidyreg.base.rounding import signif
from tidyreg.base.vectors import Vector, as_double, kind
from tidyreg.printing.cells import clock_texts, escape, texts, vector_or_list
from tidyreg.printing.layout import pad_all, widest

_DIGITS = 3
_WIDEST_DECIMAL = 13
_TYPES = {
    "double": "dbl",
    "integer": "int",
    "logical": "lgl",
    "character": "chr",
    "factor": "fct",
    "date": "date",
    "datetime": "dttm",
    "difftime": "drtn",
}
_CLASSES = {"LinearModel": "lm", "GeneralisedModel": "glm", "HTest": "htest"}
_NEEDS_QUOTES = re.compile(r'^$|^\s|\s$|[\x00-\x1f\x7f-\x9f\\"]')


class Cells(NamedTuple):
    """A column in full, and the least width that it can do with.

    Where it gets less than its full width it shows `short`, or else has its cells cut.
    """

    full: list[str]
    least: int
    right: bool = False
    short: list[str] | None = None


def type_name(vector: Vector | list[Any]) -> str:
    if isinstance(vector, list):
        return "list"
    return "ord" if getattr(vector, "ordered", False) else _TYPES[kind(vector)]


def column_cells(vector: Vector | list[Any]) -> Cells:
    if isinstance(vector, list):
        full = [f"<{_item_summary(item)}>" for item in vector]
        short = [re.sub(r" \[.*\]", "", cell) for cell in full]
        return Cells(full, widest(short), short=short)
    match kind(vector):
        case "double" | "integer":
            return _number_cells(as_double(vector).tolist())
        case "character" | "factor":
            return Cells(_text_cells(texts(vector)), 3)
        case "datetime":
            written = [text or "NA" for text in clock_texts(vector)]
        case _:
            written = [text or "NA" for text in texts(vector)]
    return Cells(written, widest(written))


def _item_summary(item: Any) -> str:
    if isinstance(item, pd.DataFrame):
        name = "tibble" if item.attrs.get(marks.CLASS) == "tibble" else "df"
        return f"{name} [{item.shape[0]:,} × {item.shape[1]:,}]"
    if isinstance(item, Mapping):
        return f"named list [{len(item):,}]"
    if item is None:
        return "NULL"
    vector = vector_or_list(item)
    if vector is None:
        return _CLASSES.get(type(item).__name__, type(item).__name__)
    return f"{type_name(vector)} [{len(vector):,}]"


def _text_cells(written: list[str | None]) -> list[str]:
    quote = any(text is not None and _NEEDS_QUOTES.search(text) for text in written)
    shown = [None if text is None else escape(text, quote) for text in written]
    indented = quote and widest([text or "" for text in shown]) > len("<NA>")
    return [" " * indented + "<NA>" if text is None else text for text in shown]


def _number_cells(numbers: list[float]) -> Cells:
    decimal = _aligned([_split(number) for number in numbers])
    powers = [_power(number / (1 - 0.5 / 10**_DIGITS)) for number in numbers]
    mantissas = [
        _split(number if power is None else _mantissa(number, power))
        for number, power in zip(numbers, powers, strict=True)
    ]
    signed = any(power is not None and power < 0 for power in powers)
    size = max((len(str(abs(power or 0))) for power in powers), default=0)
    signs = ["-" if (power or 0) < 0 else "+" * signed for power in powers]
    exponents = [
        "" if power is None else f"e{sign}{abs(power):{size}}"
        for sign, power in zip(signs, powers, strict=True)
    ]
    scientific = [a + b for a, b in zip(_aligned(mantissas), pad_all(exponents), strict=True)]
    full = decimal if widest(decimal) <= _WIDEST_DECIMAL else scientific
    return Cells(full, min(widest(full), widest(scientific)), right=True, short=scientific)


def _power(number: float) -> int | None:
    return math.floor(math.log10(abs(number))) if math.isfinite(number) and number else None


def _mantissa(number: float, power: int) -> float:
    """By logarithms, whose error gives R's 1.10e-25 beside 1.1e-3."""
    if _is_whole(quotient := number / 10.0 ** max(power, -323)):
        return quotient
    return math.copysign(10 ** (math.log10(abs(number)) - power), number)


def _split(number: float) -> tuple[str, str]:
    """What stands before the decimal point, and the rest. A bare point tells of hidden digits."""
    power = _power(number)
    if power is None:
        return "NA" if math.isnan(number) else f"{number + 0.0:.0f}".title(), ""
    decimals = max(0, _DIGITS - 1 - power)
    if decimals > 2 * _WIDEST_DECIMAL:
        return "0", "." * decimals  # Only its width matters: the column will be scientific.
    while decimals and _is_whole(number * 10.0 ** (decimals - 1)):
        decimals -= 1
    rounded = float(signif(number, max(_DIGITS, power + 1)))
    whole, _, fraction = f"{rounded:.{decimals}f}".partition(".")
    return whole, "" if _is_whole(number) else "." + fraction


def _is_whole(number: float) -> bool:
    """Whether it is, but for the error of floating point."""
    size = 2.0 ** min(round(math.log2(abs(number))), 53)
    return abs(number - round(number)) <= 2 * sys.float_info.epsilon * size


def _aligned(parts: list[tuple[str, str]]) -> list[str]:
    wholes = pad_all([whole for whole, _ in parts], right=True)
    fractions = pad_all([fraction for _, fraction in parts])
    return [whole + fraction for whole, fraction in zip(wholes, fractions, strict=True)]
