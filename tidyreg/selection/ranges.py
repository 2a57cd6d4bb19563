"""The studentized range, by the quadrature of Copenhaver and Holland (1988).

They integrate the range of normal samples over the chi-squared distribution of the variance, each
by Gauss-Legendre rules on fixed panels. R does so too, and with the same panels and the same search
for a quantile, the results have R's digits even where those are not the exact ones.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import special

from tidyreg.base.vectors import Floats
from tidyreg.random.elementwise import elementwise

_FAR = 8.0
"""No normal deviate is taken to lie beyond this."""

_PANEL_WIDTHS = ((100, 2.0), (800, 1.0), (5000, 0.5), (25_000, 0.25))
"""By the most degrees of freedom that each serves. With more, the variance counts as known."""

_START_ABOVE = (-0.453642210148e-4, -0.204231210125, -0.342242088547, -1, 0.322232421088)
_START_BELOW = (0.38560700634e-2, 0.103537752850, 0.531103462366, 0.588581570495, 0.099348462606)
"""A rough normal quantile. The search stops early, so its start shows in the seventh digit."""


def ptukey(q: Any, nmeans: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """R's `ptukey`: the distribution function of the studentized range of `nmeans` means.

    >>> rprint(ptukey(3.5, 3, 27, lower_tail=False))
    [1] 0.05049068
    """
    return elementwise(_ptukey, {"lower_tail": lower_tail}, q=q, nmeans=nmeans, df=df)


def qtukey(p: Any, nmeans: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """R's `qtukey`: the inverse of `ptukey`, good to about four decimals as in R.

    >>> rprint(qtukey(0.95, 3, 27))
    [1] 3.506426
    """
    return elementwise(_qtukey, {"lower_tail": lower_tail}, p=p, nmeans=nmeans, df=df)


@np.vectorize(otypes=[float])
def _ptukey(lower: bool, q: float, means: float, df: float) -> float:
    if not (means >= 2 and df >= 2):
        return math.nan
    below = 0 if q <= 0 else 1 if q == math.inf else range_chances(np.array([q]), means, df)[0]
    return below if lower else 1 - below


@np.vectorize(otypes=[float])
def _qtukey(lower: bool, p: float, means: float, df: float) -> float:
    if not (means >= 2 and df >= 2 and 0 <= p <= 1):
        return math.nan
    p = p if lower else 1 - p
    return 0 if p == 0 else math.inf if p == 1 else range_quantile(p, means, df)


@lru_cache(maxsize=8)
def _rule(points: int, panels: int) -> tuple[Floats, Floats]:
    """Nodes and weights for equal panels between 0 and 1."""
    nodes, weights = np.polynomial.legendre.leggauss(points)
    nodes = (np.arange(panels)[:, None] + (nodes + 1) / 2) / panels
    return nodes.ravel(), np.tile(weights / (2 * panels), panels)


def _normal_range(w: Floats, means: float) -> Floats:
    """The chance that the range of some standard normal values is under `w` (Hartley's form)."""
    found = np.ones(w.shape)
    for panels, chosen in ((3, w <= 3), (2, (w > 3) & (w < 2 * _FAR))):
        nodes, weights = _rule(12, panels)
        half = w[chosen][:, None] / 2
        x = half + (_FAR - half) * nodes
        inside = special.ndtr(x) - special.ndtr(x - 2 * half)
        heights = np.where(x * x > 60, 0, np.exp(-x * x / 2) * inside ** (means - 1))
        outer = (_FAR - half) * heights @ weights * 2 * means / math.sqrt(2 * math.pi)
        found[chosen] = special.erf(half[:, 0] / math.sqrt(2)) ** means + outer
    return np.minimum(found, 1)


@lru_cache(maxsize=64)
def _variance_rule(df: float) -> tuple[Floats, Floats]:
    """Ratios of the estimated to the true deviation, and their weights.

    The variable of integration is twice the ratio of the variances, so its mean is 2.
    """
    span = 50 * next(width for most, width in _PANEL_WIDTHS if df <= most)
    nodes, weights = _rule(16, 50)
    u, shape = nodes * span, df / 2
    density = shape * math.log(df / 4) - math.lgamma(shape) + (shape - 1) * np.log(u) - u * df / 4
    needed = density + math.log(span / 100) >= -30
    return np.sqrt(u[needed] / 2), weights[needed] * span * np.exp(density[needed])


def range_chances(q: Floats, means: float, df: float) -> Floats:
    """The chance that the studentized range of that many means is under each `q`."""
    if df > _PANEL_WIDTHS[-1][0]:
        return np.where(np.isnan(q), np.nan, _normal_range(q, means))
    ratios, weights = _variance_rule(df)
    found = np.empty(len(q))
    for start in range(0, len(q), 64):
        some = slice(start, start + 64)
        found[some] = _normal_range(np.outer(q[some], ratios), means) @ weights
    return np.where(np.isnan(q), np.nan, np.minimum(found, 1))


@lru_cache(maxsize=256)
def range_quantile(p: float, means: float, df: float) -> float:
    """The inverse of `range_chances`, by the secant method."""
    y = math.sqrt(-2 * math.log((1 - p) / 2))
    t = y + float(np.polyval(_START_ABOVE, y) / np.polyval(_START_BELOW, y))
    slope = 0.8832 - 0.2368 * t
    if df < 120:
        t += (t + t**3) / (4 * df)
        slope = 0.8832 - 0.2368 * t + (1.208 * t - 1.214) / df

    def gap(q: float) -> float:
        return range_chances(np.array([q]), means, df)[0] - p

    earlier = t * (slope * math.log(means - 1) + 1.4142)
    earlier_gap = gap(earlier)
    later = earlier - 1 if earlier_gap > 0 and earlier > 1 else earlier + 1
    for _ in range(50):
        if (later_gap := gap(later)) == earlier_gap:
            break
        change = later_gap * (later - earlier) / (later_gap - earlier_gap)
        earlier, earlier_gap, later = later, later_gap, max(later - change, 0)
        if abs(change) < 1e-4:
            return later
    return math.nan
