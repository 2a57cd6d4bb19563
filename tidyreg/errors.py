"""Every exception and warning that tidyreg raises."""

import difflib
import sys
import warnings
from collections.abc import Iterable


class TidyregError(Exception):
    """The base of all our errors."""


class RSyntaxError(TidyregError, ValueError):
    """R source that does not parse. The message points at the place."""


class EvaluationError(TidyregError, ValueError):
    """An R expression that cannot be computed, such as an unknown name or the log of a factor."""


class FormulaError(TidyregError, ValueError):
    """A formula that parses but describes no model."""


class DataError(TidyregError, ValueError):
    """Data that cannot be used as asked, such as infinite values or lengths that differ."""


class ArgumentError(TidyregError, ValueError):
    """An argument with a value or type that the function does not take."""


class UnsupportedError(TidyregError, NotImplementedError):
    """Something that R does and tidyreg does not."""


class LimitError(TidyregError, ValueError):
    """Input past a stated limit of size or nesting."""


class FileError(TidyregError, OSError):
    """A file or URL that cannot be read or written."""


class LessonError(TidyregError, ValueError):
    """A lesson that cannot be read, run or compared."""


class RWarning(UserWarning):
    """A warning that R gives too."""


def warn(message: str) -> None:
    """Give an `RWarning` that points at the user's line, not at ours."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "tidyreg":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RWarning, stacklevel=level)


def suggestion(name: str, known: Iterable[object]) -> str:
    """A closing " Did you mean ...?" for a message, or nothing when no known name is near."""
    by_lower = {str(candidate).lower(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.lower(), by_lower, n=1)
    return f" Did you mean '{by_lower[nearest[0]]}'?" if nearest else ""
