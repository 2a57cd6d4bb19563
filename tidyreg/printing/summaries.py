"""R's `summary`."""

from typing import Any

from tidyreg.base.arguments import generic, no_method


@generic
def summary(object: Any) -> Any:
    """R's `summary` of a model, a data frame, a vector or a factor."""
    raise no_method("summary", object)
