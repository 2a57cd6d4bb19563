"""R's rounding, which differs from numpy's near ties."""

import math
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.vectors import Floats, numeric


def r_round(values: Any, digits: int = 0) -> Floats:
    """R's `round`: the nearer of the two candidates as doubles, and the even one in a tie."""
    x = np.asarray(values, np.float64)
    if digits == 0:
        return np.rint(x)
    size = np.abs(x)
    with np.errstate(all="ignore"):
        scale = np.float64(10.0) ** digits
        steps = np.floor(size * scale)
        down, up = steps / scale, np.ceil(size * scale) / scale
        below, above = size - down, up - size
        nearer = np.where((below < above) | ((below == above) & (steps % 2 == 0)), down, up)
        too_fine = digits + (np.frexp(size)[1] - 0.5) * math.log10(2) > 15
    return np.where(too_fine | ~np.isfinite(nearer), x, np.copysign(nearer, x))


def signif(x: Any, digits: int = 6) -> Any:
    """R's `signif`: numbers rounded to so many significant digits. A Series or frame stays one.

    >>> rprint(signif([123456, 0.0012345], 2))
    [1] 1.2e+05 1.2e-03
    """
    if isinstance(x, pd.DataFrame):
        return x.apply(signif, digits=digits).__finalize__(x)
    if isinstance(x, pd.Series):
        return pd.Series(signif(numeric(x), digits), x.index, name=x.name)
    x = np.asarray(x, np.float64)
    with np.errstate(all="ignore"):
        shift = max(digits, 1) - 1 - np.floor(np.log10(np.abs(x)))
        scale = 10.0 ** np.abs(shift)
        rounded = np.where(shift > 0, np.rint(x * scale) / scale, np.rint(x / scale) * scale)
    return np.where(np.isfinite(rounded), rounded, x)[()]
