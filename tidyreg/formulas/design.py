"""The model matrix. It is kept as its variables, and written out a block of rows at a time."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.options import settings
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, DataError, suggestion, warn
from tidyreg.formulas.contrasts import Coding, coding, stored_choice
from tidyreg.formulas.frame import ModelFrame
from tidyreg.formulas.limits import check_size
from tidyreg.formulas.stored import carried_choice
from tidyreg.formulas.terms import Terms
from tidyreg.formulas.variables import Names, Shape, Variable, check_not_numbers
from tidyreg.syntax import tree

Part = tuple[int, Coding | None]
"""A variable within a term: its position and, for a factor, its coding there."""

_BLOCK_CELLS = 3 * 2**15  # 768 KiB, which stays in the processor's cache.


@dataclass(eq=False)
class Layout:
    """Which columns the terms give. It holds no rows, and serves new data too.

    `assign` numbers each column's term from 1, with 0 for the intercept, as R does.
    """

    terms: Terms
    shapes: dict[int, Shape]
    contrasts: dict[str, Any]
    parts: list[list[Part]]
    spans: list[slice]
    names: Names
    assign: list[int]


@dataclass(eq=False)
class Design:
    """A layout with the numbers or level codes of each variable, by position.

    In new data, `gaps` are the factors with a missing level, whose terms are NaN in those rows.
    """

    layout: Layout
    values: dict[int, Any]
    rows: int
    gaps: frozenset[int] = frozenset()

    @property
    def width(self) -> int:
        return len(self.layout.names)

    @property
    def intercept(self) -> bool:
        return self.layout.terms.intercept

    def fill(self, out: Floats, rows: slice) -> None:
        """Write those rows into the first columns of `out`."""
        if self.intercept:
            out[:, 0] = 1
        for parts, span in zip(self.layout.parts, self.layout.spans, strict=True):
            variable, code = parts[0]
            if len(parts) == 1 and code is None and span.stop - span.start == 1:
                out[:, span.start] = self.values[variable][rows]
                continue
            product = _columns(self.values[variable][rows], code)
            for variable, code in parts[1:]:  # The first variable's columns change fastest.
                right = _columns(self.values[variable][rows], code)
                product = np.multiply(right[:, None], product, dtype=float).reshape(-1, len(out))
            out[:, span] = product.T
            for variable in self.gaps.intersection(variable for variable, _ in parts):
                out[self.values[variable][rows] < 0, span] = np.nan

    def matrix(self) -> Floats:
        out = np.empty((self.rows, self.width), order="F")
        for rows in row_blocks(self.rows, self.width):
            self.fill(out[rows], rows)
        return out


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    size = max(_BLOCK_CELLS // (width + 1), 2 * width, 2048)
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def _columns(values: Any, code: Coding | None) -> Any:
    """The variable's columns, as the rows of an array."""
    if code is None:
        return np.atleast_2d(values.T)
    if code.matrix is not None:
        return code.matrix.T.take(values, axis=1)
    wanted = np.arange(code.skipped, code.skipped + len(code.endings), dtype=values.dtype)
    return values == wanted[:, None]


def build_design(
    frame: ModelFrame, contrasts: Mapping[str, Any] | None = None, drop_levels: bool = True
) -> Design:
    """The model matrix of the frame. `contrasts` is the argument of `lm`."""
    terms, rows = frame.terms, len(frame)
    values, shapes = {}, {}
    for position in terms.used:
        values[position], shapes[position] = frame.variables[position].encoded(drop_levels)
    choices = _choices(frame, shapes, contrasts)
    forms = tuple(
        (position, shape.levels, shape.columns, choices.get(terms.names[position]))
        for position, shape in shapes.items()
        if shape.levels or shape.columns
    )
    by_name = all(isinstance(choice, str) for choice in choices.values())
    columns = (_columns_of if by_name else _columns_of.__wrapped__)(terms, forms, rows)
    return Design(Layout(terms, shapes, choices, *columns), values, rows)


@lru_cache(maxsize=128)
def _columns_of(
    terms: Terms, forms: tuple[tuple[int, Names | None, Names | None, Any], ...], rows: int
) -> tuple[list[list[Part]], list[slice], Names, list[int]]:
    """The parts and span of each term, and the name and term of each column.

    A factor takes contrasts where the term's margin is in the model, and else all its dummies.
    Without an intercept, the first factor takes all its dummies too. `forms` has the position,
    levels, column names and contrasts of each factor and matrix.
    """
    by_position = {position: form for position, *form in forms}
    names, assign = (["(Intercept)"], [0]) if terms.intercept else ([], [])
    needs_level = not terms.intercept
    parts: list[list[Part]] = []
    spans = []
    for number, term in enumerate(terms.terms):
        parts.append([])
        endings = []
        for position in term:
            (levels, columns, choice), code = by_position.get(position, (None,) * 3), None
            if levels and (needs_level or not terms.has_margin(number, position)):
                code, needs_level = Coding(list(levels)), False
            elif levels:
                code = coding(terms.names[position], list(levels), choice)
            parts[-1].append((position, code))
            own = code.endings if code else columns or [""]
            endings.append([terms.labels[position] + ending for ending in own])
        spans.append(slice(len(names), len(names) + math.prod(map(len, endings))))
        advice = " Is it an identifier, or numbers read as text?"
        check_size(f"the term {terms.term_labels[number]}", rows, spans[-1].stop, advice)
        names += [":".join(pieces[::-1]) for pieces in itertools.product(*endings[::-1])]
        assign += [number + 1] * (len(names) - len(assign))
    return parts, spans, tuple(names), assign


def _choices(
    frame: ModelFrame, shapes: dict[int, Shape], asked: Mapping[str, Any] | None
) -> dict[str, Any]:
    """The contrasts of each factor: as asked, or as stored with the data, or the default."""
    asked = {} if asked is None else asked
    if not hasattr(asked, "keys"):
        raise ArgumentError('contrasts must be a dict, such as {"group": "contr.sum"}.')
    choices = {}
    for position, shape in shapes.items():
        if shape.levels is None:
            continue
        variable = frame.variables[position]
        if len(shape.levels) < 2:
            raise DataError(
                f"'{variable.name}' has only one level ({shape.levels[0]}) in the rows in use, "
                "and a factor needs two or more."
            )
        bare = isinstance(frame.terms.variables[position], tree.Name)
        if bare and shape.kind == "character":
            check_not_numbers(variable, shape.levels)
        default = settings.contrasts[bool(shape.kind == "factor" and variable.value.ordered)]
        data = frame.scope.data if bare and frame.scope.has_column(variable.name) else None
        stored = _carried(variable, shape.levels)
        stored = _stored(variable, shape.levels, data) if stored is None else stored
        choices[variable.name] = asked.get(variable.name, default if stored is None else stored)
    for name in asked:
        if name not in choices:
            advice = suggestion(str(name), choices)
            raise ArgumentError(
                f"contrasts names '{name}', which is no factor of the model.{advice}"
            )
    return choices


def _carried(variable: Variable, levels: Names) -> Any:
    if "contr" not in variable.replay:
        return None
    if len(levels) == len(variable.value.categories):
        return carried_choice(list(levels), **variable.replay)
    warn(f"contrasts dropped from factor {variable.name} due to missing levels")
    return None


def _stored(variable: Variable, levels: Names, data: pd.DataFrame | None) -> Any:
    stored = variable.contrasts
    if data is not None:
        stored = data.attrs.get(marks.CONTRASTS, {}).get(variable.name)
    if stored is None or variable.kind != "factor":
        return None
    if stored["levels"] == list(levels):
        return stored_choice(stored)
    if stored["levels"] == variable.value.categories.tolist():
        warn(f"contrasts dropped from factor {variable.name} due to missing levels")
    return None
