"""`lowess` and `density`: curves that are computed first and drawn afterwards."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.calls import Call
from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats, Positions, numeric
from tidyreg.errors import ArgumentError, DataError, LimitError
from tidyreg.graphics.coordinates import Curve, coordinates
from tidyreg.printing.numbers import format_numbers
from tidyreg.printing.render import render
from tidyreg.printing.summaries import summary
from tidyreg.smoothers.kernels import bandwidth, kernel_density

_MOST_DENSITY_POINTS = 2**15


def lowess(
    x: Any, y: Any = None, f: float = 2 / 3, iter: int = 3, delta: float | None = None
) -> Curve:
    """R's `lowess`: Cleveland's (1979) robust smoother, through a share `f` of the points.

    Returns the sorted `x` and the smoothed `y`, which `lines` draws. Points within `delta` (by
    default 1% of the range) of one that was computed are interpolated.

    >>> lowess(data("cars")).y[:3].round(6)
    array([ 4.965459,  4.965459, 13.124495])
    """
    found = coordinates(Call.capture("lowess", x=x, y=y), x, y)
    if not (len(found.x) and np.isfinite(found.x).all() and np.isfinite(found.y).all()):
        raise DataError("lowess() needs values, and none of them may be missing or infinite.")
    if one_number(f, "f") <= 0 or one_number(iter, "iter") < 0 or (delta or 0) < 0:
        raise ArgumentError("f must be positive, and iter and delta cannot be negative.")
    corners, at = lowess_corners(found.x, found.y, f, int(iter), delta), np.sort(found.x)
    return Curve(at, np.interp(at, corners.x, corners.y))


def lowess_corners(
    x: Floats, y: Floats, share: float = 2 / 3, steps: int = 3, delta: float | None = None
) -> Curve:
    """The points between which the smooth is straight.

    statsmodels has a lowess too, but it parts from R's where many x are tied, as the fitted values
    of factors are.
    """
    order = np.argsort(x, kind="stable")
    x, y, n = x[order], y[order], len(x)
    extent = x[-1] - x[0]
    corners = _corners(x, 0.01 * extent if delta is None else delta)
    count = min(max(int(share * n + 1e-7), 2), n)
    first = np.searchsorted(x[: n - count] + x[count:], 2 * x[corners])
    radii = np.maximum(x[corners] - x[first], x[first + count - 1] - x[corners])
    trust = np.ones(n)
    for step in range(steps + 1):
        fits = [
            _local_line(x, y, trust, *place, extent) for place in zip(corners, radii, strict=True)
        ]
        if step == steps:
            break
        misses = np.abs(y - np.interp(x, x[corners], fits))
        cutoff = 6 * np.median(misses)
        if cutoff <= 1e-7 * misses.mean():
            break
        trust = np.where(misses <= 0.999 * cutoff, (1 - (misses / cutoff) ** 2) ** 2, 0)
        trust[misses <= 0.001 * cutoff] = 1
    return Curve(x[corners], np.array(fits))


def _corners(x: Floats, delta: float) -> Positions:
    """From each corner on to the last point within `delta`, or else to the next larger one."""
    found = [0]
    while x[found[-1]] < x[-1]:
        larger, beyond = np.searchsorted(x, x[found[-1]] + np.array([0, delta]), "right")
        found.append(max(larger, beyond - 1))
    return np.array(found)


def _local_line(x: Floats, y: Floats, trust: Floats, i: int, radius: float, extent: float) -> float:
    """The weighted line through the points within `radius` of the i-th, at that point."""

    def within(reach: float) -> slice:
        return slice(x.searchsorted(x[i] - reach), x.searchsorted(x[i] + reach, "right"))

    near, nearest = within(0.999 * radius), within(0.001 * radius)
    offsets = x[near] - x[i]
    weights = np.abs(offsets)
    weights *= 1 / radius if radius else 0
    weights *= (squares := np.square(weights))  # In place, which halves the time on large data.
    np.subtract(1, weights, out=weights)
    weights *= np.square(weights, out=squares)
    weights[nearest.start - near.start : nearest.stop - near.start] = 1
    weights *= trust[near]
    if (total := weights.sum()) <= 0:
        return float(y[i])
    centre, level = weights @ offsets / total, weights @ y[near] / total
    offsets -= centre
    weights *= offsets
    if (spread := weights @ offsets) <= total * (0.001 * extent) ** 2:
        return float(level)
    return float(level - centre * (weights @ y[near]) / spread)


@dataclass(eq=False, repr=False)
class Density(Curve):
    """What `density` returns: the curve, its bandwidth `bw` and the number `n` of values."""

    bw: float
    n: int
    call: Call

    @property
    def data_name(self) -> str:
        return self.call.text("x")

    def __repr__(self) -> str:
        (width,) = format_numbers([self.bw], 4)
        table = summary(pd.DataFrame({"x": self.x, "y": self.y}))
        call = repr(self.call).replace("density(", "density.default(", 1)
        about = f"Data: {self.data_name} ({self.n} obs.);\tBandwidth 'bw' = {width}"
        return f"\nCall:\n\t{call}\n\n{about}\n\n{render(table)}"


def density(
    x: Any,
    bw: float | str = "nrd0",
    adjust: float = 1,
    kernel: str = "gaussian",
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """R's `density`: a kernel estimate at `n` points, for `plot` or `lines`.

    >>> round(density(data("mtcars")["mpg"]).bw, 4)
    2.4767
    """
    given = {"bw": bw, "adjust": adjust, "kernel": kernel, "n": n, "from": from_, "to": to}
    given |= {"cut": cut, "na_rm": na_rm}
    usual = {"bw": "nrd0", "adjust": 1, "kernel": "gaussian", "n": 512, "cut": 3, "na_rm": False}
    changed = {name: None if value == usual.get(name) else value for name, value in given.items()}
    call = Call.capture("density", x=x, **changed)
    values = numeric(x)
    if np.isnan(values).any() and not na_rm:
        raise DataError("'x' contains missing values. Say na_rm=True to leave them out.")
    present, values = int(np.sum(~np.isnan(values))), values[np.isfinite(values)]
    if len(values) < 1 + isinstance(bw, str):
        raise DataError("density() needs at least 2 values to select a bandwidth.")
    if not 2 <= one_number(n, "n") <= _MOST_DENSITY_POINTS:
        raise LimitError(f"n must lie between 2 and {_MOST_DENSITY_POINTS}, not {n}.")
    width = bandwidth(values, bandwidth(values, bw) * adjust)
    low = values.min() - cut * width if from_ is None else from_
    high = values.max() + cut * width if to is None else to
    if not low < high:
        raise ArgumentError(f"from_ must be less than to, but they are {low:g} and {high:g}.")
    at = np.linspace(low, high, int(n))
    heights = kernel_density(values, at, width, kernel) * len(values) / present
    return Density(at, heights, width, present, call)
