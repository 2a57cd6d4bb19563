import pytest

from tidyreg import data, lm


@pytest.fixture(scope="session")
def mtcars():
    return data("mtcars")


@pytest.fixture(scope="session")
def fit(mtcars):
    return lm("mpg ~ wt + hp", mtcars)
