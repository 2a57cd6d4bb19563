"""How R prints a data frame."""

from typing import Any

import pandas as pd

from tidyreg.base import marks
from tidyreg.base.options import settings
from tidyreg.base.vectors import kind
from tidyreg.printing.cells import MAX_PRINT, cells, escape, lone_texts, vector_or_list
from tidyreg.printing.layout import matrix_lines, vector_lines
from tidyreg.printing.vectors import omitted_line
from tidyreg.syntax.numbers import number_text

_AS_IS_WIDTH = 12


def frame_lines(frame: pd.DataFrame, row_names: bool = True) -> list[str]:
    rows, count = frame.shape
    names = [escape(name) for name in marks.labels(frame.columns)]
    if count == 0:
        return [f"data frame with 0 columns and {rows} row{'s' * (rows != 1)}"]
    if rows == 0:
        return [*vector_lines(names, right=False), "<0 rows> (or 0-length row.names)"]
    shown = frame.iloc[: MAX_PRINT // count]
    as_is = frame.attrs.get(marks.AS_IS, ())
    columns = [_column_cells(column, name in as_is) for name, column in shown.items()]
    labels = marks.row_names(shown.index) if row_names else [""] * len(shown)
    lines = matrix_lines([escape(label) for label in labels], names, columns)
    if len(shown) < rows:
        lines.append(omitted_line(f"{rows - len(shown)} rows"))
    return lines


def _column_cells(column: pd.Series, as_is: bool) -> list[str]:
    vector: Any = vector_or_list(column)
    if isinstance(vector, list):
        written = [_item_text(item) for item in vector]
    elif as_is and kind(vector) == "double":
        written = [number_text(number, scipen=settings.scipen) for number in vector]
    else:
        return cells(vector)
    return [text[:8] + "...." if as_is and len(text) > _AS_IS_WIDTH else text for text in written]


def _item_text(item: Any) -> str:
    """One cell of a list column."""
    vector = vector_or_list(item)
    if item is None:
        return "NULL"
    if vector is None or isinstance(vector, list):
        return str(item) if pd.api.types.is_scalar(item) else f"<{type(item).__name__}>"
    return escape(", ".join(lone_texts(vector)))
