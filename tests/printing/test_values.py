"""Vectors, matrices, frames and their summaries print as in live R, on random values."""

import re
from functools import partial

import numpy as np
import pandas as pd
import pytest

from tests.oracle import needs_r
from tests.printing.against_r import (
    agree,
    column,
    doubles,
    frame,
    pick,
    r_code,
    some_options,
    words,
)
from tidyreg import as_tibble, format_, summary, table
from tidyreg.printing.glimpses import glimpse_lines
from tidyreg.printing.render import render
from tidyreg.printing.structure import structure_lines


def vector(rng):
    x = column(rng, rng.integers(1, 30))
    return f"print({r_code(x)})", partial(render, x.array)


def named_vector(rng):
    x = column(rng, rng.integers(1, 15))
    x.index = words(rng, len(x))
    return f"print(setNames({r_code(x)}, {r_code(x.index)}))", partial(render, x)


def matrix(rng):
    shape = tuple(rng.integers(1, 12, 2))
    x = column(rng, np.prod(shape), "ddilc")
    values = x.to_numpy().reshape(shape, order="F")
    return f"print(matrix({r_code(x)}, {shape[0]}))", partial(render, values)


def counts(rng):
    data = frame(rng, 30, rng.integers(1, 4), "fl")
    code = f"print(table({r_code(data)}, useNA = 'ifany'))"
    return code, partial(render, table(data, useNA="ifany"))


def data_frame(rng):
    data = frame(rng, rng.integers(1, 6), rng.integers(1, 9))
    return f"print({r_code(data)})", partial(render, data)


def tibble_numbers(rng):
    data = pd.DataFrame({name: doubles(rng, 4) for name in "abc"})
    return f"print(tibble::as_tibble({r_code(data)}))", partial(render, as_tibble(data))


def tibble_layout(rng):
    data = frame(rng, pick(rng, [1, 2, 3, 10, 21]), pick(rng, [1, 3, 5, 8, 12, 30]))
    return f"print(tibble::as_tibble({r_code(data)}))", partial(render, as_tibble(data))


def tibble_with_arguments(rng):
    data = frame(rng, 4, rng.integers(1, 14))
    n, width = pick(rng, [0, 2, 3, 9]), pick(rng, [40, 100, 150, 250, np.inf])
    code = f"print(tibble::as_tibble({r_code(data)}), n = {n}, width = {str(width).title()})"
    return code, partial(render, as_tibble(data), n=n, width=width)


def formatted(rng):
    x = column(rng, rng.integers(1, 5), "ddddiilcfD")
    choices = {
        "digits": [2, 4, 10],
        "nsmall": [1, 2],
        "big_mark": [","],
        "width": [6, 12],
        "scientific": [True, False],
        "trim": [True],
        "justify": ["right", "centre", "none"],
    }
    chosen = {name: pick(rng, values) for name, values in choices.items() if rng.random() < 0.3}
    spelt = "".join(f", {name.replace('_', '.')} = {r_code(v)}" for name, v in chosen.items())
    return f"print(format({r_code(x)}{spelt}))", lambda: render(format_(x.array, **chosen))


def glimpse(rng):
    data = frame(rng, rng.integers(1, 45), rng.integers(1, 4))
    return f"pillar::glimpse({r_code(data)})", partial(glimpse_lines, data)


def structure_of_frame(rng):
    data = frame(rng, rng.integers(1, 14), rng.integers(1, 4))
    if rng.random() < 0.3:
        return f"str(tibble::as_tibble({r_code(data)}))", partial(structure_lines, as_tibble(data))
    return f"str({r_code(data)})", partial(structure_lines, data)


def structure_of_vector(rng):
    x = column(rng, rng.integers(1, 25))
    return f"str({r_code(x)})", partial(structure_lines, x)


def summary_of_frame(rng):
    data = frame(rng, rng.integers(1, 20), rng.integers(1, 5))
    for name in data.select_dtypes("category"):  # R centres a heading oddly over an escape.
        data[name] = data[name].cat.rename_categories(lambda level: re.sub(r"[\\\t]", "_", level))
    return f"print(summary({r_code(data)}))", lambda: repr(summary(data))


def summary_of_vector(rng):
    x = column(rng, rng.integers(1, 20))
    return f"print(summary({r_code(x)}))", lambda: repr(summary(x))


COUNTS = {
    vector: 150,
    named_vector: 100,
    matrix: 60,
    counts: 40,
    data_frame: 80,
    tibble_numbers: 40,
    tibble_layout: 25,
    tibble_with_arguments: 15,
    formatted: 200,
    glimpse: 40,
    structure_of_frame: 80,
    structure_of_vector: 150,
    summary_of_frame: 80,
    summary_of_vector: 150,
}


@needs_r
@pytest.mark.parametrize("make", COUNTS, ids=lambda make: make.__name__)
def test_agrees_with_r(make):
    rng = np.random.default_rng(3)
    made = [make(rng) for _ in range(COUNTS[make])]
    agree([(code, some_options(rng), ours) for code, ours in made])
