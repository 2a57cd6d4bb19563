"""Several plots on one page, with the operators and functions of the R package patchwork."""

import string
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import plotnine as p9
from matplotlib import pyplot
from matplotlib.figure import Figure
from plotnine import composition
from plotnine.composition import Compose, plot_spacer
from plotnine.facets.facet_wrap import wrap_dims

from tidyreg.base.arguments import match_arg
from tidyreg.errors import ArgumentError, UnsupportedError
from tidyreg.ggplot2.display import Displayed, remember
from tidyreg.ggplot2.registry import check_arguments
from tidyreg.ggplot2.styles import to_family

_TAGS = {
    "A": string.ascii_uppercase,
    "a": string.ascii_lowercase,
    "1": [str(number) for number in range(1, 100)],
}
_EDGE = 6  # Points between the page's titles and its edge.


class plot_layout:
    """Arrange the plots of a page in `ncol` columns or `nrow` rows. patchwork's `plot_layout()`."""

    def __init__(self, ncol: int | None = None, nrow: int | None = None, **others: Any) -> None:
        if others:
            raise UnsupportedError(f"plot_layout() takes ncol and nrow; not {', '.join(others)}.")
        self.ncol, self.nrow = ncol, nrow


@dataclass
class plot_annotation:
    """Title a page, or tag its plots from "A", "a" or "1". patchwork's `plot_annotation()`."""

    title: str | None = None
    subtitle: str | None = None
    caption: str | None = None
    tag_levels: str | None = None


class Page(Displayed, Compose):
    """What our compositions add to plotnine's."""

    annotation = plot_annotation()
    wrapped: int | None = None
    """How many plots `wrap_plots` put in rows. Blank ones follow, to fill the last row."""

    def __post_init__(self) -> None:
        super().__post_init__()
        remember(self)

    def __or__(self, rhs: Any) -> "Beside":
        return Beside([*self, rhs] if isinstance(self, Beside) else [self, rhs])

    def __truediv__(self, rhs: Any) -> "Stack":
        extends = isinstance(self, Stack) and self.wrapped is None
        return Stack([*self, rhs] if extends else [self, rhs])

    def __add__(self, rhs: Any) -> Any:
        page = deepcopy(self)
        if isinstance(rhs, p9.ggplot | Compose):
            page = wrap_plots(*self._parts(), rhs)
        elif isinstance(rhs, plot_layout):
            page = wrap_plots(*self._parts(), ncol=rhs.ncol, nrow=rhs.nrow)
        elif not isinstance(rhs, plot_annotation):
            page.last_plot.__iadd__(rhs)
        page.annotation = rhs if isinstance(rhs, plot_annotation) else self.annotation
        return remember(page)

    def __and__(self, rhs: Any) -> Any:
        return self + rhs if isinstance(rhs, plot_annotation) else remember(super().__and__(rhs))

    def _parts(self) -> list[Any]:
        if self.wrapped is None:
            return list(self)
        return [part for row in self for part in row][: self.wrapped]  # type: ignore[union-attr]

    @property  # type: ignore[misc]
    def last_plot(self) -> p9.ggplot:
        """The plot that `+` changes and that sets the page's size. It is never a blank one."""
        return [super().last_plot, *_plots(self)][-1]

    def draw(self, *, show: bool = False) -> Figure:
        page: Any = deepcopy(self)
        sizing = page.last_plot.theme
        size = p9.theme(figure_size=sizing.getp("figure_size"), dpi=sizing.getp("dpi"))
        page = Compose.__and__(page, size)
        remember(self)
        if levels := self.annotation.tag_levels:
            tags = _TAGS[match_arg("tag_levels", levels, list(_TAGS))]
            for plot, tag in zip(_plots(page), tags, strict=False):
                plot.labels.tag = tag
        _add_titles(page._setup(), page.gridspec, self.annotation, sizing)
        figure = Compose.draw(page)
        if show:  # plotnine has closed the figure, and its own way to reopen one fails.
            pyplot.figure(FigureClass=lambda **_: figure)  # type: ignore[arg-type]
            pyplot.show()
        return figure

    def save(self, filename: Any, format: Any = None, dpi: Any = None, **size: Any) -> None:
        """plotnine's `save`, which here heeds `width` and `height`, in inches."""
        check_arguments("save", size, ("width", "height", "verbose"))
        theme = self.last_plot.theme
        (width, height), dpi = theme.getp("figure_size"), dpi or theme.getp("dpi")
        look = p9.theme(figure_size=(size.get("width", width), size.get("height", height)), dpi=dpi)
        (self & look).draw().savefig(filename, format=format, dpi=dpi)
        remember(self)


class Beside(Page, composition.Beside):
    """Plots side by side: `p | q`."""


class Stack(Page, composition.Stack):
    """Plots above one another: `p / q`."""


def _plots(page: Compose) -> Iterator[p9.ggplot]:
    for item in page:
        if isinstance(item, Compose):
            yield from _plots(item)
        elif not isinstance(item, plot_spacer):
            yield item


def _add_titles(figure: Figure, grid: Any, annotation: plot_annotation, theme: p9.theme) -> None:
    """Write the page's titles and take the room that they need from its plots."""
    width, height = (72 * inches for inches in theme.getp("figure_size"))
    top, bottom = 1.0, 0.0
    for name in ("title", "subtitle", "caption"):
        if not (text := getattr(annotation, name)):
            continue
        size = theme.getp((f"plot_{name}", "size"), 11)
        room = (1.2 * size * (text.count("\n") + 1) + _EDGE) / height
        style = {"size": size, "family": to_family("sans"), "parse_math": False, "va": "top"}
        if name == "caption":
            figure.text(1 - _EDGE / width, bottom := room, text, ha="right", **style)
        else:
            figure.text(_EDGE / width, top - _EDGE / height, text, **style)
            top -= room
    grid.update(top=top, bottom=bottom)


def wrap_plots(*plots: Any, ncol: int | None = None, nrow: int | None = None) -> Page:
    """Plots, or a list of them, in a grid that fills by rows. patchwork's `wrap_plots()`.

    >>> from tidyreg.ggplot2 import ggplot
    >>> page = wrap_plots([ggplot()] * 4)
    >>> len(page), len(page[0])
    (2, 2)
    """
    parts = [part for item in plots for part in (item if isinstance(item, list) else [item])]
    if not parts or not all(isinstance(part, p9.ggplot | Compose) for part in parts):
        raise ArgumentError("wrap_plots() needs one or more plots, and nothing else.")
    if nrow and ncol and nrow * ncol < len(parts):
        raise ArgumentError(f"{len(parts)} plots do not fit in {nrow} rows of {ncol}.")
    nrow, ncol = map(int, wrap_dims(len(parts), nrow, ncol))
    cells = parts + [plot_spacer() for _ in range(nrow * ncol - len(parts))]
    page = Stack([Beside(cells[start : start + ncol]) for start in range(0, len(cells), ncol)])
    page.wrapped = len(parts)
    return page
