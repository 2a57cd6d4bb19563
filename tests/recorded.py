"""Cases in `cases/*.toml`: R code, its Python spelling, and what R printed.

    python -m tests.recorded lm formula     records the output of those topics again from R

A case has a `name`, `r` and `python`, and either the `output` or the words that our `error` must
hold. `warning` lists words that a warning must hold. Files are read from `tests/data`.
"""

import ast
import json
import re
import sys
import tomllib
from pathlib import Path

from tests.oracle import ask_r

CASES = Path(__file__).parent / "cases"
DATA = Path(__file__).parent / "data"

R_RECORDER = """
suppressPackageStartupMessages(for (package in c(
  "MASS", "splines", "car", "lmtest", "sandwich", "broom", "tibble", "ggplot2", "gapminder"
)) library(package, character.only = TRUE))
pdf(NULL)
lapply(given, function(code) {
  options(digits = 7, scipen = 0, width = 80, show.signif.stars = TRUE)
  rm(list = ls(globalenv()), envir = globalenv())
  I(capture.output(for (statement in parse(text = code, keep.source = FALSE)) {
    result <- suppressMessages(suppressWarnings(withVisible(eval(statement, globalenv()))))
    if (result$visible) print(result$value)
  }))
})
"""


def read_cases(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["case"]


def as_script(code):
    """The case as a script with its data sets loaded, in which each bare expression prints."""
    module = ast.parse(code)
    names = [node for node in ast.walk(module) if isinstance(node, ast.Name)]
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    read |= set(re.findall(r"(\w+)\$", code))
    lines = ["import numpy as np, pandas as pd", "from tidyreg import *"]
    if "layer_data" in code:
        lines.append("from tidyreg.ggplot2 import *")
    lines.append(f"globals().update(_data_sets({sorted(read)}, globals()))")
    for statement in module.body:
        text = ast.unparse(statement)
        lines.append(f"_show({text})" if isinstance(statement, ast.Expr) else text)
    return "\n".join(lines)


def record(path):
    cases = read_cases(path)
    printing = [case for case in cases if "error" not in case]
    outputs = ask_r(R_RECORDER, [case["r"] for case in printing], cwd=DATA)
    for case, lines in zip(printing, outputs, strict=True):
        case["output"] = "".join(line.rstrip() + "\n" for line in lines)
    blocks = ["[[case]]\n" + "".join(map(_toml_entry, case.items())) for case in cases]
    path.write_text("\n".join(blocks), encoding="utf-8")


def _toml_entry(item):
    key, value = item
    if key in ("r", "python", "output"):
        return f"{key} = '''\n{value}'''\n"
    return f"{key} = {json.dumps(value, ensure_ascii=False)}\n"


if __name__ == "__main__":
    for topic in sys.argv[1:] or [path.stem for path in CASES.glob("*.toml")]:
        record(CASES / f"{topic}.toml")
