"""Our subclasses of plotnine's classes, kept out of its registry.

plotnine looks up geoms, stats and scales by class name, so a subclass that registered there would
replace the original for every plot in the process.
"""

from abc import ABCMeta
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine._utils.registry import Register

from tidyreg.errors import ArgumentError, suggestion

OURS: dict[str, Any] = {}


class Ours(Register):
    """The metaclass that files a class under its name in `OURS` instead."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        made = ABCMeta.__new__(cls, name, bases, namespace)
        if name.islower():
            OURS[name] = made
        return made


def is_ours(value: object) -> bool:
    return isinstance(type(value), Ours)


def adapt_remaining(prefix: str, mixin: Callable[[type], type]) -> None:
    """Subclass, with its mixin, each plotnine class of a family that has no subclass yet."""
    for name in p9.__all__:
        if name.startswith(prefix) and name not in OURS:
            stock = getattr(p9, name)
            namespace = {"__module__": __package__, "__doc__": stock.__doc__}
            Ours(name, (mixin(stock), stock), namespace)


def lookup(family: str, name: Any) -> Any:
    """Our class for a short name such as "point". Anything but text is returned as it is."""
    if not isinstance(name, str):
        return name
    prefix = f"{family}_"
    known = {key.removeprefix(prefix): cls for key, cls in OURS.items() if key.startswith(prefix)}
    if (short := name.removeprefix(prefix)) not in known:
        raise ArgumentError(f"There is no {family} named '{name}'.{suggestion(short, known)}")
    return known[short]


def check_arguments(function: str, given: Iterable[str], known: Iterable[str]) -> None:
    """Refuse the first of the given names that is not known."""
    known = set(known)
    for name in given:
        if name not in known:
            raise ArgumentError(f"{function}() has no argument '{name}'.{suggestion(name, known)}")


def plain(value: Any) -> Any:
    """A vector as a list with None for NA, which plotnine expects of limits, breaks and labels."""
    vectors = (
        list,
        tuple,
        range,
        np.ndarray,
        pd.Series,
        pd.Index,
        pd.api.extensions.ExtensionArray,
    )
    if not isinstance(value, vectors):
        return value
    items = value.tolist() if hasattr(value, "tolist") else value
    return [None if pd.api.types.is_scalar(item) and pd.isna(item) else item for item in items]
