"""What lessons do with models beyond the functions that tidyreg has under R's names."""

from tidyreg.porting.code import Code, Done
from tidyreg.porting.rulebook import Called, Dots, alias, call, rewrite, rule, spell
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import Argument


@rule("as.formula formula")
def _as_formula(s: Scope, object: Code) -> Code | None:
    return s.code(object.text, role="formula") if object.fits("scalar character") else None


@rule("reformulate")
def _reformulate(s: Scope, termlabels: Code, response: Code | None = None) -> Code:
    left = f"{response} + ' ~ '" if response else "'~'"
    return s.code(f"{left} + ' + '.join({termlabels:range})", role="formula")


@rule("rnorm runif rbinom rexp rpois rt rchisq rlnorm")
def _one_draw(s: Scope, called: Called, n: Code, dots: Dots) -> Code | None:
    """A single draw is a number in Python, not an array of one."""
    if n.text != "1":
        return None
    return s.code(f"{call_exported(s, called, [Argument(None, Done(n)), *dots])}[0]")


@rule("sample")
def _one_sample(s: Scope, x: Code, size: Code, dots: Dots) -> Code | None:
    if size.text != "1" or x.fits("named|frame"):
        return None
    arguments = [Argument(None, Done(x.to("values"))), Argument(None, Done(size)), *dots]
    return s.code(f"{call_exported(s, 'sample', arguments)}[0]")


@rule("mean median sd var")
def _of_matrix(s: Scope, called: Called, x: Code, dots: Dots) -> Code | None:
    if called == "var" or not x.seems("matrix"):
        return None
    return s.port(call(called, Done(s.code(f"{x:array}.ravel()")), *dots))


@rule("coef coefficients")
def _coef(s: Scope, object: Code) -> str | None:
    return f"{object}.coefficients" if object.known and object.type.endswith("Summary") else None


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
    sides = [
        f"np.ravel({side})" if side.fits("matrix") else f"{side}" for side in (target, current)
    ]
    test = s.code(f"np.allclose({sides[0]}, {sides[1]}, rtol={tolerance or 1.5e-8})")
    alike = check_attributes or check_names or target.fits("named") == current.fits("named")
    return test if alike and test.value else None


spell(
    {
        "hat(x)": "(np.linalg.qr(np.column_stack([np.ones(len({x})), {x}]))[0][:, : np.linalg.matrix_rank(np.column_stack([np.ones(len({x})), {x}]))] ** 2).sum(axis=1)",
        "lm.influence influence(model)": "{{'hat': hatvalues({model}), 'coefficients': dfbeta({model})}}",
    }
)
rewrite(
    {
        "stdres(object)": "rstandard(object)",
        "studres(object)": "rstudent(object)",
        "rmse(model, data)": "sqrt(mean(add_residuals(data, model)$resid^2, na.rm = TRUE))",
    }
)
alias(
    {
        "summary.lm summary.glm": "summary",
        "predict.lm predict.glm": "predict",
        "anova.lm": "anova",
        "plot.lm": "plot",
        "confint.lm": "confint",
    }
)
