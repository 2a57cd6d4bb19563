import random
import warnings

import numpy as np
import pandas as pd
import pytest

from tests.oracle import ask_r, needs_r
from tidyreg.base.evaluate import evaluate
from tidyreg.base.scope import Scope, column
from tidyreg.base.vectors import as_double, as_vector
from tidyreg.errors import RWarning

FRAME = pd.DataFrame(
    {
        "x": [1.5, -2, np.nan, 0, 7.25, 3],
        "i": pd.array([3, None, -4, 0, 2, 9], "Int64"),
        "b": pd.array([True, False, None, True, None, False], "boolean"),
        "s": ["a", "B", None, "b", "é", "a"],
        "f": pd.Categorical(["lo", "hi", "lo", None, "mid", "hi"], ["lo", "mid", "hi"], True),
        "day": pd.to_datetime(["2020-01-01", None, "2020-03-01"] * 2),
    }
)
IN_R = """
x <- c(1.5, -2, NA, 0, 7.25, 3); i <- c(3, NA, -4, 0, 2, 9)
b <- c(TRUE, FALSE, NA, TRUE, NA, FALSE); s <- c("a", "B", NA, "b", "é", "a")
f <- ordered(c("lo", "hi", "lo", NA, "mid", "hi"), c("lo", "mid", "hi"))
day <- as.Date(rep(c("2020-01-01", NA, "2020-03-01"), 2))
lapply(given, function(code) as.character(suppressWarnings(as.numeric(eval(str2lang(code))))))
"""
ATOMS = [
    *"x i b x i b 2 0 0.5 TRUE NA 1:6 x[6:1] i[-(1:3)] x[c(1,NA,9)] rank(x) pi".split(),
    *['(s == "a")', '(s < "b")', '(f > "lo")', '(f != "hi")', "as.numeric(f)", "cumsum(x)"],
    *['(s %in% c("a", NA))', "(i %in% 0:3)", '(day > "2020-02-01")', "as.numeric(day + 1)"],
    *['as.numeric(day - as.Date("2019-12-25"))', "mean(x, na.rm = TRUE)", "max(i)", "sum(x[b])"],
    *['(paste0(s, i) == "a3")', '(ifelse(b, "u", s) == "a")', "as.integer(x)", "length(which(b))"],
]
SHAPES = [
    *(f"{{}} {sign} {{}}" for sign in "+ - * / & | + - * & |".split()),
    *(f"({{}} {sign} {{}})" for sign in "< >= == !=".split()),
    *(f"{name}({{}})" for name in "- ! abs sqrt log floor sign is.na round".split()),
    *["ifelse(({}) + x, {}, {})", "pmax({}, {})", "pmin({}, {}, na.rm = TRUE)", "xor({}, {})"],
    *["round({}, 1)", "x %% round({})", "x %/% round({})", "x^({})", "-2^({})"],
]


def random_expression(rng, depth):
    if depth == 0:
        return rng.choice(ATOMS)
    return rng.choice(SHAPES).format(*(random_expression(rng, depth - 1) for _ in range(3)))


@needs_r
def test_random_expressions_as_in_r():
    rng = random.Random(3)
    sources = ATOMS + [random_expression(rng, rng.randint(1, 2)) for _ in range(800)]
    wrong = {}
    for source, in_r in zip(sources, ask_r(IN_R, sources), strict=True):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RWarning)
            ours = as_double(as_vector(evaluate(source, Scope(FRAME, {}))))
        theirs = np.array(in_r, float)
        if ours.shape != theirs.shape or not np.allclose(ours, theirs, 1e-12, 1e-12, True):
            wrong[source] = ours.tolist(), in_r
    assert wrong == {}


@pytest.mark.parametrize("name", FRAME.columns)
def test_the_quick_way_to_a_column_agrees_with_the_public_one(name):
    quick, public = column(FRAME, name), as_vector(FRAME[name])
    pd.testing.assert_series_equal(pd.Series(quick), pd.Series(public))
