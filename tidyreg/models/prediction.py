"""Predictions, their standard errors and their intervals."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import check_level, generic, match_arg, no_method
from tidyreg.base.evaluate import evaluate
from tidyreg.base.frames import as_frame, labels, matrix_frame
from tidyreg.base.indexing import positions
from tidyreg.base.scope import Scope
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, DataError, UnsupportedError, warn
from tidyreg.formulas.newdata import NewData, read_new
from tidyreg.models.linear import LinearModel
from tidyreg.models.solver import shifted_blocks
from tidyreg.printing.render import render
from tidyreg.random.distributions import qt

INTERVALS = ("none", "confidence", "prediction")


@dataclass(eq=False, repr=False)
class Prediction:
    """What `predict(se_fit=True)` returns. It prints as R's list does."""

    fit: Any
    se_fit: Any
    df: int | None
    residual_scale: float
    _names_one_error: bool = False  # R keeps the name of a lone error only through a link.

    def __repr__(self) -> str:
        lone = self.se_fit.shape == (1,) and not self._names_one_error
        errors = self.se_fit.to_numpy() if lone else self.se_fit
        parts = {
            "fit": self.fit,
            "se.fit": errors,
            "df": self.df,
            "residual.scale": self.residual_scale,
        }
        return render({name: part for name, part in parts.items() if part is not None})


@generic
def predict(object: Any, newdata: Any = None, **arguments: Any) -> Any:
    """R's `predict`: a model's values for new rows or its own, with errors or intervals.

    For a linear model it takes these arguments.

    Parameters
    ----------
    newdata
        A frame with the predictors, read through the bases and levels of the fit. Rows with
        missing values stay in place. Without it, the rows of the fit.
    se_fit
        Return a `Prediction` with the fields `fit`, `se_fit`, `df` and `residual_scale`.
    interval, level
        "confidence" or "prediction" gives a DataFrame with the columns fit, lwr and upr.
    type, terms
        "terms" gives each term's centred contribution, or those of the `terms` named.
        The constant is in `attrs["constant"]`.
    weights, pred_var
        The weights or the variance of the future observations, for prediction intervals.

    Examples
    --------
    >>> fit = lm("dist ~ speed", data("cars"))
    >>> rprint(predict(fit, pd.DataFrame({"speed": [10, 30]}), interval="confidence"))
            fit      lwr       upr
    1  21.74499 15.46192  28.02807
    2 100.39317 87.43543 113.35091
    """
    raise no_method("predict", object)


@dataclass(eq=False)
class Rows:
    """The rows to predict: new ones, or those of the fit."""

    fit: LinearModel
    new: NewData | None

    @classmethod
    def of(cls, fit: LinearModel, newdata: Any) -> "Rows":
        if newdata is None:
            return cls(fit, None)
        new = read_new(fit.frame, fit.design.layout, newdata, fit.arguments.get("offset"))
        if not fit.solution.is_estimable(new.design):
            warn("prediction from rank-deficient fit has doubtful cases")
        return cls(fit, new)

    def linear_predictor(self) -> Floats:
        source = self.new or self.fit.frame
        found = self.fit.solution.predict((self.new or self.fit).design)
        return found if source.offset is None else found + source.offset

    def unscaled_variances(self) -> Floats:
        return self.fit.solution.unscaled_variances((self.new or self.fit).design)

    def labelled(self, values: Floats, columns: Any = None) -> Any:
        values, index = (values, self.new.index) if self.new else self.fit.frame.pad(values)
        if columns is None:
            return pd.Series(values, index, copy=False)
        return matrix_frame(values, index, labels(columns))

    def by_term(self, terms: Any, with_errors: bool) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Each term's part of the prediction about its mean in the fit, and its unscaled error."""
        fit, solution, design = self.fit, self.fit.solution, (self.new or self.fit).design
        names = fit.terms.term_labels
        chosen = positions(terms, len(names), labels(names))
        if (chosen < 0).any():
            raise ArgumentError(f"terms counts from 1, and the model has {len(names)}.")
        centre: Any = np.zeros(design.width + 1)
        if design.intercept:
            blocks = shifted_blocks(fit.design, None, centre)
            centre = sum(block.sum(axis=0) for _, block in blocks) / fit.design.rows
        estimates = solution.spread(solution.estimates, 0)
        inverse = solution.spread(solution.inverse, 0)
        spans = [solution.kept[fit.assign[solution.kept] == term + 1] for term in chosen]
        parts, errors = np.zeros((2, len(chosen), design.rows))
        for rows, block in shifted_blocks(design, None, centre):
            for column, span in enumerate(spans):
                parts[column, rows] = block[:, span] @ estimates[span]
                if with_errors:
                    errors[column, rows] = np.linalg.norm(block[:, span] @ inverse[span], axis=1)
        names = [names[term] for term in chosen]
        found = self.labelled(parts.T, names)
        found.attrs["constant"] = float(centre[:-1] @ estimates)
        return found, self.labelled(errors.T, names)


@predict.register(LinearModel)
def _predict(
    object: LinearModel,
    newdata: Any = None,
    se_fit: bool = False,
    *,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: Any = None,
    weights: Any = None,
    pred_var: Any = None,
) -> Any:
    interval = match_arg("interval", interval, INTERVALS)
    check_level("level", level)
    rows, sigma = Rows.of(object, newdata), math.sqrt(object.variance)
    if match_arg("type", type, ("response", "terms")) == "terms":
        if interval != "none":
            raise UnsupportedError('type="terms" gives no intervals. Use se_fit=True.')
        parts, errors = rows.by_term(terms, se_fit)
        return Prediction(parts, errors * sigma, object.df_residual, sigma) if se_fit else parts
    if terms is not None:
        raise ArgumentError('terms= goes with type="terms".')
    if interval != "prediction" and not (weights is None and pred_var is None):
        raise ArgumentError('weights= and pred_var= go with interval="prediction".')
    centre = rows.linear_predictor()
    if interval == "none" and not se_fit:
        return rows.labelled(centre)
    variances = rows.unscaled_variances() * object.variance
    if interval == "none":
        found = rows.labelled(centre)
    else:
        total = variances
        if interval == "prediction":
            total = variances + future_variance(object, newdata, weights, pred_var, len(centre))
        half = np.sqrt(total) * t_quantile(level, object.df_residual)
        bounds = np.array([centre, centre - half, centre + half]).T
        found = rows.labelled(bounds, ("fit", "lwr", "upr"))
    if se_fit:
        return Prediction(found, rows.labelled(np.sqrt(variances)), object.df_residual, sigma)
    return found


def t_quantile(level: float, df: int) -> float:
    """How many standard errors a two-sided interval reaches out."""
    return -qt((1 - level) / 2, df) if df else math.nan


def future_variance(fit: LinearModel, newdata: Any, weights: Any, given: Any, rows: int) -> Any:
    if newdata is None:
        warn("predictions on current data refer to _future_ responses")
    if weights is None and given is None:
        weights = 1 if fit.frame.weights is None or newdata is not None else fit.frame.weights
        if fit.frame.weights is not None and newdata is None:
            warn("assuming prediction variance inversely proportional to weights used for fitting")
        elif fit.frame.weights is not None:
            warn("Assuming constant prediction variance even though model fit is weighted")
    if isinstance(weights, str):
        data = fit.model if newdata is None else as_frame(newdata)
        weights = evaluate(weights.removeprefix("~"), Scope.of_caller(data))
    with np.errstate(divide="ignore"):
        found = fit.variance / numeric(weights, "weights") if given is None else numeric(given)
    if len(found) not in (1, rows) or (found < 0).any():
        raise DataError(f"weights and pred_var need 1 or {rows} values, none of them negative.")
    return found
