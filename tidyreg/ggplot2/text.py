"""Text on a plot, sized in millimetres and placed by `hjust` and `vjust` as in ggplot2."""

# ruff: noqa: RUF012 (plotnine declares defaults as plain class attributes)

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import offset_copy

from tidyreg.base.arguments import match_arg
from tidyreg.base.vectors import as_character, as_vector
from tidyreg.errors import ArgumentError
from tidyreg.ggplot2.geoms import LINEWIDTH_TO_SIZE, Geom
from tidyreg.ggplot2.plotmath import to_mathtext
from tidyreg.ggplot2.styles import POINTS_PER_LINEWIDTH, POINTS_PER_MM, each_distinct, to_family

_CAP_HEIGHT = 0.72  # As a share of the font size. R justifies by it, whatever the letters.
_SHARES = {
    "left": 0,
    "bottom": 0,
    "center": 0.5,
    "centre": 0.5,
    "middle": 0.5,
    "right": 1,
    "top": 1,
}
_FACES = ("plain", "bold", "italic", "bold.italic")
_TEXT_AES = {"size": 11 / POINTS_PER_MM, "ha": 0.5, "va": 0.5, "fontface": 1, "family": ""}


class _Label(Text):
    """Text that can give way to the earlier texts of its layer."""

    drawn: list[Any] | None = None
    first = False

    def draw(self, renderer: Any) -> None:
        if self.drawn is not None:
            if self.first:
                self.drawn.clear()
            if (box := self.get_window_extent(renderer)).count_overlaps(self.drawn):
                return
            self.drawn.append(box)
        super().draw(renderer)


def _text(row: Any, parse: bool = False, **properties: Any) -> _Label:
    """One row of a layer's data as text. Unless it is to be parsed, `$` and `\\` mean nothing."""
    face = row.fontface
    face = match_arg("fontface", face, _FACES) if isinstance(face, str) else _FACES[int(face) - 1]
    return _Label(
        row.x,
        row.y,
        to_mathtext(row.label) if parse else row.label,
        parse_math=parse,
        size=row.size * POINTS_PER_MM,
        color=row.color,
        family=to_family(row.family),
        weight="bold" if "bold" in face else "normal",
        style="italic" if "italic" in face else "normal",
        rotation_mode="anchor",
        **properties,
    )


def _shares(just: pd.Series, places: pd.Series, limits: tuple[float, float]) -> Any:
    """`hjust` or `vjust` as numbers. Inward text leans towards the middle of the panel."""

    def share(value: Any) -> float:
        if isinstance(value, str) and value not in (*_SHARES, "inward", "outward"):
            raise ArgumentError(f"hjust and vjust take a number or a side, not {value!r}.")
        return np.nan if value in ("inward", "outward") else _SHARES.get(value, value)

    inward = (np.sign(places - np.mean(limits)) + 1) / 2
    leaning = np.where(just == "outward", 1 - inward, inward)
    shares = each_distinct(just, share).astype(float)
    return np.where(np.isnan(shares), leaning, shares)


def _justify(text: Text, hjust: float, vjust: float, padding: float, ax: Any) -> None:
    """Put the point of the text that the two shares name on its x and y."""
    lines, font, size = (
        text.get_text().split("\n"),
        text.get_fontproperties(),
        float(text.get_fontsize()),
    )
    anchor = min(max(round(2 * hjust), 0), 2)
    across = padding * (1 - 2 * hjust)
    if hjust != anchor / 2:
        measure = text_to_path.get_text_width_height_descent
        width = max(measure(line, font, text.get_parse_math())[0] for line in lines)
        across += (anchor / 2 - hjust) * width
    height = size * (_CAP_HEIGHT + (len(lines) - 1) * 1.2)
    up = padding * (1 - 2 * vjust) - vjust * height
    shift = complex(across, up) * np.exp(1j * np.radians(text.get_rotation()))
    text.set(ha=("left", "center", "right")[anchor], va="baseline")
    text.set_transform(offset_copy(ax.transData, ax.figure, shift.real, shift.imag, "points"))


def _with_text_labels(data: pd.DataFrame) -> pd.DataFrame:
    return data.assign(label=as_character(as_vector(data["label"], "label")))


class geom_text(Geom, p9.geom_text):
    """Text at `x` and `y`. It takes `nudge_x`, `nudge_y`, `check_overlap` and `parse`."""

    DEFAULT_AES = {"alpha": 1, "angle": 0, "color": "black", "lineheight": 1.2}
    DEFAULT_PARAMS = {"stat": "identity", "position": "identity", "na_rm": False}
    R_AES = _TEXT_AES
    R_PARAMS = {"parse": False, "nudge_x": 0, "nudge_y": 0, "check_overlap": False}

    def setup_data(self, data: pd.DataFrame) -> pd.DataFrame:
        return data

    def draw_panel(self, data: Any, panel_params: Any, coord: Any, ax: Any) -> None:
        data = _with_text_labels(coord.transform(data, panel_params))
        data["ha"] = _shares(data["ha"], data["x"], panel_params.x.range)
        data["va"] = _shares(data["va"], data["y"], panel_params.y.range)
        drawn: list[Any] | None = [] if self.params["check_overlap"] else None
        for number, row in enumerate(data.itertuples()):
            text = _text(row, self.params["parse"], rotation=row.angle, alpha=row.alpha)
            text.set(linespacing=row.lineheight, zorder=self.params["zorder"])
            text.drawn, text.first = drawn, number == 0
            _justify(text, row.ha, row.va, self.add_box(text, row), ax)
            ax.add_artist(text)

    def add_box(self, text: Text, row: Any) -> float:
        """Returns the room, in points, that the box takes on each side."""
        return 0

    def draw_key(self, key: pd.DataFrame, area: Any, layer: Any) -> Any:
        (row,) = key.assign(x=area.width / 2, y=area.height / 2, label="a").itertuples()
        self.add_box(text := _text(row, ha="center", va="center"), row)
        area.add_artist(text)
        return area


def _add_box(text: Text, row: Any, linewidth: float) -> float:
    padding = 0.25
    text.set_bbox(
        {
            "boxstyle": f"round,pad={padding},rounding_size=0.18",
            "facecolor": row.fill if row.fill == "none" else (row.fill, row.alpha),
            "edgecolor": row.color,
            "linewidth": linewidth * POINTS_PER_LINEWIDTH,
        }
    )
    return padding * row.size * POINTS_PER_MM


class geom_label(geom_text):
    """Like `geom_text`, on a box whose border is `linewidth` wide."""

    R_AES = _TEXT_AES | {"fill": "white", "linewidth": 0.25}

    def add_box(self, text: Text, row: Any) -> float:
        text.set_alpha(None)
        return _add_box(text, row, row.linewidth)


class geom_labelsmooth(Geom, p9.geom_line):
    """A smooth with its `label` written on it, as in the R package geomtextpath.

    `hjust` is how far along the curve the label sits, `size` is the size of its text and `fill`
    the colour of its box. There is no band. `stat_smooth` lists the other arguments.
    """

    REQUIRED_AES = {"x", "y", "label"}
    R_AES = {
        **{name: _TEXT_AES[name] for name in ("size", "ha", "fontface", "family")},
        "fill": "white",
        "linewidth": 0.5,
    }
    R_PARAMS = {"stat": "smooth", "boxlinewidth": None}

    def draw_panel(self, data: Any, panel_params: Any, coord: Any, ax: Any) -> None:
        lines = data.assign(size=data["linewidth"] * LINEWIDTH_TO_SIZE)
        super().draw_panel(lines, panel_params, coord, ax)
        spans = np.ptp([panel_params.x.range, panel_params.y.range], axis=1)
        for _, curve in _with_text_labels(coord.transform(data, panel_params)).groupby("group"):
            (row,) = curve.head(1).itertuples()
            x, y, angle = _along(curve[["x", "y"]].dropna().to_numpy(), spans, row.ha)
            side = "left" if row.ha < 0.1 else "right" if row.ha > 0.9 else "center"
            text = _text(row._replace(x=x, y=y), rotation=angle, transform_rotates_text=True)
            text.set(ha=side, va="center", zorder=self.params["zorder"] + 0.5)
            border = self.params["boxlinewidth"]
            _add_box(text, row, row.linewidth if border is None else border)
            ax.add_artist(text).set_clip_on(False)

    def draw_key(self, key: pd.DataFrame, area: Any, layer: Any) -> Any:
        return super().draw_key(key.assign(size=key["linewidth"] * LINEWIDTH_TO_SIZE), area, layer)


def _along(points: Any, spans: Any, share: float) -> tuple[float, float, float]:
    """The point that lies that share of the way along a curve, and the curve's angle there."""
    steps = np.hypot(*(np.diff(points, axis=0) / spans).T)
    travelled = np.append(0, steps.cumsum()) / steps.sum()
    x, y = (np.interp(share + np.array([-0.05, 0, 0.05]), travelled, axis) for axis in points.T)
    angle = np.degrees(np.arctan2(y[2] - y[0], x[2] - x[0]))
    return x[1], y[1], (angle + 90) % 180 - 90
