"""Theme elements in R's colours and units."""

from collections import UserList
from copy import deepcopy
from inspect import signature
from numbers import Real
from typing import Any, cast

import numpy as np
import plotnine as p9
from plotnine.options import get_option
from plotnine.themes.elements.margin import margin as Margin
from plotnine.themes.themeable import Themeables, themeable

from tidyreg.base.arguments import match_arg
from tidyreg.ggplot2.registry import check_arguments, plain
from tidyreg.ggplot2.styles import POINTS_PER_LINEWIDTH, TRANSLATIONS, to_family

_POINTS = {"pt": 1, "points": 1, "mm": 72 / 25.4, "cm": 72 / 2.54, "inches": 72, "lines": 13.2}
# plotnine measures these as shares of the figure's width, and all other lengths in points.
_SHARES = ("plot_margin", "panel_spacing", "legend_box_spacing")
_R_TEXT = ("colour", "face", "hjust", "vjust", "angle", "lineheight", "alpha")
_PLACES = {"ha": ("left", "center", "right"), "va": ("bottom", "center", "top")}
_SLIDING = {("plot_title", "ha"), ("axis_title_x", "ha"), ("axis_title_y", "va")}
_SIDES = ("top", "right", "bottom", "left")


class rel(float):
    """A text size relative to that of the parent element. R's `rel()`."""


class _Length(float):
    """A length in points."""


def unit(x: Any, units: str) -> Any:
    """One length or several in "pt", "mm", "cm", "in" or "lines". R's `unit()`.

    >>> unit(0.5, "in")
    36.0
    """
    points = np.multiply(x, _POINTS[match_arg("units", units, list(_POINTS))])
    return [_Length(length) for length in points] if points.ndim else _Length(points)


_unit = unit


def margin(t: float = 0, r: float = 0, b: float = 0, l: float = 0, unit: str = "pt") -> Margin:  # noqa: E741
    """Room at the top, right, bottom and left of a text or a plot. R's `margin()`."""
    return Margin(*_unit([t, r, b, l], unit))


def arrow(
    angle: float = 30, length: Any = 0.25, ends: str = "last", type: str = "open"
) -> p9.arrow:
    """A line's arrowhead, whose `length` is a `unit()` or in inches. R's `arrow()`."""
    inches = length / 72 if isinstance(length, _Length) else length
    ends = match_arg("ends", ends, ("last", "first", "both"))
    return p9.arrow(
        angle, inches, cast(Any, ends), cast(Any, match_arg("type", type, ("open", "closed")))
    )


def _styles(arguments: dict[str, Any], size_is_linewidth: bool) -> dict[str, Any]:
    # plotnine would deal a plain list of two fonts out among two labels.
    converters = TRANSLATIONS | {"family": lambda name: UserList(to_family(name))}
    named = {name.replace("colour", "color"): value for name, value in arguments.items()}
    if size_is_linewidth and (width := named.pop("linewidth", named.get("size"))) is not None:
        named["size"] = width * POINTS_PER_LINEWIDTH or 1e-9  # plotnine skips a width of 0.
    return {k: converters[k](v) if k in converters else v for k, v in named.items()}


class _Text(p9.element_text):
    """Keeps `hjust` and `vjust` as numbers until `theme` knows which text they are for."""

    def _translate_hjust(self, just: float) -> Any:
        return just

    _translate_vjust = _translate_hjust

    def placed(self, name: str) -> "_Text":
        """A title can lie anywhere along its side. Other text takes the nearest of three places."""
        element = deepcopy(self)
        found = element.properties
        upright = found.get("rotation", 90 if name == "axis_title_y" else 0) == 90
        if upright and isinstance(found.get("ha"), Real):  # hjust runs along the text.
            found["va"] = found.pop("ha")
        for key, words in _PLACES.items():
            if isinstance(share := found.get(key), Real) and (name, key) not in _SLIDING:
                found[key] = words[min(max(round(2 * float(share)), 0), 2)]
        return element


def element_text(**arguments: Any) -> p9.element_text:
    """`size`, `face`, `family`, `colour`, `hjust`, `vjust`, `angle` and `margin` of a text."""
    check_arguments("element_text", arguments, [*_R_TEXT, *signature(p9.element_text).parameters])
    return _Text(**_styles(arguments, size_is_linewidth=False))


def element_line(colour: Any = ..., **arguments: Any) -> p9.element_line:
    """`colour`, `linewidth` and `linetype` of a line."""
    first = {} if colour is ... else {"colour": colour}
    return p9.element_line(**_styles(first | arguments, size_is_linewidth=True))


def element_rect(fill: Any = ..., **arguments: Any) -> p9.element_rect:
    """`fill`, and `colour`, `linewidth` and `linetype` of the border, of a background."""
    first = {} if fill is ... else {"fill": fill}
    return p9.element_rect(**_styles(first | arguments, size_is_linewidth=True))


class theme(p9.theme):
    """Change parts of a plot's look. R's `theme()`, with `_` for `.` in the names."""

    def __init__(self, **elements: Any) -> None:
        check_arguments("theme", elements, [*themeable.registry(), "complete"])
        if isinstance(around := elements.get("plot_margin"), Margin | list):
            sides = around if isinstance(around, list) else (around.t, around.r, around.b, around.l)
            elements |= {f"plot_margin_{k}": v for k, v in zip(_SIDES, sides, strict=True)}
            del elements["plot_margin"]
        if isinstance(both := elements.get("axis_title"), _Text) and "ha" in both.properties:
            elements.setdefault("axis_title_y", _Text(ha=both.properties["ha"]))
        super().__init__(**{name: _setting(name, value) for name, value in elements.items()})

    def __radd__(self, other: Any) -> Any:
        if self.complete or isinstance(other, p9.theme):
            return super().__radd__(other)
        other.theme = self.applied_to(other.theme)
        return other

    def applied_to(self, base: p9.theme) -> p9.theme:
        """As in R, the more particular element wins, so the general ones go first."""
        result = deepcopy(base)
        elements = deepcopy(dict(self.themeables.items()))
        for name in sorted(elements, key=lambda name: -len(type(elements[name]).mro())):
            found = elements[name]._properties
            if isinstance(size := found.get("size"), rel):
                parent = name[:-2] if name.endswith(("_x", "_y")) else "text"
                found["size"] = size * result.getp((parent, "size"))
            if name == "text" and "size" in found and result.getp(("text", "size")):
                _scale_text(result, found["size"] / result.getp(("text", "size")))
            if name == "text" and found and name in result.T and not result.T.is_blank(name):
                # plotnine would force these on every text, and bring back the blank ones.
                result.T[name].merge(elements[name])
            else:
                result.T.update(Themeables({name: elements[name]}))
        return result


def _scale_text(chosen: p9.theme, factor: float) -> None:
    for element in chosen.T.values():
        if isinstance(element.theme_element, p9.element_text) and "size" in element._properties:
            element._properties["size"] *= factor


def _setting(name: str, value: Any) -> Any:
    if isinstance(value, _Text):
        return value.placed(name)
    if isinstance(value, _Length) and name.startswith(_SHARES):
        return value / 72 / get_option("figure_size")[0]
    return tuple(values) if isinstance(values := plain(value), list) else value


def theme_update(**elements: Any) -> None:
    """Change the theme that new plots start with. R's `theme_update()`."""
    p9.theme_set(theme(**elements).applied_to(p9.theme_get()))


def with_r_defaults(chosen: p9.theme) -> p9.theme:
    """The theme with R's font and a title at the left, where it says nothing else."""
    changes = {}
    if chosen.getp(("plot_title", "ha")) is None and not chosen.T.is_blank("plot_title"):
        changes["plot_title"] = p9.element_text(ha="left")
    if not chosen.T.is_blank("axis_title_y"):  # plotnine would let any other run off the page.
        changes["axis_title_y"] = p9.element_text(ha="left")
    if chosen.getp(("text", "family")) == get_option("base_family"):
        changes["text"] = element_text(family="sans")
    return theme(**changes).applied_to(chosen)
