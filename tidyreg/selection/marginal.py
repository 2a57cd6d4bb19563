"""car's `Anova`: tests of each term that do not depend on the order of the formula."""

from functools import cache
from typing import Any

import numpy as np

from tidyreg.base.arguments import generic, match_arg
from tidyreg.base.vectors import Floats
from tidyreg.checks.coefficients import covariances
from tidyreg.checks.sandwiches import vcovHC
from tidyreg.errors import ArgumentError, DataError, warn
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.models.tables import AnovaTable, number_frame
from tidyreg.random.distributions import pchisq, pf
from tidyreg.selection.submodels import Submodels

_TYPES = {"II": "II", "2": "II", "III": "III", "3": "III"}
_CORRECTIONS = ("hc3", "hc0", "hc1", "hc2", "hc4")
_DEVIANCE = "Analysis of Deviance Table"

Tests = dict[str, tuple[int, frozenset[int]]]
"""By label: a term's number, and those of the terms that are left out while it is tested."""


@generic
def Anova(
    mod: Any,
    *,
    type: Any = "II",
    white_adjust: bool | str = False,
    vcov_: Any = None,
    singular_ok: bool | None = None,
) -> AnovaTable:
    """car's `Anova`: each term of an `lm`, `aov` or `glm`, tested after the others.

    Parameters
    ----------
    type
        2 or "II" tests a term after all that do not contain it. 3 or "III" tests it after all
        others, which with interactions is sensible only under contrasts such as `contr.sum`.
    singular_ok
        Whether aliased coefficients are allowed. By default they are for type II only.
    white_adjust
        For an `lm`: True, or "hc0" to "hc4", gives Wald tests that allow for unequal variances.
    vcov_
        A covariance matrix for Wald tests, or a function that makes one from the fit.
    test_statistic
        For a `glm`: "LR", "Wald" or "F".
    error_estimate
        For the F tests of a `glm`: "pearson", "dispersion" or "deviance".

    Examples
    --------
    >>> Anova(lm("mpg ~ wt + drat", data("mtcars")))
    Anova Table (Type II tests)
    <BLANKLINE>
    Response: mpg
              Sum Sq Df F value    Pr(>F)
    wt        334.33  1 36.0102 1.589e-06 ***
    drat        9.08  1  0.9781    0.3309
    Residuals 269.24 29
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    fit = require_fit("Anova", mod)
    type = _checked_type(fit, type, singular_ok)
    if fit.rss <= 1e-24 * fit.solution.fitted_squares:
        raise DataError("The residual sum of squares is 0, so no term can be tested.")
    if white_adjust is not False:
        if vcov_ is not None:
            raise ArgumentError("Anova() takes white_adjust= or vcov_=, not both.")
        name = "hc3" if white_adjust is True else white_adjust
        vcov_ = vcovHC(fit, match_arg("white_adjust", name, _CORRECTIONS).upper())
    is_aliased = fit.rank < fit.design.width
    tests = _tests(fit, type, with_intercept=not is_aliased)
    if vcov_ is None:
        columns = _f_tests(fit, type, tests, fit.rss, compares=is_aliased)
        return _table("Anova Table", type, fit, columns, [*tests, "Residuals"])
    df, squares = _wald(fit, tests, vcov_)
    df, f = np.append(df, fit.df_residual), np.append(squares / df, np.nan)
    columns = {"Df": df, "F": f, "Pr(>F)": pf(f, df, fit.df_residual, lower_tail=False)}
    return _table(_DEVIANCE, type, fit, columns, [*tests, "Residuals"])


@Anova.register(GeneralisedModel)
def _of_glm(
    mod: GeneralisedModel,
    type: Any = "II",
    test_statistic: str = "LR",
    *,
    error_estimate: str | None = None,
    vcov_: Any = None,
    singular_ok: bool | None = None,
) -> AnovaTable:
    test = match_arg("test_statistic", test_statistic, ("LR", "Wald", "F"))
    if error_estimate is not None and test != "F":
        raise ArgumentError('error_estimate= goes with test_statistic="F".')
    if vcov_ is not None and test != "Wald":
        raise ArgumentError('vcov_= goes with test_statistic="Wald".')
    type = _checked_type(mod, type, singular_ok)
    tests = _tests(mod, type, with_intercept=test == "Wald")
    if test == "F":
        source, error = _error_estimate(mod, error_estimate or "pearson")
        columns = _f_tests(mod, type, tests, error, compares=True)
        note = [f"Error estimate based on {source} ", ""]
        return _table(_DEVIANCE, type, mod, columns, [*tests, "Residuals"], *note)
    if test == "Wald":
        df, statistic = _wald(mod, tests, vcov_)
        columns = {"Df": df, "Chisq": statistic}
    else:
        df, gains = _gains(mod, tests)
        statistic = np.where(df > 0, gains / mod.variance, np.nan)
        columns = {"LR Chisq": statistic, "Df": df}
    columns["Pr(>Chisq)"] = pchisq(statistic, df, lower_tail=False)
    return _table(_DEVIANCE, type, mod, columns, list(tests))


def _checked_type(fit: LinearModel, given: Any, singular_ok: bool | None) -> str:
    type = _TYPES[match_arg("type", str(given).removesuffix(".0"), tuple(_TYPES))]
    if not fit.df_residual and not isinstance(fit, GeneralisedModel):
        raise DataError("The model has no residual degrees of freedom, so no term can be tested.")
    if fit.rank < fit.design.width and not (type == "II" if singular_ok is None else singular_ok):
        raise DataError(
            "There are aliased coefficients in the model. Remove them, or give singular_ok=True."
        )
    if type == "II" and fit.design.intercept and not fit.terms.terms:
        warn("the model contains only an intercept: Type III test substituted")
        return "III"
    return type


def _tests(fit: LinearModel, type: str, with_intercept: bool) -> Tests:
    found: Tests = {}
    if type == "III" and with_intercept and fit.design.intercept:
        found["(Intercept)"] = 0, frozenset()
    terms = dict(enumerate(map(set, fit.terms.terms), 1))
    for (number, term), label in zip(terms.items(), fit.terms.term_labels, strict=True):
        found[label] = number, frozenset(i for i in terms if type == "II" and term < terms[i])
    if not found:
        raise DataError("The model has no terms to test.")
    return found


def _gains(fit: LinearModel, tests: Tests) -> Floats:
    """The degrees of freedom that each term takes, and the deviance that it explains."""
    without = cache(Submodels(fit, fit.design).without)
    pairs = [(without(absent | {term}), without(absent)) for term, absent in tests.values()]
    return np.array([(b.rank - a.rank, a.deviance - b.deviance) for a, b in pairs]).T


def _f_tests(
    fit: LinearModel, type: str, tests: Tests, error: float, compares: bool
) -> dict[str, Floats]:
    """car names one column differently where it compares fits for a test of type III."""
    df, squares = _gains(fit, tests)
    squares = np.append(np.where(df > 0, squares, np.nan if type == "II" else 0), error)
    df = np.append(df, fit.df_residual)
    with np.errstate(all="ignore"):
        means = squares / df
        f = np.append(means[:-1] / means[-1], np.nan)
    name = "F values" if compares and type == "III" else "F value"
    return {"Sum Sq": squares, "Df": df, name: f, "Pr(>F)": pf(f, df, df[-1], lower_tail=False)}


def _error_estimate(fit: GeneralisedModel, given: str) -> tuple[str, float]:
    given = match_arg("error_estimate", given, ("pearson", "dispersion", "deviance"))
    if given == "deviance":
        return "deviance", fit.deviance
    if given == "dispersion":
        if not fit.family.has_known_dispersion:
            return "estimated dispersion", fit.variance * fit.df_residual
        warn("dispersion parameter estimated from the Pearson residuals, not taken as 1")
    return "Pearson residuals", float(np.sum(fit.pearson_residuals**2))


def _wald(fit: LinearModel, tests: Tests, vcov_: Any) -> Floats:
    """The degrees of freedom and chi-squared of each term, beyond those of the absent ones."""
    if fit.rank < fit.design.width:
        raise DataError("Wald tests need a model with no aliased coefficients.")
    matrix, assign = covariances(fit, vcov_, {})[1], fit.assign
    if not np.isfinite(matrix).all():
        raise DataError("The covariance matrix has missing values, as a leverage of 1 causes.")
    errors = np.sqrt(matrix.diagonal())
    z, correlations = fit.solution.estimates / errors, matrix / np.outer(errors, errors)

    def joint(terms: frozenset[int]) -> float:
        chosen = np.isin(assign, list(terms))
        try:
            return float(z[chosen] @ np.linalg.solve(correlations[chosen][:, chosen], z[chosen]))
        except np.linalg.LinAlgError:
            raise DataError("The covariance matrix is singular.") from None

    found = [
        (sum(assign == i), joint(absent | {i}) - joint(absent)) for i, absent in tests.values()
    ]
    return np.array(found).T


def _table(
    title: str, type: str, fit: LinearModel, columns: dict[str, Floats], rows: list[str], *note: str
) -> AnovaTable:
    heading = [f"{title} (Type {type} tests)", "", f"Response: {fit.terms.labels[0]}", *note]
    return AnovaTable(heading, number_frame(columns, rows))
