"""R's plotmath, as in `annotate("text", label="R^2 == 0.75", parse=True)`, for matplotlib."""

import re

from tidyreg.errors import UnsupportedError
from tidyreg.syntax import deparse, parse, tree

_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega""".split()
_OPERATORS = {
    **{sign: sign for sign in "+-/<>"},
    "*": "",
    "~": r"\ ",
    "==": "=",
    "!=": r"\neq ",
    "<=": r"\leq ",
    ">=": r"\geq ",
    "%+-%": r"\pm ",
    "%*%": r"\times ",
    "%.%": r"\cdot ",
    "%~~%": r"\approx ",
    "%~%": r"\sim ",
}
_COMMANDS = {
    **{name: name for name in ("hat", "widehat", "tilde", "bar", "dot", "sqrt", "frac")},
    "italic": "mathit",
    "bold": "mathbf",
    "plain": "mathregular",
    "over": "frac",
}


def to_mathtext(source: str) -> str:
    r"""The formula in matplotlib's notation. Names and strings within it stay text.

    >>> print(to_mathtext("hat(beta)[1] == 2"))
    $\mathregular{{\hat{\beta }}_{1}=2}$
    """
    return rf"$\mathregular{{{_formula(parse(source))}}}$"


def _formula(node: tree.Node | None) -> str:
    match node:
        case tree.Name(name) if name in _GREEK:
            return f"\\{name} "
        case tree.Name(text) | tree.String(text):
            return re.sub(r"[$%#_{} ]|[\\^~']", _literal, text)
        case tree.Number():
            return deparse(node)
        case tree.Parenthesised(inner):
            return f"({_formula(inner)})"
        case tree.Block((inner,)):
            return f"{{{_formula(inner)}}}"
        case tree.Index(target, (index,), False):
            return f"{{{_formula(target)}}}_{{{_formula(index.value)}}}"
        case tree.Binary("^", base, power):
            return f"{{{_formula(base)}}}^{{{_formula(power)}}}"
        case tree.Binary(operator, left, right) if operator in _OPERATORS:
            return _formula(left) + _OPERATORS[operator] + _formula(right)
        case tree.Unary(operator, operand) if operator in _OPERATORS:
            return f"{{{_OPERATORS[operator]}}}{_formula(operand)}"
        case tree.Call(tree.Name(name) as function, arguments):
            parts = [_formula(argument.value) for argument in arguments]
            if name in _COMMANDS:
                return f"\\{_COMMANDS[name]}" + "".join(f"{{{part}}}" for part in parts)
            listed = r",\ ".join(parts)
            joined = {"paste": "".join(parts), "list": listed}
            return joined.get(name, f"{_formula(function)}({listed})")
    raise UnsupportedError(f"tidyreg cannot draw this plotmath: {deparse(node) if node else ''}")


def _literal(found: re.Match[str]) -> str:
    named = {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim ", "'": "\u2019"}
    return named.get(found[0], "\\" + found[0])
