"""Making and converting vectors."""

from tidyreg.porting.code import Code, listed
from tidyreg.porting.rulebook import Called, alias, rewrite, rule, spell
from tidyreg.porting.rules.operators import paired
from tidyreg.porting.scope import Scope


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


@rule("replace")
def _replace(s: Scope, x: Code, list: Code, values: Code) -> Code | None:
    if not (list.fits("logical") and values.fits("scalar")):
        return None
    return s.code(f"{x:series}.mask({list.to('mask'):flags}, {values})", bare=not x.fits("named"))


@rule("ifelse if_else")
def _ifelse(s: Scope, called: Called, test: Code, yes: Code, no: Code) -> Code | str | None:
    """`np.where` serves unless it would lose an NA, mix types or fail to recycle."""
    if test.fits("scalar !na"):
        return f"{yes} if {test} else {no}"
    if called == "if_else" and (yes.fits("factor") or no.fits("factor")):
        return None
    yes, no = (s.r("as.integer(x)", x=x) if x.fits("factor") else x for x in (yes, no))
    is_plain = yes.fits("character") == no.fits("character") and not any(
        x.fits("nullable|character na|date") or x.size not in (1, test.size)
        for x in (test, yes, no)
    )
    function = "np.where" if is_plain and not test.fits("na") else "ifelse"
    text = f"{function}({test}, {yes:plain}, {no:plain})"
    return s.code(text, printed=f"pd.Series({text}, {test}.index)") if test.fits("named") else text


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


@rule("names")
def _names(s: Scope, x: Code) -> Code | None:
    if x.fits("part_named"):
        return None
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
        },
        "as.integer(x)": {
            "factor series !na": "{x}.cat.codes.astype(int) + 1",
            "factor !na": "{x}.codes.astype(int) + 1",
            "scalar": "int({x})",
            "named !na": "{x}.to_numpy(int)",
            "vector !na !date": "{x}.astype(int)",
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
        "setNames set_names(object, nm)": {
            "frame": "{object}.set_axis({nm:plain}, axis=1)",
            "list|dict": "dict(zip({nm:plain}, {object:list}))",
            "vector": "pd.Series({object:values}, index={nm:values})",
        },
        "levels(x)": {"factor": "np.array(levels({x}))", "any": "None"},
        "is.matrix(x)": {"!frame": "np.ndim({x}) == 2"},
        "is.factor(x)": "isinstance(getattr({x}, 'dtype', None), pd.CategoricalDtype)",
        "is.data.frame(x)": {"!matrix": "isinstance({x}, pd.DataFrame)"},
        "is.numeric(x)": {
            "scalar": "pd.api.types.is_number({x})",
            "vector": "{x}.dtype.kind in 'iuf'",
        },
        "is.character(x)": {
            "scalar": "isinstance({x}, str)",
            "vector !factor": "pd.api.types.is_string_dtype({x})",
            "factor": "{x}.dtype == 'str'",
        },
    }
)
rewrite(
    {
        "gl(n, k)": "factor(rep(1:n, each = k))",
        "gl(n, k, length)": "factor(rep(1:n, each = k, length.out = length))",
        "gl(n, k, labels)": "factor(rep(1:n, each = k), labels = labels)",
        "gl(n, k, length, labels)": "factor(gl(n, k, length), labels = labels)",
        "append(x, values)": "c(x, values)",
        "union(x, y)": "unique(c(x, y))",
        "rep_len(x, length.out)": "rep(x, length.out = length.out)",
        "I identity force(x)": "x",
        "as.ordered(x)": "ordered(x)",
    }
)
alias({"seq.int": "seq", "rep.int": "rep"})
