"""Standard exponential draws.

Algorithm SA of Ahrens and Dieter (1972), Communications of the ACM 15, 873-882. The leading zero
bits of a uniform count multiples of log 2, and its other bits say how many more uniforms to take
the least of.
"""

import math
from bisect import bisect_left
from itertools import accumulate

import numpy as np

from tidyreg.base.vectors import Floats
from tidyreg.random.stream import Integers, stream

_LOG_2 = math.log(2)
_MULTIPLES = list(accumulate([_LOG_2] * 40, initial=0.0))
# The sums of log(2)^i / i! up to i = 1, ..., 16, each found from what it lacks of 1.
_SUMS = [1 - math.fsum(_LOG_2**i / math.factorial(i) for i in range(k, 30)) for k in range(2, 18)]
_JUST_BELOW = 1 - 2.0**-53  # Puts a power of two with the numbers below it.


def exponentials(n: int) -> Floats:
    return stream.repeat(exponential, exponential_at_each, n)


def exponential() -> float:
    u = stream.uniform()
    zeros = -math.frexp(u * _JUST_BELOW)[1]
    rest = math.ldexp(u, zeros + 1) - 1
    if more := bisect_left(_SUMS, rest):
        rest = min([stream.uniform() for _ in range(more + 1)]) * _LOG_2
    return _MULTIPLES[zeros] + rest


def exponential_at_each(uniforms: Floats) -> tuple[Floats, Integers]:
    """A shortcut that settles every draw."""
    zeros = -np.frexp(uniforms * _JUST_BELOW)[1]
    rest = np.ldexp(uniforms, zeros + 1) - 1
    uses = np.ones(len(uniforms), np.int64)
    at = np.flatnonzero(rest > _SUMS[0])
    bits, least = rest[at], uniforms.take(at + 1, mode="wrap")
    for taken, limit in enumerate(_SUMS[1:], 2):
        least = np.minimum(least, uniforms.take(at + taken, mode="wrap"))
        rest[at], uses[at] = least * _LOG_2, taken + 1
        more = np.flatnonzero(bits > limit)
        if not len(more):
            break
        at, bits, least = at[more], bits[more], least[more]
    return np.take(_MULTIPLES, zeros) + rest, uses
