"""The samples of a test, given as vectors or by a formula."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tidyreg.base.calls import Call
from tidyreg.base.evaluate import evaluate, parse_cached
from tidyreg.base.factors import factor
from tidyreg.base.frames import as_frame
from tidyreg.base.scope import Scope, caller_variables
from tidyreg.base.vectors import Floats, Vector, as_vector, numeric
from tidyreg.errors import ArgumentError, DataError, FormulaError
from tidyreg.formulas.frame import subset_rows
from tidyreg.syntax import deparse, tree


class Samples(NamedTuple):
    """One or two samples, which may hold NaN. `groups` are the levels that they were split by."""

    x: Floats
    y: Floats | None
    name: Callable[[], str]
    groups: list[str] | None = None
    paired: bool = False


class Groups(NamedTuple):
    """Two or more samples by their level, with no missing values."""

    samples: dict[str, Floats]
    name: Callable[[], str]


def read_samples(
    call: Call, x: Any, y: Any, formula: Any, data: Any, subset: Any, *, grouped: bool
) -> Samples:
    """The samples in a test's arguments, where `x` and `y` may stand for `formula` and `data`.

    Its formula is `response ~ group` if `grouped`, and otherwise `~ x + y`.
    """
    positional = [value for value in (x, y) if value is not None]
    if formula is None and isinstance(x, str):
        formula = positional.pop(0)
    if formula is None:
        if x is None or data is not None or subset is not None:
            raise ArgumentError(f"{call.function}() takes vectors, or a formula and its data.")
        second = None if y is None else numeric(y, "y")
        return Samples(numeric(x), second, lambda: written(call))
    if data is None and positional:
        data = positional.pop(0)
    if positional or not isinstance(formula, str):
        raise ArgumentError(f"{call.function}() takes a formula as text with its data, or vectors.")
    scope = Scope(None if data is None else as_frame(data), caller_variables())
    return _from_formula(parse_cached(formula), scope, subset, grouped)


def written(call: Call) -> str:
    """The arguments as the caller wrote them, for the `data:` line."""
    return " and ".join(call.text(name) for name, value in call.given.items() if value is not None)


def _from_formula(formula: tree.Node, scope: Scope, subset: Any, grouped: bool) -> Samples:
    match formula:
        case tree.Unary("~", tree.Binary("+", first, second)) if not grouped:
            x, y = _variables([first, second], scope, subset, numbers=2)
            return Samples(x, y, lambda: f"{deparse(first)} and {deparse(second)}")
        case tree.Binary(
            "~", tree.Call(tree.Name("Pair"), (one, other)) as pair, tree.Number(1)
        ) if grouped and one.value and other.value:
            x, y = _variables([one.value, other.value], scope, subset, numbers=2)
            return Samples(x, y, lambda: deparse(pair), paired=True)
        case tree.Binary("~", response, tree.Number(1)) if grouped:
            [x] = _variables([response], scope, subset, numbers=1)
            return Samples(x, None, lambda: deparse(response))
        case tree.Binary("~", response, group) if grouped:
            values, by = _variables([response, group], scope, subset, numbers=1)
            by = factor(by)
            if len(by.categories) != 2:
                raise DataError(
                    f"grouping factor must have exactly 2 levels, but {deparse(group)} has "
                    f"{len(by.categories)}. Pick two with subset=."
                )
            x, y = values[by.codes == 0], values[by.codes == 1]
            groups = by.categories.tolist()
            return Samples(x, y, lambda: f"{deparse(response)} by {deparse(group)}", groups)
    form = "response ~ group" if grouped else "~ x + y"
    raise FormulaError(f"The formula must have the form {form}; not {deparse(formula)}.")


def _variables(nodes: list[tree.Node], scope: Scope, subset: Any, numbers: int) -> list[Vector]:
    """Their values in the rows of the subset. The first `numbers` of them must be numeric."""
    columns = []
    for place, node in enumerate(nodes):
        inner = node
        while isinstance(inner, tree.Parenthesised):
            [inner] = tree.children(inner)
        combines = isinstance(inner, tree.Unary | tree.Binary) and inner.operator in "+-*/:^"
        if combines and not (place == 0 and numbers == 1):
            raise FormulaError(f"{deparse(node)} is not one variable. Put arithmetic inside I().")
        convert = numeric if place < numbers else as_vector
        columns.append(convert(evaluate(node, scope), deparse(node)))
    if len(columns[0]) != len(columns[-1]):
        raise DataError(f"variable lengths differ: {' and '.join(map(deparse, nodes))}.")
    if subset is None:
        return columns
    index = pd.RangeIndex(len(columns[0]))
    if scope.data is not None and len(scope.data) == len(index):
        index = scope.data.index
    rows = subset_rows(subset, scope, index)
    return columns if rows is None else [column[rows[rows >= 0]] for column in columns]


def both(samples: Samples) -> tuple[Floats, Floats]:
    if samples.y is None:
        raise ArgumentError("'y' is missing: this test needs two samples.")
    return samples.x, samples.y


def complete_pairs(samples: Samples) -> tuple[Floats, Floats]:
    x, y = both(samples)
    if len(x) != len(y):
        raise DataError(f"'x' and 'y' must have the same length, not {len(x)} and {len(y)}.")
    missing = np.isnan(x) | np.isnan(y)
    return (x[~missing], y[~missing]) if missing.any() else (x, y)


def read_groups(
    call: Call, x: Any, g: Any, data: Any, subset: Any, formula: str | None = None
) -> Groups:
    """The groups in a test's arguments: `x` split by `g`, a list of samples, or `"y ~ group"`."""
    if formula is not None and x is not None:
        raise ArgumentError(f"{call.function}() takes x or formula=, not both.")
    if isinstance(x := formula or x, str):
        if data is not None and g is not None:
            raise ArgumentError(f"{call.function}() takes a formula with its data, or vectors.")
        data = g if data is None else data
        scope = Scope(None if data is None else as_frame(data), caller_variables())
        node = parse_cached(x)
        if not (isinstance(node, tree.Binary) and node.operator == "~"):
            raise FormulaError(f"The formula must have the form response ~ group; not {x}.")
        response, group = tree.children(node)
        values, by = _variables([response, group], scope, subset, numbers=1)
        link = " and " if call.function == "oneway_test" else " by "
        return Groups(split(values, by), lambda: deparse(response) + link + deparse(group))
    if x is None or data is not None or subset is not None:
        raise ArgumentError(f"{call.function}() takes vectors, or a formula and its data.")
    if g is None:
        if not isinstance(x, list | tuple | dict) or any(np.ndim(each) != 1 for each in _items(x)):
            raise ArgumentError(f"{call.function}() needs the groups g, or a list of samples.")
        samples = [numeric(each) for each in _items(x)]
        x, g = np.concatenate(samples), np.repeat(range(len(samples)), list(map(len, samples)))
    return Groups(split(numeric(x), as_vector(g, "g")), lambda: written(call))


def _items(x: Any) -> Any:
    return x.values() if isinstance(x, dict) else x


def split(values: Floats, by: Vector) -> dict[str, Floats]:
    """The values at each level that has any, without the missing ones."""
    if len(values) != len(by):
        raise DataError(f"The values and groups differ in length: {len(values)} and {len(by)}.")
    by = factor(by)
    kept = ~np.isnan(values) & (by.codes >= 0)
    values, codes = values[kept], by.codes[kept]
    if np.isinf(values).any():
        raise DataError("The values to compare must be finite.")
    ends = np.bincount(codes, minlength=len(by.categories)).cumsum()
    parts = np.split(values[np.argsort(codes, kind="stable")], ends[:-1])
    found = {level: part for level, part in zip(by.categories, parts, strict=False) if len(part)}
    if len(found) < 2:
        raise DataError("all observations are in the same group")
    return found
