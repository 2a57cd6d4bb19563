"""Numbers as R formats them."""

import math
import sys
from typing import Any

import numpy as np

from tidyreg.base.options import settings
from tidyreg.base.rounding import r_round
from tidyreg.base.vectors import Floats
from tidyreg.syntax.numbers import notation

EPSILON = sys.float_info.epsilon


def _floats(values: Any) -> Floats:
    return np.asarray(values, np.float64).reshape(-1)


def format_numbers(
    values: Any, digits: int | None = None, *, nsmall: int = 0, scipen: int | None = None
) -> list[str]:
    """R's `format` of doubles: one notation and one width for all.

    >>> format_numbers([1.5, float("nan"), 100])
    ['  1.5', '   NA', '100.0']
    """
    numbers = _floats(values).tolist()
    scipen = settings.scipen if scipen is None else scipen
    form = notation(numbers, digits or settings.digits, scipen)
    if nsmall > form.decimals and not form.scientific:
        form = form._replace(decimals=nsmall)
    cells = [form.write(number) for number in numbers]
    width = max(map(len, cells), default=0)
    if any(map(math.isfinite, numbers)):
        width = max(width, form.width)
    return [cell.rjust(width) for cell in cells]


def format_pval(values: Any, digits: int | None = None, eps: float = EPSILON) -> list[str]:
    """R's `format.pval`: ordinary and small p-values apart, and those under `eps` as a bound.

    >>> format_pval([0.1, 0.0001, 1e-27])
    ['1e-01', '1e-04', '<2e-16']
    """
    p = _floats(values)
    digits = digits or max(1, settings.digits - 2)
    cells = np.full(len(p), "NA", object)
    shown = p >= eps
    ordinary = shown & (p >= (1e-4 if digits > 1 else 1e-3))
    for group in (ordinary, shown & ~ordinary):
        cells[group] = format_numbers(p[group], digits)
    if (p < eps).any():
        widest = max(map(len, cells[shown]), default=None)
        digits = max(1, digits - 2)
        if widest is not None and widest < digits + 6:
            digits = max(1, widest - 7)
        tight = digits == 1 and (widest is None or widest <= 6)
        cells[p < eps] = ("<" if tight else "< ") + format_numbers([eps], digits)[0]
    return cells.tolist()


def zapsmall(values: Any, digits: int | None = None) -> Floats:
    """R's `zapsmall`: round so that the largest value keeps about `digits` digits."""
    x = np.asarray(values, np.float64)
    digits = settings.digits if digits is None else digits
    largest = np.abs(x[~np.isnan(x)]).max(initial=0)
    places = max(0, digits - math.log10(largest)) if largest > 0 else digits
    return r_round(x, math.floor(places + 0.5))
