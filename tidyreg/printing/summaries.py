"""R's `summary` of a data frame, a vector and a factor. Models register their own."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import generic, no_method
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.options import settings
from tidyreg.base.rounding import signif
from tidyreg.base.summaries import average, quantile
from tidyreg.base.vectors import Vector, as_double, is_na, kind, time_unit
from tidyreg.errors import ArgumentError
from tidyreg.printing.arrays import as_array
from tidyreg.printing.cells import escape, texts, vector_or_list
from tidyreg.printing.layout import display_width, matrix_lines, named_lines, pad_all, widest
from tidyreg.printing.numbers import format_numbers, zapsmall
from tidyreg.printing.render import render
from tidyreg.printing.tibbles import as_data_frame

_STATISTICS = ["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."]
_MISSING = "NA's"


class VectorSummary(pd.Series):
    """A Series that shows itself as R does. What is computed from it is a plain Series."""

    _metadata = [*pd.Series._metadata, "r_type", "unit"]  # noqa: RUF012
    r_type: str
    unit: str

    def __repr__(self) -> str:
        return render(self)

    def cells(self, digits: int | None = None) -> list[str]:
        if self.r_type in ("factor", "character", "logical", "list"):
            return [str(item) for item in self.tolist()]
        statistics, missing = self.tolist()[:6], [f"{count:.0f}" for count in self.tolist()[6:]]
        if self.r_type in ("date", "datetime"):
            times = pd.DatetimeIndex(statistics)
            times = times.normalize() if self.r_type == "date" else times
            return [text or "NA" for text in texts(times.array)] + missing
        numbers = self.to_numpy(float, copy=True)  # The count of NA takes part in the zapping.
        finite = np.isfinite(numbers)
        digits = digits or max(3, settings.digits - 3)
        numbers[finite] = zapsmall(numbers[finite], digits + 4)
        written = format_numbers(numbers[:6], digits)
        if np.isnan(numbers[:6]).all():
            written = [" NA", " NA", " NA", "NaN", " NA", " NA"]
        return written + missing


class FrameSummary(Mapping[Any, VectorSummary]):
    """The summary of each column, by name."""

    def __init__(self, names: list[str], columns: list[VectorSummary], digits: int | None) -> None:
        self.names, self.columns, self.digits = names, columns, digits

    def __getitem__(self, name: str) -> VectorSummary:
        return dict(zip(self.names, self.columns, strict=True))[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return render(self)


@generic
def summary(object: Any, digits: int | None = None, maxsum: int | None = None) -> Any:
    """R's `summary` of a model, a data frame, a matrix, a vector or a factor.

    The result shows itself as in R. That of a vector is a Series, and that of a frame holds one
    for each column, so `summary(cars)["dist"]["Mean"]` is a number.

    Parameters
    ----------
    digits
        For data: how many significant digits to keep.
    maxsum
        The most levels to count apart: 100 for a factor, 7 for those of a frame.

    Examples
    --------
    >>> summary([1, 2, 4, None])
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's
      1.000   1.500   2.000   2.333   3.000   4.000       1
    """
    if maxsum is not None and maxsum < 2:
        raise ArgumentError(f"maxsum must be at least 2; not {maxsum!r}.")
    array = as_array(object)
    if array is not None and array.is_table:
        raise ArgumentError("summary() of a table is not supported. Try as_data_frame() first.")
    if array is not None or is_frame(object):
        frame = as_frame(object) if array is None else as_data_frame(object)
        columns = [
            _summarise(vector_or_list(column), maxsum or 7, 12) for _, column in frame.items()
        ]
        return FrameSummary(marks.labels(frame.columns), columns, digits)
    vector = vector_or_list(object)
    if object is None or vector is None or isinstance(vector, list):
        raise no_method("summary", object)
    return _summarise(vector, maxsum or 100, digits)


def _summarise(vector: Vector | list[Any], maxsum: int, digits: int | None) -> VectorSummary:
    found = "list" if isinstance(vector, list) else kind(vector)
    missing = 0 if found in ("list", "character") else int(is_na(vector).sum())
    entries: list[tuple[str, Any]]
    match found:
        case "character" | "list":
            r_class = "-none-" if found == "list" else found
            entries = [("Length", len(vector)), ("Class", r_class), ("Mode", found)]
        case "factor":
            entries = _level_counts(vector, maxsum - (missing > 0))
        case "logical":
            true = int(np.nansum(as_double(vector)))
            counts = {"FALSE": len(vector) - missing - true, "TRUE": true}
            entries = [("Mode", found), *(entry for entry in counts.items() if entry[1])]
        case _:
            entries = list(zip(_STATISTICS, _statistics(vector, digits), strict=True))
    entries += [(_MISSING, missing)] * (missing > 0)
    result = VectorSummary([value for _, value in entries], [name for name, _ in entries])
    result.r_type, result.unit = found, time_unit(vector) if found == "difftime" else ""
    return result


def _level_counts(factor: pd.Categorical, most: int) -> list[tuple[str, int]]:
    counts = np.bincount(factor.codes[factor.codes >= 0], minlength=len(factor.categories))
    if len(counts) <= most:
        return list(zip(factor.categories, counts.tolist(), strict=True))
    order = np.argsort(-counts, kind="stable")
    kept = [(factor.categories[level], int(counts[level])) for level in order[: most - 1]]
    return [*kept, ("(Other)", int(counts[order[most - 1 :]].sum()))]


def _statistics(vector: Vector, digits: int | None) -> list[Any]:
    numbers = as_double(vector)
    numbers = numbers[~np.isnan(numbers)]
    values = np.insert(quantile(numbers, names=False), 3, average(numbers))
    match kind(vector):
        case "date":
            return pd.to_datetime(np.floor(values), unit="D").tolist()
        case "datetime":
            return pd.to_datetime(values, unit="s", utc=True).tz_convert(vector.tz).tolist()
    return (values if digits is None else signif(values, digits)).tolist()


@render.register(VectorSummary)
def _render_vector(x: VectorSummary, digits: int | None = None) -> str:
    written = x.cells(digits)
    if x.dtype == float and _MISSING not in x.index:
        written = ["" if cell.strip() in ("NA", "NaN") else cell for cell in written]
    if x.r_type in ("date", "datetime"):
        written = [escape(cell, quote=cell != "NA") for cell in written]
    heading = [f"Time differences in {x.unit}"] if x.unit else []
    return "\n".join(heading + named_lines([escape(name) for name in x.index], written))


@render.register(FrameSummary)
def _render_frame(x: FrameSummary, digits: int | None = None) -> str:
    if not x:
        return "< table of extent 0 x 0 >"
    rows = max(map(len, x.columns))
    headings, columns = [], []
    for name, column in zip(x.names, x.columns, strict=True):
        labels = pad_all([escape(label) for label in column.index])
        written = column.cells(digits or x.digits)
        if column.unit:
            written[:6] = [f"{cell} {column.unit}" for cell in written[:6]]
        written = pad_all(written, right=column.r_type == "factor")
        cells = [f"{label}:{cell}  " for label, cell in zip(labels, written, strict=True)]
        headings.append(" " * int(widest(labels) - display_width(name) / 2) + escape(name))
        columns.append(cells + [""] * (rows - len(cells)))
    return "\n".join(matrix_lines([""] * rows, headings, columns, right=False))
