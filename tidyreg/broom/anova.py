"""`tidy` and `glance` of an anova table."""

import pandas as pd

from tidyreg.base.vectors import as_vector
from tidyreg.broom.generics import as_table, glance, one_row, tidy
from tidyreg.models.tables import AnovaTable

_NAMES = {
    "df": ["Df"],
    "X.Df": ["#Df"],
    "df.residual": ["Res.Df", "Resid. Df"],
    "rss": ["RSS"],
    "sumsq": ["Sum Sq", "Sum of Sq"],
    "meansq": ["Mean Sq"],
    "deviance": ["Deviance"],
    "residual.deviance": ["Resid. Dev"],
    "statistic": ["F", "F value", "F values", "Chisq", "LR Chisq"],
    "p.value": ["Pr(>F)", "Pr(>Chi)", "Pr(>Chisq)"],
}
_RENAMED = {heading: name for name, headings in _NAMES.items() for heading in headings}


@tidy.register(AnovaTable)
def _tidy(x: AnovaTable) -> pd.DataFrame:
    columns = {
        _RENAMED.get(name, name.replace(" ", ".")): as_vector(column).copy()
        for name, column in x.frame.items()
    }
    return as_table({"term": pd.array(x.models or x.index, dtype="str"), **columns})


@glance.register(AnovaTable)
def _glance(x: AnovaTable) -> pd.DataFrame:
    """The last of the linear models compared. For any other table broom gives no columns."""
    if "Res.Df" not in x.columns:
        return as_table({})
    return one_row({"deviance": x["RSS"].iloc[-1], "df.residual": x["Res.Df"].iloc[-1]})
