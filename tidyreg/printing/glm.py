"""The printouts of a generalised linear model and of its summary."""

from typing import TYPE_CHECKING, Any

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


def _cells(figures: Any, digits: int | None = None) -> list[str]:
    """A figure without a value is not missing, but not a number."""
    return [
        cell.replace(" NA", "NA").replace("NA", "NaN") for cell in format_numbers(figures, digits)
    ]


def fit_text(fit: "GeneralisedModel") -> str:
    figures = signif([fit.null_deviance, fit.deviance, fit.aic], model_digits())
    null, left, aic = (_cells([figure])[0] for figure in figures)
    lines = [
        *["", f"Call:  {fit.call!r}", ""],
        *[*estimate_lines(fit), *[""] * (1 if fit.design.width else 2)],
        f"Degrees of Freedom: {fit.df_null} Total (i.e. Null);  {fit.df_residual} Residual",
        *dropped_lines(fit),
        f"Null Deviance:\t    {null} ",
        f"Residual Deviance: {left} \tAIC: {'NA' if fit.family.is_quasi else aic}",
    ]
    return "\n".join(lines)


def summary_text(summary: "GeneralisedSummary") -> str:
    fit, digits = summary.fit, model_digits() + 1
    dispersion = _cells([summary.dispersion])[0]
    aic = "NA" if fit.family.is_quasi else _cells([fit.aic], digits)[0]
    null, left = _cells([fit.null_deviance, fit.deviance], max(5, digits))
    null_df, left_df = format_numbers([fit.df_null, fit.df_residual])
    lines = [
        *["", "Call:", repr(fit.call), ""],
        *[*table_lines(fit, summary.coefficients), ""],
        *[f"(Dispersion parameter for {fit.family.family} family taken to be {dispersion})", ""],
        f"    Null deviance: {null}  on {null_df}  degrees of freedom",
        f"Residual deviance: {left}  on {left_df}  degrees of freedom",
        *dropped_lines(fit),
        *[f"AIC: {aic}", ""],
        f"Number of Fisher Scoring iterations: {fit.iter}",
    ]
    if summary.shows_correlation:
        lines += correlation_lines(summary.correlation)
    return "\n".join([*lines, ""])
