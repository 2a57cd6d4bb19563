"""A Python expression in the making, and what is known about its value."""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from tidyreg.base.vectors import as_vector, kind
from tidyreg.errors import TidyregError, UnsupportedError
from tidyreg.porting.names import is_identifier
from tidyreg.porting.traits import FORMS, SHAPES, TRAITS, is_matrix
from tidyreg.syntax.tree import Node

if TYPE_CHECKING:
    from tidyreg.porting.scope import Scope


_PLAIN_TYPES = {int: "integer", float: "double", str: "character", bool: "logical"}


class Gap(UnsupportedError):
    """R that has no Python here. The message says what is lacking."""


class NotRun(Gap):
    """The spelling depends on a value that could not be computed."""


@lru_cache(maxsize=10_000)
def _normalised(text: str) -> tuple[ast.expr, str]:
    tree = ast.parse(f"({text})", mode="eval").body
    return tree, ast.unparse(tree)


class Code:
    """Python source whose value can be had on demand.

    In an f-string it is put in parentheses, and Python's own unparser takes the needless ones out
    again, so no rule has to think of precedence. A format picks a form: `f"{x:series}.rank()"`.
    """

    def __init__(
        self,
        scope: "Scope",
        text: str,
        *,
        bare: bool | None = None,
        groups: tuple[str, ...] = (),
        role: str = "",
        sources: Iterable[object] = (),
        **forms: str,
    ) -> None:
        self.scope = scope
        self.tree, self.text = _normalised(text)
        self.groups = groups
        """The columns that dplyr has grouped it by."""
        self.role = role
        """What it does as a statement, if not print: see `statements.use`."""
        self.forms = forms
        """Spellings that are better in some places than those of `FORMS`."""
        self.sources = [source for source in sources if isinstance(source, Code)]
        """What it is made from. It has names in R only if they have."""
        self._bare = bare

    def but(self, text: str | None = None, **facts: Any) -> "Code":
        """The same value with another spelling or other facts."""
        usual: dict[str, Any] = {"bare": self.known and self.bare, "groups": self.groups}
        return Code(self.scope, text or self.text, **usual | facts)

    def without(self, *endings: str) -> "Code":
        """The code less last steps of a chain that what follows makes needless."""
        text = self.text
        for ending in endings * 2:
            text = text.removesuffix(ending)
        return self if text == self.text else Code(self.scope, text, groups=self.groups)

    @property
    def printed(self) -> "Code":
        """What to show where R prints it."""
        return self.to("printed" if "printed" in self.forms else "shown")

    @property
    def reads(self) -> set[str]:
        return names_read(self.tree)

    @cached_property
    def value(self) -> Any:
        is_literal = isinstance(self.tree, ast.Constant)
        return ast.literal_eval(self.tree) if is_literal else self.scope.evaluate(self.text)

    @property
    def known(self) -> bool:
        try:
            return self.shape in SHAPES
        except NotRun:
            return False

    @property
    def bare(self) -> bool:
        """Whether it is a Series only by courtesy of pandas, and has no names in R."""
        if self._bare is None:
            self._bare = self._inherits_bareness()
        return self._bare

    def _inherits_bareness(self) -> bool:
        if not any(source.bare for source in self.sources) or not self.fits("series"):
            return False
        donors = [
            source
            for source in self.sources
            if source.fits("series") and self.value.index.isin(source.value.index).all()
        ]
        return bool(donors) and all(donor.bare for donor in donors) and not self.fits("table")

    @property
    def constant(self) -> Any:
        """The value of a literal. Anything else could change when the lesson is edited."""
        if not self.is_constant:
            raise Gap(f"a setting that is computed, {self.text}")
        return self.to("plain").value

    @property
    def is_constant(self) -> bool:
        return not self.to("plain").reads

    @property
    def is_name(self) -> bool:
        return isinstance(self.tree, ast.Name)

    @property
    def size(self) -> int:
        return 0 if self.value is None else 1 if self.fits("scalar") else len(self.value)

    @cached_property
    def shape(self) -> str:
        value = self.value
        if isinstance(value, pd.DataFrame):
            return "matrix" if is_matrix(value) else "frame"
        if isinstance(value, np.ndarray):
            return {0: "scalar", 1: "vector", 2: "matrix"}.get(value.ndim, "object")
        if isinstance(value, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
            return "vector"
        if isinstance(value, list | dict):
            return "list" if isinstance(value, list) else "dict"
        return "null" if value is None else "scalar" if pd.api.types.is_scalar(value) else "object"

    @cached_property
    def type(self) -> str:
        """R's type of the elements, or the name of the Python class."""
        if type(self.value) in _PLAIN_TYPES:
            return _PLAIN_TYPES[type(self.value)]
        if self.shape in ("scalar", "vector", "matrix"):
            try:
                flat = np.ravel(self.value) if self.shape == "matrix" else self.value
                return kind(as_vector(flat))
            except TidyregError:
                return "mixed"
        return type(self.value).__name__

    def fits(self, pattern: str) -> bool:
        """Whether it has all the traits of one alternative: `"vector character|scalar"`."""
        return any(all(map(self._has, choice.split())) for choice in pattern.split("|"))

    def seems(self, pattern: str) -> bool:
        """Like `fits`, but false for a value that cannot be computed."""
        return self.known and self.fits(pattern)

    def _has(self, trait: str) -> bool:
        if trait.startswith("!"):
            return not self._has(trait[1:])
        if trait in TRAITS:
            return bool(TRAITS[trait](self))
        return trait == self.shape or (trait not in SHAPES and trait == self.type)

    def describe(self) -> str:
        if self.fits("part_named"):
            return "a list in which only some items have names"
        if self.shape == "object":
            return f"an object of class {self.type}"
        return f"a {self.type} {self.shape}" if self.fits("atomic") else f"a {self.shape}"

    def choose(self, spellings: Mapping[str, str], subject: str) -> str:
        """The spelling under the first pattern that fits."""
        for pattern, spelling in spellings.items():
            if self.fits(pattern):
                return spelling
        raise Gap(f"{subject} of {self.describe()}")

    def to(self, form: str) -> "Code":
        text = format(self, form)
        return self if text == format(self) else Code(self.scope, text)

    def __format__(self, form: str) -> str:
        if form in self.forms:
            return f"({self.forms[form]})"
        if form in ("", "plain"):
            return f"({self.text})"
        return "(" + self.choose(FORMS[form], f"the {form} form").format(x=self) + ")"


@dataclass(frozen=True, slots=True, eq=False)
class Done(Node):
    """A place in an R tree that is ported already, such as the left side of a pipe."""

    code: Code


RENUMBER = ".reset_index(drop=True)"
AS_TIBBLE = ".pipe(as_tibble)"


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(format, items))


def names_read(tree: ast.AST) -> set[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def names_bound(tree: ast.AST) -> set[str]:
    """Its variables and parameters, at any depth."""
    nodes = list(ast.walk(tree))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def keywords(pairs: Iterable[tuple[str, object]]) -> list[str]:
    """Keyword arguments, in order. Names that are no identifiers go through `**{...}`."""
    found = []
    for plain, group in groupby(pairs, lambda pair: is_identifier(pair[0])):
        run = list(group)
        found += [f"{name}={value}" for name, value in run] if plain else [f"**{dictionary(run)}"]
    return found


def dictionary(pairs: Iterable[tuple[str, object]]) -> str:
    return "{" + listed(f"{name!r}: {value}" for name, value in pairs) + "}"


def shifted(x: Code, by: int) -> str:
    """`x + by`, folded into a constant that `x` ends with."""
    match x.tree:
        case ast.Constant(int(number)):
            return str(number + by)
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, ast.Constant(int(number))):
            text = ast.unparse(left)
            by += number if isinstance(sign, ast.Add) else -number
        case _:
            text = x.text
    return f"(({text}) {'+' if by > 0 else '-'} {abs(by)})" if by else f"({text})"
