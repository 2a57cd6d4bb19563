"""What printouts do not show."""

import pickle

import pytest

from tests.models.random_models import random_frame
from tidyreg import (
    Anova,
    TukeyHSD,
    add1,
    aov,
    coef,
    data,
    drop1,
    formula,
    lm,
    step,
    summary,
    update,
)
from tidyreg.errors import ArgumentError, LimitError
from tidyreg.selection import tukey


def test_sums_of_squares_of_many_rows_are_those_of_refitting():
    fit = lm("y ~ x + z + twice + far + ord + offset(u)", random_frame(0, 30_000), weights="w0")
    for sign, table in (("-", drop1(fit)), ("+", add1(fit, "~ . + g + far:ord"))):
        refitted = [update(fit, f"~ . {sign} {term}").rss for term in table.index[1:]]
        assert table["RSS"].iloc[1:].tolist() == pytest.approx(refitted, rel=1e-10)
    assert Anova(fit).loc["ord", "Sum Sq"] == pytest.approx(drop1(fit).loc["ord", "Sum of Sq"])


def test_tukey_differences_of_many_rows_are_those_of_the_means():
    d = random_frame(0, 30_000)
    means = d.groupby(["g", "ord"])["y"].mean().to_numpy()
    found = TukeyHSD(aov("y ~ ord * g", d))["ord:g"]["diff"]
    assert found.iloc[:5].tolist() == pytest.approx(means[1:] - means[0])


def test_step_finds_the_callers_variables_and_leaves_its_start_alone():
    mtcars = data("mtcars")
    y, weight, power = mtcars["mpg"], mtcars["wt"], mtcars["hp"]  # noqa: F841
    start = lm("y ~ weight")
    assert formula(step(start, "~ . + power", trace=0)) == "y ~ weight + power"
    assert step(start, trace=0) is not start
    assert not hasattr(start, "anova")


def test_results_pickle():
    fit = aov("breaks ~ wool + tension", data("warpbreaks"))
    for result in (fit, summary(fit), TukeyHSD(fit), drop1(fit), step(fit, k=9, trace=0)):
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_aov_keeps_aliased_coefficients_in_its_field_only():
    fit = aov("mpg ~ wt + I(2 * wt)", data("mtcars"))
    assert (len(fit.coefficients), len(coef(fit))) == (3, 2)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda fit: step(fit, fit), "formula.fit"),
        (lambda fit: step(fit, {"uper": "~ ."}), "lower"),
        (lambda fit: step(fit, direction="up"), "direction"),
        (lambda fit: drop1(fit, test="Rao"), "test"),
        (lambda fit: drop1(fit, scale=-1), "scale"),
        (lambda fit: add1(fit, "hp + qsec"), "scope"),
        (lambda fit: add1(fit, 3), "scope"),
        (lambda fit: Anova(fit, test_statistic="LR"), "test_statistic"),
        (lambda fit: aov(fit, subset="am == 1"), "no other arguments"),
        (lambda fit: summary(aov(fit))["Df"], "first item"),
        (lambda fit: drop1(summary(fit)), "drop1"),
    ],
)
def test_bad_arguments(ask, words):
    with pytest.raises(ArgumentError, match=words):
        ask(lm("mpg ~ wt", data("mtcars")))


def test_too_many_means_are_refused(monkeypatch):
    monkeypatch.setattr(tukey, "MAX_MEANS", 5)
    with pytest.raises(LimitError, match="wool:tension has 6 means"):
        TukeyHSD(aov("breaks ~ wool * tension", data("warpbreaks")))
