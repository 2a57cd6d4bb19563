"""The matplotlib backend of a lesson's process, where showing a figure keeps a picture of it."""

import base64
import io

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

pictures: list[str] = []
"""The figures shown so far, as PNG in base64."""


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        from matplotlib import pyplot

        figure, png = self.canvas.figure, io.BytesIO()
        try:
            figure.savefig(png, format="png", dpi=110)
        finally:
            pyplot.close(figure)
        pictures.append(base64.b64encode(png.getvalue()).decode())


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
