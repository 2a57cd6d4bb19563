"""R's graphical parameters: which of them a function takes, and their values by row."""

from typing import Any

from tidyreg.base.indexing import take
from tidyreg.base.vectors import Positions, as_character, as_double, as_vector, kind, recycle
from tidyreg.errors import ArgumentError, suggestion

Par = dict[str, Any]

TITLES = ("main", "sub", "xlab", "ylab", "cex_main", "cex_lab", "col_main")
FIGURE = (*TITLES, "xlim", "ylim", "xaxs", "yaxs", "xaxt", "yaxt", "las", "bty", "cex_axis")
LINE = ("col", "lty", "lwd")
POINT = ("col", "bg", "pch", "cex", "lwd")
AREA = ("col", "border", "lty", "lwd")
XY = (*POINT, "lty", "type")
SCATTER = (*FIGURE, *XY, "log")

_STYLES = frozenset((*POINT, *AREA, "font", "srt", "labels", "pos"))


def graphical(function: str, given: Par, *taken: str) -> Par:
    """The parameters that are set, with the styles as vectors. A factor stands for its codes."""
    for name in given:
        if name not in taken:
            advice = suggestion(name, taken) or f" It takes: {', '.join(dict.fromkeys(taken))}."
            raise ArgumentError(f"{function}() has no graphical argument '{name}'.{advice}")
    return {
        name: style_vector(value, name) if name in _STYLES else value
        for name, value in given.items()
        if value is not None
    }


def style_vector(value: Any, name: str) -> Any:
    vector = as_vector(value, name)
    if not len(vector):
        raise ArgumentError(f"{name} must hold at least one value.")
    return vector if kind(vector) == "character" else as_double(vector)


def only(par: Par, names: tuple[str, ...]) -> Par:
    return {name: value for name, value in par.items() if name in names}


def on_rows(par: Par, length: int, rows: Positions) -> Par:
    """The styles recycled over `length` rows, for those of the rows that are drawn."""
    return par | {
        name: take(recycle(vector, length), rows)
        for name, value in par.items()
        if name in _STYLES and len(vector := as_vector(value)) > 1
    }


def text_of(value: Any, name: str) -> str:
    """A title. As in R, each element of a vector is a line."""
    return "\n".join(as_character(as_vector(value, name)).fillna(""))
