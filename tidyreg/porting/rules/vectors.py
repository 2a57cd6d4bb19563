"""Making, converting, sorting and searching vectors."""

import numpy as np

from tidyreg.porting.code import Code, Gap, dictionary, listed
from tidyreg.porting.rulebook import Called, Dots, alias, flag, rewrite, rule, spell
from tidyreg.porting.rules.operators import paired
from tidyreg.porting.rules.replacement import kept
from tidyreg.porting.scope import Scope
from tidyreg.syntax.numbers import number_text


@rule("c")
def _combine(s: Scope, dots: Dots) -> Code | str:
    parts = [(argument.name, s.port(argument.value)) for argument in dots]
    parts = [(name, part) for name, part in parts if part.text != "None"]
    values = [part for _, part in parts]
    if not values:
        return "None"
    if any(value.seems("list|dict|object") for value in values):
        return _joined_lists(parts)
    if any(value.fits("frame") for value in values):
        raise Gap("c() of a data frame")
    if any(value.fits("character") for value in values):
        values = [_text(s, value) for value in values]
    elif any(value.fits("factor") for value in values) and not all(
        v.fits("factor") for v in values
    ):
        raise Gap("c() of a factor and something else")
    names = [name for name, _ in parts]
    if all(names) and all(value.fits("scalar|single") for value in values):
        if len(set(names)) == len(names):
            items = dictionary(
                (name or "", f"{v:scalar}") for name, v in zip(names, values, strict=True)
            )
            return s.code(f"pd.Series({items})", bare=False, mapping=items)
    if any(names) or any(value.fits("named") or "printed" in value.forms for value in values):
        pieces = [_named_piece(name, value) for name, value in zip(names, values, strict=True)]
        if any(names) or all(value.fits("named") for value in values):
            return s.code(f"pd.concat([{listed(pieces)}])", bare=False)
    if len(values) == 1:
        return values[0].to("flat").to("values") if values[0].fits("matrix") else values[0]
    if all(value.fits("scalar") or "one" in value.forms for value in values):
        items = f"[{listed(f'{value:scalar}' for value in values)}]"
        with_na = any(v.fits("character") for v in values) and any(v.fits("na") for v in values)
        return s.code(f"np.array({items}{', dtype=object' * with_na})", plain=items)
    flat = [f"{v:array}.ravel('F')" if v.fits("matrix") else f"{v:plain}" for v in values]
    if all(value.fits("factor") for value in values):
        return f"pd.api.types.union_categoricals([{listed(flat)}])"
    return f"np.append({listed(flat)})" if len(flat) == 2 else f"np.hstack([{listed(flat)}])"


def _text(s: Scope, value: Code) -> Code:
    if value.fits("character|scalar na") or value.size == 0:
        return value
    if value.is_constant and value.fits("scalar numeric"):
        return s.code(repr(number_text(value.constant)))
    return s.r("as.character(x)", x=value)


def _named_piece(name: str | None, value: Code) -> str:
    if value.fits("scalar|single") and (name or not value.fits("named")):
        return (
            value.forms.get("printed", "") * (not name)
            or f"pd.Series({{{name or ''!r}: {value:scalar}}})"
        )
    if value.fits("named"):
        return f"{value}.add_prefix({name + '.'!r})" if name else f"{value}"
    labels = (
        f"[{name!r} + str(k + 1) for k in range(len({value}))]" if name else f"[''] * len({value})"
    )
    return f"pd.Series({value:values}, index={labels})"


def _joined_lists(parts: list[tuple[str | None, Code]]) -> str:
    if all(name or value.fits("dict") for name, value in parts):
        return "{" + listed(f"{name!r}: {v}" if name else f"**{v}" for name, v in parts) + "}"
    if not all(value.fits("list|scalar") and not name for name, value in parts):
        raise Gap("c() of lists and other things")
    return " + ".join(f"{value:list}" for _, value in parts)


@rule("list lst")
def _list(s: Scope, called: Called, dots: Dots) -> str:
    values = [kept(s, s.port(argument.value)) for argument in dots]
    names = [a.name or (called == "lst" and getattr(a.value, "name", None)) for a in dots]
    if not any(names):
        return f"[{listed(values)}]"
    if not all(names) or len(set(names)) < len(names):
        raise Gap("a list in which only some items have names of their own")
    return dictionary(zip(map(str, names), values, strict=True))


@rule("vector")
def _vector(s: Scope, mode: Code | None = None, length: Code | None = None) -> Code | str:
    kind, size = mode.constant if mode else "logical", length or s.code("0")
    if kind == "list":
        return f"[None] * {size:int}"
    return s.r(f"{'character' if kind == 'character' else 'numeric'}(n)", n=size)


@rule("rep")
def _rep(s: Scope, x: Code, times: Code) -> str | None:
    if not (x.fits("scalar") and times.fits("scalar")):
        return None
    return {"0": f"np.zeros({times:int})", "np.nan": f"np.full({times:int}, np.nan)"}.get(x.text)


@rule("seq")
def _seq(s: Scope, from_: Code, to: Code | None = None) -> Code | None:
    if to is None:
        return s.r("1:n" if from_.fits("scalar") else "1:length(n)", n=from_)
    return s.r("a:b", a=from_, b=to) if s.repeated or from_.text == "1" else None


@rule("ifelse if_else")
def _ifelse(s: Scope, test: Code, yes: Code, no: Code) -> Code | str:
    if test.fits("scalar !na"):
        return f"{yes} if {test} else {no}"
    sides = [s.r("as.integer(x)", x=side) if side.fits("factor") else side for side in (yes, no)]
    mixed = sides[0].fits("character") != sides[1].fits("character")
    odd = any(
        (side.fits("nullable|character na|vector !single") and side.size != test.size)
        or side.fits("nullable|character na")
        for side in sides
    )
    function = "ifelse" if test.fits("na|nullable") or mixed or odd else "np.where"
    text = f"{function}({test}, {sides[0]:plain}, {sides[1]:plain})"
    return s.code(
        text, **{"printed": f"pd.Series({text}, {test}.index)"} if test.fits("named") else {}
    )


@rule("which")
def _which(s: Scope, x: Code) -> Code:
    x = s.code(f"{x:array}.ravel('F')") if x.fits("matrix") else x
    zero = f"np.flatnonzero({x.to('mask'):flags})"
    if x.fits("named"):
        text = f"pd.Series(np.arange(1, len({x}) + 1), {x}.index)[{x:mask}]"
        return s.code(text, bare=False, zero=zero, values=f"{zero} + 1")
    return s.code(f"{zero} + 1", zero=zero)


@rule("which.max which.min")
def _which_extreme(s: Scope, called: Called, x: Code) -> Code:
    method = called.replace("which.", "arg")
    x = x.to("flat").to("values") if x.fits("matrix") else x
    zero = f"np.nan{method}({x})" if x.fits("array na") else f"{x}.{method}()"
    if x.fits("named"):
        return s.code(
            f"pd.Series({zero} + 1, {x}.index[[{zero}]])", bare=False, one="yes", zero=zero
        )
    return s.code(f"{zero} + 1")


@rule("order")
def _order(s: Scope, dots: Dots, decreasing: Code | None = None) -> Code | None:
    keys, down = [s.port(argument.value) for argument in dots], flag(decreasing)
    if any(argument.name for argument in dots):
        return None
    ranks = []
    for key in keys:
        key = s.code(f"factor({key})") if key.fits("character") else key
        key = s.r("as.integer(x)", x=key) if key.fits("factor|logical|matrix") else key
        ranks.append(f"-{key:array}" if down else f"{key:array}")
    zero = (
        f"np.lexsort(({listed(ranks[::-1])}))"
        if keys[1:]
        else f"np.argsort({ranks[0]}, kind='stable')"
    )
    return s.code(f"{zero} + 1", zero=zero)


@rule("sort")
def _sort(s: Scope, x: Code, decreasing: Code | None = None) -> Code | str:
    down = flag(decreasing)
    x = x.to("flat").to("values") if x.fits("matrix") else x
    x = s.r("x[!is.na(x)]", x=x) if x.fits("na") else x
    if x.fits("numeric !named"):
        return f"np.sort({x:plain})" + "[::-1]" * down
    if x.fits("numeric"):
        return f"{x}.sort_values({'ascending=False, ' * down}kind='stable')"
    return s.r("x[order(x, decreasing = down)]", x=x, down=s.code(str(down)))


@rule("head tail")
def _ends(s: Scope, called: Called, x: Code, n: Code | None = None) -> Code | str | None:
    count = n.to("int") if n else s.code("6")
    if not x.known or x.fits("pandas"):
        return s.code(f"{x}.{called}({count})", bare=x.known and x.bare, groups=x.groups)
    if x.fits("matrix") and called == "tail":
        return None
    cut = f":{count}" if called == "head" else f"-{count}:"
    if x.fits("dict"):
        return f"dict(list({x}.items())[{cut}])"
    return x if x.fits("scalar") else f"{x}[{cut}]" if x.fits("vector|matrix|list") else None


@rule("pmin pmax")
def _parallel(s: Scope, called: Called, x: Code, y: Code) -> str:
    return f"np.{called[1:]}imum({listed(paired(s, x, y))})"


@rule("unlist")
def _unlist(s: Scope, x: Code, use_names: Code | None = None) -> Code | str | None:
    if x.fits("atomic"):
        return x
    if x.fits("frame"):
        return f"{x}.iloc[0]" if len(x.value) == 1 else f"{x}.to_numpy().ravel('F')"
    items = x.to("list").value
    if all(np.isscalar(item) for item in items):
        return (
            f"pd.Series({x})" if x.fits("dict") and flag(use_names, True) else f"np.array({x:list})"
        )
    if x.fits("list") and all(hasattr(item, "iloc") for item in items):
        return f"pd.concat({x})"
    return f"np.hstack({x:list})" if x.fits("list") or not flag(use_names, True) else None


@rule("names")
def _names(s: Scope, x: Code) -> Code | None:
    if x.fits("frame|dict"):
        return s.code(
            f"np.array(list({x}))" if x.fits("dict") else f"{x}.columns.to_numpy()",
            plain=f"list({x})" if x.fits("dict") else f"{x}.columns",
        )
    if "printed" in x.forms:
        return s.r("names(x)[1]", x=x.to("printed"))
    return (
        s.r("rownames(x)", x=x)
        if x.fits("named")
        else s.code("None")
        if x.fits("atomic|list")
        else None
    )


spell(
    {
        "length(x)": {
            "null": "0",
            "scalar": "1",
            "frame": "{x}.shape[1]",
            "matrix": "{x}.size",
            "vector|list|dict": "len({x:plain})",
        },
        "numeric double integer(length = 0)": "np.zeros({length:int})",
        "logical(length = 0)": "np.zeros({length:int}, dtype=bool)",
        "character(length = 0)": "np.full({length:int}, '', dtype=object)",
        "rev(x)": {"series": "{x}.iloc[::-1]", "vector|list": "{x}[::-1]"},
        "unique(x)": {
            "frame": "{x}.drop_duplicates()",
            "array vector": "pd.unique({x})",
            "vector": "{x}.unique()",
        },
        "duplicated(x)": {
            "frame|series": "{x}.duplicated().to_numpy()",
            "vector": "pd.Index({x}).duplicated()",
        },
        "is.na is.nan(x)": {"pandas": "{x}.isna()", "atomic": "pd.isna({x})"},
        "anyNA(x)": {"frame": "{x}.isna().any(axis=None)", "atomic": "pd.isna({x}).any()"},
        "is.finite(x)": {"numeric": "np.isfinite({x})"},
        "is.infinite(x)": {"numeric": "np.isinf({x})"},
        "as.numeric as.double(x)": {
            "factor series": "{x}.cat.codes.where({x}.notna()) + 1.0",
            "factor na": "np.where({x}.codes < 0, np.nan, {x}.codes + 1.0)",
            "factor": "{x}.codes + 1.0",
            "scalar numeric": "{x}",
            "scalar": "float({x})",
            "character": "pd.to_numeric({x}, errors='coerce')",
            "matrix single": "{x:scalar}",
            "matrix": "{x:array}.ravel('F')",
            "named single": "{x:scalar}",
            "named": "{x}.to_numpy(float)",
            "vector numeric|vector logical": "{x}.astype(float)",
            "frame": "{x}.to_numpy(float).ravel()",
            "logLik|LogLik": "float({x})",
        },
        "as.integer(x)": {
            "factor series !na": "{x}.cat.codes.astype(int) + 1",
            "factor !na": "{x}.codes.astype(int) + 1",
            "scalar": "int({x})",
            "named !na": "{x}.to_numpy(int)",
            "vector !na": "{x}.astype(int)",
            "matrix": "{x:array}.ravel('F').astype(int)",
            "vector numeric": "np.trunc({x})",
        },
        "as.logical(x)": {"logical": "{x}", "numeric !na": "{x} != 0"},
        "as.character(x)": {
            "character": "{x:values}",
            "scalar integer": "str({x})",
            "vector factor|vector integer|vector date": "{x}.astype('str')",
            "atomic !na": "paste({x})",
        },
        "as.vector unname(x)": {
            "named single": "{x:scalar}",
            "series": "{x:values}",
            "vector|scalar": "{x}",
        },
        "as.vector(x)": {"matrix": "{x:array}.ravel('F')"},
        "unname(x)": {"matrix": "{x:array}", "dict": "{x:list}"},
        "as.list(x)": {
            "named": "{x}.to_dict()",
            "frame": "dict({x}.items())",
            "dict": "{x}",
            "vector|list": "{x:list}",
        },
        "as.Date(x, format = '%Y-%m-%d')": {
            "character|factor": "pd.to_datetime({x}, format={format})",
            "date": "{x}",
        },
        "setNames set_names(object, nm)": {
            "frame": "{object}.set_axis({nm:plain}, axis=1)",
            "list|dict": "dict(zip({nm:plain}, {object:list}))",
            "vector": "pd.Series({object:values}, index={nm:values})",
        },
        "levels(x)": {"factor": "np.array(levels({x}))", "any": "None"},
        "is.factor(x)": "isinstance(getattr({x}, 'dtype', None), pd.CategoricalDtype)",
        "is.data.frame(x)": {"!matrix": "isinstance({x}, pd.DataFrame)"},
        "is.numeric(x)": {
            "scalar": "pd.api.types.is_number({x})",
            "vector !logical": "pd.api.types.is_numeric_dtype({x})",
        },
        "is.character(x)": {
            "scalar": "isinstance({x}, str)",
            "vector !factor": "pd.api.types.is_string_dtype({x})",
            "factor": "{x}.dtype == 'str'",
        },
        "match(x, table)": {
            "scalar": "{table:list}.index({x}) + 1",
            "vector": "pd.Series(np.arange(1, len({table}) + 1), {table:values})[{x:values}].to_numpy()",
        },
        "setdiff(x, y)": {
            "vector": "pd.Index({x:plain}).difference({y:range}, sort=False).to_numpy()"
        },
        "intersect(x, y)": {"vector": "pd.Index({x:plain}).intersection({y:range}).to_numpy()"},
        "rank(x, ties.method = 'average')": {
            "named !na": "{x}.rank(method={ties_method})",
            "vector numeric !na": "{x:series}.rank(method={ties_method}).to_numpy()",
        },
        "gl(n, k)": "factor(rep(seq({n}), each={k}))",
        "gl(n, k, length)": "factor(rep(seq({n}), each={k}, length_out={length}))",
        "gl(n, k, labels)": "factor(rep(seq({n}), each={k}), labels={labels:plain})",
        "gl(n, k, length, labels)": "factor(rep(seq({n}), each={k}, length_out={length}), labels={labels:plain})",
        "findInterval(x, vec)": "np.searchsorted({vec:plain}, {x}, side='right')",
        "ppoints(n)": {
            "scalar": "(np.arange(1, {n} + 1) - (0.5 if {n} > 10 else 0.375)) / ({n} + (0 if {n} > 10 else 0.25))"
        },
    }
)
rewrite(
    {
        "append(x, values)": "c(x, values)",
        "union(x, y)": "unique(c(x, y))",
        "rep_len(x, length.out)": "rep(x, length.out = length.out)",
        "I identity force(x)": "x",
        "as.ordered(x)": "ordered(x)",
    }
)
alias({"seq.int": "seq", "sample.int": "sample", "rep.int": "rep"})
