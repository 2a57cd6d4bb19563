"""New data, read through the bases and levels of a fit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.evaluate import evaluate, parse_cached
from tidyreg.base.frames import as_frame
from tidyreg.base.scope import Scope
from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError, suggestion
from tidyreg.formulas.design import Design, Layout
from tidyreg.formulas.frame import ModelFrame, total_offset
from tidyreg.formulas.variables import Variable
from tidyreg.syntax import deparse, tree


@dataclass(frozen=True, eq=False)
class NewData:
    design: Design
    offset: Floats | None
    index: pd.Index


def read_new(frame: ModelFrame, layout: Layout, newdata: Any, offset: Any = None) -> NewData:
    """`offset` is the argument of that name that the fit was given."""
    data = as_frame(newdata, "newdata")
    scope, terms = Scope(data, frame.scope.used), frame.terms
    values = {}
    for position, shape in layout.shapes.items():
        node, name = terms.variables[position], terms.names[position]
        values[position] = new_variable(frame, scope, node, name, shape.replay).encoded_like(shape)
    gaps = frozenset(i for i, s in layout.shapes.items() if s.levels and (values[i] < 0).any())
    offsets = [terms.variables[position] for position in terms.offsets]
    if "(offset)" in frame.extras:
        if not isinstance(offset, str):
            raise DataError(
                "The fit's offset was given as a vector, so new data has none. "
                'Give it as text, such as offset="log(n)", and put its columns in newdata.'
            )
        offsets.append(parse_cached(offset))
    parts = [new_variable(frame, scope, node, deparse(node), {}) for node in offsets]
    return NewData(Design(layout, values, len(data), gaps), total_offset(parts), data.index)


def new_variable(
    frame: ModelFrame, scope: Scope, node: tree.Node, name: str, replay: dict[str, Any]
) -> Variable:
    """Constants come from the time of the fit, but whatever had a value a row must be new."""
    needed = [node.name] if isinstance(node, tree.Name) else tree.variable_names(node)
    for word in needed:
        if not scope.has_column(word) and _had_rows(frame, word):
            advice = suggestion(word, scope.columns)
            raise DataError(f"newdata lacks the column '{word}', which the model uses.{advice}")
    rows = len(scope.data) if scope.data is not None else 0
    variable = None
    if any(map(scope.has_column, needed)):
        replayed = replay if isinstance(node, tree.Call) and tree.called_name(node) != "I" else {}
        variable = Variable.of(name, evaluate(node, scope, **replayed))
        columns = [word for word in needed if scope.has_column(word)]
        if not variable.unit and any(scope.value(word).dtype.kind in "mM" for word in columns):
            variable = _in_units_of_the_fit(frame, scope, columns, node, name, replayed)
    if variable is None or len(variable.value) != rows:
        raise DataError(
            f"'{name}' does not take its values from newdata. "
            'Fit the model with plain column names and data=, as in lm("y ~ x", data=d).'
        )
    return variable


def _in_units_of_the_fit(
    frame: ModelFrame,
    scope: Scope,
    columns: list[str],
    node: tree.Node,
    name: str,
    replay: dict[str, Any],
) -> Variable:
    """Times take their unit from their values, so new ones are computed below those of the fit."""
    kept = Scope(frame.scope.data, frame.scope.used)
    old, new = (as_frame({word: side.value(word) for word in columns}) for side in (kept, scope))
    before, both = (
        Variable.of(name, evaluate(node, Scope(data, kept.variables), **replay))
        for data in (old, pd.concat([old, new]))
    )
    if not pd.DataFrame(before.value).equals(pd.DataFrame(both.value[: len(old)])):
        raise DataError(
            f"The times in newdata change the unit or the origin of '{name}'. "
            "Turn them into numbers before fitting."
        )
    return both.rows(np.arange(len(old), len(both.value)))


def _had_rows(frame: ModelFrame, name: str) -> bool:
    if frame.scope.has_column(name):
        return True
    value = Scope(None, frame.scope.used).value(name)
    rows = len(frame.source_index)
    return not isinstance(value, pd.DataFrame) and np.shape(value)[:1] == (rows,) and rows > 1
