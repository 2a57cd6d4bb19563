"""One weighted least-squares step of a glm."""

from dataclasses import replace

import numpy as np
from scipy.linalg import lapack

from tidyreg.base.vectors import Floats
from tidyreg.models.solver import Columns, Solution, shifted_blocks, solve

_SMALL = 10_000
"""A matrix of up to this many cells is held whole, as overhead is most of its steps' cost."""


def combination(columns: Columns, coefficients: Floats) -> Floats:
    """X b."""
    blocks = shifted_blocks(columns, None, np.zeros(columns.width + 1))
    return np.concatenate([block[:, :-1] @ coefficients for _, block in blocks])


class Step:
    """The regression of a working `response` on the columns, with working `weights`.

    The iteration writes both anew before each `take`.
    """

    def __init__(self, columns: Columns, tol: float) -> None:
        self.columns, self.tol = columns, tol
        self.response, self.weights = np.empty(columns.rows), np.empty(columns.rows)
        self._solution: Solution | None = None
        self._matrix: Floats | None = None
        if 0 < columns.width <= columns.rows <= _SMALL / columns.width:
            self._matrix = np.empty((columns.rows, columns.width), order="F")
            columns.fill(self._matrix, slice(None))
            self._floors = (1e-6 * self._matrix) ** 2

    @property
    def solution(self) -> Solution:
        if self._solution is None:
            self._solution = solve(self.columns, self.response, self.weights, self.tol)
        return self._solution

    def take(self) -> tuple[Floats, Floats]:
        """The coefficients, with 0 for aliased ones, and X b.

        A small matrix that is far from aliased needs no whole `solution` for these.
        """
        self._solution = None
        if (matrix := self._matrix) is not None:
            roots = np.sqrt(self.weights)
            factor, found, _ = lapack.dgels(matrix * roots[:, None], self.response * roots)
            if min((factor.diagonal() ** 2 - self.weights.dot(self._floors)).tolist()) > 0:
                found = found[: matrix.shape[1]]
                return found, matrix.dot(found)
        return self.solution.spread(self.solution.estimates, 0), self.solution.predict(self.columns)

    def end_at(self, coefficients: Floats) -> None:
        """Give the solution the coefficients at which a shortened step ended."""
        solution = self.solution
        shifted = coefficients[solution.kept]
        shifted[:1] -= solution.shift[-1] - solution.shift[solution.kept] @ shifted
        self._solution = replace(solution, projection=solution.triangle @ shifted)
