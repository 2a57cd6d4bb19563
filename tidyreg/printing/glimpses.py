"""dplyr's `glimpse`."""

from typing import Any

import pandas as pd

from tidyreg.base import marks
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.options import settings
from tidyreg.base.vectors import Vector, kind
from tidyreg.printing.cells import cells, texts, vector_or_list
from tidyreg.printing.layout import display_width, pad_all, shorten
from tidyreg.printing.render import temporary_options
from tidyreg.printing.structure import str_
from tidyreg.printing.tibble_cells import type_name
from tidyreg.syntax.deparser import quote_name


def glimpse(x: Any, width: int | None = None) -> None:
    """Print a frame's columns one to a line, like dplyr's `glimpse`. Other values go to `str_`.

    >>> glimpse(tibble(x=[1.5, 2], g=["a", None]))
    Rows: 2
    Columns: 2
    $ x <dbl> 1.5, 2.0
    $ g <chr> "a", NA
    """
    with temporary_options(width=width):
        if is_frame(x):
            print("\n".join(glimpse_lines(as_frame(x))))
        else:
            str_(x)


def glimpse_lines(frame: pd.DataFrame) -> list[str]:
    lines = [f"Rows: {len(frame):,}", f"Columns: {frame.shape[1]:,}"]
    names = pad_all([quote_name(name) for name in marks.labels(frame.columns)])
    shown = frame.iloc[: settings.width // 3]
    for name, (_, column) in zip(names, shown.items(), strict=True):
        vector = vector_or_list(column)
        start = f"$ {name} <{type_name(vector)}> "
        room = settings.width - display_width(start) - 1
        lines.append(start + shorten(", ".join(_values(vector)), room))
    return lines


def _values(vector: Vector | list[Any]) -> list[str]:
    if isinstance(vector, list):
        return [_item(item) for item in vector]
    match kind(vector):
        case "character":
            return cells(vector, quote=True)
        case "factor":
            if vector.categories.str.contains(",").any():
                return cells(vector, quote=True)
            return ["NA" if text is None else text for text in texts(vector)]
    return [(text or "NA").lstrip() for text in texts(vector)]


def _item(item: Any) -> str:
    if isinstance(item, pd.DataFrame):
        name = "tbl_df" if item.attrs.get(marks.CLASS) == "tibble" else "data.frame"
        return f"[<{name}[{item.shape[0]} x {item.shape[1]}]>]"
    if item is None:
        return "<NULL>"
    vector = vector_or_list(item)
    if vector is None or isinstance(vector, list):
        return f"[<{type(item).__name__}>]"
    text = ", ".join(_values(vector[: settings.width]))
    return text if len(vector) == 1 else f"<{text}>"
