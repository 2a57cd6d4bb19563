"""`plot` of a fit."""

import textwrap
from typing import Any

import numpy as np

from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import as_character, as_vector, numeric
from tidyreg.errors import ArgumentError, warn
from tidyreg.graphics.pages import one_or_page
from tidyreg.graphics.panels import Diagnostics
from tidyreg.graphics.par import FIGURE, POINT, graphical, text_of
from tidyreg.graphics.residuals import Residuals

_PANELS = {
    1: Diagnostics.against_fitted,
    2: Diagnostics.quantiles,
    3: Diagnostics.scale_location,
    4: Diagnostics.cooks_distances,
    5: Diagnostics.against_leverage,
    6: Diagnostics.cook_against_leverage,
}


def plot_fit(
    x: Any,
    which: Any = (1, 2, 3, 5),
    *,
    caption: Any = None,
    sub_caption: Any = None,
    id_n: int | None = 3,
    labels_id: Any = None,
    cex_id: float = 0.75,
    qqline: bool = True,
    cook_levels: Any = (0.5, 1),
    add_smooth: bool = True,
    **par: Any,
) -> Any:
    """R's `plot.lm`, which `plot` documents."""
    style = graphical("plot", par, *(name for name in FIGURE if name != "sub"), *POINT, "lty")
    numbers = np.unique(numeric(which, "which"))
    if not len(numbers) or not np.isin(numbers, list(_PANELS)).all():
        raise ArgumentError(f"which must hold numbers from 1 to 6, not {which!r}.")
    found = Residuals(x)
    if not (count := int(one_number(id_n or 0, "id_n"))) >= 0:
        raise ArgumentError(f"id_n cannot be negative, and is {id_n}.")
    levels = numeric([] if cook_levels is None else cook_levels, "cook_levels")
    if not (levels > 0).all():
        raise ArgumentError(f"cook_levels must be positive, not {cook_levels!r}.")
    plots = Diagnostics(found, count, labels_id, cex_id, bool(qqline), levels, add_smooth)
    panels = {int(number): _PANELS[int(number)](plots) for number in numbers}
    if caption is not None:
        captions = list(as_character(as_vector(caption, "caption")).fillna(""))
        for number, panel in panels.items():
            panel.caption = "".join(captions[number - 1 : number])
    if panels.keys() - {1, 4} and len(lone := np.flatnonzero(found.leverage >= 1)):
        listed = textwrap.shorten(", ".join(found.labels(lone[:100], labels_id)), 200)
        warn(f"not plotting observations with leverage one:\n  {listed}")
    if len(panels) > 1:
        return _page([plots.draw(panel, style) for panel in panels.values()], sub_caption)
    call = textwrap.shorten(f"{x.call.name}({x.terms.formula})", 80, placeholder=" ...")
    plot = plots.draw(
        panels.popitem()[1], style | {"sub": call if sub_caption is None else sub_caption}
    )
    plot.caption_is_call = sub_caption is None
    return plot


def _page(plots: list[Any], title: Any) -> Any:
    from tidyreg.ggplot2 import plot_annotation

    page = one_or_page(plots)
    return page if title is None else page + plot_annotation(text_of(title, "sub_caption"))
