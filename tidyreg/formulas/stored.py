"""Contrasts that a frame keeps for its factors, and that models fitted to it use."""

from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.factors import as_factor
from tidyreg.base.functions import FUNCTIONS
from tidyreg.base.matrices import REPLAY
from tidyreg.base.options import settings
from tidyreg.base.scope import column
from tidyreg.errors import ArgumentError, suggestion
from tidyreg.formulas.contrasts import NAMED, coding, contr_treatment, stored_choice


def contrasts(x: Any) -> pd.DataFrame:
    """R's `contrasts`: the matrix that codes a factor, with a row for each level.

    >>> rprint(contrasts(factor(["a", "b", "c"])))
      b c
    a 0 0
    b 1 0
    c 0 1
    """
    values = as_factor(x)
    levels = values.categories.tolist()
    stored = getattr(x, "attrs", {}).get(marks.CONTRASTS, {}).get(getattr(x, "name", None))
    is_stored = stored and stored["levels"] == levels
    choice = stored_choice(stored) if is_stored else settings.contrasts[bool(values.ordered)]
    if isinstance(choice, str):
        return NAMED[choice](levels)
    return marks.mark(choice.set_axis(levels), "matrix")


def set_contrasts(data: pd.DataFrame, name: str, value: Any) -> pd.DataFrame:
    """R's `contrasts(data$name) <- value`, on a copy of the frame, which it returns.

    `value` is a name such as "contr.sum", a function such as `contr_sum`, a matrix with one column
    fewer than the factor has levels, or None for the default.

    >>> plants = set_contrasts(data("PlantGrowth"), "group", contr_sum)
    >>> coef(lm("weight ~ group", plants)).index.tolist()
    ['(Intercept)', 'group1', 'group2']
    """
    if name not in data.columns:
        raise ArgumentError(f"The data has no column '{name}'.{suggestion(name, data.columns)}")
    kept = {key: old for key, old in data.attrs.get(marks.CONTRASTS, {}).items() if key != name}
    if value is not None:
        levels = as_factor(column(data, name)).categories.tolist()
        value = value(len(levels)) if callable(value) else value
        matrix = np.asarray(coding(name, levels, value).matrix)
        if not isinstance(value, str) and matrix.shape[1] != len(levels) - 1:
            raise ArgumentError(f"The contrasts for '{name}' need {len(levels) - 1} columns.")
        heads = getattr(value, "columns", pd.RangeIndex(0))
        kept[name] = {
            "levels": levels,
            "coding": value if isinstance(value, str) else matrix.tolist(),
            "columns": None if isinstance(heads, pd.RangeIndex) else list(heads),
        }
    result = data.copy(deep=False)
    result.attrs[marks.CONTRASTS] = kept
    return result


def _with_contrasts(object: Any, contr: Any = None, *, base: int | None = None) -> pd.Series:
    """R's `C` in a formula: a factor that carries its choice of contrasts to the design."""
    values = as_factor(object)
    contr = settings.contrasts[bool(values.ordered)] if contr is None else contr
    if base is not None and not (isinstance(contr, str) and contr == "contr.treatment"):
        raise ArgumentError("base goes with contr.treatment only.")
    result = pd.Series(values)
    result.attrs[REPLAY] = {"contr": contr, "base": base}
    return result


FUNCTIONS["C"] = _with_contrasts


def carried_choice(levels: list[str], contr: Any, base: int | None) -> Any:
    """What `coding` takes, from the arguments of `C`."""
    choice = contr if base is None else contr_treatment(levels, base)
    if not isinstance(choice, str) and np.shape(choice)[1:] != (len(levels) - 1,):
        raise ArgumentError(f"The contrasts in C() need {len(levels) - 1} columns.")
    return choice
