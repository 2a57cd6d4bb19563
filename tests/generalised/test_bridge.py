"""Generalised linear models to and from statsmodels. Recorded cases compare both ways with R."""

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from tidyreg import augment, data, glance, glm, summary, tidy, to_statsmodels, update
from tidyreg.errors import DataError, RWarning, UnsupportedError

CARS = data("mtcars")

FITS = [
    ("am ~ wt + I(2 * wt)", "binomial(probit)", {}),
    ("cbind(carb, gear) ~ wt", "binomial", {}),
    ("cbind(carb, gear) ~ wt", "quasibinomial(cloglog)", {}),
    ("carb ~ wt + offset(log(cyl))", "poisson", {"weights": "gear - 3"}),
    ("carb ~ 0 + wt", "quasipoisson(sqrt)", {}),
    ("mpg ~ wt", "Gamma", {"weights": "gear"}),
    ("mpg ~ wt", "inverse.gaussian", {}),
    ("mpg ~ wt", "gaussian(log)", {}),
]


@pytest.mark.parametrize(("formula", "family", "arguments"), FITS)
def test_there_and_back(formula, family, arguments):
    fit = glm(formula, family, CARS, **arguments)
    result, table = to_statsmodels(fit), summary(fit).coefficients
    assert list(result.params.index) == list(table.index)
    assert_allclose(np.c_[result.params, result.bse, result.tvalues, result.pvalues], table, 1e-7)
    assert_allclose([result.deviance, result.df_resid], [fit.deviance, fit.df_residual])
    assert result.converged
    assert_allclose(tidy(result).iloc[:, 1:], table, 1e-7)
    assert_allclose(glance(result)[["deviance", "AIC"]], glance(fit)[["deviance", "AIC"]])


@pytest.mark.parametrize("options", [{"cov_type": "HC0"}, {"scale": "dev"}])
def test_errors_of_its_own_are_kept(options):
    result = smf.glm("carb ~ wt", CARS, family=sm.families.Poisson()).fit(**options)
    assert_allclose(tidy(result)["std.error"], result.bse)
    wanted = result.get_prediction().se_mean
    for rows in ({}, {"newdata": CARS}):
        assert_allclose(
            augment(result, type_predict="response", se_fit=True, **rows)[".se.fit"], wanted
        )


def test_robust_intervals_of_least_squares():
    result = smf.ols("mpg ~ wt", CARS).fit(cov_type="HC3")
    found = augment(result, newdata=CARS, se_fit=True, interval="pred", conf_level=0.9)
    wanted = result.get_prediction().summary_frame(0.1)
    assert_allclose(found[[".lower", ".se.fit"]], wanted[["obs_ci_lower", "mean_se"]])
    assert_allclose(found[".resid"], result.resid)


def test_new_rows_with_a_gap_and_without_a_formula():
    new = CARS.head(3).assign(wt=[2, np.nan, 4])
    wanted = augment(glm("am ~ wt", "binomial", CARS), newdata=new, se_fit=True)
    by_matrix = sm.Logit(CARS["am"], sm.add_constant(CARS[["wt"]], prepend=False)).fit(disp=0)
    for result in (smf.logit("am ~ wt", CARS).fit(disp=0), by_matrix):
        found = augment(result, newdata=new, se_fit=True)
        assert_allclose(found[[".fitted", ".se.fit"]], wanted[[".fitted", ".se.fit"]])
    with pytest.raises(DataError, match="'wt'"):
        augment(by_matrix, newdata=CARS[["hp"]])


def test_a_fit_that_r_cannot_start():
    fit = glm("I(carb - 1) ~ disp", "poisson(identity)", CARS, start=[1.8, 0])
    with pytest.raises(DataError, match="start="):
        update(fit, start=None)
    assert_allclose(tidy(to_statsmodels(fit))["estimate"], fit.coefficients, 1e-3)


def test_refusals():
    counts = smf.glm("carb ~ wt + hp", CARS, family=sm.families.Poisson())
    for result, words in [
        (counts.fit_constrained("wt = 1"), "constrained"),
        (counts.fit_regularized(alpha=1), "plain fits"),
        (
            smf.glm("carb ~ wt", CARS, family=sm.families.NegativeBinomial(alpha=1)).fit(),
            "Negative",
        ),
        (smf.glm("mpg ~ wt", CARS, freq_weights=CARS["gear"]).fit(), "frequency"),
        (smf.rlm("mpg ~ wt", CARS).fit(), "RLM"),
    ]:
        with pytest.raises(UnsupportedError, match=words):
            tidy(result)
    with pytest.raises(UnsupportedError, match="offset"):
        augment(smf.poisson("carb ~ wt", CARS, exposure=CARS["cyl"]).fit(disp=0), newdata=CARS)
    with pytest.warns(RWarning):
        stopped = glm("am ~ wt", "binomial(log)", CARS, start=[-0.1, -0.3], maxit=12)
    with pytest.raises(UnsupportedError, match="boundary"):
        to_statsmodels(stopped)
