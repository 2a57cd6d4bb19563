"""The uncertainty of coefficients, and measures of fit."""

import math
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import check_level, generic
from tidyreg.base.calls import Call
from tidyreg.base.frames import labels, matrix_frame
from tidyreg.base.indexing import positions
from tidyreg.base.options import settings
from tidyreg.base.vectors import NUMERIC, Floats, as_vector, kind
from tidyreg.errors import ArgumentError, warn
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.models.prediction import t_quantile
from tidyreg.printing.render import render, temporary_options
from tidyreg.syntax.numbers import notation, number_text


@generic
def vcov(object: Any, complete: bool = True) -> pd.DataFrame:
    """R's `vcov`: the covariances of the coefficients, NA for aliased ones if `complete`."""
    fit = require_fit("vcov", object)
    inverse = fit.solution.spread(fit.solution.inverse) if complete else fit.solution.inverse
    names = fit.names if complete else fit.kept_names
    found = matrix_frame(inverse @ inverse.T * fit.variance, names, names)
    return marks.mark(found, "matrix")


@generic
def confint(object: Any, parm: Any = None, level: float = 0.95) -> pd.DataFrame:
    """R's `confint`: intervals for all coefficients, or for those named or numbered from 1.

    >>> rprint(confint(lm("dist ~ speed", data("cars"))))
                     2.5 %    97.5 %
    (Intercept) -31.167850 -3.990340
    speed         3.096964  4.767853
    """
    fit = require_fit("confint", object)
    check_level("level", level)
    reach = math.sqrt(fit.variance) * t_quantile(level, fit.df_residual)
    half = fit.solution.spread(fit.solution.unscaled_errors * reach)
    estimates = fit.solution.coefficients
    return interval_table(fit.names, np.array([estimates - half, estimates + half]).T, parm, level)


def interval_table(names: pd.Index, bounds: Floats, parm: Any, level: float) -> pd.DataFrame:
    """Two bounds for each coefficient, under R's headings and cut down to `parm`."""
    tails = 50 * (1 - level), 50 * (1 + level)
    form = notation(tails, 3, scipen=100)
    found = matrix_frame(bounds, names, labels(f"{form.write(t)} %" for t in tails))
    if parm is None:
        return found
    if (kind(vector := as_vector(parm, "parm")) in NUMERIC and (abs(vector) < 1).any()) or (
        (chosen := positions(parm, len(found), found.index)) < 0
    ).any():
        raise ArgumentError(
            f"parm counts from 1, as in R, and there are {len(found)} coefficients."
        )
    return found.iloc[chosen]


@generic
def deviance(object: Any) -> float:
    """R's `deviance`: for a linear model, the weighted sum of squared residuals."""
    return require_fit("deviance", object).rss


def sigma(object: Any) -> float:
    """R's `sigma`: the residual standard error."""
    return math.sqrt(require_fit("sigma", object).variance)


class LogLikelihood(float):
    """A number that also knows its `df` and `nobs`, and prints as R's `logLik` does."""

    df: int
    nobs: int

    def __new__(cls, value: float, df: int = 0, nobs: int = 0) -> Self:
        self = super().__new__(cls, value)
        self.df, self.nobs = df, nobs
        return self

    def __repr__(self) -> str:
        return f"'log Lik.' {number_text(self, settings.digits, settings.scipen)} (df={self.df})"

    __str__ = float.__repr__


@render.register(LogLikelihood)
def _render_likelihood(x: LogLikelihood, digits: int | None = None) -> str:
    with temporary_options(digits=digits):
        return repr(x)


def _log_mean_square(fit: LinearModel, rows: int) -> float:
    return math.log(fit.rss / rows) if fit.rss else -math.inf


@generic
def logLik(object: Any, REML: bool = False) -> LogLikelihood:
    """R's `logLik`: the normal log-likelihood, whose `df` counts the variance too.

    >>> logLik(lm("mpg ~ wt", data("mtcars")))
    'log Lik.' -80.01471 (df=3)
    """
    fit = require_fit("logLik", object)
    rows, weights = fit.df_residual if REML else fit.n, fit.frame.weights
    value = -rows / 2 * (math.log(2 * math.pi) + 1 + _log_mean_square(fit, rows))
    if weights is not None:
        value += np.log(weights[weights > 0]).sum() / 2
    if REML:
        value -= np.log(np.abs(fit.solution.triangle.diagonal())).sum()
    return LogLikelihood(value, fit.rank + 1, rows)


def AIC(object: Any, *others: Any, k: float = 2) -> Any:
    """R's `AIC`: a number for one model, or a DataFrame with `df` and `AIC` for several.

    >>> rprint(AIC(lm("mpg ~ wt", data("mtcars"))))
    [1] 166.0294
    """
    return _criterion("AIC", (object, *others), lambda rows: k)


def BIC(object: Any, *others: Any) -> Any:
    """R's `BIC`: as `AIC`, with the log of the number of observations for each parameter."""
    return _criterion("BIC", (object, *others), math.log)


def _criterion(name: str, models: tuple[Any, ...], penalty: Callable[[int], float]) -> Any:
    found = [model if isinstance(model, LogLikelihood) else logLik(model) for model in models]
    values = [-2 * value + penalty(value.nobs) * value.df for value in found]
    if len(models) == 1:
        return values[0]
    if len({value.nobs for value in found}) > 1:
        warn("models are not all fitted to the same number of observations")
    written = Call.capture(name).positional
    index = labels(written) if len(written) == len(models) else None
    table = np.array([[value.df for value in found], values]).T
    return pd.DataFrame(table, index, labels(("df", name)), copy=False)


@generic
def extractAIC(fit: Any, scale: float = 0, k: float = 2) -> Floats:
    """R's `extractAIC`: the number of coefficients, and the criterion that `step` minimises."""
    fit = require_fit("extractAIC", fit)
    rows = fit.design.rows
    misfit = fit.rss / scale - rows if scale > 0 else rows * _log_mean_square(fit, rows)
    edf = rows - fit.df_residual
    return np.array([edf, misfit + k * edf])
