"""A little noise, to pull tied values apart."""

import math
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.rounding import r_round
from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import numeric
from tidyreg.errors import DataError
from tidyreg.random.draws import runif


def jitter(x: Any, factor: float = 1, amount: float | None = None) -> Any:
    """R's `jitter`: `x` plus uniform noise from R's stream, of at most `amount` either way.

    By default that is `factor` fifths of the smallest gap between values, and for `amount=0` it is
    `factor` fiftieths of their range.

    >>> set_seed(1)
    >>> rprint(jitter([1, 2, 2]))
    [1] 0.9062035 1.9488496 2.0291413
    """
    values, factor = numeric(x), one_number(factor, "factor")
    if not len(finite := values[np.isfinite(values)]):
        raise DataError("jitter() needs at least one finite value.")
    span = np.ptp(finite) or abs(finite[0]) or 1
    if amount is None:
        steps = np.unique(r_round(finite, 3 - math.floor(math.log10(span))))
        gap = np.diff(steps).min() if len(steps) > 1 else (steps[0] or span) / 10
        amount = factor / 5 * abs(gap)
    reach = one_number(amount, "amount") or factor * span / 50
    moved = values + runif(len(values), -reach, reach)
    return pd.Series(moved, x.index, name=x.name) if isinstance(x, pd.Series) else moved
