"""plotnine's errors and warnings as ours."""

import re
import warnings
from collections.abc import Callable
from typing import Any

from plotnine.exceptions import PlotnineError, PlotnineWarning

from tidyreg.errors import DataError, RWarning, TidyregError, warn

_REMOVED = re.compile(r"(\w+) ?: Removed (\d+) rows containing (missing|non-finite) values\.")
_CAUSES = {"missing": "missing values or values", "non-finite": "non-finite"}
_LOGARITHM = re.compile(r"(?:divide by zero|invalid value) encountered in (log\w*|sqrt)")


def with_r_messages(step: Callable[..., Any], *positional: Any, **named: Any) -> Any:
    """Take the step. Each warning comes once, in R's words, and points at the user's line."""
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            result = step(*positional, **named)
    except PlotnineError as error:
        if isinstance(error.__cause__, TidyregError):
            raise error.__cause__ from None
        raise DataError(error.message) from error
    except TypeError as error:
        if "value supplied to" not in str(error):
            raise
        raise DataError(f"{error}. Change the scale, or use factor() in aes().") from error
    for found in {str(found.message): found for found in caught}.values():
        text = str(found.message)
        if issubclass(found.category, PlotnineWarning | RWarning):
            warn(_REMOVED.sub(_removed, text))
        elif transformation := _LOGARITHM.fullmatch(text):
            warn(f"{transformation[1]} transformation introduced infinite values.")
        elif not issubclass(found.category, FutureWarning):  # Those are meant for plotnine.
            warnings.warn_explicit(found.message, found.category, found.filename, found.lineno)
    return result


def _removed(found: re.Match[str]) -> str:
    layer, count, cause = found.groups()
    rows = "1 row" if count == "1" else f"{count} rows"
    return f"Removed {rows} containing {_CAUSES[cause]} outside the scale range (`{layer}()`)."
