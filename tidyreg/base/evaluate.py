"""Compute an R expression on vectors. Nothing here goes through Python's `eval`."""

import inspect
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import indexing
from tidyreg.base.binding import cbind
from tidyreg.base.functions import FUNCTIONS
from tidyreg.base.operators import BINARY, UNARY, is_matrix, scalar
from tidyreg.base.scope import Scope, snapshot
from tidyreg.errors import EvaluationError, TidyregError, UnsupportedError, suggestion
from tidyreg.syntax import deparse, parse, tree

_CONSTANTS: dict[str, Any] = {
    "TRUE": True,
    "FALSE": False,
    "NULL": None,
    "Inf": np.inf,
    "NaN": np.nan,
    "NA": pd.NA,
    "NA_real_": np.nan,
    "NA_integer_": np.nan,
    "NA_character_": pd.NA,
}
_PACKAGES = ("base", "stats", "splines")
_CONTRAST = re.compile(r"(?:contr\.)?(treatment|sum|helmert|poly|SAS)")
_PATSY_NAMES = {"center": "scale", "standardize": "scale", "ln": "log"}

parse_cached = lru_cache(maxsize=512)(parse)


def evaluate(expression: str | tree.Node, scope: Scope, **replaced: Any) -> Any:
    """The value of the expression: pass it to `as_vector` unless it may be a matrix.

    If the expression is a call, `replaced` overrides those of its arguments.

    >>> from tidyreg.base.scope import Scope
    >>> evaluate("-x^2 + k", Scope(pd.DataFrame({"x": [1, 2]}), {"k": 10}))
    array([9., 6.])
    """
    node = parse_cached(expression) if isinstance(expression, str) else expression
    match node:
        case tree.Name(name):
            return scope.value(name)
        case tree.Number(int(value) | float(value)) | tree.String(value):
            return value
        case tree.Constant(word) if word in _CONSTANTS:
            return _CONSTANTS[word]
        case tree.Parenthesised(inner):
            return evaluate(inner, scope)
        case tree.Binary():
            return _chain(node, scope)
        case tree.Unary(operator, operand) if operator in UNARY:
            return _apply(node, UNARY[operator], evaluate(operand, scope))
        case tree.Call():
            return _call(node, scope, replaced)
        case tree.Index(target, arguments, double) if not any(a.name for a in arguments):
            indices = [a.value and evaluate(a.value, scope) for a in arguments]
            function = indexing.element if double else indexing.subset
            return _apply(node, function, evaluate(target, scope), *indices)
        case tree.If(condition, then, otherwise) if otherwise:
            chosen = _apply(node, scalar, evaluate(condition, scope))
            return evaluate(then if chosen else otherwise, scope)
    raise _unsupported(node)


def _unsupported(node: tree.Node) -> UnsupportedError:
    return UnsupportedError(f"tidyreg cannot compute this R expression: {deparse(node):.80}")


def _apply(node: tree.Node, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Whatever goes wrong, the error says in which piece of the expression."""
    try:
        return function(*args, **kwargs)
    except (TidyregError, TypeError, ValueError, ArithmeticError, LookupError) as error:
        cls = type(error) if isinstance(error, TidyregError) else EvaluationError
        cause = str(error).replace("<lambda>()", "it")
        ending = "" if cause.endswith((".", "?")) else "."
        raise cls(f"Cannot compute {deparse(node):.80}: {cause}{ending}") from error


def _chain(node: tree.Binary, scope: Scope) -> Any:
    first, links = tree.unchain(node)
    for link in links:
        if link.operator not in BINARY and link.operator != "$":
            raise _unsupported(link)
    value = evaluate(first, scope)
    for link in links:
        if link.operator != "$":
            value = _apply(link, BINARY[link.operator], value, evaluate(link.right, scope))
        else:
            value = _apply(link, indexing.field, value, deparse(link.right).strip('`"'))
    return value


def _function(node: tree.Node, scope: Scope) -> Callable[..., Any]:
    match node:
        case tree.Binary("::", tree.Name(package), tree.Name(name)) if package in _PACKAGES:
            found = FUNCTIONS.get(name.replace(".", "_"))
        case tree.Name(name):
            found = scope.function(name, FUNCTIONS.get(name.replace(".", "_")))
        case _:
            raise _unsupported(node)
    if found is None:
        meant = _PATSY_NAMES.get(name, name.removeprefix("np."))
        known = (known.replace("_", ".") for known in FUNCTIONS)
        raise EvaluationError(f"There is no function named '{name}'.{suggestion(meant, known)}")
    return found


def _call(node: tree.Call, scope: Scope, replaced: dict[str, Any]) -> Any:
    name = tree.called_name(node)
    if name == "cbind":
        return _cbind(node, scope)
    function = _function(node.function, scope)
    foreign = function is not FUNCTIONS.get(str(name).replace(".", "_"))
    args, kwargs = [], {}
    for position, argument in enumerate(node.arguments):
        if argument.value is None:
            raise EvaluationError(f"An argument is empty in {deparse(node)}.")
        if name == "reorder" and (argument.name or position) in ("FUN", 2):
            value: Any = _function(argument.value, scope)
        elif name == "C" and (found := _CONTRAST.fullmatch(deparse(argument.value))) and position:
            value = f"contr.{found[1]}"
        else:
            value = evaluate(argument.value, scope)
        value = snapshot(value) if foreign else value  # The function might write into it.
        if argument.name is None:
            args.append(value)
        else:
            kwargs[
                argument.name if name == "data.frame" else _parameter(function, argument.name)
            ] = value
    if replaced:
        bound = inspect.signature(function).bind(*args, **kwargs)
        bound.arguments.update(replaced)
        args, kwargs = list(bound.args), bound.kwargs
    return _apply(node, function, *args, **kwargs)


@lru_cache(maxsize=512)
def _parameter(function: Callable[..., Any], r_name: str) -> str:
    """The Python parameter that an R argument names, perhaps by its first letters."""
    name = r_name.replace(".", "_")
    known = list(inspect.signature(function).parameters) if inspect.isfunction(function) else []
    started = [parameter for parameter in known if parameter.lower().startswith(name.lower())]
    return started[0] if len(started) == 1 and name not in known else name


def _cbind(node: tree.Call, scope: Scope) -> Any:
    """The columns are named after the arguments as they were written."""
    parts = []
    for argument in node.arguments:
        value = evaluate(argument.value or argument, scope)
        name = argument.name or getattr(argument.value, "name", "")
        parts.append({name: value} if name and not is_matrix(value) else value)
    return _apply(node, cbind, *parts)
