"""car's tests of a model's errors: for outliers, and for a variance that is not constant."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.calls import Call
from tidyreg.base.frames import labels
from tidyreg.base.marks import row_names
from tidyreg.base.scope import Scope
from tidyreg.base.vectors import as_vector, numeric
from tidyreg.checks.regressions import design_beside
from tidyreg.errors import ArgumentError, DataError, UnsupportedError
from tidyreg.formulas.design import build_design
from tidyreg.formulas.frame import build_frame
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.htests.groups import equal_means
from tidyreg.htests.inputs import split
from tidyreg.models.accessors import fitted, formula, require_fit
from tidyreg.models.influence import rstudent
from tidyreg.models.linear import LinearModel
from tidyreg.models.solver import solve
from tidyreg.models.tables import AnovaTable, number_frame
from tidyreg.printing.checks import outlier_text, score_test_text
from tidyreg.random.distributions import pchisq, pf, pt


@dataclass(eq=False, repr=False)
class ScoreTest:
    """What `ncvTest` returns, with car's fields."""

    formula: str
    ChiSquare: float
    Df: int
    p: float

    def __repr__(self) -> str:
        return score_test_text(self)


def ncvTest(model: Any, var_formula: str | None = None) -> ScoreTest:
    """car's `ncvTest`: the score test of whether an `lm`'s error variance is constant.

    The variance may depend on the fitted values, or on the columns of `var_formula`.

    >>> ncvTest(lm("mpg ~ wt + hp + qsec", data("mtcars")), "~ wt + hp").Df
    2
    """
    fit = require_fit("ncvTest", model)
    if isinstance(fit, GeneralisedModel) or fit.n < len(fit.frame):
        raise UnsupportedError("ncvTest() takes an lm with no weights of zero.")
    if var_formula is None:
        var_formula, values = "~ fitted.values", fitted(fit).dropna().to_numpy()
        scope = Scope.of_caller({"fitted.values": values})
        design = build_design(build_frame(var_formula, scope))
    else:
        design = design_beside(fit, "var_formula", var_formula, fit.frame.scope.data)
    squares = fit.weighted_residuals**2
    auxiliary = solve(design, squares / squares.mean() - 1)
    if not design.intercept or (df := auxiliary.rank - 1) < 1:
        raise DataError("The regression for the variance needs an intercept and a regressor.")
    statistic = auxiliary.fitted_squares / 2
    shown = "~ " + formula(var_formula).removeprefix("~")
    return ScoreTest(shown, statistic, df, float(pchisq(statistic, df, lower_tail=False)))


@dataclass(eq=False, repr=False)
class OutlierTest:
    """What `outlierTest` returns, with car's fields."""

    rstudent: pd.Series
    p: pd.Series
    bonf_p: pd.Series
    signif: bool
    cutoff: float

    def __repr__(self) -> str:
        return outlier_text(self)


def outlierTest(model: Any, cutoff: float = 0.05, n_max: float = 10) -> OutlierTest:
    """car's `outlierTest`: Bonferroni tests of the largest studentised residuals.

    It lists up to `n_max` rows whose adjusted p-value is within `cutoff`, or else the most extreme.

    >>> outlierTest(lm("hp ~ wt", data("mtcars")))
                  rstudent unadjusted p-value Bonferroni p
    Maserati Bora 4.144218         0.00027007    0.0086424
    """
    fit = require_fit("outlierTest", model)
    student = rstudent(fit).dropna()
    if student.empty or n_max < 1:
        raise DataError("outlierTest() needs a studentised residual, and n_max of 1 or more.")
    df = np.inf if isinstance(fit, GeneralisedModel) else fit.df_residual - 1
    order = np.argsort(-student.abs().to_numpy(), kind="stable")[: int(min(n_max, len(student)))]
    p = 2 * pt(-student.iloc[order].abs().to_numpy(), df)
    adjusted = p * len(student)
    count = np.count_nonzero(adjusted <= cutoff)
    shown = slice(max(count, 1))
    rows = labels(row_names(student.index[order[shown]]))
    columns = student.to_numpy()[order], p, np.where(adjusted > 1, np.nan, adjusted)
    largest, chance, bonferroni = (pd.Series(column[shown], rows) for column in columns)
    return OutlierTest(largest, chance, bonferroni, bool(count), cutoff)


def leveneTest(y: Any, group: Any = None, center: Any = None, *, data: Any = None) -> AnovaTable:
    """car's `leveneTest`: a table that tests whether groups have the same variance.

    Give a vector and its groups, or a formula or fit whose factors are all crossed. `center` is
    `median`, the default, or `mean`, as the function or its name.

    >>> leveneTest("weight ~ group", data("PlantGrowth"))["Df"].tolist()
    [2.0, 27.0]
    """
    call = Call.capture("leveneTest", y=None, group=None, center=center)
    name = "median" if center is None else getattr(center, "__name__", center)
    if name not in ("median", "mean"):
        raise ArgumentError(f'center must be "median" or "mean"; not {center!r:.40}.')
    if isinstance(y, str | LinearModel):
        scope = Scope.of_caller(group if data is None else data)
        frame = build_frame(y, scope) if isinstance(y, str) else y.frame
        response, *factors = frame.variables
        if not factors or any(f.kind not in ("factor", "character", "logical") for f in factors):
            raise DataError("Levene's test needs factors to the right of ~. Use factor().")
        if len(factors) > 1 and "+" in frame.terms.formula.partition("~")[2]:
            raise DataError("Model must be completely crossed formula only, such as y ~ a * b.")
        codes = np.array([variable.encoded()[0] for variable in factors])
        y, group = response.value, np.ravel_multi_index(tuple(codes), codes.max(axis=1) + 1)
    elif group is None or data is not None:
        raise ArgumentError("leveneTest() takes a vector and its groups, a formula or a fit.")
    middle = np.median if name == "median" else np.mean
    samples = split(numeric(y, "y"), as_vector(group, "group"))
    statistic, df1, df2 = equal_means({k: np.abs(x - middle(x)) for k, x in samples.items()}, 1)
    p = pf(statistic, df1, df2, lower_tail=False)
    columns: dict[str, Any] = {
        "Df": [df1, df2],
        "F value": [statistic, np.nan],
        "Pr(>F)": [p, np.nan],
    }
    shown = call.text("center") if isinstance(center, str) else name
    heading = f"Levene's Test for Homogeneity of Variance (center = {shown})"
    return LeveneTable([heading], number_frame(columns, ["group", " "]))


class LeveneTable(AnovaTable):
    """What `leveneTest` returns."""
