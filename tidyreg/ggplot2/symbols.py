"""R's plotting symbols (`pch` or `shape`), drawn at R's sizes."""

from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, IdentityTransform

from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, suggestion
from tidyreg.ggplot2.styles import POINTS_PER_MM

_RADIUS = 0.375  # Of a circle, as a share of the font size.
# matplotlib stamps one cached image when all points look alike. That is far quicker but moves each
# to a whole pixel, which would show among few points.
_CLEAR = [(0.0, 0.0, 0.0, 0.0)]  # With "none", matplotlib would not stamp equal points quickly.
_STAMP_FROM = 2000

Paint = Literal["open", "solid", "rimmed", "filled"]


class Symbol(NamedTuple):
    """`paint`: outline only; colour inside; colour inside and out; fill inside and colour out."""

    name: str
    outline: Path
    paint: Paint
    marker: str


def _polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def _scaled(path: Path, x: float, y: float | None = None) -> Path:
    return path.transformed(Affine2D().scale(x, y))


_both = Path.make_compound_path
_CIRCLE = Path.unit_circle()
_SQUARE = _polygon((-1, -1), (1, -1), (1, 1), (-1, 1))
_DIAMOND = _polygon((-1, 0), (0, -1), (1, 0), (0, 1))
_UP = _scaled(
    _polygon((0, 1), (-(0.75**0.5), -0.5), (0.75**0.5, -0.5)), (np.pi / 0.75 / 3**0.5) ** 0.5
)
_DOWN = _scaled(_UP, 1, -1)
_PLUS = _both(Path([(-1, 0), (1, 0)]), Path([(0, -1), (0, 1)]))
_CROSS = _both(Path([(-1, -1), (1, 1)]), Path([(-1, 1), (1, -1)]))

SYMBOLS = (
    Symbol("square open", _SQUARE, "open", "s"),
    Symbol("circle open", _CIRCLE, "open", "o"),
    Symbol("triangle open", _UP, "open", "^"),
    Symbol("plus", _scaled(_PLUS, 2**0.5), "open", "+"),
    Symbol("cross", _CROSS, "open", "x"),
    Symbol("diamond open", _scaled(_DIAMOND, 2**0.5), "open", "D"),
    Symbol("triangle down open", _DOWN, "open", "v"),
    Symbol("square cross", _both(_SQUARE, _CROSS), "open", "X"),
    Symbol("asterisk", _both(_scaled(_PLUS, 2**0.5), _CROSS), "open", "*"),
    Symbol("diamond plus", _scaled(_both(_DIAMOND, _PLUS), 2**0.5), "open", "d"),
    Symbol("circle plus", _both(_CIRCLE, _PLUS), "open", "P"),
    Symbol("star", _both(_UP, _DOWN), "open", "h"),
    Symbol("square plus", _both(_SQUARE, _PLUS), "open", "p"),
    Symbol("circle cross", _both(_CIRCLE, _CROSS), "open", "8"),
    Symbol("square triangle", _both(_SQUARE, _polygon((0, 1), (-1, -1), (1, -1))), "open", "<"),
    Symbol("square", _SQUARE, "solid", "s"),
    Symbol("circle small", _CIRCLE, "solid", "o"),
    Symbol("triangle", _UP, "solid", "^"),
    Symbol("diamond", _DIAMOND, "solid", "D"),
    Symbol("circle", _CIRCLE, "rimmed", "o"),
    Symbol("bullet", _scaled(_CIRCLE, 2 / 3), "rimmed", "."),
    Symbol("circle filled", _CIRCLE, "filled", "o"),
    Symbol("square filled", _scaled(_SQUARE, (np.pi / 4) ** 0.5), "filled", "s"),
    Symbol("diamond filled", _scaled(_DIAMOND, (np.pi / 2) ** 0.5), "filled", "D"),
    Symbol("triangle filled", _UP, "filled", "^"),
    Symbol("triangle down filled", _DOWN, "filled", "v"),
)
_BY_NAME = {symbol.name: symbol for symbol in SYMBOLS}
_BY_NAME["."] = Symbol(".", _scaled(_SQUARE, 0.2), "solid", ".")


@cache
def to_symbol(shape: Any) -> Symbol:
    """The symbol for a number, a name or a single character, which stands for itself."""
    if shape in _BY_NAME:
        return _BY_NAME[shape]
    if not isinstance(shape, str) and shape in range(len(SYMBOLS)):
        return SYMBOLS[int(shape)]
    character = chr(int(shape)) if shape in range(33, 127) else shape
    if isinstance(character, str) and len(character.strip()) == 1:
        glyph = TextPath((0, 0), character.replace("$", r"\$"), size=1 / _RADIUS)
        centre = glyph.get_extents().get_points().mean(axis=0)
        return Symbol(character, glyph.transformed(Affine2D().translate(*-centre)), "solid", "o")
    advice = suggestion(str(shape), _BY_NAME) or " Use 0 to 25, a name or a single character."
    raise ArgumentError(f"Unknown shape {shape!r}.{advice}")


def nearest_marker(shape: Any) -> Any:
    """For plotnine's own geoms: the matplotlib marker most like one of R's numbered symbols."""
    return SYMBOLS[int(shape)].marker if shape in range(len(SYMBOLS)) else shape


def point_artists(data: pd.DataFrame, transform: Any) -> list[PathCollection]:
    """The points of a layer whose colours are already hex codes, one collection for each shape."""
    artists = []
    for shape, points in data.groupby("shape", sort=False):
        symbol = to_symbol(shape)
        looks = points[["color", "fill", "alpha", "size", "stroke"]]
        if len(points) >= _STAMP_FROM and (looks.nunique(dropna=False) == 1).all():
            looks = looks.head(1)
        colour = _rgba(looks["color"], looks["alpha"])
        inside = {"open": _CLEAR, "filled": _rgba(looks["fill"], looks["alpha"])}
        half_stroke = looks["stroke"].to_numpy(float) * 96 / 25.4 / 2
        font_size = looks["size"].to_numpy(float) * POINTS_PER_MM + half_stroke
        radius, rim, paint = _RADIUS * font_size, half_stroke * 72 / 96, symbol.paint
        if symbol is SYMBOLS[19] and (colour[:, 3] == 1).all():  # The same look at half the cost.
            radius, paint = radius + rim / 2, "solid"
        artist = PathCollection(
            [symbol.outline],
            sizes=radius**2,
            offsets=points[["x", "y"]].to_numpy(float),
            offset_transform=transform,
            transform=IdentityTransform(),
            facecolors=inside.get(paint, colour),
            edgecolors=_CLEAR if paint == "solid" else colour,
            linewidths=0 if paint == "solid" else _once_if_equal(rim),
            snap=False,
        )
        artists.append(artist)
    return artists


def _once_if_equal(values: Floats) -> Floats:
    """matplotlib goes through line widths one by one in Python."""
    return values[:1] if (values == values[0]).all() else values


def _rgba(colours: pd.Series, alpha: pd.Series) -> Floats:
    codes, distinct = pd.factorize(colours)
    rgba = to_rgba_array(list(distinct))[codes]
    rgba[:, 3] *= alpha.to_numpy(float)
    return rgba
