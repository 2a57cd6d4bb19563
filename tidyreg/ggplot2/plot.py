"""`ggplot()` and the data behind its layers."""

from copy import deepcopy
from numbers import Number
from typing import Any

import matplotlib as mpl
import pandas as pd
import plotnine as p9
from matplotlib.figure import Figure
from plotnine.composition import Compose
from plotnine.mapping import Environment

from tidyreg.base.frames import as_frame
from tidyreg.base.scope import caller_variables
from tidyreg.errors import ArgumentError
from tidyreg.ggplot2.display import Displayed, remember
from tidyreg.ggplot2.layers import Layers
from tidyreg.ggplot2.messages import with_r_messages
from tidyreg.ggplot2.patchwork import Beside, Stack, plot_annotation, plot_layout, wrap_plots
from tidyreg.ggplot2.scales import Scales
from tidyreg.ggplot2.themes import with_r_defaults


class ggplot(Displayed, p9.ggplot):
    """Start a plot from a data frame and a mapping, in either order. R's `ggplot()`.

    Returns a plotnine plot, to which `+` adds layers, scales, labels, themes and other plots.

    >>> from tidyreg.ggplot2 import aes, geom_point, geom_smooth
    >>> p = ggplot(data("mtcars"), aes("log(hp)", "mpg")) + geom_point() + geom_smooth()
    >>> len(p.layers)
    2
    """

    def __init__(self, *given: Any, data: Any = None, mapping: Any = None) -> None:
        parts = [part for part in (*given, data, mapping) if part is not None]
        mappings = [part for part in parts if isinstance(part, p9.aes)]
        frames = [as_frame(part) for part in parts if not isinstance(part, p9.aes)]
        if len(mappings) > 1 or len(frames) > 1:
            raise ArgumentError("ggplot() takes one data frame and one mapping made by aes().")
        # A shallow copy is enough to keep later changes to the frame out of the plot.
        super().__init__(*(frame.copy(deep=False) for frame in frames), *deepcopy(mappings))
        self.layers, self.scales = Layers(), Scales()
        self.environment = Environment([caller_variables()])
        remember(self)

    def __add__(self, rhs: Any) -> Any:
        return deepcopy(self).__iadd__(rhs)

    def __iadd__(self, other: Any) -> Any:
        if isinstance(other, p9.ggplot | Compose):
            return wrap_plots(self, other)
        if isinstance(other, plot_annotation | plot_layout):
            return wrap_plots(self) + other
        given = other if isinstance(other, list | tuple) else [other]
        for part in (parts := [part for part in given if part is not None]):
            if callable(part):
                raise ArgumentError(f"Add {part.__name__}() with its parentheses.")
            if isinstance(part, Number | pd.DataFrame) or not hasattr(part, "__radd__"):
                raise ArgumentError(f"A {type(part).__name__} cannot be added to a plot.")
        return remember(with_r_messages(super().__iadd__, parts))

    def __or__(self, rhs: Any) -> Beside:
        return Beside([self, rhs])

    def __truediv__(self, rhs: Any) -> Stack:
        return Stack([self, rhs])

    def draw(self, *, show: bool = False) -> Figure:
        self.theme = with_r_defaults(self.theme)
        with mpl.rc_context({"text.parse_math": False}):
            return with_r_messages(super().draw, show=show)

    def _build(self) -> None:
        """plotnine would add this layer with `+=`, which would make a copy the latest plot."""
        if not self.layers:
            self.layers.append(p9.geom_blank().to_layer())
        super()._build()

    def _draw_layers(self) -> None:
        with mpl.rc_context({"text.parse_math": True}):  # For plotnine's own geom_text.
            super()._draw_layers()

    def save(self, *positional: Any, verbose: bool = False, **arguments: Any) -> None:
        """plotnine's `save`, without its remarks. `ggsave` takes R's arguments."""
        super().save(*positional, verbose=verbose, **arguments)  # type: ignore[misc]
        remember(self)  # And not the copy that was drawn.


def layer_data(plot: p9.ggplot, i: int = 1) -> pd.DataFrame:
    """What the i-th layer draws, counting from 1, under R's column names. R's `layer_data()`.

    >>> from tidyreg.ggplot2 import aes, geom_histogram
    >>> p = ggplot(data("mtcars"), aes("mpg")) + geom_histogram(bins=3)
    >>> layer_data(p)[["x", "count"]]
           x  count
    0  10.40   10.0
    1  22.15   18.0
    2  33.90    4.0
    """
    if not isinstance(plot, p9.ggplot):
        raise ArgumentError(f"layer_data() needs a single plot, not a {type(plot).__name__}.")
    if i not in range(1, (count := max(len(plot.layers), 1)) + 1):
        raise ArgumentError(f"i counts the plot's layers from 1 to {count}; not {i!r}.")
    built = deepcopy(plot)
    with_r_messages(built._build)
    layer = built.layers[int(i) - 1]
    names = {"color": "colour", "ha": "hjust", "va": "vjust"}
    data = layer.data
    if getattr(layer.geom, "size_is_linewidth", False):
        data = data.drop(columns="linewidth", errors="ignore")
        names["size"] = "linewidth"
    return data.rename(columns=names).reset_index(drop=True)
