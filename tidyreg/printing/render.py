"""Any value as R prints it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import generic
from tidyreg.base.options import options, settings
from tidyreg.base.vectors import as_vector
from tidyreg.printing.cells import literal_vector
from tidyreg.printing.frames import frame_lines
from tidyreg.printing.vectors import lines_of_vector


@contextmanager
def digits_option(digits: int | None) -> Iterator[None]:
    """Set the option `digits` for the duration, if one is given."""
    saved = settings.digits
    try:
        if digits is not None:
            options(digits=digits)
        yield
    finally:
        settings.digits = saved


@generic
def render(x: Any, digits: int | None = None) -> str:
    """R's printout of a value as text, with no final newline."""
    with digits_option(digits):
        if x is None:
            return "NULL"
        if isinstance(x, pd.DataFrame):
            return "\n".join(frame_lines(x))
        if isinstance(x, pd.Series):
            return "\n".join(lines_of_vector(as_vector(x), marks.row_names(x.index)))
        if pd.api.types.is_scalar(x) or isinstance(
            x, list | tuple | range | np.ndarray | pd.Index | pd.api.extensions.ExtensionArray
        ):
            return "\n".join(lines_of_vector(literal_vector(x)))
        return repr(x)


def rprint(x: Any, digits: int | None = None, **arguments: Any) -> None:
    """Print a value as R's `print` would."""
    print(render(x, digits=digits, **arguments))
