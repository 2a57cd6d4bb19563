"""Fits to and from statsmodels, which is imported only when one is asked for."""

import re
from abc import ABC
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import check_level, generic, match_arg
from tidyreg.base.calls import Call
from tidyreg.base.frames import as_frame
from tidyreg.base.scope import Scope
from tidyreg.broom.generics import augment, glance, tidy
from tidyreg.broom.lm import coefficient_table
from tidyreg.broom.rows import beside_new
from tidyreg.errors import DataError, UnsupportedError
from tidyreg.models.accessors import model_matrix, require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.models.prediction import INTERVALS

# From patsy's spelling of a column's name to R's, in this order.
_SPELLINGS = [
    (r"^(Intercept|const)$", "(Intercept)"),
    (r"\[(?:T\.)?True\]", "TRUE"),
    (r"\[False\]", "FALSE"),
    (r"(C\([^()]*\))\[(?:T\.)?(-?\d+)\.0\]", r"\1\2"),
    (r"\[(?:T\.)?([^\]]*)\]", r"\1"),
    (r"\bC\(", "factor("),
    (r"\bQ\(['\"](.*?)['\"]\)", r"\1"),
    (r"\b(?:np|numpy)\.", ""),
    (r" ?\*\* ?", "^"),
]


class StatsmodelsResult(ABC):  # noqa: B024
    """Stands for the result classes of statsmodels without importing them."""

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return other.__module__.startswith("statsmodels.") and "Results" in other.__name__


@generic
def to_statsmodels(fit: Any) -> Any:
    """The same fit as a statsmodels result, with R's names for the columns.

    Aliased columns and rows of weight zero are left out, and an offset is taken from the response.

    >>> to_statsmodels(lm("dist ~ speed", data("cars"))).params.round(3).to_dict()
    {'(Intercept)': -17.579, 'speed': 3.932}
    """
    from statsmodels.regression.linear_model import OLS, WLS

    fit = require_fit("to_statsmodels", fit)
    if not fit.rank:
        raise UnsupportedError("statsmodels cannot hold a model without coefficients.")
    x, weights, offset = model_matrix(fit).iloc[:, fit.solution.kept], fit.weights, fit.offset
    y = pd.Series(
        fit.response - (0 if offset is None else offset), x.index, name=fit.terms.names[0]
    )
    if weights is None:
        return OLS(y, x, hasconst=fit.design.intercept).fit(method="qr")
    used = weights > 0
    return WLS(y[used], x[used], weights[used], hasconst=fit.design.intercept).fit(method="qr")


def _r_name(name: str) -> str:
    for pattern, replacement in _SPELLINGS:
        name = re.sub(pattern, replacement, name)
    return name


def _refitted(result: Any) -> tuple[LinearModel, list[int]]:
    """Our fit on the result's own matrix, and the order of its columns: the intercept first."""
    model, kind = result.model, type(result.model).__name__
    if kind not in ("OLS", "WLS") or not hasattr(result, "bse"):
        raise UnsupportedError(
            f"Of statsmodels' results, those of OLS and WLS are taken; not {kind}."
        )
    ones = [i for i in range(model.exog.shape[1]) if (model.exog[:, i] == 1).all()][:1]
    others = [i for i in range(model.exog.shape[1]) if i not in ones]
    data = pd.DataFrame(model.exog[:, others], model.data.row_labels).add_prefix("x")
    formula = " + ".join([f"y ~ {len(ones)}", *data.columns])
    weights = np.broadcast_to(model.weights, len(data)) if kind == "WLS" else None
    scope = Scope(data.assign(y=model.endog), {})
    fit = LinearModel.fit(Call("lm", {}), formula, scope, weights=weights)
    names = ("(Intercept)",) * len(ones) + tuple(_r_name(model.exog_names[i]) for i in others)
    fit.design = replace(fit.design, layout=replace(fit.design.layout, names=names))
    return fit, ones + others


def _is_robust(result: Any) -> bool:
    return bool(result.cov_type != "nonrobust")


@tidy.register(StatsmodelsResult)
def _tidy(
    x: Any, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    """Robust standard errors, if the result has them, are reported as they are."""
    fit, order = _refitted(x)
    if not _is_robust(x):
        return tidy(fit, conf_int, conf_level, exponentiate)
    table = np.column_stack([x.params, x.bse, x.tvalues, x.pvalues])[order]
    bounds = np.asarray(x.conf_int(1 - conf_level))[order] if conf_int else None
    return coefficient_table(fit.names, table, bounds, exponentiate)


@glance.register(StatsmodelsResult)
def _glance(x: Any) -> pd.DataFrame:
    row = glance(_refitted(x)[0])
    if _is_robust(x):
        row["statistic"], row["p.value"] = float(x.fvalue), float(x.f_pvalue)
    return row


@augment.register(StatsmodelsResult)
def _augment(
    x: Any,
    data: Any = None,
    newdata: Any = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
) -> pd.DataFrame:
    fit, _ = _refitted(x)
    interval = match_arg("interval", interval, INTERVALS)
    check_level("conf_level", conf_level)
    if newdata is not None:
        newdata = as_frame(newdata, "newdata")
        added = _predicted(x, newdata.reset_index(drop=True), se_fit, interval, conf_level)
        if x.model.endog_names in newdata.columns:
            added[".resid"] = newdata[x.model.endog_names].to_numpy(float) - added[".fitted"]
        return beside_new(newdata, added)
    found = augment(fit).loc[:, ".fitted":]
    added = _predicted(x, None, se_fit, interval, conf_level) | dict(found.items())
    data = _fitted_data(x, fit) if data is None else as_frame(data)
    columns = pd.DataFrame(added, found.index)
    if len(data) != len(columns):
        if not (data.index.is_unique and columns.index.isin(data.index).all()):
            raise DataError("data does not hold the rows of the fit. For other rows use newdata=.")
        columns = columns.reindex(data.index)
    return beside_new(data, {name: column.to_numpy() for name, column in columns.items()})


def _predicted(
    result: Any, newdata: pd.DataFrame | None, se_fit: bool, interval: str, level: float
) -> dict[str, Any]:
    """By statsmodels, which alone knows how its formula reads new data."""
    names = result.model.exog_names
    if newdata is not None and not hasattr(result.model, "formula"):
        newdata = newdata.assign(const=1.0)
        if lacking := [name for name in names if name not in newdata.columns]:
            raise DataError(f"newdata lacks the column '{lacking[0]}', which the model uses.")
        newdata = newdata[names]
    table = result.get_prediction(newdata).summary_frame(1 - level)
    table = table if newdata is None else table.reindex(newdata.index)
    wanted = {".fitted": "mean"}
    if interval != "none":
        source = "mean" if interval == "confidence" else "obs"
        wanted |= {".lower": f"{source}_ci_lower", ".upper": f"{source}_ci_upper"}
    if se_fit:
        wanted[".se.fit"] = "mean_se"
    return {name: table[source].to_numpy() for name, source in wanted.items()}


def _fitted_data(result: Any, fit: LinearModel) -> pd.DataFrame:
    """The response, then the columns that the formula names or else those of the matrix."""
    model, index = result.model, fit.frame.index
    predictors = model_matrix(fit).drop(columns="(Intercept)", errors="ignore")
    source = getattr(model.data, "frame", None)
    if isinstance(source, pd.DataFrame) and source.index.is_unique:
        right = str(model.formula).partition("~")[2]
        found = ((re.search(rf"(?<![\w.]){re.escape(str(n))}(?![\w.])", right), n) for n in source)
        predictors = source.loc[
            index, [n for _, n in sorted((m.start(), n) for m, n in found if m)]
        ]
    weights = {} if fit.weights is None else {"(weights)": fit.weights}
    response = pd.Series(fit.response, index, name=_r_name(model.endog_names))
    return pd.concat([response, predictors], axis=1).assign(**weights)
