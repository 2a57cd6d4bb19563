"""How R prints a vector: plain or named, factor, date or time difference."""

from collections.abc import Sequence
from itertools import accumulate

import pandas as pd

from tidyreg.base.options import settings
from tidyreg.base.vectors import Vector, as_double, kind, time_unit
from tidyreg.printing.cells import MAX_PRINT, cells, escape, texts
from tidyreg.printing.layout import display_width, named_lines, vector_lines

_EMPTY = {
    "double": "numeric(0)",
    "date": "Date of length 0",
    "datetime": "POSIXct of length 0",
    "difftime": "difftime of length 0",
}


def omitted_line(what: str) -> str:
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]"


def lines_of_vector(
    vector: Vector, names: Sequence[str] | None = None, quote: bool = True
) -> list[str]:
    """The printout. `names` need only cover the first `MAX_PRINT + 1` elements."""
    found, size = kind(vector), len(vector)
    levels = [_levels_line(vector)] if found == "factor" else []
    if size == 0:
        if levels:
            return ["ordered()" if vector.ordered else "factor()", *levels]
        return [("" if names is None else "named ") + _EMPTY.get(found, f"{found}(0)")]
    if found == "difftime":
        if size == 1:
            return [f"Time difference of {cells(vector)[0]}"]
        heading = f"Time differences in {time_unit(vector)}"
        return [heading, *lines_of_vector(as_double(vector), names)]
    shown = vector[:MAX_PRINT] if size > MAX_PRINT + 1 else vector
    written = cells(_with_zone(shown) if found == "datetime" else shown, quote and not levels)
    if names is None:
        lines = vector_lines(written, right=found in ("double", "integer", "logical"))
    else:
        lines = named_lines(names[: len(shown)], written)
    if len(shown) < size:
        lines.append(omitted_line(f"{size - len(shown)} entries"))
    return lines + levels


def _with_zone(times: Vector) -> Vector:
    pairs = zip(texts(times), times, strict=True)
    return pd.array([text and f"{text} {time.tzname() or 'UTC'}" for text, time in pairs], "str")


def _levels_line(factor: pd.Categorical) -> str:
    count = len(factor.categories)
    separator = " < " if factor.ordered else " "
    levels = [escape(level) for level in factor.categories[: settings.width]]
    room = settings.width - 15
    ends = list(accumulate(display_width(level) + len(separator) for level in levels))
    if count <= 1 or ends[-1] <= room:
        return "Levels: " + separator.join(levels)
    fitting = max(1, sum(end <= room for end in ends))
    last = [escape(factor.categories[-1])] if fitting > 1 else []
    return f"{count} Levels: " + separator.join([*levels[: max(1, fitting - 1)], "...", *last])
