"""The nodes of an R syntax tree.

Nodes compare by identity: compare their deparsed text instead. A long `a + b + c + ...` leans
left without limit, so follow it with `unchain` or `walk` and not by recursion.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any, dataclass_transform


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def _node(cls: Any) -> Any:
    return dataclass(frozen=True, slots=True, eq=False)(cls)


@_node
class Node:
    """`source[start:end]` is the node's text."""

    start: int = field(default=0, kw_only=True, repr=False)
    end: int = field(default=0, kw_only=True, repr=False)


@_node
class Number(Node):
    """An `int` for `1L`, a `float` for `1`, a `complex` for `1i`."""

    value: int | float | complex


@_node
class String(Node):
    value: str


@_node
class Name(Node):
    name: str


@_node
class Constant(Node):
    """`TRUE`, `FALSE`, `NULL`, `Inf`, `NaN`, the `NA`s, `break` and `next`."""

    word: str


@_node
class Argument(Node):
    """An argument or a parameter. The empty one in `x[, 1]` has neither name nor value."""

    name: str | None
    value: Node | None


@_node
class Call(Node):
    function: Node
    arguments: tuple[Argument, ...]


@_node
class Index(Node):
    """`target[...]`, or `target[[...]]` when `double`."""

    target: Node
    arguments: tuple[Argument, ...]
    double: bool


@_node
class Unary(Node):
    operator: str
    operand: Node


@_node
class Binary(Node):
    """Any infix operator: assignments, pipes, `~`, `$`, `@` and `::` too."""

    operator: str
    left: Node
    right: Node

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle a chain flat, as a formula of 1,000 terms is too deep to recurse through."""
        first, links = unchain(self)
        return _chain, (first, [(link.operator, link.right) for link in links])


def _chain(node: Node, links: list[tuple[str, Node]]) -> Node:
    for operator, right in links:
        node = Binary(operator, node, right)
    return node


@_node
class Parenthesised(Node):
    inner: Node


@_node
class Block(Node):
    statements: tuple[Node, ...]


@_node
class Function(Node):
    parameters: tuple[Argument, ...]
    body: Node


@_node
class If(Node):
    condition: Node
    then: Node
    otherwise: Node | None


@_node
class For(Node):
    variable: str
    sequence: Node
    body: Node


@_node
class While(Node):
    condition: Node
    body: Node


@_node
class Repeat(Node):
    body: Node


@_node
class Comment(Node):
    """A comment, with its `#`."""

    text: str


@_node
class Program(Node):
    """A whole script. Its comments are kept apart, those inside statements too."""

    statements: tuple[Node, ...]
    comments: tuple[Comment, ...]


def children(node: Node) -> Iterator[Node]:
    for spec in fields(node):
        value = getattr(node, spec.name)
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from value


def walk(node: Node) -> Iterator[Node]:
    """The node and everything in it, in the order of the source."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack.extend(reversed(list(children(node))))


def unchain(node: Node) -> tuple[Node, list[Binary]]:
    """The leftmost operand of `a + b - c`, and its operations in the order that they apply."""
    links = []
    while isinstance(node, Binary):
        links.append(node)
        node = node.left
    return node, links[::-1]


def substitute(node: Node, change: Callable[[Node], Node | None]) -> Node:
    """A copy in which each node that `change` returns something for is replaced by that."""
    links = []
    while (result := change(node)) is None and isinstance(node, Binary):
        links.append(node)
        node = node.left
    if result is None:
        parts: dict[str, Any] = {}
        for spec in fields(node):
            value = getattr(node, spec.name)
            if isinstance(value, Node):
                parts[spec.name] = substitute(value, change)
            elif isinstance(value, tuple):
                parts[spec.name] = tuple(substitute(item, change) for item in value)
        result = replace(node, **parts)
    for link in reversed(links):
        result = replace(link, left=result, right=substitute(link.right, change))
    return result


def called_name(node: Node) -> str | None:
    """The `f` of `f(...)` or `pkg::f(...)`; None for any other node."""
    match node:
        case Call(Name(name)) | Call(Binary("::" | ":::", _, Name(name))):
            return name
    return None


def variable_names(node: Node) -> list[str]:
    """R's `all.vars`: the names used as values, without those of functions and fields."""
    nodes = list(walk(node))
    skipped = {id(part.function) for part in nodes if isinstance(part, Call)}
    for part in nodes:
        if isinstance(part, Binary) and part.operator in ("$", "@"):
            skipped.add(id(part.right))
        elif isinstance(part, Binary) and part.operator in ("::", ":::"):
            skipped |= {id(part.left), id(part.right)}
    names = (part.name for part in nodes if isinstance(part, Name) and id(part) not in skipped)
    return list(dict.fromkeys(names))
