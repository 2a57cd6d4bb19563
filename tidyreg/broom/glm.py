"""`tidy`, `glance` and `augment` of a generalised linear model."""

import math
from typing import Any

import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.frames import as_frame
from tidyreg.broom.generics import augment, glance, one_row, tidy
from tidyreg.broom.lm import coefficient_table, influence_columns
from tidyreg.broom.rows import beside_data, beside_new
from tidyreg.errors import ArgumentError
from tidyreg.generalised.accessors import predicted
from tidyreg.generalised.intervals import profile_bounds
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.inference import BIC, logLik
from tidyreg.models.influence import influence_of
from tidyreg.models.prediction import Rows
from tidyreg.printing.summaries import summary


@tidy.register(GeneralisedModel)
def _tidy(
    x: GeneralisedModel,
    conf_int: bool = False,
    conf_level: float = 0.95,
    exponentiate: bool = False,
) -> pd.DataFrame:
    bounds = profile_bounds(x, range(x.design.width), conf_level) if conf_int else None
    return coefficient_table(x.names, x.solution.spread(summary(x).table), bounds, exponentiate)


@glance.register(GeneralisedModel)
def _glance(x: GeneralisedModel) -> pd.DataFrame:
    return one_row(
        {
            "null.deviance": x.null_deviance,
            "df.null": x.df_null,
            "logLik": float(logLik(x)),
            "AIC": x.aic,
            "BIC": BIC(x),
            "deviance": x.deviance,
            "df.residual": x.df_residual,
            "nobs": x.n,
        }
    )


@augment.register(GeneralisedModel)
def _augment(
    x: GeneralisedModel,
    data: Any = None,
    newdata: Any = None,
    type_predict: str = "link",
    type_residuals: str = "deviance",
    se_fit: bool = False,
) -> pd.DataFrame:
    type_predict = match_arg("type_predict", type_predict, ("link", "response"))
    pearson = match_arg("type_residuals", type_residuals, ("deviance", "pearson")) == "pearson"
    if data is not None and newdata is not None:
        raise ArgumentError("augment() takes data= or newdata=, not both.")
    newdata = None if newdata is None else as_frame(newdata, "newdata")
    scale = math.sqrt(x.variance) if se_fit else None
    centre, errors = predicted(x, Rows.of(x, newdata), type_predict, scale)
    added = {".fitted": centre} | ({} if errors is None else {".se.fit": errors})
    if newdata is not None:
        return beside_new(newdata, added)
    found = influence_of(x)
    added[".resid"] = x.pearson_residuals if pearson else found.residuals
    added |= influence_columns(found)
    if pearson:
        added[".std.resid"] = found.rstandard_pearson
    return beside_data(x, data, added)
