"""What sets the distributions apart: range, starting values, deviance and likelihood.

The deviances and likelihoods of statsmodels clip their arguments and treat weights in another way
than R, so they are written out here.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import betaln, gammaln

from tidyreg.base.vectors import Floats


class Fitted(NamedTuple):
    """What a likelihood depends on. `trials` are the totals of a `cbind` response."""

    y: Floats
    mu: Floats
    weights: Floats
    trials: Floats | None
    deviance: np.float64


class Distribution(NamedTuple):
    """`peer` names the family in statsmodels. The mean lies strictly between the `bounds`."""

    peer: str
    bounds: tuple[float, float]
    unit_deviance: Callable[[Floats, Floats], Floats]
    log_likelihood: Callable[[Fitted], float]
    start: Callable[[Floats, Floats], Floats] = lambda y, weights: y


def is_whole(values: Floats, tolerance: float) -> bool:
    return bool(np.abs(values - np.rint(values)).max() <= tolerance)


def _y_log(y: Floats, mu: Floats) -> Floats:
    """y log(y / mu), which is 0 where y is."""
    none = y == 0
    return y * np.log(y / (mu + none) + none)


def _binomial_deviance(y: Floats, mu: Floats) -> Floats:
    failures = 1 - y
    if y.dot(failures) == 0:  # Each is 0 or 1, so one logarithm will do.
        return -2 * np.log(failures + (y - failures) * mu)
    return 2 * (_y_log(y, mu) + _y_log(failures, 1 - mu))


def _normal(fit: Fitted) -> float:
    rows = len(fit.y)
    spread = rows * (np.log(2 * np.pi * fit.deviance / rows) + 1)
    return (np.log(fit.weights).sum() - spread) / 2


def _binomial(fit: Fitted) -> float:
    """Without totals above one, the weights are the numbers of trials."""
    trials = fit.trials if fit.trials is not None and fit.trials.max() > 1 else fit.weights
    size, hits = np.rint(trials), np.rint(trials * fit.y)
    each = hits * np.log(fit.mu) + (size - hits) * np.log1p(-fit.mu)
    if size.max() > 1:
        each -= np.log1p(size) + betaln(size - hits + 1, hits + 1)
    return np.sum(each * fit.weights / trials, where=trials > 0)


def _poisson(fit: Fitted) -> float:
    if not is_whole(fit.y, 1e-7):
        return -math.inf
    return (fit.y * np.log(fit.mu) - fit.mu - gammaln(fit.y + 1)) @ fit.weights


def _gamma(fit: Fitted) -> float:
    shape = fit.weights.sum() / fit.deviance
    scaled = shape * fit.y / fit.mu
    return (shape * np.log(scaled) - scaled - np.log(fit.y) - gammaln(shape)) @ fit.weights


def _inverse_normal(fit: Fitted) -> float:
    total = fit.weights.sum()
    spread = total * (np.log(2 * np.pi * fit.deviance / total) + 1)
    return -(spread + 3 * np.log(fit.y) @ fit.weights) / 2


_ANY, _POSITIVE = (-math.inf, math.inf), (0, math.inf)

NORMAL = Distribution("Gaussian", _ANY, lambda y, mu: (y - mu) ** 2, _normal)
BINOMIAL = Distribution(
    "Binomial",
    (0, 1),
    _binomial_deviance,
    _binomial,
    lambda y, weights: (weights * y + 0.5) / (weights + 1),
)
POISSON = Distribution(
    "Poisson",
    _POSITIVE,
    lambda y, mu: 2 * (_y_log(y, mu) - (y - mu)),
    _poisson,
    lambda y, weights: y + 0.1,
)
GAMMA = Distribution("Gamma", _POSITIVE, lambda y, mu: 2 * ((y - mu) / mu - np.log(y / mu)), _gamma)
INVERSE_NORMAL = Distribution(
    "InverseGaussian", _POSITIVE, lambda y, mu: (y - mu) ** 2 / (y * mu**2), _inverse_normal
)
