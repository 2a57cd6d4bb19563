"""Histograms, densities and Q-Q plots with ggplot2's numbers."""

import math
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine.scales.scale_discrete import scale_discrete

from tidyreg.base.arguments import match_arg
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, DataError, LimitError, warn
from tidyreg.ggplot2.stats import Grouped, Stat, call, parameters, weights_of
from tidyreg.random.distributions import qnorm
from tidyreg.smoothers.kernels import bandwidth, kernel_density

_MOST_BINS = 1_000_000
_DENSITY = {"bw": "nrd0", "adjust": 1, "kernel": "gaussian", "n": 512}


class stat_bin(Grouped, p9.stat_bin):
    """Counts in 30 `bins`, or by `binwidth` or `breaks`, placed by a `center` or a `boundary`."""

    def setup_params(self, data: pd.DataFrame) -> None:
        if "y" in data:
            raise DataError("A histogram takes x or y, not both. For given heights use geom_col().")
        if self.params["center"] is not None and self.params["boundary"] is not None:
            raise ArgumentError("Only one of boundary and center may be given.")

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        if isinstance(scales.x, scale_discrete):
            raise DataError("A histogram needs a continuous variable. For counts use geom_bar().")
        x = data["x"].to_numpy(float)
        if self.params["breaks"] is None:
            breaks = self._even_breaks(x, *scales.x.final_limits)
        else:
            breaks = np.unique(scales.x.transform(numeric(self.params["breaks"], "breaks")))
        right = match_arg("closed", self.params["closed"], ("right", "left")) == "right"
        # A value that misses an edge by rounding error only counts as on it.
        fuzz = np.full(len(breaks), 1e-8 * np.median(np.diff(breaks)) * (1 if right else -1))
        fuzz[0 if right else -1] *= -1
        count = np.histogram(x, breaks + fuzz, weights=weights_of(data))[0].astype(float)
        if self.params["pad"]:
            count, breaks = np.pad(count, 1), np.pad(breaks, 1, "reflect", reflect_type="odd")
        width = np.diff(breaks)
        density = _share(count / width, np.abs(count).sum())
        edges = {"x": (breaks[:-1] + breaks[1:]) / 2, "xmin": breaks[:-1], "xmax": breaks[1:]}
        return pd.DataFrame({"count": count, **edges, "width": width, "density": density}).assign(
            ncount=_share(count, np.abs(count).max()),
            ndensity=_share(density, np.abs(density).max()),
        )

    def _even_breaks(self, x: Floats, low: float, high: float) -> Floats:
        width, center, boundary = (self.params[name] for name in ("binwidth", "center", "boundary"))
        width = width(x) if callable(width) else width
        bins = 30 if self.params["bins"] is None else self.params["bins"]
        if not (bins >= 1 and (width is None or width > 0)):
            raise ArgumentError("bins must be at least 1, and binwidth must be positive.")
        if width is None and low == high:
            width = 0.1
        elif width is None and bins == 1:
            width, center, boundary = high - low, None, low
        elif width is None:
            width = (high - low) / (bins - 1)
            if center is None and boundary is None:
                boundary = low - width / 2
            elif boundary is not None:
                whole = (high - low) / bins
                if any(end % whole == boundary % whole for end in (low, high)):
                    width = whole
        if boundary is None:
            boundary = width / 2 if center is None else center - width / 2
        origin = boundary + math.floor((low - boundary) / width) * width
        steps = math.floor((high + (1 - 1e-8) * width - origin) / width + 1e-10)
        if steps > _MOST_BINS:
            raise LimitError(f"That makes over {_MOST_BINS:,} bins. Is binwidth too small?")
        return origin + np.arange(max(steps, 1) + 1) * width


def _share(values: Floats, whole: float) -> Floats:
    return values / whole if whole else np.full(len(values), np.nan)


def _density(data: pd.DataFrame, axis: str, ends: Any, params: Any) -> pd.DataFrame | None:
    values, weights = data[axis].to_numpy(float), weights_of(data)
    if len(values) < 2:
        warn("Groups with fewer than two data points have been dropped.")
        return None
    width = bandwidth(values, params["bw"]) * params["adjust"]
    low, high = ends(values, width)
    at = np.linspace(low, high, params["n"])
    density = kernel_density(values, at, width, params["kernel"], weights)
    scaled = _share(density, density.max())
    return pd.DataFrame(
        {axis: at, "density": density, "scaled": scaled, "ndensity": scaled}
    ).assign(
        count=density * len(values),
        wdensity=density * (len(values) if weights is None else weights.sum()),
        n=len(values),
    )


class stat_density(Grouped, p9.stat_density):
    """R's `density` with its `bw`, `adjust`, `kernel` and `n`, cut to each group if `trim`."""

    DEFAULT_PARAMS = parameters("area", "stack", **_DENSITY, trim=False)

    def setup_params(self, data: pd.DataFrame) -> None:
        """The kernel and the bandwidth are checked where they are used."""

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame | None:
        def ends(x: Floats, width: float) -> Any:
            return (x.min(), x.max()) if self.params["trim"] else scales.x.dimension()

        return _density(data, "x", ends, self.params)


class stat_ydensity(Stat, p9.stat_ydensity):
    """The outlines of violins, from R's `density`."""

    DEFAULT_PARAMS = p9.stat_ydensity.DEFAULT_PARAMS | _DENSITY

    def setup_params(self, data: pd.DataFrame) -> None:
        self.params["scale"] = match_arg("scale", self.params["scale"], ("area", "count", "width"))

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        def ends(y: Floats, width: float) -> Any:
            beyond = 0 if self.params["trim"] else 3 * width
            return y.min() - beyond, y.max() + beyond

        if (outline := _density(data, "y", ends, self.params)) is None:
            return pd.DataFrame()
        low, high = data["x"].min(), data["x"].max()
        widths = {"width": 0.9 * (high - low)} if high > low else {}
        return outline.assign(x=(low + high) / 2, **widths)


def plotting_positions(n: int) -> Floats:
    """R's `ppoints`."""
    offset = 3 / 8 if n <= 10 else 1 / 2
    return (np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset)


def _theoretical(shares: Any, params: Any) -> Floats:
    return numeric(call(params["distribution"], shares, params["dparams"]), "distribution")


class stat_qq(Grouped, p9.stat_qq):
    """The sorted `sample` against the quantile function `distribution`, with the dict `dparams`."""

    DEFAULT_PARAMS = parameters("point", distribution=qnorm, dparams=None)

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        sample = np.sort(numeric(data["sample"], "sample"))
        theoretical = _theoretical(plotting_positions(len(sample)), self.params)
        return pd.DataFrame({"sample": sample, "theoretical": theoretical})


class stat_qq_line(Grouped, p9.stat_qq_line):
    """The line through the quantiles `line_p` of a Q-Q plot."""

    DEFAULT_PARAMS = parameters(
        "qq_line", distribution=qnorm, dparams=None, line_p=(0.25, 0.75), fullrange=False
    )

    def setup_params(self, data: pd.DataFrame) -> None:
        if len(self.params["line_p"]) != 2:
            raise ArgumentError("line_p must be two probabilities, such as [0.25, 0.75].")

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        shares = numeric(self.params["line_p"], "line_p")
        x, y = _theoretical(shares, self.params), np.quantile(numeric(data["sample"]), shares)
        slope = (y[1] - y[0]) / (x[1] - x[0])
        intercept = y[0] - slope * x[0]
        ends = _theoretical(plotting_positions(len(data))[[0, -1]], self.params)
        if self.params["fullrange"] and not scales.x.is_empty():
            ends = np.array(scales.x.dimension())
        line = {"slope": slope, "intercept": intercept}
        return pd.DataFrame({"x": ends, "y": slope * ends + intercept, **line})
