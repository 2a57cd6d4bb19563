"""The profile log-likelihood of the power transformation of Box and Cox (1964)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import linalg, special

from tidyreg.base.arguments import generic, no_method
from tidyreg.base.calls import Call
from tidyreg.base.vectors import Floats, numeric
from tidyreg.checks.regressions import fitted_model, orthonormal_basis
from tidyreg.errors import ArgumentError, DataError, UnsupportedError
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.linear import LinearModel
from tidyreg.printing.render import render

_POINTS = 100
_BLOCK_CELLS = 2**23


@dataclass(eq=False, repr=False)
class BoxCox:
    """The powers `x` and their log-likelihoods `y`. `rprint` shows both, as R does."""

    x: Floats
    y: Floats
    xlab: str
    ylab: str
    plotted: bool

    def __repr__(self) -> str:
        """R prints nothing beside the plot, so then this is one line."""
        return f"<Box-Cox profile, highest at {self.best:.4g}>" if self.plotted else render(self)

    def __getitem__(self, name: str) -> Floats:
        return {"x": self.x, "y": self.y}[name]

    @property
    def best(self) -> float:
        """The power with the highest likelihood, among `x`."""
        return float(self.x[self.y.argmax()])

    @property
    def cutoff(self) -> float:
        """The log-likelihood above which a power lies in the 95% confidence interval."""
        return float(self.y.max() - special.chdtri(1, 0.05) / 2)

    @property
    def interval(self) -> Floats:
        """The ends of that interval, leaving out any that lies beyond `x`."""
        heights = self.y - self.cutoff
        inside = np.flatnonzero(heights > 0)
        before = np.array([inside[0] - 1, inside[-1]])
        before = before[(before >= 0) & (before < len(heights) - 1)]
        return self.x[before] - heights[before] * np.diff(self.x)[before] / np.diff(heights)[before]


@render.register(BoxCox)
def _render(x: BoxCox, digits: int | None = None) -> str:
    return render({"x": x.x, "y": x.y}, digits)


@generic
def draw(result: Any) -> Any:
    """Show a result's plot. The graphics package, which lies above this one, adds the methods."""
    raise no_method("draw", result)


def boxcox(
    object: Any,
    lambda_: Any = None,
    plotit: bool = True,
    interp: bool | None = None,
    *,
    xlab: str = "λ",
    ylab: str = "log-Likelihood",
    data: Any = None,
) -> BoxCox:
    """MASS's `boxcox`: how well each power of the response suits a linear model.

    Parameters
    ----------
    object
        An `lm` or `aov` with no weights or offset, or a formula for `data`.
    lambda_
        The powers to try, where 0 is the log. Without it, -2 to 2 in steps of 0.1.
    plotit
        Whether to draw the profile, with the 95% confidence interval of the power.
    interp
        Whether to pass a spline through the values and give 100 points of it. By default it is
        done for a plot of fewer than 100 powers.

    Returns
    -------
    BoxCox
        R's `x` and `y`, and also the `best` power and its `interval`.

    Examples
    --------
    >>> boxcox(lm("dist ~ speed", data("cars")), plotit=False).best
    0.4
    """
    if data is not None and not isinstance(object, str):
        raise ArgumentError("boxcox() takes data= with a formula, not with a fit.")
    fit = fitted_model(Call.capture("boxcox", formula=object), object, data)
    if isinstance(fit, GeneralisedModel) or not (fit.frame.weights is fit.frame.offset is None):
        raise UnsupportedError("boxcox() takes an lm or aov that has no weights and no offset.")
    if (least := fit.response.min()) <= 0:
        raise DataError(f"The response must be positive, and {fit.terms.labels[0]} has {least:g}.")
    if not fit.df_residual:
        raise DataError("The model has no residual degrees of freedom, so every power fits.")
    x = np.arange(-20, 21) / 10 if lambda_ is None else numeric(lambda_, "lambda_").copy()
    if not (len(x) and np.isfinite(x).all()):
        raise ArgumentError("lambda_ must hold one or more finite numbers.")
    y = _profile(fit, x)
    if not np.isfinite(y).all():
        raise DataError(f"The likelihood is not finite at the power {x[~np.isfinite(y)][0]:g}.")
    if (plotit and len(x) < _POINTS if interp is None else interp) and np.ptp(x):
        x, y = _interpolated(x, y)
    result = BoxCox(x, y, xlab, ylab, bool(plotit))
    if plotit:
        draw(result)
    return result


def _profile(fit: LinearModel, powers: Floats) -> Floats:
    """The response is divided by its geometric mean, which makes the Jacobian 1."""
    basis, logs = orthonormal_basis(fit.solution, fit.design), np.log(fit.response)
    logs -= logs.mean()
    squares = []
    with np.errstate(all="ignore"):
        for some in np.array_split(
            powers, min(len(powers) * fit.n // _BLOCK_CELLS + 1, len(powers))
        ):
            values = np.outer(some, logs)
            np.expm1(values, out=values)
            values /= some[:, None]
            values[some == 0] = logs
            values -= values @ basis @ basis.T
            squares.append(np.einsum("ij,ij->i", values, values))
        return -fit.n / 2 * np.log(np.concatenate(squares))


def _interpolated(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The cubic spline of Forsythe, Malcolm and Moler (1977), which is R's `spline`.

    At each end its third derivative is that of the cubic through the four nearest points.
    """
    x, first = np.unique(x, return_index=True)
    y, grid, gaps = y[first], np.linspace(x[0], x[-1], _POINTS), np.diff(x)
    bends = np.zeros(len(x))  # A sixth of the second derivative.
    if len(x) > 2:
        bands = np.array([[0, *gaps], [-gaps[0], *2 * (x[2:] - x[:-2]), -gaps[-1]], [*gaps, 0]])
        turns = np.diff(np.diff(y) / gaps)
        thirds = np.diff(turns / (x[2:] - x[:-2])) / (x[3:] - x[:-3]) if len(x) > 3 else np.zeros(1)
        sides = [thirds[0] * gaps[0] ** 2, *turns, -thirds[-1] * gaps[-1] ** 2]
        bends = linalg.solve_banded((1, 1), bands, sides)
    piece = np.minimum(np.searchsorted(x, grid, "right"), len(gaps)) - 1
    after = (grid - x[piece]) / gaps[piece]
    sag = (after**3 - after) * bends[piece + 1] + ((1 - after) ** 3 - (1 - after)) * bends[piece]
    return grid, np.interp(grid, x, y) + gaps[piece] ** 2 * sag
