"""Any value as R prints it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import generic
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.matrices import REPLAY
from tidyreg.base.options import options, settings
from tidyreg.errors import ArgumentError, LimitError
from tidyreg.printing.arrays import array_lines, as_array
from tidyreg.printing.cells import MAX_PRINT, escape, vector_or_list
from tidyreg.printing.frames import frame_lines
from tidyreg.printing.tibble_layout import tibble_lines
from tidyreg.printing.vectors import lines_of_vector
from tidyreg.syntax.deparser import quote_name

MAX_DEPTH = 50
"""How deeply lists may lie within lists."""


@contextmanager
def temporary_options(**changes: Any) -> Iterator[None]:
    """Set those options that are not None for the duration."""
    saved = {name: getattr(settings, name) for name in changes}
    options(**{name: value for name, value in changes.items() if value is not None})
    try:
        yield
    finally:
        options(**saved)


@generic
def render(x: Any, digits: int | None = None, **arguments: Any) -> str:
    """R's printout of a value as text, with no final newline. See `rprint` for the arguments."""
    with temporary_options(digits=digits):
        return "\n".join(_lines(x, arguments))


def rprint(x: Any, digits: int | None = None, **arguments: Any) -> None:
    """Print any value as R's `print` would.

    An array or a list of plain values is a vector, a Series a named vector, a 2-D array a matrix,
    a dict a named list and None is NULL.

    Parameters
    ----------
    digits
        Significant digits, in place of `options(digits=)`. As in R, a tibble keeps to three.
    n, width
        For a tibble: how many rows to show, and in how many characters. `np.inf` shows all.
    row_names
        For a data frame: False leaves them out.
    quote
        For a vector or matrix: False shows text without quotes.

    Examples
    --------
    >>> rprint([1.5, None, 1 / 3], digits=3)
    [1] 1.500    NA 0.333
    >>> rprint(pd.DataFrame({"x": [1, 2], "s": ["a", None]}))
      x    s
    1 1    a
    2 2 <NA>
    """
    print(render(x, digits=digits, **arguments))


def list_items(x: Any) -> list[tuple[str | None, Any]] | None:
    """The names and values of what R would hold as a list; None for anything else."""
    if _prints_itself(x):
        return None
    if isinstance(x, Mapping) or hasattr(x, "_asdict"):
        named = x if isinstance(x, Mapping) else x._asdict()
        return [(str(name), item) for name, item in named.items()]
    items = vector_or_list(x) if getattr(x, "ndim", 1) == 1 else None
    if not isinstance(items, list):
        return None
    names = marks.row_names(x.index) if isinstance(x, pd.Series) else [None] * len(items)
    return list(zip(names, items, strict=True))


def _prints_itself(x: Any) -> bool:
    """Whether it is a fit, a test or the like, whose `repr` is R's printout."""
    author = getattr(type(x).__repr__, "__module__", None) or ""
    return author.startswith("tidyreg") and not isinstance(x, np.ndarray)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError(f"x holds lists more than {MAX_DEPTH} deep, or holds itself.")


def _lines(x: Any, arguments: dict[str, Any]) -> list[str]:
    def taken(subject: str, *names: str) -> dict[str, Any]:
        if unused := [name for name in arguments if name not in names]:
            known = ", ".join(["digits", *names])
            raise ArgumentError(f"rprint() of {subject} takes {known}; not '{unused[0]}'.")
        return arguments

    if (array := as_array(x)) is not None:
        return array_lines(array, **taken("a matrix or table", "quote")) + _scaling_lines(x)
    if is_frame(x):
        frame = as_frame(x)
        if frame.attrs.get(marks.CLASS) == "tibble":
            return tibble_lines(frame, **taken("a tibble", "n", "width"))
        return frame_lines(frame, **taken("a data frame", "row_names"))
    if (items := list_items(x)) is not None:
        return _list_lines(items, **taken("a list"))
    if _prints_itself(x) or x is None or (vector := vector_or_list(x)) is None:
        taken(f"a {type(x).__name__}")
        return ["NULL" if x is None else repr(x)]
    names = None
    if isinstance(x, pd.Series):
        names = [escape(name) for name in marks.row_names(x.index[: MAX_PRINT + 1])]
    return lines_of_vector(vector, names, **taken("a vector", "quote"))


def _list_lines(
    items: Iterable[tuple[str | None, Any]], path: str = "", depth: int = 1
) -> list[str]:
    check_depth(depth)
    lines = []
    for position, (name, item) in enumerate(items, start=1):
        tag = path + (f"${quote_name(name)}" if name else f"[[{position}]]")
        inner = list_items(item)
        body = [render(item)] if inner is None else _list_lines(inner, tag, depth + 1)
        lines += [tag, *body, ""]
    return lines or ["list()"]


def _scaling_lines(x: Any) -> list[str]:
    """The attributes that R's `scale` leaves on its result."""
    lines = []
    for name in ("center", "scale"):
        values = getattr(x, "attrs", {}).get(REPLAY, {}).get(name)
        if isinstance(values, list) and len(values) == x.shape[1]:
            shown = pd.Series(values, x.columns) if isinstance(x, pd.DataFrame) else values
            lines += [f'attr(,"scaled:{name}")', render(shown)]
    return lines
