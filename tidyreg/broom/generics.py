"""broom's three verbs. A model class of your own joins with `@tidy.register(YourModel)`."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import generic, no_method
from tidyreg.base.frames import column_frame
from tidyreg.base.vectors import as_vector


@generic
def tidy(x: Any, **arguments: Any) -> pd.DataFrame:
    """broom's `tidy`: one row for each coefficient of a fit, row of an anova table, or test.

    For a fit the columns are term, estimate, std.error, statistic and p.value. `conf_int=True`
    adds conf.low and conf.high at `conf_level`; `exponentiate=True` takes `exp` of the estimates
    and bounds.

    >>> rprint(tidy(lm("dist ~ speed", data("cars"))))
    # A tibble: 2 × 5
      term        estimate std.error statistic  p.value
      <chr>          <dbl>     <dbl>     <dbl>    <dbl>
    1 (Intercept)   -17.6      6.76      -2.60 1.23e- 2
    2 speed           3.93     0.416      9.46 1.49e-12
    """
    raise no_method("tidy", x)


@generic
def glance(x: Any, **arguments: Any) -> pd.DataFrame:
    """broom's `glance`: one row that describes the whole fit or test.

    >>> list(glance(lm("dist ~ speed", data("cars"))))
    ['r.squared', 'adj.r.squared', 'sigma', 'statistic', 'p.value', 'df', 'logLik', 'AIC', 'BIC',
     'deviance', 'df.residual', 'nobs']
    """
    raise no_method("glance", x)


@generic
def augment(x: Any, **arguments: Any) -> pd.DataFrame:
    """broom's `augment`: the rows of a fit, with what the model says of each.

    Parameters
    ----------
    data
        The frame that was fitted, to get all its columns and not only the model's. Rows that the
        fit left out get NA.
    newdata
        New rows. They get `.fitted`, and `.resid` if they hold the response.
    se_fit, interval, conf_level
        Add `.se.fit`, and `.lower` and `.upper` for a "confidence" or "prediction" interval.

    Examples
    --------
    >>> list(augment(lm("dist ~ speed", data("cars"))))
    ['dist', 'speed', '.fitted', '.resid', '.hat', '.sigma', '.cooksd', '.std.resid']
    """
    raise no_method("augment", x)


def as_table(columns: Mapping[str, Any], index: pd.Index | None = None) -> pd.DataFrame:
    """A tibble that takes over the columns, which are R vectors."""
    return marks.mark(column_frame(columns, index), "tibble")


def one_row(values: Mapping[str, Any]) -> pd.DataFrame:
    return as_table({name: as_vector(value) for name, value in values.items()})
