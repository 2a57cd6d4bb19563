"""lmtest's comparisons of nested models."""

from itertools import pairwise
from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.checks.hypotheses import full_covariance, wald_test
from tidyreg.errors import ArgumentError, DataError
from tidyreg.models.accessors import require_fit
from tidyreg.models.inference import logLik
from tidyreg.models.linear import LinearModel
from tidyreg.models.tables import AnovaTable, number_frame
from tidyreg.models.updating import update
from tidyreg.syntax import deparse


def lrtest(object: Any, *others: Any) -> AnovaTable:
    """lmtest's `lrtest`: a table of likelihood-ratio tests of each model against the one before.

    `others` are fits, or changes such as `". ~ . - x"`. A lone fit is compared with its intercept.

    >>> rprint(lrtest(lm("mpg ~ wt", data("mtcars")))["Chisq"].iloc[1], digits=5)
    [1] 44.726
    """
    fits = _models("lrtest", object, others)
    likelihoods = [logLik(fit) for fit in fits]
    used = np.array([likelihood.df for likelihood in likelihoods], float)
    df, chisq = np.diff(used, prepend=np.nan), 2 * np.abs(np.diff(likelihoods, prepend=np.nan))
    columns = {"#Df": used, "LogLik": likelihoods, "Df": df}
    return _table("Likelihood ratio test", fits, columns | wald_test("Chisq", chisq, abs(df), None))


def waldtest(object: Any, *others: Any, vcov: Any = None, test: str = "F") -> AnovaTable:
    """lmtest's `waldtest`: a table of Wald tests of each model against the one before.

    The models are given as to `lrtest`. `vcov` is a function of a fit or, for two models, the
    covariance matrix of the larger. `test` is "F" or "Chisq".

    >>> fit = lm("mpg ~ wt + hp + qsec", data("mtcars"))
    >>> rprint(waldtest(fit, ". ~ wt")["F"].iloc[1], digits=5)
    [1] 6.9423
    """
    fits, test = _models("waldtest", object, others), match_arg("test", test, ("F", "Chisq"))
    if len(fits) > 2 and not (vcov is None or callable(vcov)):
        raise ArgumentError("to compare more than 2 models vcov needs to be a function")
    chisq, left = [np.nan], np.array([fit.df_residual for fit in fits], float)
    for pair in pairwise(fits):
        small, large = sorted(pair, key=lambda fit: fit.rank)
        extra = ~large.names.isin(small.names)
        if not (extra.any() and small.names.isin(large.names).all()):
            raise DataError("models are not nested: one must have all the other's coefficients.")
        estimates, matrix = large.solution.coefficients[extra], full_covariance(large, vcov)
        chisq.append(estimates @ np.linalg.solve(matrix[extra][:, extra], estimates))
    df = -np.diff(left, prepend=np.nan)
    tests = wald_test(test, np.array(chisq), abs(df), np.minimum(left, left + df))
    return _table("Wald test", fits, {"Res.Df": left, "Df": df} | tests)


def _models(function: str, first: Any, others: tuple[Any, ...]) -> list[LinearModel]:
    fits = [require_fit(function, first)]
    for other in others or [". ~ 1"]:
        is_change = isinstance(other, str) and "~" in other
        fits.append(update(fits[-1], other) if is_change else require_fit(function, other))
    if len({fit.n for fit in fits}) > 1:
        raise DataError("models were not all fitted to the same size of dataset")
    if len({fit.frame.variables[0].name for fit in fits}) > 1:
        raise DataError(f"{function}() compares models of the same response.")
    return fits


def _table(title: str, fits: list[LinearModel], columns: dict[str, Any]) -> AnovaTable:
    formulas = [deparse(fit.terms.node, 60) for fit in fits]
    numbers = [str(number + 1) for number in range(len(fits))]
    lines = [f"Model {number}: {text}" for number, text in zip(numbers, formulas, strict=True)]
    return AnovaTable([title, "", *lines], number_frame(columns, numbers), formulas)
