"""The largest model matrix that we take on."""

from tidyreg.errors import LimitError

MAX_COLUMNS = 10_000
MAX_CELLS = 2**31  # 16 GiB of doubles


def check_size(culprit: str, rows: int, columns: int, advice: str = "") -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise LimitError(
            f"With {culprit} the model matrix would have {rows:,} rows and {columns:,} columns; "
            f"the limit is {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells.{advice}"
        )
