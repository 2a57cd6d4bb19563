"""Text beside points: placed as the caller says, or wherever there is room."""

from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredOffsetbox
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform

from tidyreg.ggplot2.styles import POINTS_PER_MM, to_family
from tidyreg.ggplot2.text import geom_text

_GAP = 4.5  # Points between a tag and the centre of its point.
_CROWD = 5000  # Among more points than this, a tag does not look for a gap.

Place = tuple[int, float]
"""Where a tag goes: its side (1 is towards the middle of the panel), and how many lines up."""

_ABOVE: Place = (0, 1)
_NEAR: list[Place] = [(1, 0), (-1, 0), _ABOVE, (0, -1)]
_FAR: list[Place] = [
    (side, up * (1.4 + 0.6 * step))
    for step in range(12)
    for side in (1, -1, 0)
    for up in (1, -1)
    if side or step
]


class Lettering(geom_text):
    """Text that keeps `offset` half-lines from its point, and leaves the panel if `xpd`."""

    R_PARAMS = geom_text.R_PARAMS | {"offset": 0, "xpd": False}

    def add_box(self, text: Text, row: Any) -> float:
        text.set(clip_on=not self.params["xpd"], in_layout=False)
        return float(self.params["offset"] * row.size * POINTS_PER_MM)


class Tags(geom_text):
    """Labels that stay in the panel and keep off each other, the legend and the points.

    Each stands beside its point, or `above` it, if there is room. If not, a line leads to it.
    """

    R_PARAMS = geom_text.R_PARAMS | {"above": False}

    def draw_panel(self, data: Any, panel_params: Any, coord: Any, ax: Any) -> None:
        data = coord.transform(data, panel_params)
        # The tag nearest the middle chooses first, as the others would reach across its point.
        outwards = (data["x"] - np.mean(panel_params.x.range)).abs().argsort(kind="stable")
        for row in data.iloc[outwards].itertuples():
            font = {"size": row.size * POINTS_PER_MM, "family": to_family(row.family)}
            tag = _Tag(row.x, row.y, row.label, color=row.color, parse_math=False, **font)
            tag.set(ha="center", va="center", zorder=self.params["zorder"], in_layout=False)
            tag.places = [_ABOVE] * self.params["above"] + _NEAR + _FAR
            ax.add_artist(tag)


class _Tag(Text):
    """It finds its place when it is drawn, since only then are the sizes known."""

    axes: Any
    places: list[Place]
    box: Bbox | None = None

    def draw(self, renderer: Any) -> None:
        to_pixels, gap = self.axes.transData, renderer.points_to_pixels(_GAP)
        point, self.box = to_pixels.transform(self.get_position()), None
        if not self.axes.bbox.padded(1).contains(*point):
            return
        place, box = self._best_place(point, gap, renderer)
        self.box = box
        self.set_transform(to_pixels + Affine2D().translate(*(box.p0 + box.p1) / 2 - point))
        super().draw(renderer)
        if place in _FAR:
            step = np.clip(point, box.min, box.max) - point
            ends = point + np.outer([0.7 * gap / np.hypot(*step), 1], step)
            Line2D(*ends.T, color="#555555", lw=0.5, transform=IdentityTransform()).draw(renderer)

    def _best_place(self, point: Any, gap: float, renderer: Any) -> tuple[Place, Bbox]:
        panel, size = self.axes.bbox, np.array(self.get_window_extent(renderer).size)
        inward = 1 if point[0] < panel.intervalx.mean() else -1
        tags = [text for text in self.axes.texts if isinstance(text, _Tag)]
        keys = [key for key in self.axes.artists if isinstance(key, AnchoredOffsetbox)]
        taken = [tag.box for tag in tags[: tags.index(self)] if tag.box]
        taken += [key.get_window_extent(renderer) for key in keys]
        others = np.array([tag.get_position() for tag in tags])
        if self.axes.collections and len(all_ := self.axes.collections[0].get_offsets()) <= _CROWD:
            others = np.vstack([others, all_])
        others = self.axes.transData.transform(others)
        others = others[np.hypot(*(others - point).T) > 1]

        def box_at(side: int, lines: float) -> Bbox:
            up = lines * size[1] + (0 if side else np.sign(lines) * (gap - size[1] / 2))
            centre = point + np.array([side * inward * (size[0] / 2 + gap), up])
            return Bbox([centre - size / 2, centre + size / 2])

        def cost(place: Place, box: Bbox) -> float:
            outside = not (panel.contains(*box.min) and panel.contains(*box.max))
            way = Bbox([point, np.clip(point, box.min, box.max)])
            clashes = 5 * box.padded(1).count_overlaps(taken) + way.count_overlaps(taken)
            # A tag with no line could be taken for that of any point which is as near.
            crowd = min(box.padded(gap * (0.6 if place in _FAR else 1.3)).count_contains(others), 3)
            return 200 * outside + 20 * clashes + 4 * crowd + abs(place[1]) * (place in _FAR)

        costs = {}
        for place in self.places:
            costs[place] = cost(place, box_at(*place))
            if place not in _FAR and not costs[place]:
                break
        return (best := min(costs, key=costs.__getitem__)), box_at(*best)
