"""The rule on what R printed for the recorded cases, so with no need of R."""

import random
import re

import numpy as np
import pandas as pd
import pytest

from tests.recorded import CASES, read_cases
from tidyreg import as_tibble
from tidyreg.lessons.agreement import agree, without_incidentals
from tidyreg.lessons.model import Record
from tidyreg.lessons.outcomes import Shown
from tidyreg.lessons.values import describe

FRAME = pd.DataFrame({"x": [1.5, 1 / 3], "y": [-20, 4]}, index=["a b", "c"])
WRAPPED = "            x\na b 1.5000000\nc   0.3333333\n      y\na b -20\nc     4\n"
LAYOUTS = [
    (Record(output=WRAPPED), FRAME),
    (Record(output="[1] 1.5000000\n[2] 0.3333333\n"), FRAME["x"]),
    (Record(output="      a b \n1.5000000 \n        c \n0.3333333 \n", named=1), FRAME["x"]),
    (Record(output="[1] 1.50 0.33\n", decimals=2), FRAME["x"].to_numpy()),
    (Record(output="[1] 1.500 0.333\n", digits=3), [1.5, 1 / 3]),
    (Record(output="          x   y\n1 1.5000000 -20\n2 0.3333333   4\n"), as_tibble(FRAME)),
    (
        Record(
            output="# A tibble: 2 × 2\n      x     y\n  <dbl> <dbl>\n1 1.5     -20\n2 0.333     4"
        ),
        FRAME,
    ),
]


def spoilt(text):
    """The text with one fault each: a digit, a sign, a letter, a line gone, two lines swapped."""
    indices = {i for index in re.finditer(r"\[\d+\]|<\w+>", text) for i in range(*index.span())}
    for at, character in enumerate(text):
        if at not in indices and (character.isalnum() or character == "-"):
            other = str((int(character) + 1) % 10) if character.isdecimal() else "Q"
            yield text[:at] + ("" if character == "-" else other) + text[at + 1 :]
    lines = [line for line in text.splitlines() if line.strip()]
    for at in range(len(lines)):
        yield "\n".join(lines[:at] + lines[at + 1 :])
        yield "\n".join([*lines[: at + 1], *lines[at:]])


@pytest.mark.parametrize(("record", "value"), LAYOUTS)
def test_another_layout_agrees_until_anything_in_it_changes(record, value):
    shown = [describe(value)]
    assert agree(record, shown)
    for text in spoilt(record.output):
        assert not agree(Record(**vars(record) | {"output": text}), shown), text


def test_no_fault_in_a_real_printout_passes():
    choose = random.Random(1)
    cases = [case for path in sorted(CASES.glob("*.toml")) for case in read_cases(path)]
    outputs = [case["output"] for case in cases if 0 < len(case.get("output", "")) < 1500]
    for output in choose.sample(outputs, 60):
        output = without_incidentals(output)
        respaced = re.sub(r"(?m)^", " ", output)
        assert agree(Record(output=output), [Shown(respaced)]), output
        faults = [text for text in spoilt(output) if text.split() != output.split()]
        for text in choose.sample(faults, min(15, len(faults))):
            assert not agree(Record(output=output), [Shown(text)]), (output, text)


def test_a_test_may_name_its_data_otherwise():
    printout = "\n\tShapiro-Wilk normality test\n\ndata:  {}\nW = 0.94326, p-value = {}\n"
    in_r = Record(output=printout.format("mtcars$wt", "0.09265"))
    assert agree(in_r, [Shown(printout.format('mtcars["wt"]', "0.09265"))])
    assert not agree(in_r, [Shown(printout.format("mtcars$wt", "0.09266"))])


@pytest.mark.parametrize(
    "value",
    [
        FRAME.groupby("y").agg(["mean", "max"]),
        FRAME.stack(),
        FRAME.stack().index,
        FRAME.dtypes,
        FRAME.set_axis(["x", "x"], axis=1),
        FRAME.assign(z=[[1, 2], {}]),
        FRAME.iloc[:, :0],
        FRAME.convert_dtypes().shift(),
        pd.cut(FRAME["x"], 2),
        pd.Series(pd.to_timedelta([1, None], unit="D")),
        np.zeros((2, 2, 2)),
        np.array(5),
        np.float16([1]),
        [],
        10**30,
        1j,
        b"bytes",
        print,
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_value_can_be_judged(value):
    shown = describe(value)
    assert agree(Record(output=shown.text), [shown])
    for record, _ in LAYOUTS:
        assert not agree(record, [shown])
