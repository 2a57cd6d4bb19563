"""Layer data, axis ranges and axis labels against live ggplot2."""

import ast
import tomllib
import warnings
from copy import deepcopy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgba_array

import tidyreg
from tests.oracle import ask_r, needs_r
from tidyreg import ggplot2
from tidyreg.errors import RWarning
from tidyreg.ggplot2.colours import to_colour
from tidyreg.ggplot2.messages import with_r_messages

pytestmark = needs_r

PLOTS = tomllib.loads(Path(__file__).with_name("plots.toml").read_text(encoding="utf-8"))
DATA = """airquality cars esoph faithful gapminder InsectSprays iris mammals mtcars PlantGrowth
ToothGrowth trees warpbreaks women""".split()
NUMBERS = """PANEL group x y xmin xmax ymin ymax xend yend se count density scaled lower middle
upper xlower xmiddle xupper slope intercept violinwidth size alpha linewidth hjust shape""".split()
# mgcv stops its search for the smoothness early.
TOLERANCES = {"gam-default": 1e-4, "gam-cr": 1e-4, "gam-tp": 1e-4, "loess-few-values": 1e-5}

BUILD = """
suppressPackageStartupMessages({library(ggplot2); library(scales); library(gapminder)})
mammals <- MASS::mammals
iris_two <- iris[51:150, ]
lapply(given, function(code) {
  set.seed(1)
  built <- suppressWarnings(suppressMessages(ggplot_build(eval(parse(text = code)))))
  axes <- lapply(built$layout$panel_params[[1]][c("x", "y")], function(axis) list(
    range = axis$continuous_range, labels = I(axis$get_labels()[!is.na(axis$break_positions())])
  ))
  layers <- lapply(built$data, function(d) {
    # A violin has rows for quantiles, and a box around each row, that are not drawn.
    if (!is.null(d$quantile)) d <- d[is.na(d$quantile), !names(d) %in% c("xmin", "xmax")]
    lapply(Filter(is.atomic, d), function(v) I(unclass(v)))
  })
  list(axes = axes, layers = layers)
})
"""


class _InR(ast.NodeTransformer):
    def visit_Call(self, node):
        self.generic_visit(node)
        quotes = node.func.id in ("aes", "facet_wrap", "facet_grid")
        node.args = [_unquoted(argument) if quotes else argument for argument in node.args]
        for keyword in node.keywords:
            if keyword.arg == "formula" or (quotes and keyword.arg not in ("scales", "labeller")):
                keyword.value = _unquoted(keyword.value)
            keyword.arg = keyword.arg.replace("_", "." if "nudge" not in keyword.arg else "_")
        return node

    def visit_Constant(self, node):
        return ast.Name(str(node.value).upper()) if isinstance(node.value, bool) else node

    def visit_List(self, node):
        return ast.Call(ast.Name("c"), node.elts, [])

    def visit_Dict(self, node):
        named = [ast.keyword(k.value, v) for k, v in zip(node.keys, node.values, strict=True)]
        return ast.Call(ast.Name("list"), [], named)


def _unquoted(node):
    return ast.Name(str(node.value))


def in_r(code):
    return ast.unparse(_InR().visit(ast.parse(code)))


@pytest.fixture(scope="module")
def from_r():
    return ask_r(BUILD, {name: in_r(code) for name, code in PLOTS.items()})


@pytest.fixture(scope="module")
def names():
    found = vars(tidyreg) | vars(ggplot2) | {name: tidyreg.data(name) for name in DATA}
    return found | {"iris_two": found["iris"].iloc[50:], "__name__": "lesson"}


@pytest.mark.parametrize("name", PLOTS)
def test_plot(name, from_r, names):
    tolerance = TOLERANCES.get(name, 1e-8)
    plot = eval(PLOTS[name], names)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RWarning)
        for i, columns in enumerate(from_r[name]["layers"], 1):
            tidyreg.set_seed(1)
            ours, theirs = ggplot2.layer_data(plot, i), pd.DataFrame(columns)
            shared = [c for c in NUMBERS if c in theirs and c in ours]
            assert {"x", "y", "ymin", "xmin", "count"} & set(theirs) - set(ours) <= {"xmin"}
            for column in shared:
                expected = theirs[column].to_numpy(float)
                margin = tolerance * np.abs(np.nan_to_num(expected)).max()
                found = ours[column].to_numpy(float)
                np.testing.assert_allclose(found, expected, 0, margin, err_msg=column)
            for column in {"colour", "fill"} & set(theirs):
                rgba = [to_rgba_array(list(map(to_colour, d[column]))) for d in (ours, theirs)]
                np.testing.assert_allclose(*rgba, atol=1.01 / 255, err_msg=column)
            if "linetype" in theirs:
                assert list(ours["linetype"]) == list(theirs["linetype"])
        tidyreg.set_seed(1)
        with_r_messages((built := deepcopy(plot))._build)
    for axis, expected in from_r[name]["axes"].items():
        view = getattr(built.layout.panel_params[0], axis)
        assert view.range == pytest.approx(expected["range"], rel=10 * tolerance)
        assert list(view.labels) == [label or "NA" for label in expected["labels"]]
