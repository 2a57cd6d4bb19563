"""Factors: making them, and changing their levels."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tidyreg.base.collation import collation_key
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.options import settings
from tidyreg.base.summaries import mean
from tidyreg.base.vectors import (
    NUMERIC,
    Vector,
    as_character,
    as_double,
    as_vector,
    kind,
    numeric,
)
from tidyreg.errors import ArgumentError, DataError, suggestion
from tidyreg.syntax.numbers import number_text

Codes = NDArray[np.signedinteger[Any]]

_FEW = 200


def factor(
    x: Any = (),
    levels: Any = None,
    labels: Any = None,
    exclude: Any = np.nan,
    ordered: bool | None = None,
) -> pd.Categorical:
    """R's `factor`: a `Categorical` whose categories are text, sorted as R sorts them.

    Parameters
    ----------
    levels
        The values to keep, in order. By default the distinct values, sorted.
    labels
        A name for each level, or one prefix for all. Levels with the same label are merged.
    exclude
        Values to treat as missing. With None, R's `NULL`, missing values get the level "NA".
    ordered
        Whether the levels are ordered. By default, as in `x`.

    Examples
    --------
    >>> levels(factor(["b", "A", "a"]))
    ['a', 'A', 'b']
    >>> list(factor([1, 0, 1], levels=[0, 1], labels=["no", "yes"]))
    ['yes', 'no', 'yes']
    """
    vector = as_vector(x)
    if ordered is None:
        ordered = isinstance(vector, pd.Categorical) and vector.ordered
    codes, distinct = pd.factorize(vector) if isinstance(vector, np.ndarray) else vector.factorize()
    names: Sequence[str | None] = _texts(distinct)
    if levels is None:
        kept = [names[place] for place in _sorting(distinct, names)]
    else:
        given = as_vector(levels, "levels")
        kept = _texts(given)
        if len(set(kept)) < len(kept) and labels is None:
            raise ArgumentError(f"levels must be distinct; not {kept!r:.80}.")
        names = _spelt_as(given, distinct)
    if exclude is not np.nan:
        excluded = as_vector(() if exclude is None else exclude, "exclude")
        unwanted = set(_spelt_as(distinct if levels is None else given, excluded))
        kept += [None] * bool(levels is None and (codes < 0).any())
    else:
        unwanted = {None}
    kept = [name for name in kept if name not in unwanted]
    if levels is None:
        kept = list(dict.fromkeys(kept))  # Doubles that agree to 15 digits are one level.
    shown = _labels(kept, labels)
    final = level_places([label for label in shown if label is not None])
    target = {
        name: final.get(label, -1) for name, label in zip(kept[::-1], shown[::-1], strict=True)
    }
    return from_codes(
        codes, list(final), ordered, [target.get(name, -1) for name in (*names, None)]
    )


def from_codes(
    codes: Codes, labels: Sequence[str], ordered: bool, recoding: Sequence[int] | None = None
) -> pd.Categorical:
    """A factor with these distinct labels. `recoding` gives the new code of each, then of -1."""
    if recoding is not None:
        codes = np.array(recoding, np.min_scalar_type(-len(labels) - 2)).take(codes)
    build = _dtype if len(labels) <= _FEW else _dtype.__wrapped__
    return pd.Categorical.from_codes(
        codes, dtype=build(tuple(labels), bool(ordered)), validate=False
    )


@functools.lru_cache(256)
def _dtype(labels: tuple[str, ...], ordered: bool) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(labels, dtype="str"), ordered)


def _texts(vector: Vector) -> list[Any]:
    """Each element as text, or None where it is missing."""
    if isinstance(vector, np.ndarray) and vector.dtype.kind == "f":
        return [number_text(v, scipen=settings.scipen) if v == v else None for v in vector.tolist()]
    if isinstance(vector, np.ndarray):
        return [str(item).upper() for item in vector.tolist()]
    text = vector if kind(vector) in ("character", "factor") else as_character(vector)
    return [item if isinstance(item, str) else None for item in text.tolist()]


def _sorting(distinct: Vector, names: Sequence[Any]) -> list[int]:
    if kind(distinct) == "character":
        keys = [collation_key(name) for name in names]
        return sorted(range(len(keys)), key=keys.__getitem__)
    return (distinct.codes if kind(distinct) == "factor" else distinct).argsort().tolist()


def _spelt_as(model: Vector, vector: Vector) -> list[Any]:
    """The vector as text, with the spelling of `model` for equal numbers (1 and TRUE)."""
    texts = _texts(vector)
    if kind(model) == kind(vector) or kind(model) not in NUMERIC or kind(vector) not in NUMERIC:
        return texts
    spelling = dict(zip(_texts(as_double(model)), _texts(model), strict=True))
    return [spelling.get(number, number) for number in _texts(as_double(vector))]


def _labels(kept: list[Any], labels: Any) -> list[Any]:
    if labels is None:
        missing = "<NA>" if "NA" in kept else "NA"
        return [missing if name is None else name for name in kept]
    texts = _texts(as_vector(labels, "labels"))
    if len(texts) == len(kept):
        return texts
    if len(texts) == 1:
        return [f"{texts[0]}{number + 1}" for number in range(len(kept))]
    raise ArgumentError(f"invalid 'labels'; length {len(texts)} should be 1 or {len(kept)}")


def level_places(labels: Sequence[str]) -> dict[str, int]:
    """The distinct labels, each with its code."""
    return {label: place for place, label in enumerate(dict.fromkeys(labels))}


def as_factor(x: Any) -> pd.Categorical:
    """R's `as.factor`: like `factor`, but a factor keeps the levels that it does not use.

    >>> levels(as_factor(factor(["a"], levels=["b", "a"])))
    ['b', 'a']
    """
    vector = as_vector(x)
    return vector.copy() if isinstance(vector, pd.Categorical) else factor(vector)


def ordered(
    x: Any = (), levels: Any = None, labels: Any = None, exclude: Any = np.nan
) -> pd.Categorical:
    """R's `ordered`: a `factor` whose levels are ordered, so models give it polynomial contrasts.

    >>> ordered(["lo", "hi"], levels=["lo", "hi"]).max()
    'hi'
    """
    return factor(x, levels, labels, exclude, ordered=True)


def levels(x: Any) -> list[str] | None:
    """R's `levels`: a list of a factor's levels, and None for any other vector.

    >>> levels(factor([10, 9, 10]))
    ['9', '10']
    """
    vector = as_vector(x)
    return vector.categories.tolist() if isinstance(vector, pd.Categorical) else None


def nlevels(x: Any) -> int:
    """R's `nlevels`: the number of a factor's levels, and 0 for any other vector.

    >>> nlevels(factor([10, 9, 10]))
    2
    """
    return len(levels(x) or ())


def droplevels(x: Any, exclude: Any = np.nan) -> Any:
    """R's `droplevels`: the factor, or each factor of a frame, without its unused levels.

    >>> levels(droplevels(factor(["a"], levels=["b", "a"])))
    ['a']
    """
    if not is_frame(x):
        return factor(_a_factor(x, "droplevels"), exclude=exclude)
    frame = as_frame(x).copy(deep=False)
    for place, dtype in enumerate(frame.dtypes):
        if isinstance(dtype, pd.CategoricalDtype):
            frame.isetitem(place, factor(frame.iloc[:, place], exclude=exclude))
    return frame


def _a_factor(x: Any, function: str) -> pd.Categorical:
    vector = as_vector(x)
    if not isinstance(vector, pd.Categorical):
        raise DataError(f"{function}() needs a factor, not {kind(vector)}. Call factor() first.")
    return vector


def relevel(x: Any, ref: Any) -> pd.Categorical:
    """R's `relevel`: the factor with `ref` as its first level, the baseline in a model.

    `ref` is a level, or its number counted from 1 as in R.

    >>> levels(relevel(factor(["a", "b", "c"]), ref="c"))
    ['c', 'a', 'b']
    """
    vector, reference = _a_factor(x, "relevel"), as_vector(ref, "ref")
    if vector.ordered:
        raise DataError("'relevel' only for unordered factors. Use factor(x, ordered=False) first.")
    if len(reference) != 1:
        raise ArgumentError(f"ref must be one level, not {len(reference)}.")
    names, first = vector.categories.tolist(), reference[0]
    if kind(reference) in NUMERIC:
        if not 1 <= numeric(reference)[0] <= len(names):
            raise ArgumentError(
                f"ref = {_texts(reference)[0]} must be in 1:{len(names)}. Quote it to name a level."
            )
        first = names[int(first) - 1]
    elif first not in names:
        raise ArgumentError(f"'{first}' must be an existing level.{suggestion(str(first), names)}")
    return _arranged(vector, list(level_places([first, *names])), ordered=False)


def _arranged(vector: pd.Categorical, labels: list[str], ordered: bool) -> pd.Categorical:
    places = level_places(labels)
    recoding = [places[name] for name in vector.categories.tolist()]
    return from_codes(vector.codes, labels, ordered, [*recoding, -1])


def reorder(
    x: Any,
    X: Any,
    FUN: Callable[..., Any] = mean,
    *,
    order: bool = False,
    decreasing: bool = False,
    **arguments: Any,
) -> pd.Categorical:
    """R's `reorder`: the factor with its levels sorted by `FUN` of each level's values of `X`.

    Further arguments, such as `na_rm`, go to `FUN`. `order` makes the result an ordered factor.

    >>> levels(reorder(["a", "b", "a", "c"], [5, 1, 7, 3]))
    ['b', 'c', 'a']
    """
    vector, values = as_factor(x), as_vector(X, "X")
    if len(values) != len(vector):
        raise DataError(f"'x' and 'X' must have one length, not {len(vector)} and {len(values)}.")
    if not callable(FUN):
        raise ArgumentError(f"FUN must be a function, such as median; not {FUN!r}.")
    names, rows = vector.categories.tolist(), np.argsort(vector.codes, kind="stable")
    groups = np.split(rows, np.searchsorted(vector.codes[rows], range(len(names))))[1:]
    results = [FUN(values[group], **arguments) if len(group) else np.nan for group in groups]
    if any(np.size(result) != 1 for result in results):
        raise ArgumentError("FUN must give one number for each level.")
    scores = numeric([np.asarray(result).item() for result in results], "FUN's result")
    places = np.argsort(-scores if decreasing else scores, kind="stable")
    return _arranged(vector, [names[at] for at in places], vector.ordered or order)
