"""How much each row matters to a fit, in time linear in the rows.

As in R, rows of weight zero are left out, and under `na.exclude` dropped rows come back.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import generic, match_arg
from tidyreg.base.frames import matrix_frame
from tidyreg.base.lazy import lazy
from tidyreg.base.threads import dot
from tidyreg.base.vectors import Floats
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel


def measure(method: Callable[[Any], Floats]) -> "lazy[Floats]":
    """Leaving out a row that alone decides a coefficient gives no number: NaN, quietly."""

    quiet = np.errstate(all="ignore")(method)

    @wraps(method)
    def finite(self: Any) -> Floats:
        found = quiet(self)
        found[np.isinf(found)] = np.nan
        return found

    return lazy(finite)


@dataclass(eq=False)
class Influence:
    """The measures of a fit as arrays, for all its rows. `weights` are those of the solution."""

    fit: LinearModel
    weights: Floats | None
    residuals: Floats  # Weighted.

    @lazy
    def hat(self) -> Floats:
        hat = self.fit.solution.unscaled_variances(self.fit.design)
        if self.weights is not None:
            hat *= self.weights
        if (
            np.maximum.reduce(hat) > 1 - 1e-9
        ):  # A leverage of one, but for rounding, leaves no residual.
            vanishes = np.abs(self.residuals) <= 1e-9 * np.abs(self.residuals).max()
            hat[hat > 1 - np.where(vanishes, 1e-9, 1e-14)] = 1
        return hat

    @lazy
    def scaled(self) -> Floats:
        """The residuals brought to equal variance, for use within a measure."""
        return self.residuals / np.sqrt(1 - self.hat)

    @measure
    def sigma(self) -> Floats:
        """The residual standard error without the row."""
        left = dot(self.residuals, self.residuals) - np.where(self.hat < 1, self.scaled**2, 0)
        return np.sqrt(left / (self.fit.df_residual - 1))

    @measure
    def rstandard(self) -> Floats:
        return self.scaled / math.sqrt(self.fit.variance)

    @measure
    def rstudent(self) -> Floats:
        return self.scaled / self.sigma

    @measure
    def cooks_distance(self) -> Floats:
        return self.rstandard**2 * self.hat / ((1 - self.hat) * self.fit.rank)

    @measure
    def predictive(self) -> Floats:
        """The residual of each row from a fit without it."""
        return self.residuals / (1 - self.hat)

    @measure
    def dffits(self) -> Floats:
        return self.predictive * np.sqrt(self.hat) / self.sigma

    @measure
    def covratio(self) -> Floats:
        df = self.fit.df_residual
        return (df / (df - 1 + (self.scaled / self.sigma) ** 2)) ** self.fit.rank / (1 - self.hat)

    def dfbeta(self, by_row: Any = 1, by_column: Any = 1) -> Floats:
        """The change in each kept coefficient, divided by a number for each row and column."""
        solution, design = self.fit.solution, self.fit.design
        with np.errstate(all="ignore"):
            pull = np.where(self.hat < 1, self.predictive, 0) / by_row
        if self.weights is not None:
            pull *= np.sqrt(self.weights)
        found = np.empty((design.rows, solution.rank), order="F")
        for rows, block in solution.projected(design, solution.inverse.T / by_column):
            np.multiply(block, pull[rows, None], out=found[rows])
        return found

    def labelled(self, values: Floats, fill: float = np.nan) -> Any:
        frame = self.fit.frame
        values, index = frame.pad(values, fill)
        if self.weights is not None and self.fit.n < len(frame):
            counted = frame.pad(self.weights)[0] != 0
            values, index = values[counted], index[counted]
        if values.ndim == 1:
            return pd.Series(values, index, copy=False)
        return matrix_frame(values, index, self.fit.kept_names)


@generic
def influence_of(model: Any, function: str = "influence") -> Influence:
    """The measures for this kind of fit. `function` is the one to name in an error."""
    fit = require_fit(function, model)
    return Influence(fit, fit.frame.weights, fit.weighted_residuals)


def hatvalues(model: Any) -> pd.Series:
    """R's `hatvalues`: each row's leverage.

    >>> rprint(hatvalues(lm("dist ~ speed", data("cars"))).head(3))
             1          2          3
    0.11486131 0.11486131 0.07150365
    """
    found = influence_of(model, "hatvalues")
    return found.labelled(found.hat, 0)


@generic
def rstandard(model: Any, type: str = "sd.1") -> pd.Series:
    """R's `rstandard`: residuals of variance one; or leave-one-out ones for `type="predictive"`."""
    found = influence_of(model, "rstandard")
    standard = match_arg("type", type, ("sd.1", "predictive")) == "sd.1"
    return found.labelled(found.rstandard if standard else found.predictive)


def rstudent(model: Any) -> pd.Series:
    """R's `rstudent`: each residual over its standard error from a fit without that row."""
    found = influence_of(model, "rstudent")
    return found.labelled(found.rstudent)


def cooks_distance(model: Any) -> pd.Series:
    """R's `cooks.distance`: how far all fitted values move when a row is left out."""
    found = influence_of(model, "cooks_distance")
    return found.labelled(found.cooks_distance)


def dffits(model: Any) -> pd.Series:
    """R's `dffits`: how far a row's own fitted value moves without it, in standard errors."""
    found = influence_of(model, "dffits")
    return found.labelled(found.dffits)


def covratio(model: Any) -> pd.Series:
    """R's `covratio`: how the determinant of `vcov` changes when a row is left out."""
    found = influence_of(model, "covratio")
    return found.labelled(found.covratio)


def dfbeta(model: Any) -> pd.DataFrame:
    """R's `dfbeta`: each coefficient minus what it would be without the row."""
    found = influence_of(model, "dfbeta")
    return found.labelled(found.dfbeta(), 0)


def dfbetas(model: Any) -> pd.DataFrame:
    """R's `dfbetas`: `dfbeta` in standard errors."""
    found = influence_of(model, "dfbetas")
    return found.labelled(found.dfbeta(found.sigma, model.solution.unscaled_errors), 0)
