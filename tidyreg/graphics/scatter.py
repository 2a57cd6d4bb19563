"""One variable against another."""

from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats, kind
from tidyreg.errors import warn
from tidyreg.graphics.axes import Axis, log_sides
from tidyreg.graphics.coordinates import Column
from tidyreg.graphics.marks import figure, xy_marks
from tidyreg.graphics.par import Par


def scatter(x: Column, y: Column, par: Par, default: str = "p") -> Any:
    """y against x, on axes that cover each of them."""
    (across, x_axis), (up, y_axis) = placed(x, "x", par), placed(y, "y", par)
    return figure(xy_marks(across, up, par, default), x_axis, y_axis, par)


def placed(column: Column, side: str, par: Par) -> tuple[Floats, Axis]:
    """The values that can be shown on that side, and their axis."""
    values, log = column.numbers(), side in log_sides(par)
    if log and (count := int(np.sum(values <= 0))):
        warn(f"{count} {side} value{'s' * (count > 1)} <= 0 omitted from logarithmic plot")
        values = np.where(values > 0, values, np.nan)
    # With limits given, `plot(NA, xlim=, ylim=)` is R's way to an empty plot.
    covered = [1] if f"{side}lim" in par else values
    return values, Axis.over(covered, column.name, kind=kind(column.values), log=log)
