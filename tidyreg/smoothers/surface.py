"""Local regression on plain arrays, by scikit-misc's build of the original loess program."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError, LimitError, warn

_WORKSPACE = 2**31  # The program counts its memory in 32 bits.


@dataclass(eq=False)
class Surface:
    """A fitted loess surface. `x` has a column for each predictor, already scaled."""

    x: Floats
    y: Floats
    weights: Floats
    span: float
    degree: int
    family: str
    surface: str

    def __post_init__(self) -> None:
        if self.neighbours < 1:
            raise DataError(f"span={self.span:g} is too small for {len(self.y)} rows. Raise it.")
        outputs = self.program.outputs
        self.fitted = np.array(outputs.fitted_values)
        self.robust = np.array(outputs.robust)
        self.enp, self.s, self.trace_hat = outputs.enp, outputs.residual_scale, outputs.trace_hat
        self.one_delta, self.two_delta = outputs.one_delta, outputs.two_delta

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "program"}

    @property
    def neighbours(self) -> int:
        return min(len(self.y), math.floor(len(self.y) * self.span + 1e-5))

    @property
    def df(self) -> float:
        return self.one_delta**2 / self.two_delta if self.two_delta else math.nan

    @cached_property
    def program(self) -> Any:
        program, self.trouble = self._run(self.y, self.weights, self.family)
        if self.trouble:
            warn(f"loess met too few distinct values in a neighbourhood: {self.trouble}")
        return program

    def _run(self, y: Floats, weights: Floats, family: str) -> tuple[Any, str]:
        """The program finishes after what R reports as a warning, and only then does it raise."""
        from skmisc.loess import loess

        shape = {"span": self.span, "degree": self.degree, "surface": self.surface}
        control = {"trace_hat": "exact", "normalize": False}
        program = loess(self.x, y, weights, family=family, **shape, **control)
        try:
            program.fit()
        except ValueError as error:
            return program, error.args[0].decode().strip()
        return program, ""

    def covers(self, new: Floats) -> Any:
        """An interpolated surface ends where the data does."""
        if self.surface == "direct":
            return np.isfinite(new).all(axis=1)
        return ((new >= self.x.min(axis=0)) & (new <= self.x.max(axis=0))).all(axis=1)

    def predict(self, new: Floats) -> Floats:
        values = np.full(len(new), np.nan)
        if (inside := self.covers(new)).any():
            values[inside] = _values(self.program, new[inside])
        return values

    def standard_errors(self, new: Floats) -> Floats:
        rows, columns = self.x.shape
        if (columns + 1) * self.neighbours * rows >= _WORKSPACE:
            raise LimitError(f"{rows} rows are too many for the standard errors of loess.")
        errors = np.full(len(new), np.nan)
        if not (inside := self.covers(new)).any():
            return errors
        if self.trouble or self.family != "gaussian" or (self.weights != 1).any():
            errors[inside] = self.s * np.sqrt(self._unscaled_variances(new[inside]))
        else:
            prediction = self.program.predict(new[inside], stderror=True)
            errors[inside] = prediction.stderr
        return errors

    def _unscaled_variances(self, new: Floats) -> Floats:
        """Where scikit-misc gives wrong errors or none: they follow from the fit being linear in y.

        Smoothing the indicator of one distinct x gives the part that it has in each prediction.
        """
        weights = self.weights * self.robust if self.surface == "direct" else self.weights
        places = np.unique(self.x, axis=0, return_inverse=True)[1].ravel()
        variances = np.zeros(len(new))
        for place in range(places.max() + 1):
            here = places == place
            if total := weights[here].sum():
                part = _values(self._run(here.astype(float), weights, "gaussian")[0], new)
                variances += part**2 * (weights[here] ** 2 / self.weights[here]).sum() / total**2
        return variances


def _values(program: Any, new: Floats) -> Floats:
    try:
        prediction = program.predict(np.ascontiguousarray(new))
    except ValueError as error:
        problem = error.args[0].decode().strip()
        raise DataError(f"loess has too few distinct values to predict from: {problem}") from None
    return np.array(prediction.values)
