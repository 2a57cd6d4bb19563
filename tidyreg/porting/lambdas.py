"""Functions that are handed to others, as the bodies of comprehensions and lambdas."""

import ast
from collections import Counter
from collections.abc import Sequence

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Gap, listed
from tidyreg.porting.functions import define
from tidyreg.porting.rulebook import Arguments, call
from tidyreg.porting.runner import same
from tidyreg.porting.scope import Scope, put
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node


def as_function(node: Node) -> Node:
    """A function argument as a name or a `function`: also `"mean"` and purrr's `~ .x + 1`."""
    match node:
        case tree.String(name) | tree.Binary("::", _, Name(name)):
            return Name(name)
        case tree.Parenthesised(inner):
            return as_function(inner)
        case tree.Unary("~", body):
            names = [".x", ".y"] if survey.mentions(body, ".y") else [".x"]
            parameters = tuple(Argument(name, None) for name in names)
            return tree.Function(parameters, survey.put_dot(body, ".", Name(".x")))
    return node


def invoked(function: Node, value: Node, extra: Arguments = ()) -> Node:
    """The R for a function applied to a value, with a one-line function's body written out."""
    match as_function(function):
        case tree.Function([Argument(str(parameter), None)], body) if not extra:
            return put(_without_return(body), {parameter: value})
        case Name(name):
            return call(name, value, *extra)
    raise Gap("this function as an argument")


def applied(
    s: Scope,
    function: Node,
    samples: Sequence[Sequence[Code]],
    extra: Arguments = (),
    hint: str = "item",
) -> tuple[list[str], Code]:
    """A function's body as one expression, which is right for each sample of its arguments.

    It gives the names of its variables too. A body of several statements is defined first.
    """
    function, count = as_function(function), len(samples[0])
    names = [f".{hint}{number}" for number in range(count)]
    body: Node | None = None
    if isinstance(function, tree.Function):
        own = [parameter.name or "" for parameter in function.parameters]
        names[: len(own)] = own[:count]
        body = _without_return(function.body)
        if extra or own != names or not survey.is_expression(body) or _has_remarks(s, function):
            name = Name(s.session.fresh("compute" if count else "simulate"))
            define(s, name, function)
            function, body = name, None
    elif not isinstance(function, Name):
        raise Gap("a function that is computed")
    body = body or tree.Call(function, (*call("", *map(Name, names)).arguments, *extra))
    spellings = []
    for sample in samples:
        inner = s.inner()
        inner.repeated, inner.draws = True, Counter()
        own_names = [
            inner.unused(hint + "_" * at) if n[0] == "." else None for at, n in enumerate(names)
        ]
        variables = list(map(inner.bind, names, sample, own_names))
        spellings.append(inner.port(body))
    for spelling in spellings:
        if all(_gives_same(spelling, other) for other in spellings):
            s.draws.update(spelling.scope.draws)
            return variables, spelling
    raise Gap("a function applied to values of different types")


def _gives_same(spelling: Code, other: Code) -> bool:
    try:
        return spelling.text == other.text or same(other.scope.evaluate(spelling.text), other.value)
    except Gap:
        return False


def as_lambda(
    s: Scope, function: Node, samples: list[Code], extra: Arguments = (), single: bool = False
) -> Code:
    """With `single`, a result that is a vector of one value becomes that value."""
    names, body = applied(s, function, [samples], extra, "x")
    body = body.to("scalar") if single else body
    match body.tree:
        case ast.Call(ast.Name(name), arguments, []) if list(map(ast.unparse, arguments)) == names:
            return s.code(f"tidyreg.{name}" if name in s.session.hidden else name)
    return s.code(f"lambda {listed(names)}: {body}")


def _has_remarks(s: Scope, function: tree.Function) -> bool:
    found = (s.session.remarks.get(part) for part in tree.walk(function.body))
    return s.steps is not None and any(each and (any(each.above) or each.beside) for each in found)


def _without_return(body: Node) -> Node:
    match body:
        case tree.Block([inner]) | tree.Call(Name("return"), [Argument(_, Node() as inner)]):
            return _without_return(inner)
    return body
