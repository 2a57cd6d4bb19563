"""dplyr's verbs that pick rows by position, rank or chance."""

from tidyreg.porting.code import RENUMBER, Code
from tidyreg.porting.rulebook import Called, Dots, call, flag, rule
from tidyreg.porting.rules.dplyr import grouped, result, source
from tidyreg.porting.rules.selection import select
from tidyreg.porting.scope import Scope
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Name, Node


def _in_groups(x: Code, method: str) -> str:
    """dplyr gives the groups one after another."""
    if not x.groups:
        return f"{x}{method}"
    ordered = x.scope.code(f"{x}.sort_values({list(x.groups)}, kind='stable')", groups=x.groups)
    return grouped(ordered) + method


@rule("slice")
def _slice(s: Scope, _data: Code, dots: Dots) -> Code | None:
    x = source(_data, RENUMBER)
    if x.groups and [tree.called_name(a.value or a) for a in dots] == ["n"]:
        return result(_in_groups(x, ".tail(1)"), _data, renumber=True)
    rows = s.masked(x.but(groups=())).port(call("c", *dots))
    if not rows.is_constant and x.groups and not rows.forms.get("last", "").isdigit():
        return None
    if rows.text == "1" or rows.forms.get("first") == "1":
        return result(_in_groups(x, f".head({rows.forms.get('last', 1)})"), _data, renumber=True)
    if x.groups:
        places = [int(row) - 1 for row in rows.to("list").value]
        return result(_in_groups(x, f".nth({places})"), _data, True) if min(places) >= 0 else None
    kept = s.r("x[rows, , drop = FALSE]", x=x, rows=s.code(rows.text, **rows.forms))
    return result(kept.without(RENUMBER), _data, renumber=True)


@rule("slice_head slice_tail")
def _slice_end(s: Scope, called: Called, _data: Code, n: Code | None = None) -> Code:
    return result(_in_groups(source(_data, RENUMBER), f".{called[6:]}({n or 1})"), _data, True)


@rule("slice_min slice_max")
def _slice_extreme(
    s: Scope,
    called: Called,
    _data: Code,
    order_by: Node,
    n: Code | None = None,
    with_ties: Code | None = None,
) -> Code:
    if (
        isinstance(order_by, Name)
        and not _data.groups
        and _data.value[order_by.name].dtype.kind in "if"
    ):
        method = "nlargest" if called == "slice_max" else "nsmallest"
        ties = ", keep='all'" * flag(with_ties, True)
        text = f"{source(_data, RENUMBER)}.{method}({n or 1}, {order_by.name!r}{ties})"
        return result(text, _data, renumber=True)
    key = call("desc", order_by) if called == "slice_max" else order_by
    ordered = s.r("arrange(x, key, .by_group = TRUE)", x=_data, key=key)
    rank = call("min_rank" if flag(with_ties, True) else "row_number", key)
    return s.r("filter(x, rank <= n)", x=ordered, rank=rank, n=n or s.code("1"))


@rule("top_n")
def _top(s: Scope, x: Code, n: Code, wt: Node | None = None) -> Code:
    key = wt or Name(list(x.value)[-1])
    key = call("desc", key) if n.constant > 0 else key
    return s.r("filter(x, min_rank(key) <= n)", x=x, key=key, n=s.code(str(abs(n.constant))))


@rule("sample_n slice_sample sample_frac")
def _sample_rows(
    s: Scope,
    called: Called,
    _data: Code,
    n: Code | None = None,
    replace: Code | None = None,
    size: Code | None = None,
    prop: Code | None = None,
    weight_by: Node | None = None,
) -> Code | None:
    x, count = source(_data, RENUMBER), n or size
    if x.groups:
        return None
    inner = s.masked(x, as_parameter=True)
    if prop or called == "sample_frac":
        count = s.code(f"{'int' if prop else 'round'}({prop or count or 1} * len({inner.mask}))")
    options = f", replace={replace}" if replace else ""
    options += f", prob={inner.port(weight_by)}" if weight_by else ""
    rows = inner.as_lambda(f"sample(len({inner.mask}), {count or 1}{options}) - 1")
    return result(f"{x}.iloc[{rows}]", _data, True)


@rule("distinct")
def _distinct(s: Scope, _data: Code, dots: Dots, _keep_all: Code | None = None) -> Code:
    x = source(_data, RENUMBER)
    names = [*dict.fromkeys([*x.groups, *select(s, x, dots)])] if dots else None
    text = (
        f"{x}.drop_duplicates({names or ''})"
        if flag(_keep_all) or not names
        else f"{x}[{names}].drop_duplicates()"
    )
    return result(text, _data, renumber=True)
