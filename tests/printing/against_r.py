"""Random values, each with its R spelling, and a check of many printouts in one run of R."""

import json
import math

import numpy as np
import pandas as pd

from tests.oracle import ask_r
from tidyreg import options
from tidyreg.base.vectors import as_double, as_vector, kind

PRINT_ALL = """
lapply(given, function(code) I(capture.output(suppressWarnings(eval(str2expression(code))))))
"""
WORDS = ["a", "B", "lo", "high", "two words", "é", 'say "x"', "a\\b", "tab\t", "", " pad"]


def agree(cases):
    """Each case is R code, the options, and a function that gives our text or lines."""
    settings = [{"digits": 7, "scipen": 0, "width": 80} | case[1] for case in cases]
    codes = [
        f"options({', '.join(f'{key} = {value}' for key, value in chosen.items())})\n{case[0]}"
        for chosen, case in zip(settings, cases, strict=True)
    ]
    faults = []
    for code, chosen, case, lines in zip(
        codes, settings, cases, ask_r(PRINT_ALL, codes), strict=True
    ):
        options(**chosen)
        ours = case[2]()
        ours = _text(ours.split("\n") if isinstance(ours, str) else ours)
        theirs = _text(lines)
        if ours != theirs:
            faults.append(f"{code[:1500]}\n--- R\n{theirs}\n--- tidyreg\n{ours}\n")
    report = "\n".join(sorted(faults, key=len)[:4])
    assert not faults, f"{len(faults)} of {len(cases)} differ\n{report}"


def _text(lines):
    return "\n".join("" if line.isspace() else line for line in lines).replace("NaN", " NA")


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def some_options(rng):
    return {
        "digits": pick(rng, [7, 7, 7, 3, 4, 5, 10, 15]),
        "scipen": pick(rng, [0, 0, 0, 0, -2, 3, 999]),
        "width": pick(rng, [80, 80, int(rng.integers(30, 120))]),
    }


def doubles(rng, size, odd=0.1):
    centre = pick(rng, [0, 0, 1, 2, 4, -2, -4, rng.integers(-20, 20)])
    x = rng.normal(size=size) * 10.0 ** (centre + rng.normal(size=size) * pick(rng, [0, 0, 1, 3]))
    if rng.random() < 0.5:
        x = np.array([float(f"{value:.{pick(rng, [0, 1, 2, 3, 4])}e}") for value in x])
    if rng.random() < 0.5:
        x = np.abs(x)
    odd_ones = [0, np.nan, np.nan, np.inf, -np.inf, 1e5, 99999.7, 0.99996, 1e-99, 1e100, 1e-300]
    rate = pick(rng, [0, 0, odd, 3 * odd])
    return np.where(rng.random(size) < rate, rng.choice(odd_ones, size), x)


def words(rng, size):
    pool = [*WORDS, *("word" * int(count) for count in rng.integers(1, 9, 3))]
    pool = rng.choice(pool, rng.integers(1, 8))
    return [str(word) for word in rng.choice(pool, size)]


def column(rng, size, kinds="dddiilcfoDT"):
    """A Series of doubles, integers, logicals, text, levels, ordered levels, dates or times."""
    match pick(rng, kinds):
        case "d":
            return pd.Series(doubles(rng, size))
        case "i":
            values = pd.Series(rng.integers(-3, 10 ** rng.integers(1, 8), size), dtype="Int64")
        case "l":
            values = pd.Series(rng.random(size) < 0.5, dtype="boolean")
        case "c":
            values = pd.Series(words(rng, size), dtype="str")
        case "D":
            values = pd.Series(pd.to_datetime(rng.integers(0, 20000, size), unit="D"))
        case "T":
            values = pd.Series(pd.to_datetime(rng.integers(0, 10**9, size), unit="s", utc=True))
        case letter:
            values = pd.Series(pd.Categorical(words(rng, size), ordered=letter == "o"))
    return values.mask((rng.random(size) < pick(rng, [0, 0.2])) & (np.arange(size) > 0))


def frame(rng, rows, count, kinds="dddiilcfoDT"):
    stems = ["x", "y", "value", "two words", "a_very_long_name_of_a_column"[: rng.integers(12, 28)]]
    return pd.DataFrame({f"{pick(rng, stems)}{i}": column(rng, rows, kinds) for i in range(count)})


def r_code(value):
    """R code for a vector or a data frame, exact to the last bit."""
    if isinstance(value, pd.DataFrame):
        columns = [f"`{name}` = {r_code(values)}" for name, values in value.items()]
        return f"data.frame({', '.join(columns)}, check.names = FALSE)"
    vector = as_vector(value)
    match kind(vector):
        case "character":
            return f"as.character(c({', '.join(_r_text(item) for item in vector)}))"
        case "factor":
            ordered = str(vector.ordered).upper()
            labels = r_code(pd.array(vector, dtype="str"))
            return f"factor({labels}, {r_code(vector.categories)}, ordered = {ordered})"
        case found:
            numbers = ", ".join(map(_r_number, as_double(vector).tolist()))
            return f"as.{_R_TYPES.get(found, found)}(c({numbers}))"


_R_TYPES = {"date": "Date", "datetime": "POSIXct"}


def _r_text(item):
    return json.dumps(item, ensure_ascii=False) if isinstance(item, str) else "NA"


def _r_number(number):
    return "NA" if math.isnan(number) else number.hex().replace("inf", "Inf")
