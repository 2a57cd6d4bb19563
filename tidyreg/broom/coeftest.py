"""`tidy` and `glance` of what `coeftest` returns."""

import pandas as pd

from tidyreg.broom.generics import glance, one_row, tidy
from tidyreg.broom.lm import coefficient_table
from tidyreg.checks.coefficients import CoefficientTests
from tidyreg.models.inference import AIC, BIC, confint, logLik


@tidy.register(CoefficientTests)
def _tidy(x: CoefficientTests, conf_int: bool = False, conf_level: float = 0.95) -> pd.DataFrame:
    bounds = confint(x, level=conf_level).to_numpy() if conf_int else None
    return coefficient_table(x.index, x.frame.to_numpy(copy=True), bounds, exponentiate=False)


@glance.register(CoefficientTests)
def _glance(x: CoefficientTests) -> pd.DataFrame:
    """broom gives this log-likelihood as text."""
    if x.save:
        return glance(x.fit)
    value = logLik(x.fit)
    return one_row(
        {"logLik": f"{value:.3f}", "AIC": AIC(value), "BIC": BIC(value), "nobs": x.fit.n}
    )
