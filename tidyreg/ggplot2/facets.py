"""Facets by R formulas and expressions."""

from inspect import signature
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine.mapping import Environment

from tidyreg.base.factors import as_factor
from tidyreg.base.scope import caller_variables
from tidyreg.ggplot2.mapping import Expression, parsed, shared_levels
from tidyreg.ggplot2.registry import check_arguments, plain
from tidyreg.syntax import deparse, tree

_ROW = " row"


def vars_(*variables: str) -> list[str]:
    """The columns or expressions to facet by. R's `vars()`.

    >>> vars_("cyl", "hp > 100")
    ['cyl', 'hp > 100']
    """
    return list(variables)


def _sides(facets: Any) -> tuple[list[Expression], list[Expression]]:
    """The variables before and after the `~`. Without a `~` they all come before."""
    sources: list[Any] = [[] if facets is None else plain(facets), []]
    if isinstance(facets, str):
        match parsed(facets):
            case tree.Binary("~", left, right):
                sources = [_terms(left), _terms(right)]
            case tree.Unary("~", right):
                sources = [[], _terms(right)]
            case tree.Call(tree.Name("vars"), arguments):
                sources[0] = [deparse(argument.value) for argument in arguments if argument.value]
            case _:
                sources[0] = [facets]
    variables = caller_variables()
    before, after = ([Expression(s, variables) for s in side if s != "."] for side in sources)
    return before, after


def _terms(node: tree.Node) -> list[str]:
    terms = []
    while isinstance(node, tree.Binary) and node.operator in "+*":
        terms.append(deparse(node.right))
        node = node.left
    return [deparse(node), *reversed(terms)]


class _NothingElse(Environment):
    """Tells plotnine that a layer lacks a variable, where it would try the name as Python."""

    def with_outer_namespace(self, outer_namespace: Any) -> Environment:
        return self

    def eval(self, expr: str, inner_namespace: Any = None) -> Any:
        raise NameError(expr)


class _Facets:
    """Shows plotnine each layer's facet variables only, computed and made into factors."""

    expressions: list[Expression]
    environment: Environment

    def __init__(self, *variables: list[Expression], **arguments: Any) -> None:
        check_arguments(type(self).__name__, arguments, signature(super().__init__).parameters)
        self.expressions = [expression for side in variables for expression in side]
        super().__init__(*(list(map(str, side)) for side in variables), **arguments)

    def _values(self, data: pd.DataFrame) -> pd.DataFrame:
        values = {}
        for expression in filter(lambda found: _applies(found, data), self.expressions):
            levels = as_factor(expression.on(data))
            if levels.isna().any():
                levels = levels.set_categories(dict.fromkeys([*levels.categories, "NA"])).fillna(
                    "NA"
                )
            values[str(expression)] = levels
        return pd.DataFrame(values, data.index)

    def compute_layout(self, data: list[pd.DataFrame]) -> pd.DataFrame:
        self.environment = _NothingElse([])
        frames = [self._values(frame) for frame in data]
        for expression in self.expressions:
            having = [frame for frame in frames if expression in frame]
            if not having:
                expression.on(data[0])  # For its error, which names the columns that there are.
            levels = shared_levels([f[expression] for f in having], were_text=False, drop=False)
            for frame in having:
                frame[expression] = frame[expression].cat.set_categories(levels)
        return super().compute_layout(frames)  # type: ignore[misc]

    def map(self, data: pd.DataFrame, layout: pd.DataFrame) -> pd.DataFrame:
        values = self._values(data).assign(**{_ROW: np.arange(len(data))})
        placed = super().map(values, layout)  # type: ignore[misc]
        return data.iloc[placed[_ROW]].reset_index(drop=True).assign(PANEL=placed["PANEL"].array)


def _applies(expression: Expression, data: pd.DataFrame) -> bool:
    """A layer that has none of the columns appears in every panel."""
    names = tree.variable_names(node) if (node := parsed(expression.source)) else []
    return any(name in data.columns for name in (expression.source, *names))


class facet_wrap(_Facets, p9.facet_wrap):
    """A panel for each value, wrapped into rows: `facet_wrap("~ cyl")`. R's `facet_wrap()`."""

    def __init__(self, facets: Any, nrow: Any = None, ncol: Any = None, **arguments: Any) -> None:
        before, after = _sides(facets)
        super().__init__(before + after, nrow=nrow, ncol=ncol, **arguments)


class facet_grid(_Facets, p9.facet_grid):
    """Panels in rows and columns: `facet_grid("am ~ cyl")`. R's `facet_grid()`."""

    def __init__(self, rows: Any = None, cols: Any = None, **arguments: Any) -> None:
        down, across = _sides(rows)
        across += [expression for side in _sides(cols) for expression in side]
        super().__init__(down, across, **arguments)
