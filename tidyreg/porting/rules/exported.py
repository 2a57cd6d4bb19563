"""Calls of the functions that tidyreg has under R's names. Their signatures are the rules."""

import inspect
from collections.abc import Callable
from typing import Any

from tidyreg.porting.code import Code, Gap, keywords, listed
from tidyreg.porting.expressions import EXPORTED, quoted
from tidyreg.porting.functions import as_lambda
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import RULES, Arguments, Mismatch, derived, match
from tidyreg.porting.scope import Scope
from tidyreg.porting.session import exported
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node

_UNEVALUATED = ("subset", "weights", "offset")
_CHOICES = ("na_action", "family")
"""Arguments that R takes as the name of a function."""
_PRINTS = {"cat", "glimpse", "options", "rprint", "set_seed", "str_"}
_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


def tidyreg_name(name: str) -> str | None:
    spelt = argument_name(name)
    return next((each for each in (spelt, spelt + "_") if each in exported()), None)


def call_exported(s: Scope, name: str, arguments: Arguments) -> Code:
    python = tidyreg_name(name)
    if python is None:
        raise Mismatch(name)
    arguments = [argument for argument in arguments if argument.value is not None]
    parameters = _parameters(s, exported()[python], arguments)
    positional = [p.name for p in parameters if p.kind == p.POSITIONAL_OR_KEYWORD]
    formals = [*positional, "...", *(p.name for p in parameters if p.kind == p.KEYWORD_ONLY)]
    kinds = {parameter.kind for parameter in parameters}
    if inspect.Parameter.VAR_POSITIONAL not in kinds:
        formals.append(formals.pop(len(positional)))
    found, dots = match(name, formals, arguments)
    formal_of = {argument: formal for formal, argument in found.items()}
    if unknown := [a for a in dots if _VARIADIC[bool(a.name)] not in kinds]:
        raise Gap(f"{name}() with the argument `{unknown[0].name or len(found) + 1}`")
    takes_formula = "data" in formals or "weights" in formals or name == "update"
    in_place: list[Code] = []
    named: list[tuple[str, Code]] = []
    for argument in arguments:
        formal = formal_of.get(argument) or argument.name or ""
        if formal not in formals and name not in ("tibble", "table", "expand.grid"):
            formal = argument_name(formal)
        assert argument.value
        value = _value(
            s, formal, argument.value, found.get("data") if takes_formula else None, name
        )
        next_formal = positional[len(in_place)] if len(in_place) < len(positional) else ""
        if not argument.name and formal == next_formal:
            in_place.append(value)
        else:
            named.append((formal, value))
    values = [*in_place, *(value for _, value in named)]
    if (
        s.frame
        and "data" in formals
        and "data" not in found
        and "formula" in {v.role for v in values}
    ):
        named.append(("data", s.frame))
    if not all(formal for formal, _ in named):
        named.sort(
            key=lambda pair: (
                (positional + [pair[0]]).index(pair[0])
                + bool(pair[0] not in positional and pair[0])
            )
        )
        while named and named[0][0] in ("", *positional):
            in_place.append(named.pop(0)[1])
    passed = [f"{value:plain}" for value in in_place]
    passed += keywords((formal, f"{value:plain}") for formal, value in named)
    code = derived(s, f"{python}({listed(passed)})", values)
    code.role = "effect" if python in _PRINTS else ""
    return code


RULES[EXPORTED].append(call_exported)


def _parameters(
    s: Scope, function: Callable[..., Any], arguments: Arguments
) -> list[inspect.Parameter]:
    """For a generic function, those of the method that the call will reach."""
    parameters = list(inspect.signature(function).parameters.values())
    if hasattr(function, "dispatch"):
        first = parameters[0]
        given = match("", [first.name, "..."], arguments)[0].get(first.name)
        if given and (value := s.port(given.value)).known:
            method = inspect.signature(function.dispatch(type(value.value)))
            return [first, *list(method.parameters.values())[1:]]
        return [first, *(inspect.Parameter(f"_{kind}", kind) for kind in _VARIADIC)]
    return parameters


def _value(s: Scope, formal: str, node: Node, data: Argument | None, function: str) -> Code:
    if formal in _UNEVALUATED and (data or function == "update"):
        frame = s.port(data.value) if data else None
        names = tree.variable_names(node)
        if any(
            not s.find(name) or (frame and frame.seems("frame") and name in frame.value)
            for name in names
        ):
            return s.code(quoted(s, node))
    if formal == "subset" and (value := s.port(node)).fits("numeric"):
        return s.code(quoted(s, node))
    if isinstance(node, Name) and not s.find(node.name):
        if formal in _CHOICES:
            return s.code(node.name if formal == "family" else repr(node.name))
        if formal.startswith("vcov") and (python := tidyreg_name(node.name)):
            return s.code(python)
    if formal == "FUN":
        return as_lambda(s, node, [s.code("np.array([1.0, 2.0, 4.0])")])
    value = s.port(node)
    if "one" in value.forms or (
        value.seems("single") and formal in ("df", "n", "size", "level", "k")
    ):
        return value.to("scalar")
    return value
