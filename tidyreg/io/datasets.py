"""The data sets that come with tidyreg."""

import csv
import functools
from typing import Any

import pandas as pd

from tidyreg.errors import ArgumentError, suggestion
from tidyreg.io.rdata import load
from tidyreg.io.sources import bundled


@functools.cache
def catalogue() -> list[dict[str, str]]:
    """Each set's package, name, title and file. Of two with one name, the first wins."""
    with open(bundled("data") / "index.csv", encoding="utf-8", newline="") as index:
        return list(csv.DictReader(index))


def data(name: str | None = None, package: str | None = None) -> Any:
    """One of R's example data sets, like R's `data` but returned. It needs no network.

    Parameters
    ----------
    name
        Such as "mtcars" or "MASS::Boston". Leave it out to list the data sets.
    package
        The R package that it comes from. Only "penguins" needs it: palmerpenguins' is the
        default, and `package="datasets"` gives the one with shorter column names.

    Returns
    -------
    DataFrame
        A fresh copy, with R's types and level order. The few sets that are not frames in R
        come as `load` gives them.

    Examples
    --------
    >>> data("iris")["Species"].cat.categories.tolist()
    ['setosa', 'versicolor', 'virginica']
    >>> data(package="gapminder")
         Package       Item           Title
    0  gapminder  gapminder  Gapminder data
    """
    if not isinstance(name, str | None):
        raise ArgumentError(f"data() takes a name in quotes, not a {type(name).__name__}.")
    if name and package is None and "::" in name:
        package, _, name = name.partition("::")
    entries = [entry for entry in catalogue() if package in (None, entry["package"])]
    if not entries:
        packages = ", ".join(dict.fromkeys(entry["package"] for entry in catalogue()))
        raise ArgumentError(f"tidyreg has data sets of {packages}; not of '{package}'.")
    if name is None:
        rows = [(entry["package"], entry["name"], entry["title"]) for entry in entries]
        return pd.DataFrame(rows, columns=["Package", "Item", "Title"])
    for entry in entries:
        if entry["name"] == name:
            return load(bundled("data") / entry["file"])[name]
    where = f" in the package '{package}'" if package else ""
    near = suggestion(name, [entry["name"] for entry in entries])
    raise ArgumentError(f"There is no data set '{name}'{where}.{near} data() lists them all.")
