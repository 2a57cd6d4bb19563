"""One evaluated variable of a formula, in the form that a model matrix needs."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.factors import factor
from tidyreg.base.indexing import take
from tidyreg.base.matrices import REPLAY
from tidyreg.base.operators import as_matrix, is_matrix
from tidyreg.base.threads import dot
from tidyreg.base.vectors import (
    Flags,
    Floats,
    Positions,
    as_double,
    as_vector,
    in_unit,
    is_na,
    kind,
    time_unit,
)
from tidyreg.errors import DataError
from tidyreg.io.doubts import words_among_numbers
from tidyreg.io.numerals import read_number
from tidyreg.syntax import quote_name

Names = tuple[str, ...]

_CATEGORIES = ("factor", "character")
_TIMES = ("date", "datetime")


class Shape(NamedTuple):
    """What a fit remembers of a variable, so that new data can be read alike."""

    kind: str
    levels: Names | None
    columns: Names | None
    replay: dict[str, Any]
    unit: str = ""


_NUMBERS = Shape("double", None, None, {})


@dataclass(slots=True)
class Variable:
    """`value` is an R vector, or a 2-D array whose columns' names end in `columns`."""

    name: str
    value: Any
    kind: str
    columns: Names | None
    replay: dict[str, Any]
    unit: str = ""  # Of times. It is chosen on all rows, so that leaving some out rescales nothing.
    contrasts: dict[str, Any] | None = None  # Those that its frame stores for a factor.

    @classmethod
    def of(cls, name: str, value: Any) -> "Variable":
        if type(value) is np.ndarray and value.ndim == 1 and value.dtype == np.float64:
            return cls(name, value, "double", None, {})
        replay = getattr(value, "attrs", {}).get(REPLAY, {})
        if is_matrix(value):
            columns = getattr(value, "columns", pd.RangeIndex(value.shape[1]))
            return cls(name, as_matrix(value), "matrix", tuple(marks.row_names(columns)), replay)
        if value is None:
            raise DataError(f"'{name}' is NULL, not a vector.")
        vector = as_vector(value, name)
        unit = time_unit(vector) if vector.dtype.kind in "mM" else ""
        stored = getattr(value, "attrs", {}).get(marks.CONTRASTS, {})
        contrasts = stored.get(getattr(value, "name", None))  # For d$f, or a Series taken from d.
        return cls(name, vector, kind(vector), None, replay, unit, contrasts)

    def rows(self, picked: Positions) -> "Variable":
        return replace(self, value=take(self.value, picked))

    def numbers(self, unit: str = "") -> Floats:
        return in_unit(self.value, unit or self.unit) if self.unit else as_double(self.value)

    def is_clean(self) -> bool:
        """Whether nothing is missing or infinite; it may say no for huge numbers too."""
        if self.kind == "double":
            return math.isfinite(dot(self.value, self.value))
        if self.kind == "factor":
            return bool(self.value.codes.min(initial=0) >= 0)
        return not (self.missing().any() or self.is_infinite())

    def missing(self) -> Flags:
        return np.isnan(self.value).any(axis=1) if self.columns else is_na(self.value)

    def is_infinite(self) -> bool:
        return self.kind in ("double", "matrix") and bool(np.isinf(self.value).any())

    def encoded(self, drop_levels: bool = True) -> tuple[Any, Shape]:
        """Numbers, or codes into the levels that are in use."""
        if self.kind == "double" and not self.replay:
            return self.value, _NUMBERS
        levels = None
        if self.kind in _CATEGORIES:
            values, levels = self._levelled(drop_levels)
        elif self.kind == "logical":
            values, levels = np.asarray(self.value, np.int8), ("FALSE", "TRUE")
        else:
            values = self.value if isinstance(self.value, np.ndarray) else self.numbers()
        return values, Shape(self.kind, levels, self.columns, self.replay, self.unit)

    def encoded_like(self, shape: Shape) -> Any:
        """New data in the terms of the fit. A missing level has the code -1."""
        if self.kind != "matrix" and shape.kind != "matrix" and self.missing().all():
            return np.full(len(self.value), -1 if shape.levels else np.nan)
        was, now = _type_name(shape.kind, shape.columns), _type_name(self.kind, self.columns)
        if was != now:
            raise DataError(f"'{self.name}' was {was} in the fit, but is {now} in the new data.")
        if self.kind == "logical":
            return np.nan_to_num(as_double(self.value), nan=-1).astype(np.int8)
        if shape.levels is not None:
            return self._codes(shape.levels)
        return self.numbers(shape.unit)

    def _levelled(self, drop: bool) -> tuple[Any, Names]:
        values = factor(self.value) if self.kind == "character" else self.value
        codes, levels = values.codes, tuple(values.categories.tolist())
        return _in_use(codes, levels) if drop and self.kind == "factor" else (codes, levels)

    def _codes(self, levels: Names) -> Positions:
        codes, found = self._levelled(drop=True)
        position = {level: number for number, level in enumerate(levels)}
        if not position.keys() >= set(
            found
        ):  # The double 100000 is "1e+05", and the integer is not.
            by_value = {read_number(level, "."): number for level, number in position.items()}
            same = ((level, read_number(level, ".")) for level in found)
            position = {
                k: by_value[v] for k, v in same if v and v >= 1e5 and v in by_value
            } | position
        if new := [level for level in found if level not in position]:
            raise DataError(
                f"'{self.name}' has new levels: {_some(new)}. The fit knows {_some(levels)}."
            )
        return np.array([*(position[level] for level in found), -1])[codes]


def _some(levels: Sequence[str]) -> str:
    return ", ".join(levels[:8]) + ", ..." * (len(levels) > 8)


def _type_name(kind: str, columns: Names | None) -> str:
    if columns:
        return f"a matrix of {len(columns)} columns"
    if kind in _CATEGORIES or kind in _TIMES:
        return "a date" if kind in _TIMES else "a factor or text"
    return {"logical": "logical", "difftime": "a time difference"}.get(kind, "numeric")


def _in_use(codes: Any, levels: Names) -> tuple[Any, Names]:
    seen = np.zeros(len(levels) + 1, bool)  # The last place takes the missing ones, coded -1.
    seen[codes] = True
    if np.count_nonzero(seen[:-1]) == len(levels):
        return codes, levels
    renumbered = np.append(np.cumsum(seen[:-1]) - 1, -1)
    return renumbered[codes], tuple(itertools.compress(levels, seen))


def check_not_numbers(variable: Variable, levels: Names, is_response: bool = False) -> None:
    """Refuse text that is numbers but for a few stray words, which R would turn into dummies."""
    if words := words_among_numbers(list(levels), len(variable.value)):
        advice = f" If the values are categories, write factor({quote_name(variable.name)})."
        raise DataError(
            f"'{variable.name}' holds numbers, but also {_some(list(map(repr, words)))}, so it is "
            f"text and not numeric. Correct that, or make it missing.{advice * (not is_response)}"
        )
