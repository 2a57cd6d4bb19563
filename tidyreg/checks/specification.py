"""Tests by an auxiliary regression: Breusch and Pagan's, and Ramsey's RESET."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.calls import Call
from tidyreg.base.vectors import Floats, as_double, numeric
from tidyreg.checks.regressions import design_beside, fitted_model, least_squares, prior_weights
from tidyreg.errors import ArgumentError, DataError, UnsupportedError
from tidyreg.formulas.design import Design
from tidyreg.htests.result import HTest
from tidyreg.models.linear import LinearModel
from tidyreg.models.solver import solve
from tidyreg.random.distributions import pchisq, pf


def bptest(
    formula: Any, varformula: str | None = None, studentize: bool = True, data: Any = None
) -> HTest:
    """lmtest's `bptest`: the Breusch-Pagan test of whether the error variance is constant.

    `formula` is a fit, or a formula for `data`. The variance may depend on the model's own
    columns, or on those that `varformula` makes of `data`. `studentize` gives Koenker's version,
    which does not need normal errors.

    >>> fit = lm("dist ~ speed", data("cars"))
    >>> bptest(fit)
    <BLANKLINE>
        studentized Breusch-Pagan test
    <BLANKLINE>
    data:  fit
    BP = 3.2149, df = 1, p-value = 0.07297
    <BLANKLINE>
    """
    call = Call.capture("bptest", formula=formula)
    fit = fitted_model(call, formula, data)
    weights = prior_weights(fit)
    solution, residuals = least_squares("bptest", fit, weights)
    design = (
        fit.design if varformula is None else design_beside(fit, "varformula", varformula, data)
    )
    variance = solution.rss / fit.n
    excess = residuals**2 - variance
    auxiliary = solve(design, excess, weights)
    if (df := auxiliary.rank - 1.0) < 1:
        raise DataError("The regression for the variance needs an intercept and a regressor.")
    explained = auxiliary.fitted_squares
    statistic = explained / (float(excess @ excess) / fit.n if studentize else 2 * variance**2)
    return HTest(
        "studentized " * bool(studentize) + "Breusch-Pagan test",
        partial(call.text, "formula"),
        statistic={"BP": statistic},
        parameter={"df": df},
        p_value=pchisq(statistic, df, lower_tail=False),
    )


def resettest(formula: Any, power: Any = (2, 3), type: str = "fitted", data: Any = None) -> HTest:
    """lmtest's `resettest`: Ramsey's test of whether a model has missed some curvature.

    `formula` is a fit, or a formula for `data`. The test adds each `power` of the "fitted" values,
    of every numeric "regressor", or of their first principal component ("princomp").

    >>> fit = lm("disp ~ wt", data("mtcars"))
    >>> resettest(fit)
    <BLANKLINE>
        RESET test
    <BLANKLINE>
    data:  fit
    RESET = 1.8797, df1 = 2, df2 = 28, p-value = 0.1714
    <BLANKLINE>
    """
    call = Call.capture("resettest", formula=formula)
    type = match_arg("type", type, ("fitted", "regressor", "princomp"))
    powers = numeric(power, "power")
    if not (len(powers) and np.isfinite(powers).all() and (powers == powers.round()).all()):
        raise ArgumentError(f"power must be whole numbers, such as [2, 3]; not {power!r}.")
    fit = fitted_model(call, formula, data)
    solution, residuals = least_squares("resettest", fit)
    if type == "fitted":  # Beside an intercept they are centred, as in lmtest.
        bases = (fit.response - fit.response.mean() * fit.design.intercept - residuals)[:, None]
    else:
        bases = _regressors(fit)
    if type == "princomp":
        bases = bases @ np.linalg.eigh(np.atleast_2d(np.cov(bases.T)))[1][:, -1:]
    columns = _WithPowers(fit.design, bases, powers)
    df1, df2 = columns.width - fit.design.width, columns.rows - columns.width
    if df2 < 1:
        raise DataError(f"{columns.rows} rows are too few for the model and {df1} more columns.")
    wider = solve(columns, fit.response)
    gained = wider.effects[solution.rank :]
    with np.errstate(all="ignore"):
        statistic = float(gained @ gained / df1 / wider.rss * df2)
    return HTest(
        "RESET test",
        partial(call.text, "formula"),
        statistic={"RESET": statistic},
        parameter={"df1": df1, "df2": df2},
        p_value=pf(statistic, df1, df2, lower_tail=False),
    )


def _regressors(fit: LinearModel) -> Floats:
    if fit.frame.weights is not None or fit.frame.offset is not None:
        raise UnsupportedError('With weights or an offset, resettest() takes type="fitted" only.')
    found = [v.value for v in fit.frame.variables[1:] if v.kind not in ("factor", "character")]
    if not found:
        raise DataError("The model has no numeric regressor to take powers of.")
    return np.column_stack([value if value.ndim > 1 else as_double(value) for value in found])


@dataclass(frozen=True, eq=False)
class _WithPowers:
    design: Design
    bases: Floats
    powers: Floats

    @property
    def rows(self) -> int:
        return self.design.rows

    @property
    def width(self) -> int:
        return self.design.width + self.bases.shape[1] * len(self.powers)

    @property
    def intercept(self) -> bool:
        return self.design.intercept

    def fill(self, out: Floats, rows: slice) -> None:
        self.design.fill(out, rows)
        bases, count = self.bases[rows], self.bases.shape[1]
        for start, power in zip(
            range(self.design.width, self.width, count), self.powers, strict=True
        ):
            # numpy is many times slower at the power of a negative number.
            sizes = np.abs(bases) ** power
            out[:, start : start + count] = np.copysign(sizes, bases) if power % 2 else sizes
