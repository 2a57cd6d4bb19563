"""dplyr's and forcats' functions of single columns."""

from tidyreg.porting.code import Code, listed
from tidyreg.porting.rulebook import Called, Dots, call, rewrite, rule, spell
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import Argument, Binary, Node, String


@rule("case_when")
def _case_when(s: Scope, dots: Dots, _default: Code | None = None) -> str | None:
    cases = [a.value for a in dots if isinstance(a.value, Binary) and a.value.operator == "~"]
    pairs = [(s.port(case.left), s.port(case.right)) for case in cases]
    if pairs and pairs[-1][0].text == "True":
        _default = pairs.pop()[1]
    if len(cases) < len(dots) or any(value.fits("factor") for _, value in pairs):
        return None
    text = any(value.fits("character") for _, value in pairs)
    tests = listed(f"{test.to('mask'):flags}" for test, _ in pairs)
    values = [
        "None" if text and v.fits("scalar na") else f"{v}"
        for v in (*(v for _, v in pairs), _default or s.code("np.nan"))
    ]
    return f"np.select([{tests}], [{listed(values[:-1])}], default={values[-1]})"


@rule("case_match")
def _case_match(s: Scope, _x: Node, dots: Dots, _default: Node | None = None) -> Code | None:
    cases = [a.value for a in dots if isinstance(a.value, Binary) and a.value.operator == "~"]
    tests = [Binary("~", Binary("%in%", _x, case.left), case.right) for case in cases]
    return (
        s.port(call("case_when", *tests, **{".default": _default}))
        if len(cases) == len(dots)
        else None
    )


@rule("fct_collapse")
def _collapse(s: Scope, _f: Node, dots: Dots) -> Code:
    pairs = [
        Argument(a.name, String(old)) for a in dots for old in s.port(a.value).to("list").value
    ]
    return s.port(call("fct_recode", _f, *pairs))


@rule("recode fct_recode")
def _recode(
    s: Scope, called: Called, _x: Code, dots: Dots, _default: Code | None = None
) -> str | None:
    if not all(argument.name for argument in dots):
        return None
    pairs = [(argument.name or "", s.port(argument.value).constant) for argument in dots]
    changes = {old: new for new, old in pairs} if called == "fct_recode" else dict(pairs)
    if called == "fct_recode" or (
        _x.fits("factor") and all(isinstance(v, str) for v in changes.values())
    ):
        x = _x if _x.fits("factor") else s.code(f"factor({_x})")
        labels = [
            changes.get(old, _default.constant if _default else old)
            for old in s.evaluate(f"levels({x})")
        ]
        return f"factor({x}, levels({x}), labels={labels})"
    keys = {float(old) if _x.fits("numeric") else old: new for old, new in changes.items()}
    x = s.code(f"{_x:series}.astype('str')" if _x.fits("factor") else f"{_x:series}")
    if _default:
        return f"{x}.map({keys}).mask({x}.notna() & ~{x}.isin({list(keys)}), {_default})"
    same_type = x.fits("character") == isinstance(next(iter(keys.values())), str)
    return f"{x}.{'replace' if same_type else 'map'}({keys})"


@rule("recode_factor")
def _recode_factor(s: Scope, _x: Code, dots: Dots) -> str | None:
    """The levels come in the order of the replacements. Each value must have one."""
    old, new = [a.name for a in dots], [s.port(a.value).constant for a in dots]
    found = s.r("levels(as.factor(x))", x=_x).to("list").value
    if set(old) != set(found) or not all(isinstance(label, str) for label in new):
        return None
    return f"factor({s.r('as.character(x)', x=_x)}, {old}, labels={new})"


@rule("fct")
def _fct(s: Scope, x: Code, levels: Code | None = None) -> Code | None:
    if not x.fits("character"):
        return None
    made = s.r("factor(x, l)", x=x, l=levels) if levels else s.r("fct_inorder(x)", x=x)
    return made if x.fits("!na") and made.fits("!na") else None


@rule("as_factor")
def _as_factor(s: Scope, x: Code) -> Code | None:
    """forcats keeps text in its order of appearance. haven's, on numbers, uses their labels."""
    if x.fits("numeric") and "haven" in s.session.packages:
        return None
    return s.r("fct_inorder(x)" if x.fits("character") else "as.factor(x)", x=x)


@rule("fct_relevel")
def _relevel(s: Scope, _f: Code, dots: Dots) -> Code | None:
    if any(argument.name for argument in dots):
        return None
    return s.r("factor(f, union(first, levels(factor(f))))", f=_f, first=call("c", *dots))


@rule("lag lead")
def _lag(
    s: Scope, called: Called, x: Code, n: Code | None = None, default: Code | None = None
) -> Code | None:
    if not {"dplyr", "tidyverse"} & set(s.session.packages) and not s.frame:
        return None
    steps = f"{'-' * (called == 'lead')}{n or 1}" + (f", fill_value={default}" if default else "")
    return s.code(f"{x:series}.shift({steps})", bare=True)


spell(
    {
        "n_distinct(x)": "{x:series}.nunique(dropna=False)",
        "desc(x)": {"numeric": "-{x}"},
        "coalesce replace_na(x, y)": {"vector": "{x:series}.fillna({y})"},
        "na_if(x, y)": "{x:series}.mask({x} == {y})",
        "min_rank(x)": {"numeric": "{x:series}.rank(method='min')"},
        "dense_rank(x)": {"numeric": "{x:series}.rank(method='dense')"},
        "row_number(x)": {"numeric": "{x:series}.rank(method='first')"},
        "cummean(x)": {"numeric !na": "{x:series}.expanding().mean()"},
        "parse_number(x)": "pd.to_numeric({x:series}.astype('str').str.replace(',', '')"
        r".str.extract(r'(-?\d*\.?\d+)')[0])",
        "ntile(x, n)": {
            "numeric !na": "np.repeat(np.arange(1, {n} + 1), [len(part) for part in "
            "np.array_split({x:array}, {n})])[{x:series}.rank(method='first').astype(int) - 1]"
        },
    }
)
rewrite(
    {
        "cut_number(x, n)": "cut(x, quantile(x, 0:n / n, na.rm = TRUE), include.lowest = TRUE)",
        "first(x)": "x[[1]]",
        "last(x)": "x[[length(x)]]",
        "nth(x, n)": "x[[n]]",
        "fct_rev(f)": "factor(f, rev(levels(as.factor(f))))",
        "fct_inorder(f)": "factor(f, unique(as.character(f)))",
        "fct_infreq(f)": "factor(f, names(sort(table(f), decreasing = TRUE)))",
        "fct_drop(f)": "droplevels(f)",
        "fct_reorder(.f, .x, .fun = median)": "reorder(.f, .x, FUN = .fun)",
    }
)
