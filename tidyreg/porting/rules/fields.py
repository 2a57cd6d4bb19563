"""`x$name`, which in R takes the beginning of a name too."""

from tidyreg.porting.code import RENUMBER, Code, Gap
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import rule
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import Name, Node, String

_OF_FITS = """coefficients residuals effects rank fitted.values assign qr df.residual xlevels call
terms model weights offset contrasts na.action anova"""
FIELDS = {
    "LinearModel": _OF_FITS,
    "VarianceModel": _OF_FITS,
    "GeneralisedModel": """coefficients residuals fitted.values effects R rank qr family
    linear.predictors deviance aic null.deviance iter weights prior.weights df.residual df.null y
    converged boundary model call formula terms data offset control contrasts xlevels anova""",
    "LinearSummary": "call terms residuals coefficients aliased sigma df r.squared adj.r.squared "
    "fstatistic cov.unscaled correlation weights na.action",
}
"""R's own fields, of the classes that have more attributes in Python."""

_ALWAYS_IN_PLACE = 8
_OF_OPTIMISERS = {"par": "x", "minimum": "x", "value": "fun", "objective": "fun"}


def partial(name: str, known: list[str]) -> str | None:
    found = [name] if name in known else [each for each in known if each.startswith(name)]
    return found[0] if len(found) == 1 else None


def field(s: Scope, x: Code, name: str) -> Code:
    if x.fits("tabular") and (found := partial(name, list(x.value.frame))):
        return s.code(f"{x}[{found!r}]", bare=True)
    if x.type == "OptimizeResult":
        if name not in _OF_OPTIMISERS:
            raise Gap(f"`${name}` of an optimiser's result")
        return s.code(f"{x}.{_OF_OPTIMISERS[name]}")
    if x.fits("frame|dict"):
        found = partial(name, [str(key) for key in x.value])
        if found is None or (x.fits("tibble") and found != name):
            raise Gap(f"`${name}`, which is not there, so that R gives NULL")
        return s.code(f"{x.without(RENUMBER)}[{found!r}]", bare=x.fits("frame"))
    own = [each for each in dir(x.value) if not each.startswith("_")] if x.fits("object") else []
    in_r = [argument_name(each) for each in FIELDS.get(x.type, "").split()]
    found = partial(argument_name(name), in_r or own)
    if found not in own or callable(getattr(x.value, found)):
        raise Gap(f"`${name}` of {x.describe()}")
    return s.code(f"{x}.{found}")


def by_position(s: Scope, x: Code, position: int) -> Code:
    if x.fits("tabular"):
        return s.code(f"{x}.iloc[:, {position - 1}]", bare=True)
    if x.type == "VarianceSummary" and position == 1:
        return s.code(f"{x}[0]")
    names = FIELDS.get(x.type, "").split()[:_ALWAYS_IN_PLACE]
    if not 0 < position <= len(names):
        raise Gap(f"this part of {x.describe()}")
    return field(s, x, names[position - 1])


@rule("$")
def _dollar(s: Scope, x: Code, name: Node) -> Code | None:
    match name:
        case Name(text) | String(text):
            return field(s, x, text)
    return None
