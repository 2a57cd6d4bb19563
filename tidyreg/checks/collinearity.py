"""Variance inflation factors, generalised to terms of several columns (Fox and Monette, 1992)."""

from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import match_arg
from tidyreg.base.frames import labels
from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError, warn
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.models.tables import number_frame


def vif(mod: Any, type: str = "terms") -> pd.Series | pd.DataFrame:
    """car's `vif`: how much the other terms of an `lm` or `glm` inflate each one's variance.

    The result is a Series if every term has one column. Otherwise it is a DataFrame of generalised
    factors, whose third column compares across terms like the root of a plain one.
    `type="predictor"` takes each variable together with those that it interacts with.

    >>> rprint(vif(lm("mpg ~ wt + factor(cyl)", data("mtcars"))))
                    GVIF Df GVIF^(1/(2*Df))
    wt          2.580096  1        1.606268
    factor(cyl) 2.580096  2        1.267386
    """
    fit, type = require_fit("vif", mod), match_arg("type", type, ("terms", "predictor"))
    if fit.rank < fit.design.width:
        aliased = ", ".join(fit.names.difference(fit.kept_names, sort=False))
        raise DataError(f"There are aliased coefficients in the model: {aliased}.")
    if len(names := fit.terms.term_labels) < 2:
        raise DataError("The model contains fewer than 2 terms, so none inflates another.")
    if not fit.design.intercept:
        warn("No intercept: vifs may not be sensible.")
    if type == "predictor":
        if fit.frame.weights is None and not isinstance(fit, GeneralisedModel):
            return _by_predictor(fit)
        warn("type = 'predictor' is for unweighted linear models only; 'terms' will be used")
    columns = _inflation(fit, [[number] for number in range(len(names))])
    if fit.rank - fit.design.intercept == len(names):
        return pd.Series(columns["GVIF"], labels(names), copy=False)
    return marks.mark(number_frame(columns, names), "matrix")


def _inflation(fit: LinearModel, groups: list[list[int]]) -> dict[str, Floats]:
    """For each group of terms, the determinants of its blocks of X'X and of the inverse.

    Past the intercept's row and column, the triangular factor is that of the centred columns.
    """
    first, solution = int(fit.design.intercept), fit.solution
    factor, inverse = solution.triangle[first:], solution.inverse
    products, covariances = factor.T @ factor, inverse @ inverse.T
    spans, logs, df = fit.design.layout.spans, [], []
    for group in groups:
        own = np.r_[tuple(spans[term] for term in group)]
        logs.append(sum(np.linalg.slogdet(m[own][:, own])[1] for m in (products, covariances)))
        df.append(len(own))
    factors, sizes = np.exp(logs), np.array(df, float)
    return {"GVIF": factors, "Df": sizes, "GVIF^(1/(2*Df))": factors ** (0.5 / sizes)}


def _by_predictor(fit: LinearModel) -> pd.Series | pd.DataFrame:
    terms = fit.terms
    partners = {
        variable: {other for term in terms.terms if variable in term for other in term}
        for variable in sorted(terms.used)
    }
    groups = [
        [
            number
            for number, term in enumerate(terms.terms)
            if any(variable in other and set(term) <= set(other) for other in terms.terms)
        ]
        for variable in partners
    ]
    columns, names = _inflation(fit, groups), [terms.labels[variable] for variable in partners]
    if (columns["Df"] == 1).all():
        return pd.Series(columns["GVIF"], labels(names))

    def listed(variables: set[int]) -> str:
        return ", ".join(terms.labels[variable] for variable in sorted(variables)) or "--  "

    table = number_frame(columns, names)
    table["Interacts With"] = [listed(near - {variable}) for variable, near in partners.items()]
    table["Other Predictors"] = [listed(partners.keys() - near) for near in partners.values()]
    return table
