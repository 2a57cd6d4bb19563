"""Tukey's honest significant differences."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import check_level
from tidyreg.base.calls import Call
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, DataError, LimitError, UnsupportedError, suggestion, warn
from tidyreg.models.tables import number_frame
from tidyreg.printing.aov import tukey_text
from tidyreg.printing.render import render, temporary_options
from tidyreg.selection.experiments import VarianceModel
from tidyreg.selection.ranges import range_chances, range_quantile

MAX_MEANS = 1000


@dataclass(eq=False, repr=False)
class TukeyIntervals(Mapping[str, pd.DataFrame]):
    """For each term, a frame with `diff`, `lwr`, `upr` and `p adj` for every pair of its means."""

    tables: dict[str, pd.DataFrame]
    call: Call
    conf_level: float
    ordered: bool

    def __getitem__(self, term: str) -> pd.DataFrame:
        return self.tables[term]

    def __getattr__(self, term: str) -> pd.DataFrame:
        if term not in vars(self).get("tables", ()):
            raise AttributeError(term)
        return self.tables[term]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __len__(self) -> int:
        return len(self.tables)

    def __repr__(self) -> str:
        return tukey_text(self)


@render.register(TukeyIntervals)
def _render(x: TukeyIntervals, digits: int | None = None) -> str:
    with temporary_options(digits=digits):
        return repr(x)


def TukeyHSD(
    x: Any, which: Any = None, ordered: bool = False, conf_level: float = 0.95
) -> TukeyIntervals:
    """R's `TukeyHSD`: simultaneous intervals for the differences between the means of an `aov`.

    As in R, with unbalanced data a term's means are adjusted for the terms before it only.

    Parameters
    ----------
    which
        The labels of the terms to compare, or their numbers from 1. Without it, all. Terms that
        are not made of factors are left out, with a warning.
    ordered
        Whether to sort the means, so that every difference is positive.

    Returns
    -------
    TukeyIntervals
        It prints as in R, and maps each term to a DataFrame.

    Examples
    --------
    >>> rprint(TukeyHSD(aov("weight ~ group", data("PlantGrowth")))["group"])
                diff        lwr       upr      p adj
    trt1-ctrl -0.371 -1.0622161 0.3202161 0.39087114
    trt2-ctrl  0.494 -0.1972161 1.1852161 0.19799599
    trt2-trt1  0.865  0.1737839 1.5562161 0.01200642
    """
    if not isinstance(x, VarianceModel):
        raise ArgumentError(f"TukeyHSD() takes a fit made by aov(), not a {type(x).__name__}.")
    check_level("conf_level", conf_level)
    if x.frame.weights is not None:
        raise UnsupportedError("TukeyHSD() assumes equal variances. Fit the aov without weights.")
    if x.df_residual < 2:
        raise DataError("TukeyHSD() needs two or more residual degrees of freedom.")
    tables = {
        label: _differences(x, *_means(x, number), ordered, conf_level)
        for label, number in _chosen_terms(x, which).items()
    }
    return TukeyIntervals(tables, x.call, conf_level, bool(ordered))


def _chosen_terms(fit: VarianceModel, which: Any) -> dict[str, int]:
    terms, shapes = fit.terms, fit.design.layout.shapes
    fitted = set(fit.assign[fit.solution.kept].tolist()) - {0}
    numbers = {terms.term_labels[number - 1]: number for number in sorted(fitted)}
    others = {i for i in shapes if shapes[i].kind not in ("factor", "character")}
    if others:
        warn(f"non-factors ignored: {', '.join(terms.labels[i] for i in sorted(others))}")
    wanted = []
    for item in numbers if which is None else np.atleast_1d(np.asarray(which, object)):
        if item in range(1, len(numbers) + 1):
            item = list(numbers)[int(item) - 1]
        if item not in numbers:
            advice = suggestion(str(item), numbers)
            raise ArgumentError(f"which names {item!r}, which is no term of the fit.{advice}")
        if others.isdisjoint(terms.terms[numbers[item] - 1]):
            wanted.append(item)
    if not wanted:
        raise DataError("There are no factors to compare. Wrap a grouping variable in factor().")
    return {label: numbers[label] for label in wanted}


def _means(fit: VarianceModel, number: int) -> tuple[list[str], Floats, Floats]:
    """The names, means and sizes of a term's cells, from its own effects and its margins'."""
    design, solution, term = fit.design, fit.solution, fit.terms.terms[number - 1]
    levels = [list(design.layout.shapes[position].levels or ()) for position in term]
    if (size := math.prod(map(len, levels))) > MAX_MEANS:
        label = fit.terms.term_labels[number - 1]
        raise LimitError(f"{label} has {size:,} means, and at most {MAX_MEANS:,} are compared.")
    codes = tuple(design.values[position] for position in term)
    cells = np.ravel_multi_index(codes, [len(names) for names in levels], order="F")
    within = np.array([False, *(set(other) <= set(term) for other in fit.terms.terms)])
    effects = solution.effects * within[fit.assign[solution.kept]]
    totals, counts = np.zeros(size), np.bincount(cells, minlength=size)
    for rows, part in solution.projected(design, effects[:, None]):
        totals += np.bincount(cells[rows], part[:, 0], size)
    sizes = np.where(counts > 0, counts, np.nan)
    names = [":".join(parts[::-1]) for parts in itertools.product(*levels[::-1])]
    return names, totals / sizes, sizes


def _differences(
    fit: VarianceModel, names: list[str], means: Floats, counts: Floats, ordered: bool, level: float
) -> pd.DataFrame:
    ranks = np.round(means / (np.nanmax(np.abs(means)) or 1), 12)  # Equal but for rounding: tied.
    order = np.argsort(ranks, kind="stable") if ordered else np.arange(len(means))
    first, second = (order[side] for side in np.triu_indices(len(means), 1))
    centre = np.where(ranks[second] == ranks[first], 0, means[second] - means[first])
    errors = np.sqrt(fit.variance / 2 * (1 / counts[first] + 1 / counts[second]))
    reach = range_quantile(level, len(means), fit.df_residual) * errors
    with np.errstate(all="ignore"):
        p = 1 - range_chances(np.abs(centre) / errors, len(means), fit.df_residual)
    columns = {"diff": centre, "lwr": centre - reach, "upr": centre + reach, "p adj": p}
    pairs = [f"{names[b]}-{names[a]}" for a, b in zip(first, second, strict=True)]
    return marks.mark(number_frame(columns, pairs), "matrix")
