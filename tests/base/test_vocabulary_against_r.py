"""Seeded random calls of the base vocabulary give R's values, types, levels and errors."""

import math
import random

import numpy as np
import pandas as pd
import pytest

from tests.oracle import needs_r
from tests.twins import disagreements, some
from tidyreg.base.vectors import as_vector, kind

R_DESCRIBE = """function(x) Filter(Negate(is.null), list(
  kind = if (is.factor(x)) "factor" else typeof(x), values = as.vector(x), levels = levels(x),
  ordered = is.ordered(x), names = if (length(x)) names(x)
))"""


def describe(value):
    vector = as_vector(np.ravel(value, order="F") if np.ndim(value) == 2 else value)
    found = {"kind": kind(vector), "values": np.asarray(vector), "ordered": False}
    if isinstance(value, pd.Categorical):
        found |= {"levels": np.array(value.categories, object), "ordered": value.ordered}
    if isinstance(value, pd.Series):
        found["names"] = np.array(value.index, object)
    return found


def numbers(rng, length, missing=0.0):
    size, digits = 10.0 ** rng.choice([-6, -2, 0, 0, 1, 3, 5]), rng.choice([0, 1, 12])
    values = [round(rng.gauss(1, 3), digits) * size for _ in range(length)]
    return [math.nan if rng.random() < missing else value for value in values]


def categories(rng, length):
    pool = rng.choice(
        [["b", "A", "a", "B", "é", "10", "9"], [10, 9, -1, 0], [0.1 + 0.2, 0.3, 1e5, 2.5, 1e-4]]
    )
    return [pool[0], *rng.choices([*pool, None], k=length - 1)], pool


def a_factor(rng, length):
    levels = rng.sample("abcde", 4)
    return pd.Categorical(rng.choices([*levels[1:], None], k=length), levels, rng.random() < 0.2)


def factors(rng):
    x, pool = categories(rng, 8)
    levels, flag = rng.sample(pool[1:], 3), rng.random() < 0.5
    yield (
        "factor",
        {"x": x} | some(rng, 0.3, exclude=pool[-1] if None not in x else [None], labels="L"),
    )
    yield "factor", {"x": x, "levels": levels} | some(rng, labels=rng.choices("xyz", k=3))
    yield "factor", {"x": a_factor(rng, 4)} | some(rng, ordered=flag, levels=["c", "a", "z"])
    yield "factor", {"x": [True, flag, None]} | some(rng, levels=[1, 0])
    yield "ordered", {"x": x}
    yield "as_factor", {"x": a_factor(rng, 3)}
    yield "droplevels", {"x": a_factor(rng, 3)}
    yield "relevel", {"x": a_factor(rng, 5), "ref": rng.choice(["a", "b", 2.0, 4, 5])}
    scores = {"X": [float(rng.randint(0, 3)) for _ in range(9)]}
    yield "reorder", {"x": a_factor(rng, 9)} | scores | some(rng, decreasing=True, order=flag)


def cuts(rng):
    x = numbers(rng, rng.choice([1, 2, 12]), 0.1)
    points = [*rng.sample(x, len(x) // 3), *rng.sample([-math.inf, math.inf, 0.0, 1000.5, 1e5], 3)]
    arguments = some(
        rng, include_lowest=True, right=False, dig_lab=rng.randint(1, 14), ordered_result=True
    )
    for breaks in (float(rng.randint(2, 7)), points):
        yield "cut", {"x": x, "breaks": breaks} | arguments | some(rng, 0.15, labels=False)
    yield "cut", {"x": x, "breaks": 3, "labels": rng.choices("abc", k=3)} | arguments


def sequences(rng):
    def number():
        return rng.choice(
            [rng.randint(-5, 12), float(rng.randint(-5, 12)), rng.randint(-9, 30) / 10]
        )

    start, length = number(), rng.choice([int, float])(rng.randint(0, 7))
    yield "seq", {"from_": start} | some(rng, 0.8, to=number())
    end = number()
    yield "seq", {"from_": start, "to": end, "by": abs(number()) * (1 if end > start else -1)}
    given = rng.sample(["from_", "to", "by"], rng.randint(0, 2))
    size = rng.choice([{"length_out": length}, {"along_with": [0.5] * int(length)}])
    yield "seq", {name: number() for name in given} | size
    x = rng.choice([[1.5, 2.0], [1, 2, 3], ["a", None], a_factor(rng, 2)])
    times = rng.choice([0, 2, 2.9, [rng.randint(0, 3) for _ in x]])
    yield "rep", {"x": x} | some(rng, times=times) | some(rng, 0.3, each=2, length_out=length)


def summaries(rng):
    x = numbers(rng, rng.choice([0, 1, 2, 5, 10, 20, 33]), rng.choice([0, 0, 0.2]))
    x += [math.inf] * (rng.random() < 0.1)
    arguments = {"x": x} | some(rng, 0.8, na_rm=True)
    yield from ((name, arguments) for name in ("median", "sd", "var"))
    yield "mean", arguments | some(rng, trim=rng.choice([0.1, 0.25, 0.5]))
    yield "weighted_mean", arguments | {"w": [float(rng.randint(0, 3)) for _ in x]}
    yield "IQR", arguments | {"type": rng.randint(1, 9)}
    steps = rng.choice([3, 7, 10, 20, 100])
    grids = [i / steps for i in range(steps + 1)], [i * (1 / steps) for i in range(steps)]
    for probs in (*grids, [rng.random() ** 9, math.nan]):
        yield "quantile", arguments | {"probs": probs, "type": rng.randint(1, 9)}
    frame = pd.DataFrame({name: numbers(rng, 6, 0.1) for name in "ab"})
    choices = [True, False, [2.0, -3.0]]
    yield "scale", {"x": frame, "center": rng.choice(choices), "scale": rng.choice(choices)}


@needs_r
@pytest.mark.parametrize("make", [factors, cuts, sequences, summaries])
def test_random_calls(make):
    rng = random.Random(1)
    calls = [call for _ in range(100) for call in make(rng)]
    assert disagreements(calls, describe, R_DESCRIBE) == []
