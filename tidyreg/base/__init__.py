"""R's vectors, its base vocabulary, and the evaluator of R expressions."""

from tidyreg.base.binding import as_matrix, cbind, rbind
from tidyreg.base.combinations import expand_grid, interaction
from tidyreg.base.factors import (
    as_factor,
    droplevels,
    factor,
    levels,
    nlevels,
    ordered,
    relevel,
    reorder,
)
from tidyreg.base.intervals import cut
from tidyreg.base.matrices import scale
from tidyreg.base.options import options
from tidyreg.base.pasting import ifelse, paste, paste0
from tidyreg.base.rounding import signif
from tidyreg.base.sequences import rep, seq
from tidyreg.base.summaries import IQR, mean, median, quantile, sd, var, weighted_mean
from tidyreg.base.tables import complete_cases, na_omit, prop_table, table

__all__ = [
    "IQR",
    "as_factor",
    "as_matrix",
    "cbind",
    "complete_cases",
    "cut",
    "droplevels",
    "expand_grid",
    "factor",
    "ifelse",
    "interaction",
    "levels",
    "mean",
    "median",
    "na_omit",
    "nlevels",
    "options",
    "ordered",
    "paste",
    "paste0",
    "prop_table",
    "quantile",
    "rbind",
    "relevel",
    "reorder",
    "rep",
    "scale",
    "sd",
    "seq",
    "signif",
    "table",
    "var",
    "weighted_mean",
]
