"""Plots by group: box plots and bar plots."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.combinations import interaction
from tidyreg.base.factors import as_factor
from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats, as_character, as_vector, numeric
from tidyreg.errors import ArgumentError, DataError, FormulaError
from tidyreg.graphics.axes import Axis, log_sides
from tidyreg.graphics.coordinates import Column, check_no_data, columns_of, is_table, read_formula
from tidyreg.graphics.marks import Mark, bar_mark, figure, segment_mark, sideways
from tidyreg.graphics.par import AREA, FIGURE, POINT, Par, graphical, on_rows, only
from tidyreg.graphics.scatter import placed

BOX = (*FIGURE, *AREA, *POINT, "log")


def boxplot(
    x: Any,
    *more: Any,
    data: Any = None,
    subset: Any = None,
    names: Any = None,
    horizontal: bool = False,
    range: float = 1.5,
    outline: bool = True,
    **par: Any,
) -> Any:
    """R's `boxplot`, of vectors, of the columns of a frame, or of "y ~ group" with its `data`.

    The boxes end at Tukey's hinges, and the whiskers at the last values within `range` box lengths.
    Returns a ggplot that also has R's `stats` (five rows), `n`, `out` and `names`.

    >>> boxplot("mpg ~ cyl", data("mtcars")).stats[2]
    array([26. , 19.7, 15.2])
    """
    titles = "", ""
    if isinstance(x, str):
        if len(more) + (data is not None) > 1:
            raise ArgumentError("boxplot() of a formula takes its data, and the rest by name.")
        y, by, style = read_formula("boxplot", x, more[0] if more else data, subset, par, *BOX)
        if y is None:
            raise FormulaError(f'boxplot() needs a formula like "y ~ group", not "{x}".')
        groups, titles = split(y, by), (" : ".join(column.name for column in by), y.name)
    else:
        check_no_data("boxplot", data, subset)
        groups, style = _samples(x, more), graphical("boxplot", par, *BOX)
    if names is not None:
        labels = _names(names, "names", len(groups))
        groups = [Column(label, g.values) for label, g in zip(labels, groups, strict=True)]
    if one_number(range, "range") < 0:
        raise ArgumentError(f"range cannot be negative, and is {range!r}.")
    return boxes(groups, titles, style, horizontal, range, outline)


def split(y: Column, by: list[Column]) -> list[Column]:
    """The values of y for each combination of levels, even one that does not occur."""
    groups = as_factor(by[0].values) if len(by) == 1 else interaction(*(c.values for c in by))
    order = np.argsort(groups.codes, kind="stable")
    starts = np.searchsorted(groups.codes[order], np.arange(len(groups.categories)))
    parts = np.split(numeric(y.values, y.name)[order], starts)[1:]
    return list(map(Column, groups.categories, parts))


def _samples(x: Any, more: tuple[Any, ...]) -> list[Column]:
    if not more and is_table(x):
        return columns_of(x)
    if not more and isinstance(x, Mapping):
        return [Column(str(name), as_vector(values, str(name))) for name, values in x.items()]
    several = not more and isinstance(x, list | tuple) and any(np.ndim(item) for item in x)
    parts = list(x) if several else [x, *more]
    return [Column(str(i + 1) * (len(parts) > 1), as_vector(v)) for i, v in enumerate(parts)]


def _names(given: Any, argument: str, count: int) -> list[str]:
    if len(names := list(as_character(as_vector(given, argument)).fillna("NA"))) != count:
        raise ArgumentError(f"{argument} must hold {count} names, not {len(names)}.")
    return names


def _five_numbers(values: Floats, reach: float) -> tuple[Floats, Floats]:
    """The whiskers, hinges and median; and the values beyond the whiskers."""
    if not len(values):
        return np.full(5, np.nan), values
    ordered, n = np.sort(values), len(values)
    hinge = (n + 3) // 2 / 2
    depths = np.array([1, hinge, (n + 1) / 2, n + 1 - hinge, n]) - 1
    five = (ordered[np.floor(depths).astype(int)] + ordered[np.ceil(depths).astype(int)]) / 2
    slack = reach * (five[3] - five[1]) if reach else np.inf
    outside = (values < five[1] - slack) | (values > five[3] + slack)
    five[[0, 4]] = values[~outside].min(), values[~outside].max()
    return five, values[outside]


def boxes(
    groups: list[Column],
    titles: tuple[str, str],
    par: Par,
    horizontal: bool = False,
    reach: float = 1.5,
    outline: bool = True,
) -> Any:
    """`titles` are those of the groups and of the values."""
    samples = [values[~np.isnan(values)] for values in map(Column.numbers, groups)]
    if not any(map(len, samples)):
        raise DataError("There are no values for a box plot.")
    summaries, outliers = zip(*(_five_numbers(values, reach) for values in samples), strict=True)
    stats, out = np.column_stack(summaries), np.concatenate(outliers)
    at, owner = (
        np.arange(1, len(groups) + 1),
        np.repeat(np.arange(len(groups)), list(map(len, outliers))),
    )
    half = 0.4 if len(groups) > 1 else 0.2
    ink = only(par, POINT) | {"col": par.get("border", "black")}
    drawn = [
        bar_mark(at - half, at + half, stats[1], stats[3], {"col": "lightgray"} | par),
        segment_mark(
            at - half, stats[2], at + half, stats[2], ink | {"lwd": 3 * par.get("lwd", 1)}
        ),
    ]
    for hinge, end in (stats[[1, 0]], stats[[3, 4]]):
        drawn.append(segment_mark(at, hinge, at, end, ink | {"lty": par.get("lty", 2)}))
        drawn.append(segment_mark(at - half / 2, end, at + half / 2, end, ink))
    if outline:
        drawn.append(Mark("point", {"x": at[owner], "y": out}, on_rows(ink, len(at), owner)))
    # As in R, xlim and ylim are those of the groups and of the values, whichever way they run.
    if horizontal:
        par = par | {"xlim": par.get("ylim"), "ylim": par.get("xlim")}
        par = {name: value for name, value in par.items() if value is not None}
    side = "x" if horizontal else "y"
    if log_sides(par) not in ("", side):
        raise ArgumentError(f'Only the values of a box plot can be logarithmic: log="{side}".')
    names = [group.name for group in groups]
    shown = Column(titles[1], np.append(stats, out if outline else []))
    levels = Axis.of_levels(names, titles[0]) if any(names) else Axis("", (0.5, 1.5), ticks=[])
    axes = levels, placed(shown, side, par)[1]
    plot = figure(sideways(drawn), *axes[::-1], par) if horizontal else figure(drawn, *axes, par)
    vars(plot).update(stats=stats, n=np.array(list(map(len, samples))), out=out, names=names)
    return plot


def barplot(
    height: Any, *, names_arg: Any = None, beside: bool = False, horiz: bool = False, **par: Any
) -> Any:
    """R's `barplot`, of a vector or table. The rows of a matrix are stacked, or set `beside`.

    Returns a ggplot whose `mids` are the centres of the bars, which R returns.

    >>> barplot(table(data("mtcars")["cyl"]), col="steelblue").mids
    array([0.7, 1.9, 3.1])
    """
    style = graphical("barplot", par, *FIGURE, *AREA)
    if is_table(height):
        columns = columns_of(height)
        heights = np.array([numeric(values, name) for name, values in columns])
        names = [name for name, _ in columns] if isinstance(height, pd.DataFrame) else None
        style.setdefault("col", _greys(heights.shape[1]))
    else:
        heights, beside = numeric(height, "height")[:, None], False
        is_named = isinstance(height, pd.Series) and not isinstance(height.index, pd.RangeIndex)
        names = marks.labels(height.index) if is_named else None
        style.setdefault("col", "grey")
    count, each = heights.shape
    if not heights.size:
        raise DataError("There are no heights for a bar plot.")
    if beside:
        mids = 1.5 + np.arange(count)[:, None] * (each + 1) + np.arange(each)
        tops, bottoms = heights, np.zeros_like(heights)
    else:
        mids = np.repeat(0.7 + 1.2 * np.arange(count)[:, None], each, axis=1)
        bottoms = (tops := heights.cumsum(axis=1)) - heights
    if names_arg is not None:
        names = _names(names_arg, "names_arg", count)
    bars = [bar_mark(mids.ravel() - 0.5, mids.ravel() + 0.5, bottoms.ravel(), tops.ravel(), style)]
    ticks = mids.mean(axis=1) if names else []
    groups = Axis("", (mids.min() - 0.5, mids.max() + 0.5), ticks=ticks, labels=names or [])
    values, style = Axis.over(np.append(tops, 0), "", margin=0.01), {"bty": "n"} | style
    plot = (
        figure(sideways(bars), values, groups, style)
        if horiz
        else figure(bars, groups, values, style)
    )
    plot.mids = mids.T if beside else mids[:, 0]
    return plot


def _greys(count: int) -> list[str]:
    """R's `gray.colors`: evenly spaced in intensity from dark to light."""
    levels = np.linspace(0.3**2.2, 0.9**2.2, count) ** (1 / 2.2)
    return ["#" + f"{int(255 * level + 0.5):02X}" * 3 for level in levels]
