"""Equally likely positions, counted from 0, as R's `sample` picks them.

A position below n is made of the leading 16 bits of one or more uniforms, cut to as many bits as
n - 1 has. One that is too large is thrown away.
"""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tidyreg.base.vectors import Flags, Floats
from tidyreg.errors import LimitError
from tidyreg.random.stream import BLOCK, INTEGER_MAX, Integers, stream

_HASHED_ABOVE = 10**7
_WORTH_ARRAYS = 256


def with_replacement(n: int, size: int) -> Integers:
    if stream.rounding:
        return (n * stream.uniforms(size)).astype(np.int64)
    bits = (n - 1).bit_length()
    result, done = np.empty(size, np.int64), 0
    while done < size:
        wanted = min(size - done, BLOCK)
        tries = _peek_tries(2 * wanted + 8, bits)
        found = _use(tries, tries < n, wanted, bits)
        result[done : done + len(found)] = found
        done += len(found)
    return result


def each_with_uniform(n: int, size: int) -> tuple[Integers, Floats]:
    """Positions with replacement, each followed by a uniform."""
    if stream.rounding:
        fractions, cells = np.modf(n * stream.uniforms(size))
        return cells.astype(np.int64), fractions
    bits = (n - 1).bit_length()
    width = _width(bits)
    positions, uniforms = [np.empty(0, np.int64)], [np.empty(0)]
    while size:
        ahead = stream.peek(min(size, BLOCK) * (2 * width + 1))
        tries = _tries(ahead, bits, stride=1)
        good, at, starts = (tries[:-1] < n).tolist(), 0, []
        while at < len(good) and size:
            if good[at]:
                starts.append(at)
                at, size = at + 1, size - 1
            at += width
        stream.skip(at)
        places = np.array(starts, np.intp)
        positions.append(tries[places])
        uniforms.append(ahead[places + width])
    return np.concatenate(positions), np.concatenate(uniforms)


def without_replacement(n: int, size: int) -> Integers:
    if size < 2:
        return with_replacement(n, size)
    if n > _HASHED_ABOVE and size <= n / 2:
        return _redrawing_repeats(n, size)
    if n > INTEGER_MAX:
        raise LimitError(f"Cannot shuffle {n:,} items; the limit is {INTEGER_MAX:,}.")
    from scipy.linalg.lapack import slaswp

    # R fills the gap that each pick leaves with the last item left. With the items in reverse
    # that is a sequence of row interchanges, which LAPACK applies. It only moves the bytes, so
    # integers can pass for floats.
    rows = np.empty(size, np.int32)
    _fill_below_falling_limits(rows, n)
    items = np.arange(n - 1, -1, -1, dtype=np.int32).view(np.float32).reshape(n, 1)
    items = slaswp(items, np.subtract(n - 1, rows, out=rows), overwrite_a=True)
    return items[:size, 0].view(np.int32).astype(np.int64)


def _redrawing_repeats(n: int, size: int) -> Integers:
    picked = np.empty(0, np.int64)
    while len(picked) < size:
        picked = pd.unique(np.concatenate([picked, with_replacement(n, size - len(picked))]))
    return picked


def _fill_below_falling_limits(picks: NDArray[np.int32], n: int) -> None:
    """Pick a position below n, then one below n - 1, and so on."""
    if stream.rounding:
        picks[:] = np.arange(n, n - len(picks), -1) * stream.uniforms(len(picks))
        return
    while len(picks) > _WORTH_ARRAYS:
        bits = (n - 1).bit_length()
        wanted = min(len(picks), n - 2 ** (bits - 1))  # After these the tries are narrower.
        tries = _peek_tries(min(2 * wanted + 8, 16 * math.isqrt(n)), bits)
        found = _use(tries, _under_falling_limit(tries, n), wanted, bits)
        picks[: len(found)] = found
        picks, n = picks[len(found) :], n - len(found)
    picks[:] = _last_few(n, n - len(picks))


def _under_falling_limit(tries: Integers, n: int) -> Flags:
    """Which tries lie below a limit that starts at n and falls by one with each that does."""
    good = tries < n - len(tries)
    doubtful = ((tries < n) ^ good).nonzero()[0]
    room = n - tries[doubtful] - good.nonzero()[0].searchsorted(doubtful)
    more: list[int] = []
    for place, spare in zip(doubtful.tolist(), room.tolist(), strict=True):
        if spare > len(more):
            more.append(place)
    good[more] = True
    return good


def _last_few(n: int, stop: int) -> list[int]:
    picks = []
    while n > stop:
        bits = (n - 1).bit_length()
        mask, used = 2**bits - 1, 0
        # Narrower tries are the same tries cut shorter, while they take as many uniforms.
        least = max(stop, 2 ** (bits // 16 * 16) // 2)
        for attempt in _peek_tries(2 * (n - stop), bits).tolist():
            used += 1
            if (pick := attempt & mask) < n:
                picks.append(pick)
                n -= 1
                if n == least:
                    break
                if n - 1 <= mask >> 1:
                    mask >>= 1
        stream.skip(used * _width(bits))
    return picks


def _peek_tries(count: int, bits: int) -> Integers:
    return _tries(stream.peek(count * _width(bits)), bits, stride=_width(bits))


def _use(tries: Integers, good: Flags, wanted: int, bits: int) -> Integers:
    """Up to `wanted` good tries. Those after the last of them stay in the stream."""
    places = good.nonzero()[0][:wanted]
    stream.skip(_width(bits) * (places.item(-1) + 1 if len(places) else len(tries)))
    return tries[places]


def _tries(uniforms: Floats, bits: int, stride: int) -> Integers:
    """The try that starts at every `stride`th uniform."""
    pieces: Any = (uniforms * 65536).astype(np.int32 if bits < 32 else np.int64)
    end = len(pieces) - _width(bits) + 1
    tries = pieces[:end:stride]
    for later in range(1, _width(bits)):
        tries = tries << 16 | pieces[later : end + later : stride]
    return tries & (2**bits - 1)


def _width(bits: int) -> int:
    """How many uniforms a try takes."""
    return bits // 16 + 1
