"""The plots of what `boxcox` and `TukeyHSD` return."""

from typing import Any

import numpy as np
import pandas as pd

from tidyreg.checks.transformations import BoxCox, draw
from tidyreg.graphics.annotations import text
from tidyreg.graphics.axes import Axis
from tidyreg.graphics.coordinates import Column
from tidyreg.graphics.layers import abline, segments
from tidyreg.graphics.marks import figure, segment_mark
from tidyreg.graphics.pages import one_or_page
from tidyreg.graphics.par import FIGURE, LINE, Par, graphical
from tidyreg.graphics.scatter import scatter
from tidyreg.selection.tukey import TukeyIntervals


def plot_profile(x: BoxCox, **par: Any) -> Any:
    """The log-likelihood, with the best power and its 95% confidence interval."""
    style = graphical("plot", par, *FIGURE, *LINE)
    style.setdefault("ylim", (min(x.y.min(), x.cutoff), x.y.max()))
    plot = scatter(Column(x.xlab, x.x), Column(x.ylab, x.y), style, "l")
    (left, _), (bottom, _) = (axis.span for axis in plot.axes)
    plot += abline(h=x.cutoff, lty=3) + text(left, x.cutoff, "  95%", adj=(0, 1.5))
    plot += segments(x.interval, bottom, y1=x.cutoff, lty=3)
    if x.x.min() < x.best < x.x.max():
        plot += segments(x.best, bottom, y1=x.y.max(), lty=3)
    return plot


@draw.register(BoxCox)
def _show_profile(result: BoxCox) -> None:
    str(plot_profile(result))  # A plot's text is its picture, wherever there is a display.


def plot_differences(x: TukeyIntervals, **par: Any) -> Any:
    """For each term, an interval for each pair of levels."""
    style = {"main": f"{100 * x.conf_level:g}% family-wise confidence level"}
    style |= graphical("plot", par, *FIGURE, *LINE)
    return one_or_page([_intervals(term, table, style) for term, table in x.items()])


def _intervals(term: str, table: pd.DataFrame, par: Par) -> Any:
    ends, rows = table[["lwr", "diff", "upr"]].to_numpy().T, np.arange(len(table), 0.0, -1)
    cap = min(0.03 * len(table), 0.25)
    marks = [
        segment_mark(ends[0], rows, ends[2], rows, par),
        *(segment_mark(x, rows - cap, x, rows + cap, par) for x in ends),
        *abline(v=0, lty=2, lwd=0.5),
    ]
    across = Axis.over(ends, f"Differences in mean levels of {term}")
    return figure(marks, across, Axis.of_levels(list(table.index[::-1]), ""), par)
