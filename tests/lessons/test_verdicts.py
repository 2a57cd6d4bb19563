"""Pairs that must be `same` despite their layout, and traps that must not, against live R."""

import pytest

from tests.oracle import needs_r
from tidyreg.lessons import Lesson, Pair, compare

pytestmark = needs_r

SETUP = Pair(
    """library(tibble)
d <- data.frame(x = c(1.5, -2.25, 1 / 3), g = c("a b", "c", NA))
v <- c(a = 1.25, b = 1 / 3)
my.cars <- mtcars""",
    """import numpy as np, pandas as pd
from tidyreg import *
mtcars = my_cars = data("mtcars")
d = pd.DataFrame({"x": [1.5, -2.25, 1 / 3], "g": ["a b", "c", None]})
v = pd.Series({"a": 1.25, "b": 1 / 3})""",
)

SAME = [
    ("rnorm(2)", "rnorm(2)"),
    ("pi", "np.pi"),
    ("pi", "print(np.pi)"),
    ("1; 'a'", "1\n'a'"),
    ("1e5", "print(100000)"),
    ("c(TRUE, NA)", "[True, None]"),
    ("c(NaN, Inf, -Inf)", "np.array([np.nan, np.inf, -np.inf])"),
    ("cat(1:3)", "[1, 2, 3]"),
    ("dim(d)", "d.shape"),
    ("round(pi, 2)", "np.pi"),
    ("pi |> signif(3)", "np.pi"),
    ("print(pi, digits = 3)", "np.pi"),
    ("paste('a third is', 1 / 3)", "print('a third is', 1 / 3)"),
    ("cat('(r=', pi, ').', sep = '')", "print(f'(r={np.pi}).')"),
    ("cat('é ≥ \\u4e2d')", "print('é ≥ 中')"),
    ("sort(c('B', 'a', 'A', 'b'))", "['a', 'A', 'b', 'B']"),
    ("sQuote('a')", "\"'a'\""),
    ("v", "v"),
    ("v", "v.to_numpy()"),
    ("v[2]", "v.iloc[1]"),
    ("unname(v)", "v"),
    ("mtcars$wt", "mtcars['wt']"),
    ("colMeans(mtcars)", "mtcars.mean().to_numpy()"),
    ("rownames(mtcars)", "mtcars.index"),
    ("summary(mtcars$wt)[4]", "summary(mtcars['wt']).iloc[3]"),
    ("factor(c('x y', 'z'))", "pd.Series(['x y', 'z'], dtype='category')"),
    ("as.Date('2020-02-29')", "pd.Series(pd.to_datetime(['2020-02-29']))"),
    ("table(mtcars$cyl)", "mtcars['cyl'].value_counts().sort_index()"),
    ("d", "d"),
    ("d", "rprint(d)"),
    ("d", "as_tibble(d)"),
    ("as_tibble(d)", "d"),
    ("as_tibble(d[-1, ])", "d.iloc[1:]"),
    ("as_tibble(mtcars)", "mtcars"),
    (
        "tibble(n = 1:2, f = factor(c('a', 'b')))",
        "pd.DataFrame({'n': [1.0, 2.0], 'f': ['a', 'b']})",
    ),
    ("d['x']", "d['x']"),
    ("d$x", "d[['x']]"),
    ("cor(mtcars)", "mtcars.corr()"),
    ("cor(mtcars)", "mtcars.corr().to_numpy()"),
    ("unname(cor(mtcars))", "mtcars.corr()"),
    ("t(1:2) %*% 1:2", "5"),
    ("old <- options(width = 30); mtcars; colMeans(mtcars); options(old)", "mtcars\nmtcars.mean()"),
    ("d; cat('and\\n'); v", "as_tibble(d)\nprint('and')\nv.to_numpy()"),
    ("list(a = 1, b = 'x')", "{'a': 1, 'b': 'x'}"),
    ("summary(lm(mpg ~ wt, my.cars))", "summary(lm('mpg ~ wt', data=my_cars))"),
    ("f <- mpg ~ wt; lm(f, mtcars[1:9, ])", "lm('mpg ~ wt', data=mtcars.head(9))"),
]

DIFFERENT = [
    ("data.frame(mean = 5)", "pd.Series([5], name='median')"),
    ("data.frame(a = c('NA', 'b'))", "pd.DataFrame({'a': [None, 'b']})"),
    ("data.frame(a = 'x y', b = 'w')", "pd.DataFrame({'a': ['x'], 'b': ['y w']})"),
    # A last digit, and the zeros that R leaves off
    ("pi", "3.141594"),
    ("pi", "print(3.14159)"),
    ("3", "3.4"),
    ("2.5", "2.54"),
    ("2.5", "print(2.54)"),
    ("0", "1e-9"),
    ("1e5", "100001"),
    ("123456789012", "123456789013"),
    ("round(2.5, 2)", "2.51"),
    ("c(round(pi, 1), 2.5)", "[3.1, 2.54]"),
    ("round(pi, 1); 2.5", "3.1\n2.54"),
    ("d", "d.assign(x=[1.5, -2.25, 0.3333334])"),
    ("d", "as_tibble(d.assign(x=[1.5, -2.25, 0.333]))"),
    ("as_tibble(d)", "d.assign(x=[1.5, -2.26, 1 / 3])"),
    ("summary(mtcars$wt)", "summary(mtcars['wt'] + 0.001)"),
    # Numbers in text
    ("paste('n is', 32)", "print('n is', 31)"),
    ("cat('[3] x')", "print('[4] x')"),
    ("cat('data:  5')", "print('data:  6')"),
    ("cat('Call: f(5)')", "print('Call: f(6)')"),
    ("cat('007')", "print(7)"),
    ("cat('5%')", "print(5)"),
    ("'1.10'", "'1.1'"),
    ("'1'", "1"),
    ("1", "'1'"),
    # A sign, a missing value, a truth value
    ("-pi", "np.pi"),
    ("d", "d.assign(x=d['x'].abs())"),
    ("NA", "0"),
    ("TRUE", "1"),
    ("1", "True"),
    ("Inf", "-np.inf"),
    # Order and shape
    ("1:3", "[1, 3, 2]"),
    ("v", "v[::-1]"),
    ("d", "d.iloc[::-1]"),
    ("d", "d[['g', 'x']]"),
    ("as_tibble(d)", "d.iloc[::-1]"),
    ("matrix(1:4, 2)", "np.array([[1, 2], [3, 4]])"),
    ("matrix(1:2, 2)", "np.array([[1, 2]])"),
    ("c('a b', 'c')", "['a', 'b c']"),
    ("data.frame(a = 'x', b = '')", "pd.DataFrame({'a': [''], 'b': ['x']})"),
    # A label
    ("v", "v.set_axis(['a', 'c'])"),
    ("v", "v.set_axis(['b', 'a'])"),
    ("d", "d.rename(columns={'x': 'y'})"),
    ("d['x']", "d['x'].set_axis(['p', 'q', 'r'])"),
    ("as_tibble(d)", "d.rename(columns={'x': 'y'})"),
    ("d", "d.assign(g=['a b', 'C', None])"),
    ("head(mtcars)", "mtcars.head(6).reset_index(drop=True)"),
    ("d[2:3, ]", "d.iloc[1:].reset_index(drop=True)"),
    ("cat('mean', 1)", "print('median', 1)"),
    ("factor(1:2)", "pd.Categorical([1, 2], categories=[2, 1])"),
    ("factor(1:2)", "[1, 2]"),
    ("lm(mpg ~ wt, mtcars)", "lm('y ~ wt', data=mtcars.assign(y=mtcars['mpg']))"),
    ("lm(mpg ~ wt, mtcars)", "lm('mpg ~ wt', data=mtcars.iloc[1:])"),
    # Something missing or extra
    ("d", "d.head(2)"),
    ("d[1:2, ]", "d"),
    ("d", "d[['x']]"),
    ("d", "d['x'].to_numpy()"),
    ("mtcars", "mtcars.iloc[:, :-1].to_numpy()"),
    ("as_tibble(mtcars)", "mtcars.head(31)"),
    ("1:3", "[1, 2]"),
    ("1:2", "[1, 2, 3]"),
    ("for (i in 1:2) cat(i, '\\n')", "2"),
    ("1; 2", "2"),
    # Nothing printed
    ("1", "x = 1"),
    ("1", ""),
    ("1", "1;"),
    ("x <- 1", "1"),
    ("''", "print()"),
    ("NULL", "None"),
    ("d", "d.head(0)"),
    ("numeric(0)", "0"),
]

OTHERS = [
    ("x <- 1; invisible(2); message('only a message')", "x = 1\nNone", "ran"),
    ("cat('\\n')", "print()", "ran"),
    ("1", "1\n1 / 0", "failed"),
    ("1", "1 +", "failed"),
    ("1", None, "not-ported"),
    ("1; stop('no')", "1", "r-error"),
    ("1 +* 2", "1", "r-error"),
    ("stop('no')", None, "r-error"),
]

CASES = [(*case, "same") for case in SAME] + [(*case, "different") for case in DIFFERENT] + OTHERS


@pytest.fixture(scope="module")
def results():
    lesson = Lesson([SETUP, *(Pair(r, python) for r, python, _ in CASES)])
    setup, *results = compare(lesson).results
    assert setup.verdict == "ran", setup.explanation
    return dict(zip(CASES, results, strict=True))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]} | {case[1]}")
def test_verdict(case, results):
    result = results[case]
    assert result.verdict == case[2], result.as_json()
