"""The R functions that expressions can call, by name with `_` for `.`.

Those here have a plain spelling in numpy or pandas, so they exist only for R code. The package's
public functions, such as `factor` and `poly`, are added to the same table on import.
"""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.frames import as_frame
from tidyreg.base.operators import (
    BINARY,
    as_logical,
    as_matrix,
    elementwise,
    is_matrix,
    numbers,
    scalar,
)
from tidyreg.base.rounding import r_round
from tidyreg.base.vectors import (
    NUMERIC,
    Floats,
    Vector,
    as_character,
    as_double,
    as_vector,
    is_na,
    kind,
)
from tidyreg.errors import warn


def _maths(function: Callable[..., Floats]) -> Callable[..., Any]:
    def apply(*vectors: Vector) -> Floats:
        values = [numbers(vector) for vector in vectors]
        try:
            with np.errstate(all="ignore", invalid="raise"):
                return function(*values)
        except FloatingPointError:
            warn("NaNs produced")
            with np.errstate(all="ignore"):
                return function(*values)

    return partial(elementwise, apply)


def _unary(function: Callable[..., Floats]) -> Callable[[Any], Any]:
    apply = _maths(function)
    return lambda x: apply(x)


def _special(name: str) -> Callable[[Any], Any]:
    def function(x: Floats) -> Floats:
        from scipy import special

        return getattr(special, name)(x)

    return _unary(function)


def _log(x: Any, base: Any = None) -> Any:
    if base is None:
        return _maths(np.log)(x)
    exact = {2.0: np.log2, 10.0: np.log10}.get(scalar(base))
    return _maths(exact)(x) if exact else _maths(lambda x, base: np.log(x) / np.log(base))(x, base)


def _summary(function: Callable[[Floats], Any]) -> Callable[..., Any]:
    def apply(*values: Any, na_rm: bool = False) -> Any:
        pooled = np.concatenate([as_matrix(value).ravel() for value in values])
        return function(pooled[~np.isnan(pooled)] if na_rm else pooled)

    return apply


def _extreme(function: Callable[[Floats], Any], method: str) -> Callable[..., Any]:
    def apply(*values: Any, na_rm: bool = False) -> Any:
        if not is_matrix(values[0]) and kind(as_vector(values[0])) in ("date", "datetime"):
            return getattr(combine(*values), method)(skipna=na_rm)
        return _summary(function)(*values, na_rm=na_rm)

    return apply


def _parallel(keep_na: np.ufunc, drop_na: np.ufunc) -> Callable[..., Any]:
    def apply(*values: Any, na_rm: bool = False) -> Any:
        return _maths(lambda *sides: reduce(drop_na if na_rm else keep_na, sides))(*values)

    return apply


def common(vectors: list[Vector]) -> list[Vector]:
    """The vectors in the one type that holds them all."""
    kinds = {kind(vector) for vector in vectors if not is_na(vector).all()}
    if "character" in kinds:
        return [as_character(vector) for vector in vectors]
    return vectors if len(kinds) == 1 else [as_double(vector) for vector in vectors]


def combine(*values: Any) -> Vector:
    flat = (as_matrix(value).ravel("F") if is_matrix(value) else value for value in values)
    parts = common([as_vector(value) for value in flat if value is not None])
    if all(isinstance(part, np.ndarray) for part in parts):
        return np.concatenate(parts) if parts else np.empty(0)
    return as_vector(pd.concat(map(pd.Series, parts)))


def _rank(x: Any, *, ties_method: str = "average") -> Floats:
    method = match_arg("ties.method", ties_method, ("average", "first", "max", "min"))
    values = pd.Series(as_double(as_vector(x)))
    ranks = values.rank(method=method)
    return ranks.fillna(ranks.count() + ranks.isna().cumsum()).to_numpy()


def _as_integer(x: Any) -> Vector:
    return as_vector(pd.array(np.trunc(as_double(combine(x))), dtype="Int64"))


def _as_date(x: Any, format: str = "%Y-%m-%d") -> Vector:
    vector = as_vector(x)
    if kind(vector) in NUMERIC:
        return pd.to_datetime(as_double(vector), unit="D").array
    if kind(vector) in ("character", "factor"):
        return pd.to_datetime(as_character(vector), format=format).array
    return vector.tz_localize(None).normalize()


def _length(x: Any) -> int:
    return x.shape[1] if isinstance(x, pd.DataFrame) else len(combine(x))


_SAME_IN_NUMPY = "abs sqrt exp expm1 log2 log10 log1p sin cos tan sinh cosh tanh floor trunc sign"
_ARCS = ("sin", "cos", "tan", "sinh", "cosh", "tanh")

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _unary(getattr(np, name)) for name in _SAME_IN_NUMPY.split()},
    **{f"a{name}": _unary(getattr(np, f"arc{name}")) for name in _ARCS},
    "atan2": lambda y, x: _maths(np.arctan2)(y, x),
    "ceiling": _unary(np.ceil),
    "gamma": _special("gamma"),
    "lgamma": _special("gammaln"),
    "log": _log,
    "round": lambda x, digits=0: _maths(lambda x: r_round(x, round(scalar(digits))))(x),
    "cumsum": _unary(np.cumsum),
    "cumprod": _unary(np.cumprod),
    "cummax": _unary(np.maximum.accumulate),
    "cummin": _unary(np.minimum.accumulate),
    "diff": lambda x: np.diff(numbers(x)),
    "sum": _summary(np.sum),
    "prod": _summary(np.prod),
    "range": _summary(lambda x: np.array([x.min(), x.max()])),
    "min": _extreme(np.min, "min"),
    "max": _extreme(np.max, "max"),
    "pmin": _parallel(np.minimum, np.fmin),
    "pmax": _parallel(np.maximum, np.fmax),
    "rowMeans": lambda x: as_matrix(x).mean(axis=1),
    "rowSums": lambda x: as_matrix(x).sum(axis=1),
    "rank": _rank,
    "rev": lambda x: as_vector(x)[::-1],
    "unique": lambda x: pd.unique(as_vector(x)),
    "which": lambda x: np.flatnonzero(as_double(as_logical(x)) == 1) + 1,
    "which_min": lambda x: int(np.nanargmin(numbers(x))) + 1,
    "which_max": lambda x: int(np.nanargmax(numbers(x))) + 1,
    "length": _length,
    "nrow": lambda x: len(x),
    "seq_along": lambda along_with: np.arange(1, _length(along_with) + 1),
    "seq_len": lambda length_out: np.arange(1, int(scalar(length_out)) + 1),
    "c": combine,
    "xor": lambda x, y: BINARY["xor"](x, y),
    "is_na": lambda x: is_na(as_vector(x)),
    "is_finite": lambda x: np.isfinite(numbers(x)),
    "as_numeric": lambda x: as_double(combine(x) if is_matrix(x) else as_vector(x)),
    "as_integer": _as_integer,
    "as_logical": lambda x: as_logical(x),
    "as_character": lambda x: as_character(as_vector(x)),
    "as_Date": _as_date,
    "as_vector": lambda x: as_character(x) if isinstance(x, pd.Categorical) else combine(x),
    "as_matrix": lambda x: x,
    "data_frame": lambda **columns: as_frame(columns),
    "I": lambda x: x,
    "offset": lambda object: object,
}
FUNCTIONS["as_double"] = FUNCTIONS["as_numeric"]
