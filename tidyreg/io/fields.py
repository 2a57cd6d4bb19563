"""The columns of a text table, typed as R's `type.convert` types them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.factors import factor
from tidyreg.base.vectors import Floats, Vector, as_vector, is_na, logical
from tidyreg.errors import DataError
from tidyreg.io.layout import Layout
from tidyreg.io.numerals import read_number

CLASSES = ("character", "factor", "numeric", "double", "integer", "logical", "Date", "NULL")

_TRUTH = dict.fromkeys(("T", "TRUE", "True", "true"), True)
_TRUTH |= dict.fromkeys(("F", "FALSE", "False", "false"), False)


def typed(parsed: pd.Series, layout: Layout, na_strings: Sequence[str], strip: bool) -> Vector:
    """Finish what pandas' parser began: it leaves as text whatever is not plainly a number."""
    if not len(parsed):
        return np.array([], bool)
    if parsed.dtype.kind not in "biuf":
        text = as_text(parsed, na_strings, strip)
        for read in (_logicals, _numbers):
            # A few values rule out most text cheaply.
            if all((found := read(part, layout.dec)) is not None for part in (text[:20], text)):
                return found
        return text
    values = np.array(parsed)
    if values.dtype.kind != "f":
        return values if values.min() > -(2**31) and values.max() < 2**31 else values.astype(float)
    if (missing := np.isnan(values)).all():
        return logical(~missing, missing)
    # A missing value makes floats of integers. The text tells them from 1.0, 2.0.
    if missing.any() and _fit_integers(values):
        words = (row[parsed.name].strip() for row in layout.sample if len(row) > parsed.name)
        if _look_whole([word for word in words if word not in na_strings], layout.dec):
            return _integers(values)
    return values


def as_text(parsed: pd.Series, na_strings: Sequence[str], strip: bool) -> Vector:
    text = parsed.astype("str")
    if strip and not (stripped := text.str.strip()).equals(text):
        text = stripped.mask(stripped.isin(na_strings))
    return text.array


def _words(text: Vector) -> tuple[Any, list[str]]:
    """The distinct values, and last a blank for the missing ones; and each value's position."""
    codes, distinct = pd.factorize(text)
    return codes, [*(word.strip() for word in distinct.tolist()), ""]


def _logicals(text: Vector, dec: str | None) -> Vector | None:
    codes, words = _words(text)
    if not all(word in _TRUTH for word in words if word):
        return None
    values = np.array([_TRUTH.get(word, False) for word in words])
    return logical(values[codes], np.array([not word for word in words])[codes])


def _numbers(text: Vector, dec: str | None) -> Vector | None:
    codes, words = _words(text)
    numbers = []
    for word in words:
        numbers.append(read_number(word, dec) if word else np.nan)
        if numbers[-1] is None:
            return None
    values = np.array(numbers, np.float64)[codes]
    return _integers(values) if _look_whole(words, dec) and _fit_integers(values) else values


def _look_whole(words: list[str], dec: str | None) -> bool:
    return not any((dec or ".") in word or any(map(str.isalpha, word)) for word in words)


def _fit_integers(values: Floats) -> bool:
    return bool((np.isnan(values) | (np.abs(values) < 2**31) & (values == np.rint(values))).all())


def _integers(values: Floats) -> Vector:
    return as_vector(pd.array(values, "Int64"))


def as_class(text: Vector, r_class: str, dec: str | None, name: str) -> Vector:
    """Text as the class that `col_classes` asks for. A value that does not fit is an error."""
    if r_class == "character":
        return text
    if r_class == "factor":
        return factor(text)
    codes, words = _words(text)
    values: Any
    if r_class == "Date":
        spelt = [word.replace("/", "-") for word in words]
        values = pd.to_datetime(spelt, format="%Y-%m-%d", errors="coerce").array.as_unit("s")
        fits = ~is_na(values)
    elif r_class == "logical":
        values = pd.array([_TRUTH.get(word) for word in words], "boolean")
        fits = ~is_na(values)
    else:
        numbers = [read_number(word, dec) for word in words]
        values = np.array(numbers, np.float64)
        fits = np.array([number is not None for number in numbers])
        if r_class == "integer":
            fits &= (np.abs(values) < 2**31) & (values == np.rint(values))
    for word, fit in zip(words, fits, strict=True):
        if word and not fit:
            raise DataError(
                f"The column '{name}' cannot be {r_class}: it holds {word!r:.40}. "
                "If that means missing, add it to na_strings."
            )
    return _integers(values[codes]) if r_class == "integer" else as_vector(values[codes])
