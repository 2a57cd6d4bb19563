"""Analysis of variance: of one model's terms in order, or between models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import generic, match_arg
from tidyreg.base.frames import column_frame, labels
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, DataError, warn
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.models.tables import AnovaTable
from tidyreg.random.distributions import pchisq, pf

_TITLE = ["Analysis of Variance Table", ""]


@generic
def anova(object: Any, *others: Any, test: str | None = "F", scale: float = 0) -> AnovaTable:
    """R's `anova`: one model's terms added in formula order, or nested models compared.

    Between models `test` is "F", "Chisq", "LRT", "Cp" or None, and `scale` a known error variance.
    The table prints as in R, and is indexed by column like a frame.

    >>> anova(lm("dist ~ speed", data("cars")))
    Analysis of Variance Table
    <BLANKLINE>
    Response: dist
              Df Sum Sq Mean Sq F value   Pr(>F)
    speed      1  21186 21185.5  89.567 1.49e-12 ***
    Residuals 48  11354   236.5
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    fits = [require_fit("anova", model) for model in (object, *others)]
    if others:
        return _between(fits, test, scale)
    if test != "F" or scale:
        raise ArgumentError("The anova of one linear model has F tests only.")
    return AnovaTable([*_TITLE, f"Response: {object.terms.labels[0]}"], sequential(object))


def sequential(fit: LinearModel) -> pd.DataFrame:
    """A row for each term that is not wholly aliased, and one for the residuals."""
    effects, terms = fit.solution.effects, fit.assign[fit.solution.kept]
    if fit.rss < 1e-10 * fit.solution.fitted_squares:
        warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    counts = np.bincount(terms)[1:]
    present = np.flatnonzero(counts)
    df = np.append(counts[present], fit.df_residual)
    squares = np.append(np.bincount(terms, effects**2)[1:][present], fit.rss)
    with np.errstate(all="ignore"):
        means = squares / df
        f = np.append(means[:-1] / means[-1], np.nan)
    p = pf(f, df, fit.df_residual or np.nan, lower_tail=False)
    columns = {"Df": df, "Sum Sq": squares, "Mean Sq": means, "F value": f, "Pr(>F)": p}
    names = [fit.terms.term_labels[term] for term in present]
    return column_frame(columns, labels([*names, "Residuals"]))


def _between(fits: list[LinearModel], test: str | None, scale: float) -> AnovaTable:
    check_comparable(fits)
    df = np.array([fit.df_residual for fit in fits], float)
    rss = np.array([fit.rss for fit in fits])
    steps, drops = -np.diff(df, prepend=np.nan), -np.diff(rss, prepend=np.nan)
    columns = {"Res.Df": df, "RSS": rss, "Df": steps, "Sum of Sq": drops}
    largest = fits[df.argmin()]
    scale = scale or largest.variance
    test = test and match_arg("test", test, ("F", "Chisq", "LRT", "Cp"))
    if test == "Cp":
        columns["Cp"] = rss + 2 * scale * (largest.design.rows - df)
    elif test:
        columns |= step_tests(test, steps, drops, scale, largest.df_residual)
    formulas = [str(fit.terms.formula) for fit in fits]
    return AnovaTable([*_TITLE, *model_lines(fits)], column_frame(columns), formulas)


def model_lines(fits: Sequence[LinearModel]) -> list[str]:
    width = len(str(len(fits)))
    return [f"Model {i:{width}}: {fit.terms.formula!r}" for i, fit in enumerate(fits, 1)]


def step_tests(
    test: str, df: Floats, drops: Floats, scale: float, scale_df: float
) -> dict[str, Floats]:
    """The F or chi-squared columns for drops in deviance; NA for models not nested."""
    with np.errstate(all="ignore"):
        f = drops / df / scale
    f[(df == 0) | (f < 0)] = np.nan
    df = np.where(np.isnan(f), np.nan, np.abs(df))
    if test == "F":
        return {"F": f, "Pr(>F)": pf(f, df, scale_df or np.nan, lower_tail=False)}
    return {"Pr(>Chi)": pchisq(f * df, df, lower_tail=False)}


def check_comparable(fits: Sequence[LinearModel]) -> None:
    """Refuse models of different kinds, responses or rows, and say how they differ."""
    first = fits[0]
    for number, fit in enumerate(fits[1:], 2):
        pair = f"Models 1 and {number}"
        if not (isinstance(fit, type(first)) or isinstance(first, type(fit))):
            raise ArgumentError(f"{pair} are of different kinds.")
        if (response := fit.terms.labels[0]) != (wanted := first.terms.labels[0]):
            raise DataError(f"{pair} have different responses: {wanted} and {response}.")
        if fit.design.rows != first.design.rows:
            raise DataError(
                f"{pair} were fitted to different rows: {first.design.rows} and {fit.design.rows}. "
                "If missing values are the cause, drop them before fitting either."
            )
        if not _same(first.response, fit.response):
            raise DataError(
                f"{pair} were each fitted to {fit.design.rows} rows, but not to the same values "
                f"of {response}: the rows or the data differ."
            )


def _same(left: Floats, right: Floats) -> bool:
    """Whether they hold the same numbers, in any order."""
    if left.__array_interface__ == right.__array_interface__ or np.array_equal(left, right):
        return True
    return np.allclose(np.sort(left), np.sort(right), rtol=1e-10, atol=0)
