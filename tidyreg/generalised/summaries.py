"""`summary` of a generalised linear model."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.frames import labels, matrix_frame
from tidyreg.base.lazy import lazy
from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, warn
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import residuals
from tidyreg.models.summaries import LinearSummary
from tidyreg.printing.glm import summary_text
from tidyreg.printing.summaries import summary
from tidyreg.random.distributions import pnorm, pt

_OF_FIT = (
    "aic call contrasts deviance df_null df_residual family iter na_action null_deviance terms"
).split()
_OF_LAST_STEP = "aliased correlation cov_unscaled df".split()


def dispersion_of(fit: GeneralisedModel, given: Any) -> tuple[float, float]:
    """The dispersion to use, and its degrees of freedom: infinite if it is known."""
    if given is not None:
        if (value := one_number(given, "dispersion")) <= 0:
            raise ArgumentError(f"dispersion must be above 0, not {given!r}.")
        return value, math.inf
    if fit.family.has_known_dispersion:
        return 1.0, math.inf
    if fit.n < fit.design.rows and fit.df_residual:
        warn("observations with zero weight not used for calculating dispersion")
    return fit.variance, fit.df_residual


@summary.register(GeneralisedModel)
def _summarise(
    object: GeneralisedModel, dispersion: float | None = None, correlation: bool = False
) -> "GeneralisedSummary":
    """R's `summary.glm`. A `dispersion` that is given counts as known, so the tests are z tests."""
    return GeneralisedSummary(object, *dispersion_of(object, dispersion), correlation)


@dataclass(eq=False, repr=False)
class GeneralisedSummary:
    """The summary of a glm. It prints as in R, and its fields have R's names with `_` for `.`."""

    fit: GeneralisedModel
    dispersion: float
    dispersion_df: float
    shows_correlation: bool

    def __repr__(self) -> str:
        return summary_text(self)

    def __getattr__(self, name: str) -> Any:
        if name in _OF_FIT:
            return getattr(self.fit, name)
        if name in _OF_LAST_STEP:
            return getattr(LinearSummary(self.fit), name)
        raise AttributeError(f"The summary of a glm has no field '{name}'.")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_OF_FIT, *_OF_LAST_STEP]

    @lazy
    def table(self) -> Floats:
        """The numbers of `coefficients`, which must not be changed."""
        solution, df = self.fit.solution, self.dispersion_df
        errors = solution.unscaled_errors * math.sqrt(self.dispersion)
        with np.errstate(all="ignore"):
            ratios = solution.estimates / errors
        tails = pnorm(-np.abs(ratios)) if df == math.inf else pt(-np.abs(ratios), df or np.nan)
        return np.array([solution.estimates, errors, ratios, 2 * tails]).T

    @property
    def coefficients(self) -> pd.DataFrame:
        """Estimate, standard error, z or t value and p-value of those that are not aliased."""
        letter = "z" if self.dispersion_df == math.inf else "t"
        columns = labels(("Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"))
        return matrix_frame(self.table.copy("F"), self.fit.kept_names, columns)

    @property
    def cov_scaled(self) -> pd.DataFrame:
        """The covariances of the coefficients that are not aliased."""
        return marks.mark(self.cov_unscaled * self.dispersion, "matrix")

    @property
    def deviance_resid(self) -> pd.Series:
        return residuals(self.fit)
