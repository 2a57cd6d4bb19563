"""Random fits agree with live R in everything that can be asked of them."""

import re
import runpy
import warnings
from collections import Counter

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
    if ours is None or "error" in theirs:
        return ours is None and "error" in theirs
    if "text" in theirs:
        lines = [line.rstrip() for line in repr(ours).split("\n")]
        return lines == [line.rstrip() for line in theirs["text"]]
    wanted = np.array([float(number.replace("NA", "nan")) for number in theirs["numbers"]])
    found = np.asarray(getattr(ours, "values", ours), float).ravel("F")
    return found.shape == wanted.shape and np.allclose(found, wanted, 1e-6, 1e-9, equal_nan=True)


def attempt(compute, *arguments):
    """The value, or None after an error of ours; and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RWarning)
        try:
            value = compute(*arguments)
        except TidyregError:
            value = None
    return value, {str(warning.message) for warning in caught}


def is_erratic(warned):
    """At the edge of the range or without convergence, rounding decides where a fit ends."""
    return any(re.search("truncated|not converge", message) for message in warned)


def comparisons(seed, count, share, folder):
    """Whether each answer agrees. A fit is asked one in `share` of the questions asked in turn."""
    rng = np.random.default_rng(seed)
    cases = [random_fit(rng) for _ in range(count)]
    asked = [ALWAYS + IN_TURN[number % share :: share] for number in range(count)]
    for case, questions in zip(cases, asked, strict=True):
        case["questions"] = [question.partition(" | ")[0] for question in questions]
    public = {name: getattr(tidyreg, name) for name in tidyreg.__all__}
    public |= {"larger": "~ . + I(u^3)", "added": lambda table: table.loc[:, ".fitted":]}
    for number, (case, reply) in enumerate(zip(cases, ask_r(R_SIDE, cases), strict=True)):
        d, script = pd.DataFrame(case["data"]), folder / f"fit{number}.py"
        script.write_text(f"fit = {case['python']}", encoding="utf-8")
        names, warned = attempt(runpy.run_path, str(script), public | {"d": d, "fresh": d.head(6)})
        if names is None or not reply:
            yield names is None and not reply, case["r"], "error", names is None, reply
            continue
        if is_erratic(warned) and is_erratic(reply["warned"]):
            continue
        yield warned == set(reply["warned"]), case["r"], "warnings", warned, reply["warned"]
        for question, theirs in zip(asked[number], reply["answers"], strict=True):
            ours, warned = attempt(eval, in_python(question), names)
            # broom fails on rows of weight zero, and under na.exclude.
            broom_fails = "error" in theirs and "augment" in question and "fresh" not in question
            if not (is_erratic(warned) or broom_fails):
                yield agrees(ours, theirs), case["r"], question, ours, theirs


@needs_r
def test_random_fits(tmp_path):
    found = list(comparisons(1, 240, 8, tmp_path))
    assert [details for agreed, *details in found if not agreed] == []
    times = Counter(question for _, _, question, *_ in found)
    assert min(times[question] for question in ALWAYS) >= 220
    assert min(times[question] for question in IN_TURN) >= 15
