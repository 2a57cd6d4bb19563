"""What all our stats share, and those that only need R's arguments or defaults."""

# ruff: noqa: RUF012 (plotnine declares defaults as plain class attributes)

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine.stats.stat_summary import function_dict

from tidyreg.base.evaluate import evaluate
from tidyreg.base.scope import Scope
from tidyreg.base.vectors import Floats, numeric
from tidyreg.errors import ArgumentError, UnsupportedError
from tidyreg.ggplot2.registry import Ours, lookup


class Stat(metaclass=Ours):
    """It comes first among a stat's bases. Added to a plot, it makes a layer with our geom."""

    DEFAULT_PARAMS: Any
    params: Any
    _kwargs: Any

    def to_layer(self) -> Any:
        arguments = {
            name: self.DEFAULT_PARAMS[name] for name in ("geom", "position")
        } | self._kwargs
        return lookup("geom", arguments.pop("geom"))(stat=type(self), **arguments).to_layer()

    def compute_layer(self, data: pd.DataFrame, layout: Any) -> pd.DataFrame:
        computed = super().compute_layer(data, layout)  # type: ignore[misc]
        return computed if len(computed) else pd.DataFrame({"PANEL": []})


class Grouped(Stat):
    """A stat that is computed group by group. What is constant in a group is carried over."""

    compute_group: Callable[..., Any]

    def compute_panel(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        parts = []
        for _, rows in data.groupby("group"):
            if (part := self.compute_group(rows, scales)) is not None:
                others = rows.columns.difference(part.columns)
                constant = [name for name in others if rows[name].nunique(dropna=False) == 1]
                carried = rows[constant].iloc[np.zeros(len(part), int)].reset_index(drop=True)
                parts.append(pd.concat([part.reset_index(drop=True), carried], axis=1))
        return pd.concat(parts, ignore_index=True) if parts else data.iloc[:0]


def parameters(geom: str, position: str = "identity", **defaults: Any) -> dict[str, Any]:
    return {"geom": geom, "position": position, "na_rm": False, **defaults}


def weights_of(data: pd.DataFrame) -> Floats | None:
    return np.nan_to_num(numeric(data["weight"], "weight")) if "weight" in data else None


def call(function: Any, values: Any, arguments: Any) -> Any:
    """Apply a function, or the name of one of R's, with a dict or list of further arguments."""
    if isinstance(function, str):
        scope = Scope(None, {"x": values} | dict(arguments or {}))
        return evaluate(f"{function}(x{''.join(f', {n} = {n}' for n in arguments or ())})", scope)
    if not callable(function):
        raise ArgumentError(f"A function is needed here, such as dnorm or mean; not {function!r}.")
    if isinstance(arguments, dict):
        return function(values, **{name.replace(".", "_"): v for name, v in arguments.items()})
    return function(values, *(() if arguments is None else arguments))


class stat_count(Grouped, p9.stat_count):
    """The number of rows, or their total `weight`, at each position."""


class stat_boxplot(Grouped, p9.stat_boxplot):
    """The hinges, whiskers and outliers of each group."""

    REQUIRED_AES = {"y"}
    NON_MISSING_AES = {"x", "weight"}
    DEFAULT_PARAMS = p9.stat_boxplot.DEFAULT_PARAMS | {"position": "dodge2"}

    def setup_params(self, data: pd.DataFrame) -> None:
        super().setup_params(data if "x" in data else data.assign(x=0))
        if "weight" in data:
            raise UnsupportedError("A box plot cannot take the aesthetic weight.")


class stat_function(Grouped, p9.stat_function):
    """The function `fun` at `n` points across the x axis or `xlim`, with the dict `args`."""

    DEFAULT_PARAMS = parameters("function", fun=None, n=101, args=None, xlim=None)
    DEFAULT_AES = {"y": p9.after_stat("y")}

    def setup_params(self, data: pd.DataFrame) -> None:
        """`call` checks the function."""

    def compute_panel(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        """The curve does not depend on the rows, so it is drawn once whatever their groups."""
        return super().compute_panel(data.assign(group=data["group"].iloc[0]), scales)

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        limits = self.params["xlim"]
        low, high = scales.x.dimension() if limits is None else scales.x.transform(numeric(limits))
        x = np.linspace(low, high, self.params["n"])
        y = call(self.params["fun"], np.asarray(scales.x.inverse(x)), self.params["args"])
        return pd.DataFrame({"x": x, "y": scales.y.transform(np.resize(numeric(y, "fun"), len(x)))})


def mean_se(x: Any, mult: float = 1) -> pd.DataFrame:
    """The mean, less and plus `mult` standard errors, for `stat_summary`. R's `mean_se()`.

    >>> mean_se([1, 3])
         y  ymin  ymax
    0  2.0   1.0   3.0
    """
    values = pd.Series(numeric(x))
    middle, error = values.mean(), mult * values.sem()
    return pd.DataFrame({"y": [middle], "ymin": middle - error, "ymax": middle + error})


_INTERVALS: dict[Any, Any] = function_dict | {"mean_se": mean_se}


class stat_summary(Grouped, p9.stat_summary):
    """Summarise y at each x by `fun`, `fun_min` and `fun_max`, or by `fun_data` (`mean_se`)."""

    DEFAULT_PARAMS = parameters(
        "pointrange", fun=None, fun_min=None, fun_max=None, fun_data=None, fun_args=None, fun_y=None
    )

    def setup_params(self, data: pd.DataFrame) -> None:
        self.params["fun"] = self.params["fun"] or self.params["fun_y"]

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        return pd.concat(self._summary(y).assign(x=x) for x, y in data.groupby("x")["y"])

    def _summary(self, y: pd.Series) -> pd.DataFrame:
        params, arguments = self.params, self.params["fun_args"]
        functions = {"y": params["fun"], "ymin": params["fun_min"], "ymax": params["fun_max"]}
        if params["fun_data"] is None and any(functions.values()):
            found = {k: call(f, y, arguments) if f else np.nan for k, f in functions.items()}
            return pd.DataFrame({name: numeric(value, name) for name, value in found.items()})
        function = params["fun_data"] or mean_se
        return pd.DataFrame(call(_INTERVALS.get(function, function), y, arguments))
