"""Seeded random calls of the correlations and tests give R's numbers, printouts and warnings."""

import math
import random

import pandas as pd
import pytest

from tests.oracle import needs_r
from tests.twins import disagreements, some
from tidyreg import HTest

FIELDS = "statistic parameter p_value conf_int estimate null_value stderr expected stdres".split()
ALTERNATIVES = ["two.sided", "less", "greater"]
METHODS = ["pearson", "kendall", "spearman"]
USES = ["everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs"]
RTOL = 1e-8

R_DESCRIBE = f"""function(x) {{
  if (!inherits(x, "htest")) return(list(values = as.vector(x)))
  fields <- c({", ".join(f'{name} = "{name.replace("_", ".")}"' for name in FIELDS)})
  x$data.name <- "data"
  c(Filter(length, lapply(fields, function(name) as.vector(x[[name]]))),
    printout = paste(capture.output(x), collapse = "\\n"))
}}"""


def describe(result):
    if not isinstance(result, HTest):
        return {"values": result}
    result._data_name = "data"
    fields = {name: getattr(result, name, None) for name in FIELDS}
    return {name: value for name, value in fields.items() if value is not None} | {
        "printout": repr(result)
    }


def pair(rng, n):
    """Two related samples, which may have ties and missing values."""
    digits, missing, slope = rng.choice([0, 9, 9]), rng.choice([0, 0, 0.1]), rng.gauss(0, 0.6)
    x = [rng.gauss(0, 3) for _ in range(n)]
    y = [slope * value + rng.expovariate(0.3) for value in x]
    return (
        [math.nan if rng.random() < missing else round(value, digits) for value in values]
        for values in (x, y)
    )


def correlations(rng):
    n = rng.choice([2, 3, 5, 12, 12, 160])
    frame = pd.DataFrame(dict(zip("abcd", [*pair(rng, n), *pair(rng, n)], strict=True)))
    if rng.random() < 0.2:
        frame["b"] = 0.1
    x, y = frame["a"].tolist(), frame["b"].tolist()
    inputs = [{"x": frame}, {"x": x, "y": y}, {"x": frame[["c", "b"]], "y": x}]
    for name in ("cor", "cor", "cov"):
        yield name, rng.choice(inputs) | {"use": rng.choice(USES), "method": rng.choice(METHODS)}
    yield "var", rng.choice(inputs) | some(rng, na_rm=True)


def correlation_tests(rng):
    for method in METHODS:
        x, y = pair(rng, rng.choice([3, 4, 5, 7, 8, 10, 15, 30, 49, 50, 160]))
        exact = len(x) < 100 and rng.random() < 0.5
        options = some(rng, 0.3, exact=exact, continuity=True, conf_level=0.9)
        options["alternative"] = rng.choice(ALTERNATIVES)
        yield "cor_test", {"x": x, "y": y, "method": method} | options
        line = list(range(rng.randint(3, 14)))
        yield "cor_test", {"x": line, "y": [3 * value for value in line], "method": method}


def normal_tests(rng):
    x, y = pair(rng, rng.choice([2, 3, 4, 5, 6, 11, 12, 40, 300]))
    shorter = y[rng.randint(0, 1) :]
    options = some(rng, alternative=rng.choice(ALTERNATIVES), conf_level=rng.choice([0.5, 0.995]))
    mu = some(rng, mu=rng.choice([1 / 3, -2.0]))
    yield "t_test", {"x": x} | options | mu
    yield "t_test", {"x": x, "y": y, "paired": True} | options | mu
    yield "t_test", {"x": x, "y": shorter} | options | mu | some(rng, var_equal=True)
    yield "var_test", {"x": x, "y": shorter} | options | some(rng, ratio=1.5)
    yield "shapiro_test", {"x": rng.choice([x, y])}


def count_tests(rng):
    def counts(length):
        return [rng.randint(0, 30) for _ in range(length)]

    options = some(rng, 0.3, correct=False)
    yield "chisq_test", {"x": counts(4)} | some(rng, 0.8, p=[0.1, 0.2, 0.3, 0.4])
    yield "chisq_test", {"x": counts(3), "p": [1, 2, 2], "rescale_p": True}
    rows = rng.randint(1, 3)
    yield "chisq_test", {"x": pd.DataFrame({"a": counts(rows), "b": counts(rows)})} | options
    x, y = rng.choices(["u", "v", None], k=60), rng.choices(range(rng.randint(2, 3)), k=60)
    yield "chisq_test", {"x": x, "y": y} | options


@needs_r
@pytest.mark.parametrize("make", [correlations, correlation_tests, normal_tests, count_tests])
def test_random_calls(make):
    rng = random.Random(1)
    calls = [call for _ in range(40) for call in make(rng)]
    assert disagreements(calls, describe, R_DESCRIBE, RTOL) == []
