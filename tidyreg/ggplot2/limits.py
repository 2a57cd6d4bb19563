"""Axis limits and coordinates that take vectors, with NA for an open end."""

from typing import Any

import plotnine as p9

from tidyreg.ggplot2.registry import plain


class _Limits:
    def __init__(self, *limits: Any) -> None:
        values = plain(limits[0] if len(limits) == 1 else limits)
        super().__init__(values)  # type: ignore[call-arg]


class xlim(_Limits, p9.xlim):
    """Limit the x axis and drop the data outside. R's `xlim()`."""


class ylim(_Limits, p9.ylim):
    """Limit the y axis and drop the data outside. R's `ylim()`."""


class _Zoom:
    def __init__(self, *positional: Any, **arguments: Any) -> None:
        named = {name: plain(value) for name, value in arguments.items()}
        super().__init__(*map(plain, positional), **named)


class coord_cartesian(_Zoom, p9.coord_cartesian):
    """Zoom to `xlim` and `ylim` without dropping data. R's `coord_cartesian()`."""


class coord_flip(_Zoom, p9.coord_flip):
    """Swap the axes. R's `coord_flip()`."""


class coord_fixed(_Zoom, p9.coord_fixed):
    """Draw a unit of y `ratio` times as long as a unit of x. R's `coord_fixed()`."""


coord_equal = coord_fixed
