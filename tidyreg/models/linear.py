"""`lm` and the fit that it returns."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.linalg import lapack

from tidyreg.base.calls import Call
from tidyreg.base.frames import labels
from tidyreg.base.lazy import lazy
from tidyreg.base.scope import Scope, snapshot
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, DataError, FormulaError, UnsupportedError
from tidyreg.formulas.design import Design, build_design
from tidyreg.formulas.frame import ModelFrame, build_frame
from tidyreg.formulas.terms import Terms
from tidyreg.formulas.variables import Variable, check_not_numbers
from tidyreg.models.solver import Solution, solve
from tidyreg.printing.lm import fit_text


def lm(
    formula: str,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: str = "na.omit",
    *,
    offset: Any = None,
    contrasts: Mapping[str, Any] | None = None,
    tol: float = 1e-7,
) -> "LinearModel":
    """Fit a linear model by least squares, as R's `lm` does.

    Parameters
    ----------
    formula
        An R formula. Names are looked up in `data`, then among the caller's variables.
    data
        A pandas, polars or Arrow frame, or a dict of columns. It is never changed.
    subset, weights, offset
        An R expression as text, or a vector. Row numbers in `subset` count from 1.
        Rows of weight zero get residuals, but do not count as observations.
    na_action
        "na.omit" drops incomplete rows; "na.exclude" does too, but pads residuals and
        predictions with NA; "na.fail" refuses them.
    contrasts
        For each factor, a name such as "contr.sum", a function of the levels, or a matrix.
    tol
        A column is aliased, and its coefficient NA, when the columns before it leave less than
        this share of its norm.

    Returns
    -------
    LinearModel
        It prints as in R and has R's fields. It does not change when the data does.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> lm("mpg ~ log(hp)", data=mtcars)
    <BLANKLINE>
    Call:
    lm(formula = mpg ~ log(hp), data = mtcars)
    <BLANKLINE>
    Coefficients:
    (Intercept)      log(hp)
          72.64       -10.76
    <BLANKLINE>
    """
    arguments = {
        "subset": subset,
        "weights": weights,
        "na_action": None if na_action == "na.omit" else na_action,
        "contrasts": contrasts,
        "offset": offset,
        "tol": None if tol == 1e-7 else tol,
    }
    call = Call.capture("lm", formula=formula, data=data, **arguments)
    given = {name: snapshot(value) for name, value in arguments.items() if value is not None}
    return LinearModel.fit(call, formula, Scope.of_caller(data), **given)


def prepare(
    formula: str, scope: Scope, contrasts: Mapping[str, Any] | None = None, **rows: Any
) -> tuple[ModelFrame, Design]:
    """The frame and design of a model with a response. `rows` are arguments of `build_frame`."""
    frame = build_frame(formula, scope, **rows)
    scope.close()
    if not frame.terms.has_response:
        raise FormulaError(f'The formula "{formula}" needs a response to the left of ~.')
    if frame.weights is not None and not frame.weights.any():
        raise DataError("All weights are zero, so no row is left to fit.")
    return frame, build_design(frame, contrasts)


def numeric_response(response: Variable) -> Floats:
    if response.kind == "matrix":
        raise UnsupportedError(
            f"'{response.name}' is several responses at once. Fit one model for each."
        )
    if response.kind in ("factor", "character"):
        check_not_numbers(response, response.encoded()[1].levels or (), is_response=True)
        raise DataError(f"The response '{response.name}' must be numeric, not {response.kind}.")
    return response.numbers()


@dataclass(eq=False, repr=False)
class LinearModel:
    """A fitted linear model. Its fields have R's names, with `_` for `.`.

    `frame`, `design`, `response`, `solution` and `arguments` are its inner workings.
    """

    call: Call
    frame: ModelFrame
    design: Design
    response: Floats
    solution: Solution
    arguments: dict[str, Any]

    @classmethod
    def fit(cls, call: Call, formula: str, scope: Scope, **arguments: Any) -> Self:
        """Fit on a scope that is ours to keep. `arguments` are those of `lm` after `data`."""
        rest = dict(arguments)
        if not (isinstance(tol := rest.pop("tol", 1e-7), int | float) and 0 <= tol < 1):
            raise ArgumentError(f"tol must lie between 0 and 1, not {tol!r}.")
        frame, design = prepare(formula, scope, **rest)
        y = numeric_response(frame.variables[0])
        solution = solve(design, _less_offset(y, frame), frame.weights, tol)
        return cls(call, frame, design, y, solution, arguments)

    def __repr__(self) -> str:
        return fit_text(self)

    @property
    def names(self) -> pd.Index:
        """The names of the coefficients."""
        return labels(self.design.layout.names)

    @property
    def kept_names(self) -> pd.Index:
        """The names of the coefficients that are not aliased."""
        return self.names if self.rank == self.design.width else self.names[self.solution.kept]

    @property
    def coefficients(self) -> pd.Series:
        """The estimates by name, NA where aliased."""
        return pd.Series(self.solution.coefficients, self.names, copy=False)

    @lazy
    def raw_residuals(self) -> Floats:
        """Observed minus fitted, as an array that must not be changed."""
        found = self.solution.residuals(self.design, _less_offset(self.response, self.frame))
        if self.df_residual == 0:
            found[slice(None) if self.frame.weights is None else self.frame.weights > 0] = 0
        return found

    @property
    def raw_fitted(self) -> Floats:
        return self.response - self.raw_residuals

    @property
    def weighted_residuals(self) -> Floats:
        """The residuals times the roots of the weights, which must not be changed either."""
        weights = self.frame.weights
        return self.raw_residuals if weights is None else self.raw_residuals * np.sqrt(weights)

    @property
    def residuals(self) -> pd.Series:
        """Observed minus fitted, for the rows in use."""
        return pd.Series(self.raw_residuals, self.frame.index, copy=True)

    @property
    def fitted_values(self) -> pd.Series:
        """The fitted values, for the rows in use."""
        return pd.Series(self.raw_fitted, self.frame.index, copy=False)

    @property
    def rank(self) -> int:
        """The number of coefficients that are not aliased."""
        return self.solution.rank

    @lazy
    def n(self) -> int:
        """The number of rows with a weight above zero."""
        weights = self.frame.weights
        return self.design.rows if weights is None else int(np.count_nonzero(weights))

    @property
    def df_residual(self) -> int:
        """The residual degrees of freedom."""
        return self.n - self.rank

    @property
    def rss(self) -> float:
        """The weighted sum of squared residuals."""
        return self.solution.rss if self.df_residual else 0.0

    @property
    def variance(self) -> float:
        """The estimated variance of an error of weight one."""
        return self.rss / self.df_residual if self.df_residual else math.nan

    @property
    def weights(self) -> Floats | None:
        """The weights of the rows in use, if any were given."""
        return snapshot(self.frame.weights)

    @property
    def offset(self) -> Floats | None:
        """The sum of the offsets, if there are any."""
        return snapshot(self.frame.offset)

    @property
    def assign(self) -> np.ndarray:
        """Each coefficient's term, counted from 1, with 0 for the intercept."""
        return np.array(self.design.layout.assign, int)

    @property
    def terms(self) -> Terms:
        """The formula's variables and terms; `terms.term_labels` lists the latter."""
        return self.frame.terms

    @property
    def model(self) -> pd.DataFrame:
        """The model frame."""
        return self.frame.to_pandas()

    @property
    def xlevels(self) -> dict[str, list[str]]:
        """The levels of each factor in the rows in use."""
        return {
            self.terms.names[position]: list(shape.levels)
            for position, shape in sorted(self.design.layout.shapes.items())
            if shape.levels and shape.kind != "logical"
        }

    @property
    def contrasts(self) -> dict[str, Any] | None:
        """How each factor was coded."""
        return snapshot(self.design.layout.contrasts) or None

    @property
    def na_action(self) -> pd.Series | None:
        """The rows dropped for missing values: their numbers, from 1 as in R, by label."""
        if self.frame.complete is None:
            return None
        dropped = np.delete(np.arange(len(self.frame.padded_index)), self.frame.complete)
        return pd.Series(dropped + 1, self.frame.padded_index[dropped])

    @property
    def effects(self) -> pd.Series:
        """Q'y, from a full QR decomposition that is made on request."""
        both = self.design.matrix()[:, self.solution.kept], _less_offset(self.response, self.frame)
        table = np.column_stack(both)
        if (weights := self.frame.weights) is not None:
            table = (table * np.sqrt(weights)[:, None])[weights > 0]
        found = table[:, -1:]
        if self.rank:
            reflectors, scales = lapack.dgeqrf(table[:, :-1])[:2]
            found = lapack.dormqr("L", "T", reflectors, scales, found, 1)[0]
        return pd.Series(found[:, 0], [*self.kept_names, *[""] * self.df_residual])


def _less_offset(y: Floats, frame: ModelFrame) -> Floats:
    return y if frame.offset is None else y - frame.offset
