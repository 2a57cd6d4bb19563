"""The same calls made in Python and in live R, with their results compared."""

import json
import warnings

import numpy as np
import pandas as pd

import tidyreg
from tests.oracle import ask_r
from tidyreg.errors import RWarning, TidyregError

R_RUNNER = """
lapply(given, function(code) {
  warned <- FALSE
  value <- tryCatch(
    withCallingHandlers(describe(eval(str2lang(code))), warning = function(w) {
      warned <<- TRUE
      invokeRestart("muffleWarning")
    }),
    error = function(e) list(error = TRUE)
  )
  value <- lapply(value, function(x) if (is.double(x)) sub("NA", "NaN", sprintf("%.17g", x)) else x)
  c(value, warned = warned && is.null(value$error))
})
"""


def some(rng, chance=0.5, **arguments):
    return {name: value for name, value in arguments.items() if rng.random() < chance}


def in_r(value):
    """R code for a scalar, a list (as a vector), a factor or a frame."""
    match value:
        case None:
            return "NA"
        case bool():
            return str(value).upper()
        case int():
            return f"{value}L"
        case float():
            return value.hex().replace("inf", "Inf").replace("nan", "NA_real_")
        case str():
            return json.dumps(value)
        case pd.Categorical():
            items = in_r([None if pd.isna(item) else item for item in value])
            return f"factor({items}, {in_r(value.categories)}, ordered = {in_r(value.ordered)})"
        case pd.DataFrame():
            columns = (f"{name} = {in_r(value[name].tolist())}" for name in value)
            return f"data.frame({', '.join(columns)})"
    return f"c({', '.join(map(in_r, value))})" if len(value) else "numeric()"


def _r_call(name, arguments):
    def r_name(python):
        return python if python == "ordered_result" else python.rstrip("_").replace("_", ".")

    written = (f"{r_name(key)} = {in_r(value)}" for key, value in arguments.items())
    return f"{r_name(name)}({', '.join(written)})"


def _agree(ours, theirs, rtol):
    ours = np.ravel(ours, order="F")
    if ours.dtype.kind in "fiu":
        theirs = np.array(theirs, float)
        return ours.shape == theirs.shape and np.allclose(ours, theirs, rtol, rtol / 1e4, True)
    return [None if pd.isna(item) else item for item in ours] == theirs


def disagreements(calls, describe, r_describe, rtol=1e-10):
    """The calls, as (name, arguments), on which we differ from R in result, error or warning.

    `describe` and the R function `r_describe` turn a result into named vectors to compare.
    """
    codes = [_r_call(*call) for call in calls]
    answers = ask_r(f"describe <- {r_describe}\n{R_RUNNER}", codes)
    assert sum("error" in answer for answer in answers) < len(calls) / 4
    found = []
    for (name, arguments), code, theirs in zip(calls, codes, answers, strict=True):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RWarning)
            try:
                ours = describe(getattr(tidyreg, name)(**arguments)) | {"warned": bool(caught)}
            except TidyregError:
                ours = {"error": True, "warned": False}
        if set(ours) != set(theirs):
            found.append((code, ours, theirs))
        elif wrong := [key for key in ours if not _agree(ours[key], theirs[key], rtol)]:
            found.append((code, *({key: side[key] for key in wrong} for side in (ours, theirs))))
    return found
