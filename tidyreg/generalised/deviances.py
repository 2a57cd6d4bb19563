"""Analysis of deviance: of one model's terms in order, or between models."""

import itertools
import math
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.frames import labels
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, warn
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.generalised.scoring import Chosen, Estimate, Problem
from tidyreg.generalised.summaries import dispersion_of
from tidyreg.models.solver import Columns, solve
from tidyreg.models.tables import AnovaTable
from tidyreg.models.variance import anova, check_comparable, model_lines, step_tests

_TITLE = ["Analysis of Deviance Table", ""]


@anova.register(GeneralisedModel)
def _anova(
    object: GeneralisedModel, *others: Any, dispersion: float | None = None, test: Any = None
) -> AnovaTable:
    """R's `anova.glm`. The test is chi-squared for a known dispersion, else F; False for none."""
    if test is None:
        test = "F" if dispersion is None and not object.family.has_known_dispersion else "Chisq"
    elif test is not False:
        test = match_arg("test", test, ("Chisq", "LRT", "Rao", "F", "Cp"))
    if others:
        return _between([object, *others], dispersion, test)
    return _sequential(object, dispersion, test)


def _sequential(fit: GeneralisedModel, dispersion: float | None, test: Any) -> AnovaTable:
    names, assign = fit.terms.term_labels, fit.assign
    stages = [Chosen(fit.design, np.flatnonzero(assign <= term)) for term in range(len(names) + 1)]
    earlier = fit.problem.fit(stages[0]) if test == "Rao" and names else fit.estimate
    ranks, left, scores = [int(fit.design.intercept)], [fit.null_deviance], [math.nan]
    for stage in stages[1:]:
        if test == "Rao":
            scores.append(score_statistic(fit.problem, earlier, stage))
        earlier = fit.estimate if stage is stages[-1] else fit.problem.fit(stage)
        ranks.append(earlier.solution.rank)
        left.append(earlier.point.deviance)
    columns = {
        "Df": np.diff(ranks, prepend=np.nan),
        "Deviance": np.maximum(_drops(left), 0),
        "Resid. Df": fit.n - np.array(ranks),
        "Resid. Dev": np.array(left),
    }
    columns |= _tests(test, columns, np.array(scores), fit, dispersion)
    heading = [
        *_TITLE,
        *[f"Model: {fit.family.family}, link: {fit.family.link}", ""],
        *[f"Response: {fit.terms.labels[0]}", ""],
        *["Terms added sequentially (first to last)", "", ""],
    ]
    columns["Df"] = pd.array(columns["Df"], "Int64")
    return AnovaTable(heading, pd.DataFrame(columns, labels(["NULL", *names])))


def _between(fits: list[GeneralisedModel], dispersion: float | None, test: Any) -> AnovaTable:
    for number, fit in enumerate(fits, 1):
        if not isinstance(fit, GeneralisedModel):
            raise ArgumentError(f"Model {number} is a {type(fit).__name__}. Fit it with glm().")
    check_comparable(fits)
    df = np.array([fit.df_residual for fit in fits], float)
    left = np.array([fit.deviance for fit in fits])
    steps, drops = _drops(df), _drops(left)
    columns = {"Resid. Df": df, "Resid. Dev": left, "Df": steps, "Deviance": drops}
    scores = [math.nan]
    if test == "Rao":
        for one, two in itertools.pairwise(fits):
            grows = two.df_residual < one.df_residual
            small, large = (one, two) if grows else (two, one)
            score = score_statistic(small.problem, small.estimate, large.design)
            scores.append(-score if two.df_residual > one.df_residual else score)
    columns |= _tests(test, columns, np.array(scores), fits[df.argmin()], dispersion)
    formulas = [str(fit.terms.formula) for fit in fits]
    return AnovaTable([*_TITLE, *model_lines(fits)], pd.DataFrame(columns), formulas)


def _drops(left: Any) -> Floats:
    """From each to the next. Rounding error between two fits of one model is no drop."""
    found = -np.diff(left, prepend=np.nan)
    return np.where(np.abs(found) <= 1e-13 * np.abs(left), 0, found)


def score_statistic(problem: Problem, small: Estimate, columns: Columns) -> float:
    """Rao's statistic: how much of a fit's working residuals some more columns explain."""
    residuals = problem.working_residuals(small.point)
    effects = solve(columns, residuals, small.weights, 1e-11).effects
    return float(effects @ effects)


def _tests(
    test: Any,
    table: dict[str, Floats],
    scores: Floats,
    largest: GeneralisedModel,
    dispersion: float | None,
) -> dict[str, Floats]:
    if not test:
        return {}
    scale, scale_df = dispersion_of(largest, dispersion)
    if test == "Cp":
        return {"Cp": table["Resid. Dev"] + 2 * scale * (largest.design.rows - table["Resid. Df"])}
    if test == "Rao":
        scores[(table["Df"] == 0) & (table["Deviance"] == 0)] = 0
        return {"Rao": scores, **step_tests(test, table["Df"], scores, scale, scale_df)}
    if test == "F" and scale_df == math.inf:
        known = largest.family.has_known_dispersion
        subject = f"'{largest.family.family}' family" if known else "fixed dispersion"
        warn(f"using F test with a {subject} is inappropriate")
    return step_tests(test, table["Df"], table["Deviance"], scale, scale_df)
