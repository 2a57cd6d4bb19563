"""Random fits agree with live R in everything that can be asked of them."""

import re
import runpy
import warnings

import numpy as np
import pandas as pd

import tidyreg
from tests.generalised.random_fits import random_fit
from tests.oracle import ask_r, needs_r
from tidyreg.errors import RWarning, TidyregError

# Each question in R. Its Python follows from `in_python`, unless it is given after a bar.
ALWAYS = ["fit", "summary(fit)", "coef(summary(fit))", "fit$iter", "deviance(fit)", "AIC(fit)"]
IN_TURN = """
fit$null.deviance
fit$weights
fit$prior.weights
fit$y
fit$linear.predictors
BIC(fit)
extractAIC(fit, k = 3)
sigma(fit)
nobs(fit)
vcov(fit)
fitted(fit)
weights(fit)
weights(fit, "working")
resid(fit)
resid(fit, "pearson")
resid(fit, "working")
resid(fit, "response")
resid(fit, "partial")
summary(fit, dispersion = 2)
predict(fit, fresh)
predict(fit, fresh, "response", TRUE)$se.fit
predict(fit, type = "response")
predict(fit, se.fit = TRUE, dispersion = 3)$se.fit
predict(fit, fresh, "terms", TRUE)$se.fit
hatvalues(fit)
rstandard(fit)
rstandard(fit, type = "pearson")
rstudent(fit)
cooks.distance(fit)
dffits(fit)
covratio(fit)
dfbeta(fit)
dfbetas(fit)
anova(fit)
anova(fit, test = "Rao")
anova(fit, test = "Cp")
anova(fit, test = "F")
anova(fit, dispersion = 2)
anova(fit, update(fit, larger))
anova(update(fit, larger), fit, test = "Rao")
confint(fit)
confint(fit, 1, level = 0.8, test = "Rao")
confint.default(fit)
tidy(fit, conf.int = TRUE, exponentiate = TRUE)[-1] | tidy(fit, True, 0.95, True).iloc[:, 1:]
glance(fit)
added(augment(fit))
added(augment(fit, type.predict = "response", type.residuals = "pearson", se_fit = TRUE))
added(augment(fit, newdata = fresh, se_fit = TRUE))
""".strip().splitlines()

R_SIDE = """
library(broom)
larger <<- ~ . + I(u^3)
added <<- function(table) table[which(names(table) == ".fitted"):ncol(table)]
answer <- function(code) tryCatch({
  value <- suppressMessages(suppressWarnings(eval(str2lang(code), globalenv())))
  if (inherits(value, c("glm", "summary.glm", "anova"))) list(text = capture.output(value))
  else list(numbers = sprintf("%.17g", as.numeric(unlist(value))))
}, error = function(e) list(error = conditionMessage(e)))
lapply(given, function(case) {
  d <<- list2DF(lapply(case$data, function(v) unlist(lapply(v, function(x) x %||% NA))))
  fresh <<- head(d, 6)
  warned <- character()
  fit <<- tryCatch(withCallingHandlers(eval(str2lang(case$r), globalenv()), warning = function(w) {
    warned <<- c(warned, conditionMessage(w))
    invokeRestart("muffleWarning")
  }), error = function(e) NULL)
  if (!is.null(fit)) list(warned = warned, answers = lapply(case$questions, answer))
})
"""


def in_python(question):
    code = re.sub(r"(?<=[a-z])\.(?=[a-z])", "_", question).replace("$", ".").replace("TRUE", "True")
    return question.partition(" | ")[2] or code


def agrees(ours, theirs):
    if "text" in theirs:
        lines = [line.rstrip() for line in repr(ours).split("\n")]
        return lines == [line.rstrip() for line in theirs["text"]]
    wanted = np.array([float(number.replace("NA", "nan")) for number in theirs["numbers"]])
    found = np.asarray(getattr(ours, "values", ours), float).ravel("F")
    return found.shape == wanted.shape and np.allclose(found, wanted, 1e-6, 1e-9, equal_nan=True)


def disagreements(seed, count, share, folder):
    """Each fit is asked one in `share` of the questions that are asked in turn."""
    rng = np.random.default_rng(seed)
    cases = [random_fit(rng) for _ in range(count)]
    asked = [ALWAYS + IN_TURN[number % share :: share] for number in range(count)]
    for case, questions in zip(cases, asked, strict=True):
        case["questions"] = [question.partition(" | ")[0] for question in questions]
    for number, (case, reply) in enumerate(zip(cases, ask_r(R_SIDE, cases), strict=True)):
        d = pd.DataFrame(case["data"])
        names = {name: getattr(tidyreg, name) for name in tidyreg.__all__}
        names |= {"d": d, "fresh": d.head(6), "added": lambda table: table.loc[:, ".fitted":]}
        names["larger"] = "~ . + I(u^3)"
        script = folder / f"fit{number}.py"
        script.write_text(f"fit = {case['python']}", encoding="utf-8")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RWarning)
            try:
                names = runpy.run_path(str(script), names)
            except TidyregError as error:
                if reply:
                    yield number, case["r"], "fit", error, "a fit"
                continue
            if not reply:
                yield number, case["r"], "fit", "a fit", "an error"
                continue
            warned = {str(warning.message) for warning in caught}
            if warned != set(reply["warned"]) - {"NaNs produced"}:
                yield number, case["r"], "warnings", warned, reply["warned"]
            if any("boundary" in message or "truncated" in message for message in warned):
                continue  # Means within rounding of the boundary leave no digits to compare.
            for question, theirs in zip(asked[number], reply["answers"], strict=True):
                try:
                    ours = eval(in_python(question), names)
                except TidyregError as error:
                    if "error" not in theirs:
                        yield number, case["r"], question, error, theirs
                    continue
                if "Must specify either `data`" in str(theirs.get("error")):
                    continue  # broom fails on rows of weight zero and under na.exclude.
                if "error" in theirs or not agrees(ours, theirs):
                    yield number, case["r"], question, ours, theirs


@needs_r
def test_random_fits(tmp_path):
    assert list(disagreements(1, 240, 6, tmp_path)) == []
