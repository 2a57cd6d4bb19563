"""Iteratively reweighted least squares, with R's starting values, step halving and stopping rule.

As in R, the standard errors come from the last step's weights, not from those at the estimates.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tidyreg.base.threads import few_threads
from tidyreg.base.vectors import Floats, Positions
from tidyreg.errors import DataError, warn
from tidyreg.formulas.design import row_blocks
from tidyreg.generalised.families import Family
from tidyreg.generalised.steps import Step, combination
from tidyreg.models.solver import Columns, Solution
from tidyreg.printing.numbers import EPSILON

_ARRAYS_IN_CACHE = 7
_ADVICE = "Give start=, with a number for each coefficient, or choose another link."
_REASONS_TO_HALVE = {
    " due to divergence": lambda point: math.isfinite(point.deviance),
    ": out of bounds": lambda point: point.valid,
}


@dataclass(frozen=True, eq=False)
class Chosen:
    """Some of a matrix's columns, in their order."""

    whole: Columns
    positions: Positions

    @property
    def rows(self) -> int:
        return self.whole.rows

    @property
    def width(self) -> int:
        return len(self.positions)

    @property
    def intercept(self) -> bool:
        return bool(self.whole.intercept and self.width and self.positions[0] == 0)

    def fill(self, out: Floats, rows: slice) -> None:
        block = np.empty((len(out), self.whole.width), order="F")
        self.whole.fill(block, rows)
        out[:, : self.width] = block.T[self.positions].T


class Point(NamedTuple):
    """A linear predictor and its means. It is `valid` if link and family allow them."""

    eta: Floats
    mu: Floats
    deviance: float
    valid: bool


class Estimate(NamedTuple):
    """Where the iteration ended. Its last `step` set out from the coefficients `start`, if any."""

    point: Point
    step: Step
    start: Floats | None
    iterations: int
    converged: bool
    boundary: bool

    @property
    def solution(self) -> Solution:
        return self.step.solution

    @property
    def weights(self) -> Floats:
        """The working weights."""
        return self.step.weights


@dataclass(eq=False)
class Problem:
    """All that a fit depends on but the columns. `weights` are the prior ones."""

    family: Family
    y: Floats
    weights: Floats
    offset: Floats | None
    epsilon: float
    maxit: int

    def __post_init__(self) -> None:
        self._blocks = list(row_blocks(len(self.y), _ARRAYS_IN_CACHE))

    def fit(
        self, columns: Columns, eta: Floats | None = None, start: Floats | None = None
    ) -> Estimate:
        """Start from the coefficients `start`, or else from `eta`, or else from the response."""
        with np.errstate(all="ignore"), few_threads(columns.rows, columns.width):
            if start is not None or not columns.width:
                eta = self._plus_offset(
                    combination(columns, np.empty(0) if start is None else start)
                )
            elif eta is None:
                eta = self.first_guess(self.weights)
            point = self._at(eta)
            if not (point.valid and math.isfinite(eta.sum())):
                raise DataError(f"{self._subject} has no valid starting values. {_ADVICE}")
            found = self._iterate(columns, point, start)
        if columns.width:
            self._report(found)
        return found

    def first_guess(self, trials: Floats) -> Floats:
        return self.family.curves.forward(self.family.distribution.start(self.y, trials))

    def working_residuals(self, point: Point) -> Floats:
        with np.errstate(all="ignore"):
            return (self.y - point.mu) / self.family.curves.slope(point.eta)

    @property
    def _subject(self) -> str:
        return f"The {self.family.family} model with the {self.family.link} link"

    def _plus_offset(self, values: Floats) -> Floats:
        return values if self.offset is None else values + self.offset

    def _iterate(self, columns: Columns, point: Point, start: Floats | None) -> Estimate:
        step = Step(columns, min(1e-7, self.epsilon / 1000))
        for iteration in range(1, self.maxit + 1):
            self._linearise(point, step.response, step.weights)
            if not columns.width:
                return Estimate(point, step, None, 0, True, True)
            coefficients, eta = step.take()
            last, point = point, self._at(self._plus_offset(eta))
            if boundary := not (point.valid and math.isfinite(point.deviance)):
                point, coefficients = self._halved(point, coefficients, last, start)
                step.end_at(coefficients)
            change = abs(point.deviance - last.deviance) / (abs(point.deviance) + 0.1)
            if (converged := change < self.epsilon) or iteration == self.maxit:
                break
            start = coefficients
        return Estimate(point, step, start, iteration, converged, boundary)

    def _at(self, eta: Floats) -> Point:
        link, distribution = self.family.curves, self.family.distribution
        mu, deviance = np.empty(len(eta)), 0.0
        for rows in self._blocks:
            mu[rows] = means = link.inverse(eta[rows])
            deviance += distribution.unit_deviance(self.y[rows], means).dot(self.weights[rows])
        low, high = distribution.bounds
        valid = link.allows(eta) and low < mu[mu.argmin()] and mu[mu.argmax()] < high
        return Point(eta, mu, float(deviance), bool(valid))

    def _linearise(self, point: Point, working: Floats, weights: Floats) -> None:
        """Write the response and the weights of the next least-squares step."""
        link, variance = self.family.curves, self.family.variance_curve
        for rows in self._blocks:
            eta, mu = point.eta[rows], point.mu[rows]
            slope = link.slope(eta)
            np.add(eta, (self.y[rows] - mu) / slope, working[rows])
            np.divide(self.weights[rows] * slope * slope, variance(mu), weights[rows])
        if self.offset is not None:
            working -= self.offset
        if not math.isfinite(working.dot(weights)):
            raise DataError(f"{self._subject} diverges. {_ADVICE}")

    def _halved(
        self, point: Point, coefficients: Floats, last: Point, start: Floats | None
    ) -> tuple[Point, Floats]:
        """Go back towards the last coefficients until the model is valid again."""
        if start is None:
            raise DataError(
                f"{self._subject} leaves the range of the mean at once, so no valid set of "
                f"coefficients has been found. {_ADVICE}"
            )
        for cause, is_good in _REASONS_TO_HALVE.items():
            if is_good(point):
                continue
            warn(f"step size truncated{cause}")
            for _ in range(self.maxit):
                point = self._at((point.eta + last.eta) / 2)
                coefficients = (coefficients + start) / 2
                if is_good(point):
                    break
            else:
                raise DataError(f"{self._subject} cannot correct its step size. {_ADVICE}")
        return point, coefficients

    def _report(self, found: Estimate) -> None:
        mu, family, near = found.point.mu, self.family.family, 10 * EPSILON
        if not found.converged:
            warn("glm.fit: algorithm did not converge")
        if found.boundary:
            warn("glm.fit: algorithm stopped at boundary value")
        if family == "binomial" and (mu.min() < near or mu.max() > 1 - near):
            warn("glm.fit: fitted probabilities numerically 0 or 1 occurred")
        if family == "poisson" and mu.min() < near:
            warn("glm.fit: fitted rates numerically 0 occurred")
