"""The numbers behind a fit's diagnostic plots."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.lazy import lazy
from tidyreg.base.vectors import Floats, Positions, as_vector
from tidyreg.errors import ArgumentError, DataError
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.influence import influence_of


@dataclass(eq=False)
class Residuals:
    """Each array is for the rows that count: those in the fit with a weight above zero."""

    fit: Any

    def __post_init__(self) -> None:
        self.is_glm = isinstance(self.fit, GeneralisedModel)
        self.influence = influence_of(self.fit, "plot")
        weights = self.fit.problem.weights if self.is_glm else self.fit.frame.weights
        self.rows: Positions = np.arange(len(self.fit.frame))
        if weights is not None:
            self.rows = np.flatnonzero(weights)

    @lazy
    def fitted(self) -> Floats:
        """For a glm, on the scale of the link."""
        return (self.fit.estimate.point.eta if self.is_glm else self.fit.raw_fitted)[self.rows]

    @lazy
    def plain(self) -> Floats:
        """Observed minus fitted, whatever the weights; for a glm, Pearson's."""
        return (self.fit.pearson_residuals if self.is_glm else self.fit.raw_residuals)[self.rows]

    @lazy
    def leverage(self) -> Floats:
        return self.influence.hat[self.rows]

    @lazy
    def standardised(self) -> Floats:
        """For a glm, of the deviance. Like the next two, NaN where the leverage is one."""
        return self._measure("rstandard")

    @lazy
    def pearson(self) -> Floats:
        return self._measure("rstandard_pearson") if self.is_glm else self.standardised

    @lazy
    def cook(self) -> Floats:
        return self._measure("cooks_distance")

    def _measure(self, name: str) -> Floats:
        values = np.where(self.leverage < 1, getattr(self.influence, name)[self.rows], np.nan)
        if np.isnan(values).all():
            raise DataError(
                "This fit has no standardized residuals or Cook's distances, since it leaves no "
                "residual variation or has no coefficients. plot(fit, which=1) needs neither."
            )
        return values

    def numbers(self) -> tuple[Floats, int]:
        """The rows counted from 1, and the count. Those that `na.exclude` dropped leave gaps."""
        counted = np.zeros(len(self.fit.frame))
        counted[self.rows] = 1
        padded = self.fit.frame.pad(counted)[0]
        numbers = np.cumsum(padded != 0, dtype=float)
        return numbers[padded == 1], int(numbers[-1])

    def factors(self) -> list[tuple[str, Any, list[str]]]:
        """The name, codes and levels of each predictor that is a factor."""
        variables = [self.fit.frame.variables[i] for i in sorted(self.fit.terms.used)]
        encoded = [(v.name, *v.encoded()) for v in variables if v.kind in ("factor", "character")]
        return [(name, codes[self.rows], shape.levels) for name, codes, shape in encoded]

    def labels(self, picked: Positions, given: Any = None) -> list[str]:
        """The index of the frame, or the caller's labels, for some of the rows."""
        frame, rows = self.fit.frame, self.rows[picked]
        if given is None:
            return marks.labels(frame.index[rows])
        labels = pd.Index(as_vector(given, "labels_id"))
        if len(labels) not in (len(frame), len(frame.source_index)):
            raise ArgumentError(f"labels_id must hold {len(frame)} labels, not {len(labels)}.")
        return marks.labels(labels[rows if len(labels) == len(frame) else frame.source_rows[rows]])


def is_constant(values: Floats) -> bool:
    """Whether they differ by rounding error only."""
    return bool(np.ptp(values) <= 1e-10 * np.abs(values).max())


def most_extreme(values: Floats, count: int) -> Positions:
    """Where the values of largest size are, the largest first. Among equals, the earliest."""
    sizes = np.abs(values)
    present = np.flatnonzero(~np.isnan(sizes))
    if 0 < count < len(present):
        present = present[sizes[present] >= np.partition(sizes[present], -count)[-count]]
    return present[np.argsort(-sizes[present], kind="stable")][:count]
