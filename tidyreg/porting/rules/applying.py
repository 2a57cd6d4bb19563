"""The apply family and purrr, as comprehensions."""

import ast

import numpy as np
import pandas as pd

from tidyreg.porting.code import Code, Done, Gap, listed
from tidyreg.porting.functions import applied, as_function, as_lambda
from tidyreg.porting.rulebook import Arguments, Called, Dots, call, flag, rule
from tidyreg.porting.scope import Scope
from tidyreg.porting.session import same
from tidyreg.porting.statements import is_expression
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node


def _items(s: Scope, x: Code) -> tuple[Code, Code, str | None]:
    """What to loop over, its first item, and the code for the items' names if they have any."""
    if x.fits("frame"):
        return (
            s.code(f"[column for _, column in {x}.items()]"),
            s.code(f"{x}.iloc[:, 0]", bare=True),
            f"{x}",
        )
    if x.fits("matrix"):
        x = x.to("flat").to("values")
    items = s.code(f"{x:range}")
    names = f"{x}" if x.fits("dict") else f"{s.r('names(x)', x=x)}" if x.fits("named") else None
    return items, s.code(f"list({items})[0]"), names


def each(
    s: Scope, inputs: list[Code], function: Node, extra: Arguments, named_by_text: bool = False
) -> tuple[Code, Code]:
    """The list or dict of the function's results, and the code of one result."""
    if isinstance(function, tree.Number) or (
        isinstance(function, tree.String)
        and inputs[0].fits("list|dict|mixed")
        and not s.find_function(function.value)
        and function.value not in ("mean", "sum")
    ):
        function = tree.Unary("~", tree.Index(Name(".x"), (Argument(None, function),), True))
    first = inputs[0]
    if len(inputs) == 1 and first.fits("frame"):
        return _columns(s, first, function, extra)
    parts = [_items(s, x) for x in inputs]
    variables, body = applied(s, function, [sample for _, sample, _ in parts], extra)
    body, loops, names = _result(body), [items for items, _, _ in parts], parts[0][2]
    if named_by_text and names is None and first.fits("character"):
        if len(loops) == 1:
            return s.code(f"{{{variables[0]}: {body} for {variables[0]} in {loops[0]}}}"), body
        names = f"{first}"
    key = s.session.spare("name", "key")
    if names and first.fits("dict") and len(loops) == 1:
        return s.code(f"{{{key}: {body} for {key}, {variables[0]} in {first}.items()}}"), body
    if names:
        return s.code(
            f"{{{key}: {body} for {key}, {listed(variables)} in zip({names}, {listed(loops)})}}"
        ), body
    over = f"zip({listed(loops)}, strict=True)" if loops[1:] else f"{loops[0]}"
    return s.code(f"[{body} for {listed(variables)} in {over}]"), body


def _result(body: Code) -> Code:
    if body.role in ("figure", "page"):
        return body.scope.code(f"{body}.show()")
    if body.role in ("layer", "silent"):
        raise Gap("a function that is applied for its effect on a plot")
    if body.known and body.fits("single") and "one" in body.forms:
        return body.to("scalar")
    return body.to("shown") if body.known and body.role == "" else body


def _columns(s: Scope, x: Code, function: Node, extra: Arguments) -> tuple[Code, Code]:
    """One spelling has to be right for every column."""
    kinds = {
        (column.dtype.kind, str(column.dtype) == "category", column.hasnans): name
        for name, column in x.value.items()
    }
    samples = [s.code(f"{x}[{name!r}]", bare=True) for name in kinds.values()]
    samples.sort(key=lambda sample: not sample.fits("na"))
    found = [
        applied(s, function, [sample], extra, "column")
        for sample in (samples if _is_inline(s, function) else samples[:1])
    ]
    variables, body = found[0][0], _result(found[0][1])
    for _, other in found[1:]:
        if other.text != found[0][1].text and not same(
            other.value, other.scope.evaluate(body.text)
        ):
            raise Gap("a function applied to columns of different types")
    key = s.session.spare("name", "key")
    return s.code(f"{{{key}: {body} for {key}, {variables[0]} in {x}.items()}}"), body


def _is_inline(s: Scope, function: Node) -> bool:
    function = as_function(s, function)
    return not isinstance(function, tree.Function) or is_expression(function.body)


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
    _, body = applied(s, tree.Function((), expr), [])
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
    if X.fits("array"):
        rows = s.code(f"{X}" if by_row else f"{X}.T")
        variables, body = applied(
            s, FUN, [s.code(f"{rows}[0]")], dots, "row" if by_row else "column"
        )
        return simplified(s, s.code(f"[{body} for {variables[0]} in {rows}]"), body)
    if X.fits("frame") and not all(dtype.kind in "fiub" for dtype in X.value.dtypes):
        return None
    labels, across = X.value.axes if by_row else X.value.axes[::-1]
    sample = s.code(
        f"{X}.iloc[0]" if by_row else f"{X}.iloc[:, 0]", bare=isinstance(across, pd.RangeIndex)
    )
    if X.fits("na"):
        sample = s.code(f"{sample}.mask(np.arange(len({sample})) == 0)", bare=sample.bare)
    variables, body = applied(s, FUN, [sample], dots, "row" if by_row else "column")
    loop = f"{variables[0]} in {X}.{'iterrows' if by_row else 'items'}()"
    body, key = _result(body), s.session.spare("name", "key")
    unnamed = isinstance(labels, pd.RangeIndex) or (by_row and X.fits("tibble"))
    label = f"str({key} + 1)" if labels.dtype.kind == "i" else key
    return simplified(
        s,
        s.code(f"[{body} for _, {loop}]" if unnamed else f"{{{label}: {body} for {key}, {loop}}}"),
        body,
    )


@rule("tapply")
def _tapply(s: Scope, X: Code, INDEX: Code, FUN: Node, dots: Dots) -> Code | None:
    keys = (
        [f"{INDEX}[{key!r}]" for key in (range(INDEX.size) if INDEX.fits("list") else INDEX.value)]
        if INDEX.fits("list|dict|frame")
        else [f"{INDEX}"]
    )
    if INDEX.text.startswith("[") and INDEX.fits("list"):
        keys = [ast.unparse(item) for item in INDEX.tree.elts]  # type: ignore[attr-defined]
    function = as_lambda(s, FUN, [s.code(f"{X:series}", bare=True)], dots)
    factors = listed(f"as_factor({key})" for key in keys)
    text = f"{X:series}.groupby([{factors}], observed=False).agg({function})"
    return (
        s.code(f"as_matrix({text}.unstack())" if len(keys) == 2 else text, bare=False)
        if len(keys) < 3
        else None
    )


@rule("ave")
def _ave(s: Scope, x: Code, dots: Dots, FUN: Node | None = None) -> Code:
    function = as_lambda(s, FUN or Name("mean"), [s.code(f"{x:series}", bare=True)])
    keys = listed(f"{s.port(argument.value):values}" for argument in dots)
    return s.code(f"{x:series}.groupby([{keys}]).transform({function})", bare=True)


@rule("split")
def _split(s: Scope, x: Code, f: Code) -> str | None:
    groups = f"{x if x.fits('frame') else x.to('series')}.groupby(as_factor({f}), observed=False)"
    part = "part" if x.fits("frame|named") else "part.to_numpy()"
    return f"{{level: {part} for level, part in {groups}}}" if f.fits("vector") else None


@rule("do.call")
def _do_call(s: Scope, what: Node, args: Node) -> Code | str | None:
    function = as_function(s, what)
    if isinstance(args, tree.Call) and tree.called_name(args) == "list":
        return s.port(tree.Call(function, args.arguments))
    values = s.port(args)
    name = function.name if isinstance(function, Name) else ""
    if name in ("rbind", "cbind") and values.fits("list|dict"):
        return f"{name}({'*' * values.fits('list')}{values})"
    return s.port(call(name, Done(values))) if name == "bind_rows" else None


_PURRR = [
    f"map{two}{kind}"
    for two in ("", "2")
    for kind in ("", "_dbl", "_int", "_chr", "_lgl", "_df", "_dfr")
]


@rule(*_PURRR)
def _map(
    s: Scope, called: Called, _x: Code, dots: Dots, _f: Node | None = None, _id: Node | None = None
) -> Code:
    count = int(called.startswith("map2"))
    inputs, rest = [_x, *(s.port(argument.value) for argument in dots[:count])], dots[count:]
    function, extra = (_f, rest) if _f else (rest[0].value, rest[1:])
    assert function
    results, one = each(s, inputs, function, extra)
    kind = called.partition("_")[2]
    if kind in ("df", "dfr"):
        return s.port(call("bind_rows", Done(results), **{".id": _id}))
    if kind:
        return simplified(s, results, one)
    return s.code(f"pd.Series({results}, dtype=object).array") if s.frame else results


@rule("pluck")
def _pluck(s: Scope, _x: Code, dots: Dots) -> Code:
    for argument in dots:
        assert argument.value
        _x = s.r("x[[i]]", x=_x, i=argument.value)
    return _x
