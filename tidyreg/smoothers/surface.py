"""Local regression on plain arrays.

scikit-misc's build of the original loess program makes each least-squares fit. Its robust fits,
its weighted standard errors and its direct predictions are not R's, so those are worked out here,
after chapter 8 of Chambers and Hastie, Statistical Models in S.
"""

import math
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from tidyreg.base.lazy import lazy
from tidyreg.base.vectors import Flags, Floats
from tidyreg.errors import DataError, LimitError, UnsupportedError, warn

_ROBUST_FITS = 4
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
        if self.span > 1:
            raise UnsupportedError(f"loess takes a span of up to 1, not {self.span:g}.")
        if self.neighbours < 1:
            raise DataError(f"span={self.span:g} is too small for {len(self.y)} rows. Raise it.")
        self.robust = np.ones(len(self.y))
        self.program, self.trouble = self._run(self.y, self.weights)
        if self.trouble:
            warn(f"loess met too few distinct values in a neighbourhood: {self.trouble}")
        outputs = self.program.outputs
        self.fitted = np.array(outputs.fitted_values)
        self.enp, self.s, self.trace_hat = outputs.enp, outputs.residual_scale, outputs.trace_hat
        self.one_delta, self.two_delta = outputs.one_delta, outputs.two_delta
        if self.family == "symmetric":
            self._resist_outliers()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "program"}

    @lazy
    def program(self) -> Any:
        """The last fit, made again after pickling."""
        return self._run(self.y, self.weights * self.robust)[0]

    @property
    def neighbours(self) -> int:
        return math.floor(len(self.y) * self.span + 1e-5)

    @property
    def df(self) -> float:
        return self.one_delta**2 / self.two_delta if self.two_delta > 0 else math.nan

    def _run(self, y: Floats, weights: Floats, trace: str = "exact") -> tuple[Any, str]:
        """The program finishes after what R reports as a warning, and only then does it raise."""
        from skmisc.loess import loess

        shape = {"span": self.span, "degree": self.degree, "surface": self.surface}
        program = loess(_packed(self.x), y, weights, trace_hat=trace, normalize=False, **shape)
        try:
            program.fit()
        except ValueError as error:
            return program, error.args[0].decode().strip()
        return program, ""

    def _resist_outliers(self) -> None:
        """Refit with bisquare weights, and take the scale from Tukey's pseudo-values."""
        for _ in range(_ROBUST_FITS - 1):
            sizes = np.abs(self.y - self.fitted)
            if limit := 6 * np.median(sizes):
                shares = sizes / limit
                self.robust = np.select(
                    [shares > 0.999, shares > 0.001], [0, (1 - shares**2) ** 2], 1
                )
            self.program = self._run(self.y, self.weights * self.robust)[0]
            self.fitted = np.array(self.program.outputs.fitted_values)
        residuals = self.y - self.fitted
        sizes = np.abs(residuals) * np.sqrt(self.weights)
        if limit := 6 * np.median(sizes):
            slope = np.mean(np.sqrt(self.robust) * (1 - 5 * (sizes / limit) ** 2))
            pseudo = self.fitted + self.robust * residuals / slope
            self.s = self._run(pseudo, self.weights)[0].outputs.residual_scale

    def covers(self, new: Floats) -> Flags:
        """An interpolated surface ends where the data does."""
        if self.surface == "direct":
            return np.asarray(np.isfinite(new).all(axis=1))
        return np.asarray(((new >= self.x.min(axis=0)) & (new <= self.x.max(axis=0))).all(axis=1))

    def predict(self, new: Floats) -> Floats:
        values, inside = np.full(len(new), np.nan), self.covers(new)
        if self.surface == "direct":
            values[inside] = [self._influences(point) @ self.y for point in new[inside]]
        elif inside.any():
            values[inside] = _interpolated(self.program, new[inside])
        return values

    def standard_errors(self, new: Floats) -> Floats:
        rows, columns = self.x.shape
        if (columns + 1) * self.neighbours * rows >= _WORKSPACE:
            raise LimitError(f"{rows} rows are too many for the standard errors of loess.")
        if np.unique(self.x, axis=0, return_counts=True)[1].max() >= self.neighbours:
            raise DataError(f"With span={self.span:g} a neighbourhood has no width. Raise it.")
        errors, inside = np.full(len(new), np.nan), self.covers(new)
        if not (inside.any() and self.weights.all()):  # A weight of zero makes them NaN in R too.
            return errors
        if self.surface == "direct":
            variances = [self._influences(point) ** 2 @ (1 / self.weights) for point in new[inside]]
            errors[inside] = self.s * np.sqrt(variances)
        elif self.trouble or not self.degree or (self.weights != 1).any():
            errors[inside] = self.s * np.sqrt(self._unscaled_variances(new[inside]))
        else:
            plain = (
                self.program if self.family == "gaussian" else self._run(self.y, self.weights)[0]
            )
            prediction = plain.predict(_packed(new[inside]), stderror=True)
            errors[inside] = prediction.stderr * (self.s / (prediction.residual_scale or 1))
        return errors

    def _influences(self, point: Floats) -> Floats:
        """The part that each row has in the local polynomial's value at the point."""
        offsets = self.x - point
        distances = np.linalg.norm(offsets, axis=1)
        radius = np.partition(distances, self.neighbours - 1)[self.neighbours - 1] or np.nan
        closeness = np.nan_to_num(1 - (distances / radius) ** 3).clip(0)
        roots = np.sqrt(self.weights * self.robust * closeness**3)
        products = (
            combination
            for degree in range(self.degree + 1)
            for combination in combinations_with_replacement(range(len(point)), degree)
        )
        design = np.column_stack([offsets[:, list(p)].prod(axis=1) * roots for p in products])
        norms = np.linalg.norm(design, axis=0)
        norms[norms == 0] = 1
        return np.linalg.pinv(design / norms, rtol=100 * np.finfo(float).eps)[0] / norms[0] * roots

    def _unscaled_variances(self, new: Floats) -> Floats:
        """A fit is linear in y, so smoothing the indicator of one x gives that x's part in it."""
        places = np.unique(self.x, axis=0, return_inverse=True)[1].ravel()
        variances = np.zeros(len(new))
        for place in range(places.max() + 1):
            here = places == place
            part = _interpolated(self._run(here.astype(float), self.weights, "approximate")[0], new)
            variances += part**2 / self.weights[here].sum()
        return variances


def _packed(x: Floats) -> Floats:
    """scikit-misc takes a matrix by rows, but its program reads that memory by columns."""
    return x.ravel(order="F").reshape(x.shape).copy()


def _interpolated(program: Any, new: Floats) -> Floats:
    prediction = program.predict(_packed(new))
    return np.array(prediction.values)  # They are freed with `prediction`.
