"""Ready-made cells laid out as R lays out vectors and matrices, wrapped at the width."""

import unicodedata
from collections.abc import Sequence

from tidyreg.base.options import settings


def display_width(text: str) -> int:
    """The columns that text takes in a terminal: two for 漢, none for a combining accent."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def widest(texts: Sequence[str]) -> int:
    return max(map(display_width, texts), default=0)


def pad(text: str, width: int, right: bool = False) -> str:
    """The text filled with spaces to the width, and aligned left unless `right`."""
    fill = " " * (width - display_width(text))
    return fill + text if right else text + fill


def pad_all(texts: Sequence[str], right: bool = False, width: int = 0) -> list[str]:
    """The texts at one width, which is at least `width`."""
    width = max(width, widest(texts))
    return [pad(text, width, right) for text in texts]


def shorten(text: str, width: int) -> str:
    """The text, cut to the width with an ellipsis if it is wider."""
    if display_width(text) <= width:
        return text
    text = text[: 2 * width]
    while text and display_width(text) >= width:
        text = text[:-1]
    return text + "…"


def vector_lines(cells: Sequence[str], right: bool = True) -> list[str]:
    """An unnamed vector: each line starts with the position of its first cell."""
    cells = pad_all(cells, right)
    label_width = len(f"[{len(cells)}]")
    per_line = max(1, (settings.width - label_width) // (display_width(cells[0]) + 1))
    return [
        " ".join([f"[{start + 1}]".rjust(label_width), *cells[start : start + per_line]])
        for start in range(0, len(cells), per_line)
    ]


def named_lines(names: Sequence[str], cells: Sequence[str], gap: int = 1) -> list[str]:
    """A named vector: lines of names above lines of cells, all of one width."""
    width = max(widest(names), widest(cells))
    per_line = max(1, settings.width // (width + gap))
    return [
        "".join(pad(text, width, right=True) + " " * gap for text in row[start : start + per_line])
        for start in range(0, len(cells), per_line)
        for row in (names, cells)
    ]


def matrix_lines(
    row_names: Sequence[str],
    column_names: Sequence[str],
    columns: Sequence[Sequence[str]],
    *,
    right: bool = True,
    gap: int = 1,
    row_title: str | None = None,
    column_title: str | None = None,
) -> list[str]:
    """A matrix, in as many blocks of columns as the width asks for.

    The titles are the names of the dimensions, as a table has them.
    """
    if row_title is not None:
        indent = max(2, display_width(row_title) - widest(row_names))
        row_names = [" " * indent + name for name in row_names]
    labels = pad_all([row_title or "", *row_names], width=0 if row_names else len("[1,]"))
    label_width = display_width(labels[0])
    blocks, used = [[labels]], label_width
    for name, cells in zip(column_names, columns, strict=True):
        column = pad_all([name, *cells], right)
        width = display_width(column[0]) + gap
        if used + width >= settings.width and len(blocks[-1]) > 1:
            blocks.append([labels])
            used = label_width
        blocks[-1].append(column)
        used += width
    heading = [] if column_title is None else [" " * label_width + column_title]
    return [
        "" if line.isspace() else line
        for block in blocks
        for line in (*heading, *map((" " * gap).join, zip(*block, strict=True)))
    ]
