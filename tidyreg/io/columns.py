"""Decoded R vectors as the arrays that `base/vectors.py` describes."""

import os
import zoneinfo
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.vectors import SECONDS, Floats, Vector, is_na, logical, time_unit
from tidyreg.errors import UnsupportedError, warn
from tidyreg.io.decoder import NULL, Node
from tidyreg.io.wire import NA_INTEGER

ATOMIC = ("logical", "integer", "double", "complex", "raw", "character")


def attribute(node: Node, name: str) -> Node:
    return node.attributes.get(name, NULL)


def texts(node: Node, name: str) -> list[Any]:
    """The strings of an attribute; none if it is absent or not text."""
    found = attribute(node, name)
    return found.value if found.type == "character" else []


def doubles(node: Node) -> Floats:
    if node.type not in ("logical", "integer", "double"):
        raise UnsupportedError(f"it has a {node.type} where numbers belong")
    missing = np.isnan(node.value) if node.type == "double" else node.value == NA_INTEGER
    # R's NA is a signalling NaN, which would make numpy warn in every sum.
    return np.where(missing, np.nan, node.value)


def to_vector(node: Node) -> Vector:
    """The elements of an atomic vector or a POSIXlt, whatever its shape."""
    classes = texts(node, "class")
    if "POSIXlt" in classes:
        return _clock_times(node)
    if node.type not in ATOMIC or node.is_s4:
        described = f"object of class '{classes[0]}'" if classes else node.type
        raise UnsupportedError(f"an R {described} has no Python equivalent")
    convert = next((_CLASSES[name] for name in classes if name in _CLASSES), _plain)
    return convert(node)


def _plain(node: Node) -> Vector:
    match node.type:
        case "character":
            return pd.array(node.value, dtype="str")
        case "logical":
            return logical(node.value != 0, node.value == NA_INTEGER)
        case "integer":
            return _integers(node.value.astype(np.int64), node.value == NA_INTEGER)
        case "double":
            return doubles(node)
    return node.value


def _integers(values: Any, missing: Any) -> Vector:
    return pd.arrays.IntegerArray(values, missing) if missing.any() else values


def _integer64(node: Node) -> Vector:
    if node.type != "double":
        raise UnsupportedError("its 64-bit integers are malformed")
    values = node.value.view(np.int64)
    return _integers(values, values == -(2**63))


def _factor(node: Node) -> Vector:
    levels = texts(node, "levels")
    if None in levels:  # addNA() makes NA a level like any other, which pandas must have as text.
        name = "<NA>" if "NA" in levels else "NA"
        levels = [name if level is None else level for level in levels]
    if node.type != "integer" or len(set(levels)) < len(levels):
        raise UnsupportedError("its factor is malformed, or has a level twice")
    codes = np.where(node.value == NA_INTEGER, 0, node.value)
    if codes.min(initial=0) < 0 or codes.max(initial=0) > len(levels):
        raise UnsupportedError("its factor has a code with no level")
    dtype = pd.CategoricalDtype(pd.Index(levels, dtype="str"), "ordered" in texts(node, "class"))
    return pd.Categorical.from_codes(codes - 1, dtype=dtype, validate=False)


def _spss(node: Node) -> Vector:
    """Codes that were declared missing in SPSS are missing to R's models too."""
    values = pd.Series(_plain(node))
    missing = np.zeros(len(values), bool)
    if (codes := attribute(node, "na_values")).type in ATOMIC:
        missing |= values.isin(_plain(codes)).to_numpy(bool)
    if (ends := attribute(node, "na_range")) is not NULL and len(bounds := doubles(ends)) == 2:
        missing |= (doubles(node) >= bounds[0]) & (doubles(node) <= bounds[1])
    blank = {"character": None, "double": np.nan}.get(node.type, NA_INTEGER)
    return _plain(Node(node.type, np.where(missing, blank, node.value)))


def _microseconds(seconds: Floats, dtype: str) -> Any:
    """Times to the microsecond. R's infinite ones are missing."""
    finite = np.isfinite(seconds)
    seconds = np.where(finite, seconds, 0)
    if np.abs(seconds).max(initial=0) > 9e12:
        raise UnsupportedError("it has a time beyond the range of pandas")
    whole = np.floor(seconds)
    ticks = whole.astype(np.int64) * 10**6 + np.rint((seconds - whole) * 1e6).astype(np.int64)
    return pd.array(np.where(finite, ticks, -(2**63)).view(dtype))


def _dates(node: Node) -> Vector:
    days = np.floor(doubles(node))
    with np.errstate(over="ignore"):
        return _microseconds(days * 86400, "M8[us]").as_unit("s")


def _zone(node: Node) -> zoneinfo.ZoneInfo:
    """The stored time zone, or as in R that of this computer."""
    name = next(iter(texts(node, "tzone")), "") or os.environ.get("TZ")
    name = name or os.path.realpath("/etc/localtime").partition("zoneinfo/")[2] or "UTC"
    try:
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        warn(f"unknown timezone '{name}': times are shown in UTC")
        return zoneinfo.ZoneInfo("UTC")


def _instants(node: Node) -> Vector:
    return _microseconds(doubles(node), "M8[us]").tz_localize("UTC").tz_convert(_zone(node))


def _clock_times(node: Node) -> Vector:
    if node.type != "list" or len(node.value) < 9:
        raise UnsupportedError("its POSIXlt times are malformed")
    fields = [doubles(part) for part in node.value[:9]]
    length = max(map(len, fields))
    second, minute, hour, day, month, year, _, _, summer = (np.resize(f, length) for f in fields)
    with np.errstate(all="ignore"):
        months = (year - 70) * 12 + month
        known = np.abs(months) < 1e5
        first = np.where(known, months, 0).astype(np.int64).view("M8[M]").astype("M8[D]")
        days = np.where(known, first.view(np.int64) + day - 1, np.nan)
        clock = _microseconds(days * 86400 + hour * 3600 + minute * 60 + second, "M8[us]")
    try:
        return clock.tz_localize(_zone(node), ambiguous=summer > 0, nonexistent="shift_forward")
    except (ValueError, OverflowError, NotImplementedError):
        raise UnsupportedError("it has a time beyond the range of pandas") from None


def _differences(node: Node) -> Vector:
    """A timedelta has no unit. Where arithmetic would not pick R's, the numbers stay numbers."""
    unit, numbers = next(iter(texts(node, "units")), ""), doubles(node)
    with np.errstate(over="ignore"):
        spans = _microseconds(numbers * SECONDS.get(unit, 1), "m8[us]")
    return spans if is_na(spans).all() or time_unit(spans) == unit else numbers


_CLASSES = {
    "factor": _factor,
    "Date": _dates,
    "POSIXct": _instants,
    "difftime": _differences,
    "integer64": _integer64,
    "haven_labelled_spss": _spss,
}
