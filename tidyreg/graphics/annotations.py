"""Words on a plot: `text`, `title` and `legend`, as layers for `+`."""

from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.calls import Call
from tidyreg.base.vectors import as_character, as_vector, numeric, recycle
from tidyreg.errors import ArgumentError
from tidyreg.graphics.coordinates import is_table, layer_coordinates, places
from tidyreg.graphics.marks import Mark
from tidyreg.graphics.par import LINE, TITLES, graphical, style_vector

# The hjust and vjust of text below, to the left of, above and to the right of its point.
_SIDES = np.array([(0.5, 1), (1, 0.5), (0.5, 0), (0, 0.5)])
_CORNERS = {
    "bottomright": "lower right",
    "bottom": "lower center",
    "bottomleft": "lower left",
    "left": "center left",
    "topleft": "upper left",
    "top": "upper center",
    "topright": "upper right",
    "right": "center right",
    "center": "center",
}


def text(
    x: Any,
    y: Any = None,
    labels: Any = None,
    adj: Any = 0.5,
    pos: Any = None,
    offset: float = 0.5,
    *,
    xpd: bool = False,
    data: Any = None,
    subset: Any = None,
    **par: Any,
) -> list[Mark]:
    """R's `text`: `labels`, by default the numbers from 1, at points, as a layer.

    `adj` says which point of a label lies there, from 0 (left, bottom) to 1. Or `pos` puts it
    below (1), left (2), above (3) or right (4). It takes `col`, `cex`, `font` and `srt`.

    >>> mtcars = data("mtcars")
    >>> p = plot("mpg ~ wt", mtcars) + text(mtcars["wt"], mtcars["mpg"], mtcars.index, pos=3)
    """
    call = Call.capture("text", x=x, y=y)
    if not (y is None or isinstance(x, str) or is_table(x)):
        x, y = as_vector(x, "x"), as_vector(y, "y")
        x, y = (recycle(v, max(len(x), len(y))) if len(v) else v for v in (x, y))
    texts = None if labels is None else as_character(as_vector(labels, "labels"))
    given = par | {"labels": texts, "pos": pos}
    at, style = layer_coordinates(
        call, x, y, data, subset, given, "col", "cex", "font", "srt", "labels", "pos"
    )
    if (texts := style.pop("labels", None)) is None:
        texts = as_character(np.arange(1, len(at.x) + 1))
    if pos is None:
        just = np.append(numeric(adj, "adj"), 0.5)[None, :2]
    elif np.isin(sides := numeric(style.pop("pos"), "pos"), (1, 2, 3, 4)).all():
        just = _SIDES[sides.astype(int) - 1]
    else:
        raise ArgumentError(f"pos must hold 1, 2, 3 or 4; not {pos!r}.")
    columns = {"x": at.x, "y": at.y, "label": texts, "ha": just[:, 0], "va": just[:, 1]}
    return [Mark("text", columns, style, {"offset": 0 if pos is None else offset, "xpd": xpd})]


def title(main: Any = None, sub: Any = None, xlab: Any = None, ylab: Any = None, **par: Any) -> Any:
    """R's `title`: set a plot's titles with `+`.

    >>> p = plot(data("cars")) + title("Stopping distances", xlab="Speed (mph)")
    """
    from tidyreg.graphics.canvas import titles

    texts = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab}
    return titles(graphical("title", texts | par, *TITLES))


def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    *,
    title: str | None = None,
    bty: str = "o",
    bg: Any = "white",
    pt_bg: Any = None,
    text_col: Any = "black",
    horiz: bool = False,
    inset: Any = 0,
    **par: Any,
) -> list[Mark]:
    """R's `legend`: a box of keys at a corner such as "topleft", or hung from `x` and `y`.

    Each text of `legend` gets a line (`lty`, `lwd`), a symbol (`pch`) or a box (`fill`), in `col`.

    >>> iris = data("iris")
    >>> p = plot("Petal.Length ~ Sepal.Length", iris, col=iris["Species"])
    >>> p += legend("topleft", levels(iris["Species"]), col=[1, 2, 3], pch=1)
    """
    style = graphical("legend", par, *LINE, "pch", "cex")
    if pt_bg is not None:
        style["bg"] = style_vector(pt_bg, "pt_bg")
    if legend is None and isinstance(x, str):
        y, legend = None, y
    if legend is None or isinstance(x, str) != (y is None):
        raise ArgumentError('legend() needs a place and texts, as legend("top", ["a", "b"]).')
    at = {"label": as_character(as_vector(legend, "legend")).fillna("NA")}
    settings = {
        "title": title,
        "boxed": match_arg("bty", bty, ("o", "n")) == "o",
        "background": bg,
        "horizontal": horiz,
        "inset": numeric(inset, "inset"),
        "swatches": None if fill is None else list(style_vector(fill, "fill")),
        "inks": list(style_vector(text_col, "text_col")),
    }
    if isinstance(x, str):
        settings["corner"] = _CORNERS[match_arg("x", x, list(_CORNERS))]
    else:
        at |= {"x": places(x, "x")[:1], "y": places(y, "y")[:1]}
    return [Mark("key", at, style, settings)]
