"""Text tables: R's `read.csv` and its relatives."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.factors import factor
from tidyreg.base.vectors import Vector, as_character, as_vector, is_na, kind
from tidyreg.errors import ArgumentError, DataError, FileError, LimitError, suggestion, warn
from tidyreg.io.doubts import doubts
from tidyreg.io.fields import CLASSES, as_class, as_text, typed
from tidyreg.io.layout import Layout, find_layout
from tidyreg.io.names import make_names
from tidyreg.io.sources import MAX_BYTES, TIMEOUT, Source
from tidyreg.io.splitting import split, tidied
from tidyreg.io.text import read_text


def read_csv(
    file: Source | None = None,
    header: bool = True,
    sep: str | None = None,
    quote: str = '"',
    dec: str | None = None,
    *,
    na_strings: str | Sequence[str] = ("NA", ""),
    skip: int | None = None,
    nrows: int = -1,
    row_names: str | int | None = None,
    col_names: Sequence[str] | None = None,
    col_classes: str | Sequence[str | None] | Mapping[str, str] | None = None,
    check_names: bool = False,
    strings_as_factors: bool = False,
    strip_white: bool = True,
    comment_char: str = "",
    file_encoding: str | None = None,
    text: str | None = None,
    max_bytes: int = MAX_BYTES,
    timeout: float = TIMEOUT,
) -> pd.DataFrame:
    """Read a text table from a path or URL, like R's `read.csv`, `read.csv2` and `read.table`.

    Parameters
    ----------
    sep, dec, skip
        The separator ("" for blanks), the decimal mark and the number of lines above the header.
        Each is found from the file unless given.
    na_strings
        What means missing. A blank among numbers always does; "None" and "null" do not.
    row_names
        The column that labels the rows: its name, or its number from 1.
    col_classes
        "character", "factor", "numeric", "integer", "logical", "Date", or "NULL" to drop a
        column: one for all columns, a list in their order, or a dict by name.
    check_names
        Whether to make the names valid and distinct, as `read.csv` does (`a b` becomes `a.b`).
    file_encoding
        Needed only if the file is not in UTF-8, UTF-16 or Windows-1252.
    text
        The table itself, in place of `file`.
    max_bytes, timeout
        As for `load`. The other arguments are R's.

    Returns
    -------
    DataFrame
        Each column is logical, integer, double or text by R's rule. A column that is numbers but
        for a stray word stays text, with a warning that names the word.

    Examples
    --------
    >>> read_csv(text="dose;side effect\\n0,5;None\\nNA;rash")
       dose side effect
    0   0.5        None
    1   NaN        rash
    """
    if (file is None) == (text is None):
        raise ArgumentError("read_csv() takes either a file or text=.")
    _check(sep=sep, quote=quote, comment_char=comment_char, dec=dec, skip=skip, nrows=nrows)
    source = "the text" if file is None else f"'{file}'"
    content = str(text) if file is None else read_text(file, file_encoding, max_bytes, timeout)
    content = tidied(content, skip or 0, comment_char, quote)
    if not content or content.isspace():
        raise FileError(f"Cannot read {source}: it has no lines of data.")
    layout = find_layout(content, sep, quote, header, find_header=skip is None)
    layout.dec = dec or layout.dec
    missing = [str(word) for word in as_character(as_vector(na_strings, "na_strings")).dropna()]

    names = _column_names(layout, col_names, check_names)
    classes = _classes(col_classes, names)
    first = int(layout.has_row_names)
    as_is = [first + place for place in classes] + [0] * first
    try:
        parsed = split(content, layout, missing, strip_white, nrows, as_is)
    except (FileError, LimitError) as error:
        raise type(error)(f"Cannot read {source}: {error}.") from None

    columns: list[tuple[str, Vector]] = []
    guessed: list[tuple[str, Vector]] = []
    for place, name in enumerate(names):
        r_class, field = classes.get(place), parsed[first + place]
        if r_class is None:
            values = typed(field, layout, missing, strip_white)
            if not (col_names or layout.names[place]) and is_na(values).all():
                continue  # What a separator at the end of each line leaves.
            guessed.append((name, values))
            is_factor = strings_as_factors and kind(values) == "character"
            columns.append((name, factor(values) if is_factor else values))
        elif r_class != "NULL":
            values = as_class(as_text(field, missing, strip_white), r_class, layout.dec, name)
            columns.append((name, values))
    index = parsed[0].index
    if row_names is not None:
        index = _row_labels(columns.pop(_place(row_names, [name for name, _ in columns]))[1])
    elif first:
        index = _row_labels(typed(parsed[0], layout, (), strip_white))
    for doubt in doubts(guessed, layout.dec):
        warn(f"In {source}, {doubt}")
    frame = pd.DataFrame(dict(enumerate(values for _, values in columns)), index, copy=False)
    return frame.set_axis(pd.Index([name for name, _ in columns], dtype="str"), axis=1)


def _check(dec: Any, skip: Any, nrows: Any, **characters: Any) -> None:
    for name, value in characters.items():
        valid = isinstance(value, str) and re.fullmatch(r"[\t -~]?", value)
        if not valid and (name, value) != ("sep", None):
            raise ArgumentError(f"{name} must be one ASCII character, or empty; not {value!r}.")
    if dec not in (None, ".", ","):
        raise ArgumentError(f"dec must be '.' or ','; not {dec!r}.")
    if characters["quote"] and characters["quote"] in (characters["sep"], " "):
        raise ArgumentError("quote must differ from sep, and cannot be a space.")
    for name, value in (("skip", skip or 0), ("nrows", nrows)):
        if not pd.api.types.is_integer(value) or (name == "skip" and value < 0):
            raise ArgumentError(f"{name} must be a whole number of lines; not {value!r}.")


def _column_names(layout: Layout, given: Sequence[str] | None, check: bool) -> list[str]:
    names = layout.names
    if given is not None:
        if isinstance(given, str | bool) or len(given) != len(names):
            raise ArgumentError(f"col_names must list {len(names)} names; not {given!r}.")
        names = [str(name) for name in given]
    return make_names(names) if check else names


def _classes(given: Any, names: list[str]) -> dict[int, str]:
    """The class asked for each column that has one, by its position."""
    if isinstance(given, Mapping):
        asked = {_place(name, names): r_class for name, r_class in given.items()}
    else:
        listed = list(given) if isinstance(given, list | tuple) and given else [given]
        asked = {place: listed[place % len(listed)] for place in range(len(names))}
    return {
        place: match_arg("col_classes", r_class, CLASSES)
        for place, r_class in asked.items()
        if pd.notna(r_class)
    }


def _place(column: Any, names: list[str]) -> int:
    if isinstance(column, str) and column in names:
        return names.index(column)
    if pd.api.types.is_integer(column) and 1 <= column <= len(names):
        return int(column) - 1
    near = suggestion(str(column), names)
    raise ArgumentError(f"The table has no column {column!r}; numbers count from 1.{near}")


def _row_labels(values: Vector) -> pd.Index:
    labels = pd.Index(values if kind(values) == "integer" else as_character(values))
    if labels.hasnans or labels.has_duplicates:
        bad = "NA" if labels.hasnans else labels[labels.duplicated()][0]
        raise DataError(
            f"Row names must be distinct and not missing, but there is '{bad}'. They come from "
            "row_names, or from the first column if the header is one name short."
        )
    return labels - 1 if kind(values) == "integer" else labels
