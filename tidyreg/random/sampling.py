"""R's `sample` and `sample.int`."""

import math
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.vectors import as_vector, numeric
from tidyreg.errors import ArgumentError
from tidyreg.random.elementwise import check_flag
from tidyreg.random.generators.positions import with_replacement, without_replacement
from tidyreg.random.generators.weighted import weighted
from tidyreg.random.stream import Integers
from tidyreg.random.variates import whole_number

_MOST_ITEMS = 45 * 10**14


def sample(x: Any, size: Any = None, replace: bool = False, prob: Any = None) -> Any:
    """Draw `size` items from x, or shuffle it, like R's `sample`.

    As in R, a single number stands for 1, 2, ..., x, so subtract 1 before using the result as
    positions; and the items of a data frame are its columns. A Categorical comes back with all its
    levels, a list of vectors or other objects as a list, and anything else as an array. A Series
    loses its labels, which would undo the shuffle in `df["z"] = sample(df["y"])`.

    Examples
    --------
    >>> set_seed(1)
    >>> sample(5)
    array([1, 4, 3, 5, 2])
    >>> set_seed(1)
    >>> sample([0, 10], 6, replace=True, prob=[0.3, 0.7])
    array([10, 10, 10,  0, 10,  0])
    """
    if type(x) is int and x >= 1:
        return sample_int(x, size, replace, prob)
    if isinstance(x, pd.DataFrame):
        return x.take(_positions(x.shape[1], size, replace, prob), axis=1)
    if isinstance(x, list | tuple) and not all(map(pd.api.types.is_scalar, x)):
        return [x[position] for position in _positions(len(x), size, replace, prob)]
    if isinstance(x, range):
        x = np.arange(x.start, x.stop, x.step)
    elif not isinstance(x, pd.Categorical):
        x = as_vector(x.ravel("F") if isinstance(x, np.ndarray) else x)
    if len(x) == 1 and x.dtype.kind in "iuf" and 1 <= numeric(x)[0] < math.inf:
        return sample_int(x, size, replace, prob)
    return x.take(_positions(len(x), size, replace, prob))


def sample_int(n: Any, size: Any = None, replace: bool = False, prob: Any = None) -> Integers:
    """An array of `size` of the numbers 1, 2, ..., n, like R's `sample.int`.

    Examples
    --------
    >>> set_seed(1)
    >>> sample_int(100, 3)
    array([68, 39,  1])
    """
    count = whole_number(n, "n", _MOST_ITEMS)
    numbers = _positions(count, size, replace, prob)
    numbers += 1
    return numbers


def _positions(n: int, size: Any, replace: bool, prob: Any) -> Integers:
    check_flag("replace", replace)
    size = whole_number(n if size is None else size, "size")
    if size and not n:
        raise ArgumentError(f"Cannot take a sample of {size} from nothing.")
    if size > n and not replace:
        raise ArgumentError(
            f"Cannot take a sample larger than the population ({size} of {n}) unless replace=True."
        )
    if prob is not None:
        return weighted(n, size, replace, prob)
    return (with_replacement if replace else without_replacement)(n, size)
