"""dplyr's verbs from before `across`, such as `mutate_if`, and `if_any`."""

from functools import reduce

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done
from tidyreg.porting.lambdas import as_function, invoked
from tidyreg.porting.rulebook import Arguments, Called, Dots, call, rule
from tidyreg.porting.rules.selection import columns
from tidyreg.porting.scope import Scope
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Binary, Call, Name, Node


@rule(
    *(
        f"{verb}_{scope}"
        for verb in ("mutate", "summarise", "summarize", "select")
        for scope in ("all", "at", "if")
    )
)
def _scoped(s: Scope, called: Called, _tbl: Code, dots: Dots) -> Code | None:
    """The verbs from before `across`."""
    verb, _, scope = called.partition("_")
    chosen = {"all": call("everything"), "at": dots[0].value, "if": call("where", dots[0].value)}
    rest = dots if scope == "all" else dots[1:]
    if verb == "select":
        return None if rest else s.port(call(verb, Done(_tbl), chosen[scope]))
    function = rest[0].value
    if isinstance(function, Call) and tree.called_name(function) in ("funs", "list"):
        each = [
            Argument(a.name, tree.Unary("~", a.value) if isinstance(a.value, Call) else a.value)
            for a in function.arguments
        ]
        if each[1:] and not all(argument.name for argument in each):
            each = [Argument(a.name or survey.root(a.value or a), a.value) for a in each]
        if each[0].name:
            return _by_function(s, verb, _tbl, columns(s, _tbl, chosen[scope] or function), each)
        function = each[0].value
    assert function
    return s.port(
        call(verb, Done(_tbl), call("across", chosen[scope], as_function(function), *rest[1:]))
    )


def _by_function(s: Scope, verb: str, x: Code, chosen: list[str], functions: Arguments) -> Code:
    """Unlike `across`, they go through all the columns for one function before the next."""
    chosen = [name for name in chosen if name not in x.groups]
    made = [
        Argument(
            f"{name}_{each.name}" if chosen[1:] else each.name, invoked(each.value, Name(name))
        )
        for each in functions
        for name in chosen
        if each.value
    ]
    return s.port(call(verb, Done(x), *made))


@rule("if_any if_all")
def _if_any(s: Scope, called: Called, _cols: Node, _fns: Node) -> Code | None:
    if not s.frame:
        return None
    tests = [invoked(_fns, Name(name)) for name in columns(s, s.frame, _cols)]
    return s.port(reduce(lambda a, b: Binary("|" if called == "if_any" else "&", a, b), tests))


@rule("across pick")
def _pick(s: Scope, _cols: Node) -> str | None:
    """With no function it is a frame, as in `rowSums(across(a:c))`."""
    return f"{s.frame}[{columns(s, s.frame, _cols)}]" if s.frame else None
