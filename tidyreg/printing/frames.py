"""How R prints a data frame."""

import pandas as pd

from tidyreg.base import marks
from tidyreg.base.vectors import as_vector
from tidyreg.printing.cells import MAX_PRINT, cells
from tidyreg.printing.layout import matrix_lines


def frame_lines(frame: pd.DataFrame) -> list[str]:
    rows, count = frame.shape
    shown = frame.iloc[: MAX_PRINT // count]

    columns = [cells(as_vector(column)) for name, column in shown.items()]
    return matrix_lines(marks.row_names(shown.index), [str(n) for n in frame.columns], columns)
