"""`loess()` and its methods."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.calls import Call
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.scope import Scope
from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, DataError, FormulaError
from tidyreg.formulas.frame import ModelFrame, build_frame
from tidyreg.formulas.newdata import new_variable
from tidyreg.formulas.variables import Variable
from tidyreg.models.accessors import fitted, residuals
from tidyreg.models.accessors import formula as formula_of
from tidyreg.models.linear import numeric_response
from tidyreg.models.prediction import predict
from tidyreg.printing.loess import fit_text, summary_text
from tidyreg.printing.render import render
from tidyreg.printing.summaries import summary
from tidyreg.smoothers.surface import Surface

_DEFAULTS = {
    "na_action": "na.omit",
    "span": 0.75,
    "degree": 2,
    "normalize": True,
    "family": "gaussian",
    "surface": "interpolate",
}


def loess(
    formula: str,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: str = "na.omit",
    *,
    span: float = 0.75,
    degree: int = 2,
    normalize: bool = True,
    family: str = "gaussian",
    surface: str = "interpolate",
) -> "Loess":
    """Fit a smooth surface in one to four numeric predictors by local regression. R's `loess`.

    Parameters
    ----------
    formula, data, weights, subset, na_action
        As for `lm`.
    span, degree
        The share of the rows in each neighbourhood, and the degree (0, 1 or 2) fitted to them.
    normalize
        Whether several predictors are first divided by their trimmed standard deviations.
    family
        "gaussian" for least squares, or "symmetric" to give outliers less weight.
    surface
        "interpolate" is quick, and predicts NA outside the data. "direct" extrapolates.

    Returns
    -------
    Loess
        It prints as in R, and works with `predict` (`se=True`), `summary`, `fitted` and `resid`.

    Examples
    --------
    >>> fit = loess("dist ~ speed", data("cars"))
    >>> rprint(predict(fit, pd.DataFrame({"speed": [10, 20, 30]})))
           1        2        3
    21.86532 56.46132       NA
    """
    rows = {"weights": weights, "subset": subset, "na_action": na_action}
    shape = {"span": span, "degree": degree, "normalize": normalize}
    given = rows | shape | {"family": family, "surface": surface}
    written = {k: None if k in _DEFAULTS and v == _DEFAULTS[k] else v for k, v in given.items()}
    call = Call.capture("loess", formula=formula, data=data, **written)
    family = match_arg("family", family, ("gaussian", "symmetric"))
    surface = match_arg("surface", surface, ("interpolate", "direct"))
    if degree not in (0, 1, 2):
        raise ArgumentError(f"degree must be 0, 1 or 2; not {degree!r}.")
    frame = build_frame(formula, scope := Scope.of_caller(data), **rows)
    scope.close()
    if not frame.terms.has_response or frame.terms.offsets or not frame.terms.used:
        raise FormulaError(f'loess needs a response, predictors and no offset; not "{formula}".')
    x = _predictors(frame.variables[1:])
    if x.shape[1] > 4:
        raise FormulaError(f"loess takes up to 4 predictors, not {x.shape[1]}.")
    divisor = _trimmed_spread(x) if normalize and x.shape[1] > 1 else np.ones(x.shape[1])
    if not (np.ptp(x, axis=0).all() and divisor.all()):
        raise DataError(f'A predictor in "{formula}" hardly varies, so loess cannot use it.')
    y = np.array(numeric_response(frame.variables[0]))
    prior = np.ones(len(y)) if frame.weights is None else np.array(frame.weights)
    smooth = Surface(x / divisor, y, prior, one_number(span, "span"), int(degree), family, surface)
    return Loess(call, frame, smooth, divisor, bool(normalize))


def _predictors(variables: list[Variable]) -> Floats:
    columns = [v.value if v.kind == "matrix" else numeric(v.value, v.name) for v in variables]
    return np.column_stack(columns)


def _trimmed_spread(x: Floats) -> Floats:
    """The standard deviation of each column without its lowest and highest tenth."""
    trim = math.ceil(0.1 * len(x))
    kept = np.sort(x, axis=0)[trim : len(x) - trim]
    return kept.std(axis=0, ddof=1) if len(kept) > 1 else np.zeros(x.shape[1])


@dataclass(eq=False, repr=False)
class Loess:
    """A fitted loess model with R's fields `n`, `fitted`, `residuals`, `enp`, `s` and others."""

    call: Call
    frame: ModelFrame
    smooth: Surface
    divisor: Floats
    normalize: bool

    def __post_init__(self) -> None:
        smooth, index = self.smooth, self.frame.index
        self.n, self.enp, self.s = len(smooth.y), smooth.enp, smooth.s
        self.one_delta, self.two_delta = smooth.one_delta, smooth.two_delta
        self.trace_hat, self.robust = smooth.trace_hat, smooth.robust.copy()
        self.x = pd.DataFrame(smooth.x * self.divisor, index).squeeze(axis=1)
        self.y = pd.Series(smooth.y, index, copy=True)
        self.fitted = smooth.fitted.copy()
        self.residuals = self.y - self.fitted

    def __repr__(self) -> str:
        return fit_text(self)


@dataclass(eq=False, repr=False)
class LoessSummary:
    fit: Loess

    def __repr__(self) -> str:
        return summary_text(self.fit)


summary.register(Loess)(LoessSummary)


@fitted.register(Loess)
def _fitted(object: Loess) -> Floats:
    """R names a loess fit's residuals, but not its fitted values."""
    return object.frame.pad(object.smooth.fitted.copy())[0]


@residuals.register(Loess)
def _residuals(object: Loess) -> pd.Series:
    return object.frame.series(object.smooth.y - object.smooth.fitted)


@dataclass(eq=False, repr=False)
class LoessPrediction:
    """What `predict(se=True)` returns. It prints as R's list does."""

    fit: Any
    se_fit: Any
    residual_scale: float
    df: float

    def __repr__(self) -> str:
        return render({name.replace("_", "."): part for name, part in vars(self).items()})


@predict.register(Loess)
def _predict(object: Loess, newdata: Any = None, se: bool = False) -> Any:
    """`newdata` is a frame, or the values of the only predictor."""
    smooth, frame = object.smooth, object.frame
    if newdata is None and not se:
        return _fitted(object)
    new, index = smooth.x, frame.index
    if is_frame(newdata) or isinstance(newdata, dict):
        scope = Scope(data := as_frame(newdata, "newdata"), frame.scope.used)
        pairs = list(zip(frame.terms.variables, frame.terms.names, strict=True))[1:]
        variables = [new_variable(frame, scope, node, name, {}) for node, name in pairs]
        new, index = _predictors(variables) / object.divisor, data.index
    elif newdata is not None:
        if smooth.x.shape[1] > 1:
            raise ArgumentError("newdata must be a data frame when there are several predictors.")
        new, index = numeric(newdata, "newdata")[:, None], None

    def labelled(values: Floats) -> Any:
        return values if index is None else pd.Series(values, index)

    values = labelled(smooth.predict(new))
    if not se:
        return values
    return LoessPrediction(values, labelled(smooth.standard_errors(new)), smooth.s, smooth.df)


@formula_of.register(Loess)
def _formula(x: Loess) -> str:
    return x.frame.terms.formula
