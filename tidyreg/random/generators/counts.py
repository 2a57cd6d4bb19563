"""What Poisson and binomial draws share: a small mean takes one uniform and inverts it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats
from tidyreg.errors import UnsupportedError
from tidyreg.random.stream import BLOCK, stream

_LAST_COUNT = 111


def search(uniforms: Floats, mass: Any, ratio: Callable[[int], Any]) -> Floats:
    """The count at which the summed masses pass each uniform.

    `mass` is the probability of 0, and `ratio(k)` that of k over that of k - 1.
    """
    counts = np.zeros(len(uniforms), np.uint8)
    total = mass
    for k in range(1, _LAST_COUNT + 2):
        beyond = uniforms >= total
        if not np.count_nonzero(beyond):
            return counts.astype(float)
        counts += beyond.view(np.uint8)
        mass = mass * ratio(k)
        total = total + mass
    raise UnsupportedError(
        "This draw falls in the rounding error of a very large size, where R's result is not "
        "reproduced. Use another seed, or rpois()."
    )


def small_and_large(
    n: int,
    large: Any,
    invert: Callable[..., Floats],
    draw: Callable[..., float],
    *parameters: Any,
) -> Floats:
    """n counts in order: `draw(*parameters)` where `large`, else `invert(uniform, *parameters)`."""
    result = np.empty(n)
    small: Any = slice(None)
    if np.count_nonzero(large):
        small, places = ~large, np.flatnonzero(large)
        columns = [np.broadcast_to(x, n)[places].tolist() for x in parameters]
        done = 0
        for place, *values in zip(places.tolist(), *columns, strict=True):
            if done < place:
                result[done:place] = stream.uniforms(place - done)
            result[place], done = draw(*values), place + 1
        result[done:] = stream.uniforms(n - done)
    else:
        result[:] = stream.uniforms(n)
    uniforms = result[small]
    parameters = tuple(x if isinstance(x, float) else x[small] for x in parameters)
    for start in range(0, len(uniforms), BLOCK):
        block = slice(start, start + BLOCK)
        own = [x if isinstance(x, float) else x[block] for x in parameters]
        uniforms[block] = invert(uniforms[block], *own)
    result[small] = uniforms
    return result
