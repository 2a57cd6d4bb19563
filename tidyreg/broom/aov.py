"""`tidy` and `glance` of an `aov`, and `tidy` of its `TukeyHSD`."""

import numpy as np
import pandas as pd

from tidyreg.broom.generics import as_table, glance, one_row, tidy
from tidyreg.models.inference import AIC, BIC, logLik
from tidyreg.models.summaries import LinearSummary
from tidyreg.printing.summaries import summary
from tidyreg.selection.experiments import VarianceModel
from tidyreg.selection.tukey import TukeyIntervals


@tidy.register(VarianceModel)
def _tidy(x: VarianceModel, intercept: bool = False) -> pd.DataFrame:
    return tidy(summary(x, intercept).table)


@glance.register(VarianceModel)
def _glance(x: VarianceModel) -> pd.DataFrame:
    value = logLik(x)
    row = {"logLik": float(value), "AIC": AIC(value), "BIC": BIC(value), "deviance": x.rss}
    return one_row(row | {"nobs": x.n, "r.squared": LinearSummary(x).r_squared})


@tidy.register(TukeyIntervals)
def _tidy_tukey(x: TukeyIntervals) -> pd.DataFrame:
    pairs = [(term, contrast) for term, table in x.items() for contrast in table.index.tolist()]
    terms, contrasts = (pd.array(texts, dtype="str") for texts in zip(*pairs, strict=True))
    numbers = np.concatenate([table.to_numpy() for table in x.values()]).T
    columns = zip(("estimate", "conf.low", "conf.high", "adj.p.value"), numbers, strict=True)
    return as_table(
        {"term": terms, "contrast": contrasts, "null.value": np.zeros(len(pairs)), **dict(columns)}
    )
