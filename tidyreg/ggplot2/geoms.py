"""plotnine's geoms with ggplot2's arguments, defaults and units."""

# ruff: noqa: RUF012 (plotnine declares defaults as plain class attributes)

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine._utils import SIZE_FACTOR, remove_missing
from plotnine.mapping._atomic import ae_value

from tidyreg.base.arguments import match_arg
from tidyreg.base.frames import as_frame
from tidyreg.errors import ArgumentError, DataError, warn
from tidyreg.ggplot2.layers import Layer
from tidyreg.ggplot2.mapping import standard_names
from tidyreg.ggplot2.orientation import opposite
from tidyreg.ggplot2.positions import position_jitter
from tidyreg.ggplot2.registry import Ours, check_arguments, lookup, plain
from tidyreg.ggplot2.styles import POINTS_PER_LINEWIDTH, TRANSLATIONS, translate
from tidyreg.ggplot2.symbols import point_artists

LINEWIDTH_TO_SIZE = POINTS_PER_LINEWIDTH / SIZE_FACTOR

_LAYER_ARGUMENTS = {"show_legend", "inherit_aes", "raster"}
_R_DEFAULTS = {"alpha": np.nan, "linetype": 1, "shape": 19}


class _Values(ae_value):
    """A vector given for an aesthetic outside `aes()`. Facets repeat it in each panel."""

    def __mul__(self, rows: int) -> list[Any]:
        if rows % len(self.value):
            raise DataError(
                f"An aesthetic is set to {len(self.value)} values, but the layer has {rows} rows. "
                "Give it one value, or map it inside aes()."
            )
        return self.value * (rows // len(self.value))


class Geom(metaclass=Ours):
    """What all our geoms add to plotnine's. It comes first among a geom's bases."""

    DEFAULT_AES: Any
    DEFAULT_PARAMS: Any
    R_AES: dict[str, Any] = {}
    R_PARAMS: dict[str, Any] = {}
    size_is_linewidth: bool
    aes_params: Any
    params: Any
    aesthetics: Any
    _stat: Any

    def __init_subclass__(cls) -> None:
        if not hasattr(cls, "DEFAULT_AES"):  # Another mixin.
            return
        stock = cls.DEFAULT_AES
        common = {name: value for name, value in _R_DEFAULTS.items() if name in stock}
        cls.DEFAULT_AES = stock | common | cls.R_AES
        cls.DEFAULT_PARAMS = cls.DEFAULT_PARAMS | cls.R_PARAMS | {"orientation": None}
        cls.size_is_linewidth = "linetype" in stock and "linewidth" not in cls.R_AES

    def __init__(self, mapping: Any = None, data: Any = None, **arguments: Any) -> None:
        if isinstance(data, p9.aes) or not (mapping is None or isinstance(mapping, p9.aes)):
            mapping, data = data, mapping
        if not (data is None or callable(data)):
            data = as_frame(data)
        arguments = standard_names(arguments)
        if self.size_is_linewidth and "linewidth" in arguments:
            arguments["size"] = arguments.pop("linewidth")
        if arguments.get("orientation") is not None:
            match_arg("orientation", arguments["orientation"], ("x", "y"))
        arguments["stat"] = lookup("stat", arguments.get("stat", self.DEFAULT_PARAMS["stat"]))
        if isinstance(position := arguments.get("position"), str) and position == "jitter":
            arguments["position"] = position_jitter()
        super().__init__(mapping, data, **arguments)  # type: ignore[call-arg]
        for name in self.aes_params.keys() - {"group"}:
            self.aes_params[name] = _constant(self.aes_params[name])

    def _verify_arguments(self, kwargs: dict[str, Any]) -> None:
        known = {"data", "mapping", *_LAYER_ARGUMENTS}
        for part in (self, self._stat):
            known |= part.aesthetics() | part.DEFAULT_PARAMS.keys()
        check_arguments(type(self).__name__, kwargs, known)
        known |= {"linewidth", "x", "y", *self._stat.DEFAULT_AES}
        if unknown := [name for name in kwargs["mapping"] if not {name, opposite(name)} & known]:
            warn(f"Ignoring unknown aesthetics: {', '.join(unknown)}")

    def to_layer(self) -> Layer:
        return Layer.like(Layer.from_geom(self))

    def for_drawing(self, data: pd.DataFrame) -> pd.DataFrame:
        """The data in the codes and units of plotnine's drawing."""
        data = translate(data, TRANSLATIONS)
        if "alpha" in data:
            data["alpha"] = data["alpha"].astype(float).fillna(1).clip(0, 1)
        if self.size_is_linewidth:
            data["size"] = data["size"].astype(float) * LINEWIDTH_TO_SIZE
        return data

    def draw_layer(self, data: pd.DataFrame, layout: Any, coord: Any) -> None:
        super().draw_layer(self.for_drawing(data), layout, coord)  # type: ignore[misc]

    def draw_legend(self, data: pd.Series, da: Any, lyr: Any) -> Any:
        return self.draw_key(self.for_drawing(pd.DataFrame([data.to_dict()])), da, lyr)

    def draw_key(self, key: pd.DataFrame, area: Any, layer: Any) -> Any:
        return super().draw_legend(key.iloc[0].copy(), area, layer)  # type: ignore[misc]


def _constant(value: Any) -> Any:
    if isinstance(value, tuple):  # A colour or a dash pattern, as matplotlib writes them.
        return _Values([value])
    values = plain(value)
    if not isinstance(values, list):
        values = [values]
    values = [np.nan if item is None or item is pd.NA else item for item in values]
    return values[0] if len(values) == 1 and isinstance(values[0], str) else _Values(values)


class Points(Geom):
    """For geoms that draw R's symbols."""

    NON_MISSING_AES: set[str] = set()  # plotnine would also drop them from the legend, and fail.

    def handle_na(self, data: pd.DataFrame) -> pd.DataFrame:
        needed = ["x", "y", "color", "shape", "size"]
        return remove_missing(data, self.params["na_rm"], needed, type(self).__name__)

    @staticmethod
    def draw_group(data: Any, panel_params: Any, coord: Any, ax: Any, params: Any) -> None:
        for artist in point_artists(coord.transform(data, panel_params), ax.transData):
            artist.set(zorder=params["zorder"], rasterized=params["raster"])
            ax.add_collection(artist, autolim=False)

    def draw_key(self, key: pd.DataFrame, area: Any, layer: Any) -> Any:
        centred = key.assign(x=area.width / 2, y=area.height / 2)
        for artist in point_artists(centred, area.get_transform()):
            area.add_artist(artist)
        return area


class geom_jitter(Points, p9.geom_point):
    """Points moved by random noise of up to `width` and `height`, from R's random numbers."""

    def __init__(self, mapping: Any = None, data: Any = None, **arguments: Any) -> None:
        noise = {name: arguments.pop(name) for name in ("width", "height") if name in arguments}
        if noise and "position" in arguments:
            raise ArgumentError("geom_jitter() takes either position, or width and height.")
        super().__init__(mapping, data, **{"position": position_jitter(**noise)} | arguments)


class geom_smooth(Geom, p9.geom_smooth):
    """A fitted curve with its confidence band. `stat_smooth` lists the arguments."""

    R_AES = {"color": "#3366FF", "alpha": 0.4}
    R_PARAMS = {"legend_fill_ratio": 1}


class geom_freqpoly(Geom, p9.geom_freqpoly):
    """A histogram drawn as a line. `stat_bin` lists the arguments."""

    def __init__(self, mapping: Any = None, data: Any = None, **arguments: Any) -> None:
        super().__init__(mapping, data, **{"pad": True} | arguments)


class geom_errorbar(Geom, p9.geom_errorbar):
    """An interval from `ymin` to `ymax`, or from `xmin` to `xmax`, with a cap at each end."""

    R_PARAMS = {"width": None}


class geom_function(Geom, p9.geom_path):
    """The curve of the function `fun`. `stat_function` lists the arguments."""

    R_PARAMS = {"stat": "function"}

    def to_layer(self) -> Layer:
        layer = super().to_layer()
        if layer._data is None:
            layer._data = _some_rows
        return layer


def _some_rows(data: pd.DataFrame) -> pd.DataFrame:
    """A stat is not computed for a layer without rows."""
    return data if len(data) else pd.DataFrame({"group": [1]})


class geom_qq_line(Geom, p9.geom_abline):
    """The line through the quartiles of a Q-Q plot. `stat_qq_line` lists the arguments."""

    R_PARAMS = {"stat": "qq_line", "inherit_aes": True}

    def __init__(self, mapping: Any = None, data: Any = None, **arguments: Any) -> None:
        super().__init__(p9.aes() if mapping is None else mapping, data, **arguments)


class geom_abline(Geom, p9.geom_abline):
    """Straight lines across the panel, given by `intercept` and `slope`."""

    def __init__(self, mapping: Any = None, data: Any = None, **arguments: Any) -> None:
        if "intercept" in arguments or "slope" in arguments:
            line = {"intercept": arguments.get("intercept", 0), "slope": arguments.get("slope", 1)}
            arguments |= {name: values.to_numpy() for name, values in as_frame(line).items()}
        super().__init__(mapping, data, **arguments)


class geom_segment(Geom, p9.geom_segment):
    """Lines from (`x`, `y`) to (`xend`, `yend`). An end that is left out does not move."""

    def setup_data(self, data: pd.DataFrame) -> pd.DataFrame:
        unmoved = {axis for axis in "xy" if axis in data and f"{axis}end" not in data}
        return data.assign(**{f"{axis}end": data[axis] for axis in unmoved})

    def draw_panel(self, data: Any, panel_params: Any, coord: Any, ax: Any) -> None:
        for _, alike in data.groupby("linetype", sort=False):
            self.draw_group(alike.reset_index(drop=True), panel_params, coord, ax, self.params)


class geom_pointrange(Points, p9.geom_pointrange):
    """A point with a line through it from `ymin` to `ymax`, or from `xmin` to `xmax`."""

    R_AES = {"linewidth": 0.5, "stroke": 1}

    def draw_group(self, data: Any, *where: Any) -> None:  # type: ignore[override]
        line = data.assign(size=data["linewidth"] * LINEWIDTH_TO_SIZE).dropna(subset="ymin")
        if len(line):
            p9.geom_linerange.draw_group(line, *where)
        Points.draw_group(data.assign(size=data["size"] * self.params["fatten"]), *where)

    def draw_key(self, key: pd.DataFrame, area: Any, layer: Any) -> Any:
        line = key.assign(size=key["linewidth"] * LINEWIDTH_TO_SIZE)
        p9.geom_path.draw_legend(line.iloc[0], area, layer)
        return super().draw_key(key.assign(size=key["size"] * self.params["fatten"]), area, layer)


class geom_boxplot(Geom, p9.geom_boxplot):
    """A box and whiskers for each group, along whichever axis is continuous."""

    R_PARAMS = {
        "outliers": True,
        "outlier_shape": 19,
        "outlier_fill": None,
        "outlier_alpha": None,
    }

    def setup_data(self, data: pd.DataFrame) -> pd.DataFrame:
        shape = self.params["outlier_shape"]
        if not self.params["outliers"]:
            data = data.drop(columns="outliers", errors="ignore")
        self.params["outlier_shape"] = np.nan if shape is None else shape  # Hidden, but given room.
        return super().setup_data(data)

    def draw_group(self, data: Any, *where: Any) -> None:  # type: ignore[override]
        outliers = data.explode("outliers").dropna(subset="outliers")
        asked = {
            name.removeprefix("outlier_"): value
            for name, value in self.params.items()
            if name.startswith("outlier_") and value is not None
        }
        points = outliers[["x", "color", "fill", "alpha"]].assign(**asked)
        points["y"] = outliers["outliers"].to_numpy(float)
        Points.draw_group(translate(points.reset_index(drop=True), TRANSLATIONS), *where)
        p9.geom_boxplot.draw_group(data.assign(outliers=[[]] * len(data)), *where)


def annotate(geom: Any, x: Any = None, y: Any = None, **arguments: Any) -> Layer:
    """A layer from vectors instead of a data frame. R's `annotate()`.

    >>> from tidyreg.ggplot2 import ggplot, layer_data
    >>> note = annotate("text", x=[1, 2], y=3, label=["a", "b"])
    >>> layer_data(ggplot() + note)[["x", "y", "label"]]
       x  y label
    0  1  3     a
    1  2  3     b
    """
    places = {name: value for name, value in (("x", x), ("y", y)) if value is not None}
    for name in list(arguments):
        if name[0] in "xy" and name[1:] in ("min", "max", "end", "intercept"):
            places[name] = arguments.pop(name)
    vectors = {name: v for name, v in arguments.items() if isinstance(plain(v), list)}
    data = as_frame(places | {n: v for n, v in vectors.items() if not isinstance(v, tuple)})
    mapping = p9.aes(**{name: name for name in places})
    fixed = {"stat": "identity", "inherit_aes": False, "show_legend": False}
    return lookup("geom", geom)(mapping, data, **fixed | arguments).to_layer()


def mixin_for(stock: type) -> type:
    return Points if issubclass(stock, p9.geom_point) else Geom
