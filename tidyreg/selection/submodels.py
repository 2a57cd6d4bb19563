"""Fits on some of the columns of a design, which is what every test of a term compares."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from tidyreg.base.lazy import lazy
from tidyreg.base.vectors import Floats, Positions
from tidyreg.formulas.design import Design
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.generalised.scoring import Chosen
from tidyreg.models.linear import LinearModel
from tidyreg.models.solver import Solution, solve


class Submodel(NamedTuple):
    columns: Positions
    rank: int
    deviance: float
    estimate: Any = None  # For a glm.


@dataclass(frozen=True, eq=False)
class _Dense:
    matrix: Floats
    intercept = False

    @property
    def rows(self) -> int:
        return self.matrix.shape[0]

    @property
    def width(self) -> int:
        return self.matrix.shape[1]

    def fill(self, out: Floats, rows: slice) -> None:
        out[:, : self.width] = self.matrix[rows]


def small_factor(solution: Solution) -> Floats:
    """Q'X for every column of X as it was given, aliased or not."""
    found = np.empty((solution.rank, len(solution.shift) - 1))
    found[:, solution.kept] = solution.triangle
    found[:, np.isnan(solution.coefficients)] = solution.leftovers
    found[:1] += found[:1, :1] * solution.shift[:-1]
    return found


@dataclass(eq=False)
class Submodels:
    """`design` is the fit's own, or a wider one for the same rows.

    A linear model's rows are read once at most: its submodels are solved on the small factor.
    """

    fit: LinearModel
    design: Design

    def without(self, terms: Iterable[int]) -> Submodel:
        """The fit that lacks those terms, counted from 1, with 0 for the intercept."""
        fit, gone = self.fit, set(terms)
        assign = self.design.layout.assign
        columns = np.array([i for i, term in enumerate(assign) if term not in gone], np.intp)
        is_whole = self.design is fit.design and len(columns) == len(assign)
        if isinstance(fit, GeneralisedModel):
            found = fit.estimate if is_whole else fit.on_columns(columns, self.design)
            return Submodel(columns, found.solution.rank, found.point.deviance, found)
        if is_whole:
            return Submodel(columns, fit.rank, fit.rss)
        factor, effects, rss = self._reduced
        solution = solve(_Dense(factor[:, columns]), effects)
        is_saturated = solution.rank >= fit.n
        return Submodel(columns, solution.rank, 0 if is_saturated else rss + solution.rss)

    def chosen(self, submodel: Submodel) -> Chosen:
        return Chosen(self.design, submodel.columns)

    @lazy
    def _reduced(self) -> tuple[Floats, Floats, float]:
        """A column that is aliased in the whole may matter in a part, so all of it is kept."""
        fit, solution = self.fit, self.fit.solution
        if self.design is not fit.design or fit.rank < fit.design.width:
            y = fit.response if fit.frame.offset is None else fit.response - fit.frame.offset
            solution = solve(self.design, y, fit.frame.weights, tol=1e-13)
        return small_factor(solution), solution.effects, solution.rss
