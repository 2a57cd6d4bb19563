"""Binomial draws.

Kachitvichyanukul and Schmeiser (1988), Communications of the ACM 31, 216-222, whose letters are
used here: inversion when the rarer outcome has a mean below 30, and otherwise Algorithm BTPE.
"""

import math
from bisect import bisect_left
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.vectors import Floats
from tidyreg.errors import UnsupportedError
from tidyreg.random.arithmetic import stirling_error
from tidyreg.random.generators.counts import search, small_and_large
from tidyreg.random.stream import INTEGER_MAX, in_blocks, stream

_WORTH_ARRAYS = 100


def binomials(n: int, size: Any, prob: Any) -> Floats:
    p = min(prob, 1 - prob) if isinstance(prob, float) else np.minimum(prob, 1 - prob)
    large = size * p >= 30
    if large is True:
        rarer = in_blocks(n, _hat(size, p).draws)
    else:
        rarer = small_and_large(n, large, _invert, lambda *law: _hat(*law).draw(), size, p)
    return np.where(prob > 0.5, size - rarer, rarer)


def _invert(uniforms: Floats, size: Any, p: Any) -> Floats:
    odds = p / (1 - p)
    return search(uniforms, _power(1 - p, size), lambda k: odds * (size + 1 - k) / k)


def _power(base: Any, exponent: Any) -> Any:
    """By repeated squaring, whose rounding shows in R's draws when the exponent is huge."""
    result = 1.0
    for _ in range(int(exponent if isinstance(exponent, float) else exponent.max()).bit_length()):
        exponent, odd = divmod(exponent, 2)
        result, base = result * (odd * base + (1 - odd)), base * base
    return result


class _Hat:
    """A triangle, two parallelograms and two exponential tails that cover the masses.

    Each of the four parts turns two uniforms into a point (x, v). The count is x cut to a whole
    number, and stands if the point lies under that count's mass, with the mode's mass as 1.
    """

    def __init__(self, n: float, p: float) -> None:
        self.n, self.p, q = n, p, 1 - p
        peak = n * p + p
        self.m = int(peak)
        self.p1 = p1 = int(2.195 * math.sqrt(n * p * q) - 4.6 * q) + 0.5
        self.xm = xm = self.m + 0.5
        self.c = c = 0.134 + 20.5 / (15.3 + self.m)
        left, right = (peak - (xm - p1)) / (peak - (xm - p1) * p), (xm + p1 - peak) / (xm + p1) / q
        self.left_rate, self.right_rate = left * (1 + left / 2), right * (1 + right / 2)
        self.p2 = p1 * (1 + 2 * c)
        self.p3 = self.p2 + c / self.left_rate
        self.p4 = self.p3 + c / self.right_rate
        self.masses: dict[int, float] = {}

    def _triangle(self, u: Any, v: Any) -> tuple[Any, Any]:
        return self.xm - self.p1 * v + u, 0.0

    def _parallelograms(self, u: Any, v: Any) -> tuple[Any, Any]:
        x = self.xm - self.p1 + (u - self.p1) / self.c
        return x, v * self.c + 1 - abs(self.xm - x) / self.p1

    def _left_tail(self, u: Any, v: Any) -> tuple[Any, Any]:
        return self.xm - self.p1 + np.log(v) / self.left_rate, v * (u - self.p2) * self.left_rate

    def _right_tail(self, u: Any, v: Any) -> tuple[Any, Any]:
        return self.xm + self.p1 - np.log(v) / self.right_rate, v * (u - self.p3) * self.right_rate

    _PARTS = (_triangle, _parallelograms, _left_tail, _right_tail)

    def draw(self) -> float:
        while True:
            u = stream.uniform() * self.p4
            part = self._PARTS[bisect_left((self.p1, self.p2, self.p3), u)]
            x, v = part(self, u, stream.uniform())
            if v == 0 or v <= self._mass(int(x)):
                return int(x)

    def draws(self, wanted: int) -> Floats:
        found = []
        while wanted >= _WORTH_ARRAYS:  # No more tries than draws, so none is left over.
            u, v = stream.uniforms(2 * wanted).reshape(wanted, 2).T
            u, x, height = u * self.p4, np.empty(wanted), np.empty(wanted)
            parts = (u > self.p1).view(np.int8) + (u > self.p2) + (u > self.p3)
            for number, part in enumerate(self._PARTS):
                at = np.flatnonzero(parts == number)
                x[at], height[at] = part(self, u[at], v[at])
            which, counts = pd.factorize(x.astype(np.int64))
            masses = np.array([self._mass(count) for count in counts.tolist()])
            found.append(counts[which.compress(height <= masses[which])])
            wanted -= len(found[-1])
        return np.concatenate([*found, [self.draw() for _ in range(wanted)]], dtype=float)

    def _mass(self, y: int) -> float:
        if y not in self.masses:
            self.masses[y] = _relative_mass(y, self.n, self.p, self.m)
        return self.masses[y]


_hat = lru_cache(maxsize=8)(_Hat)


def _relative_mass(y: int, n: float, p: float, m: int) -> float:
    """The mass at y over that at the mode m, as the published acceptance test sees it."""
    if not 0 <= y <= n:
        return 0.0
    k, q = abs(y - m), 1 - p
    variance = n * p * q
    if k <= 20 or k >= variance / 2 - 1:
        steps = math.prod([p / q * (n + 1 - i) / i for i in range(min(y, m) + 1, max(y, m) + 1)])
        return steps if y > m else 1 / steps
    if k * k > INTEGER_MAX:
        raise UnsupportedError(
            f"rbinom() with size {n:.0f} is too widely spread to reproduce R, whose own draws go "
            "wrong more than 46,340 from the mode. Use rnorm()."
        )
    centre = -k * k / (2 * variance)
    slack = k / variance * ((k * (k / 3 + 0.625) + 1 / 6) / variance + 0.5)
    x1, f1, z, w = y + 1, m + 1, n + 1 - m, n + 1 - y
    stirling = (
        (m + 0.5) * math.log(f1 / x1)
        + (n - m + 0.5) * math.log(z / w)
        + (y - m) * math.log(w * p / (x1 * q))
        # Exactness would subtract the terms in x1 and w. The paper adds them, and R follows it.
        + sum(map(stirling_error, (f1, z, x1, w)))
    )
    return math.exp(min(max(stirling, centre - slack), centre + slack))
