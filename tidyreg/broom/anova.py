"""`tidy` and `glance` of an anova table."""

import numpy as np
import pandas as pd

from tidyreg.broom.generics import as_table, glance, one_row, tidy
from tidyreg.models.tables import AnovaTable

_NAMES = {
    "df": ["Df"],
    "df.residual": ["Res.Df", "Resid. Df"],
    "rss": ["RSS"],
    "sumsq": ["Sum Sq", "Sum of Sq"],
    "meansq": ["Mean Sq"],
    "deviance": ["Deviance"],
    "residual.deviance": ["Resid. Dev"],
    "statistic": ["F", "F value", "LR Chisq"],
    "p.value": ["Pr(>F)", "Pr(>Chi)", "Pr(>Chisq)"],
}
_RENAMED = {heading: name for name, headings in _NAMES.items() for heading in headings}


@tidy.register(AnovaTable)
def _tidy(x: AnovaTable) -> pd.DataFrame:
    columns = {_RENAMED.get(name, name): column.array.copy() for name, column in x.frame.items()}
    return as_table({"term": pd.array(x.models or x.index, dtype="str"), **columns})


@glance.register(AnovaTable)
def _glance(x: AnovaTable) -> pd.DataFrame:
    """What is left over in the last row, which is the residuals or the last model."""
    last = x.frame.iloc[-1]
    rss, df = ("RSS", "Res.Df") if x.models else ("Sum Sq", "Df")
    return one_row({"deviance": last.get(rss, np.nan), "df.residual": last.get(df, np.nan)})
