"""Standard normal draws by inversion.

Two uniforms make one probability, and its quantile is that of Wichura (1988), Algorithm AS 241,
Applied Statistics 37, 477-484. Python's `statistics` has the same algorithm for single numbers.
"""

from statistics import NormalDist
from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats
from tidyreg.random.arithmetic import log, polynomial
from tidyreg.random.stream import in_blocks, stream

_SPLIT = 2.0**27
_WORTH_ARRAYS = 250
_quantile = NormalDist().inv_cdf

# Numerators and denominators of Wichura's three rational functions.
# fmt: off
_CENTRE = (
    (2509.0809287301227, 33430.57558358813, 67265.7709270087, 45921.95393154987,
     13731.69376550946, 1971.5909503065513, 133.14166789178438, 3.3871328727963665),
    (5226.495278852854, 28729.085735721943, 39307.89580009271, 21213.794301586597,
     5394.196021424751, 687.1870074920579, 42.31333070160091, 1.0),
)
_TAIL = (
    (0.0007745450142783414, 0.022723844989269184, 0.2417807251774506, 1.2704582524523684,
     3.6478483247632045, 5.769497221460691, 4.630337846156546, 1.4234371107496835),
    (1.0507500716444169e-09, 0.0005475938084995345, 0.015198666563616457, 0.14810397642748008,
     0.6897673349851, 1.6763848301838038, 2.053191626637759, 1.0),
)
_FAR_TAIL = (
    (2.0103343992922881e-07, 2.7115555687434876e-05, 0.0012426609473880784, 0.026532189526576124,
     0.29656057182850487, 1.7848265399172913, 5.463784911164114, 6.657904643501103),
    (2.0442631033899397e-15, 1.421511758316446e-07, 1.8463183175100548e-05, 0.0007868691311456133,
     0.014875361290850615, 0.1369298809227358, 0.599832206555888, 1.0),
)
# fmt: on


def normal() -> float:
    return _quantile(((_SPLIT * stream.uniform()) // 1 + stream.uniform()) / _SPLIT)


def normals(n: int) -> Floats:
    return in_blocks(n, lambda size: _from_pairs(*stream.uniforms(2 * size).reshape(size, 2).T))


def normal_at_each(uniforms: Floats) -> Floats:
    """The draw that would start at each place."""
    return _from_pairs(uniforms, np.roll(uniforms, -1))


def _from_pairs(coarse: Floats, fine: Floats) -> Floats:
    p = (np.floor(_SPLIT * coarse) + fine) / _SPLIT
    if len(p) < _WORTH_ARRAYS:
        return np.fromiter(map(_quantile, p.tolist()), float, len(p))
    q = p - 0.5
    z = _rational(_CENTRE, 0.180625 - q * q, q)
    tails = np.flatnonzero(np.abs(q) > 0.425)
    p = p[tails]
    r = np.sqrt(-log(np.minimum(p, 1 - p)))
    size = _rational(_TAIL, r - 1.6)
    if (far := r > 5).any():
        size[far] = _rational(_FAR_TAIL, r[far] - 5)
    z[tails] = np.copysign(size, q[tails])
    return z


def _rational(coefficients: tuple[Any, Any], x: Floats, factor: Any = 1.0) -> Floats:
    return factor * polynomial(coefficients[0], x) / polynomial(coefficients[1], x)
