"""Two functions of R expressions that numpy cannot stand in for, as Python calls them."""

from typing import Any

import numpy as np

from tidyreg.base.functions import FUNCTIONS
from tidyreg.base.vectors import Vector

_paste, _ifelse = FUNCTIONS["paste"], FUNCTIONS["ifelse"]


def paste(*values: Any, sep: str = " ", collapse: str | None = None) -> Vector | str:
    """R's `paste`: the values joined element by element, with numbers written as R writes them.

    It gives a `str` for single values or with `collapse`, and otherwise a vector of them.

    >>> paste("slope:", 1 / 3, 100000.0, True)
    'slope: 0.333333333333333 1e+05 TRUE'
    >>> paste("x", [1, 2], sep="", collapse=" + ")
    'x1 + x2'
    """
    filled = [value for value in values if value is not None and np.size(value)]
    if not filled:
        return "" if collapse is not None else np.array([], object)
    texts = [value if any(value is each for each in filled) else "" for value in values]
    flat = [np.ravel(text, "F") if np.ndim(text) == 2 else text for text in texts]
    joined = _paste(*flat, sep=sep)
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
    return _ifelse(test, yes, no)
