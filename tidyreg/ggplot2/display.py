"""Showing a plot from a script, and remembering the latest one."""

from typing import Any, TypeVar

import matplotlib as mpl
from matplotlib.backends import BackendFilter, backend_registry

from tidyreg.printing.render import render

Plot = TypeVar("Plot")

_latest: list[Any] = [None]


def remember(plot: Plot) -> Plot:
    _latest[0] = plot
    return plot


def last_plot() -> Any:
    """The plot most recently made, changed or shown, or None. R's `last_plot()`."""
    return _latest[0]


class Displayed:
    """`print(plot)` shows the plot, as in R, wherever there is a screen or a notebook."""

    def __str__(self) -> str:
        remember(self)
        if mpl.get_backend().lower() in backend_registry.list_builtin(
            BackendFilter.NON_INTERACTIVE
        ):
            return f"{self!r} There is no display: save it with ggsave()."
        self.show()  # type: ignore[attr-defined]
        return ""

    def __repr__(self) -> str:
        return "<ggplot>"


@render.register(Displayed)
def _render(x: Displayed, digits: None = None) -> str:
    return str(x)
