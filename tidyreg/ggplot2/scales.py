"""plotnine's scales with ggplot2's arguments, palettes and labels."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from mizani.breaks import breaks_extended, minor_breaks
from mizani.palettes import hue_pal, rescale_pal
from plotnine.mapping.aes import aes_to_scale
from plotnine.scales import scales as stock
from plotnine.scales.scale_continuous import scale_continuous
from plotnine.scales.scale_discrete import scale_discrete

from tidyreg.base.arguments import match_arg
from tidyreg.base.vectors import as_character, as_vector
from tidyreg.errors import DataError, warn
from tidyreg.ggplot2.colours import gradient, to_colour
from tidyreg.ggplot2.numbers import default_labels
from tidyreg.ggplot2.registry import OURS, Ours, adapt_remaining, check_arguments, plain

_SYNONYMS = {"transform": "trans", "colours": "colors"}
_SHAPES = (16, 17, 15, 3, 7, 8)
_OPEN_SHAPES = (1, 2, 0, 3, 7, 8)
_LINETYPES = "solid 22 42 44 13 1343 73 2262 12223242 F282 F4448444 224282F2 F1".split()
_VIRIDIS = ("magma", "inferno", "plasma", "viridis", "cividis")


class Scale(metaclass=Ours):
    """What all our scales add to plotnine's. It comes first among a scale's bases."""

    palette: Any

    def __init__(self, *positional: Any, **arguments: Any) -> None:
        if positional and isinstance(positional[0], str | None):
            arguments["name"], positional = positional[0], positional[1:]
        if arguments.get("name", "") is None:
            arguments["name"] = ""
        if "n_breaks" in arguments:
            arguments["breaks"] = breaks_extended(arguments.pop("n_breaks"))
        arguments = {_SYNONYMS.get(name, name): value for name, value in arguments.items()}
        known = inspect.signature(super().__init__).parameters
        check_arguments(type(self).__name__, arguments, known)
        super().__init__(*positional, **{k: self._argument(k, v) for k, v in arguments.items()})

    def get_minor_breaks(self, major: Any, limits: Any = None) -> Any:
        """Halfway between the breaks as drawn, also on a log scale."""
        scale: Any = self
        if scale.minor_breaks is True and scale.domain_is_numerical:
            return minor_breaks(1)(major, limits or scale.final_limits)
        return super().get_minor_breaks(major, limits)  # type: ignore[misc]

    def _argument(self, name: str, value: Any) -> Any:
        if name == "guide":
            return {"none": None, False: None, "colourbar": "colorbar"}.get(
                str(value), value or None
            )
        if name in ("low", "mid", "high"):
            return to_colour(value)
        if isinstance(value, pd.Series) and value.index.dtype == "str":  # A named vector.
            value = value.to_dict() if name in ("values", "labels") else value
        value = plain(value)
        if name == "colors":
            return [to_colour(colour) for colour in value]
        if not isinstance(self, scale_discrete):
            return value
        if isinstance(value, Mapping):
            return dict(zip(_level_names(list(value)), value.values(), strict=True))
        if name == "values" and not isinstance(value, list):
            return [value]
        return (
            _level_names(value)
            if name in ("limits", "breaks") and isinstance(value, list)
            else value
        )


def _level_names(values: list[Any]) -> list[str]:
    return list(as_character(as_vector(values)))


class Gradient(Scale):
    """For colour scales that blend between colours, which ggplot2 does in Lab space."""

    def __post_init__(self, *given: Any) -> None:
        super().__post_init__(*given)  # type: ignore[misc]
        if isinstance(self, p9.scale_color_gradientn):
            self.palette = gradient(*given)
        else:
            self.palette = gradient(given[:3])


class Hue(Scale):
    """The default colours, written in capitals as R writes them."""

    def __post_init__(self, *given: Any) -> None:
        super().__post_init__(*given)  # type: ignore[misc]
        hues = hue_pal(*given)
        self.palette = lambda n: [code.upper() for code in hues(n)]


class Manual(Scale):
    """Too few values are an error, as in R."""

    def map(self, x: Any, limits: Any = None) -> Any:
        needed = int(pd.notna(list(limits or self.final_limits)).sum())  # type: ignore[attr-defined]
        if isinstance(values := self.palette(0), list) and len(values) < needed:
            scale = type(self).__name__
            raise DataError(f"{scale}() needs {needed} values, but was given only {len(values)}.")
        return scale_discrete.map(self, x, limits)  # type: ignore[arg-type]


class scale_shape(Scale, p9.scale_shape):
    """R's six default symbols, hollow if `solid` is false."""

    def __init__(self, *positional: Any, solid: bool = True, **arguments: Any) -> None:
        super().__init__(*positional, **arguments)
        self.palette = _first_of(_SHAPES if solid else _OPEN_SHAPES, "shape")


class scale_linetype(Scale, p9.scale_linetype):
    """R's default line types."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.palette = _first_of(_LINETYPES, "linetype")


def _first_of(values: Any, aesthetic: str) -> Callable[[int], list[Any]]:
    def palette(n: int) -> list[Any]:
        if n > len(values):
            warn(
                f"The {aesthetic} palette can deal with a maximum of {len(values)} discrete "
                f"values, and there are {n}. Use scale_{aesthetic}_manual()."
            )
        return [*values, *[None] * n][:n]

    return palette


class scale_linewidth(Scale, p9.scale_size_radius):
    """Line widths that grow in step with the values, over `range`."""

    def __post_init__(self, range: Any) -> None:
        super().__post_init__(range)
        self.palette = rescale_pal(range)


class Viridis(Scale):
    """`option` names the palette, by its name or by a letter from "A" to "E"."""

    def __init__(self, *positional: Any, option: str = "D", direction: int = 1, **arguments: Any):
        name = dict(zip("ABCDE", _VIRIDIS, strict=True)).get(option, option)
        name = match_arg("option", name, _VIRIDIS) + "_r" * (direction < 0)
        super().__init__(*positional, cmap_name=name, **arguments)


def _mixin(scale: type) -> type:
    if issubclass(
        scale, p9.scale_color_gradient | p9.scale_color_gradient2 | p9.scale_color_gradientn
    ):
        return Gradient
    if issubclass(scale, p9.scale_color_hue):
        return Hue
    return Manual if scale.__name__.endswith("_manual") else Scale


OURS["scale_shape_discrete"] = scale_shape
OURS["scale_linetype_discrete"] = scale_linetype
OURS["scale_linewidth_continuous"] = scale_linewidth
adapt_remaining("scale_", _mixin)
OURS["scale_linewidth_manual"] = OURS["scale_size_manual"]
for _ae in ("color", "colour", "fill"):
    OURS[f"scale_{_ae}_continuous"] = OURS[f"scale_{_ae}_gradient"]
    for _name, _stock in (("viridis_c", "cmap"), ("viridis_d", "cmap_d")):
        _bases = (Viridis, getattr(p9, f"scale_{_ae}_{_stock}"))
        Ours(
            f"scale_{_ae}_{_name}", _bases, {"__module__": __package__, "__doc__": Viridis.__doc__}
        )


def add_default_scales(plot: Any, data: pd.DataFrame, mapping: p9.aes) -> None:
    """Give each of the data's aesthetics that has no scale yet the one that ggplot2 would."""
    for name, values in data.items():
        aesthetic, nature = aes_to_scale(name), stock.scale_type(values) if name != "label" else ""
        if plot.scales.get_scales(aesthetic) or (values.dtype == float and np.isinf(values).all()):
            continue
        if name in ("shape", "linetype"):
            if nature == "continuous":
                advice = f'Use {name}="factor({mapping[name]})".'
                raise DataError(f"A continuous variable cannot be mapped to {name}. {advice}")
            nature = "discrete"
        if (
            name == "size"
            and mapping.get("linewidth") is mapping["size"]
            and nature == "continuous"
        ):
            aesthetic = "linewidth"
        if scale := OURS.get(f"scale_{aesthetic}_{nature}"):
            plot.scales.append(scale())


class Scales(stock.Scales):
    """The scales of our `ggplot`. A new one replaces the old, and numbers are written as in R."""

    def append(self, sc: Any) -> None:
        if isinstance(sc, scale_continuous) and sc.labels is True and sc.domain_is_numerical:
            sc.labels = default_labels
        elif isinstance(sc, scale_discrete) and sc.labels is True:
            sc.labels = _level_labels
        self[:] = [*(old for old in self if sc.aesthetics[0] not in old.aesthetics), sc]


def _level_labels(levels: Any) -> list[str]:
    return ["NA" if pd.isna(level) else str(level) for level in levels]


def expansion(mult: Any = 0, add: Any = 0) -> list[float]:
    """Room around the data, for a scale's `expand`. R's `expansion()`.

    >>> expansion(mult=[0, 0.1])
    [0.0, 0.0, 0.1, 0.0]
    """
    return np.column_stack([np.resize(mult, 2), np.resize(add, 2)]).ravel().astype(float).tolist()
