"""One page on which to judge the assumptions of a linear model."""

from typing import Any

import numpy as np

from tidyreg.base.scope import column
from tidyreg.base.vectors import NUMERIC, Floats, as_double, kind
from tidyreg.errors import UnsupportedError
from tidyreg.graphics.axes import Axis
from tidyreg.graphics.histograms import histogram
from tidyreg.graphics.layers import abline
from tidyreg.graphics.marks import figure, segment_mark, xy_marks
from tidyreg.graphics.pages import plot_grid
from tidyreg.graphics.panels import Diagnostics
from tidyreg.graphics.residuals import Residuals
from tidyreg.models.accessors import require_fit
from tidyreg.models.prediction import predict
from tidyreg.random.distributions import dnorm
from tidyreg.syntax import tree

_FIT = {"col": 2, "lwd": 1.5}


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
    marks = [bars.bars(False, {}), *xy_marks(x, y, _FIT, "l")]
    heights = Axis("Density", (0, max(y.max(), bars.density.max())))
    plot = figure(marks, Axis.over(x, name), heights, {"main": "Histogram of residuals"})
    plot.labels.subtitle = "Normality: the bars should roughly follow the curve"
    return plot


def _data_and_fit(found: Residuals) -> Any:
    fit = found.fit
    y, fitted = fit.response[found.rows], found.fitted
    variables = [fit.frame.variables[i] for i in sorted(fit.terms.used)]
    advice, heights = "Linearity: points should lie evenly about the line", fitted
    alone = len(variables) == 1 and fit.frame.offset is None and variables[0].kind != "matrix"
    if alone and (encoded := variables[0].encoded())[1].levels:
        x, axis = encoded[0][found.rows] + 1.0, Axis.of_levels(encoded[1].levels, variables[0].name)
        places, first = np.unique(x, return_index=True)
        line = [segment_mark(places - 0.3, fitted[first], places + 0.3, fitted[first], _FIT)]
        advice = "Each group should spread alike about its mean"
    elif alone:
        x = as_double(variables[0].value)[found.rows]
        axis, ends = (
            Axis.over(x, variables[0].name, kind=variables[0].kind),
            [x.argmin(), x.argmax()],
        )
        line = xy_marks(x[ends], fitted[ends], _FIT, "l")
    elif name := _only_column(fit, variables):
        x = as_double(column(fit.frame.scope.data, name))[fit.frame.source_rows][found.rows]
        axis, grid = Axis.over(x, name), np.linspace(x.min(), x.max(), 201)
        line = xy_marks(grid, heights := np.asarray(predict(fit, {name: grid})), _FIT, "l")
    else:
        x, axis, line = fitted, Axis.over(fitted, "Fitted values"), abline(0, 1, **_FIT)
    response = Axis.over(np.append(y, heights), fit.terms.names[0])
    plot = figure([*xy_marks(x, y, {}), *line], axis, response, {"main": "Data and fit"})
    plot.labels.subtitle = advice
    return plot


def _only_column(fit: Any, variables: list[Any]) -> str | None:
    """The numeric column of which the fit is a curve, as in `y ~ x + I(x^2)`, if there is one."""
    data = fit.frame.scope.data
    names = {name for i in fit.terms.used for name in tree.variable_names(fit.terms.variables[i])}
    if (
        data is None
        or len(names) != 1
        or fit.frame.offset is not None
        or fit.rank < fit.design.width
    ):
        return None
    (name,) = names
    smooth = all(variable.kind in ("double", "integer", "matrix") for variable in variables)
    return name if smooth and name in data and kind(column(data, name)) in NUMERIC else None
