"""R's printout of a classical test."""

import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from tidyreg.base.options import settings
from tidyreg.printing.layout import matrix_lines
from tidyreg.printing.numbers import format_numbers, format_pval
from tidyreg.printing.render import render

if TYPE_CHECKING:
    from tidyreg.htests.pairwise import PairwiseTests
    from tidyreg.htests.result import HTest, Interval

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


def htest_text(test: "HTest") -> str:
    """R's `print.htest`."""
    lines = ["", *(f"\t{line}" for line in _wrapped(test.method)), "", f"data:  {test.data_name}"]
    lines += _wrapped(", ".join(_results(test)))
    null = test.named["null_value"]
    if test.alternative is not None and len(null) == 1:
        [(name, value)] = null.items()
        [shown] = format_numbers(value)
        relation = _RELATIONS[test.alternative]
        lines.append(f"alternative hypothesis: true {name} is {relation} {shown}")
    elif test.alternative is not None:
        lines.append(f"alternative hypothesis: {test.alternative}")
        lines += ["null values:", render(test.null_value)] if null else []
    if (ends := test.conf_int) is not None:
        [percent] = format_numbers(100 * ends.attrs["conf.level"])
        lines += [f"{percent} percent confidence interval:", " " + " ".join(format_numbers(ends))]
    if test.named["estimate"]:
        lines += ["sample estimates:", render(test.estimate)]
    return "\n".join([*lines, ""])


def _results(test: "HTest") -> Iterable[str]:
    for field in ("statistic", "parameter"):
        named = test.named[field]
        texts = format_numbers(list(named.values()), max(1, settings.digits - 2))
        yield from (f"{name} = {text.strip()}" for name, text in zip(named, texts, strict=True))
    [p_value] = format_pval(test.p_value, max(1, settings.digits - 3))
    yield f"p-value {p_value}" if p_value.startswith("<") else f"p-value = {p_value}"


def _wrapped(text: str) -> list[str]:
    """R's `strwrap`, whose lines stay under nine tenths of the width."""
    width = int(0.9 * settings.width) - 1
    return textwrap.wrap(text.strip(), width, break_long_words=False, break_on_hyphens=False)


def interval_text(interval: "Interval", digits: int | None = None) -> str:
    attributes = (f'attr(,"{name}")\n{render(value)}' for name, value in interval.attrs.items())
    return "\n".join([render(np.asarray(interval), digits), *attributes])


def pairwise_text(tests: "PairwiseTests") -> str:
    """R's `print.pairwise.htest`."""
    table = tests.p_value
    p = table.to_numpy().T.ravel()
    cells = np.where(np.isnan(p), "-", format_pval(p, max(1, settings.digits - 5)))
    columns = cells.reshape(table.shape).tolist()
    lines = ["", f"\tPairwise comparisons using {tests.method} ", "", f"data:  {tests.data_name} "]
    lines += ["", *matrix_lines(list(table.index), list(table.columns), columns, right=False)]
    return "\n".join([*lines, "", f"P value adjustment method: {tests.p_adjust_method} "])
