"""Numbers and coefficient tables agree with live R on random values."""

from functools import partial

import numpy as np
import pandas as pd

from tests.oracle import ask_r, needs_r
from tests.printing.against_r import agree, doubles, pick, r_code, some_options
from tidyreg.base.rounding import r_round, signif
from tidyreg.printing.coefficients import anova_lines, coefficient_lines
from tidyreg.printing.numbers import format_numbers, format_pval, zapsmall

pytestmark = needs_r

ANOVA_COLUMNS = [
    ["Df", "Sum Sq", "Mean Sq", "F value", "Pr(>F)"],
    ["Res.Df", "RSS", "Df", "Sum of Sq", "F", "Pr(>F)"],
    ["Df", "Deviance", "Resid. Df", "Resid. Dev", "Pr(>Chi)"],
    ["Df", "Sum of Sq", "RSS", "AIC"],
    ["Df", "Sum of Sq", "RSS", "Cp"],
    ["LR Chisq", "Df", "Pr(>Chisq)"],
    ["#Df", "LogLik", "Df", "Chisq", "Pr(>Chisq)"],
    ["Df", "Deviance", "AIC", "LRT", "Pr(>Chi)"],
]


def p_values(rng, size):
    p = rng.random(size) ** rng.choice([1, 1, 3, 10, 60], size)
    edges = [0, 1, 0.05, 0.1, 0.001, 1e-4, 0.00099996, np.nan]
    return np.where(rng.random(size) < 0.15, rng.choice(edges, size), p)


def random_table(rng, names):
    rows = int(rng.integers(1, 6))
    table = pd.DataFrame(
        {name: p_values(rng, rows) if "Pr(" in name else doubles(rng, rows) for name in names},
        index=["term" * int(rng.integers(1, 6)) + str(row) for row in range(rows)],
    )
    if rng.random() < 0.2:
        table.iloc[-1] = np.nan
    return table, f"`rownames<-`({r_code(table)}, {r_code(table.index)})"


def test_format():
    rng, cases = np.random.default_rng(1), []
    for _ in range(600):
        x, chosen = doubles(rng, rng.integers(1, 5)), some_options(rng)
        chosen["digits"] = int(rng.integers(1, 23))
        cases.append((f"writeLines(format({r_code(x)}))", chosen, partial(format_numbers, x)))
    for _ in range(300):
        p, digits = p_values(rng, rng.integers(1, 5)), int(rng.integers(1, 9))
        code = f"writeLines(format.pval({r_code(p)}, {digits}))"
        cases.append((code, some_options(rng), partial(format_pval, p, digits)))
    for _ in range(300):
        x, digits = doubles(rng, 4), int(rng.integers(1, 9))
        code = f"writeLines(format(zapsmall({r_code(x)}, {digits}), digits = 17))"
        cases.append((code, {}, partial(format_numbers, zapsmall(x, digits), 17)))
    agree(cases)


def test_rounding_is_bit_for_bit():
    rng = np.random.default_rng(4)
    halves = (rng.integers(-9999, 9999, 500) * 10 + 5) / 10.0 ** rng.integers(0, 7, 500)
    x = np.concatenate([halves, rng.normal(size=300) * 10.0 ** rng.integers(-8, 15, 300)])
    places = range(-2, 13)
    expected = ask_r(
        f"x <- {r_code(x)}\nlapply(unlist(given), function(d) list(round(x, d), signif(x, d)))",
        list(places),
    )
    for digits, (rounded, significant) in zip(places, expected, strict=True):
        assert r_round(x, digits).tolist() == rounded
        assert signif(x, digits).tolist() == significant


def test_coefficient_and_anova_tables():
    rng, cases = np.random.default_rng(2), []
    for _ in range(250):
        names = ["Estimate", "Std. Error", "t value", "Pr(>|t|)"][: pick(rng, [4, 4, 4, 3])]
        table, code = random_table(rng, names)
        digits = int(rng.integers(1, 9))
        code = f"printCoefmat(as.matrix({code}), {digits})"
        cases.append((code, some_options(rng), partial(coefficient_lines, table, digits)))
    for _ in range(250):
        table, code = random_table(rng, pick(rng, ANOVA_COLUMNS))
        code = f"print(structure({code}, class = c('anova', 'data.frame')))"
        cases.append((code, some_options(rng), partial(anova_lines, table)))
    agree(cases)
