"""Mathematical functions and summaries of numbers."""

from tidyreg.porting.code import Code, Done, listed
from tidyreg.porting.rulebook import Called, Dots, call, flag, rewrite, rule, spell
from tidyreg.porting.scope import Scope

_NUMPY = "sqrt exp expm1 log2 log10 log1p sin cos tan sinh cosh tanh floor trunc sign"
ELEMENTWISE = {
    **{name: f"np.{name}" for name in _NUMPY.split()},
    **{f"a{name}": f"np.arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "ceiling": "np.ceil",
    "log": "np.log",
    "abs": "abs",
}


@rule(*ELEMENTWISE)
def _elementwise(s: Scope, called: Called, x: Code) -> Code:
    function = ELEMENTWISE[called]
    code = s.code(f"{function}({x if called == 'abs' else x.to('plain')})", sources=[x])
    if "printed" in x.forms:
        code.forms["printed"] = f"{function}({x:printed})"
    return code


@rule("round")
def _round(s: Scope, x: Code, digits: Code | None = None) -> str | None:
    places = [digits.to("int")] if digits else []
    if x.seems("tabular"):
        x = s.code(f"{x}.frame")
    if x.seems("scalar !na"):
        return f"round({listed([x, *places])})"
    return f"np.round({listed([x, *places])})" if not x.seems("object|list|dict") else None


@rule("sum prod min max any all")
def _reduce(s: Scope, called: Called, dots: Dots, na_rm: Code | None = None) -> str | None:
    values = [s.port(argument.value) for argument in dots]
    if len(values) > 1 and called in ("min", "max") and all(v.fits("scalar !na") for v in values):
        return f"{called}({listed(values)})"
    x = values[0] if len(values) == 1 else s.port(call("c", *dots))
    skip = flag(na_rm)
    if x.fits("scalar"):
        return f"{x}"
    if x.fits("frame|matrix pandas"):
        x = s.code(f"{x}.to_numpy(float)" if x.fits("na") else f"{x}.to_numpy()")
    if not x.fits("vector|matrix"):
        return None
    if x.fits("array"):
        nan = "nan" * (skip and called not in ("any", "all") and not x.fits("logical"))
        return f"np.{nan}{called}({x:plain})" if nan or "plain" in x.forms else f"{x}.{called}()"
    return f"{x}.{called}({'skipna=False' * (not skip and x.fits('na'))})"


@rule("rowSums colSums rowMeans colMeans")
def _margins(s: Scope, called: Called, x: Code, na_rm: Code | None = None) -> Code | None:
    method, axis, skip = called[3:-1].lower(), int(called.startswith("row")), flag(na_rm)
    if x.fits("array"):
        return s.code(f"np.nan{method}({x}, axis={axis})" if skip else f"{x}.{method}(axis={axis})")
    options = ["axis=1"] * axis + ["skipna=False"] * (not skip and x.fits("na"))
    unnamed = axis == 1 and x.fits("tibble|matrix numbered")
    return s.code(f"{x}.{method}({listed(options)})", bare=unnamed)


@rule("range")
def _range(s: Scope, dots: Dots, na_rm: Code | None = None) -> Code:
    x, skip = s.port(call("c", *dots)), na_rm or s.code("False")
    return s.r("c(min(x, na.rm = skip), max(x, na.rm = skip))", x=x, skip=skip)


@rule("mean median sd")
def _of_matrix(s: Scope, called: Called, x: Code, dots: Dots) -> Code | None:
    flat = x.seems("matrix") and Done(s.code(f"{x:array}.ravel()"))
    return s.port(call(called, flat, *dots)) if flat else None


spell(
    {
        "log(x, base == 10)": "np.log10({x})",
        "log(x, base == 2)": "np.log2({x})",
        "log(x, base)": "np.log({x}) / np.log({base})",
        "cumsum(x)": {"pandas na": "{x}.cumsum(skipna=False)", "vector|frame": "{x}.cumsum()"},
        "cumprod(x)": {"vector !na": "np.cumprod(1.0 * {x})"},
        "cummax(x)": {"vector": "np.maximum.accumulate({x})"},
        "cummin(x)": {"vector": "np.minimum.accumulate({x})"},
        "diff(x)": {"named": "{x}.diff().iloc[1:]", "vector numeric": "np.diff({x:array})"},
        "diff(x, lag)": {"vector numeric": "{x:array}[{lag}:] - {x:array}[:-{lag}]"},
        "factorial(x)": {"scalar": "math.factorial({x:int})"},
        "gamma(x)": {"scalar": "math.gamma({x})"},
        "lgamma(x)": {"scalar": "math.lgamma({x})"},
        "choose(n, k)": {"scalar": "math.comb({n:int}, {k:int})"},
        "atan2(y, x)": "np.arctan2({y}, {x})",
        "mad(x)": {"vector": "1.4826 * median(abs({x} - median({x})))"},
    }
)
rewrite(
    {
        "inv.logit ilogit invlogit(x)": "plogis(x)",
        "RMSE(pred, obs)": "sqrt(mean((pred - obs)^2))",
        "MAE(pred, obs)": "mean(abs(pred - obs))",
        "R2(pred, obs)": "cor(pred, obs)^2",
        "logit(p)": "qlogis(p)",
    }
)
