"""Covariances of the coefficients that hold when the errors have unequal variances."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import match_arg
from tidyreg.base.frames import matrix_frame
from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError, UnsupportedError, warn
from tidyreg.models.influence import influence_of
from tidyreg.models.linear import LinearModel
from tidyreg.printing.numbers import EPSILON

_POWERS: dict[str, Callable[[Floats], Any]] = {
    "HC2": lambda ratio: 1,
    "HC3": lambda ratio: 2,
    "HC4": lambda ratio: np.minimum(ratio, 4),
    "HC4m": lambda ratio: np.minimum(ratio, 1) + np.minimum(ratio, 1.5),
    "HC5": lambda ratio: np.minimum(ratio, max(4, 0.7 * ratio.max())) / 2,
}
"""A squared residual is divided by this power of 1 - leverage, from leverage over its mean."""


def vcovHC(x: Any, type: str = "HC3") -> pd.DataFrame:
    """sandwich's `vcovHC`: heteroskedasticity-consistent covariances for an `lm` or `glm`.

    `type` is "HC0" (White's, also "HC"), "HC1" (Stata's), "HC2", "HC3", "HC4", "HC4m", "HC5" or
    "const". Aliased coefficients are left out. Pass the result, or this function, to `coeftest`.

    >>> rprint(vcovHC(lm("dist ~ speed", data("cars"))))
                (Intercept)      speed
    (Intercept)   35.186291 -2.3898767
    speed         -2.389877  0.1827881
    """
    type = match_arg("type", type, ("const", "HC", "HC0", "HC1", *_POWERS))
    found = influence_of(x, "vcovHC")
    if x.n < x.design.rows:
        raise UnsupportedError("vcovHC() cannot take weights of zero. Leave those rows out.")
    if not x.df_residual:
        raise DataError("The fit is perfect, so vcovHC() has no residuals to work from.")
    omega = (x.raw_residuals if found.weights is None else x.raw_residuals * found.weights) ** 2
    if type == "const":
        omega = np.full(x.n, omega.sum() / x.df_residual)
    else:
        _check_leverages(x, found.hat, type)
    if type == "HC1":
        omega *= x.n / x.df_residual
    elif type in _POWERS:
        room = np.where(found.hat < 1, 1 - found.hat, np.nan)
        omega /= room ** _POWERS[type](found.hat * (x.n / max(x.rank, 1)))
    meat, roots = np.zeros((x.rank, x.rank)), np.sqrt(omega)
    for rows, block in x.solution.projected(x.design):
        block *= roots[rows, None]
        meat += block.T @ block
    matrix = x.solution.inverse @ meat @ x.solution.inverse.T
    return marks.mark(matrix_frame(matrix, x.kept_names, x.kept_names), "matrix")


def _check_leverages(fit: LinearModel, hat: Floats, type: str) -> None:
    if len(rows := np.flatnonzero(hat > 1 - EPSILON**0.5)):
        problem = (
            "are numerically unstable for hat values close to 1 (and undefined if exactly 1)"
            if type in _POWERS
            else "become (close to) singular if hat values are (close to) 1"
        )
        names = ", ".join(marks.row_names(fit.frame.r_index()[rows[:10]]))
        more = ", ..." * (len(rows) > 10)
        warn(f"{type} covariances {problem} as for observation(s) {names}{more}")
