"""A table's text cut into fields, by pandas' parser."""

import csv
import io
import re
import unicodedata

import pandas as pd

from tidyreg.errors import FileError, LimitError
from tidyreg.io.layout import Layout
from tidyreg.io.sources import MAX_COLUMNS


def tidied(text: str, skip: int, comment_char: str, quote: str) -> str:
    """The text with one spelling of line ends and accents. What is no data becomes blank lines."""
    text = unicodedata.normalize("NFC", text).replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith("```"):
        text = "\n" + text.partition("\n")[2].rstrip().removesuffix("```")
    if skip:
        lines = text.split("\n", min(skip, len(text)))
        text = "\n" * skip + lines[skip] if len(lines) > skip else ""
    if comment_char:
        quoted = "{0}[^{0}]*{0}".format(re.escape(quote)) if quote else "(?!)"
        text = re.sub(f"({quoted})|{re.escape(comment_char)}.*", r"\1", text)
    return text


def split(
    text: str, layout: Layout, missing: list[str], strip: bool, nrows: int, as_is: list[int]
) -> list[pd.Series]:
    """The columns below the header, with plain numbers parsed except in those at `as_is`."""
    if layout.width > MAX_COLUMNS:
        raise LimitError(f"it is past the limit of {MAX_COLUMNS:,} columns")
    if layout.width * text.count("\n") > max(10**7, 10 * len(text)):
        raise LimitError("its rows are mostly far shorter than its widest")
    try:
        parsed = pd.read_csv(
            _body(text, layout),
            sep=layout.sep or r"\s+",
            decimal=layout.dec or ".",
            quotechar=layout.quote or None,
            quoting=csv.QUOTE_MINIMAL if layout.quote else csv.QUOTE_NONE,
            header=None,
            names=range(layout.width),
            nrows=None if nrows < 0 else nrows,
            dtype=dict.fromkeys(as_is, "str"),
            na_values=missing,
            keep_default_na=False,
            skipinitialspace=strip and layout.sep != " ",
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        why = str(error).rpartition("error: ")[2].strip()
        if found := re.search(r"line (\d+), saw (\d+)", why):
            raise _too_long(int(found[1]) + layout.first_line, layout) from None
        why = "a quote is never closed" if why.startswith("EOF inside") else why
        raise FileError(f"{why}. Check its quotes, or give quote=''") from None
    if not isinstance(parsed.index, pd.RangeIndex):  # pandas took spare fields for an index.
        raise _too_long(layout.first_line + 1, layout)
    columns = [column for _, column in parsed.items()]
    named = layout.has_row_names + len(layout.names)
    for spare in columns[named:]:
        if (filled := spare.notna() & (spare != "")).any():
            raise _too_long(layout.first_line + filled.argmax() + 1, layout)
    return columns[:named]


def _body(text: str, layout: Layout) -> io.BytesIO:
    """The lines of data, without those of bare separators that spreadsheets leave below."""
    tail = text[-(2**20) :]
    end = text.find("\n", len(text) - len(tail) + len(tail.rstrip(layout.sep + " \n")))
    body = io.BytesIO(text.encode(errors="replace"))
    if 0 <= end < len(text) - 1:
        body.truncate(body.seek(end - len(text), io.SEEK_END))
        body.seek(0)
    for _ in range(layout.first_line):
        body.readline()
    return body


def _too_long(line: int, layout: Layout) -> FileError:
    return FileError(
        f"line {line} has more than the {len(layout.names)} fields of the header. "
        "Put quotes round text that holds the separator, or give sep and skip"
    )
