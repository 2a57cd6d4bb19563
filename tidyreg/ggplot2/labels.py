"""Titles and legends."""

from dataclasses import fields
from typing import Any

import plotnine as p9

from tidyreg.base.vectors import as_character, as_vector
from tidyreg.ggplot2.mapping import standard_names
from tidyreg.ggplot2.registry import check_arguments


def _by_aesthetic(function: str, named: dict[str, Any], stock: Any) -> dict[str, Any]:
    named = {"size" if k == "linewidth" else k: v for k, v in standard_names(named).items()}
    check_arguments(function, named, (field.name for field in fields(stock)))
    return named


def labs(**labels: Any) -> p9.labs:
    """Set `title`, `subtitle`, `caption`, `tag`, or the label of an aesthetic. R's `labs()`.

    None, like R's NULL, removes a label.

    >>> labs(x="Price in $", y=None).labels.x
    'Price in $'
    """
    named = _by_aesthetic("labs", labels, p9.labs)
    return p9.labs(**{name: _text(label) for name, label in named.items()})


def _text(label: Any) -> Any:
    return "" if label is None else as_character(as_vector(label, "label"))[0]


def xlab(label: Any) -> p9.labs:
    """Label the x axis. R's `xlab()`."""
    return labs(x=label)


def ylab(label: Any) -> p9.labs:
    """Label the y axis. R's `ylab()`."""
    return labs(y=label)


def ggtitle(label: Any, subtitle: Any = None) -> p9.labs:
    """Give the plot a title, and perhaps a subtitle. R's `ggtitle()`."""
    return labs(title=label) if subtitle is None else labs(title=label, subtitle=subtitle)


def guides(**by_aesthetic: Any) -> p9.guides:
    """Choose each aesthetic's guide, or "none". R's `guides()`."""
    return p9.guides(**_by_aesthetic("guides", by_aesthetic, p9.guides))


def guide_legend(title: Any = ..., **arguments: Any) -> p9.guide_legend:
    """A legend of keys. `override_aes` takes a dict of aesthetics. R's `guide_legend()`."""
    check_arguments("guide_legend", arguments, (field.name for field in fields(p9.guide_legend)))
    overrides = standard_names(arguments.pop("override_aes", {}))
    if "linewidth" in overrides:
        overrides["size"] = overrides["linewidth"]
    shown = None if title is ... else _text(title)
    return p9.guide_legend(shown, override_aes=overrides, **arguments)
