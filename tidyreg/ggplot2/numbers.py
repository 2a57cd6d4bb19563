"""Numbers on axes and legends: R's default, and the label functions of the R package scales."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats, numeric
from tidyreg.printing.numbers import format_numbers


def default_labels(breaks: Any) -> list[str]:
    breaks = np.asarray(breaks, float)
    if len(breaks) > 1 and (np.diff(breaks) > 0).all():  # Rounding leaves 1e-17 for a zero.
        breaks = np.where(np.abs(breaks) < 1e-9 * np.diff(breaks).min(), 0, breaks)
    return [text.strip() for text in format_numbers(breaks)]


@dataclass
class label_number:
    """A function for a scale's `labels` that rounds to `accuracy`. scales' `label_number()`.

    Without an `accuracy` it keeps as many decimals as tell the values apart.

    >>> label_number(suffix=" kg")([0.5, 1, 1.5])
    ['0.5 kg', '1.0 kg', '1.5 kg']
    """

    accuracy: float | None = None
    scale: float = 1
    prefix: str = ""
    suffix: str = ""
    big_mark: str = " "

    def __call__(self, x: Any) -> list[str]:
        values = numeric(x) * self.scale
        accuracy = self.accuracy or self._accuracy(values)
        decimals = max(0, -int(np.floor(np.log10(accuracy))))
        texts = []
        for value in np.round(values / accuracy) * accuracy:
            digits = f"{abs(value):,.{decimals}f}".replace(",", self.big_mark)
            texts.append("-" * int(value < 0) + self.prefix + digits + self.suffix)
        return texts

    def _accuracy(self, values: Floats) -> float:
        gap = np.diff(np.unique(values)).min(initial=np.inf)
        if not 1e-8 < gap < np.inf:
            return 1
        step = 10 ** (np.floor(np.log10(gap)) - 1)
        return min(1, step if (np.round(values / step) % 10).any() else 10 * step)


@dataclass
class label_comma(label_number):
    """Labels such as 1,000,000. scales' `label_comma()`."""

    big_mark: str = ","


@dataclass
class label_percent(label_number):
    """Labels such as 25% for 0.25. scales' `label_percent()`."""

    scale: float = 100
    suffix: str = "%"


@dataclass
class label_dollar(label_comma):
    """Labels such as $1,000, with cents if any value has them. scales' `label_dollar()`."""

    prefix: str = "$"

    def _accuracy(self, values: Floats) -> float:
        return 0.01 if (values % 1).any() and np.abs(values).max() < 100_000 else 1


comma, percent, dollar = label_comma(), label_percent(), label_dollar()
