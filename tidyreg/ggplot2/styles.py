"""R's line types and units as matplotlib's.

A layer's data holds R's values until the moment it is drawn, so `layer_data` shows what R shows.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.font_manager import fontManager

from tidyreg.errors import ArgumentError
from tidyreg.ggplot2.colours import to_colour

POINTS_PER_MM = 72.27 / 25.4
POINTS_PER_LINEWIDTH = POINTS_PER_MM * 72 / 96

# The lengths of dashes and gaps in line widths, in the order of R's numbers 0 to 6.
_LINETYPES = {
    "blank": "01",
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}
_MATPLOTLIB_LINETYPES = {"-": 1, "--": 2, ":": 3, "-.": 4, "dashdot": 4, "none": 0}
# For each of R's families: fonts that look like R's, and matplotlib's own for all other characters.
_FAMILIES = {
    "sans": (("Arial", "Liberation Sans"), "DejaVu Sans"),
    "serif": (("Times New Roman", "Liberation Serif"), "DejaVu Serif"),
    "mono": (("Courier New", "Liberation Mono"), "DejaVu Sans Mono"),
}
_FAMILY_SYNONYMS = {"": "sans", "Helvetica": "sans", "Times": "serif", "Courier": "mono"}


def to_linetype(value: Any) -> Any:
    """An R line type (a name, a number, or hex digits of dashes and gaps) as matplotlib's.

    >>> to_linetype(1), to_linetype("dashed"), to_linetype("F2")
    ('solid', (0, (4, 4)), (0, (15, 2)))
    """
    if isinstance(value, tuple):
        return value
    value = 0 if pd.isna(value) else _MATPLOTLIB_LINETYPES.get(value, value)
    if not isinstance(value, str) and value >= 0:
        value = list(_LINETYPES)[int(value) and (int(value) - 1) % 6 + 1]
    if value not in _LINETYPES and not re.fullmatch(r"([1-9A-Fa-f]{2}){1,4}", str(value)):
        known = ", ".join(_LINETYPES)
        raise ArgumentError(f"Unknown linetype {value!r}. Use 0 to 6, or one of: {known}.")
    lengths = _LINETYPES.get(value, value)
    return (0, tuple(int(digit, 16) for digit in lengths)) if lengths else "solid"


@cache
def _installed() -> set[str]:
    return {font.name for font in fontManager.ttflist}


def to_family(name: str) -> list[str]:
    """An R font family as matplotlib's list of fonts. As in R, an unknown one is sans."""
    if name not in _FAMILY_SYNONYMS and name in _installed():
        return [name, _FAMILIES["sans"][1]]
    alike, own = _FAMILIES.get(_FAMILY_SYNONYMS.get(name, name), _FAMILIES["sans"])
    return [*[font for font in alike if font in _installed()][:1], own]


def each_distinct(values: Any, convert: Callable[[Any], Any]) -> Any:
    """`convert` applied to every value, but computed once for each distinct one."""
    codes, distinct = pd.factorize(values, use_na_sentinel=False)
    return np.fromiter(map(convert, distinct), object, len(distinct))[codes]


TRANSLATIONS: dict[str, Callable[[Any], Any]] = {
    "color": to_colour,
    "fill": to_colour,
    "linetype": to_linetype,
}


def translate(data: pd.DataFrame, translations: dict[str, Callable[[Any], Any]]) -> pd.DataFrame:
    """The data with those of the columns that it has converted."""
    return data.assign(
        **{
            name: pd.Series(each_distinct(data[name], convert), data.index, object)
            for name, convert in translations.items()
            if name in data
        }
    )
