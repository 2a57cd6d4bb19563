"""Random formulas on random frames, against live R."""

import warnings

import numpy as np
import pandas as pd
import pytest

import tidyreg as tr
from tests.models.random_models import R_FRAMES, as_json, r_call, random_frame, random_models
from tests.oracle import ask_r, needs_r
from tidyreg.base.marks import row_names
from tidyreg.errors import DataError, RWarning
from tidyreg.models import solver

pytestmark = needs_r

R_LOOP = """
library(splines); library(broom)
new <- frames[[length(frames)]]
lapply(given$models, function(model) {
  d <- frames[[model[[1]] + 1]]
  fit <- tryCatch(eval(str2lang(model[[2]])), error = function(e) NULL)
  if (!is.null(fit)) suppressWarnings(lapply(given$questions, function(code) tryCatch({
    value <- eval(str2lang(code))
    if (is.data.frame(value)) {
      numbers <- unlist(Filter(is.numeric, value))
      list(numbers = unname(numbers), names = names(value))
    } else if (is.character(value)) {
      list(names = value)
    } else {
      list(numbers = as.numeric(value), names = names(value) %||% rownames(value))
    }
  }, error = function(e) NULL)))
})
"""


def ask(frames, models, questions):
    given = {
        "frames": [as_json(frame) for frame in frames],
        "models": [(frame, r_call(arguments)) for frame, arguments in models],
        "questions": {code: code for code in questions},
    }
    return ask_r(R_FRAMES + R_LOOP, given)


def assert_same(ours, in_r, code):
    if isinstance(ours, str):
        ours, theirs = ours.split("\n\n", 1)[1], "\n".join(in_r["names"]).split("\n\n", 1)[1]
        assert [line.rstrip() for line in ours.strip().splitlines()] == [
            line.rstrip() for line in theirs.strip().splitlines()
        ]
        return
    if code.startswith(("tidy", "glance", "augment", "anova")):
        ours = getattr(ours, "frame", ours)
        assert list(ours.columns) == in_r["names"]
        ours = ours.select_dtypes("number")
    elif isinstance(ours, pd.Series | pd.DataFrame):
        assert row_names(ours.index) == (in_r["names"] or [])
    ours = np.asarray(ours, float).ravel("F")
    theirs = np.array(in_r["numbers"] or [], float)
    ours = np.where(np.isinf(ours), np.nan, ours)  # JSON has no infinity.
    size = np.nanmedian(np.abs(np.append(theirs, 0)))
    np.testing.assert_allclose(ours, theirs, rtol=2e-6, atol=1e-7 * size + 1e-10)


def compare(frames, models, questions, suits=lambda fit, code: True):
    compared = dict.fromkeys(questions, 0)
    for (number, arguments), answers in zip(models, ask(frames, models, questions), strict=True):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RWarning)
            if answers is None:
                with pytest.raises(DataError):
                    tr.lm(data=frames[number], **arguments)
                continue
            fit = tr.lm(data=frames[number], **arguments)
            for code, ours in questions.items():
                if answers[code] is not None and suits(fit, code):
                    try:
                        assert_same(ours(fit, frames[-1]), answers[code], code)
                    except Exception as error:
                        error.add_note(f"{code} of {r_call(arguments)} on frame {number}")
                        raise
                    compared[code] += 1
    return compared


def test_estimates_and_errors_by_both_routes(monkeypatch):
    routes = []
    by_cholesky = solver._by_cholesky

    def watched(*arguments):
        factor = by_cholesky(*arguments)
        routes.append(factor is not None)
        return factor

    monkeypatch.setattr(solver, "_by_cholesky", watched)
    frames = [random_frame(seed, rows) for seed, rows in enumerate([25, 40, 60, 150, 400, 3000])]
    questions = {
        "coef(fit)": lambda fit, _: tr.coef(fit),
        "coef(summary(fit))[, 2, drop = FALSE]": lambda fit, _: tr.summary(fit).coefficients.iloc[
            :, 1
        ],
        "nobs(fit)": lambda fit, _: tr.nobs(fit),
    }
    compared = compare(frames, list(random_models(1, 1300, len(frames))), questions)
    assert compared["coef(fit)"] >= 1000
    assert sum(routes) > 50 and routes.count(False) > 20


VERBS = {
    "capture.output(summary(fit))": lambda fit, _: repr(tr.summary(fit)),
    "capture.output(anova(fit))": lambda fit, _: repr(tr.anova(fit)),
    "resid(fit)": lambda fit, _: tr.resid(fit),
    "fitted(fit)": lambda fit, _: tr.fitted(fit),
    "resid(fit, 'pearson')": lambda fit, _: tr.resid(fit, "pearson"),
    "vcov(fit) / tcrossprod(sqrt(diag(vcov(fit))))": lambda fit, _: (
        tr.vcov(fit) / np.outer(*[np.sqrt(np.diag(tr.vcov(fit)))] * 2)
    ),
    "confint(fit, level = 0.9)": lambda fit, _: tr.confint(fit, level=0.9),
    "c(AIC(fit), BIC(fit), logLik(fit, REML = TRUE), extractAIC(fit))": lambda fit, _: [
        *[tr.AIC(fit), tr.BIC(fit), tr.logLik(fit, REML=True), *tr.extractAIC(fit)]
    ],
    "predict(fit, new, interval = 'pred')": lambda fit, new: tr.predict(fit, new, interval="pred"),
    "predict(fit, interval = 'conf')": lambda fit, _: tr.predict(fit, interval="conf"),
    "predict(fit, new, type = 'terms')": lambda fit, new: tr.predict(fit, new, type="terms"),
    "predict(fit, new, type = 'terms', se.fit = TRUE)$se.fit": lambda fit, new: (
        tr.predict(fit, new, type="terms", se_fit=True).se_fit
    ),
    "anova(fit)": lambda fit, _: tr.anova(fit),
    "anova(update(fit, ~ . + w), fit)": lambda fit, _: tr.anova(tr.update(fit, "~ . + w"), fit),
    **{
        f"{name}(fit)": lambda fit, _, name=name: getattr(tr, name.replace(".", "_"))(fit)
        for name in "hatvalues rstandard rstudent cooks.distance dffits dfbetas covratio".split()
    },
    "tidy(fit, conf.int = TRUE)": lambda fit, _: tr.tidy(fit, conf_int=True),
    "glance(fit)": lambda fit, _: tr.glance(fit),
    "augment(fit, se_fit = TRUE) |> subset(select = .fitted:.std.resid)": lambda fit, _: tr.augment(
        fit, se_fit=True
    ).loc[:, ".fitted":],
    "augment(fit, newdata = new)": lambda fit, new: tr.augment(fit, newdata=new),
}


def r_gets_it_right(fit, code):
    """R misplaces padded rows here and there, and its update() loses the brackets of (x > 0)."""
    if code.startswith("anova(update"):
        return "x > 0" not in tr.formula(fit)
    if fit.frame.pads and fit.frame.dropped and fit.rank:
        na_in_subset = "gappy" in fit.arguments.get("subset", "")
        return not (na_in_subset or fit.n < len(fit.frame) or code.startswith("augment(fit, se"))
    return fit.rank > 0


def test_verbs():
    frames = [random_frame(seed, rows) for seed, rows in enumerate([50, 90, 150, 12], 10)]
    compared = compare(frames, list(random_models(2, 140, len(frames) - 1)), VERBS, r_gets_it_right)
    assert min(compared.values()) >= 100
