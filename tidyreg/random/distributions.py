"""The distributions behind regression's tests: normal, t, F and chi-squared."""

from typing import Any

import numpy as np
from scipy import special

from tidyreg.random.elementwise import elementwise


def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True) -> Any:
    """R's `pnorm`."""
    return elementwise(_pnorm, {"lower_tail": lower_tail}, q=q, mean=mean, sd=sd)


def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True) -> Any:
    """R's `qnorm`."""
    return elementwise(_qnorm, {"lower_tail": lower_tail}, p=p, mean=mean, sd=sd)


def pt(q: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """R's `pt`."""
    return elementwise(_pt, {"lower_tail": lower_tail}, q=q, df=df)


def qt(p: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """R's `qt`."""
    return elementwise(_qt, {"lower_tail": lower_tail}, p=p, df=df)


def pf(q: Any, df1: Any, df2: Any, *, lower_tail: bool = True) -> Any:
    """R's `pf`."""
    return elementwise(_pf, {"lower_tail": lower_tail}, q=q, df1=df1, df2=df2)


def qf(p: Any, df1: Any, df2: Any) -> Any:
    """R's `qf`."""
    return elementwise(special.fdtri, {}, df1=df1, df2=df2, p=p)


def pchisq(q: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """R's `pchisq`."""
    return elementwise(_pchisq, {"lower_tail": lower_tail}, q=q, df=df)


def _pnorm(q: Any, mean: Any, sd: Any, lower: bool) -> Any:
    return special.ndtr((q - mean if lower else mean - q) / sd)


def _qnorm(p: Any, mean: Any, sd: Any, lower: bool) -> Any:
    return mean + special.ndtri(p) * (sd if lower else -sd)


def _pt(q: Any, df: Any, lower: bool) -> Any:
    return special.stdtr(df, q if lower else -q)


def _qt(p: Any, df: Any, lower: bool) -> Any:
    return special.stdtrit(df, p) * (1 if lower else -1)


def _pf(q: Any, df1: Any, df2: Any, lower: bool) -> Any:
    return (special.fdtr if lower else special.fdtrc)(df1, df2, np.maximum(q, 0))


def _pchisq(q: Any, df: Any, lower: bool) -> Any:
    return (special.chdtr if lower else special.chdtrc)(df, np.maximum(q, 0))
