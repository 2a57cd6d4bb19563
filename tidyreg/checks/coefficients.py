"""Wald tests and intervals of coefficients, with any covariance matrix."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import check_level
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import coef, require_fit
from tidyreg.models.inference import confint, interval_table, vcov
from tidyreg.models.linear import LinearModel
from tidyreg.models.tables import AnovaTable, number_frame
from tidyreg.printing.coefficients import coefficient_lines
from tidyreg.random.distributions import pt, qt


@dataclass(eq=False, repr=False, kw_only=True)
class CoefficientTests(AnovaTable):
    """What `coeftest` returns. `df` is infinite for z tests."""

    fit: LinearModel
    df: float
    save: bool

    def __repr__(self) -> str:
        return "\n".join([*self.heading, *coefficient_lines(self.frame), ""])


def coeftest(
    x: Any, vcov_: Any = None, df: float | None = None, *, save: bool = False, **arguments: Any
) -> CoefficientTests:
    """lmtest's `coeftest`: the table of coefficients, with the standard errors of your choice.

    Parameters
    ----------
    vcov_
        A covariance matrix, or a function such as `vcovHC` that makes one from the fit and any
        further arguments. As in R, `vcov=` is short for it.
    df
        The degrees of freedom of the t tests. With 0 or infinity, and by default for a `glm`,
        they are z tests.
    save
        Whether `glance` of the result describes the whole fit.

    Returns
    -------
    CoefficientTests
        It prints as in R and is indexed like a frame. `confint` and `tidy` take it.

    Examples
    --------
    >>> rprint(coeftest(lm("dist ~ speed", data("cars")), vcovHC, type="HC1")["Std. Error"])
    (Intercept)       speed
       5.656150    0.406902
    """
    fit = require_fit("coeftest", x)
    positions, matrix = covariances(fit, vcov_, arguments)
    if df is None:
        df = math.inf if isinstance(fit, GeneralisedModel) else fit.df_residual
    if not isinstance(df, int | float | np.number):
        raise ArgumentError(f"df must be one number, not {df!r:.40}.")
    df, letter = (df, "t") if 0 < df < math.inf else (math.inf, "z")
    estimates = fit.solution.coefficients[positions]
    with np.errstate(all="ignore"):
        errors = np.sqrt(matrix.diagonal())
        statistics = estimates / errors
    columns = {
        "Estimate": estimates,
        "Std. Error": errors,
        f"{letter} value": statistics,
        f"Pr(>|{letter}|)": 2 * pt(-np.abs(statistics), df),
    }
    table = number_frame(columns, [fit.design.layout.names[i] for i in positions])
    heading = ["", f"{letter} test of coefficients:", ""]
    return CoefficientTests(heading, table, fit=fit, df=df, save=save)


def coefci(
    x: Any,
    parm: Any = None,
    level: float = 0.95,
    vcov_: Any = None,
    df: float | None = None,
    **arguments: Any,
) -> pd.DataFrame:
    """lmtest's `coefci`: the intervals that go with `coeftest`. `parm` is as for `confint`.

    >>> rprint(coefci(lm("dist ~ speed", data("cars")), "speed", vcov=vcovHC))
             2.5 %  97.5 %
    speed 3.072788 4.79203
    """
    return confint(coeftest(require_fit("coefci", x), vcov_, df, **arguments), parm, level)


@confint.register(CoefficientTests)
def _confint(object: CoefficientTests, parm: Any = None, level: float = 0.95) -> pd.DataFrame:
    check_level("level", level)
    estimates, errors = object.frame.to_numpy().T[:2]
    half = errors * qt((1 + level) / 2, object.df)
    bounds = np.array([estimates - half, estimates + half]).T
    return interval_table(object.index, bounds, parm, level)


@coef.register(CoefficientTests)
def _coef(object: CoefficientTests) -> pd.Series:
    return object["Estimate"].rename(None)


def covariances(
    fit: LinearModel, given: Any, arguments: dict[str, Any]
) -> tuple[list[int], Floats]:
    """The positions of the coefficients that a matrix covers, and the matrix in their order."""
    if given is None:
        given = arguments.pop("vcov", None)
    if callable(given):
        given = given(fit, **arguments)
    elif arguments:
        raise ArgumentError(f"{next(iter(arguments))}= goes with a function as vcov_=.")
    given, names = vcov(fit) if given is None else given, fit.design.layout.names
    shape = np.shape(given)
    if len(shape) == 2 and shape[0] == shape[1]:
        matrix = np.asarray(given, float)
        if isinstance(given, pd.DataFrame) and not isinstance(given.columns, pd.RangeIndex):
            places = {name: place for place, name in enumerate(given.columns.tolist())}
            if len(places) == len(matrix) and places.keys() <= set(names):
                positions = [i for i, name in enumerate(names) if name in places]
                order = [places[names[i]] for i in positions]
                return positions, matrix[order][:, order]
        elif len(matrix) in (len(names), fit.rank):
            whole = len(matrix) == len(names)
            return list(range(len(names))) if whole else fit.solution.kept.tolist(), matrix
    raise ArgumentError(
        f"vcov_ must be a square matrix for the coefficients {', '.join(names)}, "
        "or a function that makes one."
    )
