"""`aes()`: mappings written in R, and their values on a layer's data."""

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any, Self

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine.mapping import Environment

from tidyreg.base.collation import collation_key
from tidyreg.base.evaluate import evaluate, parse_cached
from tidyreg.base.factors import as_factor
from tidyreg.base.scope import Scope, Variables, caller_variables, column, snapshot
from tidyreg.base.vectors import Vector, as_double, as_vector, kind
from tidyreg.errors import RSyntaxError
from tidyreg.syntax import deparse, tree

_SYNONYMS = {
    "col": "color",
    "fg": "color",
    "bg": "fill",
    "pch": "shape",
    "cex": "size",
    "lty": "linetype",
    "lwd": "linewidth",
    "srt": "angle",
    "hjust": "ha",
    "vjust": "va",
}
_DOTTED = re.compile(r"\.\.([A-Za-z._]\w*)\.\.")


def standard_names(named: Mapping[str, Any]) -> dict[str, Any]:
    """Aesthetics under plotnine's names, whichever of R's spellings they came in."""
    return {
        _SYNONYMS.get(name, name.replace("colour", "color")): value for name, value in named.items()
    }


class Expression(str):
    """R source and the variables that its writer could see. As text it is its label.

    A variable keeps the value that it had then, so a loop can make a layer for each of its values.
    """

    source: str
    variables: ChainMap[str, Any]

    def __new__(cls, source: str, variables: Variables) -> Self:
        node = parsed(source)
        label = node.name if isinstance(node, tree.Name) else deparse(node) if node else source
        self = super().__new__(cls, label)
        names = (
            [part.name for part in tree.walk(node) if isinstance(part, tree.Name)] if node else []
        )
        kept = {name: snapshot(variables[name]) for name in names if name in variables}
        for name in names:  # So that plotnine's habit of writing np.log(x) goes on working.
            module, _, member = name.partition(".")
            if isinstance(found := variables.get(module), ModuleType) and hasattr(found, member):
                kept[name] = getattr(found, member)
        self.source, self.variables = source, ChainMap(kept, variables)  # type: ignore[arg-type]
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Expression, (self.source, self.variables.maps[0])

    def on(self, data: pd.DataFrame) -> Vector:
        """Its value. A column whose name is the whole text needs no backticks."""
        if self.source in data.columns:
            return column(data, self.source)
        scope = Scope(data if len(data.columns) else None, self.variables)
        return as_vector(evaluate(self.source, scope), self.source)


def parsed(source: str) -> tree.Node | None:
    """None for text that is not R, which may still be the name of a column."""
    try:
        return parse_cached(source)
    except RSyntaxError:
        return None


class aes(p9.aes):
    """Map columns, or R expressions of them, to aesthetics. R's `aes()`.

    A name is looked up in the data and then among your variables. Vectors are taken as they are.
    A computed variable is `"after_stat(density)"`, `"..density.."` or `after_stat("density")`.

    >>> aes("log(hp)", "mpg^2", colour="factor( cyl )")
    {'x': 'log(hp)', 'y': 'mpg^2', 'color': 'factor(cyl)'}
    """

    def __init__(self, x: Any = None, y: Any = None, **aesthetics: Any) -> None:
        variables = caller_variables()
        positions = {name: value for name, value in (("x", x), ("y", y)) if value is not None}
        for name, value in standard_names(positions | aesthetics).items():
            self[name] = _quoted(value, variables)

    def copy(self) -> "aes":
        return aes(**self)


def _quoted(value: Any, variables: Variables) -> Any:
    if isinstance(value, p9.stage):
        parts = (value.start, value.after_stat, value.after_scale)
        return p9.stage(*(_expression(part, variables) for part in parts))
    if not isinstance(value, str) or isinstance(value, Expression):
        return value
    node = parsed(value)
    if node is None or not any(map(_stage, tree.walk(node))):
        return None if value == "NULL" else Expression(value, variables)
    stage = next(filter(None, map(_stage, tree.walk(node))))
    return p9.stage(**{stage: Expression(deparse(tree.substitute(node, _unmarked)), variables)})


def _expression(value: Any, variables: Variables) -> Any:
    return Expression(value, variables) if type(value) is str else value


def _stage(node: tree.Node) -> str | None:
    """Which later stage the node refers to, if it is a marker such as `after_stat(...)`."""
    if isinstance(node, tree.Name):
        return "after_stat" if _DOTTED.fullmatch(node.name) else None
    if isinstance(node, tree.Call) and len(node.arguments) == 1:
        name = tree.called_name(node)
        return "after_stat" if name == "stat" else name if name in vars(p9.stage()) else None
    return None


def _unmarked(node: tree.Node) -> tree.Node | None:
    if not _stage(node):
        return None
    if isinstance(node, tree.Call):
        return node.arguments[0].value
    return tree.Name(deparse(node)[2:-2])


class REnvironment(Environment):
    """Has plotnine compute our expressions as R, and leaves those of its own `aes` to it."""

    def with_outer_namespace(self, outer_namespace: Any) -> "REnvironment":
        return REnvironment([*self.namespaces, outer_namespace])

    def eval(self, expr: str, inner_namespace: Any = None) -> Any:
        if not isinstance(expr, Expression):
            return super().eval(expr, inner_namespace)
        value = expr.on(inner_namespace.rename(columns={"color": "colour"}))
        return value[0] if len(value) == 1 else value


def for_scale(vector: Vector) -> Vector:
    """Text and logicals as factors, and every missing number as NaN."""
    found = kind(vector)
    if found in ("character", "logical"):
        return as_factor(vector)
    return (
        as_double(vector) if found == "integer" and not isinstance(vector, np.ndarray) else vector
    )


def shared_levels(factors: Sequence[pd.Series], were_text: bool, drop: bool) -> list[str]:
    """The levels of factors that share a scale: sorted for text, and otherwise as they come."""
    levels = dict.fromkeys(level for values in factors for level in values.cat.categories)
    used = {level for values in factors for level in values.unique()} if drop else levels
    kept = [level for level in levels if level in used]
    return sorted(kept, key=collation_key) if were_text else kept
