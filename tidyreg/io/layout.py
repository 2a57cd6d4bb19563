"""How a text table is laid out, judged from its first lines: separator, header, decimal mark."""

import csv
import re
import statistics
from collections import Counter
from dataclasses import dataclass

from tidyreg.io.numerals import decimal_mark, is_number

_SAMPLE = 2**14  # Characters after the first line.
_SEPARATORS = ("\t", ";", "|", ",")  # In a tie the comma loses: it may be a decimal mark.
_YEAR = re.compile(r"[12]\d{3}")


@dataclass
class Layout:
    sep: str
    """One character, or "" for any run of blanks."""
    quote: str
    dec: str | None
    """None when nothing in the sample tells."""
    names: list[str]
    first_line: int
    """The number of lines above the data."""
    width: int
    has_row_names: bool
    sample: list[list[str]]
    """The first rows of data."""


@dataclass
class _Row:
    fields: list[str]
    last_line: int

    @property
    def filled(self) -> list[str]:
        return [field.strip() for field in self.fields if field.strip()]


def find_layout(text: str, sep: str | None, quote: str, header: bool, find_header: bool) -> Layout:
    """The layout of text that is not blank. A `sep` of None is found too."""
    end = text.find("\n", _SAMPLE + text.find("\n", len(text) - len(text.lstrip())))
    lines = (text if end < 0 else text[:end]).split("\n")
    if sep is None:
        sep = _separator(lines, quote)
    rows = _rows(lines, sep, quote)
    start = _header_position(rows) if header and find_header else 0
    head, body = (rows[start : start + 1], rows[start + 1 :]) if header else ([], rows)
    width = max((len(row.fields) for row in head + body), default=1)
    names = [name.strip() for row in head for name in row.fields]
    # As in R, a header that is one name short leaves the first column to the row names.
    has_row_names = (
        bool(head)
        and all(len(row.fields) == len(names) + 1 for row in body[:5])
        and any(row.fields[-1].strip() for row in body)
    )
    return Layout(
        sep,
        quote,
        decimal_mark([field for row in body for field in row.filled], sep),
        names or [f"V{number + 1}" for number in range(width)],
        head[0].last_line if head else 0,
        width,
        has_row_names,
        [row.fields for row in body],
    )


def _rows(lines: list[str], sep: str, quote: str) -> list[_Row]:
    if not sep:
        lines = [line.replace("\t", " ").strip() for line in lines]
    reader = csv.reader(
        (line + "\n" for line in lines),
        delimiter=sep or " ",
        quotechar=quote or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=sep != " ",
    )
    rows = []
    try:
        for fields in reader:
            if len(fields) > 1 or "".join(fields).strip():
                rows.append(_Row(fields, reader.line_num))
    except csv.Error:  # A field of vast length ends the sample.
        pass
    return rows


def _separator(lines: list[str], quote: str) -> str:
    """The one that gives most lines the same number of fields."""
    lines = [line for line in lines if line.strip() and not line.startswith("#")][:100]

    def regularity(sep: str) -> float:
        widths = [len(row.fields) for row in _rows(lines, sep, quote)]
        counts = Counter(width for width in widths if width > 1)
        return max(counts.values()) / len(widths) if counts else 0

    best, blanks = max(_SEPARATORS, key=regularity), regularity("")
    if regularity(best) >= max(blanks - 0.5, 0.2):
        return best
    numbers = (is_number(field) for row in _rows(lines, "", quote) for field in row.fields)
    return "" if blanks > 0.5 and any(numbers) else ","


def _header_position(rows: list[_Row]) -> int:
    """Past titles, comments and headings of groups, if a row of names follows them."""
    table = [row for row in rows if not _is_comment(row)] or rows
    usual = statistics.median_high([n for row in table if (n := len(row.fields)) > 1] or [1])
    width = min(usual, max((len(row.filled) for row in table), default=0))
    for position, row in enumerate(rows):
        filled = len(row.filled)
        sparse = 2 * filled <= width and (width > 2 or bool(row.fields[0].strip()) or not filled)
        if not (sparse or (_is_comment(row) and len(row.fields) != usual)):
            is_data = any(is_number(name) and not _YEAR.fullmatch(name) for name in row.filled)
            return 0 if is_data else position
    return 0


def _is_comment(row: _Row) -> bool:
    return row.fields[0].startswith("#")
