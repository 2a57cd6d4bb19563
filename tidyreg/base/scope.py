"""Where the names in an R expression are found: in the data, then among the caller's variables."""

import copy
import inspect
import sys
from collections import ChainMap
from collections.abc import Callable, Mapping
from types import FrameType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.frames import as_frame, is_frame, labels
from tidyreg.base.vectors import as_vector
from tidyreg.errors import DataError, EvaluationError, suggestion

Variables = Mapping[str, Any]

_GO_BETWEENS = frozenset({"tidyreg", "pandas", "plotnine", "functools", "contextlib"})
_R_CONSTANTS = {"pi": np.pi, "T": True, "F": False}


def _package(frame: FrameType) -> str:
    """The examples in our docstrings run under our name, but they have no file."""
    has_file = not frame.f_code.co_filename.startswith("<")
    return str(frame.f_globals.get("__name__")).partition(".")[0] if has_file else ""


def caller_frame() -> FrameType:
    """The frame of the user's code that called us, perhaps through `DataFrame.pipe`."""
    frame = sys._getframe(1)
    while frame.f_back and _package(frame) in _GO_BETWEENS:
        frame = frame.f_back
    return frame


def caller_variables() -> Variables:
    """The variables that the calling code can see. They are live: a `Scope` keeps copies."""
    inner = caller_frame()
    layers, outer = [inner.f_locals], inner.f_back
    # A string cannot close over a variable, so look in the running functions that this one is in.
    while outer and inner.f_code.co_flags & inspect.CO_NESTED:
        if any(constant is inner.f_code for constant in outer.f_code.co_consts):
            layers.append((inner := outer).f_locals)
        outer = outer.f_back
    return ChainMap(*layers, inner.f_globals)


def snapshot(value: Any) -> Any:
    """A copy that later changes to `value` do not reach. pandas copies only when one is made."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.copy(deep=False)
    if is_frame(value):
        return as_frame(value)
    if isinstance(value, Mapping):
        return {key: snapshot(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | pd.api.extensions.ExtensionArray):
        return value.copy()
    return copy.copy(value) if isinstance(value, list) else value


def _spellings(name: str) -> tuple[str, ...]:
    """R's `my.x` may be `my_x` in Python, and its `lambda` may be `lambda_`."""
    return name, (plain := name.replace(".", "_")), plain + "_"


class Scope:
    """A frame's columns in front of other variables.

    `used` collects a snapshot of each variable and function read from outside the frame, which is
    all that is needed to evaluate the same expressions on new data later.
    """

    def __init__(self, data: pd.DataFrame | None, variables: Variables) -> None:
        if data is not None and not isinstance(data.columns.dtype, pd.StringDtype):
            data = data.rename(columns=str)
        self.data = data
        self.columns = labels(()) if data is None else data.columns
        self.variables = variables
        self.used: dict[str, Any] = {}
        self.columns_used: dict[str, Any] = {}

    @classmethod
    def of_caller(cls, data: Any, variables: Variables | None = None) -> "Scope":
        """A snapshot of the data, in front of the caller's variables unless others are given."""
        frame = None if data is None else snapshot(as_frame(data))
        return cls(frame, caller_variables() if variables is None else variables)

    def close(self) -> None:
        """Let go of the variables that were not used."""
        self.variables, self.columns_used = self.used, {}

    def __getstate__(self) -> dict[str, Any]:
        """A lambda or local function cannot be pickled. The fit is whole without it."""
        used = {
            name: value
            for name, value in self.used.items()
            if "<" not in getattr(value, "__qualname__", "")
        }
        return self.__dict__ | {"used": used, "variables": used}

    def has_column(self, name: str) -> bool:
        return name in self.columns

    def value(self, name: str) -> Any:
        if name in self.columns_used:
            return self.columns_used[name]
        if self.data is not None and self.has_column(name):
            self.columns_used[name] = column(self.data, name)
            return self.columns_used[name]
        for spelling in _spellings(name):
            if spelling in self.variables and _is_data(self.variables[spelling]):
                if spelling not in self.used:
                    self.used[spelling] = snapshot(self.variables[spelling])
                return self.used[spelling]
        if name in _R_CONSTANTS:
            return _R_CONSTANTS[name]
        if self.data is None:
            known = [key for key, value in self.variables.items() if _is_data(value)]
            advice = suggestion(name, known) or " Is data= missing?"
            raise EvaluationError(f"There is no variable named '{name}'.{advice}")
        listed = ", ".join(map(str, self.columns[:12])) + ", ..." * (len(self.columns) > 12)
        advice = suggestion(name, self.columns) or f" Its columns are: {listed}."
        raise EvaluationError(f"The data has no column named '{name}'.{advice}")

    def function(self, name: str, r_function: Callable[..., Any] | None) -> Any:
        """The caller's function of that name, or else R's.

        Only one that the caller defined hides R's: an imported `log` or `var` means something else.
        """
        for spelling in _spellings(name):
            found = self.variables.get(spelling)
            if callable(found) and (
                r_function is None
                or getattr(found, "__module__", "") == self.variables.get("__name__")
            ):
                self.used |= {spelling: found, "__name__": self.variables.get("__name__")}
                return found
        return r_function


def _is_data(value: Any) -> bool:
    return not (callable(value) or isinstance(value, ModuleType))


def column(frame: pd.DataFrame, name: Any) -> Any:
    """One column as an R vector."""
    position = frame.columns.get_loc(name)
    if not isinstance(position, int):
        raise DataError(f"The data has duplicate columns named '{name}'. Rename or drop one.")
    # A tenth of the cost of frame[name], which is most of a small fit. A test pins it.
    values = frame._get_column_array(position)
    return as_vector(values, str(name))
