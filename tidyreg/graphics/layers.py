"""What base graphics adds to the current plot, as layers for `+`."""

from typing import Any

import numpy as np

from tidyreg.base.calls import Call
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, DataError, warn
from tidyreg.graphics.coordinates import (
    coordinates,
    layer_coordinates,
    places,
)
from tidyreg.graphics.marks import Mark, segment_mark, xy_marks
from tidyreg.graphics.par import AREA, LINE, XY, graphical
from tidyreg.models.linear import LinearModel


def abline(
    a: Any = None,
    b: Any = None,
    h: Any = None,
    v: Any = None,
    reg: Any = None,
    coef: Any = None,
    **par: Any,
) -> list[Mark]:
    """R's `abline`: straight lines across a plot, as a layer.

    Give a fit, an intercept `a` and a slope `b`, or both of those in one vector; or the heights
    `h` of horizontal lines and the places `v` of vertical ones. It takes `col`, `lty` and `lwd`.

    >>> cars = data("cars")
    >>> p = plot("dist ~ speed", cars) + abline(lm("dist ~ speed", cars)) + abline(h=0, lty=2)
    """
    style, marks = graphical("abline", par, *LINE), []
    lines = [line for line in (a, reg, coef) if line is not None]
    if len(lines) > 1 or (b is not None and a is None) or (not lines and h is None and v is None):
        raise ArgumentError("abline() needs one line, as a fit or as a and b; or else h or v.")
    if lines:
        intercept, slope = _line(lines[0], b)
        marks.append(Mark("abline", {"intercept": intercept, "slope": slope}, style))
    if h is not None:
        marks.append(Mark("hline", {"yintercept": places(h, "h")}, style))
    if v is not None:
        marks.append(Mark("vline", {"xintercept": places(v, "v")}, style))
    return marks


def _line(first: Any, slope: Any) -> Floats:
    if isinstance(first, LinearModel) and slope is None:
        found = first.solution.coefficients
        if len(found) > 2:
            warn(f"only using the first two of {len(found)} regression coefficients")
        if len(found) == 1:
            found = np.array([found[0], 0] if first.terms.intercept else [0, found[0]])
        found = found[:2]
    else:
        found = np.append(numeric(first, "a"), [] if slope is None else numeric(slope, "b"))
    if len(found) != 2 or not np.isfinite(found).all():
        raise DataError(f"abline() needs a finite intercept and slope, not {found.tolist()}.")
    return found


def lines(
    x: Any, y: Any = None, type: str = "l", *, data: Any = None, subset: Any = None, **par: Any
) -> list[Mark]:
    """R's `lines`: join points in their order, as a layer. A missing value leaves a gap.

    It takes two vectors, what `lowess` or `density` returns, or a formula with its `data`.

    >>> cars = data("cars")
    >>> p = plot(cars) + lines(lowess(cars), col="red", lwd=2)
    """
    at, style = layer_coordinates(Call.capture("lines", x=x, y=y), x, y, data, subset, par, *XY)
    return xy_marks(at.x, at.y, style, type)


def points(
    x: Any, y: Any = None, type: str = "p", *, data: Any = None, subset: Any = None, **par: Any
) -> list[Mark]:
    """R's `points`, as a layer. It takes what `lines` takes.

    >>> cars = data("cars")
    >>> p = plot(cars) + points(mean(cars["speed"]), mean(cars["dist"]), pch=19, cex=2)
    """
    at, style = layer_coordinates(Call.capture("points", x=x, y=y), x, y, data, subset, par, *XY)
    return xy_marks(at.x, at.y, style, type)


def segments(x0: Any, y0: Any, x1: Any = None, y1: Any = None, **par: Any) -> list[Mark]:
    """R's `segments`: lines from (`x0`, `y0`) to (`x1`, `y1`), as a layer.

    >>> cars = data("cars")
    >>> fit = lm("dist ~ speed", cars)
    >>> p = plot(cars) + segments(cars["speed"], cars["dist"], y1=fitted(fit), col="grey")
    """
    if x1 is None and y1 is None:
        raise ArgumentError("segments() needs x1, y1 or both.")
    ends = {"x0": x0, "y0": y0, "x1": x0 if x1 is None else x1, "y1": y0 if y1 is None else y1}
    at = {name: places(value, name) for name, value in ends.items()}
    return [segment_mark(**at, par=graphical("segments", par, *LINE))]


def polygon(x: Any, y: Any = None, **par: Any) -> list[Mark]:
    """R's `polygon`: an area filled with `col` and outlined with `border`, as a layer.

    >>> p = plot(data("cars")) + polygon([10, 20, 15], [20, 20, 80], col="#FF000040")
    """
    at = coordinates(Call.capture("polygon", x=x, y=y), x, y)
    return [Mark("polygon", {"x": at.x, "y": at.y}, graphical("polygon", par, *AREA))]


def rug(x: Any, side: int = 1, **par: Any) -> list[Mark]:
    """R's `rug`: a tick for each value at the bottom, left, top or right (`side` 1 to 4).

    >>> speed = data("cars")["speed"]
    >>> p = hist(speed) + rug(speed)
    """
    if side not in (1, 2, 3, 4):
        raise ArgumentError(f"side must be 1, 2, 3 or 4; not {side!r}.")
    style = {"lwd": 0.5} | graphical("rug", par, *LINE)
    at = {"x" if side % 2 else "y": places(x, "x")}
    return [Mark("rug", at, style, {"sides": "bltr"[int(side) - 1]})]
