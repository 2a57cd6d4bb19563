"""Array arithmetic that rounds as C code does, so that draws equal R's to the last bit.

On some processors numpy's own `log` and `exp` differ from the C library's in the last bit.
scipy's special functions call the C library.
"""

from collections.abc import Sequence
from typing import Any

from scipy import special


def log(x: Any) -> Any:
    return special.xlogy(1.0, x)


def exp(x: Any) -> Any:
    return special.inv_boxcox(x, 0.0)


def polynomial(coefficients: Sequence[float], x: Any) -> Any:
    """Horner's rule on a float or an array, highest power first."""
    total = coefficients[0] * x
    for coefficient in coefficients[1:-1]:
        total += coefficient
        total *= x
    total += coefficients[-1]
    return total


def stirling_error(x: Any) -> Any:
    """What Stirling's formula lacks of log(x!), for an x that is not small."""
    return polynomial((1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12), 1 / (x * x)) / x
