"""What the tests promise to Python callers, and their far tails."""

import pickle

import numpy as np
import pandas as pd
import pytest

from tests.oracle import ask_r, needs_r
from tidyreg import cor, cor_test, shapiro_test, t_test
from tidyreg.errors import ArgumentError, LimitError


def test_a_result_pickles_with_its_data_line():
    heights = [1.5, 1.7, 1.9]
    test = pickle.loads(pickle.dumps(t_test(heights)))
    assert test.data_name == "heights"
    assert repr(test) == repr(t_test(heights))


def test_polars_frames_and_arrays_give_the_same_correlations():
    polars = pytest.importorskip("polars")
    frame = pd.DataFrame({"a": [1, 2, 4, 8], "b": [0.5, 3, 2, 7]})
    assert cor(polars.from_pandas(frame)).equals(cor(frame))
    np.testing.assert_allclose(cor(frame.to_numpy()), np.corrcoef(frame.T))


def test_a_large_mean_costs_no_accuracy():
    x, y = np.array([1.0, 2, 4, 8]), np.array([3.0, 1, 4, 9])
    assert cor(x + 1e15, y - 1e15) == pytest.approx(np.corrcoef(x, y)[0, 1], rel=1e-14)


def test_data_is_not_ignored_beside_vectors():
    with pytest.raises(ArgumentError, match="formula"):
        t_test([1, 2, 4], data=pd.DataFrame({"x": [1]}))


def test_an_exact_kendall_test_has_a_limit():
    with pytest.raises(LimitError, match="exact=False"):
        cor_test(range(171), range(171), method="kendall", exact=True)


@needs_r
def test_far_tails_and_large_samples_agree_with_r():
    rng = np.random.default_rng(1)
    shapes = [(18, 6), (25, 4), (30, -4), (40, 3), (49, 2), (1289, 0.1), (1290, 0.1), (1291, 0.1)]
    pairs = [(x := rng.normal(size=n), slope * x + rng.normal(size=n)) for n, slope in shapes]
    expected = ask_r(
        """t(sapply(given, function(pair) {
          x <- unlist(pair[[1]]); y <- unlist(pair[[2]])
          c(sapply(c("kendall", "spearman"), function(m) cor.test(x, y, method = m)$p.value),
            shapiro.test(exp(x))$p.value)
        }))""",
        [[x.tolist(), y.tolist()] for x, y in pairs],
    )
    found = [
        [cor_test(x, y, method=method).p_value for method in ("kendall", "spearman")]
        + [shapiro_test(np.exp(x)).p_value]
        for x, y in pairs
    ]
    np.testing.assert_allclose(found, expected, rtol=1e-6)
