"""Fit a model again with some changes."""

import inspect
from collections import ChainMap
from typing import Any, TypeVar

from tidyreg.base.calls import Call
from tidyreg.base.frames import is_frame
from tidyreg.base.scope import Scope, caller_frame, caller_variables, snapshot
from tidyreg.errors import ArgumentError, suggestion
from tidyreg.formulas.terms import updated_formula
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.syntax import parse, tree

Model = TypeVar("Model", bound=LinearModel)


def update(object: Any, formula: str | None = None, **changes: Any) -> Any:
    """R's `update`: fit again with another formula or other arguments, or change a formula.

    A `.` stands for that side of the old formula. As in R, a fit made with `data=d` is made again
    on what `d` holds now; where that variable is out of reach, on the data that the fit kept.

    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> formula(update(fit, "log(.) ~ . - hp + qsec"))
    log(mpg) ~ wt + qsec
    """
    if isinstance(object, str) and formula is not None and not changes:
        return updated_formula(object, formula)
    fit = require_fit("update", object)
    for name in changes:
        if name not in fit.call.arguments:
            advice = suggestion(name, fit.call.arguments)
            raise ArgumentError(f"{fit.call.name}() has no argument '{name}'.{advice}")
    call = fit.call.updated(Call.capture("update", object=None, formula=None, **changes))
    call.changes = {name: None for name, value in changes.items() if value is None}
    variables, kept = caller_variables(), fit.frame.scope
    data = kept.data
    if _made_in_reach(fit.call):
        written = fit.call.arguments["data"]
        if isinstance(written, tree.Name) and is_frame(variables.get(written.name)):
            data = variables[written.name]
        variables = ChainMap(dict(variables), kept.used)
    else:
        variables = ChainMap(kept.used, dict(variables))
    scope = Scope.of_caller(changes.pop("data", data), variables)
    return refit(fit, formula, scope, call, **changes)


def refit(
    fit: Model,
    formula: str | None,
    scope: Scope | None = None,
    call: Call | None = None,
    **changes: Any,
) -> Model:
    """`update` on the data and variables that the fit kept, unless a scope is given."""
    text, call = fit.terms.formula, call or fit.call
    if formula is not None:
        text = updated_formula(text, formula)
        call = call.updated(formula=parse(text))
    kept = fit.frame.scope
    scope = scope or Scope(kept.data, ChainMap(kept.used, dict(caller_variables())))
    arguments = fit.arguments | {name: snapshot(value) for name, value in changes.items()}
    given = {name: value for name, value in arguments.items() if value is not None}
    return type(fit).fit(call, text, scope, **given)


def _made_in_reach(call: Call) -> bool:
    """Whether the names in the call mean the same to our caller as where it was written."""
    while call.earlier and "data" not in call.given:
        call = call.earlier
    if call.place is None:
        return False
    code, here = call.place[0], caller_frame().f_code
    return code is here or not (code.co_flags | here.co_flags) & inspect.CO_NEWLOCALS
