"""Our fits as results of statsmodels, which is imported only when one is asked for."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import generic
from tidyreg.errors import UnsupportedError
from tidyreg.generalised.likelihoods import BINOMIAL
from tidyreg.generalised.links import PEERS
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import model_matrix, require_fit
from tidyreg.models.linear import LinearModel


@generic
def to_statsmodels(fit: Any) -> Any:
    """The same fit as a statsmodels result, with R's names for the columns.

    An `lm` becomes OLS or WLS, with any offset taken from the response, and a `glm` becomes GLM.
    Aliased columns and rows of weight zero are left out.

    >>> to_statsmodels(lm("dist ~ speed", data("cars"))).params.round(3).to_dict()
    {'(Intercept)': -17.579, 'speed': 3.932}
    """
    from statsmodels.regression.linear_model import OLS, WLS

    fit = require_fit("to_statsmodels", fit)
    x, weights, offset = _columns(fit), fit.weights, fit.offset
    y = pd.Series(
        fit.response - (0 if offset is None else offset), x.index, name=fit.terms.names[0]
    )
    if weights is None:
        return OLS(y, x, hasconst=fit.design.intercept).fit(method="qr")
    used = weights > 0
    return WLS(y[used], x[used], weights[used], hasconst=fit.design.intercept).fit(method="qr")


@to_statsmodels.register(GeneralisedModel)
def _generalised(fit: GeneralisedModel) -> Any:
    """statsmodels repeats our last step, so it has R's standard errors as well as R's estimates."""
    from statsmodels.genmod import families
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.tools.sm_exceptions import ModelWarning

    if fit.boundary:
        raise UnsupportedError("statsmodels cannot hold a glm that stopped at a boundary value.")
    used, family, offset = fit.problem.weights > 0, fit.family, fit.problem.offset
    x, y, weights = _columns(fit)[used], fit.y[used], fit.problem.weights[used]
    y.name, extras = fit.terms.names[0], {"var_weights": weights}
    if family.distribution is BINOMIAL and (weights != 1).any():
        y, extras = pd.DataFrame({"successes": y * weights, "failures": (1 - y) * weights}), {}
    if offset is not None:
        extras["offset"] = offset[used]
    start = fit.solution.coefficients if fit.estimate.start is None else fit.estimate.start
    with warnings.catch_warnings(action="ignore", category=ModelWarning), np.errstate(all="ignore"):
        link = getattr(families.links, PEERS[family.link])()
        peer = getattr(families, family.distribution.peer)(link, check_link=False)
        result = GLM(y, x, peer, hasconst=fit.design.intercept, **extras).fit(
            start[fit.solution.kept],
            maxiter=1,
            scale=fit.variance,
            use_t=not family.has_known_dispersion,
            wls_method="qr",
        )
    result.converged, result.fit_history["iteration"] = fit.converged, fit.iter
    return result


def _columns(fit: LinearModel) -> pd.DataFrame:
    if not fit.rank:
        raise UnsupportedError("statsmodels cannot hold a model without coefficients.")
    return model_matrix(fit).iloc[:, fit.solution.kept]
