"""Layers that run along the y axis, such as horizontal bars and box plots.

plotnine's stats and geoms work along x only, so such a layer is handed to them transposed.
"""

from typing import Any

import pandas as pd
import plotnine as p9
from plotnine.iapi import pos_scales

from tidyreg.errors import UnsupportedError

_X = "x xmin xmax xend xintercept xmin_final xmax_final xlower xmiddle xupper".split()
_Y = "y ymin ymax yend yintercept ymin_final ymax_final lower middle upper".split()
_OPPOSITE = dict(zip(_X + _Y, _Y + _X, strict=True))

_COUNTING = (p9.stat_bin, p9.stat_count, p9.stat_density, p9.stat_ecdf)
_SUMMARISING = (p9.stat_boxplot, p9.stat_ydensity)
_RANGES = (p9.geom_errorbar, p9.geom_linerange, p9.geom_pointrange, p9.geom_crossbar)


def runs_along_y(geom: Any, stat: Any, data: pd.DataFrame) -> bool:
    """ggplot2's guess at a layer's orientation from its aesthetics."""
    if isinstance(stat, _COUNTING):
        return "y" in data and "x" not in data
    if isinstance(stat, _SUMMARISING) and not {"x", "y"} <= set(data):
        return "x" in data
    if isinstance(stat, p9.stat_identity) and isinstance(geom, (*_RANGES, p9.geom_ribbon)):
        return "xmin" in data and "ymin" not in data
    ambiguous = not isinstance(stat, (*_SUMMARISING, p9.stat_summary))
    if (ambiguous and not isinstance(geom, p9.geom_bar)) or not {"x", "y"} <= set(data):
        return False
    x_discrete, y_discrete = (data[axis].dtype == "category" for axis in "xy")
    if x_discrete or y_discrete or not isinstance(stat, _SUMMARISING):
        return y_discrete and not x_discrete
    varies = data.groupby("group")[["x", "y"]].nunique().max() > 1
    return bool(varies["x"] and not varies["y"])


def opposite(name: str) -> str:
    return _OPPOSITE.get(name, name)


def transpose(data: pd.DataFrame) -> pd.DataFrame:
    return data.rename(columns=_OPPOSITE)


class TransposedLayout:
    """A plot's layout as a transposed layer sees it."""

    def __init__(self, layout: Any) -> None:
        self.layout = layout
        for scale in layout.panel_scales_x:  # So that the axis makes room for a box's outliers.
            scale.aesthetics = _X

    def get_scales(self, panel: int) -> pos_scales:
        scales = self.layout.get_scales(panel)
        return pos_scales(x=scales.y, y=scales.x)


def transposed_coord(coord: Any) -> Any:
    """The coordinates that put transposed data back where it belongs."""
    if not coord.is_linear:
        raise UnsupportedError("A horizontal layer cannot be drawn in coord_trans(). Use a scale.")
    return p9.coord_cartesian() if isinstance(coord, p9.coord_flip) else p9.coord_flip()
