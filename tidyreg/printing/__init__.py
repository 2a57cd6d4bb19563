"""R's console text."""

from tidyreg.printing.coefficients import printCoefmat
from tidyreg.printing.formats import cat, format_
from tidyreg.printing.glimpses import glimpse
from tidyreg.printing.kables import kable
from tidyreg.printing.numbers import format_pval
from tidyreg.printing.render import rprint
from tidyreg.printing.structure import str_
from tidyreg.printing.summaries import summary
from tidyreg.printing.tibbles import as_data_frame, as_tibble, tibble

__all__ = [
    "as_data_frame",
    "as_tibble",
    "cat",
    "format_",
    "format_pval",
    "glimpse",
    "kable",
    "printCoefmat",
    "rprint",
    "str_",
    "summary",
    "tibble",
]
