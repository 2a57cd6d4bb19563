"""knitr's Markdown tables."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.options import settings
from tidyreg.base.rounding import r_round
from tidyreg.base.vectors import as_vector, kind
from tidyreg.errors import ArgumentError
from tidyreg.printing.cells import cells, texts
from tidyreg.printing.tibbles import as_data_frame

_ALIGNMENTS = {"l": ("<", ":{}"), "r": (">", "{}:"), "c": ("^", ":{}:")}


@dataclass
class Kable:
    """Markdown, which Jupyter shows as a table."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def kable(
    x: Any,
    *,
    digits: Any = None,
    row_names: bool | None = None,
    col_names: Any = None,
    align: Any = None,
    caption: str | None = None,
) -> Kable:
    """knitr's `kable`: a frame, a matrix or an anova table as a Markdown table.

    `digits` (decimal places) and `align` ("l", "c" or "r") are for all columns or for each.

    >>> kable(tibble(term=["a", "b"], estimate=[1 / 3, 25]), digits=2)
    <BLANKLINE>
    <BLANKLINE>
    |term | estimate|
    |:----|--------:|
    |a    |     0.33|
    |b    |    25.00|
    """
    frame = _as_frame(getattr(x, "frame", x) if not isinstance(x, pd.DataFrame) else x)
    count = frame.shape[1]
    unnamed = isinstance(frame.columns, pd.RangeIndex)
    heads = [""] * count if unnamed else list(map(str, frame.columns))
    vectors = [
        as_vector(column, head) for head, (_, column) in zip(heads, frame.items(), strict=True)
    ]
    places = np.resize(settings.digits if digits is None else digits, count)
    columns = [_cells(vector, int(place)) for vector, place in zip(vectors, places, strict=True)]
    usual = ["r" if kind(vector) in ("double", "integer") else "l" for vector in vectors]
    sides = usual if align is None else np.resize(list("".join(align)), count).tolist()
    if not set(sides) <= set(_ALIGNMENTS):
        raise ArgumentError(f"align takes 'l', 'c' and 'r'; not {align!r}.")
    heads = heads if col_names is None else list(col_names)
    automatic = (
        frame.index.equals(pd.RangeIndex(len(frame))) or frame.attrs.get(marks.CLASS) == "tibble"
    )
    if not automatic if row_names is None else row_names:
        columns, sides = [marks.row_names(frame.index), *columns], ["l", *sides]
        heads = ["", *heads] if len(heads) == count else heads
    if len(heads) != len(columns):
        raise ArgumentError(f"col_names needs {count} names, not {len(heads)}.")
    laid = map(_laid_out, heads, columns, sides)
    lines = [f"|{'|'.join(row)}|" for row in zip(*laid, strict=True)]
    return Kable("\n".join(["", "", *([f"Table: {caption}", ""] if caption else []), *lines]))


def _as_frame(x: Any) -> pd.DataFrame:
    if isinstance(x, pd.Series) and x.attrs.get(marks.CLASS) == "table":
        return as_data_frame(x)
    return pd.DataFrame(x) if np.ndim(x) == 2 else pd.DataFrame({"x": x})


def _cells(vector: Any, places: int) -> list[str]:
    if kind(vector) in ("character", "factor"):
        return ["NA" if text is None else text for text in texts(vector)]
    return [
        cell.strip()
        for cell in cells(r_round(vector, places) if kind(vector) == "double" else vector)
    ]


def _laid_out(head: str, column: list[str], side: str) -> list[str]:
    justify, rule = _ALIGNMENTS[side]
    head, *body = (text.replace("|", "&#124;").replace("\n", " ") for text in (head, *column))
    colons = rule.count(":")
    width = max(2, *map(len, (head, *body))) + colons
    head, *body = (f"{text:{justify}{width}}" for text in (head, *body))
    return [head, rule.format("-" * (width - colons)), *body]
