"""car's printouts of its score test and its test for outliers."""

from typing import TYPE_CHECKING

import pandas as pd

from tidyreg.base.options import settings
from tidyreg.base.rounding import signif
from tidyreg.printing.frames import frame_lines
from tidyreg.printing.numbers import format_numbers, format_pval

if TYPE_CHECKING:
    from tidyreg.checks.disturbances import OutlierTest, ScoreTest


def score_test_text(test: "ScoreTest") -> str:
    [statistic], [p] = format_numbers(test.ChiSquare), format_pval(test.p, settings.digits - 2)
    return (
        f"Non-constant Variance Score Test \nVariance formula: {test.formula} \n"
        f"Chisquare = {statistic}, Df = {test.Df}, p = {p}"
    )


def outlier_text(test: "OutlierTest") -> str:
    [cutoff] = format_numbers(test.cutoff)
    notice = [f"No Studentized residuals with Bonferroni p < {cutoff}", "Largest |rstudent|:"]
    columns = {"unadjusted p-value": test.p, "Bonferroni p": test.bonf_p}
    rounded = {name: signif(p.to_numpy(), 5) for name, p in columns.items()}
    table = pd.DataFrame({"rstudent": test.rstudent} | rounded)
    return "\n".join(notice * (not test.signif) + frame_lines(table))
