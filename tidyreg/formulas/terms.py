"""What a formula says before any data is read: R's `terms`, and `update` of a formula."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, reduce

from tidyreg.base.evaluate import parse_cached
from tidyreg.base.lazy import lazy
from tidyreg.base.options import settings
from tidyreg.errors import ArgumentError, DataError, FormulaError
from tidyreg.formulas.algebra import OPERATORS, Expansion, Term
from tidyreg.syntax import deparse, tree

_ONE = tree.Number(1.0)


class Formula(str):
    """A formula's text in R's spelling. It prints as R prints a formula, with no quotes."""

    def __repr__(self) -> str:
        return deparse(parse_cached(self), 60, settings.scipen)


@dataclass(frozen=True, eq=False, repr=False)
class Terms:
    """A formula's variables, the response first, and its terms ordered by degree."""

    node: tree.Node
    variables: tuple[tree.Node, ...]
    labels: tuple[str, ...]
    terms: tuple[Term, ...]
    offsets: tuple[int, ...]
    has_response: bool
    intercept: bool
    response_dropped: bool

    def __repr__(self) -> str:
        return repr(self.formula)

    def label(self, term: Term) -> str:
        return ":".join(self.labels[variable] for variable in term)

    @lazy
    def term_labels(self) -> list[str]:
        return [self.label(term) for term in self.terms]

    @lazy
    def names(self) -> list[str]:
        """The variables as a model frame names them: a bare name has no backticks."""
        pairs = zip(self.variables, self.labels, strict=True)
        return [node.name if isinstance(node, tree.Name) else label for node, label in pairs]

    @lazy
    def formula(self) -> Formula:
        return Formula(deparse(self.node))

    @lazy
    def used(self) -> list[int]:
        """The variables that are in some term."""
        return sorted({variable for term in self.terms for variable in term})

    def has_margin(self, position: int, variable: int) -> bool:
        """Whether the term without that variable is empty or lies within an earlier term."""
        rest = set(self.terms[position]) - {variable}
        return not rest or any(rest.issubset(term) for term in self.terms[:position])

    def spelled_out(self) -> tree.Node:
        """The same model as a plain sum of terms, as R's `update` writes it."""
        parts = [
            _joined(":", (self._operand(variable) for variable in term))
            for term in (*self.terms, *((offset,) for offset in self.offsets))
        ]
        right = _joined("+", parts or [_ONE])
        right = right if self.intercept else tree.Binary("-", right, _ONE)
        return _formula(self.variables[0] if self.has_response else None, right)

    def _operand(self, variable: int) -> tree.Node:
        node = self.variables[variable]
        return tree.Parenthesised(node) if isinstance(node, tree.Unary) else node


def _joined(operator: str, nodes: Iterable[tree.Node]) -> tree.Node:
    return reduce(lambda left, right: tree.Binary(operator, left, right), nodes)


def _formula(left: tree.Node | None, right: tree.Node) -> tree.Node:
    return tree.Binary("~", left, right) if left else tree.Unary("~", right)


def sides(formula: object) -> tuple[tree.Node | None, tree.Node]:
    """The two sides of a formula's text. The left one may be absent."""
    if not isinstance(formula, str):
        given = type(formula).__name__
        raise ArgumentError(f'The formula must be text, such as "y ~ x"; not a {given}.')
    match parse_cached(formula):
        case tree.Binary("~", left, right) if not _is_formula(left):
            return left, right
        case tree.Unary("~", right):
            return None, right
    raise FormulaError(f'A formula has one ~, as in "y ~ x"; not "{formula:.80}".')


def _is_formula(node: tree.Node) -> bool:
    return isinstance(node, tree.Binary | tree.Unary) and node.operator == "~"


def _is_offset(node: tree.Node) -> bool:
    """As in R, `stats::offset(x)` is an ordinary term."""
    return isinstance(node, tree.Call) and deparse(node.function) == "offset"


def _is_dot(node: tree.Node) -> bool:
    return isinstance(node, tree.Name) and node.name == "."


@lru_cache(maxsize=512)
def has_dot(formula: str) -> bool:
    return any(map(_is_dot, tree.walk(sides(formula)[1])))


def _fill_dot(node: tree.Node, filling: tree.Node) -> tree.Node:
    """Put a sum of columns for each `.` that stands as a term."""

    def change(part: tree.Node) -> tree.Node | None:
        match part:
            case tree.Name("."):
                return filling
            case tree.Binary("-", tree.Name("."), right) if isinstance(filling, tree.Binary):
                return replace(
                    part, left=tree.Parenthesised(filling), right=_fill_dot(right, filling)
                )
            case tree.Binary(operator) | tree.Unary(operator) if operator in OPERATORS:
                return None
        return None if isinstance(part, tree.Parenthesised) else part

    return tree.substitute(node, change)


def terms_of(formula: str, columns: tuple[object, ...] | None = None) -> Terms:
    """The terms of a formula, in which `.` stands for the `columns` not in the response."""
    return _terms_of(formula, columns, settings.scipen)


@lru_cache(maxsize=512)
def _terms_of(formula: str, columns: tuple[object, ...] | None, scipen: int) -> Terms:
    """`scipen` tells remembered results apart, since it decides how numbers stand in names."""
    left, right = sides(formula)
    if has_dot(formula):
        if columns is None:
            raise FormulaError(
                "A '.' in a formula stands for the other columns, so it needs data=."
            )
        if len(set(columns)) < len(columns):
            twice = next(name for name in columns if columns.count(name) > 1)
            raise DataError(f"The data has duplicate columns named '{twice}'. Rename or drop one.")
        taken = tree.variable_names(left) if left else []
        others = [tree.Name(str(name)) for name in columns if str(name) not in taken]
        right = _fill_dot(right, _joined("+", others or [_ONE]))
    return _expand(left, right)


def _expand(left: tree.Node | None, right: tree.Node) -> Terms:
    expansion = Expansion()
    if left:
        expansion.variable(left)
    found = expansion.terms(right)
    nodes = expansion.nodes
    offsets = [i for i, node in enumerate(nodes) if _is_offset(node)]
    dropped = bool(left) and (0,) in found
    kept = [t for t in found if not set(t).intersection(offsets) and not (dropped and t == (0,))]
    return Terms(
        node=_formula(left, right),
        variables=tuple(nodes),
        labels=tuple(expansion.positions),
        terms=tuple(sorted(kept, key=len)),
        offsets=tuple(offsets),
        has_response=bool(left),
        intercept=expansion.intercept,
        response_dropped=dropped,
    )


def updated_formula(old: str, new: str) -> Formula:
    """`new` with each `.` standing for that side of `old`, spelled out.

    >>> updated_formula("y ~ a * b", "log(.) ~ . - a:b + c")
    log(y) ~ a + b + c
    """
    (old_left, old_right), (left, right) = sides(old), sides(new)
    if left and old_left:
        left = tree.substitute(left, lambda node: old_left if _is_dot(node) else None)
    right = tree.substitute(right, lambda node: old_right if _is_dot(node) else None)
    return Formula(deparse(_expand(left or old_left, right).spelled_out(), integer=""))
