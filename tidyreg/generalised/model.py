"""The fit that `glm` returns."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from tidyreg.base.calls import Call
from tidyreg.base.lazy import lazy
from tidyreg.base.scope import Scope, snapshot
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, DataError, UnsupportedError, warn
from tidyreg.formulas.design import Design
from tidyreg.formulas.terms import Formula
from tidyreg.generalised.control import SETTINGS, read_control
from tidyreg.generalised.families import Family, as_family
from tidyreg.generalised.likelihoods import Fitted
from tidyreg.generalised.responses import read_response
from tidyreg.generalised.scoring import Chosen, Estimate, Problem
from tidyreg.models.linear import LinearModel, prepare
from tidyreg.printing.glm import fit_text


@dataclass(eq=False, repr=False)
class GeneralisedModel(LinearModel):
    """A fitted generalised linear model. Its fields have R's names, with `_` for `.`.

    As in R it is also a linear model: that of the last step, with working residuals and weights.
    `problem`, `estimate` and `trials` are its inner workings.
    """

    problem: Problem
    estimate: Estimate
    trials: Floats | None

    @classmethod
    def fit(cls, call: Call, formula: str, scope: Scope, **arguments: Any) -> Self:
        """Fit on a scope that is ours to keep. `arguments` are those of `glm` but `data`."""
        rest = dict(arguments)
        family, start = as_family(rest.pop("family", "gaussian")), rest.pop("start", None)
        loose = {name: rest.pop(name) for name in SETTINGS if name in rest}
        control = read_control(rest.pop("control", None), loose)
        frame, design = prepare(formula, scope, **rest)
        y, weights, trials = read_response(frame, family)
        problem = Problem(family, y, weights, frame.offset, **control)
        eta = None if trials is None else problem.first_guess(trials)
        found = problem.fit(design, eta, None if start is None else _start(start, design))
        return cls(call, frame, design, y, found.solution, arguments, problem, found, trials)

    def __repr__(self) -> str:
        return fit_text(self)

    def on_columns(self, positions: Any, design: Design | None = None) -> Estimate:
        """A fit on some columns of this design, or of another for the same rows."""
        return self.problem.fit(Chosen(design or self.design, np.asarray(positions, np.intp)))

    @property
    def family(self) -> Family:
        return self.problem.family

    @property
    def formula(self) -> Formula:
        return self.terms.formula

    @property
    def data(self) -> pd.DataFrame | None:
        """The data as it was given."""
        return snapshot(self.frame.scope.data)

    @property
    def control(self) -> dict[str, Any]:
        return {name: getattr(self.problem, name) for name in SETTINGS}

    @property
    def iter(self) -> int:
        """The number of steps taken."""
        return self.estimate.iterations

    @property
    def converged(self) -> bool:
        return self.estimate.converged

    @property
    def boundary(self) -> bool:
        """Whether the last step had to be shortened to keep the means in range."""
        return self.estimate.boundary

    def _by_row(self, values: Floats) -> pd.Series:
        return pd.Series(values, self.frame.index, copy=True)

    @property
    def y(self) -> pd.Series:
        """The response as numbers; for the binomial family, the share of successes."""
        return self._by_row(self.response)

    @property
    def linear_predictors(self) -> pd.Series:
        """The fitted values on the scale of the link."""
        return self._by_row(self.estimate.point.eta)

    @property
    def weights(self) -> pd.Series:
        """The working weights of the last step."""
        return self._by_row(self.estimate.weights)

    @property
    def prior_weights(self) -> pd.Series:
        """The weights that were given, times the totals of a `cbind` response."""
        return self._by_row(self.problem.weights)

    @property
    def raw_fitted(self) -> Floats:
        return self.estimate.point.mu.copy()

    @lazy
    def raw_residuals(self) -> Floats:
        """The working residuals, as an array that must not be changed."""
        return self.problem.working_residuals(self.estimate.point)

    @property
    def weighted_residuals(self) -> Floats:
        """The deviance residuals."""
        y, mu = self.response, self.estimate.point.mu
        if self.df_residual == 0:
            return np.zeros(len(y))
        parts = self.problem.weights * self.family.distribution.unit_deviance(y, mu)
        return np.copysign(np.sqrt(np.maximum(parts, 0)), y - mu)

    @property
    def pearson_residuals(self) -> Floats:
        mu = self.estimate.point.mu
        return (self.response - mu) * np.sqrt(self.problem.weights / self.family.variance_curve(mu))

    @lazy
    def n(self) -> int:
        """The number of rows with a prior weight above zero."""
        return int(np.count_nonzero(self.problem.weights))

    @property
    def df_null(self) -> int:
        return self.n - self.design.intercept

    @property
    def deviance(self) -> float:
        return self.estimate.point.deviance

    @lazy
    def null_deviance(self) -> float:
        """The deviance with no more than the intercept and the offset."""
        problem, y = self.problem, self.response
        if self.design.intercept and problem.offset is not None:
            ones = Chosen(self.design, np.arange(1))
            try:
                return problem.fit(ones, self.estimate.point.eta).point.deviance
            except DataError:
                warn("fitting to calculate the null deviance left the range of the mean")
                return math.nan
        with np.errstate(all="ignore"):
            if self.design.intercept:
                mu = y @ problem.weights / problem.weights.sum()
            else:
                eta = np.zeros(1) if problem.offset is None else problem.offset
                mu = self.family.curves.inverse(eta)
            return float(self.family.distribution.unit_deviance(y, mu) @ problem.weights)

    @property
    def parameters(self) -> int:
        """The rank, and one more if the dispersion is estimated."""
        return self.rank + (not self.family.has_known_dispersion)

    @lazy
    def aic(self) -> float:
        """Akaike's criterion; NA for the quasi families, which have no likelihood."""
        if self.family.is_quasi:
            return math.nan
        mu, deviance = self.estimate.point.mu, np.float64(self.deviance)
        fitted = Fitted(self.response, mu, self.problem.weights, self.trials, deviance)
        with np.errstate(all="ignore"):
            return 2 * float(self.parameters - self.family.distribution.log_likelihood(fitted))

    @lazy
    def variance(self) -> float:
        """The dispersion: 1 for binomial and poisson, and else Pearson's estimate."""
        if self.family.has_known_dispersion:
            return 1.0
        squares = float(self.raw_residuals**2 @ self.estimate.weights)
        return squares / self.df_residual if self.df_residual else math.nan

    @property
    def rss(self) -> float:
        """The deviance, where that is a sum of squares."""
        if self.family.family != "gaussian":
            raise UnsupportedError(
                f"A {self.family.family} glm has no residual sum of squares, but a deviance."
            )
        return self.deviance

    @property
    def effects(self) -> pd.Series:
        raise UnsupportedError("A glm has no effects here. anova() gives each term's deviance.")


def _start(given: Any, design: Design) -> Floats:
    start, names = numeric(given, "start"), design.layout.names
    if len(start) != len(names) or not np.isfinite(start).all():
        raise ArgumentError(f"start needs {len(names)} finite numbers, for {', '.join(names)}.")
    return start
