"""All of plotnine, with the behaviour of ggplot2. Importing * from here is `library(ggplot2)`."""

from typing import TYPE_CHECKING

import plotnine
from plotnine.composition import plot_spacer

from tidyreg.ggplot2 import distributions, geoms, registry, smooth, stats, text  # noqa: F401
from tidyreg.ggplot2.display import last_plot
from tidyreg.ggplot2.facets import facet_grid, facet_wrap, vars_
from tidyreg.ggplot2.geoms import annotate
from tidyreg.ggplot2.labels import ggtitle, guide_legend, guides, labs, xlab, ylab
from tidyreg.ggplot2.limits import coord_cartesian, coord_equal, coord_fixed, coord_flip, xlim, ylim
from tidyreg.ggplot2.mapping import aes
from tidyreg.ggplot2.numbers import (
    comma,
    dollar,
    label_comma,
    label_dollar,
    label_number,
    label_percent,
    percent,
)
from tidyreg.ggplot2.patchwork import plot_annotation, plot_layout, wrap_plots
from tidyreg.ggplot2.plot import ggplot, layer_data
from tidyreg.ggplot2.saving import ggsave
from tidyreg.ggplot2.scales import expansion
from tidyreg.ggplot2.stats import mean_se
from tidyreg.ggplot2.themes import (
    arrow,
    element_line,
    element_rect,
    element_text,
    margin,
    rel,
    theme,
    theme_update,
    unit,
)

if TYPE_CHECKING:
    from plotnine import *  # type: ignore[assignment]  # noqa: F403

__all__ = [
    "aes",
    "annotate",
    "arrow",
    "comma",
    "coord_cartesian",
    "coord_equal",
    "coord_fixed",
    "coord_flip",
    "dollar",
    "element_line",
    "element_rect",
    "element_text",
    "expansion",
    "facet_grid",
    "facet_wrap",
    "ggplot",
    "ggsave",
    "ggtitle",
    "guide_legend",
    "guides",
    "label_comma",
    "label_dollar",
    "label_number",
    "label_percent",
    "labs",
    "last_plot",
    "layer_data",
    "margin",
    "mean_se",
    "percent",
    "plot_annotation",
    "plot_layout",
    "plot_spacer",
    "rel",
    "theme",
    "theme_update",
    "unit",
    "vars_",
    "wrap_plots",
    "xlab",
    "xlim",
    "ylab",
    "ylim",
]

# Every geom, stat and scale is a subclass of ours. The other names are plotnine's own.
registry.adapt_remaining("stat_", lambda stock: stats.Stat)
registry.adapt_remaining("geom_", geoms.mixin_for)
_stock = {name: getattr(plotnine, name) for name in plotnine.__all__ if name not in __all__}
globals().update(_stock | registry.OURS)
__all__ += sorted(_stock | registry.OURS)
