"""Slips in a text table that R reads without a word, and that would spoil a model."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
import pandas as pd

from tidyreg.base.vectors import Vector
from tidyreg.io.numerals import is_number, read_number

_SAMPLE = 200
_DRESSED = re.compile(r"[-+−(]?[$€£¥]? ?[-+−]?[.,]?\d[\d.,' ]{0,30}(?:[%$€£)-])?")
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|summe|gesamt|all|overall)\W*", re.IGNORECASE)


def words_among_numbers(labels: list[str], rows: int, dec: str | None = None) -> list[str]:
    """If a column's distinct labels look like measurements, those that are not plain numbers.

    They may be stray words or numbers in disguise, as (1.5) and 12% are. A few codes, such as
    1, 2, 3 and 4+, are no measurements.
    """
    numeric = [label for label in labels if is_number(label.strip()) or _DRESSED.fullmatch(label)]
    fractions = sum(bool(re.search(r"[.,]\d*[1-9]$", label)) for label in numeric)
    many = len(numeric) >= 10 or fractions >= 3 or len(numeric) >= max(5, rows / 2)
    if not many or 4 * len(numeric) < 3 * len(labels):
        return []
    return [label for label in labels if label.strip() and read_number(label.strip(), dec) is None]


def _stray_word(text: Vector, dec: str | None) -> str | None:
    present = text.dropna()
    sample = present[:: len(present) // _SAMPLE + 1].tolist()
    plain = sum(read_number(word, dec) is not None for word in sample)
    if plain < 0.8 * len(sample) and not words_among_numbers(list(set(sample)), len(sample), dec):
        return None
    for word in pd.unique(present).tolist():
        if word.strip() and read_number(word.strip(), dec) is None:
            if is_number(word):
                advice = 'Give the decimal mark, as dec="," or dec="."'
            elif _DRESSED.fullmatch(word):
                advice = "Write the numbers plainly"
            else:
                advice = "Correct it, or add it to na_strings if it means missing"
            row = np.argmax(text == word) + 1
            return f"is text, not numbers, as it holds {word!r:.40} in row {row}. {advice}."
    return None


def _misspelt_label(text: Vector) -> str | None:
    """If among a few labels one differs from another only in case or a full stop, which."""
    if len(pd.unique(text[:1000])) > 50 or len(labels := pd.unique(text.dropna())) > 50:
        return None
    seen: dict[str, str] = {}
    for label in labels:
        key = unicodedata.normalize("NFKC", label).casefold().removesuffix(".")
        if len(key) > 2 and seen.setdefault(key, label) != label:
            return f"holds both {seen[key]!r:.40} and {label!r:.40}, which are different levels."
    return None


def _total_row(columns: list[Vector]) -> str | None:
    """The label of a last row that adds up the others."""
    last = [column[-1] for column in columns if len(column) > 2]
    label = next((word for word in last if isinstance(word, str) and _TOTAL.fullmatch(word)), None)
    for column in columns if label else ():
        if column.dtype.kind in "if":
            values = pd.Series(column).to_numpy(np.float64, na_value=np.nan)
            with np.errstate(all="ignore"):
                if values[-1] and np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-3):
                    return label
    return None


def doubts(columns: list[tuple[str, Vector]], dec: str | None) -> Iterator[str]:
    """A sentence on each slip in these columns."""
    for name, column in columns:
        if column.dtype == "str" and (doubt := _stray_word(column, dec) or _misspelt_label(column)):
            yield f"the column '{name}' {doubt}"
    if label := _total_row([column for _, column in columns]):
        rows = len(columns[0][1]) - 1
        yield (
            f"the last row, '{label}', is the sum of the others, and a model would count it as "
            f"a case. Delete it, or pass nrows={rows}."
        )
