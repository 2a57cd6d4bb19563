"""The printouts of a linear model and of its summary."""

import math
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from tidyreg.base.marks import row_names
from tidyreg.base.options import settings
from tidyreg.base.rounding import r_round, signif
from tidyreg.printing.coefficients import coefficient_lines
from tidyreg.printing.layout import matrix_lines, named_lines
from tidyreg.printing.numbers import format_numbers, format_pval, zapsmall

if TYPE_CHECKING:
    from tidyreg.models.linear import LinearModel
    from tidyreg.models.summaries import LinearSummary


def model_digits() -> int:
    return max(3, settings.digits - 3)


def fit_text(fit: "LinearModel") -> str:
    return "\n".join(["", "Call:", repr(fit.call), "", *estimate_lines(fit), ""])


def estimate_lines(fit: "LinearModel") -> list[str]:
    if not fit.design.width:
        return ["No coefficients"]
    cells = format_numbers(fit.solution.coefficients, model_digits())
    return ["Coefficients:", *named_lines(fit.design.layout.names, cells, gap=2)]


def summary_text(summary: "LinearSummary") -> str:
    fit, digits = summary.fit, model_digits()
    sigma = _number(format_numbers(signif([summary.sigma], digits))[0])
    lines = [
        *["", "Call:", repr(fit.call), ""],
        *[*_residual_lines(fit, digits), ""],
        *[*table_lines(fit, summary.coefficients), ""],
        f"Residual standard error: {sigma} on {fit.df_residual} degrees of freedom",
        *dropped_lines(fit),
    ]
    if summary.model_df:
        value, p = summary.f_test
        lines += [
            f"Multiple R-squared:  {_in_c(summary.r_squared, digits)},\t"
            f"Adjusted R-squared:  {_in_c(summary.adj_r_squared, digits)} ",
            f"F-statistic: {_in_c(value, digits)} on {summary.model_df} and {fit.df_residual} DF,  "
            f"p-value: {format_pval([p], digits)[0]}",
        ]
    if summary.shows_correlation:
        lines += correlation_lines(summary.correlation)
    return "\n".join([*lines, ""])


def _number(cell: str) -> str:
    """Nothing in a fit is missing but an aliased estimate: whatever else has no value is NaN."""
    return "NaN" if cell == "NA" else cell


def _in_c(value: float, digits: int) -> str:
    """R's `formatC`."""
    text = format(value, f".{digits}g") if math.isfinite(value) else str(value)
    return text.replace("nan", "NaN").replace("inf", "Inf").rjust(digits + 1)


def _residual_lines(fit: "LinearModel", digits: int) -> list[str]:
    weights, residuals = fit.frame.weights, fit.weighted_residuals
    title = "Weighted Residuals:" if weights is not None and np.ptp(weights) else "Residuals:"
    if fit.df_residual == 0:
        return [title, f"ALL {fit.rank} residuals are 0: no residual degrees of freedom!"]
    if fit.df_residual <= 5:
        return [
            title,
            *named_lines(row_names(fit.frame.r_index()), format_numbers(residuals, digits)),
        ]
    quartiles = zapsmall(np.quantile(np.sort(residuals), [0, 0.25, 0.5, 0.75, 1]), digits + 1)
    names = ["Min", "1Q", "Median", "3Q", "Max"]
    return [title, *named_lines(names, format_numbers(quartiles, digits))]


def table_lines(fit: "LinearModel", coefficients: pd.DataFrame) -> list[str]:
    """The table of coefficients under its title, with NA rows for the aliased ones."""
    if not fit.design.width:
        return ["No Coefficients"]
    title = "Coefficients:"
    if aliased := fit.design.width - fit.rank:
        title += f" ({aliased} not defined because of singularities)"
    table = pd.DataFrame(
        fit.solution.spread(coefficients.to_numpy()), fit.names, coefficients.columns
    )
    estimated = fit.solution.spread(np.ones(coefficients.shape), 0) > 0
    return [title, *coefficient_lines(table, model_digits(), undefined=estimated)]


def dropped_lines(fit: "LinearModel") -> list[str]:
    count = fit.frame.dropped
    return [f"  ({count} observation{'s' * (count > 1)} deleted due to missingness)"] * (count > 0)


def correlation_lines(correlation: pd.DataFrame) -> list[str]:
    """The lower triangle."""
    size, names = len(correlation), list(correlation.columns)
    if size < 2:
        return []
    cells = format_numbers(r_round(correlation.to_numpy(), 2).ravel(), model_digits(), nsmall=2)
    columns = [
        [cells[row * size + column] if row > column else "" for row in range(1, size)]
        for column in range(size - 1)
    ]
    lines = matrix_lines(names[1:], names[:-1], columns, right=False)
    return ["", "Correlation of Coefficients:", *lines]
