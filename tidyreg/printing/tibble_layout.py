"""How R prints a tibble: the first rows, the columns that fit, and a footer for the rest."""

import math
from numbers import Real
from typing import NamedTuple

import pandas as pd

from tidyreg.base import marks
from tidyreg.base.options import settings
from tidyreg.errors import ArgumentError
from tidyreg.printing.cells import vector_or_list
from tidyreg.printing.layout import display_width, pad, shorten, widest
from tidyreg.printing.tibble_cells import Cells, column_cells, type_name
from tidyreg.syntax.deparser import quote_name

_MOST_ROWS, _FIRST_ROWS = 20, 10
_LEAST_TITLE = 20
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
    for name, value in {"n": n, "width": width}.items():
        if value is not None and not (isinstance(value, Real) and value >= 0):
            raise ArgumentError(f"{name} must be a number from 0 up, or np.inf; not {value!r}.")
    if n is None:
        n = rows if rows <= _MOST_ROWS else _FIRST_ROWS
    width = settings.width if width is None else width
    text_width = int(min(width, settings.width))
    shown = frame.iloc[: int(min(n, rows))]
    titles = [quote_name(name) for name in marks.labels(frame.columns)]
    vectors = [vector_or_list(column) for _, column in shown.items()]
    types = [f"<{type_name(vector)}>" for vector in vectors]
    columns = (
        _Column(title, type_, column_cells(vector))
        for title, type_, vector in zip(titles, types, vectors, strict=True)
        if len(shown)
    )
    label_width = len(str(len(shown)))
    labels = [str(label).rjust(label_width) for label in ("", "", *range(1, len(shown) + 1))]
    lines = [f"# A tibble: {rows:,} × {count:,}"]
    abbreviated: list[str] = []
    fitted = 0
    for tier in _tiers(columns, label_width, width):
        blocks = [_column_lines(column, room, abbreviated) for column, room in tier]
        lines += map(" ".join, zip(labels, *blocks, strict=True))
        fitted += len(tier)
    notes = []
    if count and len(shown) < rows:
        notes.append(_counted(rows - len(shown), "more row").split())
    if abbreviated:
        names = [f"{_footnote(i + 1)}\u200b{title}" for i, title in enumerate(abbreviated)]
        notes.append(["abbreviated", "names:" if names[1:] else "name:", *_listed(names)])
    if fitted < count:
        left = [f"{title} {type_}" for title, type_ in zip(titles, types, strict=True)][fitted:]
        what = _counted(len(left), "more variable" if len(shown) or rows else "variable") + ":"
        left[_FOOTER_COLUMNS:] = ["…"] * (len(left) > _FOOTER_COLUMNS)
        notes.append([*what.split(), *_listed(left)])
    return lines + _footer(notes, text_width)


def _tiers(columns, label_width: int, width: float) -> list[list[tuple[_Column, int]]]:  # type: ignore[no-untyped-def]
    """The columns that fit, with their widths, in stacks of at most the console's width.

    As many as possible get their least width, and what is left goes to them from the left.
    """
    room = int(min(width, settings.width)) - label_width
    tiers: list[list[tuple[_Column, int]]] = [[]]
    free = room
    for column in columns:
        needed = min(column.most, room - 1) if math.isinf(width) else column.least
        if needed + 1 > free:
            if not math.isinf(width):
                break
            tiers.append([])
            free = room
        tiers[-1].append((column, needed))
        free -= needed + 1
    for place, (column, given) in enumerate(tiers[-1]):
        grown = min(column.most, given + free)
        tiers[-1][place] = column, grown
        free -= grown - given
    return [tier for tier in tiers if tier]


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


def _footer(notes: list[list[str]], width: int) -> list[str]:
    """Each note is a list of words that stay whole."""
    lines: list[str] = []
    for words in notes:
        lines.append("# ℹ")
        for word in words:
            if display_width(f"{lines[-1]} {word}") >= width:
                lines.append("#  ")
            lines[-1] += " " + word
    if len(lines) > _FOOTER_LINES:
        lines[_FOOTER_LINES - 1 :] = [lines[_FOOTER_LINES - 1] + " …"]
    return lines
