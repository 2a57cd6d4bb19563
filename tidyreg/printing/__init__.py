"""R's console text."""

from tidyreg.printing.glimpses import glimpse
from tidyreg.printing.render import rprint
from tidyreg.printing.structure import str_
from tidyreg.printing.summaries import summary
from tidyreg.printing.tibbles import as_data_frame, as_tibble, tibble

__all__ = ["as_data_frame", "as_tibble", "glimpse", "rprint", "str_", "summary", "tibble"]
