"""broom's one-row summary of a classical test."""

from typing import Any

import pandas as pd

from tidyreg.broom.generics import glance, one_row, tidy
from tidyreg.htests.result import HTest


@tidy.register(HTest)
@glance.register(HTest)
def _tidy(x: HTest) -> pd.DataFrame:
    """The columns that the test has, among `estimate`, `statistic`, `p.value`, `parameter`,
    `conf.low`, `conf.high`, `method` and `alternative`.

    Several estimates are numbered, and several parameters keep their names.
    """
    estimates, parameters = list(x.named["estimate"].values()), x.named["parameter"]
    row: dict[str, Any] = {}
    if len(estimates) == 1:
        row["estimate"] = estimates[0]
    elif estimates:
        if x.method.endswith("Two Sample t-test"):
            row["estimate"] = estimates[0] - estimates[1]
        row |= {f"estimate{number}": value for number, value in enumerate(estimates, 1)}
    if len(parameters) > 1:
        for name, value in parameters.items():
            row[name.replace("denom", "den").replace(" ", ".")] = value
    [row["statistic"]] = x.named["statistic"].values()
    row["p.value"] = x.p_value
    if len(parameters) == 1:
        [row["parameter"]] = parameters.values()
    if (ends := x.conf_int) is not None:
        row["conf.low"], row["conf.high"] = ends
    row["method"] = x.method.strip()
    if x.alternative is not None:
        row["alternative"] = x.alternative
    return one_row(row)
