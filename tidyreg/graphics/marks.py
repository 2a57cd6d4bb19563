"""What a plot shows, in the terms of base graphics. plotnine is loaded only to draw it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.scope import snapshot
from tidyreg.base.vectors import Floats
from tidyreg.graphics.axes import Axis
from tidyreg.graphics.par import AREA, LINE, POINT, Par, only

_TYPES = ("p", "l", "b", "o", "h", "s", "S", "n")


@dataclass(repr=False)
class Mark:
    """One layer: its geom, the columns that place it, R's styles, and the geom's own arguments."""

    geom: str
    at: dict[str, Any]
    style: Par = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.at, self.style = snapshot(self.at), snapshot(self.style)

    def __radd__(self, plot: Any) -> Any:
        from tidyreg.graphics.translation import to_geom

        return plot.__iadd__(to_geom(self))

    def __repr__(self) -> str:
        return "<layer: add it to a plot with +>"


def figure(marks: list[Mark], x: Axis, y: Axis, par: Par) -> Any:
    """A ggplot of the marks on those axes, with the caller's titles, limits and look."""
    from tidyreg.graphics.canvas import Canvas

    return Canvas(marks).framed(x.as_asked("x", par), y.as_asked("y", par), par)


def xy_marks(x: Floats, y: Floats, par: Par, default: str = "p") -> list[Mark]:
    """Points, a line, both, needles or steps, as the parameter `type` says."""
    line, point = only(par, LINE), only(par, POINT)
    match match_arg("type", par.get("type", default), _TYPES):
        case "p":
            return [Mark("point", {"x": x, "y": y}, point)]
        case "l":
            return [Mark("path", {"x": x, "y": y}, line)]
        case "b" | "o":
            return [Mark("point", {"x": x, "y": y}, point), Mark("path", {"x": x, "y": y}, line)]
        case "h":
            return [segment_mark(x, y, x, 0, line)]
        case "s":
            return [Mark("path", {"x": np.repeat(x, 2)[1:], "y": np.repeat(y, 2)[:-1]}, line)]
        case "S":
            return [Mark("path", {"x": np.repeat(x, 2)[:-1], "y": np.repeat(y, 2)[1:]}, line)]
    return [Mark("blank", {"x": x, "y": y})]


def segment_mark(x0: Any, y0: Any, x1: Any, y1: Any, par: Par) -> Mark:
    return Mark("segment", {"x": x0, "y": y0, "xend": x1, "yend": y1}, only(par, LINE))


def bar_mark(left: Any, right: Any, bottom: Any, top: Any, par: Par) -> Mark:
    sides = {"xmin": left, "xmax": right, "ymin": bottom, "ymax": top}
    return Mark("rect", sides, only(par, AREA))


def sideways(marks: list[Mark]) -> list[Mark]:
    """The marks with x and y swapped."""
    other = {"x": "y", "y": "x"}
    return [
        Mark(mark.geom, {other[k[0]] + k[1:]: v for k, v in mark.at.items()}, mark.style)
        for mark in marks
    ]
