"""The many ways in which base graphics takes its x and y: R's `xy.coords`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tidyreg.base.calls import Call
from tidyreg.base.evaluate import evaluate
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.indexing import take
from tidyreg.base.scope import Scope
from tidyreg.base.vectors import Floats, Vector, as_double, as_vector, kind
from tidyreg.errors import ArgumentError, DataError, FormulaError
from tidyreg.formulas.frame import subset_rows
from tidyreg.formulas.terms import has_dot, terms_of
from tidyreg.graphics.par import Par, graphical, on_rows
from tidyreg.printing.render import render


@dataclass(eq=False, repr=False)
class Curve:
    """Points to be joined, as `lowess` returns them. It prints as R's list does."""

    x: Floats
    y: Floats

    def __repr__(self) -> str:
        return render({"x": self.x, "y": self.y})


class Column(NamedTuple):
    """An R vector and what to call it on an axis."""

    name: str
    values: Vector

    @property
    def is_grouping(self) -> bool:
        return kind(self.values) in ("factor", "character")

    def numbers(self) -> Floats:
        """Codes for a factor, and days or seconds for times."""
        if kind(self.values) == "character":
            raise DataError(f"'{self.name}' is text. To plot its groups, make it a factor.")
        return as_double(self.values)


def columns_of(frame: Any) -> list[Column]:
    """Those of a frame, or of a matrix, whose columns are numbered if they have no names."""
    if isinstance(frame, np.ndarray):
        frame = pd.DataFrame(frame, columns=np.arange(1, frame.shape[1] + 1))
    return [Column(str(name), as_vector(v, str(name))) for name, v in as_frame(frame).items()]


def is_table(value: Any) -> bool:
    """Whether it has rows and columns."""
    return is_frame(value) or (isinstance(value, np.ndarray) and value.ndim == 2)


def xy_columns(call: Call, x: Any, y: Any) -> tuple[Column, Column]:
    """Two vectors; or a curve, the first two columns of a table, or one vector by its index."""
    name = call.text("x")
    if y is not None:
        pair = Column(name, as_vector(x, "x")), Column(call.text("y"), as_vector(y, "y"))
    elif isinstance(x, Curve) or (isinstance(x, Mapping) and {"x", "y"} <= x.keys()):
        fields = x if isinstance(x, Mapping) else vars(x)
        across, up = (Column(f"{name}${side}", as_vector(fields[side])) for side in "xy")
        pair = across, up
    elif is_table(x) and len(columns := columns_of(x)) > 1:
        pair = columns[0], columns[1]
    elif is_time_series(x):
        pair = Column("Time", as_vector(x.index)), Column(name, as_vector(x))
    else:
        values = as_vector(x, "x")
        pair = Column("Index", np.arange(1.0, len(values) + 1)), Column(name, values)
    check_lengths(list(pair))
    return pair


def is_time_series(value: Any) -> bool:
    """Whether it is one of R's `ts` objects, as `data` and `load` return them."""
    return isinstance(value, pd.Series) and value.index.name == "time"


def coordinates(call: Call, x: Any, y: Any) -> Curve:
    return Curve(*(column.numbers() for column in xy_columns(call, x, y)))


def check_lengths(columns: list[Column]) -> None:
    for column in columns:
        if len(column.values) != len(columns[0].values):
            raise DataError(
                f"The lengths differ: '{columns[0].name}' has {len(columns[0].values)} values and "
                f"'{column.name}' has {len(column.values)}."
            )


class Variables(NamedTuple):
    """A formula's response, if it has one, and its other variables, with the styles of the rows."""

    response: Column | None
    others: list[Column]
    par: Par


def read_formula(
    function: str, formula: str, data: Any, subset: Any, given: Par, *taken: str
) -> Variables:
    """Rows with missing values stay. Styles with a value for each row follow `subset`."""
    scope = Scope.of_caller(data)
    terms = terms_of(
        formula, tuple(scope.columns) if has_dot(formula) and data is not None else None
    )
    if not terms.used:
        raise FormulaError(f'{function}() needs a variable to the right of ~ in "{formula}".')
    columns = [
        Column(terms.names[i], as_vector(evaluate(terms.variables[i], scope), terms.names[i]))
        for i in [0] * terms.has_response + sorted(terms.used)
    ]
    check_lengths(columns)
    par, length = graphical(function, given, *taken), len(columns[0].values)
    if (
        subset is not None
        and (rows := subset_rows(subset, scope, pd.RangeIndex(length))) is not None
    ):
        rows = rows[rows >= 0]
        columns = [Column(name, take(values, rows)) for name, values in columns]
        by_row = {name: value for name, value in par.items() if np.size(value) == length}
        par |= on_rows(by_row, length, rows)
    return Variables(columns.pop(0) if terms.has_response else None, columns, par)


def check_no_data(function: str, data: Any, subset: Any) -> None:
    if data is not None or subset is not None:
        raise ArgumentError(
            f'{function}() takes data= and subset= only with a formula, as "y ~ x".'
        )


def places(value: Any, name: str) -> Floats:
    return Column(name, as_vector(value, name)).numbers()


def layer_coordinates(
    call: Call, x: Any, y: Any, data: Any, subset: Any, par: Par, *taken: str
) -> tuple[Curve, Par]:
    """The coordinates and parameters of a layer that also takes a formula and its data."""
    if not isinstance(x, str):
        check_no_data(call.function, data, subset)
        return coordinates(call, x, y), graphical(call.function, par, *taken)
    if y is not None and data is not None:
        raise ArgumentError(f"{call.function}() of a formula takes its data once, and no y.")
    found = read_formula(call.function, x, y if data is None else data, subset, par, *taken)
    if found.response is None or len(found.others) != 1:
        raise FormulaError(f'{call.function}() needs a formula like "y ~ x", not "{x}".')
    return Curve(found.others[0].numbers(), found.response.numbers()), found.par
