"""One page on which to judge the assumptions of a linear model."""

from typing import Any

import numpy as np

from tidyreg.base.scope import column
from tidyreg.base.vectors import Floats
from tidyreg.errors import UnsupportedError
from tidyreg.formulas.variables import Variable
from tidyreg.graphics.axes import Axis
from tidyreg.graphics.histograms import histogram
from tidyreg.graphics.layers import abline
from tidyreg.graphics.marks import figure, segment_mark, xy_marks
from tidyreg.graphics.pages import plot_grid
from tidyreg.graphics.panels import FIT, Diagnostics
from tidyreg.graphics.residuals import Residuals
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.random.distributions import dnorm
from tidyreg.syntax import tree


def check_assumptions(fit: Any) -> Any:
    """Four plots for judging a linear model, each with a line on what to look for.

    They are the data with the fit, a histogram of the residuals under a normal curve, a normal Q-Q
    plot, and the residuals against the fitted values. With several predictors the first shows the
    response against the fitted values. The residuals of a weighted fit are weighted.

    Returns a 2 x 2 page of ggplots.

    >>> page = check_assumptions(lm("mpg ~ wt", data("mtcars")))
    >>> page[0][1].labels.subtitle
    'Normality: the bars should roughly follow the curve'
    """
    found = Residuals(require_fit("check_assumptions", fit))
    if found.is_glm:
        raise UnsupportedError(
            "check_assumptions() is for lm: a glm need not have normal residuals of equal spread. "
            "Use plot(fit)."
        )
    plots, residuals = Diagnostics(found), fit.weighted_residuals[found.rows]
    name = "Residuals" if fit.frame.weights is None else "Weighted residuals"
    quantiles = plots.draw(plots.quantiles(), {})
    quantiles.labels.title = "Normal Q-Q plot"
    quantiles.labels.subtitle = "Normality: the points should lie near the line"
    spread = plots.draw(plots.against_fitted(residuals), {"ylab": name})
    spread.labels.subtitle = "Equal variance: an even band, no curve or funnel"
    return plot_grid(_data_and_fit(found), _bell(residuals, name), quantiles, spread)


def _bell(residuals: Floats, name: str) -> Any:
    bars, centre, spread = histogram(residuals, name), residuals.mean(), residuals.std(ddof=1)
    x = np.linspace(
        min(bars.breaks[0], centre - 3 * spread), max(bars.breaks[-1], centre + 3 * spread), 201
    )
    y = dnorm(x, centre, spread)
    marks = [bars.bars(False, {}), *xy_marks(x, y, FIT, "l")]
    heights = Axis("Density", (0, max(y.max(), bars.density.max())))
    plot = figure(marks, Axis.over(x, name), heights, {"main": "Histogram of residuals"})
    plot.labels.subtitle = "Normality: the bars should roughly follow the curve"
    return plot


def _data_and_fit(found: Residuals) -> Any:
    y, fitted = found.fit.response[found.rows], found.fitted
    advice = "Linearity: points should lie evenly about the line"
    if (predictor := _only_predictor(found.fit)) is None:
        x, axis, line = fitted, Axis.over(fitted, "Fitted values"), abline(0, 1, **FIT)
    else:
        values, shape = predictor.encoded()
        x = values[found.rows] + float(bool(shape.levels))
        at, first = np.unique(x, return_index=True)
        if shape.levels:
            axis = Axis.of_levels(list(shape.levels), predictor.name)
            line = [segment_mark(at - 0.3, fitted[first], at + 0.3, fitted[first], FIT)]
            advice = "Each group should spread alike about its mean"
        else:
            axis = Axis.over(x, predictor.name, kind=predictor.kind)
            line = xy_marks(at, fitted[first], FIT, "l")
    response = Axis.over(np.append(y, fitted), found.fit.terms.names[0])
    plot = figure([*xy_marks(x, y, {}), *line], axis, response, {"main": "Data and fit"})
    plot.labels.subtitle = advice
    return plot


def _only_predictor(fit: LinearModel) -> Variable | None:
    """The model's one variable, or the one of which all are made, as in `y ~ x + I(x^2)`."""
    frame, used = fit.frame, sorted(fit.terms.used)
    if frame.offset is not None:
        return None
    if len(used) == 1 and frame.variables[used[0]].kind != "matrix":
        return frame.variables[used[0]]
    names = {name for i in used for name in tree.variable_names(fit.terms.variables[i])}
    if len(names) != 1 or (data := frame.scope.data) is None or (name := names.pop()) not in data:
        return None
    return Variable.of(name, column(data, name)).rows(frame.source_rows)
