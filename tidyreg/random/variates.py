"""How R treats the arguments of its random functions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats, Vector, as_vector, recycle
from tidyreg.errors import ArgumentError, LimitError, warn
from tidyreg.random.elementwise import doubles
from tidyreg.random.stream import INTEGER_MAX


def whole_number(value: Any, name: str, limit: int = INTEGER_MAX) -> int:
    """A number of draws or items. As in R, a fraction is dropped."""
    number = value if type(value) is int else one_number(value, name)
    if number < 0:
        raise ArgumentError(f"{name} must not be negative; it is {number}.")
    if number > limit:
        raise LimitError(f"{name} is {number:.3g}, which is over the limit of {limit:,}.")
    return int(number)


def recycled(n: Any, **parameters: Any) -> tuple[Any, ...]:
    """The number of draws, and then each parameter as a float or as one float for each draw."""
    if not isinstance(n, int | float) and (length := len(as_vector(n, "n"))) != 1:
        n = length
    n = whole_number(n, "n")
    return n, *(_fit(value, name, n) for name, value in parameters.items())


def _fit(value: Any, name: str, n: int) -> Floats | float:
    if isinstance(value, int | float):
        return float(value)
    values = doubles(value, name)
    if values.size > 1:
        return recycle(values, n)
    return values.item() if values.size else math.nan


@np.errstate(all="ignore")
def variates(
    n: int,
    draw: Callable[..., Floats],
    *parameters: Any,
    valid: Any,
    sure: Any = False,
    value: Any = 0,
) -> Floats:
    """`draw(n, *parameters)`, but NaN where not `valid` and `value` where the result is `sure`.

    Neither of those uses up any of the stream.
    """
    random = valid > sure
    if n and (random is True or np.all(random)):
        return draw(n, *parameters)
    result = np.full(n, np.where(valid, value, np.nan))
    if n and np.any(random):
        chosen = [x if isinstance(x, float) else x[random] for x in parameters]
        result[random] = draw(int(np.count_nonzero(random)), *chosen)
    if n and not np.all(valid):
        warn("NAs produced")
    return result


def as_counts(values: Floats) -> Vector:
    """Integers, unless one is too large for R's."""
    largest = values.max(initial=0)
    if largest <= INTEGER_MAX:
        return values.astype(np.int64)
    return values if (values > INTEGER_MAX).any() else pd.array(values, dtype="Int64")
