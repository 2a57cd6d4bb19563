import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from tidyreg import augment, data, glance, lm, tibble, tidy, to_statsmodels
from tidyreg.errors import UnsupportedError

MTCARS = data("mtcars")


def test_a_users_model_can_join():
    class Guess:
        pass

    @tidy.register(Guess)
    def _(x, scale=1):
        return tibble(estimate=[2.0 * scale])

    assert tidy(x=Guess(), scale=3)["estimate"].tolist() == [6]


def test_results_are_ordinary_frames():
    fit = lm("mpg ~ wt + factor(cyl)", MTCARS)
    for table in (tidy(fit), glance(fit), augment(fit)):
        assert type(table) is pd.DataFrame
        rebuilt = pd.DataFrame({name: table[name] for name in table})
        pd.testing.assert_frame_equal(pd.concat([table, table]).iloc[: len(table)], rebuilt)
        table.iloc[0, -1] = 1
        assert table.iloc[0, -1] == 1


def test_rows_left_out_are_padded():
    air = data("airquality")
    by_data = augment(lm("Ozone ~ Wind", air, subset="Month < 9"), data=air)
    assert by_data[".fitted"].notna().equals(air["Ozone"].notna() & (air["Month"] < 9))
    excluded = augment(lm("Ozone ~ Wind", air, na_action="na.exclude"))
    assert excluded["Wind"].equals(air["Wind"])
    assert excluded.loc[5, ".resid"] == pytest.approx(13.83586)


def test_a_matrix_term_gives_a_column_for_each_basis():
    columns = augment(lm("mpg ~ poly(wt, 2)", MTCARS)).iloc[0, 2:4].to_dict()
    assert columns == pytest.approx({"poly(wt, 2).1": -0.10963100, "poly(wt, 2).2": -0.04278415})


def test_to_statsmodels_with_zero_weights_and_an_alias():
    result = to_statsmodels(lm("mpg ~ wt + I(2 * wt)", MTCARS, weights="am"))
    assert result.bse.to_dict() == pytest.approx({"(Intercept)": 3.120, "wt": 1.257}, abs=1e-3)
    assert result.rsquared == pytest.approx(0.8261, abs=1e-4)


def test_robust_errors_are_kept():
    result = smf.ols("dist ~ speed", data("cars")).fit(cov_type="HC1")
    np.testing.assert_allclose(tidy(result)["std.error"], [5.6562, 0.4069], atol=1e-4)


def test_other_results_are_refused():
    with pytest.raises(UnsupportedError, match="RLM"):
        tidy(smf.rlm("mpg ~ wt", MTCARS).fit())
    with pytest.raises(UnsupportedError, match="penalised"):
        tidy(smf.ols("mpg ~ wt + hp + drat", MTCARS).fit_regularized(alpha=2, refit=True))
