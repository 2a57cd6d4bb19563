"""The d, p and q functions: their values against live R, and the forms of their results."""

import itertools

import numpy as np
import pandas as pd
import pytest

import tidyreg
from tests.oracle import ask_r, needs_r
from tidyreg import dbinom, dnorm, pchisq, pf, pnorm, pt, qbinom, qchisq, qf, qnorm, qt
from tidyreg.errors import ArgumentError, DataError, RWarning, UnsupportedError

DF = [1, 2, 7.3, 100, 5000, 1e6]
PARAMETERS = {
    "norm": [[0, 3], [0, 1, 2.5]],
    "t": [[*DF, np.inf]],
    "chisq": [[0, 0.5, *DF]],
    "f": [[*DF, np.inf], [*DF, np.inf]],
    "binom": [[0, 1, 10, 100, 1e6], [0, 1e-8, 0.3, 0.5, 1]],
    "pois": [[0, 1e-8, 3, 100, 1e6]],
    "unif": [[-1, 0], [1, 2.5]],
    "exp": [[1, 2.5]],
    "logis": [[0, 3], [1, 2.5]],
}
COUNTS = [-50, -3, 0, 1, 2, 10, 50, 97, 2000, 1e6, np.nan]
POINTS = [*COUNTS, -np.inf, -1e200, 1e-3, 0.5, 3.84, 1e200, np.inf]
MODERATE = [0, 0.025, 0.5, 0.9, 1, np.nan]
SMALL = [1e-300, 1e-100, 1e-20, 1e-5]


def points(prefix, family, flags):
    if prefix == "d":
        return COUNTS if family in ("binom", "pois") else [*COUNTS, 1e-3, 0.5, 3.84]
    if prefix == "p":
        return POINTS
    extreme = family != "f"  # R's own qf loses digits in the far tails.
    with np.errstate(divide="ignore"):
        logs = [*np.log(MODERATE), *[-1e5, -1000, -30, -1e-20] * extreme]
    return logs if flags["log_p"] else MODERATE + SMALL * extreme


@needs_r
def test_values_are_those_of_r():
    tails = [{"lower_tail": a, "log_p": b} for a in (True, False) for b in (True, False)]
    flag_sets = {"d": [{"log": True}, {"log": False}], "p": tails, "q": tails}
    calls = [
        (prefix + family, list(itertools.product(points(prefix, family, flags), *values)), flags)
        for family, values in PARAMETERS.items()
        for prefix in "dpq"
        for flags in flag_sets[prefix]
    ]
    answers = ask_r(
        """lapply(given, function(call) {
          columns <- lapply(call[[2]], function(column) as.numeric(unlist(column)))
          flags <- setNames(call[[3]], chartr("_", ".", names(call[[3]])))
          sub("NA", "NaN", sprintf("%.17g", do.call(call[[1]], c(columns, flags))))
        })""",
        [[name, np.array(rows, str).T.tolist(), flags] for name, rows, flags in calls],
    )
    for (name, rows, flags), answer in zip(calls, answers, strict=True):
        function, expected = getattr(tidyreg, name), np.array(answer, float)
        close = {"rtol": 1e-7 if name == "qf" else 1e-9, "atol": 1e-13 * name.startswith("d")}
        found = function(*np.transpose(rows), **flags)
        np.testing.assert_allclose(found, expected, **close, err_msg=f"{name} {flags}")
        singly = [function(*row, **flags) for row in rows[::23]]
        np.testing.assert_allclose(singly, expected[::23], **close, err_msg=f"{name} {flags}")


@pytest.mark.parametrize("lower_tail", [True, False])
def test_qf_inverts_pf_in_far_tails(lower_tail):
    x = qf(SMALL, 7.3, 20, lower_tail=lower_tail)
    np.testing.assert_allclose(pf(x, 7.3, 20, lower_tail=lower_tail), SMALL, rtol=1e-10)


@pytest.mark.parametrize("value", [1, 1.0, True, np.float32(1), np.int64(1), np.array(1.0)])
def test_a_scalar_gives_a_float(value):
    assert type(pt(value, value)) is float
    assert pt(value, value) == pytest.approx(0.75)


def test_the_longest_argument_gives_the_form():
    series = pd.Series([1.0, None], index=["a", "b"], name="t", dtype="Float64")
    expected = pd.Series([0.5, np.nan], index=["a", "b"], name="t")
    pd.testing.assert_series_equal(pnorm(series, 1), expected)
    pd.testing.assert_series_equal(pnorm(1, mean=series), expected)
    pd.testing.assert_frame_equal(pnorm(series.to_frame(), 1), expected.to_frame())
    assert type(pnorm(series, [1, 2, 3])) is np.ndarray
    assert pnorm([1]).shape == (1,)
    assert pnorm([], [1, 2]).shape == (0,)


def test_a_matrix_is_recycled_down_its_columns():
    assert pnorm(np.array([[1, 1, 1], [2, 2, 2]]), mean=[1, 2]).tolist() == [[0.5] * 3] * 2


@pytest.mark.parametrize(
    "call",
    [
        lambda: dnorm(0, sd=-1),
        lambda: qnorm(1.5),
        lambda: pt(1, 0),
        lambda: pf(1, 2, -1),
        lambda: qchisq(0.1, 1, log_p=True),
        lambda: dbinom(1, 2.5, 0.5),
        lambda: qbinom(-0.5, 2, 0.5),
    ],
)
def test_bad_parameters_give_nan_with_a_warning(call):
    with pytest.warns(RWarning, match="NaNs produced"):
        assert np.isnan(call())


def test_missing_arguments_give_nan_quietly():
    assert np.isnan([pt(np.nan, 0), qt(0.5, np.nan), pf(np.nan, 0, 0), pchisq(0, None)]).all()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: pt(1, 5, 2), UnsupportedError, "ncp"),
        (lambda: qf(0.5, 1, 5, ncp=2), UnsupportedError, "ncp"),
        (lambda: pnorm("1"), DataError, "'q' must be numeric"),
        (lambda: pnorm(1, lower_tail="FALSE"), ArgumentError, "lower_tail"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()
