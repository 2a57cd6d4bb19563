"""tidyr: reshaping, missing values, grids and nested frames."""

from tidyreg.porting.code import Code, Done, Gap, keywords, listed
from tidyreg.porting.rulebook import Called, Dots, call, flag, rule
from tidyreg.porting.rules.dplyr import RENUMBER, result, source
from tidyreg.porting.rules.frames import label
from tidyreg.porting.rules.selection import columns, select
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import Argument, Name, Node, String


def _word(s: Scope, node: Node | None, default: str) -> str:
    return node.name if isinstance(node, Name) else s.port(node).constant if node else default


def _melted(x: Code, moved: list[str], key: str, value: str, options: str = "") -> str:
    kept = [name for name in x.value if name not in moved]
    order = f", value_vars={moved}" * (moved != [name for name in x.value if name in moved])
    return f"{x}.melt(id_vars={kept}{order}, var_name={key!r}, value_name={value!r}{options})"


@rule("gather")
def _gather(
    s: Scope,
    data: Code,
    key: Node | None = None,
    value: Node | None = None,
    dots: Dots = Dots([]),
    na_rm: Code | None = None,
) -> Code:
    moved = list(select(s, data, dots) if dots else data.value)
    text = _melted(source(data), moved, _word(s, key, "key"), name := _word(s, value, "value"))
    return result(text + f".dropna(subset={name!r})" * flag(na_rm), data)


@rule("pivot_longer")
def _longer(
    s: Scope,
    data: Code,
    cols: Node,
    dots: Dots,
    names_to: Code | None = None,
    values_to: Code | None = None,
    names_prefix: Code | None = None,
    values_drop_na: Code | None = None,
) -> Code | None:
    key, value = (
        names_to.constant if names_to else "name",
        values_to.constant if values_to else "value",
    )
    if dots or not isinstance(key, str):
        return None
    x = (
        data
        if data.value.index.is_monotonic_increasing and data.value.index.is_unique
        else s.code(f"{data}{RENUMBER}")
    )
    text = _melted(x, columns(s, x, cols), key, value, ", ignore_index=False")
    text += ".sort_index(kind='stable')" + f".dropna(subset={value!r})" * flag(values_drop_na)
    if names_prefix:
        text += f".replace({{{key!r}: {{{'^' + names_prefix.constant!r}: ''}}}}, regex=True)"
    return result(text + RENUMBER, s.code(f"as_tibble({data})", groups=data.groups))


@rule("spread")
def _spread(s: Scope, data: Code, key: Node, value: Node) -> Code | None:
    (names,), (values,) = columns(s, data, key), columns(s, data, value)
    kept = [name for name in data.value if name not in (names, values)]
    if not kept:
        return None
    text = f"{data}.pivot(index={kept}, columns={names!r}, values={values!r})"
    return result(f"{text}{_headed(s, data, names)}.reset_index()", data)


def _headed(s: Scope, data: Code, names: str) -> str:
    as_text = not s.code(f"{data}[{names!r}]").fits("character")
    return ".rename(columns=paste)" * as_text + ".rename_axis(columns=None)"


@rule("pivot_wider")
def _wider(
    s: Scope,
    data: Code,
    dots: Dots,
    id_cols: Node | None = None,
    names_from: Node | None = None,
    values_from: Node | None = None,
    names_prefix: Code | None = None,
    values_fill: Code | None = None,
) -> Code | None:
    """tidyr keeps rows and columns in the order of their first appearance."""
    names, values = (
        columns(s, data, node or Name(usual))
        for node, usual in ((names_from, "name"), (values_from, "value"))
    )
    if dots or names[1:] or values[1:]:
        return None
    kept = (
        columns(s, data, id_cols) if id_cols else [n for n in data.value if n not in names + values]
    )
    if data.value.duplicated(kept + names).any():
        raise Gap("pivot_wider() with several values for one cell")
    row = s.session.row
    if kept:
        wide = f"{row}.pivot(index={kept}, columns={names[0]!r}, values={values[0]!r}).reindex(index={row}.set_index({kept}).index.unique(), columns={row}[{names[0]!r}].unique().tolist())"
        text = f"{data}.pipe(lambda {row}: {wide})"
    else:
        text = f"{data}.set_index({names[0]!r})[{values}].T"
    text += _headed(s, data, names[0]) + (f".add_prefix({names_prefix})" if names_prefix else "")
    text += f".fillna({values_fill})" if values_fill else ""
    return result(
        text + (".reset_index()" if kept else RENUMBER),
        s.code(f"as_tibble({data})"),
        groups=tuple(g for g in data.groups if g in kept),
    )


@rule("drop_na")
def _drop_na(s: Scope, data: Code, dots: Dots) -> Code:
    subset = f"subset={list(select(s, data, dots))}" if dots else ""
    return result(f"{source(data, RENUMBER)}.dropna({subset})", data, renumber=True)


@rule("replace_na")
def _replace_na(s: Scope, data: Code, replace: Code) -> Code | None:
    return result(f"{data}.fillna({replace})", data) if data.fits("frame") else None


@rule("expand_grid crossing")
def grid(s: Scope, called: Called, dots: Dots) -> Code:
    """In tidyr's grids the last column changes fastest, and in base R's the first."""
    values = [(label(argument), s.port(argument.value)) for argument in dots]
    if not all(value.fits("vector|scalar") for _, value in values):
        raise Gap("a grid of data frames")
    if called == "crossing":
        values = [(name, _distinct(s, value)) for name, value in values]
    passed = keywords((name, f"{value:plain}") for name, value in values[::-1])
    if len(values) == 1:
        return s.code(f"tibble({listed(passed)})")
    plain = ", stringsAsFactors=False" * any(value.fits("character") for _, value in values)
    return s.code(
        f"as_tibble(expand_grid({listed(passed)}{plain})[{[name for name, _ in values]}])"
    )


def _distinct(s: Scope, x: Code) -> Code:
    if x.fits("factor"):
        return s.code(f"factor(levels({x}), levels({x}))")
    return s.code(f"np.unique({x:plain})") if x.fits("numeric") else s.r("sort(unique(x))", x=x)


@rule("unite")
def _unite(
    s: Scope, data: Code, col: Node, dots: Dots, sep: Node | None = None, remove: Code | None = None
) -> Code:
    parts, name = list(select(s, data, dots)), _word(s, col, "")
    joined = Argument(name, call("paste", *map(Name, parts), sep=sep or String("_")))
    wider = s.port(call("mutate", Done(data), joined))
    at = min(map(list(data.value).index, parts))
    rest = [each for each in list(data.value)[at:] if each not in parts or not flag(remove, True)]
    return s.code(f"{wider}[{[*list(data.value)[:at], name, *rest]}]", groups=data.groups)


@rule("nest group_nest")
def _nest(s: Scope, called: Called, _data: Code, dots: Dots) -> Code | None:
    name = dots[0].name or "data" if dots else "data"
    if called == "group_nest" or not dots:
        keys = list(select(s, _data, dots) or _data.groups)
    elif len(dots) == 1 or not dots[0].name:
        inside = select(s, _data, [Argument(None, argument.value) for argument in dots])
        keys = [each for each in _data.value if each not in inside]
    else:
        return None
    row, sort = s.session.row, ", sort=False" * (called == "nest")
    each = f"lambda {row}: pd.Series({{{name!r}: as_tibble({row}{RENUMBER})}})"
    text = f"{_data}.groupby({keys}{sort}).apply({each}).reset_index().pipe(as_tibble)"
    return s.code(text, groups=_data.groups if called == "nest" else ()) if keys else None


@rule("unnest")
def _unnest(s: Scope, data: Code, cols: Node) -> Code | None:
    name, *more = columns(s, data, cols)
    if more or not data.value.index.is_unique:
        return None
    if not all(hasattr(item, "columns") for item in data.value[name]):
        return result(f"{data}.explode({name!r}).infer_objects()", data, renumber=True)
    row, names = s.session.row, list(data.value)
    inner = f"pd.concat({row}[{name!r}].to_dict()).droplevel(1)"
    joined = s.code(f"{data}.pipe(lambda {row}: {row}.drop(columns={name!r}).join({inner}))")
    new = [each for each in joined.value if each not in names]
    order = [each for old in names for each in (new if old == name else [old])]
    return result(
        joined if order == list(joined.value) else f"{joined}[{order}]", data, renumber=True
    )
