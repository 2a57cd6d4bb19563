"""`glm` and its arguments."""

from collections.abc import Mapping
from typing import Any

from tidyreg.base.calls import Call
from tidyreg.base.scope import Scope, snapshot
from tidyreg.generalised.model import GeneralisedModel


def glm(
    formula: str,
    family: Any = None,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: str = "na.omit",
    start: Any = None,
    *,
    offset: Any = None,
    control: Mapping[str, Any] | None = None,
    contrasts: Mapping[str, Any] | None = None,
    epsilon: float | None = None,
    maxit: int | None = None,
) -> GeneralisedModel:
    """Fit a generalised linear model, as R's `glm` does.

    Parameters
    ----------
    formula
        An R formula. A binomial response is 0 or 1, logical, a factor whose first level is
        failure, `cbind(successes, failures)`, or a proportion with the totals as `weights`.
    family
        Such as `binomial`, `binomial(link="probit")` or "binomial". Without it, `gaussian`.
    data, weights, subset, na_action, offset, contrasts
        As for `lm`.
    start
        A starting value for each coefficient.
    control, epsilon, maxit
        When to stop: see `glm_control`. Give either `control` or the other two.

    Returns
    -------
    GeneralisedModel
        It prints as in R and has R's fields. It does not change when the data does.

    Examples
    --------
    >>> rprint(coef(glm("am ~ wt", family=binomial, data=data("mtcars"))))
    (Intercept)          wt
       12.04037    -4.02397
    """
    arguments = {
        "weights": weights,
        "subset": subset,
        "na_action": None if na_action == "na.omit" else na_action,
        "start": start,
        "offset": offset,
        "control": control,
        "contrasts": contrasts,
        "epsilon": epsilon,
        "maxit": maxit,
    }
    call = Call.capture("glm", formula=formula, family=family, data=data, **arguments)
    arguments["family"] = family
    given = {name: snapshot(value) for name, value in arguments.items() if value is not None}
    return GeneralisedModel.fit(call, formula, Scope.of_caller(data), **given)
