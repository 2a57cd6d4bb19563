"""What each of the six diagnostic plots of a fit shows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats, as_character
from tidyreg.graphics.annotations import legend
from tidyreg.graphics.axes import Axis
from tidyreg.graphics.layers import abline
from tidyreg.graphics.marks import Mark, figure, xy_marks
from tidyreg.graphics.par import POINT, Par, on_rows, only
from tidyreg.graphics.quantiles import Quantiles, quartile_line, scores
from tidyreg.graphics.residuals import Residuals, is_constant, most_extreme
from tidyreg.graphics.smooths import lowess_corners
from tidyreg.graphics.ticks import pretty
from tidyreg.random.distributions import qnorm

FIT: Par = {"col": 2, "lwd": 1.5}
_GUIDE: Par = {"lty": 3, "col": "gray50"}
_CONTOUR: Par = {"lty": 2, "col": "gray50"}
_TAG: Par = {"cex": 0.75}


@dataclass
class Panel:
    """One plot: its points, what ranks them for labelling, and what else it shows."""

    caption: str
    x: Floats
    y: Floats
    x_axis: Axis
    y_axis: Axis
    ranking: Floats
    guides: Callable[[Axis, Axis], list[Mark]] = lambda x, y: []
    """Lines and their labels, given the axes that the caller may have changed."""
    smooth: bool = True
    type: str = "p"


@dataclass
class Diagnostics:
    """The plots of one fit, with the options of `plot`."""

    found: Residuals
    id_n: int = 3
    labels_id: Any = None
    cex_id: float = 0.75
    qqline: bool = True
    cook_levels: Floats = field(default_factory=lambda: np.array([0.5, 1]))
    add_smooth: bool = True

    def draw(self, panel: Panel, par: Par) -> Any:
        style = on_rows(only(par, (*POINT, "lty")), len(self.found.fit.frame), self.found.rows)
        marks = xy_marks(panel.x, panel.y, style, panel.type)
        shown = np.isfinite(panel.x) & np.isfinite(panel.y)
        if panel.smooth and self.add_smooth and not is_constant(panel.x[shown]):
            steps = 0 if self.found.is_glm else 3
            line = lowess_corners(panel.x[shown], panel.y[shown], steps=steps)
            marks += xy_marks(line.x, line.y, FIT | only(par, ("lty", "lwd")), "l")
        marks += panel.guides(panel.x_axis.as_asked("x", par), panel.y_axis.as_asked("y", par))
        rows = most_extreme(panel.ranking, self.id_n)
        labels = self.found.labels(rows, self.labels_id)
        at = {"x": panel.x[rows], "y": panel.y[rows], "label": labels}
        marks.append(Mark("tags", at, {"cex": self.cex_id}, {"above": panel.type == "h"}))
        plot = figure(marks, panel.x_axis, panel.y_axis, {"main": panel.caption} | par)
        if "main" in par:
            plot.labels.subtitle = panel.caption
        return plot

    def _fitted_axis(self) -> Axis:
        title = "Predicted values" if self.found.is_glm else "Fitted values"
        return Axis.over(self.found.fitted, title)

    def _roomy(self, values: Floats, title: str) -> Axis:
        """With room for labels above and below."""
        low, high = Axis.over(values, title).limits
        room = 0.08 * (high - low) * (self.id_n > 0)
        return Axis(title, (low - room, high + room))

    @property
    def _pearson_title(self) -> str:
        return "Std. Pearson resid." if self.found.is_glm else "Standardized residuals"

    def against_fitted(self, residuals: Floats | None = None) -> Panel:
        y = self.found.plain if residuals is None else residuals
        axis = self._roomy(y, "Pearson Residuals" if self.found.is_glm else "Residuals")
        x, guides = self.found.fitted, abline(h=0, **_GUIDE)
        return Panel("Residuals vs Fitted", x, y, self._fitted_axis(), axis, y, lambda *_: guides)

    def quantiles(self) -> Panel:
        """For a glm, the sizes of the residuals against the half-normal distribution."""
        y, title = self.found.standardised, "Standardized residuals"
        distribution: Quantiles = qnorm
        if self.found.is_glm:
            y, title, distribution = np.abs(y), "|Std. Deviance resid.|", _half_normal
        low, high = (0 if self.found.is_glm else np.nanmin(y)), np.nanmax(y)
        x, line = scores(y, distribution), [quartile_line(y, _GUIDE, distribution)] * self.qqline
        axes = (
            Axis.over(x, "Theoretical Quantiles"),
            Axis(title, (low, high + 0.075 * (high - low))),
        )
        return Panel("Q-Q Residuals", x, y, *axes, y, lambda *_: line, smooth=False)

    def scale_location(self) -> Panel:
        y = np.sqrt(np.abs(self.found.pearson))
        axis = Axis(f"√|{self._pearson_title}|", (0, np.nanmax(y)))
        return Panel("Scale-Location", self.found.fitted, y, self._fitted_axis(), axis, y)

    def cooks_distances(self) -> Panel:
        y, (x, count) = self.found.cook, self.found.numbers()
        axes = Axis("Obs. number", (1, count)), Axis("Cook's distance", (0, 1.075 * np.nanmax(y)))
        return Panel("Cook's distance", x, y, *axes, y, smooth=False, type="h")

    def against_leverage(self) -> Panel:
        y = self.found.pearson
        axis = self._roomy(y, self._pearson_title)
        if is_constant(self.found.leverage) and self.found.factors():
            return self._against_levels(y, axis)
        x = np.where(self.found.leverage < 1, self.found.leverage, np.nan)
        across = Axis("Leverage", (0, np.nanmax(x)))
        return Panel("Residuals vs Leverage", x, y, across, axis, self.found.cook, self._contours)

    def _contours(self, x_axis: Axis, y_axis: Axis) -> list[Mark]:
        marks = abline(h=0, v=0, **_GUIDE)
        right, (bottom, top) = min(x_axis.span[1], 1), y_axis.span
        if not len(self.cook_levels) or right <= 0:
            return marks
        leverage = np.append(np.linspace(right / 200, right, 200), np.nan)
        sizes = np.sqrt(self.found.fit.rank * np.outer(self.cook_levels, 1 / leverage - 1))
        lines = np.vstack([sizes, -sizes])
        marks += xy_marks(np.tile(leverage, len(lines)), lines.ravel(), _CONTOUR, "l")
        last = np.searchsorted(leverage, 0.95 * right)
        ends, names = lines[:, last], np.tile(as_character(self.cook_levels), 2)
        seen = (bottom < ends) & (ends < top)
        at = {"x": leverage[last], "y": ends[seen], "label": names[seen]}
        key = legend(
            "bottomleft", "Cook's distance", bty="n", text_col="gray40", **_CONTOUR, **_TAG
        )
        return [*marks, *key, _line_labels(at)]

    def _against_levels(self, y: Floats, axis: Axis) -> Panel:
        """Each combination of levels has a place, and the first factor names the blocks of them."""
        factors, x, count = self.found.factors(), np.zeros(len(y)), 1
        for _, codes, levels in factors:
            x, count = x * len(levels) + codes, count * len(levels)
        name, _, levels = factors[0]
        borders = np.linspace(-0.5, count - 0.5, len(levels) + 1)
        title, middles = f"Factor Level Combinations ({name})", (borders[1:] + borders[:-1]) / 2
        across = Axis(title, (-0.5, count - 0.5), ticks=middles, labels=levels)
        guides = abline(v=borders, col="gray", lty="F4") + abline(h=0, **_GUIDE)
        caption = "Constant Leverage:\nResiduals vs Factor Levels"
        return Panel(caption, x, y, across, axis, self.found.cook, lambda *_: guides)

    def cook_against_leverage(self) -> Panel:
        """The axis is linear in h / (1 - h), but is labelled with h."""
        y, leverage = (
            self.found.cook,
            np.where(self.found.leverage < 1, self.found.leverage, np.nan),
        )
        x, marked = leverage / (1 - leverage), pretty(leverage)
        marked = marked[marked < 1]
        ticks, labels = marked / (1 - marked), list(as_character(marked))
        apart = np.append(True, np.diff(ticks) > 0.08 * np.nanmax(x))
        labels = np.array(labels)[apart].tolist()
        across = Axis("Leverage hᵢᵢ", (0, np.nanmax(x)), ticks=ticks[apart], labels=labels)
        axis = Axis("Cook's distance", (0, 1.025 * np.nanmax(y)))
        return Panel("Cook's dist vs Leverage* hᵢᵢ / (1 − hᵢᵢ)", x, y, across, axis, y, self._rays)

    def _rays(self, x_axis: Axis, y_axis: Axis) -> list[Mark]:
        """Along each of these lines the standardized residuals have one size."""
        sizes = pretty(np.abs(self.found.pearson))
        slopes = (sizes := sizes[sizes > 0]) ** 2 / self.found.fit.rank
        ends = np.minimum(max(x_axis.limits), max(y_axis.limits) / slopes)
        at = {"x": ends, "y": ends * slopes, "label": as_character(sizes)}
        rays = Mark("abline", {"intercept": 0, "slope": np.append(0, slopes)}, _CONTOUR)
        return [rays, _line_labels(at)]


def _line_labels(at: dict[str, Any]) -> Mark:
    return Mark("tags", at, {"col": "gray40", **_TAG}, {"above": True})


def _half_normal(shares: Floats) -> Floats:
    return qnorm((1 + shares) / 2)
