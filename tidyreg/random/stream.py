"""The one stream of uniform numbers that every random function reads, as in R."""

from collections.abc import Callable
from itertools import starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tidyreg.base.arguments import match_arg
from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, UnsupportedError, warn

INTEGER_MAX = 2**31 - 1
BLOCK = 16384
"""Draws that are worked on at once: few enough to stay in the processor's cache."""

Integers = NDArray[np.int64]
Shortcut = Callable[..., tuple[Floats, Integers]]
"""For each place in a run of uniforms, the draw that would start there and the uniforms it uses.

A use of 0 leaves the draw to the full algorithm. The run is read as a ring, and what is said
about its last `_MARGIN` places is ignored.
"""

_MARGIN = 40
_WORTH_A_SHORTCUT = 200

# R steps `seed -> 69069 * seed + 1` modulo 2^32, and the twister's state is steps 52 to 675.
_POWERS = np.cumprod([1] + [69069] * 675, dtype=np.uint32)
_MULTIPLIERS, _INCREMENTS = _POWERS[52:], np.cumsum(_POWERS, dtype=np.uint32)[51:-1]


class Stream:
    """Mersenne Twister uniforms with look-ahead.

    Looking ahead lets a rejection sampler work on whole arrays and still use up exactly the
    numbers that R's one-at-a-time loop does.
    """

    def __init__(self) -> None:
        self.rounding = False  # Whether sample() works as it did before R 3.6.
        self._twister = np.random.MT19937()
        self.restart(None)

    def restart(self, key: NDArray[np.uint32] | None, position: int = 624) -> None:
        """Go to a state of the twister, or without one to an unpredictable state."""
        words = (np.random.SeedSequence().generate_state(624) if key is None else key).tolist()
        state: Any = {"bit_generator": "MT19937", "state": {"key": words, "pos": position}}
        self._twister.state = state
        self._buffer = np.empty(0)
        self._at = self._dropped = 0

    def save(self) -> dict[str, Any]:
        """Where the stream stands, for `restore`. Like R's `.Random.seed`."""
        return vars(self) | {"_twister": self._twister.state}

    def restore(self, saved: dict[str, Any]) -> None:
        self._twister.state = saved["_twister"]
        vars(self).update(saved, _twister=self._twister)

    def peek(self, n: int) -> Floats:
        """The next n uniforms, which stay in the stream. Never write into them."""
        left = len(self._buffer) - self._at
        if n > left:
            buffer = np.empty(max(n, 1024))
            buffer[:left] = self._buffer[self._at :]
            fresh = buffer[left:]
            np.multiply(self._twister.random_raw(len(fresh)).view(np.int64), 2.0**-32, out=fresh)
            fresh[fresh == 0] = 0.5 * 2.328306437080797e-10  # R never gives 0.
            self._buffer, self._dropped, self._at = buffer, self._dropped + self._at, 0
        return self._buffer[self._at : self._at + n]

    def skip(self, n: int) -> None:
        """Use up n of the uniforms that `peek` has shown."""
        self._at += n

    def uniforms(self, n: int) -> Floats:
        ahead = self.peek(n)
        self._at += n
        return ahead

    def uniform(self) -> float:
        if self._at == len(self._buffer):
            self.peek(1)
        self._at += 1
        return self._buffer.item(self._at - 1)

    def repeat(
        self, draw: Callable[..., Any], shortcut: Shortcut, n: int, *parameters: Any
    ) -> Floats:
        """`draw(*parameters)` n times, where each parameter is a float or n of them.

        `shortcut(uniforms, *parameters)` finds most of the same values faster.
        """
        if n < _WORTH_A_SHORTCUT or np.ndarray in map(type, parameters):
            columns = [[x] * n if isinstance(x, float) else x.tolist() for x in parameters]
            rows = zip(*columns, strict=True) if columns else [()] * n
            return np.fromiter(starmap(draw, rows), float, n)
        blocks = []
        while n:
            values, uses = shortcut(self.peek(3 * min(n, BLOCK) + 2 * _MARGIN), *parameters)
            blocks.append(self._follow(n, values, uses, lambda: draw(*parameters)))
            n -= len(blocks[-1])
        return np.concatenate(blocks)

    def _follow(self, n: int, values: Floats, uses: Integers, draw: Callable[[], float]) -> Floats:
        """Up to n draws, each starting where the one before it ended."""
        steps, end = uses.astype(np.uint8).tobytes(), len(uses) - _MARGIN
        origin, at, starts = self._dropped + self._at, 0, []
        for _ in range(n):
            if at >= end:
                break
            starts.append(at)
            if step := steps[at]:
                at += step
            else:
                self._at = origin + at - self._dropped
                values[at] = draw()
                at = self._dropped + self._at - origin
        self._at = origin + at - self._dropped
        return values[np.fromiter(starts, np.intp, len(starts))]


stream = Stream()


def in_blocks(n: int, draw: Callable[[int], Floats]) -> Floats:
    """`draw(n)`, a `BLOCK` at a time."""
    if n <= BLOCK:
        return draw(n)
    result = np.empty(n)
    for start in range(0, n, BLOCK):
        result[start : start + BLOCK] = draw(min(BLOCK, n - start))
    return result


def set_seed(
    seed: float | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Start the random numbers where R's `set.seed` starts them.

    A `seed` of None makes them unpredictable again. `kind` and `normal_kind` can only name R's
    defaults. `sample_kind="Rounding"` makes `sample` work as it did before R 3.6, until
    `sample_kind="Rejection"` is given. The generators of numpy and Python are left alone.

    Examples
    --------
    >>> set_seed(1)
    >>> runif(3)
    array([0.26550866, 0.3721239 , 0.57285336])
    """
    if seed is not None and abs(seed := int(one_number(seed, "seed"))) > INTEGER_MAX:
        raise ArgumentError(f"seed must lie within ±{INTEGER_MAX}; not {seed}.")
    for name, value, only in (
        ("kind", kind, "Mersenne-Twister"),
        ("normal_kind", normal_kind, "Inversion"),
    ):
        if value not in (None, "default") and not (value and only.startswith(str(value))):
            raise UnsupportedError(f"{name}={value!r} is not supported; only {only!r} is.")
    if sample_kind is not None:
        chosen = match_arg("sample_kind", sample_kind, ("Rejection", "Rounding", "default"))
        stream.rounding = chosen == "Rounding"
        if stream.rounding:
            warn("non-uniform 'Rounding' sampler used")
    if seed is None:
        stream.restart(None)
    else:
        stream.restart(_MULTIPLIERS * np.uint32(seed % 2**32) + _INCREMENTS)
