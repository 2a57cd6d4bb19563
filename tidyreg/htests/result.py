"""The result of a classical test."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.frames import labels
from tidyreg.base.lazy import lazy
from tidyreg.base.matrices import Attributed
from tidyreg.printing.htest import htest_text, interval_text
from tidyreg.printing.render import render

Named = Mapping[str, float]
Ends = tuple[float, float]

ALTERNATIVES = ("two.sided", "less", "greater")


class Interval(Attributed):
    """The two ends of a confidence interval, with its level in `attrs["conf.level"]`."""


render.register(Interval)(interval_text)


def _named_vector(named: Named) -> pd.Series | None:
    return pd.Series(list(named.values()), labels(named)) if named else None


def _series(field: str) -> Any:
    """A Series costs more than a whole test, so it is made on first use."""
    return lazy(lambda test: _named_vector(test.named[field]))


class HTest:
    """The result of a test: R's class "htest", whose printout is its `repr`.

    A field that the test does not have is None. Some tests add fields of their own.

    Attributes
    ----------
    statistic, parameter, estimate, null_value : Series
        Named as in R, such as `test.statistic["t"]`. They are given as dicts, and kept in `named`.
    p_value, stderr : float
    conf_int : array
    alternative : str
        "two.sided", "less" or "greater"; in a test with no `null_value`, any words.
    method, data_name : str
        `data_name` may be given as a function, which is called on first use.

    Examples
    --------
    >>> HTest("A test", "x", statistic={"Z": 1.959964}, p_value=0.05)
    <BLANKLINE>
        A test
    <BLANKLINE>
    data:  x
    Z = 1.96, p-value = 0.05
    <BLANKLINE>
    """

    def __init__(
        self,
        method: str,
        data_name: str | Callable[[], str],
        *,
        statistic: Named,
        p_value: float,
        parameter: Named | None = None,
        estimate: Named | None = None,
        null_value: Named | None = None,
        conf_int: Ends | None = None,
        conf_level: float | None = None,
        stderr: float | None = None,
        alternative: str | None = None,
        **fields: Any,
    ) -> None:
        self.method, self._data_name, self.alternative = method, data_name, alternative
        self.p_value, self.stderr = float(p_value), stderr
        self.named = {
            "statistic": dict(statistic),
            "parameter": dict(parameter or {}),
            "estimate": dict(estimate or {}),
            "null_value": dict(null_value or {}),
        }
        self._ends, self.conf_level = conf_int, conf_level
        vars(self).update(fields)

    statistic = _series("statistic")
    parameter = _series("parameter")
    estimate = _series("estimate")
    null_value = _series("null_value")

    @property
    def conf_int(self) -> Interval | None:
        if self._ends is None:
            return None
        interval = np.array(self._ends, np.float64).view(Interval)
        interval.attrs["conf.level"] = self.conf_level
        return interval

    @property
    def data_name(self) -> str:
        return self._data_name if isinstance(self._data_name, str) else self._data_name()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_data_name": self.data_name}

    def __repr__(self) -> str:
        return htest_text(self)


def tail(alternative: str, lower: float, upper: float) -> float:
    """The p-value, from the chances of a statistic as small and as large as the one seen."""
    if alternative == "two.sided":
        return float(np.minimum(2 * np.minimum(lower, upper), 1))
    return lower if alternative == "less" else upper


def interval(alternative: str, level: float, bound: Callable[[float], float], limits: Ends) -> Ends:
    """The confidence interval, from a function that gives the upper bound for any level.

    The open end of a one-sided interval is that of `limits`.
    """
    if alternative == "two.sided":
        return bound((1 - level) / 2), bound((1 + level) / 2)
    if alternative == "less":
        return limits[0], bound(level)
    return bound(1 - level), limits[1]
