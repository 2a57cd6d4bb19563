"""R copies a value on assignment, and widens a vector to hold what is put into it."""

import ast

import numpy as np
import pandas as pd

from tidyreg.porting.code import Code
from tidyreg.porting.scope import Scope


def owned(s: Scope, name: str, value: Code) -> Code:
    """The value in a form that later changes, to this variable or another, cannot spoil."""
    facts = s.session.facts
    if value.text in ("[]", "None") and name in s.session.dicts:
        return s.code("{}")
    if value.text == "None" and name in facts.grown | facts.filled:
        return s.code("np.array([])")
    if name in facts.in_formulas and value.seems("series !named !numbered"):
        value = value.to("values")  # or a model would name its rows after the index
    if name in facts.filled and value.seems("array"):
        # numpy would cut 2.5 to 2, and "long" to "l", to fit the array.
        wider = {"i": "float", "U": "object"}.get(value.value.dtype.kind)
        if wider and "plain" in value.forms:
            return s.code(f"np.array({value:plain}, dtype={wider})")
        if wider:
            return s.code(f"{value}.astype({wider})")
    return copied(s, value, name in facts.changed_in_place)


def kept(s: Scope, value: Code) -> Code:
    """The value as a list holds it: with names only if it has them in R, and not shared."""
    return copied(s, value.to("shown") if value.known else value, False)


def copied(s: Scope, value: Code, will_change: bool) -> Code:
    changing = set(map(s.session.python_name, s.session.facts.changed_in_place))
    if not (will_change or value.reads & changing) or not value.seems(
        "vector|matrix|frame|list|dict"
    ):
        return value
    if not _is_shared(s, value):
        return value
    nested = value.fits("list|dict") and not all(map(np.isscalar, value.to("list").value))
    return value.but(f"copy.deepcopy({value})" if nested else f"{value}.copy()")


def _is_shared(s: Scope, value: Code) -> bool:
    """pandas copies its own parts when they are written to. numpy and containers do not."""
    if isinstance(value.value, np.ndarray):
        arrays = [
            held for name in value.reads if isinstance(held := s.namespace.get(name), np.ndarray)
        ]
        overlaps = any(np.may_share_memory(array, value.value) for array in arrays)
        if overlaps or not value.value.flags.writeable:
            return True
    if isinstance(value.tree, ast.Subscript | ast.Attribute):
        owner = s.evaluate(ast.unparse(value.tree.value))
        lends = isinstance(value.value, pd.api.extensions.ExtensionArray)
        return lends or not type(owner).__module__.startswith(("pandas", "numpy"))
    return value.is_name
