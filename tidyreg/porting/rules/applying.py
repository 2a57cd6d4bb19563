"""The apply family and purrr, as comprehensions."""

import numpy as np
import pandas as pd

from tidyreg.porting.code import Code, Done, Gap, listed
from tidyreg.porting.lambdas import applied, as_function, as_lambda, invoked
from tidyreg.porting.loops import samples
from tidyreg.porting.rulebook import Arguments, Called, Dots, call, flag, rule
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import statement
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node


def _items(x: Code) -> str:
    if x.fits("frame"):
        return f"[column for _, column in {x}.items()]"
    return f"{x:array}.ravel('F')" if x.fits("matrix") else f"{x:range}"


def each(
    s: Scope, inputs: list[Code], function: Node, extra: Arguments, named_by_text: bool = False
) -> tuple[Code, Code]:
    """The list or dict of the function's results, and the code of one result."""
    first, key = inputs[0], s.unused("name")
    if first.fits("part_named"):
        raise Gap(f"a function applied over {first.describe()}")
    sequences = [s.code(f"list({_items(x)})") for x in inputs]
    places = range(first.value.shape[1]) if first.fits("frame") else samples(sequences[0])
    hint = "column" if first.fits("frame") else "item"
    given = [
        [
            s.code(f"{each}[{at}]", bare=x.fits("frame"))
            for x, each in zip(inputs, sequences, strict=True)
        ]
        for at in places
    ]
    variables, body = applied(s, function, given, extra, hint)
    body, items = _result(body), listed(variables)
    over = f"zip({listed(map(_items, inputs))}, strict=True)" if inputs[1:] else _items(first)
    if first.fits("dict|frame") and not inputs[1:]:
        text = f"{{{key}: {body} for {key}, {items} in {first}.items()}}"
    elif first.fits("dict|frame|named"):
        names = s.r("names(x)", x=first)
        text = f"{{{key}: {body} for {key}, ({items}) in zip({names:plain}, {over})}}"
    elif named_by_text and first.fits("character"):
        text = f"{{{variables[0]}: {body} for {items} in {over}}}"
    else:
        text = f"[{body} for {items} in {over}]"
    return s.code(text), body


def _result(body: Code) -> Code:
    if body.role in ("figure", "page"):
        return body.scope.code(f"{body}.show()")
    if body.role in ("layer", "silent"):
        raise Gap("a function that is applied only for its effect")
    return body.to("shown") if body.known and body.role == "" else body


def simplified(s: Scope, results: Code, one: Code) -> Code:
    """What `sapply` makes of a list: a vector of single values, a matrix of vectors."""
    is_dict = results.text.startswith("{")
    if one.fits("scalar"):
        return s.code(f"pd.Series({results})" if is_dict else f"np.array({results})", bare=False)
    if one.fits("list|dict|frame"):
        raise Gap("a matrix of lists")
    if (
        not one.fits("vector|matrix")
        or len({np.size(item) for item in results.to("list").value}) > 1
    ):
        return results
    if one.fits("single"):
        if is_dict:
            return s.code(f"pd.Series({results}).map(lambda value: np.ravel(value)[0])", bare=False)
        return s.code(
            f"pd.concat({results})" if one.fits("named") else f"np.ravel({results})", bare=False
        )
    if one.fits("matrix"):
        raise Gap("an array of matrices")
    if is_dict:
        return s.code(f"cbind({results})")
    return s.code(f"cbind(*{results})" if one.fits("named") else f"np.column_stack({results})")


@rule("lapply sapply")
def _lapply(
    s: Scope,
    called: Called,
    X: Code,
    FUN: Node,
    dots: Dots,
    simplify: Code | None = None,
    USE_NAMES: Code | None = None,
) -> Code:
    results, one = each(s, [X], FUN, dots, called == "sapply" and flag(USE_NAMES, True))
    return simplified(s, results, one) if called == "sapply" and flag(simplify, True) else results


@rule("vapply")
def _vapply(s: Scope, X: Code, FUN: Node, FUN_VALUE: Node, dots: Dots) -> Code:
    return simplified(s, *each(s, [X], FUN, dots, True))


@rule("mapply Map")
def _mapply(
    s: Scope, called: Called, FUN: Node, dots: Dots, SIMPLIFY: Code | None = None
) -> Code | None:
    if any(argument.name for argument in dots):
        return None
    results, one = each(s, [s.port(argument.value) for argument in dots], FUN, (), True)
    return simplified(s, results, one) if called == "mapply" and flag(SIMPLIFY, True) else results


@rule("replicate rerun")
def _replicate(s: Scope, called: Called, n: Code, expr: Node, simplify: Code | None = None) -> Code:
    _, body = applied(s, tree.Function((), expr), [[]])
    body = _result(body)
    results = s.code(f"[{body} for _ in range({n:int})]")
    return (
        simplified(s, results, body) if called == "replicate" and flag(simplify, True) else results
    )


@rule("apply")
def _apply(s: Scope, X: Code, MARGIN: Code, FUN: Node, dots: Dots) -> Code | None:
    if MARGIN.constant not in (1, 2) or not X.fits("matrix|frame"):
        return None
    by_row = MARGIN.constant == 1
    hint, lines = ("row", X) if by_row else ("column", s.code(f"{X}.T"))
    with_na = int(np.asarray(pd.isna(lines.value)).any(axis=1).argmax())
    if X.fits("array"):
        (item,), body = applied(s, FUN, [[s.code(f"{lines}[{with_na}]")]], dots, hint)
        return simplified(s, s.code(f"[{body} for {item} in {lines}]"), body)
    if X.fits("frame") and not all(dtype.kind in "fiub" for dtype in X.value.dtypes):
        return None  # R would make text of it all
    labels, across = lines.value.axes
    sample = s.code(
        f"{X}.iloc[{'' if by_row else ':, '}{with_na}]", bare=isinstance(across, pd.RangeIndex)
    )
    (item,), body = applied(s, FUN, [[sample]], dots, hint)
    loop, body, key = (
        f"{item} in {X}.{'iterrows' if by_row else 'items'}()",
        _result(body),
        s.unused("name"),
    )
    if isinstance(labels, pd.RangeIndex) or (by_row and X.fits("tibble")):
        return simplified(s, s.code(f"[{body} for _, {loop}]"), body)
    label = f"str({key} + 1)" if labels.dtype.kind == "i" else key
    return simplified(s, s.code(f"{{{label}: {body} for {key}, {loop}}}"), body)


@rule("do.call")
def _do_call(s: Scope, what: Node, args: Node) -> Code | str | None:
    function = as_function(what)
    if isinstance(args, tree.Call) and tree.called_name(args) == "list":
        return s.port(tree.Call(function, args.arguments))
    values = s.port(args)
    name = function.name if isinstance(function, Name) else ""
    if name in ("rbind", "cbind") and values.fits("list|dict"):
        return f"{name}({'*' * values.fits('list')}{values})"
    return s.port(call(name, Done(values))) if name == "bind_rows" else None


_KINDS = ("", "_dbl", "_int", "_chr", "_lgl", "_df", "_dfr")


@rule(*(verb + kind for verb in ("map", "map2", "pmap") for kind in _KINDS))
def _map(
    s: Scope, called: Called, _x: Node, dots: Dots, _f: Node | None = None, _id: Node | None = None
) -> Code | None:
    verb, _, kind = called.partition("_")
    nodes, rest = [_x, *(a.value for a in dots[: verb == "map2"])], dots[verb == "map2" :]
    function, extra = (_f, rest) if _f else (rest[0].value, rest[1:])
    assert function
    if verb == "pmap":
        if (
            not isinstance(_x, tree.Call)
            or tree.called_name(_x) != "list"
            or any(a.name for a in _x.arguments)
        ):
            return None
        nodes = [argument.value for argument in _x.arguments]
    if isinstance(function, tree.Number | tree.String):
        function = tree.Unary("~", tree.Index(Name(".x"), (Argument(None, function),), True))
    first, *others = inputs = [s.port(node) for node in nodes]
    if not others and first.fits("series mixed") and kind not in ("df", "dfr"):
        mapping = as_lambda(s, function, [s.code(f"{first}.iloc[0]")], extra, single=bool(kind))
        return s.code(f"{first}.map({mapping})", bare=True)
    results, one = each(s, inputs, function, extra)
    if kind in ("df", "dfr"):
        return s.port(call("bind_rows", Done(results), **{".id": _id}))
    if kind:
        return simplified(s, results, one)
    return s.code(f"pd.Series({results}, dtype=object).array") if s.frame else results


@rule("walk")
def _walk(s: Scope, _x: Node, _f: Node) -> Code:
    name = s.session.spare("item")
    statement(s, tree.For(name, _x, invoked(_f, Name(name))))
    return s.nothing()


@rule("pluck")
def _pluck(s: Scope, _x: Code, dots: Dots) -> Code:
    for argument in dots:
        assert argument.value
        _x = s.r("x[[i]]", x=_x, i=argument.value)
    return _x
