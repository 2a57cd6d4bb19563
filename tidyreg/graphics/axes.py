"""An axis as base graphics lays it out: fixed by the first call, whatever is added later."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.vectors import Floats, as_double, as_vector
from tidyreg.errors import ArgumentError, DataError
from tidyreg.graphics.par import Par
from tidyreg.graphics.ticks import linear_ticks, log_ticks

MARGIN = 0.04
"""The share of its range by which an axis reaches past its limits."""


@dataclass(frozen=True)
class Axis:
    """`limits` fall on a reversed axis. `kind` is the R type of the values, which may be dates."""

    title: str
    limits: tuple[float, float]
    kind: str = "double"
    ticks: Any = None
    labels: list[str] | None = None
    log: bool = False
    margin: float = MARGIN

    @classmethod
    def over(cls, values: Any, title: str, **rest: Any) -> Self:
        """The axis for the finite ones among the values."""
        values = np.asarray(values, float)
        if not len(finite := values[np.isfinite(values)]):
            raise DataError(f"'{title}' has no finite values to plot.")
        return cls(title, (finite.min(), finite.max()), **rest)

    @classmethod
    def of_levels(cls, levels: list[str], title: str) -> Self:
        """Groups stand at 1, 2, 3 and so on, so that layers can be placed by number."""
        ticks = np.arange(1.0, len(levels) + 1)
        return cls(title, (0.5, len(levels) + 0.5), ticks=ticks, labels=levels)

    def as_asked(self, side: str, par: Par) -> Self:
        """With the caller's limits and style for the side "x" or "y"."""
        tight = match_arg(f"{side}axs", par.get(f"{side}axs", "r"), ("r", "i")) == "i"
        axis = replace(self, margin=0 if tight else self.margin)
        if match_arg(f"{side}axt", par.get(f"{side}axt", "s"), ("s", "n")) == "n":
            axis = replace(axis, ticks=[], labels=[])
        if (name := f"{side}lim") not in par:
            return axis
        ends = as_double(as_vector(par[name], name))
        if len(ends) != 2 or not np.isfinite(ends).all() or (self.log and ends.min() <= 0):
            wanted = "positive" if self.log else "finite"
            raise ArgumentError(f"{name} must be two {wanted} numbers, not {par[name]!r}.")
        return replace(axis, limits=(ends[0], ends[1]))

    @property
    def is_reversed(self) -> bool:
        return bool(self.limits[0] > self.limits[1])

    @property
    def span(self) -> tuple[float, float]:
        """The rising ends of the panel: R's `par("usr")`, but never as logarithms."""
        low, high = np.sort(np.log10(self.limits) if self.log else self.limits)
        size = max(abs(low), abs(high))
        if high - low <= 16 * np.finfo(float).eps * size:
            room = (0.4 if low == high else 0.01) * size or 1
            low, high = low - room, high + room
        low, high = low - self.margin * (high - low), high + self.margin * (high - low)
        return (10**low, 10**high) if self.log else (low, high)

    def marked(self) -> tuple[Floats, list[str] | None]:
        """The ticks, and their labels unless these are just the numbers."""
        if self.ticks is not None:
            return np.asarray(self.ticks, float), self.labels
        if self.kind in ("date", "datetime"):
            return _time_ticks(self.span, 1 if self.kind == "date" else 86400)
        return (log_ticks if self.log else linear_ticks)(*self.span), None


def _time_ticks(span: tuple[float, float], per_day: int) -> tuple[Floats, list[str]]:
    from matplotlib import dates

    locator = dates.AutoDateLocator(minticks=3, maxticks=8)
    days = np.asarray(locator.tick_values(*dates.num2date(np.divide(span, per_day))))
    return days * per_day, dates.ConciseDateFormatter(locator).format_ticks(days)


def log_sides(par: Par) -> str:
    """Which axes are logarithmic."""
    if (sides := par.get("log", "")) not in ("", "x", "y", "xy", "yx"):
        raise ArgumentError(f'log must be "x", "y" or "xy"; not {sides!r}.')
    return str(sides)
