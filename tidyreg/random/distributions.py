"""The distributions behind regression's tests: normal, t, F and chi-squared.

Single numbers give a float, and otherwise the result has the form of the longest argument.
Arguments are recycled, and a bad parameter gives NaN with a warning.
"""

from typing import Any

from tidyreg.random.elementwise import refuse_ncp
from tidyreg.random.laws.continuous import CHI_SQUARED, FISHER, NORMAL, STUDENT


def dnorm(x: Any, mean: Any = 0, sd: Any = 1, log: bool = False) -> Any:
    """The normal density at x, like R's `dnorm`.

    Examples
    --------
    >>> round(dnorm(1, mean=2, sd=3), 6)
    0.125794
    """
    return NORMAL.d(log, x=x, mean=mean, sd=sd)


def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The normal probability of q or less, like R's `pnorm`.

    Examples
    --------
    >>> round(pnorm(1.96), 6)
    0.975002
    """
    return NORMAL.p(lower_tail, log_p, q=q, mean=mean, sd=sd)


def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The normal quantile with probability p below it, like R's `qnorm`.

    Examples
    --------
    >>> round(qnorm(0.975), 6)
    1.959964
    """
    return NORMAL.q(lower_tail, log_p, p=p, mean=mean, sd=sd)


def dt(x: Any, df: Any, ncp: None = None, log: bool = False) -> Any:
    """The t density at x, like R's `dt`.

    Examples
    --------
    >>> round(dt(1, df=5), 6)
    0.21968
    """
    refuse_ncp(ncp)
    return STUDENT.d(log, x=x, df=df)


def pt(q: Any, df: Any, ncp: None = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The t probability of q or less, like R's `pt`.

    Examples
    --------
    >>> round(pt(2.2, df=274, lower_tail=False), 6)
    0.014321
    """
    refuse_ncp(ncp)
    return STUDENT.p(lower_tail, log_p, q=q, df=df)


def qt(p: Any, df: Any, ncp: None = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The t quantile with probability p below it, like R's `qt`.

    Examples
    --------
    >>> round(qt(0.975, df=30), 6)
    2.042272
    """
    refuse_ncp(ncp)
    return STUDENT.q(lower_tail, log_p, p=p, df=df)


def df(x: Any, df1: Any, df2: Any, ncp: None = None, log: bool = False) -> Any:
    """The F density at x, like R's `df`.

    Examples
    --------
    >>> round(df(1, 2, 28), 6)
    0.355264
    """
    refuse_ncp(ncp)
    return FISHER.d(log, x=x, df1=df1, df2=df2)


def pf(
    q: Any, df1: Any, df2: Any, ncp: None = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The F probability of q or less, like R's `pf`.

    Examples
    --------
    >>> round(pf(1.88, 2, 28, lower_tail=False), 6)
    0.171351
    """
    refuse_ncp(ncp)
    return FISHER.p(lower_tail, log_p, q=q, df1=df1, df2=df2)


def qf(
    p: Any, df1: Any, df2: Any, ncp: None = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The F quantile with probability p below it, like R's `qf`.

    Examples
    --------
    >>> round(qf(0.95, 2, 28), 6)
    3.340386
    """
    refuse_ncp(ncp)
    return FISHER.q(lower_tail, log_p, p=p, df1=df1, df2=df2)


def dchisq(x: Any, df: Any, ncp: None = None, log: bool = False) -> Any:
    """The chi-squared density at x, like R's `dchisq`.

    Examples
    --------
    >>> round(dchisq(1, df=3), 6)
    0.241971
    """
    refuse_ncp(ncp)
    return CHI_SQUARED.d(log, x=x, df=df)


def pchisq(q: Any, df: Any, ncp: None = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The chi-squared probability of q or less, like R's `pchisq`.

    Examples
    --------
    >>> round(pchisq(3.84, df=1), 6)
    0.949956
    """
    refuse_ncp(ncp)
    return CHI_SQUARED.p(lower_tail, log_p, q=q, df=df)


def qchisq(p: Any, df: Any, ncp: None = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The chi-squared quantile with probability p below it, like R's `qchisq`.

    Examples
    --------
    >>> round(qchisq(0.95, df=1), 6)
    3.841459
    """
    refuse_ncp(ncp)
    return CHI_SQUARED.q(lower_tail, log_p, p=p, df=df)
