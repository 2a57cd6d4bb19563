"""Calls of the functions that tidyreg has under R's names. Their signatures are the rules."""

import inspect
from inspect import Parameter

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Gap, keywords, listed
from tidyreg.porting.expressions import EXPORTED, quoted
from tidyreg.porting.lambdas import as_lambda
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import RULES, Arguments, Mismatch, match
from tidyreg.porting.scope import Scope
from tidyreg.porting.session import exported
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node

_UNEVALUATED = ("subset", "weights", "offset")
_WORDS = ("na_action", "link")
"""Arguments that may be a bare name in R, and are a string here."""
_PRINTS = ("cat", "glimpse", "options", "printCoefmat", "rprint", "set_seed", "str_")
_NAME_COLUMNS = ("tibble", "table", "expand_grid")


def tidyreg_name(name: str) -> str | None:
    """An R name with `_` is another package's function, even if it looks like one of ours."""
    if "_" in name and name != "as_tibble":
        return None
    spelt = argument_name(name)
    return next((each for each in (spelt, spelt + "_") if each in exported()), None)


def call_exported(s: Scope, name: str, arguments: Arguments) -> Code:
    python = tidyreg_name(name)
    if python is None:
        raise Mismatch(name)
    arguments = [argument for argument in arguments if argument.value is not None]
    if (default := s.session.defaults.get(name)) and default.name not in {
        a.name for a in arguments
    }:
        arguments.append(default)
    parameters = _parameters(s, python, arguments)
    formal_of = _formals(name, parameters, arguments)
    data = next(
        (argument.value for argument, formal in formal_of.items() if formal == "data"), None
    )
    positions = [p.name for p in parameters if p.kind == Parameter.POSITIONAL_OR_KEYWORD]
    in_place: list[Code] = []
    named: list[tuple[str, Code]] = []
    for argument, formal in formal_of.items():
        assert argument.value
        value = _value(s, python, formal, argument.value, data)
        if not argument.name and formal == [*positions, ""][min(len(in_place), len(positions))]:
            in_place.append(value)
        elif formal:
            named.append(
                (
                    argument.name or ""
                    if python in _NAME_COLUMNS and formal not in {p.name for p in parameters}
                    else formal,
                    value,
                )
            )
        else:
            raise Gap(f"{name}() with unnamed arguments after named ones")
    values = [*in_place, *(value for _, value in named)]
    if python == "str_" and values and values[0].seems("object"):
        raise Gap(f"str() of {values[0].describe()}")
    takes_data = "data" in {p.name for p in parameters} or python == "plot"
    if s.frame and takes_data and not data and any(value.role == "formula" for value in values):
        named.append(("data", s.frame))  # as within with() and summarise()
    passed = [f"{value:plain}" for value in in_place]
    passed += keywords((formal, f"{value:plain}") for formal, value in named)
    role = "effect" if python in _PRINTS else ""
    groups = values[0].groups if python == "na_omit" else ()
    code = s.code(f"{python}({listed(passed)})", role=role, sources=values, groups=groups)
    s.draws[code.text] += survey.are_random([name])
    return code


RULES[EXPORTED].append(call_exported)


def _parameters(s: Scope, python: str, arguments: Arguments) -> list[Parameter]:
    """For a generic function, those of the method that the call will reach."""
    function = exported()[python]
    first, *rest = inspect.signature(function).parameters.values()
    if hasattr(function, "dispatch"):
        given = match("", [first.name, "..."], arguments)[0].get(first.name)
        if given and (value := s.port(given.value)).known:
            _, *rest = inspect.signature(function.dispatch(type(value.value))).parameters.values()
        else:
            rest = [Parameter("a", Parameter.VAR_POSITIONAL), Parameter("k", Parameter.VAR_KEYWORD)]
    return [first, *rest]


def _formals(name: str, parameters: list[Parameter], arguments: Arguments) -> dict[Argument, str]:
    """The parameter that each argument goes to, in the call's order: "" for Python's `*`."""
    kinds = {parameter.kind for parameter in parameters}
    formals = [
        "..." if parameter.kind == Parameter.VAR_POSITIONAL else parameter.name
        for parameter in parameters
        if parameter.kind != Parameter.VAR_KEYWORD
    ]
    found, dots = match(name, formals if "..." in formals else [*formals, "..."], arguments)
    formal_of = {argument: formal for formal, argument in found.items()}
    for argument in dots:
        if (Parameter.VAR_KEYWORD if argument.name else Parameter.VAR_POSITIONAL) not in kinds:
            extra = f"the argument `{argument.name}`" if argument.name else "so many arguments"
            raise Gap(f"{name}() with {extra}")
    return {a: formal_of.get(a) or argument_name(a.name or "") for a in arguments}


def _value(s: Scope, function: str, formal: str, node: Node, data: Node | None) -> Code:
    if formal in _UNEVALUATED and _needs_data(s, formal, node, data):
        return s.code(quoted(s, node))
    if isinstance(node, Name) and not s.find(node.name) and formal in _WORDS:
        return s.code(repr(node.name))
    if function == "leveneTest" and isinstance(node, Name) and node.name in ("mean", "median"):
        return s.code(f"tidyreg.{node.name}" if node.name in s.session.hidden else node.name)
    if formal == "FUN":
        return as_lambda(s, node, [s.code("np.array([1.0, 2.0, 4.0])")])
    return s.port(node)


def _needs_data(s: Scope, formal: str, node: Node, data: Node | None) -> bool:
    """Whether it names a column, or counts rows from 1. If not, it can be plain Python."""
    frame = s.port(data) if data else None
    columns = frame.value if frame and frame.seems("frame") else ()
    if any(name in columns or not s.find(name) for name in tree.variable_names(node)):
        return True
    return formal == "subset" and s.port(node).fits("numeric")
