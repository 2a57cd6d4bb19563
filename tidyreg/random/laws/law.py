"""What the d, p and q functions of all distributions share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tidyreg.random.elementwise import elementwise

Formula = Callable[..., Any]

_UNDERFLOWING = 1e-280


@dataclass(frozen=True)
class Law:
    """A family of distributions. Each formula ends with the parameters, as scalars or arrays."""

    valid: Formula
    """Whether the parameters describe a distribution."""
    log_density: Formula
    """Of `x`."""
    tail: Formula
    """Of `x` and `lower`."""
    log_tiny_tail: Formula
    """Of `x` and `lower`, used only where `tail` underflows."""
    quantile: Formula
    """Of `p` and `lower`; NaN asks for a search.

    With `counts`, only an upper bound on the quantile, given the log of the upper tail.
    """
    counts: bool = False
    refined_density: Formula = lambda density, *_: density
    """Of the exponential of `log_density`, and `x`."""

    def d(self, log: bool, **given: Any) -> Any:
        return elementwise(self._density, {"log": log}, **given)

    def p(self, lower_tail: bool, log_p: bool, **given: Any) -> Any:
        return elementwise(self._probability, {"lower_tail": lower_tail, "log_p": log_p}, **given)

    def q(self, lower_tail: bool, log_p: bool, **given: Any) -> Any:
        return elementwise(self._quantile, {"lower_tail": lower_tail, "log_p": log_p}, **given)

    def _density(self, log: bool, x: Any, *parameters: Any) -> Any:
        logs = _only(self.valid(*parameters) & (x == x), self.log_density(x, *parameters))
        return logs if log else self.refined_density(np.exp(logs), x, *parameters)

    def _probability(self, lower: bool, log: bool, x: Any, *parameters: Any) -> Any:
        p = _only(self.valid(*parameters), self.tail(x, lower, *parameters))
        if not log:
            return p
        logs = np.where(p > 0.5, np.log1p(-self.tail(x, not lower, *parameters)), np.log(p))
        far = _redone(logs, p < _UNDERFLOWING, self.log_tiny_tail, lower, x, *parameters)
        return np.where(far < -600, far, logs)  # Outside the support it stays -inf.

    def _quantile(self, lower: bool, log: bool, p: Any, *parameters: Any) -> Any:
        valid = self.valid(*parameters)
        if self.counts:
            return self._count(lower, log, _only(valid, p), *parameters)
        x = self.quantile(np.exp(p) if log else p, lower, *parameters)
        if log:
            x = np.where(p > -1, self.quantile(-np.expm1(p), not lower, *parameters), x)
        log_p = p if log else np.log(p)
        extreme = valid & (log_p > -np.inf) & (log_p < 0) & ((log_p < -100) | ~(abs(x) < 1e100))
        return _redone(_only(valid, x), extreme, self._extreme_quantile, lower, log_p, *parameters)

    def _extreme_quantile(self, log_p: Any, lower: bool, *parameters: Any) -> Any:
        """By search among all floats, since scipy's inverses give up this far out."""

        def reached(rank: Any) -> Any:
            logs = self._probability(lower, True, _float_of_rank(rank), *parameters)
            return logs >= log_p if lower else logs <= log_p

        last = np.full(log_p.shape, np.inf).view(np.int64)
        x = _float_of_rank(_bisect(reached, -last, last))
        # At the ends of the floats the search stops at overflow, not at the answer.
        return np.select([abs(x) > 1e300, abs(x) < 1e-301], [x * np.inf, 0], x)

    def _count(self, lower: bool, log: bool, p: Any, *parameters: Any) -> Any:
        """The least count whose tail reaches p, allowing for rounding in p as R does."""
        log_p = p if log else np.log(p)
        log_above = np.log(-np.expm1(log_p)) if lower else _only(log_p <= 0, log_p)
        bound = self.quantile(log_above, *parameters)
        slack = abs(p) * np.finfo(float).eps * (2 if log else 8)

        def reached(count: Any) -> Any:
            tail = self._probability(lower, log, count.astype(float), *parameters)
            return tail >= p - slack if lower else tail <= p + slack

        least = log_p == (-np.inf if lower else 0)
        last = np.where(least | ~(bound < 2**62), 0, bound).astype(np.int64)
        found = _only(bound < 2**62, _bisect(reached, np.zeros_like(last), last))
        return _only(log_above <= 0, np.where(log_above == -np.inf, bound, found))


def _only(valid: Any, values: Any) -> Any:
    return values if valid is np.True_ else np.where(valid, values, np.nan)


def _redone(values: Any, where: Any, formula: Formula, lower: bool, *given: Any) -> Any:
    """The values, with the rare ones that are marked worked out again by a costlier formula."""
    if where is np.False_ or not np.count_nonzero(where):
        return values
    values, where, x, *parameters = map(np.array, np.broadcast_arrays(values, where, *given))
    values[where] = formula(x[where], lower, *(parameter[where] for parameter in parameters))
    return values


def _bisect(reached: Formula, low: Any, high: Any) -> Any:
    """The least integer from `low` to `high` that is `reached`."""
    while np.count_nonzero(low < high):
        middle = (low >> 1) + (high >> 1) + (low & high & 1)
        enough = reached(middle) | (low == high)
        low, high = np.where(enough, low, middle + 1), np.where(enough, middle, high)
    return low


def _float_of_rank(rank: Any) -> Any:
    """The float that is this many floats above or below zero."""
    return np.copysign(np.abs(rank).view(np.float64), rank)
