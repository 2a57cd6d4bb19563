"""Random fits, against live R."""

import random

import numpy as np
import pytest

from tests.oracle import ask_r, needs_r
from tests.selection.printouts import differences, frames_of, generalised_models, linear_models
from tidyreg import AIC, Anova, TukeyHSD, add1, coef, confint, drop1, step, summary, update
from tidyreg.formulas.terms import terms_of
from tidyreg.selection.ranges import ptukey, qtukey

pytestmark = needs_r

WIDER = "~ . + w * cut(w0, 3) + I(w > 1)"

TERM_QUESTIONS = {
    "drop1(fit, test = 'F')": lambda fit, d: drop1(fit, test="F"),
    "drop1(fit, ~ ., 2, test = 'Chisq', k = 3)": lambda fit, d: drop1(fit, "~ .", 2, "Chisq", 3),
    f"add1(fit, {WIDER}, test = 'F')": lambda fit, d: add1(fit, WIDER, test="F"),
    f"add1(fit, {WIDER}, test = 'Chisq')": lambda fit, d: add1(fit, WIDER, test="Chisq"),
    f"step(fit, {WIDER})$anova": lambda fit, d: step(fit, WIDER).anova,
    "Anova(fit)": lambda fit, d: Anova(fit),
    "Anova(fit, type = 3, singular.ok = TRUE)": lambda fit, d: Anova(fit, type=3, singular_ok=True),
}


def is_clear_cut(fit, code):
    """Leave out the cases in which R's own answer is at fault."""
    respelled = (
        terms_of(fit.terms.formula + " + w").term_labels,
        terms_of(update(fit.terms.formula, "~ . + w")).term_labels,
    )
    if fit.terms.response_dropped or (WIDER in code and respelled[0] != respelled[1]):
        return False
    if code.startswith("Anova") and fit.rank < fit.design.width and "subset" in fit.arguments:
        return "s(" not in fit.terms.formula  # car fits again, and a spline gets other knots.
    if "Rao" in code:
        return fit.design.intercept and fit.frame.offset is None
    if code.startswith("Anova") and "far" in fit.terms.formula:  # car misjudges the rank.
        return False
    return fit.n == fit.design.rows or not ("white" in code or AIC(fit) == np.inf)


def test_terms_of_linear_models():
    frames = frames_of(40, 70, 150)
    questions = TERM_QUESTIONS | {
        "Anova(fit, white.adjust = 'hc1')": lambda fit, d: Anova(fit, white_adjust="hc1"),
    }
    models = linear_models(0, 24, frames)
    assert not differences(frames, models, questions, is_clear_cut)


def test_terms_of_generalised_models():
    frames = frames_of(150, 250)
    questions = TERM_QUESTIONS | {
        "drop1(fit, test = 'Rao')": lambda fit, d: drop1(fit, test="Rao"),
        f"add1(fit, {WIDER}, test = 'Rao')": lambda fit, d: add1(fit, WIDER, test="Rao"),
        "Anova(fit, test = 'F')": lambda fit, d: Anova(fit, test_statistic="F"),
        "Anova(fit, test = 'Wald')": lambda fit, d: Anova(fit, test_statistic="Wald"),
        "Anova(fit, 3, 'Wald')": lambda fit, d: Anova(fit, 3, "Wald"),
    }
    models = generalised_models(0, 14, frames)
    assert not differences(frames, models, questions, is_clear_cut)


def test_analyses_of_variance():
    frames, rng = frames_of(25, 60, 200), random.Random(0)
    models = linear_models(1, 12, frames, "aov")
    for _, _, arguments in models[::2]:
        a, b, c = rng.sample(["f", "g", "text", "ord", "factor(count%%4)"], 3)
        right = rng.choice([f"{a} * {b}", f"{a} + {b} + {c}", f"{a}/{b}", f"0 + {a} + {b}"])
        arguments["formula"] = f"y ~ {right}"
    questions = {
        "capture.output(fit)[-(1:grep('Terms:', capture.output(fit)))]": lambda fit, d: (
            repr(fit).partition("Terms:\n")[2].splitlines()
        ),
        "summary(fit)": lambda fit, d: summary(fit),
        "coef(fit)": lambda fit, d: coef(fit),
        "confint(fit)": lambda fit, d: confint(fit),
        "c(TukeyHSD(fit))": lambda fit, d: dict(TukeyHSD(fit)),
        "c(TukeyHSD(fit, 1, TRUE, 0.8))": lambda fit, d: dict(TukeyHSD(fit, 1, True, 0.8)),
    }
    assert not differences(
        frames, models, questions, lambda fit, code: fit.weights is None or "Tukey" not in code
    )


def test_studentized_range():
    pairs = [(k, df) for k in (2, 3, 7, 40) for df in (2, 5, 29, 101, 900, 6000, 30_000)]
    q, levels = np.array([0, 0.3, 1.5, 3, 4.5, 7, 10, 25]), [0.5, 0.9, 0.95, 0.99]
    answers = ask_r(
        "lapply(given$pairs, function(a) list(ptukey(unlist(given$q), a[[1]], a[[2]]),"
        " qtukey(unlist(given$levels), a[[1]], a[[2]])))",
        {"pairs": pairs, "q": q.tolist(), "levels": levels},
    )
    for (means, df), (chances, quantiles) in zip(pairs, answers, strict=True):
        assert ptukey(q, means, df) == pytest.approx(chances, abs=1e-12), (means, df)
        for level, wanted in zip(levels, quantiles, strict=True):
            if wanted is not None:
                assert qtukey(level, means, df) == pytest.approx(wanted, rel=1e-10), (means, df)
