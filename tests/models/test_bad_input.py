"""Each mistake gets one of our errors, which names the cause."""

import numpy as np
import pandas as pd
import pytest

from tidyreg import AIC, anova, augment, coef, confint, data, lm, predict, summary, tidy, update
from tidyreg.errors import TidyregError

CARS = data("mtcars")
FIT = lm("mpg ~ wt + factor(cyl)", CARS)
STRAY = CARS.assign(wt=[*CARS["wt"].astype(str)[:-1], "unknown"])
IDS = pd.DataFrame({"y": np.zeros(20_000), "id": [f"p{i}" for i in range(20_000)]})
MANY = " + ".join(f"x{i}" for i in range(300))

FORMULAS = {
    "mpg ~ wtt": "no column named 'wtt'. Did you mean 'wt'?",
    "mpg ~ WT": "Did you mean 'wt'?",
    "mpg ~ lgo(wt)": "no function named 'lgo'. Did you mean 'log'?",
    "mpg ~ np.log(wt)": "Did you mean 'log'?",
    "mpg ~ log(wt, bass = 2)": "bass",
    "mpg ~ data": "no column named 'data'",
    "mpg = wt": "A formula has one ~",
    "mpg ~ wt ~ hp": "A formula has one ~",
    "~ wt": "needs a response",
    "mpg ~ 'wt'": "backticks",
    "mpg ~ wt^0.5": "write I(x^2)",
    "mpg ~ wt +": "unexpected end of input",
    "cbind(mpg, hp) ~ wt": "several responses",
    "mpg ~ I(1/am)": "'I(1/am)' has infinite values",
    "mpg ~ mean(wt)": "'mpg' has 32 values and 'mean(wt)' has 1",
    "mpg ~ I(wt + 1:3)": "the lengths 32 and 3 do not match",
    "mpg ~ I(factor(cyl) > 4)": "no order",
    "mpg ~ (function(x) x)(wt)": "cannot compute",
    "mpg ~ poly(wt, 1e9)": "the limit is",
    "mpg ~ ns(wt, 1e9)": "the limit is",
    "mpg ~ poly(wt, 1.5)": "whole number",
    "mpg ~ I(1e200 * wt):I(1e200 * hp)": "too large",
    "mpg ~ " + "(" * 200 + "wt" + ")" * 200: "nested more than 100 deep",
    f"mpg ~ ({MANY})^3": "more than 10,000 terms",
    "mpg ~ " + " * ".join(f"x{i}" for i in range(40)): "more than 10,000 terms",
}
CALLS = {
    "duplicate columns named 'wt'": lambda: lm("mpg ~ wt", CARS[["mpg", "wt", "wt"]]),
    "duplicate columns named 'hp'": lambda: lm("mpg ~ .", CARS[["mpg", "hp", "hp"]]),
    "but also 'unknown'": lambda: lm("mpg ~ wt", STRAY),
    "'wt' holds numbers": lambda: lm("wt ~ mpg", STRAY),
    "holds int (1) and str ('a')": lambda: lm("y ~ x", pd.DataFrame({"y": [1, 2], "x": ["a", 1]})),
    "With the term id": lambda: lm("y ~ id", IDS),
    "The data has no rows": lambda: lm("mpg ~ wt", CARS.head(0)),
    "subset leaves no rows": lambda: lm("mpg ~ wt", CARS, subset="wt > 99"),
    "must run from 1": lambda: lm("mpg ~ wt", CARS, subset=range(10)),
    "All weights are zero": lambda: lm("mpg ~ wt", CARS, weights="0 * wt"),
    "'(weights)' has 2": lambda: lm("mpg ~ wt", CARS, weights=[1, 2]),
    "'weights' must be numeric": lambda: lm("mpg ~ wt", CARS, weights="factor(cyl)"),
    "na_action must be one of": lambda: lm("mpg ~ wt", CARS, na_action="drop"),
    "which is no factor": lambda: lm("mpg ~ wt", CARS, contrasts={"wt": "contr.sum"}),
    "formula must be text": lambda: lm(CARS, CARS),
    "data must be a data frame": lambda: lm("mpg ~ wt", "mtcars"),
    "needs data=": lambda: lm("mpg ~ ."),
    "new levels: 5": lambda: predict(FIT, {"wt": 1, "cyl": 5}),
    "interval must be one of": lambda: predict(FIT, interval="both"),
    "level must lie between 0 and 1": lambda: confint(FIT, level=95),
    "parm counts from 1": lambda: confint(FIT, 0),
    "'conf_lvl'": lambda: tidy(FIT, conf_lvl=0.9),
    "no argument 'weight'": lambda: update(FIT, weight="hp"),
    "different responses: mpg and hp": lambda: anova(FIT, lm("hp ~ wt", CARS)),
    "not to the same values": lambda: anova(lm("mpg ~ 1", CARS[:9]), lm("mpg ~ wt", CARS[-9:])),
    "For other rows use newdata=": lambda: augment(FIT, CARS.head(3)),
    "in another order": lambda: augment(FIT, CARS.sort_values("wt")),
    "change the unit": lambda: predict(
        lm("y ~ as.numeric(t)", {"y": [1, 2, 4], "t": pd.date_range("2020-01-01", periods=3)}),
        {"t": pd.Timestamp("2020-01-02 12:00")},
    ),
    "at most 1,000,000 intervals": lambda: lm("mpg ~ cut(wt, 1e8)", CARS),
    "there are 4 coefficients": lambda: confint(FIT, 0.9),
    "coef() cannot be applied to a DataFrame": lambda: coef(CARS),
    "logLik() cannot be applied to a str": lambda: AIC("fit"),
    "'digit'": lambda: summary(FIT, digit=3),
}


@pytest.mark.parametrize(("formula", "message"), FORMULAS.items(), ids=lambda text: text[:30])
def test_formula(formula, message):
    with pytest.raises(TidyregError) as raised:
        lm(formula, CARS)
    assert message in str(raised.value)


@pytest.mark.parametrize("message", CALLS)
def test_call(message):
    with pytest.raises(TidyregError) as raised:
        CALLS[message]()
    assert message in str(raised.value)
