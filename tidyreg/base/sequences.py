"""Regular sequences and repetition."""

import math
import sys
from typing import Any

import numpy as np

from tidyreg.base.frames import is_frame
from tidyreg.base.vectors import Positions, Vector, as_vector, kind, numeric, recycle
from tidyreg.errors import ArgumentError, LimitError

MAX_LENGTH = 1_000_000_000
_MAX_INTEGER = 2**31 - 1


def seq(
    from_: Any = None,
    to: Any = None,
    by: Any = None,
    length_out: Any = None,
    along_with: Any = None,
) -> Vector:
    """R's `seq`: an array of evenly spaced numbers that includes its end.

    Give up to three of `from_`, `to`, `by` and `length_out`; `along_with` takes the length from a
    vector. `seq(n)` counts from 1 to n. The result holds integers if it counts whole numbers, or
    if every number given is an int, as with R's `2L`.

    >>> seq(2, 5)
    array([2, 3, 4, 5])
    >>> seq(0, 1, by=0.25)
    array([0.  , 0.25, 0.5 , 0.75, 1.  ])
    """
    if along_with is not None:
        length_out = _length(along_with)
    if to is None and by is None and length_out is None and from_ is not None:
        if _length(from_) != 1 or kind(as_vector(from_)) not in ("double", "integer"):
            return np.arange(1, _length(from_) + 1)
        from_, to = 1, from_
    given = {"from_": from_, "to": to, "by": by}
    start, end, step = (None if v is None else one_number(v, name) for name, v in given.items())
    if length_out is not None:
        return _of_length(start, end, step, one_number(length_out, "length_out"))
    start, end = 1.0 if start is None else start, 1.0 if end is None else end
    if step is None:
        steps = _counting(abs(end - start) + 1 + float(np.finfo(np.float32).eps))
        whole = start == int(start) and max(abs(start), abs(end)) <= _MAX_INTEGER
        return (int(start) if whole else start) + (steps if start <= end else -steps)
    return _by_step(start, end, step)


def _length(value: Any) -> int:
    return value.shape[1] if is_frame(value) else len(as_vector(value))


def one_number(value: Any, name: str) -> Any:
    """One finite number as a Python int or float."""
    vector = as_vector(value, name)
    if len(vector) != 1 or not math.isfinite(numeric(vector, name)[0]):
        raise ArgumentError(f"{name} must be one finite number; not {value!r:.60}.")
    return float(vector[0]) if kind(vector) == "double" else int(vector[0])


def _counting(length: float) -> Positions:
    return np.arange(_within_limit(length))


def _within_limit(length: float) -> int:
    if length > MAX_LENGTH:
        raise LimitError(f"A length of {length:.3g} is over the limit of {MAX_LENGTH:,}.")
    return int(length)


def _by_step(start: float, end: float, step: float) -> Vector:
    span = end - start
    if span == 0:
        return np.array([start])
    if step == 0 or span / step < 0:
        raise ArgumentError(f"wrong sign in 'by' argument: {step} leads from {start} not to {end}.")
    if abs(span) / max(abs(start), abs(end)) < 100 * sys.float_info.epsilon:
        return np.array([start])
    if isinstance(span + step, int):
        return start + _counting(span / step + 1) * step
    values = start + _counting(span / step + 1e-10 + 1) * float(step)
    return np.minimum(values, end) if step > 0 else np.maximum(values, end)


def _of_length(start: Any, end: Any, step: Any, length: float) -> Vector:
    if length < 0:
        raise ArgumentError(f"length_out must not be negative; not {length}.")
    steps = _counting(math.ceil(length))
    if not length or start is end is step is None:
        return steps + 1
    stride = type(length)(1) if step is None else step
    if start is None and end is not None:
        return end - steps[::-1] * stride
    if end is None:
        return (1.0 if start is None else start) + steps * stride
    if step is not None:
        raise ArgumentError("too many arguments: give three of from_, to, by and length_out.")
    gaps = max(len(steps) - 1, 1)
    if isinstance(end - start, int) and (end - start) % gaps == 0:
        return start + steps * ((end - start) // gaps)
    values = start + steps * ((end - start) / gaps)
    values[gaps:] = end
    return values


def rep(x: Any, times: Any = 1, length_out: Any = None, each: Any = 1) -> Vector:
    """R's `rep`: the vector repeated. A factor stays a factor.

    Each element is first repeated `each` times. The result is then recycled to `length_out`, or
    else repeated `times` times: as a whole for one number, element by element for several.

    >>> rep([1, 2], times=2, each=2)
    array([1, 1, 2, 2, 1, 1, 2, 2])
    >>> rep([1, 2], [3, 1])
    array([1, 1, 1, 2])
    """
    vector, run = as_vector(x), _counts(each, "each", 1)[0]
    _within_limit(len(vector) * float(run))
    vector = vector.repeat(run)
    if length_out is not None:
        length = _counts(length_out, "length_out", 1)[0]
        if length and not len(vector):
            raise ArgumentError(f"There is nothing to repeat to a length of {length}.")
        return recycle(vector, length)
    counts = _counts(times, "times", len(vector))
    if len(counts) != 1:
        return vector.repeat(counts)
    _within_limit(len(vector) * float(counts[0]))
    if isinstance(vector, np.ndarray):
        return np.tile(vector, counts[0])
    return vector[np.tile(np.arange(len(vector)), counts[0])]


def _counts(value: Any, name: str, length: int) -> Positions:
    counts = numeric(value, name)
    if len(counts) not in (1, length) or not (counts >= 0).all():
        wanted = "one count" if length == 1 else f"one count or {length} counts"
        raise ArgumentError(f"invalid '{name}' argument: give {wanted}, not {value!r:.60}.")
    _within_limit(counts.sum())
    return counts.astype(np.intp)
