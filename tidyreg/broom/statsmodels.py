"""`tidy`, `glance` and `augment` of a statsmodels result, without importing statsmodels."""

import math
import re
from abc import ABC
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import check_level
from tidyreg.base.frames import as_frame
from tidyreg.base.vectors import Floats
from tidyreg.broom.generics import augment, glance, tidy
from tidyreg.broom.lm import coefficient_table
from tidyreg.broom.refitting import numbered, r_name, refitted
from tidyreg.broom.rows import beside_new
from tidyreg.errors import ArgumentError, DataError, UnsupportedError
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import model_matrix
from tidyreg.models.linear import LinearModel


class StatsmodelsResult(ABC):  # noqa: B024
    """Stands for the result classes of statsmodels without importing them."""

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return other.__module__.startswith("statsmodels.") and "Results" in other.__name__


def _has_own_errors(result: Any, fit: LinearModel) -> bool:
    """Whether they are robust, or rest on another dispersion than R's."""
    rescaled = isinstance(fit, GeneralisedModel) and not math.isclose(
        result.scale, fit.variance, rel_tol=1e-3
    )
    return rescaled or result.cov_type != "nonrobust"


@tidy.register(StatsmodelsResult)
def _tidy(
    x: Any, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    """Robust standard errors, if the result has them, are reported as they are."""
    fit, order = refitted(x)
    if not _has_own_errors(x, fit):
        return tidy(fit, conf_int, conf_level, exponentiate)
    check_level("conf_level", conf_level)
    if fit.rank < fit.design.width:
        aliased = ", ".join(fit.names.difference(fit.kept_names))
        raise UnsupportedError(
            f"statsmodels spread the effects over aliased columns. Drop {aliased}."
        )
    table = np.column_stack([x.params, x.bse, x.tvalues, x.pvalues])[order]
    bounds = np.asarray(x.conf_int(1 - conf_level))[order] if conf_int else None
    return coefficient_table(fit.names, table, bounds, exponentiate)


@glance.register(StatsmodelsResult)
def _glance(x: Any) -> pd.DataFrame:
    fit, _ = refitted(x)
    row = glance(fit)
    if "statistic" in row and _has_own_errors(x, fit):
        row["statistic"], row["p.value"] = float(x.fvalue), float(x.f_pvalue)
    return row


@augment.register(StatsmodelsResult)
def _augment(x: Any, data: Any = None, newdata: Any = None, **arguments: Any) -> pd.DataFrame:
    """`arguments` are those for an `lm` or a `glm`, whichever the result is."""
    if data is not None and newdata is not None:
        raise ArgumentError("augment() takes data= or newdata=, not both.")
    fit, order = refitted(x)
    matrix, rows = x.model.exog, None
    if newdata is not None:
        newdata = as_frame(newdata, "newdata")
        matrix = _new_matrix(x, fit, newdata.reset_index(drop=True))
        rows = numbered(matrix[:, order[fit.design.intercept :]])
        if isinstance(name := x.model.endog_names, str) and name in newdata.columns:
            rows["y"] = newdata[name].array
    found = augment(fit, newdata=rows, **arguments).loc[:, ".fitted":]
    if _has_own_errors(x, fit) and (".se.fit" in found or ".lower" in found):
        found = found.assign(**_own_spread(x, fit, matrix, found.columns, arguments))
    if newdata is None:
        data = _fitted_data(x, fit) if data is None else as_frame(data)
        if len(data) != len(found):
            if not (data.index.is_unique and found.index.isin(data.index).all()):
                raise DataError("data lacks rows of the fit. For other rows use newdata=.")
            found = found.reindex(data.index)
    added = {name: column.to_numpy() for name, column in found.items()}
    return beside_new(data if newdata is None else newdata, added)


def _new_matrix(result: Any, fit: LinearModel, newdata: pd.DataFrame) -> Floats:
    """By statsmodels, which alone knows how its formula reads new data."""
    if fit.offset is not None:
        raise UnsupportedError(
            "A statsmodels result keeps its offset as numbers, so new rows have none. "
            "Fit with glm() and offset() in the formula."
        )
    if hasattr(result.model, "formula"):
        return result._transform_predict_exog(newdata)[0]
    names, newdata = result.model.exog_names, newdata.assign(const=1.0)
    if lacking := [name for name in names if name not in newdata.columns]:
        raise DataError(f"newdata lacks the column '{lacking[0]}', which the model uses.")
    return newdata[names].to_numpy(float)


def _own_spread(
    result: Any, fit: LinearModel, matrix: Floats, wanted: pd.Index, arguments: dict[str, Any]
) -> dict[str, Floats]:
    """Standard errors and intervals from the result's own covariances."""
    if isinstance(fit, GeneralisedModel):
        errors = np.sqrt(((matrix @ np.asarray(result.cov_params())) * matrix).sum(axis=1))
        if "response".startswith(arguments.get("type_predict", "link")):
            eta = matrix @ np.asarray(result.params) + (0 if fit.offset is None else fit.offset)
            errors *= np.abs(fit.family.mu_eta(eta))
        return {".se.fit": errors}
    prediction = result.get_prediction(matrix, transform=False)
    table = prediction.summary_frame(1 - arguments.get("conf_level", 0.95))
    kind = "obs" if "prediction".startswith(arguments.get("interval", "none")) else "mean"
    sources = {".lower": f"{kind}_ci_lower", ".upper": f"{kind}_ci_upper", ".se.fit": "mean_se"}
    return {name: table[source].to_numpy() for name, source in sources.items() if name in wanted}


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
    weights = {} if fit.frame.weights is None else {"(weights)": fit.frame.weights}
    name = model.endog_names  # Of successes and failures, the first names the share.
    response = pd.Series(
        fit.response, index, name=r_name(name if isinstance(name, str) else name[0])
    )
    return pd.concat([response, predictors], axis=1).assign(**weights)
