"""Random fits, against live R."""

from tests.oracle import needs_r
from tests.selection.printouts import differences, frames_of, generalised_models, linear_models
from tidyreg import boxcox, bptest, coefci, coeftest, dwtest, resettest, vcovHC, vif

pytestmark = needs_r

TYPES = ["const", "HC0", "HC1", "HC2", "HC3", "HC4", "HC4m", "HC5"]

QUESTIONS = {
    "vif(fit)": lambda fit, d: vif(fit),
    "bptest(fit)": lambda fit, d: bptest(fit),
    "bptest(fit, ~ x + g, FALSE, d)": lambda fit, d: bptest(fit, "~ x + g", False, d),
    "resettest(fit, 3)": lambda fit, d: resettest(fit, 3),
    "resettest(fit)": lambda fit, d: resettest(fit),
    "resettest(fit, 2, 'regressor')": lambda fit, d: resettest(fit, 2, "regressor"),
    "resettest(fit, 2:3, 'princomp')": lambda fit, d: resettest(fit, type="princomp"),
    "dwtest(fit)": lambda fit, d: dwtest(fit),
    "dwtest(fit, ~ u, 'two', exact = FALSE, data = d)": lambda fit, d: dwtest(
        fit, "~ u", "two", exact=False, data=d
    ),
    "coeftest(fit)": lambda fit, d: coeftest(fit),
    "coefci(fit, level = 0.9, vcov = vcovHC)": lambda fit, d: coefci(fit, level=0.9, vcov=vcovHC),
    **{f"vcovHC(fit, '{t}')[, 1]": lambda fit, d, t=t: vcovHC(fit, t).iloc[:, 0] for t in TYPES},
}


def is_handled(fit, code):
    """Leave out what we refuse, because R's own answer is at fault."""
    if not fit.df_residual or ("princomp" in code and "poly(x" in fit.terms.formula):
        return False  # Equal variances leave the first component undefined.
    plain = fit.frame.weights is None and fit.frame.offset is None
    plain &= code.startswith("boxcox") or any(
        s.levels is None for s in fit.design.layout.shapes.values()
    )
    if "vcovHC" in code:
        return fit.n == fit.design.rows and fit.rank > 1
    if code.startswith("dwtest"):
        return fit.rank == fit.design.width
    return plain or not any(word in code for word in ("boxcox", "regressor", "princomp"))


def test_linear_models():
    frames = frames_of(30, 60, 150)
    questions = QUESTIONS | {
        "boxcox(fit, plotit = FALSE)": lambda fit, d: boxcox(fit, plotit=False),
        "boxcox(fit, c(-1, 0, 0.3, 1, 3), FALSE, TRUE)": lambda fit, d: boxcox(
            fit, [-1, 0, 0.3, 1, 3], False, True
        ),
    }
    models = linear_models(0, 24, frames)
    assert not differences(frames, models, questions, is_handled)


def test_generalised_models():
    frames = frames_of(150, 250)
    models = generalised_models(0, 14, frames)
    assert not differences(frames, models, QUESTIONS, is_handled)
