"""The generic function `plot`, and its methods for data."""

from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import generic
from tidyreg.base.calls import Call
from tidyreg.base.factors import as_factor
from tidyreg.base.frames import is_frame
from tidyreg.base.tables import table
from tidyreg.base.vectors import as_vector
from tidyreg.checks.transformations import BoxCox
from tidyreg.errors import UnsupportedError
from tidyreg.graphics.axes import Axis
from tidyreg.graphics.coordinates import (
    Column,
    columns_of,
    is_table,
    is_time_series,
    read_formula,
    xy_columns,
)
from tidyreg.graphics.curves import curve
from tidyreg.graphics.diagnostics import plot_fit
from tidyreg.graphics.groups import BOX, barplot, boxes, split
from tidyreg.graphics.histograms import Histogram
from tidyreg.graphics.layers import abline
from tidyreg.graphics.marks import figure, xy_marks
from tidyreg.graphics.matrices import pairs
from tidyreg.graphics.pages import one_or_page
from tidyreg.graphics.par import AREA, FIGURE, SCATTER, XY, Par, graphical
from tidyreg.graphics.results import plot_differences, plot_profile
from tidyreg.graphics.scatter import scatter
from tidyreg.graphics.smooths import Density
from tidyreg.models.linear import LinearModel
from tidyreg.selection.tukey import TukeyIntervals


@generic
def plot(x: Any, y: Any = None, **par: Any) -> Any:
    """R's `plot`, as a ggplot to which `+` adds layers such as `abline(fit)`.

    ==========================  ==========================================================
    `plot(x, y)`, `plot(y)`     A scatter plot, or lines and more with `type=`
    `plot("y ~ x", data)`       The same, with `subset=`; box plots if x is a factor
    `plot(frame)`               A scatter plot of two columns, or `pairs` of more
    `plot(factor)`              A bar plot of the counts
    `plot(fit)`                 Diagnostic plots of an `lm` or `glm`
    ==========================  ==========================================================

    It also draws what `density`, `hist`, `boxcox` and `TukeyHSD` return. It takes R's `main`,
    `xlab`, `ylab`, `xlim`, `ylim`, `log`, `col`, `pch`, `lty`, `lwd` and `cex`, among others.

    Parameters for a fit
    --------------------
    which
        1 residuals against fitted values, 2 Q-Q, 3 scale-location, 4 Cook's distances, 5 residuals
        against leverage, 6 Cook's distances against leverage. One number gives one ggplot, whose
        first layer is the points. Several give a page; the default is 1, 2, 3 and 5.
    id_n, labels_id, cex_id
        How many of the most extreme rows to label, with what (the frame's index), and how large.
    add_smooth, qqline, cook_levels
        Whether to draw the lowess and Q-Q lines, and at which Cook's distances the contours lie.
    caption, sub_caption
        The six titles, and the line that names the fit.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> fit = lm("mpg ~ wt", mtcars)
    >>> p = plot("mpg ~ wt", mtcars, pch=19) + abline(fit, col="red")
    >>> plot(fit, which=1).labels.title
    'Residuals vs Fitted'
    """
    call = Call.capture("plot", x=x, y=y)
    if callable(x):
        par.setdefault("ylab", call.text("x"))
        return curve(x, y, add=par.pop("add", False), **par)
    r_class = getattr(x, "attrs", {}).get(marks.CLASS)
    if y is None and r_class == "table":
        if is_table(x):
            raise UnsupportedError("plot() of a two-way table is a mosaic plot. Use barplot().")
        return _counts(x, call.text("x"), par)
    if y is None and is_frame(x) and r_class != "matrix" and len(columns_of(x)) > 2:
        return pairs(x, **par)
    across, up = xy_columns(call, x, y)
    if y is None and up.is_grouping and not is_table(x):
        return barplot(table(as_factor(up.values)), **par)
    usual = {"type": "l"} if y is None and is_time_series(x) else {}
    return _two_columns(across, up, usual | par)


def _two_columns(x: Column, y: Column, par: Par) -> Any:
    if x.is_grouping and y.is_grouping:
        raise _spine_plot(x, y)
    if x.is_grouping:
        return boxes(split(y, [x]), (x.name, y.name), graphical("plot", par, *BOX))
    return scatter(x, y, graphical("plot", par, *SCATTER))


def _spine_plot(x: Column, y: Column) -> UnsupportedError:
    return UnsupportedError(
        f"'{y.name}' is a factor, so R would draw a spine plot against '{x.name}', which tidyreg "
        "does not. Use boxplot(), barplot() of a table, or as.numeric() in the formula."
    )


def _counts(x: pd.Series, name: str, par: Par) -> Any:
    """A needle for each count: at its value, if the table counts numbers."""
    names = marks.labels(x.index)
    at = np.asarray(pd.to_numeric(names, errors="coerce"), float)
    at = np.arange(1.0, len(x) + 1) if np.isnan(at).any() else at
    style = graphical("plot", {"lwd": 2} | par, *FIGURE, *XY)
    axes = Axis.over(at, "", ticks=at, labels=names), Axis(name, (0, x.max()))
    return figure(xy_marks(at, as_vector(x), style, "h"), *axes, style)


@plot.register(str)
def _formula(x: str, data: Any = None, *, subset: Any = None, **par: Any) -> Any:
    """One plot for each variable on the right, or their `pairs` if there is none on the left."""
    y, others, style = read_formula("plot", x, data, subset, par, *SCATTER, *BOX)
    if y is not None:
        if y.is_grouping:
            raise _spine_plot(others[0], y)
        return one_or_page([_two_columns(column, y, style) for column in others])
    if len(others) == 2:
        return _two_columns(others[0], others[1], style)
    if len(others) == 1:
        return plot(others[0].values, **{"ylab": others[0].name} | style)
    return pairs(x, data, subset=subset, **par)


@plot.register(Density)
def _density(x: Density, **par: Any) -> Any:
    below = f"N = {x.n}   Bandwidth = {x.bw:.4g}"
    style = {"main": repr(x.call)} | graphical("plot", par, *SCATTER)
    return scatter(Column(below, x.x), Column("Density", x.y), style, "l") + abline(h=0, col="gray")


@plot.register(Histogram)
def _histogram(x: Histogram, freq: bool | None = None, **par: Any) -> Any:
    return x.plot(freq, graphical("plot", par, *FIGURE, *AREA))


plot.register(LinearModel)(plot_fit)
plot.register(BoxCox)(plot_profile)
plot.register(TukeyIntervals)(plot_differences)
