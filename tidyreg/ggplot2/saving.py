"""`ggsave()`."""

import io
from copy import deepcopy
from pathlib import Path
from typing import Any

import matplotlib as mpl
import plotnine as p9
from plotnine.composition import Compose

from tidyreg.base.arguments import match_arg
from tidyreg.errors import ArgumentError, FileError, LimitError
from tidyreg.ggplot2.colours import to_colour
from tidyreg.ggplot2.display import last_plot, remember

_SIGNATURE = "tidyreg ggsave"
# How each format is told to carry the signature.
_FORMATS: dict[str, dict[str, Any]] = {
    "png": {"metadata": {"Software": _SIGNATURE}},
    **{name: {"metadata": {"Creator": _SIGNATURE}} for name in ("pdf", "svg", "eps")},
    **{name: {"pil_kwargs": {"comment": _SIGNATURE}} for name in ("jpeg", "jpg")},
    **{name: {"pil_kwargs": {"software": _SIGNATURE}} for name in ("tiff", "tif")},
}
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}
_NAMED_DPI = {"screen": 72, "print": 300, "retina": 320}
_MAX_INCHES = 50


def ggsave(
    filename: Any,
    plot: Any = None,
    device: str | None = None,
    path: str | Path | None = None,
    scale: float = 1,
    width: float | None = None,
    height: float | None = None,
    units: str = "in",
    dpi: float | str = 300,
    limitsize: bool = True,
    bg: Any = None,
    create_dir: bool = False,
    overwrite: bool = False,
) -> None:
    """Save a plot, by default the latest, as PNG, PDF, SVG, EPS, JPEG or TIFF. R's `ggsave()`.

    It replaces a picture that `ggsave` made, so a script can be run again. Any other file is
    replaced only with `overwrite=True`. The size defaults to the one that the plot is shown at.

    >>> from tidyreg.ggplot2 import aes, geom_point, ggplot
    >>> p = ggplot(data("cars"), aes("speed", "dist")) + geom_point()
    >>> ggsave("cars.png", p, path=getfixture("tmp_path"), width=4, height=3, dpi=50)
    """
    if isinstance(filename, p9.ggplot | Compose):  # plotnine's order.
        filename, plot = plot, filename
    latest = last_plot()
    plot = latest if plot is None else plot
    if not isinstance(plot, p9.ggplot | Compose) or not isinstance(filename, str | Path):
        raise ArgumentError('ggsave() needs a file name and a plot, as in ggsave("plot.png", p).')
    target = Path(path or "", filename).expanduser()
    kind = (device or target.suffix[1:]).lower()
    if kind not in _FORMATS:
        raise ArgumentError(f"ggsave() cannot write '{target}'. Use: {', '.join(_FORMATS)}.")
    if isinstance(dpi, str):
        dpi = _NAMED_DPI[match_arg("dpi", dpi, list(_NAMED_DPI))]
    per_inch = (_PER_INCH | {"px": dpi})[match_arg("units", units, [*_PER_INCH, "px"])]
    theme = (plot.last_plot if isinstance(plot, Compose) else plot).theme
    size = [
        scale * (shown if asked is None else asked / per_inch)
        for asked, shown in zip((width, height), theme.getp("figure_size"), strict=True)
    ]
    _check_size(size, dpi, limitsize)
    look = p9.theme(figure_size=tuple(size), dpi=dpi)
    behind = to_colour("white" if bg is None else bg)
    if bg is not None:
        look += p9.theme(plot_background=p9.element_blank())
    try:
        _check_target(target, overwrite, create_dir)
        picture = _render(plot & look if isinstance(plot, Compose) else plot + look, kind, behind)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(picture)
    except FileError:
        raise
    except OSError as error:
        raise FileError(f"Cannot write '{target}': {error.strerror}.") from error
    finally:
        remember(latest)


def _check_size(inches: list[float], dpi: float, limitsize: bool) -> None:
    if not all(value > 0 for value in (*inches, dpi)):
        raise ArgumentError("The width, height, scale and dpi of a picture must be positive.")
    if limitsize and max(inches) >= _MAX_INCHES:
        raise LimitError(
            f"A picture of {inches[0]:g} x {inches[1]:g} inches is over the limit of "
            f'{_MAX_INCHES}. If those are pixels, say units="px"; if not, say limitsize=False.'
        )


def _check_target(target: Path, overwrite: bool, create_dir: bool) -> None:
    if not (create_dir or target.parent.is_dir()):
        raise FileError(f"There is no folder '{target.parent}'. Make it, or say create_dir=True.")
    if not overwrite and target.exists() and _SIGNATURE.encode() not in target.read_bytes():
        raise FileError(
            f"'{target}' exists and was not made by ggsave(). To replace it, say overwrite=True."
        )


def _render(plot: Any, kind: str, behind: str) -> bytes:
    """The whole picture is made before the file is touched, so a failure leaves the old one."""
    figure, buffer = plot.draw(), io.BytesIO()
    theme = (plot.last_plot if isinstance(plot, Compose) else plot).theme
    with mpl.rc_context(theme.rcParams):
        figure.savefig(
            buffer, format=kind, dpi=theme.getp("dpi"), facecolor=behind, **deepcopy(_FORMATS[kind])
        )
    return buffer.getvalue()
