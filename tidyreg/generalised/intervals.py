"""Confidence intervals for a glm: by profiling the deviance, and Wald's.

The profile follows Venables and Ripley (2002), Modern Applied Statistics with S. Its bounds are
interpolated as R's are, so they share R's digits rather than those of the exact roots.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import check_level, match_arg
from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError
from tidyreg.generalised.deviances import score_statistic
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.generalised.scoring import Chosen
from tidyreg.generalised.steps import combination
from tidyreg.models.accessors import require_fit
from tidyreg.models.inference import confint, interval_table
from tidyreg.models.prediction import t_quantile
from tidyreg.random.distributions import qnorm

_STEPS_TO_REACH, _MOST_STEPS = 5, 9


def confint_default(object: Any, parm: Any = None, level: float = 0.95) -> pd.DataFrame:
    """R's `confint.default`: Wald intervals, the estimates plus or minus normal quantiles.

    >>> rprint(confint_default(glm("am ~ wt", binomial, data("mtcars")), "wt"))
           2.5 %    97.5 %
    wt -6.839293 -1.208647
    """
    fit = require_fit("confint_default", object)
    check_level("level", level)
    errors = fit.solution.spread(fit.solution.unscaled_errors * math.sqrt(fit.variance))
    bounds = fit.solution.coefficients[:, None] + np.outer(errors, _cutoffs(level))
    return interval_table(fit.names, bounds, parm, level)


@confint.register(GeneralisedModel)
def _confint(
    object: GeneralisedModel, parm: Any = None, level: float = 0.95, *, test: str = "LRT"
) -> pd.DataFrame | pd.Series:
    """R's `confint.glm`. As in R, the interval of a single coefficient is a Series."""
    rao = match_arg("test", test, ("LRT", "Rao")) == "Rao"
    check_level("level", level)
    numbered = interval_table(object.names, np.indices((object.design.width, 2))[0], parm, level)
    bounds = profile_bounds(object, numbered.iloc[:, 0], level, rao)
    if len(bounds) == 1:
        return pd.Series(bounds[0], numbered.columns)
    return pd.DataFrame(bounds, numbered.index, numbered.columns)


def profile_bounds(fit: GeneralisedModel, columns: Any, level: float, rao: bool = False) -> Floats:
    """Two bounds for each of those columns; NA for one that the profile does not reach."""
    check_level("level", level)
    outer = 1 - (1 - level) / 4
    reach = _cutoffs(outer)[1]
    if not fit.family.has_known_dispersion:
        reach = t_quantile(outer, max(fit.design.rows - fit.design.width, 0))
    errors = fit.solution.spread(fit.solution.unscaled_errors * math.sqrt(fit.variance))
    bounds = np.full((len(columns), 2), np.nan)
    for row, column in enumerate(columns):
        if (step := errors[column] * reach / _STEPS_TO_REACH) > 0:
            below, above = (_walk(fit, column, way * step, reach, rao) for way in (-1, 1))
            roots = np.array([*below[::-1], 0, *above])
            steps = _crossings(np.arange(-len(below), len(above) + 1), roots, _cutoffs(level))
            bounds[row] = fit.solution.coefficients[column] + step * steps
    return bounds


def _cutoffs(level: float) -> Floats:
    return qnorm((1 - level) / 2) * np.array([1, -1])


def _walk(fit: GeneralisedModel, column: int, step: float, reach: float, rao: bool) -> list[float]:
    """The signed root of the test statistic, as one coefficient is held ever further out."""
    kept, problem = fit.solution.kept, fit.problem
    others, eta = Chosen(fit.design, kept[kept != column]), fit.estimate.point.eta
    values = combination(Chosen(fit.design, np.array([column])), np.ones(1))
    roots: list[float] = []
    for count in range(1, _MOST_STEPS + 1):
        held = values * (fit.solution.coefficients[column] + count * step)
        fixed = replace(problem, offset=held if problem.offset is None else held + problem.offset)
        found = fixed.fit(others, eta)
        eta, rise = found.point.eta, found.point.deviance - fit.deviance
        statistic = (score_statistic(fixed, found, fit.design) if rao else rise) / fit.variance
        if statistic < -1e-3:
            raise DataError(
                f"Profiling '{fit.names[column]}' has found a better solution, so the fit had not "
                "converged. Fit it again with a larger maxit."
            )
        roots.append(math.copysign(math.sqrt(max(statistic, 0)), step))
        if abs(roots[-1]) >= reach:
            break
    return roots


def _crossings(steps: Any, roots: Floats, cutoffs: Floats) -> Floats:
    """Where the profile meets the cutoffs, between points of a spline through it.

    The spline is that of Forsythe, Malcolm and Moler: at each end it has the third derivative of
    the cubic through the last four points.
    """
    from scipy.interpolate import make_interp_spline

    thirds = np.diff(roots, 3) if len(roots) > 3 else np.zeros(1)
    spline = make_interp_spline(steps, roots, bc_type=([(3, thirds[0])], [(3, thirds[-1])]))
    grid = np.linspace(steps[0], steps[-1], 3 * len(steps))
    heights = spline(grid)
    order = heights.argsort()
    return np.interp(cutoffs, heights[order], grid[order], left=np.nan, right=np.nan)
