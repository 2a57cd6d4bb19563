"""Positions with unequal probabilities, counted from 0, as R's `sample` picks them."""

from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError
from tidyreg.random.generators.positions import each_with_uniform
from tidyreg.random.stream import Integers, stream


def weighted(n: int, size: int, replace: bool, prob: Any) -> Integers:
    weights = numeric(prob, "prob")
    if len(weights) != n:
        raise ArgumentError(
            f"Incorrect number of probabilities: 'prob' has {len(weights)} for {n} items."
        )
    with np.errstate(all="ignore"):
        total = weights.cumsum()[-1:]  # Summed in order, which `sum` does not do.
    if (weights < 0).any() or not np.isfinite(total).all():
        raise ArgumentError("'prob' must have a finite sum and no missing or negative value.")
    positive, needed = np.count_nonzero(weights), 1 if replace else max(size, 1)
    if positive < needed:
        raise ArgumentError(
            f"Too few positive probabilities: 'prob' has {positive}, and this needs {needed}."
        )
    p = weights / total
    if replace and np.count_nonzero(n * p > 0.1) > 200:
        return _by_alias(p, size)
    order = _largest_first(p)
    if replace:
        return order[p[order].cumsum()[:-1].searchsorted(stream.uniforms(size))]
    return _one_by_one(p[order], order.tolist(), size)


def _one_by_one(p: Floats, items: list[int], size: int) -> Integers:
    picks, total = [], 1.0
    for u in stream.uniforms(size).tolist():
        at = p[: len(items) - 1].cumsum().searchsorted(total * u)
        total -= p[at]
        p[at : len(items) - 1] = p[at + 1 : len(items)]
        picks.append(items.pop(at))
    return np.array(picks, np.int64)


def _largest_first(p: Floats) -> Integers:
    """Positions by falling probability. Ties fall as heapsort leaves them, as they do in R."""
    order = np.argsort(-p)
    if np.diff(p[order]).all():
        return order
    keys, heap = p.tolist(), list(range(len(p)))

    def sink(item: int, place: int, end: int) -> None:
        while (child := 2 * place + 1) < end:
            if child + 1 < end and keys[heap[child + 1]] < keys[heap[child]]:
                child += 1
            if keys[item] <= keys[heap[child]]:
                break
            heap[place], place = heap[child], child
        heap[place] = item

    for place in reversed(range(len(heap) // 2)):
        sink(heap[place], place, len(heap))
    for end in reversed(range(1, len(heap))):
        item, heap[end] = heap[end], heap[0]
        sink(item, 0, end)
    return np.array(heap)


def _by_alias(p: Floats, size: int) -> Integers:
    """Walker's method: n equal cells, each shared by its own item and at most one other."""
    n = len(p)
    short = n * p < 1
    share, alias = (n * p).tolist(), list(range(n))
    # Each short cell is topped up by the last full one, which may then be short itself.
    waiting, full = np.flatnonzero(short).tolist(), np.flatnonzero(~short).tolist()
    for cell in waiting:
        if not full:
            break
        alias[cell] = donor = full[-1]
        share[donor] += share[cell] - 1
        if share[donor] < 1:
            waiting.append(full.pop())
    cells, u = each_with_uniform(n, size)
    return np.where(u < np.take(share, cells), cells, np.take(alias, cells))
