"""What lessons do with models beyond the functions that tidyreg has under R's names."""

from tidyreg.porting.code import Code, listed
from tidyreg.porting.lambdas import as_lambda
from tidyreg.porting.rulebook import Called, Dots, alias, call, rewrite, rule
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import store
from tidyreg.syntax import deparse, parse, tree
from tidyreg.syntax.tree import Binary, Name, Node, String


@rule("as.formula formula")
def _as_formula(s: Scope, object: Code) -> Code | None:
    return object.but(role="formula") if object.fits("scalar character") else None


@rule("reformulate")
def _reformulate(s: Scope, termlabels: Code, response: Code | None = None) -> Code:
    left = f"{response} + ' ~ '" if response else "'~'"
    return s.code(f"{left} + ' + '.join({termlabels:range})", role="formula")


@rule("all.vars")
def _variables(s: Scope, expr: Code) -> Code | None:
    names = tree.variable_names(parse(expr.value)) if not s.repeated else None
    return s.port(call("c", *map(String, names))) if names else None


@rule("coef coefficients")
def _coef(s: Scope, object: Code) -> str | None:
    return f"{object}.coefficients" if object.known and object.type.endswith("Summary") else None


@rule("tidy")
def _tidy(s: Scope, dots: Dots, quick: Node) -> Code:
    """broom has dropped `quick`, and ignores it."""
    return s.port(call("tidy", *dots))


@rule("AIC BIC")
def _criteria(s: Scope, called: Called, dots: Dots) -> Code:
    """The rows for several models are named as the call spells them in R."""
    code = call_exported(s, called, dots)
    models = [argument.value for argument in dots if argument.value and not argument.name]
    names = [deparse(model) for model in models] if models[1:] else []
    if names and names != [s.port(model).text for model in models]:
        return s.code(f"{code}.set_axis({names})")
    return code


@rule("contrasts<-")
def _set_contrasts(s: Scope, x: Node, value: Code) -> Code | None:
    if not (isinstance(x, Binary) and x.operator == "$" and isinstance(x.right, Name)):
        return None
    store(s, x.left, s.code(f"set_contrasts({s.port(x.left)}, {x.right.name!r}, {value:plain})"))
    return s.nothing()


_SHORT_ENDS = {
    "LinearModel": (
        "\nn = %d, p = %d, Residual SE = %.5f, R-Squared = %g",
        "{0}.sigma, round({0}.r_squared, 2)",
    ),
    "GeneralisedModel": (
        "\nn = %d p = %d\nDeviance = %.5f Null Deviance = %.5f (Difference = %.5f) ",
        "{0}.deviance, {0}.null_deviance, {0}.null_deviance - {0}.deviance",
    ),
}


@rule("sumary")
def _sumary(s: Scope, object: Code) -> Code | None:
    """faraway's short summary."""
    if object.type not in _SHORT_ENDS:
        return None
    if object.type == "GeneralisedModel" and s.evaluate(f"summary({object}).dispersion") != 1:
        return None
    short = s.session.spare("short")
    s.emit(f"{short} = summary({object})")
    s.emit(f"printCoefmat({short}.coefficients, signif_stars=False)")
    form, numbers = _SHORT_ENDS[object.type]
    numbers = f"{{0}}.df[:2].sum(), {{0}}.df[0], {numbers}".format(short)
    return s.code(f"print({form!r} % ({numbers}))", role="effect")


@rule("all.equal")
def _all_equal(
    s: Scope,
    target: Code,
    current: Code,
    check_attributes: Code | None = None,
    check_names: Code | None = None,
    tolerance: Code | None = None,
) -> Code | None:
    """Where the two differ R describes how, which is not ported."""
    if not (target.fits("numeric") and current.fits("numeric")):
        return None
    sides = [f"np.ravel({x})" if x.fits("matrix") else f"{x}" for x in (target, current)]
    test = s.code(f"np.allclose({listed(sides)}, rtol={tolerance or 1.5e-8})")
    alike = check_attributes or check_names or target.fits("named") == current.fits("named")
    return test if alike and test.value else None


_METHODS = ("Nelder-Mead", "BFGS", "CG", "L-BFGS-B")
_OTHER_OPTIMISER = "scipy's optimiser stops at a slightly different place from R's"


@rule("optim")
def _optim(
    s: Scope,
    par: Code,
    fn: Node,
    dots: Dots,
    method: Code | None = None,
    control: Node | None = None,
) -> str | None:
    name = method.constant if method else "Nelder-Mead"
    bounded = any(a.name in (None, "gr", "lower", "upper", "hessian") for a in dots)
    if bounded or name not in _METHODS or (control and "fnscale" in deparse(control)):
        return None
    start = s.code(f"np.atleast_1d({par:values}).astype(float)")
    function = as_lambda(s, fn, [start], dots)
    if not s.code(f"{function}({start})").fits("scalar"):
        function = s.code(f"lambda x: np.ravel({function}(x))[0]")
    s.session.note(_OTHER_OPTIMISER)
    return f"optimize.minimize({function}, {par.to('plain'):values}, method={name!r}, tol=1e-8)"


@rule("optimize optimise")
def _optimize(s: Scope, f: Node, interval: Code, dots: Dots) -> str | None:
    if any(argument.name in (None, "maximum") for argument in dots):
        return None
    function = as_lambda(s, f, [s.code(f"np.mean({interval})")], dots)
    s.session.note(_OTHER_OPTIMISER)
    return f"optimize.minimize_scalar({function}, bounds={interval:plain}, method='bounded')"


rewrite(
    {
        "model.response(data)": "setNames(data[[1]], rownames(data))",
        "variable.names(object)": "names(coef(object))",
        "case.names(object)": "names(resid(object))",
        "stdres(object)": "rstandard(object)",
        "studres(object)": "rstudent(object)",
    }
)
alias(
    {
        "summary.glm": "summary",
        "residuals.lm residuals.glm": "residuals",
        "predict.lm predict.glm": "predict",
        "anova.lm anova.glm": "anova",
        "plot.lm": "plot",
        "confint.lm": "confint",
    }
)
