"""Decoded R objects as pandas and numpy ones."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.vectors import Vector, as_double
from tidyreg.errors import UnsupportedError, warn
from tidyreg.io.columns import ATOMIC, attribute, doubles, texts, to_vector
from tidyreg.io.decoder import NULL, Node
from tidyreg.io.sources import MAX_COLUMNS
from tidyreg.io.wire import NA_INTEGER

MAX_LIST_DEPTH = 50


def to_python(node: Node, depth: int = 0) -> Any:
    """The object's Python equivalent. Without one, an `UnsupportedError` says why not."""
    if depth > MAX_LIST_DEPTH:
        raise UnsupportedError(f"its lists nest past the limit of {MAX_LIST_DEPTH} levels")
    if node is NULL:
        return None
    classes = texts(node, "class")
    if node.type == "list" and "data.frame" in classes:
        return _frame(node, depth)
    if node.type == "list" and "POSIXlt" not in classes and not _shape(node):
        return _list(node, depth)
    values = _elements(node, depth)
    if "contrasts" in node.attributes:
        warn("A factor outside a data frame loses its stored contrasts: pass them to the model.")
    labels = _axes(node, len(values))
    if len(labels) == 2:
        result = _matrix(values, *labels)
    elif all(isinstance(axis, pd.RangeIndex) for axis in labels):
        if len(labels) == 1:
            return values
        nullable = isinstance(values, pd.arrays.IntegerArray | pd.arrays.BooleanArray)
        return np.asarray(as_double(values) if nullable else values).reshape(
            _shape(node), order="F"
        )
    elif len(labels) == 1:
        result = pd.Series(values, labels[0])
    else:  # The first index runs fastest in R, the last in pandas.
        order = np.arange(len(values)).reshape(_shape(node), order="F").ravel()
        result = pd.Series(values[order], pd.MultiIndex.from_product(labels))
    if "table" in classes:
        return marks.mark(result, "table")
    return marks.mark(result, "matrix") if len(labels) == 2 else result


def _list(node: Node, depth: int) -> dict[str, Any] | list[Any]:
    """A dict if every element has a name of its own. In a list with some, a position stands in."""
    try:
        items = [to_python(item, depth + 1) for item in node.value]
    except UnsupportedError:
        if not (classes := texts(node, "class")):
            raise
        raise UnsupportedError(
            f"an R object of class '{classes[0]}' has no Python equivalent"
        ) from None
    if not (names := _names(node, len(items))):
        return items
    named: dict[Any, Any] = {}
    for position, (name, item) in enumerate(zip(names, items, strict=True)):
        named[name if name and name not in named else position] = item
    return named


def _elements(node: Node, depth: int) -> Vector:
    if node.type != "list" or "POSIXlt" in texts(node, "class"):
        return to_vector(node)
    return np.fromiter((to_python(item, depth + 1) for item in node.value), object)


def _names(node: Node, length: int) -> list[str]:
    names = texts(node, "names")
    if names and len(names) != length:
        raise UnsupportedError("its names do not match its length")
    return ["NA" if name is None else name for name in names]


def _shape(node: Node) -> tuple[int, ...]:
    if (dim := attribute(node, "dim")) is NULL:
        return ()
    shape = tuple(dim.value[:33].tolist()) if dim.type == "integer" else (-1,)
    valid = 0 < len(shape) <= 32 and min(shape) >= 0 and node.type in (*ATOMIC, "list")
    if not valid or math.prod(shape) != len(node.value):
        raise UnsupportedError("its dimensions do not match its length")
    if math.prod(filter(None, shape)) > max(len(node.value), 10_000):
        raise UnsupportedError("it is an empty array of vast dimensions")
    return shape


def _axes(node: Node, length: int) -> list[pd.Index]:
    """The labels along each dimension: names, times, or else positions."""
    shape = _shape(node) or (length,)
    dimnames = attribute(node, "dimnames")
    if dimnames.type == "list" and len(dimnames.value) == len(shape):
        given, titles = dimnames.value, _names(dimnames, len(shape))
    else:
        named = len(shape) == 1 and node.type in ATOMIC
        given, titles = [attribute(node, "names") if named else NULL] * len(shape), []
    axes = [
        pd.Index(names.value, dtype="str") if names.type == "character" else pd.RangeIndex(size)
        for names, size in zip(given, shape, strict=True)
    ]
    axes = [axis.rename(title or None) for axis, title in zip(axes, titles, strict=False)] or axes
    if (times := _times(node, shape[0])) is not None:
        axes[0] = pd.Index(times, name="time")
    if tuple(map(len, axes)) != shape:
        raise UnsupportedError("its names do not match its length")
    return axes


def _times(node: Node, length: int) -> Vector | None:
    """The time axis of a ts, zoo or xts series."""
    classes, index = texts(node, "class"), attribute(node, "index")
    if "xts" in classes:
        attributes = {"class": Node("character", ["POSIXct"]), "tzone": attribute(index, "tzone")}
        times = to_vector(Node(index.type, index.value, attributes))
        is_date = "Date" in texts(index, "tclass")
        return times.tz_convert(None).as_unit("s") if is_date else times
    if "zoo" in classes:
        return doubles(index) if not index.attributes else to_vector(index)
    if (tsp := attribute(node, "tsp")) is NULL:
        return None
    if len(span := doubles(tsp)) != 3 or not (np.abs(span) < 1e100).all() or span[2] < 1e-100:
        raise UnsupportedError("its time axis is malformed")
    return span[0] + np.arange(length) * (1 / span[2])


def _matrix(values: Vector, rows: pd.Index, columns: pd.Index) -> pd.DataFrame:
    if isinstance(values, np.ndarray):
        cells = values.reshape((len(rows), len(columns)), order="F")
        return pd.DataFrame(cells, rows, columns, cells.dtype, copy=False)
    parts = dict(enumerate(_split(values, len(rows), len(columns))))
    return pd.DataFrame(parts, rows, copy=False).set_axis(columns, axis=1)


def _split(values: Vector, rows: int, columns: int) -> list[Vector]:
    if columns > MAX_COLUMNS:
        raise UnsupportedError(f"it is past the limit of {MAX_COLUMNS:,} columns")
    return [values[column * rows : (column + 1) * rows] for column in range(columns)]


def _frame(node: Node, depth: int) -> pd.DataFrame:
    index = _row_labels(attribute(node, "row.names"))
    columns = list(_columns(node, depth))
    for name, values, _ in columns:
        if len(values) != len(index):
            raise UnsupportedError(
                f"its column '{name}' has {len(values)} values for {len(index)} rows"
            )
    # In a Series, pandas leaves a column of objects as it is.
    arrays = [pd.Series(v, index, object) if v.dtype == object else v for _, v, _ in columns]
    frame = pd.DataFrame(dict(enumerate(arrays)), index, copy=False)
    frame.columns = pd.Index([name for name, _, _ in columns], dtype="str")
    if "tbl_df" in texts(node, "class"):
        marks.mark(frame, "tibble")
    for name, values, column in columns:
        if "AsIs" in texts(column, "class"):
            frame.attrs.setdefault(marks.AS_IS, []).append(name)
        if isinstance(values, pd.Categorical) and "contrasts" in column.attributes:
            contrasts = _contrasts(column.attributes["contrasts"], values.categories.tolist())
            frame.attrs.setdefault(marks.CONTRASTS, {})[name] = contrasts
        if described := _description(column):
            frame.attrs.setdefault(marks.ATTRIBUTES, {})[name] = described
    return frame


def _columns(frame: Node, depth: int) -> Iterator[tuple[str, Vector, Node]]:
    """Each column's name, values and node. A matrix or frame within is spread out."""
    if depth > MAX_LIST_DEPTH:
        raise UnsupportedError(f"its frames nest past the limit of {MAX_LIST_DEPTH} levels")
    names = _names(frame, len(frame.value)) or [""] * len(frame.value)
    for name, column in zip(names, frame.value, strict=True):
        try:
            parts = _parts(column, depth)
        except UnsupportedError as error:
            raise UnsupportedError(f"in its column '{name}', {error}") from None
        if len(parts) == 1 and (not parts[0][0] or column.type != "list"):
            yield name, *parts[0][1:]
            continue
        spread = [(f"{name}.{part}", values, node) for part, values, node in parts]
        listed = ", ".join(f"'{part}'" for part, _, _ in spread[:3]) + ", ..." * (len(spread) > 3)
        warn(f"The column '{name}' holds a table, and became {listed}. Name those in a formula.")
        yield from spread


def _parts(column: Node, depth: int) -> list[tuple[str, Vector, Node]]:
    if column.type == "list" and "data.frame" in texts(column, "class"):
        return list(_columns(column, depth + 1))
    values, shape = _elements(column, depth), _shape(column)
    if (width := math.prod(shape[1:])) == 1:
        return [("", values, column)]
    labels = _axes(column, len(values))[1] if len(shape) == 2 else pd.RangeIndex(width)
    parts = zip(_split(values, shape[0], width), marks.row_names(labels), strict=True)
    return [(label, part, NULL) for part, label in parts]


def _row_labels(names: Node) -> pd.Index:
    """R's row number k is the label k - 1."""
    if names.type == "character":
        counting = all(name == str(number) for number, name in enumerate(names.value, 1))
        return pd.RangeIndex(len(names.value)) if counting else pd.Index(names.value, dtype="str")
    if names is NULL:
        return pd.RangeIndex(0)
    if names.type != "integer":
        raise UnsupportedError("its row names are malformed")
    numbers = names.value.astype(np.int64)
    if len(numbers) == 2 and numbers[0] == NA_INTEGER:  # R's short form of 1:n.
        return pd.RangeIndex(abs(numbers[1]))
    counting = np.array_equal(numbers, np.arange(1, len(numbers) + 1))
    return pd.RangeIndex(len(numbers)) if counting else pd.Index(numbers - 1)


def _contrasts(stored: Node, levels: list[str]) -> dict[str, Any]:
    if stored.type == "character" and len(stored.value) == 1:
        return {"levels": levels, "coding": stored.value[0], "columns": None}
    if len(shape := _shape(stored)) != 2 or shape[0] != len(levels):
        raise UnsupportedError("a factor's stored contrasts are not a matrix with a row per level")
    names = _axes(stored, len(stored.value))[1]
    return {
        "levels": levels,
        "coding": doubles(stored).reshape(shape, order="F").tolist(),
        "columns": None if isinstance(names, pd.RangeIndex) else names.tolist(),
    }


def _description(column: Node) -> dict[str, Any]:
    found = {key: text[0] for key in ("label", "units") if (text := texts(column, key))}
    labels = attribute(column, "labels")
    if labels.type in ATOMIC and (names := _names(labels, len(labels.value))):
        codes = [None if pd.isna(code) else code for code in to_vector(labels).tolist()]
        found["labels"] = dict(zip(names, codes, strict=True))
    return found
