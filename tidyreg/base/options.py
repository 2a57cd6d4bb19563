"""The settings that govern printing and the coding of factors."""

from dataclasses import asdict, dataclass
from numbers import Real
from typing import Any

from tidyreg.errors import ArgumentError, suggestion


@dataclass
class Settings:
    digits: int = 7
    scipen: int = 0
    width: int = 80
    show_signif_stars: bool = True
    contrasts: tuple[str, ...] = ("contr.treatment", "contr.poly")


settings = Settings()

_RANGES = {"digits": (1, 22), "scipen": (-9, 9999), "width": (10, 10000)}


def options(**changes: Any) -> dict[str, Any] | None:
    """Set R's `digits`, `scipen`, `width` or `show_signif_stars` for all printing.

    `contrasts` names the default coding of unordered and of ordered factors.
    With no arguments it returns the current settings, so `options(**saved)` restores them.

    >>> options()
    {'digits': 7, 'scipen': 0, 'width': 80, 'show_signif_stars': True,
     'contrasts': ('contr.treatment', 'contr.poly')}
    """
    current = asdict(settings)
    for name, value in changes.items():
        if name not in current:
            known = ", ".join(current)
            raise ArgumentError(
                f"options() takes {known}; not '{name}'.{suggestion(name, current)}"
            )
        low, high = _RANGES.get(name, (False, True))
        if name == "contrasts":
            if isinstance(value, str) or [str(item)[:6] for item in value] != ["contr."] * 2:
                raise ArgumentError(
                    'The option contrasts takes two names: ["contr.sum", "contr.poly"].'
                )
        elif not (isinstance(value, Real) and low <= float(value) <= high):
            raise ArgumentError(f"The option {name} runs from {low} to {high}; not {value!r}.")
    for name, value in changes.items():
        setattr(settings, name, type(current[name])(value))
    return None if changes else current
