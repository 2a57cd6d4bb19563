"""A result of statsmodels as a fit of ours, on the result's own matrix."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.calls import Call
from tidyreg.base.scope import Scope
from tidyreg.base.vectors import Floats
from tidyreg.errors import DataError, UnsupportedError
from tidyreg.generalised.families import FAMILIES, Family
from tidyreg.generalised.links import PEERS
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.linear import LinearModel

# From patsy's spelling of a column's name to R's, in this order.
_SPELLINGS = [
    (r"^(Intercept|const)$", "(Intercept)"),
    (r"\[(?:T\.)?True\]", "TRUE"),
    (r"\[False\]", "FALSE"),
    (r"(C\([^()]*\))\[(?:T\.)?(-?\d+)\.0\]", r"\1\2"),
    (r"\[(?:T\.)?([^\]]*)\]", r"\1"),
    (r"\bC\(", "factor("),
    (r"\bQ\(['\"](.*?)['\"]\)", r"\1"),
    (r"\b(?:np|numpy)\.", ""),
    (r" ?\*\* ?", "^"),
]

_DISCRETE = {
    "Logit": Family("binomial", "logit"),
    "Probit": Family("binomial", "probit"),
    "Poisson": Family("poisson", "log"),
}
_KINDS = ("OLS", "WLS", "GLM", *_DISCRETE)


def r_name(name: str) -> str:
    for pattern, replacement in _SPELLINGS:
        name = re.sub(pattern, replacement, name)
    return name


def numbered(matrix: Floats, index: pd.Index | None = None) -> pd.DataFrame:
    """The columns but the intercept, under the names that a refitted formula knows."""
    return pd.DataFrame(matrix, index).add_prefix("x")


def refitted(result: Any) -> tuple[LinearModel, list[int]]:
    """Our fit, and the order of the result's columns in it: the intercept first."""
    model, kind = result.model, type(result.model).__name__
    if kind not in _KINDS or model.exog is None or not hasattr(result, "bse"):
        raise UnsupportedError(
            f"Of statsmodels' results, plain fits of {', '.join(_KINDS)} are taken; "
            f"not this one of {kind}."
        )
    ones = [i for i in range(model.exog.shape[1]) if (model.exog[:, i] == 1).all()][:1]
    others = [i for i in range(model.exog.shape[1]) if i not in ones]
    data = numbered(model.exog[:, others], model.data.row_labels)
    formula = " + ".join([f"y ~ {len(ones)}", *data.columns])
    scope = Scope(data.assign(y=model.endog), {})
    if kind in ("OLS", "WLS"):
        weights = np.broadcast_to(model.weights, len(data)) if kind == "WLS" else None
        fit = LinearModel.fit(Call("lm", {}), formula, scope, weights=weights)
    else:
        fit = _generalised(result, formula, scope, ones + others)
    theirs = np.asarray(result.predict())
    if np.abs(fit.raw_fitted - theirs).max() > 1e-3 * (
        np.ptp(theirs) + 1e-6 * np.abs(theirs).max()
    ):
        raise UnsupportedError(
            "This result is not the maximum-likelihood fit of its model: it is penalised or "
            "constrained, or did not converge."
        )
    names = ("(Intercept)",) * len(ones) + tuple(r_name(model.exog_names[i]) for i in others)
    fit.design = replace(fit.design, layout=replace(fit.design.layout, names=names))
    return fit, ones + others


def _generalised(result: Any, formula: str, scope: Scope, order: list[int]) -> GeneralisedModel:
    model = result.model
    family = _DISCRETE.get(type(model).__name__) or _family(result)
    weights = np.ones(len(model.endog))
    for name in ("n_trials", "var_weights", "freq_weights"):
        weights = weights * getattr(model, name, 1)
    parts = (getattr(model, name, None) for name in ("offset", "exposure"))  # Both as logs.
    offsets = [np.broadcast_to(part, len(weights)) for part in parts if part is not None]
    if not family.has_known_dispersion and np.any(model.freq_weights != 1):
        raise UnsupportedError(
            f"R's {family.family} glm has no frequency weights. Repeat the rows and fit again."
        )
    fit_from = partial(
        GeneralisedModel.fit,
        *(Call("glm", {}), formula, scope),
        family=family,
        weights=weights if (weights != 1).any() else None,
        offset=np.sum(offsets, axis=0) if offsets else None,
    )
    try:
        fit = fit_from()
    except DataError:  # Under some links R's own start leads out of the range of the mean.
        fit = fit_from(start=np.asarray(result.params)[order])
    return fit


def _family(result: Any) -> Family:
    """An estimated scale makes binomial and poisson their quasi families."""
    peer, link = type(result.model.family).__name__, type(result.model.family.link).__name__
    names = [name for name, (distribution, _) in FAMILIES.items() if distribution.peer == peer]
    links = [name for name, known in PEERS.items() if known.lower() == link.lower()]
    if not (names and links):
        raise UnsupportedError(f"glm() has no counterpart of {peer} with the link {link}.")
    return Family(names[-1 if result.scale != 1 else 0], links[0])
