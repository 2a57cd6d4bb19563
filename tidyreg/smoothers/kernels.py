"""Kernel density estimates, as R's `density` computes them."""

from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, UnsupportedError

# Each kernel's shape on -1 to 1, and how many standard deviations that half width is.
_BOUNDED = {
    "epanechnikov": (lambda u: 0.75 * (1 - u**2), 5**0.5),
    "rectangular": (lambda u: np.full_like(u, 0.5), 3**0.5),
    "triangular": (lambda u: 1 - u, 6**0.5),
    "biweight": (lambda u: 15 / 16 * (1 - u**2) ** 2, 7**0.5),
    "cosine": (lambda u: (1 + np.cos(np.pi * u)) / 2, (1 / 3 - 2 / np.pi**2) ** -0.5),
    "optcosine": (lambda u: np.pi / 4 * np.cos(np.pi * u / 2), (1 - 8 / np.pi**2) ** -0.5),
}
_RULES = {"nrd0": 0.9, "nrd": 1.06}


def bandwidth(x: Floats, bw: Any = "nrd0") -> float:
    """A number as it is, or Silverman's ("nrd0") or Scott's ("nrd") rule of thumb.

    >>> round(bandwidth(data("mtcars")["mpg"].to_numpy()), 6)
    2.476679
    """
    if isinstance(bw, str):
        if bw.lower() not in _RULES:
            raise UnsupportedError(f'bw="{bw}" is not supported. Use "nrd0", "nrd" or a number.')
        deviation = x.std(ddof=1)
        spread = min(deviation, np.ptp(np.quantile(x, [0.25, 0.75])) / 1.34)
        if bw.lower() == "nrd0":
            spread = spread or deviation or abs(x[0]) or 1
        bw = _RULES[bw.lower()] * spread * len(x) ** -0.2
    if not bw > 0:
        raise ArgumentError(f"The bandwidth must be positive, not {bw:g}.")
    return float(bw)


def kernel_density(
    x: Floats, at: Floats, bw: float, kernel: str = "gaussian", weights: Floats | None = None
) -> Floats:
    """The density at the rising points `at`. Like R, it first shares the data out over a grid."""
    kernel = match_arg("kernel", kernel, ["gaussian", *_BOUNDED])
    size = max(512, 1 << (len(at) - 1).bit_length())
    grid, step = np.linspace(at[0] - 4 * bw, at[-1] + 4 * bw, size, retstep=True)
    shares = np.full(len(x), 1 / len(x)) if weights is None else weights / weights.sum()
    places = np.clip((x - grid[0]) / step, -1, size) + 1  # The two ends collect what lies outside.
    below = places.astype(int)
    mass = np.bincount(below, shares * (1 - places + below), size + 3)
    mass += np.bincount(below + 1, shares * (places - below), size + 3)
    distances = np.abs(np.arange(1 - size, size)) * step / bw
    if kernel == "gaussian":
        heights = np.exp(-(distances**2) / 2) / np.sqrt(2 * np.pi)
    else:
        shape, reach = _BOUNDED[kernel]
        heights = np.where(distances < reach, shape(distances / reach) / reach, 0)
    return np.interp(at, grid, np.convolve(mass[1 : size + 1], heights / bw, "valid"))
