"""dplyr's groups and summaries. A frame's groups are a fact about its code, not its value."""

from tidyreg.porting import survey
from tidyreg.porting.code import AS_TIBBLE, RENUMBER, Code, Done, Gap, dictionary, keywords, listed
from tidyreg.porting.expressions import GROUPED
from tidyreg.porting.lambdas import as_function, as_lambda, invoked
from tidyreg.porting.rulebook import RULES, Arguments, Called, Dots, Mismatch, call, flag, rule
from tidyreg.porting.rules.dplyr import by, grouped, result, source
from tidyreg.porting.rules.frames import from_columns, label
from tidyreg.porting.rules.maths import ELEMENTWISE
from tidyreg.porting.rules.selection import columns, expanded
from tidyreg.porting.scope import Scope, put
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Call, Name, Node

_AGGREGATES = {"sd": "std", "n_distinct": "nunique", "length": "size"}
_AGGREGATES |= {name: name for name in "mean median var min max sum first last".split()}
_SAME_IN_ANY_GROUP = {
    *ELEMENTWISE,
    *"""ifelse if_else case_when round signif paste paste0 is.na as.numeric as.integer as.character
    c pmin pmax between desc map map2 map_dbl map2_dbl map_chr map_int recode coalesce""".split(),
}


@rule("group_by")
def _group_by(s: Scope, _data: Code, dots: Dots, _add: Code | None = None) -> Code:
    x = source(_data)
    keys = expanded(s, x, dots)
    computed = [key for key in keys if key.name or not isinstance(key.value, Name)]
    x = s.port(call("mutate", Done(s.code(x.text)), *computed)) if computed else x
    groups = (*(_data.groups if flag(_add) else ()), *map(label, keys))
    if missing := [name for name in groups if name not in x.value]:
        raise Gap(f"the column `{missing[0]}`, which is not there")
    return s.code(f"{x}{'' if x.fits('tibble') else AS_TIBBLE}", groups=groups)


@rule("ungroup")
def _ungroup(s: Scope, x: Code) -> Code:
    return s.code(x.text)


def _aggregate(x: Code, node: Node | None) -> tuple[str, str] | None:
    """The column and pandas' name for the summary, where pandas treats NA as R was told to."""
    name = tree.called_name(node) if node else None
    match node:
        case Call(_, []) if name == "n":
            return x.groups[0], "size"
        case Call(_, [Argument(None, Name(column)), *rest]) if (
            name in _AGGREGATES and column in x.value
        ):
            skips = [a.name == "na.rm" and x.scope.port(a.value).text == "True" for a in rest]
            if all(skips) and (skips or not x.value[column].isna().any()):
                return column, _AGGREGATES[name]
    return None


@rule("summarise summarize reframe")
def _summarise(
    s: Scope, _data: Code, dots: Dots, _groups: Code | None = None, _by: Node | None = None
) -> Code:
    x = by(s, source(_data, *([RENUMBER, AS_TIBBLE] if _data.groups else [])), _by)
    if (
        len(dots) == 1
        and not dots[0].name
        and tree.called_name(dots[0].value or dots[0]) in ("tidy", "glance", "tibble", "data.frame")
    ):
        return s.r("do(x, with(., rows))", x=by(s, _data, _by), rows=dots[0].value or dots[0])
    wanted: dict[str, Node] = {}
    later: list[Argument] = []
    for argument in expanded(s, x, dots):
        assert argument.value
        used = set(tree.variable_names(argument.value))
        made = {*wanted, *map(label, later)}
        if used & made and not (used - made) & set(x.value) and "n" not in survey.calls(argument):
            later.append(argument)
        else:
            wanted |= {label(each): put(each.value, wanted) for each in later if each.value}
            wanted[label(argument)], later = put(argument.value, wanted), []
    summary = _each_group(s, x, wanted, sort=not _by) if x.groups else _whole(s, x, wanted)
    summary = s.port(call("mutate", Done(summary), *later)) if later else summary
    kept = {"drop": (), "keep": x.groups}.get(_groups.constant if _groups else "", x.groups[:-1])
    return result(summary, _data, groups=() if _by else kept)


@rule("ddply")
def _ddply(s: Scope, _data: Code, _variables: Node, _fun: Node, dots: Dots) -> Code | None:
    """plyr's summaries. Its groups are in the order of `order`, not in dplyr's."""
    if getattr(as_function(_fun), "name", None) not in ("summarise", "summarize"):
        return None
    if isinstance(_variables, Call) and tree.called_name(_variables) == ".":
        _variables = call("c", *_variables.arguments)
    keys = [Name(name) for name in columns(s, _data, _variables)]
    summary = s.port(call("summarise", call("group_by", Done(_data), *keys), *dots))
    rows = s.r("as.data.frame(ungroup(x))", x=summary)
    places = s.masked(rows).port(call("order", *keys)).to("list").value
    return rows if places == sorted(places) else None


def _whole(s: Scope, x: Code, wanted: dict[str, Node]) -> Code:
    def row(inner: Scope) -> Code:
        values = [(name, inner.port(node).to("values")) for name, node in wanted.items()]
        return from_columns(inner, values, x.fits("tibble"))

    return s.on_frame(x.without(RENUMBER), row)


def _any_group(s: Scope, x: Code) -> Scope:
    """A scope for code that pandas applies to each group, which it hands over without its keys.

    It sees all the rows, so that an NA in any group is heeded.
    """
    inner = s.masked(s.code(f"{x}.drop(columns={list(x.groups)})"), as_parameter=True)
    inner.repeated = True
    return inner


def _each_group(s: Scope, x: Code, wanted: dict[str, Node], sort: bool) -> Code:
    groups = grouped(x) if sort else grouped(x)[:-1] + ", sort=False)"
    simple = {name: _aggregate(x, node) for name, node in wanted.items()}
    if list(simple.values()) == [(x.groups[0], "size")]:
        return s.code(f"{groups}.size().reset_index(name={next(iter(simple))!r})")
    if all(simple.values()):
        return s.code(f"{groups}.agg({listed(keywords(simple.items()))}).reset_index()")
    inner = _any_group(s, x)
    values = [(name, inner.port(node).to("scalar")) for name, node in wanted.items()]
    if all(value.fits("scalar double") for _, value in values):
        return s.code(
            f"{groups}.apply({inner.as_lambda(f'pd.Series({dictionary(values)})')}).reset_index()"
        )
    rows = from_columns(inner, values, tibble=True)
    return s.code(f"{groups}.apply({inner.as_lambda(rows)}).droplevel(-1).reset_index()")


@rule("do group_modify")
def _do(s: Scope, called: Called, _data: Code, body: Node) -> Code | None:
    x = source(_data, AS_TIBBLE)
    function = tree.Unary("~", body) if called == "do" else body
    if not x.groups:
        return s.port(invoked(function, Done(x)))
    inner = _any_group(s, x)
    assert inner.mask
    rows = inner.port(invoked(function, Done(inner.mask)))
    text = f"{grouped(x)}.apply({inner.as_lambda(rows)}).droplevel(-1).reset_index()"
    return result(text, _data) if rows.fits("frame") else None


@rule("count tally")
def _count(
    s: Scope,
    called: Called,
    x: Code,
    dots: Dots,
    wt: Node | None = None,
    sort: Code | None = None,
    name: Code | None = None,
) -> Code:
    column = name.constant if name else "n"
    total = call("sum", wt, **{"na.rm": tree.Constant("TRUE")}) if wt else call("n")
    keyed = (
        s.port(call("group_by", Done(x), *dots, **{".add": tree.Constant("TRUE")})) if dots else x
    )
    counts = s.port(call("summarise", Done(keyed), Argument(column, total)))
    text = counts.text if x.fits("tibble") else counts.text.removesuffix(AS_TIBBLE)
    counts = s.code(text, groups=x.groups if called == "count" else counts.groups)
    return s.r("arrange(x, desc(n))", x=counts, n=Name(column)) if flag(sort) else counts


@rule("add_count")
def _add_count(s: Scope, x: Code, dots: Dots) -> Code:
    counted = s.r("mutate(x, n = n())", x=call("group_by", Done(x), *dots))
    return counted.but(groups=x.groups)


@rule("group_split")
def _group_split(s: Scope, _tbl: Code) -> str | None:
    return f"[part{RENUMBER} for _, part in {grouped(_tbl)}]" if _tbl.groups else None


@rule("n")
def _n(s: Scope) -> str | None:
    return f"len({s.frame})" if s.frame else None


@rule("row_number")
def _row_number(s: Scope) -> str | None:
    return f"np.arange(1, len({s.frame}) + 1)" if s.frame else None


def _within_groups(s: Scope, name: str, arguments: Arguments) -> Code:
    """A call in `mutate` or `filter` of a grouped frame, whose value depends on the group."""
    x, node = s.frame, Call(Name(name), tuple(arguments))
    assert x
    used = [each for each in tree.variable_names(node) if each in x.value]
    operator = not name[0].isalpha() and name not in ("[", "[[", ":")
    if (
        operator
        or name in _SAME_IN_ANY_GROUP
        or (arguments and not used and "n" not in survey.calls(node))
    ):
        raise Mismatch(name)
    if simple := _aggregate(x, node):
        return s.code(f"{grouped(x)}[{simple[0]!r}].transform({simple[1]!r})", bare=True)
    if name == "row_number" and not arguments:
        return s.code(f"{grouped(x)}.cumcount() + 1", bare=True)
    if name in ("factor", "as.factor") or not x.value.index.is_unique:
        raise Gap(f"{name}() within groups")
    if len(used) == 1 and used[0] not in x.groups and "n" not in survey.calls(node):
        own = tree.Function((Argument(".x", None),), put(node, {used[0]: Name(".x")}))
        plain = s.masked(s.code("{}"))  # within which no call is made by group again
        function = as_lambda(plain, own, [s.code(f"{x}[{used[0]!r}]", bare=True)], single=True)
        flat = s.code(f"{function}({x}[{used[0]!r}])").fits("matrix")
        function = s.code(f"lambda x: {function}(x).ravel()") if flat else function
        return s.code(f"{grouped(x)}[{used[0]!r}].transform({function})", bare=True)
    inner = _any_group(s, x)
    value = inner.port(node).to("scalar")
    each = inner.as_lambda(f"{inner.mask}.assign(value={value:values})")
    return s.code(
        f"{grouped(x)[:-1]}, group_keys=False).apply({each})['value'].loc[{x}.index]", bare=True
    )


RULES[GROUPED].append(_within_groups)
