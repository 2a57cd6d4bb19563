"""The printouts of a generalised linear model and of its summary."""

import math
from typing import TYPE_CHECKING

from tidyreg.base.options import settings
from tidyreg.base.rounding import signif
from tidyreg.printing.lm import (
    correlation_lines,
    dropped_lines,
    estimate_lines,
    model_digits,
    table_lines,
)
from tidyreg.printing.numbers import format_numbers

if TYPE_CHECKING:
    from tidyreg.generalised.model import GeneralisedModel
    from tidyreg.generalised.summaries import GeneralisedSummary


def fit_text(fit: "GeneralisedModel") -> str:
    figures = signif([fit.null_deviance, fit.deviance, fit.aic], model_digits())
    null, left, aic = (format_numbers([figure])[0] for figure in figures)
    lines = [
        *["", f"Call:  {fit.call!r}", ""],
        *[*estimate_lines(fit), *[""] * (1 if fit.design.width else 2)],
        f"Degrees of Freedom: {fit.df_null} Total (i.e. Null);  {fit.df_residual} Residual",
        *dropped_lines(fit),
        f"Null Deviance:\t    {null} ",
        f"Residual Deviance: {left} \tAIC: {aic}",
    ]
    return "\n".join(lines)


def summary_text(summary: "GeneralisedSummary") -> str:
    fit, digits = summary.fit, model_digits() + 1
    dispersion = format_numbers([summary.dispersion], settings.digits)[0]
    if math.isnan(summary.dispersion):
        dispersion = "NaN"
    null, left = format_numbers([fit.null_deviance, fit.deviance], max(5, digits))
    null_df, left_df = format_numbers([fit.df_null, fit.df_residual])
    lines = [
        *["", "Call:", repr(fit.call), ""],
        *[*table_lines(fit, summary.coefficients), ""],
        *[f"(Dispersion parameter for {fit.family.family} family taken to be {dispersion})", ""],
        f"    Null deviance: {null}  on {null_df}  degrees of freedom",
        f"Residual deviance: {left}  on {left_df}  degrees of freedom",
        *dropped_lines(fit),
        *[f"AIC: {format_numbers([fit.aic], max(4, digits))[0]}", ""],
        f"Number of Fisher Scoring iterations: {fit.iter}",
    ]
    if summary.shows_correlation:
        lines += correlation_lines(summary.correlation)
    return "\n".join([*lines, ""])
