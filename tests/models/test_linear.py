import pickle
import re
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from tests.oracle import SHARED, needs_shared
from tests.recorded import DATA
from tidyreg import augment, coef, data, fitted, lm, load, predict, resid, summary, update
from tidyreg.errors import DataError

WT = [37.285126, -5.344472]  # coef(lm(mpg ~ wt, mtcars)) in R


@pytest.fixture
def mtcars():
    return data("mtcars")


@pytest.mark.parametrize(
    "dtype", [object, "Float64", "float64[pyarrow]", np.longdouble, pd.SparseDtype(float)]
)
def test_any_kind_of_numeric_column(mtcars, dtype):
    np.testing.assert_allclose(coef(lm("mpg ~ wt", mtcars.astype(dtype))), WT, 1e-7)


@pytest.mark.parametrize("dtype", [object, "str", "string", "string[pyarrow]", "category"])
def test_any_kind_of_text_column(dtype):
    frame = pd.DataFrame({"y": [1, 2, 4, 7, 9], "g": pd.array(["a", "a", "b", "b", None], dtype)})
    assert coef(lm("y ~ g", frame)).to_dict() == pytest.approx({"(Intercept)": 1.5, "gb": 4})


@pytest.mark.parametrize("dtype", ["int8", "uint8", "Int32", "int64[pyarrow]"])
def test_small_integers_do_not_wrap(dtype):
    frame = pd.DataFrame({"x": [100, 110, 120, 90], "z": [3, 9, 4, 7]}, dtype=dtype)
    frame["y"] = [300.0, 990, 480, 630]
    np.testing.assert_allclose(coef(lm("y ~ 0 + x:z", frame)), [1])


def test_polars_arrow_and_dict(mtcars):
    import polars
    import pyarrow

    for frame in (polars.from_pandas(mtcars), pyarrow.table(mtcars), mtcars.to_dict("list")):
        fit = lm("mpg ~ wt", frame)
        np.testing.assert_allclose(coef(fit), WT, 1e-7)
        assert len(predict(fit, frame)) == len(augment(fit, data=frame)) == 32


def test_foreign_factors():
    import polars
    import pyarrow

    def names(column, frame=polars.DataFrame):
        return list(coef(lm("y ~ g", frame({"y": [1.0, 2, 4, 8], "g": column}))).index[1:])

    assert names(polars.Series([*"qpqr"], dtype=polars.Categorical)) == ["gq", "gr"]
    assert names(polars.Series([*"qpqr"], dtype=polars.Enum([*"rqp"]))) == ["g.L", "g.Q"]
    coded = pyarrow.DictionaryArray.from_arrays([1, 0, 1, 2], [*"rqp"])
    assert names(coded, pyarrow.table) == ["gq", "gp"]
    assert names(pd.arrays.ArrowExtensionArray(coded), pd.DataFrame) == ["gq", "gp"]


def test_an_index_as_subset_holds_labels():
    cars = data("cars")
    fast = cars.index[cars["speed"] > 22]
    assert resid(lm("dist ~ speed", cars, subset=fast)).index.equals(fast)


def test_rows_keep_the_index_of_the_data():
    frame = data("airquality").iloc[::-1]
    frame["r"] = resid(lm("Ozone ~ Wind", frame))
    assert frame.loc[0, "r"] == pytest.approx(-14.79607)
    assert frame["r"].isna().equals(frame["Ozone"].isna())


def test_a_row_with_na_in_subset_keeps_its_label():
    frame = data("airquality")
    found = resid(lm("Temp ~ Wind", frame, subset="Ozone > 0", na_action="na.exclude"))
    assert found.isna().equals(frame["Ozone"].isna())


def test_vectors_pair_by_position(mtcars):
    backwards = pd.Series(mtcars["cyl"].to_numpy(), mtcars.index[::-1])
    assert coef(lm("mpg ~ wt", mtcars, weights=backwards))["wt"] == pytest.approx(-4.9086, abs=1e-4)


def test_the_fit_and_the_data_leave_each_other_alone(mtcars):
    before, z, w, k = mtcars.copy(), np.arange(32.0), np.arange(32.0) + 1, 2

    def spoil(x):
        x[:] = x**2
        return x

    expected = augment(lm("mpg ~ poly(wt, k) + z + spoil(hp)", mtcars, weights=w)).copy()
    fit = lm("mpg ~ poly(wt, k) + z + spoil(hp)", mtcars, weights=w)
    pd.testing.assert_frame_equal(mtcars, before)
    mtcars.loc[:, ["mpg", "wt"]] = 0.0
    z[:] = w[:] = k = 1  # noqa: F841
    for result in (coef(fit), resid(fit), fitted(fit), fit.residuals, summary(fit).coefficients):
        result.iloc[0] = 99.0
    spoilt = augment(fit)
    spoilt.loc[:, ["mpg", ".resid", ".hat"]] = 0.0
    pd.testing.assert_frame_equal(augment(fit), expected)


def test_fits_pickle(mtcars):
    half = lambda x: x / 2  # noqa: E731, F841
    fit = lm("mpg ~ half(wt) + poly(hp, 2) + factor(cyl)", data=mtcars, weights="gear")
    assert repr(summary(pickle.loads(pickle.dumps(fit)))) == repr(summary(fit))
    again = pickle.loads(pickle.dumps(lm("mpg ~ ns(wt, 2)", data=mtcars)))
    assert "lm(formula = mpg ~ wt, data = mtcars)" in repr(update(again, "~ wt"))
    pd.testing.assert_series_equal(predict(again, mtcars), fitted(again))


def test_a_fit_of_many_terms_prints_and_pickles():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(5, 1500))).add_prefix("v")
    fit = pickle.loads(pickle.dumps(lm("v0 ~ " + " + ".join(frame.columns[1:]), frame)))
    assert fit.rank == 5
    assert "v1499, data = frame)" in " ".join(repr(fit).split())


def test_fits_run_in_threads(mtcars):
    def slope(k):
        return coef(lm("I(mpg * k) ~ wt", mtcars))["wt"] / k

    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_allclose(list(pool.map(slope, range(1, 200))), WT[1], 1e-7)


def test_names_come_from_around_a_comprehension(mtcars):
    degree = 2  # noqa: F841
    ranks = [lm("mpg ~ poly(wt, degree + extra)", mtcars).rank for extra in range(2)]
    assert ranks == [3, 4]


def test_an_imported_function_does_not_hide_rs(mtcars):
    from numpy import var  # noqa: F401

    assert coef(lm("I(wt/var(wt)) ~ 0 + wt", mtcars))["wt"] == pytest.approx(1 / 0.957379)


def test_call_without_source():
    code = "from tidyreg import *; d = data('cars'); print(lm('dist~speed', d, weights='speed'))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "lm(formula = dist ~ speed, data = d, weights = speed)" in printed


def test_update_uses_kept_data_where_the_name_means_something_else(mtcars):
    def fit_elsewhere(d):
        return lm("mpg ~ hp", d)

    fit, d = fit_elsewhere(mtcars), mtcars.head(5)  # noqa: F841
    np.testing.assert_allclose(coef(update(fit, "~ wt")), WT, 1e-7)


def test_predict_refuses_to_reuse_training_values(mtcars):
    x, y = mtcars["wt"].to_numpy(), mtcars["mpg"].to_numpy()  # noqa: F841
    with pytest.raises(DataError, match="lacks the column 'x'"):
        predict(lm("y ~ x"), pd.DataFrame({"X": range(32)}))
    with pytest.raises(DataError, match="does not take its values from newdata"):
        predict(lm("mtcars$mpg ~ mtcars$wt"), mtcars)


def test_a_midnight_in_new_data_is_still_a_time():
    times = pd.date_range("2020-01-01", periods=8, freq="6h")
    fit = lm("y ~ t", pd.DataFrame({"t": times, "y": np.arange(8.0)}))
    assert predict(fit, pd.DataFrame({"t": times[4:5]}))[0] == pytest.approx(4)


def test_time_differences_keep_one_unit():
    minutes = np.array([30.0, 120, 180, 300])
    frame = pd.DataFrame({"t": pd.to_timedelta(minutes, "m"), "y": minutes})
    fit = lm("y ~ 0 + t", frame, subset="-1")
    assert coef(fit)["t"] == pytest.approx(1)
    assert predict(fit, {"t": pd.Timedelta(days=1)})[0] == pytest.approx(1440)
    stored = load(DATA / "r-files" / "difftime.rda")["d"]  # 1.5 hours
    assert coef(lm("t ~ 1", stored.assign(t=stored["t"] * 16))).iloc[0] == pytest.approx(24)


def test_a_large_fit_holds_no_model_matrix():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(200_000, 11))).add_prefix("v")
    tracemalloc.start()
    table = summary(lm("v0 ~ .", frame)).coefficients
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(table) == 11
    assert peak < 0.5 * frame.size * 8


# The fewest correct digits of R 4.5.3, over the estimates and over the standard errors.
NIST = {
    "Norris": (12.3, 13.7),
    "Pontius": (12.0, 12.3),
    "Filip": (8.4, 8.3),
    "NoInt1": (14.7, 14.4),
    "NoInt2": (15.0, 15.0),
    "Longley": (12.9, 14.1),
    "Wampler1": (9.3, 10.0),
    "Wampler2": (13.8, 14.9),
    "Wampler3": (9.5, 13.5),
    "Wampler4": (8.1, 13.7),
    "Wampler5": (6.1, 13.7),
}


@needs_shared
@pytest.mark.filterwarnings("ignore:essentially perfect fit")
@pytest.mark.parametrize("name", NIST)
def test_nist_to_within_a_digit_of_r(name):
    path = SHARED / "data" / "nist" / f"{name}.dat"
    certified = np.array(re.findall(r"(?m)^ +B\d+ +(\S+) +(\S+)", path.read_text()), float)
    frame = pd.DataFrame(np.loadtxt(path, skiprows=60)).add_prefix("v")
    right = {"Longley": ".", "NoInt1": "0 + v1", "NoInt2": "0 + v1"}
    powers = f"poly(v1, {len(certified) - 1}, raw = TRUE)"
    found = summary(lm(f"v0 ~ {right.get(name, powers)}", frame, tol=1e-10)).table[:, :2]
    errors = np.abs(found - certified) / np.where(certified, np.abs(certified), 1)
    assert (errors.max(axis=0) <= 10.0 ** (1 - np.array(NIST[name]))).all()
