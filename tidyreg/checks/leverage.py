"""The basic measures of influence as one list, and the leverages of any matrix."""

import math
from typing import Any

import numpy as np

from tidyreg.base.matrices import numeric_columns
from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.inference import deviance
from tidyreg.models.influence import influence_of


def lm_influence(model: Any, do_coef: bool = True) -> dict[str, Any]:
    """R's `lm.influence`: a dict of each row's "hat", "coefficients", "sigma" and "wt.res".

    The second is `dfbeta`, and the third the residual standard error without the row.

    >>> list(lm_influence(lm("dist ~ speed", data("cars")), do_coef=False))
    ['hat', 'sigma', 'wt.res']
    """
    found = influence_of(model, "lm_influence")
    measures = {"hat": found.labelled(found.hat.copy(), 0)}
    if do_coef:
        measures["coefficients"] = found.labelled(found.dfbeta(), 0)
    whole = math.sqrt(deviance(model) / model.df_residual) if model.df_residual else math.nan
    measures["sigma"] = found.labelled(found.sigma.copy(), whole)
    return measures | {"wt.res": found.labelled(found.residuals.copy())}


def influence(model: Any, do_coef: bool = True) -> dict[str, Any]:
    """R's `influence`: as `lm_influence`, but a `glm` has "dev.res" and "pear.res" for "wt.res"."""
    measures = lm_influence(model, do_coef)
    if isinstance(model, GeneralisedModel):
        measures["dev.res"] = measures.pop("wt.res")
        measures["pear.res"] = influence_of(model).labelled(model.pearson_residuals.copy())
    return measures


def hat(x: Any, intercept: bool = True) -> Floats:
    """R's `hat`: the leverage of each row of a matrix, beside a column of ones if `intercept`.

    >>> rprint(hat([1, 2, 6]))
    [1] 0.6190476 0.4047619 0.9761905
    """
    columns = numeric_columns(x)[0].T
    if not (columns.size and np.isfinite(columns).all()):
        raise DataError("hat() needs finite numbers, with none missing.")
    if intercept:
        columns = np.column_stack([np.ones(len(columns)), columns])
    sizes = np.linalg.norm(columns, axis=0)
    basis, values, _ = np.linalg.svd(columns / np.where(sizes, sizes, 1), full_matrices=False)
    return (basis[:, values > 1e-7] ** 2).sum(axis=1)
