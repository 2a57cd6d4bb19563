"""Random fits, and what Python and live R print for the same questions about them."""

import contextlib
import io
import itertools
import random
import warnings
from collections import Counter

import numpy as np

import tidyreg
from tests.models.random_models import R_FRAMES, as_json, random_frame, random_models
from tests.oracle import ask_r
from tidyreg.errors import RWarning, TidyregError

R_LOOP = """
suppressPackageStartupMessages(for (package in c("splines", "MASS", "car", "lmtest", "sandwich"))
  library(package, character.only = TRUE))
pdf(NULL)
quietly <- function(code) {
  suppressMessages(suppressWarnings(eval(str2lang(code), globalenv())))
}
lapply(given$models, function(model) {
  d <<- frames[[model[[1]] + 1]]
  fit <<- tryCatch(quietly(model[[2]]), error = function(e) NULL)
  lapply(given$questions, function(code) {
    if (!is.null(fit)) tryCatch(I(capture.output(print(quietly(code)))), error = function(e) NULL)
  })
})
"""

RESPONSES = {
    "gaussian": "y",
    "Gamma": "y",
    "binomial": "flag",
    "quasibinomial": "cbind(count, 4)",
    "poisson": "count",
    "quasipoisson": "count",
}


def frames_of(*sizes):
    return [random_frame(seed, rows) for seed, rows in enumerate(sizes)]


def linear_models(seed, count, frames, function="lm"):
    return [(frame, function, rest) for frame, rest in random_models(seed, count, len(frames))]


def generalised_models(seed, count, frames):
    rng, found = random.Random(seed), []
    for frame, function, rest in linear_models(seed, count, frames, "glm"):
        family, right = rng.choice(list(RESPONSES)), rest["formula"].partition("~")[2]
        formula = f"{RESPONSES[family]} ~{right.replace('offset(u)', 'offset(u/500)')}"
        found.append((frame, function, rest | {"formula": formula, "family": family}))
    return found


def _in_r(function, arguments):
    written = ", ".join(f"{name.replace('_', '.')} = {code}" for name, code in arguments.items())
    return f"{function}({written}, data = d)"


def _printed(question, fit, frame):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        tidyreg.rprint(question(fit, frame))
    return out.getvalue().splitlines()


def _same_word(ours, theirs):
    """Rounding error may tip the last digit, or be all that there is."""
    with contextlib.suppress(ValueError):
        return np.isclose(float(ours.rstrip(",")), float(theirs.rstrip(",")), 2e-6, 1e-11)
    return ours.replace("NaN", "NA") == theirs.replace("NaN", "NA")


def _same(ours, theirs):
    if [line.rstrip() for line in ours] == [line.rstrip() for line in theirs]:
        return True
    ours, theirs = (" ".join(lines).split() for lines in (ours, theirs))
    pairs = itertools.zip_longest(ours, theirs, fillvalue="")
    return ours != theirs and all(itertools.starmap(_same_word, pairs))


def differences(frames, models, questions, suits=lambda fit, code: True):
    """`questions` maps R code to a function of `fit` and `d`. Each must get compared."""
    calls = [(frame, _in_r(function, rest)) for frame, function, rest in models]
    given = {"frames": list(map(as_json, frames)), "models": calls, "questions": list(questions)}
    found, compared = [], Counter()
    answers = ask_r(R_FRAMES + R_LOOP, given)
    for (number, function, rest), (_, call), printed in zip(models, calls, answers, strict=True):
        d = frames[number]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RWarning)
            if not any(printed):
                continue
            fit = getattr(tidyreg, function)(data=d, **rest)
            for (code, question), theirs in zip(questions.items(), printed, strict=True):
                if theirs is None or not suits(fit, code):
                    continue
                compared[code] += 1
                try:
                    ours = _printed(question, fit, d)
                except TidyregError as error:
                    ours = [repr(error)]
                if not _same(ours, theirs):
                    found.append("\n".join([f"{code} of {call} [{number}]", *ours, "R:", *theirs]))
    assert all(compared[code] > 0 for code in questions), compared
    return found
