"""`tidy`, `glance` and `augment` of a linear model."""

import math
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import check_level, match_arg
from tidyreg.base.frames import as_frame
from tidyreg.base.vectors import Floats
from tidyreg.broom.generics import as_table, augment, glance, one_row, tidy
from tidyreg.broom.rows import beside_data, beside_new, new_response
from tidyreg.errors import ArgumentError
from tidyreg.models.inference import AIC, BIC, confint, logLik
from tidyreg.models.influence import Influence, influence_of
from tidyreg.models.linear import LinearModel
from tidyreg.models.prediction import INTERVALS, Rows, future_variance, t_quantile
from tidyreg.models.summaries import LinearSummary
from tidyreg.printing.summaries import summary


@tidy.register(LinearModel)
def _tidy(
    x: LinearModel, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    bounds = confint(x, level=conf_level).to_numpy() if conf_int else None
    return coefficient_table(x.names, x.solution.spread(summary(x).table), bounds, exponentiate)


@tidy.register(LinearSummary)
def _tidy_summary(
    x: LinearSummary, conf_int: bool = False, conf_level: float = 0.95
) -> pd.DataFrame:
    return tidy(x.fit, conf_int, conf_level).iloc[x.fit.solution.kept].reset_index(drop=True)


def coefficient_table(
    names: pd.Index, table: Floats, bounds: Floats | None, exponentiate: bool
) -> pd.DataFrame:
    """`table` has the four columns of a summary's coefficients."""
    columns = dict(zip(("estimate", "std.error", "statistic", "p.value"), table.T, strict=True))
    if bounds is not None:
        columns["conf.low"], columns["conf.high"] = bounds.T.copy()
    if exponentiate:
        with np.errstate(over="ignore"):
            for name in columns.keys() & {"estimate", "conf.low", "conf.high"}:
                columns[name] = np.exp(columns[name])
    return as_table({"term": names.array.copy(), **columns})


@glance.register(LinearModel)
def _glance(x: LinearModel) -> pd.DataFrame:
    found, likelihood = summary(x), logLik(x)
    statistic, p = found.f_test
    return one_row(
        {
            "r.squared": found.r_squared,
            "adj.r.squared": found.adj_r_squared,
            "sigma": found.sigma,
            "statistic": statistic,
            "p.value": p,
            "df": float(found.model_df or math.nan),
            "logLik": float(likelihood),
            "AIC": AIC(likelihood),
            "BIC": BIC(likelihood),
            "deviance": x.rss,
            "df.residual": x.df_residual,
            "nobs": x.n,
        }
    )


@glance.register(LinearSummary)
def _glance_summary(x: LinearSummary) -> pd.DataFrame:
    row = glance(x.fit).drop(columns=["logLik", "AIC", "BIC", "deviance"])
    return row.astype({"nobs": float})


@augment.register(LinearModel)
def _augment(
    x: LinearModel,
    data: Any = None,
    newdata: Any = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
) -> pd.DataFrame:
    interval = match_arg("interval", interval, INTERVALS)
    check_level("conf_level", conf_level)
    if data is not None and newdata is not None:
        raise ArgumentError("augment() takes data= or newdata=, not both.")
    newdata = None if newdata is None else as_frame(newdata, "newdata")
    rows = Rows.of(x, newdata)
    centre = x.raw_fitted if newdata is None else rows.linear_predictor()
    added = {".fitted": centre}
    if se_fit or interval != "none":
        total = variances = rows.unscaled_variances() * x.variance
        if interval == "prediction":
            total = variances + future_variance(x, newdata, None, None, len(centre))
        if interval != "none":
            half = np.sqrt(total) * t_quantile(conf_level, x.df_residual)
            added |= {".lower": centre - half, ".upper": centre + half}
        if se_fit:
            added[".se.fit"] = np.sqrt(variances)
    if newdata is None:
        added |= {".resid": x.raw_residuals.copy(), **influence_columns(influence_of(x))}
        return beside_data(x, data, added)
    if (response := new_response(x.frame, newdata)) is not None:
        added[".resid"] = response - centre
    return beside_new(newdata, added)


def influence_columns(found: Influence) -> dict[str, Floats]:
    columns = {
        ".hat": found.hat,
        ".sigma": found.sigma,
        ".cooksd": found.cooks_distance,
        ".std.resid": found.rstandard,
    }
    if (weights := found.weights) is not None:
        for name, column in columns.items():
            column[weights == 0] = np.nan if name == ".std.resid" else 0
    return columns
