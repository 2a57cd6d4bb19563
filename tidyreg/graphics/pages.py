"""Several plots on one page."""

import copy
import math
from collections.abc import Iterator
from typing import Any

from tidyreg.errors import ArgumentError

_CELL = (4.4, 3.6)  # The inches that each plot gets.
_MARGIN = 0.13  # Inches around each.


def plot_grid(
    *plots: Any, nrow: int | None = None, ncol: int | None = None, byrow: bool = True
) -> Any:
    """Lay plots out in a grid, as after R's `par(mfrow=c(nrow, ncol))`.

    Lists and pages among the plots are taken apart. With `byrow=False` the columns fill first, as
    with `mfcol`. Plots that do not fit get further rows. Returns a page whose size suits the grid.

    >>> cars = data("cars")
    >>> page = plot_grid(hist(cars["speed"]), hist(cars["dist"]), plot(cars), ncol=2)
    >>> len(page), len(page[0])
    (2, 2)
    """
    from tidyreg import ggplot2 as gg

    cells = [_for_page(plot) for plot in _single_plots(plots)]
    if not cells:
        raise ArgumentError("plot_grid() needs at least one plot.")
    for name, count in (("nrow", nrow), ("ncol", ncol)):
        if count is not None and count not in range(1, 101):
            raise ArgumentError(f"{name} must be a whole number from 1 to 100, not {count!r}.")
    columns = int(ncol or math.ceil(len(cells) / nrow if nrow else math.sqrt(len(cells))))
    rows = math.ceil(len(cells) / columns)
    if not byrow:
        rows = max(rows, int(nrow or 0))
        cells += [gg.plot_spacer() for _ in range(rows * columns - len(cells))]
        cells = [cell for row in range(rows) for cell in cells[row::rows]]
    size = max(_CELL[0] * columns, 6.4), _CELL[1] * rows + 0.4
    for cell in cells:
        cell += gg.theme(figure_size=size, plot_margin=_MARGIN / size[0])
    return gg.wrap_plots(cells, ncol=columns)


def _single_plots(parts: Any) -> Iterator[Any]:
    from plotnine import ggplot
    from plotnine.composition import Compose, plot_spacer

    for part in parts:
        if isinstance(part, list | tuple | Compose):
            yield from _single_plots(part)
        elif not isinstance(part, ggplot):
            raise ArgumentError(f"plot_grid() takes plots, and was given {part!r:.60}.")
        elif not isinstance(part, plot_spacer):
            yield part


def _for_page(plot: Any) -> Any:
    plot = copy.deepcopy(plot)
    if getattr(plot, "caption_is_call", False):
        plot.labels.caption = None
    return plot


def one_or_page(plots: list[Any]) -> Any:
    return plots[0] if len(plots) == 1 else plot_grid(plots)
