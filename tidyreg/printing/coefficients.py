"""Tables of estimates and tests with significance stars: R's `printCoefmat` and `print.anova`."""

import math
import textwrap
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tidyreg.base.options import settings
from tidyreg.base.rounding import r_round
from tidyreg.base.vectors import Flags, Floats
from tidyreg.errors import ArgumentError
from tidyreg.printing.layout import matrix_lines, pad_all
from tidyreg.printing.numbers import EPSILON, format_numbers, format_pval, zapsmall
from tidyreg.syntax.numbers import number_text

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."), (1, " "))


def coefficient_lines(
    table: pd.DataFrame,
    digits: int | None = None,
    *,
    cs_ind: Sequence[int] | None = None,
    tst_ind: Sequence[int] | None = None,
    zap_ind: Sequence[int] = (),
    has_pvalue: bool | None = None,
    na_print: str = "NA",
    eps_pvalue: float = EPSILON,
    signif_stars: bool | None = None,
    signif_legend: bool = True,
    undefined: Flags | None = None,
) -> list[str]:
    """R's `printCoefmat`, with columns counted from 0.

    `cs_ind` are estimates and standard errors, which share their decimals; `tst_ind` are test
    statistics; `zap_ind` lose what is tiny beside their largest value. By default the last column
    holds p-values if it is named so, the one before it the statistic, and the rest estimates.
    `undefined` marks the cells in which a missing value is R's NaN, such as 0 / 0, and not its NA.
    """
    digits = digits or max(3, settings.digits - 2)
    test_digits = max(1, min(5, digits - 1))
    names = [str(name) for name in table.columns]
    if has_pvalue is None:
        has_pvalue = len(names) >= 4 and names[-1].startswith(("Pr(", "p-v"))
    count = len(names) - has_pvalue
    if tst_ind is None:
        tst_ind = [count - 1]
    if cs_ind is None:
        cs_ind = range(count - len(tst_ind))
    values = table.to_numpy(np.float64, na_value=np.nan, copy=True).T
    for column in zap_ind:
        values[column] = zapsmall(values[column], digits)
    cells = _number_cells(values[:count], list(cs_ind), list(tst_ind), digits, test_digits)
    blanks = np.where(
        False if undefined is None else undefined.T, "NaN", np.full(values.shape, na_print)
    )
    columns = np.where(np.isnan(values[:count]), blanks[:count], cells).tolist()
    legend = []
    if has_pvalue:
        p = values[-1]
        p_cells = format_pval(p, test_digits, eps_pvalue)
        columns.append(np.where(np.isnan(p), blanks[-1], p_cells).tolist())
        if (settings.show_signif_stars if signif_stars is None else signif_stars) and any(p < 0.1):
            names.append("")
            columns.append(pad_all([_stars(value) for value in p]))
            legend = _legend_lines() if signif_legend else []
    return matrix_lines([str(label) for label in table.index], names, columns) + legend


def printCoefmat(
    x: pd.DataFrame,
    digits: int | None = None,
    signif_stars: bool | None = None,
    signif_legend: bool = True,
) -> None:
    """R's `printCoefmat`: print a table of coefficients as a model's summary does.

    >>> printCoefmat(summary(lm("dist ~ speed", data("cars"))).coefficients, signif_stars=False)
                 Estimate Std. Error t value Pr(>|t|)
    (Intercept) -17.57909    6.75844 -2.6011  0.01232
    speed         3.93241    0.41551  9.4640 1.49e-12
    """
    if not isinstance(x, pd.DataFrame) or x.shape[1] < 2:
        raise ArgumentError("x must be a table of coefficients, as summary(fit).coefficients is.")
    lines = coefficient_lines(x, digits, signif_stars=signif_stars, signif_legend=signif_legend)
    print(*lines, sep="\n")


def anova_lines(
    table: pd.DataFrame, digits: int | None = None, signif_stars: bool | None = None
) -> list[str]:
    """R's `print.anova` below the heading. The names of the columns tell what they hold."""
    names = [str(name) for name in table.columns]
    has_pvalue = names[-1].startswith(("P(", "Pr("))
    tests = [
        column
        for column, name in enumerate(names)
        if name[1:7].lower() == " value" or name in ("F", "Cp", "Chisq")
    ]
    sums = [
        column
        for column, name in enumerate(names[: len(names) - has_pvalue])
        if column not in tests and not name.endswith("Df")
    ]
    return coefficient_lines(
        table,
        digits,
        cs_ind=(),
        tst_ind=tests,
        zap_ind=sums,
        has_pvalue=has_pvalue,
        na_print="",
        signif_stars=signif_stars,
        undefined=_undefined(table),
    )


def _undefined(table: pd.DataFrame) -> Flags | None:
    """In one model's table only the residuals lack a test: any other gap is a 0 / 0."""
    if "Mean Sq" not in table.columns or str(table.index[-1]).strip() != "Residuals":
        return None
    undefined = np.ones(table.shape, bool)
    undefined[-1] = table.columns == "Mean Sq"
    return undefined


def _number_cells(
    values: Floats, estimates: list[int], tests: list[int], digits: int, test_digits: int
) -> NDArray[np.object_]:
    """The text of all but the p-values. Each row of `values` is a column of the table."""
    sizes = np.abs(values[estimates])
    sizes = sizes[np.isfinite(sizes) & (sizes > 0)]
    leading = math.floor(math.log10(sizes.min())) + 1 if sizes.size else 1
    rounded = values.copy()
    rounded[estimates] = r_round(values[estimates], max(1, digits - leading))
    rounded[tests] = r_round(values[tests], test_digits)
    others = [[column] for column in range(len(values)) if column not in estimates + tests]
    cells = np.empty(values.shape, object)
    for group in (estimates, tests, *others):
        cells[group] = np.reshape(format_numbers(rounded[group], digits), rounded[group].shape)
    return cells


def _stars(p: float) -> str:
    return next((stars for bound, stars in _STARS if p <= bound), "")


def _legend_lines() -> list[str]:
    write = partial(number_text, scipen=settings.scipen)
    legend = " ".join([write(0), *(f"'{stars}' {write(bound)}" for bound, stars in _STARS)])
    pieces = [legend]
    if len(legend) > settings.width:
        pieces = ["  " + piece for piece in textwrap.wrap(legend, settings.width - 5)]
    lines = ["---", "Signif. codes:  "]
    for piece in pieces:
        room = settings.width if len(lines) == 2 else settings.width + 4
        if len(lines[-1] + piece) > room:
            lines.append("")
        lines[-1] += piece
    return lines
