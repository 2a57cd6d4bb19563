"""`plot(fit)` and `check_assumptions`, apart from the numbers that R checks."""

import itertools

import numpy as np
import pytest
from matplotlib.image import imread
from numpy.testing import assert_allclose

from tests.graphics.drawn import layers, on_paper
from tidyreg import (
    TukeyHSD,
    aov,
    boxcox,
    check_assumptions,
    data,
    fitted,
    glm,
    lm,
    plot,
    plot_grid,
    resid,
)
from tidyreg.errors import ArgumentError, DataError, RWarning, UnsupportedError
from tidyreg.ggplot2 import ggsave, last_plot, layer_data


def tags(plot):
    return list(layers(plot, "Tags")[-1]["label"])


def test_default_page(fit):
    titles = [[cell.labels.title for cell in row] for row in plot(fit)]
    assert titles == [
        ["Residuals vs Fitted", "Q-Q Residuals"],
        ["Scale-Location", "Residuals vs Leverage"],
    ]


def test_labels_are_found_in_the_frame():
    cars = data("cars").set_axis(range(100, 150))
    fit = lm("dist ~ speed", cars, subset="speed > 4")
    worst = resid(fit).abs().nlargest(2).index
    assert tags(plot(fit, 1, id_n=2)) == [str(row) for row in worst]
    assert tags(plot(fit, 1, id_n=1, labels_id=cars["dist"])) == [str(int(cars["dist"][worst[0]]))]
    assert not layers(plot(fit, 1, id_n=0), "Tags")


def test_options(fit, mtcars):
    assert not layers(plot(fit, 1, add_smooth=False), "geom_path")
    assert not layers(plot(fit, 2, qqline=False), "geom_abline")
    assert set(layers(plot(fit, 5, cook_levels=0.2), "Tags")[0]["label"]) == {"0.2"}
    titled = plot(fit, 3, main="Cars", sub_caption="Motor Trend").labels
    assert (titled.title, titled.subtitle, titled.caption) == (
        "Cars",
        "Scale-Location",
        "Motor Trend",
    )
    assert plot(fit, 2, caption=["a", "b"]).labels.title == "b"
    assert plot(fit, 1).labels.caption == "lm(mpg ~ wt + hp)"
    assert not plot_grid(plot(fit, 1), plot(fit, 2))[0][0].labels.caption
    some = lm("mpg ~ wt", mtcars, weights="am")
    assert list(layer_data(plot(some, 1, pch=mtcars["cyl"]))["shape"]) == list(
        mtcars.query("am == 1")["cyl"]
    )


def test_rays_are_contours_of_the_standardized_residuals(fit):
    ours = plot(fit, 6)
    ends = layers(ours, "Tags")[0]
    assert_allclose(ends["y"], ends["label"].astype(float) ** 2 * ends["x"] / fit.rank)
    assert_allclose(layers(ours, "geom_abline")[0]["slope"][1:], ends["y"] / ends["x"])


def test_leverage_one_is_left_out_with_a_warning(mtcars):
    fit = lm("mpg ~ factor(carb)", mtcars)
    with pytest.warns(RWarning, match="leverage one:\n  Ferrari Dino, Maserati Bora"):
        assert len(layer_data(plot(fit, 2))) == 30
    assert len(layer_data(plot(fit, 1))) == 32


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"which": 7}, "1 to 6"),
        ({"which": []}, "1 to 6"),
        ({"id_n": -1}, "id_n"),
        ({"labels_id": ["a"]}, "32 labels"),
        ({"cook_levels": 0}, "positive"),
        ({"ask": False}, "'ask'"),
    ],
)
def test_bad_arguments(fit, arguments, words):
    with pytest.raises(ArgumentError, match=words):
        plot(fit, **arguments)


def test_a_saturated_fit_has_only_the_first_plot(mtcars):
    fit = lm("mpg ~ wt", mtcars.iloc[1:3])
    assert len(layer_data(plot(fit, 1))) == 2
    with pytest.raises(DataError, match="no standardized residuals"):
        plot(fit)


def test_no_label_overlaps_or_leaves_the_page(fit):
    figure = on_paper(plot(fit, range(1, 7), id_n=5, main="A long title " * 6))
    for panel in figure.axes:
        boxes = [text.get_window_extent() for text in panel.texts]
        assert len(boxes) >= 5
        assert all(panel.bbox.contains(*box.min) and panel.bbox.contains(*box.max) for box in boxes)
        assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    titles = [text.get_window_extent() for text in figure.texts]
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in titles)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(titles, 2))


def test_pages_save_and_show(fit, tmp_path):
    page = plot(fit, [1, 5])
    ggsave(tmp_path / "page.png", page, width=8, height=3, dpi=50)
    assert imread(tmp_path / "page.png").shape[:2] == (150, 400)
    for kind, start in (("svg", b"<?xml"), ("pdf", b"%PDF")):
        ggsave(tmp_path / f"one.{kind}", plot(fit, 6))
        assert (tmp_path / f"one.{kind}").read_bytes().startswith(start)
    assert "image/png" in page._repr_mimebundle_()[0]


@pytest.mark.parametrize(
    ("formula", "across", "line"),
    [
        ("mpg ~ log(hp)", "log(hp)", "geom_path"),
        ("mpg ~ hp + I(hp^2)", "hp", "geom_path"),
        ("mpg ~ factor(cyl)", "factor(cyl)", "geom_segment"),
        ("mpg ~ wt + factor(am)", "Fitted values", "geom_abline"),
        ("mpg ~ wt + offset(am)", "Fitted values", "geom_abline"),
        ("mpg ~ I(wt - mean(wt)) + I((wt - mean(wt))^2)", "wt", "geom_path"),
    ],
)
def test_assumptions_show_the_data_with_the_fit(mtcars, formula, across, line):
    fit = lm(formula, mtcars)
    first = check_assumptions(fit)[0][0]
    points, drawn = layer_data(first), layers(first, line)[0]
    assert first.labels.x == across
    assert_allclose(points["y"], mtcars["mpg"])
    if line == "geom_abline":
        on_line = drawn["intercept"][0] + drawn["slope"][0] * points["x"]
    else:
        middles = (drawn["x"] + drawn.get("xend", drawn["x"])) / 2
        on_line = np.interp(points["x"], middles, drawn["y"])
    assert_allclose(on_line, fitted(fit))


def test_assumptions_weigh_the_residuals(mtcars):
    fit = lm("mpg ~ wt", mtcars, weights="hp")
    (_, bell), (_, spread) = check_assumptions(fit)
    assert_allclose(layer_data(spread)["y"], resid(fit, type="pearson"))
    bars, normal = layer_data(bell, 1), layer_data(bell, 2)
    assert (bars["ymax"] * (bars["xmax"] - bars["xmin"])).sum() == pytest.approx(1)
    assert np.trapezoid(normal["y"], normal["x"]) == pytest.approx(1, abs=0.003)


def test_assumptions_are_those_of_lm(mtcars):
    with pytest.raises(UnsupportedError, match=r"Use plot\(fit\)"):
        check_assumptions(glm("am ~ wt", "binomial", mtcars))
    with pytest.raises(ArgumentError, match="DataFrame"):
        check_assumptions(mtcars)


def test_boxcox_draws_its_profile():
    profile = boxcox(lm("dist ~ speed", data("cars")))
    drawn = last_plot()
    assert_allclose(layer_data(drawn)["y"], profile.y)
    uprights = np.concatenate([part["x"] for part in layers(drawn, "geom_segment")])
    assert_allclose(uprights, [0.22048, 0.66955, 0.42424], atol=1e-5)  # As MASS draws them.


def test_tukey_intervals():
    found = TukeyHSD(aov("breaks ~ wool + tension", data("warpbreaks")), conf_level=0.9)
    ((_, tension),) = plot(found)
    assert tension.labels.title == "90% family-wise confidence level"
    drawn = layer_data(tension)
    assert_allclose(drawn[["x", "xend"]], found["tension"][["lwr", "upr"]])
    assert [tension.axes[1].labels[int(y) - 1] for y in drawn["y"]] == ["M-L", "H-L", "H-M"]
