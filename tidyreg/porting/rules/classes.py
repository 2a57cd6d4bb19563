"""R's view of its own objects. Python cannot ask, so the answer is written out, with a note."""

from tidyreg.base import marks
from tidyreg.porting.code import Code
from tidyreg.porting.rulebook import call, rule
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import String

_CLASSES = {
    "LinearModel": "lm",
    "VarianceModel": "aov lm",
    "GeneralisedModel": "glm lm",
    "LinearSummary": "summary.lm",
    "GeneralisedSummary": "summary.glm",
    "HTest": "htest",
    "Loess": "loess",
}
_OF_VECTORS = {"double": "numeric", "character": "character", "logical": "logical"}
"""Integers are absent: Python's may stand for R's doubles."""

_END_OF_LM = "df.residual na.action? offset? contrasts? xlevels call terms model"
_WEIGHTED = f"coefficients residuals fitted.values effects weights rank assign qr {_END_OF_LM}"
_NAMES = {
    "LinearModel": f"coefficients residuals effects rank fitted.values assign qr {_END_OF_LM}",
    "GeneralisedModel": """coefficients residuals fitted.values effects R rank qr family
    linear.predictors deviance aic null.deviance iter weights prior.weights df.residual df.null y
    converged boundary model na.action? call formula terms data offset control method contrasts
    xlevels""",
    "LinearSummary": """call terms weights? residuals coefficients aliased sigma df r.squared
    adj.r.squared fstatistic cov.unscaled na.action?""",
}
"""A field with `?` is there only if it has a value."""
_NAMES["VarianceModel"] = _NAMES["LinearModel"]


def _written_out(s: Scope, words: list[str]) -> Code:
    s.session.note("this is R's answer written out, as the object is of another class in Python")
    return s.port(call("c", *map(String, words)))


def _class_of(s: Scope, x: Code) -> str | None:
    if x.role == "formula":
        return "formula"
    if x.fits("table|tibble"):
        is_read = s.session.called & {"read_csv", "read_csv2", "read_tsv", "read_delim"}
        tibble = None if is_read or x.groups else "tbl_df tbl data.frame"
        table = None if "xtabs" in s.session.called else "table"
        return table if x.fits("table") else tibble
    if x.fits("frame"):
        return None if marks.CLASS in x.value.attrs else "data.frame"
    if x.fits("vector factor"):
        return "ordered factor" if x.value.dtype.ordered else "factor"
    if x.fits("vector|scalar"):
        return _OF_VECTORS.get(x.type)
    return "matrix array" if x.fits("matrix") else _CLASSES.get(x.type)


@rule("class")
def _class(s: Scope, x: Code) -> Code | None:
    found = None if s.repeated else _class_of(s, x)
    return _written_out(s, found.split()) if found else None


@rule("names")
def _columns_of_table(s: Scope, x: Code) -> Code | None:
    return s.r("names(x)", x=s.code(f"{x}.frame")) if x.seems("tabular") else None


@rule("names")
def _fields(s: Scope, x: Code) -> Code | None:
    if s.repeated or not x.seems("object") or x.type not in _NAMES:
        return None

    def has(name: str) -> bool:
        value = getattr(x.value, name.rstrip("?").replace(".", "_"), None)
        return value is not None and len(value) > 0

    if x.type == "LinearSummary" and not has("fstatistic"):  # R's fields are in another order
        return None
    is_weighted = x.type in ("LinearModel", "VarianceModel") and has("weights")
    names = (_WEIGHTED if is_weighted else _NAMES[x.type]).split()
    return _written_out(s, [name.rstrip("?") for name in names if name[-1] != "?" or has(name)])
