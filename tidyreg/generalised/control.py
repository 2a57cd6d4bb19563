"""When the iteration stops."""

from collections.abc import Mapping
from typing import Any

from tidyreg.base.sequences import one_number
from tidyreg.errors import ArgumentError

SETTINGS = ("epsilon", "maxit")


def glm_control(epsilon: float = 1e-8, maxit: int = 25) -> dict[str, Any]:
    """R's `glm.control`: a dict for `glm(control=)`.

    A fit stops when its deviance changes by less than the share `epsilon`, or after `maxit` steps.

    >>> glm_control(maxit=50)
    {'epsilon': 1e-08, 'maxit': 50}
    """
    if one_number(epsilon, "epsilon") <= 0:
        raise ArgumentError(f"epsilon must be above 0, not {epsilon!r}.")
    if one_number(maxit, "maxit") < 1:
        raise ArgumentError(f"maxit must be 1 or more, not {maxit!r}.")
    return {"epsilon": epsilon, "maxit": int(maxit)}


def read_control(control: Any, loose: Mapping[str, Any]) -> dict[str, Any]:
    """`loose` are the settings that were given to `glm` itself."""
    if control is None:
        return glm_control(**loose)
    if loose:
        raise ArgumentError(f"With control= given, {next(iter(loose))} belongs inside it.")
    if not isinstance(control, Mapping) or control.keys() - SETTINGS:
        raise ArgumentError(f"control takes a dict with epsilon and maxit, not {control!r}.")
    return glm_control(**control)
