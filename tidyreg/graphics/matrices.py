"""The scatter plot matrix."""

from typing import Any

import numpy as np

from tidyreg.base.factors import as_factor
from tidyreg.base.vectors import Floats, as_character, as_vector, kind
from tidyreg.errors import ArgumentError, DataError, LimitError
from tidyreg.graphics.axes import MARGIN, Axis
from tidyreg.graphics.coordinates import Column, check_no_data, columns_of, read_formula
from tidyreg.graphics.marks import Mark
from tidyreg.graphics.par import POINT, Par, graphical, on_rows, only
from tidyreg.graphics.ticks import linear_ticks

_MOST_PAIRED = 20


def pairs(x: Any, data: Any = None, *, subset: Any = None, labels: Any = None, **par: Any) -> Any:
    """R's `pairs`: each column of a frame, or variable of a formula, against each other one.

    Returns a ggplot with a facet for each pair. It takes `main`, `col`, `bg`, `pch` and `cex`.

    >>> p = pairs("~ mpg + wt + hp", data("mtcars"), pch=19)
    """
    taken = (*POINT, "main", "cex_main", "col_main", "cex_axis")
    if isinstance(x, str):
        response, columns, style = read_formula("pairs", x, data, subset, par, *taken)
        columns = columns if response is None else [response, *columns]
    else:
        check_no_data("pairs", data, subset)
        columns, style = columns_of(x), graphical("pairs", par, *taken)
    if labels is not None:
        if len(names := as_character(as_vector(labels, "labels"))) != len(columns):
            raise ArgumentError(f"labels must hold {len(columns)} names, not {len(names)}.")
        columns = [Column(name, c.values) for name, c in zip(names, columns, strict=True)]
    return _scatter_matrix(columns, style)


def _scatter_matrix(columns: list[Column], par: Par) -> Any:
    from tidyreg import ggplot2 as gg
    from tidyreg.graphics.canvas import Canvas

    if (count := len(columns)) < 2:
        raise DataError("pairs() needs at least two variables.")
    if count > _MOST_PAIRED:
        raise LimitError(f"pairs() draws up to {_MOST_PAIRED} variables, not {count}. Pick some.")
    values = np.array(
        [Column(n, as_factor(v) if kind(v) == "character" else v).numbers() for n, v in columns]
    )
    spans = np.array([Axis.over(v, c.name).span for v, c in zip(values, columns, strict=True)])
    rows, (row, column) = values.shape[1], np.nonzero(~np.eye(count, dtype=bool))
    inches = min(max(1.4 * count, 6), 12)
    style = on_rows(only(par, POINT), rows, np.tile(np.arange(rows), len(row)))
    style["cex"] = style.get("cex", 1) * (0.8 if count < 6 else 0.6)
    cells = {"row": row.repeat(rows), "column": column.repeat(rows)}
    diagonal = {"row": np.arange(count), "column": np.arange(count)}
    names = [name for name, _ in columns]
    fitting = min(1.3, 10 * inches / count / max(map(len, names)))
    middles = {"x": spans.mean(axis=1), "y": spans.mean(axis=1), "label": names}
    corners = {name: np.repeat(value, 2) for name, value in diagonal.items()}
    marks = [
        Mark("point", {"x": values[column].ravel(), "y": values[row].ravel(), **cells}, style),
        Mark("text", middles | diagonal, {"cex": fitting}),
        Mark("blank", {"x": spans.ravel(), "y": spans.ravel(), **corners}),
    ]
    plot = Canvas(marks).styled({"xlab": "", "ylab": "", "cex_axis": 0.8} | par)
    scale: Par = {"breaks": _inner_ticks, "minor_breaks": [], "expand": (MARGIN / 2, 0)}
    plot += [
        gg.facet_grid("row ~ column", scales="free", labeller=lambda value: ""),
        gg.scale_x_continuous(**scale),
        gg.scale_y_continuous(**scale),
        gg.theme(
            strip_text=gg.element_text(size=1),
            strip_background=gg.element_blank(),
            figure_size=(inches, inches),
        ),
    ]
    return plot


def _inner_ticks(limits: tuple[float, float]) -> Floats:
    """At most three, and none so near an end that it would meet one of the next panel."""
    low, high = limits
    ticks = linear_ticks(low, high)
    ticks = ticks[np.abs(ticks - (low + high) / 2) < 0.45 * (high - low)]
    return ticks if len(ticks) <= 3 else ticks[:: 2 if len(ticks) <= 6 else 3]
