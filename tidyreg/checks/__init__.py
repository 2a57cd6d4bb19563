"""Checks of a model's assumptions, and remedies for when they fail."""

from tidyreg.checks.autocorrelation import dwtest
from tidyreg.checks.coefficients import coefci, coeftest
from tidyreg.checks.collinearity import vif
from tidyreg.checks.disturbances import leveneTest, ncvTest, outlierTest
from tidyreg.checks.hypotheses import linearHypothesis
from tidyreg.checks.leverage import hat, influence, lm_influence
from tidyreg.checks.nested import lrtest, waldtest
from tidyreg.checks.sandwiches import vcovHC
from tidyreg.checks.specification import bptest, resettest
from tidyreg.checks.transformations import boxcox

__all__ = [
    "boxcox",
    "bptest",
    "coefci",
    "coeftest",
    "dwtest",
    "hat",
    "influence",
    "leveneTest",
    "linearHypothesis",
    "lm_influence",
    "lrtest",
    "ncvTest",
    "outlierTest",
    "resettest",
    "vcovHC",
    "vif",
    "waldtest",
]
