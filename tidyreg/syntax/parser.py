"""A Pratt parser for the whole R language."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from tidyreg.errors import LimitError, RSyntaxError
from tidyreg.syntax import tree
from tidyreg.syntax.precedence import (
    ASSIGNMENT,
    BRACKETS,
    COMPARISON,
    PREFIX,
    RIGHT_TO_LEFT,
    infix_power,
)
from tidyreg.syntax.tokens import Token, syntax_error, tokenize

MAX_DEPTH = 100


def parse(source: str) -> tree.Node:
    """The tree of one R expression, which may run over several lines.

    >>> parse("-x^2")
    Unary(operator='-', operand=Binary(operator='^', left=Name(name='x'), right=Number(value=2.0)))
    """
    parser = _Parser(source)
    with parser.inside(newlines_matter=False):
        node = parser.expression()
        parser.expect("end")
    return node


def parse_program(source: str) -> tree.Program:
    """The statements and comments of an R script."""
    parser = _Parser(source)
    return tree.Program(parser.statements("end"), parser.comments, end=len(source))


def _number(text: str) -> int | float | complex:
    digits = text.rstrip("Li")
    try:
        value = float.fromhex(digits) if digits[1:2] in ("x", "X") else float(digits)
    except OverflowError:
        value = math.inf
    if text.endswith("L") and value.is_integer() and value < 2**31:
        return int(value)
    return complex(0, value) if text.endswith("i") else value


class _Parser:
    def __init__(self, source: str) -> None:
        tokens = list(tokenize(source))
        self.source = source
        self.tokens = [token for token in tokens if token.kind != "comment"]
        self.comments = tuple(
            tree.Comment(token.text, start=token.start, end=token.end)
            for token in tokens
            if token.kind == "comment"
        )
        self.position = 0
        self.depth = 0
        self.last_end = 0
        self.newlines_matter = [True]  # One entry for the top level and each open bracket.

    def peek(self) -> Token:
        if not self.newlines_matter[-1]:
            self.skip_newlines()
        return self.tokens[self.position]

    def skip_newlines(self) -> None:
        while self.tokens[self.position].kind == "\n":
            self.position += 1

    def take(self) -> Token:
        token = self.peek()
        self.position += token.kind != "end"
        self.last_end = token.end
        return token

    def accept(self, kind: str) -> bool:
        return self.peek().kind == kind and bool(self.take())

    def expect(self, *kinds: str) -> Token:
        if self.peek().kind not in kinds:
            raise self.unexpected(self.peek(), kinds[0])
        return self.take()

    def unexpected(self, token: Token, wanted: str = "") -> RSyntaxError:
        text = self.source[token.start : token.end][:30]
        found = {"end": "end of input", "\n": "end of line"}.get(token.kind, f"'{text}'")
        hint = f" (is a '{wanted}' missing?)" if wanted in ("(", ")", "]", "}") else ""
        return syntax_error(f"unexpected {found}{hint}", self.source, token.start)

    def span(self, start: int) -> dict[str, int]:
        return {"start": start, "end": self.last_end}

    @contextmanager
    def inside(self, *, newlines_matter: bool) -> Iterator[None]:
        self.newlines_matter.append(newlines_matter)
        yield
        self.newlines_matter.pop()

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise LimitError(f"R code is nested more than {MAX_DEPTH} deep: {self.source[:40]}...")

    def statements(self, closer: str) -> tuple[tree.Node, ...]:
        found: list[tree.Node] = []
        while True:
            while self.peek().kind in ("\n", ";"):
                self.take()
            if self.accept(closer):
                return tuple(found)
            found.append(self.expression())
            if self.peek().kind not in ("\n", ";", closer):
                raise self.unexpected(self.peek(), closer)

    def expression(self, floor: int = 0) -> tree.Node:
        """Everything from here on that binds tighter than `floor`."""
        depth = self.depth
        self.descend()
        self.skip_newlines()
        node = self.operand()
        while True:
            kind = self.peek().kind
            if kind in ("(", "[", "[[") and floor < BRACKETS:
                self.descend()
                node = self.bracketed(node)
            elif infix_power(kind) > floor:
                node = self.infix(node)
            else:
                self.depth = depth
                return node

    def infix(self, left: tree.Node) -> tree.Node:
        operator = self.take().kind
        power = infix_power(operator)
        if power > BRACKETS:
            self.skip_newlines()
            if self.peek().kind not in ("name", "string", "("):
                raise self.unexpected(self.peek())
            right = self.operand()
        else:
            right = self.expression(power - (operator in RIGHT_TO_LEFT))
        if power == COMPARISON == infix_power(self.peek().kind):
            raise self.unexpected(self.peek())
        return tree.Binary(operator, left, right, **self.span(left.start))

    def bracketed(self, target: tree.Node) -> tree.Node:
        opener = self.take().kind
        arguments = self.arguments({"(": ")", "[": "]", "[[": "]]"}[opener])
        if opener == "(":
            return tree.Call(target, arguments, **self.span(target.start))
        return tree.Index(target, arguments, opener == "[[", **self.span(target.start))

    def arguments(self, closers: str) -> tuple[tree.Argument, ...]:
        found = []
        with self.inside(newlines_matter=False):
            if self.peek().kind != closers[0]:
                found.append(self.argument())
                while self.accept(","):
                    found.append(self.argument())
            for closer in closers:
                self.expect(closer)
        return tuple(found)

    def argument(self) -> tree.Argument:
        first, position, name = self.peek(), self.position, None
        if first.kind in ("name", "string") or first.text == "NULL":
            self.take()
            if self.accept("="):
                name = first.text
            else:
                self.position = position
        value = None if self.peek().kind in (",", ")", "]") else self.expression(ASSIGNMENT)
        return tree.Argument(name, value, start=first.start, end=max(first.start, self.last_end))

    def parameters(self) -> tuple[tree.Argument, ...]:
        self.skip_newlines()
        self.expect("(")
        found = []
        for argument in self.arguments(")"):
            if argument.name is None:
                if not isinstance(argument.value, tree.Name):
                    raise syntax_error("a parameter needs a name", self.source, argument.start)
                name, start, end = argument.value.name, argument.start, argument.end
                argument = tree.Argument(name, None, start=start, end=end)
            found.append(argument)
        return tuple(found)

    def until_parenthesis(self) -> tree.Node:
        with self.inside(newlines_matter=False):
            inner = self.expression()
            self.expect(")")
        return inner

    def condition(self) -> tree.Node:
        self.skip_newlines()
        self.expect("(")
        return self.until_parenthesis()

    def body(self) -> tree.Node:
        return self.expression(ASSIGNMENT - 1)

    def alternative(self) -> tree.Node | None:
        """`else` may start a new line, except at the top level."""
        position = self.position
        if len(self.newlines_matter) > 1:
            self.skip_newlines()
        if self.accept("else"):
            return self.body()
        self.position = position
        return None

    def operand(self) -> tree.Node:
        token = self.take()
        start = token.start
        match token.kind:
            case "name":
                return tree.Name(token.text, **self.span(start))
            case "number":
                return tree.Number(_number(token.text), **self.span(start))
            case "string":
                return tree.String(token.text, **self.span(start))
            case "constant":
                return tree.Constant(token.text, **self.span(start))
            case "(":
                return tree.Parenthesised(self.until_parenthesis(), **self.span(start))
            case "{":
                with self.inside(newlines_matter=True):
                    return tree.Block(self.statements("}"), **self.span(start))
            case "function" | "\\":
                return tree.Function(self.parameters(), self.body(), **self.span(start))
            case "if":
                condition, then = self.condition(), self.body()
                return tree.If(condition, then, self.alternative(), **self.span(start))
            case "while":
                return tree.While(self.condition(), self.body(), **self.span(start))
            case "repeat":
                return tree.Repeat(self.body(), **self.span(start))
            case "for":
                with self.inside(newlines_matter=False):
                    _, variable, _ = self.expect("("), self.expect("name"), self.expect("in")
                sequence = self.until_parenthesis()
                return tree.For(variable.text, sequence, self.body(), **self.span(start))
            case operator if operator in PREFIX:
                return tree.Unary(operator, self.expression(PREFIX[operator]), **self.span(start))
        raise self.unexpected(token)
