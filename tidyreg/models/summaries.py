"""`summary` of a linear model."""

import math
from contextlib import nullcontext
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtr

from tidyreg.base import marks
from tidyreg.base.calls import Call
from tidyreg.base.frames import labels, matrix_frame
from tidyreg.base.lazy import lazy
from tidyreg.base.vectors import Floats
from tidyreg.errors import warn
from tidyreg.formulas.terms import Terms
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.printing.lm import summary_text
from tidyreg.printing.summaries import summary
from tidyreg.random.distributions import pf


@summary.register(LinearModel)
def summary_lm(object: LinearModel, correlation: bool = False) -> "LinearSummary":
    """R's `summary.lm`: the `summary` of a linear model, or that kind of summary of an `aov`.

    With `correlation` it also shows the correlations of the coefficients.
    """
    require_fit("summary_lm", object)
    if object.rank and object.variance < 1e-30 * object.solution.fitted_squares / object.n:
        warn("essentially perfect fit: summary may be unreliable")
    return LinearSummary(object, correlation)


@dataclass(eq=False, repr=False)
class LinearSummary:
    """The summary of a fit. It prints as in R, and its fields have R's names with `_` for `.`."""

    fit: LinearModel
    shows_correlation: bool = False

    def __repr__(self) -> str:
        return summary_text(self)

    @lazy
    def table(self) -> Floats:
        """The numbers of `coefficients`, which must not be changed."""
        solution = self.fit.solution
        errors = solution.unscaled_errors * self.sigma
        with nullcontext() if self.fit.rss else np.errstate(all="ignore"):
            t = solution.estimates / errors
        p = 2 * stdtr(self.fit.df_residual or math.nan, -np.abs(t))  # pt() without its checks.
        return np.array([solution.estimates, errors, t, p]).T

    @property
    def coefficients(self) -> pd.DataFrame:
        """Estimate, standard error, t value and p-value of each coefficient that is not aliased."""
        columns = labels(("Estimate", "Std. Error", "t value", "Pr(>|t|)"))
        return matrix_frame(self.table.copy("F"), self.fit.kept_names, columns)

    @property
    def sigma(self) -> float:
        """The residual standard error."""
        return math.sqrt(self.fit.variance)

    @property
    def df(self) -> np.ndarray:
        """The rank, the residual degrees of freedom and the number of coefficients."""
        return np.array([self.fit.rank, self.fit.df_residual, self.fit.design.width])

    @property
    def model_df(self) -> int:
        """The degrees of freedom of the terms."""
        return self.fit.rank - self.fit.design.intercept

    @property
    def _explained(self) -> float:
        effects = self.fit.solution.effects[self.fit.design.intercept :]
        return float(np.vdot(effects, effects))

    @property
    def r_squared(self) -> float:
        """The share of variation explained: about the mean, or about 0 without an intercept."""
        total = self._explained + self.fit.rss
        return 0.0 if not self.model_df else self._explained / total if total else math.nan

    @property
    def adj_r_squared(self) -> float:
        """R squared, adjusted for the number of coefficients."""
        fit = self.fit
        if not (self.model_df and fit.df_residual):
            return math.nan if self.model_df else 0.0
        return 1 - (1 - self.r_squared) * (fit.n - fit.design.intercept) / fit.df_residual

    @property
    def f_test(self) -> tuple[float, float]:
        """The F statistic of all terms together, and its p-value; NaN where there is none."""
        if not (self.model_df and self.fit.df_residual):
            return math.nan, math.nan
        with np.errstate(all="ignore"):
            value = float(np.divide(self._explained / self.model_df, self.fit.variance))
        return value, pf(value, self.model_df, self.fit.df_residual, lower_tail=False)

    @property
    def fstatistic(self) -> pd.Series | None:
        """The F statistic and its degrees of freedom, or None for a model without terms."""
        values = [self.f_test[0], self.model_df, self.fit.df_residual]
        return pd.Series(values, labels(("value", "numdf", "dendf"))) if self.model_df else None

    @property
    def cov_unscaled(self) -> pd.DataFrame:
        """The inverse of X'WX."""
        inverse, names = self.fit.solution.inverse, self.fit.kept_names
        return marks.mark(pd.DataFrame(inverse @ inverse.T, names, names), "matrix")

    @property
    def correlation(self) -> pd.DataFrame:
        """The correlations of the coefficients."""
        errors = self.fit.solution.unscaled_errors
        return self.cov_unscaled / np.outer(errors, errors)

    @property
    def aliased(self) -> pd.Series:
        """Whether each coefficient is aliased."""
        return self.fit.coefficients.isna()

    @property
    def residuals(self) -> pd.Series:
        """The residuals times the roots of the weights."""
        return pd.Series(self.fit.weighted_residuals, self.fit.frame.index, copy=True)

    @property
    def call(self) -> Call:
        return self.fit.call

    @property
    def terms(self) -> Terms:
        return self.fit.terms

    @property
    def weights(self) -> Floats | None:
        return self.fit.weights

    @property
    def na_action(self) -> pd.Series | None:
        return self.fit.na_action
