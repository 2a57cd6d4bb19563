"""A ggplot that looks and behaves like a plot of base graphics."""

import textwrap
from typing import Any, Self

import plotnine as p9
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from tidyreg import ggplot2 as gg
from tidyreg.base.arguments import match_arg
from tidyreg.base.sequences import one_number
from tidyreg.errors import ArgumentError
from tidyreg.ggplot2.registry import lookup
from tidyreg.ggplot2.styles import to_family
from tidyreg.graphics.axes import Axis
from tidyreg.graphics.marks import Mark
from tidyreg.graphics.par import Par, text_of
from tidyreg.graphics.translation import FONT_SIZE, to_frame

_LABELS = {"main": "title", "sub": "caption", "xlab": "x", "ylab": "y"}
# Each title's theme element, and whether it runs up the page.
_ELEMENTS = {
    "title": ("plot_title", False),
    "subtitle": ("plot_subtitle", False),
    "caption": ("plot_caption", False),
    "x": ("axis_title_x", False),
    "y": ("axis_title_y", True),
}
_BESIDE_PANEL = 70  # About how many points an axis and the margins take from a plot's side.


class Canvas(gg.ggplot):
    """Its data and mapping are those of its first mark, so ggplot2's layers can be added too."""

    axes: tuple[Axis, ...] = ()
    as_layer: list[Mark] | None = None
    """What it stands for on the right of a `+`, where `curve()` is a layer and not a plot."""
    caption_is_call = False
    """Whether the caption is a fit's call, which is left out on a page of several plots."""

    def __init__(self, marks: list[Mark]) -> None:
        data = to_frame(marks[0])
        super().__init__(data, p9.aes(**{side: side for side in "xy" if side in data}))
        self += marks

    def framed(self, x: Axis, y: Axis, par: Par) -> Self:
        """Fix the axes, so that no later layer stretches them."""
        self.axes = x, y
        self += [_scale("x", x), _scale("y", y), gg.coord_cartesian(x.span, y.span, expand=False)]
        return self.styled({"xlab": x.title, "ylab": y.title} | par)

    def styled(self, par: Par) -> Self:
        self += [_base_theme(par), *titles(par)]
        return self

    def __add__(self, rhs: Any) -> Any:
        return super().__add__(getattr(rhs, "as_layer", None) or rhs)

    def __iadd__(self, other: Any) -> Any:
        self.as_layer = None
        return super().__iadd__(getattr(other, "as_layer", None) or other)

    def draw(self, *, show: bool = False) -> Figure:
        self._fit_text()
        return super().draw(show=show)

    def _fit_text(self) -> None:
        """Wrap the titles, and turn, shrink or thin the labels of ticks, to suit the size."""
        share = self._gridspec.bbox_relative.size if hasattr(self, "_gridspec") else (1, 1)
        width, height = (
            72 * inches * part - _BESIDE_PANEL
            for inches, part in zip(self.theme.getp("figure_size"), share, strict=True)
        )
        for name, (element, upright) in _ELEMENTS.items():
            if text := self.labels.get(name, ""):
                font = self._font(element)
                lines = (
                    _wrap(line, font, height if upright else width) for line in text.split("\n")
                )
                setattr(self.labels, name, "\n".join(lines))
        for side, axis, room in zip("xy", self.axes, (width, height), strict=False):
            if axis.labels:
                self._fit_names(f"axis_text_{side}", axis.labels, max(room, 1) / len(axis.labels))
            elif side == "x":
                self._thin_numbers(self.scales.get_scales("x"), room)

    def _thin_numbers(self, scale: Any, room: float) -> None:
        if isinstance(scale.breaks, list) and len(scale.breaks) > 3 and callable(scale.labels):
            font = self._font("axis_text_x")
            if sum(_width(text, font) + 10 for text in scale.labels(scale.breaks)) > room:
                scale.breaks = scale.breaks[::2]

    def _fit_names(self, element: str, names: list[str], room: float) -> None:
        font = self._font(element)
        look = {"size": max(room, 3)} if room < font.get_size() else {}
        is_level = element == "axis_text_x" and not self.theme.getp((element, "rotation"))
        if is_level and max(_width(name, font) for name in names) > room:
            upright = room < 1.6 * font.get_size()
            look |= {"angle": 90} if upright else {"angle": 45, "hjust": 1}
        if look:
            self.theme += gg.theme(**{element: gg.element_text(**look)})

    def _font(self, element: str) -> FontProperties:
        size, weight = (self.theme.getp((element, name)) for name in ("size", "weight"))
        return FontProperties(family=to_family("sans"), size=size or FONT_SIZE, weight=weight)

    def _draw_breaks_and_labels(self) -> None:
        super()._draw_breaks_and_labels()
        for axis, drawn in zip(self.axes, (self.axs[0].xaxis, self.axs[0].yaxis), strict=False):
            drawn.set_inverted(axis.is_reversed)


def _width(text: str, font: FontProperties) -> float:
    return text_to_path.get_text_width_height_descent(text.replace("\n", " "), font, False)[0]


def _wrap(line: str, font: FontProperties, room: float) -> str:
    needed = _width(line, font) if line else 0
    return line if needed <= room else textwrap.fill(line, max(int(len(line) * room / needed), 12))


def _scale(side: str, axis: Axis) -> Any:
    ticks, labels = axis.marked()
    scale = lookup("scale", f"{side}_log10" if axis.log else f"{side}_continuous")
    return scale(breaks=ticks, minor_breaks=[], labels=True if labels is None else labels)


def _base_theme(par: Par) -> p9.theme:
    if (las := par.get("las", 1)) not in (0, 1, 2, 3):
        raise ArgumentError(f"las must be 0, 1, 2 or 3; not {las!r}.")
    boxed = match_arg("bty", par.get("bty", "o"), ("o", "l", "n")) == "o"
    size = 0.9 * FONT_SIZE * one_number(par.get("cex_axis", 1), "cex_axis")
    line = {"colour": "black", "linewidth": 0.35}
    return p9.theme_bw(FONT_SIZE) + gg.theme(
        panel_grid=p9.element_blank(),
        panel_border=gg.element_rect(**line) if boxed else p9.element_blank(),
        axis_line=p9.element_blank() if boxed else gg.element_line(**line),
        axis_ticks_major=gg.element_line(**line),
        axis_ticks_length_major=4,
        axis_text=gg.element_text(colour="black", size=size),
        axis_text_x=gg.element_text(angle=90 * (las >= 2)),
        axis_text_y=gg.element_text(angle=90 * (las in (0, 3))),
        axis_title_x=gg.element_text(margin=gg.margin(t=6), ma="center"),
        axis_title_y=gg.element_text(margin=gg.margin(r=6), ma="center"),
        plot_title=_centred(1.15, face="bold", margin=gg.margin(b=6)),
        plot_subtitle=_centred(0.9, margin=gg.margin(b=6)),
        plot_caption=_centred(0.9, margin=gg.margin(t=4)),
        plot_margin=0.015,
    )


def _centred(scale: float, **rest: Any) -> p9.element_text:
    return gg.element_text(ha="center", ma="center", size=scale * FONT_SIZE, **rest)


def titles(par: Par) -> list[Any]:
    """What sets the titles that the parameters name, and their sizes and colour."""
    texts = {label: text_of(par[name], name) for name, label in _LABELS.items() if name in par}
    parts: list[Any] = [gg.labs(**texts)]
    for name, element in (("cex_main", "plot_title"), ("cex_lab", "axis_title")):
        if name in par:
            scaled = gg.element_text(size=FONT_SIZE * one_number(par[name], name))
            parts.append(gg.theme(**{element: scaled}))
    if "col_main" in par:
        parts.append(gg.theme(plot_title=gg.element_text(colour=par["col_main"])))
    return parts
