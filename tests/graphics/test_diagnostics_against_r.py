"""`plot(fit)` holds the points, lines, limits and labels that R draws."""

import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests.graphics.drawn import drawn_by_r, finite_points, panel_ends
from tests.oracle import needs_r
from tidyreg import glm, lm, plot
from tidyreg.errors import RWarning

pytestmark = needs_r

# The function, the formula, and the other arguments, which are R code in both languages.
FITS = {
    "plain": (lm, "y ~ x + z", {}),
    "weighted": (lm, "y ~ x", {"weights": "w"}),
    "zero weights": (lm, "y ~ x + g", {"weights": "w * (z > -1)"}),
    "aliased": (lm, "y ~ x + I(2 * x) + z", {}),
    "leverage one": (lm, "y ~ x + lone", {}),
    "balanced factor": (lm, "y ~ g", {}),
    "balanced factors": (lm, "y ~ h * g", {}),
    "unbalanced factor": (lm, "y ~ g", {"subset": "z < 1"}),
    "missing": (lm, "y ~ gaps", {"na_action": "na.exclude"}),
    "offset": (lm, "y ~ 0 + x + offset(z)", {}),
    "poisson": (glm, "count ~ x + offset(z / 4)", {"family": "poisson"}),
    "logistic": (glm, "yes ~ x + z", {"family": "binomial"}),
    "trials": (glm, "cbind(count, 3) ~ x", {"family": "binomial", "weights": "1 * (z < 1)"}),
    "gamma": (glm, "w ~ x + g", {"family": "Gamma", "weights": "count + 1"}),
}


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(5)
    x, z, noise = random.normal(size=(3, 48))
    columns = {"x": x, "z": z, "y": 1 + x + noise * np.exp(x / 2), "w": random.gamma(4, size=48)}
    return pd.DataFrame(columns).assign(
        g=list("bca") * 16,
        h=np.repeat(["v", "u"], 24),
        lone=np.arange(48) == 7,
        gaps=np.where(np.arange(48) % 9 == 2, np.nan, x),
        count=random.poisson(np.exp(1 + x / 2)),
        yes=(x + random.logistic(size=48) > 0).astype(int),
    )


@pytest.fixture(scope="module")
def from_r(frame):
    calls = {}
    for name, (function, formula, rest) in FITS.items():
        arguments = "".join(f", {key.replace('_', '.')} = {code}" for key, code in rest.items())
        for which in range(1, 7):
            calls[name, which] = (
                f"plot({function.__name__}({formula}, data = d{arguments}), {which})"
            )
    return dict(zip(calls, drawn_by_r(calls.values(), frame), strict=True))


def held(plot, geom):
    """Quicker than `layer_data`, and the same, as these layers compute nothing."""
    return [layer._data for layer in plot.layers if type(layer.geom).__name__ == geom]


@pytest.mark.parametrize("which", range(1, 7))
@pytest.mark.parametrize("name", FITS)
def test_plot_is_rs(name, which, frame, from_r):
    function, formula, rest = FITS[name]
    fit, expected = function(formula, data=frame, **rest), from_r[name, which]
    with warnings.catch_warnings(action="ignore", category=RWarning):
        ours = plot(fit, which)
    close = {"rtol": 1e-6, "atol": 1e-8}
    assert_allclose(
        finite_points(ours.layers[0]._data), finite_points(expected["points"][0]), **close
    )
    assert_allclose(panel_ends(ours), expected["usr"], **close)
    assert [int(row) + 1 for row in held(ours, "Tags")[-1]["label"]] == list(
        map(int, expected["labels"])
    )
    for title, in_r in zip((ours.labels.x, ours.labels.y), expected["titles"][1:], strict=True):
        assert title.startswith(in_r)  # Empty where R has a formula.
    if which == 2:
        assert_allclose(held(ours, "geom_abline")[0].iloc[0], expected["ablines"][0], **close)
    elif which == 6 and name.startswith("balanced"):  # R smooths the rounding error in x.
        assert not held(ours, "geom_path")
    elif which != 4:
        smooth, in_r = held(ours, "geom_path")[0], expected["lines"][0]
        assert_allclose(np.interp(in_r["x"], smooth["x"], smooth["y"]), in_r["y"], atol=1e-6)
    if which == 5 and not name.startswith("balanced"):
        x, y = finite_points(held(ours, "geom_path")[1]).T
        levels = [
            np.mean(np.square(c["y"][1:9]) / (1 / np.array(c["x"][1:9]) - 1))
            for c in expected["lines"][1:]
        ]
        inner = x < 0.99
        assert set((y[inner] ** 2 / (1 / x[inner] - 1)).round(6)) == set(np.round(levels, 6))
