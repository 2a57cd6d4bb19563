"""The graph of a function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.calls import Call
from tidyreg.base.evaluate import evaluate, parse_cached
from tidyreg.base.scope import Scope, caller_variables
from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, DataError
from tidyreg.graphics.axes import Axis, log_sides
from tidyreg.graphics.coordinates import Column
from tidyreg.graphics.marks import Mark, xy_marks
from tidyreg.graphics.par import SCATTER, XY, Par, graphical
from tidyreg.graphics.scatter import scatter
from tidyreg.syntax import deparse, tree


@dataclass(frozen=True, repr=False)
class _Function:
    """A curve as a layer. An end that is not given is that of the plot which it is added to."""

    compute: Callable[[Floats], Any]
    ends: tuple[float | None, float | None]
    count: int
    par: Par

    def points(self, axis: Axis) -> tuple[Floats, Floats]:
        low, high = (
            usual if e is None else e for e, usual in zip(self.ends, axis.limits, strict=True)
        )
        if axis.log and min(low, high) <= 0:
            raise ArgumentError('from_ and to must be positive with log="x".')
        x = (np.geomspace if axis.log else np.linspace)(low, high, self.count)
        if len(y := numeric(self.compute(x), "expr")) != len(x):
            raise DataError(
                f"expr must give a value for each of the {len(x)} x, but gave {len(y)}."
            )
        return x, y

    def __radd__(self, plot: Any) -> Any:
        if not (axes := getattr(plot, "axes", ())) and None in self.ends:
            raise ArgumentError("On this plot curve() needs from_ and to. Or use geom_function().")
        at = self.points(axes[0] if axes else Axis("x", (0, 1)))
        return plot.__iadd__(xy_marks(*at, self.par, "l"))

    __repr__ = Mark.__repr__


def curve(
    expr: Any,
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: bool | None = None,
    **par: Any,
) -> Any:
    """R's `curve`: draw an R expression in `x`, or a function, at `n` points.

    Added to a plot with `+` it is a layer, which by default spans that plot. With `from_` and
    `to`, or with `add=False`, it is also a plot of its own.

    >>> mpg = data("mtcars")["mpg"]
    >>> p = hist(mpg, freq=False) + curve("dnorm(x, mean(mpg), sd(mpg))", col="red")
    >>> p = curve(dnorm, -3, 3)
    """
    call, compute, name = Call.capture("curve", expr=expr), expr, None
    if isinstance(expr, str):
        compute, name = _compiled(expr)
    elif not callable(expr):
        raise ArgumentError('expr must be a function, or R code in x such as "x^2".')
    if not 2 <= one_number(n, "n") <= 1_000_000:
        raise ArgumentError(f"n must lie between 2 and 1,000,000, not {n}.")
    low, high = (None if v is None else one_number(v, k) for k, v in (("from_", from_), ("to", to)))
    if add is None and from_ is None and to is None and par.keys() <= set(XY):
        add = True
    style = graphical("curve", par, *(XY if add else SCATTER))
    layer = _Function(compute, (low, high), int(n), style)
    if add:
        return [layer]
    x, y = layer.points(Axis("x", (0, 1), log="x" in log_sides(style)).as_asked("x", style))
    plot = scatter(Column("x", x), Column(name or f"{call.text('expr')}(x)", y), style, "l")
    if add is None and par.keys() <= set(XY):
        plot.as_layer = xy_marks(x, y, style, "l")
    return plot


def _compiled(source: str) -> tuple[Callable[[Floats], Any], str]:
    """The function of x that R code stands for, and its text. A bare name is called on x."""
    node, variables = parse_cached(source), caller_variables()
    if isinstance(node, tree.Name) and node.name != "x":
        node = tree.Call(node, (tree.Argument(None, tree.Name("x")),))
    if "x" not in tree.variable_names(node):
        raise ArgumentError(f'expr must be a function or hold x, and "{source}" does not.')
    return lambda x: evaluate(node, Scope(pd.DataFrame({"x": x}), variables)), deparse(node)
