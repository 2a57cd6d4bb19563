"""What the functions that ported lessons brought into tidyreg refuse."""

import pandas as pd
import pytest

from tidyreg import cbind, data, kable, mvrnorm, rbind, set_contrasts
from tidyreg.errors import ArgumentError, DataError

REFUSED = [
    (lambda: cbind([1, 2], [1, 2, 3]), DataError, "lengths 2, 3"),
    (lambda: rbind(pd.DataFrame({"a": [1]}), pd.DataFrame({"b": [1]})), DataError, "names"),
    (lambda: kable(data("cars"), align="x"), ArgumentError, "align"),
    (lambda: kable(data("cars"), col_names=["a"]), ArgumentError, "2 names"),
    (lambda: mvrnorm(1, [0, 0], [[1, 2], [2, 1]]), ArgumentError, "positive definite"),
    (lambda: mvrnorm(1, [0, 0], [[1]]), ArgumentError, "2 by 2"),
    (lambda: set_contrasts(data("iris"), "species", "contr.sum"), ArgumentError, "'Species'"),
    (lambda: set_contrasts(data("iris"), "Species", [[1], [0], [-1]]), ArgumentError, "2 columns"),
]


@pytest.mark.parametrize(("attempt", "error", "words"), REFUSED)
def test_refusals(attempt, error, words):
    with pytest.raises(error, match=words):
        attempt()


def test_set_contrasts_leaves_its_frame_alone():
    plants = data("PlantGrowth")
    before = dict(plants.attrs)
    assert set_contrasts(plants, "group", "contr.sum").attrs != before
    assert plants.attrs == before
