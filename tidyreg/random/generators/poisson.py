"""Poisson draws.

Algorithm PD of Ahrens and Dieter (1982), ACM Transactions on Mathematical Software 8, 163-179,
whose letters are used here. From a mean of 10 it rounds a normal draw down and corrects the result.
"""

import math
from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats
from tidyreg.random.arithmetic import polynomial
from tidyreg.random.generators.counts import search, small_and_large
from tidyreg.random.generators.exponential import exponential
from tidyreg.random.generators.normal import normal, normal_at_each
from tidyreg.random.stream import Integers, stream

_A = (0.125006, -0.1384794, 0.1421878, -0.1661269, 0.2000118, -0.2500068, 0.3333333, -0.5)


def poissons(n: int, mu: Any) -> Floats:
    large = mu >= 10
    if large is True:
        return stream.repeat(_large, _large_at_each, n, mu)
    return small_and_large(n, large, _invert, _large, mu)


def _invert(uniforms: Floats, mu: Any) -> Floats:
    return search(uniforms, np.exp(-mu), lambda k: mu / k)


def _large(mu: float) -> float:
    s = math.sqrt(mu)
    k = (mu + s * normal()) // 1
    if k >= (mu - 1.1484) // 1:
        return k
    if k >= 0:
        u = stream.uniform()
        if _squeezed(u, mu, k):
            return k
        px, py, fx, fy = _masses(k, mu, s)
        if fy - u * fy <= py * math.exp(px - fx):
            return k
    while True:
        e = exponential()
        u = 2 * stream.uniform() - 1
        t = 1.8 + math.copysign(e, u)
        if t > -0.6744:
            k = (mu + s * t) // 1
            px, py, fx, fy = _masses(k, mu, s)
            if 0.1069 / mu * abs(u) <= py * math.exp(px + e) - fy * math.exp(fx + e):
                return k


def _large_at_each(uniforms: Floats, mu: float) -> tuple[Floats, Integers]:
    k = np.floor(mu + math.sqrt(mu) * normal_at_each(uniforms))
    squeezed = (k >= 0) & _squeezed(np.roll(uniforms, -2), mu, k)
    return k, np.where(k >= (mu - 1.1484) // 1, 2, 3 * squeezed)


def _squeezed(u: Any, mu: float, k: Any) -> Any:
    return 6 * mu * mu * u >= (mu - k) * (mu - k) * (mu - k)


def _masses(k: float, mu: float, s: float) -> tuple[float, float, float, float]:
    """The Poisson mass at k as `py * exp(px)`, and the rounded normal's as `fy * exp(fx)`."""
    if k < 10:
        px, py = -mu, mu**k / math.factorial(int(k))
    else:
        delta, v = 1 / (12 * k), (mu - k) / k
        px = k * v * v * polynomial(_A, v) if abs(v) <= 0.25 else k * math.log(1 + v) - (mu - k)
        px, py = px - (delta - 4.8 * delta**3), 1 / math.sqrt(math.tau * k)
    b1 = 1 / (24 * mu)
    b2 = 0.3 * b1 * b1
    c3 = b1 * b2 / 7
    c = (c3, b2 - 15 * c3, b1 - 6 * b2 + 45 * c3, 1 - b1 + 3 * b2 - 15 * c3)
    square = ((0.5 - (mu - k)) / s) ** 2
    return px, py, -0.5 * square, polynomial(c, square) / (math.sqrt(math.tau) * s)
