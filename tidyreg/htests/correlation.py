"""Covariances and correlations: Pearson's, Spearman's and Kendall's."""

import itertools
from functools import partial
from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.covariance import USES, associate, centred, covariances
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, warn

METHODS = ("pearson", "kendall", "spearman")

_FEW_ROWS = 150
"""Up to here, comparing every pair of rows is quicker than sorting for Kendall's tau."""


def cov(x: Any, y: Any = None, use: str = "everything", method: str = "pearson") -> Any:
    """R's `cov`: covariances, divided by n - 1. It takes and returns what `cor` does.

    >>> cov([1, 2, 3], [2, 4, 9])
    3.5
    """
    method = match_arg("method", method, METHODS)
    if method != "pearson" and match_arg("use", use, USES) == "pairwise.complete.obs":
        raise ArgumentError(f"cov() cannot handle 'pairwise.complete.obs' with method '{method}'.")
    measures = {
        "pearson": covariances,
        "spearman": lambda x, y: covariances(*_ranked(x, y)),
        "kendall": lambda x, y: _concordance(x, y)[0],
    }
    return associate(x, y, use, measures[method])


def cor(x: Any, y: Any = None, use: str = "everything", method: str = "pearson") -> Any:
    """R's `cor`: the correlation of two vectors, or of the columns of one or two frames.

    Parameters
    ----------
    use
        What to do with missing values. By default they make the result NaN. "complete.obs" drops
        each row that has one, "pairwise.complete.obs" does so pair by pair, "all.obs" refuses
        them, and "na.or.complete" is "complete.obs" with NaN when no row is left.
    method
        "pearson", "kendall" or "spearman".

    Returns
    -------
    A float for two vectors, a frame for frames, and a 2-D array for 2-D arrays.

    Examples
    --------
    >>> round(cor([1, 2, 3, 4], [1, 3, 2, 4]), 7)
    0.8
    """
    pairwise = match_arg("use", use, USES) == "pairwise.complete.obs"
    measure = partial(
        correlations,
        method=match_arg("method", method, METHODS),
        unit_diagonal=y is None and not pairwise,
    )
    return associate(x, y, use, measure)


@np.errstate(all="ignore")
def correlations(x: Floats, y: Floats, method: str, unit_diagonal: bool = False) -> Floats:
    """The correlation of each row of `x` with each row of `y`."""
    if method == "kendall":
        products, left, right = _concordance(x, y)
    else:
        products, left, right = _products(*(_ranked(x, y) if method == "spearman" else (x, y)))
    # Rounded where R rounds, since a test's printout shows if a perfect correlation is exactly 1.
    count = 1 if method == "kendall" else x.shape[1] - 1
    left, right = (np.sqrt(s.astype(np.longdouble) / count).astype(float) for s in (left, right))
    scale = left[:, np.newaxis] * right
    if not scale.all():
        warn("the standard deviation is zero")
    result = (products / count / scale).clip(-1, 1)
    if unit_diagonal:
        np.fill_diagonal(result, 1)
    return result


def _products(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """The centred cross-products, and the sums of squares of each side."""
    left = centred(x)
    if y is x:
        products = left @ left.T
        return products, products.diagonal(), products.diagonal()
    right = centred(y)
    return left @ right.T, np.vecdot(left, left), np.vecdot(right, right)


def _ranked(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    left = _ranks(x)
    return left, left if y is x else _ranks(y)


def _ranks(variables: Floats) -> Floats:
    """The ranks within each row, with ties averaged. A row with a missing value has none."""
    ranks = np.full(variables.shape, np.nan)
    for values, row in zip(variables, ranks, strict=True):
        order = values.argsort()
        if not np.isnan(values[order[-1]]):
            sizes = _runs(values[order])
            row[order] = (sizes.cumsum() - (sizes - 1) / 2).repeat(sizes)
    return ranks


def _runs(ordered: Floats) -> Any:
    edges = np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]).nonzero()[0]
    return edges[1:] - edges[:-1]


def tie_sizes(values: Floats) -> Floats:
    """How often each distinct value occurs."""
    return _runs(np.sort(values)).astype(np.float64)


def _concordance(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """Like `_products`, for the signs of the differences between all ordered pairs of values."""
    n = x.shape[1]
    if n <= _FEW_ROWS:
        signs = [np.sign(r[:, :, None] - r[:, None, :]).reshape(-1, n * n) for r in _ranked(x, y)]
        return signs[0] @ signs[1].T, np.vecdot(signs[0], signs[0]), np.vecdot(signs[1], signs[1])
    from scipy.stats import kendalltau

    left, right = (np.array([_untied_pairs(row) for row in side]) for side in (x, y))
    products = np.sqrt(np.outer(left, right))
    for i, j in itertools.product(range(len(x)), range(len(y))):
        if y is x and j < i:
            products[i, j] = products[j, i]
        elif products[i, j] > 0 and not (y is x and i == j):
            products[i, j] *= kendalltau(x[i], y[j]).statistic
    return products.round(), left, right


def _untied_pairs(values: Floats) -> float:
    sizes = tie_sizes(values)
    return np.nan if np.isnan(values).any() else float(len(values) ** 2 - sizes @ sizes)
