"""Seeded random frames and formulas, and the same frames in R."""

import random

import numpy as np
import pandas as pd

NUMBERS = [
    *"x z u far twice count gappy x z u".split(),
    *["log(u)", "I(x^2)", "I(x * z)", "sqrt(u)", "scale(z)", "pmax(x, 0)", "I(far - 10000)"],
    *["ifelse(gappy > 0, x, 1)", "`a b`", "day", "I(count%/%2)", "exp(-u)"],
]
MATRICES = ["poly(x, 2)", "poly(u, 2, raw = TRUE)", "ns(z, 3)", "bs(u, df = 4)", "cbind(x, u)"]
FACTORS = [
    *"f g text ord flag f g".split(),
    *["factor(count%%3)", "(x > 0)", 'relevel(g, ref = "q")', "cut(z, c(-Inf, 0, 1, Inf))"],
]
SHAPES = [*["{} + {}"] * 8, *["{} * {}", "{}:{}"] * 2, "{}/{}", "({} + {})^2", "{} %in% {}"]

R_FRAMES = """
frames <- lapply(given$frames, function(columns) {
  d <- as.data.frame(lapply(columns, function(column) unlist(lapply(column, `%||%`, NA))),
                     check.names = FALSE)
  d$f <- factor(d$f, c("lo", "unused", "mid", "hi"))
  d$g <- factor(d$g, c("r", "q"))
  d$ord <- ordered(d$ord, c("s", "m", "l"))
  d$day <- as.Date(d$day)
  d
})
"""


def random_frame(seed, rows):
    """Missing values, an unused level, a collinear column, one far from zero, and zero weights."""
    rng = np.random.default_rng(seed)

    def gaps(values):
        return pd.Series(values).mask(rng.random(rows) < 0.06)

    x, z = rng.normal(size=(2, rows))
    frame = pd.DataFrame({"x": x, "z": z + x / 2, "u": rng.uniform(0.5, 4, rows)})
    frame["y"] = 20 + x - z + frame["u"] + rng.normal(size=rows)
    frame["far"], frame["twice"] = 10_000 + 10 * rng.normal(size=rows), 2 * x - frame["z"]
    frame["count"], frame["gappy"] = rng.poisson(4, rows), gaps(rng.normal(size=rows))
    frame["a b"] = rng.normal(size=rows) * 1e-4
    frame["f"] = pd.Categorical(
        gaps(rng.choice(["lo", "mid", "hi"], rows)), "lo unused mid hi".split()
    )
    frame["g"] = pd.Categorical(rng.choice(["r", "q"], rows), ["r", "q"])
    frame["ord"] = pd.Categorical(rng.choice([*"sml"], rows), [*"sml"], ordered=True)
    frame["text"] = gaps(rng.choice(["b", "B", "a c"], rows))
    frame["flag"] = rng.random(rows) < 0.5
    frame["day"] = pd.to_datetime(18_000 + rng.integers(0, 900, rows), unit="D")
    frame["w"] = rng.uniform(0.2, 3, rows)
    frame["w0"] = frame["w"] * (rng.random(rows) > 0.1)
    return frame


def as_json(frame):
    plain = frame.assign(day=frame["day"].astype(str)).astype(object)
    return plain.where(frame.notna(), None).to_dict("list")


def random_terms(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(rng.choice([NUMBERS] * 4 + [FACTORS] * 4 + [MATRICES]))
    left, right = random_terms(rng, depth - 1), random_terms(rng, depth - 1)
    if rng.random() < 0.1:
        return f"({left} * {right} - {rng.choice([left, right])})"
    return "(" + rng.choice(SHAPES).format(left, right) + ")"


def random_models(seed, count, frames):
    """Each is the number of a frame and the arguments of `lm`, as text."""
    rng = random.Random(seed)
    for _ in range(count):
        right = random_terms(rng, rng.choice([1, 2, 2]))
        right += rng.choice([""] * 7 + [" - 1", " + 0", " + offset(u)", " + x"])
        response = rng.choice(["y"] * 4 + ["log(y)", "y/u"])
        arguments = {"formula": f"{response} ~ {right}"}
        for name, choices in [
            ("weights", ["w", "w0", "1/u"]),
            ("subset", ["u < 3.5", "gappy < 1", 'ord != "m"', "-(1:3)"]),
            ("na_action", ["na.exclude"]),
        ]:
            if rng.random() < 0.22:
                arguments[name] = rng.choice(choices)
        yield rng.randrange(frames), arguments


def r_call(arguments):
    rest = "".join(f", {k.replace('_', '.')} = {v}" for k, v in arguments.items() if k != "formula")
    return f"lm({arguments['formula']}, data = d{rest})"
