"""How the levels of a factor become columns."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.operators import as_matrix
from tidyreg.base.vectors import Floats, as_character, as_vector
from tidyreg.errors import ArgumentError, DataError


class Coding(NamedTuple):
    """The endings of the columns' names, and their values by level.

    Dummies, which may be thousands, have no matrix: they leave out the first `skipped` levels.
    """

    endings: list[str]
    matrix: Floats | None = None
    skipped: int = 0


def _levels(n: Any) -> list[str] | None:
    """R takes either the levels or their number."""
    return None if np.size(n) == 1 else list(as_character(as_vector(n)))


def _contrasts(n: Any, formulaic_name: str, **arguments: Any) -> pd.DataFrame:
    from formulaic.transforms import contrasts

    levels = _levels(n)
    count = len(levels) if levels else int(as_vector(n)[0])
    if count < 2:
        raise DataError("Contrasts need two or more levels.")
    rows = levels or [str(number + 1) for number in range(count)]
    if "base" in arguments:
        if not 1 <= arguments["base"] <= count:
            raise ArgumentError(f"base must lie between 1 and {count}.")
        arguments["base"] = rows[int(arguments["base"]) - 1]
    matrix = getattr(contrasts, formulaic_name)(**arguments).get_coding_matrix(rows)
    if formulaic_name in ("SumContrasts", "HelmertContrasts"):
        matrix.columns = pd.RangeIndex(count - 1)
    return marks.mark(matrix, "matrix")


def contr_treatment(n: Any, base: int = 1) -> pd.DataFrame:
    """R's `contr.treatment`: each level against level number `base`.

    `n` is the levels or their number.

    >>> rprint(contr_treatment(["a", "b", "c"], base=2))
      a c
    a 1 0
    b 0 0
    c 0 1
    """
    return _contrasts(n, "TreatmentContrasts", base=base)


def contr_SAS(n: Any) -> pd.DataFrame:
    """R's `contr.SAS`: each level against the last."""
    return _contrasts(n, "SASContrasts")


def contr_sum(n: Any) -> pd.DataFrame:
    """R's `contr.sum`: each level but the last against the mean of all."""
    return _contrasts(n, "SumContrasts")


def contr_helmert(n: Any) -> pd.DataFrame:
    """R's `contr.helmert`: each level against the mean of those before it."""
    return _contrasts(n, "HelmertContrasts")


def contr_poly(n: Any) -> pd.DataFrame:
    """R's `contr.poly`: linear, quadratic and higher trends over equally spaced levels."""
    if (len(_levels(n) or ()) or as_vector(n)[0]) > 95:
        raise DataError("Polynomial contrasts cannot be computed for more than 95 levels.")
    return _contrasts(n, "PolyContrasts").reset_index(drop=True)


NAMED: dict[str, Callable[[Any], pd.DataFrame]] = {
    function.__name__.replace("_", "."): function
    for function in (contr_treatment, contr_SAS, contr_sum, contr_helmert, contr_poly)
}


def coding(name: str, levels: list[str], choice: Any) -> Coding:
    """The factor's coding by a contrast's name, a function of the levels or a matrix."""
    if isinstance(choice, str):
        if choice == "contr.treatment":
            return Coding(levels[1:], skipped=1)
        if choice not in NAMED:
            raise ArgumentError(f"The contrasts for '{name}' must be one of {', '.join(NAMED)}.")
        choice = NAMED[choice]
    if callable(choice):
        choice = choice(levels)
    matrix = as_matrix(choice if isinstance(choice, pd.DataFrame) else np.array(choice, float))
    if len(matrix) != len(levels) or not np.isfinite(matrix).all():
        raise DataError(
            f"The contrasts for '{name}' need {len(levels)} rows of numbers, one a level."
        )
    columns = getattr(choice, "columns", pd.RangeIndex(matrix.shape[1]))
    return Coding(marks.row_names(columns), matrix.copy())


def stored_choice(stored: dict[str, Any]) -> Any:
    """What `coding` takes, from contrasts kept in a frame's `attrs`."""
    if isinstance(stored["coding"], str):
        return stored["coding"]
    return pd.DataFrame(stored["coding"], columns=stored["columns"])
