"""Generalised linear models: `glm`, its families, and what follows from a fit."""

# Each of these adds its methods to the generic functions.
from tidyreg.generalised import deviances, influence, summaries  # noqa: F401
from tidyreg.generalised.accessors import family
from tidyreg.generalised.control import glm_control
from tidyreg.generalised.families import (
    Gamma,
    binomial,
    gaussian,
    inverse_gaussian,
    poisson,
    quasibinomial,
    quasipoisson,
)
from tidyreg.generalised.fitting import glm
from tidyreg.generalised.intervals import confint_default

__all__ = [
    "Gamma",
    "binomial",
    "confint_default",
    "family",
    "gaussian",
    "glm",
    "glm_control",
    "inverse_gaussian",
    "poisson",
    "quasibinomial",
    "quasipoisson",
]
