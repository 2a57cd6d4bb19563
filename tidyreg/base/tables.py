"""Tables of counts, and dropping incomplete rows."""

from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.calls import Call
from tidyreg.base.combinations import check_combinations, columns_of
from tidyreg.base.factors import as_factor
from tidyreg.base.frames import as_frame, is_frame
from tidyreg.base.marks import mark
from tidyreg.base.matrices import numeric_columns
from tidyreg.base.vectors import Flags, Vector, as_character, as_vector, is_na, numeric
from tidyreg.errors import ArgumentError, DataError


def table(
    *vectors: Any, exclude: Any = np.nan, useNA: str | None = None, dnn: Any = None, **named: Any
) -> Any:
    """R's `table`: how often each level, or each combination of levels, occurs.

    Parameters
    ----------
    *vectors, **named
        Vectors of one length, or one frame. `dnn`, keywords or plain variables name the dimensions.
    exclude
        Values to leave out. Unless NaN is among them, missing values are then counted.
    useNA
        Whether to count missing values: "no", "ifany" or "always". It may be spelt `use_na`.

    Returns
    -------
    A Series for one vector, a frame for two, and a Series with a MultiIndex for more.

    Examples
    --------
    >>> table(sex=["f", "m", "f"], smokes=[True, False, False])
    smokes  FALSE  TRUE
    sex
    f           1     1
    m           1     0
    """
    excluded = as_vector(() if exclude is None else exclude, "exclude")
    use_na = named.pop("use_na", useNA) or ("no" if is_na(excluded).any() else "ifany")
    use_na = match_arg("useNA", use_na, ("no", "ifany", "always"))
    columns = columns_of(vectors, named)
    names = _names(columns) if dnn is None else list(as_vector(dnn, "dnn"))
    factors = [as_factor(column) for _, column in columns]
    if len({len(each) for each in factors}) != 1:
        lengths = [len(each) for each in factors]
        raise DataError(
            f"table() needs vectors of the same length, but their lengths are {lengths}."
        )
    if len(names) != len(factors):
        raise ArgumentError(f"dnn must name {len(factors)} dimensions, not {len(names)}.")
    if not is_na(excluded).all():
        factors = _without(factors, excluded)
    # Each dimension counts its missing values in a last place, which may then be cut off.
    shape = [len(each.categories) + 1 for each in factors]
    size = check_combinations(shape)
    cells = np.ravel_multi_index([each.codes for each in factors], shape, mode="wrap")
    axes = []
    for name, each in zip(names, factors, strict=True):
        counted = use_na == "always" or (use_na == "ifany" and each.isna().any())
        labels = each.categories
        axes.append((labels.insert(len(labels), np.nan) if counted else labels).rename(name))
    counts = np.bincount(cells, minlength=size).reshape(shape)
    counts = counts[tuple(slice(len(axis)) for axis in axes)]
    if len(axes) == 2:
        return mark(pd.DataFrame(counts, *axes), "table")
    index = axes[0] if len(axes) == 1 else pd.MultiIndex.from_product(axes)
    return mark(pd.Series(counts.ravel(), index), "table")


def _names(columns: list[tuple[str | None, Any]]) -> list[str | None]:
    names = [name for name, _ in columns]
    if None in names:
        for place, text in enumerate(Call.capture("table").positional):
            names[place] = text if text.isidentifier() else None
    return names


def _without(factors: list[pd.Categorical], excluded: Vector) -> list[Any]:
    """The factors without the excluded levels, and without the rows that have one."""
    unwanted = as_character(excluded)
    kept = [
        each.set_categories(each.categories.difference(unwanted, sort=False)) for each in factors
    ]
    rows = np.all([new.isna() == old.isna() for new, old in zip(kept, factors, strict=True)], 0)
    return [each[rows] for each in kept]


@np.errstate(all="ignore")
def prop_table(x: Any, margin: Any = None) -> Any:
    """R's `prop.table`: counts as shares of their total, in the form that they came in.

    `margin` gives the dimensions, by name or counted from 1, within which shares add up to 1:
    1 for rows and 2 for columns.

    >>> prop_table(table(["a", "b", "a", "a"]))
    a    0.75
    b    0.25
    dtype: float64
    """
    if isinstance(x, pd.Series):
        counts = pd.Series(numeric(x), x.index)
        if margin is None:
            totals = counts.sum(skipna=False)
        else:
            groups = counts.groupby(level=_dimensions(margin, x.index.names), dropna=False)
            totals = groups.transform("sum", skipna=False).to_numpy()
        return (counts / totals).__finalize__(x)
    if isinstance(x, pd.DataFrame):
        values = numeric_columns(x).values.T
    else:
        values = numeric(np.ravel(x)).reshape(np.shape(x))
    names = [axis.name for axis in x.axes] if isinstance(x, pd.DataFrame) else [None] * values.ndim
    kept = [] if margin is None else _dimensions(margin, names)
    totals = values.sum(tuple(set(range(values.ndim)) - set(kept)), keepdims=True)
    return x / np.broadcast_to(totals, x.shape) if isinstance(x, pd.DataFrame) else values / totals


def _dimensions(margin: Any, names: Any) -> list[int]:
    places = {key: place for place, name in enumerate(names) for key in (name, place + 1)}
    wanted = as_vector(margin, "margin").tolist()
    if not set(wanted) <= set(places):
        raise ArgumentError(
            f"margin must name or number 1 to {len(names)} dimensions; not {margin!r}."
        )
    return [places[key] for key in wanted]


def complete_cases(*values: Any) -> Flags:
    """R's `complete.cases`: for each row of the frames and vectors, whether nothing is missing.

    >>> complete_cases([1, None, 3], ["a", "b", None])
    array([ True, False, False])
    """
    missing = [_incomplete(value) for value in values]
    if len(lengths := {len(rows) for rows in missing}) != 1:
        raise DataError(f"complete_cases() needs inputs of one length, not {sorted(lengths)}.")
    return ~np.logical_or.reduce(missing)


def _incomplete(value: Any) -> Flags:
    if is_frame(value):
        return as_frame(value).isna().to_numpy(bool).any(axis=1)
    if isinstance(value, np.ndarray) and value.ndim == 2:
        return pd.isna(value).any(axis=1)
    return is_na(as_vector(value))


def na_omit(object: Any) -> Any:
    """R's `na.omit`: the frame, Series or vector without the rows that have a missing value.

    Rows keep their index labels.

    >>> na_omit([1.5, None, 3])
    array([1.5, 3. ])
    """
    complete = complete_cases(object)
    if is_frame(object):
        return as_frame(object)[complete]
    if isinstance(object, pd.Series) or getattr(object, "ndim", 1) == 2:
        return object[complete]
    return as_vector(as_vector(object)[complete])
