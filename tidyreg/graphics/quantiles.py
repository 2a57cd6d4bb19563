"""Quantile-quantile plots."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tidyreg.base.calls import Call
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, DataError
from tidyreg.graphics.coordinates import Column
from tidyreg.graphics.marks import Mark
from tidyreg.graphics.par import LINE, SCATTER, Par, graphical
from tidyreg.graphics.scatter import scatter
from tidyreg.random.distributions import qnorm

Quantiles = Callable[[Floats], Any]


def ppoints(n: Any) -> Floats:
    """R's `ppoints`: the probabilities at which `n` sorted values, or a vector's, are plotted.

    >>> ppoints(4).round(4)
    array([0.1471, 0.3824, 0.6176, 0.8529])
    """
    from tidyreg.ggplot2.distributions import plotting_positions

    return plotting_positions(len(n) if np.size(n) > 1 else int(numeric(n, "n")[0]))


def scores(values: Floats, distribution: Quantiles = qnorm) -> Floats:
    """For each value, in its place, the quantile that one of its rank should have."""
    present = np.flatnonzero(~np.isnan(values))
    found = np.full(len(values), np.nan)
    found[present[np.argsort(values[present], kind="stable")]] = distribution(ppoints(len(present)))
    return found


def quartile_line(
    values: Floats, par: Par, distribution: Quantiles = qnorm, shares: Any = (0.25, 0.75)
) -> Mark:
    x = numeric(distribution(np.asarray(shares)), "distribution")
    y = np.quantile(values[~np.isnan(values)], shares)
    slope = (y[1] - y[0]) / (x[1] - x[0])
    return Mark("abline", {"intercept": y[0] - slope * x[0], "slope": slope}, par)


def _sample(y: Any, name: str = "y") -> Floats:
    if np.isnan(values := numeric(y, name)).all():
        raise DataError(f"'{name}' is empty or has only missing values.")
    return values


def qqnorm(y: Any, **par: Any) -> Any:
    """R's `qqnorm`: values against the quantiles of the normal distribution.

    Returns a ggplot that also has the coordinates `x` and `y`.

    >>> r = resid(lm("dist ~ speed", data("cars")))
    >>> p = qqnorm(r) + qqline(r)
    """
    values, style = _sample(y), {"main": "Normal Q-Q Plot"} | graphical("qqnorm", par, *SCATTER)
    return _plot(
        Column("Theoretical Quantiles", scores(values)), Column("Sample Quantiles", values), style
    )


def _plot(x: Column, y: Column, par: Par) -> Any:
    plot = scatter(x, y, par)
    vars(plot).update(x=x.values, y=y.values.copy())
    return plot


def qqline(
    y: Any, *, distribution: Quantiles = qnorm, probs: Any = (0.25, 0.75), **par: Any
) -> list[Mark]:
    """R's `qqline`: the line through the quartiles of a Q-Q plot, as a layer.

    >>> speed = data("cars")["speed"]
    >>> p = qqnorm(speed) + qqline(speed, col="red")
    """
    shares = numeric(probs, "probs")
    if len(shares) != 2 or not 0 < shares.min() < shares.max() < 1:
        raise ArgumentError(f"probs must be two probabilities, as [0.25, 0.75]; not {probs!r}.")
    return [quartile_line(_sample(y), graphical("qqline", par, *LINE), distribution, shares)]


def qqplot(x: Any, y: Any, **par: Any) -> Any:
    """R's `qqplot`: the quantiles of two samples against each other. It returns what `qqnorm` does.

    >>> speed = data("cars")["speed"]
    >>> p = qqplot(qt(ppoints(50), df=5), speed)
    """
    call = Call.capture("qqplot", x=x, y=y)
    samples = [np.sort(v[~np.isnan(v)]) for v in (_sample(x, "x"), _sample(y))]
    count = min(map(len, samples))
    across, up = (
        np.interp(np.linspace(0, len(v) - 1, count), np.arange(len(v)), v) for v in samples
    )
    style = graphical("qqplot", par, *SCATTER)
    return _plot(Column(call.text("x"), across), Column(call.text("y"), up), style)
