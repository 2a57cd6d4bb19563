"""What the recorded cases of loess cannot show, and the spline and the density against R."""

import pickle

import numpy as np
import pytest

from tests.oracle import ask_r, needs_r
from tidyreg import data, predict
from tidyreg.errors import DataError, UnsupportedError
from tidyreg.smoothers import loess
from tidyreg.smoothers.kernels import bandwidth, kernel_density
from tidyreg.smoothers.splines import fit_spline

KERNELS = "gaussian epanechnikov rectangular triangular biweight cosine optcosine".split()


def test_loess_pickles_and_outlives_its_data():
    cars = data("cars")
    fit = loess("dist ~ speed", cars, family="symmetric")
    before = predict(fit, [10, 20], se=True)
    cars.loc[:, :] = 0
    after = predict(pickle.loads(pickle.dumps(fit)), [10, 20], se=True)
    assert (after.fit == before.fit).all() and (after.se_fit == before.se_fit).all()


def test_a_spline_refuses_what_it_cannot_fit():
    x = np.arange(3000.0)
    with pytest.raises(DataError, match="10 knots"):
        fit_spline(x % 5, x, bs="cs")
    with pytest.raises(UnsupportedError, match="'ps'"):
        fit_spline(x, x, bs="ps")
    with pytest.raises(UnsupportedError, match="2000 distinct"):
        fit_spline(x, x, bs="tp")


@pytest.mark.parametrize("slope", [0, 2])
def test_a_spline_through_a_line_is_that_line(slope):
    x = np.arange(50.0)
    fit, _ = fit_spline(x, 3 + slope * x, bs="cs").predict(x)
    np.testing.assert_allclose(fit, 3 + slope * x, atol=1e-6)


@needs_r
def test_splines_and_densities_are_those_of_r():
    rng = np.random.default_rng(1)
    samples = []
    for n, bs, offset in [(30, "cs", 0), (400, "cs", 1e4), (60, "cr", 0), (150, "tp", 50)]:
        x = rng.gamma(2, size=n)
        y = np.sin(x) + x / 3 + rng.normal(size=n) / 3
        values = {"x": x + offset, "y": y, "w": rng.uniform(1, 3, n)}
        values["at"] = np.linspace(-1, x.max() + 1, 9) + offset
        samples.append({name: v.tolist() for name, v in values.items()} | {"bs": bs})
    answer = ask_r(
        """
        samples <- lapply(given$samples, function(sample) lapply(sample, unlist))
        list(
          splines = lapply(samples, function(d) {
            fit <- mgcv::gam(y ~ s(x, bs = d$bs), data = d[1:3], weights = w, method = "REML")
            lapply(predict(fit, data.frame(x = d$at), se.fit = TRUE), as.vector)
          }),
          densities = lapply(given$kernels, function(kernel) {
            density(samples[[1]]$x, kernel = kernel, from = 1, to = 4, n = 20)$y
          })
        )
        """,
        {"samples": samples, "kernels": KERNELS},
    )
    for sample, expected in zip(samples, answer["splines"], strict=True):
        x, y, w, at = (np.array(sample[name]) for name in ("x", "y", "w", "at"))
        fit, error = fit_spline(x, y, w, sample["bs"]).predict(at)
        np.testing.assert_allclose(fit, expected["fit"], atol=1e-3)
        np.testing.assert_allclose(error, expected["se.fit"], rtol=1e-3)
    x = np.array(samples[0]["x"])
    for kernel, expected in zip(KERNELS, answer["densities"], strict=True):
        found = kernel_density(x, np.linspace(1, 4, 20), bandwidth(x), kernel)
        np.testing.assert_allclose(found, expected, atol=1e-12)
