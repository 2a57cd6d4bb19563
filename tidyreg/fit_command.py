"""`tidyreg lm`: fit a model to a data set or a file, and print it."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from tidyreg.base.calls import Call
from tidyreg.base.options import options
from tidyreg.base.scope import Scope
from tidyreg.broom import augment, glance, tidy
from tidyreg.errors import ArgumentError, FileError
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.io import read_data
from tidyreg.models import anova
from tidyreg.models.linear import LinearModel
from tidyreg.printing import rprint, summary
from tidyreg.printing.render import temporary_options
from tidyreg.syntax import parse, tree

_EXAMPLES = """\
examples:
  tidyreg lm "mpg ~ log(hp)" mtcars
  tidyreg lm "dist ~ speed" cars --weights "1/speed" --subset "speed > 10"
  tidyreg lm "score ~ dose * group" trial.rda --table anova
  tidyreg lm "score ~ dose" trial.csv --table augment --format csv > fitted.csv
  tidyreg lm "am ~ wt" mtcars --family binomial --plot diagnostics.png
"""
_TABLES: dict[str, Callable[[Any], Any]] = {
    "summary": summary,
    "tidy": tidy,
    "glance": glance,
    "augment": augment,
    "anova": anova,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ArgumentError(f"{message}. See {self.prog} --help.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tidyreg lm",
        description="Fit a model, and print what R's summary() prints.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("formula", metavar="FORMULA", help='an R formula, such as "mpg ~ log(hp)"')
    add("data", metavar="DATA", help="a data set's name, a file or URL, or FILE.rda:NAME")
    add("--subset", metavar="R", help="an R expression that picks rows")
    add("--weights", metavar="R", help="an R expression that weights rows")
    add("--family", metavar="R", help='fit a glm: binomial, poisson, "Gamma(link=log)", ...')
    add("--plot", metavar="FILE", help="save the diagnostic plots as .png, .svg or .pdf")
    add("--force", action="store_true", help="replace that file if it exists")
    add("--table", choices=_TABLES, default="summary", help="what to print (default: summary)")
    add("--format", choices=("text", "csv", "json"), default="text", help="default: text")
    add("--digits", type=int, default=7, metavar="N", help="R's options(digits) for text")
    return parser


def fit_command(argv: list[str]) -> int:
    asked = _parser().parse_args(argv)
    if asked.table == "summary" and asked.format != "text":
        raise ArgumentError(f"--format {asked.format} needs a table, such as --table tidy.")
    options(digits=asked.digits)
    if asked.plot and os.path.lexists(asked.plot) and not asked.force:
        raise FileError(f"'{asked.plot}' exists. Use --force to replace it.")
    fit = _fit(asked)
    result = _TABLES[asked.table](fit)
    if asked.plot:
        from tidyreg.ggplot2 import ggsave
        from tidyreg.graphics import plot

        ggsave(asked.plot, plot(fit), dpi=150, overwrite=asked.force)
    if asked.format == "text":
        _print_whole(result)
    else:
        _write(result if isinstance(result, pd.DataFrame) else tidy(result), asked.format)
    return 0


def _fit(asked: argparse.Namespace) -> LinearModel:
    """The formula sees the data and R's functions, and none of our variables."""
    scope = Scope(read_data(asked.data), {})
    rows = {"weights": asked.weights, "subset": asked.subset}
    name = tree.Name(Path(asked.data.rpartition(":")[2]).stem)
    if asked.family is None:
        call = Call("lm", {"formula": asked.formula, "data": name, "subset": None} | rows)
        return LinearModel.fit(call, asked.formula, scope, **rows)
    call = Call(
        "glm", {"formula": asked.formula, "family": parse(asked.family), "data": name} | rows
    )
    return GeneralisedModel.fit(call, asked.formula, scope, family=asked.family, **rows)


def _print_whole(result: Any) -> None:
    """A terminal cannot ask a tibble for its other rows and columns, so show them all."""
    if isinstance(result, pd.DataFrame):
        with temporary_options(width=10_000):
            rprint(result, n=len(result))
    else:
        rprint(result)


def _write(table: pd.DataFrame, format: str) -> None:
    """At full precision. A missing value is NA in CSV; it and an infinite one are null in JSON."""
    if format == "csv":
        table.to_csv(sys.stdout, index=False, na_rep="NA", lineterminator="\n")
        return
    table = table.replace([np.inf, -np.inf], np.nan)
    records = table.astype(object).where(table.notna(), None).to_dict("records")
    print(json.dumps(records, default=str, ensure_ascii=False))
