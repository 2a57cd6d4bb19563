"""The least-squares fit that a test examines, given as a formula or as a model."""

from dataclasses import replace
from typing import Any

import numpy as np

from tidyreg.base.calls import Call
from tidyreg.base.scope import Scope
from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError, warn
from tidyreg.formulas.design import Design, build_design
from tidyreg.formulas.frame import build_frame
from tidyreg.generalised.families import Family
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.models.solver import Solution, solve


def fitted_model(call: Call, model: Any, data: Any) -> LinearModel:
    if isinstance(model, str):
        return LinearModel.fit(call, model, Scope.of_caller(data))
    return require_fit(call.function, model)


def prior_weights(fit: LinearModel) -> Floats | None:
    """None where all are 1."""
    weights = fit.problem.weights if isinstance(fit, GeneralisedModel) else fit.frame.weights
    return None if weights is None or (weights == 1).all() else weights


def least_squares(
    function: str, fit: LinearModel, weights: Floats | None = None
) -> tuple[Solution, Floats]:
    """The solution and residuals that lmtest works on. It keeps only the response and columns."""
    is_glm = isinstance(fit, GeneralisedModel)
    ignored = {
        "family": isinstance(fit, GeneralisedModel)
        and fit.family != Family("gaussian", "identity"),
        "weights": prior_weights(fit) is not None and weights is None,
        "offset": fit.frame.offset is not None,
    }
    if names := [name for name, is_ignored in ignored.items() if is_ignored]:
        warn(f"{function}() ignores the model's {' and '.join(names)}, as it does in R")
    if names or is_glm:
        solution = solve(fit.design, fit.response, weights)
        residuals = solution.residuals(fit.design, fit.response)
    else:
        solution, residuals = fit.solution, fit.raw_residuals
    if not fit.df_residual or solution.rss <= 1e-28 * solution.fitted_squares:
        raise DataError(f"The fit is perfect, so {function}() has no residuals to examine.")
    return solution, residuals


def design_beside(fit: LinearModel, name: str, formula: str, data: Any) -> Design:
    """The columns of another formula, for the rows that the fit uses."""
    frame = build_frame(formula, Scope.of_caller(data))
    design = build_design(frame)
    if len(frame) == len(fit.frame) and (
        frame.complete is None or frame.index.equals(fit.frame.index)
    ):
        return design
    rows = frame.index.get_indexer(fit.frame.index) if frame.index.is_unique else np.array([-1])
    if (rows < 0).any():
        raise DataError(
            f"{name} does not have a value for each of the {len(fit.frame)} rows of the fit. "
            "If missing values are the cause, drop them before fitting."
        )
    return replace(design, values={i: v[rows] for i, v in design.values.items()}, rows=len(rows))


def orthonormal_basis(solution: Solution, design: Design) -> Floats:
    """The Q of an unweighted fit, with a column for each coefficient that is not aliased."""
    basis = np.empty((design.rows, solution.rank), order="F")
    for rows, block in solution.projected(design):
        basis[rows] = block
    return basis
