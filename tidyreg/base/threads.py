"""Keep BLAS to one thread where more cannot pay.

A product with a few columns is bound by memory, and takes less time than waking another thread.
On a busy machine that wait made fits ten times slower.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats

_SHORT = 10_000
_NARROW = 64

_lock = threading.Lock()
_holders: set[object] = set()
_limit = ExitStack()


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def few_threads(rows: int, width: int) -> Iterator[None]:
    """For a matrix of that shape. The limit is the whole process's: the last one out lifts it."""
    if rows <= _SHORT or width > _NARROW:
        yield
        return
    with _lock:
        if not _holders:
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _holders.add(holder := object())
    try:
        yield
    finally:
        with _lock:
            _holders.remove(holder)
            if not _holders:
                _limit.close()


def dot(x: Floats, y: Floats) -> float:
    """The inner product of two vectors, with no warning if it overflows."""
    return float(np.vdot(x, y) if len(x) <= _SHORT else np.einsum("i,i", x, y))
