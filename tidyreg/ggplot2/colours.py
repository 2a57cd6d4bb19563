"""R's colours: its names, its numbered palette and its gradients."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import is_color_like, to_hex, to_rgba_array

from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, suggestion

PALETTE = ("#000000", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")
"""The colours that R calls 1 to 8."""

# Linear sRGB to CIE XYZ relative to the D65 white, and the cube roots of that to CIE Lab.
_TO_XYZ = np.array(
    [
        [0.4124564, 0.3575761, 0.1804375],
        [0.2126729, 0.7151522, 0.0721750],
        [0.0193339, 0.1191920, 0.9503041],
    ]
) / np.array([[0.95047], [1.0], [1.08883]])
_KNEE = 6 / 29


@cache
def _named() -> dict[str, str]:
    """What R's `col2rgb(colors())` gives."""
    lines = files(__package__).joinpath("colours.txt").read_text(encoding="ascii").splitlines()
    return dict(line.split() for line in lines)


def to_colour(value: Any) -> str:
    """An R colour (a name, a code, a palette number or NA) as a hex code, or "none".

    >>> to_colour("green"), to_colour("Grey 50"), to_colour(2), to_colour(None)
    ('#00FF00', '#7F7F7F', '#DF536B', 'none')
    """
    if isinstance(value, str):
        name = value.replace(" ", "").lower()
        if name in _named():
            return _named()[name]
        if name in ("transparent", "na", "none"):
            return "none"
        if name.isdecimal():
            return to_colour(int(name))
    elif pd.api.types.is_scalar(value) and pd.isna(value):
        return "none"
    elif isinstance(value, Real) and float(value) >= 0:
        return PALETTE[(int(float(value)) - 1) % len(PALETTE)] if float(value) >= 1 else "none"
    if is_color_like(value):
        code = to_hex(value, keep_alpha=True).upper()
        return code.removesuffix("FF")
    advice = suggestion(str(value), _named()) or " To colour by a column, put it inside aes()."
    raise ArgumentError(f"Unknown colour {value!r}.{advice}")


def gradient(colours: Sequence[Any], stops: Any = None) -> Callable[[Any], list[str]]:
    """The function from 0..1 to colours that blends these in Lab space, as ggplot2 does.

    >>> gradient(["#132B43", "#56B1F7"])([0, 0.5, 1])
    ['#132B43', '#336A98', '#56B1F7']
    """
    corners = _to_lab_axes(to_rgba_array([to_colour(colour) for colour in colours])[:, :3])
    even = np.linspace(0, 1, len(corners))

    def palette(shares: Any) -> list[str]:
        shares = np.asarray(shares, float)
        if stops is not None:
            shares = np.interp(shares, stops, np.linspace(0, 1, len(stops)), np.nan, np.nan)
        blend = np.column_stack([np.interp(np.nan_to_num(shares), even, c) for c in corners.T])
        packed = np.rint(_from_lab_axes(blend) * 255).astype(int) @ [65536, 256, 1]
        distinct, places = np.unique(packed, return_inverse=True)
        codes = np.array([f"#{code:06X}" for code in distinct])[places]
        return np.where(np.isnan(shares), "nan", codes).tolist()

    return palette


def _to_lab_axes(rgb: Floats) -> Floats:
    """L, a and b are linear in these three, so a straight line in one is straight in the other."""
    xyz = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92) @ _TO_XYZ.T
    return np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)


def _from_lab_axes(axes: Floats) -> Floats:
    xyz = np.where(axes > _KNEE, axes**3, 3 * _KNEE**2 * (axes - 4 / 29))
    rgb = np.clip(xyz @ np.linalg.inv(_TO_XYZ).T, 0, 1)
    return np.where(rgb > 0.0031308, 1.055 * rgb ** (1 / 2.4) - 0.055, 12.92 * rgb)
