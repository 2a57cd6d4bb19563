"""Link functions: those of statsmodels, kept off the ends of their range as R keeps them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy import special

from tidyreg.base.vectors import Floats
from tidyreg.printing.numbers import EPSILON

Curve = Callable[[Any], Any]

PEERS = {
    "logit": "Logit",
    "probit": "Probit",
    "cauchit": "Cauchy",
    "cloglog": "CLogLog",
    "log": "Log",
    "identity": "Identity",
    "sqrt": "Sqrt",
    "inverse": "InversePower",
    "1/mu^2": "InverseSquared",
}
"""The class of statsmodels for each of R's links."""

# The methods of scipy.stats that statsmodels would call cost more than a small fit.
_DISTRIBUTIONS = {
    "probit": SimpleNamespace(
        ppf=special.ndtri,
        cdf=special.ndtr,
        pdf=lambda x: np.exp(-0.5 * x * x) / math.sqrt(2 * math.pi),
    ),
    "cauchit": SimpleNamespace(
        ppf=lambda p: np.tan(np.pi * (p - 0.5)),
        cdf=lambda x: np.arctan2(1, -x) / np.pi,
        pdf=lambda x: 1 / (np.pi * (1 + x * x)),
    ),
}


@dataclass(frozen=True)
class Link:
    """From the mean to the linear predictor, back again, and the slope of the way back."""

    forward: Curve
    inverse: Curve
    slope: Curve
    allows: Callable[[Floats], Any] = lambda eta: True


@cache
def link_named(name: str) -> Link:
    from statsmodels.genmod.families import links

    if name in _DISTRIBUTIONS:
        peer = links.CDFLink(_DISTRIBUTIONS[name])
        return Link(peer, _probability(peer.inverse), _floored(peer.inverse_deriv))
    peer = getattr(links, PEERS[name])()
    match name:
        case "logit":
            return Link(peer, _logistic, lambda eta: peer.inverse_deriv(_saturated(eta)))
        case "cloglog":  # The inverse in statsmodels loses the digits of a small probability.
            inverse = _probability(lambda eta: -np.expm1(-np.exp(eta)))
            return Link(peer, inverse, _floored(peer.inverse_deriv))
        case "log":  # statsmodels would raise a tiny mean to 2e-16.
            return Link(np.log, _floored(peer.inverse), _floored(peer.inverse_deriv))
        case "identity":
            return Link(peer, peer.inverse, peer.inverse_deriv)
        case "inverse":
            return Link(peer, peer.inverse, peer.inverse_deriv, np.all)
    return Link(peer, peer.inverse, peer.inverse_deriv, lambda eta: eta.min() > 0)


def _floored(curve: Curve) -> Curve:
    return lambda eta: np.maximum(curve(eta), EPSILON)


def _probability(curve: Curve) -> Curve:
    return lambda eta: np.minimum(np.maximum(curve(eta), EPSILON), 1 - EPSILON)


def _saturated(eta: Floats) -> Floats:
    """Past 30, R takes the odds to be as extreme as a double can tell from certainty."""
    far = np.abs(eta) > 30
    return np.where(far, np.copysign(math.log(EPSILON), eta), eta) if np.count_nonzero(far) else eta


def _logistic(eta: Floats) -> Floats:
    """By the odds: 1 / (1 + exp(-eta)) has one bit less near 1, which shows under separation."""
    odds = np.exp(_saturated(eta))
    return odds / (1 + odds)
