"""The three ways to say how an R function is ported, and R's matching of arguments.

`spell` takes a table of Python templates, `rewrite` a table of simpler R, and `@rule` a function.
A name may have several rules. The first that fits the call is used.
"""

import inspect
import string
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NewType, TypeVar, get_args

from tidyreg.porting.code import Code, Gap
from tidyreg.porting.names import argument_name
from tidyreg.porting.scope import Scope, filled
from tidyreg.syntax import deparse, parse
from tidyreg.syntax.tree import Argument, Binary, Call, Name, Node, called_name, variable_names

Arguments = Sequence[Argument]
Dots = Annotated[Arguments, "..."]
"""The annotation of the parameter that takes R's `...`."""
Called = NewType("Called", str)
"""The annotation of a parameter that is told which of the rule's names was called."""

Rule = Callable[[Scope, str, Arguments], Code]
F = TypeVar("F", bound=Callable[..., Any])

RULES: dict[str, list[Rule]] = defaultdict(list)


class Mismatch(Gap):
    """This rule is not for this call. Another may be."""


def match(
    function: str, formals: Sequence[str], arguments: Arguments
) -> tuple[dict[str, Argument], list[Argument]]:
    """R's three passes: whole names, then beginnings of names, then positions."""
    before_dots = formals[: formals.index("...")] if "..." in formals else formals
    found: dict[str, Argument] = {}
    for argument in arguments:
        if (name := argument_name(argument.name or "")) in formals:
            found[name] = argument
    for argument in arguments:
        if argument.name and argument not in found.values():
            start = argument.name.replace(".", "_")
            names = [name for name in before_dots if name.startswith(start) and name not in found]
            if len(names) == 1:
                found[names[0]] = argument
    free, dots = [name for name in before_dots if name not in found], []
    for argument in arguments:
        if not argument.name and free:
            found[free.pop(0)] = argument
        elif argument not in found.values() and argument.value is not None:
            dots.append(argument)
    if dots and "..." not in formals:
        extra = f"the argument `{dots[0].name}`" if dots[0].name else "so many arguments"
        raise Mismatch(f"{function}() with {extra}")
    return {name: given for name, given in found.items() if given.value is not None}, dots


def rule(*names: str) -> Callable[[F], F]:
    """Make a function the rule for these names. Its parameters after the scope are R's.

    One annotated `Node` gets the R as it stands, and one annotated `Code` gets it ported. The
    function returns a `Code` or its text, or None to leave the call to the next rule.
    """

    def register(function: F) -> F:
        parameters = list(inspect.signature(function).parameters.values())[1:]
        formals = [
            "..." if parameter.annotation is Dots else parameter.name
            for parameter in parameters
            if parameter.annotation is not Called
        ]

        def apply(s: Scope, name: str, arguments: Arguments) -> Code:
            found, dots = match(name, formals, arguments)
            values: dict[str, Any] = {}
            for parameter in parameters:
                wanted = parameter.annotation
                if wanted is Dots or wanted is Called:
                    values[parameter.name] = dots if wanted is Dots else name
                elif given := found.get(parameter.name):
                    raw = Node in (wanted, *get_args(wanted))
                    values[parameter.name] = given.value if raw else s.port(given.value)
                elif parameter.default is parameter.empty:
                    raise Mismatch(f"{name}() without its argument `{parameter.name}`")
            result = function(s, **values)
            if result is None:
                raise Mismatch(f"this use of {name}()")
            return result if isinstance(result, Code) else s.code(result, sources=values.values())

        for name in " ".join(names).split():
            RULES[name].append(apply)
        return function

    return register


def spell(table: Mapping[str, str | Mapping[str, str]]) -> None:
    """Add templates under R signatures, such as `"rev(x)": {"series": "{x}.iloc[::-1]"}`.

    A dict picks by the traits of the first argument. `na.rm == TRUE` in a signature demands that
    value, and so does a default that the template does not use.
    """
    for signature, spellings in table.items():
        choices = {"any": spellings} if isinstance(spellings, str) else spellings
        fields = {part[1] for text in choices.values() for part in string.Formatter().parse(text)}

        def build(s: Scope, name: str, nodes: dict[str, Node], choices: Any = choices) -> Code:
            values = {formal: s.port(node) for formal, node in nodes.items()}
            first = next(iter(values.values()), s.nothing())
            for pattern, template in choices.items():
                if first.fits(pattern):
                    return s.code(template.format(**values), sources=values.values())
            raise Mismatch(f"{name}() of {first.describe()}")

        _add(signature, fields, build)


def rewrite(table: Mapping[str, str]) -> None:
    """Add functions that are short for other R, such as `"seq_len(n)": "1:n"`."""
    for signature, source in table.items():

        def build(s: Scope, name: str, nodes: dict[str, Node], source: str = source) -> Code:
            names = variable_names(parse(source))
            parts = {n: nodes[argument_name(n)] for n in names if argument_name(n) in nodes}
            return s.port(filled(source, **parts))

        _add(signature, set(map(argument_name, variable_names(parse(source)))), build)


def alias(table: Mapping[str, str]) -> None:
    """Add other names for a function: `"summarize": "summarise"`."""
    for names, target in table.items():

        def apply(s: Scope, name: str, arguments: Arguments, target: str = target) -> Code:
            return s.port(Call(Name(target), tuple(arguments)))

        for name in names.split():
            RULES[name].append(apply)


def _add(signature: str, used: set[Any], build: Callable[..., Code]) -> None:
    names, _, rest = signature.partition("(")
    call = parse(f"f({rest}")
    assert isinstance(call, Call) and called_name(call)
    formals: dict[str, tuple[Node | None, bool]] = {}  # the default, and whether it is demanded
    for argument in call.arguments:
        match argument:
            case Argument(str(formal), default):
                formals[argument_name(formal)] = default, False
            case Argument(_, Binary("==", Name(formal), value)):
                formals[argument_name(formal)] = value, True
            case Argument(_, Name(formal)):
                formals[argument_name(formal)] = None, True

    def apply(s: Scope, name: str, arguments: Arguments) -> Code:
        found, _ = match(name, list(formals), arguments)
        nodes = {}
        for formal, (default, demanded) in formals.items():
            if formal not in found and demanded:
                raise Mismatch(f"{name}() without its argument `{formal}`")
            node = found[formal].value if formal in found else default
            if default is None or formal in used:
                nodes[formal] = node
            elif s.port(node).text != s.port(default).text:
                raise Mismatch(f"{name}() with `{formal}` other than {deparse(default)}")
        return build(s, name, nodes)

    for name in names.split():
        RULES[name].append(apply)


def flag(value: Code | None, default: bool = False) -> bool:
    return default if value is None else bool(value.constant)


def call(name: str, *values: Node | Argument | None, **named: Node | None) -> Call:
    """The tree of a call. Arguments that are None are left out."""
    arguments = [v if isinstance(v, Argument) else Argument(None, v) for v in values if v]
    arguments += [Argument(key, value) for key, value in named.items() if value]
    return Call(Name(name), tuple(arguments))
