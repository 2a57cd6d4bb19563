"""The matplotlib backend of a lesson's process, where showing a figure keeps a picture of it."""

import base64
import io
from typing import Any

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

MOST_PICTURES = 50

pictures: list[str] = []
"""The figures shown so far, as PNG in base64."""


def keep(figure: Any) -> None:
    """Take a picture of the figure and close it."""
    from matplotlib import pyplot

    pyplot.close(figure)
    if len(pictures) < MOST_PICTURES:
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=110)
        pictures.append(base64.b64encode(png.getvalue()).decode())


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        keep(self.canvas.figure)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
