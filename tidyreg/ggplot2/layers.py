"""A plotnine layer that evaluates, groups and orients its data as ggplot2 does."""

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine import layer as stock
from plotnine.mapping.aes import NO_GROUP, SCALED_AESTHETICS, aes_to_scale
from plotnine.mapping.evaluation import evaluate
from plotnine.scales.scale_xy import scale_position_discrete

from tidyreg.base.frames import as_frame
from tidyreg.base.vectors import Vector, as_vector, kind, recycle
from tidyreg.errors import DataError
from tidyreg.ggplot2 import orientation
from tidyreg.ggplot2.mapping import Expression, REnvironment, for_scale, shared_levels
from tidyreg.ggplot2.registry import is_ours
from tidyreg.ggplot2.scales import add_default_scales
from tidyreg.ggplot2.styles import TRANSLATIONS, translate
from tidyreg.ggplot2.symbols import nearest_marker


class Layer(stock.layer):
    """Holds one of our geoms, or one of plotnine's own that was added to our `ggplot`."""

    data: pd.DataFrame
    mapping: p9.aes
    flipped = False
    text_aesthetics: frozenset[str] = frozenset()

    @classmethod
    def like(cls, other: stock.layer) -> "Layer":
        self = cls.__new__(cls)
        self.__dict__ = dict(vars(other))
        return self

    def setup(self, plot: Any) -> None:
        plot.environment = REnvironment(plot.environment.namespaces)
        super().setup(plot)
        self.data = self.data.reset_index(drop=True)

    def _make_layer_data(self, plot_data: Any) -> None:
        data = pd.DataFrame() if plot_data is None else as_frame(plot_data)
        if self._data is not None:
            data = as_frame(self._data(data) if callable(self._data) else self._data)
        self.data = copy(data)
        self.data.attrs = {}  # pandas would copy them at every step.

    def _make_layer_mapping(self, plot_mapping: p9.aes) -> None:
        mapping = dict(self.mapping)
        if self.inherit_aes:
            mapping |= {name: value for name, value in plot_mapping.items() if name not in mapping}
        if "linewidth" in mapping and getattr(self.geom, "size_is_linewidth", False):
            mapping["size"] = mapping["linewidth"]
        self.mapping = p9.aes()
        for name, value in mapping.items():
            if value is not None and name not in self.geom.aes_params:
                self.mapping[name] = value
        if "group" in self.geom.aes_params:
            self.mapping["group"] = np.atleast_1d(self.geom.aes_params["group"])

    def compute_aesthetics(self, plot: Any) -> None:
        source = self.data.drop(columns="PANEL")
        vectors = {
            name: _value(mapped, source, plot.environment)
            for name, mapped in self.mapping._starting.items()
        }
        rows = len(source) if len(source.columns) else max(map(len, vectors.values()), default=0)
        for name, vector in vectors.items():
            if len(vector) not in (1, rows):
                raise DataError(
                    f"The aesthetic {name} has length {len(vector)}, but the data has {rows} rows. "
                    "Give it one value, or one for each row."
                )
        self.text_aesthetics = frozenset(n for n, v in vectors.items() if kind(v) == "character")
        columns = {
            name: recycle(for_scale(v) if aes_to_scale(name) in SCALED_AESTHETICS else v, rows)
            for name, v in vectors.items()
        }
        data = pd.DataFrame(columns, pd.RangeIndex(rows))
        add_default_scales(plot, data, self.mapping)
        data["PANEL"] = self.data["PANEL"].array if len(self.data) == rows else 1
        data["group"] = _groups(data)
        self.data = data
        self._orient(plot)

    def _orient(self, plot: Any) -> None:
        if not is_ours(self.geom):
            return
        asked = self.geom.params["orientation"]
        guess = len(self.data) and orientation.runs_along_y(self.geom, self.stat, self.data)
        self.flipped = asked == "y" if asked else bool(guess)
        if self.flipped:
            defaults = type(self.stat).DEFAULT_AES.items()
            self.stat.DEFAULT_AES = p9.aes(**{orientation.opposite(k): v for k, v in defaults})
            plot.labels.add_defaults(self.stat.DEFAULT_AES.labels)

    def _along_x(self, step: Callable[..., None], *layout: Any) -> None:
        if not self.flipped:
            return step(*layout)
        self.data = orientation.transpose(self.data)
        step(*map(orientation.TransposedLayout, layout))
        self.data = orientation.transpose(self.data)

    def compute_statistic(self, layout: Any) -> None:
        if not isinstance(self.stat, p9.stat_identity) or self.stat.aes_params:
            self._along_x(super().compute_statistic, layout)

    def map_statistic(self, plot: Any) -> None:
        computed = {**self.stat.DEFAULT_AES._calculated, **self.mapping._calculated}
        styles = {name: value for name, value in computed.items() if name in ("color", "fill")}
        if styles and len(self.data):
            add_default_scales(plot, evaluate(styles, self.data, plot.environment), self.mapping)
        super().map_statistic(plot)

    def setup_data(self) -> None:
        self._along_x(super().setup_data)

    def compute_position(self, layout: Any) -> None:
        """Stacking and dodging sort the rows, which ggplot2 then puts back in order."""
        if isinstance(self.position, p9.position_identity):
            return
        self.data = self.data.assign(row=np.arange(len(self.data)))
        self._along_x(super().compute_position, layout)
        self.data = self.data.sort_values("row").drop(columns="row")

    def use_defaults(self, data: pd.DataFrame, aes_modifiers: Any, scales: Any = None) -> Any:
        if not is_ours(self.geom):  # Our scales speak R, which plotnine's geoms do not.
            data = translate(data, TRANSLATIONS | {"shape": nearest_marker})
            self.data = self.data if scales is None else data  # Without scales it is a legend's.
        return super().use_defaults(data, aes_modifiers, scales)

    def draw(self, layout: Any, coord: Any) -> None:
        if not len(self.data):
            return
        if not self.flipped:
            return super().draw(layout, coord)
        data = self.geom.handle_na(orientation.transpose(self.data))
        self.geom.draw_layer(data, layout, orientation.transposed_coord(coord))


class Layers(stock.Layers):
    """The layers of our `ggplot`."""

    def append(self, item: stock.layer) -> None:
        super().append(Layer.like(item))

    def compute_aesthetics(self, plot: Any) -> None:
        """Afterwards the factors that share a scale have the same levels, in R's order."""
        super().compute_aesthetics(plot)
        for scale in plot.scales:
            places = [
                (layer, name)
                for layer in self
                for name in scale.aesthetics
                if name in layer.data and layer.data[name].dtype == "category"
            ]
            if not places and isinstance(scale, scale_position_discrete) and scale.limits is None:
                axis = scale.aesthetics[0]
                raise DataError(f"A discrete {axis} scale needs text or a factor() in aes().")
            levels = shared_levels(
                [layer.data[name] for layer, name in places],
                were_text=all(name in layer.text_aesthetics for layer, name in places),
                drop=getattr(scale, "drop", True),
            )
            for layer, name in places:
                layer.data[name] = layer.data[name].cat.set_categories(levels)


def _value(mapped: Any, data: pd.DataFrame, environment: REnvironment) -> Vector:
    if isinstance(mapped, Expression):
        return mapped.on(data)
    if isinstance(mapped, str):
        mapped = evaluate({"value": mapped}, data, environment)["value"]
    return as_vector(mapped, "aes()")


def _groups(data: pd.DataFrame) -> Any:
    """A number for each combination of the discrete aesthetics, unless `group` is mapped."""
    if "group" in data:
        keys = [for_scale(as_vector(data["group"]))]
    else:
        discrete = data.drop(columns=["PANEL", "label"], errors="ignore").select_dtypes("category")
        keys = [values for _, values in discrete.items()]
    return data.groupby(keys, dropna=False).ngroup() + 1 if keys else NO_GROUP
