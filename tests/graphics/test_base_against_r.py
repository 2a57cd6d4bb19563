"""The numbers behind base graphics are R's, on random data."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.graphics.drawn import drawn_by_r, finite_points, layers, panel_ends
from tests.oracle import ask_r, needs_r
from tidyreg import (
    barplot,
    boxplot,
    curve,
    data,
    density,
    hist,
    lowess,
    plot,
    pretty,
    qqnorm,
    qqplot,
    table,
)
from tidyreg.graphics.axes import Axis

pytestmark = needs_r


def samples(count, seed):
    """Of any size and scale, many of them rounded so that values tie and fall on edges."""
    random = np.random.default_rng(seed)
    for _ in range(count):
        x = random.standard_t(3, random.choice([1, 2, 3, 5, 12, 40, 300])) + random.choice(
            [0, 0, 30]
        )
        yield (x.round(random.choice([0, 1, 9])) * 10.0 ** random.integers(-4, 6)).tolist()


def test_pretty():
    cases = [(x, n) for x in [[0], [1234], [-7], *samples(150, 1)] for n in (1, 5, 12)]
    expected = ask_r("lapply(given, function(g) pretty(unlist(g[[1]]), g[[2]]))", cases)
    for (x, n), in_r in zip(cases, expected, strict=True):
        assert_allclose(pretty(x, n), in_r, rtol=1e-9, atol=1e-15, err_msg=f"{x} {n}")


@pytest.mark.parametrize("log", [False, True])
def test_axes(log):
    ends = [(min(x), max(x)) for x in samples(300, 2)]
    ends = [(abs(a), abs(b)) for a, b in ends if 0 < abs(a) < abs(b)] if log else ends
    code = """pdf(NULL); lapply(given$ends, function(ends) {
      plot.new(); plot.window(unlist(ends), 1:2, log = given$log); axTicks(1)
    })"""
    for limits, in_r in zip(ends, ask_r(code, {"ends": ends, "log": "x" * log}), strict=True):
        ticks = Axis("x", limits, log=log).marked()[0]
        assert_allclose(ticks, in_r, atol=1e-15, err_msg=str(limits))


def test_hist():
    cases = [
        (x, breaks, right)
        for x in samples(60, 3)
        for breaks, right in [
            ("Sturges", True),
            ("Sturges", False),
            (20, True),
            ("Scott", True),
            ("FD", True),
        ]
        if len(x) > 1 or breaks not in ("Scott", "FD")
    ]
    code = """lapply(given, function(g) {
      unclass(hist(unlist(g[[1]]), g[[2]], right = g[[3]], plot = FALSE))
    })"""
    for (x, breaks, right), in_r in zip(cases, ask_r(code, cases), strict=True):
        ours = hist(x, breaks, right=right, plot=False)
        for field in ("breaks", "counts", "density", "mids"):
            assert_allclose(getattr(ours, field), in_r[field], atol=1e-15, err_msg=f"{x} {breaks}")


def test_boxplot():
    groups = list(samples(40, 4))
    in_r = ask_r("boxplot(lapply(given, unlist), plot = FALSE)", groups)
    ours = boxplot(groups)
    for field in ("stats", "n", "out"):
        assert_allclose(getattr(ours, field), in_r[field])


def test_lowess():
    random, cases = np.random.default_rng(6), []
    for x in samples(120, 5):
        y = random.standard_t(2, len(x)).round(random.choice([0, 9])).tolist()
        cases.append((x, y, random.choice([0.2, 2 / 3, 1]), int(random.choice([0, 3]))))
    # Through a few points the line is exact, and then rounding error decides the robust weights.
    cases = [(x, y, f, steps if f * len(x) >= 8 else 0) for x, y, f, steps in cases]
    code = "lapply(given, function(g) lowess(unlist(g[[1]]), unlist(g[[2]]), g[[3]], g[[4]])$y)"
    for case, in_r in zip(cases, ask_r(code, cases), strict=True):
        assert_allclose(lowess(*case).y, in_r, atol=1e-8, err_msg=str(case))


def test_density():
    cases = [x for x in samples(20, 7) if len(x) > 1]
    expected = ask_r(
        'lapply(given, function(x) density(unlist(x), adjust = 2)[c("x", "y")])', cases
    )
    for x, in_r in zip(cases, expected, strict=True):
        ours = density(x, adjust=2)
        assert_allclose(ours.x, in_r["x"], atol=1e-9 * ours.bw)
        assert_allclose(ours.y, in_r["y"], atol=1e-9 * max(in_r["y"]))


def test_figures():
    cars, air, deaths = data("cars"), data("airquality"), data("VADeaths")
    figures = {
        "plot(cars)": plot(cars),
        "plot(cars$dist)": plot(cars["dist"]),
        "plot(cars$speed, log(cars$dist))": plot(cars["speed"], np.log(cars["dist"])),
        "plot(cars, log = 'xy', main = 'a')": plot(cars, log="xy", main="a"),
        "plot(cars, xlim = c(0, 9), xaxs = 'i')": plot(cars, xlim=[0, 9], xaxs="i"),
        "plot(sqrt(Ozone) ~ Solar.R, airquality)": plot("sqrt(Ozone) ~ Solar.R", air),
        "plot(Wind ~ Temp, airquality, subset = Ozone > 60)": plot(
            "Wind ~ Temp", air, subset="Ozone > 60"
        ),
        "plot(~ speed + dist, cars)": plot("~ speed + dist", cars),
        "plot(table(cars$speed))": plot(table(cars["speed"])),
        "qqnorm(airquality$Ozone)": qqnorm(air["Ozone"]),
        "air <- airquality; qqplot(air$Ozone, cars$dist)": qqplot(air["Ozone"], cars["dist"]),
        "curve(x^2 - x, -1, 3)": curve("x^2 - x", -1, 3),
        "plot(density(cars$dist))": plot(density(cars["dist"])),
        "hist(cars$dist)": hist(cars["dist"]),
        "hist(cars$dist, c(0, 10, 50, 130))": hist(cars["dist"], [0, 10, 50, 130]),
    }
    bars = {
        "barplot(VADeaths)": barplot(deaths),
        "barplot(VADeaths, beside = TRUE)": barplot(deaths, beside=True),
    }
    for (code, ours), in_r in zip(
        (figures | bars).items(), drawn_by_r(figures | bars), strict=True
    ):
        if in_r["rects"]:
            sides = np.hstack([[np.resize(s, max(map(len, r))) for s in r] for r in in_r["rects"]])
            found = layers(ours, "geom_rect")[0][["xmin", "ymin", "xmax", "ymax"]]
            assert_allclose(found.T, sides, err_msg=code)
        else:
            expected = finite_points((in_r["points"] or in_r["lines"])[0])
            assert_allclose(finite_points(ours.data), expected, atol=1e-9, err_msg=code)
        if code in figures:
            assert_allclose(panel_ends(ours), in_r["usr"], atol=1e-9, err_msg=code)
            assert [ours.labels.get(name, "") for name in ("title", "x", "y")] == in_r["titles"]
