"""The generic functions that take a fit apart."""

from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import generic, match_arg, no_method
from tidyreg.base.frames import labels, matrix_frame
from tidyreg.base.scope import Scope
from tidyreg.errors import ArgumentError
from tidyreg.formulas.design import Design, build_design
from tidyreg.formulas.frame import build_frame
from tidyreg.formulas.terms import Formula, sides
from tidyreg.models.linear import LinearModel
from tidyreg.models.prediction import predict
from tidyreg.printing.render import render
from tidyreg.syntax import deparse, parse

RESIDUAL_TYPES = ("working", "response", "deviance", "pearson", "partial")


def require_fit(function: str, model: Any) -> LinearModel:
    """For functions that treat all kinds of fit alike."""
    if not isinstance(model, LinearModel):
        raise no_method(function, model)
    return model


@generic
def coef(object: Any, complete: bool = True) -> Any:
    """R's `coef`: a fit's estimates as a Series, or a summary's table as a DataFrame.

    With `complete=False` the aliased ones are left out.

    >>> rprint(coef(lm("dist ~ speed", data("cars"))))
    (Intercept)       speed
     -17.579095    3.932409
    """
    if not hasattr(type(object), "coefficients"):
        raise no_method("coef", object)
    return object.coefficients if complete else object.coefficients.dropna(how="all")


@generic
def fitted(object: Any) -> pd.Series:
    """R's `fitted`: a Series with the data's index, padded with NA under `na.exclude`."""
    fit = require_fit("fitted", object)
    return fit.frame.series(fit.raw_fitted)


@generic
def residuals(object: Any, type: str = "working") -> Any:
    """R's `residuals`: observed minus fitted, as a Series with the data's index.

    The types "pearson" and "deviance" are weighted. "partial" adds each term's contribution, and
    gives a DataFrame with a column for each term.

    >>> rprint(residuals(lm("dist ~ speed", data("cars"))).head(3))
            1         2         3
     3.849460 11.849460 -5.947766
    """
    fit, type = require_fit("residuals", object), match_arg("type", type, RESIDUAL_TYPES)
    weighted = type in ("deviance", "pearson")
    found = fit.frame.series((fit.weighted_residuals if weighted else fit.raw_residuals).copy())
    if type == "partial":
        return predict(fit, type="terms") + found.to_numpy()[:, None]
    return found


coefficients, fitted_values, resid = coef, fitted, residuals


def nobs(object: Any) -> int:
    """R's `nobs`: the number of rows in the fit, without those of weight zero."""
    return require_fit("nobs", object).n


def df_residual(object: Any) -> int:
    """R's `df.residual`: observations minus the coefficients that are not aliased."""
    return require_fit("df_residual", object).df_residual


@generic
def formula(x: Any) -> Formula:
    """R's `formula`: that of a fit, with `.` spelled out, or some text in R's spelling.

    The result is a `str` that prints without quotes.

    >>> formula(lm("Volume ~ .", data("trees")))
    Volume ~ Girth + Height
    """
    if isinstance(x, str):
        sides(x)
        return Formula(deparse(parse(x)))
    return require_fit("formula", x).terms.formula


@render.register(Formula)
def _render_formula(x: Formula, digits: int | None = None) -> str:
    return repr(x)


def model_frame(formula: Any, data: Any = None) -> pd.DataFrame:
    """R's `model.frame`: the evaluated variables of a fit or a formula, for the complete rows.

    A matrix such as `poly(x, 2)` gives the columns `poly(x, 2).1` and `poly(x, 2).2`.
    """
    if isinstance(formula, str):
        return build_frame(formula, Scope.of_caller(data)).to_pandas()
    if data is not None:
        raise ArgumentError("model_frame() takes data= with a formula, not with a fit.")
    return require_fit("model_frame", formula).model


def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None) -> pd.DataFrame:
    """R's `model.matrix`: the columns of a fit, or those that a formula makes of `data`.

    >>> rprint(model_matrix("~ g", {"g": ["a", "b", "c"]}))
      (Intercept) gb gc
    1           1  0  0
    2           1  1  0
    3           1  0  1
    """
    if isinstance(object, str):
        frame = build_frame(object, Scope.of_caller(data))
        return _labelled(build_design(frame, contrasts_arg, drop_levels=False), frame.index)
    if data is not None or contrasts_arg is not None:
        raise ArgumentError("model_matrix() takes data and contrasts with a formula, not a fit.")
    fit = require_fit("model_matrix", object)
    return _labelled(fit.design, fit.frame.index)


def _labelled(design: Design, index: pd.Index) -> pd.DataFrame:
    return matrix_frame(design.matrix(), index, labels(design.layout.names))


@generic
def weights(object: Any) -> np.ndarray | None:
    """R's `weights`: those that the fit was given, or None."""
    fit = require_fit("weights", object)
    return None if fit.frame.weights is None else fit.frame.pad(fit.frame.weights.copy())[0]
