"""tidyselect: `a:c`, `-x`, `starts_with("a")`. The columns are worked out while porting."""

import re
from collections.abc import Callable

from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.functions import as_function
from tidyreg.porting.rulebook import Arguments, call, match
from tidyreg.porting.scope import Scope, put
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Binary, Call, Name, Node, Unary

_BY_TEXT: dict[str, Callable[[str], str]] = {
    "starts_with": lambda text: "^" + re.escape(text),
    "ends_with": lambda text: re.escape(text) + "$",
    "contains": re.escape,
    "matches": str,
}
_KINDS = {
    "is.numeric": "numeric",
    "is.double": "double",
    "is.integer": "integer",
    "is.character": "character",
    "is.factor": "factor",
    "is.logical": "logical",
}


def select(s: Scope, x: Code, arguments: Arguments) -> dict[str, str]:
    """The chosen columns in order, each with its new name."""
    chosen: dict[str, str] = {}
    for position, argument in enumerate(arguments):
        if isinstance(argument.value, Unary) and argument.value.operator == "-":
            chosen = chosen if position else {name: name for name in x.value}
            gone = columns(s, x, argument.value.operand)
            chosen = {old: new for old, new in chosen.items() if old not in gone}
        elif argument.value:
            for name in columns(s, x, argument.value):
                chosen[name] = argument.name or chosen.get(name, name)
    return chosen


def columns(s: Scope, x: Code, node: Node) -> list[str]:
    names = list(x.value)
    match node:
        case Name(name) if name in names:
            return [name]
        case tree.Parenthesised(inner):
            return columns(s, x, inner)
        case Unary("-" | "!", inner):
            gone = columns(s, x, inner)
            return [name for name in names if name not in gone]
        case Binary(":", Unary("-", first), Unary("-", last)):
            return columns(s, x, Unary("-", Binary(":", first, last)))
        case Binary(":", first, last):
            start, end = (names.index(columns(s, x, side)[0]) for side in (first, last))
            return names[start : end + 1] if start <= end else names[end : start + 1][::-1]
        case Binary("&" | "|" as operator, first, second):
            left, right = columns(s, x, first), columns(s, x, second)
            return (
                [n for n in left if n in right]
                if operator == "&"
                else [*dict.fromkeys(left + right)]
            )
        case Call(_, arguments) if (
            found := _helper(s, x, tree.called_name(node), arguments)
        ) is not None:
            return found
    value = s.port(node)
    if s.repeated and not value.is_constant:
        raise Gap("columns that are chosen by a variable in a loop or a function")
    picked = value.to("list").value
    found = [names[int(each) - 1] for each in picked] if value.fits("numeric") else picked
    if missing := [name for name in found if name not in names]:
        raise Gap(f"the column `{missing[0]}`, which is not there")
    return found


def _helper(s: Scope, x: Code, name: str | None, arguments: Arguments) -> list[str] | None:
    names = list(x.value)
    match name, arguments:
        case "c" | "vars", _:
            return list(select(s, x, arguments))
        case "everything", []:
            return names
        case "last_col", []:
            return names[-1:]
        case "all_of" | "one_of", [Argument(_, Node() as node)]:
            return columns(s, x, tree.Call(Name("identity"), (Argument(None, node),)))
        case "any_of", [Argument(_, node)]:
            return [each for each in s.port(node).to("list").value if each in names]
        case "where", [Argument(_, Node() as test)]:
            return [each for each in names if _passes(s, s.code(f"{x}[{each!r}]", bare=True), test)]
        case str(), [Argument(_, node)] if name in _BY_TEXT:
            patterns = map(_BY_TEXT[name], s.port(node).to("list").value)
            found = (
                n for pattern in patterns for n in names if re.search(pattern, n, re.IGNORECASE)
            )
            return list(dict.fromkeys(found))
    return None


def _passes(s: Scope, column: Code, test: Node) -> bool:
    if isinstance(test, Name) and test.name in _KINDS:
        return column.fits(_KINDS[test.name])
    return bool(s.port(invoked(s, test, Done(column))).value)


def invoked(s: Scope, function: Node, value: Node, extra: Arguments = ()) -> Node:
    """The R for a function applied to a value, with a one-line function's body written out."""
    match function := as_function(s, function):
        case tree.Function([Argument(str(parameter), None)], body) if not extra:
            return put(body, {parameter: value})
        case Name(name):
            return call(name, value, *extra)
    raise Gap("this function applied to columns")


def expanded(s: Scope, x: Code, arguments: Arguments) -> list[Argument]:
    """The arguments of `mutate` or `summarise`, with each `across()` written out."""
    result = []
    for argument in arguments:
        node = argument.value
        if not (isinstance(node, Call) and tree.called_name(node) == "across"):
            result.append(argument)
            continue
        found, extra = match("across", ["_cols", "_fns", "...", "_names"], node.arguments)
        chosen = columns(s, x, found["_cols"].value) if "_cols" in found else list(x.value)
        functions = found["_fns"].value if "_fns" in found else Name("identity")
        assert functions
        several = isinstance(functions, Call) and tree.called_name(functions) in ("list", "c")
        pattern = "{.col}_{.fn}" if several else "{.col}"
        pattern = s.port(found["_names"].value).constant if "_names" in found else pattern
        each = (
            functions.arguments
            if isinstance(functions, Call) and several
            else [Argument(None, functions)]
        )
        for column in (name for name in chosen if name not in x.groups):
            for number, function in enumerate(each, 1):
                assert function.value
                name = pattern.replace("{.", "{").replace("{col}", column)
                name = name.replace("{fn}", function.name or str(number))
                result.append(Argument(name, invoked(s, function.value, Name(column), extra)))
    return result
