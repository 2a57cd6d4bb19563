"""Write a tree as R's `deparse` does. Names of terms and coefficients come from here."""

import math
import re

from tidyreg.syntax import tree
from tidyreg.syntax.numbers import number_text
from tidyreg.syntax.precedence import BRACKETS, PREFIX, RIGHT_TO_LEFT, infix_power
from tidyreg.syntax.tokens import CONSTANTS, ESCAPES, KEYWORDS, NAME

_NAME = re.compile(NAME)
_ESCAPED = {character: "\\" + letter for letter, character in ESCAPES.items()} | {"\\": "\\\\"}
_UNSPACED = frozenset({"/", "^", ":", "$", "@", "::", ":::", "%%", "%/%"})
_UNBROKEN = _UNSPACED | {"=", "<-", "<<-", ":=", "->", "->>", "?"}


def is_syntactic(name: str) -> bool:
    """Whether R code can use the name without backticks."""
    return bool(_NAME.fullmatch(name)) and name not in KEYWORDS and name not in CONSTANTS


def quote_name(name: str) -> str:
    return name if is_syntactic(name) else quote_string(name, "`")


def quote_string(text: str, quote: str = '"') -> str:
    """The text with R's escapes, between `quote`s (which may be empty)."""

    def escaped(character: str) -> str:
        if character in _ESCAPED or character == quote:
            return _ESCAPED.get(character, "\\" + quote)
        code = ord(character)
        if code < 0x20 or code == 0x7F:
            return f"\\{code:03o}"
        return f"\\u{code:04x}" if 0x80 <= code < 0xA0 else character

    if not text.isprintable() or "\\" in text or (quote and quote in text):
        text = "".join(map(escaped, text))
    return quote + text + quote


def deparse(node: tree.Node, width: float = math.inf, scipen: int = 0, integer: str = "L") -> str:
    """R's spelling of the tree. Lines break as with R's `width.cutoff = width`.

    `scipen` is R's option, and `integer` what follows an integer: in a term's name, nothing.

    >>> from tidyreg.syntax import parse
    >>> deparse(parse("y~I( x**2/100000 )"))
    'y ~ I(x^2/1e+05)'
    """
    writer = _Writer(width, scipen, integer)
    writer.node(node)
    return "".join(writer.pieces)


def _power(node: tree.Node) -> float:
    if isinstance(node, tree.Binary):
        return infix_power(node.operator)
    return PREFIX[node.operator] if isinstance(node, tree.Unary) else math.inf


def _left_needs_parentheses(node: tree.Binary) -> bool:
    return _power(node.left) < _power(node) + (node.operator in RIGHT_TO_LEFT)


class _Writer:
    def __init__(self, width: float, scipen: int, integer: str) -> None:
        self.width, self.scipen, self.integer = width, scipen, integer
        self.pieces: list[str] = []
        self.column = 0
        self.indent = 0
        self.in_block = False

    def write(self, *parts: str | tree.Node) -> None:
        for part in parts:
            if isinstance(part, tree.Node):
                self.node(part)
                continue
            if self.column == 0:
                part = " " * (4 * min(self.indent, 4) + 2 * max(self.indent - 4, 0)) + part
            self.pieces.append(part)
            self.column += len(part.encode(errors="replace"))

    def newline(self) -> None:
        self.pieces.append("\n")
        self.column = 0

    def break_if_long(self, indent: int) -> None:
        if self.column > self.width:
            self.indent = indent + 1
            self.newline()
            self.write("")

    def operand(self, node: tree.Node, parenthesise: bool) -> None:
        """Only trees built by code lack the parentheses that they need."""
        self.node(tree.Parenthesised(node) if parenthesise else node)

    def node(self, node: tree.Node) -> None:
        match node:
            case tree.Name(name):
                self.write(quote_name(name))
            case tree.Number(int(value)):
                self.write(f"{value}{self.integer}")
            case tree.Number(float(value)):
                self.write(number_text(value, scipen=self.scipen))
            case tree.Number(value):
                self.write(f"0+{number_text(value.imag)}i")
            case tree.String(value):
                self.write(quote_string(value))
            case tree.Constant(word):
                self.write(word)
            case tree.Binary():
                self.chain(node)
            case tree.Unary(operator, operand):
                self.write(operator)
                loose = isinstance(operand, tree.Binary) and _power(operand) < _power(node)
                self.operand(operand, loose)
            case tree.Parenthesised(inner):
                self.write("(", inner, ")")
            case tree.Call(function, arguments):
                self.operand(function, _power(function) < BRACKETS)
                self.arguments("(", arguments, ")")
            case tree.Index(target, arguments, double):
                self.operand(target, _power(target) < BRACKETS)
                self.arguments("[" * (1 + double), arguments, "]" * (1 + double))
            case tree.Function(parameters, body):
                self.arguments("function(", parameters, ") ", assign="")
                self.node(body)
            case tree.Block(statements):
                self.block(statements)
            case tree.If():
                self.conditional(node)
            case tree.For(variable, sequence, body):
                self.write(f"for ({quote_name(variable)} in ", sequence, ") ", body)
            case tree.While(condition, body):
                self.write("while (", condition, ") ", body)
            case tree.Repeat(body):
                self.write("repeat ", body)

    def chain(self, node: tree.Binary) -> None:
        links = [node]
        while isinstance(node.left, tree.Binary) and not _left_needs_parentheses(node):
            links.append(node := node.left)
        self.operand(node.left, _left_needs_parentheses(node))
        for link in reversed(links):
            operator, right, indent = link.operator, link.right, self.indent
            self.write(operator if operator in _UNSPACED else f" {operator} ")
            if operator not in _UNBROKEN:
                self.break_if_long(indent)
            loose = _power(right) < _power(link) + (operator not in RIGHT_TO_LEFT)
            self.operand(right, loose and isinstance(right, tree.Binary))
            self.indent = indent

    def arguments(
        self, opener: str, arguments: tuple[tree.Argument, ...], closer: str, assign: str = " = "
    ) -> None:
        indent = self.indent
        self.write(opener)
        for position, argument in enumerate(arguments):
            if position:
                self.write(", ")
                self.break_if_long(indent)
            if argument.name is not None:
                self.write(quote_name(argument.name), " = " if argument.value else assign)
            if argument.value is not None:
                self.node(argument.value)
        self.indent = indent
        self.write(closer)

    def block(self, statements: tuple[tree.Node, ...]) -> None:
        self.write("{")
        outer, self.in_block = self.in_block, True
        self.indented(*statements)
        self.in_block = outer
        self.newline()
        self.write("}")

    def indented(self, *statements: tree.Node) -> None:
        self.indent += 1
        for statement in statements:
            self.newline()
            self.node(statement)
        self.indent -= 1

    def conditional(self, node: tree.If) -> None:
        self.write("if (", node.condition, ") ")
        if self.in_block and not isinstance(node.then, tree.Block):
            self.indented(node.then)
        else:
            self.node(node.then)
        if node.otherwise is not None:
            if self.in_block:
                self.newline()
            self.write("else " if self.in_block else " else ", node.otherwise)
