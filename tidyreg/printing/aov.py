"""The printouts of an `aov`, of its summary and of `TukeyHSD`."""

import math
from typing import TYPE_CHECKING

from tidyreg.base.options import settings
from tidyreg.base.rounding import r_round
from tidyreg.printing.coefficients import anova_lines
from tidyreg.printing.layout import matrix_lines, pad_all
from tidyreg.printing.lm import dropped_lines, model_digits
from tidyreg.printing.numbers import format_numbers, zapsmall
from tidyreg.printing.render import render

if TYPE_CHECKING:
    from tidyreg.selection.experiments import StratumTable, VarianceModel, VarianceSummary
    from tidyreg.selection.tukey import TukeyIntervals


def fit_text(fit: "VarianceModel") -> str:
    names, df, squares = fit.sources()
    cells = list(zip(format_numbers(zapsmall(squares)), format_numbers(df), strict=True))
    lines = ["Call:", f"   {fit.call!r}", "", "Terms:"]
    lines += [*matrix_lines(["Sum of Squares", "Deg. of Freedom"], names, cells), ""]
    if fit.df_residual:
        lines.append(f"Residual standard error: {format_numbers(math.sqrt(fit.variance))[0]}")
    if fit.rank > fit.design.intercept:
        if aliased := fit.design.width - fit.rank:
            lines.append(f"{aliased} out of {fit.design.width} effects not estimable")
        lines.append(f"Estimated effects {'are ' if fit.is_balanced else 'may be un'}balanced")
    return "\n".join([*lines, *_dropped_lines(fit)])


def _dropped_lines(fit: "VarianceModel") -> list[str]:
    return [line.strip(" ()") for line in dropped_lines(fit)]


def table_lines(table: "StratumTable", digits: int | None = None) -> list[str]:
    names = pad_all(list(table.index), width=table.label_width)
    return anova_lines(table.frame.set_axis(names), digits)


def summary_text(summary: "VarianceSummary") -> str:
    return "\n".join([*table_lines(summary.table, model_digits()), *_dropped_lines(summary.fit)])


def tukey_text(result: "TukeyIntervals") -> str:
    lines = [
        "  Tukey multiple comparisons of means",
        f"    {format_numbers(100 * result.conf_level)[0]}% family-wise confidence level",
        *["    factor levels have been ordered"] * result.ordered,
        *["", f"Fit: {result.call.deparsed(500)}", ""],
    ]
    rounded = {
        term: table.assign(**{"p adj": r_round(table["p adj"].to_numpy(), settings.digits)})
        for term, table in result.items()
    }
    return "\n".join([*lines, render(rounded)])
