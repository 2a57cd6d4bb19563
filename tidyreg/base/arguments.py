"""R's habits with arguments: abbreviated choices and generic functions."""

import functools
import inspect
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, Protocol, TypeVar

from tidyreg.errors import ArgumentError

F = TypeVar("F", bound=Callable[..., Any])


def match_arg(name: str, value: object, choices: Sequence[str]) -> str:
    """The choice that `value` is or abbreviates, like R's `match.arg`."""
    if isinstance(value, str) and value:
        found = [value] if value in choices else [c for c in choices if c.startswith(value)]
        if len(found) == 1:
            return found[0]
    raise ArgumentError(f"{name} must be one of {', '.join(map(repr, choices))}; not {value!r}.")


def check_level(name: str, level: float) -> None:
    if not (isinstance(level, Real) and 0 < float(level) < 1):
        raise ArgumentError(f"{name} must lie between 0 and 1, such as 0.95; not {level!r}.")


def no_method(function: str, value: object) -> ArgumentError:
    """The error for a generic function's default method."""
    return ArgumentError(f"{function}() cannot be applied to a {type(value).__name__}.")


class Generic(Protocol):
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...
    def register(self, cls: type) -> Callable[[F], F]: ...
    def dispatch(self, cls: type) -> Callable[..., Any]: ...


def generic(default: Callable[..., Any]) -> Generic:
    """Like `functools.singledispatch`, but the first argument may be given by name, as in R.

    Add a method with `@function.register(SomeClass)`. An argument that the method does not take
    is an `ArgumentError`.
    """
    methods = functools.singledispatch(default)
    first = default.__code__.co_varnames[0]

    @functools.wraps(default)
    def function(*args: Any, **kwargs: Any) -> Any:
        if not args:
            if first not in kwargs:
                raise ArgumentError(f"{default.__name__}() needs its argument '{first}'.")
            args = (kwargs.pop(first),)
        method = methods.dispatch(type(args[0]))
        try:
            return method(*args, **kwargs)
        except TypeError:
            try:
                inspect.signature(method).bind(*args, **kwargs)
            except TypeError as error:
                subject = f"{default.__name__}() of a {type(args[0]).__name__}"
                raise ArgumentError(f"{subject}: {error}.") from None
            raise

    function.__dict__.update(
        register=methods.register, dispatch=methods.dispatch, registry=methods.registry
    )
    return function  # type: ignore[return-value]
