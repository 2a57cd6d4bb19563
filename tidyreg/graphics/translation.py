"""Marks as ggplot2's geoms, and R's graphical parameters as their aesthetics."""

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9

from tidyreg.base.vectors import as_vector, is_na, kind, numeric, recycle
from tidyreg.errors import ArgumentError
from tidyreg.ggplot2.colours import to_colour
from tidyreg.ggplot2.registry import lookup
from tidyreg.ggplot2.styles import POINTS_PER_MM, each_distinct, to_linetype
from tidyreg.ggplot2.symbols import to_symbol
from tidyreg.graphics.keys import Key
from tidyreg.graphics.lettering import Lettering, Tags
from tidyreg.graphics.marks import Mark
from tidyreg.graphics.par import Par, on_rows

FONT_SIZE = 11
"""In points, for text with `cex=1`."""

_SYMBOL_SIZE = 0.6 * FONT_SIZE
_OWN_GEOMS = {"text": Lettering, "tags": Tags, "key": Key}
_FACETS = ("row", "column")


def to_frame(mark: Mark) -> pd.DataFrame:
    """The columns recycled to one length, with NaN for what is infinite."""
    columns = {name: as_vector(value, name) for name, value in mark.at.items()}
    lengths = [len(column) for column in columns.values()]
    rows = max(lengths) if min(lengths) else 0
    for name, column in columns.items():
        if kind(column) == "double" and np.isinf(column).any():
            columns[name] = np.where(np.isinf(column), np.nan, column)
    return pd.DataFrame({k: recycle(v, rows) if rows else v[:0] for k, v in columns.items()})


def to_geom(mark: Mark) -> Any:
    """The geom, or None if nothing is left to draw. As in R, what is missing is passed over."""
    data = to_frame(mark)
    complete = data.notna().all(axis=1).to_numpy()
    if complete.sum() < (2 if mark.geom in ("path", "polygon") else 1):
        return None
    styled = np.flatnonzero(complete)
    if mark.geom == "path":  # It has one style, and a missing value leaves a gap in it.
        styled = np.array([0])
    elif mark.geom == "polygon":  # A missing value starts the next one, with the next style.
        data["group"] = np.cumsum(~complete)
        styled = data["group"].to_numpy()[complete]
    style = on_rows(mark.style, len(data), styled)
    if mark.geom != "path" and not complete.all():
        data = data[complete]
    geom = _OWN_GEOMS.get(mark.geom) or lookup("geom", mark.geom)
    mapping = p9.aes(**{name: name for name in data if name not in _FACETS})
    fixed = {"inherit_aes": False, "show_legend": False, "na_rm": True}
    return geom(mapping, data, **_AESTHETICS.get(mark.geom, _line)(style), **fixed, **mark.settings)


def _colours(values: Any) -> Any:
    return each_distinct(as_vector(values), to_colour)


def _sizes(style: Par, name: str) -> Any:
    sizes = numeric(style.get(name, 1), name)
    if (sizes < 0).any():
        raise ArgumentError(f"{name} cannot be negative, and holds {np.nanmin(sizes):g}.")
    return sizes


def _checked(values: Any, convert: Any) -> Any:
    """The values as they are. A bad one fails now, and not when the plot is shown."""
    vector = as_vector(values)
    each_distinct(vector[~is_na(vector)], convert)
    return vector


def _line(style: Par) -> dict[str, Any]:
    return {
        "color": _colours(style.get("col", "black")),
        "linetype": _checked(style.get("lty", 1), to_linetype),
        "linewidth": _sizes(style, "lwd") / POINTS_PER_MM,
    }


def _area(style: Par) -> dict[str, Any]:
    outline = _line(style | {"col": style.get("border", "black")})
    return outline | {"fill": _colours(style.get("col", np.nan))}


def _point(style: Par) -> dict[str, Any]:
    shape, rim = _checked(style.get("pch", 1), to_symbol), _sizes(style, "lwd")
    full = FONT_SIZE if kind(shape) == "character" else _SYMBOL_SIZE
    return {
        "color": _colours(style.get("col", "black")),
        "fill": _colours(style.get("bg", np.nan)),
        "shape": shape,
        # ggplot2 adds the rim to the size of a symbol, and base graphics does not.
        "size": np.maximum(full * _sizes(style, "cex") - rim, 0) / POINTS_PER_MM,
        "stroke": rim * 2 * 25.4 / 96,
    }


def _text(style: Par) -> dict[str, Any]:
    if not np.isin(style.get("font", 1), (1, 2, 3, 4)).all():
        raise ArgumentError("font must be 1 (plain), 2 (bold), 3 (italic) or 4 (both).")
    return {
        "color": _colours(style.get("col", "black")),
        "size": FONT_SIZE * _sizes(style, "cex") / POINTS_PER_MM,
        "fontface": style.get("font", 1),
        "angle": style.get("srt", 0),
    }


def _key(style: Par) -> dict[str, Any]:
    symbols = _point(style | {"lwd": 1, "pch": style.get("pch", np.nan)})
    line = _line({"lty": 1 if "lwd" in style else 0} | style)
    return symbols | line | {"text_size": FONT_SIZE * _sizes(style, "cex")[0]}


_AESTHETICS = {
    "point": _point,
    "rect": _area,
    "polygon": _area,
    "text": _text,
    "tags": _text,
    "key": _key,
    "blank": lambda style: {},
}
