"""`stat_smooth`: the curve and band behind `geom_smooth`."""

from collections.abc import Callable
from inspect import signature
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9

from tidyreg.base.arguments import check_level
from tidyreg.base.evaluate import evaluate
from tidyreg.base.scope import Scope, caller_variables
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import (
    ArgumentError,
    DataError,
    EvaluationError,
    LimitError,
    UnsupportedError,
    warn,
)
from tidyreg.formulas.terms import sides
from tidyreg.generalised import glm
from tidyreg.ggplot2.mapping import Expression
from tidyreg.ggplot2.registry import check_arguments
from tidyreg.ggplot2.stats import Grouped, parameters, weights_of
from tidyreg.models import lm, predict
from tidyreg.random.distributions import qnorm, qt
from tidyreg.smoothers import loess
from tidyreg.smoothers.splines import fit_spline
from tidyreg.syntax import deparse, tree

GAM_FROM = 1000

Curve = dict[str, Any]


def _call(_function: Any, *_positional: Any, **_named: Any) -> Any:
    return _function(*_positional, **_named)


def _fit(function: Any, formula: Expression, data: pd.DataFrame, arguments: Any) -> Any:
    """A fitting function looks among its caller's variables, so lend it those of the formula."""
    check_arguments(function.__name__, arguments, signature(function).parameters)
    caller = FunctionType(_call.__code__, dict(formula.variables))
    return caller(function, str(formula), data=data, weights=weights_of(data), **arguments)


def _band(fit: Any, error: Any, multiple: float) -> Curve:
    fit, error = np.asarray(fit), np.asarray(error)
    return {"y": fit, "ymin": fit - multiple * error, "ymax": fit + multiple * error, "se": error}


def _lm(formula: Expression, data: Any, new: Any, upper: float | None, **arguments: Any) -> Curve:
    found = predict(_fit(lm, formula, data, arguments), new, se_fit=True)
    return _band(found.fit, found.se_fit, qt(upper, found.df) if upper and found.df else np.nan)


def _glm(formula: Expression, data: Any, new: Any, upper: float | None, **arguments: Any) -> Curve:
    fit = _fit(glm, formula, data, arguments)
    found = predict(fit, new, type="link", se_fit=True)
    link = _band(found.fit, found.se_fit, qnorm(upper) if upper else 0)
    return link | {name: fit.family.linkinv(link[name]) for name in ("y", "ymin", "ymax")}


def _loess(
    formula: Expression, data: Any, new: Any, upper: float | None, **arguments: Any
) -> Curve:
    fit = _fit(loess, formula, data, arguments)
    if upper is None:
        return {"y": predict(fit, new).to_numpy()}
    found = predict(fit, new, se=True)
    return _band(found.fit, found.se_fit, qt(upper, found.df) if found.df > 0 else np.nan)


def _gam(formula: Expression, data: Any, new: Any, upper: float | None, **arguments: Any) -> Curve:
    response, term = sides(formula)
    if not (response and isinstance(term, tree.Call) and tree.called_name(term) == "s"):
        raise UnsupportedError(f'method="gam" fits one smooth, as in y ~ s(x); not {formula}.')
    variables = [argument.value for argument in term.arguments if not argument.name]
    settings = {a.name: a.value for a in term.arguments if a.name and a.value}
    if (
        len(variables) != 1
        or not variables[0]
        or settings.keys() - {"bs", "k"}
        or arguments not in ({}, {"method": "REML"})
    ):
        raise UnsupportedError(
            f"A gam takes one variable, bs and k, and REML; not {deparse(term)}."
        )
    known = formula.variables
    y, x = (numeric(evaluate(node, Scope(data, known))) for node in (response, variables[0]))
    shape = {
        name: np.ravel(evaluate(node, Scope(None, known)))[0] for name, node in settings.items()
    }
    spline = fit_spline(x, y, weights_of(data), **shape)
    fit, error = spline.predict(numeric(evaluate(variables[0], Scope(new, known))))
    return _band(fit, error, qnorm(upper) if upper else np.nan)


SMOOTHERS: dict[str, Callable[..., Curve]] = {"lm": _lm, "glm": _glm, "loess": _loess, "gam": _gam}
"""Each fits a formula to a group and predicts at `new`. `upper` is the band's probability."""


class stat_smooth(Grouped, p9.stat_smooth):
    """A fitted curve for each group, with its confidence band. R's `stat_smooth()`.

    Parameters
    ----------
    method
        "lm", "glm", "loess" or "gam", or the function of that name. The default is loess while
        every group in every panel has under 1,000 rows, and otherwise a gam.
    formula
        In `x` and `y`, such as "y ~ poly(x, 2)". The default is `y ~ x`, or `y ~ s(x, bs = "cs")`.
    se, level
        Whether to draw the band, and its confidence.
    span
        The share of the rows in each neighbourhood of loess.
    method_args
        A dict of further arguments for the fitting function, such as `{"family": "binomial"}`.
    n, fullrange, xseq
        Predict at `n` points across the group or the whole axis, or at the points `xseq`.
    """

    DEFAULT_PARAMS = parameters(
        "smooth",
        method=None,
        formula=None,
        se=True,
        level=0.95,
        span=0.75,
        method_args=None,
        n=80,
        fullrange=False,
        xseq=None,
    )

    def __init__(self, mapping: Any = None, data: Any = None, **arguments: Any) -> None:
        super().__init__(mapping, data, **arguments)
        params = self.params
        method = getattr(params["method"], "__name__", params["method"])
        params["method"] = None if method == "auto" else method
        if params["method"] not in (None, *SMOOTHERS):
            raise ArgumentError(f"method must be one of {', '.join(SMOOTHERS)}; not {method!r}.")
        check_level("level", params["level"])
        if (formula := params["formula"]) is not None and not isinstance(formula, Expression):
            sides(formula)
            params["formula"] = Expression(formula, caller_variables())

    def setup_data(self, data: pd.DataFrame) -> pd.DataFrame:
        return data

    def setup_params(self, data: pd.DataFrame) -> None:
        params = self.params
        if params["method"] is None:
            largest = data.groupby(["group", "PANEL"]).size().max()
            params["method"] = "loess" if largest < GAM_FROM else "gam"
        if params["formula"] is None:
            usual = 'y ~ s(x, bs = "cs")' if params["method"] == "gam" else "y ~ x"
            params["formula"] = Expression(usual, {})

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame | None:
        params, x = self.params, data["x"].to_numpy(float)
        if x.min() == x.max():
            return None
        new = pd.DataFrame({"x": self._places(x, scales.x)})
        arguments = {"span": params["span"]} if params["method"] == "loess" else {}
        arguments |= {k.replace(".", "_"): v for k, v in (params["method_args"] or {}).items()}
        upper = (1 + params["level"]) / 2 if params["se"] else None
        try:
            curve = SMOOTHERS[params["method"]](params["formula"], data, new, upper, **arguments)
        except (DataError, EvaluationError, LimitError) as error:
            warn(f"Failed to fit group {data['group'].iloc[0]}: {error}")
            return None
        return new.assign(**curve) if params["se"] else new.assign(y=curve["y"])

    def _places(self, x: Floats, scale: Any) -> Floats:
        if self.params["xseq"] is not None:
            return numeric(self.params["xseq"], "xseq")
        low, high = scale.dimension() if self.params["fullrange"] else (x.min(), x.max())
        return np.linspace(low, high, self.params["n"])
