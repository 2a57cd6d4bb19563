"""The box of keys that `legend()` draws inside the panel."""

# ruff: noqa: RUF012 (plotnine declares defaults as plain class attributes)

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredOffsetbox, DrawingArea, HPacker, TextArea, VPacker
from matplotlib.patches import Rectangle

from tidyreg.ggplot2.colours import to_colour
from tidyreg.ggplot2.geoms import Geom
from tidyreg.ggplot2.styles import POINTS_PER_LINEWIDTH, to_family, to_linetype
from tidyreg.ggplot2.symbols import point_artists

_BLANK = to_linetype(0)


class Key(Geom, p9.geom_point):
    """A row for each `label`: its `swatch` of colour, its line and its symbol, then its text.

    The box stands at `corner`, or hangs from `x` and `y` if they are mapped.
    """

    REQUIRED_AES = {"label"}
    NON_MISSING_AES: set[str] = set()
    R_AES = {"linetype": 0, "linewidth": 0.5, "x": np.nan, "y": np.nan}
    R_PARAMS = {
        "corner": "upper left",
        "inset": 0,
        "swatches": None,
        "title": None,
        "boxed": True,
        "background": "white",
        "horizontal": False,
        "text_size": 11,
        "inks": ("black",),
    }

    def draw_panel(self, data: Any, panel_params: Any, coord: Any, ax: Any) -> None:
        params, size = self.params, self.params["text_size"]
        has_lines = any(linetype != _BLANK for linetype in data["linetype"])
        rows: list[Any] = [self._row(data, number, has_lines) for number in range(len(data))]
        if params["horizontal"]:
            box: Any = HPacker(children=rows, align="center", sep=size)
        else:
            box = VPacker(children=rows, align="left", sep=size / 4)
        if params["title"] is not None:
            box = VPacker(children=[self._text(params["title"], 0), box], align="center", sep=4)
        (x, y), inset = data[["x", "y"]].iloc[0], params["inset"]
        across, up = np.resize(inset, 2)
        anchored = AnchoredOffsetbox(
            params["corner"],
            child=box,
            pad=0.45,
            borderpad=0,
            frameon=params["boxed"],
            bbox_to_anchor=(across, up, 1 - 2 * across, 1 - 2 * up) if np.isnan(x) else (x, y),
            bbox_transform=ax.transAxes if np.isnan(x) else ax.transData,
            zorder=params["zorder"],
        )
        anchored.patch.set(facecolor=to_colour(params["background"]), linewidth=0.75)
        ax.add_artist(anchored).set_in_layout(False)

    def _text(self, text: str, number: int) -> TextArea:
        colours = self.params["inks"]
        font = {"size": self.params["text_size"], "family": to_family("sans"), "parse_math": False}
        return TextArea(text, textprops=font | {"color": to_colour(colours[number % len(colours)])})

    def _row(self, data: pd.DataFrame, number: int, has_lines: bool) -> HPacker:
        row, size = data.iloc[number], self.params["text_size"]
        parts: list[Any] = []
        if swatches := self.params["swatches"]:
            fill = to_colour(swatches[number % len(swatches)])
            parts.append(DrawingArea(0.8 * size, 0.6 * size))
            parts[0].add_artist(Rectangle((0, 0), 0.8 * size, 0.6 * size, fc=fill, ec="k", lw=0.75))
        if has_lines or data["shape"].notna().any():
            width = size * (2 if has_lines else 0.8)
            parts.append(area := DrawingArea(width, size))
            if row["linetype"] != _BLANK:
                look = {"ls": row["linetype"], "lw": row["linewidth"] * POINTS_PER_LINEWIDTH}
                area.add_artist(Line2D([0, width], [size / 2] * 2, color=row["color"], **look))
            centred = data.iloc[[number]].assign(x=width / 2, y=size / 2)
            for symbol in point_artists(centred, area.get_transform()):
                area.add_artist(symbol)
        parts.append(self._text(row["label"], number))
        return HPacker(children=parts, align="center", sep=size / 2)
