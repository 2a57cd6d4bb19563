import pytest

from tidyreg import bartlett_test, data, kruskal_test
from tidyreg.errors import ArgumentError


@pytest.mark.parametrize(("test", "in_r"), [(bartlett_test, 0.2371), (kruskal_test, 0.01842)])
def test_values_beside_a_formula_are_not_ignored(test, in_r):
    given = {"formula": "weight ~ group", "data": data("PlantGrowth")}
    assert test(**given).p_value == pytest.approx(in_r, rel=1e-3)
    with pytest.raises(ArgumentError, match="not both"):
        test([1, 2, 3], **given)
