"""How our plots get on with plotnine, with the rest of tidyreg and with the caller's data."""

import builtins
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import plotnine as p9
import polars as pl
import pytest

import tidyreg
from tidyreg import ggplot2 as gg
from tidyreg.errors import RWarning, TidyregError

MTCARS = tidyreg.data("mtcars")


def base():
    return gg.ggplot(MTCARS, gg.aes("wt", "mpg"))


def test_importing_changes_nothing_in_plotnine():
    script = """
import sys, tidyreg
assert not {"plotnine", "matplotlib", "skmisc"} & set(sys.modules)
import copy, matplotlib, plotnine.composition
from plotnine._utils.registry import Registry

def state():
    classes = [value for value in vars(plotnine).values() if isinstance(value, type)]
    members = [{k: copy.copy(v) if type(v) in (dict, set, list) else v for k, v in vars(c).items()}
               for c in classes]
    return dict(Registry), dict(vars(plotnine)), members, dict(dict.items(matplotlib.rcParams))

before = state()
import tidyreg.ggplot2
assert state() == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_it_has_all_of_plotnine_and_hides_none_of_tidyreg():
    assert set(p9.__all__) <= set(gg.__all__) <= set(vars(gg))
    assert not set(gg.__all__) & {*tidyreg.__all__, *dir(builtins)}
    assert isinstance(base() + gg.geom_point(), p9.ggplot)


def test_plotnines_layers_keep_their_meaning_in_our_plot():
    plot = base() + gg.aes(fill="factor(cyl)", shape="factor(am)")
    plot += p9.geom_point(p9.aes(x="wt ** 2"), color="green")
    plot += gg.scale_fill_manual(values={4: "grey50", 6: "green", 8: "red3"})
    first = gg.layer_data(plot).iloc[0]
    assert (first["x"], first["colour"], first["fill"]) == (2.62**2, "green", "#00FF00")
    assert len(plot.draw().axes[0].collections) == 2


def test_our_layers_work_in_plotnines_plot():
    plot = p9.ggplot(MTCARS) + gg.geom_smooth(gg.aes("hp^2", "mpg"), method="lm")
    assert gg.layer_data(plot)["x"].max() == 335**2
    assert plot.draw().axes[0].lines[0].get_color().startswith("#3366FF")


@pytest.mark.parametrize(
    "share", [gg.after_stat("count / np.sum(count)"), "stat(count / sum(count))", "..count.. / 32"]
)
def test_computed_variables(share):
    plot = gg.ggplot(MTCARS, gg.aes("factor(am)", share)) + gg.geom_bar()
    assert list(gg.layer_data(plot)["y"]) == [19 / 32, 13 / 32]


def test_each_layer_of_a_loop_keeps_its_variables():
    plot = base()
    for k in (1, 3):  # noqa: B007 (the strings use it)
        plot += gg.geom_smooth(gg.aes(y="k * wt^k"), method="lm", formula="y ~ poly(x, k)")
    plot = pickle.loads(pickle.dumps(plot))
    for i, power in ((1, 1), (2, 3)):
        curve = gg.layer_data(plot, i)
        np.testing.assert_allclose(curve["y"], power * curve["x"] ** power)


@pytest.mark.parametrize("convert", [pd.DataFrame.copy, pl.from_pandas, tidyreg.as_tibble, dict])
def test_kinds_of_data(convert):
    frame = pd.DataFrame({"my x": ["b", "A", "a"], "class": [1, 2, 3]}, index=[7, 7, 0])
    plot = gg.ggplot(gg.aes("my x", "class * 2"), data=convert(frame)) + gg.geom_point()
    assert gg.layer_data(plot)[["x", "y"]].to_numpy().tolist() == [[3, 2], [2, 4], [1, 6]]


def test_the_data_is_left_alone_and_vectors_pair_by_position():
    frame = pd.DataFrame({"x": [1, 2, 3], "g": ["b", "a", "b"]})
    kept = frame.copy()
    plot = gg.ggplot(frame, gg.aes("x", pd.Series([4, 5, 6], [2, 1, 0])))
    plot += [gg.geom_point(), None, gg.facet_wrap("~ g")]
    assert list(gg.layer_data(plot)["y"]) == [4, 5, 6]
    pd.testing.assert_frame_equal(frame, kept)
    frame.loc[0, "x"] = 99
    assert list(gg.layer_data(plot)["x"]) == [1, 2, 3]


def test_a_smooth_that_fails_leaves_the_plot_standing():
    plot = base() + gg.geom_point() + gg.geom_smooth(gg.aes("cyl"), method="gam")
    with pytest.warns(RWarning, match="Failed to fit group -1: x has insufficient") as caught:
        axes = plot.draw().axes[0]
    assert [warning.filename for warning in caught] == [__file__]
    assert (len(axes.collections[0].get_offsets()), len(axes.lines)) == (32, 0)


def test_missing_rows_are_counted_in_rs_words():
    with pytest.warns(RWarning, match=r"Removed 4 rows containing missing .* \(`geom_point\(\)`\)"):
        (base() + gg.geom_point() + gg.xlim(2, np.nan)).draw()


MISTAKES = {
    'geom_point(aes(colour="cly"))': "no column named 'cly'. Did you mean 'cyl'",
    'geom_point(aes(colour="1:3"))': "has length 3, but the data has 32 rows",
    'geom_point(colour="cyl")': "Unknown colour 'cyl'",
    'geom_point(colour=["red", "blue", "grey"])': "set to 3 values",
    "geom_point(shape=30)": "Unknown shape 30",
    'geom_point(aes(shape="hp"))': r"factor\(hp\)",
    "geom_point(sise=2)": "no argument 'sise'. Did you mean 'size'",
    'geom_line(linetype="dash")': "Unknown linetype 'dash'",
    "geom_point": "parentheses",
    'geom_smooth(method="rlm")': "lm, glm, loess, gam; not 'rlm'",
    'geom_smooth(method="lm", method_args={"family": 1})': r"lm\(\) has no argument 'family'",
    'geom_smooth(method="gam", formula="y ~ te(x)")': "one smooth",
    "geom_histogram()": "x or y, not both",
    'geom_histogram(aes(y="NULL"), binwidth=1e-9)': "over 1,000,000 bins",
    'geom_point(aes(colour="factor(cyl)")) + scale_colour_manual(values="red")': "needs 3 values",
    'geom_point(aes(colour="hp")) + scale_colour_hue()': "Continuous value supplied",
    'facet_wrap("~ cly")': "no column named 'cly'",
    'theme(legend_postion="none")': "Did you mean 'legend_position'",
    "plot_layout(widths=[1, 2])": "not widths",
}


@pytest.mark.parametrize("code", MISTAKES)
def test_mistakes_are_named(code):
    with pytest.raises(TidyregError, match=MISTAKES[code]):
        eval(f"(plot + {code}).draw()", vars(gg) | {"plot": base()})
