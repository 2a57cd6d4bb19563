"""Correlated normal draws."""

from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.marks import mark
from tidyreg.base.vectors import numeric
from tidyreg.errors import ArgumentError
from tidyreg.random.draws import rnorm


def mvrnorm(n: int, mu: Any, Sigma: Any, tol: float = 1e-6, empirical: bool = False) -> Any:
    """MASS's `mvrnorm`: `n` rows from the normal with these means and this covariance matrix.

    The draws are R's as long as LAPACK gives the eigenvectors of `Sigma` the signs that it gives
    them in R. The result is an array, a matrix frame if `mu` has names, or a vector for `n=1`.
    With `empirical`, the sample itself has these means and covariances.

    >>> set_seed(1)
    >>> mvrnorm(2, [0, 10], [[1, 0.5], [0.5, 2]]).round(3)
    array([[ 0.331,  8.855],
           [-1.208, 10.796]])
    """
    from scipy.linalg import eigh

    means, covariance = numeric(mu, "mu"), np.asarray(Sigma, float)
    if covariance.shape != (len(means),) * 2 or not np.isfinite(covariance).all():
        raise ArgumentError(f"Sigma must be a {len(means)} by {len(means)} matrix of numbers.")
    values, vectors = (part[..., ::-1] for part in eigh(covariance, driver="evr"))
    if (values < -tol * abs(values[0])).any():
        raise ArgumentError("Sigma is not positive definite.")
    noise = rnorm(n * len(means)).reshape(len(means), -1)
    if empirical:
        if n <= len(means):
            raise ArgumentError(f"empirical=True needs n to be more than {len(means)}.")
        noise -= noise.mean(axis=1, keepdims=True)
        noise = np.linalg.svd(noise.T, full_matrices=False).Vh @ noise
        noise /= noise.std(axis=1, ddof=1, keepdims=True)
    rows = means + (vectors * np.sqrt(values.clip(0)) @ noise).T
    names = mu.index if isinstance(mu, pd.Series) else getattr(Sigma, "columns", None)
    if n == 1:
        return rows[0] if names is None else pd.Series(rows[0], names)
    return rows if names is None else mark(pd.DataFrame(rows, columns=names), "matrix")
