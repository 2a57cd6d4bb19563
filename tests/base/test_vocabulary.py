"""What the base vocabulary promises to Python callers, beyond R's results."""

import numpy as np
import pandas as pd
import pytest

from tidyreg import as_factor, cut, droplevels, expand_grid, factor, levels, rep, scale, seq, table
from tidyreg.errors import LimitError


@pytest.mark.parametrize("index", [[0, 1, 2], [7, 7, 3], ["c", "a", "b"]])
@pytest.mark.parametrize("form", [pd.Series.copy, pd.Series.tolist, pd.Series.to_frame])
def test_a_scaled_vector_can_be_assigned(index, form):
    frame = pd.DataFrame({"x": [5, 1, 3]}, index)
    frame["z"] = scale(form(frame["x"]))
    assert frame["z"].tolist() == [1, -1, 0]


@pytest.mark.parametrize("center", [True, False])
def test_scale_replays_on_new_data(center):
    frame = pd.DataFrame({"a": [1.0, 4, 9, None], "b": [2, 3, 7, 0]})
    whole = scale(frame, center)
    assert scale(frame[:2], **whole.attrs["r_replay"]).equals(whole[:2])


def test_arithmetic_on_a_scaled_vector_is_plain():
    z = scale([1, 3, 5])
    assert type(z * 2) is np.ndarray
    assert type(z.sum()) is np.float64
    assert (z * np.array([1, 2, 3])).tolist() == [-1, 0, 3]
    assert (pd.Series([1, 2, 3]) - (z * 2 + z)).tolist() == [4, 2, 0]
    assert (z.T @ z).tolist() == [[2]]


def test_vectors_pair_by_position():
    counts = table(pd.Series(["a", "b"], [0, 1]), pd.Series(["x", "y"], [1, 0]))
    assert counts.to_numpy().tolist() == [[1, 0], [0, 1]]


def test_results_share_no_memory_with_the_input():
    given = pd.Categorical(["a", "b"])
    for function in (factor, as_factor, droplevels, rep, lambda x: rep(x, length_out=2)):
        function(given)[0] = "b"
    assert given.tolist() == ["a", "b"]


def test_whole_numbers_match_levels_of_either_type():
    assert factor([1e5, 2.0], levels=[2, 100000]).codes.tolist() == [1, 0]


@pytest.mark.parametrize("count", [126, 127, 128, 300, 40_000])
def test_many_levels_keep_their_codes(count):
    values = np.arange(count)[::-1]
    assert (factor(values).codes == values).all()


def test_dates_are_levels_in_time_order():
    days = pd.to_datetime(["2020-10-01", None, "2019-02-03"])
    assert levels(factor(days)) == ["2019-02-03", "2020-10-01"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: seq(1, 1e12),
        lambda: seq(0, 1, by=1e-300),
        lambda: rep([1, 2], 1e12),
        lambda: rep([1, 2], each=1e9),
        lambda: cut([1, 2], 1e12),
        lambda: expand_grid(*[range(1000)] * 4),
        lambda: table(*[range(1000)] * 4),
    ],
)
def test_huge_results_are_refused(call):
    with pytest.raises(LimitError):
        call()
