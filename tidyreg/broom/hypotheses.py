"""`tidy` of linear hypotheses, Levene's test and pairwise tests."""

import numpy as np
import pandas as pd

from tidyreg.broom.generics import as_table, one_row, tidy
from tidyreg.checks.disturbances import LeveneTable
from tidyreg.checks.hypotheses import HypothesisTable
from tidyreg.htests.pairwise import PairwiseTests
from tidyreg.models.tables import AnovaTable


@tidy.register(HypothesisTable)
def _tidy_hypotheses(x: HypothesisTable) -> pd.DataFrame:
    """A row for each restriction, beside the joint test."""
    joint = tidy(AnovaTable([], x.frame)).iloc[1]
    names = ["statistic", "p.value", "df.residual", "rss", "df", "sumsq"]
    terms = pd.array(x.restrictions["term"], dtype="str")
    shared = {name: np.full(len(terms), joint[name]) for name in names if name in joint}
    return as_table(x.restrictions | {"term": terms} | shared)


@tidy.register(LeveneTable)
def _tidy_levene(x: LeveneTable) -> pd.DataFrame:
    (df, statistic, p), (left, _, _) = x.frame.to_numpy()
    return one_row({"statistic": statistic, "p.value": p, "df": int(df), "df.residual": int(left)})


@tidy.register(PairwiseTests)
def _tidy_pairs(x: PairwiseTests) -> pd.DataFrame:
    table = x.p_value
    rows, columns = np.nonzero(table.notna().to_numpy())
    groups = {"group1": table.index[rows], "group2": table.columns[columns]}
    names = {name: pd.array(levels, dtype="str") for name, levels in groups.items()}
    return as_table({**names, "p.value": table.to_numpy()[rows, columns]})
