"""tidyselect: `a:c`, `-x`, `starts_with("a")`. The columns are worked out while porting."""

import re
from collections.abc import Callable, Iterator

from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.lambdas import invoked
from tidyreg.porting.rulebook import Arguments, call, match
from tidyreg.porting.scope import Scope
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


def by_variables(s: Scope, x: Code, arguments: Arguments) -> str | None:
    """Python for a choice of plain columns and of `all_of(names)`, made when the code runs."""
    parts = []
    for argument in arguments:
        match argument:
            case Argument(None, Name(name)) if name in x.value:
                parts.append(repr(name))
            case Argument(None, Call(Name("all_of"), [Argument(_, node)])) if s.port(node).fits(
                "character"
            ):
                parts.append(f"*{s.port(node):range}")
            case _:
                return None
    is_computed = any(part[0] == "*" for part in parts)
    return f"list(dict.fromkeys([{', '.join(parts)}]))" if is_computed else None


def columns(s: Scope, x: Code, node: Node) -> list[str]:
    names = list(x.value)
    match node:
        case Name(name) if name in names:
            return [name]
        case tree.Parenthesised(inner):
            return columns(s, x, inner)
        case Unary("!", Unary("!", inner)):  # a value that is put in, not a double complement
            node = inner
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
    return bool(s.port(invoked(test, Done(column))).value)


def expanded(s: Scope, x: Code, arguments: Arguments) -> list[Argument]:
    """The arguments of `mutate` or `summarise`, with each `across()` written out."""
    result: list[Argument] = []
    for argument in arguments:
        if isinstance(node := argument.value, Call) and tree.called_name(node) == "across":
            result += _across(s, x, node.arguments)
        else:
            result.append(argument)
    return result


def _across(s: Scope, x: Code, arguments: Arguments) -> Iterator[Argument]:
    found, extra = match("across", ["_cols", "_fns", "...", "_names"], arguments)
    given = {formal: argument.value for formal, argument in found.items() if argument.value}
    functions, pattern = [Argument(None, given.get("_fns", Name("identity")))], "{col}"
    if isinstance(several := functions[0].value, Call) and tree.called_name(several) in (
        "list",
        "c",
    ):
        functions, pattern = list(several.arguments), "{col}_{fn}"
    pattern = s.port(given["_names"]).constant.replace("{.", "{") if "_names" in given else pattern
    for column in columns(s, x, given.get("_cols", call("everything"))):
        for number, function in enumerate(functions if column not in x.groups else (), 1):
            assert function.value
            name = pattern.replace("{fn}", function.name or str(number)).replace("{col}", column)
            yield Argument(name, invoked(function.value, Name(column), extra))
