"""R's `str`."""

import re
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.options import settings
from tidyreg.base.rounding import signif
from tidyreg.base.vectors import Vector, as_double, as_vector, kind, time_unit
from tidyreg.printing.arrays import Array, as_array
from tidyreg.printing.cells import escape, texts, vector_or_list
from tidyreg.printing.layout import display_width, pad_all
from tidyreg.printing.numbers import format_numbers
from tidyreg.printing.render import check_depth, list_items

_TYPES = {"double": "num", "integer": "int", "logical": "logi", "character": "chr"}
_TIMES = {"date": "Date", "datetime": "POSIXct"}
_MOST_ITEMS = 99
_DIGITS = 3


def str_(object: Any) -> None:
    """Print the structure of a frame, vector, matrix, table or list, like R's `str`.

    >>> str_(pd.DataFrame({"x": [1.5, 2], "g": factor(["a", "b"])}))
    'data.frame':	2 obs. of  2 variables:
     $ x: num  1.5 2
     $ g: Factor w/ 2 levels "a","b": 1 2
    """
    print("\n".join(structure_lines(object)))


def structure_lines(x: Any, depth: int = 0) -> list[str]:
    """The first line continues that of the list which holds `x`, `depth` lists down."""
    check_depth(depth)
    if x is None:
        return [" NULL"]
    if (array := as_array(x)) is not None:
        return _array_lines(array, depth)
    if is_frame(x):
        return _frame_lines(as_frame(x), depth)
    if (items := list_items(x)) is not None:
        parts = [structure_lines(item, depth + 1) for _, item in items[:_MOST_ITEMS]]
        heading = f"List of {len(items)}" if items else " list()"
        return [heading, *_members([name or "" for name, _ in items], parts, depth)]
    if (vector := vector_or_list(x)) is None:
        return [f" <{type(x).__name__}>"]
    lines = _vector_lines(vector, depth)
    if isinstance(x, pd.Series) and x.name is None and x.index.dtype == "str":
        names = _vector_lines(as_vector(marks.row_names(x.index)), depth + 1)[0]
        named = " Named" if kind(vector) in _TYPES else ""
        lines = [named + lines[0], *lines[1:], _attribute("names", names, depth)]
    return lines


def _indent(depth: int) -> str:
    return " " + " .." * depth


def _attribute(name: str, text: str, depth: int) -> str:
    return f'{_indent(depth)}- attr(*, "{name}")={text}'


def _members(names: list[str], parts: list[list[str]], depth: int) -> list[str]:
    lines = []
    for name, (first, *rest) in zip(pad_all(names), parts, strict=False):
        lines += [f"{_indent(depth)}$ {name}:{first}", *rest]
    if len(parts) < len(names):
        lines.append(f"{_indent(depth)} [list output truncated]")
    return lines


def _frame_lines(frame: pd.DataFrame, depth: int) -> list[str]:
    rows, count = frame.shape
    is_tibble = frame.attrs.get(marks.CLASS) == "tibble"
    if is_tibble:
        heading = f"tibble [{rows:,} × {count:,}] (S3: tbl_df/tbl/data.frame)"
    else:
        heading = f"'data.frame':\t{rows} obs. of  {count} variable{'s' * (count != 1)}"
        heading += ":" * (count > 0)
    parts = []
    for _, column in frame.iloc[:, :_MOST_ITEMS].items():
        vector = vector_or_list(column)
        if isinstance(vector, list):
            parts.append(structure_lines(vector, depth + 1))
        else:
            parts.append(_vector_lines(vector, depth + 1, None if is_tibble or depth else ""))
    return [heading, *_members(marks.labels(frame.columns), parts, depth)]


def _array_lines(array: Array, depth: int) -> list[str]:
    shape = array.values.shape
    extent = ", ".join(f"1:{size}" if size > 1 else str(size) for size in shape)
    extent = f"[{extent}{'(1d)' * (len(shape) == 1)}]"
    lines = [" 'table'" * array.is_table + _vector_lines(array.vector, depth, extent)[0]]
    if any(labels is not None for labels in array.labels):
        parts = [structure_lines(labels, depth + 2) for labels in array.labels]
        lines.append(_attribute("dimnames", f"List of {len(shape)}", depth))
        lines += _members(array.titles, parts, depth + 1)
    return lines


def _vector_lines(vector: Vector, depth: int, extent: str | None = None) -> list[str]:
    """`extent` replaces the usual "[1:n]"; the columns of a data frame have none."""
    found, size = kind(vector), len(vector)
    if found == "factor":
        codes = [str(code + 1) if code >= 0 else "NA" for code in vector.codes[:10].tolist()]
        return [f" {_factor_heading(vector)}: {_first(codes, size)}"]
    if found == "difftime":
        units = _attribute("units", f' chr "{time_unit(vector)}"', depth)
        return [" 'difftime'" + _vector_lines(as_double(vector), depth, extent)[0], units]
    if found in _TIMES:
        written = [_quoted(text) for text in texts(vector[: settings.width])]
        count = max(0, (settings.width - 35) // 19) if depth else _fitting(written, 9)
        heading = f" {_TIMES[found]}{f'[1:{size}]' if extent is None else extent}, format: "
        return [heading + _first(written[:count], size)]
    if size == 0:
        return [f" {_TYPES[found]}{' ' if extent == '' else '(0) '}"]
    heading = f" {_TYPES[found]} "
    if size > 1 or extent:
        heading += f"[1:{size}] " if extent is None else f"{extent} "
    if found == "character":
        written = [_quoted(text) for text in texts(vector[: settings.width])]
        count = 4 if depth else _fitting(written, len(heading) + 3)
        return [heading + _first(written[:count], size)]
    shown = vector[: 6 if found == "logical" else 10]
    written = _numbers(shown) if found == "double" else texts(shown)
    return [heading + _cut(" ".join(written)) + " ..." * (len(written) < size)]


def _first(written: list[str], size: int) -> str:
    return " ".join(written) + " ..." * (len(written) < size)


def _fitting(written: list[str], used: int) -> int:
    ends = accumulate(display_width(text) + 1 for text in written)
    return max(1, sum(end < settings.width - used for end in ends))


def _quoted(text: str | None) -> str:
    return "NA" if text is None else _cut(escape(text, quote=True), '"')


def _cut(text: str, closing: str = "") -> str:
    return text if len(text) <= 128 else f"{text[: 113 - len(closing)]}{closing}| __truncated__"


def _numbers(values: Vector) -> list[str]:
    """Ten numbers if three digits show them in full, and otherwise five."""
    sizes = np.abs(values[~np.isnan(values) & (values != 0)])
    ordinary = ((sizes > 1e-10) & (sizes < 1e10)).all()
    short = ordinary and (np.abs(sizes - signif(sizes, _DIGITS)) <= 9e-16 * sizes).all()
    written = format_numbers(values if short else values[:5], _DIGITS)
    return [
        re.sub(r"\.0+$|(\.\d*[1-9])0+$|(\.\d+)e\+00$", r"\1\2", text.strip()) for text in written
    ]


def _factor_heading(factor: pd.Categorical) -> str:
    count = len(factor.categories)
    levels = [_quoted(level) for level in factor.categories[:6]]
    ends = accumulate(display_width(level) + 1 for level in levels)
    levels = levels[: sum(end <= 13 for end in ends) + 1]
    listed = ("<" if factor.ordered else ",").join(levels + [".."] * (len(levels) < count))
    name = "Ord.factor" if factor.ordered else "Factor"
    return f"{name} w/ {count} level{'s' * (count != 1)} {listed}".rstrip()
