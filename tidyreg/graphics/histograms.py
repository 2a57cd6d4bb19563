"""Histograms with the breaks and counts of R's `hist`."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.calls import Call
from tidyreg.base.rounding import signif
from tidyreg.base.vectors import Floats, Positions, numeric
from tidyreg.errors import ArgumentError, DataError, warn
from tidyreg.graphics.axes import Axis
from tidyreg.graphics.marks import Mark, bar_mark, figure
from tidyreg.graphics.par import AREA, FIGURE, Par, graphical
from tidyreg.graphics.ticks import pretty
from tidyreg.printing.render import render


@dataclass(eq=False, repr=False)
class Histogram:
    """The numbers of a histogram, under R's names. It prints as R's does."""

    breaks: Floats
    counts: Positions
    density: Floats
    mids: Floats
    xname: str
    equidist: bool

    def __repr__(self) -> str:
        return render(vars(self)) + '\nattr(,"class")\n[1] "histogram"'

    def bars(self, freq: bool | None, par: Par) -> Mark:
        if freq and not self.equidist:
            warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
        heights = self.counts if self._shows_counts(freq) else self.density
        return bar_mark(self.breaks[:-1], self.breaks[1:], 0, heights, {"col": "lightgray"} | par)

    def _shows_counts(self, freq: bool | None) -> bool:
        return self.equidist if freq is None else freq

    def plot(self, freq: bool | None, par: Par) -> Any:
        """The plot, which has the fields of the histogram too, as R's result does."""
        bars = self.bars(freq, par)
        y = Axis("Frequency" if self._shows_counts(freq) else "Density", (0, bars.at["ymax"].max()))
        usual = {"main": f"Histogram of {self.xname}", "bty": "n"}
        plot = figure([bars], Axis.over(self.breaks, self.xname), y, usual | par)
        vars(plot).update(vars(self))
        return plot


def hist(
    x: Any,
    breaks: Any = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    prob: bool | None = None,
    plot: bool = True,
    add: bool = False,
    **par: Any,
) -> Any:
    """R's `hist`: a histogram, as a ggplot that also has `breaks`, `counts`, `density`, `mids`.

    Parameters
    ----------
    breaks
        The edges of the bars; or a hint at their number, which is rounded to `pretty` edges; or
        the rule for that number: "Sturges", "Scott" or "FD"; or a function that gives either.
    freq, probability, prob
        Counts or densities. By default counts, unless the bars differ in width.
    include_lowest, right
        A value on an edge counts to the left of it, or with `right=False` to the right.
    plot, add
        `plot=False` returns only the numbers, and `add=True` a layer.

    Examples
    --------
    >>> hist(data("mtcars")["mpg"], col="skyblue").counts
    array([ 6, 12,  8,  2,  4])
    """
    taken = () if not plot else AREA if add else (*FIGURE, *AREA)
    style, name = graphical("hist", par, *taken), Call.capture("hist", x=x).text("x")
    for densities in (probability, prob):
        if densities is not None:
            if freq is not None and bool(freq) == bool(densities):
                raise ArgumentError("probability is the opposite of freq. Give one of them.")
            freq = not densities
    found = histogram(numeric(x, name), name, breaks, include_lowest, right)
    if not plot:
        return found
    return [found.bars(freq, style)] if add else found.plot(freq, style)


def histogram(
    x: Floats, name: str, breaks: Any = "Sturges", include_lowest: bool = True, right: bool = True
) -> Histogram:
    if not len(x := x[np.isfinite(x)]):
        raise DataError(f"'{name}' has no finite values to plot.")
    edges, widths = (edges := _edges(x, breaks)), np.diff(edges)
    # A value that misses an edge by rounding error only counts as on it.
    usual = np.median(widths) if len(edges) > 5 else np.ptp(x) if len(edges) <= 3 else widths.min()
    nudge = np.full(len(edges), 1e-7 * usual * (1 if right else -1))
    nudge[0 if right else -1] *= -1 if include_lowest else 1
    counts = np.histogram(x, edges + nudge)[0]
    if counts.sum() < len(x):
        raise DataError(
            f"The breaks run from {edges[0]:g} to {edges[-1]:g} and do not span '{name}', which "
            f"runs from {x.min():g} to {x.max():g}."
        )
    even = bool(np.ptp(widths) < 1e-7 * np.ptp(edges))
    return Histogram(edges, counts, counts / len(x) / widths, edges[:-1] + widths / 2, name, even)


def _edges(x: Floats, breaks: Any) -> Floats:
    if isinstance(breaks, str):
        breaks = _RULES[match_arg("breaks", breaks.lower(), list(_RULES))]
    given = np.sort(numeric(breaks(x) if callable(breaks) else breaks, "breaks"))
    if len(given) == 1 and 1 <= given[0] < math.inf:
        return pretty([x.min(), x.max()], int(given[0]), min_n=1)
    if len(given) < 2 or not np.isfinite(given).all() or not np.diff(given).all():
        raise ArgumentError("breaks must be a number of bars from 1, or distinct finite edges.")
    return given


def _bars_of_width(x: Floats, spread: float) -> int:
    return max(math.ceil(np.ptp(x) / spread * len(x) ** (1 / 3)), 1) if spread > 0 else 1


def _scott(x: Floats) -> int:
    return _bars_of_width(x, 3.5 * x.std(ddof=1) if len(x) > 1 else 0)


def _freedman_diaconis(x: Floats) -> int:
    """Where the quartiles are equal, quantiles further out stand in, and last of all Scott."""
    rounded = signif(x, 5)
    for tail in 0.5 ** np.arange(2, 10):
        if spread := np.ptp(np.quantile(rounded, [tail, 1 - tail])) / (1 - 2 * tail):
            return _bars_of_width(x, spread)
    return _scott(x)


_RULES = {
    "sturges": lambda x: math.ceil(math.log2(len(x)) + 1),
    "scott": _scott,
    "fd": _freedman_diaconis,
    "freedman-diaconis": _freedman_diaconis,
}
