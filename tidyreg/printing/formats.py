"""R's `format` and `cat`."""

import re
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.vectors import NUMERIC, Vector, as_double, kind
from tidyreg.errors import ArgumentError
from tidyreg.printing.cells import clock_texts, escape, lone_texts, texts, vector_or_list
from tidyreg.printing.layout import display_width, pad_all
from tidyreg.printing.numbers import format_numbers
from tidyreg.printing.render import check_depth, temporary_options

_SCIPEN = {True: -100, False: 310}


def format_(
    x: Any,
    format: str | None = None,
    *,
    digits: int | None = None,
    nsmall: int = 0,
    big_mark: str = "",
    scientific: bool | None = None,
    width: int = 0,
    trim: bool = False,
    justify: str = "left",
) -> Any:
    """R's `format`: numbers, text or dates as strings of one width.

    Parameters
    ----------
    format
        For dates and times: a `strftime` layout.
    digits, nsmall, big_mark, scientific
        For numbers: significant digits, least decimals, the mark between thousands, and whether
        to force scientific or fixed notation.
    width, trim, justify
        The least width; whether numbers go unpadded; and whether text stands "left", "right",
        in the "centre", or is not padded ("none").

    Returns
    -------
    A string for a single value, a Series for a Series, and otherwise an array.

    Examples
    --------
    >>> format_(1234567.891, big_mark=",", nsmall=2)
    '1,234,567.89'
    >>> rprint(format_([0.5, 10, None]))
    [1] " 0.5" "10.0" "  NA"
    """
    justify = match_arg("justify", justify, ("left", "right", "centre", "none"))
    is_matrix = isinstance(x, np.ndarray) and x.ndim > 1
    vector = vector_or_list(x.ravel() if is_matrix else x)
    if vector is None or isinstance(vector, list):
        raise ArgumentError(f"format_() takes a value or a vector, not a {type(x).__name__}.")
    found = kind(vector)
    if format is not None and found not in ("date", "datetime"):
        raise ArgumentError(f"format is for dates, but x is {found}. Name the argument you mean.")
    if found in NUMERIC:
        with temporary_options(digits=digits):
            numbers = texts(vector) if found != "double" else _doubles(vector, nsmall, scientific)
        if trim:
            written = [_marked(text.lstrip(), big_mark).rjust(width) for text in numbers]
        else:
            written = pad_all(
                [_marked(text.rjust(width), big_mark) for text in numbers], right=True
            )
    elif found in ("character", "factor"):
        labels = ["NA" if text is None else text for text in texts(vector)]
        written = _justified(labels, justify, width)
    else:
        written = texts(vector) if format is None else clock_texts(vector, format)
    if pd.api.types.is_scalar(x):
        return written[0]
    if is_matrix:
        return np.reshape(written, x.shape)
    result = pd.array(written, dtype="str")
    return pd.Series(result, x.index, name=x.name) if isinstance(x, pd.Series) else result


def _doubles(values: Vector, nsmall: int, scientific: bool | None) -> list[str]:
    scipen = None if scientific is None else _SCIPEN[bool(scientific)]
    return format_numbers(values, nsmall=nsmall, scipen=scipen)


def _marked(number: str, mark: str) -> str:
    if not mark:
        return number
    return re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}".replace(",", mark), number, count=1)


def _justified(labels: list[str], justify: str, width: int) -> list[str]:
    if justify == "none":
        return labels
    sizes = [display_width(escape(text)) for text in labels]
    width = max([width, *sizes])
    spare = [width - size for size in sizes]
    share = {"left": 0, "centre": 0.5, "right": 1}[justify]
    return [
        " " * int(fill * share) + text + " " * (fill - int(fill * share))
        for text, fill in zip(labels, spare, strict=True)
    ]


def cat(*values: Any, sep: str = " ") -> None:
    """Print the elements of the values as R's `cat` does: each number to its own digits.

    A newline is added only if `sep` holds one.

    >>> cat("slope:", 2 / 3, [True, None], 100000, "\\n")
    slope: 0.6666667 TRUE NA 1e+05
    """
    print(sep.join(_elements(values)), end="\n" if "\n" in sep else "")


def _elements(values: Any, depth: int = 0) -> list[str]:
    check_depth(depth)
    written = []
    for value in values:
        if value is None:
            continue
        vector = vector_or_list(value.ravel("F") if isinstance(value, np.ndarray) else value)
        if vector is None:
            raise ArgumentError(f"cat() cannot write a {type(value).__name__}. Use rprint().")
        if isinstance(vector, list):
            written += _elements(vector, depth + 1)
        else:
            plain = kind(vector) in (*NUMERIC, "character")
            written += lone_texts(vector if plain else as_double(vector))
    return written
