"""The methods for a glm of the generic functions that take a fit apart."""

import math
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg, no_method
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError
from tidyreg.generalised.families import Family
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.generalised.summaries import dispersion_of
from tidyreg.models.accessors import residuals, weights
from tidyreg.models.inference import LogLikelihood, deviance, extractAIC, logLik
from tidyreg.models.linear import LinearModel
from tidyreg.models.prediction import Prediction, Rows, predict

_RESIDUALS = {
    "deviance": lambda fit: fit.weighted_residuals,
    "pearson": lambda fit: fit.pearson_residuals,
    "working": lambda fit: fit.raw_residuals.copy(),
    "response": lambda fit: fit.response - fit.estimate.point.mu,
}


def family(object: Any) -> Family:
    """R's `family`: the family and link of a fit. Those of an `lm` are gaussian and identity.

    >>> family(glm("carb ~ wt", poisson, data("mtcars"))).link
    'log'
    """
    if not isinstance(object, LinearModel):
        raise no_method("family", object)
    return object.family if isinstance(object, GeneralisedModel) else Family("gaussian", "identity")


@residuals.register(GeneralisedModel)
def _residuals(object: GeneralisedModel, type: str = "deviance") -> Any:
    type = match_arg("type", type, (*_RESIDUALS, "partial"))
    if type == "partial":
        return predict(object, type="terms") + object.frame.pad(object.raw_residuals)[0][:, None]
    return object.frame.series(_RESIDUALS[type](object))


@weights.register(GeneralisedModel)
def _weights(object: GeneralisedModel, type: str = "prior") -> pd.Series:
    prior = match_arg("type", type, ("prior", "working")) == "prior"
    return object.frame.series((object.problem if prior else object.estimate).weights.copy())


@deviance.register(GeneralisedModel)
def _deviance(object: GeneralisedModel) -> float:
    return object.deviance


@logLik.register(GeneralisedModel)
def _log_likelihood(object: GeneralisedModel) -> LogLikelihood:
    return LogLikelihood(object.parameters - object.aic / 2, object.parameters, object.design.rows)


@extractAIC.register(GeneralisedModel)
def _extract_aic(fit: GeneralisedModel, scale: float = 0, k: float = 2) -> Floats:
    if scale:
        raise ArgumentError("The AIC of a glm does not depend on scale.")
    edf = fit.design.rows - fit.df_residual
    return np.array([edf, fit.aic + (k - 2) * edf])


@predict.register(GeneralisedModel)
def _predict(
    object: GeneralisedModel,
    newdata: Any = None,
    type: str = "link",
    se_fit: bool = False,
    dispersion: float | None = None,
    terms: Any = None,
) -> Any:
    """R's `predict.glm`: on the scale of the "link" or the "response", or by "terms"."""
    type = match_arg("type", type, ("link", "response", "terms"))
    if terms is not None and type != "terms":
        raise ArgumentError('terms= goes with type="terms".')
    if dispersion is not None and not se_fit:
        raise ArgumentError("dispersion= goes with se_fit=True.")
    rows = Rows.of(object, newdata)
    scale = math.sqrt(dispersion_of(object, dispersion)[0]) if se_fit else 1.0
    if type == "terms":
        parts, errors = rows.by_term(terms, se_fit)
        return Prediction(parts, errors * scale, None, scale) if se_fit else parts
    centre, spread = predicted(object, rows, type, scale if se_fit else None)
    if spread is None:
        return rows.labelled(centre)
    linked = type == "response" and object.family.link != "identity"
    return Prediction(rows.labelled(centre), rows.labelled(spread), None, scale, linked)


def predicted(
    fit: GeneralisedModel, rows: Rows, type: str, scale: float | None
) -> tuple[Floats, Floats | None]:
    """The predictions and, given the root of the dispersion, their standard errors."""
    eta = rows.linear_predictor() if rows.new else fit.estimate.point.eta.copy()
    errors = None if scale is None else np.sqrt(rows.unscaled_variances()) * scale
    if type == "link":
        return eta, errors
    link = fit.family.curves
    with np.errstate(all="ignore"):
        return link.inverse(eta), None if errors is None else errors * np.abs(link.slope(eta))
