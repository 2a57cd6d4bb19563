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


def stray_words(text: Vector, dec: str | None) -> str | None:
    """If the column is numbers but for a few words, or numbers in disguise, what to say of it."""
    present = text.dropna()
    sample = present[:: len(present) // _SAMPLE + 1].tolist()
    numeric = [word for word in sample if is_number(word) or _DRESSED.fullmatch(word)]
    many = len(set(numeric)) >= min(10, max(3, len(sample) / 2))
    plain = sum(read_number(word, dec) is not None for word in numeric)
    mostly = len(numeric) >= 0.8 * len(sample) and (many or plain >= 0.8 * len(sample))
    if not (numeric and (mostly or (many and len(set(sample) - set(numeric)) <= 2))):
        return None
    for word in pd.unique(present):
        if word.strip() and read_number(word.strip(), dec) is None:
            row = int(np.argmax(text == word)) + 1
            if is_number(word):
                advice = 'Give the decimal mark, as dec="," or dec="."'
            elif _DRESSED.fullmatch(word):
                advice = "Write the numbers plainly"
            else:
                advice = "Correct it, or add it to na_strings if it means missing"
            return (
                f"is read as text, not numbers, for it holds {word!r:.40} in row {row}. {advice}."
            )
    return None


def misspelt_label(text: Vector) -> str | None:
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
        if column.dtype == "str" and (doubt := stray_words(column, dec) or misspelt_label(column)):
            yield f"the column '{name}' {doubt}"
    if label := _total_row([column for _, column in columns]):
        rows = len(columns[0][1]) - 1
        yield (
            f"the last row, '{label}', is the sum of the others, and a model would count it as "
            f"a case. Delete it, or pass nrows={rows}."
        )
