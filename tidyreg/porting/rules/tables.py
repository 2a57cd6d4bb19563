"""Counts and summaries by group in base R."""

import ast

from tidyreg.porting.code import Code, Done, Gap, keywords, listed
from tidyreg.porting.lambdas import as_lambda
from tidyreg.porting.rulebook import Dots, alias, call, rule, spell
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Binary, Name, Node


@rule("table")
def _table(s: Scope, dots: Dots) -> Code:
    """R names a dimension after the variable that it came from."""
    bare = [argument for argument in dots if not argument.name]
    names = [getattr(argument.value, "name", "") for argument in bare]
    if not any(names) or s.port(bare[0].value).fits("frame"):
        return call_exported(s, "table", dots)
    if all(names):
        return call_exported(
            s, "table", [Argument(a.name or getattr(a.value, "name", ""), a.value) for a in dots]
        )
    return call_exported(s, "table", [*dots, Argument("dnn", Done(s.code(repr(names))))])


def _terms(node: Node) -> list[str]:
    first, links = tree.unchain(node)
    parts = [first, *(link.right for link in links)]
    if any(link.operator not in "+*" for link in links) or not all(
        isinstance(p, Name) for p in parts
    ):
        raise Gap("a formula of groups with anything but columns in it")
    return tree.variable_names(node)


@rule("xtabs")
def _xtabs(s: Scope, formula: Node, data: Code) -> Code | str | None:
    if isinstance(formula, tree.Unary):
        return s.r(
            "with(data, counts)",
            data=data,
            counts=call("table", *map(Name, _terms(formula.operand))),
        )
    if not (isinstance(formula, Binary) and isinstance(formula.left, Name)):
        return None
    keys = _terms(formula.right)
    sums = f"{data}.groupby({keys}, observed=False)[{formula.left.name!r}].sum()"
    return f"as_matrix({sums}.unstack(fill_value=0))" if len(keys) == 2 else None


def _keys(index: Code) -> list[str]:
    """One grouping vector, or those of a list, as factors."""
    if isinstance(index.tree, ast.List | ast.Dict):
        items = index.tree.elts if isinstance(index.tree, ast.List) else index.tree.values
        return [f"as_factor({ast.unparse(item)})" for item in items]
    if index.fits("list|dict|frame"):
        keys = range(index.size) if index.fits("list") else index.value
        return [f"as_factor({index}[{key!r}])" for key in keys]
    return [f"as_factor({index})"]


def _summary(s: Scope, function: Node, x: Code, extra: Dots = ()) -> Code:
    sample = s.code(f"{x:series}", bare=True)
    summary = as_lambda(s, function, [sample], extra, single=True)
    if not s.code(f"{summary}({sample})").fits("scalar"):
        raise Gap("a summary by group that is not a single value")
    return summary


@rule("tapply")
def _tapply(s: Scope, X: Code, INDEX: Code, FUN: Node, dots: Dots) -> Code | None:
    keys = _keys(INDEX)
    text = f"{X:series}.groupby([{listed(keys)}], observed=False).agg({_summary(s, FUN, X, dots)})"
    return (
        s.code(f"as_matrix({text}.unstack())" if keys[1:] else text, bare=False)
        if not keys[2:]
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
    if not f.fits("vector"):
        return None
    return (
        f"dict(list({groups}))"
        if x.fits("frame|named")
        else f"{{level: part.to_numpy() for level, part in {groups}}}"
    )


@rule("aggregate")
def _aggregate(
    s: Scope,
    x: Node,
    by: Code | None = None,
    FUN: Node | None = None,
    dots: Dots = (),
    data: Code | None = None,
) -> str | None:
    """The first key changes fastest down the rows."""
    if isinstance(x, Binary) and x.operator == "~":
        FUN = FUN or dots[0].value
        frame, keys = data or by, _terms(x.right)
        values = tree.variable_names(x.left)
        if (
            not frame
            or tree.called_name(x.left) not in (None, "cbind")
            or isinstance(x.left, Binary)
        ):
            return None
        values = [name for name in frame.value if name not in keys] if values == ["."] else values
        if frame.value[values].isna().any(axis=None):
            frame = s.code(f"{frame}.dropna(subset={values})")
    elif by and by.fits("list|dict|frame"):
        keys = [f"Group.{k + 1}" for k in range(by.size)] if by.fits("list") else list(by.value)
        frame = s.port(x)
        frame = frame if frame.fits("frame") else s.code(f"pd.DataFrame({{'x': {frame:values}}})")
        values, vectors = list(frame.value), [key.removeprefix("as_factor") for key in _keys(by)]
        frame = s.code(f"{frame}.assign({listed(keywords(zip(keys, vectors, strict=True)))})")
    else:
        return None
    assert FUN
    function = _summary(s, FUN, s.code(f"{frame}[{values[0]!r}]"), dots)
    text = f"{frame}.groupby({keys[::-1]})[{values}].agg({function}).reset_index()"
    text += f"[{keys + values}]" * (len(keys) > 1)
    return f"as_data_frame({text})" if s.code(text).fits("tibble") else text


@rule("addmargins")
def _margins(s: Scope, A: Code) -> str | None:
    if A.fits("named"):
        return f"pd.concat([{A}, pd.Series({{'Sum': {A}.sum()}})])"
    if not A.fits("matrix pandas"):
        return None
    return f"{A}" + ".assign(Sum=lambda t: t.sum(axis=1)).T" * 2


spell(
    {
        "tabulate(bin)": "np.bincount({bin:array}.astype(int))[1:]",
        "margin.table marginSums(x, margin)": {"matrix": "{x}.sum(axis=2 - {margin})"},
    }
)
alias({"proportions": "prop.table"})
