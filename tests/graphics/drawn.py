"""What R's graphics engine is told to draw, and what our plots hold, in one form."""

import io

import numpy as np

from tests.oracle import ask_r
from tidyreg.ggplot2 import layer_data

# A recorded plot lists each low-level call with its arguments.
RECORDER = """
lapply(given$plots, function(code) {
  pdf(NULL)
  on.exit(dev.off())
  dev.control("enable")
  suppressWarnings(eval(parse(text = code), list(d = as.data.frame(lapply(given$d, function(column)
    unlist(lapply(column, function(value) if (is.null(value)) NA else value))),
    stringsAsFactors = TRUE))))
  calls <- lapply(recordPlot()[[1]], function(entry) as.list(entry[[2]]))
  named <- function(name) Filter(function(call) identical(call[[1]]$name, name), calls)
  xy <- function(type) lapply(
    Filter(function(call) call[[3]] %in% type, named("C_plotXY")),
    function(call) lapply(call[[2]][c("x", "y")], as.numeric))
  texts <- named("C_text")
  titles <- named("C_title")[[1]]
  list(
    points = xy(c("p", "h")), lines = xy("l"), usr = par("usr"),
    ticks = list(axTicks(1), axTicks(2)),
    labels = if (length(texts)) as.character(texts[[length(texts)]][[3]]),
    ablines = lapply(named("C_abline"), function(call) as.numeric(c(call[[2]], call[[3]]))),
    rects = lapply(named("C_rect"), function(call) unname(lapply(call[2:5], as.numeric))),
    titles = vapply(titles[c(2, 4, 5)], function(x) if (is.character(x)) x else "", ""))
})
"""


def drawn_by_r(plots, frame=None):
    """For each piece of R code, which sees the frame as `d`, a dict of what it drew."""
    columns = {} if frame is None else frame.astype(object).where(frame.notna(), None)
    return ask_r(RECORDER, {"plots": list(plots), "d": {k: list(v) for k, v in columns.items()}})


def layers(plot, geom):
    """The data of the plot's layers of one kind, such as "geom_path"."""
    kinds = [type(layer.geom).__name__ for layer in plot.layers]
    return [layer_data(plot, i + 1) for i, kind in enumerate(kinds) if kind == geom]


def finite_points(points):
    both = np.array([points["x"], points["y"]], float).T
    return both[np.isfinite(both).all(axis=1)]


def panel_ends(plot):
    """R's `par("usr")`."""
    ends = [np.log10(axis.span) if axis.log else axis.span for axis in plot.axes]
    return np.concatenate(ends)


def on_paper(plot):
    """The figure, laid out and drawn."""
    figure = plot.draw()
    figure.savefig(io.BytesIO(), format="raw", dpi="figure")
    return figure
