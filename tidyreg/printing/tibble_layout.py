"""How R prints a tibble: the first rows, the columns that fit, and a footer for the rest."""

import math
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, NamedTuple

import pandas as pd

from tidyreg.base import marks
from tidyreg.base.options import settings
from tidyreg.errors import ArgumentError
from tidyreg.printing.cells import vector_or_list
from tidyreg.printing.layout import display_width, pad, pad_all, shorten, widest
from tidyreg.printing.tibble_cells import Cells, column_cells, type_name
from tidyreg.syntax.deparser import quote_name

_MOST_ROWS, _FIRST_ROWS = 20, 10
_LEAST_TITLE = 22
_FOOTER_LINES, _FOOTER_COLUMNS = 7, 100
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Column(NamedTuple):
    title: str
    type: str
    cells: Cells

    @property
    def least(self) -> int:
        return max(min(display_width(self.title), _LEAST_TITLE), len(self.type), self.cells.least)

    @property
    def most(self) -> int:
        return widest([self.title, self.type, *self.cells.full])


def tibble_lines(
    frame: pd.DataFrame, n: float | None = None, width: float | None = None
) -> list[str]:
    rows, count = frame.shape
    n = _checked("n", n, default=rows if rows <= _MOST_ROWS else _FIRST_ROWS)
    width = _checked("width", width, default=settings.width)
    shown = frame.iloc[: int(min(n, rows))]
    titles = [quote_name(name) if len(shown) else name for name in marks.labels(frame.columns)]
    # No column is narrower than its type, so those past these are neither shown nor listed.
    seen = shown.iloc[
        :, : int(min(count, (width + settings.width) / len("<dbl>") + _FOOTER_COLUMNS + 1))
    ]
    vectors = [vector_or_list(column) for _, column in seen.items()]
    as_is = frame.attrs.get(marks.AS_IS, ())
    types = [
        f"<I<{type_name(vector)}>>" if name in as_is else f"<{type_name(vector)}>"
        for name, vector in zip(seen.columns, vectors, strict=True)
    ]
    columns = map(_Column, titles, types, map(column_cells, vectors if len(shown) else ()))
    labels = pad_all(["", "", *map(str, range(1, len(shown) + 1))], right=True)
    # A width past the console's is spent on tiers of columns, one below another.
    tier_count = math.ceil(min(width / settings.width, count))
    room = int(min(width, settings.width)) - len(labels[0])
    lines = [f"# A tibble: {rows:,} × {count:,}", *_group_lines(frame)]
    abbreviated: list[str] = []
    fitted = 0
    for tier in _tiers(columns, room, tier_count):
        blocks = [_column_lines(column, given, abbreviated) for column, given in tier]
        lines += map(" ".join, zip(labels, *blocks, strict=True))
        fitted += len(tier)
    notes = []
    if count and len(shown) < rows:
        notes.append(_counted(rows - len(shown), "more row").split())
    if abbreviated:
        names = [f"{_footnote(i + 1)}\u200b{title}" for i, title in enumerate(abbreviated)]
        notes.append(["abbreviated", "names:" if names[1:] else "name:", *_listed(names)])
    if fitted < count:
        left = [f"{title} {type_}" for title, type_ in zip(titles, types, strict=False)][fitted:]
        left[_FOOTER_COLUMNS:] = ["…"] * (len(left) > _FOOTER_COLUMNS)
        what = _counted(count - fitted, "more variable" if len(shown) else "variable") + ":"
        notes.append([*what.split(), *_listed(left)])
    return lines + _footer(notes, width)


def _checked(name: str, value: Any, default: int) -> float:
    if value is None:
        return default
    if not (isinstance(value, Real) and float(value) >= 0):
        raise ArgumentError(f"{name} must be a number from 0 up, or np.inf; not {value!r}.")
    return float(value)


def _group_lines(frame: pd.DataFrame) -> list[str]:
    keys = [key for key in frame.attrs.get(marks.GROUPS, ()) if key in frame.columns]
    if not keys:
        return []
    return [f"# Groups:   {', '.join(keys)} [{len(frame[keys].drop_duplicates()):,}]"]


def _tiers(columns: Iterable[_Column], room: int, count: int) -> list[list[tuple[_Column, int]]]:
    """The columns that fit, with their widths.

    As many as possible get their least width, and what is left goes to them from the left.
    """
    fitting = [column for column, _, _ in _packed(columns, room, count)]
    # Packed from the far end, each column shows the last place at which it may stop.
    limits = list(_packed(reversed(fitting), room, count))[::-1]
    tiers: list[list[tuple[_Column, int]]] = [[] for _ in range(count)]
    tier = used = 0
    for column, tiers_after, reserved in limits:
        last = count - 1 - tiers_after
        wanted = column.most if column.most < room else column.least
        if tier < last and used + wanted + 1 > room:
            tier, used = tier + 1, 0
        width = min(column.most, room - used - 1 - (reserved if tier == last else 0))
        tiers[tier].append((column, width))
        used += width + 1
    return [tier for tier in tiers if tier]


def _packed(
    columns: Iterable[_Column], room: int, count: int
) -> Iterator[tuple[_Column, int, int]]:
    """While there is room, each column at its least width: its tier and the space before it."""
    tier = used = 0
    for column in columns:
        while tier < count and used + column.least + 1 > room:
            tier, used = tier + 1, 0
        if tier == count:
            return
        yield column, tier, used
        used += column.least + 1


def _column_lines(column: _Column, width: int, abbreviated: list[str]) -> list[str]:
    """A title that is cut gets a footnote, and is added to `abbreviated`."""
    title, cells = column.title, column.cells.full
    if display_width(title) > width:
        abbreviated.append(title)
        footnote = _footnote(len(abbreviated))
        title = shorten(title, width - len(footnote)) + footnote
    if widest(cells) > width:
        cells = column.cells.short or [shorten(cell, width) for cell in cells]
    return [pad(text, width, column.cells.right) for text in (title, column.type, *cells)]


def _footnote(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _listed(items: list[str]) -> list[str]:
    return [*(item + "," for item in items[:-1]), items[-1]]


def _footer(notes: list[list[str]], width: float) -> list[str]:
    """Each note is a list of words that stay whole."""
    lines: list[str] = []
    for words in notes:
        lines.append("# ℹ")
        for word in words:
            if display_width(f"{lines[-1]} {word}") >= width:
                lines.append("#  ")
            lines[-1] += " " + word
    if len(lines) > _FOOTER_LINES:
        last = lines[_FOOTER_LINES - 1]
        if display_width(last) + 2 >= width:
            last = last[: last.rfind(", ") + 1] or last
        lines[_FOOTER_LINES - 1 :] = [last + " …"]
    return lines
