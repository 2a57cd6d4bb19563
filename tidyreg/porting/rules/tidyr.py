"""tidyr: reshaping, missing values, grids and nested frames."""

from tidyreg.porting.code import AS_TIBBLE, RENUMBER, Code, Done, Gap, keywords, listed
from tidyreg.porting.rulebook import Called, Dots, call, flag, rule
from tidyreg.porting.rules.dplyr import result, source
from tidyreg.porting.rules.frames import label
from tidyreg.porting.rules.selection import columns, select
from tidyreg.porting.scope import Scope
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node, String


def _word(s: Scope, node: Node | None, default: str) -> str:
    return node.name if isinstance(node, Name) else s.port(node).constant if node else default


def _melted(x: Code, moved: list[str], key: str, value: str, options: str = "") -> str:
    kept = [name for name in x.value if name not in moved]
    order = f", value_vars={moved}" * (moved != [name for name in x.value if name in moved])
    return f"{x}.melt(id_vars={kept}{order}, var_name={key!r}, value_name={value!r}{options})"


def _as_factor(text: str, key: str, levels: list[str]) -> str:
    return f"{text}.astype({{{key!r}: pd.CategoricalDtype({levels})}})"


@rule("gather")
def _gather(
    s: Scope,
    data: Code,
    key: Node | None = None,
    value: Node | None = None,
    dots: Dots = (),
    na_rm: Code | None = None,
    factor_key: Code | None = None,
) -> Code:
    moved = list(select(s, data, dots) if dots else data.value)
    names, values = _word(s, key, "key"), _word(s, value, "value")
    text = _melted(source(data), moved, names, values) + f".dropna(subset={values!r})" * flag(na_rm)
    return result(_as_factor(text, names, moved) if flag(factor_key) else text, data)


@rule("melt")
def _melt(
    s: Scope,
    data: Code,
    id_vars: Code | None = None,
    measure_vars: Code | None = None,
    variable_name: Node | None = None,
    value_name: Node | None = None,
) -> str | None:
    """reshape2's."""
    if not data.fits("frame") or (id_vars and measure_vars):
        return None
    if id_vars or measure_vars:
        moved = columns(
            s, data, tree.Unary("-", Done(id_vars)) if id_vars else Done(measure_vars or data)
        )
    else:
        moved = columns(s, data, call("where", Name("is.numeric")))
    key = _word(s, variable_name, "variable")
    long = _melted(data, moved, key, _word(s, value_name, "value"))
    return f"as_data_frame({_as_factor(long, key, moved)})"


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
    key, *more = columns(s, data, names_from or Name("name"))
    values = columns(s, data, values_from or Name("value"))
    kept = (
        columns(s, data, id_cols) if id_cols else [n for n in data.value if n not in (key, *values)]
    )
    if dots or more or (values[1:] and not kept):
        return None
    if kept:
        text = s.on_frame(data, lambda inner: _pivoted(inner, kept, key, values)).text
    else:
        text = f"{data}.set_index({key!r})[{values}].T"
    text += _headed(s, data, key) * (not values[1:])
    text += f".add_prefix({names_prefix})" * bool(names_prefix)
    text += f".fillna({values_fill})" * bool(values_fill) + (".reset_index()" if kept else RENUMBER)
    return s.code(text + AS_TIBBLE, groups=tuple(name for name in data.groups if name in kept))


def _pivoted(s: Scope, kept: list[str], key: str, values: list[str]) -> Code:
    """pandas sorts rows and columns. tidyr keeps them in the order of their first appearance."""
    moved = values if values[1:] else repr(values[0])
    wide = s.code(f"{s.mask}.pivot(index={kept}, columns={key!r}, values={moved})")
    rows = s.code(f"{s.mask}.set_index({kept}).index.unique()")
    heads = s.code(f"{s.mask}[{key!r}].unique().tolist()")
    if s.repeated or list(wide.value.index) != list(rows.value):
        wide = s.code(f"{wide}.reindex({rows})")
    if values[1:]:
        pairs = f"for value in {values} for name in {heads}"
        names = f"[paste(value, name, sep='_') {pairs}]"
        return s.code(f"{wide}[[(value, name) {pairs}]].set_axis({names}, axis=1)")
    return s.code(f"{wide}[{heads}]") if s.repeated or list(wide.value) != heads.value else wide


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


def _converted(x: Code) -> str:
    """Text becomes numbers if it is all numbers. R's other guesses are not ported."""
    words = x.value.dropna().str.strip()
    if words.str.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?").all() and len(words):
        return f"pd.to_numeric({x})"
    doubtful = words.str.fullmatch(r"(?i)|t|f|true|false|na|[-+]?(nan|inf|infinity|\.?\d\S*)")
    if doubtful.all() or (words == "NA").any():
        raise Gap("`convert` of text that is neither plain numbers nor words")
    return x.text


@rule("separate")
def _separate(
    s: Scope,
    data: Code,
    col: Node,
    into: Code,
    sep: Code | None = None,
    convert: Code | None = None,
) -> Code | None:
    (name,), new, names = columns(s, data, col), into.to("list").value, list(data.value)
    if sep and not sep.fits("character"):
        return None
    inner, pattern = s.masked(data, as_parameter=True), sep or repr("[^A-Za-z0-9]+")
    row = inner.mask
    pieces = f"{row}[{name!r}].astype('str').str.split({pattern}, regex=True)"
    texts = [f"{pieces}.str[{at}]" for at in range(len(new))]
    if flag(convert):
        texts = [_converted(inner.code(text)) for text in texts]
    made = keywords((each, inner.as_lambda(text)) for each, text in zip(new, texts, strict=True))
    order = [each for old in names for each in (new if old == name else [old])]
    return data.but(f"{data}.assign({listed(made)})[{order}]") if name not in new[:-1] else None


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
    groups = f"{_data.without(AS_TIBBLE)}.groupby({keys}{sort})"
    text = f"{groups}.apply({each}).reset_index(){AS_TIBBLE}"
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
