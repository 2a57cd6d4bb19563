"""What printouts do not show."""

import pickle

import numpy as np
import pytest
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset

from tests.models.random_models import random_frame
from tidyreg import boxcox, bptest, coeftest, data, dwtest, lm, resettest, to_statsmodels, vcovHC
from tidyreg.errors import ArgumentError, LimitError, RWarning, UnsupportedError


@pytest.fixture(scope="module")
def tall():
    return lm("y ~ x + z + ord", random_frame(0, 30_000))


def test_many_rows_agree_with_statsmodels(tall):
    peer = to_statsmodels(tall)
    assert np.allclose(vcovHC(tall), peer.cov_HC3, rtol=1e-8, atol=0)
    assert bptest(tall).p_value == pytest.approx(het_breuschpagan(peer.resid, peer.model.exog)[1])
    assert resettest(tall).p_value == pytest.approx(linear_reset(peer, use_f=True).pvalue, 1e-5)


def test_the_exact_durbin_watson_test_has_a_limit(tall):
    with pytest.raises(LimitError, match="exact=False"):
        dwtest(tall, exact=True)


def test_an_exact_p_value_lost_to_rounding_gives_way_to_the_approximate_one():
    fit = lm("y ~ x + z", random_frame(1, 400))
    with pytest.warns(RWarning, match="approximate p value will be used"):
        assert dwtest(fit, exact=True).p_value == dwtest(fit).p_value


def test_a_leverage_of_one_has_no_hc3():
    with pytest.warns(RWarning, match="undefined if exactly 1"):
        assert vcovHC(lm("mpg ~ factor(carb)", data("mtcars"))).isna().all(axis=None)


def test_covariances_pair_by_name_or_else_by_position(tall):
    matrix = vcovHC(tall)
    wanted = repr(coeftest(tall, matrix))
    assert repr(coeftest(tall, matrix.iloc[::-1, ::-1])) == wanted
    assert repr(coeftest(tall, matrix.to_numpy())) == wanted


def test_the_box_cox_interval_ends_where_the_profile_meets_the_cutoff():
    fit = lm("dist ~ speed", data("cars"))
    found = boxcox(fit, np.linspace(0, 1, 201), plotit=False)
    assert boxcox(fit, found.interval, plotit=False).y == pytest.approx([found.cutoff] * 2, 1e-4)
    assert len(boxcox(fit, [0.4, 0.5, 2], plotit=False).interval) == 1


def test_results_pickle():
    fit = lm("dist ~ speed", data("cars"))
    for result in (bptest(fit), dwtest(fit), coeftest(fit, vcovHC), boxcox(fit, plotit=False)):
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda fit: resettest(fit, 2.5), "power"),
        (lambda fit: dwtest(fit, alternative="positive"), "alternative"),
        (lambda fit: vcovHC(fit, "HC9"), "type"),
        (lambda fit: coeftest(fit, type="HC1"), "type= goes with"),
        (lambda fit: coeftest(fit, np.eye(3)), "square matrix"),
        (lambda fit: coeftest(fit, "HC1"), "square matrix"),
        (lambda fit: boxcox(fit, []), "lambda_"),
        (lambda fit: bptest([1, 2, 3]), "bptest"),
    ],
)
def test_bad_arguments(ask, words):
    with pytest.raises(ArgumentError, match=words):
        ask(lm("mpg ~ wt", data("mtcars")))


def test_an_offset_is_no_regressor():
    fit = lm("mpg ~ wt + offset(qsec)", data("mtcars"))
    with pytest.warns(RWarning, match="offset"), pytest.raises(UnsupportedError, match="fitted"):
        resettest(fit, type="regressor")
