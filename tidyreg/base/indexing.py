"""R's `[`, `[[` and `$`: positions count from 1, and negative ones leave out."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.marks import row_names
from tidyreg.base.vectors import Positions, as_double, as_vector, is_na, kind, recycle
from tidyreg.errors import EvaluationError, suggestion


def positions(index: Any, length: int, names: pd.Index | None = None) -> Positions:
    """The 0-based positions that an R index picks, negative where it picks an NA.

    An NA at position k of a logical index gives `~k`.
    """
    if index is None:
        return np.arange(length)
    index = as_vector(index)
    if kind(index) == "character":
        labels = pd.Index([] if names is None else row_names(names), dtype="str")
        found = labels.get_indexer_for(index)
        if (found < 0).any():
            unknown = index[~index.isin(labels)][0]
            raise EvaluationError(f"nothing is named '{unknown}'.{suggestion(unknown, labels)}")
        return found
    if kind(index) == "logical":
        if not len(index) or length % len(index):
            raise EvaluationError(f"a logical of length {len(index)} cannot pick from {length}")
        index = recycle(index, length)
        if isinstance(index, np.ndarray):
            return np.flatnonzero(index)
        picked = np.flatnonzero(index.to_numpy(bool, na_value=True))
        return np.where(is_na(index)[picked], ~picked, picked)
    wanted = np.trunc(as_double(index))
    if (wanted < 0).any():
        if not (wanted <= 0).all():
            raise EvaluationError("negative positions cannot be mixed with others")
        return np.flatnonzero(~np.isin(np.arange(length), -wanted - 1))
    wanted = wanted[wanted != 0]
    return np.where(wanted <= length, wanted - 1, -1).astype(np.intp)


def take(vector: Any, picked: Positions) -> Any:
    """The elements, or the rows of a matrix, with NA for a negative position."""
    if not len(picked) or picked.min() >= 0:
        return vector.take(picked, axis=0) if vector.ndim == 2 else vector.take(picked)
    if isinstance(vector, np.ndarray) and vector.dtype.kind != "f" and vector.ndim == 1:
        vector = pd.array(vector)
    return pd.api.extensions.take(vector, picked.clip(-1), allow_fill=True)


def subset(target: Any, *indices: Any) -> Any:
    """`target[...]`. An index that was left empty is None."""
    if isinstance(target, pd.DataFrame) and len(indices) == 1:
        return _rectangle(target, None, indices[0])
    if len(indices) == 2 and np.ndim(target) == 2:
        picked = _rectangle(pd.DataFrame(target), *indices)
        return picked if isinstance(target, pd.DataFrame) else picked.to_numpy()
    if len(indices) == 2 and indices[1] is not None and not positions(indices[1], 1).any():
        indices = indices[:1]  # The only column of what R holds as a matrix, such as scale(x).
    if len(indices) != 1:
        raise EvaluationError("it has the wrong number of dimensions")
    vector = as_vector(target)
    names = target.index if isinstance(target, pd.Series) else None
    return take(vector, positions(indices[0], len(vector), names))


def _rectangle(frame: pd.DataFrame, rows: Any, columns: Any) -> pd.DataFrame:
    across = positions(columns, frame.shape[1], frame.columns)
    if (across < 0).any():
        raise EvaluationError(f"it has only {frame.shape[1]} columns")
    frame = frame.iloc[:, across]
    if rows is None:
        return frame
    down = positions(rows, len(frame), frame.index)
    return frame.iloc[down] if (down >= 0).all() else frame.reset_index(drop=True).reindex(down)


def element(target: Any, index: Any) -> Any:
    """`target[[index]]`."""
    if isinstance(target, pd.DataFrame):
        return subset(target, index).squeeze(axis="columns")
    return (
        field(target, as_vector(index)[0]) if isinstance(target, Mapping) else subset(target, index)
    )


def field(target: Any, name: str) -> Any:
    """`target$name`, for frames, dicts and our own objects. A unique start of a name will do."""
    plain = isinstance(target, pd.DataFrame | Mapping)
    if not (plain or type(target).__module__.startswith("tidyreg")):
        raise EvaluationError(f"$ needs a data frame or a model, not a {type(target).__name__}")
    known = list(target) if plain else [key for key in dir(target) if not key.startswith("_")]
    name = name if plain else name.replace(".", "_")
    found = [name] if name in known else [key for key in known if str(key).startswith(name)]
    if len(found) != 1:
        raise EvaluationError(f"nothing is named '{name}'.{suggestion(name, known)}")
    return target[found[0]] if plain else getattr(target, found[0])
