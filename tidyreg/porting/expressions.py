"""R's expressions: constants, names, calls, pipes and formulas."""

import math
from dataclasses import replace
from typing import Any

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.names import variable_name
from tidyreg.porting.rulebook import RULES, Arguments, Mismatch, call
from tidyreg.porting.scope import Scope, UnknownName, translate
from tidyreg.syntax import deparse, tree
from tidyreg.syntax.tree import Argument, Binary, Call, Name, Node

EXPORTED = "<exported>"
"""The name of the last rule for any call, which looks for it among tidyreg's functions."""

GROUPED = "<grouped>"
"""The name of the first rule for a call that dplyr would make once for each group."""

_CONSTANTS = {
    "TRUE": "True",
    "FALSE": "False",
    "NULL": "None",
    "Inf": "np.inf",
    **dict.fromkeys(["NA", "NaN", "NA_real_", "NA_integer_", "NA_character_"], "np.nan"),
}
_BUILT_IN = {
    "T": "True",
    "F": "False",
    "pi": "np.pi",
    "letters": "np.array(list('abcdefghijklmnopqrstuvwxyz'))",
    "LETTERS": "np.array(list('ABCDEFGHIJKLMNOPQRSTUVWXYZ'))",
    "month.abb": "np.array('Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split())",
    "month.name": "pd.date_range('2000', periods=12, freq='MS').month_name().to_numpy()",
}


@translate.register
def _done(node: Done, s: Scope) -> Code:
    return node.code


@translate.register
def _number(node: tree.Number, s: Scope) -> Code:
    value = node.value
    if isinstance(value, complex):
        raise Gap("a complex number")
    if math.isinf(value):
        return s.code("np.inf")
    return s.code(repr(int(value) if value == int(value) and value < 1e15 else value))


@translate.register
def _string(node: tree.String, s: Scope) -> Code:
    return s.code(repr(node.value))


@translate.register
def _constant(node: tree.Constant, s: Scope) -> Code:
    if node.word not in _CONSTANTS:
        raise Gap(f"`{node.word}` used as a value")
    return s.code(_CONSTANTS[node.word])


@translate.register
def _name(node: Name, s: Scope) -> Code:
    if found := s.find(node.name):
        return found
    if s.find_function(node.name):
        raise Gap(f"the function `{node.name}` used as a value")
    if node.name in _BUILT_IN and node.name not in s.session.lost:
        return s.code(_BUILT_IN[node.name])
    raise UnknownName(node.name)


@translate.register
def _parenthesised(node: tree.Parenthesised, s: Scope) -> Code:
    return s.port(node.inner)


@translate.register
def _unary(node: tree.Unary, s: Scope) -> Code:
    if node.operator == "~":
        return s.code(quoted(s, node), role="formula")
    return by_rule(s, node.operator, call("", node.operand).arguments)


@translate.register
def _binary(node: Binary, s: Scope) -> Code:
    if survey.assignment(node):
        return by_rule(s, "<-", call("", node).arguments)
    if node.operator == "~":
        return s.code(quoted(s, node), role="formula")
    if node.operator == "::":
        return by_rule(s, "::", call("", node.left, node.right).arguments)
    for link in tree.unchain(node.left)[1] if node.operator == "+" else ():
        if link.operator == "+":  # from the left, so that a long sum needs no deep recursion
            s.port(link)
    if node.operator in ("%>%", "|>"):
        return s.port(piped(node))
    return s.port(call(node.operator, node.left, node.right))


@translate.register
def _index(node: tree.Index, s: Scope) -> Code:
    return by_rule(s, "[[" if node.double else "[", [Argument(None, node.target), *node.arguments])


@translate.register
def _call(node: Call, s: Scope) -> Code:
    match node.function:
        case Name(name) if function := s.find_function(name):
            return function.call(s, node.arguments)
        case Name(name) if name in s.session.lost and name not in s.variables:
            if name in s.session.own_functions:
                raise UnknownName(name)
        case Binary("$", Name(owner) | Binary("::", _, Name(owner)), Name(member)):
            name = f"{owner}${member}"
        case tree.String(name) | Name(name) | Binary("::" | ":::", _, Name(name)):
            pass
        case _:
            raise Gap("a call of a computed function")
    return by_rule(s, name, node.arguments)


def by_rule(s: Scope, name: str, arguments: Arguments) -> Code:
    grouped = RULES[GROUPED] if s.frame and s.frame.groups else []
    mismatches = []
    for apply in [*grouped, *RULES.get(name, []), *RULES[EXPORTED]]:
        try:
            return apply(s, name, arguments)
        except Mismatch as mismatch:
            if apply in RULES.get(name, []):
                mismatches.append(str(mismatch))
    telling = [text for text in mismatches if " of a" in text] or mismatches[::-1]
    raise Gap(telling[0] if telling else f"{name}() has no equivalent here")


def piped(node: Binary) -> Node:
    """The call that a pipe stands for."""
    left, right = node.left, node.right
    dot = "." if node.operator == "%>%" else "_"
    if isinstance(right, Name) or (isinstance(right, Binary) and right.operator == "::"):
        right = Call(right, ())
    if isinstance(right, Call):
        if any(_is(argument.value, dot) for argument in right.arguments):
            return Call(right.function, tuple(_put(a, dot, left) for a in right.arguments))
        rest = (_put(argument, dot, left) for argument in right.arguments)
        if tree.called_name(right) in ("do", "with"):
            rest = (argument for argument in right.arguments)
        return Call(right.function, (Argument(None, left), *rest))
    if isinstance(right, tree.Parenthesised) or not survey.mentions(right, dot):
        raise Gap("a pipe into something that is not a call")
    return _put(right, dot, left)


def _is(node: Node | None, name: str) -> bool:
    return isinstance(node, Name) and node.name == name


def _put(node: Any, dot: str, value: Node) -> Any:
    """The dot of a formula or of an inner pipe's right side is not this pipe's."""

    def change(part: Node) -> Node | None:
        if getattr(part, "operator", "") == "~":
            return part
        if isinstance(part, Binary) and part.operator == "%>%":
            return replace(part, left=_put(part.left, dot, value))
        return value if _is(part, dot) else None

    return tree.substitute(node, change)


def quoted(s: Scope, node: Node) -> str:
    """R that tidyreg evaluates itself, such as a formula, as a Python string."""

    def change(part: Node) -> Node | None:
        if isinstance(part, Done):
            if not part.code.is_name:
                raise Gap("a computed value inside a formula or aes()")
            return Name(part.code.text)
        return None

    node = tree.substitute(node, change)
    for part in tree.walk(node):
        if isinstance(part, tree.Index | Binary) and getattr(part, "operator", "$") == "$":
            owner = survey.root(part)
            if owner and isinstance(part, Binary) and not s.find(owner):
                raise UnknownName(owner)
    for name in tree.variable_names(node):
        found = next((c.variables[name] for c in s.chain() if name in c.variables), None)
        if found and found.text not in (variable_name(name), name):
            raise Gap(f"`{name}`, which is `{found.text}` in Python, inside a formula or aes()")
    for name in survey.calls(node):
        if function := s.find_function(name):
            function.prepare_for_vectors(s)
    return repr(deparse(node))
