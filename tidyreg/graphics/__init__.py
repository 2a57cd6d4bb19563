"""R's diagnostic plots and base graphics, as ggplots. plotnine is loaded by the first of them."""

from tidyreg.graphics.annotations import legend, text, title
from tidyreg.graphics.assumptions import check_assumptions
from tidyreg.graphics.curves import curve
from tidyreg.graphics.groups import barplot, boxplot
from tidyreg.graphics.histograms import hist
from tidyreg.graphics.layers import abline, lines, points, polygon, rug, segments
from tidyreg.graphics.matrices import pairs
from tidyreg.graphics.pages import plot_grid
from tidyreg.graphics.plots import plot
from tidyreg.graphics.quantiles import ppoints, qqline, qqnorm, qqplot
from tidyreg.graphics.smooths import density, lowess
from tidyreg.graphics.ticks import pretty

__all__ = [
    "abline",
    "barplot",
    "boxplot",
    "check_assumptions",
    "curve",
    "density",
    "hist",
    "legend",
    "lines",
    "lowess",
    "pairs",
    "plot",
    "plot_grid",
    "points",
    "polygon",
    "ppoints",
    "pretty",
    "qqline",
    "qqnorm",
    "qqplot",
    "rug",
    "segments",
    "text",
    "title",
]
