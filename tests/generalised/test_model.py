"""What holds for a glm whatever its numbers."""

import pickle

import pytest

from tidyreg import augment, binomial, coef, data, fitted, glm, predict, resid, summary, weights


@pytest.mark.parametrize("family", [binomial, binomial("probit"), "quasibinomial(cloglog)"])
def test_pickles(family):
    fit = glm("am ~ qsec", family, data("mtcars"))
    assert repr(pickle.loads(pickle.dumps(summary(fit)))) == repr(summary(fit))


def test_changing_data_or_results_leaves_the_fit_alone():
    cars = data("mtcars")
    fit = glm("am ~ wt", binomial, cars, weights="carb")
    before = repr(summary(fit)), augment(fit)
    cars.loc[:, ["am", "wt", "carb"]] = 1.0
    results = [fitted(fit), predict(fit), resid(fit, "working"), weights(fit), coef(fit)]
    results += [weights(fit, "working"), fit.y, fit.weights, fit.linear_predictors, fit.residuals]
    for result in results:
        result.iloc[:] = 0
    assert repr(summary(fit)) == before[0]
    assert augment(fit).equals(before[1])
