"""Two element-wise functions of R's that numpy cannot stand in for."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.functions import combine, common
from tidyreg.base.operators import as_logical, elementwise
from tidyreg.base.vectors import NUMERIC, Vector, as_character, as_double, as_vector, is_na, kind


def paste(*values: Any, sep: str = " ", collapse: str | None = None) -> Vector | str:
    """R's `paste`: the values joined element by element, with numbers written as R writes them.

    It gives a `str` for single values or with `collapse`, and otherwise a vector of them.

    >>> paste("slope:", 1 / 3, 100000.0, True)
    'slope: 0.333333333333333 1e+05 TRUE'
    >>> paste("x", [1, 2], sep="", collapse=" + ")
    'x1 + x2'
    """

    def join(*vectors: Vector) -> Vector:
        texts = (as_character(vector).fillna("NA") for vector in vectors)
        return reduce(lambda left, right: left + sep + right, texts)

    sizes = [0 if value is None else np.size(value) for value in values]
    if not any(sizes):
        return "" if collapse is not None else pd.array([], dtype="str")
    flat = (np.ravel(value, "F") if np.ndim(value) == 2 else value for value in values)
    joined = elementwise(
        join, *(value if size else "" for value, size in zip(flat, sizes, strict=True))
    )
    return joined if collapse is None and len(joined) > 1 else (collapse or "").join(joined)


def paste0(*values: Any, collapse: str | None = None) -> Vector | str:
    """R's `paste0`: `paste` with nothing between the values.

    >>> paste0("n = ", 32)
    'n = 32'
    """
    return paste(*values, sep="", collapse=collapse)


def ifelse(test: Any, yes: Any, no: Any) -> Vector:
    """R's `ifelse`. Unlike `np.where`, it gives NA where the test is NA, and keeps NA in text.

    >>> rprint(ifelse([True, None, False], "high", "low"))
    [1] "high" NA     "low"
    """

    def choose(test: Vector, *choices: Vector) -> Vector:
        test = as_logical(test)
        yes, no = common(
            [as_double(c) if kind(c) not in ("character", *NUMERIC) else c for c in choices]
        )
        if all(isinstance(vector, np.ndarray) for vector in (test, yes, no)):
            return np.where(test, yes, no)
        pool = combine(yes, no)
        picked = np.arange(len(test)) + np.where(as_double(test) == 1, 0, len(test))
        return as_vector(pd.array(pool).take(np.where(is_na(test), -1, picked), allow_fill=True))

    return elementwise(choose, test, yes, no)
