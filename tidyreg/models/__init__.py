"""Least squares, `lm`, and what follows from a fit."""

from tidyreg.models.accessors import (
    coef,
    coefficients,
    df_residual,
    fitted,
    fitted_values,
    formula,
    model_frame,
    model_matrix,
    nobs,
    resid,
    residuals,
    weights,
)
from tidyreg.models.inference import AIC, BIC, confint, deviance, extractAIC, logLik, sigma, vcov
from tidyreg.models.influence import (
    cooks_distance,
    covratio,
    dfbeta,
    dfbetas,
    dffits,
    hatvalues,
    rstandard,
    rstudent,
)
from tidyreg.models.linear import lm
from tidyreg.models.prediction import predict
from tidyreg.models.summaries import summary_lm
from tidyreg.models.updating import update
from tidyreg.models.variance import anova

__all__ = [
    "AIC",
    "BIC",
    "anova",
    "coef",
    "coefficients",
    "confint",
    "cooks_distance",
    "covratio",
    "deviance",
    "df_residual",
    "dfbeta",
    "dfbetas",
    "dffits",
    "extractAIC",
    "fitted",
    "fitted_values",
    "formula",
    "hatvalues",
    "lm",
    "logLik",
    "model_frame",
    "model_matrix",
    "nobs",
    "predict",
    "resid",
    "residuals",
    "rstandard",
    "rstudent",
    "sigma",
    "summary_lm",
    "update",
    "vcov",
    "weights",
]
