"""Base graphics: layers, styles, pages and bad input."""

import itertools

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from numpy.testing import assert_allclose

import tidyreg as r
from tests.graphics.drawn import layers, on_paper
from tidyreg import abline, curve, hist, legend, lines, lm, plot, plot_grid, points, text
from tidyreg.errors import RWarning, TidyregError
from tidyreg.ggplot2 import aes, geom_point, geom_smooth, ggplot, layer_data, theme

X, Y = [1.0, 2, 3, 4], [2.0, 1, 4, 3]


def test_layers_do_not_stretch_the_axes():
    far = abline(h=50, v=-9) + points(99, 99) + lines([0, 70], [0, 70]) + curve("x^9") + text(9, 9)
    (panel,) = on_paper(plot(X, Y, ylim=[5, 0]) + far + r.segments(0, 0, 80, 80)).axes
    assert_allclose([*panel.get_xlim(), *panel.get_ylim()], [0.88, 4.12, 5.2, -0.2])


@pytest.mark.parametrize(
    ("formula", "line"), [("Y ~ X", [1, 0.6]), ("Y ~ 1", [2.5, 0]), ("Y ~ 0 + X", [0, 28 / 30])]
)
def test_abline_of_a_fit(formula, line):
    drawn = layer_data(plot(X, Y) + abline(lm(formula)), 2)
    assert_allclose(drawn[["intercept", "slope"]].iloc[0], line)


def test_abline_of_a_larger_fit_warns(fit):
    with pytest.warns(RWarning, match="first two of 3 regression coefficients"):
        abline(fit)


def test_styles_are_recycled_before_rows_go_missing():
    groups = r.factor(["b", "a", "c", "a"])
    drawn = layer_data(plot([1, np.nan, 3, 4], Y, col=groups, pch=[1, 2], cex=X))
    assert list(drawn["colour"]) == ["#DF536B", "#61D04F", "#000000"]
    assert list(drawn["shape"]) == [1, 1, 2]
    assert drawn["size"].is_monotonic_increasing


def test_styles_and_labels_follow_a_subset(mtcars):
    rows = {"data": mtcars, "subset": "hp > 240"}
    ours = plot("mpg ~ wt", pch=mtcars["carb"], **rows) + text(
        "mpg ~ wt", labels=mtcars.index, **rows
    )
    strong = mtcars[mtcars["hp"] > 240]
    assert list(layer_data(ours, 1)["shape"]) == list(strong["carb"])
    assert list(layer_data(ours, 2)["label"]) == list(strong.index)


@pytest.mark.parametrize(
    ("type", "x", "y"),
    [
        ("l", X, Y),
        ("s", [1, 2, 2, 3, 3, 4, 4], [2, 2, 1, 1, 4, 4, 3]),
        ("S", [1, 1, 2, 2, 3, 3, 4], [2, 1, 1, 4, 4, 3, 3]),
    ],
)
def test_line_types(type, x, y):
    assert_allclose(layers(plot(X, Y, type=type), "geom_path")[0][["x", "y"]].T, [x, y])


def test_a_missing_value_breaks_a_line():
    (panel,) = on_paper(plot([1, 2, np.inf, 4, 5], type="l")).axes
    assert_allclose(panel.lines[0].get_ydata(), [1, 2, np.nan, 4, 5])


def test_a_missing_value_starts_another_polygon():
    two = r.polygon([1, 2, 2, np.nan, 3, 4, 4], [1, 1, 2, np.nan, 1, 1, 2], col=["red", "blue"])
    assert list(layer_data(plot(X, Y) + two, 2)["fill"]) == ["#FF0000"] * 3 + ["#0000FF"] * 3


def test_log_axes_omit_what_is_not_positive():
    with pytest.warns(RWarning, match="1 x value <= 0 omitted"):
        ours = plot([0, 10, 100, 1000], Y, log="x")
    assert_allclose(layer_data(ours)["x"], [1, 2, 3])


def test_curve_spans_the_plot_and_sees_variables():
    slope = 3
    for layer in (curve("slope * x", n=4), curve(lambda x: slope * x, 1, 4, 4)):
        assert_allclose(layer_data(plot(X, Y) + layer, 2)[["x", "y"]].T, [X, np.multiply(X, 3)])
    assert curve("dnorm", -1, 1).labels.y == "dnorm(x)"
    assert_allclose(layer_data(plot(np.exp, 0, to=2))["y"].iloc[[0, -1]], np.exp([0, 2]))


def test_layers_mix_with_ggplot2(mtcars):
    fit = lm("mpg ~ wt", mtcars)
    smooth = layer_data(plot("mpg ~ wt", mtcars) + geom_smooth(method="lm"), 2)
    line = layer_data(ggplot(mtcars, aes("wt", "mpg")) + geom_point() + abline(fit), 2)
    assert_allclose(smooth["y"], line["intercept"][0] + line["slope"][0] * smooth["x"])


def test_plot_picks_the_kind_from_the_data():
    iris = r.data("iris")
    assert plot("Sepal.Width ~ Species", iris).names == ["setosa", "versicolor", "virginica"]
    assert list(layer_data(plot(iris["Species"]))["ymax"]) == [50, 50, 50]
    assert [p.labels.x for p in plot("Sepal.Width ~ Petal.Width + Species", iris)[0]] == [
        "Petal.Width",
        "Species",
    ]
    assert plot(r.data("Nile")).axes[0].limits == (1871, 1970)
    days = plot(pd.to_datetime(["2020-01-01", "2020-06-01"]), [1, 2])
    assert "Mar" in days.axes[0].marked()[1]


def test_pairs_puts_each_pair_in_its_panel(mtcars):
    three = mtcars[["mpg", "wt", "hp"]]
    drawn = layer_data(plot(three, pch=mtcars["cyl"]))
    for row, column in itertools.permutations(range(3), 2):
        panel = drawn[drawn["PANEL"] == 3 * row + column + 1]
        assert_allclose(panel[["x", "y"]], three.iloc[:, [column, row]])
        assert_allclose(panel["shape"].astype(float), mtcars["cyl"])


def test_text_stays_text():
    words = r"$\nonsense$ and $5"
    ours = plot(X, Y, main=words, xlab=words) + text(2, 2, words)
    ours += legend("top", words, lty=2, pch=1, fill="red", title=words)
    found = [item for item in on_paper(ours).findobj(Text) if item.get_text() == words]
    assert len(found) == 5
    assert not any(item.get_parse_math() for item in found)


def test_names_of_many_groups_do_not_overlap():
    (panel,) = on_paper(r.boxplot({f"group {i}": X for i in range(50)})).axes
    boxes = [label.get_window_extent() for label in panel.get_xticklabels()]
    assert len(boxes) == 50
    assert not any(a.overlaps(b) for a, b in itertools.pairwise(boxes))


def test_long_numbers_are_thinned():
    narrow = plot([0, 0.00032], [1, 2]) + theme(figure_size=(4, 3))
    labels = on_paper(narrow).axes[0].get_xticklabels()
    assert [float(label.get_text()) for label in labels] == [0, 1e-4, 2e-4, 3e-4]


def test_grid_fills_by_row_or_column():
    a, b, c = (plot(X, Y, main=name) for name in "abc")

    def names(page):
        return [[cell.labels.title for cell in row] for row in page]

    assert names(plot_grid(a, plot_grid(b, c), nrow=1, ncol=2)) == [["a", "b"], ["c", None]]
    assert names(plot_grid([a, b, c], ncol=2, byrow=False)) == [["a", "c"], ["b", None]]
    assert names(plot_grid(a, b, nrow=2)) == [["a"], ["b"]]


def test_a_plot_keeps_its_data():
    x = np.array(X)
    ours, layer = plot(x, Y), points(x, Y)
    x[:] = 0
    assert [list(layer_data(ours + layer, i)["x"]) for i in (1, 2)] == [X, X]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plot(X, Y, colour="red"), "no graphical argument 'colour'"),
        (lambda: hist(X, pch=1), "no graphical argument 'pch'"),
        (lambda: abline(h=1, main="a"), "no graphical argument 'main'"),
        (lambda: plot("Y ~ X", border=1), "no graphical argument 'border'"),
        (lambda: plot(X, Y, col="blu"), "Did you mean 'blue'"),
        (lambda: plot(X, Y, pch=26), "shape"),
        (lambda: plot(X, Y) + text(X, Y, font=7), "font must be"),
        (lambda: plot(X, Y, type="z"), "type must be"),
        (lambda: plot(X, Y, cex=-1), "negative"),
        (lambda: plot(X, Y, xlim=[1]), "xlim must be two"),
        (lambda: plot(X, Y, log=True), "log must be"),
        (lambda: plot(X, Y[:3]), "lengths differ"),
        (lambda: plot([np.nan]), "no finite values"),
        (lambda: plot("factor(Y) ~ X"), "spine plot"),
        (lambda: plot(object()), "must be a vector"),
        (lambda: hist(["a"]), "must be numeric"),
        (lambda: hist(X, [0, 2]), "do not span"),
        (lambda: hist(X, 10**7), "limit"),
        (lambda: hist(X, freq=True, prob=True), "opposite"),
        (lambda: abline(), "needs one line"),
        (lambda: abline(1), "intercept and slope"),
        (lambda: lines(X, Y, data={}), "only with a formula"),
        (lambda: curve("2", 0, 1), "hold x"),
        (lambda: curve(np.mean, 0, 1), "a value for each"),
        (lambda: ggplot() + curve("x"), "from_ and to"),
        (lambda: legend("top"), "a place and texts"),
        (lambda: r.boxplot(X, log="x"), "logarithmic"),
        (lambda: r.pairs(np.ones((2, 21))), "up to 20"),
        (lambda: r.lowess([1, np.nan]), "missing"),
        (lambda: r.density([1, 2, np.nan]), "na_rm"),
        (lambda: plot_grid(abline(h=1)), "takes plots"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(TidyregError, match=words):
        call()
