"""The response of a generalised linear model, in each of the forms that R takes."""

from typing import NamedTuple

import numpy as np

from tidyreg.base.vectors import Flags, Floats
from tidyreg.errors import DataError, warn
from tidyreg.formulas.frame import ModelFrame
from tidyreg.formulas.variables import Variable
from tidyreg.generalised.families import Family
from tidyreg.generalised.likelihoods import BINOMIAL, NORMAL, POISSON, is_whole
from tidyreg.models.linear import numeric_response


class Response(NamedTuple):
    """For `cbind(successes, failures)`, `y` is the share of `trials`, which `weights` include."""

    y: Floats
    weights: Floats
    trials: Floats | None = None


def read_response(frame: ModelFrame, family: Family) -> Response:
    """Values that the family cannot have are an error."""
    variable, distribution = frame.variables[0], family.distribution
    weights = np.ones(len(frame)) if frame.weights is None else frame.weights
    if distribution is BINOMIAL:
        read = _counts if variable.kind == "matrix" else _shares
        return read(variable, weights, family)
    y = numeric_response(variable)
    if distribution is POISSON:
        _refuse(y < 0, y, variable, family, "no negative values")
        if not (family.is_quasi or is_whole(y, 1e-7)):
            warn(f"non-integer counts in '{variable.name}', so the poisson glm has no finite AIC")
    elif distribution is not NORMAL:
        _refuse(y <= 0, y, variable, family, "positive values only")
    return Response(y, weights)


def _shares(variable: Variable, weights: Floats, family: Family) -> Response:
    """A factor's first level is failure, and every other is success."""
    if variable.kind == "character":
        raise DataError(
            f"The response '{variable.name}' is text. Write factor({variable.name}), whose first "
            "level counts as failure, or a comparison that is true for success."
        )
    y = variable.encoded()[0] > 0 if variable.kind == "factor" else numeric_response(variable)
    y = np.where(weights > 0, y, 0.0)
    wanted = "values from 0 to 1, a factor or cbind(successes, failures)"
    _refuse((y < 0) | (y > 1), y, variable, family, wanted)
    if not (family.is_quasi or is_whole(weights * y, 1e-3)):
        warn("non-integer #successes in a binomial glm!")
    return Response(y, weights)


def _counts(variable: Variable, weights: Floats, family: Family) -> Response:
    counts = variable.value
    if counts.shape[1] != 2:
        raise DataError(
            f"The response '{variable.name}' needs two columns, successes and failures, "
            f"and has {counts.shape[1]}."
        )
    _refuse(counts < 0, counts, variable, family, "no negative counts")
    if not (family.is_quasi or is_whole(counts, 1e-3)):
        warn("non-integer counts in a binomial glm!")
    trials = counts[:, 0] + counts[:, 1]
    if not (weights := weights * trials).any():
        raise DataError(f"The response '{variable.name}' has no successes and no failures.")
    return Response(counts[:, 0] / np.where(trials > 0, trials, 1), weights, trials)


def _refuse(wrong: Flags, values: Floats, variable: Variable, family: Family, wanted: str) -> None:
    if wrong.any():
        raise DataError(
            f"The {family.family} family takes {wanted}, but the response '{variable.name}' "
            f"holds {values[wrong][0]:g}."
        )
