"""Expand the right side of a formula into terms."""

from functools import cache
from typing import Any

from tidyreg.base.options import settings
from tidyreg.errors import FormulaError, LimitError
from tidyreg.syntax import deparse, tree

MAX_TERMS = 10_000
OPERATORS = frozenset({"+", "-", "*", ":", "/", "^", "%in%"})

Term = tuple[int, ...]
"""The positions of a term's variables, in rising order."""


class Expansion:
    """Notes the variables in order of first appearance, and whether there is an intercept."""

    def __init__(self) -> None:
        self.positions: dict[str, int] = {}
        self.nodes: list[tree.Node] = []
        self.intercept = True

    def variable(self, node: tree.Node) -> int:
        position = self.positions.setdefault(
            deparse(node, scipen=settings.scipen, integer=""), len(self.nodes)
        )
        if position == len(self.nodes):
            self.nodes.append(node)
        return position

    def terms(self, node: tree.Node, adding: bool = True) -> list[Term]:
        """`adding` is false under a minus sign, where `1` removes the intercept and `0` adds it."""
        links = []
        while isinstance(node, tree.Binary) and node.operator in OPERATORS:
            links.append(node)
            node = node.left
        terms = self.operand(node, adding)
        for link in reversed(links):
            if link.operator == "^":
                terms = _power(terms, link.right)
                continue
            right = self.terms(link.right, adding != (link.operator == "-"))
            if link.operator == "+":
                terms += right
            else:
                terms = _combine(link.operator, terms, right)
        return _distinct(terms)

    def operand(self, node: tree.Node, adding: bool) -> list[Term]:
        match node:
            case tree.Parenthesised(inner) | tree.Unary("+", inner):
                return self.terms(inner, adding)
            case tree.Unary("-", inner):
                self.terms(inner, not adding)
            case tree.Number(1) | tree.Constant("TRUE"):
                self.intercept = adding
            case tree.Number(0) | tree.Constant("FALSE"):
                self.intercept = not adding
            case tree.Constant("NULL"):
                pass
            case tree.Number() | tree.Constant():
                raise FormulaError(
                    f"The number {deparse(node)} cannot be a term. "
                    "Put arithmetic inside I(), as in y ~ I(2 * x)."
                )
            case tree.String(text):
                raise FormulaError(f"Quote a name in a formula with backticks: `{text}`.")
            case tree.Binary("~") | tree.Unary("~"):
                raise FormulaError("A formula has only one ~.")
            case _:
                return [(self.variable(node),)]
        return []


def _distinct(terms: list[Term]) -> list[Term]:
    terms = list(dict.fromkeys(terms))
    if len(terms) > MAX_TERMS:
        raise _too_many()
    return terms


def _too_many() -> LimitError:
    return LimitError(f"The formula expands to more than {MAX_TERMS:,} terms.")


@cache
def _formulaic_operators() -> dict[str, Any]:
    """Imported on first use, since a plain sum of variables needs none of it."""
    from formulaic.parser import DefaultOperatorResolver

    binary = (operator for operator in DefaultOperatorResolver().operators if operator.arity == 2)
    return {operator.symbol: operator for operator in binary}


def _combine(operator: str, left: list[Term], right: list[Term]) -> list[Term]:
    from formulaic.parser import types

    if not left or not right:
        return [] if operator == ":" else left
    if operator == "%in%":
        operator, right = ":", [tuple({position for term in right for position in term})]
    if operator in "*:" and len(left) * len(right) > 10 * MAX_TERMS:
        raise _too_many()
    sides = (
        types.OrderedSet(types.Term(types.Factor(str(v)) for v in term) for term in side)
        for side in (left, right)
    )
    combined = _formulaic_operators()[operator].to_terms(*sides)
    return _distinct([tuple(sorted(int(f.expr) for f in term.factors)) for term in combined])


def _power(terms: list[Term], exponent: tree.Node) -> list[Term]:
    if not (isinstance(exponent, tree.Number) and exponent.value.real >= 2):
        raise FormulaError(
            f"^{deparse(exponent)} cannot cross terms: that takes a whole number from 2 up. "
            "For a power of a variable, write I(x^2)."
        )
    crossed = terms = _distinct(terms)
    for _ in range(int(min(exponent.value.real, len(terms))) - 1):
        crossed = _combine(":", terms, crossed)
    return crossed
