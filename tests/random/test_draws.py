"""What the random functions take and give back."""

import numpy as np
import pandas as pd
import pytest

from tidyreg import rbinom, rgamma, rnorm, rpois, rt, runif, sample, sample_int, set_seed
from tidyreg.errors import ArgumentError, DataError, LimitError, RWarning, UnsupportedError
from tidyreg.random.stream import stream


def test_draws_without_a_seed_differ():
    draws = []
    for _ in range(2):
        set_seed(1)
        set_seed(None)
        draws.append(runif(4).tolist())
    assert draws[0] != draws[1]


def test_a_saved_stream_can_be_restored_more_than_once():
    rnorm(3)
    saved = stream.save()
    first = runif(3000)
    for _ in range(2):
        set_seed(1)
        stream.restore(saved)
        runif(5)[:] = 0
        assert runif(2995).tolist() == first[5:].tolist()


def test_counts_are_integers():
    assert rbinom(2, 5, 0.5).dtype == rpois(0, 1).dtype == sample(3).dtype == np.int64
    with pytest.warns(RWarning, match="NAs produced"):
        assert rpois(2, [1, np.nan]).dtype == "Int64"


def test_sample_keeps_types():
    series = pd.Series([1, None, 3], index=[7, 8, 9], dtype="Int64", name="x")
    frame = pd.DataFrame({"a": [1], "b": ["x"], "c": [2.0]})
    ordered = pd.Categorical([3, 1, 2], categories=[3, 2, 1, 0], ordered=True)
    assert sample(series).dtype == "Int64"
    pd.testing.assert_frame_equal(sample(frame).sort_index(axis=1), frame)
    assert sample(ordered, 1).dtype == ordered.dtype
    assert sorted(sample(range(2, 9, 3))) == [2, 5, 8]
    assert sorted(sample([[1, 2], [3]])) == [[1, 2], [3]]
    assert len(sample([])) == len(sample_int(0)) == 0


def test_sample_leaves_its_arguments_alone():
    x, prob = np.arange(5.0), np.arange(1.0, 6)
    sample(x, prob=prob)
    assert x.tolist() == (prob - 1).tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: set_seed("a"), DataError, "seed"),
        (lambda: set_seed(2**31), ArgumentError, "seed"),
        (lambda: set_seed(np.nan), ArgumentError, "seed"),
        (lambda: set_seed(1, kind="L'Ecuyer-CMRG"), UnsupportedError, "Mersenne-Twister"),
        (lambda: set_seed(1, normal_kind="Box-Muller"), UnsupportedError, "Inversion"),
        (lambda: rnorm(-1), ArgumentError, "negative"),
        (lambda: rnorm(np.nan), ArgumentError, "finite"),
        (lambda: rnorm(1e12), LimitError, "limit"),
        (lambda: rnorm(2, "a"), DataError, "'mean'"),
        (lambda: rt(2, 3, ncp=1), UnsupportedError, "ncp"),
        (lambda: rgamma(1, 1, rate=2, scale=2), ArgumentError, "not both"),
        (lambda: rbinom(1, 3e9, 0.5), UnsupportedError, "size"),
        (lambda: rbinom(1000, 2e9, 0.5), UnsupportedError, "spread"),
        (lambda: sample([], 1, True), ArgumentError, "nothing"),
        (lambda: sample(5, [1, 2]), ArgumentError, "size"),
        (lambda: sample(5, 2, [0.5, 0.5]), ArgumentError, "replace"),
        (lambda: sample(3, prob=[1, 1]), ArgumentError, "2 for 3"),
        (lambda: sample(3, prob=[1, 1, -1]), ArgumentError, "negative"),
        (lambda: sample(3, prob=[1, 1, 0]), ArgumentError, "Too few positive"),
        (lambda: sample(5e15, 2), LimitError, "limit"),
    ],
)
def test_refusals(call, error, words):
    set_seed(1)
    with pytest.raises(error, match=words):
        call()
