"""What a glm refuses, and how it says so."""

import pytest

from tidyreg import (
    anova,
    augment,
    binomial,
    confint,
    data,
    extractAIC,
    family,
    glance,
    glm,
    lm,
    poisson,
    predict,
    residuals,
    summary,
    tidy,
    update,
)
from tidyreg.errors import ArgumentError, DataError, RWarning, UnsupportedError

CARS = data("mtcars").assign(kind=lambda d: d["am"].map({0: "auto", 1: "manual"}))

BAD_FITS = [
    ("carb ~ wt", {"family": binomial}, DataError, "from 0 to 1.*'carb' holds 4"),
    ("kind ~ wt", {"family": binomial}, DataError, r"factor\(kind\)"),
    ("cbind(am, am - 1) ~ wt", {"family": binomial}, DataError, "no negative counts"),
    ("cbind(am, vs, carb) ~ wt", {"family": binomial}, DataError, "two columns"),
    ("cbind(0 * am, 0 * vs) ~ wt", {"family": binomial}, DataError, "no successes"),
    ("cbind(am, vs) ~ wt", {"family": poisson}, UnsupportedError, "several responses"),
    ("I(carb - 2) ~ wt", {"family": poisson}, DataError, "negative.*holds -1"),
    ("factor(am) ~ wt", {"family": poisson}, DataError, "must be numeric"),
    ("am ~ wt", {"family": "Gamma"}, DataError, "positive.*'am' holds 0"),
    ("am ~ wt", {"family": "inverse.gaussian"}, DataError, "positive"),
    ("am ~ wt", {"family": "gaussian(log)"}, DataError, "no valid starting values.*start="),
    ("am ~ wt", {"family": "binomial(log)"}, DataError, "no valid set of coefficients"),
    ("am ~ wt", {"family": "binomial(log)", "start": [1, 1]}, DataError, "starting values"),
    ("am ~ wt", {"start": [1]}, ArgumentError, r"2 finite numbers, for \(Intercept\), wt"),
    ("am ~ wt", {"family": "binomal"}, UnsupportedError, "Did you mean 'binomial'"),
    ("am ~ wt", {"family": "gamma"}, UnsupportedError, "Did you mean 'Gamma'"),
    ("am ~ wt", {"family": "binomial(link = 'logistic')"}, ArgumentError, "link must be one of"),
    ("am ~ wt", {"family": CARS}, ArgumentError, "family must be.*DataFrame"),
    ("am ~ wt", {"family": print}, ArgumentError, "family must be"),
    ("am ~ wt", {"maxit": 0}, ArgumentError, "maxit"),
    ("am ~ wt", {"epsilon": -1}, ArgumentError, "epsilon"),
    ("am ~ wt", {"control": {"trace": True}}, ArgumentError, "trace"),
    ("am ~ wt", {"control": {"maxit": 5}, "epsilon": 0.1}, ArgumentError, "epsilon belongs"),
]

BAD_USES = [
    (lambda fit: fit.rss, UnsupportedError, "deviance"),
    (lambda fit: fit.effects, UnsupportedError, "anova"),
    (lambda fit: summary(fit).r_squared, AttributeError, "r_squared"),
    (lambda fit: summary(fit, dispersion=0), ArgumentError, "dispersion"),
    (lambda fit: tidy(summary(fit)), ArgumentError, "tidy"),
    (lambda fit: glance(summary(fit)), ArgumentError, "glance"),
    (lambda fit: predict(fit, interval="confidence"), ArgumentError, "interval"),
    (lambda fit: predict(fit, type="probability"), ArgumentError, "response"),
    (lambda fit: predict(fit, terms="wt"), ArgumentError, "terms"),
    (lambda fit: predict(fit, dispersion=2), ArgumentError, "se_fit"),
    (lambda fit: augment(fit, interval="confidence"), ArgumentError, "interval"),
    (lambda fit: augment(fit, data=CARS, newdata=CARS), ArgumentError, "not both"),
    (lambda fit: residuals(fit, "standard"), ArgumentError, "pearson"),
    (lambda fit: extractAIC(fit, scale=2), ArgumentError, "scale"),
    (lambda fit: confint(fit, 3), ArgumentError, "2 coefficients"),
    (lambda fit: confint(fit, level=95), ArgumentError, "level"),
    (lambda fit: anova(fit, test="Wald"), ArgumentError, "Chisq"),
    (lambda fit: anova(fit, lm("am ~ wt", CARS)), ArgumentError, "Model 2"),
    (lambda fit: anova(lm("am ~ 1", CARS), fit), UnsupportedError, "sum of squares"),
    (lambda fit: anova(fit, update(fit, "vs ~ .")), DataError, "different responses"),
    (lambda fit: family(fit.data), ArgumentError, "DataFrame"),
]


@pytest.mark.parametrize(("formula", "arguments", "error", "words"), BAD_FITS)
def test_bad_fit(formula, arguments, error, words):
    with pytest.raises(error, match=words):
        glm(formula, data=CARS, **arguments)


@pytest.mark.parametrize(("use", "error", "words"), BAD_USES)
def test_bad_use(use, error, words):
    fit = glm("am ~ wt", binomial, CARS)
    with pytest.raises(error, match=words):
        use(fit)


def test_profile_of_an_unfinished_fit():
    with pytest.warns(RWarning, match="did not converge"):
        fit = glm("am ~ wt", binomial, CARS, maxit=2)
        with pytest.raises(DataError, match="better solution"):
            confint(fit)


def test_null_model_out_of_range():
    rows = {"y": [0, 1, 1, 20, 30, 25], "x": [0, 0, 0, 1, 1, 1], "o": [0, 0, 0, 90, 90, 90]}
    fit = glm("y ~ x + offset(o)", poisson("identity"), rows)
    with pytest.warns(RWarning, match="null deviance"):
        assert "Null Deviance:\t    NaN" in repr(fit)
