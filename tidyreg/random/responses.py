"""The other distributions that responses are given: binomial, Poisson, uniform and so on.

Arguments and results are as in `distributions`.
"""

from typing import Any

from tidyreg.random.laws.continuous import EXPONENTIAL, LOGISTIC, UNIFORM
from tidyreg.random.laws.discrete import BINOMIAL, POISSON


def dbinom(x: Any, size: Any, prob: Any, log: bool = False) -> Any:
    """The binomial probability of the count x, like R's `dbinom`.

    Examples
    --------
    >>> round(dbinom(3, size=10, prob=0.5), 6)
    0.117188
    """
    return BINOMIAL.d(log, x=x, size=size, prob=prob)


def pbinom(q: Any, size: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The binomial probability of q or less, like R's `pbinom`.

    Examples
    --------
    >>> round(pbinom(3, size=10, prob=0.5), 6)
    0.171875
    """
    return BINOMIAL.p(lower_tail, log_p, q=q, size=size, prob=prob)


def qbinom(p: Any, size: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The least count at which `pbinom` reaches p, like R's `qbinom`.

    Examples
    --------
    >>> round(qbinom(0.975, size=100, prob=0.5), 6)
    60.0
    """
    return BINOMIAL.q(lower_tail, log_p, p=p, size=size, prob=prob)


def dpois(x: Any, lambda_: Any, log: bool = False) -> Any:
    """The Poisson probability of the count x, like R's `dpois`.

    Examples
    --------
    >>> round(dpois(2, 3), 6)
    0.224042
    """
    return POISSON.d(log, x=x, lambda_=lambda_)


def ppois(q: Any, lambda_: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The Poisson probability of q or less, like R's `ppois`.

    Examples
    --------
    >>> round(ppois(2, 3), 6)
    0.42319
    """
    return POISSON.p(lower_tail, log_p, q=q, lambda_=lambda_)


def qpois(p: Any, lambda_: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The least count at which `ppois` reaches p, like R's `qpois`.

    Examples
    --------
    >>> round(qpois(0.975, 20), 6)
    29.0
    """
    return POISSON.q(lower_tail, log_p, p=p, lambda_=lambda_)


def dunif(x: Any, min: Any = 0, max: Any = 1, log: bool = False) -> Any:
    """The uniform density at x, like R's `dunif`.

    Examples
    --------
    >>> round(dunif(1, 0, 4), 6)
    0.25
    """
    return UNIFORM.d(log, x=x, min=min, max=max)


def punif(q: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The uniform probability of q or less, like R's `punif`.

    Examples
    --------
    >>> round(punif(3, 0, 4), 6)
    0.75
    """
    return UNIFORM.p(lower_tail, log_p, q=q, min=min, max=max)


def qunif(p: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The uniform quantile with probability p below it, like R's `qunif`.

    Examples
    --------
    >>> round(qunif(0.5, 0, 4), 6)
    2.0
    """
    return UNIFORM.q(lower_tail, log_p, p=p, min=min, max=max)


def dexp(x: Any, rate: Any = 1, log: bool = False) -> Any:
    """The exponential density at x, like R's `dexp`.

    Examples
    --------
    >>> round(dexp(1, rate=2), 6)
    0.270671
    """
    return EXPONENTIAL.d(log, x=x, rate=rate)


def pexp(q: Any, rate: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The exponential probability of q or less, like R's `pexp`.

    Examples
    --------
    >>> round(pexp(1, rate=2), 6)
    0.864665
    """
    return EXPONENTIAL.p(lower_tail, log_p, q=q, rate=rate)


def qexp(p: Any, rate: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The exponential quantile with probability p below it, like R's `qexp`.

    Examples
    --------
    >>> round(qexp(0.5, rate=2), 6)
    0.346574
    """
    return EXPONENTIAL.q(lower_tail, log_p, p=p, rate=rate)


def dlogis(x: Any, location: Any = 0, scale: Any = 1, log: bool = False) -> Any:
    """The logistic density at x, like R's `dlogis`.

    Examples
    --------
    >>> round(dlogis(1), 6)
    0.196612
    """
    return LOGISTIC.d(log, x=x, location=location, scale=scale)


def plogis(
    q: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The logistic probability of q or less, like R's `plogis`.

    Examples
    --------
    >>> round(plogis(1), 6)
    0.731059
    """
    return LOGISTIC.p(lower_tail, log_p, q=q, location=location, scale=scale)


def qlogis(
    p: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The logistic quantile with probability p below it, like R's `qlogis`.

    Examples
    --------
    >>> round(qlogis(0.75), 6)
    1.098612
    """
    return LOGISTIC.q(lower_tail, log_p, p=p, location=location, scale=scale)
