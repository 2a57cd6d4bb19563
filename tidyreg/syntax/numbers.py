"""R's choice of digits and of fixed or scientific notation for numbers."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Notation(NamedTuple):
    """One way of writing a set of numbers. `width` fits every finite one."""

    scientific: bool
    decimals: int
    width: int

    def write(self, value: float) -> str:
        """The number, unpadded."""
        if math.isfinite(value):
            return format(value + 0.0, f".{self.decimals}{'e' if self.scientific else 'f'}")
        return "NA" if math.isnan(value) else "Inf" if value > 0 else "-Inf"


def significant(value: float, digits: int) -> tuple[int, int]:
    """The power of ten of a finite number rounded to `digits`, and how many digits it needs."""
    mantissa, _, exponent = format(abs(value), f".{digits - 1}e").partition("e")
    return int(exponent), max(1, len(mantissa.replace(".", "").rstrip("0")))


def notation(values: Iterable[float], digits: int, scipen: int = 0) -> Notation:
    """The narrower notation that shows each value to `digits` significant digits.

    Fixed notation wins a tie, and may be `scipen` characters wider.
    """
    left, right, most, negative, exponent_width = 1, 0, 1, False, 4
    for value in values:
        if not math.isfinite(value):
            continue
        power, needed = significant(value, digits)
        before_point = max(power + 1, 1)
        if 0 < power <= 22 and abs(value) < 10.0**power - 0.5 / 10.0 ** max(digits - power, 0):
            before_point -= 1  # 9996 to three digits is 1e+04, but in full it stays 9996.
        left = max(left, before_point + (value < 0))
        right = max(right, needed - power - 1)
        most = max(most, needed)
        negative |= value < 0
        if abs(power) >= 100:
            exponent_width = 5
    fixed_width = left + right + (right > 0)
    scientific_width = negative + most + (most > 1) + exponent_width
    if fixed_width <= scientific_width + scipen:
        return Notation(False, right, fixed_width)
    return Notation(True, most - 1, scientific_width)


def number_text(value: float, digits: int = 15, scipen: int = 0) -> str:
    """One number on its own, by default as R's `deparse` and `as.character` write it.

    >>> number_text(100000.0), number_text(123456.0), number_text(0.1 + 0.2)
    ('1e+05', '123456', '0.3')
    """
    return notation((value,), digits, scipen).write(value)
