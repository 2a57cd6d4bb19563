"""R's expressions: constants, names, calls, pipes and formulas."""

import math
import re

from tidyreg.base import marks
from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import RULES, Arguments, Mismatch, call
from tidyreg.porting.scope import Scope, UnknownName, translate
from tidyreg.porting.session import exported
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
_AS_VALUES = re.compile(r"contr\.\w+|vcov\w*|(quasi)?(binomial|poisson)|Gamma|.*gaussian|q(norm|t)")
"""tidyreg's functions that are handed to others."""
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
    if _AS_VALUES.fullmatch(node.name) and argument_name(node.name) in exported():
        return s.code(argument_name(node.name))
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
    if node.operator == "%$%":
        return s.port(call("with", node.left, node.right))
    if node.operator in ("%>%", "|>"):
        return s.port(piped(node))
    return s.port(call(node.operator, node.left, node.right))


@translate.register
def _index(node: tree.Index, s: Scope) -> Code:
    if s.frame and getattr(node.target, "name", "") == ".data":
        return s.code(f"{s.frame}[{s.port(node.arguments[0].value)}]", bare=True)
    return by_rule(s, "[[" if node.double else "[", [Argument(None, node.target), *node.arguments])


@translate.register
def _call(node: Call, s: Scope) -> Code:
    arguments: list[Argument] = []
    for argument in node.arguments:
        if getattr(argument.value, "name", "") == "...":
            arguments += next(scope.function.dots for scope in s.chain() if scope.function)
        else:
            arguments.append(argument)
    match node.function:
        case Name(name) if function := s.find_function(name):
            return function.call(s, arguments)
        case Name(name) if name in s.session.lost_functions:
            raise UnknownName(name)
        case Binary("$", Name(owner) | Binary("::", _, Name(owner)), Name(member)):
            return by_rule(s, f"{owner}${member}", arguments)
        case tree.String(name) | Name(name) | Binary("::" | ":::", _, Name(name)):
            return by_rule(s, name, arguments)
    raise Gap("a call of a computed function")


def by_rule(s: Scope, name: str, arguments: Arguments) -> Code:
    own = RULES.get(name, [])
    grouped = RULES[GROUPED] if s.frame and s.frame.groups else []
    reasons = []
    for apply in [*grouped, *own, *RULES[EXPORTED]]:
        try:
            return apply(s, name, arguments)
        except Mismatch as mismatch:
            reasons += [str(mismatch)] * (apply in own)
    about_types = [reason for reason in reasons if " of a" in reason]
    raise Gap([*about_types, *reasons[::-1], f"{name}() has no equivalent here"][0])


def piped(node: Binary) -> Node:
    """The call that a pipe stands for."""
    left, right = node.left, node.right
    dot = "." if node.operator == "%>%" else "_"
    if isinstance(right, Name) or getattr(right, "operator", "") == "::":
        return Call(right, (Argument(None, left),))
    if isinstance(right, Call):
        if tree.called_name(right) == "do":  # its dot is each group
            return Call(right.function, (Argument(None, left), *right.arguments))
        placed = any(getattr(argument.value, "name", "") == dot for argument in right.arguments)
        rest = [
            Argument(a.name, a.value and survey.put_dot(a.value, dot, left))
            for a in right.arguments
        ]
        return Call(right.function, (*[Argument(None, left)] * (not placed), *rest))
    if isinstance(right, tree.Parenthesised) or not survey.mentions(right, dot):
        raise Gap("a pipe into something that is not a call")
    return survey.put_dot(right, dot, left)


def _has_contrasts(s: Scope, node: Node) -> bool:
    """Whether it is `d$f` or a variable, with contrasts that a model would find only in `data`."""
    match node:
        case Binary("$", Name(name), Name(column)) if (x := s.find(name)) and x.seems("frame"):
            return column in x.value.attrs.get(marks.CONTRASTS, {})
        case Name(name) if s.variable(name) and (x := s.find(name)) and x.seems("series"):
            return x.value.name in x.value.attrs.get(marks.CONTRASTS, {})
    return False


def quoted(s: Scope, node: Node) -> str:
    """R that tidyreg evaluates itself, such as a formula, as a Python string."""

    def change(part: Node) -> Node | None:
        if isinstance(part, Done):
            if not part.code.is_name:
                raise Gap("a computed value inside a formula or aes()")
            return Name(part.code.text)
        if not isinstance(part, Name) or not (found := s.variable(part.name)):
            return None
        if part.name.startswith(".") and part.name != ".":
            return Name(found.text)
        if found.text not in (part.name, part.name.replace(".", "_"), part.name + "_"):
            raise Gap(f"`{part.name}`, which is `{found.text}` in Python, in a formula or aes()")
        return None

    for part in tree.walk(node):
        match part:  # the owner of a column may be a data set that is still to be loaded
            case Binary("$", Name(name)) | tree.Index(Name(name), [_, _]) if not s.find(name):
                raise UnknownName(name)
        if getattr(node, "operator", "") == "~" and _has_contrasts(s, part):
            raise Gap(f"the contrasts of `{deparse(part)}`, taken out of its data frame")
    for name in survey.calls(node):
        if name in s.session.lost_functions:
            raise UnknownName(name)
        if function := s.find_function(name):
            function.prepare_for_vectors(s)
    return repr(deparse(tree.substitute(node, change)))
